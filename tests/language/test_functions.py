"""Enclosures at infinite ends, at zeros and at the edges of domains."""

import pytest
from flint import arb

from proofaudit.verify.language.functions import FUNCTIONS
from proofaudit.verify.language.interval import Interval

OO = float("inf")


@pytest.mark.parametrize(
    ("op", "arguments", "expected"),
    [
        ("*", [(0, 0), (-OO, OO)], (0, 0)),
        ("*", [(0, 1), (-OO, -1)], (-OO, 0)),
        ("*", [(-1, 2), (-3, 1)], (-6, 3)),
        ("-", [(0, OO), (0, OO)], (-OO, OO)),
        ("/", [(1, 1), (0, 2)], (0.5, OO)),
        ("/", [(1, 1), (-OO, -1)], (-1, 0)),
        ("/", [(1, 1), (-1, 1)], (-OO, OO)),
        ("^", [(-2, 1), (2, 2)], (0, 4)),
        ("^", [(0, 0), (0, 0)], (1, 1)),
        ("^", [(0, 1), (0, 1)], (0, 1)),
        ("^", [(-1, -1), (0, OO)], (-1, 1)),
        ("sqrt", [(-1, 4)], (0, 2)),
        ("log", [(0, 1)], (-OO, 0)),
        ("exp", [(-OO, 0)], (0, 1)),
        ("sin", [(1, 5)], (-1, 1)),
        ("tan", [(1, 2)], (-OO, OO)),
        ("erf", [(0, OO)], (0, 1)),
        ("gamma", [(-1.5, 1)], (-OO, OO)),
        ("floor", [(-0.5, OO)], (-1, OO)),
    ],
)
def test_enclosures_are_exact_at_the_edges(op, arguments, expected):
    found = FUNCTIONS[op].enclose(*[Interval(arb(lo), arb(hi)) for lo, hi in arguments])
    assert tuple(map(float, found)) == expected


@pytest.mark.parametrize("op", ["min", "max"])
def test_no_branch_is_picked_between_balls_that_overlap(op):
    with pytest.raises(ValueError, match="not known"):
        FUNCTIONS[op].jet(arb(0, 2), arb(1))
