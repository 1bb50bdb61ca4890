"""Theorem 2: under bounded noise, Average keeps a constant excess error.

`mu` is the paper's ∫ z f(z) dz, the mean of |x_1|.
"""

from proofaudit.verify.documents import Statement, Typo, use

theorem = Statement(
    "theorem-2",
    "Average does not work",
    where="Section 4",
    says=r"For any continuous distribution that is symmetric under rotation there is bounded "
    r"noise under which Average has excess error $\Omega(\beta(1-\beta)/(1+\beta))$.",
    let=[
        "keep = (1 + beta)/2",
        "flip = (1 - beta)/2",
        "r = (1 - beta)/(1 + beta)",
    ],
    for_=["beta in (0, 1)", "mu in (0, oo)"],
    note="The theorem is about large samples, where Average tends to its mean. That presupposes "
    "d ≥ 2 and a finite mean of |x|.",
)
theorem.typo(
    r"\int_0^1 zf(z)",
    r"\int_0^\infty zf(z)\,dz",
    "The theorem includes the Gaussian; f is the density of |x₁|.",
)

massart = theorem.claim(
    "massart",
    "abs(keep - flip) >= beta and abs(1 - 0) >= beta",
    note="Equation 1, where x₁x₂ < 0 and labels are flipped, and elsewhere.",
)
quadrants = theorem.argued(
    "quadrants",
    "Reflecting or exchanging coordinates keeps the distribution. So each quadrant of (x₁, x₂) has "
    "mass 1/4, |x₁| and |x₂| have the same mean μ in each, and every other coordinate of yx has "
    "mean 0. The mean of yx is the average of its means on E = {x₁x₂ > 0} and off E.",
    formula=r"\mathbb{E}[w\cdot w^*] = \Pr(E)\,\mathbb{E}[w\cdot w^*|E]"
    r" + \Pr(\bar E)\,\mathbb{E}[w\cdot w^*|\bar E]",
)
clean = theorem.argued(
    "clean-quadrants",
    "On E the label is the common sign of x₁ and x₂, so yx₁ = |x₁| and yx₂ = |x₂|.",
    formula=r"\mathbb{E}[w\cdot w^*|E] = \mathbb{E}[w_2|E] = \int_0^1 zf(z)",
    uses=quadrants,
)
noisy_parallel = theorem.claim(
    "noisy-parallel",
    "keep*mu + flip*(-mu) == beta*mu",
    formula=r"\mathbb{E}[w\cdot w^*|\bar E] = \beta\int_0^1 zf(z)",
    uses=quadrants,
    typo=Typo(r"\mathbb{E}[w\cdot w^*|E] = \beta", r"\mathbb{E}[w\cdot w^*|\bar E] = \beta"),
)
parallel = theorem.claim(
    "parallel",
    "mu/2 + beta*mu/2 == (1 + beta)/2*mu",
    formula=r"\mathbb{E}[w\cdot w^*] = \frac{1+\beta}{2}\int_0^1 zf(z)",
    uses=[clean, noisy_parallel],
)
four_terms = theorem.argued(
    "noisy-quadrants",
    "Off E, half of the mass has x₂ < 0 and the clean label 1, and half has x₂ > 0 and the clean "
    "label -1. In each half the label is kept with probability (1 + β)/2.",
    formula=r"\mathbb{E}[x_2y|x_1x_2<0] = \frac{1+\beta}{2}\int_{-1}^0 z\frac{f(z)}{2}"
    r" + \frac{1-\beta}{2}\int_{-1}^0(-z)\frac{f(z)}{2} + \ldots",
    uses=quadrants,
)
reflected = theorem.claim(
    "reflect",
    "keep*left/2 + flip*(-left)/2 + keep*(-mu)/2 + flip*mu/2"
    " == -keep*mu/2 + flip*mu/2 - keep*mu/2 + flip*mu/2",
    let="left = -mu",
    formula=r"= -\frac{1+\beta}{2}\int_0^1 z\frac{f(z)}{2}"
    r" + \frac{1-\beta}{2}\int_0^1 z\frac{f(z)}{2} - \ldots",
    uses=four_terms,
    note="The integral of z f(z) over the negative half-line is -μ.",
)
noisy_orthogonal = theorem.claim(
    "noisy-orthogonal",
    "-keep*mu/2 + flip*mu/2 - keep*mu/2 + flip*mu/2 == -beta*mu",
    formula=r"= -\beta\int_0^1 zf(z)",
    uses=reflected,
)
orthogonal = theorem.claim(
    "orthogonal",
    "mu/2 - beta*mu/2 == (1 - beta)/2*mu",
    formula=r"w_2 = \frac{1-\beta}{2}\int_0^1 zf(z)",
    uses=[clean, noisy_orthogonal],
)
angle = theorem.claim(
    "angle",
    "atan((flip*mu)/(keep*mu)) == atan(r)",
    formula=r"\theta(w,w^*) = \arctan\frac{1-\beta}{1+\beta}",
    uses=[parallel, orthogonal],
)
arctan = theorem.claim(
    "arctan",
    "atan(r) >= r",
    formula=r"\arctan\frac{1-\beta}{1+\beta} \ge \frac{1-\beta}{1+\beta}",
    uses=angle,
    expect="refuted",
    note="For every β below 1 the arctangent is less than its argument.",
)
chord = theorem.repair(
    "arctan-chord", arctan, "atan(r) >= pi/4*r", note="The best constant for all β is π/4."
)
excess = theorem.claim(
    "excess",
    "beta*atan(r)/pi >= beta*(1 - beta)/(pi*(1 + beta))",
    formula=r"\beta\frac{\theta(w,w^*)}{\pi} \ge \beta\frac{1-\beta}{\pi(1+\beta)}",
    uses=[massart, arctan, use("equation-2.lower", beta="beta", theta="atan(r)")],
    expect="refuted",
    note="It inherits the bound on the arctangent. The left side is the exact excess error, as w "
    "differs from w* only in the noisy quadrants.",
)
theorem.repair(
    "excess-repaired",
    excess,
    "beta*atan(r)/pi >= beta*(1 - beta)/(4*(1 + beta))",
    uses=[massart, chord, use("equation-2.lower", beta="beta", theta="atan(r)")],
    note="1/π becomes 1/4. The theorem states only the order, which stands.",
)
sample = theorem.argued(
    "large-sample",
    "By the law of large numbers the Average of m examples tends to its mean w, which is not 0. "
    "The excess error is continuous in the direction, so it tends to that of w.",
    uses=angle,
    printed=False,
)
theorem.claim(
    "statement",
    "1/4 <= (beta*atan(r)/pi)/(beta*(1 - beta)/(1 + beta)) <= 1/pi",
    formula=r"\Omega\left(\frac{\beta(1-\beta)}{1+\beta}\right)",
    uses=[massart, sample, use("equation-2.lower", beta="beta", theta="atan(r)")],
    states=True,
    note="The excess error has exactly the stated order.",
)
