"""Decides a claim: the search proposes a certificate, and the kernel gives the verdict."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from flint import arb

from proofaudit.verify.errors import InputError
from proofaudit.verify.kernel.calculus import unfold
from proofaudit.verify.kernel.check import CONCLUSIONS, check
from proofaudit.verify.kernel.context import context
from proofaudit.verify.kernel.decimals import DIGITS, constant_enclosure, rounded
from proofaudit.verify.kernel.goal import Goal, Rejected
from proofaudit.verify.kernel.result import Enclosure, Proof, Result, Verdict
from proofaudit.verify.kernel.rules import definedness, instance, whole_claim
from proofaudit.verify.kernel.work import OutOfWork, meter, workspace
from proofaudit.verify.language.claim import Claim, Texts, as_texts
from proofaudit.verify.language.expr import ZERO, Expr, Fact
from proofaudit.verify.language.interval import around
from proofaudit.verify.language.printer import to_text
from proofaudit.verify.language.scope import Scope
from proofaudit.verify.search import refuter
from proofaudit.verify.search.advice import advice
from proofaudit.verify.search.engine import Search, allowance, left
from proofaudit.verify.search.hints import Hints, read_point
from proofaudit.verify.search.points import value_at
from proofaudit.verify.search.refuter import Witness
from proofaudit.verify.search.region import has_binder, region
from proofaudit.verify.search.strategy import TACTICS

DEFAULT_BUDGET = 8_000_000
_AFTERTHOUGHTS = 1_000_000  # for the warnings and the advice
_ROUNDS = (60_000, 500_000, 2_000_000, float("inf"))


def decide(
    claim: Claim, *, hints: Texts = (), budget: int = DEFAULT_BUDGET, timeout: float | None = None
) -> Result:
    """`budget` counts work, so the verdict does not depend on the machine. `timeout` is a
    backstop in seconds. Raises `InputError` for a bad hint, or a domain shown to be empty."""
    if timeout is None:
        return _run(claim, as_texts(hints), budget, True)
    from proofaudit.verify.worker import OutOfTime, within

    if not timeout > 0:
        raise InputError(f"a timeout must be a positive number of seconds, not {timeout}")
    start = time.perf_counter()
    try:
        return within(timeout, _run, claim, as_texts(hints), budget, True)
    except OutOfTime:
        stuck = f"stopped at the time limit of {timeout:g} s; allow longer, or give a hint"
        return Result(claim, Verdict.UNDECIDED, stuck=stuck, seconds=time.perf_counter() - start)


def prove_only(claim: Claim, *, hints: Texts = (), budget: int = DEFAULT_BUDGET) -> Result:
    """Proved or undecided: no time is spent on counterexamples or warnings."""
    return _run(claim, as_texts(hints), budget, False)


def refute_at(claim: Claim, point: Mapping[str, str]) -> Result:
    """Refuted or undefined at this very point, or else undecided."""
    text = ";".join(f"{name} = {value}" for name, value in point.items())
    witness, proof = read_point(claim, Scope(claim.let), text), None
    with workspace(DEFAULT_BUDGET), suppress(OutOfWork, Rejected):
        proof = _Attempt(claim, Hints(claim, ())).at_point(witness)
    if proof:
        return check(claim, proof)
    return Result(claim, Verdict.UNDECIDED, stuck="the claim is not shown to fail at that point")


def enclosure(expr: Expr, digits: int = DIGITS) -> Enclosure | None:
    """Of an expression with no variables, if it has a value."""
    try:
        with workspace(DEFAULT_BUDGET):
            (found,) = constant_enclosure(unfold(expr), digits=digits)
    except (OutOfWork, Rejected):
        return None
    return None if "inf" in found.lo + found.hi else found


def _run(claim: Claim, hints: tuple[str, ...], budget: int, hunt: bool) -> Result:
    start = time.perf_counter()
    guidance = Hints(claim, hints)
    try:
        with workspace(budget):
            proof, stuck, warnings = _search(claim, guidance, hunt)
    except InputError:
        raise
    except (OutOfWork, Rejected, RecursionError):
        proof, stuck, warnings = None, "the claim is too large to work on; try it in parts", []
    except Exception as error:
        # The search is not trusted, so a fault in it costs this verdict and no more.
        proof, stuck, warnings = None, f"the search failed: {error!r}", []
    result = Result(claim, Verdict.UNDECIDED, stuck=stuck)
    if proof:
        try:
            result = _with_sharper_sides(check(claim, proof))
        except Rejected as reason:
            result = replace(result, stuck=f"the kernel rejected the proof found: {reason}")
    return replace(result, warnings=tuple(warnings), seconds=time.perf_counter() - start)


def _with_sharper_sides(result: Result) -> Result:
    """Intervals alone cannot bound an infinite range, but a proof of its own can."""
    if result.link is None or result.proof is None:
        return result
    link, point = result.claim.links[result.link], result.proof.args["point"]
    left, right = (
        known if known and "inf" not in known.lo + known.hi else _by_proof(side, point) or known
        for side, known in ((link.left, result.left), (link.right, result.right))
    )
    return replace(result, left=left, right=right)


def _by_proof(side: Expr, point: Witness) -> Enclosure | None:
    term = instance(Fact(side, ">"), point).expr
    if not has_binder(term):
        return None
    with workspace(_AFTERTHOUGHTS), suppress(OutOfWork, InputError):
        guess = value_at(term, {})
        values = around(guess + guess * arb(0, 1e-6))
        if values.bounded:
            found = Enclosure(rounded(values.lo, 7, up=False), rounded(values.hi, 7, up=True))
            bounds = Claim(f"{found.lo} <= {to_text(term)} <= {found.hi}")
            if prove_only(bounds, budget=_AFTERTHOUGHTS).verdict is Verdict.PROVED:
                return found
    return None


def _search(claim: Claim, hints: Hints, hunt: bool) -> tuple[Proof | None, str, list[str]]:
    attempt, proof = _Attempt(claim, hints), None
    with suppress(OutOfWork, RecursionError):
        proof = attempt.run(hunt)
    meter().limit = meter().spent + _AFTERTHOUGHTS
    stuck, warnings = "the budget ran out; try a smaller domain, or a hint", []
    if hunt and (proof is None or proof.rule == "proved"):
        warnings = attempt.warnings()
    if hunt and proof is None:
        with suppress(OutOfWork, Rejected):
            stuck = advice(attempt.search, attempt.goals())
    return proof, stuck, warnings


class _Attempt:
    def __init__(self, claim: Claim, hints: Hints) -> None:
        self.claim, self.hints, self.search = claim, hints, Search(TACTICS)
        self.links = [goal for goal in whole_claim(claim) if isinstance(goal, Goal)]
        self.conditions = [
            condition
            for _, condition in definedness(claim)
            if not context(condition.goal).plainly_shows(condition.goal.claim)
        ]
        self._tried: set[object] = set()

    def goals(self) -> list[Goal]:
        """Those that are still open."""
        every = [*(condition.goal for condition in self.conditions), *self.links]
        every = [goal for goal in every if not context(goal).plainly_shows(goal.claim)]
        return [goal for goal in every if goal not in self.search.proved]

    def run(self, hunt: bool) -> Proof | None:
        proof = None
        for witness in self.hints.witnesses if hunt else ():
            proof = proof or self.at_point(witness)
        for level, amount in enumerate(_ROUNDS):
            self.search.next_round(level)
            # Sampling an integral costs more than most proofs of one, so there it waits a round.
            if hunt and level == any(has_binder(goal.claim.expr) for goal in self.links):
                proof = proof or self._refute(refuter.at_a_glance, amount)
            if not proof:
                with allowance(min(amount, 0.9 * left()) if hunt else amount):
                    proof = self._prove()
            if hunt and not proof:
                proof = self._refute(self._where_stopped, amount)
            if hunt and not proof:
                proof = self._refute(lambda g: refuter.thoroughly(g, 1 + level), amount / 2)  # noqa: B023
            if proof:
                break
        return proof

    def _prove(self) -> Proof | None:
        guided = self.hints.prover(self.search)

        def prover(goal: Goal) -> Proof | None:
            proof = self.search.proved.get(goal) or guided(goal)
            if proof:
                self.search.proved[goal] = proof
            return proof

        for condition in self.conditions if self.hints.steps else ():
            if not self.search.solve(condition.goal):
                prover(condition.goal)
        provers = [prover] * len(self.links)
        return self.search.discharge("proved", {}, whole_claim(self.claim), provers)

    def _where_stopped(self, goal: Goal) -> Iterator[Witness]:
        """Subgoals mostly keep the claim's variables, so their failures are worth a look."""
        stops = [paver.outcome for paver in self.search.pavings.values()]
        stops = [outcome for outcome in stops if outcome.ending not in ("proved", "tired")]
        hard = has_binder(goal.claim.expr) or goal.claim.relation != "=="
        if not region(goal).names and (self.search.false or (hard and self.search.level > 1)):
            yield {}
        yield from refuter.on_equations(goal)
        if goal.claim.relation == "!=":
            yield from refuter.exact_zeros(goal)
        for outcome in sorted(stops, key=lambda outcome: outcome.ending != "false")[:8]:
            yield from refuter.in_box(goal, outcome.box)

    def _refute(self, finder: "refuter.Finder", amount: float) -> Proof | None:
        goals = [goal for goal in self.goals() if goal.claim.relation != "converges"]
        for goal in goals:
            with allowance(min(amount, left()) / min(len(goals), 3)), suppress(Rejected):
                for witness in islice(finder(goal), 4):
                    proof = self.at_point(witness, goal)
                    if proof:
                        return proof
        return None

    def at_point(self, witness: Witness, suspect: Goal | None = None) -> Proof | None:
        witness = self._completed(witness)
        key = (tuple(witness.items()), suspect, self.search.level)
        if key in self._tried:
            return None
        self._tried.add(key)
        own = {domain.name: witness[domain.name] for domain in self.claim.domains}
        options = [
            ("undefined", {"point": witness, "condition": goal.claim})
            for goal, part in self.conditions
            if part and suspect in (None, goal)
        ] + [
            ("refuted", {"point": own, "link": index})
            for index, goal in enumerate(self.links)
            if suspect in (None, goal)
        ]
        for rule, args in options:
            with suppress(Rejected):
                proof = self.search.discharge(rule, args, CONCLUSIONS[rule](self.claim, **args))
                if proof:
                    return proof
        return None

    def _completed(self, witness: Witness) -> Witness:
        """Gives a value to each variable that the failure does not depend on."""
        missing = [domain.name for domain in self.claim.domains if domain.name not in witness]
        return {**witness, **dict.fromkeys(missing, ZERO)}

    def warnings(self) -> list[str]:
        """Raises `InputError` if the domain is empty."""
        goal = self.links[0].claiming(ZERO, ">")
        with allowance(left() / 2), suppress(Rejected):
            if not goal.facts or (not context(goal).empty and refuter.inhabited(goal)):
                return []
        count = 0
        for domain, text in zip(self.claim.domains, self.claim.for_, strict=True):
            count += len(domain.bounds())
            alone = Goal(goal.facts[:count], goal.integers, goal.claim)
            with allowance(left() / 2), suppress(Rejected):
                if not refuter.inhabited(alone) and self.search.solve(alone):
                    opening = re.search(r"[\[(]", text)
                    place = opening.start() if opening else 0
                    raise InputError(f"the domain of '{domain.name}' is empty", text, place)
        what = "hypotheses" if self.claim.hypotheses else "domain's bounds"
        return [f"no point is known to meet the {what}, so the claim may be vacuous"]
