"""How many labels and unlabeled draws a round needs."""

from proofaudit.lemmas.constants import HINGE
from proofaudit.lemmas.sharp.bounds import COSTS, ROUND
from proofaudit.verify.documents import Statement

lemma = Statement(
    "sharp-samples",
    "Labels and draws for one round",
    says=r"With $m \ge 4d (1 + \sqrt{2\ln(1/\delta)})^2/(t (\kappa - \epsilon_{opt}))^2$ fresh"
    r" labels from the band, any $v$ of the ball whose empirical loss is within $\epsilon_{opt}$ of"
    r" the least has $L(v) \le L(w^*) + \kappa$, with probability $1 - \delta$. A draw falls in"
    r" the band with probability at least $\sqrt{2/\pi}\, c\alpha (1 - c^2\alpha^2/6)$.",
    let=[*COSTS, *ROUND, *HINGE, "deviation(m) = 2*sqrt(d)*confidence(delta)/(t*sqrt(m))"],
    for_=[
        "d in integers [2, oo)",
        "alpha in (0, 1)",
        "c in (0, oo)",
        "t in (0, oo)",
        "epsilon_opt in [0, oo)",
        "kappa in (epsilon_opt, oo)",
        "delta in (0, 1)",
    ],
    printed=False,
)

lipschitz = lemma.claim(
    "lipschitz", "abs(hinge(y) - hinge(z)) <= abs(y - z)", for_=["y in (-oo, oo)", "z in (-oo, oo)"]
)
reach = lemma.claim(
    "loss-range",
    "2*alpha/tau == 2*sqrt(d)/t",
    note=r"This bounds $|\ell(v) - \ell(w^*)|$ at any point, as $\|v - w^*\| \le 2\alpha$.",
    uses=lipschitz,
)
rademacher = lemma.argued(
    "rademacher",
    r"The loss is $1/\tau$-Lipschitz in $v \cdot x$, and $v$ ranges over a ball of radius"
    r" $\alpha$ with $\|x\| \le 1$. Apply the contraction lemma and the bound for linear classes.",
    formula=r"\mathcal{R}_m \le \frac{\alpha}{\tau\sqrt{m}} = \frac{\sqrt{d}}{t\sqrt{m}}",
    uses=reach,
)
exponent = lemma.claim(
    "bounded-differences",
    "exp(-2*excess^2/(m*(4*sqrt(d)/(t*m))^2)) == delta",
    for_="m in [1, oo)",
    let="excess = deviation(m) - 2*sqrt(d)/(t*sqrt(m))",
)
deviation = lemma.argued(
    "deviation",
    r"By symmetrization the supremum has mean at most $2\mathcal{R}_m$, and one sample moves it by"
    r" at most $4\sqrt{d}/(tm)$. Apply McDiarmid's inequality.",
    formula=r"\sup_v \left(L(v) - L(w^*) - \hat{L}(v) + \hat{L}(w^*)\right)"
    r" \le \frac{2\sqrt{d} (1 + \sqrt{2\ln(1/\delta)})}{t\sqrt{m}}",
    uses=[rademacher, exponent],
)
labels = lemma.claim(
    "labels", "deviation(round_labels(t, kappa, epsilon_opt, delta, d)) == kappa - epsilon_opt"
)

bernoulli = lemma.claim(
    "density-floor",
    "(1 - y)^((d - 1)/2) >= (1 - y)^(d/2) >= 1 - d*y/2",
    for_="y in [0, 1)",
)
floor_integral = lemma.claim(
    "floor-integral",
    "2*sqrt(d/(2*pi))*integral(1 - d*u^2/2, u, 0, b) == least_band_mass(c, alpha)",
    uses="volume-ratio.lower",
)
band_mass = lemma.argued(
    "band-mass",
    r"The density of $w \cdot x$ at $u$ is $\rho (1 - u^2)^{(d-1)/2} \ge \rho (1 - du^2/2)$."
    " From $|u| = 1$ on it is 0, and the bound is at most 0.",
    formula=r"\Pr[|w \cdot x| \le b] \ge 2b\rho (1 - c^2\alpha^2/6)",
    uses=[bernoulli, floor_integral, "lemma-4.density"],
)
draws = lemma.argued(
    "draws",
    "The number of draws for one label is geometric, with the band's mass as its parameter.",
    formula=r"\mathbb{E}[\text{draws}] = m/\Pr[|w \cdot x| \le b]",
    uses=band_mass,
)
lemma.argued(
    "statement",
    r"The ball holds $w^*$, so $\hat{L}(v) \le \hat{L}(w^*) + \epsilon_{opt}$. Add the deviation.",
    states=True,
    uses=[deviation, labels, draws, "sharp-round.ball-holds-target"],
)
