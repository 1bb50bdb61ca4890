"""Simulated counterparts of the audit's probabilities and expectations. Start at `suite.py`."""
