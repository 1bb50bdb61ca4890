"""Tactics for singular ends and infinite ranges, by comparison with powers."""

from collections.abc import Iterator
from functools import partial

from flint import arb, fmpq

from proofaudit.verify.kernel import signs
from proofaudit.verify.kernel.conditions import bounds
from proofaudit.verify.kernel.goal import Goal
from proofaudit.verify.kernel.integrals import Term
from proofaudit.verify.kernel.result import Proof
from proofaudit.verify.kernel.work import precision
from proofaudit.verify.language.claim import Domain
from proofaudit.verify.language.expr import (
    ONE,
    ZERO,
    Expr,
    Fact,
    at,
    is_infinite,
    node,
    number,
    variable,
)
from proofaudit.verify.search.basic import Attempts, is_inequality
from proofaudit.verify.search.constants import exact, rounded
from proofaudit.verify.search.engine import Search
from proofaudit.verify.search.forms import replace
from proofaudit.verify.search.integration import binders, inside_of, range_of, rises, with_ends
from proofaudit.verify.search.points import log_size, value_at
from proofaudit.verify.search.primitives import antiderivative, antidifference
from proofaudit.verify.search.region import region

# The primitive of a majorant is a multiple of distance^p, or of t^-p at infinity.
_POWERS = (fmpq(1), fmpq(1, 2), fmpq(1, 4), fmpq(1, 16))


def _singular_ends(goal: Goal, binder: Expr, domain: Domain) -> list[bool]:
    """Which ends, as `upper` flags, stop an enclosure."""
    if binder.op == "sum":
        return [True] if is_infinite(domain.hi) else []
    ends = with_ends(goal, domain, inside_of(goal, binder, domain).claim.expr)
    return [upper for upper, is_open in ((False, ends.lo_open), (True, ends.hi_open)) if is_open]


def _majorants(goal: Goal, binder: Expr, domain: Domain, upper: bool) -> Iterator[Expr]:
    """Increasing primitives that vanish at one end, whose slope looks to exceed the body."""
    body, t = inside_of(goal, binder, domain).claim.expr, variable(domain.name)
    end, far = (domain.hi, domain.lo) if upper else (domain.lo, domain.hi)
    way = 1 if upper else -1
    points = region(goal.claiming(binder, ">=")).samples[:10]
    steps = [k / 2 for k in range(24)] + [14, 18, 24, 40, 70, 120]
    for p in (fmpq(4), fmpq(2), *_POWERS) if is_infinite(end) else _POWERS:
        sizes = [arb(0)] * len(steps)
        with precision(512):
            for point in points:
                start = value_at(far, point)
                for index, step in enumerate(steps):
                    if is_infinite(end):
                        x = start * arb(2) ** step
                        x = x.mid().ceil() if binder.op == "sum" else x
                        density = arb(p) * (abs(x) + (binder.op == "sum")) ** arb(-p - 1)
                    else:
                        distance = abs(value_at(end, point) - start) * arb(2) ** -step
                        x, density = (
                            value_at(end, point) - way * distance,
                            arb(p) * distance ** arb(p - 1),
                        )
                    ratio = abs(value_at(body, {**point, domain.name: x})) / density
                    sizes[index] = (
                        max(sizes[index], ratio.upper()) if ratio.is_finite() else sizes[index]
                    )
        if sizes[-1] <= 1.01 * max(sizes[:-2]) and log_size(max(sizes)) < 200:
            scale = number(rounded(exact(max(sizes) * 2 + arb(2) ** -200), 1, 1))
            shape = (way * t) ** number(-p) if is_infinite(end) else (way * (end - t)) ** number(p)
            yield -way * scale * shape
            if p <= 1:
                return


def _isolating_cut(goal: Goal, domain: Domain, ends: list[bool]) -> Expr | None:
    """A cut after which only one end is singular, and an infinite range keeps clear of zero."""
    lo, hi = domain.lo, domain.hi
    if is_infinite(lo) and is_infinite(hi):
        return ZERO
    if is_infinite(lo) or is_infinite(hi):
        way, near = (1, lo) if is_infinite(hi) else (-1, hi)
        values = region(goal).values(way * near)
        if len(ends) == 2 or not all(value > 0 for value in values):
            return (
                near + way if all(value >= 0 for value in values) else way * (node("abs", near) + 1)
            )
    return (lo + hi) / 2 if len(ends) == 2 else None


