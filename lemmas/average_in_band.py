"""The remark that ends Section 4: Average fails in a band too, though by less than is printed."""

from proofaudit.lemmas.constants import DEFINITIONS, EVERY_DIMENSION, EVERY_ROUND
from proofaudit.verify.documents import Statement, Typo, use

remark = Statement(
    "average-in-band",
    "Average in a band",
    where="Section 4",
    says=r"With Theorem 2's noise and $w_{k-1} = w^*$, Average in the band has $\theta(w_k,w^*) "
    r"\in \Omega\left(\frac{1-\beta}{b_{k-1}(1+\beta)}\right) \ge "
    r"\frac{(1-\beta)\sqrt d}{(1+\beta)\alpha_{k-1}}$.",
    let=[
        *DEFINITIONS,
        "r = (1 - beta)/(1 + beta)",
        # Up to a common factor: the band's mass, and the integrals of |x_1| and |x_2| over it.
        "mass = integral(profile(z), z, 0, b)",
        "along = integral(z*profile(z), z, 0, b)",
        "radii = integral(sqrt(1 - z^2)*profile(z), z, 0, b)",
        "across = 2*rho(d - 1)/d*radii",
    ],
    for_=[EVERY_DIMENSION, EVERY_ROUND, "beta in (0, 1)"],
)
remark.typo(r"\mathrm{err}_{D_{k-1}}(w_k)", r"\mathrm{err}_{D_k}(w_k)", "As in Lemma 3.")

remark.claim(
    "small-margins",
    "b*cos(theta) + sin(theta) <= b + alpha",
    for_="theta in [0, alpha]",
    note="The left side bounds |w*·x| in the band: its points are nearly orthogonal to w* too.",
)
moments = remark.argued(
    "moments",
    "The band keeps the reflections that Theorem 2 uses, so the tangent of the angle is "
    "r E|x₂|/E|x₁|, with r = (1 - β)/(1 + β). Given x₁ = z, the rest of x is uniform in a ball of "
    "d - 1 dimensions and radius √(1 - z²), where |x₂| has mean 2√(1 - z²) V_(d-2)/(d V_(d-1)).",
    uses=[use("theorem-2.angle", mu="1"), "lemma-4.density"],
)
parallel = remark.claim(
    "parallel-shrinks",
    "along <= b*mass",
    uses=moments,
    note="The parallel component scales down with the width of the band.",
)
most = remark.claim(
    "most-of-the-mass",
    "2*rho(d)*mass > 1/2",
    formula=r"\text{most of the probability stays in a band passing through the origin}",
    hints="witness d = 3; alpha = 1/10",
    uses="lemma-4.density",
    expect="refuted",
    note="True of a wide enough band, but the mass of the algorithm's is of order α_k. The "
    "conclusion drawn from it is right.",
)
remark.repair(
    "slices-stay-wide",
    most,
    "sqrt(1 - z^2) >= 0.97",
    for_="z in [0, b]",
    note="The reason that holds for a narrow band: its slices are nearly as wide as the ball.",
)
orthogonal = remark.claim(
    "orthogonal-stays",
    "radii >= 0.97*mass",
    uses=[moments, most],
    note="The orthogonal component remains almost unchanged. It is of order 1/√d, not 1.",
)
angle = remark.claim(
    "angle",
    "atan(r*across/along) >= r/b",
    formula=r"\theta(w_k,w^*) \in \Omega\left(\frac{1-\beta}{b_{k-1}(1+\beta)}\right)",
    hints="witness d = 3; alpha = 1/100; beta = 1/2",
    uses=[parallel, orthogonal],
    states=True,
    expect="refuted",
    note="The angle stays below π/2 while the band shrinks. It is the tangent that grows, and "
    "without the factor √d. We check 1 as the hidden constant, and no other helps.",
)
remark.claim(
    "no-constant",
    "K*r/b > pi/2",
    for_="K in (0, oo)",
    assume="alpha <= K*r/3",
    printed=False,
    aside=True,
    note="Whatever the hidden constant K, the printed bound passes π/2 in a late enough round.",
)
remark.repair(
    "tangent",
    angle,
    "r*2*sqrt((d - 1)/(2*pi))/d*0.97/b >= r/(5*alpha)",
    uses=[parallel, orthogonal, use("volume-ratio.lower", d="d - 1")],
    note="The left side is at most tan θ. So tan θ ≥ (1 - β)/(5(1 + β)α_k), and the remark's "
    "point stands: in a narrow band Average turns almost orthogonal to w*.",
)
remark.claim(
    "tangent-at-most",
    "r*2*sqrt(d/(2*pi))/d*b/(2^(-C_band)*b^2/2) <= r/alpha",
    uses=[moments, "lemma-1.band-mass", use("volume-ratio.upper", d="d - 1")],
    printed=False,
    aside=True,
    note="The left side is at least tan θ, as the band's density is at least 2^(-0.285329) of "
    "its peak. So the tangent does not grow with d.",
)
remark.claim(
    "width",
    "r/b >= r*sqrt(d)/(c*alpha/(1 - lambda))",
    formula=r"\Omega\left(\frac{1-\beta}{b_{k-1}(1+\beta)}\right)"
    r" \ge \left(\frac{(1-\beta)\sqrt d}{(1+\beta)\alpha_{k-1}}\right)",
    typo=Typo(
        r"\ge \left(\ldots\right)",
        r"\ge \Omega\left(\ldots\right)",
        "The last bracket of the remark has lost its Ω, which hides the c of the band.",
    ),
    note="With 1/c as the hidden constant.",
)
