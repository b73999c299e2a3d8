"""Running a built solution on all cores, within limits, leaving no process behind."""

import os
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from threading import Event, Thread
from typing import IO

import psutil

from webviz.checker.languages.language import Program
from webviz.checker.outcome import MEMORY_LIMIT, OUTPUT_LIMIT, TIME_LIMIT, Outcome, Status
from webviz.engine.case import Case

_ERROR_LIMIT = 256 * 1024 * 1024  # the judge ignores standard error, so debug prints may go there
_ERROR_KEPT = 4000
_WATCH_EVERY = 0.02


def run_cases(
    program: Program, cases: Iterable[Case]
) -> Generator[tuple[Case, Outcome], None, None]:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    abandoned = Event()
    pending: deque[tuple[Case, Future[Outcome]]] = deque()
    pool = ThreadPoolExecutor(cores)
    try:
        for case in cases:
            pending.append((case, pool.submit(_run, program, case, abandoned)))
            if len(pending) > cores:
                oldest, running = pending.popleft()
                yield oldest, running.result()
        for case, running in pending:
            yield case, running.result()
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)


def _run(program: Program, case: Case, abandoned: Event) -> Outcome:
    # Files, not pipes: nothing can block on them, and the offset shows whether input was read.
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        TemporaryFile(buffering=0) as stdin,
        TemporaryFile() as stdout,
        TemporaryFile() as stderr,
    ):
        stdin.write(case.text().encode())
        stdin.seek(0)
        process = subprocess.Popen(
            program.command,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=Path(folder),
            start_new_session=True,
        )
        _limit(process.pid, memory=not program.limits_own_memory)
        stopped_for = _wait(process, stdout, stderr, abandoned)
        stdout.seek(0)
        stderr.seek(max(0, _size(stderr) - _ERROR_KEPT))
        error = program.tidy_error(stderr.read(_ERROR_KEPT).decode(errors="replace"))
        status = stopped_for or ("crashed" if process.returncode else "finished")
        if status == "crashed" and (process.returncode < 0 or not error.strip()):
            error += _describe_exit(process.returncode)
        output = stdout.read(OUTPUT_LIMIT).decode(errors="replace")
        return Outcome(status, output, error, read_input=stdin.tell() > 0)


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _limit(pid: int, memory: bool) -> None:
    """Only Linux can limit a process from outside; elsewhere the watcher has to do."""
    if sys.platform == "linux":
        import resource

        with suppress(ProcessLookupError, PermissionError):
            if memory:
                # Only a backstop: the judge allows huge arrays that stay untouched.
                resource.prlimit(pid, resource.RLIMIT_AS, (8 * MEMORY_LIMIT,) * 2)
            resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))
            # This ends an endless loop even if the checker itself is killed.
            resource.prlimit(pid, resource.RLIMIT_CPU, (int(4 * TIME_LIMIT),) * 2)


def _resident_bytes(pid: int) -> int:
    try:
        return psutil.Process(pid).memory_info().rss
    except psutil.Error:  # it has ended
        return 0


def _wait(
    process: subprocess.Popen[bytes], stdout: IO[bytes], stderr: IO[bytes], abandoned: Event
) -> Status | None:
    """Returns the limit that it broke, if any."""
    deadline = time.monotonic() + TIME_LIMIT
    ended = Event()
    broken: list[Status] = []

    def flooded() -> bool:
        return _size(stdout) > OUTPUT_LIMIT or _size(stderr) > _ERROR_LIMIT

    def watch() -> None:
        while not broken and not ended.wait(_WATCH_EVERY):
            if flooded():
                broken.append("flooded")
            elif _resident_bytes(process.pid) > MEMORY_LIMIT:
                broken.append("out_of_memory")
            elif abandoned.is_set() or time.monotonic() > deadline:
                broken.append("timeout")
        _kill_with_children(process)

    watcher = Thread(target=watch)
    watcher.start()
    process.wait()
    ended.set()
    watcher.join()
    return broken[0] if broken else "flooded" if flooded() else None


def _kill_with_children(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    elif process.returncode is None:
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)


def _describe_exit(code: int) -> str:
    return f"{signal.strsignal(-code)} (signal {-code})" if code < 0 else f"exit status {code}"
