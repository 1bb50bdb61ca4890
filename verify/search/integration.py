"""Tactics for integrals and sums: closed forms, comparison, convergence, and singular ends."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any

from proofaudit.verify.kernel import signs
from proofaudit.verify.kernel.calculus import opened, slope, unrolled
from proofaudit.verify.kernel.conditions import Demand, bounds, defined
from proofaudit.verify.kernel.context import context
from proofaudit.verify.kernel.goal import Goal
from proofaudit.verify.kernel.integrals import Term
from proofaudit.verify.kernel.limits import Segment, Squeeze
from proofaudit.verify.kernel.result import Proof
from proofaudit.verify.kernel.work import meter
from proofaudit.verify.language.claim import Domain
from proofaudit.verify.language.expr import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    Expr,
    Fact,
    at,
    is_infinite,
    node,
    substitute,
    subterms,
    variable,
)
from proofaudit.verify.search.basic import Attempts, is_inequality
from proofaudit.verify.search.ends import limit_at, squeezes
from proofaudit.verify.search.engine import Prover, Search
from proofaudit.verify.search.forms import replace, simplified, solved
from proofaudit.verify.search.landscape import exact_roots
from proofaudit.verify.search.primitives import antiderivative, antidifference
from proofaudit.verify.search.region import has_binder, plausible, region

ClosedForm = tuple[str, dict[str, object], Expr]  # a rule, its arguments, and the value
Ends = tuple[Domain, tuple[Squeeze | None, ...], Expr]


def binders(expr: Expr) -> list[Expr]:
    found = [part for part in subterms(expr) if part.op in ("integral", "sum")]
    return [part for part in found if part.op == "integral" or unrolled(part, 2_000) is None]


def range_of(goal: Goal, binder: Expr) -> Domain | None:
    """The open range of a fresh variable, from the lower limit to the upper, if one is known."""
    name, (_, a, b) = goal.fresh(binder.name.lstrip("_"), binder), binder.args
    if binder.op == "sum":
        return Domain(name, a, b, False, is_infinite(b), True)
    if a is MINUS_INFINITY or b is INFINITY:
        return Domain(name, a, b, True, True, False)
    if not is_infinite(a) and not is_infinite(b):
        seen = region(goal).sampled_signs(b - a)
        if seen != signs.NEGATIVE:
            return None if seen == signs.NONZERO else Domain(name, a, b, True, True, False)
    return Domain(name, b, a, True, True, False)


def inside_of(goal: Goal, binder: Expr, domain: Domain) -> Goal:
    whole = [domain.name] if domain.integer else []
    return goal.assuming(bounds(domain), whole).claiming(opened(binder, domain.name), ">=")


def with_ends(goal: Goal, domain: Domain, *functions: Expr) -> Domain:
    """Closes each end at which the functions look continuous."""
    outside, flags = Segment(goal, domain).outside, []
    for end in (domain.lo, domain.hi):
        sides = (
            s for f in functions for s in defined(f, outside, Demand(frozenset([domain.name])))
        )
        closed = not is_infinite(end) and all(_likely(s.goal.at(domain.name, end)) for s in sides)
        flags.append(not closed)
    return domain._replace(lo_open=flags[0], hi_open=flags[1])


def _likely(goal: Goal) -> bool:
    if context(goal).plainly_shows(goal.claim):
        return True
    strict = goal.claim.relation in (">", "!=")
    return plausible(goal) and not (strict and context(goal).is_zero(goal.claim.expr))


def rises(goal: Goal, domain: Domain, primitive: Expr) -> Iterator[Ends]:
    """Ways to have the kernel find the primitive's limits, each with the rise between them."""
    domain = with_ends(goal, domain, primitive)
    segment, options = Segment(goal, domain), list[Sequence[tuple[Squeeze | None, Expr]]]()
    for upper in (False, True):
        limit = limit_at(segment, primitive, upper)
        if limit is None:
            options.append([(s, s.limit) for s in squeezes(segment, primitive, upper)][:2])
        else:
            options.append([] if is_infinite(limit) else [(None, limit)])
    for (low, start), (high, stop) in product(*options):
        yield domain, (low, high), stop - start


def unordered_limits(search: Search, goal: Goal) -> Attempts:
    for binder in binders(goal.claim.expr):
        if range_of(goal, binder) is None:
            yield partial(search.by, goal, "split", on=binder.args[2] - binder.args[1])
            return


def _kink(inside: Goal, name: str) -> tuple[Expr, Expr] | None:
    """The first abs, min or max in the integrand, and the expression whose sign decides it."""
    for part in subterms(inside.claim.expr):
        if part.op in ("abs", "min", "max") and name in part.free:
            return part, part.args[0] if part.op == "abs" else part.args[0] - part.args[1]
    return None


