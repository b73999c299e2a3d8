"""What one run of a solution gave, however it was run."""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from typing import Literal

from webviz.engine.case import Case

TIME_LIMIT = 5.0  # seconds a case: generous, so that a slow machine accuses nobody
MEMORY_LIMIT = 512 * 1024 * 1024
OUTPUT_LIMIT = 1024 * 1024

Status = Literal["finished", "crashed", "timeout", "flooded", "out_of_memory"]
Verdict = Literal["passed", "wrong", "crashed", "timeout"]


@dataclass(frozen=True)
class Outcome:
    status: Status
    output: str = ""
    error: str = ""
    read_input: bool = True

    def printed(self, number: int) -> bool:
        return self.status == "finished" and self.output.split() == [str(number)]

    def verdict(self, answer: int) -> Verdict:
        if self.status == "finished":
            return "passed" if self.printed(answer) else "wrong"
        return "crashed" if self.status in ("crashed", "out_of_memory") else "timeout"


# Runs cases and yields them in order with their outcomes. It may work ahead until closed.
Runner = Callable[[Iterable[Case]], Generator[tuple[Case, Outcome], None, None]]
