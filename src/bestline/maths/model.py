"""What is to be fitted to what, and the design matrix X that says so."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from bestline.maths import Floats
from bestline.maths.inputs import Data
from bestline.maths.sums import dot, length


@dataclass(eq=False, repr=False)
class Model(Data):
    """The data, with the shape to be fitted to them. `help(Fit)` explains each field."""

    has_intercept: bool
    degree: int
    sigma: Floats | None
    weights: Floats | None
    sqrt_weights: Floats | None
    method: str

    @property
    def terms(self) -> tuple[str, ...]:
        """A name for each coefficient."""
        first = ["(Intercept)"] if self.has_intercept else []
        powers = [f"{self.x_names[0]}^{k}" for k in range(2, self.degree + 1)]
        return (*first, *self.x_names, *powers)


@dataclass(slots=True)
class Scale:
    """The solvers work with z = (x − centre)/unit, which keeps more digits than x does."""

    centre: Any = 0.0  # one for each predictor
    unit: float = 1.0
    remainder: float = 0.0  # the centre's further digits, for which one float has no room


def weigh(rows: Floats, model: Model) -> Floats:
    """Each row times √w. A weighted fit is an ordinary fit of these rows."""
    return rows if model.sqrt_weights is None else (rows.T * model.sqrt_weights).T


def mean(values: Floats, model: Model) -> float:
    """Σx/n, or Σwx/Σw if there are weights."""
    if model.sqrt_weights is None:
        return float(np.add.reduce(values)) / len(values)
    sqrt_shares = model.sqrt_weights / length(model.sqrt_weights)  # the shares add up to 1
    return dot(sqrt_shares, sqrt_shares * values) / dot(sqrt_shares, sqrt_shares)


def means(model: Model) -> tuple[float, float]:
    """The mean of x and the mean of y."""
    if model.sqrt_weights is not None:
        return mean(model.x, model), mean(model.y, model)
    (x_total, y_total), n = model.totals, len(model.y)
    return x_total / n, y_total / n


def centre_of(rows: Floats, model: Model) -> Any:
    """The point that the fit must pass through: the mean, or zero if it has no intercept."""
    if not model.has_intercept:
        return 0.0
    return mean(rows, model) if rows.ndim == 1 else np.array([mean(x, model) for x in rows.T])


def deviations(values: Floats, centre: float, model: Model) -> Floats:
    """Each value minus the centre."""
    gaps = values - centre
    if abs(centre) > 1000 * abs(gaps.item(0)):  # far from zero, a mean's own rounding error shows
        gaps -= mean(gaps, model)
    return gaps


def scale_for(model: Model) -> Scale:
    """Centre x. For a polynomial, keep its powers near 1 too."""
    centre = centre_of(model.x, model)
    if model.degree == 1:
        return Scale(centre)
    _, exponent = math.frexp(np.abs(model.x - centre).max())
    return Scale(centre, 2.0**exponent)  # dividing by a power of two loses nothing


def design_matrix(x: Floats, model: Model, scale: Scale) -> Floats:
    """X: a row for each x, and a column for each coefficient."""
    first, k = int(model.has_intercept), len(model.x_names)
    x = x.reshape(-1, k)
    X = np.empty((len(x), first + k * model.degree), order="F")  # stored column by column
    X[:, :first] = 1
    z = np.subtract(x, scale.centre, out=X[:, first : first + k])
    if scale.remainder:
        z -= scale.remainder
    if model.degree > 1:
        X[:, first:] = np.vander(z[:, 0] / scale.unit, model.degree + 1, increasing=True)[:, 1:]
    return X


def unscaling(model: Model, scale: Scale) -> Floats:
    """The matrix that turns coefficients of z into coefficients of x."""
    if model.degree > 1:  # multiply out each power of z, by the binomial theorem
        powers = np.arange(0 if model.has_intercept else 1, model.degree + 1)
        shift = -scale.centre / scale.unit
        terms = [[math.comb(k, j) * shift ** max(k - j, 0) for k in powers] for j in powers]
        return np.array(terms) / scale.unit ** powers[:, None]
    matrix = np.eye(model.has_intercept + len(model.x_names))
    if model.has_intercept:
        matrix[0, 1:] = -scale.centre
    return matrix