def _smoothed(inside: Goal, name: str) -> tuple[Expr, Expr | None]:
    """The integrand with its kinks resolved, or a test whose sign changes inside the range."""
    while found := _kink(inside, name):
        part, test = found
        seen = region(inside).sampled_signs(test)
        if seen == signs.NONZERO:
            return inside.claim.expr, test
        a, b = part.args if part.op != "abs" else (test, -test)
        chosen = b if (seen == signs.NEGATIVE) != (part.op == "min") else a
        inside = inside.claiming(substitute(inside.claim.expr, {part: chosen}), ">=")
    return inside.claim.expr, None


def kinks(search: Search, goal: Goal) -> Attempts:
    """Cuts an integral where its integrand changes branch."""
    for binder in binders(goal.claim.expr):
        domain = range_of(goal, binder)
        if binder.op != "integral" or domain is None or domain.lo is not binder.args[1]:
            continue
        inside = inside_of(goal, binder, domain)
        test = _smoothed(inside, domain.name)[1]
        if test is None:
            continue
        alone = test.free == {domain.name}
        root = next(exact_roots(inside, test, domain.name), None) if alone else None
        root = root or solved(test, domain.name)
        if root is not None:
            yield partial(_cut_within, search, goal, binder, simplified(goal, root))
            return


def _cut_within(search: Search, goal: Goal, binder: Expr, position: Expr) -> Proof | None:
    for way, end in ((1, binder.args[1]), (-1, binder.args[2])):
        if not is_infinite(end) and not plausible(goal.claiming(way * (position - end), ">=")):
            return search.by(goal, "split", on=way * (position - end))
    return search.by(goal, "cut", integral=binder, position=position)


def _inner_closed(inside: Goal, integrand: Expr, ask_sympy: bool) -> Expr:
    """The integrand with closed forms for the integrals within it, where there are any."""
    for inner in binders(integrand):
        found = _first_closed_form(inside.claiming(integrand, ">="), inner, ask_sympy)
        integrand = substitute(integrand, {inner: found[2]}) if found else integrand
    return integrand


def _closed_forms(goal: Goal, binder: Expr, ask_sympy: bool) -> Iterator[ClosedForm]:
    domain = range_of(goal, binder)
    if domain is None:
        return
    inside, t = inside_of(goal, binder, domain), variable(domain.name)
    if binder.op == "sum":
        primitive = antidifference(inside, domain.name, ask_sympy)
        options = _sum_rises(goal, domain, primitive) if primitive else iter(())
    else:
        integrand, test = _smoothed(inside, domain.name)
        integrand = _inner_closed(inside, integrand, ask_sympy)
        primitive = None if test else antiderivative(inside, integrand, domain.name, ask_sympy)
        if primitive and domain.lo is not binder.args[1]:
            primitive = -primitive
        options = rises(goal, domain, primitive) if primitive else iter(())
    for ends, squeezed, rise in options:
        args = {"terms": (Term(ONE, binder, t),), "domain": ends, "primitive": primitive}
        rule = "telescope" if binder.op == "sum" else "integrate"
        yield rule, {**args, "squeezes": squeezed}, simplified(goal, rise)


def _sum_rises(goal: Goal, domain: Domain, primitive: Expr) -> Iterator[Ends]:
    if is_infinite(domain.hi):
        yield from rises(goal, domain, primitive)
    else:
        k = domain.name
        yield domain, (None, None), at(primitive, k, domain.hi + 1) - at(primitive, k, domain.lo)


def closed_form(
    search: Search, goal: Goal, ask_sympy: bool = False, some: bool = False
) -> Attempts:
    """Unless `some` is enough, only where every integral has one: comparing may do better."""
    expr, relation = goal.claim
    found = binders(expr) if relation != "converges" and has_binder(expr) else []
    if len(found) > 1 and relation == "==" and context(goal).is_zero(expr):
        return
    forms = [_first_closed_form(goal, binder, ask_sympy) for binder in found]
    if some or all(forms):
        for binder, form in zip(found, forms, strict=True):
            if form:
                yield partial(_evaluate, search, goal, binder, form[2], form[0], form[1])
                return


def _first_closed_form(goal: Goal, binder: Expr, ask_sympy: bool) -> ClosedForm | None:
    cache, key = meter().cache, ("closed form", goal.facts, binder, ask_sympy)
    if key not in cache:
        cache[key] = next(_closed_forms(goal, binder, ask_sympy), None)
    found: ClosedForm | None = cache[key]
    return found


