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
    uses=band,
    printed=False,
)
SAMPLE = "m in (0, oo)"
needed = count.claim(
    "draws-needed",
    "m/(1 - lambda)^(k - 1) <= (1 - lambda)^(k - 1)*m",
    for_=[ROUNDS, SAMPLE],
    formula=r"\text{we need } O((1-\lambda)^{k-1}m_k) \text{ unlabeled samples}",
    hints="witness k = 10^8; m = 1",
    uses=draws,
    expect="refuted",
    note="A narrower band takes more draws: m over its mass, where the paper multiplies. We check "
    "1 as the hidden constant. No other helps, as one side grows with k and the other shrinks.",
)
count.repair(
    "draws-reciprocal",
    needed,
    "2*m/(0.18*(1 - lambda)^(k - 1)) <= 12*(1 - lambda)^(-(k - 1))*m",
    note="The exponent changes sign. The paper's total has the factor 1/ε that this gives.",
)
count.claim(
    "per-round",
    "(1 - lambda)^(-(k - 1)) <= exp(k)",
    for_=ROUNDS,
    formula=r"n_k = \mathrm{poly}(d, \exp(k), \log(1/\delta))",
    where="Theorem 1",
    uses=needed,
)
SIZES = ["s in integers [1, oo)", SAMPLE]
total = count.claim(
    "sum",
    "sum((1 - lambda)^(k - 1)*m, k, 1, s) <= s*sum(m, k, 1, s)",
    for_=SIZES,
    formula=r"\sum_{k=1}^s O\left((1-\lambda)^{k-1}m_k\right) \le s\sum_{k=1}^s m_k",
    note="True as printed, here with the same m in each round. It sums the miscounted draws.",
)
geometric = count.claim(
    "geometric-sum",
    "sum((1 - lambda)^(-(k - 1))*m, k, 1, s) <= (1 - lambda)^(-s)*m/lambda",
    for_=SIZES,
    uses=needed,
    printed=False,
    note="The draws of all rounds, with m the largest m_k. As (1 - λ)^s is ε, that is O(m/ε).",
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
