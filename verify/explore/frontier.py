"""Untrusted search in floats for the furthest value of one axis at which a region has a point."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from proofaudit.verify.explore.axes import Axis, Point
from proofaudit.verify.explore.region import Region
from proofaudit.verify.explore.scout import scattered, scout

_WIDE = 1000


class Reach(NamedTuple):
    """How far the objective gets with the other axes fixed. Lower is better."""

    shortfall: float  # 0 if the value seems feasible
    cost: float  # the value, negated when it is maximized


class Frontier:
    def __init__(self, region: Region, objective: int, maximize: bool) -> None:
        self.objective, self.sign = objective, -1 if maximize else 1
        self.axis = region.axes[objective]
        self.others = [_scaled(a) for i, a in enumerate(region.axes) if i != objective]
        self._scouts = [scout(condition) for condition in region.conditions]

    def margin(self, value: float, others: Point) -> float:
        point = (*others[: self.objective], value, *others[self.objective :])
        return min(view.read(point).margin for view in self._scouts)

    def reach(self, others: Point, steps: int = 6, near: float | None = None) -> Reach:
        """Scan from the best end, and close in on the first change of sign."""
        failed, shortfall = None, math.inf
        for value in self._stops(steps, near):
            margin = self.margin(value, others)
            if margin >= 0:
                edge = value if failed is None else self._edge(value, failed, others)
                return Reach(0, self.sign * edge)
            failed, shortfall = value, min(shortfall, -margin)
        return Reach(shortfall, 0)

    def best(self) -> tuple[float, Point] | None:
        """The objective's value and the other axes' values, if any point seems feasible."""
        others = self._best_others() if self.others else ()
        near = self.sign * self.reach(others).cost
        found = self.reach(others, 128, near)
        return None if found.shortfall else (self.sign * found.cost, others)

    def _stops(self, steps: int, near: float | None) -> list[float]:
        scales = (self.axis, _scaled(self.axis))
        stops = {scale.along(step / steps) for scale in scales for step in range(steps + 1)}
        if near is not None and self.axis.along(0) <= near <= self.axis.along(1):
            stops.add(near)
        return sorted(stops, key=lambda value: self.sign * value)

    def _edge(self, good: float, bad: float, others: Point) -> float:
        """The last feasible value, by false position with a bisection every third step."""
        at_good, at_bad = self.margin(good, others), self.margin(bad, others)
        for step in range(150):
            if abs(bad - good) <= (1 if self.axis.integer else 1e-13 * abs(good)):
                break
            share = 0.5 if step % 3 == 2 else min(max(at_good / (at_good - at_bad), 1e-3), 0.999)
            trial = good + share * (bad - good)
            if self.axis.integer:
                trial = min(max(round(trial), min(good, bad) + 1), max(good, bad) - 1)
            margin = self.margin(trial, others)
            if margin >= 0:
                good, at_good, at_bad = trial, margin, at_bad / 2
            else:
                bad, at_bad, at_good = trial, margin, at_good / 2
        return good

    def _at(self, shares: Sequence[float]) -> Point:
        pairs = zip(self.others, shares, strict=True)
        return tuple(axis.along(min(max(float(share), 0), 1)) for axis, share in pairs)

    def _best_others(self) -> Point:
        from scipy.optimize import minimize

        worst = max(self.sign * self.axis.along(0), self.sign * self.axis.along(1))

        def cost(shares: Sequence[float]) -> float:
            found = self.reach(self._at(shares))
            # Without this pull, a simplex that steps outside the ranges finds nothing to follow.
            outside = sum(max(-share, share - 1, 0) for share in shares)
            inside = worst + (1 + abs(worst)) * found.shortfall if found.shortfall else found.cost
            return inside + 0.01 * abs(inside) * outside

        count = len(self.others)
        shares: Sequence[float] = min(scattered(24 * count, count), key=cost)
        for size in (0.1, 0.003):
            steps = [[x + size * (i == j) for j, x in enumerate(shares)] for i in range(count)]
            options = {"initial_simplex": [shares, *steps], "xatol": 1e-6, "fatol": math.inf}
            shares = minimize(cost, shares, method="Nelder-Mead", options=options).x
        return self._at(shares)


def _scaled(axis: Axis) -> Axis:
    """A range over several orders of magnitude is searched on a log scale."""
    return replace(axis, log=True) if 0 < _WIDE * axis.lo <= axis.hi else axis
