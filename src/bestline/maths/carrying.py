"""Coefficients that carry their errors through any formula, by the `uncertainties` package."""

from typing import Any

from bestline.maths import Floats


def correlated(values: Floats, error_parts: Floats, s: float = 1.0) -> tuple[Any, ...]:
    """Each value, plus its row of `error_parts` times independent errors of size s.

    The covariance is then s² · error_parts @ error_parts.T. Starting from the covariance itself
    would lose the error of a + b·x for an x far from zero, such as a timestamp.
    """
    from uncertainties import Variable

    errors = [Variable(0, s) for _ in values]
    return tuple(
        value + sum(part * error for part, error in zip(parts, errors, strict=True))
        for value, parts in zip(values.tolist(), error_parts.tolist(), strict=True)
    )
