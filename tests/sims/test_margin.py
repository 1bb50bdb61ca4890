"""The large-margin classifier."""

import numpy as np
import pytest
from sklearn.svm import SVC

from proofaudit.sims import Experiment, LargeMarginClassifier, ParameterError, sweep_complexity


def data(m=300, d=5, scale=1, shift=0):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((m, d))
    y = np.sign(X @ rng.standard_normal(d) + 0.7 + rng.standard_normal(m))
    return X * scale + shift, y


@pytest.mark.parametrize(("optimizer", "tolerance"), [("gd", 1e-5), ("sgd", 3e-3)])
@pytest.mark.parametrize(
    ("regularization", "scale", "shift"), [(1, 1, 0), (1e-2, 1, 5), (1e-3, 0.1, 0), (0.1, 5, -3)]
)
def test_the_objective_matches_scikit_learn(optimizer, tolerance, regularization, scale, shift):
    X, y = data(scale=scale, shift=shift)
    reference = SVC(kernel="linear", C=1 / (regularization * len(y)), tol=1e-7).fit(X, y)
    least = np.maximum(0, 1 - y * reference.decision_function(X)).mean()
    least += regularization / 2 * np.sum(reference.coef_**2)
    ours = LargeMarginClassifier(regularization, optimizer=optimizer).fit(X, y)
    assert ours.objective(X, y) == pytest.approx(least, rel=tolerance)


def test_the_geometry_of_two_points():
    fitted = LargeMarginClassifier(1e-2).fit([[1, 5], [5, 5]], [-1, 1])
    assert (*fitted.theta, fitted.theta_0) == pytest.approx((0.5, 0, -1.5), abs=1e-3)
    assert fitted.margin_width == pytest.approx(2, abs=1e-2)
    X = [[0, 0], [4, 9]]
    assert fitted.decision_function(X) == pytest.approx([-1.5, 0.5], abs=1e-2)
    assert fitted.signed_distance(X) == pytest.approx([-3, 1], abs=1e-2)
    assert fitted.margins(X, [1, 1]) == pytest.approx([-3, 1], abs=1e-2)
    assert fitted.predict(X).tolist() == [-1, 1]
    assert fitted.error(X, [1, 1]) == 0.5


@pytest.mark.parametrize("optimizer", ["gd", "sgd"])
@pytest.mark.parametrize("y", [[-1, -1, -1], [-1, -1, 1]])
def test_points_that_carry_no_information(optimizer, y):
    fitted = LargeMarginClassifier(optimizer=optimizer, steps=500).fit(np.ones((3, 2)), y)
    assert fitted.predict([[1, 1]]).tolist() == [-1]


def test_the_sweep_trades_margin_for_training_error():
    first, *_, last = sweep = Experiment(d=25, eta=0.1, noise="random").sweep()
    assert last.training_error < first.training_error
    assert last.margin_width < first.margin_width
    assert min(point.test_error for point in sweep) < min(first.test_error, last.test_error)


def test_bad_input():
    X, y = data(20)
    with pytest.raises(ParameterError, match="not fitted"):
        LargeMarginClassifier().predict(X)
    with pytest.raises(ParameterError, match=r"\+1 or -1"):
        LargeMarginClassifier().fit(X, y > 0)
    with pytest.raises(ParameterError, match="nan"):
        LargeMarginClassifier().fit(X * np.nan, y)
    with pytest.raises(ParameterError, match="dimension is 5"):
        LargeMarginClassifier().fit(X, y).predict(X[:, :2])
    with pytest.raises(ParameterError, match="optimizer"):
        LargeMarginClassifier(optimizer="adam")
    with pytest.raises(ParameterError, match="C must"):
        sweep_complexity((X, y), (X, y), [1, 0])
