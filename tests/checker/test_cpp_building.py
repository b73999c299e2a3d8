"""Compilers other than the judge's, and what their messages are read to mean."""

import json
import shutil
import subprocess
from itertools import product

import pytest

from tests.checker.programs import CPP, C, edited
from webviz.languages.cpp.clang import Recipe
from webviz.languages.cpp.judges_library import NEEDED, TAKEN, is_taken, missing_headers
from webviz.languages.cpp.messages import clashing_names
from webviz.languages.cpp.source import HEADERS

needs_gcc = pytest.mark.skipif(not shutil.which("g++"), reason="g++ is not installed")


@pytest.fixture
def check(webviz_command, tmp_path):
    def run(name, source, **settings):
        (tmp_path / name).write_text(source, encoding="utf-8")
        return webviz_command("check", tmp_path / name, "--json", **settings)

    return run


def gcc_says(source, *flags):
    command = ["g++", "-std=gnu++17", "-fsyntax-only", *flags, "-x", "c++", "-"]
    return subprocess.run(command, input=source, capture_output=True, text=True).stderr


@needs_gcc
def test_c_is_built_as_c(check):
    assert check("a.c", C).returncode == 0


@needs_gcc
def test_cxx_is_honoured_and_one_with_no_sanitizer_library_traps(check, tmp_path):
    compiler = tmp_path / "my compiler"
    compiler.write_text(
        '#!/bin/sh\ncase "$*" in *trap*) ;; *sanitize*) exit 1;; esac\nexec g++ -DSIDE=102 "$@"\n'
    )
    compiler.chmod(0o755)
    source = edited(CPP, "[102][102]", "[SIDE][SIDE]", "turnAt[10002]", "turnAt[9000], spare[9000]")
    report = json.loads(check("a.cc", source, CXX=str(compiler)).stdout)
    assert [(each["code"], each["line"]) for each in report["notices"]] == [("out_of_bounds", None)]


@needs_gcc
def test_the_usual_causes_are_named_with_their_line(check):
    done = check("a.cpp", "#include <iostream>\n\nint time;\nint main() {}")
    assert done.returncode == 2
    assert "Line 3: The global `time` clashes" in done.stderr
    lacking = edited(CPP, "int main() {", "int unused() { dy[0] = 0; }\nint main() {")
    notices = json.loads(check("a.cpp", lacking).stdout)["notices"]
    assert [(each["code"], each["line"]) for each in notices] == [("no_return", 11)]


@needs_gcc
@pytest.mark.slow
@pytest.mark.parametrize("header", ["iostream", "vector", "queue", "algorithm", "cstring", "cmath"])
def test_what_we_say_of_the_judges_headers_is_so(header):
    names = sorted({name for each in TAKEN.values() for name in each.split()})
    start = f"#include <{header}>\nusing namespace std;\n"
    uses = "".join(f"int {name}; int use_{name}() {{ return {name}; }}\n" for name in names)
    clashing = clashing_names(gcc_says(start + uses))
    assert {name for name in names if is_taken(name, {header})} <= set(clashing)
    assert not (header == "iostream" and {"visit", "count", "map", "rotate"} & set(clashing))
    said = gcc_says(start + "".join(f"int of_{name} = sizeof(&{name});\n" for name in NEEDED))
    for name, choices in NEEDED.items():
        is_missing = any(name in line and "not declared" in line for line in said.splitlines())
        assert is_missing == (header not in choices.split())


@needs_gcc
@pytest.mark.slow
def test_our_own_everything_header_is_enough_for_a_solution():
    source = "#include <bits/stdc++.h>\nstd::deque<std::tuple<int, int>> d; int n = INT_MAX;"
    said = gcc_says(source, "-H", f"-I{HEADERS}")
    assert str(HEADERS) in said
    assert "error" not in said.replace("_error", "").replace("error_", "")


def test_a_missing_header_is_noticed_only_for_the_librarys_own_name():
    for start, call in product(("", "#include <cstring>\n"), ("memset(a)", "a.memset(a)")):
        found = [each.message.line for each in missing_headers(f"{start}\nint main() {{{call};}}")]
        assert found == ([2] if (start, call) == ("", "memset(a)") else [])


def test_renaming_spares_the_librarys_members_and_headers():
    source = "#include <count>\nint count; a.count(1); b.count = std::count(); if (i<count) f();"
    assert Recipe(frozenset({"count"})).source(source).replace("_webviz_", "!") == (
        "#include <count>\nint count!; a.count(1); b.count! = std::count(); if (i<count!) f();"
    )
