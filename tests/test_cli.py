import re
import socket
import sys
from urllib.error import HTTPError
from urllib.parse import urlsplit

import pytest

from harness.server import call, serving
from tests.reference import SAMPLE_1, SAMPLE_3, lines


def test_solve_reads_a_file_or_standard_input(command, tmp_path):
    (tmp_path / "a.txt").write_text(SAMPLE_3, encoding="utf-8-sig", newline="\r\n")
    assert command("solve", tmp_path / "a.txt").stdout == "13\n"
    done = command("solve", stdin="5 0 0")
    assert (done.returncode, done.stdout) == (0, "5\n")
    assert done.stderr.startswith("Line 1: L is 0")


def test_trace(command):
    assert command("trace", stdin=lines("2/1/1 2/1/1 D")).stdout.splitlines() == [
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
def test_a_refusal_is_one_line_and_status_2(command, arguments, options, says):
    done = command(*arguments, **options)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert says in done.stderr


def test_a_port_in_use_is_explained(command, sqlite_url):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = command("serve", "--port", port, WEBVIZ_DATABASE_URL=sqlite_url)
    assert done.returncode == 2
    assert "--port" in done.stderr


@pytest.mark.slow
def test_app_py_serves_and_makes_its_store_in_the_data_folder(tmp_path):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    with serving("", command=(sys.executable, "app.py"), **home) as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert list(tmp_path.rglob("snake-webviz/webviz.sqlite3"))
        assert call(f"{server.url}/api/simulate", {"input": SAMPLE_1})["answer"] == 9


@pytest.mark.slow
def test_a_data_folder_with_odd_characters_is_taken_as_it_is(tmp_path):
    home = tmp_path / "a%20b?c #d"
    with serving("", HOME=str(home), XDG_DATA_HOME=str(home)):
        assert list(home.rglob("webviz.sqlite3"))


@pytest.mark.slow
def test_serve_refuses_a_rebound_name_and_a_huge_body_at_once(sqlite_url):
    with serving(sqlite_url) as server:
        rebound = {"Host": "rebound.net", "Origin": "http://rebound.net"}
        with pytest.raises(HTTPError, match="403"):
            call(f"{server.url}/api/cases", {"input": SAMPLE_1}, **rebound)
        address = urlsplit(server.url)
        with socket.create_connection((address.hostname, address.port), timeout=20) as connection:
            connection.sendall(b"POST /api/simulate HTTP/1.1\r\nContent-Length: 200000000\r\n\r\n")
            assert b" 413 " in connection.recv(100)  # with none of the body sent


@pytest.mark.slow
def test_serving_to_the_network_says_what_others_can_open(sqlite_url):
    with serving(sqlite_url, "--host", "0.0.0.0") as server:
        call(f"{server.url}/api/health")
        server.process.kill()
        printed = server.process.stdout.read()
    assert re.match(
        r"Others on your network can open http://(?!127\.|0\.)|This computer has no", printed
    )
