"""Runs the manual's examples. Each page gets one scratch folder, with a copy of examples/."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FENCE = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:)([^)#\s]*)(?:#[^)]*)?\)")
ALL_PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return FENCE.findall(page.read_text(encoding="utf-8"))


def matches(expected, output):
    """A line of `...` stands for any number of lines."""
    lines = (r"(?:.*\n)*?" if x == "..." else re.escape(x) + r" *\n" for x in expected.splitlines())
    return re.fullmatch("".join(lines), output) is not None


def run(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "COLUMNS": "100", "PYTHONIOENCODING": "utf-8"}
    shell = isinstance(command, str)
    return subprocess.run(
        command,
        shell=shell,
        cwd=folder,
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


@pytest.mark.parametrize(
    "page",
    [p for p in ALL_PAGES if any(kind in ("console", "python") for kind, _, _ in blocks(p))],
    ids=lambda page: page.name,
)
def test_the_examples_run_as_shown(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    script = []
    for kind, title, body in blocks(page):
        if title:
            (tmp_path / title).write_text(body, encoding="utf-8")
        elif kind == "python":
            script.append(body)
        elif kind == "console":
            for entry in re.split(r"^\$ ", body.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
                command, _, expected = entry.partition("\n")
                done = run(command, tmp_path)
                # Status 1 is a refutation, which several examples show on purpose.
                allowed = (0,) if command.startswith("pytest") else (0, 1, 3)
                allowed = (2,) if expected.startswith("error:") else allowed
                assert done.returncode in allowed, f"{command}\n{done.stdout}"
                assert matches(expected, done.stdout), f"{command}\n{done.stdout}"
    if script:
        done = run([sys.executable, "-c", "\n".join(script)], tmp_path)
        assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("page", ALL_PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`|\$[^$]*\$", "", FENCE.sub("", page.read_text(encoding="utf-8")))
    assert [name for name in LINK.findall(prose) if not (page.parent / name).exists()] == []


def test_a_wrong_output_is_noticed():
    assert matches("a\n...\nd", "a\nb\nc\nd\n")
    assert not matches("a\n...\nd", "a\nb\nc\n")
    assert not matches("proved", "proved\nwarning\n")
