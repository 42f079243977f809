"""A small plot as SVG. matplotlib would be too slow to keep up with a quick student."""

import base64

import numpy as np

from bestline.show.canvas import BLUE, GREY

LEFT, RIGHT, TOP, BOTTOM = (
    52,
    290,
    10,
    180,
)  # the plotting area, in a picture of 300 by 220


def plot(x_label, x, y_label, y, *, y_range=None, line=None, joined=False):
    """Dots, or a curve if `joined`. `line` is the intercept and slope of a grey line."""
    xs, ys = _padded(x), _padded(y if y_range is None else y_range)

    def across(values):
        return LEFT + (RIGHT - LEFT) * (values - xs[0]) / np.ptp(xs)

    def down(values):
        return BOTTOM - (BOTTOM - TOP) * (values - ys[0]) / np.ptp(ys)

    def places(x, y):
        return [f"{a:.1f} {b:.1f}" for a, b in zip(across(x), down(y), strict=True)]

    guide = "M" + "L".join(places(xs, line[0] + line[1] * xs)) if line else ""
    data = "L".join(places(x, y)) if joined else "h0M".join(places(x, y))
    x_ticks = [_text(_number(at), across(at), BOTTOM + 15) for at in _ticks(*xs)]
    y_ticks = [_text(_number(at), LEFT - 4, down(at) + 4) for at in _ticks(*ys)]
    area = f"{LEFT} {TOP} {RIGHT - LEFT} {BOTTOM - TOP}"
    svg = f"""<svg xmlns="http://www.w3.org/2000/svg" width="300" height="220"
viewBox="0 0 300 220" font-family="sans-serif" font-size="12" text-anchor="middle">
<path d="M0 0H300V220H0" fill="white"/>
<path d="M{LEFT} {TOP}V{BOTTOM}H{RIGHT}" stroke="black" fill="none"/>
<svg x="{LEFT}" y="{TOP}" width="{RIGHT - LEFT}" height="{BOTTOM - TOP}" viewBox="{area}">
<path d="{guide}" stroke="{GREY}"/></svg>
<path id="data" d="M{data}h0" stroke="{BLUE}" stroke-width="{2 if joined else 5}"
stroke-linecap="round" fill="none"/>
{"".join(x_ticks)}<g text-anchor="end">{"".join(y_ticks)}</g>
{_text(x_label, (LEFT + RIGHT) / 2, 213)}
<g transform="rotate(-90)">{_text(y_label, -(TOP + BOTTOM) / 2, 14)}</g></svg>"""
    url = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    return {
        "url": url,
        "alt": f"{y_label} against {x_label}. {_in_numbers(x, y, joined)}",
    }


def _in_numbers(x, y, joined):
    """Enough to answer from, for someone who cannot see the plot, but never the answer."""
    y = y[np.argsort(x)]
    if joined:
        values = ", ".join(_number(part[0]) for part in np.array_split(y, 8))
        return f"At even steps from left to right: {values}, and {_number(y[-1])} at the end."
    groups = [
        map(_number, np.percentile(part, [0, 50, 100])) for part in np.array_split(y, 5)
    ]
    values = "; ".join(", ".join(group) for group in groups)
    return f"The lowest, middle and highest in each fifth of the points, from the left: {values}."


def _padded(values):
    return np.array([np.min(values), np.max(values)]) + 0.05 * np.ptp(
        values
    ) * np.array([-1, 1])


def _ticks(low, high):
    power = 10 ** np.floor(np.log10((high - low) / 6))
    step = next(
        size * power for size in (1, 2, 5, 10) if (high - low) / (size * power) <= 6
    )
    return step * np.arange(np.ceil(low / step), high / step)


def _number(value):
    return f"{float(f'{value:.3g}') + 0:g}".replace("-", "−")


def _text(words, x, y):
    return f'<text x="{x:.0f}" y="{y:.0f}">{words}</text>'
