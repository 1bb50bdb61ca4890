"""What text means, and how it is printed."""

import pickle

import pytest
from flint import fmpq

from proofaudit.verify.language.claim import Claim
from proofaudit.verify.language.expr import at, is_integer, substitute, variable
from proofaudit.verify.language.printer import decimal, to_latex, to_text
from proofaudit.verify.language.scope import read_term


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1 + 0.2", "3/10"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("2**-1", "1/2"),
        ("2^-1*4", "2"),
        ("8/4/2", "1"),
        ("8 - 4 - 2", "2"),
        ("1/2*4", "2"),
        ("1 - -+1", "2"),
        ("3.6e-6", "9/2500000"),
        ("010 + .5 + 1.", "23/2"),
        ("3 − 2×2² + 10⁻¹", "-49/10"),
    ],
)
def test_arithmetic_is_exact_and_groups_as_usual(text, value):
    assert read_term(text).value == fmpq(value)


@pytest.mark.parametrize("text", ["1/0", "0^(-1)", "2^(1/2)", "0*log(-1)", "9^9^9^9"])
def test_what_is_not_plain_arithmetic_is_left_to_the_kernel(text):
    assert read_term(text).value is None


def test_chains_become_links():
    claim = Claim("0 <= x < 1 and x != 2", "x in [0, 1)")
    assert [str(link) for link in claim.links] == ["0 <= x", "x < 1", "x != 2"]


def test_an_infinite_end_is_open_and_an_end_may_use_earlier_variables():
    claim = Claim("a < d", ["d in integers [21, oo]", "a in (0, 1/sqrt(d)]"])
    assert list(map(str, claim.domains)) == ["d in integers [21, oo)", "a in (0, 1/sqrt(d)]"]
    assert claim.integers == {"d"}


@pytest.mark.parametrize("name", ["lambda", "beta", "gamma", "E", "N", "I", "τ", "_t", "index"])
def test_any_name_can_be_a_variable(name):
    assert Claim(f"{name} > 2", f"{name} in [0, 1]").links[0].left is variable(name)


def test_pasted_text_reads_like_typed_text():
    pasted = Claim("√α ≤ π·α₁ − 1", ["alpha ∈ [0, ∞)", "alpha_1 in [1, 2]"])
    assert str(pasted.links[0]) == "sqrt(alpha) <= pi*alpha_1 - 1"


def test_two_declared_spellings_stay_two_variables():
    (link,) = Claim("α < alpha", ["α in [0, 1]", "alpha in [0, 1]"]).links
    assert link.left is not link.right


def test_definitions_come_in_any_order_and_unused_ones_are_dropped():
    claim = Claim("g(x) > 0", "x in [0, 1]", let=["g(t) = t^3/c", "c = 3 + x", "other = 1"])
    assert to_text(claim.links[0].left) == "x^3/(3 + x)"
    assert claim.used_lets == ("g(t) = t^3/c", "c = 3 + x")


@pytest.mark.parametrize(
    ("text", "let", "meaning"),
    [
        ("integral(c*x, x, 0, x)", "c = x", "integral(x*x_1, x_1, 0, x)"),
        ("f(x)", "f(u) = integral(u*x, x, 0, 1)", "integral(x*x_1, x_1, 0, 1)"),
        ("sum(f(k), k, 1, 2)", "f(u) = sum(u, k, 1, u)", "sum(sum(k, k_1, 1, k), k, 1, 2)"),
        ("f(1)", ["f(x) = x + c", "c = x"], "1 + x"),
        ("diff(diff(c, x), x)", "c = x^2", "diff(diff(x^2, x), x)"),
        ("diff(c, x, 1)", "c = x^2", "diff(x^2, x, 1)"),
        ("f(x)", "f(t) = diff(t*x, t)", "diff(t*x, t, x)"),
    ],
)
def test_binders_capture_only_what_they_should(text, let, meaning):
    assert to_text(Claim(f"{text} > 0", "x in [0, 1]", let=let).links[0].left) == meaning


def test_substitution_renames_a_bound_variable_and_leaves_it_alone():
    integral = read_term("integral(x*t, t, 0, t)")
    assert to_text(at(integral, "x", variable("t"))) == "integral(t*t_1, t_1, 0, t)"
    assert to_text(at(integral, "t", read_term("2"))) == "integral(x*t, t, 0, 2)"
    assert substitute(integral, {read_term("x*t"): variable("y")}) is integral


@pytest.mark.parametrize(
    ("text", "whole"),
    [("2*n - 1", True), ("n^2", True), ("floor(x)", True), ("2.0", True)]
    + [(text, False) for text in ("n/1", "2^n", "n^(-1)", "x", "0.5*2", "pi")],
)
def test_integers_by_form(text, whole):
    assert is_integer(read_term(text), {"n"}) is whole


@pytest.mark.parametrize(
    ("value", "text"),
    [("0", "0"), ("-5/4", "-1.25"), ("1200", "1200"), ("9/2500000", "3.6e-6"), ("1/3", None)],
)
def test_decimals(value, text):
    assert decimal(fmpq(value)) == text


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("(a + b)/alpha_1", r"\frac{a + b}{\alpha_{1}}"),
        ("(-x)^2", r"{\left(-x\right)}^{2}"),
        ("a - (b - c)", r"a - \left(b - c\right)"),
        ("x*2", r"x \cdot 2"),
        ("integral(1 - t, t, 0, oo)", r"\int_{0}^{\infty} \left(1 - t\right) \, d{t}"),
    ],
)
def test_latex(text, latex):
    assert to_latex(read_term(text)) == latex


def test_claims_and_trees_are_immutable_and_survive_pickling():
    claim = Claim("x > c", "x in [0, 1]", "x > 1/2", "c = 0.5")
    assert pickle.loads(pickle.dumps(claim)) == claim
    assert pickle.loads(pickle.dumps(claim.links)) == claim.links
    for value in (claim, claim.links[0].left):
        with pytest.raises(AttributeError):
            value.name = "y"
