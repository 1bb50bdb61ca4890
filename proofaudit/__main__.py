"""`python -m proofaudit`."""

from proofaudit.cli import main

if __name__ == "__main__":
    main()
