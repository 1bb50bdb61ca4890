"""The normal form: rational functions over atoms, with the laws of powers and logarithms.

A normal form has the value of its expression wherever the facts hold and the expression has a
value. A law with a side condition is used only when the signs at hand meet it.
"""

from collections.abc import Callable
from math import floor

from flint import fmpq

from proofaudit.verify.kernel import polynomial as pl
from proofaudit.verify.kernel import signs
from proofaudit.verify.kernel.calculus import opened, unrolled
from proofaudit.verify.kernel.goal import demand
from proofaudit.verify.kernel.polynomial import Exponent, Monomial, Poly
from proofaudit.verify.kernel.work import spend
from proofaudit.verify.language.expr import ZERO, E, Expr, fresh_name, is_infinite, node

Powers = list[tuple[Expr, Exponent]]


class Algebra:
    """Subclasses give the laws of the other functions, in `special`."""

    def __init__(self, sign: Callable[[Expr], int], constrained: frozenset[str]) -> None:
        self.sign = sign
        self._constrained = constrained
        # A sum under a root or in a denominator is an atom too.
        self.sums: dict[Expr, Poly] = {}
        self._normal: dict[Expr, Poly] = {}
        self._factored: dict[frozenset[tuple[Monomial, int, int]], Poly] = {}

    def forget(self) -> None:
        """Drops forms that were found with fewer signs known."""
        self._normal.clear()
        self._factored.clear()

    def special(self, expr: Expr) -> Poly:
        raise NotImplementedError

    def normal(self, expr: Expr) -> Poly:
        if expr not in self._normal:
            spend(4)
            self._normal[expr] = self._compute(expr)
        return self._normal[expr]

    def _compute(self, expr: Expr) -> Poly:
        if expr.value is not None:
            return pl.constant(expr.value)
        if not expr.args:
            return pl.atom(expr)
        if expr.op in ("integral", "sum"):
            return self._binder(expr)
        a, b = expr.args[0], expr.args[-1]
        match expr.op:
            case "+":
                return pl.add(self.normal(a), self.normal(b))
            case "-":
                return pl.add(self.normal(a), pl.scale(self.normal(b), -1))
            case "neg":
                return pl.scale(self.normal(a), -1)
            case "*":
                return pl.multiply(self.normal(a), self.normal(b))
            case "/":
                return pl.multiply(self.normal(a), self.power(self.normal(b), -1))
            case "^":
                return self._general_power(self.normal(a), self.expand(self.normal(b)))
            case "exp":
                return self.exp(self.normal(a))
            case "log":
                return self.log(self.normal(a))
        return self.special(expr)

    def _binder(self, expr: Expr) -> Poly:
        """An atom whose limits and body are in normal form. Nothing is known of its variable."""
        terms = unrolled(expr, 2_000) if expr.op == "sum" else None
        if terms is not None:
            return pl.add(*map(self.normal, terms))
        name = fresh_name("_t", self._constrained | expr.free)
        body = self.canonical(opened(expr, name))
        lo, hi = (end if is_infinite(end) else self.canonical(end) for end in expr.args[1:])
        if body is ZERO or (lo is hi and expr.op == "integral"):
            return {}
        return pl.atom(node(expr.op, body, lo, hi, name=name))

    def canonical(self, expr: Expr) -> Expr:
        return pl.to_expr(self.factor(self.normal(expr)))

    def expand(self, poly: Poly) -> Poly:
        """Multiplies out the whole positive powers of sums."""
        done, parts = {}, []
        for monomial, coefficient in poly.items():
            found = next(((a, e) for a, e in monomial if e >= 1 and a in self.sums), None)
            if found is None:
                done[monomial] = coefficient
                continue
            base, n = found[0], floor(found[1])
            rest = pl.term((*monomial, (base, -n)), coefficient)
            parts.append(pl.multiply(rest, pl.whole_power(self.sums[base], n)))
        return pl.add(done, self.expand(pl.add(*parts))) if parts else poly

    def numerator(self, poly: Poly) -> tuple[Powers, Poly]:
        """A common factor, and what it leaves: expanded, and with no negative exponent."""
        common: Powers = []
        while poly:
            rows = [dict(monomial) for monomial in poly]
            atoms = dict.fromkeys(atom for row in rows for atom in row)
            spend(len(rows) * len(atoms))
            least = [(a, e) for a in atoms if (e := min(row.get(a, 0) for row in rows))]
            common += least
            if least:
                poly = pl.add(*[_divided(m, least, value) for m, value in poly.items()])
            expanded = self.expand(poly)
            if expanded is poly:
                break
            poly = expanded
        return common, poly

    def factor(self, poly: Poly) -> Poly:
        """As one term, or as none if it is zero."""
        if len(poly) <= 1:
            return poly
        key = frozenset((monomial, int(c.p), int(c.q)) for monomial, c in poly.items())
        if key not in self._factored:
            common, rest = self.numerator(poly)
            content, factors = pl.irreducibles(rest) if len(rest) > 1 else (pl.UNIT, [(rest, 1)])
            result = pl.term(common, content)
            for factor, count in factors:
                result = pl.multiply(result, self.power(self._as_atom(factor), count))
            self._factored[key] = result
        return self._factored[key]

    def _as_atom(self, poly: Poly) -> Poly:
        """One term, whose atom is not negative if its sign is known."""
        if len(poly) <= 1:
            return poly
        content, poly = pl.primitive(poly)
        if signs.within(self.sign(pl.to_expr(poly)), signs.NONPOSITIVE):
            content, poly = -content, pl.scale(poly, -1)
        return pl.term([(self.wrapped(poly), 1)], content)

    def wrapped(self, poly: Poly) -> Expr:
        expr = pl.to_expr(poly)
        if poly != pl.atom(expr):
            self.sums[expr] = poly
        return expr

    def term_sign(self, single: Poly) -> int:
        if not single:
            return signs.ZERO
        ((monomial, coefficient),) = single.items()
        mask = signs.of_number(coefficient)
        for atom, e in monomial:
            mask = signs.times(mask, signs.of_power(self.sign(atom), e.numerator, e.denominator))
        return mask

    def power(self, base: Poly, exponent: Exponent) -> Poly:
        base = self.factor(base)
        if not base or not exponent:
            demand(exponent >= 0, "division by zero")
            return {} if exponent else pl.constant(1)
        ((monomial, coefficient),) = base.items()
        if exponent.denominator == 1:
            coefficient = pl.rational_power(coefficient, int(exponent))
            return pl.term([(atom, e * exponent) for atom, e in monomial], coefficient)
        powers = self._nonnegative_factors(monomial, coefficient, nonzero=exponent < 0)
        return pl.term([(atom, e * exponent) for atom, e in powers])

    def _nonnegative_factors(self, monomial: Monomial, coefficient: fmpq, nonzero: bool) -> Powers:
        """A term that is not negative, as a product of powers of atoms that are not negative.

        Factors of unknown sign stay together. Their product has the sign of the whole only if
        no other factor can vanish, so those that can stay with them.
        """
        strict, weak, unknown = pl.prime_powers(abs(coefficient)), Powers(), Powers()
        negative = coefficient < 0
        for atom, exponent in monomial:
            mask = self.sign(atom)
            vanishes = mask & signs.ZERO and exponent > 0 and not nonzero
            if exponent.denominator == 1 and not signs.within(mask, signs.NONNEGATIVE):
                if signs.within(mask, signs.NONPOSITIVE):
                    atom = self.wrapped(pl.scale(self.sums.get(atom) or pl.atom(atom), -1))
                    negative ^= exponent % 2 == 1
                elif exponent % 2 == 0:
                    atom = node("abs", atom)
                else:
                    unknown.append((atom, exponent))
                    continue
            (weak if vanishes else strict).append((atom, exponent))
        if not unknown and not negative:
            return strict + weak
        rest = self.expand(pl.term(unknown + weak, fmpq(-1 if negative else 1)))
        demand(rest and (len(rest) > 1 or () not in rest), "a root of a negative number")
        return [*strict, (self.wrapped(rest), 1)]

    def _general_power(self, base: Poly, exponent: Poly) -> Poly:
        whole = exponent.get((), fmpq(0))
        if not any(exponent):
            return self.power(base, pl.as_exponent(whole))
        base = self.factor(base)
        mask = self.term_sign(base)
        if not base and self.term_sign(self.factor(exponent)) == signs.POSITIVE:
            return {}
        if signs.within(mask, signs.POSITIVE):
            return self.exp(pl.multiply(exponent, self.log(base)))
        # b^(x + n) = b^x b^n needs b != 0.
        shift = int(whole.floor()) if signs.within(mask, signs.NONZERO) else 0
        rest = pl.to_expr(self.factor(pl.add(exponent, pl.constant(-shift))))
        return pl.multiply(pl.atom(node("^", pl.to_expr(base), rest)), self.power(base, shift))

    def exp(self, poly: Poly) -> Poly:
        powers = []
        for monomial, coefficient in self.expand(poly).items():
            argument = pl.to_expr({monomial: pl.UNIT})
            if argument.op == "log":
                atom = argument.args[0]
            elif argument.op == "lgamma":
                atom = node("gamma", *argument.args)
            else:
                atom = node("exp", argument) if monomial else E
            powers.append((atom, pl.as_exponent(coefficient)))
        return pl.term(powers)

    def log(self, poly: Poly) -> Poly:
        single = self.factor(poly)
        demand(single, "the logarithm of zero")
        ((monomial, coefficient),) = single.items()
        parts = []
        for atom, exponent in self._nonnegative_factors(monomial, coefficient, nonzero=True):
            if pl.is_exponential(atom):
                part = pl.constant(1) if atom is E else self.normal(atom.args[0])
            elif atom.op == "gamma" and self.sign(atom.args[0]) == signs.POSITIVE:
                part = pl.atom(node("lgamma", *atom.args))
            else:
                part = pl.atom(node("log", atom))
            parts.append(pl.scale(part, pl.as_rational(exponent)))
        return pl.add(*parts)


def _divided(monomial: Monomial, divisor: Powers, coefficient: fmpq) -> Poly:
    spend(5)
    return pl.term((*monomial, *[(atom, -exponent) for atom, exponent in divisor]), coefficient)
