"""Conditions under which an expression has a value, is continuous, or is analytic."""

from collections.abc import Iterator
from typing import NamedTuple

from proofaudit.verify.kernel.calculus import derivative, opened, unfold, unfolded
from proofaudit.verify.kernel.context import evident
from proofaudit.verify.kernel.goal import Goal, Side
from proofaudit.verify.kernel.work import spend
from proofaudit.verify.language.claim import Domain
from proofaudit.verify.language.expr import (
    INFINITY,
    MINUS_INFINITY,
    ZERO,
    Expr,
    Fact,
    at,
    is_infinite,
    is_integer,
    node,
    substitute,
    subterms,
    variable,
)
from proofaudit.verify.language.functions import FUNCTIONS, power_domain


class Condition(NamedTuple):
    goal: Goal
    part: Expr | None  # what has no value if the goal fails; None if it is only sufficient


class Demand(NamedTuple):
    """What is asked of the parts that depend on the `moving` variables, beyond a value."""

    moving: frozenset[str] = frozenset()
    analytic: bool = False  # otherwise, continuous


def bounds(domain: Domain) -> list[Fact]:
    return [unfolded(bound.fact()) for bound in domain.bounds()]


def defined(expr: Expr, goal: Goal, demand: Demand = Demand()) -> Iterator[Side]:  # noqa: B008
    """Side conditions for a new term. The parts of the goal itself already have values."""
    stated = [fact.expr for fact in (*goal.facts, goal.claim) if fact.relation != "converges"]
    known = frozenset(subterms(*stated)) if expr.args and expr.value is None else frozenset()
    spend(len(known))
    for condition in conditions(expr, goal, demand, known):
        yield Side(condition.goal)


def conditions(
    expr: Expr, goal: Goal, demand: Demand, known: frozenset[Expr] = frozenset()
) -> Iterator[Condition]:
    """Inner parts come first, so each condition has a value once the earlier ones hold."""
    for part in subterms(expr):
        moves = not part.free.isdisjoint(demand.moving)
        if not part.args or (part in known and not moves):
            continue
        spend(3)
        if part.op == "diff":
            yield from _of_derivative(part, goal)
        elif part.op in ("integral", "sum"):
            yield from _of_binder(part, goal, demand if moves else Demand(), known)
        elif moves and not demand.analytic and _is_mild_power(part, goal, demand):
            yield Condition(goal.claiming(unfold(part.args[0]), ">="), None)
        else:
            for fact in local_conditions(part, goal.integers, demand if moves else Demand()):
                if fact.expr.value is None or not evident(goal.claiming(*fact)):
                    yield Condition(goal.claiming(*unfolded(fact)), part)


def _is_mild_power(part: Expr, goal: Goal, demand: Demand) -> bool:
    """With a fixed exponent that is not negative, a power is continuous down to base 0."""
    exponent = part.args[-1]
    if part.op != "^" or is_integer(exponent, goal.integers) or exponent.free & demand.moving:
        return False
    return evident(goal.claiming(unfold(exponent), ">="))


def local_conditions(part: Expr, integers: frozenset[str], demand: Demand) -> list[Fact]:
    function = FUNCTIONS[part.op]
    analytic = demand.moving and (demand.analytic or not function.continuous)
    if part.op == "^":
        base, exponent = part.args
        whole = is_integer(exponent, integers) and exponent.free.isdisjoint(demand.moving)
        if whole and analytic and exponent.value is None:
            return [Fact(node("max", node("abs", base), exponent), ">")]
        if whole or not analytic:
            return power_domain(base, exponent, whole)
    return ((function.smooth if analytic else None) or function.domain)(*part.args)


