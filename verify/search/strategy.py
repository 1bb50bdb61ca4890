"""The order of the tactics, and the share of the remaining work that one attempt may take."""

from proofaudit.verify.search import basic, improper, integration, series, slopes
from proofaudit.verify.search.engine import Tactic

TACTICS: list[tuple[Tactic, float]] = [
    (basic.glance, 0.6),
    (basic.pin, 0.9),
    (basic.algebra, 0.5),
    (basic.vacuous, 0.3),
    (basic.nonzero, 0.8),
    (basic.cases, 0.8),
    (basic.steps, 0.5),
    (integration.unordered_limits, 0.8),
    (improper.convergence, 0.6),
    (integration.kinks, 0.6),
    (integration.closed_form, 0.7),
    (basic.tidy, 0.7),
    (integration.compare, 0.4),
    (improper.trim, 0.7),
    (basic.enclosure, 0.6),
    (slopes.touch_point, 0.7),
    (basic.hypotheses, 0.2),
    (slopes.both_sides, 0.5),
    (slopes.monotone, 0.5),
    (basic.factor, 0.6),
    (series.head_and_tail, 0.6),
    (slopes.isolate, 0.4),
    (slopes.valley, 0.5),
    (series.straighten, 0.5),
    (series.invert, 0.7),
    (series.expansion, 0.7),
    (slopes.near_end, 0.6),
    (basic.generalize, 0.4),
    (series.peel, 0.6),
    (integration.closed_form_by_sympy, 0.7),
    (integration.integrand_sign, 0.5),
    (series.order_variables, 0.8),
]
