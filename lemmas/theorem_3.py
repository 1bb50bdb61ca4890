"""Theorem 3: hinge loss minimization is not consistent under bounded noise. Appendix D."""

from proofaudit.lemmas.constants import HINGE
from proofaudit.lemmas.wedges import LARGE_TAU, WEDGES
from proofaudit.verify.documents import Limit, Statement, Typo

# η₁ and η₂, the noise levels from which w has less loss than w*, for τ ≥ 1 and for τ ≤ 1.
THRESHOLDS = (
    "eta_1 = (1 - cos(alpha))/(1 - cos(alpha) + 2*sin(alpha/2))",
    "g(tau) = tau*alpha/2 - tau^3/3*tan(alpha/2)",
    "eta_2_with(s) = 2/3*(1 - cos(alpha))/(2/3*(1 - cos(alpha)) + 2/3*s + g(tau))",
    "eta_2_printed = eta_2_with(sin(alpha))",
    "eta_2 = eta_2_with(sin(alpha/2))",
)

theorem = Statement(
    "theorem-3",
    "Hinge loss minimization does not work",
    where="Appendix D",
    says=r"For every $\tau \ge 0$ and $0 \le \beta < 1$ there is a distribution on the disc with "
    r"$\beta$-bounded noise on which $\tau$-hinge loss minimization is not consistent.",
    let=[*HINGE, *WEDGES, *THRESHOLDS, "cT = tau^2/(3*pi)*tan(alpha/2)", "eta_0 = (1 - beta)/4"],
    for_=[
        "tau_0 in [0, oo)",  # the theorem's own two parameters, and then those of its proof
        "beta in [0, 1)",
        "alpha in (0, pi/3]",
        "tau in (0, oo)",
        "eta in (0, 1/2]",
    ],
)
theorem.typo(
    r"\epsilon \ge 0",
    r"\epsilon > 0",
    "Inconsistency needs a positive floor, and the proof gives one.",
    where="Section 5 and Appendix D",
)
theorem.typo(
    r"\mathbb{E}_W[\mathcal{L}_\tau(\mathcal{A}_\tau(W))] > \min_w\mathrm{err}(w) + \epsilon",
    r"\mathbb{E}_W[\mathrm{err}(\mathcal{A}_\tau(W))] > \min_w\mathrm{err}(w) + \epsilon",
    "The sentence before it speaks of excess error.",
)
theorem.typo(r"\eta \le 1/2", r"0 < \eta \le 1/2", "As in Theorem 3.", where="Section 1")
theorem.typo(r"P_{\tau,\beta}", r"\tilde D_{\tau,\beta}", "In the restated theorem.")
SMALL_TAU = "tau in (0, 1]"
VERSINE = "use 0 < 1 - cos(x) <= x*sin(x/2) for x in (0, pi/3] at x = alpha"
# The algebra holds at every τ, so there the wedges' losses are variables.
ANY_LOSSES = [f"{kind}{area} in [0, oo)" for area in "ABD" for kind in "cd"]

defined = theorem.claim(
    "threshold-range",
    "hinge(m/tau_0) >= 0",
    for_="m in [-1, 1]",
    formula=r"\tau_0 \ge 0",
    where="Section 5 and Appendix D",
    expect="undefined",
    note="The loss divides by τ, so at τ = 0 the theorem says nothing.",
)
theorem.repair("positive-threshold", defined, for_="tau_0 in (0, oo)", note="Read τ > 0.")

