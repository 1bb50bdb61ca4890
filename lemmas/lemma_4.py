"""Lemma 4: the mass of a band. The lower bound needs C ≤ 1, which the paper's uses meet."""

from proofaudit.lemmas.constants import EVERY_DIMENSION, VOLUMES
from proofaudit.verify.documents import Statement

lemma = Statement(
    "lemma-4",
    "The mass of a band",
    where="Appendix A",
    says=r"For $a, b \in [-C/\sqrt d, C/\sqrt d]$ with $C < d/2$, $|b-a|\,2^{-C} V_{d-1}/V_d "
    r"\le \Pr[u\cdot x \in [a,b]] \le |b-a|\,V_{d-1}/V_d$.",
    let=[*VOLUMES, "mass = rho(d)*integral(profile(z), z, a, b)"],
    for_=EVERY_DIMENSION,
    note="We take -1 ≤ a ≤ b ≤ 1: there is no mass beyond the ball.",
)
ENDS = ["a in [-C/sqrt(d), C/sqrt(d)]", "b in [a, C/sqrt(d)]"]
INSIDE = "z in [-C/sqrt(d), C/sqrt(d)]"
PRINTED_RANGE = "C in (0, d/2)"
TRUE_RANGE = "C in (0, 1]"


def chord_at(x: str) -> str:
    general = "(1 - x)^p >= 4^(-p*x) for x in [0, 1/2]; p in [0, oo)"
    return f"use {general} at x = {x}; p = (d - 1)/2"


density = lemma.argued(
    "density",
    "The slice of the ball at u·x = z is a ball of one dimension less and radius √(1 - z²). "
    "Integrate its volume over z, and divide by the volume of the whole.",
    formula=r"\Pr[u\cdot x\in[a,b]] = \frac{V_{d-1}}{V_d}\int_a^b (1-z^2)^{(d-1)/2}\,dz",
    uses="volume-ratio.closed-form",
)
at_most_one = lemma.claim(
    "integrand-at-most-one",
    "profile(z) <= 1",
    for_="z in [-1, 1]",
    formula=r"(1-z^2)^{(d-1)/2} \le 1",
)
lemma.claim(
    "upper",
    "mass <= (b - a)*rho(d)",
    for_=["a in [-1, 1]", "b in [a, 1]"],
    formula=r"\Pr[u\cdot x\in[a,b]] \le |b-a|\frac{V_{d-1}}{V_d}",
    uses=[density, at_most_one],
    states=True,
)

at_least = lemma.claim(
    "integrand-at-least",
    "profile(z) >= (1 - C/d)^((d - 1)/2)",
    for_=[PRINTED_RANGE, INSIDE],
    assume="C^2 < d",
    formula=r"(1-z^2)^{(d-1)/2} \ge \left(1-\frac{C}{d}\right)^{(d-1)/2}",
    expect="refuted",
    note="At the end of the range z² is C²/d, not C/d.",
)
small_range = lemma.repair(
    "integrand-small-range",
    at_least,
    for_=TRUE_RANGE,
    note="True for C ≤ 1.",
)
chord = lemma.claim(
    "chord",
    "1 - x > 4^(-x)",
    for_="x in [0, 0.5]",
    formula=r"1 - x > 4^{-x}",
    expect="refuted",
    note="The two sides are equal at both ends.",
)
weak_chord = lemma.repair(
    "weak-chord", chord, "1 - x >= 4^(-x)", note="The proof needs only the weak inequality."
)
power = lemma.claim(
    "power",
    "(1 - C/d)^((d - 1)/2) >= 4^(-(C/d)*(d - 1)/2)",
    for_="C in (0, d/2]",
    formula=r"\left(1-\frac{C}{d}\right)^{(d-1)/2} \ge 4^{-\frac{C}{d}(d-1)/2}",
    hints=chord_at("C/d"),
    uses=chord,
)
exponent = lemma.claim(
    "exponent",
    "4^(-(C/d)*(d - 1)/2) >= 2^(-C)",
    for_="C in (0, d/2]",
    formula=r"4^{-\frac{C}{d}(d-1)/2} \ge 2^{-C}",
)

lower = lemma.claim(
    "lower",
    "(b - a)*2^(-C)*rho(d) <= mass",
    for_=[PRINTED_RANGE, *ENDS],
    assume="C^2 < d",
    formula=r"|b-a|\,2^{-C}\frac{V_{d-1}}{V_d} \le \Pr[u\cdot x\in[a,b]]",
    hints="witness d = 100; C = 3; a = 0.29; b = 0.3",
    uses=[density, at_least, power, exponent],
    states=True,
    expect="refuted",
    note="The lower bound fails for a large C: the density falls like exp(-C²/2), faster than "
    "2^(-C).",
)
lemma.repair(
    "lower-corrected",
    lower,
    for_=TRUE_RANGE,
    hints=[
        "use integral((1 - z^2)^p, z, a, b) >= (b - a)*(1 - h^2)^p"
        " for p in [1/2, oo); h in (0, 3/4]; a in [-h, h]; b in [a, h]"
        " at p = (d - 1)/2; h = C/sqrt(d); a = a; b = b",
        "use (1 - x^2/n)^((n - 1)/2) >= 2^(-x) for n in [2, oo); x in (0, 1] at n = d; x = C",
        "have integral(profile(z), z, a, b) >= (b - a)*2^(-C)",
    ],
    uses=[density, small_range, power, exponent],
    note="True for C ≤ 1. The paper applies it only with C = 0.285329, so no constant changes.",
)
lemma.claim(
    "wide-range",
    "(1 - C^2/d)^((d - 1)/2) >= 4^(-(d - 1)/2*C^2/d) >= 2^(-C^2)",
    for_="C in (0, sqrt(d/2)]",
    hints=chord_at("C^2/d"),
    uses=weak_chord,
    printed=False,
    aside=True,
    note="For a larger C the lemma holds with C² in the exponent, as long as C² ≤ d/2.",
)
