"""Tactics that differentiate, or apply a monotone function to both sides."""

from collections.abc import Iterator
from functools import partial

from proofaudit.verify.kernel import polynomial as pl
from proofaudit.verify.kernel import signs
from proofaudit.verify.kernel.calculus import derivative
from proofaudit.verify.kernel.context import context, evident
from proofaudit.verify.kernel.goal import Goal, Rejected
from proofaudit.verify.kernel.limits import Segment
from proofaudit.verify.kernel.polynomial import Poly
from proofaudit.verify.kernel.result import Proof
from proofaudit.verify.language.claim import Domain
from proofaudit.verify.language.expr import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    Expr,
    Fact,
    is_infinite,
    node,
    number,
    subterms,
    variable,
)
from proofaudit.verify.search.basic import Attempts, has_kink, is_inequality
from proofaudit.verify.search.constants import exact, recognised, rounded
from proofaudit.verify.search.ends import limit_at, squeezes
from proofaudit.verify.search.engine import Prover, Search
from proofaudit.verify.search.forms import roots, simplified, written
from proofaudit.verify.search.landscape import exact_roots, sign_changes, trouble_spots
from proofaudit.verify.search.points import value_at
from proofaudit.verify.search.region import plausible, region

_ELIMINATED = ("log", "atan", "asin", "erfc", "lgamma", "integral")


def _rises(goal: Goal, name: str) -> tuple[Domain, Expr, int] | None:
    """A variable's segment, the derivative, and the signs that it takes inside."""
    domain = region(goal).domain(name)
    try:
        rise = derivative(goal.claim.expr, name)
        inside = Segment(goal, domain).inside.claiming(rise, ">=")
    except Rejected:
        return None
    return domain, rise, region(inside).sampled_signs(rise)


def _by_ease(goal: Goal) -> list[str]:
    """Variables at whose ends the goal vanishes come first, then those that occur least."""
    expr = goal.claim.expr
    vanishing = {spot.name for spot in trouble_spots(goal) if spot.vanishes}
    parts = list(subterms(expr))
    weight = {name: sum(name in part.free for part in parts) for name in expr.free}
    return sorted(expr.free, key=lambda name: (name not in vanishing, weight[name], name))


def easy_monotone(search: Search, goal: Goal) -> Attempts:
    """With little work allowed, this goes before the tactics that always cost more."""
    if trouble_spots(goal):
        yield from monotone(search, goal)


def monotone(search: Search, goal: Goal) -> Attempts:
    expr, relation = goal.claim
    if relation not in (">", ">=", "==") or has_kink(expr):
        return
    if search.uses("monotone") >= 4 + 2 * search.level + len(goal.names()):
        return
    for name in _by_ease(goal):
        found = _rises(goal, name)
        if found is None or found[2] == signs.NONZERO or (relation == "==" and found[2]):
            continue
        domain, _, seen = found
        if not seen and is_infinite(domain.lo) and is_infinite(domain.hi):
            yield partial(search.by, goal, "split", on=variable(name))
        for upper in (seen == signs.NEGATIVE,) if seen else (False, True):
            yield partial(_keeping_bounds, search, goal, domain, upper)


def along(search: Search, goal: Goal, name: str, then: Prover) -> Proof | None:
    """Monotone in one variable; `then` takes the face and the derivative."""
    found = _rises(goal, name)
    if found is None or found[2] == signs.NONZERO:
        return None
    return _keeping_bounds(search, goal, found[0], found[2] == signs.NEGATIVE, then)


def _keeping_bounds(
    search: Search, goal: Goal, domain: Domain, upper: bool, after: Prover | None = None
) -> Proof | None:
    """The rule forgets facts about its variable, so what they imply for others is noted first."""
    ends = region(goal).bounds[domain.name]
    implied = [
        Fact(high.end - low.end, ">" if low.is_open or high.is_open else ">=")
        for low in ends
        for high in ends
        if high.upper and not low.upper and (low.end.free or high.end.free)
        if not (low.end is domain.lo and high.end is domain.hi)
    ]
    then = partial(from_end, search, domain=domain, upper=upper, then=after)
    forgetful = Segment(goal, domain).outside
    implied = [fact for fact in implied if not evident(forgetful.claiming(*fact))]
    if not implied:
        return then(goal)
    provers = [partial(_transitive, search, domain.name)] * len(implied)
    return search.by(goal, "have", *provers, then, facts=tuple(implied))