# The construction, and the two losses.
closer = theorem.claim(
    "area-d",
    "cos(psi) <= cos(psi - alpha)",
    for_="psi in [alpha/2, pi/2]",
    where="Section 5",
    hints="use cos(x) <= cos(y) for x in [0, 2]; y in [-x, x] at x = psi; y = psi - alpha",
    note="Points at an angle ψ between α/2 and π/2 from w* are closer to its boundary than to w's.",
)
massart = theorem.claim(
    "massart",
    "abs((1 - p) - p) >= beta",
    for_="p in [0, (1 - beta)/2]",
    where="Section 5",
    note="Every flip probability p of the construction meets Equation 1.",
)
linear = theorem.claim(
    "linear-loss",
    "hinge(m/tau) == 1 - m/tau",
    for_=[LARGE_TAU, "m in [-1, 1]"],
    note="For τ ≥ 1 the hinge has no kink in the disc, which gives the integrands of cA to dD.",
)
regions = theorem.argued(
    "regions",
    "In polar coordinates the disc has density z/π, and a point at angle φ from the boundary of "
    "w* has margin z sin φ. From one end of that boundary, A spans [0, α] and B spans "
    "[α, (π + α)/2]. From the other end, D spans [0, (π - α)/2]. C lies within α/2 of ±w*.",
    formula=r"\mathrm{cA} = \frac1\pi\int_0^1\int_0^\alpha\left(1-\frac z\tau\sin\varphi\right)"
    r"z\,d\varphi\,dz, \ldots, \mathrm{dD}",
    uses=[closer, linear, "lemma-8.wedge-integrals"],
)
losses = theorem.argued(
    "losses",
    "Each area has two wedges. w* pays d on the flipped share η of A and B, and c elsewhere. The "
    "reflection that exchanges w and w* keeps A and exchanges B with D. On A the two disagree, so "
    "there w pays d on the share that is not flipped.",
    formula=r"\mathcal{L}(h_{w^*}) = 2(\eta(dA+dB) + (1-\eta)(cA+cB) + cD),\quad "
    r"\mathcal{L}(h_w) = 2(\eta(cA+dD) + (1-\eta)(dA+cD) + cB)",
    uses=regions,
)
DIFFERENCE = "2*((1 - 2*eta)*(dA - cA) - eta*((dB - cB) - (dD - cD)))"
REGROUPED = "2*((1 - eta)*(dA - cA) - eta*((dB - cB) + (dA - cA) - (dD - cD)))"
difference = theorem.claim(
    "difference",
    f"loss_w - loss_star == {DIFFERENCE}",
    for_=ANY_LOSSES,
    formula=r"\mathcal{L}(h_w) - \mathcal{L}(h_{w^*})"
    r" = 2((1-2\eta)(dA-cA) - \eta((dB-cB) - (dD-cD)))",
    uses=losses,
)
regrouped = theorem.claim(
    "regroup",
    f"{DIFFERENCE} == {REGROUPED}",
    for_=ANY_LOSSES,
    formula=r"= 2((1-\eta)(dA-cA) - \eta((dB-cB) + (dA-cA) - (dD-cD)))",
    uses=difference,
)
wrong_c = theorem.claim(
    "area-c-wrong", "dA + dB - dD == dC", formula="dA + dB - dD = dC", uses=regions
)
correct_c = theorem.claim(
    "area-c-correct",
    "cA + cB - cD == cC",
    for_=LARGE_TAU,
    formula="cA + cB - cD = cC",
    uses=regions,
    note="A and B together span [0, (π + α)/2], and C is what D leaves of that. So the identity "
    "holds for any integrand, that of a small τ included.",
)
with_c = theorem.claim(
    "difference-with-c",
    f"{REGROUPED} == 2*((1 - eta)*(dA - cA) - eta*(dC - cC))",
    for_=ANY_LOSSES,
    let=["dC = dA + dB - dD", "cC = cA + cB - cD"],
    formula=r"= 2((1-\eta)(dA-cA) - \eta(dC-cC))",
    uses=[regrouped, wrong_c, correct_c],
)
threshold = theorem.claim(
    "threshold",
    "2*((1 - eta)*A - eta*C) < 0",
    for_=["A in (0, oo)", "C in (0, oo)"],
    assume="eta > A/(A + C)",
    formula=r"\eta > \eta(\alpha,\tau) = \frac{dA-cA}{(dA-cA)+(dC-cC)}",
    uses=with_c,
    note="A is dA - cA, and C is dC - cC.",
)

# Area A.
in_band = theorem.claim(
    "area-a-in-band",
    "z*sin(phi) <= tau",
    for_=["z in [0, 1]", "phi in [0, alpha]"],
    assume="alpha <= tau",
    note="Any α ≤ τ₀ puts A inside the band of every τ ≥ τ₀, where the hinge has no kink.",
)
a_integral = theorem.claim(
    "area-a-integral",
    "dA - cA == 2/pi*margin(0, alpha)",
    formula=r"dA - cA = \frac2\pi\int_0^1\int_0^\alpha\frac{z^2}{\tau}\sin\varphi\,d\varphi\,dz",
    uses=[regions, in_band],
)
a_radial = theorem.claim(
    "area-a-radial",
    "2/pi*margin(0, alpha) == 2/(3*pi)*integral(sin(phi)/tau, phi, 0, alpha)",
    formula=r"= \frac{2}{3\pi}\int_0^\alpha\frac1\tau\sin\varphi\,d\varphi",
    uses=a_integral,
)
a_angular = theorem.claim(
    "area-a-angular",
    "2/(3*pi)*integral(sin(phi)/tau, phi, 0, alpha) == 2/(3*pi*tau)*(-cos(alpha) + cos(0))",
    formula=r"= \frac{2}{3\pi\tau}[-\cos\varphi]_0^\alpha",
    uses=a_radial,
)
area_a = theorem.claim(
    "area-a",
    "dA - cA == 2/(3*pi*tau)*(1 - cos(alpha))",
    formula=r"= \frac{2}{3\pi\tau}(1-\cos\alpha)",
    uses=a_angular,
)

