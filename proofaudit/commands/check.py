"""`proofaudit check`"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofaudit.commands.options import DEFAULT_TIMEOUT, Jobs, Json, Timeout
from proofaudit.commands.output import (
    ALL_PROVED,
    BAD_INPUT,
    SOMETHING_FALSE,
    UNDECIDED,
    fail,
    print_json,
    progress,
    warn,
)

if TYPE_CHECKING:
    from proofaudit.report.checks import FileCheck


def check(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="A .toml, .jsonl or .tex file.")
    ],
    slack: Annotated[
        bool, typer.Option("--slack", help="Find how far each proved claim's numbers could move.")
    ] = False,
    opinions: Annotated[
        bool, typer.Option("--opinions", help="Ask mpmath and sympy for second opinions.")
    ] = False,
    cache_dir: Annotated[
        Path, typer.Option(metavar="DIR", help="Where certificates are kept between runs.")
    ] = Path(".proofaudit-cache"),
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Neither read nor write the cache.")
    ] = False,
    timeout: Timeout = DEFAULT_TIMEOUT,
    jobs: Jobs = 1,
    as_json: Json = False,
) -> None:
    """Audit your own claims, or the marked displays of a LaTeX paper.

    A claim passes when it is proved, or has the verdict that it expects. One that cannot be read
    is an error, and the others are still checked.

    \b
    Example:
      proofaudit check paper.tex
    """
    from proofaudit.cache import CachedProver
    from proofaudit.checking import check_file
    from proofaudit.report import checks
    from proofaudit.verify.search import prover

    checked = []
    for path in dict.fromkeys(files):
        with progress() as show:
            found = check_file(
                path,
                prover.decide if no_cache else CachedProver(cache_dir.absolute()),
                slack=slack,
                opinions=opinions,
                jobs=jobs,
                timeout=timeout,
                progress=show,
            )
        checked.append(found)
        for line in () if as_json else checks.file_report(found):
            print(line)
        print(end="", flush=True)
        for warning in checks.warnings(found):
            warn(warning)
        for error in found.errors:
            fail(str(error))
    if as_json:
        print_json(checks.checks_json(checked))
    elif any(found.claims or found.unmarked for found in checked):
        print(checks.summary(checked))
    raise typer.Exit(_status(checked))


def _status(files: list[FileCheck]) -> int:
    if any(checked.errors for checked in files):
        return BAD_INPUT
    failed = {c.verdict for checked in files for c in checked.claims if not c.as_expected}
    if failed - {"undecided"}:
        return SOMETHING_FALSE
    return UNDECIDED if failed else ALL_PROVED
