"""Lemma 8: a hinge minimizer at an angle to w* has excess error, unless the noise is pure."""

from proofaudit.lemmas.constants import HINGE
from proofaudit.lemmas.wedges import LARGE_TAU, WEDGES
from proofaudit.verify.documents import Statement, use

lemma = Statement(
    "lemma-8",
    "A tilted hinge minimizer is not consistent",
    where="Appendix D",
    says=r"For $\tau > 0$ and $\tilde D \in \mathcal{P}_{\alpha,\eta}$, if the hinge minimizer is "
    r"at a positive angle to $w^*$, then hinge minimization is not consistent for the 0/1 loss.",
    let=[
        *HINGE,
        *WEDGES,
        "over_half_disc(sign) = integral(integral(z + sign*z^2/tau*sin(phi), phi, 0, pi), z, 0, 1)",
        "all_noisy = 2*((1 - eta)*correct(0, pi) + eta*wrong(0, pi))",
        "pull = integral(integral(-z^2/tau*sin(phi), phi, 0, pi), z, 0, 1)",
        "tilt = atan(eta*cos(alpha/2)/(1 - eta - eta*sin(alpha/2)))",
    ],
    for_=["tau in (0, oo)", "alpha in (0, pi/2]", "eta in (0, 1/2]"],
    note="η = (1 - β)/2, with Theorem 3's 0 ≤ β < 1. We read the hypothesis as: no minimizer "
    "is a positive multiple of w*.",
)
SOME_SIGNAL = "eta in (0, 1/2)"

origin = lemma.claim(
    "loss-at-origin", "hinge(0/tau) == 1", formula=r"\mathcal{L}_\tau^{\tilde D}(0) = 1"
)
wedge = lemma.claim(
    "wedge-integrals",
    "correct_integral(p, q) == correct(p, q) and wrong_integral(p, q) == wrong(p, q)",
    for_=["p in [0, pi]", "q in [p, pi]"],
    printed=False,
    note="The loss of w* on the wedge from p to q, with correct and with wrong labels. The "
    "quantities cA to dD of Appendix D are instances.",
)
noisier = lemma.claim(
    "all-noisy",
    "loss_star < all_noisy",
    for_=LARGE_TAU,
    formula=r"\mathcal{L}_\tau(w^*) < \frac2\pi\left((1-\eta)\int_0^1\int_0^\pi\left(1-\frac z\tau"
    r"\sin\varphi\right)z\,d\varphi\,dz + \eta\int_0^1\int_0^\pi\left(1+\frac z\tau\sin\varphi"
    r"\right)z\,d\varphi\,dz\right)",
    uses=wedge,
    note="The right side is the loss with noise in area D too.",
)
expanded = lemma.claim(
    "expand",
    "all_noisy == 2/pi*((1 - eta)*over_half_disc(-1) + eta*over_half_disc(1))",
    for_=LARGE_TAU,
    formula=r"= \frac2\pi\left((1-\eta)\int_0^1\int_0^\pi z-\frac{z^2}{\tau}\sin\varphi\,d\varphi"
    r"\,dz + \eta\int_0^1\int_0^\pi z+\frac{z^2}{\tau}\sin\varphi\,d\varphi\,dz\right)",
    uses=noisier,
)
collected = lemma.claim(
    "collect",
    "2/pi*((1 - eta)*over_half_disc(-1) + eta*over_half_disc(1)) == 1 + 2/pi*(1 - 2*eta)*pull",
    for_=LARGE_TAU,
    formula=r"= 1 + \frac2\pi(1-2\eta)\int_0^1\int_0^\pi-\frac{z^2}{\tau}\sin\varphi\,d\varphi\,dz",
    uses=expanded,
)
signed = lemma.claim(
    "sign",
    "1 + 2/pi*(1 - 2*eta)*pull == 1 - 2/pi*(1 - 2*eta)*margin(0, pi)",
    for_=LARGE_TAU,
    formula=r"= 1 - \frac2\pi(1-2\eta)\int_0^1\int_0^\pi\frac{z^2}{\tau}\sin\varphi\,d\varphi\,dz",
    uses=collected,
)
below_one = lemma.claim(
    "below-one",
    "1 - 2/pi*(1 - 2*eta)*margin(0, pi) < 1",
    for_=LARGE_TAU,
    formula=r"1 - \frac2\pi(1-2\eta)\int_0^1\int_0^\pi\frac{z^2}{\tau}\sin\varphi\,d\varphi\,dz"
    r" < 1",
    uses=signed,
    expect="refuted",
    note="The two sides are equal at β = 0.",
)
lemma.repair(
    "at-most-one",
    below_one,
    "1 - 2/pi*(1 - 2*eta)*margin(0, pi) <= 1",
    note="The first link of the chain is strict, so the loss of w* is still below 1.",
)
small_tau = lemma.claim(
    "small-threshold",
    "hinge(tau*m/tau) == hinge(m/1)",
    for_=["tau in (0, 1)", "m in [-1, 1]"],
    formula=r"\mathcal{L}_\tau(\tau w^*) = \mathcal{L}_1(w^*) < 1",
    uses=below_one,
)
lipschitz = lemma.claim(
    "continuity",
    "abs(hinge(m/tau) - hinge(n/tau)) <= abs(m - n)/tau",
    for_=["m in [-1, 1]", "n in [-1, 1]"],
    note="So the expected loss is 1/τ-Lipschitz in the vector.",
)
separated = lemma.argued(
    "separation",
    "No point λw* of the segment from 0 to w* is a minimizer: 0 by the chain above, the others by "
    "hypothesis. The loss is continuous and the segment is compact, so on all of it the loss "
    "exceeds its minimum by more than some ε > 0.",
    formula=r"\mathcal{L}_\tau(w_\tau) + \epsilon/2 < \mathcal{L}_\tau(\lambda w^*) - \epsilon/2",
    uses=[origin, below_one, small_tau, lipschitz],
)
cone = lemma.claim(
    "cone",
    "n*2*sin(theta/2)/tau <= epsilon/2",
    for_=["epsilon in (0, oo)", "theta in [0, tau*epsilon/2]", "n in [0, 1]"],
    formula=r"\mathcal{L}_\tau(v) \ge \min_\lambda\mathcal{L}_\tau(\lambda w^*) - \epsilon/2",
    uses=[separated, lipschitz],
    note="A vector of length n at angle θ is 2n sin(θ/2) from nw*. So any μ ≤ τε/2 will do.",
)
converges = lemma.argued(
    "hinge-consistent",
    "On the unit ball the loss is bounded and 1/τ-Lipschitz, so its Rademacher complexity on m "
    "examples is at most 1/(τ√m). The empirical minimizer's expected loss is then within "
    "2/(τ√m) of the best. By Markov's inequality it is within ε/2 with probability tending to 1.",
    formula=r"\mathbb{E}_W[\mathcal{L}_\tau(\mathcal{A}_\tau(W))]"
    r" \le \min_{w\in B_1}\mathcal{L}_\tau(w) + \epsilon",
    uses=lipschitz,
)
floor = lemma.claim(
    "excess-floor",
    "(1 - 2*eta)*theta/pi >= (1 - 2*eta)*mu/pi",
    for_=["mu in (0, pi]", "theta in [mu, pi]"],
    formula=r"\mathrm{err}_{\tilde D}(w) - \mathrm{err}_{\tilde D}(w^*) \ge \beta\frac\mu\pi",
    uses=[cone, converges, use("equation-2.lower", beta="1 - 2*eta", theta="theta")],
    note="The output is at an angle θ ≥ μ from w*, since the cone holds only larger losses.",
)
positive = lemma.claim(
    "floor-is-positive",
    "(1 - 2*eta)*mu/pi > 0",
    for_="mu in (0, pi]",
    formula=r"\text{excess error} \ge \beta\frac\mu\pi \implies \text{not consistent}",
    uses=floor,
    expect="refuted",
    note="At β = 0 the floor is 0, and shows no inconsistency.",
)
positive_beta = lemma.repair("floor-with-signal", positive, for_=SOME_SIGNAL, note="Add β > 0.")

