"""`fit`: check the question, and hand it to a solver."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from bestline.errors import DataError
from bestline.maths.exact import exactly
from bestline.maths.inputs import clean, read_only, whole_number
from bestline.maths.long_tables import factorise_quickly
from bestline.maths.model import Model
from bestline.maths.result import Fit
from bestline.maths.solvers import Solution, by_normal_equation, by_qr, by_sums

MAX_DEGREE = 30
METHODS: dict[str, Callable[[Model], Solution]] = {
    "auto": partial(by_qr, factorise=factorise_quickly),  # or by_sums, for a line
    "qr": by_qr,
    "normal": by_normal_equation,
    "exact": exactly,
}


def fit(
    x: ArrayLike,
    y: ArrayLike,
    *,
    intercept: bool = True,
    degree: int = 1,
    weights: ArrayLike | None = None,
    sigma: ArrayLike | None = None,
    method: str = "auto",
) -> Fit:
    """Fit y to x by least squares. Rows with a missing value are left out.

    Parameters
    ----------
    x : one column, or a table with a column for each predictor
    y : one column
    intercept : False forces the fit through the origin
    degree : of a polynomial in a single x
    weights : relative weights, proportional to 1/variance
    sigma : known standard deviations of y, which then set the standard errors
    method : "auto", "qr", "exact" (slow, never rounds) or "normal" (may lose digits)

    Examples
    --------
    >>> line = fit([1, 2, 3, 4], [2.1, 3.9, 6.2, 7.8])
    >>> print(f"{line.slope:.2f} ± {line.slope_se:.2f}")
    1.94 ± 0.09
    """
    if weights is not None and sigma is not None:
        raise DataError("Give weights or sigma, not both: sigma already sets the weights.")
    if method not in METHODS:
        raise DataError(f"There is no method {method!r}. Choose from {', '.join(METHODS)}.")
    degree = whole_number(degree, "degree", 1, MAX_DEGREE)
    intercept = bool(intercept)

    if sigma is not None:
        data, (sigma,) = clean(x, y, sigma=sigma)
        with np.errstate(over="ignore"):  # in extreme units only √w fits in a float
            weights, sqrt_weights = read_only(1 / sigma / sigma), read_only(1 / sigma)
    elif weights is not None:
        data, (weights,) = clean(x, y, weights=weights)
        sqrt_weights = read_only(np.sqrt(weights))
    else:
        data, _ = clean(x, y)
        sqrt_weights = None

    if degree > 1 and data.x.ndim > 1:
        raise DataError("degree needs a single x. With several, add the powers as columns.")
    p = degree * len(data.x_names) + intercept
    if len(data.y) < p:
        raise DataError(
            f"Too few complete points: this model needs {p}, and has "
            f"{data.n} ({len(data.dropped)} left out as missing or of weight zero)."
        )
    rows = data.x, data.y, data.x_names, data.y_name, data.dropped, data.totals
    model = Model(*rows, intercept, degree, sigma, weights, sqrt_weights, method)
    solve = by_sums if method == "auto" and intercept and p == 2 else METHODS[method]
    return Fit(model, solve(model))
