"""Check the inequalities and constants of a theory paper, with certificates."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["InputError", "Result", "Verdict", "prove"]

if TYPE_CHECKING:
    from proofaudit.api import InputError, Result, Verdict, prove
else:
    # Loaded on first use, so that importing the kernel or the pytest plugin pulls in nothing else.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'proofaudit' has no attribute '{name}'")
        return getattr(import_module("proofaudit.api"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
