import pickle

import pytest

from proofaudit.verify.documents import Constant, Document, Statement
from proofaudit.verify.errors import InputError

C = Constant("c", "2.5")


def lemma():
    return Statement(
        "lemma",
        let=[C, "b = c*x", "unused = 1"],
        for_=["d in integers [2, oo)", "x in [0, 1/d]", "y in [0, 1]", "z in [0, 1]"],
        assume="y <= z",
    )


@pytest.mark.parametrize(
    ("text", "variables", "assume", "lets"),
    [
        ("c > 1", "", (), {"c = 2.5"}),
        ("d > 1", "d", (), set()),
        ("b >= 0", "dx", (), {"c = 2.5", "b = c*x"}),
        ("y <= 1", "yz", ("y <= z",), set()),
        ("integral(y, y, 0, 1) < 1", "", (), set()),
    ],
)
def test_a_claim_keeps_only_what_bears_on_it(text, variables, assume, lets):
    claim = lemma().claim("step", text).claim
    assert "".join(domain.name for domain in claim.domains) == variables
    assert (claim.assume, set(claim.let)) == (assume, lets)


def test_a_steps_own_names_hide_the_statements():
    wide = lemma().claim("wide", "c > 1", for_="c in (1, oo)")
    assert (wide.claim.for_, wide.claim.let, wide.constants) == (("c in (1, oo)",), (), ())
    fixed = lemma().claim("fixed", "d > 1", let="d = 3")
    assert (fixed.claim.for_, fixed.claim.let) == ((), ("d = 3",))


def test_a_definition_that_only_a_hint_names_is_kept():
    step = lemma().claim("step", "y <= 3", hints="have y <= c")
    assert (step.claim.let, step.constants) == (("c = 2.5",), ())


def test_a_pasted_greek_letter_finds_its_definition():
    step = Statement("s", let="alpha_1 = 2").claim("step", "α₁ > 1")
    assert step.claim.let == ("alpha_1 = 2",)


def test_a_misspelt_definition_is_suggested():
    step = Statement("s", let="factor = 2").claim("step", "factr > 1")
    with pytest.raises(InputError, match=r"s\.step: unknown name 'factr'; did you mean 'factor'"):
        _ = step.claim


def test_a_repair_inherits_what_it_does_not_give():
    statement = lemma()
    base = statement.claim("base", "1 < 2")
    failed = statement.claim("failed", "u < v", for_=["u in [0, 2]", "v in [1, 3]"], uses=base)
    repair = statement.repair("narrow", failed, for_="u in [0, 1)")
    assert repair.claim.for_ == ("u in [0, 1)", "v in [1, 3]")
    assert (repair.text, repair.uses, repair.printed) == ("u < v", failed.uses, False)


def test_a_document_keeps_its_statements_as_they_were():
    statement = lemma()
    statement.claim("first", "1 < 2")
    document = Document("title", [statement])
    statement.claim("second", "1 < 2")
    assert [step.id for step in document.statements["lemma"].steps] == ["lemma.first"]
    assert list(pickle.loads(pickle.dumps(document)).steps) == ["lemma.first"]


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([("a", {}), ("a", {})], "duplicate id 'lemma.a'"),
        ([("a", {"uses": "lemma.aa"})], "no statement or step has the id 'lemma.aa'; did you"),
        ([("a", {"uses": "b"}), ("b", {"uses": "a"})], "cycle"),
        ([("a", {"uses": "lemma"})], "cycle"),
        ([("a", {}), ("b", {"replaces": "a", "uses": "a"})], "cycle"),
        ([("a", {"replaces": "lemma"})], "not a step of the same statement"),
        ([("a", {"changes": {C: "3"}})], "only a repair changes a constant"),
        ([("a", {"let": Constant("c", "3")})], "two constants are named 'c'"),
        (
            [
                ("a", {}),
                ("b", {"replaces": "a", "changes": {C: "3"}}),
                ("c", {"replaces": "a", "changes": {C: "4"}}),
            ],
            "another repair sets 'c' to 3",
        ),
    ],
)
def test_a_broken_graph_is_an_error(steps, cause):
    statement = lemma()
    for name, details in steps:
        statement.claim(name, "1 < 2", **details)
    with pytest.raises(InputError, match=cause):
        Document("title", [statement])
