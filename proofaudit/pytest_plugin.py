"""Collects `*.audit.toml` and `*.audit.tex`. Nothing else is imported until one is found."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

    import pytest


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not file_path.name.endswith((".audit.toml", ".audit.tex", ".audit.jsonl")):
        return None
    from proofaudit.pytest_items import AuditFile

    return AuditFile.from_parent(parent, path=file_path)
