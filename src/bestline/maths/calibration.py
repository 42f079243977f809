"""Reading a calibration line backwards: from a signal to the x that caused it."""

import math
from dataclasses import dataclass

from numpy.typing import ArrayLike

from bestline.errors import DataError
from bestline.maths.inputs import finite, number_between
from bestline.maths.model import centre_of
from bestline.maths.result import NEEDS_WEIGHT, Fit


@dataclass(frozen=True)
class Unknown:
    """An unknown's x, its standard error and its interval."""

    value: float
    se: float
    low: float
    high: float
    extrapolated: bool  # whether value lies outside the standards


@dataclass(frozen=True)
class Limits:
    """How little a method can see, in the units of x."""

    decision: float  # above this, a reading is unlikely to be a blank
    detection: float  # a sample with this much is unlikely to be missed
    quantification: float  # here the interval reaches a third of the value either side


def inverse_predict(
    fit: Fit, readings: ArrayLike, *, level: float = 0.95, weight: float | None = None
) -> Unknown:
    """The x of one unknown, from one or more readings of its y.

    `low` and `high` are where the mean reading crosses the prediction band (Fieller's
    interval). On a weighted fit, `weight` is that of a single reading.

    Examples
    --------
    >>> from bestline import fit
    >>> line = fit([0, 2, 4, 6, 8], [0.1, 4.0, 8.1, 11.9, 16.0])
    >>> unknown = inverse_predict(line, [7.0, 7.2])
    >>> print(f"{unknown.value:.2f} [{unknown.low:.2f}, {unknown.high:.2f}]")
    3.54 [3.43, 3.64]
    """
    ys = finite(readings, "readings")
    if not len(ys):
        raise DataError("There are no readings. Give at least one reading of the unknown.")
    _refuse_unusable(fit, level)
    if weight is None and fit.weights is not None:
        raise DataError(NEEDS_WEIGHT)
    w = 1.0 if weight is None else number_between(weight, "weight", 0)
    b, m = fit.slope, len(ys)

    # x0 = (ȳ0 − a)/b, measured from the centre of the standards to keep its digits.
    centre = centre_of(fit.x, fit)
    x0 = float(centre + (ys.mean() - fit.predict(centre)) / b)
    # SE(x0) = (s/|b|)·√(1/m + h): the mean of m readings counts as one reading of weight m.
    se = fit.standard_error(x0, "prediction", weight=m * w) / abs(b)

    t = fit.multiplier(level)
    inside = fit.x.min() <= x0 <= fit.x.max()
    return Unknown(x0, se, _crossing(fit, x0, se, -t), _crossing(fit, x0, se, t), not inside)


def detection_limits(fit: Fit, *, alpha: float = 0.05) -> Limits:
    """The limits of DIN 32645 for one reading, with β = α and k = 3.

    `alpha` is the accepted chance of a false alarm. `quantification` is NaN where the
    calibration is too noisy to measure any amount to within a third.

    Examples
    --------
    >>> from bestline import fit
    >>> limits = detection_limits(fit([0, 2, 4, 6, 8], [0.1, 4.0, 8.1, 11.9, 16.0]))
    >>> print(f"{limits.decision:.2f}, {limits.detection:.2f}")
    0.12, 0.24
    """
    alpha = number_between(alpha, "alpha", 0, 0.5)
    _refuse_unusable(fit, 1 - alpha)
    if fit.weights is not None or not fit.has_intercept:
        raise DataError("Detection limits need an unweighted line with an intercept. Refit it so.")

    se = fit.standard_error(0.0, "prediction") / abs(fit.slope)  # of a blank
    decision = fit.multiplier(1 - 2 * alpha) * se  # one-sided: only a high reading is an alarm
    quantification = _crossing(fit, 0.0, se, 3 * fit.multiplier(1 - alpha))
    return Limits(decision, 2 * decision, quantification)


def _crossing(fit: Fit, x: float, se: float, t: float) -> float:
    """The point x + d that lies t of its own standard errors from x.

    The standard error grows away from the centre of the data, so d solves a quadratic:
    d² = (t·se)² + g·(d² + 2d·(x − centre)), where g = (t·slope_se/slope)².
    """
    if not se:
        return x
    g = (t * fit.slope_se / fit.slope) ** 2
    lean = g * (x - float(centre_of(fit.x, fit))) / (t * se)
    square = lean**2 + 1 - g
    return x + t * se / (math.sqrt(square) - lean) if square > max(lean, 0) ** 2 else math.nan


def _refuse_unusable(fit: Fit, level: float) -> None:
    if not isinstance(fit, Fit):
        raise DataError(
            "This needs a line made by fit. On York's line, take a, b = line.uncertain, and "
            "work out (ufloat(reading, its_sigma) - a) / b with the uncertainties package."
        )
    t = fit.multiplier(level)
    if math.isnan(fit.slope_se):
        raise DataError("There are too few standards to estimate the scatter. Measure more.")
    if abs(fit.slope) <= t * fit.slope_se or math.isnan(fit.t_values[-1]):
        raise DataError(
            "The slope cannot be told from zero, so a reading fits almost any x. "
            "Measure more standards, over a wider range."
        )
