import shlex
import subprocess
import sys
from pathlib import Path

import pytest


def test_a_statement_as_json(cli):
    outcome = cli("audit", "lemma-4", "--json", "--jobs", "1")
    (statement,) = outcome.json["statements"]
    assert (outcome.status, statement["id"], statement["status"]) == (0, "lemma-4", "corrected")
    assert {claim["statement"] for claim in outcome.json["claims"]} == {"lemma-4"}
    claims = {claim["id"]: claim for claim in outcome.json["claims"] + outcome.json["related"]}
    assert {claims[name]["verdict"] for name in statement["rests_on"]} <= {"argued", "cited"}
    lower = claims["lemma-4.lower"]
    assert (lower["verdict"], lower["printed"], lower["statement"]) == ("refuted", True, "lemma-4")
    assert lower["witness"].keys() == {"d", "C", "a", "b"}
    assert [(claims[r]["verdict"], claims[r]["printed"]) for r in lower["repair"]] == [
        ("proved", False)
    ]


@pytest.mark.parametrize(
    ("step", "status"), [("initialization.constant", 1), ("initialization.budget", 0)]
)
def test_a_step_in_full_ends_with_a_line_that_reproduces_it(cli, step, status):
    outcome = cli("audit", step, "--strict", "--jobs", "1")
    assert outcome.status == status
    program, *arguments = shlex.split(outcome.out.splitlines()[-1])
    assert (program, cli(*arguments).status) == ("proofaudit", status)


def test_a_tree_reaches_every_argued_and_cited_leaf(cli, paper_audit, monkeypatch):
    monkeypatch.setattr("proofaudit.verify.documents.runner.audit", lambda *_, **__: paper_audit)
    for name, statement in paper_audit.statements.items():
        shown = set(cli("audit", name).out.split())
        assert {*statement.rests_on, *(found.step.id for found in paper_audit.of(name))} <= shown
    assert (cli("audit").status, cli("audit", "--strict").status) == (0, 1)


def test_pytest_as_printed_fails_on_the_false_steps_and_no_others():
    steps = Path(__file__).parents[1] / "paper" / "test_audit.py"
    options = ["--as-printed", "-q", "-rf", "-p", "no:cacheprovider", "-k", "initialization"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", steps, *options], capture_output=True, text=True
    )
    failed = [line.split()[1] for line in done.stdout.splitlines() if line.startswith("FAILED")]
    assert [name.partition("::")[2] for name in failed] == ["test_step[initialization.constant]"]
    assert "false steps and gaps: 1" in done.stdout


def test_an_unknown_id_gets_a_suggestion(cli):
    outcome = cli("audit", "lemma4")
    assert outcome.status == 2
    assert "did you mean 'lemma-4'" in outcome.err


def test_an_open_statement_gives_status_3(cli, tmp_path):
    (path := tmp_path / "claims.toml").write_text('[[claim]]\nid = "a"\nclaim = "2 < 1"\n')
    assert cli("audit", "--file", path).status == 3
