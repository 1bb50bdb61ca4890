import shlex

import pytest


def test_a_statement_as_json(cli):
    outcome = cli("audit", "lemma-4", "--json", "--jobs", "1")
    (statement,) = outcome.json["statements"]
    assert (outcome.status, statement["id"], statement["status"]) == (0, "lemma-4", "corrected")
    claims = {claim["id"]: claim for claim in outcome.json["claims"]}
    assert {claims[name]["verdict"] for name in statement["rests_on"]} <= {"argued", "cited"}
    lower = claims["lemma-4.lower"]
    assert (lower["verdict"], lower["printed"], lower["statement"]) == ("refuted", True, "lemma-4")
    assert lower["witness"].keys() == {"d", "C", "a", "b"}
    assert [(claims[r]["verdict"], claims[r]["printed"]) for r in lower["repair"]] == [
        ("proved", False)
    ]


@pytest.mark.parametrize(("step", "status"), [("lemma-4.chord", 1), ("lemma-4.exponent", 0)])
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


def test_an_unknown_id_gets_a_suggestion(cli):
    outcome = cli("audit", "lemma4")
    assert outcome.status == 2
    assert "did you mean 'lemma-4'" in outcome.err


def test_an_open_statement_gives_status_3(cli, tmp_path):
    (path := tmp_path / "claims.toml").write_text('[[claim]]\nid = "a"\nclaim = "2 < 1"\n')
    assert cli("audit", "--file", path).status == 3
