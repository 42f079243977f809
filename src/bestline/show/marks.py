"""The parts of an explorable that move. A mark is only data: matplotlib or the script draws it.

x and y are in the units of the axes, and a NaN lifts the pen. In a film, give a row for each
frame; or give one long line, and in `upto` the number of its points that each frame shows.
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

Kind = Literal["line", "dots", "area"]


@dataclass(frozen=True)
class Mark:
    kind: Kind
    ax: Axes
    points: Floats  # a row of (x, y) for each
    windows: NDArray[np.int_]  # for each frame, the [start, stop) of the points that it shows
    colour: str
    size: float  # a line's or outline's width, or a dot's diameter, in points
    opacity: float = 1.0
    dashed: bool = False
    label: str = ""  # for the key
    endless: bool = False  # a curve may run off its panel; a dot or a box belongs inside
    across: str = ""  # the slider that a drag sideways moves
    up: str = ""  # the slider that a drag upwards moves
    scale: float = 1.0  # how far the mark moves when its slider's value rises by 1

    def pixels(self) -> Floats:
        """From the bottom left of the picture."""
        pixels = self.ax.transData.transform(np.clip(self.points, -1e200, 1e200))
        return pixels.clip(-1e6, 1e6)

    def for_script(self) -> dict[str, Any]:
        """In whole pixels, so that the script needs no maths."""
        pixels = self.pixels()
        whole = np.nan_to_num(pixels).round().astype(int).astype(object)
        whole[np.isnan(pixels).any(axis=1)] = None
        x, y = whole.T.tolist()
        style = {name: getattr(self, name) for name in ("kind", "colour", "opacity", "dashed")}
        style |= {"panel": self.ax.figure.axes.index(self.ax), "size": self.size * DPI / 72}
        return {"style": style, "x": x, "y": y, "windows": self.windows.ravel().tolist()}

    def draw(self) -> list[Artist]:
        """The last frame, in matplotlib, for the still picture."""
        x, y = self.points[slice(*self.windows[-1])].T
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
    """A line through the points. `style` may set `opacity`, `dashed`, `label` and `upto`.

    To let the reader drag a mark, name the slider that it moves in `across` or `up`. If the
    slider is not in the units of the axis, `scale` is the factor that converts it.
    """
    return _mark("line", ax, x, y, colour, size, endless=True, **style)


def dots(
    ax: Axes, x: ArrayLike, y: ArrayLike, colour: str = BLUE, size: float = 5.5, **style: Any
) -> Mark:
    """A dot at each point."""
    return _mark("dots", ax, x, y, colour, size, **style)


def segments(
    ax: Axes,
    x0: ArrayLike,
    y0: ArrayLike,
    x1: ArrayLike,
    y1: ArrayLike,
    colour: str = ORANGE,
    size: float = 2,
    **style: Any,
) -> Mark:
    """Separate strokes, each from (x0, y0) to (x1, y1)."""
    return _mark("line", ax, *_shapes([x0, x1], [y0, y1]), colour, size, **style)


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
    return _mark("area", ax, x, y, colour, 0.8, opacity=opacity, label=label)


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
    return _mark("area", ax, *outline, colour, 0, opacity=opacity, label=label, endless=True)


def _mark(
    kind: Kind, ax: Axes, x: ArrayLike, y: ArrayLike, colour: str, size: float, **style: Any
) -> Mark:
    x, y = np.broadcast_arrays(np.asarray(x, float), np.asarray(y, float))
    if "upto" in style:
        windows = np.outer(np.asarray(style.pop("upto"), int), [0, 1])
    else:
        frames, each = x.shape if x.ndim == 2 else (1, x.size)
        windows = each * (np.arange(frames)[:, None] + [0, 1])
    return Mark(kind, ax, np.column_stack([x.ravel(), y.ravel()]), windows, colour, size, **style)


def _shapes(xs: list[ArrayLike], ys: list[ArrayLike]) -> tuple[Floats, Floats]:
    """From a list of corners, each shape's outline followed by a NaN."""
    corners = np.stack(np.broadcast_arrays(*xs, np.nan, *ys, np.nan), axis=-1)
    x, y = np.split(corners, 2, axis=-1)
    return x.ravel(), y.ravel()