def _of_derivative(part: Expr, goal: Goal) -> Iterator[Condition]:
    """It is enough that each part of the body is analytic at the point. It is necessary that
    the body has a value there, and no kink."""
    name = goal.fresh(part.name, part)
    body, point = opened(part, name), unfold(part.args[1])
    goal, smooth = goal.reserving(variable(name), point), Demand(frozenset([name]), analytic=True)
    for subgoal, culprit in conditions(body, goal, Demand()):
        yield Condition(subgoal.at(name, point), culprit and part)
    for subgoal, _ in conditions(unfold(body), goal, smooth):
        yield Condition(subgoal.at(name, point), None)
    if any(inner.op == "diff" for inner in subterms(body, bodies=True)):
        return
    for fact, branches, change in _kinks(unfold(body), name, goal.integers):
        needs = [c.goal for branch in branches for c in conditions(branch, goal, smooth)]
        if all(need.facts == goal.facts and need.claim.relation != "converges" for need in needs):
            sharp = goal.assuming([*(need.claim for need in needs), Fact(change, "!=")])
            yield Condition(sharp.claiming(*fact).at(name, point), part)


def _kinks(
    body: Expr, name: str, integers: frozenset[str]
) -> Iterator[tuple[Fact, list[Expr], Expr]]:
    """Each (fact, branches, change): where the fact fails, the branches are analytic and the
    change is not 0, the body has a corner, a jump, or values on one side only."""
    for part in subterms(body):
        if name not in part.free or part.op not in FUNCTIONS:
            continue
        for edge, relation in local_conditions(part, integers, Demand()):
            if relation == ">=":
                yield Fact(edge, ">"), [edge], derivative(edge, name)
        if part.op in ("abs", "min", "max", "floor"):
            spend(body.size)
            u, jumps = part.args[0], part.op == "floor"
            other = u - 1 if jumps else -u if part.op == "abs" else part.args[1]
            a, b = (substitute(body, {part: value}) for value in (u, other))
            change = (a - b) * derivative(u, name) if jumps else derivative(a - b, name)
            (fact,) = local_conditions(part, integers, Demand(frozenset([name]), analytic=True))
            yield fact, [a, b], change


def _of_binder(
    part: Expr, goal: Goal, demand: Demand, known: frozenset[Expr]
) -> Iterator[Condition]:
    name = goal.fresh(part.name, part, *map(variable, demand.moving))
    body, (lo, hi) = opened(part, name), map(unfold, part.args[1:])
    improper = is_infinite(lo) or is_infinite(hi)
    moving_ends = [end for end in (lo, hi) if not end.free.isdisjoint(demand.moving)]
    body_moves = not body.free.isdisjoint(demand.moving)
    if (improper and body_moves) or (part.op == "sum" and moving_ends):
        yield Condition(goal.claiming(ZERO, ">"), None)
    elif part.op == "sum":
        for end in (lo, hi):
            if not is_infinite(end) and not is_integer(end, goal.integers):
                yield Condition(goal.claiming(end - node("floor", end), "=="), None)
        inside = goal.assuming(bounds(Domain(name, lo, hi, False, False, True)), [name])
        yield from conditions(body, inside, demand, known)
    elif body_moves:
        # Jointly regular on a compact range: the hypothesis of Leibniz's rule.
        jointly = Demand(demand.moving | {name}, demand.analytic)
        for inside in between(goal, name, lo, hi, is_open=False):
            yield from (Condition(c.goal, None) for c in conditions(body, inside, jointly, known))
        return
    else:
        for inside in between(goal, name, lo, hi, is_open=True):
            yield from conditions(body, inside, Demand(), known)
        # The fundamental theorem needs the integrand regular only at a limit that moves. So does
        # continuity if both move: from x to 2x, the integral of 1/t jumps at x = 0.
        for end in moving_ends if demand.analytic or len(moving_ends) == 2 else ():
            for found in conditions(at(body, name, end), goal, demand, known):
                yield Condition(found.goal, None)
    yield Condition(goal.claiming(unfold(part), "converges"), None)


def between(goal: Goal, name: str, a: Expr, b: Expr, is_open: bool) -> Iterator[Goal]:
    """The goal with `name` between a and b, once for each order that they may be in."""
    orders = [(a, b), (b, a)]
    for lo, hi in orders:
        if (
            lo is MINUS_INFINITY
            or hi is INFINITY
            or (not (is_infinite(a) or is_infinite(b)) and evident(goal.claiming(hi - lo, ">=")))
        ):
            orders = [] if lo is hi and is_infinite(lo) else [(lo, hi)]
            break
    for lo, hi in orders:
        yield goal.assuming(bounds(Domain(name, lo, hi, is_open, is_open, False)))
