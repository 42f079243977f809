"""Labelled axes in the course's style, and the finished picture with its alt text."""

import base64
import html
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import ScaledTranslation

from bestline.errors import DataError
from bestline.show import saving
from bestline.show.rendering import MARK, METADATA, find_fonts, render

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, PURPLE, GOLD = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00"
GREY = "#666666"
DPI = 180  # two dots to a screen pixel, so that lettering is sharp on fine screens
KEY: dict[str, Any] = {"loc": "upper center", "frameon": False, "fontsize": 9}
KEY |= {"handlelength": 1.6, "columnspacing": 1, "handletextpad": 0.5}
Labels = tuple[str, str] | tuple[str, str, str]


def axes(x_label: str, y_label: str, title: str = "") -> Axes:
    """Ordinary matplotlib axes. Draw on them as usual, then pass them to `picture`.

    Examples
    --------
    >>> ax = axes("Mass (g)", "Extension (cm)")
    >>> _ = ax.plot([0, 100], [0, 10])
    >>> picture(ax, alt="A line that rises from the origin.")
    Figure: A line that rises from the origin.
    """
    return panels((x_label, y_label, title))[0]


def panels(*labels: Labels, rows: int = 1) -> list[Axes]:
    """Several axes, one for each (x label, y label) or (x label, y label, title)."""
    columns = -(-len(labels) // rows)
    width, height = {1: (6.2, 3.7), 2: (8.6, 3.5)}.get(columns, (9.8, 3.3))
    figure = Figure((width, height if rows == 1 else 2.8 * rows), dpi=DPI, layout="constrained")
    FigureCanvasAgg(figure)
    for i, (x_label, y_label, *title) in enumerate(labels, 1):
        ax = figure.add_subplot(rows, columns, i, axisbelow=True)
        # A heading such as "cost in $ per $100" is text, not a formula.
        ax.set_xlabel(x_label, parse_math=False)
        ax.set_ylabel(y_label, parse_math=False)
        ax.set_title("".join(title), parse_math=False, fontsize=11, loc="left")
        ax.set_prop_cycle(color=[BLUE, ORANGE, GREEN, PURPLE, GOLD, GREY])
        ax.spines[["top", "right"]].set_visible(False)
        ax.grid(color="#ECECEC")
    return figure.axes


@dataclass(frozen=True, repr=False)
class Picture:
    """A finished figure. It shows itself when it is the last line of a cell."""

    width: int
    alt: str
    png: bytes
    svg: bytes  # made only if a label has letters that no installed font can draw
    for_paper: Callable[[], Figure]

    def __repr__(self) -> str:
        return f"Figure: {self.alt}"

    @property
    def url(self) -> str:
        kind = "svg+xml" if self.svg else "png"
        return f"data:image/{kind};base64,{base64.b64encode(self.svg or self.png).decode()}"

    def save(self, path: str | Path) -> None:
        """Write a PDF, SVG or PNG, by the suffix. It replaces no file but an earlier figure."""
        kind, figure = Path(path).suffix.lower().removeprefix("."), self.for_paper()
        if kind not in METADATA:
            raise DataError(f"Cannot save a figure as {path}. End its name in .pdf, .svg or .png.")
        if (missing := find_fonts(figure)) and kind != "svg":
            raise DataError(
                f"No font that matplotlib knows has the letter {missing[0]!r}. Save the figure as "
                ".svg, which a browser can show and print, or change the label."
            )
        saving.save(path, render(figure, kind, dpi=400), "figure", MARK)

    def _repr_html_(self) -> str:  # JupyterLab gives a bare PNG no alt text
        size = f'width="{self.width}" style="max-width:100%;height:auto"'
        return f'<img src="{self.url}" alt="{html.escape(self.alt)}" {size}>'

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        return self.png, {"width": self.width, "alt": self.alt}


def picture(ax: Axes, alt: str) -> Picture:
    """The whole figure that `ax` belongs to. `alt` describes it for those who cannot see it."""
    figure = cast(Figure, ax.figure)
    add_legends(figure)
    return snapshot(figure, alt)


def add_legends(figure: Figure) -> None:
    """Put each key below its axes, where it can never hide a point."""
    lines, room = 0, figure.get_figwidth() / len(figure.axes) - 0.6  # inches
    for ax in figure.axes:
        labels = ax.get_legend_handles_labels()[1]
        if labels and not ax.get_legend():
            count = len(labels)
            columns = count if sum(0.4 + 0.065 * len(label) for label in labels) < room else 2
            below = ax.transAxes + ScaledTranslation(0, -0.45, figure.dpi_scale_trans)
            legend = ax.legend(ncols=columns, bbox_to_anchor=(0.5, 0), bbox_transform=below, **KEY)
            for text in legend.get_texts():
                text.set_parse_math(False)
            lines = max(lines, -(-count // columns))
    figure.set_figheight(figure.get_figheight() + 0.2 * lines)


def snapshot(figure: Figure, alt: str, for_paper: Callable[[], Figure] | None = None) -> Picture:
    """The figure as it is now. `for_paper` draws what `save` writes, if that is to differ."""
    svg = render(figure, "svg", DPI) if find_fonts(figure) else b""
    width = round(figure.get_figwidth() * DPI / 2)
    return Picture(width, alt, render(figure, "png", DPI), svg, for_paper or (lambda: figure))
