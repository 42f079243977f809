"""The formula sheet, in code. Every statistic follows R's `lm`.

`length(v)` is √Σv², so the length of the residuals is √SSE. With weights, every sum is weighted.
A name marked `@statistic` or `@property` is read without brackets, as in `fit.sse`.
"""

import math

import numpy as np

from bestline.maths import ROUNDING, Floats
from bestline.maths.caching import statistic
from bestline.maths.inputs import number_between, own
from bestline.maths.model import Model, centre_of, design_matrix, deviations, unscaling, weigh
from bestline.maths.solvers import Solution
from bestline.maths.sums import length


class Statistics(Model):
    """A model that has been solved, and what follows from its solution."""

    _solution: Solution

    def __init__(self, model: Model, solution: Solution) -> None:
        vars(self).update(vars(model), x=own(model.x), y=own(model.y), _solution=solution)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A fit cannot be changed. Make a new one.")

    # The fit and its misses: lessons 1 and 9

    @statistic
    def coefficients(self) -> Floats:
        """β, with the intercept first."""
        return np.array(self._solution.coefficients)

    @statistic
    def residuals(self) -> Floats:
        """Each r = y − ŷ."""
        return self._solution.residuals

    @property
    def weighted_residuals(self) -> Floats:
        """Each r·√w, which is r/σ if sigma was given. Without weights, just r."""
        return weigh(self.residuals, self)

    @statistic
    def fitted(self) -> Floats:
        """Each ŷ."""
        return self.y - self.residuals

    @property
    def dof(self) -> int:
        """The degrees of freedom, n − p."""
        return len(self.y) - len(self._solution.coefficients)

    @statistic
    def sse(self) -> float:
        """SSE = Σr², what the model leaves unexplained."""
        return np.sum(self.weighted_residuals**2)

    @statistic
    def sst(self) -> float:
        """SST = Σ(y − ȳ)², all the variation in y. With no intercept, it is Σy²."""
        return np.sum(self._deviations**2)

    @statistic
    def mse(self) -> float:
        """MSE = SSE/(n − p)."""
        return self.sse / self.dof if self.dof else math.nan

    @property
    def residual_sd(self) -> float:
        """The scatter, s = √(SSE/(n − p))."""
        sqrt_sse = length(weigh(self._solution.residuals, self))
        dof = self.dof
        return sqrt_sse / math.sqrt(dof) if dof else math.nan

    @statistic
    def mape(self) -> float:
        """The mean of abs(r/y), in per cent."""
        return 100 * np.mean(np.abs(self.residuals / self.y)) if self.y.all() else math.nan

    @statistic
    def r_squared(self) -> float:
        """R² = 1 − SSE/SST, the share of SST that the model explains."""
        explained, unexplained = self._parts_of_sst  # SST − SSE and SSE, each divided by SST
        return explained / (explained + unexplained)

    @statistic
    def adj_r_squared(self) -> float:
        """1 − MSE·(n − 1)/SST: R² with a penalty for each coefficient."""
        sst_dof = self.n - 1 if self.has_intercept else self.n
        return 1 - (1 - self.r_squared) * sst_dof / self.dof if self.dof else math.nan

    @statistic
    def f_statistic(self) -> float:
        """F = ((SST − SSE)/(p − 1)) / (SSE/(n − p))."""
        explained, unexplained = self._parts_of_sst
        return (explained / self._slopes) / (unexplained / self.dof)

    @statistic
    def f_p_value(self) -> float:
        """The chance of so large an F, if y did not depend on x at all."""
        from scipy.special import fdtrc  # the tail of the F distribution

        return fdtrc(self._slopes, self.dof, self.f_statistic)

    @statistic
    def aic(self) -> float:
        """Akaike's score: lower is better. It adds 2 for each coefficient, and 2 for s."""
        return -2 * self._log_likelihood + 2 * (len(self.coefficients) + 1)

    @statistic
    def bic(self) -> float:
        """The Bayesian score: like `aic`, but it adds ln n for each."""
        return -2 * self._log_likelihood + math.log(self.n) * (len(self.coefficients) + 1)

    # How sure the coefficients are: lessons 3 and 7

    @statistic
    def std_errors(self) -> Floats:
        """Each coefficient's standard error. For the slope of a line, s/√Sxx."""
        return self._s * np.array(self._solution.error_factors)

    @statistic
    def covariance(self) -> Floats:
        """s²·(XᵀX)⁻¹. Its diagonal holds the squares of the standard errors."""
        parts = self._s * self._error_parts
        return parts @ parts.T

    @statistic
    def t_values(self) -> Floats:
        """How many standard errors each coefficient is from zero."""
        if self.is_perfect and self.sigma is None:  # the errors are only rounding errors
            is_real = np.abs(self.coefficients) > self._coefficient_rounding
            return np.where(is_real & (self.dof > 0), self.coefficients * np.inf, np.nan)
        return self.coefficients / self.std_errors

    @statistic
    def p_values(self) -> Floats:
        """The chance of a t so far from zero, either way, if the true coefficient were zero."""
        from scipy.special import ndtr, stdtr  # the normal distribution, and Student's

        t = -np.abs(self.t_values)
        return 2 * (stdtr(self.dof, t) if self.sigma is None else ndtr(t))

    def multiplier(self, level: float = 0.95) -> float:
        """How many standard errors an interval reaches either side: t, or z if sigma is known."""
        from scipy.special import ndtri, stdtrit  # from a chance, back to z or t

        tail = (1 - number_between(level, "level", 0, 1)) / 2
        return -float(stdtrit(self.dof, tail) if self.sigma is None else ndtri(tail))

    def confint(self, level: float = 0.95) -> Floats:
        """A row [b − t·SE, b + t·SE] for each coefficient b."""
        b, se, t = self.coefficients, self.std_errors, self.multiplier(level)
        return np.column_stack([b - t * se, b + t * se])

    @property
    def chi_squared(self) -> float:
        """χ² = Σ(r/σ)². It is NaN unless sigma was given."""
        return math.nan if self.sigma is None else self.sse

    # How much each point matters: lesson 5

    @statistic
    def leverage(self) -> Floats:
        """Each point's h, its pull on the fit. For a line, 1/n + (x − mean)²/Sxx."""
        h = weigh(self._sqrt_h(self.x), self) ** 2
        return np.where(h > 1 - 1e-13, 1.0, h)

    @statistic
    def standardised(self) -> Floats:
        """Each residual over its own standard error, r/(s·√(1 − h))."""
        r, s, h = self.weighted_residuals, self.residual_sd, self.leverage
        return np.where((h == 1) | self.is_perfect, np.nan, r / (s * np.sqrt(1 - h)))

    @statistic
    def cooks_distance(self) -> Floats:
        """D = r²h/(p·s²(1 − h)²): how far the fit would move without each point."""
        h, p = self.leverage, len(self.coefficients)
        return self.standardised**2 * h / (p * (1 - h))

    @statistic
    def studentized(self) -> Floats:
        """Like `standardised`, but with s estimated from all the other points."""
        r = self.standardised
        others = self.dof - r**2  # their SSE, in units of the MSE
        others[others < 100 * ROUNDING * self.dof] = 0
        return r * np.sqrt((self.dof - 1) / others) if self.dof > 1 else r * np.nan

    # The workings

    @property
    def _s(self) -> float:
        """The scatter of a reading of weight 1. With w = 1/σ², that is known to be 1."""
        return self.residual_sd if self.sigma is None else 1.0

    @property
    def _slopes(self) -> int:
        """p − 1, or p if there is no intercept."""
        return len(self.coefficients) - self.has_intercept

    @statistic
    def _deviations(self) -> Floats:
        return weigh(deviations(self.y, centre_of(self.y, self), self), self)

    @statistic
    def _parts_of_sst(self) -> Floats:
        """SST − SSE and SSE, in units of SST. Each has its own sum, so neither loses digits."""
        if length(self._deviations) <= self._rounding:
            return np.array([np.nan, np.nan])  # y is constant: there is nothing to explain
        explained = length(self._deviations - self.weighted_residuals)
        unexplained = 0.0 if self.is_perfect else length(self.weighted_residuals)
        return (np.array([explained, unexplained]) / length(self._deviations)) ** 2

    @statistic
    def _log_likelihood(self) -> float:
        """The logarithm of how likely these data are, if the errors are normal."""
        if self.is_perfect:
            return math.inf if self.dof else math.nan
        n, sqrt_w = self.n, weigh(np.ones(self.n), self)
        log_variance = 2 * math.log(length(self.weighted_residuals)) - math.log(n)
        return np.log(sqrt_w).sum() - n / 2 * (math.log(2 * math.pi) + log_variance + 1)

    @property
    def _error_parts(self) -> Floats:
        """R⁻¹ for x as it was given. Times its own transpose, it is (XᵀX)⁻¹."""
        return unscaling(self, self._solution.scale) @ self._solution.r_inverse

    def _sqrt_h(self, x: Floats) -> Floats:
        """√h at any x: the length of each row of X·R⁻¹."""
        X = design_matrix(x, self, self._solution.scale)
        return np.hypot.reduce(np.abs(X @ self._solution.r_inverse), axis=1)

    # Telling a perfect fit from a very good one

    @statistic
    def is_perfect(self) -> bool:
        """Whether the points lie on the model, to within a computer's rounding error."""
        return not self.dof or length(self.weighted_residuals) <= self._rounding

    @statistic
    def _rounding(self) -> float:
        """The √SSE that rounding alone would leave, if the points were exactly on the model."""
        sizes = np.abs(self.y)
        if self.degree == 1:  # x is rounded too, and the slopes carry that into y
            sizes += np.abs(self.x).reshape(self.n, -1) @ np.abs(self.coefficients[-self._slopes :])
        return ROUNDING * (length(weigh(sizes, self)) / 2 + 8 * length(self._deviations))

    @property
    def _coefficient_rounding(self) -> Floats:
        return self._rounding * np.array(self._solution.error_factors)
