"""The geometry of the ball: volume ratios, Lemmas 4 and 5, and Equation 2."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from proofaudit.lemmas import lemma_4, lemma_5, sample_complexity
from proofaudit.lemmas.constants import DEFINITIONS
from proofaudit.lemmas.cross_checks.comparison import Comparison
from proofaudit.lemmas.cross_checks.formulas import Formulas
from proofaudit.lemmas.sharp import tail
from proofaudit.sims import Experiment
from proofaudit.sims.estimates import Sampler
from proofaudit.sims.geometry import across, sample_ball
from proofaudit.sims.statistics import mean_of

D = 21  # the least dimension that the printed proofs allow
PAPER = Formulas.of(DEFINITIONS, d=D)


def volume_ratios(sampler: Sampler) -> Iterator[Comparison]:
    at, quantity = PAPER.at(d=8), "V(d-1)/V(d), d = 8"
    estimate, exact = sampler.volume_ratio(8), at("V(d - 1)/V(d)")
    yield Comparison("volume-ratio.lower", quantity, estimate, exact, at("sqrt(d/(2*pi))"), ">=")
    yield Comparison("volume-ratio.upper", quantity, estimate, exact, at("sqrt((d + 1)/(2*pi))"))


def band_masses(sampler: Sampler) -> Iterator[Comparison]:
    wide = Formulas.of_step(lemma_4.lower, d=100, C=3, a=0.29, b=0.3)
    quantity = "P(0.29 ≤ u·x ≤ 0.3), d = 100, C = 3"
    estimate = replace(sampler, samples=2 * sampler.samples).slab_mass(100, 0.29, 0.3)
    yield Comparison(lemma_4.density.id, quantity, estimate, wide("mass"))
    bound = wide.side(lemma_4.lower, 0)
    yield Comparison(lemma_4.lower.id, quantity, estimate, wide("mass"), bound, ">=", broken=True)

    for name, alpha in (("α₁", PAPER("alpha_1")), ("1e-9", 1e-9)):
        here = PAPER.at(alpha=alpha)
        at = wide.at(d=D, C=here("C_band"), a=-here("b"), b=here("b"))
        estimate, exact = sampler.slab_mass(D, at("a"), at("b")), at("mass")
        mass = f"mass of the paper's band, d = {D}, α = {name}", estimate, exact
        yield Comparison("lemma-4.upper", *mass, at("(b - a)*rho(d)"))
        yield Comparison("lemma-4.lower-corrected", *mass, at.side(lemma_4.lower, 0), ">=")
        yield Comparison("theorem-1.band-mass", *mass, here("band_factor(c, d)*alpha/pi"))
        yield Comparison(
            sample_complexity.band.id, *mass, here.side(sample_complexity.band, 0), ">="
        )


def unlabeled_draws(sampler: Sampler) -> Iterator[Comparison]:
    at = PAPER.at(alpha=PAPER("alpha_1"))
    yield Comparison(
        sample_complexity.draws.id,
        f"draws for one label, by rejection, d = {D}, α = α₁",
        sampler.draws_per_label(D, at("b")),
        exact=1 / at("rho(d)*integral(profile(z), z, -b, b)"),
        bound=1 / at.side(sample_complexity.band, 0),
    )
    heights = sample_ball(sampler.rng, D, sampler.samples)[:, 0]
    yield Comparison(
        "algorithm-1.rejection",
        f"E (w·x)² of the points that rejection keeps, d = {D}, α = α₁",
        mean_of(heights[np.abs(heights) < at("b")] ** 2),
        exact=at("integral(z^2*profile(z), z, 0, b)/integral(profile(z), z, 0, b)"),
    )


def tails(sampler: Sampler) -> Iterator[Comparison]:
    for name, alpha in (("α₁", PAPER("alpha_1")), ("1e-9", 1e-9)):
        at = Formulas.of_step(lemma_5.beyond, d=D, c=PAPER("c"), alpha=alpha)
        quantity = f"P(disagree outside the band), the paper's c, d = {D}, α = {name}"
        estimate, exact = sampler.tail(D, alpha, at("h")), exact_tail(D, alpha, at("h"))
        bound = PAPER.at(alpha=alpha)("alpha/pi*lemma_5_factor(c, d)")
        yield Comparison("lemma-5.statement", quantity, estimate, exact, bound)
    yield Comparison(lemma_5.polar.id, quantity, estimate, exact)
    yield Comparison(
        lemma_5.planar_density.id,
        f"P(planar radius > c/√d), d = {D}",
        sampler.beyond_radius(D, at("c/sqrt(d)")),
        exact=at("2*pi*integral(r*f(r), r, c/sqrt(d), 1)"),
    )


def exact_tail(d: int, angle: float, h: float) -> float:
    """The integral of `sharp-tail.wedge`, over φ = angle·s so that it stays of order 1."""
    integral = "a/pi*integral((1 - h^2/sin(a*s)^2)^(d/2), s, asin(h)/a, 1)"
    return Formulas.of_step(tail.wedge, d=d, a=angle, h=h)(integral)


def excess_errors(sampler: Sampler) -> Iterator[Comparison]:
    theta, beta = 0.01, 0.6
    at = Formulas.of((), theta=theta, beta=beta)
    yield Comparison(
        "equation-2.disagreement",
        f"P(disagree), θ = {theta}, d = {D}",
        sampler.disagreement(D, theta),
        exact=at("theta/pi"),
    )
    noise, examples, _ = Experiment(d=D, eta=(1 - beta) / 2).world(sampler.seed())
    side = across(noise.w_star, examples.ball(1)[0])
    w = math.cos(theta) * noise.w_star + math.sin(theta) * side
    excess = (
        f"excess error under quadrant noise, β = {beta}, θ = {theta}, d = {D}",
        sampler.over_disagreement(
            noise.w_star, w, lambda X: -np.sign(X @ w) * noise.expected_label(X)
        ),
        noise.excess_error(w),
    )
    yield Comparison("equation-2.region", *excess)
    yield Comparison("equation-2.upper", *excess, at("theta/pi"))
    yield Comparison("equation-2.lower", *excess, at("beta*theta/pi"), ">=")
