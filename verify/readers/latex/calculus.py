"""Integrals, sums, derivatives and brackets with limits."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from proofaudit.verify.language.expr import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    Expr,
    at,
    node,
    variable,
)
from proofaudit.verify.readers.latex import calls
from proofaudit.verify.readers.latex.cursor import Items, refuse, split, unbraced
from proofaudit.verify.readers.latex.names import Names, index_name, letter
from proofaudit.verify.readers.latex.tokens import Group, Item, upright

if TYPE_CHECKING:
    from proofaudit.verify.readers.latex.formula import Formula

_ENDS = {(r"\infty",): INFINITY, ("+", r"\infty"): INFINITY, ("-", r"\infty"): MINUS_INFINITY}


class Differential(NamedTuple):
    name: Items
    length: int  # in items
    certain: bool  # it cannot be read as a product
    in_fraction: bool = False  # as in \frac{dx}{1 + x}


def _differential(items: Items, index: int, names: Names) -> Differential | None:
    mark = items[index]
    if letter(mark) != "d" or index + 1 == len(items) or _is_argument(items, index):
        return None
    name = unbraced(items[index + 1 : index + 2])
    length = 2
    if [item.text for item in items[index + 2 : index + 3]] == ["_"] and len(name) == 1:
        name, length = [*name, *items[index + 2 : index + 4]], 4
    if not _plain_name(name) or _plain_name(name) in ("e", "pi"):
        return None
    could_multiply = names.declared("d") and names.declared(_plain_name(name))
    return Differential(name, length, bool(upright(mark.text)) or not could_multiply)


def _is_argument(items: Items, index: int) -> bool:
    """As d is in `x^d` and `\\frac1d`."""
    before = [item.text for item in items[max(0, index - 2) : index]]
    takes_two = any(text in (r"\frac", r"\binom") for text in before)
    return takes_two or before[-1:] in (["^"], ["_"], [r"\sqrt"])


def _plain_name(items: Items) -> str:
    if len(items) == 3 and items[1].text == "_" and letter(items[0]):
        index = "".join(letter(item) or item.text for item in unbraced(items[2:]))
        return f"{letter(items[0])}_{index_name(index)}" if index.isalnum() else ""
    return letter(items[0]) if len(items) == 1 else ""


def differentials(formula: Formula) -> dict[int, Differential]:
    """Where this level's integrals end. Since d is often a variable too, they are counted."""
    items, names = formula.items, formula.names
    signs = [index for index, item in enumerate(items) if item.text == r"\int"]
    found: dict[int, Differential] = {}
    for index in range(signs[0] if signs else len(items), len(items)):
        if plain := _differential(items, index, names):
            found[index] = plain
        elif items[index].text == r"\frac" and (last := _in_numerator(items, index, names)):
            found[index] = last
    if len(found) > len(signs):
        found = {index: one for index, one in found.items() if one.certain}
    if len(found) != len(signs):
        cause = r"cannot tell where each integral ends; end each with \mathrm{d}x"
        refuse(items[signs[0]], cause)
    return found


def _in_numerator(items: Items, index: int, names: Names) -> Differential | None:
    upper = unbraced(items[index + 1 : index + 2])
    if any(item.text in (r"\int", "+", "-") for item in upper):
        return None
    for start in range(len(upper)):
        found = _differential(upper, start, names)
        if found and start + found.length == len(upper):
            return found._replace(in_fraction=True)
    return None


def _bound_name(formula: Formula, items: Items, binder: Item) -> str:
    named = formula.read(items)
    if named.op != "var":
        refuse(binder, f"the variable of {binder.text} must be a plain name")
    return named.name


def _end(formula: Formula, items: Items) -> Expr:
    return _ENDS.get(tuple(item.text for item in unbraced(items))) or formula.read(items)


def _closed(formula: Formula, op: str, binder: Item, name: str, body: Expr, *ends: Expr) -> Expr:
    formula.names.check_bound(name, body, binder)
    formula.closed.append(name)
    return node(op, body, *ends, name=name)


def integral(formula: Formula) -> Expr:
    sign = formula.take()
    lower, upper = formula.scripts()
    if lower is None or upper is None:
        refuse(sign, "an integral needs both of its limits")
    ends = _end(formula, lower), _end(formula, upper)
    start = formula.index
    body = ONE if start in formula.differentials else formula.expression()
    found = formula.differentials.get(formula.index)
    if found is None:
        refuse(formula.at(), "this integral does not end with its differential, like dx")
    is_empty = formula.index == start
    if found.in_fraction:
        if any(item.text in ("+", "-", "/") for item in formula.items[start : formula.index]):
            refuse(sign, "bracket the integrand, or write the differential after it")
        fraction = formula.take()
        above = unbraced(formula.argument(fraction))[: -found.length]
        below = formula.read(formula.last_argument(fraction))
        quotient = node("/", formula.read(above) if above else ONE, below)
        body = quotient if is_empty else node("*", body, quotient)
    else:
        formula.index += found.length
    if ((is_empty or found.in_fraction) and formula.at_factor()) or formula.text in ("^", "!"):
        refuse(sign, "write the differential after the whole integrand")
    if calls.at_application(formula):
        refuse(sign, "an integral against a measure is not supported; write its density")
    return _closed(formula, "integral", sign, _bound_name(formula, found.name, sign), body, *ends)


