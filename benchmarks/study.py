"""A whole class guessing and watching the table at once."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory
from threading import Barrier

from benchmarks.timing import Figures, seconds_for
from harness.postgres import running_postgres
from harness.server import call, serving
from webviz.engine.samples import SAMPLES

_PEOPLE = 100


def _take_part(url: str, quizzes: list[str], start: Barrier, number: int) -> list[float]:
    """The time of each look at the table. An error ends the run."""
    start.wait()
    key = {"Authorization": f"Bearer {call(f'{url}/people', {'name': str(number)})['key']}"}
    looks = []
    for quiz in quizzes:
        call(f"{url}/cases/{quiz}/guesses", {"guess": number % 25}, **key)
        looks.append(seconds_for(partial(call, f"{url}/results", **key)))
    return looks


def _a_class(database_url: str) -> str:
    with serving(database_url) as server, ThreadPoolExecutor(_PEOPLE) as pool:
        group = call(f"{server.url}/api/groups", {"name": "Class"})
        url, key = f"{server.url}/api/groups/{group['id']}", f"Bearer {group['edit_key']}"
        bodies = ({"input": sample.text(), "quiz": True} for sample in SAMPLES)
        quizzes = [call(f"{server.url}/api/cases", body)["id"] for body in bodies]
        for quiz in quizzes:
            call(f"{url}/cases", {"case_id": quiz}, Authorization=key)
        began, work = time.monotonic(), partial(_take_part, url, quizzes, Barrier(_PEOPLE))
        looks = [each for person in pool.map(work, range(_PEOPLE)) for each in person]
        seconds = time.monotonic() - began
        kept = sum(
            cell["guess"] == int(person["name"]) % 25
            for person in call(f"{url}/results", Authorization=key)["people"]
            for cell in person["cases"].values()
        )
    return (
        f"{len(looks)} guesses in {seconds:.1f} s, {len(looks) - kept} lost;"
        f" the table in {median(looks):.2f} s"
    )


def measure() -> Figures:
    with TemporaryDirectory() as folder, running_postgres() as postgres:
        yield f"SQLite: {_PEOPLE} people", _a_class(f"sqlite:///{folder}/store")
        yield f"PostgreSQL: {_PEOPLE} people", _a_class(postgres.new_database())
