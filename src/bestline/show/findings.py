"""What the data say against a straight line, in plain words. Each check is a test of chance."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from bestline.errors import DataError
from bestline.maths import Floats
from bestline.maths.fitting import fit
from bestline.maths.model import centre_of, weigh
from bestline.maths.result import Fit
from bestline.maths.sums import length
from bestline.show.rounding import chance

RARE = 0.025  # stricter than 1 in 20, because one fit faces several checks


@dataclass(frozen=True)
class Finding:
    kind: str
    title: str
    text: str


def findings(line: Fit, rows: pd.Index) -> list[Finding]:
    """The checks that `line` fails. `rows` holds the labels of the points that were fitted."""
    _ = line.slope  # refuses any model but a line
    with np.errstate(all="ignore"):  # a test that is undefined gives NaN, and so finds nothing
        found = [_curve(line), _point(line, rows), _scatter(line), _sigma(line), _offset(line)]
    return [finding for finding in found if finding]


def _curve(line: Fit) -> Finding | None:
    """Does a term in x² help? The parabola has an intercept, lest an offset pass for a bend."""
    parabola = _refit(line, degree=2)
    if not (parabola and parabola.p_values[2] < RARE):
        return None
    way = "upwards" if parabola.coefficients[2] > 0 else "downwards"
    share = np.abs(parabola.fitted - line.fitted).max() / np.ptp(line.y)
    return Finding(
        "curve",
        "The points curve.",
        f"They bend {way}, by up to {100 * share:.2g} % of the range of y "
        f"({chance(parabola.p_values[2])}). The standard errors do not allow for that. "
        "Fit a narrower range, straighten the law, or fit a curve.",
    )


def _point(line: Fit, rows: pd.Index) -> Finding | None:
    """Is one point alone far out in x, or further off the line than the worst of n should be?"""
    i = int(line.leverage.argmax())
    if line.dof and line.leverage[i] > 0.99:
        rest = _refit(line, without=i, intercept=line.has_intercept)
        if not rest or (_spread(line) > 20 * _spread(rest) and rest.p_values[-1] > 0.05):
            return Finding(
                "point",
                "One point decides the slope.",
                f"{_place(rows, i)} is alone in x, and the rest are too close together to show "
                "a slope. Measure at some settings in between.",
            )
    i = int(np.nan_to_num(np.abs(line.studentized)).argmax())
    p = line.n * 2 * special.stdtr(line.dof - 1, -abs(line.studentized[i]))  # Bonferroni
    if not (p < RARE and (rest := _refit(line, without=i, intercept=line.has_intercept))):
        return None
    if abs(line.y[i] - rest.predict(line.x[i])) < 1.5 * _last_digit(line.y):
        return None  # coarse readings can put all the others exactly on a line
    decides = abs(rest.slope - line.slope) > line.slope_se
    return Finding(
        "point",
        "One point decides the slope." if decides else "One point is far from the rest.",
        f"{_place(rows, i)} does not follow the others ({chance(p)}). "
        f"Without it the slope would be {rest.slope:.5g}, not {line.slope:.5g}. Check it against "
        "your notes. Leave it out only for a reason that you can state.",
    )


def _scatter(line: Fit) -> Finding | None:
    """Glejser's test: do the residuals' sizes have a slope of their own, against the rank of x?"""
    ordered = np.sort(line.x)
    rank = ordered.searchsorted(line.x) + ordered.searchsorted(line.x, "right")
    sizes = np.abs(line.standardised)
    if line.n < 10 or len(np.unique(rank[np.isfinite(sizes)])) < 2:
        return None  # so few residuals depend too much on each other
    trend = fit(rank, sizes)
    if not trend.p_values[1] < RARE:
        return None
    return Finding(
        "scatter",
        f"The scatter {'grows' if trend.slope > 0 else 'shrinks'} as x rises.",
        f"The points are not as evenly trustworthy as the fit assumes "
        f"({chance(trend.p_values[1])}), so its standard errors may mislead. "
        "Find each point's uncertainty from repeats, and fit with that as sigma.",
    )


def _sigma(line: Fit) -> Finding | None:
    p = special.chdtrc(line.dof, line.chi_squared)
    if not (line.dof and min(p, 1 - p) < RARE / 2):
        return None
    return Finding(
        "sigma",
        f"The points scatter {'more' if p < 0.5 else 'less'} than their uncertainties say.",
        f"χ² is {line.chi_squared:.4g}, where about {line.dof} is expected. The standard errors "
        "rest on those uncertainties, so check them, and check the model.",
    )


def _offset(line: Fit) -> Finding | None:
    """Is zero outside the intercept's 95 % interval? A line through the origin is set free."""
    free = line if line.has_intercept else _refit(line)
    if not (free and free.p_values[0] < 0.05):
        return None
    forced = f"With an intercept, it crosses x = 0 at {free.intercept:.3g}, so do not force it"
    return Finding(
        "offset",
        "The intercept differs from zero.",
        f"{'Zero is outside its 95 % interval' if free is line else forced} "
        f"({chance(free.p_values[0])}). If your law has no intercept, look for a zero error, "
        "something left unmeasured, or a curve.",
    )


def _refit(line: Fit, without: int = -1, degree: int = 1, intercept: bool = True) -> Fit | None:
    """Another model for the same points, or None if they are too few or too alike for it."""
    weights = weigh(np.ones(line.n), line)
    weights = (weights / weights.max()) ** 2 * (np.arange(line.n) != without)
    try:
        return fit(line.x, line.y, weights=weights, degree=degree, intercept=intercept)
    except DataError:
        return None


def _spread(line: Fit) -> float:
    """√Sxx, with the heaviest point given a weight of 1."""
    heaviest = weigh(np.ones(line.n), line).max()
    return float(length(weigh(line.x - centre_of(line.x, line), line)) / heaviest)


def _last_digit(y: Floats) -> float:
    """The step that y was read to: 0.01 for 2.35. It is 0 if y was never rounded."""
    return next((10.0**-d for d in range(13) if np.allclose(y.round(d), y, 1e-13, 0)), 0.0)


def nouns(rows: pd.Index) -> tuple[str, str]:
    """What to call a row, and what holds it. Only a table from `read` knows its file's lines."""
    return ("line", "file") if rows.name == "line" else ("row", "table")


def _place(rows: pd.Index, i: int) -> str:
    part, holder = nouns(rows)
    return f"{part.capitalize()} {rows[i]} of the {holder}"
