"""Checking one user's file, going on past the claims that are bad input."""

from dataclasses import dataclass, replace
from pathlib import Path

from proofaudit.report.checks import FileCheck
from proofaudit.verify.documents.runner import audit
from proofaudit.verify.documents.scrutiny import scrutinize
from proofaudit.verify.documents.tasks import Decide, Progress
from proofaudit.verify.errors import InputError
from proofaudit.verify.kernel.result import Result, Verdict
from proofaudit.verify.language.claim import Claim
from proofaudit.verify.readers import FileError, load
from proofaudit.verify.readers.files import Place


@dataclass(frozen=True)
class _Unusable(Result):
    """Bad input that only the search finds, such as a bad hint. `stuck` holds the cause."""


@dataclass(frozen=True)
class _GoingOn:
    decide: Decide

    def __call__(self, claim: Claim, /, *, hints: tuple[str, ...], timeout: float | None) -> Result:
        try:
            return self.decide(claim, hints=hints, timeout=timeout)
        except InputError as error:
            return _Unusable(claim, Verdict.UNDECIDED, stuck=str(error))


def check_file(
    path: Path,
    decide: Decide,
    *,
    thorough: bool = False,
    jobs: int = 1,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> FileCheck:
    try:
        loaded = load(path)
    except FileError as error:
        return FileCheck(path, errors=(error,))
    decide = _GoingOn(decide)
    audited = audit(loaded.document, jobs=jobs, timeout=timeout, decide=decide, progress=progress)
    usable, errors = {}, list(loaded.errors)
    for name, found in audited.steps.items():
        if isinstance(found.result, _Unusable):
            errors.append(FileError(Place.of(found.step.location), str(found.result.stuck)))
        else:
            usable[name] = found
    audited = replace(audited, steps=usable)
    if thorough:
        audited = scrutinize(
            audited, mutations=False, jobs=jobs, timeout=timeout, progress=progress
        )
    named = [found for name, found in audited.statements.items() if name != path.name]
    return FileCheck(
        path, tuple(audited.steps.values()), tuple(named), tuple(errors), loaded.unmarked
    )
