"""The best line when x is uncertain as well as y (York, 1966), as in lesson 7."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bestline.errors import DataError
from bestline.maths import Floats
from bestline.maths.carrying import correlated
from bestline.maths.fitting import fit
from bestline.maths.inputs import clean, new_x, own


@dataclass(frozen=True, eq=False)
class YorkLine:
    """A line made by `york`. Its standard errors come from the sigmas, not from the scatter.

    Attributes
    ----------
    slope, intercept, slope_se, intercept_se : b and a, and their standard errors
    chi_squared : the least χ², on `dof` degrees of freedom
    x, y, sigma_x, sigma_y : the rows that were fitted
    x_names, y_name : the names of their columns
    dropped : the positions of the rows left out
    centre, centre_se : the x at which the line is best known, and its standard error there
    """

    slope: float
    intercept: float
    slope_se: float
    intercept_se: float
    chi_squared: float
    x: Floats = field(repr=False)
    y: Floats = field(repr=False)
    sigma_x: Floats = field(repr=False)
    sigma_y: Floats = field(repr=False)
    x_names: tuple[str, ...] = field(repr=False)
    y_name: str = field(repr=False)
    dropped: tuple[int, ...] = field(repr=False)
    centre: float = field(repr=False)
    centre_se: float = field(repr=False)

    @property
    def n(self) -> int:
        """The number of points."""
        return len(self.y)

    @property
    def dof(self) -> int:
        """The degrees of freedom, n − 2."""
        return self.n - 2

    @property
    def residuals(self) -> Floats:
        """Each y − ŷ."""
        return self.y - self.predict(self.x)

    @cached_property
    def uncertain(self) -> tuple[Any, ...]:
        """The intercept and slope, as numbers that carry their errors: `a, b = line.uncertain`."""
        error_parts = [[self.centre_se, -self.centre * self.slope_se], [0, self.slope_se]]
        return correlated(np.array([self.intercept, self.slope]), np.array(error_parts))

    def predict(self, x: Any) -> Any:
        """The fitted y at x: a number for one x, an array for several."""
        y = self.intercept + self.slope * new_x(x, self.x_names)
        return y if y.ndim else y.item()


def york(x: ArrayLike, y: ArrayLike, sigma_x: ArrayLike, sigma_y: ArrayLike) -> YorkLine:
    """The line that makes χ² = Σ (y − a − b·x)² / (σy² + b²·σx²) least.

    Each sigma is one number, or one for each point. The errors in x and y are independent.

    Examples
    --------
    >>> line = york([1, 2, 3, 4], [2.1, 3.9, 6.2, 7.8], sigma_x=0.1, sigma_y=0.2)
    >>> print(f"{line.slope:.2f} ± {line.slope_se:.2f}")
    1.94 ± 0.12
    """
    data, (sigma_x, sigma_y) = clean(x, y, sigma_x=sigma_x, sigma_y=sigma_y)
    _ = fit(data.x, data.y).slope  # refuses whatever no line can be fitted to

    # Work where x and y both span about 1, so that the search suits any units.
    x_mean, y_mean = data.x.mean(), data.y.mean()
    x_unit, y_unit = np.ptp(data.x), np.ptp(data.y) or sigma_y.max()
    points = Points(
        (data.x - x_mean) / x_unit, (data.y - y_mean) / y_unit, sigma_x / x_unit, sigma_y / y_unit
    )
    b = best_slope(points)

    # The errors are those of a weighted line through the likeliest true x of each point.
    w, true_x = points.weights(b), points.true_x(b)
    true_mean = np.average(true_x, weights=w)
    sxx = np.sum(w * (true_x - true_mean) ** 2)
    slope = float(b * y_unit / x_unit)
    slope_se = float(y_unit / x_unit / np.sqrt(sxx))
    centre = float(x_mean + true_mean * x_unit)
    centre_se = float(y_unit / np.sqrt(w.sum()))
    return YorkLine(
        slope=slope,
        intercept=float(y_mean + points.intercept(b) * y_unit - slope * x_mean),
        slope_se=slope_se,
        intercept_se=math.hypot(centre_se, centre * slope_se),
        chi_squared=points.chi_squared(b),
        x=own(data.x),
        y=own(data.y),
        sigma_x=sigma_x,
        sigma_y=sigma_y,
        x_names=data.x_names,
        y_name=data.y_name,
        dropped=data.dropped,
        centre=centre,
        centre_se=centre_se,
    )


@dataclass(frozen=True)
class Points:
    """Points with errors both ways, and how they fit the best line of a given slope b."""

    x: Floats
    y: Floats
    sigma_x: Floats
    sigma_y: Floats

    def weights(self, b: float) -> Floats:
        return 1 / (self.sigma_y**2 + b**2 * self.sigma_x**2)

    def intercept(self, b: float) -> float:
        w = self.weights(b)
        return float(w @ (self.y - b * self.x) / w.sum())

    def residuals(self, b: float) -> Floats:
        return self.y - self.intercept(b) - b * self.x

    def chi_squared(self, b: float) -> float:
        return float(self.weights(b) @ self.residuals(b) ** 2)

    def true_x(self, b: float) -> Floats:
        """Where on the line each point most likely belongs."""
        return self.x + b * self.sigma_x**2 * self.weights(b) * self.residuals(b)


def best_slope(points: Points) -> float:
    """Turn the line through half a circle, find every dip in χ², and keep the lowest.

    There can be several dips, and the usual iteration may settle in the wrong one or in none.
    """
    from scipy.optimize import brentq

    def downhill(angle: float) -> float:
        """Positive where χ² falls as the line turns anticlockwise."""
        b = math.tan(angle)
        return float((points.weights(b) * points.residuals(b)) @ points.true_x(b))

    angles = np.arctan(np.sinh(np.linspace(-12, 12, 97))).tolist()
    falling = {angle: downhill(angle) > 0 for angle in angles}
    dips = [(low, high) for low, high in pairwise(angles) if falling[low] and not falling[high]]
    slopes = [math.tan(brentq(downhill, low, high, xtol=1e-16)) for low, high in dips]
    if not slopes:
        raise DataError("The best line is vertical: x varies by no more than its own uncertainty.")
    return min(slopes, key=points.chi_squared)
