"""Tactics for an end of a range: move it to zero, expand in series, and compare the terms."""

from functools import partial

from flint import arb, fmpq

from proofaudit.verify.kernel import polynomial as pl
from proofaudit.verify.kernel import signs
from proofaudit.verify.kernel.analysis import taylor_coefficients
from proofaudit.verify.kernel.conditions import bounds
from proofaudit.verify.kernel.context import context
from proofaudit.verify.kernel.goal import Goal, Rejected
from proofaudit.verify.kernel.polynomial import Monomial
from proofaudit.verify.kernel.result import Proof
from proofaudit.verify.language import interval as iv
from proofaudit.verify.language.claim import Domain
from proofaudit.verify.language.expr import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    PI,
    ZERO,
    Expr,
    Fact,
    at,
    is_infinite,
    node,
    number,
    subterms,
    total,
    variable,
)
from proofaudit.verify.language.functions import FUNCTIONS
from proofaudit.verify.search.basic import Attempts, has_kink, is_inequality
from proofaudit.verify.search.constants import exact, rounded
from proofaudit.verify.search.engine import EVIDENT, Prover, Search
from proofaudit.verify.search.forms import replace, simplified, written
from proofaudit.verify.search.landscape import trouble_spots
from proofaudit.verify.search.points import log_size, value_at
from proofaudit.verify.search.region import has_binder, plausible, region

_ORDERS = (1, 2, 3, 5, 7, 10, 14)
_REACHES = (2, 5, 10, 24, 80, 400)  # the end is cut off at 2^-reach
_ARITHMETIC = ("+", "-", "*", "/", "neg")


def _moved(
    search: Search,
    goal: Goal,
    name: str,
    new: Expr,
    value: Expr,
    domain: Domain,
    then: Prover | None,
) -> Proof | None:
    """Replaces a variable, and its own ends, by a new one with this domain."""
    ends = region(goal).domain(name)
    own = [
        bound.fact
        for bound in region(goal).bounds[name]
        if not bound.end.free or bound.end in (ends.lo, ends.hi)
    ]
    # A fact that also bounds another variable is restated only if it is one of the two ends.
    fresh = {"name": domain.name, "value": value, "facts": tuple(bounds(domain))}
    return replace(search, goal, variable(name), new, then, own, **fresh)


def _normalized(search: Search, then: Prover | None, goal: Goal) -> Proof | None:
    algebra = context(goal).algebra
    return search.by(goal, "rewrite", then, form=written(goal, algebra.normal(goal.claim.expr)))


def invert(search: Search, goal: Goal) -> Attempts:
    """Brings an infinite end to zero, by x = 1/s."""
    if not is_inequality(goal) or search.uses("invert") > 2 * len(goal.claim.expr.free):
        return
    for name in sorted(goal.claim.expr.free):
        ends, x = region(goal).domain(name), variable(name)
        for way, far, near, is_open in (
            (1, ends.hi, ends.lo, ends.lo_open),
            (-1, ends.lo, ends.hi, ends.hi_open),
        ):
            if not is_infinite(far) or _counts(goal, name):
                continue
            if is_infinite(near) or context(goal).sign(way * near) != signs.POSITIVE:
                yield partial(search.by, goal, "split", on=way * x - 1)
                return
            s = goal.fresh("s")
            domain = Domain(s, ZERO, simplified(goal, 1 / (way * near)), True, is_open, False)
            then = partial(_normalized, search, None)
            yield partial(_moved, search, goal, name, way / variable(s), way / x, domain, then)
            return


def _counts(goal: Goal, name: str) -> bool:
    """Whether a variable is a limit of a sum, and so cannot be read as a real."""
    sums = (part for part in subterms(goal.claim.expr) if part.op == "sum")
    return any(name in end.free for part in sums for end in part.args[1:])


def straighten(search: Search, goal: Goal) -> Attempts:
    """A variable whose ends move is measured from one of them, as a share of its range."""
    if not is_inequality(goal) or search.uses("straighten") > 3:
        return
    shape = region(goal)
    for position, name in reversed(list(enumerate(shape.names))):
        ends, x, s = shape.domain(name), variable(name), goal.fresh("w")
        moving = ends.lo.free | ends.hi.free
        if (
            not moving
            or not moving <= set(shape.names[:position])
            or name not in goal.claim.expr.free
        ):
            continue
        if is_infinite(ends.lo) or is_infinite(ends.hi):
            way, start, is_open = (
                (1, ends.lo, ends.lo_open) if ends.hi is INFINITY else (-1, ends.hi, ends.hi_open)
            )
            domain = Domain(s, ZERO, INFINITY, is_open, True, False)
            new, value = start + way * variable(s), way * (x - start)
        else:
            width = ends.hi - ends.lo
            if not plausible(goal.claiming(width, ">")):
                yield partial(search.by, goal, "split", on=width)
                return
            domain = Domain(s, ZERO, ONE, ends.lo_open, ends.hi_open, False)
            new, value = ends.lo + width * variable(s), (x - ends.lo) / width
        then = partial(_normalized, search, None)
        yield partial(_moved, search, goal, name, new, value, domain, then)
        return


