"""Time `minimize_hinge` beside cvxpy + Clarabel, its growth in m, and whole runs of Algorithm 1.

    python benchmarks/hinge.py [--repeats N]

Times are CPU time on one thread. The exit status is 1 if a target is missed.
"""

import argparse
import statistics
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

import cvxpy as cp
import numpy as np
from threadpoolctl import threadpool_limits

from proofaudit.sims import Experiment, minimize_hinge
from proofaudit.sims.checks import Array
from proofaudit.sims.geometry import across, unit

T = TypeVar("T")

SPEEDUPS = {(2_000, 25): 25, (20_000, 25): 100, (20_000, 100): 100}
CONSTANTS = {"practical": (0.25, 2.0), "printed": (2.3463, 0.069)}  # c and τ/b
ALPHA = 1e-3


class Problem(NamedTuple):
    X: Array
    y: Array
    center: Array
    radius: float
    tau: float


def one_round(m: int, d: int, constants: str, seed: int) -> Problem:
    """A round of Algorithm 1 under quadrant noise, from 0.6·α away."""
    c, tau_over_b = CONSTANTS[constants]
    noise, examples, teacher = Experiment(d=d, eta=0.2).world(seed)
    w = unit(noise.w_star + 0.6 * ALPHA * across(noise.w_star, examples.ball(1)[0]))
    b = c * ALPHA / d**0.5
    X = examples.band(w, b, m)
    return Problem(X, teacher.label(X), w, ALPHA, tau_over_b * b)


def clarabel(X: Array, y: Array, center: Array, radius: float, tau: float) -> float:
    """The least loss, from the rescaled problem."""
    A, r = X * (y * radius / tau)[:, None], 1 - y * (X @ center) / tau
    u = cp.Variable(X.shape[1])
    cp.Problem(cp.Minimize(cp.sum(cp.pos(r - A @ u)) / len(r)), [cp.norm(u) <= 1]).solve("CLARABEL")
    return float(np.maximum(r - A @ u.value / max(1, np.linalg.norm(u.value)), 0).mean())


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def against_clarabel(repeats: int) -> bool:
    print("      m    d  constants   ours ms  Clarabel ms  ratio  target  loss differs by")
    clarabel(*one_round(100, 5, "printed", 0))  # Neither side is charged for warming up.
    minimize_hinge(*one_round(2_000, 5, "printed", 0))
    met = True
    for (m, d), target in SPEEDUPS.items():
        for constants in CONSTANTS:
            ours = theirs = apart = 0.0
            for seed in range(repeats):
                problem = one_round(m, d, constants, seed)
                found, our_time = timed(partial(minimize_hinge, *problem))
                loss, their_time = timed(partial(clarabel, *problem))
                ours, theirs = ours + our_time / repeats, theirs + their_time / repeats
                apart = max(apart, abs(found.loss - loss))
            met &= theirs / ours >= target and apart <= 1e-7
            print(
                f"{m:7,} {d:4}  {constants:10} {ours * 1e3:8.1f} {theirs * 1e3:12,.0f}"
                f" {theirs / ours:6.0f} {target:7} {apart:16.1e}"
            )
    return met


def growth(repeats: int) -> bool:
    print("\n      m (d = 25)      ms  µs a point  peak MB  bytes a point")
    per_point = []
    for m in (12_500, 25_000, 50_000, 100_000, 200_000):
        solves = [partial(minimize_hinge, *one_round(m, 25, "printed", s)) for s in range(repeats)]
        seconds = statistics.median(timed(solve)[1] for solve in solves)
        tracemalloc.start()
        solves[0]()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        per_point.append((seconds / m, peak / m))
        print(
            f"{m:7,} {seconds * 1e3:16.1f} {seconds / m * 1e6:11.2f}"
            f" {peak / 1e6:8.1f} {peak / m:14.0f}"
        )
    return all(last <= 2 * first for first, last in zip(per_point[0], per_point[-1], strict=True))


def whole_runs() -> bool:
    experiment = Experiment(d=25, eta=0.4, noise="quadrant", epsilon=1e-8)
    runs, seconds = timed(lambda: list(experiment.trials(20)))
    reached = sum(run.reached for run in runs)
    print(
        f"\nd = 25, quadrant noise 0.4, ε = 1e-8: reached in {reached} of 20 seeds, "
        f"{runs[0].labels:,} labels and {seconds / 20:.2f} s a run"
    )
    return reached >= 19 and runs[0].labels <= 250_000


def main() -> int:
    parser = argparse.ArgumentParser(description="Benchmark the hinge solver and the simulator.")
    parser.add_argument("--repeats", type=int, default=3, help="problems of each size")
    repeats = max(1, parser.parse_args().repeats)
    with threadpool_limits(1):
        met = all([against_clarabel(repeats), growth(repeats), whole_runs()])
    print("Every target is met." if met else "A target is missed.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
