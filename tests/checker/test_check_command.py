import json
import shutil
import subprocess
import time
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import psutil
import pytest

import webviz
from harness.server import WEBVIZ, environment
from tests.checker.programs import (
    CPP,
    CPP_SLIPS,
    JAVA,
    JAVA_SLIPS,
    PYTHON,
    PYTHON_SLIPS,
    edited,
    wrong_python,
)
from tests.reference import naive_game
from webviz.engine.case import is_official


@pytest.fixture
def check(tmp_path, webviz_command):
    def run(name, source, *flags, encoding="utf-8", **settings):
        compiler = {".cpp": "g++", ".java": "javac"}.get(Path(name).suffix)
        if compiler and not shutil.which(compiler):
            pytest.skip(f"{compiler} is not installed")
        (tmp_path / name).write_text(source, encoding=encoding)
        return webviz_command("check", str(tmp_path / name), *flags, **settings)

    return run


@pytest.fixture
def fault_in(check):
    def run(name, source, **options):
        done = check(name, source, "--json", **options)
        assert done.returncode == 1, done.stderr
        report = json.loads(done.stdout)
        case = webviz.parse(report["input"])
        assert is_official(case)
        assert report["expected"] == len(naive_game(case.size, case.apples, case.turns)[0])
        assert parse_qs(urlsplit(report["url"]).query)["input"] == [report["input"]]
        return report

    return run


@pytest.mark.parametrize(
    ("name", "source", "encoding"),
    [
        ("뱀 풀이.py", PYTHON, "cp949"),
        ("a.py", "# -*- coding: cp949 -*-\n" + PYTHON.replace("snake", "뱀"), "cp949"),
        (
            "-b.py",
            edited(PYTHON, "    rotate(t", "    print(snake, file=sys.stderr)\n    rotate(t"),
            "utf-8-sig",
        ),
        ("a.cpp", CPP, "cp949"),
        (
            "peeks.cpp",
            edited(CPP, "if (y < 1", "volatile int wall = board[y - 1][x]; if (y < 1"),
            "utf-8",
        ),
        ("huge.cpp", edited(CPP, "board[102][102]", "board[15000][15000]"), "utf-8"),
        (
            "b.cpp",
            edited(
                CPP, "int n,", '\n#ifndef ONLINE_JUDGE\nfreopen("in", "r", stdin);\n#endif\nint n,'
            ),
            "utf-8-sig",
        ),
        ("3190.java", JAVA, "cp949"),
    ],
    ids=lambda value: value[:10],
)
def test_a_right_program_is_never_accused(check, name, source, encoding):
    done = check(name, source, encoding=encoding)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith("No fault found in 1")
    assert "Running cases" in done.stderr


@pytest.mark.parametrize(
    ("name", "source", "mistake"),
    [
        pytest.param(name, edited(source, *slip), mistake, id=f"{name}-{mistake}")
        for name, source, slips in (
            ("a.py", PYTHON, PYTHON_SLIPS),
            ("a.cpp", CPP, CPP_SLIPS),
            ("Snake.java", JAVA, JAVA_SLIPS),
        )
        for mistake, slip in slips.items()
    ],
)
def test_one_known_mistake_gets_exactly_its_name(fault_in, name, source, mistake):
    report = fault_in(name, source)
    assert report["mistakes"] == [mistake]
    assert report["expected"] <= 15
    assert f"mistake={mistake}" in report["url"]


@pytest.mark.parametrize(
    ("slip", "verdict", "shows"),
    [
        pytest.param(
            ("turns.append(", "([0] * 10000)[int(when)]; turns.append("),
            "crashed",
            "10000 ",
            id="no room for X",
        ),
        pytest.param(
            ("[[0] * n for _ in range(n)]", "[[0] * 99 for _ in range(99)]"),
            "crashed",
            "100\n",
            id="no room for N",
        ),
        pytest.param(
            ("while True", "while time < 9999"), "wrong", "100\n0\n100\n", id="long games cut"
        ),
        pytest.param(("if turns and ", "if "), "crashed", "2\n0\n1\n1 ", id="turns run out"),
        pytest.param(
            ("for _ in range(int(input())):", "for _ in range(int(input()) or 1):"),
            "crashed",
            "2\n0\n",
            id="K is 0",
        ),
        pytest.param(("deque([(0, 0)])", "deque([(0, 0)], 60)"), "wrong", "\n", id="short queue"),
        pytest.param(
            ("board[0][0] = 1\n", "", "apple[r][c] = False", "pass"),
            "wrong",
            "\n",
            id="two mistakes",
        ),
        pytest.param(
            ("(d - 1) % 4", "d - 1 if d else 1"),
            "wrong",
            "L",
            id="fails where C++ would go negative",
        ),
    ],
)
def test_any_other_fault_is_found_and_gets_no_name(fault_in, slip, verdict, shows):
    report = fault_in("a.py", edited(PYTHON, *slip))
    assert (report["verdict"], report["mistakes"]) == (verdict, [])
    assert shows in report["input"]


