import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import webviz
from tests.reference import SAMPLE_1, SAMPLE_2, as_lines, as_text, cases, lines

PASTES = json.loads(Path(__file__).with_name("pastes.json").read_text(encoding="utf-8"))


def each_line(template):
    return "".join(template.format(line) + "\n" for line in SAMPLE_1.splitlines())


def refusal(text):
    with pytest.raises(webviz.InputError) as caught:
        webviz.parse(text)
    return caught.value


@pytest.mark.parametrize("paste", PASTES, ids=lambda paste: paste["name"])
def test_real_pastes(paste):
    if "answer" not in paste:
        assert refusal(paste["input"]).line in paste["error_on_one_of_lines"]
        return
    case = webviz.parse(paste["input"])
    assert webviz.simulate(case).answer == paste["answer"]
    assert case.expected == paste.get("expected")
    assert bool(case.warnings) == paste.get("warns", False)


@pytest.mark.parametrize(
    "text",
    [
        *(
            each_line(t)
            for t in ["# {}", "#{}", "% {}", "// {}", " * {}", "> {}", "- {}", "[{}]", '"{}",']
        ),
        *(each_line(t) for t in ["{} # 사과 2개", "{}  // note", "{}<br>", "\u200b{}\u200b"]),
        *(SAMPLE_1.replace("\n", end) for end in ["\r", "\u2028", "\x85", "\\n", " / ", ", "]),
        *(SAMPLE_1.replace(" ", gap) for gap in [",", ";", "\n", "\u2003", "&nbsp;", "，"]),
        *(
            f"{title}\n{SAMPLE_1}"
            for title in [
                *[
                    "백준 3190 뱀",
                    "3190번",
                    "예제 1",
                    "예제 입력1",
                    "입력 예시 1",
                    "1번 예제",
                    "입력 1",
                ],
                *["Sample Input 1", "Test case #2:", "Input #1", "### 반례 3)", "-----", "TC1"],
                *[
                    "#1",
                    "2.",
                    "3)",
                    "[4]",
                    "Exported 2026-01-05 10:30",
                    "이거 넣어 보세요",
                    "<예제 입력 1>",
                    "Example 1:",
                ],
            ]
        ),
        f"```python3\n{SAMPLE_1}```",
        f"'''\n{SAMPLE_1}'''",
        f"<!--\n{SAMPLE_1}-->",
        f"입력: {SAMPLE_1}",
        f"{SAMPLE_1}예제 출력 1",
        f"{SAMPLE_1}감사합니다!",
        lines("6 3/3 4/2 5/5 3/3/3D/15L/17D"),
        lines("6/3/3 4 2 5 5 3/3/3 D 15 L 17 D"),
        lines("6 3 3/4 2 5 5/3 3 3/D 15 L 17/D"),
        lines("N = 6/K = 3/사과/3 4/2 5/5 3/L = 3/(3, 'D')/(15, 'L')/(17, 'D')"),
        lines("6 (보드 크기)/3 (사과)/3 4/2 5/5 3/3/3 D/15 L/17 D"),
    ],
)
def test_noise_is_ignored(text):
    case = webviz.parse(text)
    assert (case.text(), case.expected, case.warnings) == (SAMPLE_1, None, ())


@pytest.mark.parametrize(
    "ending",
    [
        *["9", "답 9", "정답 : 9", "정답은 9입니다.", "ans=9", "// answer: 9", "출력\n9", "출력 9"],
        *["Output 1\n9", "Sample Output 1\n9", "Output #1\n\n9", "Expected output: 9", "답: 9초"],
        *[
            "-> 9",
            "answer is 9",
            "맞는 답: 9",
            "예제 출력 1 복사 9",
            "Output 1:\n9",
            "```\n```\n9\n```",
            "예제 1 출력\n9",
        ],
    ],
)
def test_an_answer_after_the_input_is_expected(ending):
    case = webviz.parse(SAMPLE_1 + ending)
    assert (case.text(), case.expected, case.warnings) == (SAMPLE_1, 9, ())


@pytest.mark.parametrize(
    ("text", "expected", "codes"),
    [
        (SAMPLE_1.rstrip() + " // 답 9", 9, []),
        (f"예제 입력 1 복사 {SAMPLE_1} 예제 출력 1 복사 9".replace("\n", " "), 9, []),
        (SAMPLE_1.replace("\n", " ") + "9", 9, []),
        (SAMPLE_1 + "출력: 10\n정답: 9", 9, ["unread_text"]),
        (SAMPLE_1 + "my output: 10", None, ["unread_text"]),
        (SAMPLE_1 + "9\n" + SAMPLE_2 + "21", 9, ["another_case"]),
        (SAMPLE_1 + SAMPLE_2 + "답: 21", None, ["another_case"]),
        (SAMPLE_1 + "답: 9\n" + SAMPLE_2, 9, ["another_case"]),
        (SAMPLE_1 + "출력\n9\n입력 2\n" + SAMPLE_2, 9, ["another_case"]),
        (lines("5/0/0/5"), 5, ["unofficial_l"]),
        (lines("5/1/2 2/0") + SAMPLE_1, None, ["unofficial_l", "another_case"]),
        (lines("1/0/1/1 D"), None, ["unofficial_n"]),
        (lines("1,000/0/1/10,500 D"), None, ["unofficial_n", "unofficial_x"]),
        (lines("5/0/2/20000 D/30000 D"), None, ["unofficial_x"]),
    ],
)
def test_what_comes_with_a_case(text, expected, codes):
    case = webviz.parse(text)
    assert (case.expected, [warning.code for warning in case.warnings]) == (expected, codes)


