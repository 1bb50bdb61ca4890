import subprocess
import sys
import tomllib
from fnmatch import fnmatch
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
FOLDERS = ("verify", "lemmas", "sims", "report")


def shipped_files():
    """Each file that must be installed, with its place under the package."""
    for folder in FOLDERS:
        yield from (("proofaudit", *p.relative_to(ROOT).parts) for p in files_in(ROOT / folder))
    for path in files_in(ROOT / "proofaudit"):
        if path.relative_to(ROOT).parts[1] not in FOLDERS:
            yield path.relative_to(ROOT).parts


def files_in(folder):
    return [p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts]


def test_every_subpackage_is_listed():
    found = {".".join(parts[:-1]) for parts in shipped_files() if parts[-1].endswith(".py")}
    assert found == set(SETUP["packages"])


def test_every_data_file_is_listed():
    patterns = [
        f"{package.replace('.', '/')}/{pattern}"
        for package, listed in SETUP["package-data"].items()
        for pattern in listed
    ]
    data = ["/".join(parts) for parts in shipped_files() if not parts[-1].endswith(".py")]
    assert data
    assert [name for name in data if not any(fnmatch(name, p) for p in patterns)] == []


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        (
            "import proofaudit.verify.kernel.certificate",
            ["sympy", "mpmath", "numpy", "typer", "proofaudit.verify.search"],
        ),
        ("import proofaudit.pytest_plugin", ["flint", "lark", "proofaudit.verify"]),
        (
            "from proofaudit.cli import run; run(['prove', 'pi < 22/7'])",
            ["sympy", "scipy", "matplotlib", "numpy"],
        ),
    ],
    ids=["kernel", "plugin", "prove"],
)
def test_light_entry_points_stay_light(code, absent):
    probe = f"{code}; import sys; print([name for name in {absent} if name in sys.modules])"
    done = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] == "[]"