def finite_sum(formula: Formula) -> Expr:
    """The sum covers the product that follows it."""
    sign = formula.take()
    lower, upper = formula.scripts()
    sides = split(unbraced(lower or ()), "=")
    if len(sides) == 1 and upper is None:  # as in k \ge 1
        sides, upper = split(sides[0], r"\ge"), [sign._replace(text=r"\infty")]
    if len(sides) != 2 or upper is None:
        refuse(sign, r"write a sum with both of its limits, as \sum_{k=1}^{n}")
    name, ends = (
        _bound_name(formula, sides[0], sign),
        (_end(formula, sides[1]), _end(formula, upper)),
    )
    body = formula.product(negated=formula.skip("-"))
    return _closed(formula, "sum", sign, name, body, *ends)


def _derivative_variable(formula: Formula) -> Items | None:
    if formula.text != r"\frac":
        return None
    upper, lower = unbraced([formula.at(1)]), unbraced([formula.at(2)])
    marks = [item.text for item in [*upper, *lower[:1]]]
    if len(marks) != 2 or marks[0] != marks[1] or len(lower) < 2:
        return None
    is_mark = marks[0] == r"\partial" or letter(upper[0]) == "d"
    return unbraced(lower[1:]) if is_mark and _plain_name(unbraced(lower[1:])) else None


def at_derivative(formula: Formula) -> bool:
    return _derivative_variable(formula) is not None


def derivative(formula: Formula) -> Expr:
    start, written = formula.index, _derivative_variable(formula)
    is_italic = unbraced([formula.at(1)])[0].text == "d"
    sign = formula.take()
    formula.index += 2
    if is_italic and formula.names.declared("d"):
        cause = rf"'{formula.since(start)}' is ambiguous, as d is a variable; write \mathrm{{d}}"
        refuse(sign, cause)
    name = _bound_name(formula, written or (), sign)
    point, operand = variable(name), formula.at()
    if isinstance(operand, Group) and operand.text == "[" and formula.at(1).text == "_":
        formula.take()
        lower, upper = formula.scripts()
        sides = split(unbraced(lower or ()), "=")
        if upper is not None or len(sides) != 2 or formula.read(sides[0]) is not point:
            refuse(sign, f"write a derivative at a point as [...]_{{{name} = a}}")
        body, point = formula.read(operand.items), formula.read(sides[1])
    else:
        body = formula.factor()
        is_delimited = operand.text == "[" and formula.at(-1) is operand
        if not is_delimited and (formula.at_factor() or formula.text in (r"\cdot", "/")):
            refuse(sign, "bracket all that the derivative covers")
    formula.names.check_bound(name, body, sign)
    if name not in body.free:
        refuse(sign, f"what this derivative covers does not mention '{name}'")
    return node("diff", body, point, name=name)


def check_fraction(formula: Formula, upper: Items, lower: Items) -> None:
    """`dy/dx` and `d^2/dx^2` are no quotients, even where d is declared."""
    upper, lower = unbraced(upper), unbraced(lower)
    if min(len(upper), len(lower)) < 2 or any(item.text in ("+", "-") for item in lower):
        return
    if letter(upper[0]) == letter(lower[0]) == "d" and letter(lower[1]):
        refuse(upper[0], r"write a derivative as \frac{\mathrm{d}}{\mathrm{d}x}[...]")


def at_limits(formula: Formula) -> bool:
    return {formula.at(1).text, formula.at(3).text} == {"^", "_"}


def evaluation(formula: Formula) -> Expr:
    """`[F(x)]_a^b` is `F(b) - F(a)`."""
    bracket = formula.take()
    assert isinstance(bracket, Group)
    body = formula.read(bracket.items)
    limits = [split(unbraced(script or ()), "=") for script in formula.scripts()]
    named = {_bound_name(formula, sides[0], bracket) for sides in limits if len(sides) > 1}
    named = named or {name for name in body.free if formula.names.declared(name) is None}
    if len(named) != 1 or any(len(sides) > 2 for sides in limits):
        refuse(bracket, "say which variable the limits are for, as in [...]_{x=a}^{x=b}")
    name = named.pop()
    formula.names.check_bound(name, body, bracket)
    first, last = (at(body, name, formula.read(sides[-1])) for sides in limits)
    return node("-", last, first)
