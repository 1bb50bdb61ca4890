"""The paper's parameters, and every printed decimal that more than one module mentions.

`alpha` stands for α_k, `b` for b_(k-1) and `tau` for τ_k, in any round k. A decimal that belongs
to a single proof is written in that proof's module.
"""

from proofaudit.verify.documents import Constant

PARAMETERS = (
    Constant("c", "2.3463", "Theorem 1"),
    Constant("error_1", "0.038709", "Theorem 1"),
    Constant("lambda", "1e-8", "Theorem 1"),
    Constant("one_minus_beta", "3.6e-6", "Theorem 1"),
    Constant("tau_scale", "2.50306", "Theorem 1"),
    "alpha_1 = error_1*pi",
    "t = sqrt(tau_scale)*one_minus_beta^(1/4)",  # the ratio τ/b
)

# The band and the hinge threshold of a round with angle alpha, in dimension d.
ROUND = ("b = c*alpha/sqrt(d)", "tau = t*b")

# V(n) is the volume of the unit ball in n dimensions; rho(n) is V(n - 1)/V(n), simplified.
# rho(d)*profile(z) is the density of one coordinate of a uniform point of the ball.
VOLUMES = (
    "V(n) = pi^(n/2)/gamma(n/2 + 1)",
    "rho(n) = gamma(n/2 + 1)/(sqrt(pi)*gamma((n + 1)/2))",
    "profile(z) = (1 - z^2)^((d - 1)/2)",
)

# The hinge loss at the normalized margin z = y (w·x)/τ.
HINGE = ("hinge(z) = max(0, 1 - z)",)

K_HINGE = Constant("K_hinge", "0.665769", "Lemma 1")
K_CLEAN = Constant("K_clean", "0.757941", "Lemma 3")

PRINTED = (
    Constant("error_0", "0.0387089", "Algorithm 1"),  # the excess error asked of the initializer
    Constant("epsilon_opt", "1e-8", "Algorithm 1"),  # how far from optimal v_k may be
    Constant("epsilon_gen", "1e-8", "Equations 3 and 4"),
    Constant("alpha_max", "0.121608", "Appendix B"),  # α_1 rounded up; printed as 0.0121608
    Constant("C_band", "0.285329", "Appendix B"),  # the C at which Lemma 4 is applied
    K_HINGE,
    Constant("K_moment", "1.092", "Lemma 2"),
    K_CLEAN,
    Constant("K_noise", "3.303", "Lemma 3"),
    Constant("K_sample", "3.28e-8", "Lemma 3"),
    "kappa = epsilon_opt + 2*epsilon_gen",  # how much more true loss than w* a round's v may have
)

# Each lemma's constant as a formula, with the smallest repairs. They take their parameters as
# arguments (a for α_1, t for τ/b), so that they can be used away from the paper's own point.
FORMULAS = (
    "lemma_1_factor(c, t, a, d) = 2^(c*a)*(1/2 + (d - 1)*(t*c*a)^2/(8*d))",
    "lemma_2_factor(c, d) = sqrt(d/((d - 1)*c^2) + 1)",
    "lemma_3_bound(c, t, nu, kappa, a, d) = lemma_1_factor(c, t, a, d)*t"
    " + (2 + a)*lemma_2_factor(c, d)*sqrt(2)*sqrt(nu)/t + kappa",
    "lemma_5_factor(c, d) = exp(-c^2*(d - 2)/(2*d))",
    "outside_factor(c, a, d) = lemma_5_factor(c, d) + asin(a)/a*lemma_5_factor(c*a/asin(a), d)",
    "band_factor(c, d) = c*sqrt(2*pi*(d + 1)/d)",
    "repaired_factor(c, t, nu, kappa, a, d) = lemma_3_bound(c, t, nu, kappa, a, d)"
    "*band_factor(c, d) + outside_factor(c, a, d)",
)

DEFINITIONS = (*PARAMETERS, *ROUND, *VOLUMES, *HINGE, *PRINTED, *FORMULAS)

# Theorem 1 and its lemmas put no condition on d; their printed proofs take d > 20.
EVERY_DIMENSION = "d in integers [2, oo)"
HIGH_DIMENSION = "d in integers [21, oo)"
EVERY_ROUND = "alpha in (0, alpha_1]"
EVERY_NOISE = "beta in (1 - one_minus_beta, 1]"
