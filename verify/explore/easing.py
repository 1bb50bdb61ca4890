"""Untrusted rewriting that lets plain intervals bound a term as a variable runs off to infinity.

Intervals see (d - 1)/d as ∞/∞, and 1 - 1/d exactly. A map needs thousands of proofs, so it pays
to have the kernel prove the two forms equal once, and to use the second in every cell.
"""

from functools import cache

from flint import fmpq

from proofaudit.verify.language.expr import BINDERS, HALF, ONE, Expr, node, number, variable


def in_reciprocals(expr: Expr, name: str) -> Expr:
    """An expression meant to equal `expr` where the variable is positive."""
    large = variable(name)

    def scaled(degree: fmpq, rest: Expr) -> Expr:
        power = large ** number(abs(degree))
        return rest / power if degree < 0 else rest * power

    @cache
    def split(part: Expr) -> tuple[fmpq, Expr]:
        """The part as large^degree * rest, with the leading power taken out of each sum."""
        if name not in part.free or part.op in BINDERS:
            return fmpq(0), part
        if part is large:
            return fmpq(1), ONE
        pieces = [split(arg) for arg in part.args]
        (first, a), (second, b) = pieces[0], pieces[-1]
        exponent = HALF.value if part.op == "sqrt" else part.args[-1].value
        match part.op:
            case "+" | "-":
                top = max(first, second)
                return top, node(part.op, scaled(first - top, a), scaled(second - top, b))
            case "*":
                return first + second, a * b
            case "/":
                return first - second, a / b
            case "neg":
                return first, -a
            case "sqrt" | "^" if exponent is not None:
                return first * exponent, node(part.op, a, *part.args[1:])
        return fmpq(0), node(part.op, *(scaled(*piece) for piece in pieces))

    return scaled(*split(expr))
