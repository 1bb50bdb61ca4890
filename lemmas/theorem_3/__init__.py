"""Theorem 3: hinge loss minimization is not consistent under bounded noise. Appendix D.

In the order of the proof: `statement`, `construction`, `thresholds`, `conclusion`. Each imports
the one before it, and adds its steps to the theorem.
"""

from proofaudit.lemmas.theorem_3 import conclusion, construction, thresholds
from proofaudit.lemmas.theorem_3.statement import THRESHOLDS, theorem

__all__ = ["THRESHOLDS", "conclusion", "construction", "theorem", "thresholds"]
