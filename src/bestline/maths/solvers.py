"""Three ways to find the coefficients that make the sum of squared residuals least.

One habit keeps the digits: subtract the means before you multiply. Timestamps that agree in
their first eight digits have squares that differ in none that a float can hold.

`weigh` multiplies each row by √w, so that every sum below has lesson 7's weights in it.
Without weights it does nothing.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import hypot, sqrt
from typing import Any

import numpy as np

from bestline.errors import DataError
from bestline.maths import Floats
from bestline.maths.collinearity import invert, refuse_constant
from bestline.maths.model import (
    Model,
    Scale,
    centre_of,
    design_matrix,
    deviations,
    means,
    scale_for,
    unscaling,
    weigh,
)
from bestline.maths.sums import dot, length, take_away


@dataclass(slots=True)
class Solution:
    """The answer twice: for x as it was given, and for the centred x, to predict with."""

    coefficients: Sequence[float] | Floats
    error_factors: Sequence[float] | Floats  # each standard error is s times its factor
    residuals: Floats
    scale: Scale  # how x was centred
    centred_coefficients: Sequence[float] | Floats
    r_inverse: Any  # R⁻¹, where the centred X = QR


def by_sums(model: Model) -> Solution:
    """A line, as in lesson 1: b = Sxy/Sxx, and the line passes through the means."""
    x, y = model.x, model.y
    x_mean, y_mean = means(model)
    dx, dy = deviations(x, x_mean, model), deviations(y, y_mean, model)
    weighted_dx, weighted_dy = weigh(dx, model), weigh(dy, model)
    sxx = dot(weighted_dx, weighted_dx)
    sxy = dot(weighted_dx, weighted_dy)
    if not 1e-80 < sxx < 1e80:
        return by_qr(model)  # in extreme units the sums may not fit in a float

    b = sxy / sxx
    a = y_mean - b * x_mean

    # Lesson 3: SE(b) = s/√Sxx. The intercept has two errors, from y_mean and from b·x_mean.
    sqrt_w = model.sqrt_weights
    sqrt_n = sqrt(len(y)) if sqrt_w is None else length(sqrt_w)
    b_factor = 1 / sqrt(sxx)
    a_factor = hypot(1 / sqrt_n, x_mean * b_factor)
    refuse_constant(x_mean, sqrt(sxx) / sqrt_n, model.x_names[0])

    # For predictions we keep the same line as ŷ = y_mean + b·(x − x_mean).
    remainder = x.item(0) - x_mean - dx.item(0)  # what rounding left out of x_mean
    scale = Scale(x_mean, 1.0, remainder)
    r_inverse = (1 / sqrt_n, 0.0), (0.0, b_factor)

    residuals = take_away(dy, b, dx)  # dy − b·dx
    return Solution((a, b), (a_factor, b_factor), residuals, scale, (y_mean, b), r_inverse)


def qr(X: Floats, y: Floats) -> tuple[Floats, Floats]:
    """R and Qᵀy, without ever storing Q.

    Each column of R holds the lengths of the shadows of one column of X. So put y beside X,
    and R gets one more column, with the lengths of the shadows of y. That column is Qᵀy.
    """
    p = X.shape[1]
    both = np.asarray(np.linalg.qr(np.column_stack([X, y]), mode="r"))
    R, Qt_y = both[:p, :p], both[:p, p]
    return R, Qt_y


def by_qr(model: Model, factorise: Callable[..., tuple[Floats, Floats]] = qr) -> Solution:
    """Any model, as in lesson 12: write X = QR, and solve Rβ = Qᵀy."""
    scale, y_centre = scale_for(model), centre_of(model.y, model)
    X = design_matrix(model.x, model, scale)
    y = model.y - y_centre

    R, Qt_y = factorise(weigh(X, model), weigh(y, model))  # usually the function `qr`
    r_inverse = invert(R, model, scale)  # refuses columns that say the same thing
    beta: Any = np.linalg.solve(R, Qt_y)
    residuals = y - X @ beta

    # Go back to the real units, as lesson 11 does after standardising.
    beta[0] += y_centre
    back = unscaling(model, scale)

    # A standard error is s times a factor, which for a line's slope is 1/√Sxx. With more
    # columns it is the length of a row of R⁻¹, the matrix that undoes multiplying by R.
    error_factors = np.hypot.reduce(np.abs(back @ r_inverse), axis=1)
    return Solution(back @ beta, error_factors, residuals, scale, beta, r_inverse)


def by_normal_equation(model: Model) -> Solution:
    """Lesson 8's XᵀXβ = Xᵀy, with no centring. Lesson 12 shows how it loses digits."""
    careful = by_qr(model)  # another method, used for the checks and the standard errors
    columns = design_matrix(model.x, model, Scale())  # the ones, and then x
    X, y = weigh(columns, model), weigh(model.y, model)
    try:
        with np.errstate(all="ignore"):
            beta: Any = np.linalg.solve(X.T @ X, X.T @ y)  # the normal equation
    except np.linalg.LinAlgError:
        beta = np.array([np.nan])
    if not np.isfinite(beta).all():
        raise DataError('Rounding left the normal equation with no solution. Use method="auto".')
    residuals = model.y - columns @ beta

    # Keep the careful method's standard errors, with these coefficients and residuals.
    centred = np.linalg.solve(unscaling(model, careful.scale), beta)
    return replace(careful, coefficients=beta, residuals=residuals, centred_coefficients=centred)
