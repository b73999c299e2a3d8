"""Recording a Python program's variables line by line, with `sys.settrace`."""

import ast
import sys
from collections import Counter
from collections.abc import Callable
from types import FrameType
from typing import Any

from webviz.languages.python.values import is_data, recordable, witness
from webviz.program.trace import MOST_REPEATS, Focus

_MOST_FRAMES = 4
_UNSET = object()


class Stopped(BaseException):
    """Not an Exception, so that a solution's `except Exception` lets it through."""


def _statement_starts(source: str) -> dict[int, int]:
    """For each line, the first line of its statement: a long condition is one step."""
    starts = {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.stmt):
            body = getattr(node, "body", None)
            end = body[0].lineno - 1 if body else node.end_lineno or node.lineno
            starts.update(dict.fromkeys(range(node.lineno, end + 1), node.lineno))
    return starts


class Recorder:
    def __init__(
        self, source: str, file_name: str, focus: Focus, emit: Callable[[list[Any]], object]
    ) -> None:
        self._starts, self._file_name = _statement_starts(source), file_name
        self._focus, self._emit = focus, emit
        self._lines, self._names = frozenset(focus.lines), frozenset(focus.names)
        self._position = self._hits = 0
        self._repeats: Counter[int] = Counter()
        self._held: dict[str, tuple[Any, Any]] = {}  # by name: a witness, and the record
        self._last: tuple[FrameType | None, int] = (None, 0)
        self.is_cut = self._is_finished = False

    def on_call(self, frame: FrameType, _event: str, _argument: Any) -> Any:
        """The function for `sys.settrace`. Comprehensions and lambdas are part of their line."""
        code = frame.f_code
        is_own = code.co_filename == self._file_name
        is_inner = code.co_name.startswith("<") and code.co_name != "<module>"
        return self._on_event if is_own and not is_inner else None

    def _on_event(self, frame: FrameType, event: str, _argument: Any) -> Any:
        if event != "line":
            if event == "return" and frame.f_code.co_name == "<module>":
                self.finish()  # now, while its variables are still there
            return self._on_event
        line = self._starts.get(frame.f_lineno, frame.f_lineno)
        focus, is_new = self._focus, self._last != (frame, line)
        self._last = (frame, line)
        self._position += 1
        if is_new and focus.start <= self._position < focus.stop:
            self._repeats[line] += 1
            if self._repeats[line] <= MOST_REPEATS:
                self._record(frame, line, None)
        elif is_new and line in self._lines:
            self._hits += 1
            self._record(frame, line, self._names)
        if self._position >= focus.most_steps or self._hits > focus.most_hits:
            self.is_cut = True
            # Python drops a trace function that raises, and a bare `except:` could loop on.
            sys.setprofile(self._keep_stopping)
            raise Stopped
        return self._on_event

    def _keep_stopping(self, frame: FrameType, _event: str, _argument: Any) -> None:
        if frame.f_code.co_filename == self._file_name:
            raise Stopped

    def finish(self) -> None:
        """Call once the program has ended."""
        if self._is_finished:
            return
        self._is_finished = True
        sys.settrace(None)
        sys.setprofile(None)
        frame, focus = self._last[0], self._focus
        if frame and not self.is_cut and focus.start <= self._position < focus.stop:
            self._record(frame, 0, None)
        else:
            self._emit([self._position, 0, {}, []])

    def _visible(self, frame: FrameType) -> dict[str, Any]:
        frames: list[FrameType] = []
        caller: FrameType | None = frame
        while caller and len(frames) < _MOST_FRAMES:
            frames.append(caller)
            caller = caller.f_back
        visible = {name: value for name, value in frame.f_globals.items() if name[:2] != "__"}
        for each in reversed(frames):
            code = each.f_code
            if code.co_filename == self._file_name and not code.co_name.startswith("<"):
                visible |= {f"{name}@{code.co_name}": v for name, v in each.f_locals.items()}
        return visible

    def _record(self, frame: FrameType, line: int, names: frozenset[str] | None) -> None:
        changed, held, now = {}, self._held, {}
        for name, value in self._visible(frame).items():
            if (names is not None and name not in names) or not is_data(value):
                continue
            copy, record = now[name] = held.get(name, (_UNSET, _UNSET))
            if copy is None or type(copy) is not type(value) or copy != value:
                now[name] = witness(value), recordable(value)
                if now[name][1] != record:
                    changed[name] = now[name][1]
        self._held = now
        self._emit([self._position, line, changed, list(held.keys() - now.keys())])
