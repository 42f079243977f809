"""The best line in plain Python, as lesson 1 builds it."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import fsum, sqrt  # fsum is sum, without the rounding errors

from numpy.typing import ArrayLike

from bestline.errors import DataError
from bestline.maths.collinearity import refuse_constant
from bestline.maths.inputs import finite, number_between, squarable


@dataclass(frozen=True)
class BestLine:
    """A least-squares line, with the sums that it was made from."""

    slope: float
    intercept: float
    ssd_x: float
    ssd_y: float
    variance_x: float
    variance_y: float


def mean(values: ArrayLike) -> float:
    """The arithmetic mean.

    Examples
    --------
    >>> mean([1, 2, 6])
    3.0
    """
    values = finite(values, "values").tolist()
    if not values:
        raise DataError("An empty list has no mean. Give at least one value.")
    return fsum(values) / len(values)


def ssd(xs: ArrayLike, ys: ArrayLike, x_centre: float, y_centre: float) -> float:
    """The sum of (x − x_centre)(y − y_centre): with the same list twice, of squared deviations.

    Examples
    --------
    >>> ssd([1, 2, 6], [1, 2, 6], 3, 3)
    14.0
    """
    xs, ys = squarable(xs, "xs"), squarable(ys, "ys")
    x_centre = number_between(x_centre, "x_centre")
    y_centre = number_between(y_centre, "y_centre")
    if len(xs) != len(ys):
        raise DataError(
            f"xs and ys have different lengths ({len(xs)} and {len(ys)}). Each x needs one y."
        )
    return fsum((x - x_centre) * (y - y_centre) for x, y in zip(xs, ys, strict=True))


def best_line(points: Iterable[tuple[float, float]]) -> BestLine:
    """The least-squares line through a list of (x, y) pairs.

    Examples
    --------
    >>> line = best_line([(0, 1), (1, 3), (2, 5)])
    >>> line.slope, line.intercept
    (2.0, 1.0)
    """
    try:
        pairs = [(x, y) for x, y in points]
    except (TypeError, ValueError):
        raise DataError("points must be a list of (x, y) pairs, like [(1, 2), (3, 5)].") from None
    xs = squarable([x for x, _ in pairs], "x")
    ys = squarable([y for _, y in pairs], "y")
    n = len(pairs)
    if n < 2:
        raise DataError(f"Too few points: a line needs two, and the list has {n}.")

    x_mean, y_mean = mean(xs), mean(ys)
    sxx = ssd(xs, xs, x_mean, x_mean)
    sxy = ssd(xs, ys, x_mean, y_mean)
    syy = ssd(ys, ys, y_mean, y_mean)
    refuse_constant(x_mean, sqrt(sxx / n), "x")
    b = sxy / sxx
    a = y_mean - b * x_mean
    return BestLine(b, a, sxx, syy, sxx / (n - 1), syy / (n - 1))
