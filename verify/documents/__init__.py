"""Papers as graphs of steps, and their audit."""

from proofaudit.verify.documents.document import Document
from proofaudit.verify.documents.opinion import Agreement, CrossCheck
from proofaudit.verify.documents.setting import Constant
from proofaudit.verify.documents.statement import Statement, use
from proofaudit.verify.documents.step import Kind, Limit, Step, Typo

__all__ = [
    "Agreement",
    "Constant",
    "CrossCheck",
    "Document",
    "Kind",
    "Limit",
    "Statement",
    "Step",
    "Typo",
    "use",
]
