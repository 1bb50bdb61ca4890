"""Expressions as terms of Rocq's real numbers, in forms that CoqInterval can evaluate."""

import re
from collections.abc import Sequence
from math import factorial

from flint import fmpq

from proofaudit.verify.errors import InputError
from proofaudit.verify.language.claim import Claim, Comparison, Domain
from proofaudit.verify.language.expr import (
    BINDERS,
    PI,
    Expr,
    at,
    is_infinite,
    node,
    number,
    substitute,
    subterms,
    total,
)
from proofaudit.verify.language.functions import FUNCTIONS
from proofaudit.verify.language.printer import GREEK, decimal, to_text
from proofaudit.verify.search.prover import prove_only

# Rocq's own asin, acos, Rmin and Rmax go by cases, which CoqInterval cannot evaluate.
DEFINITIONS = """\
Definition integer (x : R) := exists k : Z, x = IZR k.
Definition minimum (a b : R) := (a + b - Rabs (a - b)) / 2.
Definition maximum (a b : R) := (a + b + Rabs (a - b)) / 2.
Definition arcsin (x : R) := 2 * atan (x / (1 + sqrt (1 - x ^ 2))).
Definition arccos (x : R) := PI / 2 - arcsin x.
Definition erf (x : R) := 2 / sqrt PI * RInt (fun t => exp (- (t ^ 2))) 0 x.
Definition erfc (x : R) := 1 - erf x."""

_SAME = "sqrt exp ln sin cos tan atan sinh cosh tanh erf erfc"
_NAMES = {name: name for name in _SAME.split()} | {
    "log": "ln",
    "abs": "Rabs",
    "min": "minimum",
    "max": "maximum",
    "asin": "arcsin",
    "acos": "arccos",
}
_RELATIONS = {"==": "=", "!=": "<>"}
_SUM, _PRODUCT, _POWER, _CALL, _ATOM = range(5)
_LEVELS = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT}
_SAFE_NAME = re.compile(rf"(?![RZ]$)([A-Za-z]|{'|'.join(GREEK.values())})(_?[0-9]+|_[A-Za-z])?")

MAX_NODES = 20_000
MAX_TERMS = 1_000  # of a sum, or of the product behind a power or a value of gamma
_MAX_UNARY_EXPONENT = 100
_SIDE_BUDGET = 300_000


class Inexpressible(Exception):
    """CoqInterval has no way to say it. The message is the reason."""


def identifier(name: str) -> str:
    """One to one. A name that could be a keyword or hide a function gets a prime."""
    if _SAFE_NAME.fullmatch(name):
        return name
    return re.sub(r"[^A-Za-z0-9_]", lambda letter: f"u{ord(letter[0]):x}'", name) + "'"


