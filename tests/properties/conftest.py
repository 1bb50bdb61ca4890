"""Random expressions, and mpmath as an oracle that shares no arithmetic with the kernel.

PROOFAUDIT_FUZZ is the number of cases in all. Each test takes a fixed share of them.
"""

import math
import operator
import os
import random
from fractions import Fraction

import mpmath
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from proofaudit.verify.language.expr import is_integer

CASES = int(os.environ.get("PROOFAUDIT_FUZZ", "4000"))
mp = mpmath.mp.clone()
mp.prec = 320
DICE = st.integers(0, 2**64).map(lambda seed: Dice(seed))


@pytest.fixture
def for_cases():
    """Runs a check on `percent` of the cases. It returns whether the case put anything to the
    test, and at least the fraction `telling` of them must."""

    def runner(percent, telling=0.3, strategy=DICE):
        def run(check):
            outcomes = []

            @settings(
                max_examples=math.ceil(CASES * percent / 100),
                derandomize=True,
                deadline=None,
                phases=[Phase.generate] if strategy is DICE else [Phase.generate, Phase.shrink],
                suppress_health_check=list(HealthCheck),
            )
            @given(strategy)
            def holds(drawn):
                outcomes.append(bool(check(drawn)))

            holds()
            assert sum(outcomes) >= telling * len(outcomes)

        return run

    return runner


_NAMES = (
    "sqrt exp log ln log2 log10 sin cos tan asin acos atan sinh cosh tanh erf erfc gamma lgamma "
    "digamma trigamma factorial abs floor ceil sqrt exp log abs sin cos sqrt exp log abs"
)
UNARY = _NAMES.split()
NUMBERS = ["0", "1", "1", "2", "2", "3", "0.5", "0.1", "(-1)", "(1/3)", "(-3/2)", "7", "pi", "e"]
EXPONENTS = ["2", "2", "3", "4", "0", "1", "(-1)", "(-2)", "(1/2)", "(1/3)", "(3/2)", "(-1/2)"]
ENDS = sorted({Fraction(s * q, 10) for s in (1, -1) for q in (0, 1, 5, 10, 15, 20, 30, 100)})