def order_variables(search: Search, goal: Goal) -> Attempts:
    """In a symmetric inequality, ordering the variables often leaves only positive terms."""
    names = sorted(goal.claim.expr.free)
    if not is_inequality(goal) or not 2 <= len(names) <= 4 or not search.level:
        return
    for index, first in enumerate(names):
        for second in names[:index]:
            test = variable(first) - variable(second)
            if region(goal).sampled_signs(test) == signs.NONZERO:
                points = region(goal).samples[:6]
                level = [dict.fromkeys(point, point[first]) for point in points]
                if all(not abs(value_at(goal.claim.expr, p)) > 1e-20 for p in level):
                    yield partial(search.by, goal, "split", on=test)
                return


def peel(search: Search, goal: Goal) -> Attempts:
    """Splits off a closed end at which something degenerates, or the head of an integer range."""
    expr, relation = goal.claim
    if relation == "converges" or search.uses("peel") > 2 + 2 * len(expr.free):
        return
    shape = region(goal)
    for name in sorted(expr.free):
        ends, x = shape.domain(name), variable(name)
        for way, end, is_open in ((1, ends.lo, ends.lo_open), (-1, ends.hi, ends.hi_open)):
            if not is_open and _degenerates(goal, name, end):
                yield partial(search.by, goal, "split", on=way * (x - end))
                return


def _degenerates(goal: Goal, name: str, end: Expr) -> bool:
    expr, samples = goal.claim.expr, region(goal).samples
    watched = [
        part.args[0]
        for part in subterms(expr)
        if name in part.free and part.op in ("sqrt", "^") and not _whole_power(part)
    ]
    watched += [
        p.args[2] - p.args[1]
        for p in subterms(expr)
        if p.op == "integral" and not any(map(is_infinite, p.args))
    ]
    if name in goal.integers or any(spot.vanishes for spot in trouble_spots(goal)):
        watched.append(expr)
    points = [{**point, name: value_at(end, point)} for point in samples[3:5] or samples]
    return any(points and all(abs(value_at(u, p)) < 1e-25 for p in points) for u in watched)


def _whole_power(part: Expr) -> bool:
    exponent = part.args[-1].value
    return part.op == "^" and exponent is not None and exponent.q == 1


def head_and_tail(search: Search, goal: Goal) -> Attempts:
    """An integer range is cut where the goal has become true for the reals as well."""
    expr, relation = goal.claim
    shape = region(goal)
    for name in sorted(expr.free & goal.integers) if relation != "converges" else ():
        lo, hi = context(goal).box.get(name, iv.REALS)
        if lo.is_finite() and hi - lo < 40 and lo < hi:
            yield partial(search.by, goal, "split", on=variable(name) - number(exact(lo)))
        elif search.uses("head_and_tail") < 2 and shape.samples and abs(lo) < 1e9:
            point, start = shape.samples[0], int(exact(lo))
            halves = [k for k in range(start, start + 40) if hi > k]
            wrong = [k for k in halves if not value_at(expr, {**point, name: arb(k) + 0.5}) >= 0]
            if wrong and wrong[-1] != halves[-1]:
                yield partial(search.by, goal, "split", on=variable(name) - wrong[-1])
        elif not lo.is_finite() and not hi.is_finite():
            yield partial(search.by, goal, "split", on=variable(name))


def expansion(search: Search, goal: Goal) -> Attempts:
    """Near a finite end where the goal vanishes or has no value, its series decides."""
    expr = goal.claim.expr
    if not is_inequality(goal) or has_kink(expr) or has_binder(expr):
        return
    if search.uses("expansion") > 1 + len(expr.free):
        return
    for spot in trouble_spots(goal):
        ends = region(goal).domain(spot.name) if spot.name else None
        if ends and not is_infinite(ends.hi if spot.upper else ends.lo):
            yield partial(_cut_off, search, goal, ends, spot.upper)


