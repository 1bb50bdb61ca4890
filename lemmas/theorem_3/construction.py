"""The distributions of Theorem 3, and the difference between the losses of w and w* on them."""

from proofaudit.lemmas.theorem_3.statement import theorem
from proofaudit.lemmas.wedges import LARGE_TAU

# The algebra holds at every τ, so there the wedges' losses are variables.
ANY_LOSSES = [f"{kind}{area} in [0, oo)" for area in "ABD" for kind in "cd"]

closer = theorem.claim(
    "area-d",
    "cos(psi) <= cos(psi - alpha)",
    for_="psi in [alpha/2, pi/2]",
    where="Section 5",
    hints="use cos(x) <= cos(y) for x in [0, 2]; y in [-x, x] at x = psi; y = psi - alpha",
    note="Points at an angle ψ between α/2 and π/2 from w* are closer to its boundary than to w's.",
)
massart = theorem.claim(
    "massart",
    "abs((1 - p) - p) >= beta",
    for_="p in [0, (1 - beta)/2]",
    where="Section 5",
    note="Every flip probability p of the construction meets Equation 1.",
)
linear = theorem.claim(
    "linear-loss",
    "hinge(m/tau) == 1 - m/tau",
    for_=[LARGE_TAU, "m in [-1, 1]"],
    note="For τ ≥ 1 the hinge has no kink in the disc, which gives the integrands of cA to dD.",
)
regions = theorem.argued(
    "regions",
    "In polar coordinates the disc has density z/π, and a point at angle φ from the boundary of "
    "w* has margin z sin φ. From one end of that boundary, A spans [0, α] and B spans "
    "[α, (π + α)/2]. From the other end, D spans [0, (π - α)/2]. C lies within α/2 of ±w*.",
    formula=r"\mathrm{cA} = \frac1\pi\int_0^1\int_0^\alpha\left(1-\frac z\tau\sin\varphi\right)"
    r"z\,d\varphi\,dz, \ldots, \mathrm{dD}",
    uses=[closer, linear, "lemma-8.wedge-integrals"],
)
losses = theorem.argued(
    "losses",
    "Each area has two wedges. w* pays d on the flipped share η of A and B, and c elsewhere. The "
    "reflection that exchanges w and w* keeps A and exchanges B with D. On A the two disagree, so "
    "there w pays d on the share that is not flipped.",
    formula=r"\mathcal{L}(h_{w^*}) = 2(\eta(dA+dB) + (1-\eta)(cA+cB) + cD),\quad "
    r"\mathcal{L}(h_w) = 2(\eta(cA+dD) + (1-\eta)(dA+cD) + cB)",
    uses=regions,
)
DIFFERENCE = "2*((1 - 2*eta)*(dA - cA) - eta*((dB - cB) - (dD - cD)))"
REGROUPED = "2*((1 - eta)*(dA - cA) - eta*((dB - cB) + (dA - cA) - (dD - cD)))"
difference = theorem.claim(
    "difference",
    f"loss_w - loss_star == {DIFFERENCE}",
    for_=ANY_LOSSES,
    formula=r"\mathcal{L}(h_w) - \mathcal{L}(h_{w^*})"
    r" = 2((1-2\eta)(dA-cA) - \eta((dB-cB) - (dD-cD)))",
    uses=losses,
)
regrouped = theorem.claim(
    "regroup",
    f"{DIFFERENCE} == {REGROUPED}",
    for_=ANY_LOSSES,
    formula=r"= 2((1-\eta)(dA-cA) - \eta((dB-cB) + (dA-cA) - (dD-cD)))",
    uses=difference,
)
wrong_c = theorem.claim(
    "area-c-wrong", "dA + dB - dD == dC", formula="dA + dB - dD = dC", uses=regions
)
correct_c = theorem.claim(
    "area-c-correct",
    "cA + cB - cD == cC",
    for_=LARGE_TAU,
    formula="cA + cB - cD = cC",
    uses=regions,
    note="A and B together span [0, (π + α)/2], and C is what D leaves of that. So the identity "
    "holds for any integrand, that of a small τ included.",
)
with_c = theorem.claim(
    "difference-with-c",
    f"{REGROUPED} == 2*((1 - eta)*(dA - cA) - eta*(dC - cC))",
    for_=ANY_LOSSES,
    let=["dC = dA + dB - dD", "cC = cA + cB - cD"],
    formula=r"= 2((1-\eta)(dA-cA) - \eta(dC-cC))",
    uses=[regrouped, wrong_c, correct_c],
)
threshold = theorem.claim(
    "threshold",
    "2*((1 - eta)*A - eta*C) < 0",
    for_=["A in (0, oo)", "C in (0, oo)"],
    assume="eta > A/(A + C)",
    formula=r"\eta > \eta(\alpha,\tau) = \frac{dA-cA}{(dA-cA)+(dC-cC)}",
    uses=with_c,
    note="A is dA - cA, and C is dC - cC.",
)
