"""Monte Carlo counterparts of probabilities and expectations over the uniform ball.

No estimator uses the formula that it is there to test. Each integrates out whatever makes its event
rare (the position across a thin band, the polar angle in a thin wedge, the flip of a label), so
its relative error does not grow as the event shrinks.
"""

import math
from dataclasses import dataclass

import numpy as np

from proofaudit.sims.checks import Array, PointFunction
from proofaudit.sims.geometry import (
    angle,
    band_mass,
    sample_ball,
    sample_band,
    sample_disagreement,
    sample_sector,
)
from proofaudit.sims.noise import Noise
from proofaudit.sims.statistics import Estimate, mean_of

__all__ = ["Sampler", "mean_direction", "ratio_of_means"]


@dataclass(frozen=True)
class Sampler:
    """Makes each estimate from `samples` fresh points."""

    rng: np.random.Generator
    samples: int

    def seed(self) -> int:
        """A fresh seed, for a run of a learner."""
        return int(self.rng.integers(2**32))

    def over_ball(self, d: int, f: PointFunction) -> Estimate:
        """E f(x)."""
        return mean_of(f(sample_ball(self.rng, d, self.samples)))

    def over_band(self, w: Array, b: float, f: PointFunction) -> Estimate:
        """E[f(x) given |w·x| ≤ b]."""
        return mean_of(f(sample_band(self.rng, w, b, self.samples)))

    def over_slab(self, w: Array, b: float, f: PointFunction) -> Estimate:
        """E[f(x) where |w·x| ≤ b, and 0 elsewhere]."""
        return self.over_band(w, b, f).times(band_mass(len(w), b))

    def over_disagreement(self, u: Array, v: Array, f: PointFunction) -> Estimate:
        """E[f(x) where u and v disagree, and 0 elsewhere]."""
        X = sample_disagreement(self.rng, u, v, self.samples)
        return mean_of(f(X)).times(angle(u, v) / math.pi)

    def over_sector(self, low: float, high: float, f: PointFunction) -> Estimate:
        """E[f(x) where x has a polar angle in [low, high], and 0 elsewhere], in the disc."""
        e1, e2 = np.eye(2)
        X = sample_sector(self.rng, e1, e2, low, high, self.samples)
        return mean_of(f(X)).times((high - low) / (2 * math.pi))

    def volume_ratio(self, d: int) -> Estimate:
        """V(d-1)/V(d), the density of x₁ at 0. Given the other coordinates, x₁ is uniform."""
        return self.over_ball(d, lambda X: 1 / (2 * _half_chord(X)))

    def slab_mass(self, d: int, low: float, high: float) -> Estimate:
        """P(low ≤ x₁ ≤ high), as the share of each chord along x₁ that lies in the slab."""

        def share(X: Array) -> Array:
            half = _half_chord(X)
            return np.asarray((np.clip(high, -half, half) - np.clip(low, -half, half)) / (2 * half))

        return self.over_ball(d, share)

    def beyond_radius(self, d: int, least: float, f: PointFunction = np.ones_like) -> Estimate:
        """E[f(r) where r > `least`, and 0 elsewhere], for x's distance r from 0 in a plane.

        r² = ‖x‖² E/(E + G), where E is exponential and G is gamma. Given the others, the event is
        that E passes a threshold, which has a known chance and leaves E exponential beyond it.
        """
        length = self.rng.random(self.samples) ** (1 / d)
        rest = self.rng.gamma((d - 2) / 2, size=self.samples)
        threshold = rest * least**2 / np.maximum(length**2 - least**2, 1e-100)
        planar = threshold + self.rng.exponential(size=self.samples)
        radius = np.maximum(length * np.sqrt(planar / (planar + rest)), least)
        return mean_of(np.exp(-threshold) * f(radius))

    def tail(self, d: int, theta: float, b: float) -> Estimate:
        """P(two vectors at angle θ ≤ π/2 disagree, and |w·x| > b for one of them, w), for d > 2.

        Given x's distance from 0 in their plane, the event is two arcs of known length.
        """
        return self.beyond_radius(
            d, b / math.sin(theta), lambda radius: (theta - np.arcsin(b / radius)) / math.pi
        )

    def disagreement(self, d: int, theta: float) -> Estimate:
        """P(two vectors at angle θ < π/2 disagree), as the share of each chord along the first."""

        def share(X: Array) -> Array:
            return np.asarray(np.minimum(math.tan(theta) * np.abs(X[:, 1]) / _half_chord(X), 1) / 2)

        return self.over_ball(d, share)

    def draws_per_label(self, d: int, b: float) -> Estimate:
        """How many draws plain rejection takes to get one point into the band."""
        accepted = np.flatnonzero(np.abs(sample_ball(self.rng, d, self.samples)[:, 0]) <= b)
        return mean_of(np.diff(accepted))

    def signed_sum(self, w: Array, b: float, m: int) -> Estimate:
        """E‖Σ ±x‖/m over m points of the band: the Rademacher complexity of unit vectors."""
        X = sample_band(self.rng, w, b, self.samples // m * m)
        signed = X * self.rng.choice((-1.0, 1.0), (len(X), 1))
        return mean_of(np.linalg.norm(signed.reshape(-1, m, len(w)).mean(axis=1), axis=1))


def mean_direction(X: Array, noise: Noise, side: Array) -> Estimate:
    """The angle of E[y·x] from w* towards `side`, from the points X, by the delta method.

    Each point is paired with its mirror image along `side`, which must be as likely.
    """
    y, mirrored = noise.expected_label(X), noise.expected_label(X - 2 * np.outer(X @ side, side))
    along, aside = (y + mirrored) * (X @ noise.w_star), (y - mirrored) * (X @ side)
    p, q = along.mean(), aside.mean()
    return mean_of(math.atan2(q, p) + (p * aside - q * along) / (p * p + q * q))


def ratio_of_means(top: Array, bottom: Array) -> Estimate:
    """E top/E bottom from paired samples, by the delta method."""
    ratio = top.mean() / bottom.mean()
    return mean_of(ratio + (top - ratio * bottom) / bottom.mean())


def _half_chord(X: Array) -> Array:
    return np.asarray(np.sqrt(1 - np.einsum("ij,ij->i", X[:, 1:], X[:, 1:])))