def _transitive(search: Search, name: str, goal: Goal) -> Proof | None:
    gap, x = goal.claim.expr, variable(name)
    for low in region(goal).bounds[name]:
        for high in region(goal).bounds[name]:
            if high.upper and not low.upper and high.end - low.end is gap:
                facts = tuple(
                    Fact(step, ">" if bound.is_open else ">=")
                    for step, bound in ((high.end - x, high), (x - low.end, low))
                )
                finish = partial(search.by, rule="rewrite", form=facts[0].expr + facts[1].expr)
                return search.by(goal, "have", finish, facts=facts)
    return search.solve(goal)


def from_end(
    search: Search, goal: Goal, domain: Domain, upper: bool, then: Prover | None
) -> Proof | None:
    expr, relation = goal.claim
    segment = Segment(goal, domain)
    limit = limit_at(segment, expr, upper)
    hard = search.level > 1 and search.uses("monotone") < 2
    options = [None] if limit is not None else squeezes(segment, expr, upper) if hard else []
    for squeeze in options:
        value = squeeze.limit if squeeze else limit
        if value is None or is_infinite(value):
            return None
        face = segment.outside.claiming(value, relation)
        touches = not all(v > 0 for v in region(face).values(value))
        strict = relation == ">" and segment.is_open[upper] and touches
        args = {"domain": domain, "upper": upper, "strict": strict, "squeeze": squeeze}
        proof = search.by(goal, "monotone", then, then, **args)
        if proof or not squeeze:
            return proof
    return None


def valley(search: Search, goal: Goal) -> Attempts:
    """Splits where a derivative changes sign, so that each side is monotone."""
    expr = goal.claim.expr
    if not is_inequality(goal) or has_kink(expr) or search.uses("valley") > 1 + len(expr.free):
        return
    shape = region(goal)
    for name in _by_ease(goal):
        found = _rises(goal, name)
        if found is None or found[2] != signs.NONZERO:
            continue
        x, rise = variable(name), found[1]
        if len(expr.free) == 1:
            guesses = list(exact_roots(goal, rise, name)) or list(roots(goal, rise, name))
        else:
            others = [variable(other) for other in sorted(expr.free - {name})]
            flat = [c for c in (ZERO, number(1), *others) if _stationary(goal, rise, name, c)]
            guesses = [*flat, *roots(goal, rise, name)]
        for root in dict.fromkeys(guesses):
            if not root.free or shape.sampled_signs(x - root) == signs.NONZERO:
                root = simplified(goal, root)
                if _cuts(goal, x - root):
                    yield partial(search.by, goal, "split", on=x - root)
                    break


def _cuts(goal: Goal, test: Expr) -> bool:
    return context(goal).full_sign(test) & signs.NONZERO == signs.NONZERO


def _stationary(goal: Goal, rise: Expr, name: str, place: Expr) -> bool:
    points = region(goal).samples[3:8]
    values = [value_at(rise, {**point, name: value_at(place, point)}) for point in points]
    return bool(values) and all(abs(value) < 1e-20 for value in values)


def touch_point(search: Search, goal: Goal) -> Attempts:
    """Splits at the point inside the range where enclosures stalled."""
    expr = goal.claim.expr
    if not is_inequality(goal) or len(expr.free) != 1 or goal not in search.pavings:
        return
    (name,), outcome = expr.free, search.pavings[goal][1]
    if outcome.ending in ("stalled", "blurred") and outcome.box[name].bounded:
        lo, hi = outcome.box[name]
        middle = outcome.box[name].middle()
        guesses = [*recognised(lo, hi), *recognised(middle - 1e-30, middle + 1e-30)]
        for guess in guesses:
            value = value_at(expr, {name: value_at(guess, {})})
            if not value > 0 and _cuts(goal, variable(name) - guess):
                yield partial(search.by, goal, "split", on=variable(name) - guess)
                return


