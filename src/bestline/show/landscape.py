"""The cost of a line as a map, and a run of gradient descent as a journey across it."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator
from numpy.typing import ArrayLike

from bestline.maths import Floats
from bestline.maths.fitting import fit
from bestline.show.canvas import ORANGE
from bestline.show.marks import Mark, dots, line

EARLY_STEPS = 30  # each of these has a frame of its own
GROWTH = 1.09  # after them, each frame is this many times as far on as the last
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


class Run(Protocol):
    """A descent: the line and its cost, at the start and after each step."""

    @property
    def path(self) -> Floats: ...
    @property
    def costs(self) -> Floats: ...


@dataclass(frozen=True)
class Journey:
    """A descent, frame by frame."""

    steps: list[int]  # the step that each frame shows
    intercepts: Floats  # these two are columns, with a row for each frame
    slopes: Floats
    marks: list[Mark]


def journey(
    run: Run,
    on_map: Axes,
    on_costs: Axes,
    colour: str = ORANGE,
    label: str = "",
    steps: int | None = None,
    floor: float = 0.0,
    size: float = 1.4,
) -> Journey:
    """A trail and a dot on the contours, and on the curve of the cost above `floor`.

    Every frame is a real step. Later frames skip more and more steps, as the first few matter as
    much as the last thousands. A run that blows up ends as it leaves the picture.
    Give every runner in a race the same `steps`, so that they share a clock.
    """
    lowest, highest = on_costs.get_ylim()
    in_sight = np.flatnonzero(run.costs <= max(highest, 4 * run.costs[0]))
    end = min(in_sight[-1] + 1, len(run.costs) - 1)
    clock = np.minimum(_frames(steps or end), end)
    visited = np.union1d(clock, np.arange(min(end, 200)))  # every early step, to keep the zigzag
    a, b = run.path[visited].T
    cost = np.maximum(run.costs[visited] - floor, lowest / 10)  # zero has no logarithm
    now = np.searchsorted(visited, clock)[:, None]
    trail: dict[str, Any] = {"colour": colour, "size": size, "upto": now + 1}
    marks = [
        line(on_map, a, b, **trail),
        dots(on_map, a[now], b[now], colour, 7),
        line(on_costs, visited, cost, label=label, **trail),
        dots(on_costs, visited[now], cost[now], colour, 7),
    ]
    return Journey(clock.tolist(), a[now], b[now], marks)


def _frames(last: int) -> list[int]:
    """The steps that a film shows. The gaps are odd, so a zigzag is seen on both its sides."""
    steps = list(range(EARLY_STEPS + 1))
    while steps[-1] < last:
        gap = int(steps[-1] * (GROWTH - 1))
        steps.append(steps[-1] + gap + 1 - gap % 2)
    return [step for step in steps if step < last] + [last]
