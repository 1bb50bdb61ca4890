"""The files that make up a paper, with the limits on reading them."""

from pathlib import Path

from proofaudit.verify.readers.files import FileError, Place, read_text
from proofaudit.verify.readers.latex.tokens import END_OF_FILE, Token, tokenize

MAX_FILES = 1_000
MAX_CHARACTERS = 20_000_000


class Sources:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._open: list[Path] = []
        self._opened: list[Path] = []
        self._characters = 0

    @property
    def exhausted(self) -> bool:
        return len(self._opened) >= MAX_FILES or self._characters > MAX_CHARACTERS

    def open(self, path: Path, name: str) -> list[Token]:
        """The file's tokens. Call `close` on meeting the last one."""
        text = read_text(path)
        self._characters += len(text)
        self._open.append(path.resolve())
        self._opened.append(path.resolve())
        return [*tokenize(text, name), Token(END_OF_FILE, Place(name))]

    def close(self) -> bool:
        """Whether another file is still open."""
        del self._open[-1:]
        return bool(self._open)

    def input(self, command: Token, name: str) -> list[Token]:
        name = name + ".tex" if self._find(name + ".tex") else name
        path = self._find(name)
        if path is None:
            raise FileError(command.place, f"{command.text} cannot find '{name}'")
        if path.resolve() in self._open:
            raise FileError(command.place, f"{command.text} of '{name}' is recursive")
        return self.open(path, name.removeprefix("./"))

    def package(self, name: str) -> list[Token]:
        """Only a package that lies with the paper is read, and only once."""
        path = self._find(name + ".sty")
        if path is None or path.resolve() in self._opened or self.exhausted:
            return []
        return self.open(path, name + ".sty")

    def _find(self, name: str) -> Path | None:
        folders = [self._folder, *(path.parent for path in self._open[-1:])]
        try:
            return next((folder / name for folder in folders if (folder / name).is_file()), None)
        except OSError:
            return None
