"""Derivatives, and the unfolding of shorthand."""

from functools import lru_cache

from proofaudit.verify.kernel.goal import Rejected, demand
from proofaudit.verify.kernel.work import spend
from proofaudit.verify.language.expr import (
    ONE,
    ZERO,
    Expr,
    Fact,
    at,
    fresh_name,
    is_infinite,
    node,
    number,
    variable,
)
from proofaudit.verify.language.functions import FUNCTIONS

_MAX_DERIVATIVE = 1_000_000


@lru_cache(maxsize=1 << 16)
def unfold(expr: Expr) -> Expr:
    """The same value without `diff` or shorthand functions, wherever `expr` has one."""
    if not expr.args:
        return expr
    args = [unfold(arg) for arg in expr.args]
    if expr.op == "diff":
        demand(args[0].size < _MAX_DERIVATIVE, "a derivative is too large to write out")
        return at(derivative(args[0], expr.name), expr.name, args[1])
    function = FUNCTIONS.get(expr.op)
    if function and function.definition and not function.enclose:
        return function.definition(*args)
    return node(expr.op, *args, name=expr.name)


def unfolded(fact: Fact) -> Fact:
    return Fact(unfold(fact.expr), fact.relation)


def opened(binder: Expr, name: str) -> Expr:
    """The body of an integral or a sum, with its variable called `name`."""
    return at(binder.args[0], binder.name, variable(name))


@lru_cache(maxsize=1 << 16)
def derivative(expr: Expr, name: str) -> Expr:
    """Valid, and defined, wherever each part of `expr` is analytic."""
    if name not in expr.free:
        return ZERO
    if expr.op == "var":
        return ONE
    if expr.op in ("integral", "sum"):
        return _under_the_sign(expr, name)
    if expr.op == "/":
        # This form of the quotient rule reuses the quotient, and encloses more tightly.
        top, bottom = expr.args
        return (derivative(top, name) - expr * derivative(bottom, name)) / bottom
    partials = FUNCTIONS[expr.op].partials
    if partials is None:
        raise Rejected(f"the derivative of {expr.op} is not in the language")
    pairs = zip(partials(*expr.args), expr.args, strict=True)
    return sum((outer * derivative(inner, name) for outer, inner in pairs), ZERO)


def _under_the_sign(binder: Expr, name: str) -> Expr:
    """Leibniz's rule."""
    _, lo, hi = binder.args
    bound = fresh_name(binder.name, binder.free)
    body = opened(binder, bound)
    inner = derivative(body, name)
    result = ZERO if inner is ZERO else node(binder.op, inner, lo, hi, name=bound)
    for end, sign in ((hi, 1), (lo, -1)):
        if name in end.free:
            demand(binder.op == "integral", "a sum has no derivative in its limits")
            result += sign * at(body, bound, end) * derivative(end, name)
    return result


def unrolled(series: Expr, most: int) -> list[Expr] | None:
    """The terms of a sum with constant limits, if there are at most `most`."""
    body, lo, hi = series.args
    if is_infinite(hi) or lo.value is None or hi.value is None or hi.value - lo.value >= most:
        return None
    indices = range(int(lo.value.ceil()), int(hi.value.floor()) + 1)
    spend(max(0, indices.stop - indices.start) * body.size)
    return [at(body, series.name, number(index)) for index in indices]


@lru_cache(maxsize=1 << 14)
def slope(expr: Expr, name: str) -> Expr | None:
    """k such that `expr` is k * name + (`expr` at name = 0), if its form shows one."""
    if name not in expr.free or expr.op == "var":
        return derivative(expr, name)
    moving = [name in arg.free for arg in expr.args]
    scaled = (expr.op == "*" and not all(moving)) or (expr.op == "/" and not moving[1])
    if (scaled or expr.op in ("+", "-", "neg")) and all(slope(arg, name) for arg in expr.args):
        return derivative(expr, name)
    return None
