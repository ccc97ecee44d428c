"""Models fitted to drawn data, in floats. A design is a numpy array that starts with ones."""

from typing import Any


def least_squares(design: Any, y: Any) -> tuple[Any, Any, float]:
    """The estimates, their standard errors, and the residual sum of squares."""
    import numpy as np

    inverse = np.linalg.inv(design.T @ design)
    estimates = inverse @ design.T @ y
    rss = ((y - design @ estimates) ** 2).sum()
    return estimates, (np.diag(inverse) * rss / (len(y) - len(estimates))) ** 0.5, rss


def glm(design: Any, y: Any, is_logistic: bool, penalty: float = 0) -> tuple[Any, Any, Any]:
    """The estimates, standard errors and means of a logistic or Poisson regression.

    A slight ridge `penalty` keeps them finite where a line parts the classes.
    """
    import numpy as np

    def means() -> Any:
        eta = design @ estimates
        return (1 + np.tanh(eta / 2)) / 2 if is_logistic else np.exp(eta)

    estimates, ridge = np.zeros(design.shape[1]), penalty * np.eye(design.shape[1])
    for _ in range(8):  # Newton's method
        mean = means()
        covariance = np.linalg.inv(design.T * (mean * (1 - mean * is_logistic)) @ design + ridge)
        estimates += covariance @ (design.T @ (y - mean) - penalty * estimates)
    return estimates, np.diag(covariance) ** 0.5, means()
