"""A function on a segment: regular inside, with a value or a limit at each end."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

from proofaudit.verify.kernel import signs
from proofaudit.verify.kernel.conditions import Demand, bounds, defined, local_conditions
from proofaudit.verify.kernel.context import context
from proofaudit.verify.kernel.goal import Goal, Rejected, Side, demand
from proofaudit.verify.language.claim import Domain
from proofaudit.verify.language.expr import (
    INFINITY,
    MINUS_INFINITY,
    ZERO,
    Expr,
    Fact,
    at,
    is_infinite,
    is_integer,
    node,
    variable,
)
from proofaudit.verify.language.functions import FUNCTIONS


class Squeeze(NamedTuple):
    """Between an end and `near`, a function is within `gauge` of `limit`, and `gauge` vanishes."""

    limit: Expr
    gauge: Expr
    near: Expr


class Segment:
    """The variable of `domain` moves over it as a real, while the others stay fixed."""

    def __init__(self, goal: Goal, domain: Domain) -> None:
        self.domain, self.name = domain, domain.name
        lo, hi = domain.lo, domain.hi
        demand(self.name not in lo.free | hi.free, "an end depends on its own variable")
        demand(lo is not INFINITY and hi is not MINUS_INFINITY, "the segment is empty")
        self._goal = goal
        self.is_open = {
            False: domain.lo_open or is_infinite(lo),
            True: domain.hi_open or is_infinite(hi),
        }
        # Whoever uses the segment shows that these hold.
        self.nonempty: list[Fact] = []
        if not (is_infinite(lo) or is_infinite(hi)):
            self.nonempty = [Fact(hi - lo, ">" if any(self.is_open.values()) else ">=")]
        self.outside = goal.without(self.name).assuming(f for f in self.nonempty if f.expr.free)
        self.inside = self.outside.assuming(bounds(domain._replace(lo_open=True, hi_open=True)))

    def end(self, upper: bool) -> Expr:
        return self.domain.hi if upper else self.domain.lo

    def ends_defined(self) -> Iterator[Side]:
        for end in (self.domain.lo, self.domain.hi):
            if not is_infinite(end):
                yield from defined(end, self._goal)

    def contains(self, point: Expr) -> Iterator[Side]:
        for expr, relation in bounds(self.domain):
            yield Side(self._goal.claiming(at(expr, self.name, point), relation))

    def regular(self, function: Expr) -> Iterator[Side]:
        """Analytic inside, and continuous up to each closed end."""
        yield from self.ends_defined()
        yield from defined(function, self.inside, Demand(frozenset([self.name]), analytic=True))
        for upper, is_open in self.is_open.items():
            if not is_open:
                yield from self._continuous(function, self.end(upper))

    def _continuous(self, function: Expr, point: Expr) -> Iterator[Side]:
        outside = self.outside.reserving(variable(self.name), point)
        for side in defined(function, outside, Demand(frozenset([self.name]))):
            yield Side(side.goal.at(self.name, point))

    def end_value(
        self, function: Expr, upper: bool, squeeze: Squeeze | None = None
    ) -> Generator[Side, None, Expr]:
        """The limit of a `regular` function at one end, which may be infinite."""
        end = self.end(upper)
        if not self.is_open[upper]:
            return at(function, self.name, end)
        if squeeze is None:
            return (yield from self._limit(function, end))
        limit, gauge, near = squeeze
        demand(self.name not in limit.free | near.free, "a limit depends on its own variable")
        yield from defined(limit, self.outside)
        yield from defined(near, self.outside)
        if not is_infinite(end):
            yield Side(self.outside.claiming(end - near if upper else near - end, ">"))
        x = variable(self.name)
        close = self.inside.assuming([Fact(x - near if upper else near - x, ">")])
        yield from defined(gauge, close, Demand(frozenset([self.name]), analytic=True))
        vanishing = yield from self._limit(gauge, end)
        demand(not is_infinite(vanishing), "the gauge does not vanish")
        yield Side(self.outside.claiming(vanishing, "=="))
        yield Side(close.claiming(gauge - (function - limit), ">="))
        yield Side(close.claiming(gauge + (function - limit), ">="))
        return limit

    def _limit(self, expr: Expr, end: Expr) -> Generator[Side, None, Expr]:
        """The algebra of limits. Every indeterminate form is rejected."""
        if self.name not in expr.free or expr.op == "var":
            return at(expr, self.name, end)
        if expr.op not in FUNCTIONS:
            demand(not is_infinite(end), "no limit at infinity is known for an integral")
            yield from self._continuous(expr, end)
            return at(expr, self.name, end)
        if expr.op == "^" and self.name in expr.args[1].free:
            # Analytic inside, so the base is positive there.
            logarithm = expr.args[1] * node("log", expr.args[0])
            return (yield from self._limit(node("exp", logarithm), end))
        args = []
        for arg in expr.args:
            args.append((yield from self._limit(arg, end)))
        if expr.op == "neg":
            return -args[0]
        if any(map(is_infinite, args)):
            return self._at_infinity(expr, args)
        pole = self._pole(expr, args)
        if pole:
            return pole
        if expr.op == "^" and not is_integer(expr.args[1], self.outside.integers):
            facts = local_conditions(node("^", *args), frozenset(), Demand())
        else:
            moving = Demand(frozenset([self.name]))
            facts = local_conditions(node(expr.op, *args), self.outside.integers, moving)
        for fact in facts:
            yield Side(self.outside.claiming(*fact))
        return node(expr.op, *args)

    def _sign(self, expr: Expr) -> int:
        """1 or -1, for a finite limit that is not zero or for an infinite one."""
        if is_infinite(expr):
            return 1 if expr is INFINITY else -1
        mask = context(self.inside if self.name in expr.free else self.outside).full_sign(expr)
        demand(mask in (signs.POSITIVE, signs.NEGATIVE), "a limit is indeterminate")
        return 1 if mask == signs.POSITIVE else -1

    def _pole(self, expr: Expr, args: list[Expr]) -> Expr | None:
        vanishes = context(self.outside).is_zero
        if expr.op == "log" and vanishes(args[0]):
            return MINUS_INFINITY
        if expr.op == "/" and vanishes(args[1]):
            return self._sign(args[0]) * self._sign(expr.args[1]) * INFINITY
        if expr.op == "^" and vanishes(args[0]):
            falling = context(self.outside).full_sign(args[1]) == signs.NEGATIVE
            return self._sign(expr) * INFINITY if falling else None
        return None

    def _at_infinity(self, expr: Expr, args: list[Expr]) -> Expr:
        a, b = args[0], args[-1]
        if expr.op in ("+", "-"):
            infinite = {x for x in (a, b if expr.op == "+" else -b) if is_infinite(x)}
            demand(len(infinite) == 1, "a limit is indeterminate")
            return infinite.pop()
        if expr.op == "/" and not is_infinite(a):
            return ZERO
        if expr.op == "*" or (expr.op == "/" and not is_infinite(b)):
            return self._sign(a) * self._sign(b) * INFINITY
        if expr.op == "^":
            if self._sign(b) < 0:
                return ZERO
            return INFINITY if a is INFINITY else self._parity(b) * INFINITY
        limit = FUNCTIONS[expr.op].limits[a is INFINITY]
        if limit is None:
            raise Rejected("a limit is indeterminate")
        return limit

    @staticmethod
    def _parity(exponent: Expr) -> int:
        value = exponent.value
        if value is None or value.q != 1:
            raise Rejected("a limit is indeterminate")
        return -1 if value.p % 2 else 1
