"""The rules of differential calculus: monotonicity, and series with their remainders."""

from math import prod

from flint import fmpq

from proofaudit.verify.kernel import polynomial as pl
from proofaudit.verify.kernel.calculus import derivative
from proofaudit.verify.kernel.conditions import Demand, bounds, defined
from proofaudit.verify.kernel.context import context
from proofaudit.verify.kernel.goal import Goal, Side, Subgoals, demand
from proofaudit.verify.kernel.limits import Segment, Squeeze
from proofaudit.verify.kernel.work import MAX_ORDER
from proofaudit.verify.language.claim import Domain
from proofaudit.verify.language.expr import (
    HALF,
    ONE,
    PI,
    ZERO,
    Expr,
    Fact,
    at,
    is_infinite,
    node,
    number,
    substitute,
    total,
    variable,
)


def monotone(
    goal: Goal, domain: Domain, upper: bool, strict: bool = False, squeeze: Squeeze | None = None
) -> Subgoals:
    """The mean value theorem: an expression that rises away from one end is at least its limit
    there. If it rises `strict`ly and that end is never reached, it is greater."""
    expr, relation = goal.claim
    demand(relation in (">", ">=", "=="), "only an inequality or an equation can be monotone")
    segment = Segment(goal, domain)
    demand(not strict or (relation == ">" and segment.is_open[upper]), "the end may be reached")
    yield from segment.regular(expr)
    yield from segment.contains(variable(domain.name))
    limit = yield from segment.end_value(expr, upper, squeeze)
    demand(not is_infinite(limit), "the limit is infinite")
    yield segment.outside.claiming(limit, ">=" if strict else relation)
    rise = derivative(expr, domain.name)
    rising = "==" if relation == "==" else ">" if strict else ">="
    yield segment.inside.claiming(-rise if upper else rise, rising)


def apply(goal: Goal, function: Expr, domain: Domain) -> Subgoals:
    """a - b has the sign of f(a) - f(b), if f increases strictly on a segment that holds both."""
    expr, relation = goal.claim
    demand(expr.op == "-" and relation != "converges", "the goal is not a difference")
    demand(domain.name not in goal.names(), "the function's variable is not fresh")
    segment = Segment(goal, domain)
    yield from segment.regular(function)
    for side in expr.args:
        yield from segment.contains(side)
    yield Side(segment.inside.claiming(derivative(function, domain.name), ">"))
    left, right = (at(function, domain.name, side) for side in expr.args)
    yield goal.claiming(left - right, relation)


def taylor_coefficients(goal: Goal, function: Expr, domain: Domain, order: int) -> list[Expr]:
    """f, f', f''/2 and so on, on `domain`. The normal form keeps them small."""
    algebra = context(goal.assuming(bounds(domain))).algebra
    found = [function]
    for k in range(1, order + 1):
        poly = algebra.normal(derivative(found[-1], domain.name) / k)
        found.append(pl.to_expr(algebra.factor(poly)))
    return found


def expand(
    goal: Goal,
    function: Expr,
    domain: Domain,
    argument: Expr,
    centre: Expr,
    order: int,
    remainder: Domain,
) -> Subgoals:
    """Taylor's theorem, with Lagrange's remainder as a new variable, for f(argument).

    The last coefficient is taken at some point of `domain`, which holds the centre and the
    argument, and there it lies within the ends of `remainder`.
    """
    t, r = domain.name, remainder.name
    demand(goal.claim.relation != "converges" and 1 <= order <= MAX_ORDER, "no such expansion")
    fixed = goal.names().union(*(e.free for e in (argument, centre, remainder.lo, remainder.hi)))
    demand(t not in fixed, "the function's variable is not fresh")
    demand(r not in fixed | function.free | domain.lo.free | domain.hi.free | {t}, "not fresh")
    segment, whole = Segment(goal, domain), goal.assuming(bounds(domain))
    yield from segment.ends_defined()
    yield from Segment(goal, remainder).ends_defined()
    for point in (argument, centre):
        yield from defined(point, goal)
        yield from segment.contains(point)
    coefficients = taylor_coefficients(goal, function, domain, order)
    # Each is differentiated in turn, which needs it analytic in the form that it has.
    for coefficient in coefficients:
        yield from defined(coefficient, whole, Demand(frozenset([t]), analytic=True))
    if not (is_infinite(domain.lo) or is_infinite(domain.hi)):
        yield Side(goal.claiming(domain.hi - domain.lo, ">"))
    for expr, relation in bounds(remainder):
        yield Side(whole.claiming(at(expr, r, coefficients[-1]), relation))
    values = [at(coefficient, t, centre) for coefficient in coefficients[:-1]] + [variable(r)]
    series = total(value * (argument - centre) ** k for k, value in enumerate(values))
    yield _replaced(goal, at(function, t, argument), series, remainder)


def asymptotic(goal: Goal, term: Expr, order: int, name: str) -> Subgoals:
    """Stirling's series and that of erfc. For a positive argument each is enveloping: what is
    left out is a fraction in (0, 1) of the first term left out. Also floor(u) = u - a fraction."""
    demand(goal.claim.relation != "converges" and 1 <= order <= MAX_ORDER, "no such expansion")
    demand(term.op in ("gamma", "lgamma", "digamma", "erfc", "floor"), "no such expansion")
    demand(name not in goal.names() | term.free, "the remainder's variable is not fresh")
    u, fraction = term.args[0], variable(name)
    yield from defined(u, goal)
    if term.op == "floor":
        yield _replaced(goal, term, u - fraction, Domain(name, ZERO, ONE, False, True, False))
        return
    yield Side(goal.claiming(u, ">"))
    terms = [_asymptotic_term(term.op, u, k) for k in range(1, order + 1)]
    series = total([*terms[:-1], fraction * terms[-1]])
    if term.op == "erfc":
        series = node("exp", -(u**2)) / (u * node("sqrt", PI)) * series
    elif term.op == "digamma":
        series = node("log", u) - HALF / u - series
    else:
        series = (u - HALF) * node("log", u) - u + node("log", 2 * PI) / 2 + series
    series = node("exp", series) if term.op == "gamma" else series
    yield _replaced(goal, term, series, Domain(name, ZERO, ONE, True, True, False))


def _asymptotic_term(op: str, u: Expr, k: int) -> Expr:
    if op == "erfc":
        return number(fmpq(prod(range(1, 2 * k - 2, 2)), (-2) ** (k - 1))) / u ** (2 * k - 2)
    scaled = fmpq.bernoulli(2 * k) / (2 * k)
    if op == "digamma":
        return number(scaled) / u ** (2 * k)
    return number(scaled / (2 * k - 1)) / u ** (2 * k - 1)


def _replaced(goal: Goal, old: Expr, new: Expr, remainder: Domain) -> Goal:
    claim = Fact(substitute(goal.claim.expr, {old: new}), goal.claim.relation)
    return goal.assuming(bounds(remainder)).claiming(*claim)
