"""What the simulator raises. Importing this loads no numerical library."""

__all__ = ["ParameterError", "SolverError"]


class ParameterError(ValueError):
    """A parameter or a data set that the simulator cannot use."""


class SolverError(RuntimeError):
    """A hinge problem whose solution could not be certified."""
