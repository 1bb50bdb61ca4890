import pytest

from proofaudit.report.rocq import comment, counterexample, universal
from proofaudit.report.rocq_terms import Inexpressible, identifier
from proofaudit.verify.language.claim import Claim


def statement(*texts):
    return " ".join(universal(Claim(*texts)).text.split())


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("x - (1 - x)", "x - (1 - x)"),
        ("x/(2*x)*x", "x / (2 * x) * x"),
        ("-x^2", "- (x ^ 2)"),
        ("(-x)^2", "(- x) ^ 2"),
        ("(x^2)^3", "(x ^ 2) ^ 3"),
        ("2*-x", "2 * (- x)"),
        ("x^-2", "powerRZ x (-2)"),
        ("x^1.5", "sqrt x ^ 3"),
        ("x^0.3", "Rpower x 0.3"),
        ("x^10000000000", "Rpower x 10000000000"),
        ("e^x + e*pi", "exp x + exp 1 * PI"),
        ("x/3.6e-6", "x / (9 / 2500000)"),
        ("log2(x)", "ln x / ln 2"),
        ("1/log10(x + 1)", "1 / (ln (x + 1) / ln 10)"),
        ("max(abs(x), asin(1/x))", "maximum (Rabs x) (arcsin (1 / x))"),
        ("ceil(x)", "- IZR (Zfloor (- x))"),
        ("factorial(5)", "120"),
        ("x/sqrt(9/4) + sqrt(2)", "x / (3 / 2) + sqrt 2"),
        ("gamma(5/2)", "3 / 4 * sqrt PI"),
        ("2*sum(x/k, k, 1, 3)", "2 * (x / 1 + x / 2 + x / 3)"),
        ("integral(exp(t), t, 0, pi)", "RInt (fun t : R => exp t) 0 PI"),
    ],
)
def test_terms_keep_their_meaning(ours, theirs):
    assert statement(f"{ours} <= 0", "x in [1, 2]") == f"forall x : R, 1 <= x <= 2 -> {theirs} <= 0"


def test_domains_hypotheses_and_chains():
    domains = ["n in integers [2, oo)", "x in (0, 1/n]", "y in (-oo, oo)"]
    assert statement("0 < x <= c and y != 1", domains, "y == x", "c = 0.5") == (
        "forall n x y : R, integer n -> 2 <= n -> 0 < x <= 1 / n -> y = x -> "
        r"0 < x /\ x <= 0.5 /\ y <> 1"
    )


def test_a_counterexample_meets_the_premises_and_fails_the_link():
    claim = Claim("0 < x < 1", "x in [0, 2)", "x != 1")
    text = counterexample(claim, {"x": "3/2"}, claim.links[1]).text
    assert " ".join(text.split()) == r"3 / 2 >= 0 /\ 3 / 2 < 2 /\ 3 / 2 <> 1 /\ ~ (3 / 2 < 1)"


@pytest.mark.parametrize(
    ("term", "reason"),
    [
        ("x^0.3", "may not be positive"),
        ("gamma(x + 1)", "gamma"),
        ("gamma(1/3)", "gamma"),
        ("factorial(10^9)", "gamma"),
        ("digamma(2)", "digamma"),
        ("erf(x)", "erf"),
        ("diff(x^2, x)", "derivative"),
        ("integral(t, t, 0, x)", "parameter"),
        ("integral(exp(-t), t, 0, oo)", "improper"),
        ("integral(log(t), t, 0, 1)", "improper"),
        ("sum(1/k^2, k, 1, oo)", "limits"),
        ("sum(k, k, 1, 10^9)", "terms"),
        ("sum(sum(j*k, j, 1, 900), k, 1, 900)", "parts"),
    ],
)
def test_what_would_mean_something_else_is_refused(term, reason):
    with pytest.raises(Inexpressible, match=reason):
        statement(f"{term} <= 9", "x in [0, 1]")


def test_a_hypothesis_can_make_a_base_positive():
    assert statement("x^0.3 <= 1", "x in [0, 1]", "x > 0").endswith("Rpower x 0.3 <= 1")


def test_names_stay_distinct_and_hide_nothing():
    assert [identifier(name) for name in ("x", "eta1", "b_k")] == ["x", "eta1", "b_k"]
    risky = ["R", "PI", "fun", "Rabs", "integer", "_", "ж", "i_prec"]
    written = [identifier(name) for name in risky]
    assert len(set(written)) == len(risky)
    assert all(name.isascii() and name.endswith("'") for name in written)


@pytest.mark.parametrize("text", ["*) Axiom a : False. (*", '"', "(*)", "((**))", "a\nb\x1b", "("])
def test_text_cannot_leave_its_comment(text):
    written = comment(text)
    assert (written.count("(*"), written.count("*)")) == (1, 1)
    assert '"' not in written
    assert written.isprintable()
