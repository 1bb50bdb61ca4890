"""`proofaudit check` and `init`, with the cache of certificates."""

import json
from pathlib import Path

import pytest

from proofaudit.verify.kernel.result import Result, Verdict
from proofaudit.verify.search import prover

TRUE = {"id": "true", "claim": "x^2 <= x", "for": "x in [0, 1]"}
FALSE = {"id": "false", "claim": "x^2 <= x", "for": "x in [0, 2]"}


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def check(cli, write):
    def check(*records, options=("--json",)):
        return cli("check", write("a.jsonl", "\n".join(map(json.dumps, records))), *options)

    return check


@pytest.fixture
def searches(monkeypatch):
    """The claims that reach the search."""
    searched, decide = [], prover.decide

    def counting(claim, **options):
        searched.append(claim)
        return decide(claim, **options | {"timeout": None})

    monkeypatch.setattr(prover, "decide", counting)
    return searched


def verdicts(outcome):
    return {claim["id"]: claim["verdict"] for claim in outcome.json["claims"]}


def entries():
    return sorted(Path(".proofaudit-cache").glob("*.json"))


def test_json_has_a_verdict_and_a_witness_for_each_claim(check):
    outcome = check(TRUE, FALSE)
    true, false = outcome.json["claims"]
    assert (outcome.status, verdicts(outcome)) == (1, {"true": "proved", "false": "refuted"})
    assert (true["witness"], false["witness"]) == (None, {"x": "2"})
    assert (true["passed"], false["passed"], false["location"]) == (True, False, "a.jsonl:2")


@pytest.mark.parametrize(
    ("record", "expect", "status"),
    [
        (TRUE, None, 0),
        (TRUE, "not-proved", 1),
        (TRUE, "refuted", 1),
        (FALSE, "refuted", 0),
        (FALSE, "not-proved", 0),
        (FALSE, "undefined", 1),
    ],
)
def test_a_claim_that_meets_its_expectation_passes(check, record, expect, status):
    assert check(record | {"expect": expect}).status == status


def test_an_undecided_claim_gives_status_3_and_is_not_cached(check, monkeypatch):
    def give_up(claim, **_):
        return Result(claim, Verdict.UNDECIDED)

    monkeypatch.setattr(prover, "decide", give_up)
    assert (check(TRUE).status, check(TRUE | {"expect": "not-proved"}).status) == (3, 0)
    assert not entries()


def test_a_disagreement_is_a_warning_on_every_run_and_changes_no_verdict(check, monkeypatch):
    monkeypatch.setattr(prover, "decide", lambda claim, **_: Result(claim, Verdict.PROVED))
    outcome = check(FALSE)
    assert (verdicts(outcome), entries()) == ({"false": "proved"}, [])
    assert "mpmath disagrees" in outcome.err


def test_notes_do_not_sway_the_verdict(check):
    outcome = check(FALSE | {"truth": True}, TRUE | {"truth": False, "witness": {"x": "2"}})
    assert verdicts(outcome) == {"false": "refuted", "true": "proved"}


def test_bad_claims_and_files_do_not_stop_the_others(check):
    bad_hint = TRUE | {"id": "hinted", "hints": "nonsense"}
    outcome = check(bad_hint, {"claim": "1 <"}, FALSE, options=("missing.toml", "--json"))
    assert (outcome.status, verdicts(outcome)) == (2, {"false": "refuted"})
    places = {error["location"] for error in outcome.json["errors"]}
    assert places == {"a.jsonl:1", "a.jsonl:2", "missing.toml"}
    assert all(f"error: {place}: " in outcome.err for place in places)


def test_a_statement_is_open_when_what_it_uses_is_false(check):
    outcome = check(
        FALSE, TRUE | {"statement": "a", "uses": "false"}, TRUE | {"id": "t", "statement": "b"}
    )
    assert {s["id"]: s["status"] for s in outcome.json["statements"]} == {"a": "open", "b": "holds"}


def test_thorough_gives_the_best_constant(check):
    (claim,) = check({"claim": "sqrt(2) < 1.5"}, options=("--thorough", "--json")).json["claims"]
    assert 2**0.5 < float(claim["slack"][0]["best"]) < 1.42
    assert claim["opinions"][0]["agreement"] == "agree"


def test_latex_is_echoed_as_it_was_read(cli, write):
    outcome = cli(
        "check", write("p.tex", "% audit\n\\[ \\frac12 < 1 \\text{ (sic)} \\]\n\\[ x \\]")
    )
    assert outcome.status == 0
    assert all(
        part in outcome.out for part in ("p.tex:2", "1/2 < 1", "(sic)", "1 display not marked")
    )


def test_users_text_cannot_act_on_the_terminal(check):
    outcome = check(TRUE | {"id": "\x1b[2J[red]x"}, {"\x1b[31m": 1}, options=())
    assert "\x1b" not in outcome.out + outcome.err
    assert "[red]x" in outcome.out


def test_an_unchanged_claim_is_rechecked_and_not_searched(check, searches):
    first, second = check(TRUE, FALSE), check(FALSE, TRUE)
    assert len(searches) == 2
    assert verdicts(first) == verdicts(second)
    assert first.json["claims"][1]["left"] == second.json["claims"][0]["left"]


def test_a_changed_definition_is_searched_again(check):
    claim = {"id": "a", "claim": "c < 2"}
    assert verdicts(check(claim | {"let": "c = 1"})) == {"a": "proved"}
    assert verdicts(check(claim | {"let": "c = 3"})) == {"a": "refuted"}


@pytest.mark.parametrize(
    "damage",
    [
        lambda own, other: other,
        lambda own, other: json.dumps(json.loads(own) | {"proof": json.loads(other)["proof"]}),
        lambda own, other: own[: len(own) // 2],
        lambda own, other: own.replace('"format": 1', '"format": 99'),
        lambda own, other: "[" * 100_000,
    ],
    ids=["swapped", "other-proof", "cut", "future", "deep"],
)
def test_a_damaged_cache_changes_no_verdict(check, searches, damage):
    before = verdicts(check(TRUE, FALSE))
    texts = [path.read_text() for path in entries()]
    for path, own, other in zip(entries(), texts, reversed(texts), strict=True):
        path.write_text(damage(own, other))
    assert verdicts(check(TRUE, FALSE)) == before
    assert len(searches) == 4
    assert [path.read_text() for path in entries()] == texts


def test_a_cache_that_cannot_be_written_or_is_not_wanted(check, write):
    assert check(TRUE, options=("--cache-dir", write("file", "mine") / "sub")).status == 0
    assert check(TRUE, options=("--no-cache",)).status == 0
    assert not Path(".proofaudit-cache").exists()


@pytest.mark.parametrize("name", ["paper.audit.toml", "paper.tex"])
def test_init_writes_a_file_that_passes_and_never_overwrites(cli, name):
    assert cli("init", name, "--json").json == {"file": name}
    outcome = cli("check", name, "--json")
    assert (outcome.status, len(outcome.json["claims"])) == (0, 3)
    Path(name).write_text("mine")
    assert (cli("init", name).status, Path(name).read_text()) == (2, "mine")
