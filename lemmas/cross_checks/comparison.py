"""Judging estimates against exact values and bounds, with one false alarm rate for them all."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from proofaudit.sims.statistics import Estimate
from proofaudit.verify.documents import Agreement, CrossCheck

# The chance that any comparison disagrees though every formula is right. Each interval gets an
# equal share (Bonferroni), which holds however the estimates depend on one another.
FALSE_ALARM_RATE = 0.01
# Formulas and quadratures are evaluated in floats, to this relative accuracy.
_ROUNDING = 1e-6
# An interval confirms a value only if it would have exposed a relative error this large.
_RESOLUTION = 0.1


@dataclass(frozen=True)
class Comparison:
    """An estimate that should equal `exact`, and stand in `relation` to `bound`.

    Where the audit finds the printed bound false, `broken` says that the estimate must break it.
    """

    step: str
    quantity: str
    estimate: Estimate
    exact: float | None = None
    bound: float | None = None
    relation: Literal["<=", ">=", "=="] = "<="
    broken: bool = False
    note: str = ""


def judge(comparisons: Sequence[Comparison]) -> tuple[CrossCheck, ...]:
    """Each comparison with its interval and its outcome."""
    return tuple(_judged(each, FALSE_ALARM_RATE / len(comparisons)) for each in comparisons)


def _judged(given: Comparison, miss: float) -> CrossCheck:
    low, high = given.estimate.interval(miss)
    confirmed = "The estimate breaks the printed bound, as the audit says it must."
    agreement = _agreement(given, low - _ROUNDING * abs(low), high + _ROUNDING * abs(high))
    as_audited = given.broken and agreement == Agreement.AGREE
    return CrossCheck(
        step=given.step,
        quantity=given.quantity,
        estimate=given.estimate.value,
        low=low,
        high=high,
        agreement=agreement,
        exact=given.exact,
        bound=given.bound,
        relation=given.relation,
        samples=given.estimate.samples,
        note=f"{confirmed} {given.note}".strip() if as_audited else given.note,
    )


def _agreement(given: Comparison, low: float, high: float) -> Agreement:
    exact, bound = given.exact, given.bound
    if not all(math.isfinite(value) for value in (low, high, exact, bound) if value is not None):
        return Agreement.DISAGREE
    if exact is not None and not low <= exact <= high:
        return Agreement.DISAGREE
    if bound is not None:
        above, below = low > bound, high < bound
        holds, fails = {"<=": (below, above), ">=": (above, below), "==": (False, above or below)}[
            given.relation
        ]
        if given.broken:
            holds, fails = fails, holds
        if holds or fails:
            return Agreement.AGREE if holds else Agreement.DISAGREE
        if given.broken:
            return Agreement.INCONCLUSIVE
    # The interval holds the exact value, or a bound that is tight here. That counts if narrow.
    narrow = high - low <= _RESOLUTION * abs(given.estimate.value) * 2
    return Agreement.AGREE if narrow else Agreement.INCONCLUSIVE
