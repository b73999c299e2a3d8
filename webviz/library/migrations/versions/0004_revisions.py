"""Format 4: a group counts its changes, and new keys wait beside the old until first used."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for table in ("study_groups", "results"):
        column = sa.Column("revision", sa.BigInteger, nullable=False, server_default="0")
        op.add_column(table, column)
    for name in ("next_edit_key_hash", "next_owner_key_hash"):
        op.add_column("study_groups", sa.Column(name, sa.String(64)))
    op.create_index("ix_results_group_id_revision", "results", ["group_id", "revision"])
    op.drop_index("ix_results_group_id", "results")
    op.create_index("ix_group_cases_case_id", "group_cases", ["case_id"])
