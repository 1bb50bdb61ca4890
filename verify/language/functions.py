"""Every operator and function of the claim language, each defined in one place."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flint import arb, arb_series, fmpq

from proofaudit.verify.language import interval as iv
from proofaudit.verify.language.expr import HALF, INFINITY, ONE, PI, ZERO, Expr, Fact, node, number
from proofaudit.verify.language.interval import NONNEGATIVE, REALS, UNIT, Interval

Jet = Any  # an Arb ball, or a power series of balls


def _everywhere(*_: Expr) -> list[Fact]:
    return []


@dataclass(frozen=True)
class Function:
    """One with no `enclose` is shorthand, and is unfolded into its `definition` before use."""

    latex: str  # a format string over the arguments
    arity: int = 1
    domain: Callable[..., list[Fact]] = _everywhere  # holds exactly where it is defined
    smooth: Callable[..., list[Fact]] | None = None  # where it is analytic; by default, `domain`
    enclose: Callable[..., Interval] | None = None
    jet: Callable[..., Jet] | None = None  # believed only where `smooth` holds
    partials: Callable[..., list[Expr]] | None = None
    definition: Callable[..., Expr] | None = None  # an identity on the whole domain
    continuous: bool = True  # on its domain
    sign: str = ""  # "positive", or "odd" if it is odd and has its argument's sign
    limits: tuple[Expr | None, Expr | None] = (None, None)  # at -oo and at +oo


def head(jet: Jet) -> arb:
    return jet[0] if isinstance(jet, arb_series) else jet


def _positive(u: Expr) -> list[Fact]:
    return [Fact(u, ">")]


def _within_unit(relation: str) -> Callable[[Expr], list[Fact]]:
    return lambda u: [Fact(1 - u, relation), Fact(1 + u, relation)]


def _off_poles(u: Expr) -> list[Fact]:
    return [Fact(node("max", u, node("abs", node("sin", PI * u))), ">")]


def power_domain(base: Expr, exponent: Expr, integer: bool) -> list[Fact]:
    """The domain of `^`, which depends on whether the exponent is an `integer` by its form."""
    known = exponent.value
    if integer and known is not None:
        return [] if known >= 0 else [Fact(base, "!=")]
    if integer:
        return [Fact(node("max", node("abs", base), exponent + 1), ">")]
    if known is not None:
        return [Fact(base, ">=" if known > 0 else ">")]
    return [Fact(base, ">="), Fact(node("max", base, exponent), ">")]


def _either(switch: Jet, positive: Jet, negative: Jet) -> Jet:
    """The branch that the sign of `switch` picks."""
    if not (head(switch) > 0 or head(switch) < 0):
        raise ValueError("the branch is not known")
    return positive if head(switch) > 0 else negative


def _step(u: Expr) -> Expr:
    """1 where u > 0 and 0 where u < 0."""
    return (1 + u / node("abs", u)) / 2


def _tangent(a: Interval) -> Interval:
    cosine = iv.wave(arb.cos, 0, a)
    if cosine.lo > 0 or cosine.hi < 0:
        return iv.increasing(arb.tan, a)
    return iv.divide(iv.wave(arb.sin, 0.5, a), cosine)


def _right_angles() -> Interval:
    return Interval(iv.down(-arb.pi() / 2), iv.up(arb.pi() / 2))


def _gamma(a: Interval) -> Interval:
    if a.lo == a.hi or a.lo < 0:
        return iv.around(a.ball().gamma())
    return iv.exp(iv.log_gamma(a))


def _trigamma(a: Interval) -> Interval:
    """Hurwitz's zeta(2, x), which is positive and falls."""
    values = iv.negate(NONNEGATIVE)
    return iv.negate(iv.increasing(lambda x: -arb(2).zeta(x), a, values, NONNEGATIVE))


def _exp(u: Expr) -> Expr:
    return node("exp", u)


def _call(method: str) -> Callable[[Jet], Jet]:
    return operator.methodcaller(method)


