"""Algorithm 1's own lines. Lines 1 and 2, the start, are checked with Theorem 1."""

from proofaudit.lemmas.constants import DEFINITIONS, EVERY_DIMENSION, EVERY_ROUND
from proofaudit.verify.documents import Statement

algorithm = Statement(
    "algorithm-1",
    "The algorithm is well defined",
    where="Algorithm 1",
    says=r"Each of $s = \log_{1/(1-\lambda)}(1/\epsilon)$ rounds minimizes the empirical hinge "
    r"loss over $\|v - w_{k-1}\| < \alpha_k$, normalizes $v$, and samples the new band.",
    let=[
        *DEFINITIONS,
        # ‖v - w‖², for v of length n at angle theta from the unit vector w.
        "distance_squared = n^2 - 2*n*cos(theta) + 1",
        "s = log(1/epsilon)/log(1/(1 - lambda))",
    ],
    for_=[EVERY_DIMENSION, EVERY_ROUND],
)
algorithm.typo(
    r"\min_{w\in B(w_{k-1},\alpha_k)}",
    r"\inf_{\|w - w_{k-1}\| < \alpha_k}",
    "B holds vectors of every length. Appendix B says that the search is over the Euclidean ball.",
    where="Algorithm 1, line 3.1",
)
algorithm.typo(r"\lambda \in (0,1]", r"\lambda \in (0,1)", "s divides by 1 - λ.", where="Section 3")

angle = algorithm.claim(
    "ball-angle",
    "theta <= alpha",
    for_=["n in (0, oo)", "theta in [0, pi]"],
    assume="distance_squared < alpha^2",
    formula=r"\|v_k - w_{k-1}\| < \alpha_k \implies v_k \in B(w_{k-1},\alpha_k)",
    where="Algorithm 1, line 3.1",
    hints="witness alpha = 0.12; n = 0.993; theta = 0.1201",
    expect="refuted",
    note="A vector of length n a little below 1 reaches the angle asin α, which is more than α.",
)
algorithm.repair(
    "ball-angle-arcsine",
    angle,
    "sin(theta)^2 < alpha^2 and cos(theta) > 0",
    hints=[
        "have (n - cos(theta))^2 + sin(theta)^2 < alpha^2",
        "have alpha^2 < 1",
        "have 2*n*cos(theta) > n^2",
    ],
    note="That is, θ < asin α, which is at most 0.25% wider. Lemma 3 and Theorem 1 absorb it with "
    "no change of constants.",
)
algorithm.claim(
    "ball-holds-target",
    "2*sin(theta/2) < alpha",
    for_="theta in [0, alpha]",
    where="Appendix B",
    note="The left side is the distance between unit vectors at angle θ. So the Euclidean ball "
    "holds every unit vector of B, and w* among them.",
)
algorithm.claim(
    "length",
    "1 - alpha < n < 1 + alpha",
    for_=["n in [0, oo)", "theta in [0, pi]"],
    assume="distance_squared < alpha^2",
    formula=r"w_k = v_k/\|v_k\|_2",
    where="Algorithm 1, line 3.3",
    note="So v_k is not 0, and can be normalized.",
)
algorithm.argued(
    "rejection",
    "Keeping the draws that fall in the band gives independent examples of the distribution "
    "conditioned on it. Its boundary has no mass, so < and ≤ define the same band.",
    where="Algorithm 1, line 3.3",
)
conditioning = algorithm.claim(
    "conditioning",
    "alpha/tau <= 7*sqrt(d)",
    printed=False,
    note="The radius of the search, times the Lipschitz constant of the loss.",
)
algorithm.argued(
    "running-time",
    "The empirical loss is convex and 1/τ-Lipschitz on a ball of radius α. Projected subgradient "
    "descent comes within ε of its minimum in (α/(τε))² steps: O(d) passes over the sample.",
    where="Section 3",
    uses=conditioning,
)
algorithm.claim(
    "rounds-suffice",
    "error_1*(1 - lambda)^(s - 1) <= epsilon",
    for_="epsilon in (0, 1)",
    formula=r"s = \log_{\frac{1}{1-\lambda}}\frac1\epsilon",
    where="Algorithm 1, line 3",
    note="With s - 1, so that s may be rounded either way.",
)
algorithm.claim(
    "rounds-logarithmic",
    "s <= log(1/epsilon)/lambda",
    for_="epsilon in (0, 1)",
    formula=r"s = O\left(\log\frac1\epsilon\right)",
    where="Theorem 1",
    note="The hidden constant is 1/λ: a hundred million rounds for each factor e.",
)