def _cut_off(search: Search, goal: Goal, ends: Domain, upper: bool) -> Proof | None:
    x, end = variable(ends.name), ends.hi if upper else ends.lo
    distance, name = end - x if upper else x - end, goal.fresh("h")
    if not (ends.hi_open if upper else ends.lo_open):
        return search.by(goal, "split", on=distance)
    new = end - variable(name) if upper else end + variable(name)

    def close(order: int, reach: int, subgoal: Goal) -> Proof | None:
        domain = Domain(name, ZERO, number(fmpq(1, 2**reach)), True, False, False)
        then = partial(_expanded, search, name, order, reach == _REACHES[-1], frozenset())
        return _moved(search, subgoal, ends.name, new, distance, domain, then)

    def test(reach: int) -> Expr:
        return distance - number(fmpq(1, 2**reach))

    def attempt(order: int, reach: int) -> Proof | None:
        return close(order, reach, goal.assuming([Fact(-test(reach), ">=")]))

    order = next((n for n in _ORDERS[: 5 + search.level] if attempt(n, _REACHES[-1])), None)
    for reach in _REACHES if order else ():
        for tried in (order, order + 2) if reach < 10 else (order,):  # type: ignore[operator]
            proof = attempt(tried, reach)  # type: ignore[arg-type]
            if proof:
                return search.by(goal, "split", lambda _: proof, on=test(reach))  # noqa: B023
    return None


def _spread(goal: Goal, name: str) -> Expr:
    """The normal form, with each exponential split into a part that vanishes and the rest."""
    algebra = context(goal).algebra
    terms = []
    for monomial, value in algebra.normal(goal.claim.expr).items():
        small = [(a, e) for a, e in monomial if a.op == "exp" and _vanishes(goal, a.args[0], name)]
        rest = tuple(power for power in monomial if power not in small)
        terms.append(pl.to_expr({rest: value}) * pl.to_expr({tuple(small): pl.UNIT}))
    return total(terms)


def _vanishes(goal: Goal, expr: Expr, name: str) -> bool:
    return name in expr.free and _centre(goal, expr, name) is ZERO


def _centre(goal: Goal, argument: Expr, name: str) -> Expr | None:
    """The limit of `argument` as the variable falls to zero, which may be infinite."""
    algebra = context(goal).algebra
    single = algebra.factor(algebra.normal(argument))
    if not single:
        return ZERO
    power = dict(next(iter(single))).get(variable(name), 0)
    if power < 0:
        return INFINITY if algebra.term_sign(single) == signs.POSITIVE else MINUS_INFINITY
    if power > 0:
        return ZERO
    try:
        return simplified(goal, at(pl.to_expr(single), name, ZERO))
    except Rejected:
        return None


def _expanded(
    search: Search, name: str, order: int, trial: bool, skipped: frozenset[Expr], goal: Goal
) -> Proof | None:
    """Expands one function after another, innermost first, and then compares terms."""
    form = _spread(goal, name)
    for part in subterms(form):
        if name not in part.free or part.op in ("var", *_ARITHMETIC) or part in skipped:
            continue
        step = _series_step(search, goal, part, name, order)
        if step is None:
            continue
        then = partial(_expanded, search, name, order, trial, skipped)
        if form is goal.claim.expr:
            return step(goal, then)
        return search.by(goal, "rewrite", lambda g: step(g, then), form=form)  # noqa: B023
    return _balance(search, goal, name, trial)


