"""Expressions evaluated by mpmath, sharing no arithmetic with the kernel. Not rigorous."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from mpmath import mp
from mpmath.libmp import NoConvergence

from proofaudit.verify.documents.sampling import Point, integral_depth
from proofaudit.verify.language.claim import Claim, Comparison
from proofaudit.verify.language.expr import Expr, is_infinite, subterms

Real = Any  # mpmath has no type annotations

WEAK = ("<=", ">=", "==")  # the relations that equal sides meet
DIGITS = (50, 20, 15)  # by the depth of the claim's integrals
WORK = 400_000  # operations
_MAX_BITS = 2_000  # of the argument of exp and its like, beyond which mpmath takes too long
_MAX_TERMS = 2_000


class NoValue(Exception):
    """Some part is undefined, or rounding made it look so."""


class Unreliable(Exception):
    """The value is out of reach, or two ways of computing it differ."""


@dataclass
class Effort:
    """What one evaluation may still spend, and whether it repeats each quadrature another way."""

    left: int = WORK
    careful: bool = False


def _power(base: Real, exponent: Real) -> Real:
    if abs(exponent) > 1 and mp.mag(exponent) + abs(mp.mag(base) if base else 0).bit_length() > 200:
        raise Unreliable
    return base**exponent


def _positive_only(function: Callable[[Real], Real]) -> Callable[[Real], Real]:
    return lambda x: function(x) if x > 0 else mp.nan


_ARITHMETIC: dict[str, Callable[..., Real]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a / b,
    "^": _power,
    "neg": lambda a: -a,
    "abs": abs,
    "min": min,
    "max": max,
    "pi": lambda: +mp.pi,
    "e": lambda: +mp.e,
    "oo": lambda: mp.inf,
}
_NAMED = "sqrt exp log ln log10 sin cos tan asin acos atan sinh cosh tanh erf erfc gamma"
_FUNCTIONS: dict[str, Callable[..., Real]] = {
    **{name: getattr(mp, name) for name in _NAMED.split()},
    "factorial": mp.factorial,
    "binomial": mp.binomial,
    "floor": mp.floor,
    "ceil": mp.ceil,
    "log2": lambda x: mp.log(x, 2),
    "lgamma": _positive_only(mp.loggamma),
    "digamma": _positive_only(mp.digamma),
    "trigamma": _positive_only(lambda u: mp.psi(1, u)),
}


class Evaluator:
    """Values at one point. Inside a binder, what does not vary comes from the scope outside."""

    def __init__(
        self, values: Mapping[str, Real], effort: Effort, outer: Evaluator | None = None
    ) -> None:
        self._values, self._effort, self._outer = values, effort, outer
        self._known: dict[Expr, Real] = {}

    def __call__(self, expr: Expr) -> Real:
        if self._outer is not None and expr.free.isdisjoint(self._values):
            return self._outer(expr)
        value = self._known.get(expr)
        if value is None:
            self._spend(1)
            value = self._known[expr] = self._compute(expr)
        return value

    def _spend(self, work: int) -> None:
        self._effort.left -= work
        if self._effort.left < 0:
            raise Unreliable

    def _compute(self, expr: Expr) -> Real:
        if expr.value is not None:
            return mp.mpf(int(expr.value.p)) / int(expr.value.q)
        if expr.op == "var":
            return self._values[expr.name]
        args = [self(arg) for arg in (expr.args[1:] if expr.name else expr.args)]
        try:
            value = self._binder(expr, *args) if expr.name else self._apply(expr.op, args)
        except (ZeroDivisionError, ValueError):
            raise NoValue from None
        except (OverflowError, NoConvergence):
            raise Unreliable from None
        if not isinstance(value, mp.mpf) or not (mp.isfinite(value) or is_infinite(expr)):
            raise NoValue
        return value

    def _apply(self, op: str, args: list[Real]) -> Real:
        if op in _ARITHMETIC:
            value = _ARITHMETIC[op](*args)
            is_cancelled = op in ("+", "-") and value == 0 and args[0] != 0
            if is_cancelled and self._effort.careful and self._outer is None:
                raise Unreliable  # a difference too small for any precision tried looks the same
            return value
        if op not in _FUNCTIONS or any(mp.mag(arg) > _MAX_BITS for arg in args):
            raise Unreliable
        if op in ("floor", "ceil") and 0 < abs(args[0] - mp.nint(args[0])) < mp.sqrt(mp.eps):
            raise Unreliable  # rounding may have crossed the jump
        self._spend(4)
        return _FUNCTIONS[op](*args)

    def _along(self, name: str, expr: Expr) -> Callable[[Real], Real]:
        return lambda value: Evaluator({name: mp.mpf(value)}, self._effort, self)(expr)

    def _binder(self, expr: Expr, *outside: Real) -> Real:
        body = self._along(expr.name, expr.args[0])
        if expr.op == "diff":
            return mp.diff(body, outside[0])
        if expr.op == "integral":
            return self._integral(expr, *outside)
        lo, hi = outside
        if hi - lo < _MAX_TERMS:
            return mp.fsum(body(k) for k in range(int(lo), int(hi) + 1))
        if mp.isfinite(hi):
            raise Unreliable
        total = mp.nsum(body, [lo, hi])
        if self._effort.careful:
            _require_close(total, mp.nsum(body, [lo, hi], method="euler-maclaurin"))
        return total

    def _integral(self, expr: Expr, a: Real, b: Real) -> Real:
        if a >= b:
            return -self._integral(expr, b, a) if a > b else mp.mpf(0)
        body = self._along(expr.name, expr.args[0])

        def integrand(x: Real) -> Real:
            try:
                return body(x)
            except NoValue:
                # Quadrature comes closer to an end than the working precision can tell.
                if min(x - a, b - x) > mp.eps**0.75 * (1 + abs(x)):
                    raise
                return mp.mpf(0)

        cuts = [a, *self._kinks(expr, a, b), b]
        value, error = mp.quad(integrand, cuts, error=True)
        if error > 1e-11 * abs(value) + mp.eps:
            raise Unreliable
        if self._effort.careful:
            more = sorted({*cuts, *(_between(a, b, share) for share in (0.03, 0.38, 0.71))})
            _require_close(value, mp.quad(integrand, more))
        return value

    def _kinks(self, expr: Expr, a: Real, b: Real) -> list[Real]:
        """Where an abs, min or max of the integrand changes branch."""
        kinks = set()
        for part in subterms(expr.args[0]):
            if part.op in ("abs", "min", "max") and expr.name in part.free:
                switch = part.args[0] if part.op == "abs" else part.args[0] - part.args[1]
                function = self._along(expr.name, switch)
                grid = [
                    _between(a, b, share)
                    for share in (1e-9, *(k / 17 for k in range(1, 17)), 1 - 1e-9)
                ]
                for (x, at_x), (y, at_y) in pairwise((x, function(x)) for x in grid):
                    if at_x * at_y < 0:
                        kinks.add(mp.findroot(function, (x, y), solver="anderson", verify=False))
        return sorted(kink for kink in kinks if a < kink < b)


def _between(a: Real, b: Real, share: float) -> Real:
    if mp.isfinite(a) and mp.isfinite(b):
        return a + (b - a) * share
    return mp.tan(mp.atan(a) + (mp.atan(b) - mp.atan(a)) * share)


def _require_close(first: Real, second: Real) -> None:
    if abs(first - second) > 1e-9 * max(abs(first), abs(second)):
        raise Unreliable


def holds(relation: str, left: Real, right: Real, tolerance: float) -> bool | None:
    """None where the sides are too close to tell apart."""
    if abs(left - right) <= tolerance * max(abs(left), abs(right)):
        return None
    return relation == "!=" or (relation != "==" and (left < right) == ("<" in relation))


def sides_at(
    claim: Claim, point: Point, effort: Effort | None = None, digits: int | None = None
) -> list[tuple[Real, Real]] | None:
    """Both sides of each link, or None if the point is not plainly within the hypotheses."""
    effort = effort or Effort()
    with mp.workdps(digits or DIGITS[min(integral_depth(claim), 2)]):
        evaluate = _evaluator(point, effort)
        if not _meets_conditions(claim, evaluate):
            return None
        return [(evaluate(link.left), evaluate(link.right)) for link in claim.links]


def is_inside(claim: Claim, point: Point) -> bool:
    with mp.workdps(DIGITS[0]):
        return _meets_conditions(claim, _evaluator(point, Effort()))


def _evaluator(point: Point, effort: Effort) -> Evaluator:
    closed = Evaluator({}, effort)
    return Evaluator({name: closed(value) for name, value in point.items()}, effort)


def _meets_conditions(claim: Claim, evaluate: Evaluator) -> bool:
    def is_met(condition: Comparison) -> bool:
        left, right = evaluate(condition.left), evaluate(condition.right)
        if left == right:
            return condition.relation in WEAK
        return bool(holds(condition.relation, left, right, mp.eps**0.75))

    bounds = [bound for domain in claim.domains for bound in domain.bounds()]
    return all(map(is_met, [*bounds, *claim.hypotheses]))
