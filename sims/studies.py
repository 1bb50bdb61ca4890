"""Series of runs: learning curves, error floors and the noise level at which a method breaks."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from proofaudit.sims import checks
from proofaudit.sims.errors import ParameterError
from proofaudit.sims.runs import Experiment, Run
from proofaudit.sims.statistics import mean_of

__all__ = ["Breakdown", "Curve", "Floor", "Tolerance", "breakdown", "error_floor", "learning_curve"]

_LEVELS = 50  # The breakdown level is found to 1/50.


@dataclass(frozen=True)
class Curve:
    """y against x, with a range around each y if it was measured."""

    label: str
    x: tuple[float, ...]
    y: tuple[float, ...]
    low: tuple[float, ...] = ()
    high: tuple[float, ...] = ()


@dataclass(frozen=True)
class Floor:
    """A measured error floor, the curves that predict it, and named values of η to mark."""

    title: str
    measured: Curve
    predicted: tuple[Curve, ...]
    thresholds: tuple[tuple[str, float], ...] = ()


def learning_curve(label: str, runs: Sequence[Run]) -> Curve:
    """Excess error against labels: the median, least and greatest of one experiment's runs."""
    errors = np.array([[point.excess_error for point in run.history] for run in runs])
    columns = np.quantile(errors, (0.5, 0, 1), axis=0).tolist()
    return Curve(label, tuple(point.labels for point in runs[0].history), *map(tuple, columns))


def error_floor(
    label: str, experiment: Experiment, etas: Iterable[float], trials: int, seed: int
) -> Curve:
    """The final excess error against η: its mean over the trials, with a 95% interval."""
    rows = []
    for index, eta in enumerate(etas):
        runs = replace(experiment, eta=eta).trials(trials, seed + index * trials)
        estimate = mean_of([run.excess_error for run in runs])
        rows.append((eta, estimate.value, *estimate.interval(0.05)))
    return Curve(label, *zip(*rows, strict=True))


@dataclass(frozen=True)
class Breakdown:
    """Noise levels as 1 - β = 2η: every trial got there at `works`, and one did not at `fails`.

    `works` is None if even clean labels fail, and `fails` if no level below 1 does. `probes` has
    the level and the final angle of each run made.
    """

    works: float | None
    fails: float | None
    trials: int
    target_angle: float
    probes: tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Tolerance:
    """A measured breakdown level, beside the 1 - β that a theorem promises, if one does."""

    label: str
    proved: float | None
    measured: Breakdown


def breakdown(experiment: Experiment, trials: int = 5, seed: int = 0, jobs: int = 1) -> Breakdown:
    """Bisect for the most noise at which every trial ends within an angle of πε.

    The test is on the angle, since heavy noise makes any vector's excess error small.
    """
    if experiment.noise == "none" or callable(experiment.noise):
        raise ParameterError("finding the breakdown level needs a noise model that grows with eta")
    checks.count("trials", trials)
    target, probes = math.pi * experiment.epsilon, []
    works, fails = -1, _LEVELS
    while fails - works > 1:
        middle = (works + fails) // 2
        runs: Iterable[Run] = replace(experiment, eta=middle / _LEVELS / 2).trials(
            trials, seed, jobs
        )
        # Workers finish the whole batch, of which the part after a failure goes unused.
        for run in runs if jobs == 1 else list(runs):
            probes.append((middle / _LEVELS, run.angle))
            if run.angle > target:
                fails = middle
                break
        else:
            works = middle
    return Breakdown(
        works / _LEVELS if works >= 0 else None,
        fails / _LEVELS if fails < _LEVELS else None,
        trials,
        target,
        tuple(probes),
    )
