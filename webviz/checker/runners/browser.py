"""Running a Python solution inside this interpreter, as the judge would run it in a new one.

Only for Pyodide, which has no processes. It takes over file descriptors 0 and 1.
"""

import atexit
import builtins
import io
import linecache
import os
import shutil
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import ModuleType
from typing import Any

from webviz.checker.outcome import OUTPUT_LIMIT, Outcome
from webviz.checker.runners.module_keeper import ModuleKeeper

FILE_NAME = "solution.py"

_DEVICES = {0: 0, 1: 1, "/dev/stdin": 0, "/dev/stdout": 1}
_real_open = builtins.open


class _Flood(BaseException):
    """Not an Exception, so that a solution's `except Exception` lets it through."""


class _CappedOutput(io.FileIO):
    def write(self, data: Any) -> int:
        if self.tell() > OUTPUT_LIMIT:
            raise _Flood
        return super().write(data)


class Solution:
    def __init__(self, source: str) -> None:
        """Raises SyntaxError."""
        linecache.cache[FILE_NAME] = (len(source), None, source.splitlines(True), FILE_NAME)
        self._code = compile(source, FILE_NAME, "exec", dont_inherit=True)
        self._at_exit: list[Callable[[], object]] = []
        self._files = [tempfile.mkstemp() for _ in range(2)]
        self._modules = ModuleKeeper()

    def run(self, text: str) -> Outcome:
        for target, (descriptor, _) in enumerate(self._files):
            os.ftruncate(descriptor, 0)
            os.lseek(descriptor, 0, os.SEEK_SET)
            os.dup2(descriptor, target)
        os.write(0, text.encode())
        os.lseek(0, 0, os.SEEK_SET)
        folder = tempfile.mkdtemp()
        os.chdir(folder)
        with self._modules.restored_afterwards():
            failure = self._execute()
        os.chdir("/")
        shutil.rmtree(folder)
        (stdin, _), (stdout, _) = self._files
        read_input = os.lseek(stdin, 0, os.SEEK_CUR) > 0
        output = os.pread(stdout, OUTPUT_LIMIT, 0).decode(errors="replace")
        if os.fstat(stdout).st_size > OUTPUT_LIMIT:
            return Outcome("flooded", output, "", read_input)
        return Outcome("crashed" if failure else "finished", output, failure, read_input)

    def _execute(self) -> str:
        """Returns the error, or nothing after a clean exit."""
        main = sys.modules["__main__"] = ModuleType("__main__")
        main.__file__ = FILE_NAME
        stdout = self._imitate_a_process()
        failure = ""
        try:
            try:
                exec(self._code, vars(main))
            finally:
                while self._at_exit:
                    self._at_exit.pop()()
        except SystemExit as exit_request:
            failure = f"exit status {exit_request.code}" if exit_request.code else ""
        except BaseException as error:
            failure = describe_error(error)
        for stream in (sys.stdout, stdout):
            with suppress(Exception, _Flood):  # closed or replaced by the solution
                stream.flush()
        with suppress(Exception, _Flood):
            vars(main).clear()  # closes, and so flushes, what it opened itself
        return failure

    def _imitate_a_process(self) -> io.TextIOWrapper:
        stdout = io.TextIOWrapper(io.BufferedWriter(_CappedOutput(1, "w", closefd=False)), "utf-8")
        stdin, stderr = _open(0), _real_open(os.devnull, "w", errors="replace")
        streams = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
        vars(sys).update(streams, argv=[FILE_NAME], **{f"__{k}__": v for k, v in streams.items()})
        vars(builtins).update(open=_open, exit=sys.exit, quit=sys.exit)
        vars(io).update(open=_open)
        vars(os).update(_exit=sys.exit)
        vars(atexit).update(register=self._register)
        vars(threading).update(Thread=_InlineThread, stack_size=lambda size=0: 0)
        return stdout

    def _register(self, function: Callable[..., object], *args: object) -> Callable[..., object]:
        self._at_exit.append(partial(function, *args))
        return function


class _InlineThread(threading.Thread):
    """Solutions start a thread for its deeper stack, and Pyodide has no threads."""

    def start(self) -> None:
        with suppress(SystemExit):
            self.run()

    def join(self, timeout: float | None = None) -> None:
        """It has already finished."""


def _open(file: Any, *args: Any, **kwargs: Any) -> Any:
    if file in _DEVICES:
        return _real_open(_DEVICES[file], *args, **{**kwargs, "closefd": False})
    return _real_open(file, *args, **kwargs)


def describe_error(error: BaseException) -> str:
    """The traceback with only the user's own lines in it."""
    summary = traceback.TracebackException.from_exception(error)
    summary.stack[:] = [frame for frame in summary.stack if frame.filename == FILE_NAME]
    return "".join(summary.format(chain=False))
