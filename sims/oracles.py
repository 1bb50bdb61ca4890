"""All that a learner may touch: an example oracle and a label oracle. Both keep count."""

import math
from collections.abc import Callable

import numpy as np

from proofaudit.sims.checks import Array
from proofaudit.sims.geometry import band_mass, sample_ball, sample_band, sample_heights
from proofaudit.sims.noise import Noise

LabelOracle = Callable[[Array], Array]


class ExampleOracle:
    """Uniform points of the unit ball. `drawn` counts those that rejection would have used."""

    def __init__(self, d: int, rng: np.random.Generator) -> None:
        self.d = d
        self.drawn = 0
        self.focus: Array | None = None  # the vector whose band was last asked for
        self._rng = rng

    def ball(self, m: int) -> Array:
        """m points, one a row."""
        self.drawn += m
        return sample_ball(self._rng, self.d, m)

    def band(self, w: Array, b: float, m: int) -> Array:
        """m points with |w·x| ≤ b, for a unit vector w."""
        self._charge(w, m, band_mass(self.d, b))
        return sample_band(self._rng, w, b, m)

    def moving_strip(self, w: Array, b: float, m: int) -> Callable[[Array], Array]:
        """A function that gives, m times, a point of the unit sphere with b/2 ≤ w·x ≤ b.

        It takes the learner's w at each call, as that may have moved since the last.
        """
        # One coordinate on the sphere is distributed as in the ball of two dimensions less.
        self._charge(w, m, (band_mass(self.d - 2, b) - band_mass(self.d - 2, b / 2)) / 2)
        heights = np.abs(sample_heights(self._rng, self.d - 2, b / 2, b, m))
        draws = zip(heights.tolist(), self._rng.standard_normal((m, self.d)), strict=True)

        def next_point(w: Array) -> Array:
            height, rest = next(draws)
            rest -= rest.dot(w) * w
            rest *= math.sqrt((1 - height**2) / rest.dot(rest))
            return np.asarray(rest + (height - rest.dot(w)) * w)

        return next_point

    def _charge(self, w: Array, m: int, mass: float) -> None:
        """Count m + NegBin(m, mass) draws, as a gamma-Poisson mixture that works at any mass."""
        self.focus = w.copy()
        mean = self._rng.gamma(m) * (1 - mass) / mass
        misses = self._rng.poisson(mean) if mean < 1e15 else self._rng.normal(mean, mean**0.5)
        self.drawn += m + int(misses)


class Teacher:
    """Holds w* and the noise. A learner is handed its `label` method and nothing else."""

    def __init__(self, noise: Noise, examples: ExampleOracle, rng: np.random.Generator) -> None:
        self.asked = 0
        self._noise, self._examples, self._rng = noise, examples, rng
        self._focus: Array | None = None

    def label(self, X: Array) -> Array:
        """A noisy label, +1 or -1, for each row of X."""
        if (focus := self._examples.focus) is not None and focus is not self._focus:
            self._focus, self._noise = focus, self._noise.aimed_at(focus)
        self.asked += len(X)
        flipped = self._rng.random(len(X)) < self._noise.flip_probability(X)
        return np.where((X @ self._noise.w_star >= 0) != flipped, 1.0, -1.0)