def near_end(search: Search, goal: Goal) -> Attempts:
    """Cuts off a troublesome end, within which the goal is monotone."""
    expr = goal.claim.expr
    if not is_inequality(goal) or len(expr.free) != 1 or has_kink(expr):
        return
    (name,), spots = expr.free, trouble_spots(goal)
    found = _rises(goal, name) if spots and search.uses("near_end") < 4 + search.level else None
    if found is None:
        return
    domain, rise, _ = found
    turns = [lo for lo, _ in sign_changes(goal, rise, name)]
    for spot in spots if turns else ():
        end, turn = (domain.hi, turns[-1]) if spot.upper else (domain.lo, turns[0])
        if end.free:
            continue
        if is_infinite(end):
            place = turn + (abs(turn) + 1) * (1 if spot.upper else -1)
            cut = rounded(exact(place), 1, 1 if spot.upper else -1)
        else:
            edge = exact(value_at(end, {}))
            cut = edge + rounded((exact(turn) - edge) / 2, 1)
            cut = rounded(cut, 12) if end.value is None else cut
        if _cuts(goal, variable(name) - number(cut)):
            yield partial(search.by, goal, "split", on=variable(name) - number(cut))
            return


def _terms(goal: Goal) -> Poly:
    algebra = context(goal).algebra
    return algebra.expand(algebra.normal(goal.claim.expr))


def isolate(search: Search, goal: Goal) -> Attempts:
    """Divides by the coefficient of a term whose derivative is simpler than itself."""
    expr, relation = goal.claim
    if not is_inequality(goal) or search.uses("isolate") > 1 + search.level:
        return
    poly, shape = _terms(goal), region(goal)
    atoms = dict.fromkeys(atom for monomial in poly for atom, _ in monomial if atom.free)
    for atom in sorted(atoms, key=lambda atom: (atom.op not in _ELIMINATED, -atom.size)):
        if atom.op not in (*_ELIMINATED, "exp"):
            continue
        powers = [dict(monomial).get(atom, 0) for monomial in poly]
        if atom.op != "exp" and max(powers) != 1:
            continue
        top = {m: c for (m, c), e in zip(poly.items(), powers, strict=True) if e == max(powers)}
        if atom.op != "exp":
            top = pl.multiply(top, pl.term([(atom, -1)]))
        divisor = simplified(goal, written(goal, top))
        seen = shape.sampled_signs(divisor)
        if divisor.free & atom.free and seen in (signs.POSITIVE, signs.NEGATIVE):
            yield partial(divided, search, goal, divisor if seen == signs.POSITIVE else -divisor)


def divided(search: Search, goal: Goal, divisor: Expr, then: Prover | None = None) -> Proof | None:
    """Proves the goal divided by a positive term, first splitting off where that vanishes."""
    expr, relation = goal.claim

    def positive(subgoal: Goal) -> Proof | None:
        algebra = context(subgoal).algebra
        quotient = _tidy_quotient(subgoal, algebra.normal(expr / divisor))
        finish = partial(search.by, rule="rewrite", form=node("*", divisor, quotient))
        return search.by(subgoal, "have", then, finish, facts=(Fact(quotient, relation),))

    if evident(goal.claiming(divisor, ">")):
        return positive(goal)
    if plausible(goal.claiming(divisor, ">")):
        return search.by(goal, "have", positive, facts=(Fact(divisor, ">"),))
    return None


def _tidy_quotient(goal: Goal, poly: Poly) -> Expr:
    """Collects the terms by their transcendental part, and cancels within each."""
    algebra, groups = context(goal).algebra, dict[pl.Monomial, Poly]()
    for monomial, value in poly.items():
        outer = tuple((a, e) for a, e in monomial if a.op in _ELIMINATED and a.free)
        groups.setdefault(outer, {})[monomial] = value
    cancelled = [algebra.factor(group) if outer else group for outer, group in groups.items()]
    return written(goal, pl.add(*cancelled))


def _sides(goal: Goal) -> tuple[Expr, Expr] | None:
    """The goal as a comparison of two sides: as written, or with its chief root apart."""
    expr, poly = goal.claim.expr, _terms(goal)
    if expr.op == "-" and not any(side.op in ("+", "-") for side in expr.args):
        return expr.args[0], expr.args[1]
    roots = [atom for monomial in poly for atom, e in monomial if e.denominator != 1]
    chief = max(roots, key=lambda atom: (bool(atom.free), atom.size), default=None)
    inside = {m: c for m, c in poly.items() if dict(m).get(chief, 0) % 1}  # type: ignore[arg-type]
    if not inside or len(poly) == 2:
        inside = {monomial: value for monomial, value in poly.items() if value > 0}
    rest = {monomial: -value for monomial, value in poly.items() if monomial not in inside}
    if not inside or not rest:
        return None
    a, b = (simplified(goal, written(goal, side)) for side in (inside, rest))
    return (-b, -a) if region(goal).sampled_signs(a) == signs.NEGATIVE else (a, b)


