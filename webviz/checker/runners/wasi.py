"""C++ in the browser's worker. The page compiles it, and the worker's JavaScript runs it."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

from webviz.checker.files import INPUT_FILE, what_was_printed
from webviz.checker.languages.cpp_browser import RENAMED, Built, Order, build
from webviz.checker.outcome import MEMORY_LIMIT, OUTPUT_LIMIT, Outcome, Status
from webviz.checker.tracing.cpp_inserting import traced_source
from webviz.checker.tracing.cpp_tree import ascii_copy
from webviz.checker.tracing.records import (
    FOCUS_FILE,
    RECORDS_FILE,
    focus_text,
    parsed_records,
    trace_of,
)
from webviz.engine.case import Case
from webviz.replay.program.trace import Focus, Trace, Tracer

_ERROR_KEPT = 4000


class Host(Protocol):
    """static/tools/check/wasi.js. Both take and give JSON."""

    def run(self, request: str) -> str: ...
    def parse(self, source: str) -> str: ...


class NeedsBuildError(Exception):
    """Compiling is another worker's job. The job is started again once that is done."""

    def __init__(self, key: str, order: Order) -> None:
        self.request = {"key": key, **order}


class CompiledSolution:
    def __init__(self, source: str, host: Host, built: dict[str, Any]) -> None:
        self._source, self._host, self._built = source, host, built
        self._module, self._recipe, self.notices = build(source, self._compile)

    def _compile(self, order: Order) -> Built:
        key = sha256(json.dumps(order).encode()).hexdigest()
        if key not in self._built:
            raise NeedsBuildError(key, order)
        return Built(**self._built[key])

    def run(self, text: str, feed_file: bool = True) -> Outcome:
        return self._run(self._module, text, {INPUT_FILE: text} if feed_file else {})[0]

    def _run(self, module: int, text: str, files: dict[str, str]) -> tuple[Outcome, str]:
        """The outcome, and the records if it wrote any."""
        request = {"module": module, "input": text, "files": files, "most_output": OUTPUT_LIMIT}
        ran = json.loads(self._host.run(json.dumps(request)))
        records = ran["files"].pop(RECORDS_FILE, "")
        with TemporaryDirectory() as folder:
            for name in ran["files"].keys() - files.keys():
                Path(folder, name).write_text(ran["files"][name], encoding="utf-8")
            output, file_line = what_was_printed(BytesIO(ran["output"].encode()), Path(folder))
        is_full = ran["status"] == "crashed" and ran["memory"] > 0.9 * MEMORY_LIMIT
        status: Status = "out_of_memory" if is_full else ran["status"]
        error = ran["error"][-_ERROR_KEPT:].replace(RENAMED, "")
        read, too_deep = ran["read_input"], ran["too_deep"]
        return Outcome(status, output, error, read, file_line, out_of_depth=too_deep), records

    def tracer(self) -> Tracer:
        return partial(self._trace, self._traced_module)

    @cached_property
    def _traced_module(self) -> int | None:
        recipe = replace(self._recipe, is_c=False)  # the recorder is C++
        source = recipe.source(self._source)
        with suppress(RecursionError):
            tree = json.loads(self._host.parse(ascii_copy(source)))
            traced = traced_source(source, tree, FOCUS_FILE, RECORDS_FILE)
            return self._compile(recipe.order(source, traced)).module
        return None

    def _trace(self, module: int | None, case: Case, focus: Focus) -> Trace:
        if module is None:
            return Trace([], "cut", None)
        names = [self._name_in_the_build(name) for name in focus.names]
        files = {INPUT_FILE: case.text(), FOCUS_FILE: focus_text(focus._replace(names=names))}
        outcome, records = self._run(module, case.text(), files)
        lines = records.replace(RENAMED, "").encode().splitlines()
        return trace_of(parsed_records(lines), outcome, focus)

    def _name_in_the_build(self, name: str) -> str:
        renamed = self._recipe.renamed
        return "@".join(part + RENAMED * (part in renamed) for part in name.split("@"))
