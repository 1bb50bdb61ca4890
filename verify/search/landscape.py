"""Where a goal touches zero, is singular, or runs off to infinity."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from flint import arb

from proofaudit.verify.kernel.goal import Goal
from proofaudit.verify.kernel.work import meter
from proofaudit.verify.language.expr import Expr, is_infinite
from proofaudit.verify.search.constants import recognised
from proofaudit.verify.search.points import value_at
from proofaudit.verify.search.region import has_binder, region


class Spot(NamedTuple):
    """An end of one variable. With no name, it is some other sample point."""

    name: str
    upper: bool
    vanishes: bool  # otherwise the goal has no value there


def trouble_spots(goal: Goal) -> list[Spot]:
    cache, key = meter().cache, ("spots", goal)
    if key not in cache:
        cache[key] = list(_spots(goal))
    found: list[Spot] = cache[key]
    return found


def _spots(goal: Goal) -> Iterator[Spot]:
    shape, expr = region(goal), goal.claim.expr
    seen = False
    for name in sorted(expr.free):
        ends = shape.domain(name)
        for upper, end in ((False, ends.lo), (True, ends.hi)):
            if is_infinite(end):
                yield Spot(name, upper, False)
            elif shape.samples:
                point = shape.samples[min(3, len(shape.samples) - 1)]
                value = value_at(expr, {**point, name: value_at(end, point)})
                if not (value.is_finite() and (value > 0 or value < 0)):
                    if value.is_finite() and has_binder(expr) and not abs(value) < 1e-8:
                        continue
                    seen = True
                    yield Spot(name, upper, bool(value.is_finite()))
    if not seen and len(expr.free) > 1 and not has_binder(expr):
        corners = [shape.point(places) for places in shape.placings(12)[:3]]
        values = [*shape.values(expr), *(value_at(expr, point) for point in corners)]
        if any(value.is_finite() and value.contains(0) for value in values):
            yield Spot("", False, True)


def sign_changes(goal: Goal, expr: Expr, name: str) -> Iterator[tuple[arb, arb]]:
    """Narrow brackets around the sign changes of `expr`, a function of one variable."""
    shape = region(goal)
    places = sorted({k / 3 + 0.01 for k in range(-15, 16)} | {-math.inf, math.inf, -20, 20, 400})
    points = [shape.point([place] * len(shape.names), relaxed=True) for place in places]
    rows = [(point[name], value_at(expr, point)) for point in points]
    rows = sorted(((x.mid(), y > 0) for x, y in rows if y > 0 or y < 0), key=lambda row: row[0])
    for (lo, rising), (hi, other) in pairwise(rows):
        if rising == other:
            continue
        for _ in range(60):
            middle = (lo * hi).sqrt().mid() if lo > 0 and hi > 4 * lo else ((lo + hi) / 2).mid()
            value = value_at(expr, {**points[0], name: middle})
            if not (value > 0 or value < 0):
                lo, hi = (middle - (hi - lo) / 2**40).mid(), (middle + (hi - lo) / 2**40).mid()
                break
            lo, hi = (middle, hi) if (value > 0) == rising else (lo, middle)
        yield lo, hi


def exact_roots(goal: Goal, expr: Expr, name: str) -> Iterator[Expr]:
    for lo, hi in sign_changes(goal, expr, name):
        for guess in recognised(lo, hi):
            if abs(value_at(expr, {name: value_at(guess, {})})) < 1e-25:
                yield guess
                break
