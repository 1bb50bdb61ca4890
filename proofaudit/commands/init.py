"""`proofaudit init`"""

from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from proofaudit.commands.options import Json
from proofaudit.commands.output import print_json
from proofaudit.report.text import printable
from proofaudit.verify.errors import InputError


def init(
    file: Annotated[
        Path, typer.Argument(metavar="[FILE]", help="The .toml or .tex file to create.")
    ] = Path("paper.audit.toml"),
    as_json: Json = False,
) -> None:
    """Write a commented starter file. An existing file is never overwritten.

    \b
    Example:
      proofaudit init paper.audit.toml
    """
    file = file / "paper.audit.toml" if file.is_dir() else file
    if file.suffix not in (".toml", ".tex"):
        raise InputError(f"{file}: a starter file ends in .toml or .tex")
    starter = (files("proofaudit.commands") / f"starter{file.suffix}").read_bytes()
    try:
        with file.open("xb") as stream:
            stream.write(starter)
    except FileExistsError:
        raise InputError(f"{file} already exists; name another file") from None
    if as_json:
        print_json({"file": str(file)})
    else:
        print(printable(f"Wrote {file}. Edit it, then run: proofaudit check {file}"))
