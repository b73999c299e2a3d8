"""A naive Snake that shares no code with the engine, and cases to compare the two on."""

from hypothesis import strategies as st


def naive_game(size, apples, turns):
    """Every second's (body, heading), then how and where the game ends."""
    body, facing, apples = [complex(1, 1)], 1j, {complex(*apple) for apple in apples}
    names = {1j: "E", 1: "S", -1j: "W", -1: "N"}
    frames = []
    while True:
        frames.append(([(int(z.real), int(z.imag)) for z in body], names[facing]))
        head = body[0] + facing
        cell = (int(head.real), int(head.imag))
        if min(cell) < 1 or max(cell) > size:
            return frames, "wall", cell
        if head in body:
            return frames, "body", cell
        body = [head, *body] if head in apples else [head, *body[:-1]]
        apples.discard(head)
        for second, side in turns:
            if second == len(frames):
                facing *= 1j if side == "L" else -1j


@st.composite
def cases(draw):
    """(size, apples, turns), with short gaps and mostly right turns so that games last."""
    size = draw(st.integers(2, 8))
    cells = [(row, col) for row in range(1, size + 1) for col in range(1, size + 1)][1:]
    apples = draw(st.lists(st.sampled_from(cells), unique=True, max_size=len(cells)))
    if draw(st.booleans()):
        apples = [cell for cell in cells if cell not in apples]
    gaps = draw(st.lists(st.integers(1, min(3, size - 1)), min_size=1, max_size=20))
    turns = [(sum(gaps[: i + 1]), draw(st.sampled_from("DDDL"))) for i in range(len(gaps))]
    return size, apples, turns


def as_lines(size, apples, turns):
    return [[size], [len(apples)], *apples, [len(turns)], *turns]


def as_text(size, apples, turns):
    return "".join(" ".join(map(str, line)) + "\n" for line in as_lines(size, apples, turns))


def lines(slashed):
    return slashed.replace("/", "\n") + "\n"


SAMPLE_1 = lines("6/3/3 4/2 5/5 3/3/3 D/15 L/17 D")
SAMPLE_2 = lines("10/4/1 2/1 3/1 4/1 5/4/8 D/10 D/11 D/13 L")
SAMPLE_3 = lines("10/5/1 5/1 3/1 2/1 6/1 7/4/8 D/10 D/11 D/13 L")
