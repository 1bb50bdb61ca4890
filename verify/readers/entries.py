"""What every kind of file comes down to, and the document made of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from proofaudit.verify.documents import Constant, Document, Statement
from proofaudit.verify.documents.setting import Setting
from proofaudit.verify.errors import InputError
from proofaudit.verify.readers.files import FileError, Place
from proofaudit.verify.readers.keys import located


class Entry(NamedTuple):
    """One claim of a file."""

    id: str
    place: Place
    claim: str
    for_: tuple[str, ...] = ()
    assume: tuple[str, ...] = ()
    let: tuple[str | Constant, ...] = ()
    uses: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    statement: str = ""
    where: str = ""
    expect: str | None = None
    formula: str = ""
    notes: Mapping[str, str] = MappingProxyType({})
    group: str = ""  # the id of the chain that it is a link of


class Contents(NamedTuple):
    title: str
    let: Sequence[str | Constant]  # for every claim
    entries: Sequence[Entry]
    errors: Sequence[FileError]
    unmarked: Sequence[Place] = ()


@dataclass(frozen=True)
class Loaded:
    """A file's claims, and an error for each one that could not be read."""

    document: Document
    errors: tuple[FileError, ...]
    unmarked: tuple[Place, ...]  # LaTeX displays with no audit comment


def assemble(path: Path, contents: Contents) -> Loaded:
    shared = Setting.of(contents.let)
    entries: dict[str, Entry] = {}
    errors = list(contents.errors)
    seen: dict[str, Place] = {}
    for entry in contents.entries:
        try:
            if entry.id in seen:
                cause = f"duplicate id '{entry.id}' (also at {seen[entry.id]})"
                raise FileError(entry.place, cause)
            seen[entry.id] = entry.place
            with located(entry.place):
                shared.claim(entry.claim, Setting.of(entry.let, entry.for_, entry.assume))
            entries[entry.id] = entry
        except FileError as error:
            errors.append(error)
    if errors:
        errors += _drop_unfounded(entries)
    files = list(dict.fromkeys(error.place.file for error in errors))
    errors.sort(key=lambda error: (files.index(error.place.file), error.place.line))
    try:
        document = Document(contents.title or path.name, _statements(path, contents, entries))
    except InputError as error:  # a dangling id or a cycle, which begins with its claim's place
        for entry in entries.values():
            if error.cause.startswith(f"{entry.place}: "):
                raise FileError(entry.place, error.cause.removeprefix(f"{entry.place}: ")) from None
        raise FileError(Place(path.name), error.cause) from None
    return Loaded(document, tuple(errors), tuple(contents.unmarked))


def _drop_unfounded(entries: dict[str, Entry]) -> list[FileError]:
    """Take out the claims that use one that could not be read, so that the rest is checked."""
    errors: list[FileError] = []
    while True:
        known = {name for e in entries.values() for name in (e.id, e.statement, e.group)}
        lacking = {
            entry.id: name
            for entry in entries.values()
            for name in entry.uses
            if name not in known and f"{entry.statement}.{name}" not in known
        }
        if not lacking:
            return errors
        for name, used in lacking.items():
            cause = f"this claim uses '{used}', which is missing or could not be read"
            errors.append(FileError(entries.pop(name).place, cause))


def _statements(path: Path, contents: Contents, entries: dict[str, Entry]) -> list[Statement]:
    statements: dict[str, Statement] = {}
    chains: dict[str, list[str]] = {}
    for entry in entries.values():
        chains.setdefault(entry.group, []).append(entry.id)
    for entry in entries.values():
        name = entry.statement or path.name
        if name not in statements:
            statements[name] = Statement(name, let=contents.let)
        statements[name].claim(
            entry.id,
            entry.claim,
            id=entry.id,
            for_=entry.for_,
            assume=entry.assume,
            let=entry.let,
            uses=[link for used in entry.uses for link in (used and chains.get(used)) or [used]],
            hints=entry.hints,
            where=entry.where,
            expect=entry.expect,
            formula=entry.formula,
            notes=dict(entry.notes),
            location=str(entry.place),
        )
    return list(statements.values())
