"""The quantity that was wanted: made from a line's slope and intercept, with its error."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special
from uncertainties import nominal_value, std_dev

from bestline.errors import DataError
from bestline.maths.result import Fit
from bestline.maths.york import YorkLine
from bestline.show.rounding import chance, plus_minus
from bestline.show.text import as_latex


@dataclass(frozen=True, repr=False)
class Derived:
    """A result made by `derive`. Print it for a sentence. What is unknown is NaN.

    `gap` is (value − accepted)/se. `p_value` is the chance of a gap so large, either way.
    """

    name: str
    value: float
    se: float
    unit: str
    accepted: float | None
    gap: float
    p_value: float
    caveat: str  # what the ± leaves out, or why there is none

    @property
    def statement(self) -> str:
        """Such as g = 9.829 ± 0.046 m/s²."""
        number = f"{self.value:.4g}" if math.isnan(self.se) else plus_minus(self.value, self.se)
        return f"{self.name} = {number} {self.unit}".rstrip()

    @property
    def comment(self) -> str:
        """The comparison with the accepted value, and the caveat."""
        if self.accepted is None:
            return self.caveat
        accepted = f"the accepted {self.accepted:.12g} {self.unit}".rstrip()
        if math.isnan(self.gap):
            return f"{self.caveat} With no error, it cannot be compared with {accepted}."
        way = "above" if self.gap > 0 else "below"
        verdict = "seldom gives" if self.p_value < 0.05 else "could give"
        return (
            f"That is {abs(self.gap):.2f} standard errors {way} {accepted} "
            f"({chance(self.p_value)}). Chance alone {verdict} such a gap. {self.caveat}"
        )

    @property
    def latex(self) -> str:
        """The statement as a line of LaTeX, with its dollar signs."""
        if math.isnan(self.se):
            number = plus_minus(float(f"{self.value:.4g}"), 0, latex=True).removesuffix(r" \pm 0")
        else:
            number = plus_minus(self.value, self.se, latex=True)
        if self.unit and r"\pm" in number and not number.startswith("("):
            number = f"({number})"
        unit = rf"\,\mathrm{{{as_latex(self.unit)}}}" if self.unit else ""
        symbol, _, below = self.name.partition("_")
        name = as_latex(symbol) if len(symbol) == 1 else rf"\mathrm{{{as_latex(symbol)}}}"
        name += f"_{{{as_latex(below)}}}" if below else ""
        return f"${name} = {number}{unit}$"

    def __repr__(self) -> str:
        return f"{self.statement}. {self.comment}"


def derive(
    fit: Fit | YorkLine, formula: Any, name: str, unit: str = "", accepted: float | None = None
) -> Derived:
    r"""Work out a quantity from a straight line, and carry the line's errors into it.

    `formula` is a function of `slope` and `intercept`, by those names. Take logarithms and the
    like from `uncertainties.umath`. It may instead be a number made from `fit.uncertain`, but
    only a function can be checked for an error that is not to be trusted.

    Examples
    --------
    >>> import bestline as bl
    >>> line = bl.fit([0.2, 0.4, 0.6, 0.8], [0.81, 1.61, 2.40, 3.24])
    >>> g = derive(line, lambda slope, intercept: 4 * math.pi**2 / slope, "g", "m/s²")
    >>> print(g.statement, g.latex)
    g = 9.772 ± 0.092 m/s² $g = (9.772 \pm 0.092)\,\mathrm{m/s{}^{2}}$
    """
    _ = fit.slope  # refuses a fit that is not a straight line
    if accepted is not None and not math.isfinite(accepted):
        raise DataError(f"The accepted value must be a finite number, not {accepted}.")
    if not (callable(formula) or hasattr(formula, "std_dev")):
        raise DataError(f"{formula!r} carries no error. Write `lambda slope, intercept: ...`.")
    intercept, slope = (0.0, *fit.uncertain)[-2:]
    try:
        number = formula(slope=slope, intercept=intercept) if callable(formula) else formula
        value, se = float(nominal_value(number)), float(std_dev(number))
    except TypeError as error:
        raise DataError(
            f"Cannot work out {name} ({error}). Write it as `lambda slope, intercept: ...`, and "
            "take functions such as log from uncertainties.umath."
        ) from None
    except DataError:
        raise
    except (ArithmeticError, ValueError):
        value = se = math.nan
    if not math.isfinite(value):
        raise DataError(f"{name} has no value at slope {fit.slope:g}, intercept {fit.intercept:g}.")

    estimated = isinstance(fit, Fit) and fit.sigma is None
    dof = fit.dof if estimated else math.inf  # t with endless degrees of freedom is normal
    basis = "the scatter" if estimated else "the stated uncertainties"
    caveat = (
        f"The ± is one standard error, from {basis}. It leaves out any error that all the "
        "readings share, such as a wrong scale, and any fault in the law."
    )
    if not dof:
        se, caveat = math.nan, "There is no ±: so few points cannot show their scatter."
    elif not callable(formula):
        caveat += " It assumes that the formula is nearly straight over that range."
    elif not (math.isfinite(se) and _nearly_straight(formula, slope, intercept, number, dof)):
        se = math.nan
        caveat = (
            "There is no ±, and the value is not to be relied on. Within the line's uncertainty "
            "the formula is undefined or bends sharply, as on dividing by a slope that may be zero."
        )
    gap = (value - accepted) / se if accepted is not None and se > 0 else math.nan
    p_value = float(2 * special.stdtr(dof, -abs(gap)))
    return Derived(name, value, se, unit, accepted, gap, p_value, caveat)


def _nearly_straight(
    formula: Callable[..., Any], slope: Any, intercept: Any, number: Any, dof: float
) -> bool:
    """Go round the line's 95 % ellipse, and compare the formula with what its ± foretells.

    It must go at least half as far each way, and never three times as far. The half is where
    1/b and b² fail just as b's own interval reaches zero.
    """
    angles = np.linspace(0, 2 * np.pi, 720)
    circle = special.stdtrit(dof, 0.975) * np.array([np.cos(angles), np.sin(angles)])
    errors = list({**getattr(intercept, "derivatives", {}), **slope.derivatives})  # independent

    def foretold(quantity: Any) -> Any:
        rates = getattr(quantity, "derivatives", {})
        return [rates.get(error, 0) * error.std_dev for error in errors] @ circle[: len(errors)]

    lines = [(nominal_value(each) + foretold(each)).tolist() for each in (slope, intercept)]
    try:
        values = [formula(slope=b, intercept=a) for b, a in zip(*lines, strict=True)]
        moves = np.array([float(nominal_value(each)) for each in values]) - nominal_value(number)
    except (ArithmeticError, ValueError, TypeError):  # the root of a negative number is complex
        return False
    straight = foretold(number)
    shortest = min(moves[straight.argmax()], -moves[straight.argmin()])
    return bool(shortest >= straight.max() / 2 and np.abs(moves).max() <= 3 * straight.max())
