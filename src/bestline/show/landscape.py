"""The cost of a line as a map, and a run of gradient descent as a journey across it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator
from numpy.typing import ArrayLike

from bestline.maths import Floats
from bestline.maths.descent import Descent
from bestline.maths.fitting import fit
from bestline.show.canvas import ORANGE
from bestline.show.marks import Mark, dots, line

FRAMES = 480  # eight seconds
SHADES = ["#A9CCE3", "#B7D4E8", "#C4DCED", "#D0E3F1", "#DBEAF4", "#E5F0F8", "#EEF5FA", "#F6FAFD"]


def contours(
    ax: Axes,
    x: ArrayLike,
    y: ArrayLike,
    intercepts: tuple[float, float],
    slopes: tuple[float, float],
) -> None:
    """Contours of the cost, with the intercept across and the slope up. A star marks the least."""
    best = fit(x, y)
    a, b = np.meshgrid(np.linspace(*intercepts, 240), np.linspace(*slopes, 240))
    da, db = a - best.intercept, b - best.slope
    above = ((da + db * best.x.mean()) ** 2 + (db * best.x.std()) ** 2) / 2  # the least cost
    levels = above.max() * np.geomspace(4e-4, 0.7, 8)
    ax.contourf(a, b, above, [0, *levels], colors=SHADES)
    ax.contour(a, b, above, levels, colors="#7FA6C2", linewidths=0.5)
    ax.plot(best.intercept, best.slope, "k*", markersize=10, label="Least cost")
    ax.grid(False)


def step_axis(ax: Axes, steps: int, costs: tuple[float, float]) -> None:
    """Logarithmic scales for a cost curve, with room for step 0."""
    ax.set_xscale("symlog", linthresh=1, linscale=0.4)
    ax.set(yscale="log", xlim=(0, 1.5 * steps), ylim=costs)
    if costs[1] < 100 * costs[0]:
        ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    ax.minorticks_off()
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter("{x:,g}")


@dataclass(frozen=True)
class Journey:
    """A descent, frame by frame."""

    steps: list[int]  # the last whole step that each frame has reached
    intercepts: Floats  # these two are columns, with a row for each frame
    slopes: Floats
    marks: list[Mark]


def journey(
    run: Descent,
    on_map: Axes,
    on_costs: Axes,
    colour: str = ORANGE,
    label: str = "",
    steps: int | None = None,
    floor: float = 0.0,
) -> Journey:
    """A trail and a dot on the contours, and on the curve of the cost above `floor`.

    The film speeds up as it goes, as the first few steps matter as much as the last thousands,
    and between steps the dot glides. A run that blows up ends once it is far out of sight.
    Give every runner in a race the same `steps`, so that they share a clock.
    """
    lowest, highest = on_costs.get_ylim()
    lost = run.costs > 100 * max(highest, run.costs[0])
    end = int(lost.argmax()) or len(run.costs) - 1
    clock = np.minimum(np.geomspace(1, (steps or end) + 1, FRAMES) - 1, end)
    times = np.union1d(clock, np.arange(min(end, 400)))  # every early step, to keep the zigzag
    columns = (*run.path.T, np.log(np.maximum(run.costs - floor, lowest)))
    a, b, log_cost = (np.interp(times, np.arange(len(column)), column) for column in columns)
    cost, now = np.exp(log_cost), np.searchsorted(times, clock)[:, None]
    trail: dict[str, Any] = {"colour": colour, "size": 1.4, "upto": now + 1}
    marks = [
        line(on_map, a, b, **trail),
        dots(on_map, a[now], b[now], colour, 7),
        line(on_costs, times, cost, label=label, **trail),
        dots(on_costs, times[now], cost[now], colour, 7),
    ]
    return Journey((clock + 1e-6).astype(int).tolist(), a[now], b[now], marks)
