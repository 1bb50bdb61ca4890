"""CoqInterval as a peer: the time of its quickest settings for each problem, Qed included."""

import math
import re
import subprocess
import time
from collections.abc import Iterator
from typing import NamedTuple

from problem_set import UNDECIDED, Answer, Problem

from proofaudit.report import rocq
from proofaudit.report.rocq_terms import Inexpressible
from proofaudit.verify.errors import InputError
from proofaudit.verify.language.claim import Claim

_TIMED = re.compile(r"Finished transaction in \S+ secs \(([\d.]+)u,([\d.]+)s\) \(successful\)")
_END = "end_of_reply"
# With no i_prec, CoqInterval computes in machine floats, which is much the quickest.
_PRECISIONS = ("", "i_prec 80", "i_prec 200")


class Session:
    """One coqtop, so that loading the libraries is paid once and never timed."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            ["coqtop", "-q"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self._send(rocq.PREAMBLE)
        if self.seconds("0 < PI", "interval", 60) == math.inf:
            self.close()
            raise InputError("coqtop cannot use CoqInterval; is libcoq-interval installed?")

    def close(self) -> None:
        self._process.kill()
        self._process.wait()

    def _send(self, commands: str) -> str:
        self._process.stdin.write(f"{commands}\nLocate {_END}.\n")
        self._process.stdin.flush()
        reply = []
        for line in self._process.stdout:
            if _END in line:
                return "".join(reply)
            reply.append(line)
        raise OSError(f"coqtop stopped: {''.join(reply)[-500:]}")

    def seconds(self, statement: str, tactic: str, limit: float) -> float:
        """The CPU time of the tactic and of Qed, or inf if either fails."""
        timed = f"Time Timeout {math.ceil(limit)}"
        reply = self._send(f"Goal {statement}.\n{timed} ({tactic}).\n{timed} Qed.\nAbort All.")
        times = _TIMED.findall(reply)
        return sum(float(part) for pair in times for part in pair) if len(times) == 2 else math.inf


class Attempt(NamedTuple):
    statement: str
    opening: str
    tactic: str


def _with(tactic: str, *settings: str) -> str:
    return f"{tactic} with ({', '.join(filter(None, settings))})" if any(settings) else tactic


def _tactics(proposition: rocq.Proposition, precision: str) -> Iterator[str]:
    if re.search(r"\b(RInt|erfc?)\b", proposition.text):
        for degree in (10, 5, 20):
            yield _with("integral", f"i_degree {degree}", "i_fuel 5000", precision)
        yield "difference; integrals; " + _with("interval", precision)
        return
    yield _with("interval", precision)
    if not proposition.variables:
        return
    boxes = f"{proposition.bisection()}, i_depth 50"
    first = proposition.variables[0]
    degrees = (3, 6, 10) if len(proposition.variables) == 1 else (3,)
    yield _with("interval", boxes, f"i_autodiff {first}", precision)
    for degree in degrees:
        yield _with("interval", boxes, f"i_taylor {first}", f"i_degree {degree}", precision)
    yield _with("interval", boxes, precision)


def _propositions(problem: Problem, claim: Claim) -> list[rocq.Proposition]:
    """CoqInterval looks for no counterexample, so it gets the negation at the known witness."""
    if problem.truth:
        return [rocq.universal(claim)]
    if claim.domains and not problem.witness:
        raise Inexpressible("no witness is given")
    links = (rocq.at_point(claim, problem.witness or {}, link) for link in claim.links)
    return [rocq.Proposition(f"~ ({link})") for link in links]


def _attempts(problem: Problem, precision: str) -> list[Attempt]:
    claim = problem.claim()
    two_sided = problem.truth and any(link.left.free and link.right.free for link in claim.links)
    return [
        Attempt(proposition.text, proposition.opening() + "; difference" * two_sided, tactic)
        for proposition in _propositions(problem, claim)
        for tactic in _tactics(proposition, precision)
    ]


def _steady_seconds(session: Session, statement: str, tactic: str, limit: float) -> float:
    """A short run is repeated, as a garbage collection can take longer than the proof."""
    seconds = session.seconds(statement, tactic, limit)
    return min(seconds, session.seconds(statement, tactic, limit)) if seconds < 1 else seconds


def _quickest(session: Session, problem: Problem, limit: float) -> Answer:
    """Each setting has the whole limit, until the failures have used three times that."""
    best, deadline = UNDECIDED, time.monotonic() + 3 * limit
    for precision in _PRECISIONS:
        for statement, opening, tactic in _attempts(problem, precision):
            allowed = min(limit, deadline - time.monotonic())
            if best.truth is not None:
                allowed = min(limit, 1 + 2 * best.seconds)
            if allowed <= 0:
                return best._replace(note="out of time")
            seconds = _steady_seconds(session, statement, f"{opening}; {tactic}", allowed)
            if seconds <= (limit if best.truth is None else best.seconds):
                best = Answer(
                    problem.truth, seconds, re.sub(r"(i_bisect \S+ )+", "boxes, ", tactic)
                )
        if best.truth is not None:
            break
    return best


def answers(problems: list[Problem], limit: float) -> Iterator[Answer]:
    if not problems:
        return
    session = Session()
    try:
        for problem in problems:
            try:
                yield _quickest(session, problem, limit)
            except Inexpressible as reason:
                yield UNDECIDED._replace(note=f"cannot express: {reason}")
    finally:
        session.close()
