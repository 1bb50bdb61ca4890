"""The only code that issues verdicts: it checks a certificate against a claim."""
