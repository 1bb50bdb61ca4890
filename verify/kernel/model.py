"""Taylor models over a box. The mean-value form is the first order."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from flint import arb

from proofaudit.verify.kernel.calculus import derivative
from proofaudit.verify.kernel.enclosure import Box, tape, taylor
from proofaudit.verify.kernel.work import spend
from proofaudit.verify.language import interval as iv
from proofaudit.verify.language.expr import Expr, subterms
from proofaudit.verify.language.functions import FUNCTIONS


class Model(NamedTuple):
    lower: arb  # at most every value on the box
    upper: arb  # at least every value
    slopes: dict[str, arb]  # each partial derivative over the box
    centre: arb  # the value at the middle


def model(expr: Expr, box: Box, names: Sequence[str], order: int, accuracy: int) -> Model | None:
    """None unless `expr` is analytic in `names` on the whole box."""
    if not all(box[name].bounded for name in names):
        return None
    # Clamped, since a rounded midpoint could leave a very thin box.
    middle = {name: min(max(box[name].middle(), box[name].lo), box[name].hi) for name in names}
    steps = [arb(0, 0).union(box[name].ball() - middle[name]) for name in names]
    spend(10 + 2 * len(names) ** 2)
    if len(names) == 1 and order > 1:
        terms = taylor(expr, names[0], box, middle[names[0]], order, accuracy)
        return _from_series(terms, names[0], steps[0]) if terms else None
    gradient = [derivative(expr, name) for name in names]
    if order == 1:
        whole = tape([expr, *gradient], names).run(box, accuracy)
        near = whole and tape([expr], names).run(box, accuracy, middle)
        if not whole or not near:
            return None
        value = near[0] + sum(map(arb.__mul__, whole[1:], steps))
        return Model(*iv.around(value), dict(zip(names, whole[1:], strict=True)), near[0])
    pairs = [(i, j) for i in range(len(names)) for j in range(i + 1)]
    hessian = [derivative(gradient[i], names[j]) for i, j in pairs]
    known = _inner_enclosures(expr, box, names, accuracy)
    whole = tape([expr, *hessian], names, list(known)).run(box, accuracy, known=known)
    near = whole and tape([expr, *gradient], names).run(box, accuracy, middle)
    if not whole or not near:
        return None
    value, slopes, squares = near[0], near[1:], []
    for (i, j), second in zip(pairs, whole[1:], strict=True):
        slopes[i] += second * steps[j]
        if i == j:
            squares.append((near[1 + i], second / 2, steps[i]))
        else:
            slopes[j] += second * steps[i]
            value += second * steps[i] * steps[j]
    return Model(*_range(value, squares), dict(zip(names, slopes, strict=True)), near[0])


@lru_cache(maxsize=1024)
def _long_arguments(expr: Expr) -> list[Expr]:
    arguments = (
        part.args[-1]
        for part in subterms(expr)
        if part.op in FUNCTIONS and part.op not in ("+", "-", "*", "neg")
    )
    long = [a for a in arguments if a.op in ("+", "-", "*") and a.size > 20 and len(a.free) > 1]
    return list(dict.fromkeys(long))


def _inner_enclosures(expr: Expr, box: Box, names: Sequence[str], accuracy: int) -> dict[Expr, arb]:
    """A long argument of a function, and its slopes, enclose much better by their own model."""
    known = {}
    for argument in _long_arguments(expr):
        inner = model(argument, box, names, 2, accuracy)
        if inner and inner.lower.is_finite() and inner.upper.is_finite():
            known[argument] = inner.lower.union(inner.upper)
            known |= {derivative(argument, name): inner.slopes[name] for name in names}
    return {part: ball for part, ball in known.items() if part.free and part.args}


def _from_series(terms: list[arb], name: str, step: arb) -> Model:
    curvature = slope = arb(0)
    for k in range(len(terms) - 1, 1, -1):
        curvature = curvature * step + terms[k]
        slope = (slope + k * terms[k]) * step
    bounds = _range(terms[0], [(terms[1], curvature, step)])
    return Model(*bounds, {name: terms[1] + slope}, terms[0])


def _range(rest: arb, parabolas: list[tuple[arb, arb, arb]]) -> tuple[arb, arb]:
    least = sum(_parabola(linear, quadratic, step) for linear, quadratic, step in parabolas)
    most = sum(-_parabola(linear, -quadratic, step) for linear, quadratic, step in parabolas)
    return iv.down(rest + least), iv.up(rest + most)


def _parabola(linear: arb, quadratic: arb, step: arb) -> arb:
    """A lower bound for linear * h + quadratic * h^2 over h in `step`."""
    g, q, r = linear.abs_upper(), iv.down(quadratic), step.abs_upper()
    if q > 0 and not 2 * q * r < g:
        return iv.down(-g * g / (4 * q))
    # Concave, or the vertex lies beyond the end: the least value is at an end.
    return iv.down(q * r * r - g * r)
