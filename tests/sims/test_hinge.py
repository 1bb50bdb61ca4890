"""The hinge solver: its answers, its certificate and its refusals."""

import numpy as np
import pytest
from scipy.optimize import linprog

from proofaudit.sims import ParameterError, SolverError, hinge, minimize_hinge
from proofaudit.sims.geometry import sample_band, unit


def one_round(m, d, alpha, c=2.3463, tau_over_b=0.069, eta=0.2, seed=0):
    rng = np.random.default_rng(seed)
    w_star = unit(rng.standard_normal(d))
    w = unit(w_star + 0.6 * alpha * unit(rng.standard_normal(d)))
    b = c * alpha / np.sqrt(d)
    X = sample_band(rng, w, b, m)
    y = np.sign(X @ w_star) * np.where(rng.random(m) < eta, -1, 1)
    return X, y, w, alpha, tau_over_b * b


def rescaled(X, y, center, radius, tau):
    return X * (y * radius / tau)[:, None], 1 - y * (X @ center) / tau


def assert_certified(problem, found):
    """Weak duality, worked out afresh: no point of the ball beats the dual value."""
    A, r = rescaled(*problem)
    p = found.multipliers
    assert np.all((p >= 0) & (p <= 1))
    assert np.linalg.norm(found.step) <= 1 + 1e-14
    primal = np.maximum(r - A @ found.step, 0).mean()
    dual = (p @ r - np.linalg.norm(p @ A)) / len(r)
    assert found.loss == pytest.approx(primal)
    assert found.gap == pytest.approx(primal - dual, abs=1e-10)
    assert 0 <= found.gap <= 1e-8


@pytest.mark.parametrize("alpha", [0.8, 1e-4, 1e-11])
@pytest.mark.parametrize(("m", "d"), [(1, 2), (10, 25), (300, 2), (2000, 25), (5000, 60)])
def test_the_gap_is_a_certificate(m, d, alpha):
    problem = one_round(m, d, alpha)
    assert_certified(problem, minimize_hinge(*problem))


def test_v_has_the_reported_loss():
    X, y, center, radius, tau = one_round(2000, 10, 0.1)
    found = minimize_hinge(X, y, center, radius, tau)
    assert np.maximum(0, 1 - y * (X @ found.v) / tau).mean() == pytest.approx(found.loss, abs=1e-12)


def test_agrees_with_clarabel():
    cp = pytest.importorskip("cvxpy")
    problem = one_round(600, 8, 1e-6)
    A, r = rescaled(*problem)
    u = cp.Variable(8)
    least = cp.Problem(cp.Minimize(cp.sum(cp.pos(r - A @ u)) / 600), [cp.norm(u) <= 1])
    assert minimize_hinge(*problem).loss == pytest.approx(least.solve("CLARABEL"), abs=1e-7)


def test_agrees_with_a_linear_program_when_the_ball_is_slack():
    X, y, _, _, _ = one_round(200, 4, 0.9)
    A, r = rescaled(X, y, np.zeros(4), 1, 1)
    costs, bounds = [0] * 4 + [1 / 200] * 200, [(None, None)] * 4 + [(0, None)] * 200
    least = linprog(costs, np.hstack((-A, -np.eye(200))), -r, bounds=bounds).fun
    assert minimize_hinge(X, y, np.zeros(4), 100, 1).loss == pytest.approx(least, abs=2e-8)


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda X, rng: np.round(X), id="ties"),
        pytest.param(lambda X, rng: X[rng.integers(0, min(len(X), 5), len(X))], id="duplicates"),
        pytest.param(lambda X, rng: X * 10 ** rng.uniform(-3, 1, X.shape[1]), id="column-scales"),
        pytest.param(lambda X, rng: X * (rng.random((len(X), 1)) < 0.3), id="zero-rows"),
        pytest.param(lambda X, rng: X * 0, id="all-zero"),
    ],
)
def test_degenerate_data(spoil):
    for seed in range(40):
        rng = np.random.default_rng(seed)
        m, d = int(10 ** rng.uniform(0, 3.4)), int(10 ** rng.uniform(0, 1.6))
        X, w = spoil(rng.standard_normal((m, d)), rng), rng.standard_normal(d)
        y = np.where((X @ w > 0) != (rng.random(m) < rng.choice([0, 0.05, 0.5])), 1, -1)
        problem = X, y, unit(w) * (seed % 2), 10 ** rng.uniform(-4, 1), 10 ** rng.uniform(-2, 1)
        assert_certified(problem, minimize_hinge(*problem))


def test_bad_screening_costs_only_time(monkeypatch):
    problem = one_round(3000, 5, 0.01)
    expected = minimize_hinge(*problem).loss
    monkeypatch.setattr(hinge, "_smoothed_minimum", lambda A, r, keep: -unit(r @ A))
    assert minimize_hinge(*problem).loss == pytest.approx(expected, abs=1e-8)


def test_an_uncertified_point_is_never_returned(monkeypatch):
    monkeypatch.setattr(hinge.interior, "_MAX_STEPS", 2)
    with pytest.raises(SolverError, match="duality gap"):
        minimize_hinge(*one_round(500, 5, 0.1))


def test_overflow_is_reported():
    with pytest.raises(SolverError):
        minimize_hinge([[1e300, 1], [1, -1e300]], [1, -1], [0, 0], 1e100, 1e-100)


def test_the_input_is_left_alone():
    problem = one_round(500, 5, 0.1)
    for array in problem[:3]:
        array.flags.writeable = False
    assert minimize_hinge(*problem).gap <= 1e-8


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"X": [[0, 1], [np.nan, 0]]}, r"X\[1, 0\]"),
        ({"X": [[0, 1], [1]]}, "real numbers"),
        ({"X": [[0, 1j], [1, 0]]}, "complex"),
        ({"X": [0, 1]}, "matrix"),
        ({"X": np.empty((0, 2)), "y": []}, "non-empty"),
        ({"y": [1, 0]}, r"y\[1\] is 0"),
        ({"y": [1]}, "2 rows"),
        ({"center": [1, 0, 0]}, "3 entries"),
        ({"center": [np.inf, 0]}, "infinity"),
        ({"radius": -1}, "radius"),
        ({"radius": 1e-18}, "too small"),
        ({"tau": 0}, "tau"),
        ({"tau": np.nan}, "tau"),
    ],
)
def test_bad_input(change, cause):
    good = {"X": [[0, 1], [1, 0]], "y": [1, -1], "center": [1, 0], "radius": 0.5, "tau": 1}
    with pytest.raises(ParameterError, match=cause):
        minimize_hinge(**good | change)
