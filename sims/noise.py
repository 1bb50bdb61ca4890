"""Bounded (Massart) noise: the label sign(w*·x) is flipped with probability η(x) ≤ η."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from proofaudit.sims.checks import Array
from proofaudit.sims.errors import ParameterError
from proofaudit.sims.geometry import across, angle, sample_disagreement
from proofaudit.sims.hinge import hinge_loss

NoiseFunction = Callable[[Array], float]

NOISES = ("none", "random", "quadrant", "wedge", "adaptive")
_EXCESS_SAMPLES = 1000


@dataclass(frozen=True, eq=False)
class Noise(ABC):
    w_star: Array
    eta: float
    excess_kind: ClassVar[str] = "exact"

    @abstractmethod
    def flip_probability(self, X: Array) -> Array:
        """η(x) for each row of X."""

    @abstractmethod
    def excess_error(self, w: Array) -> float:
        """err(w) - err(w*): the integral of 1 - 2η(x) over where w and w* disagree."""

    def expected_label(self, X: Array) -> Array:
        """E[y | x] for each row of X."""
        return np.asarray(np.sign(X @ self.w_star) * (1 - 2 * self.flip_probability(X)))

    def expected_loss(self, v: Array, tau: float, X: Array) -> Array:
        """The τ-hinge loss of v at each row of X, averaged over the flip of its label."""
        margins, flip = np.sign(X @ self.w_star) * (X @ v), self.flip_probability(X)
        return np.asarray((1 - flip) * hinge_loss(margins, tau) + flip * hinge_loss(-margins, tau))

    def aimed_at(self, w: Array) -> "Noise":
        """The noise in force while the learner samples around w."""
        return self


class RandomNoise(Noise):
    """Every label is flipped with probability η."""

    def flip_probability(self, X: Array) -> Array:
        return np.full(len(X), self.eta)

    def excess_error(self, w: Array) -> float:
        return (1 - 2 * self.eta) * angle(w, self.w_star) / math.pi


@dataclass(frozen=True, eq=False)
class WedgeNoise(Noise):
    """Labels are flipped with probability η where w* and the unit vector `normal` disagree."""

    normal: Array

    def flip_probability(self, X: Array) -> Array:
        return np.where((X @ self.w_star) * (X @ self.normal) < 0, self.eta, 0.0)

    def excess_error(self, w: Array) -> float:
        theta = angle(w, self.w_star)
        # Where w* disagrees with both w and `normal`: two spherical triangles, by Girard's theorem.
        noisy = (theta + angle(self.w_star, self.normal) - angle(w, self.normal)) / 2
        return (theta - 2 * self.eta * min(max(noisy, 0), theta)) / math.pi


class AdaptiveNoise(WedgeNoise):
    """Quadrant noise, re-aimed each round to push along the learner's current error.

    No fixed η(x) can do that, so it is stronger than the paper's model, and there is no single
    distribution to take an excess error under. θ/π bounds it under all of them.
    """

    excess_kind = "upper bound"

    def aimed_at(self, w: Array) -> Noise:
        return replace(self, normal=across(self.w_star, w))

    def excess_error(self, w: Array) -> float:
        return angle(w, self.w_star) / math.pi


@dataclass(frozen=True, eq=False)
class FunctionNoise(Noise):
    """A user's η(x), called on one point at a time, and checked against [0, η] at each."""

    function: NoiseFunction
    excess_kind = "estimate"

    def flip_probability(self, X: Array) -> Array:
        return np.array([self._checked(x) for x in X.copy()])

    def excess_error(self, w: Array) -> float:
        X = sample_disagreement(np.random.default_rng(0), self.w_star, w, _EXCESS_SAMPLES)
        return float(1 - 2 * self.flip_probability(X).mean()) * angle(w, self.w_star) / math.pi

    def _checked(self, x: Array) -> float:
        value = self.function(x)
        if not isinstance(value, int | float | np.number | np.bool_) or not 0 <= value <= self.eta:
            raise ParameterError(
                f"the noise function must give one number from 0 to eta = {self.eta:g}, and gave "
                f"{value!r} at x = {np.array2string(x, precision=3, threshold=6)}"
            )
        return float(value)


def make_noise(
    kind: str | NoiseFunction, eta: float, w_star: Array, side: Array, wedge_angle: float
) -> Noise:
    """A noise model by name. The unit vectors w* and `side` are the paper's first two axes."""
    if callable(kind):
        return FunctionNoise(w_star, eta, kind)
    # Theorem 3 spares the polar angles from α/2 to π/2. Theorem 2's quadrants are the case α = 0.
    tilted = math.cos(wedge_angle / 2) * side - math.sin(wedge_angle / 2) * w_star
    return {
        "none": RandomNoise(w_star, 0.0),
        "random": RandomNoise(w_star, eta),
        "quadrant": WedgeNoise(w_star, eta, side),
        "wedge": WedgeNoise(w_star, eta, tilted),
        "adaptive": AdaptiveNoise(w_star, eta, side),
    }[kind]
