"""The certified tolerances, against the formulas written out again in floats."""

from math import asin, ceil, erfc, exp, log, pi, sqrt

import pytest

from proofaudit.lemmas.sharp import costs
from proofaudit.lemmas.sharp.guarantees import HEADLINE, LOW_DIMENSION, PLANAR, PRACTICAL
from proofaudit.lemmas.tolerance import best_tolerance


def tail(c):
    return exp(-(c**2) / 2) - c * sqrt(pi / 2) * erfc(c / sqrt(2))


def most_noise(guarantee):
    """The largest 1 - β that the theorem's inequality allows at these parameters."""
    c, t, rate, kappa, alpha = map(float, guarantee.parameters.values())
    factor, s = sqrt(pi * (guarantee.min_d + 1) / (2 * guarantee.min_d)), asin(alpha) / alpha
    q = 1 - rate - tail(c) - s * tail(c / s)
    distance = (1 - alpha) * q**2 / (2 * factor * t)
    room = q + distance - factor * (t + 2 * c * kappa)
    return 2 * room / (q + 2 * distance + factor * (1 + c**2) / t)


@pytest.mark.parametrize("stated", [HEADLINE, LOW_DIMENSION, PLANAR, PRACTICAL])
def test_each_stated_tolerance_is_the_best_to_four_digits(stated):
    found = best_tolerance("sharp", stated.min_d, stated.lambda_, stated.kappa, bound=False)
    assert found.guarantee.one_minus_beta == stated.one_minus_beta
    for guarantee in (stated, found.guarantee):
        assert 0 <= most_noise(guarantee) - float(guarantee.one_minus_beta) < 1e-4


def test_the_command_gives_exact_decimals_a_limit_and_the_cost(cli):
    found = cli("optimize", "--min-d", "21", "--json", "--timeout", "3600").json
    assert (found["verdict"], found["one_minus_beta"]) == ("proved", "0.1587")
    assert list(found["parameters"]) == ["c", "t", "lambda", "kappa", "alpha_1"]
    assert 0.158735 < float(found["limit"]) <= 0.16
    assert found["cost"]["labels"] > 1e25


def test_the_linear_analysis_in_low_dimension():
    assert best_tolerance("linear", 3, bound=False).guarantee.one_minus_beta == "0.03646"


def test_a_small_first_angle_is_limited_by_the_start():
    found = best_tolerance(alpha_1="0.01", bound=False)
    assert (found.guarantee.one_minus_beta, found.binds) == ("0.0196", "the start from Average")


def test_inputs_that_allow_no_noise_give_no_guarantee():
    found = best_tolerance("linear", kappa="0.9")
    assert (found.verdict, found.guarantee) == ("refuted", None)


def test_label_counts():
    confidence = 1 + sqrt(2 * log(4 / 0.05))
    first = 4 * 21 * (confidence / (0.258 * (0.01 - 1e-8))) ** 2
    assert costs.round_labels(PRACTICAL, 21, 0.05, 1) == pytest.approx(first)
    count = costs.rounds(PRACTICAL, 1e-12)
    assert count == ceil(log(0.1217 / (pi * 1e-12)) / -log(0.9)) > 200
    exact = sum(costs.round_labels(PRACTICAL, 21, 0.05, k + 1) for k in range(count))
    total = costs.total_labels(PRACTICAL, 21, 0.05, 1e-12) - costs.start_labels(PRACTICAL, 21, 0.05)
    assert exact <= total <= 1.01 * exact
    assert costs.rounds(PRACTICAL, 0.4) == 0
