"""To and from sympy, tree by tree. No text is ever handed to it."""

import operator
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import sympy
from flint import fmpq

from proofaudit.verify.errors import InputError
from proofaudit.verify.language.expr import (
    INFINITY,
    MINUS_INFINITY,
    PI,
    E,
    Expr,
    node,
    number,
    variable,
)

_NAMED = "sqrt exp log sin cos tan asin acos atan sinh cosh tanh erf erfc gamma factorial binomial"
_FUNCTIONS: dict[str, Any] = {name: getattr(sympy, name) for name in _NAMED.split()} | {
    "abs": sympy.Abs,
    "min": sympy.Min,
    "max": sympy.Max,
    "floor": sympy.floor,
    "ceil": sympy.ceiling,
    "lgamma": sympy.loggamma,
}
_OPERATIONS: dict[str, Callable[..., Any]] = _FUNCTIONS | {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "neg": operator.neg,
    "ln": sympy.log,
    "log2": lambda u: sympy.log(u, 2),
    "log10": lambda u: sympy.log(u, 10),
    "digamma": sympy.digamma,
    "trigamma": sympy.trigamma,
}
_NAMES = {function: name for name, function in _FUNCTIONS.items()}
_CONSTANTS = {PI: sympy.pi, E: sympy.E, INFINITY: sympy.oo, MINUS_INFINITY: -sympy.oo}
_CONSTANT_TREES = {theirs: ours for ours, theirs in _CONSTANTS.items()}


def to_sympy(expr: Expr, symbols: Mapping[str, Any] | None = None) -> Any:
    """Variables become real symbols, unless `symbols` has others for them."""
    symbols = symbols or {}
    if expr.value is not None:
        return sympy.Rational(int(expr.value.p), int(expr.value.q))
    if expr in _CONSTANTS:
        return _CONSTANTS[expr]
    if expr.op == "var":
        return symbols.get(expr.name, sympy.Symbol(expr.name, real=True))
    if expr.op in _OPERATIONS:
        return _OPERATIONS[expr.op](*[to_sympy(arg, symbols) for arg in expr.args])
    bound = sympy.Symbol(expr.name, **{"integer" if expr.op == "sum" else "real": True})
    body = to_sympy(expr.args[0], {**symbols, expr.name: bound})
    ends = [to_sympy(arg, symbols) for arg in expr.args[1:]]
    if expr.op == "diff":
        return sympy.diff(body, bound).subs(bound, ends[0])
    return (sympy.Integral if expr.op == "integral" else sympy.Sum)(body, (bound, *ends))


def from_sympy(value: Any) -> Expr:
    """Raises `InputError` for what the claim language cannot say, floats among them."""
    if not isinstance(value, sympy.Basic):
        raise InputError(f"expected a sympy expression, not {type(value).__name__}")
    if value.is_Float:
        raise InputError(f"the float {value} is not exact; use sympy.Rational('{value}')")
    if value.is_Rational:
        return number(fmpq(int(value.p), int(value.q)))
    if value in _CONSTANT_TREES:
        return _CONSTANT_TREES[value]
    if value.is_Symbol:
        if not value.name.isidentifier() or value.name in ("pi", "e", "oo"):
            raise InputError(f"{value.name!r} cannot be the name of a variable")
        return variable(value.name)
    if isinstance(value, (sympy.Integral, sympy.Sum, sympy.Derivative)):
        return _binder(value)
    if value.func is sympy.polygamma and value.args[0] == 0:
        return node("digamma", from_sympy(value.args[1]))
    op = (
        "+"
        if value.is_Add
        else "*"
        if value.is_Mul
        else "^"
        if value.is_Pow
        else _NAMES.get(value.func)
    )
    if op is None:
        raise InputError(f"sympy's {value.func.__name__} is not in the claim language")
    args = [from_sympy(arg) for arg in value.args]
    if op == "^" and args[1].value == fmpq(1, 2):
        return node("sqrt", args[0])
    return reduce(lambda a, b: node(op, a, b), args) if len(args) > 1 else node(op, args[0])


def _binder(value: Any) -> Expr:
    body = from_sympy(value.args[0])
    if isinstance(value, sympy.Derivative):
        for symbol in map(from_sympy, value.variables):
            body = node("diff", body, symbol, name=symbol.name)
        return body
    for limits in value.limits:
        if len(limits) != 3:
            raise InputError("an integral needs both of its limits")
        symbol, lo, hi = map(from_sympy, limits)
        op = "sum" if isinstance(value, sympy.Sum) else "integral"
        body = node(op, body, lo, hi, name=symbol.name)
    return body
