import json
import shutil
import subprocess

import pytest

from proofaudit.report.rocq import OUTCOME, export_audit

CLAIMS = [
    {"id": "a.b", "claim": "fun*(1 - fun) < 0.26", "for": ["fun in [0, 1]"]},
    {"id": "a-b", "claim": "0.1 + 0.2 == 0.3"},
    {"id": "false", "claim": "0 <= x < 1", "for": ["x in [0, 1]"]},
    {"id": "pole", "claim": "1/x > 0", "for": ["x in [0, 1]"]},
    {"id": "tail", "claim": "erfc(x) > 0", "for": ["x in [0, 1]"]},
]


@pytest.fixture
def claims(tmp_path):
    path = tmp_path / "claims.jsonl"
    path.write_text("\n".join(map(json.dumps, CLAIMS)))
    return path


@pytest.fixture
def export(cli):
    return lambda *arguments: cli("export", "--rocq", "--jobs", "1", *arguments)


def test_each_claim_is_a_lemma_or_has_a_reason(export, claims):
    done = export(claims, "--json")
    assert done.status == 0
    lemmas = {lemma["id"]: lemma for lemma in done.json["lemmas"]}
    assert [lemma["name"] for lemma in lemmas.values()] == [
        "claim_a_b",
        "claim_a_b_1",
        "claim_false_refuted",
    ]
    assert lemmas["false"]["statement"] == r"1 >= 0 /\ 1 <= 1 /\ ~ (1 < 1)"
    reasons = {entry["id"]: entry["reason"] for entry in done.json["left_out"]}
    assert list(reasons) == ["pole", "tail"]
    assert "undefined" in reasons["pole"]
    assert done.json["rocq"].count("\nQed.\n") == 3
    assert "Admitted" not in done.json["rocq"]


def test_out_holds_what_would_be_printed(export, claims, tmp_path):
    done = export(claims, "--out", tmp_path / "claims.v")
    assert (tmp_path / "claims.v").read_text() == export(claims).out
    assert "3 lemmas, 2 left out" in done.out


def test_bad_input_is_refused_and_nothing_is_lost(cli, export, claims, tmp_path):
    before = claims.read_text()
    assert cli("export", claims).status == 2
    assert export(tmp_path / "missing.toml").status == 2
    assert export(claims, "--out", claims).status == 2
    assert export(claims, "--out", tmp_path / "no" / "claims.v").status == 2
    assert claims.read_text() == before


def test_every_claim_of_the_paper_is_accounted_for(paper_audit):
    exported = export_audit(paper_audit)
    lemmas = {lemma.step: lemma for lemma in exported.lemmas}
    claims = {name for name, found in paper_audit.steps.items() if found.result is not None}
    assert claims <= lemmas.keys() | dict(exported.left_out).keys()
    assert "~ (" in lemmas["theorem-1.contraction"].proposition.text
    assert "~" not in lemmas["theorem-1.last-line"].proposition.text


def test_coq_proves_the_true_lemmas_and_no_other(export, claims, tmp_path):
    library = shutil.which("coqc") and subprocess.getoutput("coqc -where")
    if not library or not (tmp_path / library / "user-contrib" / "Interval").is_dir():
        pytest.skip("needs Coq with CoqInterval")
    plain = export(claims).out
    spoilt = export(claims, "--keep-going").out.replace("= 0.3.", "= 0.4.")
    (tmp_path / "both.v").write_text(f"{plain}\nModule Spoilt.\n{spoilt}\nEnd Spoilt.\n")
    done = subprocess.run(["coqc", "both.v"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    outcomes = [outcome for outcome, _ in OUTCOME.findall(done.stdout)]
    assert outcomes == ["confirmed", "undecided", "confirmed"]
