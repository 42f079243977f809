"""The figures that every fit deserves: the data, the line with its band, and the residuals."""

from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from bestline.errors import DataError
from bestline.maths.result import Fit
from bestline.show.canvas import BLUE, GREY, ORANGE, Picture, panels, picture

Band = Literal["mean", "prediction"] | None


def points(ax: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
    """Measurements, as dots. `style` goes to matplotlib's `plot`."""
    count = np.size(x)
    size = 6 if count < 50 else 4.5
    dots: dict[str, Any] = {"marker": "o", "markersize": size, "markeredgewidth": 0.6}
    if count > 2000:  # outlines would only paint a crowd white
        dots = {"marker": ",", "alpha": 0.5} if count > 50_000 else {"marker": ".", "mew": 0}
    dots |= {"color": BLUE, "ls": "", "mec": "white", "zorder": 3}
    ax.plot(x, y, **normalize_kwargs(dots, Line2D) | normalize_kwargs(style, Line2D))


def curve(
    ax: Axes, fit: Fit, span: tuple[float, float] | None = None, band: Band = None, **style: Any
) -> None:
    """The fitted line or polynomial, over the data or over `span`, with a 95 % band if asked."""
    if fit.x.ndim > 1:
        raise DataError("Only a fit in one x can be drawn as a curve. Draw its residuals instead.")
    low, high = (fit.x.min(), fit.x.max()) if span is None else span
    x = np.linspace(low, high, 200)
    style.setdefault("color", ORANGE)
    (line,) = ax.plot(x, fit.predict(x), **style)
    if band:
        label = {"mean": "95 % band for the line", "prediction": "95 % band for a new point"}[band]
        ax.fill_between(
            x, *fit.interval(x, band), color=line.get_color(), alpha=0.2, lw=0, label=label
        )


def residuals(ax: Axes, fit: Fit, x: ArrayLike | None = None, **style: Any) -> None:
    """The residuals about a zero line, against x (or the fitted y, with several predictors)."""
    if x is None:
        x = fit.x if fit.x.ndim == 1 else fit.fitted
    ax.axhline(0, color=GREY, linewidth=1)
    points(ax, x, fit.residuals, **style)


def fit(
    fit: Fit,
    x_label: str | None = None,
    y_label: str | None = None,
    *,
    band: Band = None,
    alt: str | None = None,
) -> Picture:
    """The data with their fitted line, beside the residuals.

    Examples
    --------
    >>> import bestline as bl
    >>> fit(bl.fit([1, 2, 3], [2.1, 3.9, 6.2]), "Mass (g)", "Extension (cm)")
    Figure: Extension (cm) against Mass (g): 3 points with their fit, beside the residuals.
    """
    x_label, y_label = x_label or fit.x_names[0], y_label or fit.y_name
    unit = y_label[y_label.rfind(" (") :] if " (" in y_label and y_label.endswith(")") else ""
    left, right = panels(
        (x_label, y_label, "The fit"), (x_label, f"Residual{unit}", "What is left")
    )
    curve(left, fit, band=band)
    points(left, fit.x, fit.y)
    residuals(right, fit)
    plain = f"{y_label} against {x_label}: {fit.n} points with their fit, beside the residuals."
    return picture(left, alt or plain)
