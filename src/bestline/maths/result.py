"""`Fit`: the statistics, together with the questions that you can put to a fitted model."""

from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from bestline.errors import DataError
from bestline.maths import Floats
from bestline.maths.caching import statistic
from bestline.maths.carrying import correlated
from bestline.maths.inputs import new_x, numbers
from bestline.maths.model import design_matrix
from bestline.maths.solvers import Solution
from bestline.maths.statistics import Statistics
from bestline.maths.summary import summary

Kind = Literal["mean", "prediction"]
NEEDS_WEIGHT = (
    "This fit is weighted, so say how good the new reading is: pass weight=, on the "
    "same scale as the fit's weights (1/σ² if you gave sigma)."
)


class Fit(Statistics):
    """A fitted model, made by `fit`. Print it for a summary.

    Attributes
    ----------
    x, y : the rows that were fitted
    x_names, y_name : the names of their columns
    dropped : the positions of the rows left out
    totals : Σx and Σy
    has_intercept, degree, method : as given to `fit`
    sigma : the known standard deviation of each y, or None
    weights, sqrt_weights : each row's w (1/σ² if sigma was given) and √w, or None
    """

    def __repr__(self) -> str:
        return summary(self)

    @property
    def slope(self) -> float:
        """b, for a line in one x."""
        return float(self._line().coefficients[-1])

    @property
    def intercept(self) -> float:
        """a, for a line in one x. Through the origin it is 0."""
        line = self._line()
        return float(line.coefficients[0]) if self.has_intercept else 0.0

    @property
    def slope_se(self) -> float:
        """SE(b) = s/√Sxx, for a line in one x."""
        return self._s * float(self._line().error_factors[-1])

    @property
    def intercept_se(self) -> float:
        """SE(a) = s·√(1/n + mean(x)²/Sxx), for a line in one x. Through the origin it is 0."""
        line = self._line()
        return self._s * float(line.error_factors[0]) if self.has_intercept else 0.0

    def predict(self, x: Any) -> Any:
        """ŷ = Xβ at a new x: a number for one x, an array for several."""
        x = new_x(x, self.x_names)
        X = design_matrix(x, self, self._solution.scale)
        y = X @ self._solution.centred_coefficients
        return y.item() if x.ndim < self.x.ndim else y

    def standard_error(self, x: Any, kind: Kind, weight: ArrayLike | None = None) -> Any:
        """At x, s·√h for the "mean" y, or s·√(1 + h) for the "prediction" of one new y.

        On a weighted fit, a prediction needs the new reading's `weight` w, and 1 becomes 1/w.
        """
        if kind not in ("mean", "prediction"):
            raise DataError(f'kind must be "mean" or "prediction", not {kind!r}.')
        x = new_x(x, self.x_names)
        se = self._s * self._sqrt_h(x)
        if kind == "prediction":
            w = self._new_weights(weight, len(se))
            # Add the variance of the new reading to that of the line: hypot(u, v) is √(u² + v²).
            se = np.hypot(se, self._s / np.sqrt(w))
        return se.item() if x.ndim < self.x.ndim else se  # a number for one x, or an array

    def interval(
        self, x: Any, kind: Kind, level: float = 0.95, weight: ArrayLike | None = None
    ) -> tuple[Any, Any]:
        """(ŷ − t·SE, ŷ + t·SE) at x. `kind` and `weight` are as for `standard_error`."""
        y, se, t = self.predict(x), self.standard_error(x, kind, weight), self.multiplier(level)
        return y - t * se, y + t * se

    @cached_property
    def uncertain(self) -> tuple[Any, ...]:
        """The coefficients as numbers that carry their errors: `a, b = fit.uncertain`."""
        values = np.where(self.tidy_coefficients == 0, 0.0, self.coefficients)
        no_scatter = self.is_perfect and self.sigma is None and self.dof > 0
        return correlated(values, self._error_parts, 0.0 if no_scatter else self._s)

    @statistic
    def tidy_coefficients(self) -> Floats:
        """The coefficients to print: a perfect fit's lose the digits that are rounding error."""
        noise = self._coefficient_rounding
        if not self.is_perfect or not noise.all():
            return self.coefficients
        places = -np.ceil(np.log10(noise)).astype(int)
        tidy = list(map(round, self.coefficients.tolist(), places.tolist()))
        return np.where(np.abs(self.coefficients) > noise, tidy, 0.0)

    def _line(self) -> Solution:
        if self.degree > 1 or self.x.ndim > 1:
            raise DataError(
                "This needs a straight line in one x. For a polynomial or several predictors, "
                "use coefficients and std_errors."
            )
        return self._solution

    def _new_weights(self, weight: ArrayLike | None, count: int) -> Floats:
        if weight is None and self.weights is not None:
            raise DataError(NEEDS_WEIGHT)
        w = numbers(1.0 if weight is None else weight, "weight").ravel()
        if len(w) not in (1, count) or not ((w > 0) & (w < np.inf)).all():
            raise DataError("weight must be one number above zero, or one for each new x.")
        return w