# Area C and η₁, for τ ≥ 1.
HALF_C = "(pi - alpha)/2, pi/2"
c_integral = theorem.claim(
    "area-c-integral",
    f"dC - cC == 4/pi*margin({HALF_C})",
    for_=LARGE_TAU,
    formula=r"dC - cC = \frac4\pi\int_0^1\int_{(\pi-\alpha)/2}^{\pi/2}\frac{z^2}{\tau}\sin\varphi"
    r"\,d\varphi\,dz",
    uses=regions,
)
c_radial = theorem.claim(
    "area-c-radial",
    f"4/pi*margin({HALF_C}) == 4/(3*pi)*integral(sin(phi)/tau, phi, {HALF_C})",
    for_=LARGE_TAU,
    formula=r"= \frac{4}{3\pi}\int_{(\pi-\alpha)/2}^{\pi/2}\frac1\tau\sin\varphi\,d\varphi",
    uses=c_integral,
)
c_angular = theorem.claim(
    "area-c-angular",
    f"4/(3*pi)*integral(sin(phi)/tau, phi, {HALF_C}) == 4/(3*pi*tau)*cos((pi - alpha)/2)",
    for_=LARGE_TAU,
    formula=r"= \frac{4}{3\pi\tau}\cos\frac{\pi-\alpha}{2}",
    uses=c_radial,
)
area_c = theorem.claim(
    "area-c",
    "4/(3*pi*tau)*cos((pi - alpha)/2) == 4/(3*pi*tau)*sin(alpha/2)",
    for_=LARGE_TAU,
    formula=r"= \frac{4}{3\pi\tau}\sin\frac\alpha2",
    uses=c_angular,
)
eta_1 = theorem.claim(
    "eta-1",
    "(dA - cA)/((dA - cA) + (dC - cC)) == eta_1",
    for_=LARGE_TAU,
    formula=r"\eta_1(\alpha) = \frac{1-\cos\alpha}{1-\cos\alpha+2\sin(\alpha/2)}",
    uses=[threshold, area_a, area_c],
    typo=Typo("(dC+cC)", "(dC-cC)", "In both displays of η₁."),
)
eta_1_limit = theorem.claim(
    "eta-1-limit",
    "0 < eta_1 <= alpha/2",
    formula=r"\lim_{\alpha\to0}\eta_1(\alpha) = 0",
    limit=Limit("eta_1", "alpha", "0", "0"),
    hints=VERSINE,
    uses=eta_1,
)

