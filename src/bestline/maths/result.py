"""Everything that a fit can tell you. Every statistic follows R's `lm`."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from bestline.errors import DataError
from bestline.maths import solvers
from bestline.maths.carrying import correlated
from bestline.maths.inputs import ROUNDING, between, new_x, numbers
from bestline.maths.solvers import Model, Solution
from bestline.maths.summary import summary
from bestline.maths.sums import Floats, length

T = TypeVar("T")


def statistic(formula: Callable[[Any], T]) -> "cached_property[T]":
    """Worked out when first asked for, then read-only. A 0/0 in the formula is a quiet NaN."""

    @wraps(formula)
    def once(self: "Fit") -> Any:
        with np.errstate(all="ignore"):
            value = formula(self)
        if isinstance(value, np.ndarray):
            value.flags.writeable = False
        return value.item() if isinstance(value, np.generic) else value

    return cached_property(once)


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A fitted model, made by `fit`. Print it for a summary."""

    _model: Model
    _solution: Solution
    method: str

    def __repr__(self) -> str:
        return summary(self)

    # What was fitted

    @statistic
    def x(self) -> Floats:
        return self._model.data.x

    @statistic
    def y(self) -> Floats:
        return self._model.data.y

    @property
    def x_names(self) -> tuple[str, ...]:
        return self._model.data.x_names

    @property
    def y_name(self) -> str:
        return self._model.data.y_name

    @property
    def dropped(self) -> tuple[int, ...]:
        return self._model.data.dropped

    @property
    def n(self) -> int:
        return len(self._model.data.y)

    @property
    def dof(self) -> int:
        return len(self._model.data.y) - len(self._solution.coefficients)

    @property
    def has_intercept(self) -> bool:
        """False for a fit through the origin."""
        return self._model.intercept

    @property
    def degree(self) -> int:
        """The highest power of x."""
        return self._model.degree

    @property
    def terms(self) -> tuple[str, ...]:
        """A name for each coefficient."""
        return tuple(self._model.terms())

    @statistic
    def sigma(self) -> Floats | None:
        """The known standard deviation of each y, or None if none was given."""
        return self._model.data.extras.get("sigma")

    @statistic
    def weights(self) -> Floats | None:
        """The weight w of each row: as given, or 1/σ². It is None for an unweighted fit."""
        return self._model.data.extras.get("weights") if self.sigma is None else self.sigma**-2

    @property
    def is_perfect(self) -> bool:
        """Whether the points lie on the model, to within a computer's rounding error."""
        return self._perfect

    @statistic
    def weighted_residuals(self) -> Floats:
        """Each r·√w, which is r/σ if sigma was given. Without weights, just the residuals."""
        return self._model.weigh(self.residuals)

    def multiplier(self, level: float = 0.95) -> float:
        """How many standard errors an interval reaches either side: t, or z if sigma is known."""
        return self._t(level)

    @statistic
    def tidy_coefficients(self) -> Floats:
        """The coefficients to print: a perfect fit's lose the digits that are rounding error."""
        if not self._perfect or not self._rounding:
            return self.coefficients
        noise = self._rounding * np.array(self._solution.unit_errors)
        places = -np.ceil(np.log10(noise)).astype(int)
        tidy = list(map(round, self.coefficients.tolist(), places.tolist()))
        return np.where(np.abs(self.coefficients) > noise, tidy, 0.0)

    @cached_property
    def uncertain(self) -> tuple[Any, ...]:
        """The coefficients as numbers that carry their errors: `a, b = fit.uncertain`."""
        back = solvers.uncentring(self._model, self._solution.centre, self._solution.unit)
        scatter = self._scatter() * (self._sigma_known or not self._perfect)
        values = np.where(self.tidy_coefficients == 0, 0.0, self.coefficients)
        return correlated(values, back @ self._solution.root, scatter)

    # A line in one x

    @property
    def slope(self) -> float:
        return float(self._line().coefficients[-1])

    @property
    def intercept(self) -> float:
        line = self._line()
        return float(line.coefficients[0]) if self._model.intercept else 0.0

    @property
    def slope_se(self) -> float:
        return self._scatter() * float(self._line().unit_errors[-1])

    @property
    def intercept_se(self) -> float:
        line = self._line()
        return self._scatter() * float(line.unit_errors[0]) if self._model.intercept else 0.0

    # The coefficients of any model, intercept first

    @statistic
    def coefficients(self) -> Floats:
        return np.array(self._solution.coefficients)

    @statistic
    def std_errors(self) -> Floats:
        return self._scatter() * np.array(self._solution.unit_errors)

    @statistic
    def covariance(self) -> Floats:
        back = solvers.uncentring(self._model, self._solution.centre, self._solution.unit)
        root = self._scatter() * (back @ self._solution.root)
        return root @ root.T

    @statistic
    def t_values(self) -> Floats:
        if self._perfect and not self._sigma_known:  # 0 over 0 would come out as noise
            real = np.abs(self.coefficients) > self._rounding * np.array(self._solution.unit_errors)
            return np.where(real & (self.dof > 0), self.coefficients * np.inf, np.nan)
        return self.coefficients / self.std_errors

    @statistic
    def p_values(self) -> Floats:
        tail = -np.abs(self.t_values)
        return 2 * (special.ndtr(tail) if self._sigma_known else special.stdtr(self.dof, tail))

    def confint(self, level: float = 0.95) -> Floats:
        """A row [low, high] for each coefficient."""
        reach = self._t(level) * self.std_errors
        return np.column_stack([self.coefficients - reach, self.coefficients + reach])

    # How well it fits

    @statistic
    def sse(self) -> float:
        return np.square(self._misfit)

    @statistic
    def sst(self) -> float:
        return np.square(length(self._deviations))

    @statistic
    def mse(self) -> float:
        return np.square(self.residual_sd)

    @property
    def residual_sd(self) -> float:
        dof = self.dof
        misfit = length(self._model.weigh(self._solution.residuals))
        return misfit / math.sqrt(dof) if dof else math.nan

    @statistic
    def mape(self) -> float:
        return 100 * np.abs(self.residuals / self.y).mean() if self.y.all() else math.nan

    @statistic
    def r_squared(self) -> float:
        ratio = self._explained_to_unexplained
        return 1.0 if ratio == math.inf else ratio / (1 + ratio)

    @statistic
    def adj_r_squared(self) -> float:
        if not self.dof:
            return math.nan
        return 1 - (1 - self.r_squared) * (self.n - self._model.intercept) / self.dof

    @statistic
    def f_statistic(self) -> float:
        return self._explained_to_unexplained * self.dof / self._slopes

    @statistic
    def f_p_value(self) -> float:
        return special.fdtrc(self._slopes, self.dof, self.f_statistic)

    @statistic
    def aic(self) -> float:
        return -2 * self._log_likelihood + 2 * (len(self.coefficients) + 1)  # + 1: the variance

    @statistic
    def bic(self) -> float:
        return -2 * self._log_likelihood + math.log(self.n) * (len(self.coefficients) + 1)

    @property
    def chi_squared(self) -> float:
        return self.sse if self._sigma_known else math.nan

    # Row by row

    @statistic
    def residuals(self) -> Floats:
        return self._solution.residuals

    @statistic
    def fitted(self) -> Floats:
        return self.y - self.residuals

    @statistic
    def leverage(self) -> Floats:
        leverage = self._model.weigh(self._unit_error_at(self.x)) ** 2
        return np.where(leverage > 1 - 1e-13, 1.0, leverage)

    @statistic
    def cooks_distance(self) -> Floats:
        h = self.leverage
        return self._standardised**2 * h / (1 - h) / len(self.coefficients)

    @statistic
    def studentized(self) -> Floats:
        """Each residual over its standard error, as estimated from all the other points."""
        r = self._standardised
        others = self.dof - r**2  # their sum of squares, in units of the MSE
        others[others < 100 * ROUNDING * self.dof] = 0
        return r * np.sqrt((self.dof - 1) / others) if self.dof > 1 else r * np.nan

    # At a new x

    def predict(self, x: Any) -> Any:
        """The fitted y at x: a number for one x, an array for several."""
        at = new_x(x, self.x_names)
        y = self._columns(at) @ self._solution.centred_coefficients
        return y.item() if at.ndim < self.x.ndim else y

    def interval(
        self,
        x: Any,
        kind: Literal["mean", "prediction"],
        level: float = 0.95,
        weight: ArrayLike | None = None,
    ) -> tuple[Any, Any]:
        """(low, high) for the "mean" y at x, or for the "prediction" of one new y there.

        On a weighted fit, a prediction needs the new reading's `weight`.
        """
        if kind not in ("mean", "prediction"):
            raise DataError(f'kind must be "mean" or "prediction", not {kind!r}.')
        y = self.predict(x)
        error = self._unit_error_at(new_x(x, self.x_names))
        if kind == "prediction":
            error = np.hypot(error, self._unit_error_of_reading(weight, len(error)))
        reach = self._t(level) * self._scatter() * error
        return (y - reach, y + reach) if np.ndim(y) else (y - reach.item(), y + reach.item())

    # The workings, shared with calibration and summary

    def _line(self) -> Solution:
        if self._model.degree > 1 or self._model.data.x.ndim > 1:
            raise DataError(
                "This needs a straight line in one x. For a polynomial or several predictors, "
                "use coefficients and std_errors."
            )
        return self._solution

    @property
    def _sigma_known(self) -> bool:
        return "sigma" in self._model.data.extras

    @property
    def _slopes(self) -> int:
        return len(self.coefficients) - self._model.intercept

    def _scatter(self) -> float:
        """The standard deviation of a reading of weight 1."""
        return 1.0 if self._sigma_known else self.residual_sd

    def _t(self, level: float) -> float:
        """How many standard errors either side hold the share `level`."""
        tail = (1 - between(0, level, 1, "level")) / 2
        return -float(special.ndtri(tail) if self._sigma_known else special.stdtrit(self.dof, tail))

    def _columns(self, x: Floats) -> Floats:
        return self._model.columns(x, self._solution.centre, self._solution.unit)

    def _unit_error_at(self, x: Floats) -> Floats:
        """The standard error of the fitted y at x, if the scatter were 1."""
        return np.hypot.reduce(np.abs(self._columns(x) @ self._solution.root), axis=1)

    def _unit_error_of_reading(self, weight: ArrayLike | None, count: int = 1) -> Floats:
        if weight is None and self._model.root_weights is not None:
            raise DataError(
                "This fit is weighted, so say how good the new reading is: pass weight=, on the "
                "same scale as the fit's weights (1/σ² if you gave sigma)."
            )
        weights = numbers(1 if weight is None else weight, "weight").ravel()
        if len(weights) not in (1, count) or not ((weights > 0) & (weights < np.inf)).all():
            raise DataError("weight must be one number above zero, or one for each new x.")
        return weights**-0.5

    @statistic
    def _misfit(self) -> float:
        return length(self._model.weigh(self.residuals))

    @statistic
    def _deviations(self) -> Floats:
        """What there is to explain: y about its mean or, with no intercept, about zero."""
        centre = solvers.centre_of(self.y, self._model) if self._model.intercept else (0.0, 0.0)
        return self._model.weigh(solvers.deviations(self.y, *centre))

    @statistic
    def _rounding(self) -> float:
        """The misfit that rounding alone would leave, were the points exactly on the model."""
        sizes = np.abs(self.y)
        if self._model.degree == 1:  # x is rounded too, and the slopes carry that into y
            sizes += np.abs(self.x).reshape(self.n, -1) @ np.abs(self.coefficients[-self._slopes :])
        return ROUNDING * (length(self._model.weigh(sizes)) / 2 + 8 * length(self._deviations))

    @statistic
    def _perfect(self) -> bool:
        return not self.dof or self._misfit <= self._rounding

    @statistic
    def _explained_to_unexplained(self) -> float:
        if length(self._deviations) <= self._rounding:
            return math.nan  # y is constant: there is nothing to explain
        explained = length(self._deviations - self._model.weigh(self.residuals))
        return math.inf if self._perfect else np.square(explained / self._misfit)

    @statistic
    def _log_likelihood(self) -> float:
        if self._perfect:
            return math.inf if self.dof else math.nan
        n, roots = self.n, self._model.weigh(np.ones(self.n))
        log_variance = 2 * np.log(self._misfit) - math.log(n)
        return np.log(roots).sum() - n / 2 * (math.log(2 * math.pi) + log_variance + 1)

    @statistic
    def _standardised(self) -> Floats:
        r = self._model.weigh(self.residuals) / (self.residual_sd * np.sqrt(1 - self.leverage))
        return np.where((self.leverage == 1) | self._perfect, np.nan, r)
