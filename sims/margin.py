"""The large-margin classifier: minimize  mean hinge(y(θ·x + θ₀)) + λ/2·‖θ‖²."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from proofaudit.sims import checks
from proofaudit.sims.checks import Array
from proofaudit.sims.errors import ParameterError
from proofaudit.sims.hinge import hinge_loss

__all__ = ["LargeMarginClassifier", "SweepPoint", "sweep_complexity"]

OPTIMIZERS = ("gd", "sgd")
_COMPLEXITIES = tuple(10 ** (k / 2) for k in range(11))
_WIDTHS = tuple(4.0**-k for k in range(8))


class LargeMarginClassifier:
    """A linear classifier with an offset, for labels of +1 and -1.

    `regularization` is λ. The optimizer `gd` is gradient descent on all the points, with momentum,
    on a hinge whose corner is rounded less and less. `sgd` takes the gradient of `batch_size`
    random points a step, and averages the later iterates. Each takes at most `steps` steps.
    """

    def __init__(
        self,
        regularization: float = 1e-3,
        *,
        optimizer: str = "gd",
        steps: int = 10_000,
        batch_size: int = 32,
        seed: int = 0,
    ) -> None:
        checks.one_of("optimizer", optimizer, OPTIMIZERS)
        self.regularization = checks.between("regularization", regularization, 1e-100, 1e100)
        self.optimizer = optimizer
        self.steps = checks.count("steps", steps)
        self.batch_size = checks.count("batch_size", batch_size)
        self.seed = checks.count("seed", seed, 0)
        self._fitted: tuple[Array, float] | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find θ and θ₀ for the rows of X and their labels."""
        points, labels = checks.labelled(X, y)
        checks.fits_in_memory(max(len(points), self.batch_size), points.shape[1])
        if np.abs(points).max() > 1e100:
            raise ParameterError("X has entries above 1e100, which overflow floats: rescale it")
        if (labels == labels[0]).all():
            self._fitted = np.zeros(points.shape[1]), float(labels[0])
            return self
        # θ₀ is not penalized, so centring and scaling X only changes coordinates. It puts the
        # offset on the scale of the other unknowns, which lets one step size serve them all.
        mean = points.mean(axis=0)
        scale = max(math.sqrt(points.var(axis=0).mean()), 1e-3 * math.sqrt(self.regularization))
        A = np.column_stack(((points - mean) / scale, np.ones(len(points)))) * labels[:, None]
        penalty = np.append(np.full(points.shape[1], self.regularization / scale**2), 0.0)
        if self.optimizer == "gd":
            u = _gradient_descent(A, penalty, self.steps)
        else:
            u = _stochastic_descent(A, penalty, self.steps, self.batch_size, self.seed)
        self._fitted = u[:-1] / scale, float(u[-1] - u[:-1] @ mean / scale)
        return self

    @property
    def theta(self) -> Array:
        """The normal θ of the decision boundary."""
        return self._parameters()[0]

    @property
    def theta_0(self) -> float:
        """The offset θ₀."""
        return self._parameters()[1]

    @property
    def margin_width(self) -> float:
        """1/‖θ‖, the distance from the decision boundary to either margin boundary."""
        return 1 / length if (length := float(np.linalg.norm(self.theta))) else math.inf

    def decision_function(self, X: ArrayLike) -> Array:
        """θ·x + θ₀ for each row of X."""
        points = checks.finite("X", X, 2)
        checks.vector("each row of X", points[0], len(self.theta))
        return points @ self.theta + self.theta_0

    def predict(self, X: ArrayLike) -> Array:
        """+1 or -1 for each row of X."""
        return np.where(self.decision_function(X) >= 0, 1.0, -1.0)

    def signed_distance(self, X: ArrayLike) -> Array:
        """(θ·x + θ₀)/‖θ‖: positive on the side labelled +1."""
        return self.decision_function(X) * self.margin_width

    def margins(self, X: ArrayLike, y: ArrayLike) -> Array:
        """y(θ·x + θ₀)/‖θ‖: the distance to the boundary, negative for a mistake."""
        points, labels = checks.labelled(X, y)
        return labels * self.signed_distance(points)

    def error(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of the points that are misclassified."""
        points, labels = checks.labelled(X, y)
        return float((self.predict(points) != labels).mean())

    def objective(self, X: ArrayLike, y: ArrayLike) -> float:
        """The mean hinge loss plus λ/2·‖θ‖²."""
        points, labels = checks.labelled(X, y)
        loss = hinge_loss(labels * self.decision_function(points)).mean()
        return float(loss + self.regularization / 2 * (self.theta @ self.theta))

    def _parameters(self) -> tuple[Array, float]:
        if self._fitted is None:
            raise ParameterError("the classifier is not fitted yet: call fit(X, y) first")
        return self._fitted


def _gradient_descent(A: Array, penalty: Array, steps: int) -> Array:
    """Minimize mean hinge(Au) + u·(penalty·u)/2 with Nesterov's momentum and backtracking."""
    u, curvature = np.zeros(A.shape[1]), 1.0
    for done, width in enumerate(_WIDTHS):
        allowed = steps // (len(_WIDTHS) - done)
        u, curvature, used = _descend(A, penalty, width, u, curvature, allowed)
        steps -= used
    return u


def _descend(
    A: Array, penalty: Array, width: float, u: Array, curvature: float, steps: int
) -> tuple[Array, float, int]:
    """Descend on the hinge rounded over `width`. Returns u, the curvature met and steps taken."""

    def rounded(margins: Array) -> tuple[float, Array]:
        slope = np.clip(0.5 + (1 - margins) / width, 0, 1)
        return float(slope @ (1 - margins + width / 2 * (1 - slope))) / len(A), slope

    ahead, margins = u, A @ u
    margins_ahead, run = margins, 0
    for step in range(steps):
        loss, slope = rounded(margins_ahead)
        gradient = -(slope @ A) / len(A)
        curvature *= 0.8
        while True:
            new = (curvature * ahead - gradient) / (curvature + penalty)
            move, new_margins = new - ahead, A @ new
            promised = loss + gradient @ move + curvature / 2 * (move @ move)
            if rounded(new_margins)[0] <= promised + 1e-14 * (1 + loss):
                break
            curvature *= 2
        # λ-strong convexity turns a small gradient into a small distance from the least value.
        if np.sum(((curvature + penalty) * move) ** 2) <= 1e-6 * min(penalty[0], 1) * loss:
            return new, curvature, step + 1
        run = run + 1 if move @ (new - u) > 0 else 0  # Drop the momentum once it points uphill.
        momentum = run / (run + 3)
        ahead = new + momentum * (new - u)
        margins_ahead = new_margins + momentum * (new_margins - margins)
        u, margins = new, new_margins
    return u, curvature, steps


def _stochastic_descent(A: Array, penalty: Array, steps: int, batch: int, seed: int) -> Array:
    """The same objective by stochastic gradients, with the mean of the last half returned."""
    rng = np.random.default_rng(seed)
    u, total = np.zeros(A.shape[1]), np.zeros(A.shape[1])
    reach, energy = 0.1, 1e-12
    for step in range(steps):
        rows = A[rng.integers(len(A), size=batch)]
        gradient = -((rows @ u < 1) @ rows) / batch
        # The distance travelled over the gradients' size needs no tuning to the data's scale.
        reach, energy = max(reach, math.sqrt(u @ u)), energy + float(gradient @ gradient)
        rate = reach / math.sqrt(energy) * min(1, 2 * (1 - step / steps))
        u = (u - rate * gradient) / (1 + rate * penalty)
        if step >= steps // 2:
            total += u
    return total / (steps - steps // 2)


@dataclass(frozen=True)
class SweepPoint:
    """The classifier fitted with λ = 1/C."""

    C: float
    training_error: float
    test_error: float
    margin_width: float


def sweep_complexity(
    training: tuple[ArrayLike, ArrayLike],
    test: tuple[ArrayLike, ArrayLike],
    complexities: Iterable[float] = _COMPLEXITIES,
    *,
    optimizer: str = "gd",
) -> tuple[SweepPoint, ...]:
    """Training and test error for each C = 1/λ. Each data set is a pair (X, y)."""
    training, test = checks.labelled(*training), checks.labelled(*test)
    checks.vector("each test point", test[0][0], training[0].shape[1])
    points = []
    for C in [checks.between("C", C, 1e-100, 1e100) for C in complexities]:
        fitted = LargeMarginClassifier(1 / C, optimizer=optimizer).fit(*training)
        errors = fitted.error(*training), fitted.error(*test)
        points.append(SweepPoint(C, *errors, fitted.margin_width))
    return tuple(points)
