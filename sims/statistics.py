"""Monte Carlo estimates and their confidence intervals."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv, stdtrit

__all__ = ["Estimate", "mean_of"]


@dataclass(frozen=True)
class Estimate:
    """A mean of independent samples. If each is 0 or `unit`, `hits` counts the latter."""

    value: float
    standard_error: float
    samples: int
    hits: int | None = None
    unit: float = 1.0

    def interval(self, miss: float) -> tuple[float, float]:
        """An interval that misses the true value with probability `miss`.

        For counts it is Clopper and Pearson's, which errs on the wide side even with no hits.
        Otherwise it is Student's, which relies on the central limit theorem.
        """
        if self.hits is None:
            reach = -float(stdtrit(self.samples - 1, miss / 2)) * self.standard_error
            return self.value - reach, self.value + reach
        hits, others = self.hits, self.samples - self.hits
        low = float(betaincinv(hits, others + 1, miss / 2)) if hits else 0.0
        high = 1 - float(betaincinv(others, hits + 1, miss / 2)) if others else 1.0
        return low * self.unit, high * self.unit

    def times(self, factor: float) -> "Estimate":
        """The estimate of a known positive multiple."""
        return replace(
            self,
            value=self.value * factor,
            standard_error=self.standard_error * factor,
            unit=self.unit * factor,
        )

    def plus(self, other: "Estimate") -> "Estimate":
        """The sum of two independent estimates."""
        error = math.hypot(self.standard_error, other.standard_error)
        return Estimate(self.value + other.value, error, self.samples + other.samples)


def mean_of(samples: ArrayLike) -> Estimate:
    """The mean of numbers, or the share of booleans that are true."""
    values = np.asarray(samples)
    error = float(values.std(ddof=1)) / math.sqrt(len(values))
    hits = int(values.sum()) if values.dtype == bool else None
    return Estimate(float(values.mean()), error, len(values), hits)
