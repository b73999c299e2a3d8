"""A whole class behind one address, on the default limits, guessing while its pages poll."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from http.client import HTTPConnection
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from benchmarks.timing import Figures, seconds_for
from harness.postgres import running_postgres
from harness.server import call, serving
from webviz.engine.samples import SAMPLES, border_laps

_PEOPLE, _QUIZZES = 200, 20
_SECONDS_A_QUIZ = 6  # far quicker than anyone works one out
_SECONDS_A_POLL = 4  # as the group's page


@dataclass
class _Group:
    site: str
    id: str
    edit_key: str
    quizzes: list[str]
    statuses: list[int] = field(default_factory=list)
    guess_times: list[float] = field(default_factory=list)

    @property
    def path(self) -> str:
        return f"/api/groups/{self.id}"


class _Browser:
    """One person's connection. Like a browser, it asks only for what has changed."""

    def __init__(self, group: _Group) -> None:
        self._group, self._tags, self._key = group, dict[str, str](), ""
        self._connection = HTTPConnection(urlsplit(group.site).netloc, timeout=60)

    def ask(self, path: str, body: object = None) -> bytes:
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {self._key}"}
        headers["Accept-Encoding"] = "gzip"  # over plain HTTP, browsers do not offer Brotli
        if tag := self._tags.get(path):
            headers["If-None-Match"] = tag
        sent = None if body is None else json.dumps(body).encode()
        self._connection.request("POST" if sent else "GET", path, sent, headers)
        reply = self._connection.getresponse()
        self._tags[path] = reply.headers.get("ETag", "")
        self._group.statuses.append(reply.status)
        return reply.read()

    def join(self, name: str) -> None:
        self._key = json.loads(self.ask(f"{self._group.path}/people", {"name": name}))["key"]

    def close(self) -> None:
        self._connection.close()


def _guess_of(person: int) -> int:
    return person % 25


def _take_part(group: _Group, person: int) -> None:
    time.sleep(_SECONDS_A_QUIZ * person / _PEOPLE)
    with closing(_Browser(group)) as browser:
        browser.ask(f"/g/{group.id}")
        browser.join(str(person))
        quizzes = iter(group.quizzes)
        for second in range(_SECONDS_A_QUIZ * _QUIZZES):
            began = time.monotonic()
            if second % _SECONDS_A_POLL == 0:
                browser.ask(f"{group.path}/results")
            if second % _SECONDS_A_QUIZ == 0:
                _answer(group, browser, next(quizzes), _guess_of(person))
            time.sleep(max(0, began + 1 - time.monotonic()))


def _answer(group: _Group, browser: _Browser, quiz: str, guess: int) -> None:
    """What pressing Guess asks for."""
    browser.ask(f"/api/cases/{quiz}/game")
    send = partial(browser.ask, f"{group.path}/cases/{quiz}/guesses", {"guess": guess})
    group.guess_times.append(seconds_for(send))


def _new_group(site: str, inputs: list[str]) -> _Group:
    made = call(f"{site}/api/groups", {"name": "Class"})
    quizzes = [call(f"{site}/api/cases", {"input": text, "quiz": True})["id"] for text in inputs]
    group = _Group(site, made["id"], f"Bearer {made['edit_key']}", quizzes)
    for quiz in quizzes:
        call(f"{site}{group.path}/cases", {"case_id": quiz}, Authorization=group.edit_key)
    return group


def _a_class(site: str) -> str:
    group = _new_group(site, [SAMPLES[n % len(SAMPLES)].text() for n in range(_QUIZZES)])
    with ThreadPoolExecutor(_PEOPLE) as pool:
        seconds = seconds_for(lambda: list(pool.map(partial(_take_part, group), range(_PEOPLE))))
    kept = sum(
        cell["guess"] == _guess_of(int(person["name"]))
        for person in call(f"{site}{group.path}/results", Authorization=group.edit_key)["people"]
        for cell in person["cases"].values()
    )
    refused = Counter(status for status in group.statuses if status >= 400)
    return (
        f"{refused.total()} of {len(group.statuses)} requests refused {dict(refused) or ''},"
        f" {_PEOPLE * _QUIZZES - kept} guesses lost, in {seconds:.0f} s;"
        f" a guess in {median(group.guess_times):.2f} s"
    )


def _many_wrong_guesses_against_one(site: str) -> str:
    group = _new_group(site, [border_laps().text()] * 2)
    members = [_Browser(group) for _ in range(20)]
    for number, member in enumerate(members):
        member.join(str(number))

    def guess_at_once(quiz: str, count: int) -> None:
        path = f"{group.path}/cases/{quiz}/guesses"
        with ThreadPoolExecutor(count) as pool:
            list(pool.map(lambda n: members[n].ask(path, {"guess": 9999}), range(count)))

    one = seconds_for(partial(guess_at_once, group.quizzes[0], 1))
    many = seconds_for(partial(guess_at_once, group.quizzes[1], len(members)))
    for member in members:
        member.close()
    return f"{many / one:.1f}x ({many:.2f} s, {one:.2f} s)"


def measure() -> Figures:
    with TemporaryDirectory() as folder, running_postgres() as postgres:
        stores = {"SQLite": f"sqlite:///{folder}/store", "PostgreSQL": postgres.new_database()}
        with serving(stores["SQLite"]) as server:
            label = "20 make one wrong guess at a 10,000 s quiz, against 1"
            yield label, _many_wrong_guesses_against_one(server.url)
        for name, url in stores.items():
            with serving(url) as server:
                yield f"{name}: {_PEOPLE} people, {_QUIZZES} quizzes", _a_class(server.url)