class Dice(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.given = seed

    def __repr__(self):
        return f"Dice({self.given})"

    def term(self, names="x", depth=3, functions=UNARY):
        """Text in the claim language."""
        if depth <= 0 or self.random() < 0.1:
            return self.choice(names if names and self.random() < 0.7 else NUMBERS)
        a, b = (self.term(names, depth - self.choice([1, 1, 2]), functions) for _ in range(2))
        roll = self.random()
        if roll < 0.45:
            return f"({a} {self.choice('+-*/+-*')} {b})"
        if roll < 0.6:
            return f"({a}^{self.choice(EXPONENTS) if self.random() < 0.8 else b})"
        if roll < 0.65:
            return f"(-{a})"
        if roll < 0.7 and functions is UNARY:
            return f"{self.choice(['min', 'max', 'min', 'max', 'binomial'])}({a}, {b})"
        return f"{self.choice(functions)}({a})"

    def range(self, infinite=0.25):
        """Two ends. None is infinite."""
        lo, hi = sorted(self.sample(ENDS, 2))
        if self.random() < 0.3:
            hi = lo + Fraction(1, self.choice([4, 64, 2**20]))
        return tuple(None if self.random() < infinite else end for end in (lo, hi))

    def inside(self, lo, hi):
        """Often an end, or a point where something special happens."""
        special = [q for q in ENDS if (lo is None or lo <= q) and (hi is None or q <= hi)]
        if special and self.random() < 0.4:
            return self.choice(special)
        reach = self.choice([1, 10, 1000])
        lo = (hi or 0) - reach if lo is None else lo
        hi = max(lo, 0) + reach if hi is None else hi
        return lo + (hi - lo) * self.choice([0, 1, *[Fraction(self.randint(1, 996), 997)] * 4])

    def domain(self, name, infinite=0.25):
        """Its text, and some of its points. The variable n is an integer."""
        lo, hi = self.range(infinite)
        if name == "n":
            lo, hi = lo and math.floor(lo), hi and math.ceil(hi)
        opening, closing = "[]" if name == "n" else self.choice(["[]", "[]", "(]", "[)", "()"])
        ends = f"{'-oo' if lo is None else lo}, {'oo' if hi is None else hi}"
        excluded = (lo if opening == "(" else None, hi if closing == ")" else None)
        points = []
        while len(points) < 6:
            point = Fraction(self.inside(lo, hi))
            points += (
                [] if point in excluded else [Fraction(round(point)) if name == "n" else point]
            )
        return f"{name} in {'integers ' * (name == 'n')}{opening}{ends}{closing}", points


class Oracle:
    """Values are Fractions while they can be, so that zeros and integers are known exactly."""

    mp = mp
    UNDEFINED = "undefined"

    def __call__(self, expr, point):
        """The value as an mpf, UNDEFINED, or None where rounding could decide the matter."""
        try:
            return _real(_value(expr, point))
        except _Undefined:
            return self.UNDEFINED
        except _Unsure:
            return None

    def number(self, expr, point):
        value = self(expr, point)
        return None if value is self.UNDEFINED else value

    @staticmethod
    def end(ball):
        """The middle of an Arb ball."""
        if not ball.is_finite():
            return mp.inf if ball > 0 else -mp.inf
        return mp.ldexp(*map(int, ball.mid().man_exp()))

    def within(self, value, lo, hi, slack=1e-50):
        return self.end(lo) <= value + slack and value - slack <= self.end(hi)


@pytest.fixture(scope="session")
def oracle():
    return Oracle()


class _Undefined(Exception):
    pass


class _Unsure(Exception):
    pass


def _real(x):
    return mp.mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else x


def _clear(x):
    """A number whose sign can be believed."""
    if not isinstance(x, Fraction) and abs(x) < 1e-15:
        raise _Unsure
    return x


def _need(condition):
    if not condition:
        raise _Undefined


def _floor(x):
    if isinstance(x, Fraction):
        return Fraction(math.floor(x))
    _clear(x - mp.nint(x))
    return Fraction(int(mp.floor(x)))


def _gamma(x):
    _need(_clear(x) > 0 or _floor(x) != x)
    return mp.gamma(_small(x))


def _small(x):
    if abs(x) > 10**4:
        raise _Unsure
    return _real(x)


def _power(base, exponent, whole):
    _small(exponent)
    if whole:
        _need(exponent >= 0 or _clear(base) != 0)
        return (base if abs(exponent) < 20 else _real(base)) ** int(exponent)
    _need(_clear(base) > 0 or (base == 0 and _clear(exponent) > 0))
    return _real(base) ** _real(exponent) if base else Fraction(0)


def _applied(op, a, b):
    if op in ("+", "-", "*", "/", "min", "max"):
        _need(op != "/" or _clear(b) != 0)
        return _BINARY[op](*((a, b) if type(a) is type(b) else (_real(a), _real(b))))
    if op == "binomial":
        rest = _applied("-", a, b)
        _need(all(_clear(x + 1) > 0 for x in (a, b, rest)))
        return _gamma(a + 1) / _gamma(b + 1) / _gamma(rest + 1)
    if op in _UNARY:
        return _UNARY[op](a)
    if op in ("sqrt", "log", "ln", "log2", "log10", "lgamma", "digamma", "trigamma"):
        _need(_clear(a) > 0 or (op == "sqrt" and a == 0))
    elif op in ("asin", "acos"):
        _need(_clear(1 - abs(a)) >= 0)
    elif op == "tan":
        _clear(mp.cos(_real(a)))
    if op == "trigamma":
        return mp.psi(1, _small(a))
    if op == "log2":
        return mp.log(_real(a), 2)
    return getattr(mp, "loggamma" if op == "lgamma" else op)(_small(a))


_BINARY = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_BINARY |= {"min": min, "max": max}
_UNARY = {"neg": operator.neg, "abs": abs, "floor": _floor, "ceil": lambda x: -_floor(-x)}
_UNARY |= {"gamma": _gamma, "factorial": lambda x: _gamma(x + 1)}


def _value(expr, point):
    if expr.op == "num":
        return Fraction(expr.name)
    if not expr.args:
        return point[expr.name] if expr.op == "var" else +getattr(mp, expr.op)
    if expr.op == "sum":
        first, last = (int(_small(_value(end, point))) for end in expr.args[1:])
        indices = range(first, last + 1)
        return mp.fsum(
            _real(_value(expr.args[0], {**point, expr.name: Fraction(k)})) for k in indices
        )
    args = [_value(arg, point) for arg in expr.args]
    if expr.op == "^":
        # With the key "any reading" an exponent is whole by its value, as inside the kernel.
        exact = isinstance(args[1], Fraction) and args[1].denominator == 1
        if "any reading" in point and not exact and args[0] <= 0:
            _floor(args[1])
        value = _power(*args, exact if "any reading" in point else is_integer(expr.args[1], "nk"))
    else:
        value = _applied(expr.op, args[0], args[-1])
    if abs(value) > 1e15:
        raise _Unsure
    return value
