"""The one form of goal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from proofaudit.verify.language.expr import Expr, Fact, at, fresh_name, total
from proofaudit.verify.language.printer import to_text


class Rejected(Exception):
    """A rule does not apply, or a certificate does not establish its claim."""


class Goal(NamedTuple):
    """For all reals, with `integers` integral: where every fact has a value and is true, and
    the claim has a value, the claim is true.

    A goal is silent where its claim has no value, so a rule must show that every term it
    introduces has one. Inside the kernel a power has a value whenever any reading gives it
    one, so a change of variable cannot take a value away.
    """

    facts: tuple[Fact, ...]
    integers: frozenset[str]
    claim: Fact

    def claiming(self, expr: Expr, relation: str) -> Goal:
        return Goal(self.facts, self.integers, Fact(expr, relation))

    def assuming(self, facts: Iterable[Fact], integers: Iterable[str] = ()) -> Goal:
        together = tuple(dict.fromkeys((*self.facts, *facts)))
        return Goal(together, self.integers.union(integers), self.claim)

    def without(self, name: str) -> Goal:
        """Forgets all that is known of one variable."""
        facts = tuple(fact for fact in self.facts if name not in fact.expr.free)
        return Goal(facts, self.integers - {name}, self.claim)

    def at(self, name: str, value: Expr) -> Goal:
        facts = [Fact(at(expr, name, value), relation) for expr, relation in self.facts]
        claim = Fact(at(self.claim.expr, name, value), self.claim.relation)
        return Goal(tuple(facts), self.integers - {name}, claim)

    def reserving(self, *terms: Expr) -> Goal:
        """For side conditions: no fresh variable will take a name from these terms."""
        return self.claiming(total([self.claim.expr, *terms]), self.claim.relation)

    def names(self) -> frozenset[str]:
        return self.claim.expr.free.union(self.integers, *(fact.expr.free for fact in self.facts))

    def fresh(self, wanted: str, *others: Expr) -> str:
        return fresh_name(wanted, self.names().union(*(other.free for other in others)))


class Side(NamedTuple):
    """A side condition. It needs no proof when it is evident."""

    goal: Goal


Subgoals = Iterator[Goal | Side]


def demand(condition: object, reason: str) -> None:
    if not condition:
        raise Rejected(reason)


def shown(fact: Fact) -> str:
    text = to_text(fact.expr) if fact.expr.size < 200 else "a long expression"
    return f"{text} to converge" if fact.relation == "converges" else f"{text} {fact.relation} 0"
