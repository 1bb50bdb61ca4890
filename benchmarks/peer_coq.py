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


class Attempt(NamedTuple):
    statement: str
    opening: str
    tactic: str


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
        if self.seconds(Attempt("0 < PI", "idtac", "interval"), 60) is None:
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

    def seconds(self, attempt: Attempt, limit: float) -> float | None:
        """The CPU time of the tactic and of Qed: None if they fail, inf if they run out of time."""
        timed = f"Time Timeout {math.ceil(limit)}"
        proof = f"{timed} ({attempt.opening}; {attempt.tactic}).\n{timed} Qed."
        reply = self._send(f"Goal {attempt.statement}.\n{proof}\nAbort All.")
        if len(times := _TIMED.findall(reply)) == 2:
            return sum(float(part) for pair in times for part in pair)
        return math.inf if "Timeout!" in reply else None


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
    boxes = f"{proposition.bisection()}, i_depth {max(50, 12 * len(proposition.variables))}"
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


def _answer(problem: Problem, attempt: Attempt, seconds: float) -> Answer:
    return Answer(problem.truth, seconds, re.sub(r"(i_bisect \S+ )+", "bisect, ", attempt.tactic))


def _quickest(session: Session, problem: Problem, limit: float) -> Answer:
    """Every setting gets a tenth of the limit. If none succeeds, those cut short get all of it."""
    brief, cut_short = limit / 10, {}
    for precision in _PRECISIONS:
        successes = []
        for index, attempt in enumerate(_attempts(problem, precision)):
            # More precision would only make a slow setting slower.
            seconds = None if index in cut_short else session.seconds(attempt, brief)
            if seconds == math.inf:
                cut_short[index] = attempt
            elif seconds is not None:
                # Twice, as a garbage collection can take longer than the proof.
                again = session.seconds(attempt, brief) or seconds
                successes.append((min(seconds, again), attempt))
        if successes:
            seconds, attempt = min(successes)
            return _answer(problem, attempt, seconds)
    return _at_length(session, problem, list(cut_short.values()), limit)


def _at_length(session: Session, problem: Problem, attempts: list[Attempt], limit: float) -> Answer:
    deadline = time.monotonic() + limit
    for attempt in attempts:
        if (left := deadline - time.monotonic()) <= 0:
            break
        seconds = session.seconds(attempt, left)
        if seconds is not None and seconds <= limit:
            return _answer(problem, attempt, seconds)
    return UNDECIDED._replace(note="out of time" if time.monotonic() >= deadline else "")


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
