"""Axes for the plots that the page draws itself."""

import math
from dataclasses import dataclass
from typing import NamedTuple


class Tick(NamedTuple):
    place: float
    label: str


@dataclass(frozen=True)
class Scale:
    """Values from `lo` to `hi` go to places from `start` to `end`."""

    lo: float
    hi: float
    start: float
    end: float
    log: bool = False
    integer: bool = False

    def place(self, value: float) -> float:
        warp = math.log if self.log else float
        share = (warp(value) - warp(self.lo)) / (warp(self.hi) - warp(self.lo))
        return round(self.start + share * (self.end - self.start), 2)

    def ticks(self, most: int = 5) -> list[Tick]:
        spread = self.log and self.hi > 8 * self.lo
        values = self._decades(most) if spread else self._steps(most)
        return [Tick(self.place(v), _label(v)) for v in values if self.lo <= v <= self.hi]

    def _steps(self, most: int) -> list[float]:
        least = max((self.hi - self.lo) / most, float(self.integer))
        unit = 10.0 ** math.floor(math.log10(least))
        step = next(unit * size for size in (1, 2, 5, 10) if unit * size >= least * 0.7)
        counts = range(math.floor(self.lo / step), math.ceil(self.hi / step) + 1)
        return [float(f"{count * step:.14g}") for count in counts]

    def _decades(self, most: int) -> list[float]:
        powers = range(math.floor(math.log10(self.lo)), math.ceil(math.log10(self.hi)) + 1)
        sizes = (1, 2, 5) if 3 * math.log10(self.hi / self.lo) <= most + 2 else (1,)
        stride = math.ceil(len(powers) / (most + 2))
        return [float(f"{size}e{power}") for power in powers[::stride] for size in sizes]


def _label(value: float) -> str:
    mantissa, _, exponent = f"{value:.13e}".partition("e")
    if value == 0 or -4 < int(exponent) < 5:
        return f"{value + 0.0:.14g}".replace("-", "−")
    return f"{mantissa.rstrip('0').rstrip('.')}e{int(exponent)}".replace("-", "−")