def _series_step(search: Search, goal: Goal, part: Expr, name: str, order: int):  # type: ignore[no-untyped-def]
    argument, t = part.args[0], goal.fresh("t")
    if part.op == "^" and (_whole_power(part) or name in part.args[1].free):
        return None
    centre = _centre(goal, argument, name)
    if centre is INFINITY and part.op in ("gamma", "lgamma", "digamma", "erfc"):
        args = {"term": part, "order": 1 + order // 2, "name": goal.fresh("r")}
        return lambda g, then: search.by(g, "asymptotic", then, **args)
    if centre is INFINITY and part.op == "atan":
        turned = PI / 2 - node("atan", 1 / argument)
        return lambda g, then: replace(search, g, part, turned, then)
    if centre is None or is_infinite(centre) or part.op not in FUNCTIONS:
        return None
    function = node(part.op, variable(t), *part.args[1:])
    known = context(goal)
    values = iv.hull(known.enclose(argument), known.enclose(centre))
    if not values.bounded:
        return None
    middle = known.enclose(centre)
    slack = (values.hi - values.lo) / 64 + abs(middle.hi) * arb(2) ** -100
    lo, hi = (values.lo - slack).lower(), (values.hi + slack).upper()
    domain = Domain(t, _outward(lo, hi, -1), _outward(hi, lo, 1), False, False, False)
    whole = goal.assuming(bounds(domain))
    rule = FUNCTIONS[part.op]
    if not all(
        context(whole).plainly_shows(f) for f in (rule.smooth or rule.domain)(*function.args)
    ):
        return None
    if part.op in ("gamma", "lgamma", "digamma"):
        if part.op == "digamma":
            return None
        order = 1
    last = context(whole).enclose(taylor_coefficients(goal, function, domain, order)[-1])
    if not last.bounded:
        return None
    lo, hi = (last.lo - abs(last.lo) * 1e-9).lower(), (last.hi + abs(last.hi) * 1e-9).upper()
    remainder = Domain(
        goal.fresh("r"), _outward(lo, hi, -1), _outward(hi, lo, 1), False, False, False
    )
    args = {"function": function, "domain": domain, "argument": argument, "centre": centre}
    return lambda g, then: search.by(g, "expand", then, order=order, remainder=remainder, **args)


def _outward(end: arb, other: arb, way: int) -> Expr:
    """A short number just beyond `end`, on the scale of the interval."""
    digits = (log_size(end) - log_size(end - other)) * 0.30103 if end != other else 0
    return number(rounded(exact(end), 3 + int(max(0, min(digits, 150))), way))


def _growth(goal: Goal, monomial: Monomial, name: str) -> arb:
    """The logarithm of a monomial's size, very close to the end."""
    point = {**region(goal).point([0.3] * len(region(goal).names)), name: arb(2) ** -3000}
    size = arb(0)
    for atom, exponent in monomial:
        if name in atom.free:
            logarithm = (
                value_at(atom.args[0], point)
                if atom.op == "exp"
                else abs(value_at(atom, point)).log()
            )
            size += (logarithm if logarithm.is_finite() else 0) * arb(pl.as_rational(exponent))
    return size.mid()


def _balance(search: Search, goal: Goal, name: str, trial: bool) -> Proof | None:
    """Divides by the largest term, and bounds each quotient that intervals cannot."""
    known, (expr, relation) = context(goal), goal.claim
    if known.shows(goal.claim):
        return EVIDENT
    algebra = known.algebra
    common, poly = algebra.numerator(algebra.normal(expr))
    if not poly:
        return None
    largest = max(poly, key=lambda monomial: _growth(goal, monomial, name))
    divisor = [(atom, e) for atom, e in largest if _signed(known.sign(atom)) and name in atom.free]
    scale = pl.term([*common, *divisor])
    quotient = pl.multiply(poly, pl.term([(atom, -e) for atom, e in divisor]))
    seen = algebra.term_sign(scale)
    if not _signed(seen):
        seen = region(goal).sampled_signs(pl.to_expr(scale))
    way = -1 if seen == signs.NEGATIVE else 1
    terms, unruly = [], {}
    for monomial, value in pl.scale(quotient, way).items():
        moving = pl.to_expr({tuple((a, e) for a, e in monomial if name in a.free): pl.UNIT})
        fixed = pl.to_expr({tuple((a, e) for a, e in monomial if name not in a.free): value})
        terms.append(fixed * moving)
        if not known.enclose(moving).bounded:
            unruly[moving] = None
    positive, rest = pl.to_expr(pl.scale(scale, way)), total(terms)
    finish = partial(search.by, rule="rewrite", form=node("*", positive, rest))
    tame = partial(_tamed, search, name, tuple(unruly), trial)
    return search.by(
        goal, "have", tame, None, finish, facts=(Fact(rest, relation), Fact(positive, ">"))
    )


def _signed(mask: int) -> bool:
    return mask in (signs.POSITIVE, signs.NEGATIVE)


def _tamed(
    search: Search, name: str, unruly: tuple[Expr, ...], trial: bool, goal: Goal
) -> Proof | None:
    if not unruly:
        many = len(goal.claim.expr.free) > 1 + sum(x.startswith("r") for x in goal.claim.expr.free)
        return search.pave(goal, (60 if many else 0) if trial else 100 if many else 12).proof
    term, holder = max(unruly, key=lambda term: term.size), goal.fresh("r")
    points = region(goal).samples
    top = value_at(region(goal).domain(name).hi, {})
    values = [value_at(term, {**point, name: top}) for point in points[:8]]
    if not values or not all(value.is_finite() for value in values):
        return None
    size = number(
        rounded(exact(max(abs(v).upper() for v in values) * 1.001 + arb(2) ** -500), 3, 1)
    )
    r = variable(holder)
    lo = ZERO if all(value > 0 for value in values) else -size
    hi = ZERO if all(value < 0 for value in values) else size
    facts = tuple(bounds(Domain(holder, lo, hi, False, False, False)))
    then = partial(_tamed, search, name, tuple(u for u in unruly if u is not term), trial)
    return replace(search, goal, term, r, then, name=holder, value=term, facts=facts)
