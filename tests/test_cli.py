import re
import socket
import sys

import pytest

from harness.server import call, serving
from tests.reference import SAMPLE_1, SAMPLE_3, lines


def test_solve_reads_a_file_or_standard_input(webviz_command, tmp_path):
    (tmp_path / "a.txt").write_text(SAMPLE_3, encoding="utf-8-sig", newline="\r\n")
    assert webviz_command("solve", tmp_path / "a.txt").stdout == "13\n"
    done = webviz_command("solve", stdin="5 0 0")
    assert (done.returncode, done.stdout) == (0, "5\n")
    assert done.stderr.startswith("Line 1: L is 0")


def test_trace(webviz_command):
    assert webviz_command("trace", stdin=lines("2/1/1 2/1/1 D")).stdout.splitlines() == [
        "0 head (1, 1) tail (1, 1) length 1 facing E",
        "1 head (1, 2) tail (1, 1) length 2 facing S",
        "2 head (2, 2) tail (1, 2) length 2 facing S",
        "3 head (3, 2) hits wall",
    ]


@pytest.mark.parametrize(
    ("arguments", "options", "says"),
    [
        (["solve"], {"stdin": lines("6/0/1/3 R")}, "Line 4: Found “R”"),
        (["trace"], {"stdin": lines("6/0/1/3 R"), "LC_ALL": "ko_KR.UTF-8"}, "4번째 줄"),
        (["solve"], {"stdin": "1 " * 200_000}, "256 KB"),
        (["solve", "missing.txt"], {}, "missing.txt: No such file"),
        (["check", "missing.py"], {}, "missing.py: No such file"),
        (["serve"], {"WEBVIZ_DATABASE_URL": "mysql://a"}, "WEBVIZ_DATABASE_URL"),
        (["serve"], {"WEBVIZ_PUBLIC_URL": "snake.example"}, "WEBVIZ_PUBLIC_URL"),
        (["serve"], {"WEBVIZ_SAVE_LIMIT": "lots"}, "WEBVIZ_SAVE_LIMIT"),
        (["serve"], {"WEBVIZ_PROXIES": "yes"}, "WEBVIZ_PROXIES"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_refusal_is_one_line_and_status_2(webviz_command, arguments, options, says):
    done = webviz_command(*arguments, **options)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert says in done.stderr


def test_a_port_in_use_is_explained(webviz_command, sqlite_url):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = webviz_command("serve", "--port", port, WEBVIZ_DATABASE_URL=sqlite_url)
    assert done.returncode == 2
    assert "--port" in done.stderr


def test_app_py_serves_and_makes_its_store_in_the_data_folder(tmp_path):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    with serving("", command=(sys.executable, "app.py"), **home) as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert list(tmp_path.rglob("snake-webviz/webviz.sqlite3"))
        assert call(f"{server.url}/api/simulate", {"input": SAMPLE_1})["answer"] == 9


def test_serving_to_the_network_says_what_others_can_open(sqlite_url):
    with serving(sqlite_url, "--host", "0.0.0.0") as server:
        call(f"{server.url}/api/health")
        server.process.kill()
        printed = server.process.stdout.read()
    assert re.match(
        r"Others on your network can open http://(?!127\.|0\.)|This computer has no", printed
    )
