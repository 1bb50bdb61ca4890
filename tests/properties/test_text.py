"""The printer, the parser and the certificate reader, on random and damaged input."""

import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import strategies as st

from proofaudit.verify.errors import InputError
from proofaudit.verify.kernel import check
from proofaudit.verify.kernel.certificate import recheck
from proofaudit.verify.kernel.goal import Rejected
from proofaudit.verify.language.claim import Claim
from proofaudit.verify.language.printer import to_latex, to_text
from proofaudit.verify.language.scope import read_term

STORED = {
    path.stem: path.read_text() for path in (Path(__file__).parents[1] / "data").glob("*.json")
}
TOKENS = (
    "( ) ( ) , , + - * / ^ ** < <= == != = and in integers [ ] oo x y k f c pi e 0 1 .5 1e 1e-7 "
    "9e9999 sqrt min diff sum integral neg _ √ ² ⁻ ∞ α₁ 𝜋 ٣ \x00 \ud800 ! | \\"
)

# Each change makes the stored certificate's verdict wrong.
TWINS = [
    ("box", "0.35", "0.9"),
    ("disc", "1.5", "1.41"),
    ("tangent", "<=", "<"),
    ("tangent", "(-1, oo)", "[-1, oo)"),
    ("sine", "/6", "/6.01"),
    ("sine", "(0, 1]", "[0, 1]"),
    ("gamma-ratio", "<= sqrt(d/2)", "<= sqrt(d/2 - 1/4)"),
    ("mills", "(0, oo)", "(-oo, 0)"),
    ("mills", "<=", "=="),
    ("moment", "exp(-t)", "exp(-2*t)"),
    ("moment", "exp(-t)", "exp(t)"),
    ("basel", "1.7", "1.644"),
    ("basel", "^2", "^1"),
    ("kink", ">= 1/4", "> 1/4"),
    ("proper", "+ 1/2", "+ 1/4"),
    ("lemma", "- y^2", "+ y^2"),
    ("refuted", "[1, oo)", "[4, oo)"),
    ("undefined", "[-1, 1]", "(0, 1]"),
]


@pytest.fixture(autouse=True)
def _little_work(monkeypatch):
    monkeypatch.setattr(check, "MAX_WORK", 2_000_000)


def with_binders(dice):
    a, b, c = (dice.term("xyk", dice.randint(0, 3)) for _ in range(3))
    number = f"{dice.randint(0, 999)}.{dice.randint(0, 99)}e{dice.randint(-30, 30)}"
    end = dice.choice(["oo", "-oo", c])
    shapes = [f"integral({a}, k, {end}, {b})", f"-sum({a}, k, 1, oo)^{b}", f"{number}^-{a}/{b}"]
    return dice.choice([*shapes, f"diff({a}, x)*{b}", f"diff({a}, k, {b})", f"{a} - {b} - -{c}"])


def test_printing_and_parsing_round_trip(for_cases):
    @for_cases(percent=10)
    def _(dice):
        expr = read_term(with_binders(dice))
        assert read_term(to_text(expr)) is expr
        latex = to_latex(expr)
        assert latex.count("{") == latex.count("}")
        assert latex.count(r"\left") == latex.count(r"\right")
        return True


def reads(*texts):
    """Whether it is a claim. Nothing but InputError may be raised, and what is read prints."""
    try:
        claim = Claim(*texts)
    except InputError as error:
        assert str(error).encode()  # noqa: PT017
        return False
    for link in claim.links:
        assert read_term(to_text(link.left)) is link.left
        assert link.latex()
    return True


def test_the_parser_survives_damaged_claims(for_cases):
    @for_cases(percent=10, telling=0.03)
    def _(dice):
        texts = [f"{with_binders(dice)} <= f(c)", "x in [0, 1]", "k in integers (x, oo)"]
        texts += ["f(y) = y*c", "c = 2", "y = x"]
        index = dice.choice([0, 0, 0, 1, 2, 3, 4])
        parts = re.findall(r"\w+|.", texts[index])
        for _ in range(dice.randint(1, 2)):
            place = dice.randrange(len(parts))
            parts[place : place + dice.randint(0, 1)] = [dice.choice([*TOKENS.split(" "), ""])]
        texts[index] = "".join(parts)
        return reads(texts[0], texts[1:3], [], texts[3:])


def test_the_parser_survives_any_text(for_cases):
    @for_cases(percent=5, telling=0, strategy=st.text(st.characters(), max_size=6))
    def _(text):
        return reads(f"{text} > 0", f"{text} in [0, 1]") | reads(text)


def places(value):
    """Each (container, key) inside some JSON."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def mutate(dice, data):
    """Keeps the type of what it changes, so that the result mostly reaches the kernel."""
    everything = list(places(data))
    container, key = dice.choice(everything)
    old = container[key]
    alike = [c[k] for c, k in everything if type(c[k]) is type(old) and (k == key or not old)]
    if isinstance(old, bool):
        new = not old
    elif isinstance(old, int):
        new = dice.choice([old + 1, old - 1, 0, -old, 2 * old])
    elif isinstance(old, str) and key != "rule":
        near = [f"-({old})", f"{old} + 1", f"0*({old})", f"({old})/x", f"{old} + floor(x)"]
        new = dice.choice(
            [*near, "0", "oo", "-oo", "x", "t", ">", "==", dice.term("xt", 2), *alike[:4]]
        )
    elif isinstance(old, list) and old and dice.random() < 0.5:
        new = dice.sample(old, dice.randint(0, len(old)))
    else:
        new = dice.choice(alike)
    container[key] = json.loads(json.dumps(new))


def test_a_mutated_certificate_never_establishes_a_false_claim(for_cases):
    @for_cases(percent=5)
    def _(dice):
        name, old, new = dice.choice(TWINS)
        head, proof = STORED[name].split('"proof"')
        assert old in head
        proof = proof.replace(old, new) if dice.random() < 0.7 else proof
        data = json.loads(f'{head.replace(old, new)}"proof"{proof}')
        for _ in range(dice.randint(0, 3)):
            mutate(dice, data["proof"])
        try:
            verdict = recheck(data).verdict
        except (InputError, Rejected) as error:
            return isinstance(error, Rejected)
        raise AssertionError(f"{verdict}: {data}")


def test_the_reader_survives_damaged_certificates(for_cases):
    junk = [None, True, -1, 10**30, 0.5, float("nan"), "", "\ud800", "1/0", [], [[]], {}, {"": 0}]

    @for_cases(percent=5)
    def _(dice):
        data = json.loads(STORED[dice.choice(sorted(STORED))])
        if dice.random() < 0.5:
            container, key = dice.choice(list(places(data)))
            container[key] = dice.choice(junk)
        else:
            mutate(dice, data["proof"])
        with suppress(InputError, Rejected):
            assert recheck(data).verdict == data["proof"]["rule"]
        return True
