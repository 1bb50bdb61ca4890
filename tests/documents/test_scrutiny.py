"""Slack, mutation, twins and second opinions."""

from fractions import Fraction

import pytest
from mpmath import mp

from proofaudit.verify.documents import Agreement, Constant, CrossCheck, Document, Limit, Statement
from proofaudit.verify.documents.controls import false_twin, twin_verdict
from proofaudit.verify.documents.numeric import sides_at
from proofaudit.verify.documents.runner import audit
from proofaudit.verify.documents.scrutiny import attach, scrutinize
from proofaudit.verify.documents.second_opinions import second_opinions
from proofaudit.verify.errors import InputError
from proofaudit.verify.kernel.result import Result, Verdict
from proofaudit.verify.language.claim import Claim
from proofaudit.verify.language.functions import FUNCTIONS
from proofaudit.verify.search.prover import decide, enclosure

UNIT = "x in [0, 1]"


def scrutinized(*claims, let=(), **details):
    lemma = Statement("lemma", let=let, for_=[UNIT, "d in integers [21, oo)"])
    for index, text in enumerate(claims):
        lemma.claim(str(index), text, **details)
    return scrutinize(audit(Document("title", [lemma])))


@pytest.mark.parametrize(
    ("text", "best", "beyond"),
    [
        ("pi <= 3.15", "3.1416", "3.1415"),
        ("3.1 < pi", "3.141", "3.142"),
        ("-pi < -3.1", "-3.141", "-3.142"),
        ("x*exp(-3*x) <= 0.13", "0.1227", "0.1226"),
        ("sqrt(d/(d - 1)) <= K", "1.0247", "1.0246"),
        ("sqrt(d) <= K*sqrt(d - 1)", "1.0247", "1.0246"),
        ("x <= 1", "1", "0.9999"),
    ],
)
def test_the_best_constant_is_proved_and_its_neighbour_refuted(text, best, beyond):
    (slack,) = scrutinized(text, let=Constant("K", "1.09")).steps["lemma.0"].slack
    assert (slack.best, slack.beyond) == (best, beyond)
    assert Fraction(slack.slack) == abs(Fraction(best) - Fraction(slack.printed))
    assert best == slack.printed or slack.result.verdict == "proved"


def test_a_constant_is_moved_just_past_its_tightest_use():
    found = scrutinized("3 <= K", "K <= 3.3", "pi*x <= K", let=Constant("K", "3.15"))
    (mutation,) = found.mutations
    assert (mutation.step, mutation.value, mutation.verdict) == ("lemma.2", "3.141", "refuted")


def test_a_constant_of_a_false_step_is_noticed_by_making_it_true():
    (mutation,) = scrutinized("pi <= K", let=Constant("K", "3.14")).mutations
    assert (mutation.value, mutation.verdict) == ("3.15", "proved")


def test_constants_that_no_check_notices_are_listed():
    lets = [Constant("idle", "1.5"), Constant("cancels", "2.5"), Constant("half", "0.5")]
    found = scrutinized("cancels - cancels <= 1", "2*half == 1", let=lets)
    assert [constant.name for constant in found.unnoticed] == ["idle", "cancels"]


@pytest.mark.parametrize(
    "text", ["sin(x) <= x", "exp(x) > x", "(x + 1)^2 == x^2 + 2*x + 1", "x != 2", "0 <= x <= 1"]
)
def test_a_twin_is_false(text):
    assert decide(false_twin(Claim(text, UNIT))).verdict == "refuted"


def test_a_twin_would_expose_a_kernel_that_accepts_anything(monkeypatch):
    proved = decide(Claim("sin(x) <= x", UNIT))
    assert twin_verdict(proved) == "refuted"
    monkeypatch.setattr("proofaudit.verify.documents.controls.kernel_check", lambda *_: proved)
    assert twin_verdict(proved) == "proved"


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if name.isalnum() and name != "neg"])
def test_mpmath_and_the_kernel_agree_on_every_function(name):
    claim = Claim(f"{name}({', '.join(['0.7', '0.3'][: FUNCTIONS[name].arity])}) < 9")
    ((value, _),) = sides_at(claim, {})
    lo, hi = enclosure(claim.links[0].left)
    assert mp.mpf(lo) - 1e-15 <= value <= mp.mpf(hi) + 1e-15


def opinions(text, verdict, for_=UNIT, **known):
    """On a verdict that no kernel gave, so that it can be wrong."""
    result = Result(Claim(text, for_), Verdict(verdict), **known)
    return {view.source: view.agreement for view in second_opinions(result)}


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("integral(t^2, t, 0, x) == x^3/3", "integral(t^2, t, 0, x) == x^3/3.00001"),
        ("diff(sin(x), x) == cos(x)", "diff(sin(x), x) == -cos(x)"),
        ("integral(max(0, x - t), t, 0, 1) == x^2/2", "integral(max(0, x - t), t, 0, 1) >= x/2"),
        ("sum(x^k, k, 0, 2) == 1 + x + x^2", "sum(x^k, k, 0, 2) == 1 + x"),
    ],
)
def test_both_opinions_can_agree_and_disagree(right, wrong):
    assert opinions(right, "proved") == {"mpmath": "agree", "sympy": "agree"}
    assert opinions(wrong, "proved") == {"mpmath": "disagree", "sympy": "disagree"}


@pytest.mark.parametrize(("witness", "expected"), [("1/2", "agree"), ("1/8", "disagree")])
def test_mpmath_looks_at_the_witness(witness, expected):
    assert opinions("x < 1/4", "refuted", witness={"x": witness}, link=0) == {"mpmath": expected}


@pytest.mark.parametrize(
    ("text", "for_"),
    [
        ("log(1 + exp(-10000)) > 0", ()),
        ("(1 - cos(1e-500))/1e-1000 >= 0.4", ()),
        ("(1 + 1e-300) - 1 == 1e-300", ()),
        ("sin(pi) == 0", ()),
        ("floor(3*(1/3 + pi - pi)) == 1", ()),
        ("9^9^9^9 > 1", ()),
        ("integral(exp(-1e8*(t - 0.123)^2), t, 0, 1) > 1e-4", ()),
        ("sqrt(1 - sin(x)^2) == cos(x)", "x in [0, pi/2]"),
    ],
)
def test_rounding_is_no_disagreement(text, for_):
    assert opinions(text, "proved", for_)["mpmath"] != "disagree"


@pytest.mark.parametrize(("equals", "expected"), [("1", "agree"), ("1/2", "disagree")])
def test_sympy_rederives_a_limit(equals, expected):
    limit = Limit("sin(t)/t", "t", "0", equals)
    found = scrutinized("sin(t) <= t", for_="t in (0, 1]", limit=limit).steps["lemma.0"]
    assert (found.verdict, found.opinions[-1].agreement) == ("proved", expected)


def test_a_simulation_attaches_to_its_step_and_changes_no_verdict():
    found = scrutinized("1 < 2")
    check = CrossCheck("lemma.0", "mass", 0.5, 0.4, 0.6, Agreement.DISAGREE)
    step = attach(found, [check]).steps["lemma.0"]
    assert (step.verdict, step.disagreements) == ("proved", [check])
    with pytest.raises(InputError, match="unknown step 'nowhere'"):
        attach(found, [CrossCheck("nowhere", "mass", 0.5, 0.4, 0.6, Agreement.AGREE)])