def closed_form_by_sympy(search: Search, goal: Goal) -> Attempts:
    """For an equation or a sum there is little else to try, so this comes early."""
    sums = any(binder.op == "sum" for binder in binders(goal.claim.expr))
    if search.level and (goal.claim.relation == "==" or (sums and goal.claim.expr.free)):
        yield from closed_form(search, goal, ask_sympy=True)


def any_closed_form(search: Search, goal: Goal) -> Attempts:
    yield from closed_form(search, goal, ask_sympy=search.level > 0, some=True)


def _evaluate(
    search: Search, goal: Goal, binder: Expr, value: Expr, rule: str, args: dict[str, object]
) -> Proof | None:
    equation = goal.claiming(binder - value, "==")
    # `substitute` asks for exactly this goal, and finds it already proved.
    proof = search.proved.get(equation) or search.by(equation, rule, **args)
    if proof is None:
        return None
    search.proved[equation] = proof
    return replace(search, goal, binder, value)


def _linear_in(goal: Goal, found: list[Expr]) -> tuple[list[Expr], Expr] | None:
    """The goal as a combination of these integrals and a rest."""
    holders = {binder: variable(f"#{index}") for index, binder in enumerate(found)}
    general = substitute(goal.claim.expr, holders)
    weights = [slope(general, holder.name) for holder in holders.values()]
    if any(w is None or not w.free.isdisjoint(h.name for h in holders.values()) for w in weights):
        return None
    rest = substitute(general, dict.fromkeys(holders.values(), ZERO))
    return [weight or ZERO for weight in weights], simplified(goal, rest)


def _path(goal: Goal, binder: Expr, domain: Domain) -> Expr | None:
    """An affine change of variable from the domain onto the integral's range."""
    t, own = variable(domain.name), range_of(goal, binder)
    if own is None or [is_infinite(e) for e in own[1:3]] != [is_infinite(e) for e in domain[1:3]]:
        return None
    if is_infinite(own.lo):
        return t if is_infinite(own.hi) else t + simplified(goal, own.hi - domain.hi)
    if is_infinite(own.hi):
        return t + simplified(goal, own.lo - domain.lo)
    if context(goal).is_zero(own.lo - domain.lo) and context(goal).is_zero(own.hi - domain.hi):
        return t
    return own.lo + (t - domain.lo) * simplified(goal, (own.hi - own.lo) / (domain.hi - domain.lo))


def compare(search: Search, goal: Goal) -> Attempts:
    """Compares integrands, after bringing the integrals onto one range."""
    found = binders(goal.claim.expr)
    if not found or goal.claim.relation not in (">", ">=", "==") or len({b.op for b in found}) > 1:
        return
    linear, domain = _linear_in(goal, found), range_of(goal, found[0])
    if linear is None or domain is None:
        return
    (weights, rest), t = linear, variable(domain.name)
    if found[0].op == "sum":
        terms = tuple(Term(w, binder, t) for w, binder in zip(weights, found, strict=True))
        yield from _induction(search, goal, terms, domain, rest)
        return
    paths = [_path(goal, binder, domain) for binder in found]
    if None in paths:
        return
    terms = tuple(map(Term, weights, found, paths))  # type: ignore[arg-type]
    primitives = [ZERO]
    if rest is not ZERO and not is_infinite(domain.lo) and not is_infinite(domain.hi):
        primitives.append(-simplified(goal, rest / (domain.hi - domain.lo)) * t)
    for primitive in primitives:
        ends = with_ends(goal, domain, primitive)
        step = partial(search.by, rule="integrate", terms=terms, domain=ends, primitive=primitive)
        if primitive is ZERO and rest is not ZERO:
            yield partial(_apart, search, goal, step, rest)
        else:
            yield partial(step, goal)
    if len(found) == 1 and is_inequality(goal):
        yield from _frozen_factor(search, goal, terms[0], domain, rest)
    yield from _align(search, goal, found)


def _applying(search: Search, rule: str, args: dict[str, Any], goal: Goal) -> Proof | None:
    return search.by(goal, rule, **args)


def _frozen_factor(search: Search, goal: Goal, term: Term, domain: Domain, rest: Expr) -> Attempts:
    """Holds one factor of the integrand at its value at an end, and integrates the others."""
    inside, t = inside_of(goal, term.integral, domain), domain.name
    body = inside.claim.expr
    if body.op not in ("*", "/") or domain.lo is not term.integral.args[1]:
        return
    for factor, end in product(body.args, (domain.lo, domain.hi)):
        if is_infinite(end) or t not in factor.free:
            continue
        frozen = term.weight * node(
            body.op, *[at(a, t, end) if a is factor else a for a in body.args]
        )
        if not plausible(inside.claiming(term.weight * body - frozen, ">=")):
            continue
        primitive = antiderivative(inside, frozen, t, ask_sympy=False)
        for ends, squeezed, rise in rises(goal, domain, primitive) if primitive else ():
            args = {"terms": (term,), "domain": ends, "primitive": primitive, "squeezes": squeezed}
            step = partial(_applying, search, "integrate", args)
            yield partial(_with_rest, search, goal, step, rest + rise)


