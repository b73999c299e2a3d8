"""The files in formats/ are what released versions wrote. Add to them; never change them."""

import json
import shutil
import sqlite3
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from tests.helpers import bearer, refusal
from tests.reference import SAMPLE_1
from webviz.library.models import Base

FORMATS = Path(__file__).with_name("formats")
CONTENTS = json.loads((FORMATS / "1.json").read_text(encoding="utf-8"))


def assert_whole(client):
    group = CONTENTS["group"]
    listed = client.get(f"/api/groups/{group['id']}", headers=bearer(group["key"])).json
    assert (listed["name"], [case["id"] for case in listed["cases"]]) == (
        group["name"],
        group["order"],
    )
    assert client.get(f"/c/{CONTENTS['deleted']}").status_code == 410
    games = []
    for case in CONTENTS["cases"]:
        url = f"/api/cases/{case['id']}"
        assert client.get(url).json.items() >= case["saved"].items()
        assert client.get(f"/c/{case['id']}").status_code == 200
        games.append(client.get(f"{url}/game").json)
        assert games[-1]["game"]["answer"] == case["answer"]
        assert client.delete(url, headers=bearer(case["key"])).status_code == 204
    assert (games[0]["game"]["expected"], games[0]["ghost"]["answer"]) == (21, 21)
    assert "L is 0" in games[2]["game"]["warnings"][0]["message"]


@pytest.fixture
def first_format(tmp_path):
    return Path(shutil.copy(FORMATS / "1.sqlite3", tmp_path))


def test_the_first_format_opens_whole(make_client, first_format):
    assert_whole(make_client(f"sqlite:///{first_format}"))


def test_the_first_backup_format_restores_whole(client, database_url, webviz_command):
    done = webviz_command("restore", FORMATS / "1.backup", WEBVIZ_DATABASE_URL=database_url)
    assert done.stdout == "Restored. New cases: 4, new groups: 1.\n"
    assert_whole(client)
    again = webviz_command("restore", FORMATS / "1.backup", WEBVIZ_DATABASE_URL=database_url)
    assert again.stdout == "Restored. New cases: 0, new groups: 0.\n"
    assert client.get(f"/c/{CONTENTS['cases'][0]['id']}").status_code == 410


def test_a_store_moves_to_postgresql_and_back(
    make_client, first_format, postgres, sqlite_url, tmp_path, webviz_command
):
    stops = [f"sqlite:///{first_format}", postgres.new_database(), sqlite_url]
    for source, target in pairwise(stops):
        for command, url in (("backup", source), ("restore", target)):
            done = webviz_command(command, tmp_path / "all", WEBVIZ_DATABASE_URL=url)
            assert done.returncode == 0, done.stderr
    for url in stops:
        assert_whole(make_client(url))


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda data: data[: data.rindex(b'{"sha256"')], "not a whole"),
        (lambda data: data.replace(b'"answer": 13', b'"answer": 14'), "not a whole"),
        (lambda data: b"\xff\xfe", "not a whole"),
        (lambda data: data.replace(b'"version": 1', b'"version": 99'), "newer"),
    ],
    ids=["cut short", "altered", "another file", "newer"],
)
def test_a_bad_backup_restores_nothing(
    make_client, sqlite_url, tmp_path, webviz_command, damage, says
):
    (tmp_path / "bad").write_bytes(damage((FORMATS / "1.backup").read_bytes()))
    done = webviz_command("restore", tmp_path / "bad", WEBVIZ_DATABASE_URL=sqlite_url)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert says in done.stderr
    assert make_client().get(f"/c/{CONTENTS['cases'][0]['id']}").status_code == 404


def test_a_backup_never_replaces_the_database(first_format, webviz_command):
    done = webviz_command("backup", first_format, WEBVIZ_DATABASE_URL=f"sqlite:///{first_format}")
    assert done.returncode == 2
    assert first_format.read_bytes().startswith(b"SQLite")


def test_the_migrations_build_what_the_models_describe(client):
    with client.application.extensions["database"].engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_a_newer_database_is_refused(client, make_client, database_url):
    with client.application.extensions["database"].writing() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    older = make_client(database_url)
    assert refusal(older.post("/api/cases", json={"input": SAMPLE_1})) == (503, "store_too_new")


def test_a_newer_file_is_left_untouched(first_format, webviz_command):
    with closing(sqlite3.connect(first_format, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before, url = first_format.read_bytes(), f"sqlite:///{first_format}"
    for command in (("serve", "--no-browser", "--port", "0"), ("restore", FORMATS / "1.backup")):
        done = webviz_command(*command, WEBVIZ_DATABASE_URL=url)
        assert done.returncode == 2
        assert "newer webviz" in done.stderr
    assert first_format.read_bytes() == before
