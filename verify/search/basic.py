"""Tactics that need no calculus: enclosures, cases, factors and hypotheses."""

from collections.abc import Callable, Iterator
from functools import partial

from proofaudit.verify.kernel import polynomial as pl
from proofaudit.verify.kernel import signs
from proofaudit.verify.kernel.calculus import slope
from proofaudit.verify.kernel.context import context, evident
from proofaudit.verify.kernel.goal import Goal
from proofaudit.verify.kernel.result import Proof
from proofaudit.verify.language.expr import (
    Expr,
    Fact,
    is_infinite,
    node,
    number,
    substitute,
    subterms,
    variable,
)
from proofaudit.verify.search.constants import exact
from proofaudit.verify.search.engine import Prover, Search, if_evident
from proofaudit.verify.search.forms import (
    factors,
    replace,
    roots,
    simplified,
    solved,
    written,
)
from proofaudit.verify.search.landscape import exact_roots, trouble_spots
from proofaudit.verify.search.region import has_binder, region

Attempts = Iterator[Callable[[], Proof | None]]
_PIECES = (40, 400, 4_000, 40_000)


def is_inequality(goal: Goal) -> bool:
    return goal.claim.relation in (">", ">=")


def has_one_variable(goal: Goal) -> bool:
    return len(goal.claim.expr.free) == 1


def kink_in(expr: Expr) -> Expr | None:
    return next((part for part in subterms(expr) if part.op in ("abs", "min", "max")), None)


def has_kink(expr: Expr) -> bool:
    return any(part.op in ("abs", "min", "max") and part.free for part in subterms(expr))


def glance(search: Search, goal: Goal) -> Attempts:
    """Enclosures first, unless the goal touches zero or runs off to infinity."""
    if not is_inequality(goal):
        return
    expr = goal.claim.expr
    if not expr.free:
        if has_binder(expr) or region(goal).sampled_signs(expr) or not evident(goal):
            yield lambda: search.pave(goal, 1).proof
    elif has_binder(expr) or has_kink(expr) or trouble_spots(goal):
        yield lambda: search.pave(goal, 0).proof
    else:
        pieces = 100 if len(expr.free) > 1 else 300 * 3**search.level
        yield lambda: search.pave(goal, pieces).proof


def enclosure(search: Search, goal: Goal) -> Attempts:
    if not is_inequality(goal) or not goal.claim.expr.free:
        return
    spots = trouble_spots(goal)
    # A hypothesis may keep the domain away from a bad end.
    tied = search.level and any(len(fact.expr.free) > 1 for fact in goal.facts)
    if not spots or (tied and not any(spot.vanishes for spot in spots)):
        pieces = _PIECES[search.level] // (8 if has_binder(goal.claim.expr) else 1)
        yield lambda: search.pave(goal, min(pieces, 100) if spots else pieces).proof


def algebra(search: Search, goal: Goal) -> Attempts:
    yield partial(if_evident, goal)


def pin(search: Search, goal: Goal) -> Attempts:
    """A variable that can take only one value is set to it."""
    shape, known = region(goal), context(goal)
    for name in reversed(shape.names):
        ends = shape.domain(name)
        if is_infinite(ends.lo) or is_infinite(ends.hi):
            continue
        width = ends.hi - ends.lo
        if width.value == 0 or (
            width.value is None and not shape.sampled_signs(width) and known.is_zero(width)
        ):
            drop = [
                bound.fact for bound in shape.bounds[name] if known.is_zero(bound.end - ends.lo)
            ]
            yield partial(replace, search, goal, variable(name), ends.lo, drop=drop)
            return
    for fact in goal.facts:
        for name in sorted(fact.expr.free & goal.claim.expr.free) if fact.relation == "==" else ():
            value = solved(fact.expr, name)
            if value is not None:
                yield partial(replace, search, goal, variable(name), value, drop=[fact])


def nonzero(search: Search, goal: Goal) -> Attempts:
    expr, relation = goal.claim
    if relation != "!=":
        return
    if expr.op == "sqrt":
        yield partial(search.by, goal, "have", if_evident, facts=(Fact(expr.args[0], ">"),))
    seen = region(goal).sampled_signs(expr)
    if seen != signs.NONZERO:
        fact = Fact(-expr if seen == signs.NEGATIVE else expr, ">")
        yield lambda: search.by(goal, "have", if_evident, facts=(fact,))
        return
    parts = [Fact(part, "!=") for part, exponent, _ in factors(goal, expr)[1] if exponent > 0]
    if len(parts) > 1:
        yield lambda: search.by(goal, "have", if_evident, facts=tuple(parts))
    if expr.op in ("log", "sqrt", "^"):
        yield from _split_at_root(search, goal, expr)
    yield lambda: search.pave(goal, _PIECES[search.level]).proof


def _split_at_root(search: Search, goal: Goal, expr: Expr) -> Attempts:
    shape = region(goal)
    for name in sorted(expr.free):
        guesses = exact_roots(goal, expr, name) if len(expr.free) == 1 else roots(goal, expr, name)
        for root in guesses:
            if shape.sampled_signs(variable(name) - root) == signs.NONZERO:
                yield partial(search.by, goal, "split", on=variable(name) - root)
                return