# Area C and η₂, for τ < 1.
wrong_integral = theorem.claim(
    "wrong-c-integral",
    f"dC == 2/pi*integral(integral(z + z^2/tau*sin(phi), phi, {HALF_C}), z, 0, 1)",
    for_=SMALL_TAU,
    formula=r"dC = \frac2\pi\int_0^1\int_{(\pi-\alpha)/2}^{\pi/2}z+\frac{z^2}{\tau}\sin\varphi"
    r"\,d\varphi\,dz",
    uses=regions,
    note="With wrong labels the hinge has no kink at any τ.",
)
wrong_split = theorem.claim(
    "wrong-c-split",
    f"dC == alpha/(2*pi) + 2/pi*margin({HALF_C})",
    for_=SMALL_TAU,
    formula=r"= \frac{\alpha}{2\pi} + \frac2\pi\int_0^1\int_{(\pi-\alpha)/2}^{\pi/2}"
    r"\frac{z^2}{\tau}\sin\varphi\,d\varphi\,dz",
    uses=wrong_integral,
)
wrong_value = theorem.claim(
    "wrong-c",
    "dC == alpha/(2*pi) + 2/(3*tau*pi)*sin(alpha/2)",
    for_=SMALL_TAU,
    formula=r"= \frac{\alpha}{2\pi} + \frac{2}{3\tau\pi}\sin\frac\alpha2",
    uses=wrong_split,
)
corner = theorem.claim(
    "triangle-inside-disc",
    "tau^2 + (tau*tan(alpha/2))^2 <= 1",
    for_="tau in (0, cos(alpha/2)]",
    note="So the bound by the triangle is exact for τ ≤ cos(α/2).",
)
triangle = theorem.argued(
    "triangle",
    "With correct labels only margins z ≤ τ cost anything. That part of C lies in the triangle T "
    "of height τ, whose width at margin z is 2z tan(α/2), and the loss is not negative on T.",
    formula=r"cC \le cT = \frac2\pi\int_0^\tau\left(1-\frac z\tau\right)z\tan\frac\alpha2\,dz",
    uses=[regions, corner],
)
TRIANGLE = "2/pi*integral(z*tan(alpha/2) - z^2/tau*tan(alpha/2), z, 0, tau)"
triangle_expanded = theorem.claim(
    "triangle-expand",
    f"2/pi*integral((1 - z/tau)*(z*tan(alpha/2)), z, 0, tau) == {TRIANGLE}",
    for_=SMALL_TAU,
    formula=r"= \frac2\pi\int_0^\tau z\tan\frac\alpha2 - \frac{z^2}{\tau}\tan\frac\alpha2\,dz",
    uses=triangle,
)
triangle_value = theorem.claim(
    "triangle-loss",
    f"{TRIANGLE} == cT",
    for_=SMALL_TAU,
    formula=r"= \frac{\tau^2}{3\pi}\tan\frac\alpha2",
    uses=triangle_expanded,
)
small_c = theorem.claim(
    "area-c-small-threshold",
    "dC - cT == (alpha/2 + 2/(3*tau)*sin(alpha/2) - tau^2/3*tan(alpha/2))/pi",
    for_=SMALL_TAU,
    formula=r"dC - cC \ge dC - cT = \frac1\pi\left(\frac\alpha2 + \frac{2}{3\tau}\sin\frac\alpha2"
    r" - \frac{\tau^2}{3}\tan\frac\alpha2\right)",
    uses=[wrong_value, triangle_value],
)
eta_2 = theorem.claim(
    "eta-2",
    "(dA - cA)/((dA - cA) + (dC - cT)) == eta_2_printed",
    for_=SMALL_TAU,
    formula=r"\eta(\alpha,\tau) = \frac{\frac23(1-\cos\alpha)}{\frac23(1-\cos\alpha)"
    r" + \frac23\sin\alpha + \frac{\alpha\tau}{2} - \frac{\tau^3}{3}\tan\frac\alpha2}",
    hints="witness alpha = 1/4; tau = 1/2",
    uses=[threshold, area_a, small_c],
    expect="refuted",
    note="The line above has sin(α/2), not sin α. The printed threshold is too low: just above "
    "it, w* still has the smaller loss.",
)
eta_2_corrected = theorem.repair(
    "eta-2-corrected",
    eta_2,
    "(dA - cA)/((dA - cA) + (dC - cT)) == eta_2",
    note="With sin(α/2). It is the threshold itself for sin α ≤ τ ≤ cos(α/2), and bounds it from "
    "above up to τ = 1. Its limit is still 0.",
)
theorem.claim(
    "eta-2-limit",
    "0 < eta_2_printed <= alpha",
    for_=SMALL_TAU,
    formula=r"\lim_{\alpha\to0}\eta_2(\alpha,\tau) = 0",
    limit=Limit("eta_2_printed", "alpha", "0", "0"),
    hints=["have g(tau) >= 0", "use 0 < 1 - cos(x) <= x*sin(x) for x in (0, pi/3] at x = alpha"],
)

