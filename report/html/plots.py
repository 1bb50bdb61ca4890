"""The geometry of the small plot beside a finding."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from itertools import groupby, permutations

from proofaudit.report.html.failures import Sample, Section, section
from proofaudit.report.html.scales import Scale
from proofaudit.verify.kernel.result import Result, Verdict

_RIGHT, _TOP, _BOTTOM = 306, 26, 156
_DIGIT_WIDTH = 6.5
_VISIBLE = 0.04  # the share of the height by which two curves must part to be told apart


@dataclass(frozen=True)
class Curves:
    """With `difference`, `left` is the left side less the right, and `right` is zero."""

    variable: str
    x: Scale
    y: Scale
    left: str
    right: str
    difference: bool
    failing: list[tuple[float, float]]
    witness: float
    dots: list[float]


@dataclass(frozen=True)
class NumberLine:
    """Two values in their order, where there is nothing to plot them against."""

    lower: str  # which side
    higher: str
    distance: str  # empty if their enclosures do not part


def curves(result: Result) -> Curves | None:
    found = section(result)
    if found is None:
        return None
    refuted = result.verdict is Verdict.REFUTED
    difference = refuted and _too_close(found)
    samples, witness = list(found.samples), found.witness
    if difference:
        *samples, witness = (
            s._replace(left=s.left - s.right, right=0) for s in (*samples, witness)
        )
    heights = _height_range(samples, witness)
    if heights is None:
        return None
    y = Scale(*heights, _BOTTOM, _TOP)
    margin = 12 + _DIGIT_WIDTH * max((len(tick.label) for tick in y.ticks(4)), default=1)
    x = Scale(samples[0].x, samples[-1].x, margin, _RIGHT, found.log, found.variable.integer)
    marked = (witness.left, witness.right)[: 2 - difference] if refuted else ()
    return Curves(
        found.variable.name,
        x,
        y,
        _path(((s.x, s.left) for s in samples), x, y),
        _path(((s.x, s.right) for s in samples), x, y),
        difference,
        _stretches(samples, x),
        x.place(witness.x),
        [y.place(value) for value in marked if y.lo <= value <= y.hi],
    )


def number_line(result: Result) -> NumberLine | None:
    if result.left is None or result.right is None:
        return None
    # With no traps, an end too large to read is nan, and no comparison with it holds.
    with localcontext(Context(traps=[])):
        sides = {"left side": result.left, "right side": result.right}
        for lower, higher in permutations(sides):
            gap = Decimal(sides[higher].lo) - Decimal(sides[lower].hi)
            if gap.is_finite() and gap > 0:
                return NumberLine(lower, higher, f"{gap:.2g}")
        overlap = all(Decimal(a.lo) <= Decimal(b.hi) for a, b in permutations(sides.values()))
    return NumberLine("left side", "right side", "") if overlap else None


def _too_close(found: Section) -> bool:
    heights = _height_range(found.samples, found.witness)
    gaps = [abs(s.left - s.right) for s in found.samples if s.fails]
    widest = max((gap for gap in gaps if not math.isnan(gap)), default=0)
    return heights is not None and 0 < widest < _VISIBLE * (heights[1] - heights[0])


def _height_range(samples: Sequence[Sample], witness: Sample) -> tuple[float, float] | None:
    """All the values, unless a few near a pole would flatten the rest."""
    values = sorted(v for s in samples for v in (s.left, s.right) if not math.isnan(v))
    if not values:
        return None
    lo, hi = values[0], values[-1]
    inner_lo, inner_hi = values[len(values) // 10], values[-1 - len(values) // 10]
    if hi - lo > 5 * (inner_hi - inner_lo) > 0:
        kept = [v for v in (witness.left, witness.right) if not math.isnan(v)]
        lo, hi = min([inner_lo, *kept]), max([inner_hi, *kept])
    room = max(0.08 * (hi - lo), 1e-12 * abs(hi)) if hi - lo > 1e-290 else abs(hi) / 10 + 1
    return lo - room, hi + room


def _path(points: Iterable[tuple[float, float]], x: Scale, y: Scale) -> str:
    runs = groupby(points, key=lambda point: math.isnan(point[1]))
    return "".join(
        "M" + " ".join(f"{x.place(a):.1f},{min(max(y.place(b), -1e4), 1e4):.1f}" for a, b in run)
        for missing, run in runs
        if not missing
    )


def _stretches(samples: Sequence[Sample], x: Scale) -> list[tuple[float, float]]:
    """From the first to the last sample of each run that fails, as a place and a width."""
    runs = (list(run) for fails, run in groupby(samples, key=lambda s: s.fails) if fails)
    ends = ((x.place(run[0].x), x.place(run[-1].x)) for run in runs)
    return [(start - 1, round(end - start + 2, 2)) for start, end in ends]
