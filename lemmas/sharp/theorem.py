"""Theorem 1 with far more noise: Algorithm 1 from Average, in the band from round 1, retuned."""

from proofaudit.lemmas.sharp import margin, samples, start
from proofaudit.lemmas.sharp.bounds import (
    DEFINITIONS,
    ROUND_CONTRACTS,
    START_IS_CLOSE,
    TAILS_LEAVE_ROOM,
    WIDEST_START,
)
from proofaudit.lemmas.sharp.guarantees import HEADLINE, LOW_DIMENSION, PLANAR, PRACTICAL, Guarantee
from proofaudit.verify.documents import Statement, use

CONDITIONS = (START_IS_CLOSE, TAILS_LEAVE_ROOM, ROUND_CONTRACTS)

theorem = Statement(
    "theorem-1-sharp",
    "Algorithm 1 tolerates far more noise",
    says="Start Algorithm 1 from Average, sample from the band in round 1 too, and take"
    r" $\alpha_k = \alpha_1 (1 - \lambda)^{k-1}$, $b = c\alpha_k/\sqrt{d}$ and"
    r" $\tau = t\alpha_k/\sqrt{d}$. With probability $1 - \delta$ it reaches excess error"
    r" $\epsilon$ in $\lceil \ln(\alpha_1/(\pi\epsilon))/(-\ln(1 - \lambda)) \rceil$ rounds, if"
    rf" $1 - \beta \le {HEADLINE.one_minus_beta}$ and $d \ge {HEADLINE.min_d}$, or"
    rf" $1 - \beta \le {LOW_DIMENSION.one_minus_beta}$ and $d \ge {LOW_DIMENSION.min_d}$, or"
    rf" $1 - \beta \le {PLANAR.one_minus_beta}$.",
    note=r"Like the paper's, these tolerances take $\lambda = 10^{-8}$, and so an astronomical"
    rf" number of labels. At $\lambda = {PRACTICAL.lambda_}$ the tolerance is"
    f" ${PRACTICAL.one_minus_beta}$. Later papers reach every $\\eta < 1/2$ with other algorithms;"
    " this is a result about this one.",
    let=DEFINITIONS,
    for_=[
        "d in integers [2, oo)",
        f"alpha_1 in (0, {WIDEST_START}]",
        "c in (0, oo)",
        "t in (0, oo)",
        "eta in [0, 1/2)",
        "lambda in (0, 1)",
        "epsilon_opt in [0, oo)",
        "kappa in (epsilon_opt, oo)",
        "delta in (0, 1)",
    ],
    printed=False,
)

union = theorem.claim("union-bound", "delta/2 + sum(delta/(2*k*(k + 1)), k, 1, oo) == delta")
rounds = theorem.claim(
    "rounds",
    "alpha_1*(1 - lambda)^rounds_needed(lambda, alpha_1, epsilon) == pi*epsilon",
    for_="epsilon in (0, 1)",
)
induction = theorem.argued(
    "induction",
    r"The start is within $\alpha_1$ of $w^*$, except with probability $\delta/2$. If round $k$"
    r" begins within $\alpha_k$, then its fresh labels give $L(v_k) \le L(w^*) + \kappa$, except"
    r" with probability $\delta/(2k(k+1))$, and so it ends within $\alpha_{k+1}$. The excess error"
    r" is at most the angle over $\pi$. This needs three inequalities of the parameters, which"
    " the steps below prove.",
    for_=["k in integers [1, oo)", "alpha in (0, alpha_1]"],
    assume=START_IS_CLOSE,
    uses=[
        use(start.lemma, delta="delta/2"),
        use(samples.lemma, delta="delta/(2*k*(k + 1))"),
        *(margin.lemma, union, rounds, "equation-2.upper"),
    ],
)


def _certify(name: str, guarantee: Guarantee) -> None:
    theorem.claim(
        name,
        " and ".join(CONDITIONS),
        for_=guarantee.dimensions,
        let=guarantee.let,
        states=True,
        uses=induction,
    )


_certify("from-dimension-21", HEADLINE)
_certify("from-dimension-3", LOW_DIMENSION)
_certify("every-dimension", PLANAR)
_certify("practical-rate", PRACTICAL)
