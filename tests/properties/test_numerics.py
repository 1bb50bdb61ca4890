"""Intervals, Taylor models, derivatives and quadrature, against mpmath."""

from fractions import Fraction

import pytest
from flint import arb, fmpq

from proofaudit.verify.kernel.calculus import derivative, unfold
from proofaudit.verify.kernel.context import evident
from proofaudit.verify.kernel.decimals import constant_enclosure
from proofaudit.verify.kernel.enclosure import enclose
from proofaudit.verify.kernel.goal import Goal, Rejected
from proofaudit.verify.kernel.limits import Segment
from proofaudit.verify.kernel.model import model
from proofaudit.verify.kernel.work import precision, workspace
from proofaudit.verify.language import interval as iv
from proofaudit.verify.language.claim import Claim
from proofaudit.verify.language.expr import INFINITY, ZERO, Fact, is_infinite
from proofaudit.verify.language.scope import read_term


@pytest.fixture(autouse=True)
def _scope():
    with workspace(float("inf")):
        yield


def interval(lo, hi):
    return iv.Interval(
        iv.DOWN if lo is None else arb(fmpq(str(lo))).lower(),
        iv.UP if hi is None else arb(fmpq(str(hi))).upper(),
    )


def boxed(dice, names, infinite):
    ranges = {name: dice.range(infinite) for name in names}
    points = [{name: dice.inside(*ends) for name, ends in ranges.items()} for _ in range(3)]
    return {name: interval(*ends) for name, ends in ranges.items()}, points


def slope(oracle, expr, point, name):
    """A central difference, good to about 1e-35."""
    step = Fraction(1, 10**30)
    ends = [oracle.number(expr, {**point, name: point[name] + h}) for h in (step, -step)]
    return None if None in ends else (ends[0] - ends[1]) * 10**30 / 2


def test_an_enclosure_holds_each_value(for_cases, oracle):
    @for_cases(percent=17)
    def _(dice):
        expr = read_term(dice.term("xy", dice.randint(1, 3)))
        with precision(dice.choice([32, 128])):
            box, points = boxed(dice, "xy", infinite=0.25)
            found = enclose(unfold(expr), box)
        values = [oracle.number(expr, {**point, "any reading": True}) for point in points]
        values = [value for value in values if value is not None]
        assert all(oracle.within(value, *found) for value in values), (expr, box)
        return values


def test_a_taylor_model_holds_each_value_and_slope(for_cases, oracle):
    @for_cases(percent=10, telling=0.2)
    def _(dice):
        text = dice.term("xy")
        if dice.random() < 0.2:  # long arguments have models of their own
            long = f"({text} + x*y*(x - y)^2 - (x*y*x*x - 2*x*y*x*y + x*y*y*y))"
            text = dice.choice(["exp(min(A, y)) + atan(A - y)", "sqrt(A)", "x/A"]).replace(
                "A", long
            )
        expr = unfold(read_term(text))
        names, order = dice.choice(["x", "xy"]), dice.choice([1, 2, 3, 6])
        box, points = boxed(dice, "xy", infinite=0)
        try:
            found = model(expr, box, names, order, 0)
        except Rejected:  # trigamma has no derivative in the language
            return False
        if found is None:
            return False
        for point in points:
            value = oracle.number(expr, point)
            assert value is None or oracle.within(value, found.lower, found.upper), (expr, box)
            for name in names if value is not None else ():
                rate = slope(oracle, expr, point, name)
                bounds = iv.around(found.slopes[name])
                assert rate is None or oracle.within(rate, *bounds, 1e-20), (expr, box, name)
        return True


def test_a_derivative_matches_differences(for_cases, oracle):
    @for_cases(percent=8)
    def _(dice):
        text = dice.term("xy").replace("trigamma", "digamma")
        expr, point = (
            read_term(text),
            {name: Fraction(dice.randint(-2000, 3000), 997) for name in "xy"},
        )
        found = oracle.number(derivative(unfold(expr), "x"), point)
        expected = slope(oracle, expr, point, "x")
        if found is None or expected is None or point["x"].denominator == 1:
            return False
        assert abs(found - expected) < 1e-20 * (1 + abs(found)), (text, point)
        return True


