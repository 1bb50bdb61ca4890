"""Where a claim holds, and its best constants. Floats propose; only the kernel's verdicts count."""
