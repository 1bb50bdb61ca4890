"""Sets of possible signs, as bit masks."""

from collections.abc import Callable

from proofaudit.verify.language.interval import Interval

NEGATIVE, ZERO, POSITIVE = 1, 2, 4
NONNEGATIVE, NONPOSITIVE, NONZERO, ANY = 6, 3, 5, 7
ALLOWED = {">": POSITIVE, ">=": NONNEGATIVE, "==": ZERO, "!=": NONZERO}
_SAMPLES = {NEGATIVE: (-1, -2), ZERO: (0,), POSITIVE: (1, 2)}


def of_number(value: object) -> int:
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else ZERO  # type: ignore[operator]


def of_interval(values: Interval) -> int:
    mask = ANY
    if values.lo >= 0:
        mask &= POSITIVE if values.lo > 0 else NONNEGATIVE
    if values.hi <= 0:
        mask &= NEGATIVE if values.hi < 0 else NONPOSITIVE
    return mask


def within(mask: int, allowed: int) -> bool:
    return not mask & ~allowed


def _table(operation: Callable[[int, int], int]) -> list[list[int]]:
    """Two sizes of each sign show every sign that these operations can give."""
    samples = [[x for s, xs in _SAMPLES.items() if mask & s for x in xs] for mask in range(8)]
    return [
        [sum({of_number(operation(x, y)) for x in xs for y in ys}) for ys in samples]
        for xs in samples
    ]


BINARY = {
    "+": _table(lambda x, y: x + y),
    "-": _table(lambda x, y: x - y),
    "*": _table(lambda x, y: x * y),
    "min": _table(min),
    "max": _table(max),
}


def times(a: int, b: int) -> int:
    return BINARY["*"][a][b]


def flipped(mask: int) -> int:
    return times(mask, NEGATIVE)


def magnitude(mask: int) -> int:
    return (mask | flipped(mask)) & NONNEGATIVE


def of_power(base: int, numerator: int, denominator: int) -> int:
    """With a constant exponent, where the power has a value."""
    if numerator == 0:
        return POSITIVE
    if numerator < 0:
        base &= NONZERO
    if denominator != 1:
        return base & NONNEGATIVE
    return base if numerator % 2 else magnitude(base)