class Terms:
    """Writes the terms of one lemma. Its domains and hypotheses settle side conditions."""

    def __init__(
        self, domains: Sequence[Domain] = (), hypotheses: Sequence[Comparison] = ()
    ) -> None:
        self._domains, self._hypotheses = domains, hypotheses
        self._nodes = 0

    def comparison(self, link: Comparison) -> str:
        relation = _RELATIONS.get(link.relation, link.relation)
        left, right = (self.term(_with_exact_roots(side)) for side in (link.left, link.right))
        return f"{left} {relation} {right}"

    def term(self, expr: Expr, level: int = _SUM) -> str:
        """In brackets if it binds more loosely than `level`."""
        self._count(1)
        text, own = self._written(expr)
        return text if own >= level else f"({text})"

    def argument(self, expr: Expr) -> str:
        return self.term(expr, _ATOM)

    def _count(self, nodes: int) -> None:
        self._nodes += nodes
        if self._nodes > MAX_NODES:
            raise Inexpressible(f"it has over {MAX_NODES:,} parts when written out")

    def _written(self, expr: Expr) -> tuple[str, int]:
        op, args = expr.op, expr.args
        if not args:
            return _leaf(expr)
        if op in _LEVELS:
            level = _LEVELS[op]
            return f"{self.term(args[0], level)} {op} {self.term(args[1], level + 1)}", level
        if op == "neg":
            return f"- {self.term(args[0], _CALL)}", _SUM
        if op == "^":
            return self._power(*args)
        if op == "integral":
            return self._integral(expr), _CALL
        if op == "sum":
            indices = _indices(expr)
            self._count(len(indices) * args[0].size)
            return self._written(total(at(args[0], expr.name, number(k)) for k in indices))
        if op == "floor":
            return f"IZR (Zfloor {self.argument(args[0])})", _CALL
        if op in ("erf", "erfc") and expr.free:
            raise Inexpressible("erf or erfc of a variable")
        if op in _NAMES:
            return " ".join([_NAMES[op], *map(self.argument, args)]), _CALL
        return self._written(_spelt_out(expr))

    def _power(self, base: Expr, exponent: Expr) -> tuple[str, int]:
        power = exponent.value
        if base.op == "e":
            return f"exp {self.argument(exponent)}", _CALL
        if power is not None and abs(power) > MAX_TERMS:
            power = None  # CoqInterval would count up to it
        if power is not None and power.q == 2:
            root = node("sqrt", base)
            return self._written(root ** number(2 * power))
        if power is not None and power.q == 1:
            if 0 <= power <= _MAX_UNARY_EXPONENT:
                return f"{self.term(base, _CALL)} ^ {power}", _POWER
            return f"powerRZ {self.argument(base)} ({power})", _CALL
        text = f"Rpower {self.argument(base)} {self.argument(exponent)}"
        # Rpower 0 y is 1, so on any other base the lemma would say something else.
        if not self._shows(f"{to_text(base)} > 0"):
            raise Inexpressible("a real or huge power of a base that may not be positive")
        return text, _CALL

    def _integral(self, integral: Expr) -> str:
        body, lo, hi = integral.args
        if integral.free:
            raise Inexpressible("an integral with a parameter")
        if is_infinite(lo) or is_infinite(hi):
            raise Inexpressible("an improper integral")
        ends = node("min", lo, hi), node("max", lo, hi)
        inner = Terms([Domain(integral.name, *ends, False, False, False)])
        # RInt is Riemann's integral: at a singular end it has no meaning.
        if not inner._shows(f"{to_text(body)} == {to_text(body)}"):
            raise Inexpressible("an improper integral")
        integrand = f"fun {identifier(integral.name)} : R => {inner.term(body)}"
        self._count(inner._nodes)
        # integral_intro fails on a limit that shares a subterm with the integrand.
        limits = (end if end.value is None else number(end.value) for end in (lo, hi))
        return f"RInt ({integrand}) {' '.join(map(self.argument, limits))}"

    def _shows(self, condition: str) -> bool:
        try:
            claim = Claim(condition, map(str, self._domains), map(str, self._hypotheses))
            return prove_only(claim, budget=_SIDE_BUDGET).verdict == "proved"
        except InputError:
            return False


def _leaf(expr: Expr) -> tuple[str, int]:
    if expr.op == "var":
        return identifier(expr.name), _ATOM
    if expr.value is None:
        return ("PI", _ATOM) if expr is PI else ("exp 1", _CALL)
    if expr.value.q == 1:
        return str(expr.value), _ATOM
    digits = decimal(expr.value)
    if digits and "e" not in digits:
        return digits, _ATOM
    return f"{expr.value.p} / {expr.value.q}", _PRODUCT


def _with_exact_roots(expr: Expr) -> Expr:
    """A witness often lies on a bound such as 3/sqrt(100), which intervals could not show."""
    roots = {}
    for part in subterms(expr, bodies=True):
        square = part.args[0].value if part.op == "sqrt" else None
        if square is not None and square >= 0:
            root = fmpq(square.p.isqrt(), square.q.isqrt())
            if root * root == square:
                roots[part] = number(root)
    return substitute(expr, roots) if roots else expr


def _spelt_out(expr: Expr) -> Expr:
    """The same value, without the function at the root, which Rocq lacks."""
    if expr.op == "gamma":
        return _gamma(expr.args[0].value)
    definition = None if expr.op in BINDERS else FUNCTIONS[expr.op].definition
    if definition is None:
        raise Inexpressible("a derivative" if expr.op == "diff" else f"the function {expr.op}")
    return definition(*expr.args)


def _indices(series: Expr) -> range:
    first, last = series.args[1].value, series.args[2].value
    if first is None or last is None or first.q != 1 or last.q != 1:
        raise Inexpressible("a sum whose limits are not fixed integers")
    if not -1 <= last - first < MAX_TERMS:
        raise Inexpressible(f"a sum that runs backwards or has over {MAX_TERMS:,} terms")
    return range(int(first.p), int(last.p) + 1)


def _gamma(argument: fmpq | None) -> Expr:
    if argument is None or argument.q > 2 or not 0 < argument <= MAX_TERMS + 1:
        raise Inexpressible("the gamma function, other than at a small integer or half-integer")
    n = int(argument.floor())
    if argument.q == 1:
        return number(factorial(n - 1))
    return number(fmpq(factorial(2 * n), 4**n * factorial(n))) * node("sqrt", PI)