# The statement itself, where the minimizer has a closed form.
mean = lemma.claim(
    "mean-vector",
    "(1 - 2*eta)*integral(cos(psi), psi, -pi/2, pi/2)"
    " + 2*eta*integral(cos(psi), psi, alpha/2, pi/2) == 2*(1 - eta - eta*sin(alpha/2))"
    " and (1 - 2*eta)*integral(sin(psi), psi, -pi/2, pi/2)"
    " + 2*eta*integral(sin(psi), psi, alpha/2, pi/2) == 2*eta*cos(alpha/2)",
    printed=False,
    note="The two components of E[yx], up to a common factor; ψ is the angle from w*.",
)
minimizer = lemma.argued(
    "minimizer",
    "For τ ≥ 1 the loss on the unit ball is 1 - v·E[yx]/τ, so the minimizer points along E[yx], "
    "at a positive angle γ from w*, and the empirical minimizer tends to it. Every direction "
    "near it differs from w* only in the noisy areas, so the excess error tends to (1 - 2η)γ/π.",
    uses=[mean, "equation-2.region"],
    printed=False,
)
stated = lemma.claim(
    "statement",
    "tilt > 0 and (1 - 2*eta)*tilt/pi > 0",
    formula=r"\theta(w^*,w_\tau) > 0 \implies \text{hinge loss minimization is not consistent}",
    uses=minimizer,
    states=True,
    expect="refuted",
    note="The lemma fails only at β = 0, which Theorem 3 allows. For τ ≥ 1 the minimizer is then "
    "tilted, but only across labels that are pure noise, so hinge minimization is consistent.",
)
lemma.repair(
    "corrected",
    stated,
    for_=SOME_SIGNAL,
    uses=[minimizer, positive_beta],
    note="The lemma holds for β > 0, at every τ > 0 by the printed proof. Theorem 3 can always "
    "choose such a distribution.",
)