def limit(expr, domain, upper):
    """The kernel's limit at one end, if all that it needs is evident."""
    segment = Segment(Goal((), frozenset(), Fact(ZERO, ">=")), domain)
    steps = segment.end_value(expr, upper)
    try:
        if all(evident(side.goal) for side in segment.regular(expr)):
            while evident(next(steps).goal):
                pass
    except StopIteration as finished:
        return finished.value
    except Rejected:
        pass
    return None


def test_values_approach_the_limit(for_cases, oracle):
    @for_cases(percent=3, telling=0.2)
    def _(dice):
        expr, upper = unfold(read_term(dice.term("x", 2))), dice.random() < 0.5
        (domain,) = Claim("0 < 1", dice.domain("x")[0]).domains
        found, end = limit(expr, domain, upper), domain.hi if upper else domain.lo
        if found is None:
            return False
        side = 1 if upper else -1
        near = [
            side * Fraction(10**k)
            if is_infinite(end)
            else Fraction(str(end.value)) - side * Fraction(1, 10**k)
            for k in (7, 14)
        ]
        far, close = (oracle(expr, {"x": x}) for x in near)
        assert oracle.UNDEFINED not in (far, close), (expr, domain)
        value = 0 if is_infinite(found) else oracle(found, {"any reading": True})
        if None in (far, close, value):
            return False
        if is_infinite(found):
            assert (close > far) == (found is INFINITY), (expr, domain, upper)
        else:
            assert abs(close - value) <= 0.95 * abs(far - value) + 1e-50, (expr, domain, upper)
        return True


def test_a_sum_is_enclosed(for_cases, oracle):
    @for_cases(percent=2)
    def _(dice):
        expr = read_term(f"sum({dice.term('kx', 2)}, k, {dice.randint(-2, 3)}, n)")
        box, (point, *_) = boxed(dice, "x", infinite=0.1)
        n = dice.randint(-4, 8)
        box["n"] = interval(n - dice.choice([0, 0, 2]), dice.choice([n, n, n + 3, None]))
        value = oracle.number(expr, {**point, "n": Fraction(n)})
        assert value is None or oracle.within(value, *enclose(unfold(expr), box)), (expr, box)
        return value is not None


def test_quadrature_holds_the_integral(for_cases, oracle):
    """The limits are in either order, and the integrand has a parameter, a kink or a jump."""

    @for_cases(percent=0.5)
    def _(dice):
        a, b, kink = (Fraction(dice.randint(-20, 20), 10) for _ in range(3))
        rough = dice.choice(["1", f"abs(t - {kink})", f"max(t, {kink})", f"floor((t - {kink})/9)"])
        body = f"{dice.term('tx', 2, ['sin', 'cos', 'exp', 'atan', 'erf'])}*{rough}"
        x, width = Fraction(dice.randint(1, 20), 10), dice.choice([0, Fraction(1, 100)])
        box = {"x": interval(x, x + width), "b": interval(b - width, b)}
        found = enclose(read_term(f"integral({body}, t, {a}, b)"), box, dice.choice([0, 8, 16]))
        if not found.bounded:
            return False
        integrand, mp = read_term(body), oracle.mp
        cuts = [a, *([kink] if min(a, b) < kink < max(a, b) else []), b]
        values = []

        def at(t):
            values.append(oracle.number(integrand, {"t": t, "x": x}))
            return values[-1] or 0

        with mp.workprec(60):
            path = [mp.mpf(cut.numerator) / cut.denominator for cut in cuts]
            value, error = mp.quad(at, path, method="gauss-legendre", maxdegree=4, error=True)
        if None in values or error > 1e-14:
            return False
        assert oracle.within(value, *found, 1e-11 * (1 + abs(value))), (body, a, box)
        return True


def test_printed_decimals_are_rounded_outward(for_cases, oracle):
    @for_cases(percent=2)
    def _(dice):
        expr = read_term(dice.term("", 2))
        value = oracle.number(expr, {})
        if value is None:
            return False
        (found,) = constant_enclosure(unfold(expr), digits=dice.choice([3, 12]))
        assert oracle.mp.mpf(found.lo) - 1e-50 <= value <= oracle.mp.mpf(found.hi) + 1e-50, expr
        return True
