"""Lemma 7: shortening a vector is the same as raising the hinge threshold."""

from proofaudit.lemmas.constants import HINGE
from proofaudit.verify.documents import Statement

lemma = Statement(
    "lemma-7",
    "Shortening a vector raises the threshold",
    where="Appendix D",
    says=r"For unit $w, w^*$ and $0 < \lambda \le 1$, $\mathcal{L}_\tau(\lambda w) < "
    r"\mathcal{L}_\tau(\lambda w^*)$ if and only if $\mathcal{L}_{\tau/\lambda}(w) < "
    r"\mathcal{L}_{\tau/\lambda}(w^*)$.",
    let=HINGE,
    for_=["tau in (0, oo)", "lambda in (0, 1]"],
)

same_loss = lemma.claim(
    "same-loss",
    "max(0, 1 - lambda*m/tau) == max(0, 1 - m/(tau/lambda))",
    for_="m in [-1, 1]",
    formula=r"\max\left(0, 1-\frac{y(\lambda w\cdot x)}{\tau}\right)"
    r" = \max\left(0, 1-\frac{y(w\cdot x)}{\tau/\lambda}\right)",
    note="m is the margin y(w·x).",
)
lemma.claim(
    "statement",
    "hinge(lambda*m/tau) - hinge(lambda*m_star/tau)"
    " == hinge(m/(tau/lambda)) - hinge(m_star/(tau/lambda))",
    for_=["m in [-1, 1]", "m_star in [-1, 1]"],
    uses=same_loss,
    states=True,
    note="The two differences of losses agree at every example, and so in the mean.",
)
