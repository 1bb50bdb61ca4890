"""The laws and special values of the remaining functions, and the test for zero."""

from fractions import Fraction

from flint import fmpq, fmpz

from proofaudit.verify.kernel import polynomial as pl
from proofaudit.verify.kernel import signs
from proofaudit.verify.kernel.algebra import Algebra
from proofaudit.verify.kernel.goal import demand
from proofaudit.verify.kernel.polynomial import Poly
from proofaudit.verify.language.expr import ONE, PI, Expr, node
from proofaudit.verify.language.functions import FUNCTIONS, SINES

_PI = ((PI, 1),)
_MINUS_ONE = -ONE
_I = pl.term([(_MINUS_ONE, Fraction(1, 2))])
_WAVES = ("sin", "cos")
_MAX_SHIFT = 60
_MAX_FACTORIAL = 3_000


def _cosine_and_sine(angle: Expr) -> tuple[Expr, Expr]:
    """Of asin(u) or atan(u), whose cosine is not negative."""
    (u,) = angle.args
    if angle.op == "asin":
        return node("sqrt", 1 - u**2), u
    return 1 / node("sqrt", 1 + u**2), u / node("sqrt", 1 + u**2)


class Identities(Algebra):
    def special(self, expr: Expr) -> Poly:
        definition = FUNCTIONS[expr.op].definition
        if definition:
            return self.normal(definition(*expr.args))
        if expr.op in ("min", "max"):
            return self._extreme(expr)
        argument = self.normal(expr.args[0])
        match expr.op:
            case "abs" if signs.within(self.sign(expr.args[0]), signs.NONNEGATIVE):
                return argument
            case "abs" if signs.within(self.sign(-expr.args[0]), signs.NONNEGATIVE):
                return pl.scale(argument, -1)
            case "sin" | "cos":
                return self._sine(self.expand(argument), fmpq(expr.op == "cos", 2))
            case "asin" | "atan" | "erfc" | "abs":
                return self._symmetric(expr.op, self.factor(argument))
            case "gamma":
                return self._gamma(self.expand(argument))
            case "floor":
                return self._floor(self.expand(argument))
        return self._applied(expr.op, argument)

    def _applied(self, op: str, *args: Poly) -> Poly:
        return pl.atom(node(op, *[pl.to_expr(self.factor(arg)) for arg in args]))

    def _mask(self, poly: Poly) -> int:
        return self.term_sign(self.factor(poly))

    def _extreme(self, expr: Expr) -> Poly:
        a, b = map(self.normal, expr.args)
        mask = self.sign(node("-", *expr.args)) & self._mask(pl.add(a, pl.scale(b, -1)))
        if signs.within(mask, signs.NONNEGATIVE):
            return a if expr.op == "max" else b
        if signs.within(mask, signs.NONPOSITIVE):
            return b if expr.op == "max" else a
        return self._applied(expr.op, *sorted((a, b), key=lambda poly: pl.to_expr(poly).key))

    def _symmetric(self, op: str, single: Poly) -> Poly:
        if not single:
            return pl.constant(op == "erfc")
        mask = self.term_sign(single)
        if not signs.within(mask, signs.NONNEGATIVE) and (
            signs.within(mask, signs.NONPOSITIVE) or pl.leading(single) < 0
        ):
            single = pl.scale(single, -1)
            mirrored = self._on_one_side(op, single, signs.flipped(mask))
            if op == "abs":
                return mirrored
            return pl.add(pl.constant(2 * (op == "erfc")), pl.scale(mirrored, -1))
        return self._on_one_side(op, single, mask)

    def _on_one_side(self, op: str, single: Poly, mask: int) -> Poly:
        if op == "abs" and signs.within(mask, signs.NONNEGATIVE):
            return single
        if op in ("asin", "atan") and not pl.to_expr(single).free:
            for turn, sine in SINES.items():
                cosine = SINES[fmpq(1, 2) - turn] if op == "atan" else ONE
                if pl.multiply(single, self.normal(cosine)) == self.normal(sine):
                    return pl.scale(pl.atom(PI), turn)
        return self._applied(op, single)

    def _sine(self, angle: Poly, shift: fmpq) -> Poly:
        """sin(angle + shift * pi), with the multiple of pi brought into [0, 1/2)."""
        turn = angle.get(_PI, 0) + shift
        rest = {monomial: value for monomial, value in angle.items() if monomial != _PI}
        if rest and pl.leading(rest) < 0:
            rest, turn = pl.scale(rest, -1), 1 - turn
        quarters = (2 * turn).floor()
        turn -= fmpq(quarters, 2)
        sign, op = -1 if quarters % 4 >= 2 else 1, "cos" if quarters % 2 else "sin"
        if not rest:
            op, turn = "sin", fmpq(1, 2) - turn if op == "cos" else turn
            if turn in SINES:
                return pl.scale(self.normal(SINES[turn]), sign)
        inner = pl.to_expr(pl.add(rest, pl.scale(pl.atom(PI), turn)))
        if inner.op in ("asin", "atan"):
            return pl.scale(self.normal(_cosine_and_sine(inner)[op == "sin"]), sign)
        return pl.scale(pl.atom(node(op, inner)), sign)

    def _gamma(self, u: Poly) -> Poly:
        """gamma(u + 1) = u gamma(u). A step down is taken only onto a positive argument."""
        offset = u.get((), fmpq(0))
        if not any(u) and offset.q <= 2 and 0 < offset < _MAX_FACTORIAL:
            n = int(offset.floor())
            if offset.q == 1:
                return pl.constant(fmpq(fmpz.fac_ui(n - 1)))
            return pl.term([(PI, Fraction(1, 2))], fmpq(fmpz.fac_ui(2 * n), 4**n * fmpz.fac_ui(n)))
        if abs(offset) < _MAX_SHIFT:
            below = pl.add(u, pl.constant(-1))
            if offset >= 1 and self._mask(below) == signs.POSITIVE:
                return pl.multiply(self.factor(below), self._gamma(below))
            if offset < 0 or (offset == 0 and self._mask(u) != signs.POSITIVE):
                return pl.multiply(self.power(u, -1), self._gamma(pl.add(u, pl.constant(1))))
        return self._applied("gamma", u)

    def _floor(self, u: Poly) -> Poly:
        whole = {m: value for m, value in u.items() if value.q == 1 and self.is_whole(m)}
        rest = {monomial: value for monomial, value in u.items() if monomial not in whole}
        if not any(rest):
            return pl.add(whole, pl.constant(fmpq(rest.get((), fmpq(0)).floor())))
        for k in self.nearby_integers(pl.to_expr(rest)):
            above, beyond = (self._mask(pl.add(rest, pl.constant(-n))) for n in (k, k + 1))
            if signs.within(above, signs.NONNEGATIVE) and signs.within(beyond, signs.NEGATIVE):
                return pl.add(whole, pl.constant(k))
        return pl.add(whole, self._applied("floor", rest))

    def is_whole(self, monomial: pl.Monomial) -> bool:
        raise NotImplementedError

    def nearby_integers(self, expr: Expr) -> range:
        raise NotImplementedError

    def is_zero(self, expr: Expr) -> bool:
        """Sines and cosines are written through exp(iu), which turns every addition formula
        into a law of powers."""
        common, poly = self.numerator(self.normal(expr))
        poly = pl.multiply(poly, pl.term((a, 1) for a, e in common if a.op in _WAVES and e > 0))
        atoms = {atom for monomial in poly for atom, _ in monomial}
        if not any(atom.op in _WAVES for atom in atoms):
            return not poly or not self._with_merged_exponents(poly)
        parts = []
        for monomial, coefficient in poly.items():
            part = pl.constant(coefficient)
            for atom, exponent in monomial:
                if atom.op in _WAVES and exponent.denominator == 1:
                    part = pl.multiply(part, pl.whole_power(self._euler(atom), int(exponent)))
                else:
                    part = pl.multiply(part, pl.term([(atom, exponent)]))
            parts.append(part)
        terms = pl.add(*parts).items()
        return not self.numerator(pl.add(*[self._in_radicals(*term) for term in terms]))[1]

    def _with_merged_exponents(self, poly: Poly) -> Poly:
        """Divided by one term's exponential, with each exponent then put over one denominator."""
        exponents = [
            pl.add(
                *[
                    pl.scale(self.normal(a.args[0]), pl.as_rational(e))
                    for a, e in m
                    if a.op == "exp"
                ]
            )
            for m in poly
        ]
        if not any(
            e < 0 for exponent in exponents for m in exponent for a, e in m if a in self.sums
        ):
            return poly
        parts = []
        for (monomial, value), exponent in zip(poly.items(), exponents, strict=True):
            merged = self.exp(self.factor(pl.add(exponent, pl.scale(exponents[0], -1))))
            parts.append(
                pl.multiply(merged, pl.term((p for p in monomial if p[0].op != "exp"), value))
            )
        return self.numerator(pl.add(*parts))[1]

    def _in_radicals(self, monomial: pl.Monomial, coefficient: fmpq) -> Poly:
        """exp(i k pi/12) is the k-th power of exp(i pi/3) exp(-i pi/4)."""
        k = 12 * dict(monomial).get(_MINUS_ONE, 0)
        if k.denominator != 1 or k % 6 == 0:
            return {monomial: coefficient}
        unit = pl.constant(1)
        for turn in (fmpq(1, 3), fmpq(-1, 4)):
            sine = pl.multiply(_I, self._sine({}, turn))
            unit = pl.multiply(unit, pl.add(self._sine({}, turn + fmpq(1, 2)), sine))
        rest = pl.term([power for power in monomial if power[0] is not _MINUS_ONE], coefficient)
        return pl.multiply(rest, pl.whole_power(unit, int(k)))

    def _euler(self, atom: Expr) -> Poly:
        angle = self.expand(self.normal(atom.args[0]))
        forward, backward = self._turned(angle), self._turned(pl.scale(angle, -1))
        if atom.op == "cos":
            return pl.scale(pl.add(forward, backward), fmpq(1, 2))
        return pl.multiply(pl.add(forward, pl.scale(backward, -1)), pl.scale(_I, fmpq(-1, 2)))

    def _turned(self, angle: Poly) -> Poly:
        """exp(i * angle). The atom cis(m) to the power q stands for exp(i q m)."""
        result = pl.constant(1)
        for monomial, value in angle.items():
            part = pl.to_expr({monomial: pl.UNIT})
            if part.op in ("asin", "atan") and value.q == 1:
                demand(abs(value) < _MAX_SHIFT, "an angle is too large to write out")
                cosine, sine = map(self.normal, _cosine_and_sine(part))
                unit = pl.add(cosine, pl.multiply(pl.scale(_I, 1 if value > 0 else -1), sine))
                result = pl.multiply(result, pl.whole_power(unit, abs(int(value.p))))
            else:
                base = _MINUS_ONE if part is PI else node("cis", part)
                result = pl.multiply(result, pl.term([(base, pl.as_exponent(value))]))
        return result
