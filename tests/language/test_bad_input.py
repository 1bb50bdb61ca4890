"""Bad text gets one error that names the cause and points at the place."""

import pytest

from proofaudit.verify.errors import InputError
from proofaudit.verify.language.claim import Claim
from proofaudit.verify.search.prover import decide

X = "x in [0, 1]"


@pytest.mark.parametrize(
    ("cause", "place", "arguments"),
    [
        ("unexpected end", "", [""]),
        ("compares two sides", "", ["1 + 2"]),
        ("still open", "", ["1 < (2 + 3"]),
        ("write '==' for equality", "= 2", ["1 + 1 = 2"]),
        ("write '*' for a product", "x > 0", ["2x > 0", X]),
        ("write factorial", "! > 0", ["3! > 0"]),
        ("write abs", "|x| > 0", ["|x| > 0", X]),
        ("not LaTeX", r"\pi > 3", [r"\pi > 3"]),
        ("decimal comma", ",5 > 0", ["0,5 > 0"]),
        ("decimal comma", ",5, x) > 0", ["max(0,5, x) > 0", X]),
        ("root sign", "^2 > 0", ["√x^2 > 0", X]),
        ("syntax error", "'os') > 0", ["__import__('os') > 0"]),
        ("unknown name 'y'", "y", ["x < y", X]),
        ("did you mean 'alpha'", "alpah > 0", ["alpah > 0", "alpha in [0, 1]"]),
        ("did you mean 'sqrt'", "sqr(2) > 1", ["sqr(2) > 1"]),
        ("unknown function 'neg'", "neg(2) > 1", ["neg(2) > 1"]),
        ("write '*' for a product", "x(1 - x) > 0", ["x(1 - x) > 0", X]),
        ("takes 1 argument, not 2", "log(2, 8) > 1", ["log(2, 8) > 1"]),
        ("takes 4 arguments", "sum(x, x) > 1", ["sum(x, x) > 1", X]),
        ("is a variable", "integral(x, 2, 0, 1) > 0", ["integral(x, 2, 0, 1) > 0", X]),
        ("runs from an integer", "sum(k, k, 0, x) > 0", ["sum(k, k, 0, x) > 0", X]),
        ("runs from an integer", "sum(k, k, -oo, 0) > 0", ["sum(k, k, -oo, 0) > 0"]),
        ("only be the end", "oo", ["1 < oo"]),
        ("only be the end", "oo]", ["x > 0", "x in [0, 2*oo]"]),
        ("write a domain as", "= [0, 1]", ["x > 0", "x = [0, 1]"]),
        ("unknown name 'y'", "y]", ["x > 0", ["x in [0, y]", "y in [0, 1]"]]),
        ("is empty", "[1, 0]", ["x > 0", "x in [1, 0]"]),
        ("is empty", "[1, 1)", ["x > 0", "x in [1, 1)"]),
        ("is empty", "(0, 1)", ["x > 0", "x in integers (0, 1)"]),
        ("is empty", "(oo, oo)", ["x > 0", "x in (oo, oo)"]),
        ("is a constant", "e in [0, 1]", ["e > 0", "e in [0, 1]"]),
        ("declared twice", X, ["x > 0", [X, X]]),
        ("declared twice", X, ["x > 0", X, [], "x = 1"]),
        ("in terms of itself", "a", ["a > 0", [], [], ["a = b", "b = a"]]),
        ("parameter twice", "f(t, t) = t", ["f(1, 2) > 0", [], [], "f(t, t) = t"]),
        ("not a definition", "diff(c, c) > 0", ["diff(c, c) > 0", [], [], "c = 1"]),
        ("ambiguous", "t*x, x)", ["f(x) > 0", X, [], "f(t) = diff(t*x, x)"]),
        ("another 'x'", "diff(g, x)", ["f(x) > 0", X, [], ["f(x) = diff(g, x)", "g = x^2"]]),
    ],
)
def test_the_cause_and_the_place(cause, place, arguments):
    with pytest.raises(InputError) as caught:
        Claim(*arguments)
    assert cause in caught.value.cause
    assert caught.value.text[caught.value.position :] == place


def test_the_caret_stands_under_the_place_and_controls_are_not_echoed():
    with pytest.raises(InputError) as caught:
        Claim("1 + " * 50 + "\x1b[2J > 0")
    _, excerpt, caret = str(caught.value).splitlines()
    assert excerpt[caret.index("^") :] == " [2J > 0"


@pytest.mark.parametrize("arguments", [[0.5], ["1 > 0", [1]], ["1 > 0", None], [b"1 > 0"]])
def test_only_text_is_taken(arguments):
    with pytest.raises(InputError, match="expected text"):
        Claim(*arguments)


def doubling(body):
    return [f"f{n + 1}(t) = {body.replace('f', f'f{n}')}" for n in range(60)] + ["f0(t) = t"]


HUGE = {
    "characters": ["1 + " * 60_000 + "1 > 0"],
    "brackets nest": ["(" * 90_000 + "1" + ")" * 90_000 + " > 0"],
    "operations deep": ["-" * 20_000 + "1 > 0"],
    "a name may have": ["x" * 100_000 + " > 0"],
    "at most 20,000 digits": ["1e999999999999 > 0"],
    "digits in all": [" + ".join(["3^60000"] * 200) + " > 0"],
    "expands to over": ["f60(x) > 0", X, [], doubling("f(t) + f(t)")],
    "64 variables": ["1 > 0", [f"x{n} in [0, 1]" for n in range(65)]],
    "1,000 comparisons": ["0 <= " * 1_001 + "0"],
    "2,000 definitions": ["1 > 0", [], [], [f"c{n} = 1" for n in range(2_001)]],
    "exceed": ["1 > 0", [], ["1 > 0" + " " * 150_000] * 2],
}


@pytest.mark.parametrize("cause", HUGE)
def test_limits(cause):
    with pytest.raises(InputError, match=cause) as caught:
        Claim(*HUGE[cause])
    assert len(str(caught.value)) < 400


@pytest.mark.parametrize(
    ("text", "verdicts"),
    [
        ("9^9^9^9 > 1", {"proved"}),
        ("factorial(10^100) > 2^(10^100)", {"proved", "undecided"}),
        ("sin(10^10^10) < 2", {"proved"}),
        ("(x + 1e19999)^1999 != (x + 1e19999)^1998*(x + 1e19999)", {"refuted", "undecided"}),
        ("sum(sum(sum(x*i*j*k, i, 1, 400), j, 1, 400), k, 1, 400) >= x", {"proved", "undecided"}),
        ("diff(" * 40 + "exp(sin(x))" + ", x)" * 40 + " < 1e99", {"proved", "undecided"}),
        ("x + " * 990 + "1 > 0", {"proved"}),
        ("exp(" * 190 + "x" + ")" * 190 + " > 0", {"proved"}),
    ],
    ids=lambda value: str(value)[:30] if isinstance(value, str) else "",
)
def test_huge_values_within_the_limits_get_an_answer(text, verdicts):
    assert decide(Claim(text, X), budget=300_000).verdict in verdicts
