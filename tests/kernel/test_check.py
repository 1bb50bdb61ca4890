"""The three conclusions, and the shape of a proof."""

import pytest

from proofaudit.verify.kernel.certificate import recheck
from proofaudit.verify.kernel.goal import Rejected

EVIDENT = {"rule": "evident"}
UNIT = ["x in [0, 1]"]
PLAIN = ["bound", 0, []]


def certificate(claim, for_, proof, assume=()):
    return {"format": 1, "claim": claim, "for": list(for_), "assume": list(assume), "proof": proof}


def proved(*subproofs, **more):
    return {"rule": "proved", "subproofs": list(subproofs), **more}


def refuted(link=0, **point):
    return {"rule": "refuted", "args": {"point": point, "link": link}, "subproofs": [EVIDENT]}


def undefined(condition, **point):
    return {"rule": "undefined", "args": {"point": point, "condition": condition.rsplit(" ", 1)}}


def paved(paving):
    return {"rule": "enclose", "args": {"paving": paving, "bits": 64, "accuracy": 0}}


def test_a_refutation_gives_the_witness_the_link_and_both_sides():
    result = recheck(certificate("0 <= x^2 <= 2", ["x in [0, 2]"], refuted(1, x="3/2")))
    assert (result.verdict, result.witness, result.link) == ("refuted", {"x": "3/2"}, 1)
    assert (str(result.left), str(result.right)) == ("2.25", "2")


def test_undefined_names_the_part_and_the_point():
    result = recheck(certificate("1 + log(x) < 5", ["x in [0, 2]"], undefined("x >", x="0")))
    assert (result.verdict, result.witness, result.part) == ("undefined", {"x": "0"}, "log(x)")


@pytest.mark.parametrize(
    ("body", "condition"),
    [("abs(x)", "x !="), ("floor(x)", "x - floor(x) >"), ("sqrt(x)", "x >"), ("log(x)", "x >")],
)
def test_a_corner_a_jump_an_edge_or_a_gap_has_no_derivative(body, condition):
    result = recheck(certificate(f"diff({body}, x) < 9", UNIT, undefined(condition, x="0")))
    assert result.part == f"diff({body}, x)"


def test_a_side_condition_takes_its_own_proof():
    claim = "sqrt(exp(x) - x) >= 0"
    side = [["exp(x) - x", ">="], paved(["bound", 4, ["x"]])]
    result = recheck(certificate(claim, ["x in [-1, 1]"], proved(EVIDENT, sides=[side])))
    assert result.verdict == "proved"
    with pytest.raises(Rejected, match="not shown"):
        recheck(certificate(claim, ["x in [-1, 1]"], proved(EVIDENT)))


CHEAT = {"rule": "rewrite", "subproofs": [EVIDENT]}


@pytest.mark.parametrize(
    ("reason", "claim", "for_", "proof"),
    [
        ("not a verdict", "1 > 0", [], EVIDENT),
        ("not a rule", "1 > 2", [], proved(proved())),
        ("unproved", "1 > 2", [], proved()),
        ("unproved", "2 > 1 > 3", [], proved(EVIDENT)),
        ("more proofs", "2 > 1", [], proved(EVIDENT, EVIDENT)),
        ("needs x != 0", "1/x >= 1", UNIT, proved(EVIDENT)),
        ("needs x != 0", "1/x >= 1", UNIT, proved(EVIDENT, sides=[[["x", "!="], paved(PLAIN)]])),
        ("needs x != 0", "1/x >= 1", UNIT, proved(EVIDENT, sides=[[["x", ">="], EVIDENT]])),
        ("needs x > 0", "y <= 0", [*UNIT, "y in [log(x), 0]"], proved(EVIDENT)),
        ("converge", "integral(1/t, t, 0, 1) >= 0", [], proved(EVIDENT)),
        ("converge", "sum(1/k, k, 1, oo) >= 0", [], proved(EVIDENT)),
        ("a bad term", "1 > 2", [], proved({**CHEAT, "args": {"form": "oo"}})),
        ("a bad term", "1 > 2", [], proved({**CHEAT, "args": {"form": "ln(2)"}})),
        ("a bad term", "1 > 2", [], proved({**CHEAT, "args": {"form": "diff(x, x)"}})),
        ("a bad term", "x < 5", ["x in [0, oo)"], refuted(x="oo")),
        ("not evident", "x <= 1", UNIT, refuted(x="1")),
        ("not shown", "x <= 1", UNIT, refuted(x="2")),
        ("not shown", "x > 0", ["x in (0, 1]"], refuted(x="0")),
        ("not an integer", "n != 1/2", ["n in integers [0, 1]"], refuted(n="1/2")),
        ("-1 >= 0", "x >= 0", UNIT, refuted(x="sqrt(-1)^2")),
        ("a constant", "x >= 0", UNIT, refuted(x="y - y")),
        ("needs 0 != 0", "x/x > 2", UNIT, refuted(x="0")),
        ("variables", "x > 2", UNIT, refuted()),
        ("variables", "x > 2", UNIT, refuted(x="0", y="0")),
        ("no such link", "x > 2", UNIT, refuted(-1, x="0")),
        ("no such condition", "x > 2", UNIT, undefined("x >", x="0")),
        ("not shown", "log(x + 1) < 2", UNIT, undefined("x + 1 >", x="0")),
        ("no such condition", "log(x) < 2", ["x in (0, 1]"], undefined("x >", x="0")),
        ("no such condition", "integral(log(t), t, 0, 1) < 0", [], undefined("t >", t="0")),
        ("not an integer", "sum(1/(k - 1.5), k, 1, 2) < 9", [], undefined("k - 1.5 !=", k="1.5")),
        ("no such condition", "log(x) < 2", UNIT, undefined("x >")),
        ("a constant", "log(x) < 2", UNIT, undefined("x >", x="0*y")),
        ("-1 >= 0", "log(x) < 2", UNIT, undefined("x >", x="0", t="sqrt(-1)")),
        ("needs 0 != 0", "log(1/x) > -1", UNIT, undefined("1/x >", x="0")),
        ("needs x != 0", "diff(x + 0/x, x) == 1", UNIT, proved(EVIDENT)),
        ("needs x != 0", "diff(abs(x) + abs(2*x), x) >= 0", UNIT, proved(EVIDENT)),
        ("no such condition", "diff(abs(x)^2, x) < 9", UNIT, undefined("x !=", x="0")),
    ],
)
def test_what_does_not_establish_its_claim_is_rejected(reason, claim, for_, proof):
    with pytest.raises(Rejected, match=reason):
        recheck(certificate(claim, for_, proof))


def test_a_witness_must_meet_the_hypotheses():
    with pytest.raises(Rejected, match="not shown"):
        recheck(certificate("x > 0", UNIT, refuted(x="0"), assume=["x > 1/2"]))


def test_the_variable_of_an_integral_is_not_set_by_a_limit_in_another():
    """The primitive has a divergent part, which only its name could hide."""
    args = {
        "terms": [["1", "integral(1, x, 0, 0)", "t"]],
        "domain": ["t", "0", "0", False, False, False],
        "primitive": "t*integral(sqrt(-1 - t^2)^2, t, 1, 2)",
    }
    proof = proved({"rule": "integrate", "args": args, "subproofs": [EVIDENT]})
    with pytest.raises(Rejected, match="needs -1 - t_1"):
        recheck(certificate("integral(1, x, 0, 0) == 0", [], proof))
