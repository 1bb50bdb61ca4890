"""The best constant that could stand in a proved claim. Floats propose it; the kernel proves it."""

import math
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from proofaudit.verify.documents.decimals import exact_text, rounded
from proofaudit.verify.documents.knobs import Break, Knob, significant_digits
from proofaudit.verify.documents.results import FALSE, Slack
from proofaudit.verify.documents.tasks import Decide
from proofaudit.verify.errors import InputError
from proofaudit.verify.kernel.result import Enclosure, Result, Verdict
from proofaudit.verify.language.claim import Claim, Comparison
from proofaudit.verify.language.expr import Expr, fresh_name
from proofaudit.verify.language.grammar import parse
from proofaudit.verify.language.printer import to_text
from proofaudit.verify.search import prover

# A sharper constant is a courtesy, so each attempt gets a small share of a claim's budget.
BUDGET = 400_000
_MAX_KNOBS = 3
_MAX_MAGNITUDE_BITS = 900


def sides(claim: Claim) -> tuple[Enclosure, Enclosure] | None:
    """The values of both sides of a single inequality between numbers."""
    left, relation, right = claim.links[0]
    if len(claim.links) > 1 or left.free or right.free or relation == "==":
        return None
    low, high = prover.enclosure(left), prover.enclosure(right)
    return (low, high) if low and high else None


def slacks(
    result: Result,
    constants: Iterable[str],
    hints: tuple[str, ...],
    decide: Decide,
    timeout: float | None,
) -> tuple[Slack, ...]:
    """One for each number that bounds the proved claim."""
    found = []
    for knob, constant in list(_knobs(result.claim, set(constants)))[:_MAX_KNOBS]:
        if fits_a_float(knob) and (nearest := knob.nearest_break()):
            digits = max(4, min(9, significant_digits(knob.value) + 2))
            best, proved = _best(knob, nearest, digits, hints) or (knob.value, None)
            past = next(knob.just_past(nearest, digits))
            refuted = knob.decided_at(past, nearest, decide, timeout)
            beyond = exact_text(past) if refuted is not None and refuted.verdict in FALSE else None
            if best != knob.value or beyond:
                printed, room = exact_text(knob.value), exact_text(abs(best - knob.value))
                found.append(Slack(constant, printed, exact_text(best), room, proved, beyond))
    return tuple(found)


def fits_a_float(knob: Knob) -> bool:
    return max(abs(knob.value.numerator), knob.value.denominator).bit_length() < _MAX_MAGNITUDE_BITS


def _best(
    knob: Knob, nearest: Break, digits: int, hints: tuple[str, ...]
) -> tuple[Fraction, Result] | None:
    inward = math.floor if nearest.direction > 0 else math.ceil
    candidates = [rounded(nearest.value, n, inward) for n in (digits, digits - 1, digits - 2)]
    for value in dict.fromkeys(candidates):
        if (value - knob.value) * nearest.direction <= 0:
            break
        # The author's hints may suit only the printed number.
        for attempt in dict.fromkeys([hints, ()]):
            try:
                result = prover.prove_only(knob.set_to(value), hints=attempt, budget=BUDGET)
            except InputError:
                continue
            if result.verdict is Verdict.PROVED:
                return value, result
    return None


def _knobs(claim: Claim, constants: set[str]) -> Iterator[tuple[Knob, str | None]]:
    """A side that is a number; failing that, a printed constant that the text names once."""
    text, tree = parse(claim.text, "claim")
    chains: list[Any] = tree.children
    pairs = [
        pair
        for chain in chains
        for pair in zip(chain.children[:-1:2], chain.children[2::2], strict=True)
    ]
    seen: set[str] = set()
    for link, pair in zip(claim.links, pairs, strict=True):
        if link.relation in ("==", "!="):
            continue
        for side, written in reversed(list(zip((link.left, link.right), pair, strict=True))):
            if isinstance(written, str) and written in constants:
                if written not in seen:
                    yield Knob(claim, str(written)), str(written)
                seen.add(written)
                break
            if side.value != 0 and _is_literal(written):
                seen.add(to_text(side))
                yield _literal_knob(claim, link, side), None
                break
    if not seen and any(link.relation not in ("==", "!=") for link in claim.links):
        words = re.findall(r"(?<![\w.])[^\W\d]\w*", text)
        yield from ((Knob(claim, w), w) for w in words if w in constants and words.count(w) == 1)


def _is_literal(written: Any) -> bool:
    if getattr(written, "data", "") == "negative":
        written = written.children[-1]
    return getattr(written, "type", "") == "NUMBER"


def _literal_knob(claim: Claim, link: Comparison, side: Expr) -> Knob:
    """The link alone, with a name in place of its number."""
    scope = claim.scope()
    name = fresh_name("bound", {*scope.lets, *scope.variables, *re.findall(r"\w+", str(link))})
    left, right = (to_text(link.left), name) if side is link.right else (name, to_text(link.right))
    lets = [f"{name} = {to_text(side)}", *claim.let]
    return Knob(Claim(f"{left} {link.relation} {right}", claim.for_, claim.assume, lets), name)
