"""The part that each line plays in the game, from what it names and what it was seen to change."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from webviz.replay.program.clocks import Game, ticks
from webviz.replay.program.listing import seconds_of
from webviz.replay.program.oddities import odd_lines
from webviz.replay.program.outline import Outline
from webviz.replay.program.settling import Fit, Settled
from webviz.replay.program.trace import plain_name

Roles = dict[str, list[int]]

_SIDE = re.compile(r"""['"][LD]['"]""")
_WRAPS = re.compile(r"% ?4\b|& ?3\b")
_READS = re.compile(r"\binput\b|readline|\bcin\b|scanf|next(?:Int|Token)?\(|readLine|\.split\(")
_PRINTS = re.compile(r"\bprint(?:f|ln)?\b|\bcout\b|\.write\(")
_RETURNS = re.compile(r"\breturn [\w.]+(?: ?\+ ?1)?;?\s*$")
_OBJECTS = frozenset({"self", "this"})
_LEAVES = re.compile(r"\b(?:break|return|exit|quit|goto)\b")
_ORDERS = re.compile(r"(?<![<>-])[<>]=?(?![<>])|\brange\(")
_PUSHES = re.compile(r"\.(?:append|insert|push|add|offer|emplace|put)\w*\(")
_POPS = re.compile(r"\.(?:pop|poll|remove|discard|erase|get\(\))\w*|\bdel\b")
_TABLE = re.compile(r"[\[({]\s*[\[({]?\s*[-+]? ?[012]\s*,(?:[-+\s,(){}\[\]]*[012]\b){2}")
_SETS_CELL = re.compile(r"\]\s*=[^=]")
_CLEARS = re.compile(r"=\s*(?:0|false|none|empty|blank)\b", re.IGNORECASE)


class Observed:
    """What the lines did over some games."""

    def __init__(self, games: Sequence[Game], snake: Fit) -> None:
        self.writes: defaultdict[int, set[str]] = defaultdict(set)
        self.kinds: defaultdict[int, set[str]] = defaultdict(set)  # of the seconds it ran in
        self.set_up: set[int] = set()
        self.counters: set[str] = set()
        sizes = []
        for truth, trace in games:
            beats = ticks(trace, snake.clock)
            seconds = seconds_of(trace.steps, [s.position for s in beats], snake.reading.shift)
            meals, turns = set(truth.eaten_at.values()), dict(truth.case.turns)
            for second, (step, after) in zip(seconds, pairwise(trace.steps), strict=False):
                if after.values is not step.values:
                    changed = (n for n, v in after.values.items() if step.values.get(n) is not v)
                    self.writes[step.line].update(map(plain_name, changed))
                if not second:
                    self.set_up.add(step.line)
                elif second < truth.answer:
                    is_turning = second in turns or second - 1 in turns
                    self.kinds[step.line].add("apple" if second in meals else "no apple")
                    self.kinds[step.line].add("turn" if is_turning else "no turn")
            if beats:
                sizes.append({n for n, v in beats[0].values.items() if v == truth.case.size})
                self.counters.update(_counters([step.values for step in beats[1:8]]))
        self.sizes = set(map(plain_name, set.intersection(*sizes))) if sizes else set()


def _counters(moments: Sequence[object]) -> Iterable[str]:
    values = [moment for moment in moments if isinstance(moment, dict)]
    for name in values[0] if len(values) > 5 else ():
        series = [moment.get(name) for moment in values]
        if all(type(a) is int and b == a + 1 for a, b in pairwise(series)):
            yield plain_name(name)


def _names_of(*fits: Fit | None) -> set[str]:
    return {str(path).rpartition(".")[2] for fit in fits if fit for path in fit.holder.paths}