@pytest.mark.parametrize(
    ("name", "source", "verdict", "says"),
    [
        (
            "a.py",
            'import sys\nsys.stdin = open("3190.txt")\n' + PYTHON,
            "crashed",
            "opens a file (open)",
        ),
        (
            "a.cpp",
            edited(CPP, "int n, k, l;", 'int n = 0, k = 0, l = 0; freopen("in.txt", "r", stdin);'),
            "wrong",
            "(freopen)",
        ),
        (
            "a.java",
            edited(JAVA, "System.in", 'new FileInputStream("in.txt")'),
            "crashed",
            "opens a file",
        ),
        (
            "a.py",
            edited(PYTHON, "print(time)", "print(snake)\nprint(time)"),
            "wrong",
            "debug prints",
        ),
        ("a.py", edited(PYTHON, "print(time)", ""), "wrong", "printed nothing"),
        ("a.cpp", edited(CPP, "int n,", 'freopen("o", "w", stdout); int n,'), "wrong", "to a file"),
        ("a.py", "# open('3190.txt')\nimport nothing", "crashed", "Read its error"),
        ("a.py", "while True: print(1)", "timeout", "too much output"),
        ("a.py", "x = []\nwhile True: x.append([0] * 10**7)", "crashed", "out of memory"),
        ("뱀.py", "input()\n\n[][0]", "crashed", '"뱀.py", line 3'),
        ("a.cpp", "int main() { *(volatile int *)0 = 1; }", "crashed", "Segmentation fault"),
        ("a.java", edited(JAVA, "[n + 1][n + 1]", "[1][1]"), "crashed", "뱀.main(a.java:"),
    ],
    ids=lambda value: value[:16],
)
def test_the_cause_is_named(fault_in, name, source, verdict, says):
    report = fault_in(name, source)
    assert (report["verdict"], report["mistakes"]) == (verdict, [])
    assert says in " ".join([*report["advice"], report["error"]])


@pytest.mark.parametrize(
    ("name", "source", "settings", "says"),
    [
        ("a.py", "x = 1\nif x\n", {}, "line 2"),
        ("a.cpp", "int main() {\n  retur 0;\n}", {}, "a.cpp:2"),
        ("a.java", "public class 뱀 {\n  int 길이 = ;\n}", {}, "int 길이"),
        ("a.java", "class A {}", {}, "no main method"),
        ("a.cpp", CPP, {"PATH": ""}, "g++ was not found"),
        ("a.java", JAVA, {"PATH": ""}, "javac was not found"),
        ("a.kt", "fun main() {}", {}, ".py, .cpp or .java"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_what_cannot_be_built_exits_with_2(check, name, source, settings, says):
    done = check(name, source, **settings)
    assert (done.returncode, done.stdout) == (2, "")
    assert says in done.stderr


@pytest.mark.parametrize(
    ("slip", "shows", "index"),
    [
        (("turnAt[10002]", "turnAt[10000]"), "\n10000 ", 10_000),
        (("[102][102]", "[102][100]"), "100", 100),
    ],
)
def test_a_small_array_is_caught_even_where_cpp_survives_it(fault_in, slip, shows, index):
    report = fault_in("a.cpp", edited(CPP, *slip))
    assert (report["verdict"], report["mistakes"]) == ("crashed", [])
    assert shows in report["input"]
    assert f"index {index} out of bounds" in report["error"]


def test_the_report_for_people(check):
    done = check("a.py", wrong_python("start-not-marked"), WEBVIZ_PUBLIC_URL="https://s.example")
    for part in ("Right answer: 4", "printed: 5", "Fix: Mark the top", "https://s.example/?input="):
        assert part in done.stdout


def endless_with_a_child(marker):
    child = [marker, "-c", "import time; time.sleep(60)"]
    start = f"subprocess.Popen({child}, executable=sys.executable)"
    return f"import subprocess, sys\n{start}\nwhile True: pass"


def running(marker):
    return [p for p in psutil.process_iter(["cmdline"]) if marker in (p.info["cmdline"] or [])]


def test_an_endless_loop_is_cut_off_with_its_children(fault_in, tmp_path):
    report = fault_in("a.py", endless_with_a_child(str(tmp_path)))
    assert report["verdict"] == "timeout"
    assert not running(str(tmp_path))


def test_stopping_the_checker_stops_the_solution(tmp_path):
    (tmp_path / "a.py").write_text(endless_with_a_child(str(tmp_path)))
    with subprocess.Popen([*WEBVIZ, "check", tmp_path / "a.py"], env=environment()) as checker:
        while not running(str(tmp_path)) and checker.poll() is None:
            time.sleep(0.05)
        started = psutil.Process(checker.pid).children(recursive=True)
        checker.terminate()
    assert checker.returncode == 130
    assert started
    assert not running(str(tmp_path))
