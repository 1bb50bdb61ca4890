"""All the simulation of the report, as independent tasks with fixed seeds."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from proofaudit.lemmas.cross_checks import ball, lower_bounds, pictures, printed_rounds, stronger
from proofaudit.lemmas.cross_checks.comparison import FALSE_ALARM_RATE, Comparison, judge
from proofaudit.lemmas.sharp.guarantees import HEADLINE
from proofaudit.sims import Experiment
from proofaudit.sims.estimates import Sampler
from proofaudit.sims.runs import one_thread
from proofaudit.sims.studies import Curve, Floor, Tolerance
from proofaudit.verify.documents import CrossCheck

__all__ = ["Simulation", "assemble", "comparison_tasks", "cross_checks", "tasks"]

Group = Callable[[Sampler], Iterator[Comparison]]
Piece = Comparison | Curve | Floor | Tolerance
Task = Callable[[], Sequence[Piece]]

_SAMPLES = 50_000
_GROUPS: tuple[Group, ...] = (
    ball.volume_ratios,
    ball.band_masses,
    ball.unlabeled_draws,
    ball.tails,
    ball.excess_errors,
    printed_rounds.every_round,
    printed_rounds.first_round,
    printed_rounds.drawn_labels,
    lower_bounds.average,
    lower_bounds.average_in_a_band,
    lower_bounds.regions,
    lower_bounds.thresholds,
    lower_bounds.hinge_minimizer,
    stronger.tails,
    stronger.rounds,
    stronger.first_vector,
    stronger.sample_sizes,
    stronger.whole_runs,
)


@dataclass(frozen=True)
class Simulation:
    """The cross-checks, and the data of the three pictures with the set-ups that gave them."""

    seed: int
    cross_checks: tuple[CrossCheck, ...]
    curves: tuple[Curve, ...]
    floors: tuple[Floor, ...]
    tolerances: tuple[Tolerance, ...]
    false_alarm_rate: float = FALSE_ALARM_RATE
    best_proved: float = float(HEADLINE.one_minus_beta)
    trials: int = pictures.TRIALS
    learning: Experiment = pictures.LEARNING
    breakdown: Experiment = pictures.BREAKDOWN


def comparison_tasks(seed: int = 0) -> list[Callable[[], list[Comparison]]]:
    return [partial(_compare, group, seed) for group in _GROUPS]


def tasks(seed: int = 0) -> list[Task]:
    """Picklable calls with no arguments, the slowest first. `assemble` takes their results."""
    pieces: list[Callable[[], Piece]] = [
        *(partial(pictures.tolerance, label, seed) for label in pictures.SCHEDULES),
        *(partial(pictures.learning, label, seed) for label in pictures.LEARNERS),
        partial(pictures.average_floor, seed),
        *(partial(pictures.hinge_floor, tau, seed) for tau in pictures.HINGE_THRESHOLDS),
    ]
    return [*(partial(_alone, piece) for piece in pieces), *comparison_tasks(seed)]


def assemble(results: Iterable[Sequence[Piece]], seed: int = 0) -> Simulation:
    pieces = [piece for result in results for piece in result]
    return Simulation(
        seed,
        judge([piece for piece in pieces if isinstance(piece, Comparison)]),
        tuple(piece for piece in pieces if isinstance(piece, Curve)),
        tuple(piece for piece in pieces if isinstance(piece, Floor)),
        tuple(piece for piece in pieces if isinstance(piece, Tolerance)),
    )


def cross_checks(seed: int = 0) -> tuple[CrossCheck, ...]:
    """The cross-checks without the pictures, in this process."""
    return assemble((task() for task in comparison_tasks(seed)), seed).cross_checks


def _compare(group: Group, seed: int) -> list[Comparison]:
    # Seeding by name keeps a group's numbers the same when others are added.
    name = zlib.crc32(f"{group.__module__}.{group.__name__}".encode())
    with one_thread():
        return list(group(Sampler(np.random.default_rng((seed, name)), _SAMPLES)))


def _alone(piece: Callable[[], Piece]) -> list[Piece]:
    return [piece()]
