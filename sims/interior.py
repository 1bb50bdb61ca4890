"""A primal-dual interior point method for  min Σ(r - Au)₊ - g·u  over ‖u‖ ≤ 1.

Each point has a loss ξ ≥ 0 and a slack s = ξ - r + Au ≥ 0, with multipliers q = 1 - p and p. The
ball is the second-order cone at x = (1, u), with multiplier y = (y₀, -g - Aᵀp). Eliminating the
points leaves one d by d system per step.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from proofaudit.sims.checks import Array

_MAX_STEPS = 80
_TO_BOUNDARY = 0.99


def duality_gap(z: Array, p: Array, pull: Array, u: Array) -> float:
    """Primal minus dual value, for z = r - Au, pull = g + Aᵀp, ‖u‖ ≤ 1 and any p in [0, 1]ᵐ.

    Both brackets are non-negative, so nothing large cancels between them.
    """
    return float((np.maximum(z, 0) - p * z).sum() + (math.sqrt(pull.dot(pull)) - pull.dot(u)))


def _ball_weight(A: Array) -> float:
    """The ball counts as several points in the barrier, or u meets its edge early and creeps."""
    return float(A.shape[1] / 2)


class _Point(NamedTuple):
    """An iterate, or a step between two."""

    positive: Array  # the rows s, ξ, p, q
    x: Array
    y: Array

    def moved(self, step: "_Point", length: float) -> "_Point":
        positive = self.positive + length * step.positive
        return _Point(positive, self.x + length * step.x, self.y + length * step.y)

    def complementarity(self) -> float:
        return float(np.vdot(self.positive[:2], self.positive[2:]) + self.x.dot(self.y))

    def room(self, step: "_Point") -> float:
        """How many times the step fits before some variable leaves its cone."""
        shrink = -float((step.positive / self.positive).min())
        return 1 / max(shrink, _cone_shrink(self.x, step.x), _cone_shrink(self.y, step.y), 1e-9)


def _lorentz(a: Array, b: Array) -> float:
    return 2 * float(a[0] * b[0]) - float(a.dot(b))


def _cone_shrink(x: Array, step: Array) -> float:
    """1/t for the t at which x + t·step leaves the cone; at most 0 if it never does."""
    size, cross = _lorentz(x, x), _lorentz(x, step)
    return (math.sqrt(max(cross * cross - size * _lorentz(step, step), 0)) - cross) / size


def _cholesky(matrix: Array) -> Array:
    """Where rounding has swamped the ball's curvature, the diagonal is raised a little."""
    for boost in (1e-15, 1e-13, 1e-11):
        factor, failed = dpotrf(matrix.T, lower=True, clean=False)
        if not failed:
            return np.asarray(factor)
        matrix.flat[:: len(matrix) + 1] *= 1 + boost
    raise FloatingPointError


class _Newton:
    """The linearized optimality conditions at one iterate, factored once and solved twice."""

    def __init__(self, A: Array, pull: Array, at: _Point) -> None:
        s, loss, p, q = at.positive
        self.A, self.at, self.pull = A, at, pull
        self.weight = 1 / (s / p + loss / q)
        # The Nesterov-Todd scaling of the cone is scale·(2·axis·axisᵀ - diag(1, -1, ..., -1)).
        x_size, y_size = math.sqrt(_lorentz(at.x, at.x)), math.sqrt(_lorentz(at.y, at.y))
        self.x_inverse = at.x / -(x_size**2)
        self.x_inverse[0] *= -1
        self.axis = at.y / y_size + self.x_inverse * x_size
        self.axis /= math.sqrt(2 + 2 * at.x.dot(at.y) / (x_size * y_size))
        self.scale = y_size / x_size
        rows = np.empty((len(A) + 1, A.shape[1]))
        np.multiply(A, np.sqrt(self.weight)[:, None], out=rows[:-1])
        rows[-1] = math.sqrt(2 * self.scale) * self.axis[1:]
        matrix = rows.T @ rows
        matrix.flat[:: len(matrix) + 1] += self.scale
        self.factor = _cholesky(matrix)

    def step(self, target: float, curvature: Array | float) -> _Point:
        """The step towards s·p = ξ·q = target, less a second-order term."""
        at = self.at
        primal, dual = at.positive[:2], at.positive[2:]
        wanted = (target - curvature) / dual - primal
        excess = wanted[0] - wanted[1]
        inward = _ball_weight(self.A) * target * self.x_inverse
        right = self.pull + inward[1:] + (self.weight * excess).dot(self.A)
        du = dpotrs(self.factor, right, lower=True)[0]
        change = np.empty_like(at.positive)
        change[2] = self.weight * (excess - self.A.dot(du))
        change[3] = -change[2]
        change[:2] = wanted - primal / dual * change[2:]
        dx = np.concatenate(([0.0], du))
        along = 2 * self.axis.dot(dx) * self.axis
        return _Point(change, dx, inward - at.y - self.scale * (along + dx))


def solve(A: Array, r: Array, g: Array, near: Array, tolerance: float) -> tuple[Array, Array]:
    """The pair (u, p) with the least duality gap found, stopping at `tolerance`."""
    at = _start(A, r, g, near)
    best, least = (at.x[1:], at.positive[2]), math.inf
    for _ in range(_MAX_STEPS):
        u, p = at.x[1:], at.positive[2]
        pull, total = g + p.dot(A), at.complementarity()
        if (gap := duality_gap(r - A.dot(u), p, pull, u)) < least:
            best, least = (u, p), gap
        if least <= tolerance or min(_lorentz(at.x, at.x), _lorentz(at.y, at.y), total) <= 0:
            break
        try:
            newton = _Newton(A, pull, at)
        except FloatingPointError:
            break
        # Mehrotra's rule: aim as low as a step straight at the optimum would get.
        probe = newton.step(0.0, 0.0)
        left = 1 - min(1, at.room(probe))
        curvature = probe.positive[:2] * probe.positive[2:]
        step = newton.step(left**3 * total / (2 * len(A) + _ball_weight(A)), curvature)
        at = at.moved(step, min(1, _TO_BOUNDARY * at.room(step)))
    return best


def _start(A: Array, r: Array, g: Array, near: Array) -> _Point:
    """A feasible point close to the central path, with u close to `near`."""
    z = r - A @ near
    mu = max(float(np.abs(z).mean()) / 2, 1e-6)
    pull = g + _centered(z, mu)[2] @ A
    push = _ball_weight(A) * mu
    room = max(push / (float(np.linalg.norm(pull)) + 2 * push), 1e-4)
    u = near * min(1, (1 - room) / max(float(np.linalg.norm(near)), 1e-300))
    positive = _centered(r - A @ u, mu)
    pull = g + positive[2] @ A
    height = float(np.linalg.norm(pull)) * (1 + room) + push
    return _Point(positive, np.concatenate(([1.0], u)), np.concatenate(([height], -pull)))


def _centered(z: Array, mu: float) -> Array:
    """The rows s, ξ, p, q with ξ - s = z, p + q = 1 and s·p = ξ·q = mu."""
    middle = mu + np.hypot(mu, z / 2)
    s, loss = middle - z / 2, middle + z / 2
    return np.stack((s, loss, mu / s, mu / loss))
