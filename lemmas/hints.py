"""General inequalities that several steps offer to the search. The kernel proves each anew."""


def power_below_exp(u: str, p: str) -> str:
    return f"use (1 - u)^p <= exp(-p*u) for u in [0, 1); p in [0, oo) at u = {u}; p = {p}"


def power_rises(x: str, y: str, p: str) -> str:
    domains = "x in (0, oo); y in [x, oo); p in [0, oo)"
    return f"use x^p <= y^p for {domains} at x = {x}; y = {y}; p = {p}"