def _apart(search: Search, goal: Goal, step: Prover, rest: Expr) -> Proof | None:
    """The integrals and the rest each have the right sign."""
    if not is_inequality(goal):
        return None
    combination = goal.claim.expr - rest
    facts = (Fact(combination, ">="), Fact(rest, goal.claim.relation))
    finish = partial(search.by, rule="rewrite", form=node("+", combination, rest))
    return search.by(goal, "have", step, None, finish, facts=facts)


def _align(search: Search, goal: Goal, found: list[Expr]) -> Attempts:
    """Cuts one integral at a limit of another, or at zero, and treats each range by itself."""
    ranges = [range_of(goal, binder) for binder in found]
    marks = dict.fromkeys(end for b in found for end in b.args[1:] if not is_infinite(end))
    for binder, own in zip(found, ranges, strict=True):
        for mark in [*marks, ZERO] if own and own.lo is binder.args[1] and len(found) > 1 else ():
            gaps = [w * (mark - e) for w, e in ((1, own.lo), (-1, own.hi)) if not is_infinite(e)]  # type: ignore[union-attr]
            if all(region(goal).sampled_signs(gap) == signs.POSITIVE for gap in gaps):
                yield partial(search.by, goal, "cut", integral=binder, position=mark)
                return
    linear = _linear_in(goal, found)
    groups: dict[tuple[Expr, ...], Expr] = {}
    for weight, binder in zip(linear[0], found, strict=True) if linear else ():
        key = tuple(e if is_infinite(e) else simplified(goal, e) for e in binder.args[1:])
        groups[key] = groups.get(key, ZERO) + weight * binder
    if linear and len(groups) > 1 and goal.claim.relation != ">":
        parts = [*groups.values(), linear[1]]
        finish = partial(search.by, rule="rewrite", form=sum(parts, ZERO))
        facts = tuple(Fact(part, goal.claim.relation) for part in parts)
        yield partial(search.by, goal, "have", finish, facts=facts)


def _induction(
    search: Search, goal: Goal, terms: tuple[Term, ...], domain: Domain, rest: Expr
) -> Attempts:
    """The other side, read at each index, telescopes; the first term may need to stand apart."""
    names = sorted(domain.hi.free & goal.integers)
    last = solved(domain.hi, names[0], variable(domain.name) - 1) if names else None
    primitives = [ZERO] if last is None else [-at(rest, names[0], last), ZERO]
    for primitive in primitives:
        k = domain.name
        rise = (
            ZERO
            if is_infinite(domain.hi)
            else at(primitive, k, domain.hi + 1) - at(primitive, k, domain.lo)
        )
        step = partial(search.by, rule="telescope", terms=terms, domain=domain, primitive=primitive)
        yield partial(_with_rest, search, goal, step, rest + rise)
    if len(terms) == 1 and search.uses("compare") < 3 and last is not None:
        yield partial(_peel_first, search, goal, terms[0].integral)


def _with_rest(search: Search, goal: Goal, step: Prover, rest: Expr) -> Proof | None:
    if goal.claim.relation != ">" and context(goal).is_zero(rest):
        return step(goal)
    return _apart(search, goal, step, rest)


def _peel_first(search: Search, goal: Goal, series: Expr) -> Proof | None:
    _, lo, hi = series.args
    if plausible(goal.claiming(hi - lo, ">=")):
        return search.by(goal, "cut", integral=series, position=lo)
    return search.by(goal, "split", on=hi - lo + 1)


def integrand_sign(search: Search, goal: Goal) -> Attempts:
    """Notes the sign of an integral, where it does not enter the goal linearly."""
    found = binders(goal.claim.expr)
    if not found or goal.claim.relation == "converges" or goal.claim.expr in found:
        return
    if _linear_in(goal, found) is not None and len(found) > 1:
        return
    for binder in found:
        seen = region(goal).sampled_signs(binder)
        if seen in (signs.POSITIVE, signs.NEGATIVE) and context(goal).sign(binder) != seen:
            signed = binder if seen == signs.POSITIVE else -binder
            strict = plausible(goal.claiming(signed, ">"))
            fact = Fact(signed, ">" if strict else ">=")
            if fact not in goal.facts and fact != goal.claim:
                yield partial(search.by, goal, "have", facts=(fact,))
                return
