"""Cases as a zip of input and answer files, to test a solution against."""

from collections.abc import Iterable
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile


def zip_cases(cases: Iterable[tuple[str, str, int]]) -> bytes:
    """Each (name, input, answer) becomes `name.in` and `name.out`."""
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text, answer in cases:
            archive.writestr(f"{name}.in", text)
            archive.writestr(f"{name}.out", f"{answer}\n")
    return buffer.getvalue()
