"""The formulas of the stronger theorem, as `let` lines.

A round starts within the angle alpha of w*. Its band has half-width b = c alpha/√d, and its hinge
threshold is τ = t alpha/√d, so t here is c times the ratio τ/b. Labels flip with probability at
most eta = (1 - β)/2, and kappa is how much more noisy loss than w* the round's vector may have.
"""

ROUND_FACTOR = (
    "tail_integral(c) = exp(-c^2/2) - c*sqrt(pi/2)*erfc(c/sqrt(2))",
    "widening(alpha) = asin(alpha)/alpha",
    "both_tails(c, alpha) = tail_integral(c) + widening(alpha)*tail_integral(c/widening(alpha))",
    "density_factor(d) = sqrt(pi/2*(1 + 1/d))",
    "round_factor(c, t, eta, kappa, alpha, d) = both_tails(c, alpha)"
    " + density_factor(d)*(t + 2*c*(eta*(1 + sqrt(1 + c^2/3)/t) + kappa))",
)

# Masses are in units of alpha/π. A vector that misses the next angle errs on more than
# `share_in_band` inside the band, which costs it `error_price`; it can afford `loss_allowance`.
MARGIN = (
    "share_in_band(c, lambda, alpha) = 1 - lambda - both_tails(c, alpha)",
    "error_price(share, t, eta, alpha, d) = (1 - eta)*share"
    " + (1 - 2*eta)*(1 - alpha)*share^2/(2*density_factor(d)*t)",
    "loss_allowance(c, t, eta, kappa, d) = density_factor(d)*(t + eta*(1 + c^2)/t + 2*c*kappa)",
)

COSTS = (
    "confidence(delta) = 1 + sqrt(2*log(1/delta))",
    "average_tilt(eta) = atan(eta/(1 - 2*eta))",
    "least_mean(eta, d) = (1 - 2*eta)*sqrt(2*d/pi)/(d + 1)",
    "start_labels(eta, alpha, delta, d)"
    " = (confidence(delta)/(least_mean(eta, d)*sin(alpha - average_tilt(eta))))^2",
    "label_factor(t, kappa, epsilon_opt) = 4/(t*(kappa - epsilon_opt))^2",
    "round_labels(t, kappa, epsilon_opt, delta, d)"
    " = label_factor(t, kappa, epsilon_opt)*d*confidence(delta)^2",
    "least_band_mass(c, alpha) = sqrt(2/pi)*c*alpha*(1 - (c*alpha)^2/6)",
    "rounds_needed(lambda, alpha, epsilon) = log(alpha/(pi*epsilon))/(-log(1 - lambda))",
)

DEFINITIONS = (*ROUND_FACTOR, *MARGIN, *COSTS)

# rho_max bounds V(d - 1)/V(d), the largest density of u·x for a unit vector u.
ROUND = ("b = c*alpha/sqrt(d)", "tau = t*alpha/sqrt(d)", "rho_max = sqrt((d + 1)/(2*pi))")

# Up to this angle, w* and every vector of the search ball are at most a right angle apart.
WIDEST_START = "0.7"

# What the theorem asks of its parameters.
START_IS_CLOSE = "average_tilt(eta) < alpha_1"
TAILS_LEAVE_ROOM = "share_in_band(c, lambda, alpha_1) > 0"
ROUND_CONTRACTS = (
    "loss_allowance(c, t, eta, kappa, d)"
    " <= error_price(share_in_band(c, lambda, alpha_1), t, eta, alpha_1, d)"
)
