"""Conditions under which an expression has a value, is continuous, or is analytic."""

from collections.abc import Iterator
from typing import NamedTuple

from proofaudit.verify.kernel.calculus import opened, unfold, unfolded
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
        else:
            for fact in local_conditions(part, goal.integers, demand if moves else Demand()):
                if fact.expr.value is None or not evident(goal.claiming(*fact)):
                    yield Condition(goal.claiming(*unfolded(fact)), part)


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
    """Every part of the body that depends on the variable must be analytic at the point."""
    name = goal.fresh(part.name, part)
    body, point = opened(part, name), unfold(part.args[1])
    as_written = conditions(body, goal, Demand())
    for found in (as_written, conditions(unfold(body), goal, Demand(frozenset([name]), True))):
        for subgoal, culprit in found:
            yield Condition(subgoal.at(name, point), culprit and part)


def _of_binder(
    part: Expr, goal: Goal, demand: Demand, known: frozenset[Expr]
) -> Iterator[Condition]:
    name = goal.fresh(part.name, part, *map(variable, demand.moving))
    body, (lo, hi) = opened(part, name), map(unfold, part.args[1:])
    improper = is_infinite(lo) or is_infinite(hi)
    ends_move = not (lo.free | hi.free).isdisjoint(demand.moving)
    body_moves = not body.free.isdisjoint(demand.moving)
    if (improper and body_moves) or (part.op == "sum" and ends_move):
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
        # The fundamental theorem needs the integrand regular only at a limit that moves.
        for end in (lo, hi):
            if demand.analytic and not end.free.isdisjoint(demand.moving):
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
