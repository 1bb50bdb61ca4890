"""Files as people save them, and errors that name a place in one."""

import codecs
from pathlib import Path
from typing import NamedTuple

from proofaudit.verify.errors import InputError

MAX_BYTES = 20_000_000

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


class Place(NamedTuple):
    """A line of a file; 0 stands for the whole file."""

    file: str
    line: int = 0

    @classmethod
    def of(cls, location: str) -> "Place":
        file, _, line = location.rpartition(":")
        return cls(file, int(line))

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class FileError(InputError):
    """Bad input at a known place."""

    def __init__(self, place: Place, problem: str) -> None:
        super().__init__(f"{place}: {problem}")
        self.args = (place, problem)
        self.place = place
        self.problem = problem


def read_text(path: Path) -> str:
    """The file's text with plain line ends, whatever its encoding."""
    place = Place(str(path))
    try:
        if not path.is_file():
            raise FileError(place, "not a regular file" if path.exists() else "no such file")
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise FileError(place, f"cannot be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise FileError(place, f"the file is over {MAX_BYTES // 10**6} MB")
    try:
        text = _decode(data)
    except UnicodeDecodeError as error:
        raise FileError(place, f"not valid {error.encoding} at byte {error.start}") from None
    if "\0" in text:
        raise FileError(place, "not a text file")
    # Marks turn up mid-file where files were joined, and DOS ends a file with Ctrl-Z.
    return text.replace("\ufeff", "").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4:
        return data.decode("utf-16-le" if odd > even else "utf-16-be")
    return "".join(map(_decode_line, data.splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    """Line by line, since coauthors' editors leave one file in two encodings."""
    for encoding in ("utf-8", "cp1252"):
        try:
            return line.decode(encoding)
        except UnicodeDecodeError:
            continue
    return line.decode("latin-1")
