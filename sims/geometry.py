"""The uniform distribution on the unit ball: angles, bands and exact samplers."""

import math

import numpy as np
from scipy.special import betainc, betaincinv

from proofaudit.sims.checks import Array
from proofaudit.sims.errors import ParameterError

__all__ = ["angle", "band_mass", "sample_ball", "sample_band", "unit"]


def unit(v: Array) -> Array:
    """The direction of v."""
    largest = np.abs(v).max()
    if largest == 0:
        raise ParameterError("the zero vector has no direction")
    v = v / largest
    return np.asarray(v / math.sqrt(v @ v))


def angle(a: Array, b: Array) -> float:
    """The angle between two vectors. Unlike arccos, this keeps its digits near 0."""
    a, b = unit(a), unit(b)
    return 2 * math.atan2(np.linalg.norm(a - b), np.linalg.norm(a + b))


def across(w: Array, v: Array) -> Array:
    """The unit vector at right angles to the unit vector w, on the side of v."""
    v = v - (v @ w) * w
    if np.abs(v).max() < 1e-15:  # v lies along w, so any side will do.
        v = np.eye(1, len(w), int(np.abs(w).argmin()))[0]
    return unit(v - (v @ w) * w)  # A second pass removes what rounding left.


def band_mass(d: int, b: float) -> float:
    """P(|w·x| ≤ b), from (w·x)² ~ Beta(1/2, (d + 1)/2)."""
    return float(betainc(0.5, (d + 1) / 2, min(b, 1) ** 2))


def sample_heights(rng: np.random.Generator, d: int, low: float, high: float, m: int) -> Array:
    """m draws of w·x given low ≤ |w·x| ≤ high, by inverting its distribution function."""
    masses = rng.uniform(band_mass(d, low), band_mass(d, high), m)
    return np.asarray(np.sqrt(betaincinv(0.5, (d + 1) / 2, masses)) * rng.choice((-1.0, 1.0), m))


def sample_ball(rng: np.random.Generator, d: int, m: int) -> Array:
    """m uniform points of the unit ball, one a row."""
    return _with_lengths(rng.standard_normal((m, d)), rng.random(m) ** (1 / d))


def sample_band(rng: np.random.Generator, w: Array, b: float, m: int) -> Array:
    """m uniform points of the band |w·x| ≤ b, for a unit vector w. Nothing is rejected."""
    d = len(w)
    heights = sample_heights(rng, d, 0, b, m)
    # Given its first coordinate, the rest of a point is uniform in a ball of one dimension less.
    X = rng.standard_normal((m, d))
    X[:, 0] = 0
    _with_lengths(X, np.sqrt(1 - heights**2) * rng.random(m) ** (1 / (d - 1)))
    X[:, 0] = heights
    # A reflection takes the first axis to ±w. The sign avoids cancellation.
    mirror = w.copy()
    mirror[0] += math.copysign(1, w[0])
    X -= np.outer(X @ mirror, mirror * (2 / (mirror @ mirror)))
    return X


def sample_sector(
    rng: np.random.Generator, e1: Array, e2: Array, low: float, high: float, m: int
) -> Array:
    """m uniform points of the ball whose polar angle in the plane (e1, e2) is in [low, high]."""
    X, plane = sample_ball(rng, len(e1), m), np.stack((e1, e2))
    shadow, polar = X @ plane.T, rng.uniform(low, high, m)
    turned = np.hypot(*shadow.T)[:, None] * np.column_stack((np.cos(polar), np.sin(polar)))
    return np.asarray(X + (turned - shadow) @ plane)


def sample_disagreement(rng: np.random.Generator, a: Array, b: Array, m: int) -> Array:
    """m uniform points of the region, of mass θ(a, b)/π, that a and b label differently."""
    a = unit(a)
    X = sample_sector(rng, across(a, b), -a, 0, angle(a, b), m)
    return np.asarray(X * rng.choice((-1.0, 1.0), m)[:, None])


def _with_lengths(X: Array, lengths: Array) -> Array:
    """Rescale the rows of X in place."""
    X *= (lengths / np.sqrt(np.einsum("ij,ij->i", X, X)))[:, None]
    return X
