"""The figures that every fit deserves: the data, the line with its band, and the residuals."""

import re
import textwrap
import unicodedata
from functools import partial
from typing import Any, Literal, cast

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from bestline.errors import DataError
from bestline.maths import Floats
from bestline.maths.result import Fit
from bestline.maths.york import YorkLine
from bestline.show.canvas import BLUE, GREY, KEY, ORANGE, Picture, panels, snapshot
from bestline.show.rounding import plus_minus
from bestline.units import unit

Band = Literal["mean", "prediction"] | None
BANDS = {"mean": "95 % band for the line", "prediction": "95 % band for a new point"}
CROWD = 2000  # points
ONE_COLUMN = (85 / 25.4, 100 / 25.4)  # inches


def points(ax: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
    """Measurements, as dots. `style` goes to matplotlib's `plot`."""
    count = np.size(x)
    size = 6 if count < 50 else 4.5
    dots: dict[str, Any] = {"marker": "o", "markersize": size, "markeredgewidth": 0.6}
    if count > CROWD:  # outlines would only paint a crowd white
        dots = {"marker": ",", "alpha": 0.5} if count > 50_000 else {"marker": ".", "mew": 0}
    dots |= {"color": BLUE, "ls": "", "mec": "white", "zorder": 3}
    ax.plot(x, y, **normalize_kwargs(dots, Line2D) | normalize_kwargs(style, Line2D))


def curve(
    ax: Axes,
    fit: Fit | YorkLine,
    span: tuple[float, float] | None = None,
    band: Band = None,
    **style: Any,
) -> None:
    """The fitted line or polynomial, over the data or over `span`, with a 95 % band if asked."""
    if fit.x.ndim > 1:
        raise DataError("Only a fit in one x can be drawn as a curve. Draw its residuals instead.")
    low, high = (fit.x.min(), fit.x.max()) if span is None else span
    x = np.linspace(low, high, 200)
    style.setdefault("color", ORANGE)
    (line,) = ax.plot(x, fit.predict(x), **style)
    if band:
        edges = _edges(fit, x, band)
        ax.fill_between(x, *edges, color=line.get_color(), alpha=0.2, lw=0, label=BANDS[band])


def _edges(fit: Fit | YorkLine, x: Floats, band: Literal["mean", "prediction"]) -> tuple[Any, Any]:
    if band not in BANDS:
        raise DataError(f'band is "mean" (the confidence band) or "prediction", not {band!r}.')
    if isinstance(fit, Fit) and (band == "mean" or fit.weights is None):
        return fit.interval(x, band)
    if band == "prediction":
        raise DataError('The error of a new point is unknown in a weighted fit. Use band="mean".')
    a, b = fit.uncertain
    reach = 1.96 * np.array([(a + b * each).std_dev for each in x.tolist()])
    return fit.predict(x) - reach, fit.predict(x) + reach


def residuals(ax: Axes, fit: Fit, x: ArrayLike | None = None, **style: Any) -> None:
    """The residuals about a zero line, against x (or the fitted y, with several predictors)."""
    if x is None:
        x = fit.x if fit.x.ndim == 1 else fit.fitted
    ax.axhline(0, color=GREY, linewidth=1)
    points(ax, x, fit.residuals, **style)


def fit(
    fit: Fit | YorkLine,
    x_label: str | None = None,
    y_label: str | None = None,
    *,
    band: Band = None,
    equation: bool = True,
    alt: str | None = None,
) -> Picture:
    """The data with their line and its equation, beside the residuals. Known errors get bars.

    `save` on the picture writes it for a report: one column wide, and without the titles.

    Examples
    --------
    >>> import bestline as bl
    >>> fit(bl.fit([1, 2, 3], [2.1, 3.9, 6.2]), "Mass (g)", "Extension (cm)")
    Figure: Extension (cm) against Mass (g): 3 points with their fit, beside the residuals.
    """
    x_label, y_label = x_label or fit.x_names[0], y_label or fit.y_name
    draw = partial(drawing, fit, x_label, y_label, band, equation)
    figure = draw()
    for ax, title in zip(figure.axes, ("The fit", "What is left"), strict=True):
        ax.set_title(title, loc="left", fontsize=11)
    plain = f"{y_label} against {x_label}: {fit.n} points with their fit, beside the residuals."
    return snapshot(figure, alt or plain, for_paper=partial(draw, narrow=True))


def drawing(
    fit: Fit | YorkLine,
    x_label: str,
    y_label: str,
    band: Band,
    equation: bool,
    narrow: bool = False,
) -> Figure:
    """The one drawing of a fit. A narrow one has its residuals below, and smaller lettering."""
    misses, miss_label = fit.residuals, f"Residual ({unit(y_label)})".removesuffix(" ()")
    x_bars = y_bars = miss_bars = None
    if isinstance(fit, YorkLine):  # an error in x moves a residual by the slope times as much
        x_bars, y_bars = fit.sigma_x, fit.sigma_y
        miss_bars = np.hypot(fit.sigma_y, fit.slope * fit.sigma_x)
    else:
        y_bars = miss_bars = fit.sigma
        if fit.weights is not None and fit.sigma is None:
            misses, miss_label = fit.weighted_residuals, "Weighted residual"
        if fit.is_perfect:  # rounding error, magnified, would look like a pattern
            misses = np.zeros(fit.n)

    with rc_context({"font.size": 8 if narrow else 10}):
        x_label, y_label = _folded(x_label, 48), _folded(y_label, 34)
        miss_label = _folded(miss_label, 16 if narrow else 34)
        data, rest = panels((x_label, y_label), (x_label, miss_label), rows=2 if narrow else 1)
        figure = cast(Figure, data.figure)
        curve(data, fit, band=band, label=_equation(fit) if equation else "")
        _readings(data, fit.x, fit.y, x_bars, y_bars, small=narrow)
        rest.axhline(0, color=GREY, linewidth=1)
        _readings(rest, fit.x, misses, None, miss_bars, small=narrow)
        rest.sharex(data)
        if narrow:
            figure.set_size_inches(ONE_COLUMN)
            cast(Any, data.get_gridspec()).set_height_ratios([5, 2])
            data.label_outer()
            figure.align_ylabels()
        handles, labels = data.get_legend_handles_labels()
        if labels:
            key: Any = KEY | {"loc": "outside lower center", "fontsize": 7.5 if narrow else 9}
            figure.legend(handles, labels, ncols=1 if narrow else 3, **key)
            figure.set_figheight(figure.get_figheight() + 0.25)
    return figure


def _readings(
    ax: Axes, x: Floats, y: Floats, x_bars: Floats | None, y_bars: Floats | None, small: bool
) -> None:
    """Dots and error bars. A crowd is thinned, and drawn as pixels so that a file stays small."""
    crowd = len(x) > CROWD
    rows = _one_to_a_cell(x, y) if crowd else np.arange(len(x))
    style: dict[str, Any] = {}
    if crowd:  # behind the line, which it would hide
        style = {"marker": "o", "ms": 2.5, "mew": 0, "zorder": 0.9}
    elif small or y_bars is not None:  # a large dot would hide a short bar
        style = {"ms": 4, "mew": 0}
    points(ax, x[rows], y[rows], rasterized=crowd, **style)
    if y_bars is not None:
        bars = y_bars[rows], None if x_bars is None else x_bars[rows]
        style = {"color": BLUE, "elinewidth": 0.9, "capsize": 2 if len(x) < 50 else 0}
        style |= {"label": "Bars: one standard deviation", "zorder": 0.8 if crowd else 2}
        ax.errorbar(x[rows], y[rows], *bars, fmt="none", rasterized=crowd, **style)


def _one_to_a_cell(x: Floats, y: Floats, cells: int = 160) -> Any:
    """One row from each cell of a grid that is finer than a dot. A stray point always stays."""
    across, up = (np.interp(v, (v.min(), v.max()), (0, cells - 1)).astype(int) for v in (x, y))
    rows = np.full((cells, cells), -1)
    rows[across, up] = np.arange(len(x))
    return rows[rows >= 0]


def _equation(fit: Fit | YorkLine, width: int = 48) -> str:
    """Such as y = (0.30 ± 0.12) + (1.940 ± 0.045) x, broken between terms to fit the width."""
    lowest = 0 if isinstance(fit, YorkLine) or fit.has_intercept else 1
    values = fit.tidy_coefficients if isinstance(fit, Fit) else (fit.intercept, fit.slope)
    lines = ["y ="]
    for power, (value, number) in enumerate(zip(values, fit.uncertain, strict=True), lowest):
        text = plus_minus(value, number.std_dev) if number.std_dev > 0 else f"{value:.12g}"
        text = text if text.startswith("(") else f"({text})"
        x = {0: "", 1: " x", 2: " x²", 3: " x³"}.get(power, f" x^{power}")
        term = f"{' ' if power == lowest else ' + '}{text.replace('-', '−')}{x}"
        if power > lowest and len(lines[-1] + term) > width:
            lines.append("  ")
        lines[-1] += term
    return "\n".join(lines)


def _folded(label: str, width: int) -> str:
    """A long label in several lines, and without the control codes that an SVG may not hold."""
    wide = sum(unicodedata.east_asian_width(letter) == "W" for letter in label)  # such as Chinese
    width = round(width / (1 + wide / (len(label) or 1)))
    lines = textwrap.wrap(re.sub(r"[\x00-\x1f\ud800-\udfff]", " ", label), width)
    return "\n".join(lines if len(lines) <= 3 else [lines[0], "…", lines[-1]])