def cases(search: Search, goal: Goal) -> Attempts:
    """Resolves one abs, min or max."""
    expr, relation = goal.claim
    kink = kink_in(expr)
    if kink is None or relation == "converges":
        return
    if expr.op == "max" and is_inequality(goal):
        for side in expr.args:
            yield partial(search.by, goal, "have", if_evident, facts=(Fact(side, relation),))
    yield partial(search.by, goal, "branches", term=kink)
    if is_inequality(goal) and not trouble_spots(goal):
        yield lambda: search.pave(goal, 24).proof
    yield from resolve_kink(search, goal, kink)


def resolve_kink(search: Search, goal: Goal, kink: Expr) -> Attempts:
    a, b = kink.args if kink.op != "abs" else (kink.args[0], -kink.args[0])
    test = a if kink.op == "abs" else node("-", a, b)
    branches = (b, a) if kink.op == "min" else (a, b)

    def branch(index: int, subgoal: Goal) -> Proof | None:
        return replace(search, subgoal, kink, branches[index])

    seen = region(goal).sampled_signs(test)
    if seen != signs.NONZERO:
        index = int(seen == signs.NEGATIVE)
        fact = Fact(-test if index else test, ">=")
        if evident(goal.claiming(*fact)):
            yield partial(branch, index, goal)
            return
        yield lambda: search.by(goal, "have", partial(branch, index), facts=(fact,))
    elif trouble_spots(goal) or goal.claim.relation == "==":
        yield from _split_at_root(search, goal, test)
    yield lambda: search.by(goal, "split", partial(branch, 0), partial(branch, 1), on=test)


