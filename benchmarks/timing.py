import time
from collections.abc import Callable, Iterator

Figures = Iterator[tuple[str, str]]


def seconds_for(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def samples_of(*works: Callable[[], object], rounds: int) -> list[tuple[float, ...]]:
    """Each work's times. They take turns, so that a busy moment slows all of them alike."""
    return list(zip(*([seconds_for(work) for work in works] for _ in range(rounds)), strict=True))