def convergence(search: Search, goal: Goal) -> Attempts:
    binder, relation = goal.claim
    if relation != "converges":
        return
    domain = range_of(goal, binder)
    ends = _singular_ends(goal, binder, domain) if domain else []
    if not ends:
        yield partial(search.by, goal, "proper")
    if domain is None or not ends:
        return
    inside = inside_of(goal, binder, domain)
    seen = region(inside).sampled_signs(inside.claim.expr)

    def dominated(primitive: Expr) -> Proof | None:
        for closed, squeezes, _ in rises(goal, domain, primitive):
            proof = search.by(
                goal, "dominate", domain=closed, primitive=primitive, squeezes=squeezes
            )
            if proof:
                return proof
        return None

    def exactly(ask_sympy: bool) -> Proof | None:
        if binder.op == "sum":
            primitive = antidifference(inside.claim.expr, domain.name) if ask_sympy else None
        else:
            primitive = antiderivative(inside, inside.claim.expr, domain.name, ask_sympy)
        return primitive and dominated(-primitive if seen == signs.NEGATIVE else primitive)

    if seen != signs.NONZERO:
        yield partial(exactly, False)
    position = _isolating_cut(goal, domain, ends)
    if position is not None:
        yield partial(search.by, goal, "cut", integral=binder, position=position)
    else:
        for primitive in _majorants(goal, binder, domain, ends[0]):
            yield partial(dominated, primitive)
    if seen != signs.NONZERO and search.level:
        yield partial(exactly, True)


def trim(search: Search, goal: Goal) -> Attempts:
    """Cuts a thin piece off a singular end and bounds it, which leaves a proper integral."""
    if not is_inequality(goal):
        return
    margins = [abs(value).lower() for value in region(goal).values(goal.claim.expr)]
    for binder in binders(goal.claim.expr):
        domain = range_of(goal, binder)
        ends = _singular_ends(goal, binder, domain) if domain else []
        if domain is None or not ends or domain.lo is not binder.args[1]:
            continue
        margin = min((m for m in margins if m.is_finite() and m > 0), default=arb(1e-9))
        for tolerance in (margin / 8, margin / 2**12, margin / 2**30)[: 1 + search.level]:
            yield partial(_trimmed, search, goal, binder, domain, ends[0], tolerance)
        return


def _trimmed(
    search: Search, goal: Goal, binder: Expr, domain: Domain, upper: bool, tolerance: arb
) -> Proof | None:
    end, way = (domain.hi, 1) if upper else (domain.lo, -1)
    far = domain.lo if upper else domain.hi
    points = region(goal).samples[:10]
    for reach in (2, 3, 4, 6, 8, 11, 14, 16) + (20, 28, 40, 60) * (binder.op != "sum"):
        if is_infinite(end):
            position = number(way * 2**reach)
        else:
            width = ONE if is_infinite(far) or far.free else way * (end - far)
            position = end - way * width / 2**reach
        if not is_infinite(far) and not all(
            value_at(way * (position - far), p) >= 0 for p in points
        ):
            continue
        start = position + 1 if binder.op == "sum" else position
        thin = domain._replace(lo=start) if upper else domain._replace(hi=position)
        piece = node(binder.op, binder.args[0], thin.lo, thin.hi, name=binder.name)
        for primitive in _majorants(goal, piece, thin, upper):
            rise = -way * at(primitive, domain.name, start)
            size = max((value_at(rise, point).upper() for point in points), default=arb(1))
            if size < tolerance:
                limit = number(rounded(exact(size * 1.01), 2, 1))
                then = partial(_bounded_piece, search, piece, thin, primitive, rise, limit)
                return search.by(goal, "cut", then, integral=binder, position=position)
    return None


def _bounded_piece(
    search: Search,
    piece: Expr,
    domain: Domain,
    primitive: Expr,
    rise: Expr,
    limit: Expr,
    goal: Goal,
) -> Proof | None:
    name, t = goal.fresh("rest", variable(domain.name)), variable(domain.name)
    ends = domain if piece.op == "sum" else with_ends(goal, domain, primitive)
    rule = "telescope" if piece.op == "sum" else "integrate"
    within = bounds(Domain(name, -limit, limit, False, False, False))
    for way, fact in zip((1, -1), within, strict=True):
        args = {"terms": (Term(number(way), piece, t),), "domain": ends, "primitive": -primitive}
        parts = (Fact(way * piece + rise, ">="), Fact(limit - rise, ">="))
        finish = partial(search.by, rule="rewrite", form=node("+", parts[0].expr, parts[1].expr))
        side = goal.claiming(at(fact.expr, name, piece), ">=")
        proof = search.by(
            side, "have", partial(search.by, rule=rule, **args), None, finish, facts=parts
        )
        if proof is None:
            return None
        # `substitute` asks for exactly this goal, and finds it already proved.
        search.proved[side] = proof
    return replace(search, goal, piece, variable(name), name=name, value=piece, facts=tuple(within))