def steps(search: Search, goal: Goal) -> Attempts:
    """Resolves a floor: by its value, by cases, or as its argument less a fraction."""
    step = next((p for p in subterms(goal.claim.expr) if p.op == "floor"), None)
    if step is None or goal.claim.relation == "converges":
        return
    yield lambda: search.by(goal, "asymptotic", term=step, order=1, name=goal.fresh("part"))
    values = [v.mid().floor() for v in region(goal).values(step.args[0]) if abs(v) < 1e9]
    if not values or max(values) - min(values) > 60:
        return
    lo, hi = int(exact(min(values))), int(exact(max(values)))
    inside = (Fact(step.args[0] - lo, ">="), Fact(lo + 1 - step.args[0], ">"))
    if all(evident(goal.claiming(*fact)) for fact in inside):
        yield partial(replace, search, goal, step, number(lo))
        return
    for jump in ((lo + hi + 1) // 2, lo + 1, lo):
        if context(goal).full_sign(jump - step.args[0]) in (signs.ANY, signs.NONNEGATIVE):
            yield partial(search.by, goal, "split", on=jump - step.args[0])
            return


def product(search: Search, goal: Goal) -> Attempts:
    """A product, a quotient or a root, as written, is settled part by part."""
    expr, relation = goal.claim
    if not is_inequality(goal) or expr.op not in ("*", "/", "sqrt"):
        return
    facts = []
    for index, part in enumerate(expr.args):
        seen = region(goal).sampled_signs(part)
        if seen not in (signs.POSITIVE, signs.NEGATIVE):
            return
        facts.append(Fact(part if seen == signs.POSITIVE else -part, relation))
        if expr.op == "/" and index:
            facts[-1] = Fact(facts[-1].expr, ">")
    yield partial(search.by, goal, "have", if_evident, facts=tuple(facts))


def clear_factor(search: Search, goal: Goal) -> Attempts:
    """Factoring comes early where it leaves fewer variables, or much less to prove."""
    if trouble_spots(goal) if is_inequality(goal) else False:
        yield from factor(search, goal, only_if_simpler=True)


def factor(search: Search, goal: Goal, only_if_simpler: bool = False) -> Attempts:
    """Proves the sign of each factor that is not known."""
    expr, relation = goal.claim
    if not is_inequality(goal):
        return
    sign, parts = factors(goal, expr)
    shape, wanted, changing = region(goal), [], []
    for part, exponent, mask in parts:
        odd = exponent.denominator == 1 and exponent % 2 == 1
        strict = relation == ">" and exponent > 0 and mask & signs.ZERO
        if not strict and not (odd and mask & signs.NONZERO == signs.NONZERO):
            sign *= -1 if odd and not mask & signs.POSITIVE else 1
            continue
        seen = shape.sampled_signs(part) or (signs.POSITIVE if mask & signs.POSITIVE else 0)
        if seen == signs.NONZERO and odd:
            changing.append(part)
        elif seen == signs.NONZERO:
            wanted.append(Fact(part, "!="))
        else:
            sign *= -1 if odd and seen != signs.POSITIVE else 1
            wanted.append(Fact(part if seen == signs.POSITIVE else -part, ">" if strict else ">="))
    pieces = [*changing, *(fact.expr for fact in wanted)]
    large = [p for p in pieces if has_binder(p) or 4 * p.size > 3 * expr.size]
    if only_if_simpler and any(piece.free == expr.free for piece in large):
        return
    if len(changing) > 1:
        simplest = min(changing, key=lambda part: part.size)
        yield from _split_at_root(search, goal, simplest)
        yield partial(search.by, goal, "split", on=simplest)
    elif wanted and not changing and goal.claim not in wanted:
        if sign < 0:
            last = wanted[-1]
            wanted[-1] = Fact(-last.expr, last.relation)
        if len(parts) > 1 or parts[0][1] != 1 or wanted[0].expr.size < expr.size:
            yield lambda: search.by(goal, "have", if_evident, facts=tuple(wanted))


def hypotheses(search: Search, goal: Goal) -> Attempts:
    """Subtracts a multiple of a hypothesis, so as to cancel a term."""
    expr = goal.claim.expr
    if not is_inequality(goal) or search.uses("hypotheses") > 2 + search.level:
        return
    known = context(goal)
    poly = known.algebra.normal(expr)
    poly = known.algebra.expand(poly)
    for fact in reversed(goal.facts):
        shared = fact.expr.free & expr.free or (has_binder(fact.expr) and has_binder(expr))
        simple = len(fact.expr.free) == 1 and slope(fact.expr, min(fact.expr.free)) is not None
        if fact.relation == "!=" or not shared or (simple and fact.expr.size < 12):
            continue
        terms = known.algebra.expand(known.algebra.normal(fact.expr))
        weights = []
        for monomial in sorted(terms, key=lambda m: -pl.to_expr({m: pl.UNIT}).size)[:3]:
            inverse = [(atom, -e) for atom, e in monomial]
            holds = {m: c for m, c in poly.items() if monomial and set(monomial) <= set(m)}
            quotient = pl.multiply(holds, pl.term(inverse, 1 / terms[monomial]))
            if quotient and quotient not in weights:
                weights.append(quotient)
        for weight in weights:
            rest = pl.add(poly, pl.scale(pl.multiply(weight, terms), -1))
            yield partial(_subtract, search, goal, fact, written(goal, weight), written(goal, rest))


def _subtract(search: Search, goal: Goal, fact: Fact, weight: Expr, rest: Expr) -> Proof | None:
    relation = goal.claim.relation
    carries = fact.relation == ">" and context(goal).sign(weight) == signs.POSITIVE
    needed = [Fact(weight, ">=")] * (fact.relation != "==" and weight.value is None)
    if fact.relation != "==" and region(goal).sampled_signs(weight) & signs.NEGATIVE:
        return None
    facts = (*needed, Fact(rest, ">=" if carries else relation))
    form = node("+", node("*", weight, fact.expr), rest)
    return search.by(
        goal, "rewrite", lambda g: search.by(g, "have", if_evident, facts=facts), form=form
    )


def generalize(search: Search, goal: Goal) -> Attempts:
    """A term that a hypothesis bounds, or the only way in which a variable enters, becomes a
    variable itself."""
    expr, relation = goal.claim
    if relation == "converges" or search.uses("generalize") > 2:
        return
    name = goal.fresh("u")
    holder, stated = variable(name), set(subterms(*(fact.expr for fact in goal.facts)))
    for part in reversed(list(subterms(expr))):
        if not part.args or part is expr or not (part.free or has_binder(part)):
            continue
        general = substitute(expr, {part: holder})
        bounded = (
            part in stated
            and part.op not in ("+", "-", "neg")
            and any(
                slope(substitute(fact.expr, {part: holder}), name) not in (None, number(0))
                for fact in goal.facts
            )
        )
        if bounded or len(general.free) < len(expr.free):
            yield partial(named, search, goal, part, name)


def named(
    search: Search, goal: Goal, part: Expr, name: str, then: Prover | None = None
) -> Proof | None:
    """Makes `part` a variable. If it is not in the goal as it stands, an old variable gives way."""
    holder, (lo, hi) = variable(name), context(goal).enclose(part)
    facts = []
    seen, mask = region(goal).sampled_signs(part), context(goal).full_sign(part)
    for way, end, side in ((1, lo, signs.POSITIVE), (-1, hi, signs.NEGATIVE)):
        if end.is_finite() and way * end > -1e30 and not end.is_zero():
            bound = exact(way * end * 2**40).floor() / number(2**40).value
            facts.append(Fact(way * holder - number(bound), ">="))
        if seen == side and not way * end > 1e-9:
            facts.append(Fact(way * holder, ">" if mask == side else ">="))
    old, new = part, holder
    if not part.free.isdisjoint(substitute(goal.claim.expr, {part: holder}).free) and then:
        inverses = ((variable(x), solved(part, x, holder)) for x in sorted(part.free))
        old, new = next(((x, value) for x, value in inverses if value), (old, new))
    return replace(search, goal, old, new, then, name=name, value=part, facts=tuple(facts))


def tidy(search: Search, goal: Goal) -> Attempts:
    """The normal form often encloses better, once terms have cancelled."""
    expr, relation = goal.claim
    if relation == "converges" or search.trail[-2:-1] == ["tidy"]:
        return
    form = simplified(goal, expr)
    if form.free < expr.free or 3 * form.size < 2 * expr.size:
        yield lambda: search.by(goal, "rewrite", form=form)
