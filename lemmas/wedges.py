"""Appendix D's distributions on the disc, for Lemma 8 and Theorem 3.

The angle phi is measured from the boundary of w*. The labels of the areas A and B are flipped
with probability eta, and those of D are kept. `cA` and `dA` are the hinge loss of w* on one wedge
of A with correct and with wrong labels, when tau ≥ 1; and so on.
"""

WEDGES = (
    # The printed integrals over a wedge, and their values: see lemma-8.wedge-integrals.
    "correct_integral(p, q) = integral(integral((1 - z/tau*sin(phi))*z, phi, p, q), z, 0, 1)/pi",
    "wrong_integral(p, q) = integral(integral((1 + z/tau*sin(phi))*z, phi, p, q), z, 0, 1)/pi",
    "correct(p, q) = ((q - p)/2 - (cos(p) - cos(q))/(3*tau))/pi",
    "wrong(p, q) = ((q - p)/2 + (cos(p) - cos(q))/(3*tau))/pi",
    "margin(p, q) = integral(integral(z^2/tau*sin(phi), phi, p, q), z, 0, 1)",
    "cA = correct(0, alpha)",
    "dA = wrong(0, alpha)",
    "cB = correct(alpha, (pi + alpha)/2)",
    "dB = wrong(alpha, (pi + alpha)/2)",
    "cC = correct((pi - alpha)/2, (pi + alpha)/2)",
    "dC = wrong((pi - alpha)/2, (pi + alpha)/2)",
    "cD = correct(0, (pi - alpha)/2)",
    "dD = wrong(0, (pi - alpha)/2)",
    "loss_star = 2*(eta*(dA + dB) + (1 - eta)*(cA + cB) + cD)",
    "loss_w = 2*(eta*(cA + dD) + (1 - eta)*(dA + cD) + cB)",
)

LARGE_TAU = "tau in [1, oo)"
