"""Sums of monomials over atoms, with rational exponents.

An atom with a negative exponent is not zero, and one with a fractional exponent is not negative
(but for -1, whose powers are points of the unit circle). So exponents add.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import floor, gcd, lcm

from flint import fmpq, fmpq_mpoly_ctx, fmpz

from proofaudit.verify.kernel.goal import demand
from proofaudit.verify.kernel.work import spend
from proofaudit.verify.language.expr import (
    HALF,
    MAX_EXACT_BITS,
    ONE,
    ZERO,
    E,
    Expr,
    node,
    number,
    total,
)

Exponent = int | Fraction
Monomial = tuple[tuple[Expr, Exponent], ...]
Poly = dict[Monomial, fmpq]

UNIT = fmpq(1)
_MAX_PRODUCT = 400_000
_MAX_FACTORED_TERMS = 3_000
_MAX_FACTORED_DEGREE = 80


def as_exponent(value: fmpq) -> Exponent:
    return int(value.p) if value.q == 1 else Fraction(int(value.p), int(value.q))


def as_rational(exponent: Exponent) -> fmpq:
    return fmpq(exponent.numerator, exponent.denominator)


def constant(value: fmpq | int) -> Poly:
    return {(): fmpq(value)} if value else {}


def rational_power(base: fmpq, n: int) -> fmpq:
    if abs(base) == 1:
        return base ** (n % 2)
    demand(base.height_bits() * abs(n) < MAX_EXACT_BITS, "a power is too large to write out")
    return base**n


def term(powers: Iterable[tuple[Expr, Exponent]], coefficient: fmpq = UNIT) -> Poly:
    """One term. Whole powers of numbers move into the coefficient."""
    merged: dict[Expr, Exponent] = {}
    for atom, exponent in powers:
        merged[atom] = merged[atom] + exponent if atom in merged else exponent
    kept = []
    for atom, exponent in merged.items():
        if atom.value is not None:
            coefficient = coefficient * rational_power(atom.value, floor(exponent))
            exponent -= floor(exponent)
        if exponent:
            kept.append((atom, exponent.numerator if exponent.denominator == 1 else exponent))
    kept.sort(key=lambda power: power[0].key)
    return {tuple(kept): coefficient} if coefficient else {}


def atom(expr: Expr) -> Poly:
    return {((expr, 1),): UNIT}


def add(*polys: Poly) -> Poly:
    result: Poly = {}
    for poly in polys:
        spend(1 + len(poly))
        for monomial, coefficient in poly.items():
            result[monomial] = result[monomial] + coefficient if monomial in result else coefficient
    return {monomial: value for monomial, value in result.items() if value}


def scale(poly: Poly, factor: fmpq | int) -> Poly:
    return {monomial: value * factor for monomial, value in poly.items()} if factor else {}


def multiply(a: Poly, b: Poly) -> Poly:
    demand(len(a) * len(b) < _MAX_PRODUCT, "a product is too large to write out")
    if len(b) == 1 and () in b:
        a, b = b, a
    bits = sum(max(map(fmpq.height_bits, poly.values()), default=0) for poly in (a, b))
    demand(bits < 4 * MAX_EXACT_BITS, "a number is too large to write out")
    if len(a) == 1 and () in a:
        spend(len(b) * (bits // 200))
        return scale(b, a[()])
    spend(len(a) * len(b) * (5 + bits // 200))
    return add(*[term(m + n, x * y) for m, x in a.items() for n, y in b.items()])


def whole_power(poly: Poly, n: int) -> Poly:
    demand(0 <= n < 2_000, "a power is too large to write out")
    result = constant(1)
    for _ in range(n):
        result = multiply(result, poly)
    return result


def prime_powers(value: fmpq) -> list[tuple[Expr, Exponent]]:
    """A positive rational as a product. A factor too hard to split stays whole."""
    powers: list[tuple[Expr, Exponent]] = []
    for part, sign in ((value.p, 1), (value.q, -1)):
        spend(20 + int(part.bit_length()))
        factors = part.factor_smooth(12) if part.bit_length() < 1000 else [(part, 1)]
        powers += [(number(fmpq(prime)), sign * int(count)) for prime, count in factors]
    return powers


def _order(monomial: Monomial) -> list[tuple[int, Exponent]]:
    return [(atom.key, exponent) for atom, exponent in monomial]


def leading(poly: Poly) -> fmpq:
    return poly[max(poly, key=_order)]


def primitive(poly: Poly) -> tuple[fmpq, Poly]:
    """Splits off a rational so that coprime integers remain, the leading one positive."""
    top, bottom = fmpz(0), fmpz(1)
    for value in poly.values():
        top, bottom = top.gcd(value.p), bottom.lcm(value.q)
    content = fmpq(top if leading(poly) > 0 else -top, bottom)
    return content, scale(poly, 1 / content)


def is_exponential(atom: Expr) -> bool:
    return atom is E or atom.op == "exp"


def irreducibles(poly: Poly) -> tuple[fmpq, list[tuple[Poly, int]]]:
    """FLINT's factorization, reading roots of atoms as independent variables. An identity
    between polynomials stays true whatever is put in for the variables."""
    exponents: dict[Expr, set[Exponent]] = {}
    for monomial in poly:
        for base, exponent in monomial:
            exponents.setdefault(base, set()).add(exponent)
    linear = all(len(monomial) <= 1 and all(e == 1 for _, e in monomial) for monomial in poly)
    if linear or len(poly) > _MAX_FACTORED_TERMS:
        return UNIT, [(poly, 1)]
    generators: list[tuple[Expr, Exponent]] = []
    place: dict[tuple[Expr, Exponent], tuple[int, int]] = {}
    for base in sorted(exponents, key=lambda base: base.key):
        seen = sorted(exponents[base])
        top = gcd(*[e.numerator for e in seen]) if is_exponential(base) else 1
        root = Fraction(top, lcm(*[e.denominator for e in seen]))
        if seen[-1] <= _MAX_FACTORED_DEGREE * root:
            place |= {(base, e): (len(generators), int(e / root)) for e in seen}
            generators.append((base, root))
        else:
            place |= {(base, e): (len(generators) + i, 1) for i, e in enumerate(seen)}
            generators += [(base, e) for e in seen]
    spend(100 + 15 * len(poly) * len(generators))
    vectors = {}
    for monomial, coefficient in poly.items():
        vector = [0] * len(generators)
        for index, degree in map(place.__getitem__, monomial):
            vector[index] = degree
        vectors[tuple(vector)] = coefficient
    content, factors = fmpq_mpoly_ctx.get(("x", len(generators))).from_dict(vectors).factor()
    if len(factors) == 1 and factors[0][1] == 1:
        return UNIT, [(poly, 1)]

    def back(vector: Iterable[int], coefficient: fmpq) -> Poly:
        pairs = zip(generators, vector, strict=True)
        return term([(base, root * int(n)) for (base, root), n in pairs if n], coefficient)

    return content, [(add(*[back(*t) for t in f.terms()]), int(n)) for f, n in factors]


def to_expr(poly: Poly) -> Expr:
    spend(2 + 15 * len(poly))
    ordered = sorted(poly.items(), key=lambda item: _order(item[0]))
    plus = [_term_expr(monomial, value) for monomial, value in ordered if value > 0]
    minus = [_term_expr(monomial, -value) for monomial, value in ordered if value < 0]
    return total(plus) - total(minus) if poly else ZERO


def _term_expr(monomial: Monomial, coefficient: fmpq) -> Expr:
    top, bottom, exponential = number(coefficient), ONE, ZERO
    for base, exponent in monomial:
        size = number(abs(as_rational(exponent)))
        if is_exponential(base):
            part = size * (ONE if base is E else base.args[0])
            exponential = exponential + part if exponent > 0 else exponential - part
        elif exponent > 0:
            top *= node("sqrt", base) if size is HALF else base**size
        else:
            bottom *= node("sqrt", base) if size is HALF else base**size
    return (top if exponential is ZERO else top * node("exp", exponential)) / bottom