FUNCTIONS: dict[str, Function] = {
    "+": Function("{} + {}", 2, enclose=iv.add, jet=operator.add, partials=lambda a, b: [ONE, ONE]),
    "-": Function(
        "{} - {}", 2, enclose=iv.subtract, jet=operator.sub, partials=lambda a, b: [ONE, -ONE]
    ),
    "neg": Function("-{}", enclose=iv.negate, jet=operator.neg, partials=lambda u: [-ONE]),
    "*": Function(
        r"{} \cdot {}", 2, enclose=iv.multiply, jet=operator.mul, partials=lambda a, b: [b, a]
    ),
    "/": Function(
        r"\frac{{{}}}{{{}}}",
        2,
        domain=lambda a, b: [Fact(b, "!=")],
        enclose=iv.divide,
        jet=operator.truediv,
        partials=lambda a, b: [1 / b, -(a / b**2)],
    ),
    "^": Function(
        "{{{}}}^{{{}}}",
        2,
        smooth=lambda a, b: _positive(a),
        enclose=iv.power,
        jet=lambda a, b: (b * a.log()).exp(),
        partials=lambda a, b: [b * a ** (b - 1), a**b * node("log", a)],
    ),
    "sqrt": Function(
        r"\sqrt{{{}}}",
        domain=lambda u: [Fact(u, ">=")],
        smooth=_positive,
        enclose=lambda a: iv.increasing(arb.sqrt, a, NONNEGATIVE, NONNEGATIVE),
        jet=_call("sqrt"),
        partials=lambda u: [HALF / node("sqrt", u)],
        limits=(None, INFINITY),
        definition=lambda u: node("^", u, HALF),
    ),
    "exp": Function(
        r"\exp\left({}\right)",
        enclose=iv.exp,
        jet=_call("exp"),
        partials=lambda u: [_exp(u)],
        sign="positive",
        limits=(ZERO, INFINITY),
    ),
    "log": Function(
        r"\log\left({}\right)",
        domain=_positive,
        enclose=iv.log,
        jet=_call("log"),
        partials=lambda u: [1 / u],
        limits=(None, INFINITY),
    ),
    "ln": Function(r"\ln\left({}\right)", domain=_positive, definition=lambda u: node("log", u)),
    "log2": Function(
        r"\log_2\left({}\right)",
        domain=_positive,
        definition=lambda u: node("log", u) / node("log", number(2)),
    ),
    "log10": Function(
        r"\log_{{10}}\left({}\right)",
        domain=_positive,
        definition=lambda u: node("log", u) / node("log", number(10)),
    ),
    "sin": Function(
        r"\sin\left({}\right)",
        enclose=lambda a: iv.wave(arb.sin, 0.5, a),
        jet=_call("sin"),
        partials=lambda u: [node("cos", u)],
    ),
    "cos": Function(
        r"\cos\left({}\right)",
        enclose=lambda a: iv.wave(arb.cos, 0, a),
        jet=_call("cos"),
        partials=lambda u: [-node("sin", u)],
    ),
    "tan": Function(
        r"\tan\left({}\right)",
        domain=lambda u: [Fact(node("cos", u), "!=")],
        enclose=_tangent,
        jet=_call("tan"),
        partials=lambda u: [1 + node("tan", u) ** 2],
        definition=lambda u: node("sin", u) / node("cos", u),
    ),
    "asin": Function(
        r"\arcsin\left({}\right)",
        domain=_within_unit(">="),
        smooth=_within_unit(">"),
        enclose=lambda a: iv.increasing(arb.asin, a, _right_angles(), UNIT),
        jet=_call("asin"),
        partials=lambda u: [1 / node("sqrt", 1 - u**2)],
        sign="odd",
    ),
    "acos": Function(
        r"\arccos\left({}\right)",
        domain=_within_unit(">="),
        smooth=_within_unit(">"),
        enclose=lambda a: iv.increasing(
            lambda x: (-x).acos(), iv.negate(a), Interval(arb(0), iv.up(arb.pi())), UNIT
        ),
        jet=_call("acos"),
        partials=lambda u: [-1 / node("sqrt", 1 - u**2)],
        definition=lambda u: PI / 2 - node("asin", u),
    ),
    "atan": Function(
        r"\arctan\left({}\right)",
        enclose=lambda a: iv.increasing(arb.atan, a, _right_angles()),
        jet=_call("atan"),
        partials=lambda u: [1 / (1 + u**2)],
        sign="odd",
        limits=(-PI / 2, PI / 2),
    ),
    "sinh": Function(
        r"\sinh\left({}\right)",
        enclose=lambda a: iv.increasing(arb.sinh, a),
        jet=lambda u: (u.exp() - (-u).exp()) / 2,
        partials=lambda u: [node("cosh", u)],
        sign="odd",
        limits=(-INFINITY, INFINITY),
        definition=lambda u: (_exp(u) - _exp(-u)) / 2,
    ),
    "cosh": Function(
        r"\cosh\left({}\right)",
        enclose=lambda a: iv.increasing(arb.cosh, iv.absolute(a), Interval(arb(1), iv.UP)),
        jet=lambda u: (u.exp() + (-u).exp()) / 2,
        partials=lambda u: [node("sinh", u)],
        limits=(INFINITY, INFINITY),
        definition=lambda u: (_exp(u) + _exp(-u)) / 2,
    ),
    "tanh": Function(
        r"\tanh\left({}\right)",
        enclose=lambda a: iv.increasing(arb.tanh, a, UNIT),
        jet=lambda u: 1 - 2 / ((2 * u).exp() + 1),
        partials=lambda u: [1 - node("tanh", u) ** 2],
        sign="odd",
        limits=(-ONE, ONE),
        definition=lambda u: (_exp(2 * u) - 1) / (_exp(2 * u) + 1),
    ),
    "erf": Function(
        r"\operatorname{{erf}}\left({}\right)",
        enclose=lambda a: iv.increasing(arb.erf, a, UNIT),
        jet=_call("erf"),
        partials=lambda u: [2 * _exp(-(u**2)) / node("sqrt", PI)],
        sign="odd",
        limits=(-ONE, ONE),
        definition=lambda u: 1 - node("erfc", u),
    ),
    "erfc": Function(
        r"\operatorname{{erfc}}\left({}\right)",
        enclose=lambda a: iv.increasing(
            lambda x: (-x).erfc(), iv.negate(a), Interval(arb(0), arb(2))
        ),
        jet=_call("erfc"),
        partials=lambda u: [-2 * _exp(-(u**2)) / node("sqrt", PI)],
        sign="positive",
        limits=(number(2), ZERO),
    ),
    "gamma": Function(
        r"\Gamma\left({}\right)",
        domain=_off_poles,
        smooth=_positive,
        enclose=_gamma,
        jet=_call("gamma"),
        partials=lambda u: [node("gamma", u) * node("digamma", u)],
    ),
    "lgamma": Function(
        r"\log\Gamma\left({}\right)",
        domain=_positive,
        enclose=iv.log_gamma,
        jet=_call("lgamma"),
        partials=lambda u: [node("digamma", u)],
        definition=lambda u: node("log", node("gamma", u)),
    ),
    "digamma": Function(
        r"\psi\left({}\right)",
        domain=_positive,
        enclose=lambda a: iv.increasing(arb.digamma, a, REALS, NONNEGATIVE),
        jet=_call("digamma"),
        partials=lambda u: [node("trigamma", u)],
    ),
    "trigamma": Function(
        r"\psi'\left({}\right)",
        domain=_positive,
        enclose=_trigamma,
        jet=lambda u: _trigamma(iv.around(u)).ball(),
    ),
    "factorial": Function(
        r"\left({}\right)!",
        domain=lambda u: _off_poles(u + 1),
        definition=lambda u: node("gamma", u + 1),
    ),
    "binomial": Function(
        r"\binom{{{}}}{{{}}}",
        2,
        domain=lambda n, k: [Fact(n + 1, ">"), Fact(k + 1, ">"), Fact(n - k + 1, ">")],
        definition=lambda n, k: (
            node("gamma", n + 1) / (node("gamma", k + 1) * node("gamma", n - k + 1))
        ),
    ),
    "abs": Function(
        r"\left|{}\right|",
        smooth=lambda u: [Fact(u, "!=")],
        enclose=iv.absolute,
        jet=lambda u: _either(u, u, -u),
        partials=lambda u: [u / node("abs", u)],
        limits=(INFINITY, INFINITY),
    ),
    "min": Function(
        r"\min\left({}, {}\right)",
        2,
        smooth=lambda a, b: [Fact(node("-", a, b), "!=")],
        enclose=lambda a, b: Interval(min(a.lo, b.lo), min(a.hi, b.hi)),
        jet=lambda a, b: _either(a - b, b, a),
        partials=lambda a, b: [_step(b - a), _step(a - b)],
    ),
    "max": Function(
        r"\max\left({}, {}\right)",
        2,
        smooth=lambda a, b: [Fact(node("-", a, b), "!=")],
        enclose=lambda a, b: Interval(max(a.lo, b.lo), max(a.hi, b.hi)),
        jet=lambda a, b: _either(a - b, a, b),
        partials=lambda a, b: [_step(a - b), _step(b - a)],
    ),
    "floor": Function(
        r"\left\lfloor {} \right\rfloor",
        smooth=lambda u: [Fact(u - node("floor", u), ">")],
        enclose=lambda a: iv.increasing(arb.floor, a),
        jet=lambda u: head(u).floor(),
        partials=lambda u: [ZERO],
        continuous=False,
    ),
    "ceil": Function(r"\left\lceil {} \right\rceil", definition=lambda u: -node("floor", -u)),
}

# sin(q*pi) for the q in [0, 1/2] at which it has a short closed form.
SINES: dict[fmpq, Expr] = {
    fmpq(0): ZERO,
    fmpq(1, 6): HALF,
    fmpq(1, 4): node("sqrt", HALF),
    fmpq(1, 3): node("sqrt", number(3)) / 2,
    fmpq(1, 2): ONE,
}