def roles_of(outline: Outline, seen: Observed, settled: Settled) -> Roles:
    """Each role's lines, in the order of the source."""
    roles: defaultdict[str, set[int]] = defaultdict(set)
    playing = outline.around(set(seen.kinds)) - seen.set_up | set(seen.kinds)
    boards = [fit for fit in (settled.grid, settled.snake) if fit and fit.holder.shape == "set"]
    queue = _names_of(settled.snake) - _names_of(*boards)
    grid, apples = _names_of(*boards), _names_of(settled.apples)
    for line in outline.lines:
        found = _playing_roles if line in playing else _set_up_roles
        for role in found(outline, line, seen, queue, grid, apples):
            roles[role].add(line)
        if _PRINTS.search(outline.text(line)):
            roles["print"].add(line)
        if outline.text(line).strip() in ("pass", ";", "{}"):
            roles["empty"].add(line)
    _add_counting(roles, outline, seen, playing)
    _add_turning(roles, outline, seen, playing)
    _add_moving(roles, outline, seen, playing)
    for role in ("pop", "clear", "eat"):
        tests = {outline.guard(line) for line in roles[role]}
        roles["apple_test"] |= {line for line in tests if line and not outline.is_loop(line)}
    roles["apple_test"] -= roles["wall_test"]
    looked_up = {name for line in roles["apple_test"] for name in outline.names(line)} - queue
    if not roles["apple_placed"]:  # misplaced apples are not recognised as apples
        roles["apple_placed"] = {n for n in roles["turn_read"] if _fills(outline, n, looked_up)}
    roles["wall_placed"] |= {outline.guard(line) or line for line in roles["wall_placed"]}
    roles["odd"] = odd_lines(outline, roles)
    return {role: sorted(lines) for role, lines in roles.items()}


def _playing_roles(
    outline: Outline, line: int, seen: Observed, queue: set[str], grid: set[str], apples: set[str]
) -> Iterable[str]:
    text, names, kinds = outline.text(line), outline.names(line), seen.kinds.get(line, set())
    action = outline.action(line)
    acts_on = outline.names_in(action)
    if outline.is_test(line) or "return" in names:
        if names & seen.sizes or (len(_ORDERS.findall(text)) > 1 and not names & seen.counters):
            yield "wall_test"
        is_of_body = names & (queue | grid) or _compares_a_part(outline, line, queue)
        only_walks = outline.has_braces and outline.is_loop(line)
        may_end = outline.may_leave(line, _LEAVES) or not names & apples
        if is_of_body and may_end and not only_walks:
            yield "body_test"
        if names & apples and not only_walks and not outline.leaves(line, _LEAVES):
            yield "apple_test"
        if _compares_a_part(outline, line, apples - grid):
            yield "apple_test"
    if outline.is_loop(line):
        yield "loop"
    if acts_on & queue:
        yield "push" if _PUSHES.search(action) else "pop" if _POPS.search(action) else "queue_read"
    if acts_on & (grid | apples) and (
        _SETS_CELL.search(action) or seen.writes[line] & (grid | apples)
    ):
        if not (_CLEARS.search(action) or _POPS.search(action)):
            yield "mark"
        elif acts_on & apples and ("no apple" not in kinds if kinds else not acts_on & grid):
            yield "eat"
        else:
            yield "clear"
    if seen.writes[line] & seen.counters or (
        acts_on & seen.counters and re.search(r"\+[+=]", action)
    ):
        yield "count"
    if re.search(r"\b(?:continue|break)\b", action):
        yield "skip"
    if "return" in acts_on and names & seen.counters:
        yield "print"


def _fills(outline: Outline, line: int, names: set[str]) -> bool:
    text = outline.text(line)
    return bool(_PUSHES.search(text)) and text.strip().partition(".")[0] in names


def _compares_a_part(outline: Outline, line: int, whole: set[str]) -> bool:
    """It is a test just within a loop over the whole, and may name only the loop's variable."""
    loop = next(iter(outline.ancestors(line)), 0)
    walks = "for" in outline.names(loop) and not whole.isdisjoint(outline.names(loop))
    return walks and bool(re.search(r"[=!]=|\.equals\(", outline.text(line)))