def _product_parts(*sides: Expr) -> Iterator[Expr]:
    for side in sides:
        if side.op in ("*", "/", "neg"):
            yield from _product_parts(*side.args)
        else:
            yield side


def _applied(
    search: Search, goal: Goal, sides: tuple[Expr, Expr], function: Expr, domain: Domain
) -> Proof | None:
    def tidied(subgoal: Goal) -> Proof | None:
        form = written(subgoal, context(subgoal).algebra.normal(subgoal.claim.expr))
        return search.by(subgoal, "rewrite", form=form)

    def step(subgoal: Goal) -> Proof | None:
        return search.by(subgoal, "apply", tidied, function=function, domain=domain)

    form = node("-", *sides)
    return step(goal) if form is goal.claim.expr else search.by(goal, "rewrite", step, form=form)


def _positive_sides(goal: Goal) -> tuple[Expr, Expr] | None:
    sides = _sides(goal) if goal.claim.relation in (">", ">=", "==") else None
    negative = any(region(goal).sampled_signs(side) & signs.NEGATIVE for side in sides or ())
    return None if negative else sides


def logarithms(search: Search, goal: Goal, of_exponentials: bool = False) -> Attempts:
    """Takes logarithms of both sides, where one holds gamma or a power with a moving exponent."""
    ops = ("gamma", "exp") if of_exponentials else ("gamma",)

    def is_steep(part: Expr) -> bool:
        tower = part.op == "^" and part.args[1].value is None and part.args[0].free
        return bool(
            tower or (part.op in ops and part.free) or (part.op == "^" and is_steep(part.args[0]))
        )

    if search.uses("logarithms") or not any(map(is_steep, subterms(goal.claim.expr))):
        return
    sides = _positive_sides(goal)
    if sides and any(map(is_steep, _product_parts(*sides))):
        y = goal.fresh("y")
        domain = Domain(y, ZERO, INFINITY, True, True, False)
        yield partial(_applied, search, goal, sides, node("log", variable(y)), domain)


def all_logarithms(search: Search, goal: Goal) -> Attempts:
    if not search.uses("all_logarithms"):
        yield from logarithms(search, goal, of_exponentials=True)


def powers(search: Search, goal: Goal) -> Attempts:
    """Raises both sides to a power that removes a root."""

    def degree(part: Expr) -> int:
        exponent = part.args[1].value if part.op == "^" else None
        return 2 if part.op == "sqrt" else int(exponent.q) if exponent is not None else 1

    expr = goal.claim.expr
    if search.uses("powers") > 2 or all(degree(part) == 1 for part in subterms(expr)):
        return
    sides = _positive_sides(goal)
    parts = [part for part in _product_parts(*sides or ()) if part.free or not expr.free]
    most = max(map(degree, parts), default=1)
    if sides and 1 < most < 9:
        y = goal.fresh("y")
        domain = Domain(y, ZERO, INFINITY, False, True, False)
        yield partial(_applied, search, goal, sides, variable(y) ** most, domain)


def inverses(search: Search, goal: Goal) -> Attempts:
    """Undoes logarithms with exp, and the inverse trigonometric functions with sin."""
    expr, relation = goal.claim
    if relation not in (">", ">=", "==") or search.uses("inverses"):
        return
    y, atoms = goal.fresh("y"), [atom for monomial in _terms(goal) for atom, _ in monomial]
    if relation == "==" and any(atom.op in ("atan", "asin") for atom in atoms):
        domain = Domain(y, -ONE, ONE, False, False, False)
        yield partial(_applied, search, goal, (expr, ZERO), node("sin", variable(y)), domain)
    taken = search.uses("logarithms") + search.uses("all_logarithms")
    if not taken and atoms and all(atom.op == "log" or not atom.free for atom in atoms):
        domain = Domain(y, MINUS_INFINITY, INFINITY, True, True, False)
        yield partial(_applied, search, goal, (expr, ZERO), node("exp", variable(y)), domain)
