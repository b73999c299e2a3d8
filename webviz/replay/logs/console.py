"""Taking out of a console's text what the program did not print: typed input, and its own lines.

Lines are blanked and never removed, so that the rest keep their numbers.
"""

import re
from itertools import pairwise

from webviz.engine.case import Case

_MOST_RUNS = 4  # that are tried, from the last one back

_PROMPT = r"""(?:\([\w.-]{1,40}\)\ ?)?(?:                     # a virtual environment
      (?:PS\ )?[A-Za-z]:\\[^>]{0,260}> | PS\ /[^>]{0,260}>     # cmd, PowerShell
    | \[?[^\W\d][\w.-]{0,40}@[\w.-]{1,60}[:\ ][^$%\#]{0,200}[$%\#](?!\S)   # bash, zsh
    | [^\W\d][\w.-]{0,40}@[\w.-]{1,60}\ (?:MINGW|MSYS|UCRT)    # Git Bash
    | [^\W\d][\w.-]{0,60}:\S{1,100}\ [\w.-]{1,40}\$(?!\S)      # bash on macOS
    | ➜\ \ \S
)"""
# A line that starts a program, so that what follows is another run.
_LAUNCH = re.compile(
    rf"""{_PROMPT}
    | (?:>>>\ ?)?=+\ RESTART:                                  # IDLE
    | \[Running\]\ | <terminated>\ | >\ Task\ :                # VS Code, Eclipse, Gradle
    | [$%❯>]\ (?:\./\w|(?:py|python|pypy|java|javac|g\+\+|gcc|clang|cat|echo|time)[0-9.+]*\ )
    | "?(?:[A-Za-z]:\\|/)[^"]{{0,260}}[\\/](?:python[0-9.]*|javaw?)(?:\.exe)?"?\  # JetBrains
    """,
    re.VERBOSE,
)
_REMARK = re.compile(
    r"""Python\ [23]\.[0-9]+\.[0-9]+\ [(|] | Type\ "help" | Microsoft\ Windows\ \[ | Last\ login:
    | Process\ (?:finished\ with\ exit\ code|exited\ (?:after|with)|returned\ -?[0-9]+\ \(0x)
    | 종료\ 코드\ -?[0-9]+ | 프로세스가\ 종료\ 코드
    | (?:\.\.\.)?Program\ (?:finished|ended)\ with\ exit\ code
    | \[Done\]\ exited | \[Finished\ in | \[[0-9]\]\ \+\ Done | \*\ +(?:Terminal\ will|터미널이)
    | [A-Za-z]:\\.{0,260}\.exe\ ?\((?:process|프로세스)         # Visual Studio
    | To\ automatically\ close\ the\ console | 디버깅이\ 중지될\ 때
    | Press\ (?:any\ key|ENTER)\ to | 계속하려면\ 아무\ 키나 | 이\ 창을\ 닫으려면
    | BUILD\ SUCCESSFUL | [0-9]+\ actionable\ tasks?:
    | .{0,20}:\ (?:Execution\ finished|실행이\ 완료)
    | (?:Connected\ to|Disconnected\ from)\ the\ target\ VM | 대상\ VM
    | (?:real|user|sys)\s+[0-9]+m[0-9.,]+s$
    """,
    re.VERBOSE,
)
_MORE_THAN_NUMBERS = re.compile(r"[^-0-9 ,()\[\]]")
# After an answer with no line end, the console goes on in the same line. zsh marks that with "%".
_ANSWER = re.compile(r"-?[0-9]{1,9}(?=[^0-9 ,])")
# A program may print these too, so they are the console's only at the very end.
_CLOSING = re.compile(r">>>|[$%❯]|\^[CDZ]|-{20,}|")


def printed_runs(log: str, case: Case) -> list[list[str]]:
    """What was printed in each run, the likeliest first: those given this case, the last first."""
    lines = log.splitlines()
    launches = _blank_console_lines(lines)
    spans = [(a, b) for a, b in pairwise([0, *launches, len(lines)]) if any(lines[a:b])]
    words = case.text().split()
    runs = []
    for start, end in spans[::-1][:_MOST_RUNS]:
        run = [""] * start + lines[start:end]
        typed = _typed_lines(run, words)
        for index in typed:
            run[index] = ""
        while run and _CLOSING.fullmatch(run[-1].strip()):
            run.pop()
        runs.append((not typed, run))
    return [run for _, run in sorted(runs, key=lambda each: each[0])]


def _blank_console_lines(lines: list[str]) -> list[int]:
    """Gives the places of those that start a run."""
    launches = []
    for index, line in enumerate(lines):
        if not _MORE_THAN_NUMBERS.search(line):
            continue  # as on most lines of a long log
        text = line.strip()
        answer = None if _REMARK.match(text) else _ANSWER.match(text)
        rest = text[answer.end() :] if answer else text
        if is_launch := _LAUNCH.match(rest):
            launches.append(index + 1)
        if is_launch or _REMARK.match(rest) or (answer and rest == "%"):
            lines[index] = answer[0] if answer else ""
    return launches


def _typed_lines(lines: list[str], words: list[str]) -> list[int]:
    """The lines that spell out the whole case, or none. Prints may come between, once K is read."""
    typed: list[int] = []
    count = 0  # of the words found
    has_turns = words[-1].isalpha()  # without them, too little tells the input from prints
    for index, line in enumerate(lines):
        found = line.upper().split()
        if not found:
            continue
        if found != words[count : count + len(found)] and (count < 2 or not has_turns):
            typed, count = [], 0
        if found == words[count : count + len(found)]:
            typed.append(index)
            count += len(found)
            if count == len(words):
                return typed
    return []
