"""The whole store as one file of JSON lines: a header, the rows, and a checksum."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from webviz.engine.messages import N_, UserError
from webviz.library.database import Database
from webviz.library.engines import sqlite_file
from webviz.library.models import Base

FORMAT = "webviz-backup"
VERSION = 1

_TABLES = {name: Base.metadata.tables[name] for name in ("cases", "study_groups", "group_cases")}
_BATCH = 200


def _line(value: object) -> bytes:
    return json.dumps(value).encode() + b"\n"


def back_up(database: Database, path: Path) -> Counter[str]:
    """Returns the rows written, by table. An earlier file is replaced only by a whole one."""
    live = sqlite_file(database.engine)
    if live and live.resolve() == path.resolve():
        raise UserError("backup_is_store", N_("That is the database itself. Choose another file."))
    counts: Counter[str] = Counter()
    checksum = hashlib.sha256()
    with database.reading(snapshot=True) as session, TemporaryDirectory(dir=path.parent) as folder:
        unfinished = Path(folder) / "backup"
        unfinished.touch(mode=0o600)  # its ids open every link
        with unfinished.open("wb") as file:
            file.write(_line({"format": FORMAT, "version": VERSION}))
            for name, table in _TABLES.items():
                query = (
                    select(table).order_by(*table.primary_key).execution_options(yield_per=_BATCH)
                )
                for row in session.execute(query).mappings():
                    line = _line({"table": name, "row": dict(row)})
                    checksum.update(line.rstrip())
                    file.write(line)
                    counts[name] += 1
            file.write(_line({"sha256": checksum.hexdigest()}))
        unfinished.replace(path)
    return counts


def restore(database: Database, path: Path) -> Counter[str]:
    """Add every case and group that the store lacks, all or nothing. Returns the rows added."""
    with path.open("rb") as file:
        for _ in _records(file):  # to the checksum first, so that no damaged row is offered
            pass
        file.seek(0)
        with database.writing() as session:
            return _add_missing(session, _records(file))


def _add_missing(session: Session, records: Iterator[dict[str, Any]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    # What is already here is newer than the backup: a deleted case stays deleted.
    groups = set(session.scalars(select(_TABLES["study_groups"].c.id)))
    for name, of_table in groupby(records, key=lambda record: record["table"]):
        table = _TABLES[name]
        while rows := [record["row"] for record in islice(of_table, _BATCH)]:
            if name == "group_cases":
                rows = [row for row in rows if row["group_id"] not in groups]
            else:
                ids = [row["id"] for row in rows]
                known = set(session.scalars(select(table.c.id).where(table.c.id.in_(ids))))
                rows = [row for row in rows if row["id"] not in known]
            if rows:
                session.execute(insert(table), rows)
            counts[name] += len(rows)
    return counts


def _records(file: IO[bytes]) -> Iterator[dict[str, Any]]:
    damaged = UserError(
        "bad_backup", N_("This is not a whole webviz backup. Nothing was restored.")
    )
    checksum = hashlib.sha256()
    try:
        header = json.loads(file.readline(1000))
        if header["format"] != FORMAT:
            raise damaged
        if header["version"] > VERSION:
            template = N_(
                "This backup was written by a newer webviz. Upgrade webviz to restore it."
            )
            raise UserError("backup_too_new", template)
        for line in file:
            record = json.loads(line)
            if "sha256" in record:
                if record["sha256"] == checksum.hexdigest() and not file.read().strip():
                    return
                break
            checksum.update(line.rstrip())
            yield record
    except (ValueError, KeyError, TypeError):
        raise damaged from None
    raise damaged
