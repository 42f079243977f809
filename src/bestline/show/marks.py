"""The parts of an explorable that move. A mark is only data: matplotlib or the script draws it.

x and y are in the units of the axes, and a NaN lifts the pen. In an animation, give a row for
each frame; or give one long line, and in `upto` the number of its points that each frame shows.
"""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from numpy.typing import ArrayLike, NDArray

from bestline.maths import Floats
from bestline.show.canvas import BLUE, DPI, ORANGE


@dataclass(frozen=True)
class Mark:
    kind: Literal["line", "dots", "area"]
    ax: Axes
    x: ArrayLike
    y: ArrayLike
    colour: str
    size: float  # a line's or outline's width, or a dot's diameter, in points
    opacity: float = 1.0
    dashed: bool = False
    label: str = ""  # for the key
    upto: ArrayLike | None = None

    def layout(self) -> tuple[Floats, NDArray[np.int_]]:
        """All the points, and the [start, stop) of those that each frame shows."""
        x, y = np.broadcast_arrays(np.asarray(self.x, float), np.asarray(self.y, float))
        points = np.column_stack([x.ravel(), y.ravel()])
        if self.upto is not None:
            return points, np.outer(np.asarray(self.upto, int), [0, 1])
        frames, each = x.shape if x.ndim == 2 else (1, x.size)
        return points, each * (np.arange(frames)[:, None] + [0, 1])

    def for_script(self) -> dict[str, Any]:
        """In the picture's pixels, so that the script needs no maths."""
        points, windows = self.layout()
        pixels = self.ax.transData.transform(np.clip(points, -1e200, 1e200))
        pixels[:, 1] = self.ax.figure.bbox.height - pixels[:, 1]
        drawn = ~np.isnan(pixels).any(axis=1)
        flat = np.nan_to_num(pixels).clip(-1e6, 1e6).round().astype(int).astype(object)
        flat[~drawn] = None
        style = {name: getattr(self, name) for name in ("kind", "colour", "opacity", "dashed")}
        return style | {
            "panel": self.ax.figure.axes.index(self.ax),
            "size": self.size * DPI / 72,
            "points": flat.ravel().tolist(),
            "windows": windows.ravel().tolist(),
        }

    def draw(self) -> list[Artist]:
        """The last frame, in matplotlib, for the still picture."""
        points, windows = self.layout()
        x, y = points[slice(*windows[-1])].T
        if self.kind == "area":
            outlines = np.split(np.column_stack([x, y]), np.flatnonzero(np.isnan(x)))
            shapes = [part for xy in outlines for part in xy[~np.isnan(xy[:, 0])].T]
            shade = to_rgba(self.colour, self.opacity)
            patches = self.ax.fill(*shapes, fc=shade, ec=self.colour, lw=self.size, zorder=4)
            patches[0].set_label(self.label)
            return [*patches]
        style: dict[str, Any] = {"color": self.colour, "alpha": self.opacity, "zorder": 4}
        if self.kind == "dots":
            style |= {"ls": "", "marker": "o", "markersize": self.size, "markeredgewidth": 0}
        else:
            style |= {"ls": "--" if self.dashed else "-", "lw": self.size, "solid_capstyle": "butt"}
        return [*self.ax.plot(x, y, label=self.label, **style)]


def line(
    ax: Axes, x: ArrayLike, y: ArrayLike, colour: str = ORANGE, size: float = 2, **style: Any
) -> Mark:
    """A line through the points. `style` may set `opacity`, `dashed`, `label` and `upto`."""
    return Mark("line", ax, x, y, colour, size, **style)


def dots(
    ax: Axes, x: ArrayLike, y: ArrayLike, colour: str = BLUE, size: float = 5.5, **style: Any
) -> Mark:
    """A dot at each point."""
    return Mark("dots", ax, x, y, colour, size, **style)


def segments(
    ax: Axes, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, *look: Any, **style: Any
) -> Mark:
    """Separate strokes, each from (x0, y0) to (x1, y1)."""
    return line(ax, *_shapes([x0, x1], [y0, y1]), *look, **style)


def boxes(
    ax: Axes,
    x0: ArrayLike,
    y0: ArrayLike,
    x1: ArrayLike,
    y1: ArrayLike,
    colour: str = ORANGE,
    opacity: float = 0.25,
    label: str = "",
) -> Mark:
    """Filled rectangles, each with opposite corners (x0, y0) and (x1, y1)."""
    x, y = _shapes([x0, x1, x1, x0, x0], [y0, y0, y1, y1, y0])
    return Mark("area", ax, x, y, colour, 0.8, opacity, label=label)


def band(
    ax: Axes,
    x: ArrayLike,
    low: ArrayLike,
    high: ArrayLike,
    colour: str = ORANGE,
    opacity: float = 0.25,
    label: str = "",
) -> Mark:
    """The area between two curves."""
    x, low, high = np.broadcast_arrays(x, low, high)
    outline = np.r_[x, x[::-1]], np.r_[low, high[::-1]]
    return Mark("area", ax, *outline, colour, 0, opacity, label=label)


def _shapes(xs: list[ArrayLike], ys: list[ArrayLike]) -> tuple[Floats, Floats]:
    """From a list of corners, each shape's outline followed by a NaN."""
    corners = np.stack(np.broadcast_arrays(*xs, np.nan, *ys, np.nan), axis=-1)
    x, y = np.split(corners, 2, axis=-1)
    return x.ravel(), y.ravel()