@pytest.mark.parametrize(
    ("slashed", "code", "line", "says"),
    [
        ("", "empty", None, "board size"),
        ("hello", "empty", None, "board size"),
        ("6", "cut_short", 1, "K"),
        ("6/1/2 2", "cut_short", 3, "L"),
        ("1O/0/1/3 D", "bad_count", 1, "1O"),
        ("10²/0/1/3 D", "bad_count", 1, "10²"),
        ("6.5/0/1/3 D", "bad_count", 1, "6.5"),
        ("0/0/1/3 D", "bad_count", 1, "from 1"),
        ("1001/0/1/3 D", "bad_count", 1, "1,000"),
        ("6/10001", "bad_count", 2, "10,000"),
        ("6/0/10001", "bad_count", 3, "10,000"),
        ("6/-1/1/3 D", "bad_count", 2, "-1"),
        ("6/0/1/" + "9" * 5000 + " D", "number_too_large", 4, "15 digits"),
        ("6/3 4/2 5/1/3 D", "missing_count", 2, "3 4"),
        ("6/1/3 4/3 D", "missing_count", 4, "3 D"),
        ("6/2/3 4/2/1/3 D", "bad_apple", 4, "“2”"),
        ("6/2/3 4 2/5/1/3 D", "bad_apple", 3, "3 4 2"),
        ("6/1/3 x/1/3 D", "bad_apple", 3, "3 x"),
        ("6/1/2 3/0 4/1/3 D", "apple_count", 2, "is 2"),
        ("6/0/2 3/1/3 D", "apple_count", 2, "is 1"),
        ("6 2 3 4 1 3 D", "apple_count", 1, "is 1"),
        ("6/1/7 1/1/3 D", "apple_off_board", 3, "1 to 6"),
        ("6/1/-2 3/1/3 D", "apple_off_board", 3, "(-2, 3)"),
        ("6/0/0/3 D", "turn_count", 3, "is 1"),
        ("6/0/2/3 D/9", "turn_count", 3, "is 1"),
        ("6/0/1/D 3", "bad_turn", 4, "D 3"),
        ("6/0/1/3.5 D", "bad_turn", 4, "3.5"),
        ("6 0 1 3 R", "bad_side", 1, "“R”"),
        ("6/0/1/3 right", "bad_side", 4, "right"),
        ("6/0/1/3 ㅇ", "bad_side", 4, "ㅇ"),
        ("6/0/1/-3 D", "turn_too_early", 4, "-3"),
        ("title//6//0//2//3 D//3 L", "turn_order", 11, "increase"),
        ("6\0/0", "not_text", 1, "UTF-8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_the_line_and_the_cause(slashed, code, line, says):
    error = refusal(lines(slashed))
    assert (error.code, error.line) == (code, line)
    assert says in str(error)


def test_the_size_limit_counts_bytes():
    assert webviz.parse(SAMPLE_1.ljust(256 * 1024)).size == 6
    assert refusal(SAMPLE_1 + "뱀" * 90_000).code == "too_large"


@given(
    cases(), st.sampled_from([" ", "\t", "\u00a0", ", "]), st.sampled_from(["\r\n", " ", "\n\n"])
)
def test_any_spacing_reads_the_same(case, gap, end):
    noisy = end.join(gap.join(map(str, line)).lower() for line in as_lines(*case))
    assert webviz.parse(noisy).text() == as_text(*case)


@settings(max_examples=300)
@given(cases(), st.data())
def test_a_lost_or_doubled_item_is_never_read_silently(case, data):
    rows = as_text(*case).splitlines()
    index = data.draw(st.sampled_from([i for i, row in enumerate(rows) if " " in row]))
    rows[index : index + 1] = data.draw(st.sampled_from([[], [rows[index]] * 2]))
    assert refusal("\n".join(rows)).line is not None


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*"0123 \n\nLD-,#(", "답", "Output", "x", "\ud800", "²"])))
def test_any_text_gives_a_game_or_a_one_line_refusal(pieces):
    try:
        assert webviz.simulate(webviz.parse("".join(pieces))).answer >= 1
    except webviz.InputError as error:
        assert len(str(error).encode().splitlines()) == 1
