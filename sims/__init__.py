"""The algorithm, its noise models and its baselines, in floats. Knows nothing of proofs."""

from importlib import import_module
from typing import TYPE_CHECKING

from proofaudit.sims.errors import ParameterError, SolverError

if TYPE_CHECKING:
    from proofaudit.sims.hinge import minimize_hinge
    from proofaudit.sims.learners import algorithm_1
    from proofaudit.sims.margin import LargeMarginClassifier, sweep_complexity
    from proofaudit.sims.runs import Experiment, Run
    from proofaudit.sims.schedules import Schedule

__all__ = [
    "Experiment",
    "LargeMarginClassifier",
    "ParameterError",
    "Run",
    "Schedule",
    "SolverError",
    "algorithm_1",
    "minimize_hinge",
    "sweep_complexity",
]

# Loaded on first use, so that the command line can name the errors without importing numpy.
_HOMES = {
    "Experiment": "runs",
    "LargeMarginClassifier": "margin",
    "Run": "runs",
    "Schedule": "schedules",
    "algorithm_1": "learners",
    "minimize_hinge": "hinge",
    "sweep_complexity": "margin",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__():
        return sorted({*globals(), *__all__})