def _set_up_roles(
    outline: Outline, line: int, seen: Observed, queue: set[str], grid: set[str], apples: set[str]
) -> Iterable[str]:
    text, names = outline.text(line), outline.names(line) | seen.writes[line]
    in_loop = outline.is_in_loop(line)
    if names & queue:
        yield "queue_start"
    if names & (grid | apples) or (in_loop and _SETS_CELL.search(text) and text.count("[") > 1):
        is_made = re.search(r"\bfor\b|\bnew\b|\*|\bvector\b|^\s*(?:int|bool|char)\b", text)
        if not in_loop or (_PUSHES.search(text) and names & grid):
            yield "board_made" if is_made or in_loop else "start_mark"
        else:
            walks_the_board = any(outline.names(up) & seen.sizes for up in outline.ancestors(line))
            yield "wall_placed" if walks_the_board else "apple_placed"
    elif in_loop and not outline.is_test(line):
        yield "input_read" if _READS.search(text) and not _PUSHES.search(text) else "turn_read"
    if names & seen.counters and not in_loop:
        yield "count_start"


def _add_counting(
    roles: defaultdict[str, set[int]], outline: Outline, seen: Observed, playing: set[int]
) -> None:
    """If what is printed does not count, the snake never turns, and it was a column that did."""
    answers = roles["print"] | {line for line in playing if _RETURNS.search(outline.text(line))}
    printed = {name for line in answers for name in outline.names_in(outline.action(line))}
    printed -= _OBJECTS
    if printed.isdisjoint(seen.counters):
        setters = {line for line in playing if outline.targets(line) & printed}
        roles["count"] = setters or roles["count"]


def _add_turning(
    roles: defaultdict[str, set[int]], outline: Outline, seen: Observed, playing: set[int]
) -> None:
    sides = {line for line in outline.lines if _SIDE.search(outline.text(line))}
    wraps = {line for line in outline.lines if _WRAPS.search(outline.outside_brackets(line))}
    chosen = {line for side in sides if outline.is_test(side) for line in outline.branches(side)}
    rare = {line for line, kinds in seen.kinds.items() if "no turn" not in kinds}
    rare = {line for line in rare if not any(line in lines for lines in roles.values())}
    # Where each direction has its own line to move the head, one may run only after turns.
    head = {name for line in roles["wall_test"] for name in outline.names(line)}
    rare = {line for line in rare if not outline.targets(line) & head}
    roles["side_test"] = sides
    roles["turn"] = {line for line in chosen | wraps if outline.action(line).strip()}
    roles["turn_taken"] = {line for line in rare - chosen - wraps - sides if seen.writes[line]}
    roles["turn_test"] = {
        line
        for line in playing
        if outline.is_test(line)
        and (outline.names(line) & seen.counters or line in map(outline.guard, sides & playing))
    } - sides | {line for line in sides & playing if outline.names(line) & seen.counters}
    next_turn = {name for line in roles["turn_taken"] for name in outline.targets(line)}
    roles["turn_start"] = {
        line
        for line in set(outline.lines) - playing
        if outline.targets(line) & next_turn and not outline.is_in_loop(line)
    }


def _add_moving(
    roles: defaultdict[str, set[int]], outline: Outline, seen: Observed, playing: set[int]
) -> None:
    tables = {line for line in outline.lines if _TABLE.search(outline.text(line))}
    tables = {line for line in tables if not outline.is_test(line) and "=" in outline.text(line)}
    offsets = {name for line in tables for name in outline.targets(line)}
    taken = roles["count"] | roles["turn"] | roles["pop"] | roles["turn_taken"] | tables
    plain = (
        {line for line in playing - taken if outline.targets(line)} - roles["mark"] - roles["clear"]
    )
    roles["table"] = tables
    roles["move"] = {
        line
        for line in plain
        if outline.names(line) & offsets or re.search(r"[+-]", outline.action(line))
    }
    roles["head_kept"] = plain - roles["move"]
    used = {name for line in roles["move"] for name in outline.names(line)}
    starts = seen.set_up - playing - tables
    roles["start"] = {
        line for line in starts if outline.targets(line) & used and not outline.is_in_loop(line)
    }
    turned = {name for line in roles["turn"] for name in outline.targets(line)} - _OBJECTS
    roles["first_heading"] = {
        line
        for line in set(outline.lines) - playing - tables - roles["turn"]
        if outline.targets(line) & turned and not outline.is_in_loop(line)
    }
