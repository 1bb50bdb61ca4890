"""Everything that a report shows, as one value."""

from __future__ import annotations

import platform
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import TYPE_CHECKING

from proofaudit.verify.documents.results import Audit

if TYPE_CHECKING:
    from proofaudit.lemmas.cross_checks.suite import Simulation
    from proofaudit.lemmas.exploration import Exploration

_LIBRARIES = ("proofaudit", "python-flint", "sympy", "mpmath", "numpy", "scipy")


def installed_versions() -> dict[str, str]:
    return {name: version(name) for name in _LIBRARIES} | {"python": platform.python_version()}


@dataclass(frozen=True)
class Report:
    """Only the bundled paper has an exploration and a simulation."""

    audit: Audit
    command: str
    seed: int = 0
    bundled: bool = False  # otherwise every text in it is a user's, and is never typeset
    exploration: Exploration | None = None
    simulation: Simulation | None = None
    versions: Mapping[str, str] = field(default_factory=installed_versions)
