"""A fit and its residuals as SVG.

The browser sets the lettering, so a heading may be in any script; and it is quick enough to
follow a menu, which a matplotlib figure is not.
"""

from html import escape

import numpy as np
from matplotlib.ticker import MaxNLocator, ScalarFormatter

from bestline.maths import Floats
from bestline.maths.result import Fit
from bestline.show.canvas import BLUE, ORANGE
from bestline.show.units import unit

LEFT, RIGHT, TOP, BOTTOM = 72, 380, 32, 250  # the plotting area, in a picture of 400 by 300


def drawing(fit: Fit) -> str:
    """The points, the line and its 95 % band, beside the residuals."""
    x = np.linspace(fit.x.min(), fit.x.max(), 60)
    band = np.array(fit.interval(x, "mean") if fit.dof else [fit.predict(x)] * 2)
    left = np.zeros(fit.n) if fit._perfect else fit._model.weigh(fit.residuals)
    label = f"Residual ({unit(fit.y_name)})".removesuffix(" ()")
    if fit._model.root_weights is not None:
        label = "Residual ÷ uncertainty" if fit._sigma_known else "Weighted residual"
    return (
        '<div style="display:flex;flex-wrap:wrap;background:white;max-width:860px">'
        + _panel("The line and its 95 % band", fit, fit.y_name, fit.y, fit.predict(x), band)
        + _panel("What is left", fit, label, left, 0 * x, 0 * band)
        + "</div>"
    )


def _panel(title: str, fit: Fit, label: str, y: Floats, line: Floats, band: Floats) -> str:
    xs, ys = _limits(fit.x), _limits(np.r_[y, band.ravel()])
    across = np.interp(np.linspace(fit.x.min(), fit.x.max(), len(line)), xs, (LEFT, RIGHT))
    line, low, high = np.interp([line, *band], ys, (BOTTOM, TOP))
    dots = np.interp(fit.x, xs, (LEFT, RIGHT)) + 1j * np.interp(y, ys, (BOTTOM, TOP))
    if fit.n > 2000:  # one dot to a cell of two pixels: the file stays small, and outliers stay
        dots = 2 * np.unique((dots / 2).round())
    (x_ticks, x_scale), (y_ticks, y_scale) = _ticks(xs, LEFT, RIGHT), _ticks(ys, BOTTOM, TOP)
    grid = [f"M{at:.1f} {TOP}V{BOTTOM}" for at in x_ticks]
    grid += [f"M{LEFT} {at:.1f}H{RIGHT}" for at in y_ticks]
    outline = _path(np.r_[across, across[::-1]], np.r_[low, high[::-1]], "L")
    return f"""<svg viewBox="0 0 400 300" style="flex:1 1 280px;min-width:0;font:12px sans-serif"
role="img" aria-label="{escape(f"{title}: {label} against {fit.x_names[0]}")}" text-anchor="middle">
<path d="{"".join(grid)}" stroke="#ECECEC"/>
<path d="M{LEFT} {TOP}V{BOTTOM}H{RIGHT}" stroke="black" fill="none"/>
<path d="M{outline}" fill="{ORANGE}" opacity="0.2"/>
<path d="M{_path(dots.real, dots.imag, "h0M")}h0" stroke="{BLUE}" stroke-linecap="round"
stroke-width="{7 if fit.n < 50 else 4.5 if fit.n <= 2000 else 2.5}"/>
<path d="M{_path(across, line, "L")}" stroke="{ORANGE}" stroke-width="1.5" fill="none"/>
{"".join(_text(words, at, BOTTOM + 16) for at, words in x_ticks.items())}
{_text(fit.x_names[0], (LEFT + RIGHT) / 2, BOTTOM + 42)}{_text(title, (LEFT + RIGHT) / 2, 14)}
<g transform="rotate(-90)">{_text(label, -(TOP + BOTTOM) / 2, 14)}</g><g text-anchor="end">
{"".join(_text(words, LEFT - 5, at + 4) for at, words in y_ticks.items())}
{_text(x_scale, RIGHT, BOTTOM + 29)}</g><g text-anchor="start">{_text(y_scale, LEFT, TOP - 4)}</g>
</svg>"""


def _limits(values: Floats) -> tuple[float, float]:
    margin = 0.05 * (np.ptp(values) or abs(values[0]) or 20)
    return values.min() - margin, values.max() + margin


def _ticks(limits: tuple[float, float], start: int, end: int) -> tuple[dict[float, str], str]:
    """Round numbers by their place on the axis, and any factor or offset that they share."""
    values = np.array(MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(*limits))
    values = values[(limits[0] <= values) & (values <= limits[1])]
    style = ScalarFormatter()
    style.create_dummy_axis()
    style.axis.set_view_interval(*limits)  # type: ignore[union-attr]
    style.set_powerlimits((-4, 6))
    words = style.format_ticks(values.tolist())
    places = np.interp(values, limits, (start, end))
    return dict(zip(places, words, strict=True)), style.get_offset()


def _path(x: Floats, y: Floats, joint: str) -> str:
    return joint.join(map("{:.4g} {:.4g}".format, x.tolist(), y.tolist()))


def _text(words: str, x: float, y: float) -> str:
    short = words if len(words) < 46 else f"{words[:32]}…{words[-12:]}"
    return f'<text x="{x:.1f}" y="{y:.1f}">{escape(short)}</text>'
