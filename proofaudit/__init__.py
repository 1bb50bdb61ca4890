"""Check the inequalities and constants of a theory paper, with certificates."""
