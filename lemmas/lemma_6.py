"""Lemma 6, and Equations 3 and 4: empirical losses are close to true ones."""

from proofaudit.lemmas.constants import DEFINITIONS, EVERY_DIMENSION, EVERY_ROUND
from proofaudit.verify.documents import Statement, Typo

lemma = Statement(
    "lemma-6",
    "Empirical losses are close to true ones",
    where="Appendix B",
    says=r"For any constant $c'$, $m_k \in O(d(d+\log(k/\delta)))$ examples put the empirical "
    r"loss of every $w \in B(w_{k-1},\alpha_k)$ within $c'$ of its true loss, with noisy or with "
    r"clean labels, with probability $1-\delta/(k+k^2)$.",
    let=[*DEFINITIONS, "loss_range = 58*sqrt(d)"],
    for_=[EVERY_DIMENSION, EVERY_ROUND],
    note="We read w as a unit vector: over every length the loss has no bound.",
)
lemma.typo(
    r"\log(k/d)",
    r"\log(k/\delta)",
    "As in Theorem 1.",
    where="Before Equation 3, and Lemmas 3 and 6",
)

in_band = lemma.claim(
    "loss-in-band",
    "1 + (b + alpha)/tau <= 18*sqrt(d)",
    formula=r"\ell(w,x,y) = O(\sqrt d)",
    typo=Typo(r"\theta(w,w_{k-1}) \le r_k", r"\theta(w,w_{k-1}) \le \alpha_k"),
    note="In the band |w·x| ≤ b + α. The paper cites the order; 18 is our constant for it.",
)
lemma.cited(
    "uniform-convergence",
    "Awasthi, Balcan and Long (2014), Lemma H.2, as the paper cites it. We have not checked it.",
    uses=in_band,
)

# A proof without the citation, which also covers the vectors and the first round of Algorithm 1.
whole_ball = lemma.claim(
    "loss-in-first-round",
    "1 + (1 + alpha)/tau <= loss_range",
    let="alpha = alpha_1",
    printed=False,
    note="Round 1 draws from the whole ball, where |v·x| ≤ 1 + α.",
)
rademacher = lemma.argued(
    "rademacher",
    "Over ‖v - w_(k-1)‖ ≤ α the loss is a 1/τ-Lipschitz function of v·x, so its Rademacher "
    "complexity on m examples is at most α/(τ√m). It lies between 0 and 58√d. Symmetrization and "
    "McDiarmid's inequality then bound every deviation by 2α/(τ√m) + 58√d √(L/(2m)), except "
    "with probability 2 exp(-L). The labels may be noisy or clean.",
    uses=[in_band, whole_ball],
    printed=False,
)
enough = lemma.claim(
    "euclidean-ball",
    "2*alpha/(tau*sqrt(m)) + loss_range*sqrt(L/(2*m)) <= epsilon",
    for_=["L in [1/2, oo)", "epsilon in (0, oo)"],
    let="m = 3600*d*L/epsilon^2",
    uses=rademacher,
    printed=False,
    note="So m examples give accuracy ε over the whole Euclidean ball.",
)
size = lemma.claim(
    "statement",
    "log(8*(k + k^2)/delta) <= 2*(d + log(k/delta))",
    for_=["k in integers [1, oo)", "delta in (0, 1)"],
    formula=r"m_k \in O(d(d+\log(k/\delta)))",
    uses=[enough, "algorithm-1.ball-holds-target"],
    states=True,
    note="With the left side as L, each of the two bounds fails with probability at most "
    "δ/(4(k + k²)), and m has the stated order. The Euclidean ball holds the unit vectors of B.",
)
lemma.argued(
    "equation-3",
    "Lemma 6 for the noisy labels, with c' = 1e-8 and δ/2 for δ.",
    formula=r"|\mathbb{E}_{\tilde D_k}\ell(w,x,y) - \ell(w,W)| \le 10^{-8}",
    where="Equation 3",
    uses=size,
)
lemma.argued(
    "equation-4",
    "The same for the clean labels: the cleaned sample is a sample of the clean distribution.",
    formula=r"|\mathbb{E}_{D_k}\ell(w,x,y) - \ell(w,\mathrm{cleaned}(W))| \le 10^{-8}",
    where="Equation 4",
    uses=size,
)
