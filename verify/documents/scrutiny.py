"""What an audit can add to its verdicts: slack, second opinions, mutations and simulations."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from proofaudit.verify.documents.controls import Check, mutate
from proofaudit.verify.documents.opinion import CrossCheck
from proofaudit.verify.documents.results import Audit, StepAudit
from proofaudit.verify.documents.second_opinions import second_opinions
from proofaudit.verify.documents.slack import sides, slacks
from proofaudit.verify.documents.tasks import Decide, Progress, run_tasks
from proofaudit.verify.errors import InputError
from proofaudit.verify.kernel.result import Result, Verdict
from proofaudit.verify.search import prover


def scrutinize(
    audit: Audit,
    *,
    only: Iterable[str] | None = None,
    slack: bool = True,
    opinions: bool = True,
    mutations: bool = True,
    jobs: int = 1,
    timeout: float | None = None,
    decide: Decide = prover.decide,
    progress: Progress | None = None,
) -> Audit:
    """No verdict or status changes. `only` names the steps that get slack and opinions."""
    run: Callable[..., list[Any]] = partial(run_tasks, jobs=jobs, progress=progress)
    steps = dict(audit.steps)
    chosen = [steps[name] for name in (steps if only is None else only)]
    decided = [(found.step, _bare(found.result)) for found in chosen if found.result is not None]
    if slack:
        proved = [(step, result) for step, result in decided if result.verdict is Verdict.PROVED]
        tasks = [
            partial(slacks, result, [c.name for c in step.constants], step.hints, decide, timeout)
            for step, result in proved
        ]
        for (step, result), room in zip(proved, run(tasks, stage="Best constants"), strict=True):
            steps[step.id] = replace(steps[step.id], slack=room, sides=sides(result.claim))
    if opinions:
        asked = [
            partial(second_opinions, result, step if step.limit else None)
            for step, result in decided
        ]
        for (step, _), views in zip(decided, run(asked, stage="Second opinions"), strict=True):
            steps[step.id] = replace(steps[step.id], opinions=views)
    audit = replace(audit, steps=steps)
    if mutations:
        moves = [
            partial(
                mutate,
                constant,
                _checks(steps, audit.document.mentions[name], str(constant)),
                decide,
                timeout,
            )
            for name, constant in audit.document.constants.items()
        ]
        audit = replace(audit, mutations=tuple(run(moves, stage="Mutating constants")))
    return audit


def attach(audit: Audit, cross_checks: Iterable[CrossCheck]) -> Audit:
    steps = dict(audit.steps)
    for check in cross_checks:
        if check.step not in steps:
            raise InputError(f"a simulation names the unknown step '{check.step}'")
        found = steps[check.step]
        steps[check.step] = replace(found, cross_checks=(*found.cross_checks, check))
    return replace(audit, steps=steps)


def _checks(steps: Mapping[str, StepAudit], names: Iterable[str], printed: str) -> list[Check]:
    """The decided claims that take a constant at its printed value."""
    return [
        Check(found.step.id, found.result.claim, found.step.hints, found.result.verdict)
        for found in (steps[name] for name in names if name in steps)
        if found.result is not None and printed in found.result.claim.let
    ]


def _bare(result: Result) -> Result:
    """Without its proof, which a worker has no use for."""
    return replace(result, proof=None)
