"""Parameters at which the stronger theorem is stated. `theorem.py` has the kernel check each."""

from dataclasses import dataclass
from fractions import Fraction

from proofaudit.verify.documents.decimals import exact_text

LAMBDA, KAPPA, ALPHA_1 = "1e-8", "1e-7", "0.1217"
_SOLVER_ACCURACY = Fraction("1e-8")


@dataclass(frozen=True)
class Guarantee:
    """Exact decimals. The band is b = c α/√d and the threshold τ = t α/√d."""

    min_d: int
    one_minus_beta: str
    c: str
    t: str
    lambda_: str = LAMBDA
    kappa: str = KAPPA
    alpha_1: str = ALPHA_1

    @property
    def epsilon_opt(self) -> str:
        """The part of κ that is spent on the solver: Algorithm 1's, or less if κ is tiny."""
        return exact_text(min(_SOLVER_ACCURACY, Fraction(self.kappa) / 10))

    @property
    def parameters(self) -> dict[str, str]:
        return {
            "c": self.c,
            "t": self.t,
            "lambda": self.lambda_,
            "kappa": self.kappa,
            "alpha_1": self.alpha_1,
        }

    @property
    def let(self) -> tuple[str, ...]:
        values = {**self.parameters, "epsilon_opt": self.epsilon_opt}
        return (
            *(f"{name} = {value}" for name, value in values.items()),
            f"one_minus_beta = {self.one_minus_beta}",
            "eta = one_minus_beta/2",
        )

    @property
    def dimensions(self) -> str:
        return f"d in integers [{self.min_d}, oo)"


HEADLINE = Guarantee(21, "0.1587", c="1.42", t="0.296")
LOW_DIMENSION = Guarantee(3, "0.129", c="1.425", t="0.267")
PLANAR = Guarantee(2, "0.1163", c="1.425", t="0.253")
PRACTICAL = Guarantee(21, "0.1231", c="1.48", t="0.258", lambda_="0.1", kappa="0.01")
