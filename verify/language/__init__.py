"""Claims as text and as trees. Trusted, like the kernel."""
