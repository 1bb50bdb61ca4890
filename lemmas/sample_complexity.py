"""The count of unlabeled examples that ends the proof of Theorem 1."""

from proofaudit.lemmas.constants import DEFINITIONS, EVERY_DIMENSION, EVERY_ROUND
from proofaudit.verify.documents import Statement, Typo, use

count = Statement(
    "sample-complexity",
    "The number of unlabeled examples",
    where="Proof of Theorem 1",
    says=r"Algorithm 1 draws $O\left(\frac1\epsilon\log\frac d\epsilon\left(d + \log\frac"
    r"{\log(1/\epsilon)}{\delta}\right)\right)$ unlabeled examples in all.",
    let=DEFINITIONS,
    for_=[EVERY_DIMENSION, EVERY_ROUND],
    note="Theorem 1 itself claims only a polynomial for each round, and that stands.",
)
ROUNDS = "k in integers [1, oo)"

band = count.claim(
    "band-probability",
    "2*b*2^(-C_band)*sqrt(d/(2*pi)) >= 0.18*alpha/alpha_1",
    formula=r"\Pr[x \in S] \ge O(b_{k-1}\sqrt d) = O((1-\lambda)^{k-1})",
    uses=[use("lemma-4.lower", C="C_band", a="-b", b="b"), "volume-ratio.lower"],
    typo=Typo(r"O(b_{k-1}\sqrt d)", r"\Omega(b_{k-1}\sqrt d)", "It is a lower bound."),
    note="α/α_1 is (1 - λ)^(k-1), and 0.18 is our constant.",
)
draws = count.argued(
    "draws",
    "Of n draws, a binomial number with mean np fall in a band of mass p. By Chernoff's bound "
    "fewer than np/2 do with probability at most exp(-np/8). So n = (2m + 8 log(1/δ'))/p draws "
    "give m examples, except with probability δ' = δ/(8(k + k²)).",
    formula=r"O((1-\lambda)^{k-1}m_k)",
    uses=band,
    typo=Typo(
        r"O((1-\lambda)^{k-1}m_k)",
        r"O((1-\lambda)^{-(k-1)}m_k)",
        "A narrower band takes more draws. The factor 1/ε of the total comes from this.",
    ),
)
count.claim(
    "per-round",
    "(1 - lambda)^(-(k - 1)) <= exp(k)",
    for_=ROUNDS,
    formula=r"n_k = \mathrm{poly}(d, \exp(k), \log(1/\delta))",
    where="Theorem 1",
    uses=draws,
)
SIZES = ["s in integers [1, oo)", "m in (0, oo)"]
DRAWS = "m*(1 - lambda)*((1 - lambda)^(-s) - 1)/lambda"
closed_form = count.claim(
    "closed-form",
    f"sum((1 - lambda)^(-(k - 1))*m, k, 1, s) == {DRAWS}",
    for_=SIZES,
    printed=False,
    note="The draws of s rounds that each need m examples.",
)
total = count.claim(
    "sum",
    f"{DRAWS} <= s*s*m",
    for_=SIZES,
    formula=r"\sum_{k=1}^s O\left((1-\lambda)^{k-1}m_k\right) \le s\sum_{k=1}^s m_k",
    hints="witness s = 10^10; m = 1",
    uses=[draws, closed_form],
    expect="refuted",
    note="True with the misprinted exponent, which does not count the draws. With the right one "
    "the left side grows like 1/ε and the right like log²(1/ε), whatever the hidden constant.",
)
geometric = count.repair(
    "geometric-sum",
    total,
    "sum((1 - lambda)^(-(k - 1))*m, k, 1, s) <= (1 - lambda)^(-s)*m/lambda",
    note="With m the largest m_k. As (1 - λ)^s is ε, the total is O(m/ε).",
)
order = count.gap(
    "total",
    "A factor d is missing. With the paper's m_k = O(d(d + log(k/δ))), one round alone may take "
    "d² examples, and no constant puts d² below d log d.",
    formula=r"\in O\left(\frac1\epsilon\log\frac d\epsilon"
    r"\left(d + \log\frac{\log(1/\epsilon)}{\delta}\right)\right)",
    uses=total,
    states=True,
)
count.claim(
    "total-amended",
    "d*(d + log(k/delta))/(lambda*epsilon) <= 11/lambda*d/epsilon*(d + log(log(1/epsilon)/delta))",
    for_=["epsilon in (0, 1/e]", "delta in (0, 1)", "k in [1, log(1/epsilon)/lambda]"],
    uses=[geometric, "lemma-6.statement", "algorithm-1.rounds-logarithmic"],
    replaces=order,
    note="The total is O((d/ε)(d + log(log(1/ε)/δ))): d in place of log(d/ε).",
)
