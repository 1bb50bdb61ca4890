"""Samplers, oracles and noise models, each against plain rejection or plain counting."""

import math

import numpy as np
import pytest
from scipy.stats import ks_2samp, kstest

from proofaudit.sims import Experiment, ParameterError
from proofaudit.sims.geometry import (
    across,
    angle,
    band_mass,
    sample_ball,
    sample_band,
    sample_disagreement,
    unit,
)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def assert_same_distribution(X, Y, directions):
    for u in directions:
        assert ks_2samp(X @ u, Y @ u).pvalue > 1e-4
    assert ks_2samp(np.linalg.norm(X, axis=1), np.linalg.norm(Y, axis=1)).pvalue > 1e-4


def test_the_ball_matches_rejection_from_the_cube(rng):
    cube = rng.uniform(-1, 1, (30_000, 4))
    kept = cube[np.linalg.norm(cube, axis=1) <= 1]
    assert_same_distribution(sample_ball(rng, 4, 10_000), kept, np.eye(4))


@pytest.mark.parametrize("w", [(1, 0), (-1, 0, 0), (0, 1, 0), (1, -2, 3, 4, 5, 6, 7)])
def test_the_band_matches_rejection(rng, w):
    w = unit(np.array(w, dtype=float))
    ball = sample_ball(rng, len(w), 20_000)
    kept = ball[np.abs(ball @ w) <= 0.5]
    assert len(kept) / 20_000 == pytest.approx(band_mass(len(w), 0.5), abs=0.015)
    assert_same_distribution(sample_band(rng, w, 0.5, 10_000), kept, [w, *np.eye(len(w))])


def test_a_very_thin_band_is_uniform_across(rng):
    w = unit(rng.standard_normal(25))
    assert kstest(sample_band(rng, w, 1e-12, 5000) @ w / 1e-12, "uniform", (-1, 2)).pvalue > 1e-3
    assert band_mass(3, 1e-14) == pytest.approx(1.5e-14, rel=1e-12, abs=0)


def test_the_disagreement_region_matches_rejection(rng):
    a, b = unit(np.array([1.0, 2, 3])), unit(np.array([3.0, 0, 1]))
    ball = sample_ball(rng, 3, 30_000)
    X = sample_disagreement(rng, a, b, 10_000)
    assert np.all((X @ a) * (X @ b) < 0)
    assert_same_distribution(X, ball[(ball @ a) * (ball @ b) < 0], [a, b, *np.eye(3)])


@pytest.mark.parametrize("theta", [1e-13, 1e-8, 1, math.pi - 1e-8])
def test_angles_keep_their_digits(theta):
    turned = 1e200 * np.array([math.cos(theta), math.sin(theta)])
    assert angle(np.array([1e-200, 0]), turned) == pytest.approx(theta, rel=1e-12, abs=0)


def test_across_is_orthogonal_even_to_itself(rng):
    w = unit(rng.standard_normal(5))
    for v in (w, -w, w + 1e-13 * rng.standard_normal(5)):
        assert abs(across(w, v) @ w) < 1e-15


@pytest.mark.parametrize("b", [1, 0.1, 1e-17])
def test_unlabeled_draws_are_those_of_rejection(b):
    _, examples, _ = Experiment(d=5).world()
    examples.band(np.eye(5)[0], b, 10_000)
    assert examples.drawn * band_mass(5, b) == pytest.approx(10_000, rel=0.04)


@pytest.mark.parametrize("d", [2, 6])
def test_the_strip_matches_rejection_on_the_sphere(rng, d):
    w, (_, examples, _) = unit(rng.standard_normal(d)), Experiment(d=d).world()
    next_point = examples.moving_strip(w, 0.8, 4000)
    X = np.array([next_point(w) for _ in range(4000)])
    sphere = np.array([unit(x) for x in rng.standard_normal((20_000, d))])
    kept = sphere[(sphere @ w >= 0.4) & (sphere @ w <= 0.8)]
    assert np.linalg.norm(X, axis=1) == pytest.approx(1)
    assert ks_2samp(X @ w, kept @ w).pvalue > 1e-3
    assert 4000 / examples.drawn == pytest.approx(len(kept) / 20_000, rel=0.1)


@pytest.mark.parametrize(
    "noise", ["none", "random", "quadrant", "wedge", lambda x: 0.3 * x[1] ** 2]
)
def test_excess_error_matches_counted_mistakes(rng, noise):
    model, examples, teacher = Experiment(d=3, eta=0.3, noise=noise, wedge_angle=0.7).world()
    X = examples.ball(100_000)
    y = teacher.label(X)
    for w in model.w_star + rng.standard_normal((6, 3)):
        counted = np.mean(np.sign(X @ w) != y) - np.mean(np.sign(X @ model.w_star) != y)
        assert model.excess_error(w) == pytest.approx(counted, abs=0.008)
    assert model.excess_error(model.w_star) == pytest.approx(0, abs=1e-15)


def test_wedge_noise_is_the_construction_of_theorem_3():
    alpha = 0.6
    model, examples, _ = Experiment(d=2, eta=0.1, noise="wedge", wedge_angle=alpha).world()
    w = math.cos(alpha) * model.w_star + math.sin(alpha) * across(model.w_star, model.normal)
    X = examples.ball(2000)
    region_d = ((X @ w) * (X @ model.w_star) > 0) & (np.abs(X @ model.w_star) < np.abs(X @ w))
    assert np.array_equal(model.flip_probability(X), np.where(region_d, 0, 0.1))


def test_adaptive_noise_follows_the_learner(rng):
    model, examples, teacher = Experiment(d=5, eta=0.4, noise="adaptive").world()
    for side in rng.standard_normal((3, 5)):
        w = unit(model.w_star + 0.01 * side)
        X = examples.band(w, 0.01, 20_000)
        flipped = teacher.label(X) != np.sign(X @ model.w_star)
        noisy = (X @ model.w_star) * (X @ across(model.w_star, w)) < 0
        assert not flipped[~noisy].any()
        assert flipped[noisy].mean() == pytest.approx(0.4, abs=0.02)


@pytest.mark.parametrize("value", [0.21, -0.01, math.nan, None, "0.1", [0.1, 0.1]])
def test_a_noise_function_is_held_to_its_bound(value):
    with pytest.raises(ParameterError, match="noise function"):
        Experiment(eta=0.2, noise=lambda x: value if x[0] > 0.3 else 0).run()