# From τ₀ to every larger τ.
theorem.claim(
    "threshold-falls",
    "tau*(hinge(-m/tau) - hinge(m/tau)) <= tau_up*(hinge(-m/tau_up) - hinge(m/tau_up))",
    for_=["tau_up in [tau, oo)", "m in [0, 1]"],
    uses=[threshold, area_a],
    note="The true η(α, τ) does not grow with τ, as the paper says: τ(dA - cA) is constant, and "
    "τ(dC - cC) is the integral of this quantity over the margins m of C.",
)
theorem.claim(
    "increasing-suffices",
    "A/(A + S + g_up) <= A/(A + S + g_low)",
    for_=["A in (0, oo)", "S in [0, oo)", "g_low in [0, oo)", "g_up in [g_low, oo)"],
    note="η₂ has this form, so it would fall with τ if g rose.",
)
derivative = theorem.claim(
    "derivative",
    "diff(g(tau), tau) == alpha/2 - tau^2/2*tan(alpha/2)",
    for_=SMALL_TAU,
    formula=r"g'(\tau) = \frac\alpha2 - \frac{\tau^2}{2}\tan\frac\alpha2",
    expect="refuted",
    note="The derivative of τ³/3 is τ².",
)
theorem.repair(
    "derivative-corrected",
    derivative,
    "diff(g(tau), tau) == alpha/2 - tau^2*tan(alpha/2)",
    note="It is negative near τ = 1, which breaks the next step.",
)
tangent = theorem.claim(
    "tangent-ratio",
    "2*alpha/tan(alpha/2) >= 1",
    for_="alpha in [0, pi/3]",
    formula=r"\frac{2\alpha}{\tan(\alpha/2)} \ge 1 \quad (0 \le \alpha \le \pi/3)",
    expect="undefined",
    note="It is 0/0 at α = 0, which the proof never uses.",
)
theorem.repair(
    "tangent-ratio-positive-angle", tangent, for_="alpha in (0, pi/3]", note="Read α > 0."
)
increasing = theorem.claim(
    "increasing",
    "diff(g(tau), tau) >= 0",
    for_=SMALL_TAU,
    formula=r"g'(\tau) \ge 0 \quad (0 \le \tau \le 1)",
    hints="witness alpha = 1/10; tau = 1",
    uses=[derivative, tangent],
    expect="refuted",
    note="The paper asks for a small enough α, but none is.",
)
theorem.claim(
    "never-increasing",
    "diff(g(tau), tau, 1) < 0",
    printed=False,
    aside=True,
    note="At τ = 1 the derivative is negative for every α.",
)
uniform = theorem.repair(
    "eta-2-uniform",
    increasing,
    "0 < eta_2 <= alpha",
    hints=["have g(tau) >= 0", VERSINE],
    uses=eta_2_corrected,
    limit=Limit("eta_2", "alpha", "0", "0"),
    note="The corrected η₂ tends to 0 uniformly in τ, so no monotonicity is needed.",
)
small_angle = theorem.claim(
    "small-angle",
    "eta_1 < eta/2 and eta_2 < eta/2",
    for_=["eta_1 in (0, alpha/2]", "eta_2 in (0, alpha]"],
    assume="alpha < eta/2",
    formula=r"\eta_1(\alpha_0) < \frac{\eta_0}{2}, \quad \eta_2(\alpha_0,\tau) < \frac{\eta_0}{2}",
    uses=[eta_1_limit, uniform],
    note="So any α₀ below both τ₀ and η₀/2 gives w less loss than w* at every τ ≥ τ₀.",
)

# The conclusion.
shorter = theorem.claim(
    "shorter-vectors",
    "tau/lambda >= tau",
    for_="lambda in (0, 1]",
    formula=r"\mathcal{L}_{\tau_0}(\lambda w) < \mathcal{L}_{\tau_0}(\lambda w^*)",
    uses=[small_angle, "lemma-7"],
    note="Lemma 7 turns the length λ into a threshold that is at least τ₀. So no positive "
    "multiple of w* minimizes the loss.",
)
pure_noise = theorem.gap(
    "pure-noise",
    "At β = 0 the proof takes η = 1/2, where Lemma 8 is false: on that distribution hinge "
    "minimization is consistent for τ ≥ 1.",
)
less_noise = theorem.claim(
    "less-noise",
    "0 < eta_0 < 1/2 and eta_0 <= (1 - beta)/2",
    uses=massart,
    replaces=pure_noise,
    note="Equation 1 is an inequality, so half the allowed noise is allowed too. The theorem "
    "then holds at β = 0.",
)
theorem.argued(
    "conclusion",
    "Take η = (1 - β)/4 and α below both τ₀ and η/2. The distribution has β-bounded noise, and no "
    "positive multiple of w* minimizes its hinge loss. Lemma 8 gives a floor on the excess error.",
    let="eta = eta_0",
    uses=[defined, shorter, less_noise, "lemma-8"],
    states=True,
)
flip_cost = theorem.claim(
    "flip-cost",
    "hinge(-m/tau) - hinge(m/tau) >= m/tau",
    for_="m in [0, 1]",
    printed=False,
    note="So at every τ, dC - cC is at least half of its value for τ ≥ 1.",
)
theorem.claim(
    "statement",
    "2*((1 - eta)*2/(3*pi*tau)*(1 - cos(alpha)) - eta*2/(3*pi*tau)*sin(alpha/2)) < 0",
    assume=["alpha <= eta", "alpha <= tau"],
    formula=r"\mathcal{L}_\tau(w) < \mathcal{L}_\tau(w^*)",
    hints=VERSINE,
    uses=[with_c, area_a, area_c, flip_cost],
    states=True,
    note="Apart from η₁ and η₂: the left side bounds the difference of the losses at every τ.",
)
