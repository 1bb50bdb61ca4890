"""Lemma 2: noise moves the hinge loss in the band only a little."""

from proofaudit.lemmas.constants import (
    DEFINITIONS,
    EVERY_DIMENSION,
    EVERY_ROUND,
    HIGH_DIMENSION,
)
from proofaudit.verify.documents import Statement, Typo

lemma = Statement(
    "lemma-2",
    "Noise moves the loss in the band only a little",
    where="Section 3",
    says=r"For $w \in B(w_{k-1},\alpha_k)$, $|\mathbb{E}_{D_k}\ell(w,x,y) - "
    r"\mathbb{E}_{\tilde D_k}\ell(w,x,y)| \le 1.092\sqrt2\sqrt{1-\beta}\,b_{k-1}/\tau_k$.",
    let=[
        *DEFINITIONS,
        "moment = cos(theta)^2*b^2 + sin(theta)^2/(d + 1)",
        "shift(m) = 2/tau*sqrt((1 - beta)/2)*sqrt(m)",
    ],
    for_=[EVERY_DIMENSION, EVERY_ROUND, "beta in (0, 1]"],
    note="We read w as a unit vector, at angle θ from w_(k-1). The bound grows with its length.",
)

coupling = lemma.argued(
    "coupling",
    "The clean and noisy distributions have the same marginal, and the clean label of x is "
    "sign(w*·x). So the difference of the two means is the mean of the difference.",
    formula=r"= |\mathbb{E}_{\tilde D_k}(\ell(w,x,y) - \ell(w,x,\mathrm{sign}(w^*\cdot x)))|",
)
flipped = lemma.argued(
    "flipped-points",
    "The difference vanishes where the label is kept, and the absolute value of a mean is at "
    "most the mean of the absolute value.",
    formula=r"\le \mathbb{E}_{\tilde D_k}\,\mathbf{1}_{x\in N}(\ell(w,x,y) - \ell(w,x,-y))",
    uses=coupling,
    typo=Typo(r"(\ell(w,x,y) - \ell(w,x,-y))", r"|\ell(w,x,y) - \ell(w,x,-y)|"),
)
flip_cost = lemma.claim(
    "flip-cost",
    "abs(hinge(z) - hinge(-z)) <= 2*abs(z)",
    for_="z in (-oo, oo)",
    formula=r"\le 2\,\mathbb{E}_{\tilde D_k}\,\mathbf{1}_{x\in N}\frac{|w\cdot x|}{\tau_k}",
    uses=flipped,
)
cauchy_schwarz = lemma.argued(
    "cauchy-schwarz",
    "Apply the Cauchy-Schwarz inequality to the indicator of a flip and |w·x|.",
    formula=r"\le \frac{2}{\tau_k}\sqrt{\Pr(x\in N)}\sqrt{\mathbb{E}_{\tilde D_k}(w\cdot x)^2}",
    uses=flip_cost,
)
noise_rate = lemma.argued(
    "noise-rate",
    "Each point is flipped with probability at most (1 - β)/2, and so is a point drawn from any "
    "region, the band included.",
    formula=r"\Pr_{\tilde D_k}(x\in N) \le \frac{1-\beta}{2}",
    uses="noise-model.equation-1-bounds-flips",
)
coordinates = lemma.argued(
    "coordinates",
    "Write w = cos θ w_(k-1) + sin θ u, with u orthogonal to w_(k-1). In the band |w_(k-1)·x| ≤ b. "
    "Given w_(k-1)·x, the rest of x is uniform in a ball of d - 1 dimensions and radius at most 1, "
    "so u·x has mean 0 and second moment at most 1/(d + 1). Hence E(w·x)² is at most "
    "b² cos²θ + sin²θ/(d + 1).",
    printed=False,
)
second_moment = lemma.claim(
    "second-moment",
    "moment <= alpha^2/(d - 1) + b^2",
    for_="theta in [0, alpha]",
    formula=r"\mathbb{E}_{\tilde D_k}(w\cdot x)^2 \le \frac{\alpha_k^2}{d-1} + b_{k-1}^2",
    uses=coordinates,
    note="The paper cites this bound. Here it is derived.",
)
both = lemma.claim(
    "both-factors",
    "2/tau*sqrt(p)*sqrt(m) <= shift(alpha^2/(d - 1) + b^2)",
    for_=["p in [0, (1 - beta)/2]", "m in [0, alpha^2/(d - 1) + b^2]"],
    formula=r"\le \frac{2}{\tau_k}\sqrt{\frac{1-\beta}{2}}\sqrt{\frac{\alpha_k^2}{d-1}+b_{k-1}^2}",
    uses=[cauchy_schwarz, noise_rate, second_moment],
)
in_widths = lemma.claim(
    "in-band-widths",
    "shift(alpha^2/(d - 1) + b^2) <= sqrt(2)*sqrt(1 - beta)*b/tau*lemma_2_factor(c, d)",
    formula=r"\le \sqrt2\sqrt{1-\beta}\frac{b_{k-1}}{\tau_k}\sqrt{\frac{d}{(d-1)c^2}+1}",
    uses=both,
)
factor = lemma.claim(
    "dimension-factor",
    "sqrt(d/((d - 1)*c^2) + 1) <= K_moment",
    for_=[HIGH_DIMENSION, "c in (1, oo)"],
    formula=r"\sqrt{\frac{d}{(d-1)c^2}+1} \le 1.092 \quad (d > 20,\ c > 1)",
    uses=in_widths,
    expect="refuted",
    note="The hypothesis c > 1 is too weak: the line needs c ≥ 2.336, which the paper's c meets.",
)
lemma.claim(
    "dimension-factor-paper-c",
    factor.text,
    for_=HIGH_DIMENSION,
    uses=in_widths,
    replaces=factor,
    note="True for the paper's c = 2.3463. No constant changes.",
)
lemma.claim(
    "dimension-factor-large-c",
    factor.text,
    for_=[HIGH_DIMENSION, "c in [2.336, oo)"],
    printed=False,
    aside=True,
    note="The hypothesis that the line needs.",
)
low = lemma.gap("low-dimensions", "The last line assumes d > 20; the lemma does not.")

wide = lemma.claim(
    "wide-moment",
    "moment <= (1 + 1/c^2)*b^2",
    for_="theta in [0, asin(alpha)]",
    uses=coordinates,
    printed=False,
    note="It needs only sin θ ≤ α, so it covers every direction that Algorithm 1 can return.",
)

every_dimension = lemma.claim(
    "every-dimension",
    "sqrt(1 + 1/c^2) <= K_moment",
    uses=[cauchy_schwarz, noise_rate, wide],
    replaces=low,
    note="With d + 1 for d - 1 in the second moment, the factor no longer depends on d.",
)
lemma.claim(
    "statement",
    "shift((1 + 1/c^2)*b^2) <= K_moment*sqrt(2)*sqrt(1 - beta)*b/tau",
    for_="theta in [0, alpha]",
    formula=r"|\mathbb{E}_{D_k}\ell - \mathbb{E}_{\tilde D_k}\ell|"
    r" \le 1.092\sqrt2\sqrt{1-\beta}\frac{b_{k-1}}{\tau_k}",
    uses=every_dimension,
    states=True,
    note="The left side bounds the difference of the two losses.",
)
