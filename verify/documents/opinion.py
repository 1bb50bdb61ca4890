"""Second opinions. They agree, disagree or are inconclusive, and never change a verdict."""

from dataclasses import dataclass
from enum import StrEnum


class Agreement(StrEnum):
    AGREE = "agree"
    DISAGREE = "disagree"
    INCONCLUSIVE = "inconclusive"


@dataclass(frozen=True)
class Opinion:
    source: str  # "mpmath" or "sympy"
    agreement: Agreement
    detail: str


@dataclass(frozen=True)
class CrossCheck:
    """A simulated estimate of a probability or an expectation that a step speaks of."""

    step: str
    quantity: str  # in words, with the parameters that were simulated
    estimate: float
    low: float
    high: float
    agreement: Agreement
    exact: float | None = None
    bound: float | None = None  # as printed
    relation: str = "<="  # of the quantity to the bound
    samples: int = 0
    note: str = ""
