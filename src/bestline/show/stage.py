"""What stands still in an explorable. matplotlib draws it once; the script shows it in strips."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, cast

from matplotlib.figure import Figure

from bestline.show.canvas import Picture, add_legends, snapshot
from bestline.show.edges import signs
from bestline.show.marks import Mark

PHONE = 3.5  # inches to a panel, so that its lettering need not shrink on a narrow screen


def set_stage(figure: Figure, marks: Sequence[Mark], alt: str) -> tuple[Picture, dict[str, Any]]:
    """The still picture with `marks` on it, and the backdrops without them."""
    for ax in figure.axes:  # the marks must not move the axes
        ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    drawn = [artist for mark in marks for artist in mark.draw()]  # the keys need their labels
    width, height = figure.get_size_inches()
    backdrops = {}

    def backdrop(inches: float) -> dict[str, Any]:
        for ax in figure.axes:
            if legend := ax.get_legend():
                legend.remove()
        figure.set_size_inches(inches, height)
        add_legends(figure)
        for artist in drawn:
            artist.set_visible(False)
        picture = snapshot(figure, alt)
        for artist in drawn:
            artist.set_visible(True)
        return {"url": picture.url} | _geometry(figure)

    if width > PHONE * len(figure.axes):
        backdrops["narrow"] = backdrop(PHONE * len(figure.axes))
    backdrops["wide"] = backdrop(width)  # last, as the marks are sent in its pixels
    figure.set_layout_engine("none")
    for sign in (sign for mark in marks for sign in signs(mark)):
        sign.draw()
    return snapshot(figure, alt), backdrops


def _geometry(figure: Figure) -> dict[str, Any]:
    """Where each panel lies, so that a narrow window can stack them. They must be in one row."""
    width, height = map(float, figure.bbox.size)
    extents = [cast(Any, ax.get_tightbbox()) for ax in figure.axes]
    cuts = [0, *((left.x1 + right.x0) / 2 for left, right in pairwise(extents)), width]
    panels = [
        {
            "strip": [round(left), 0, round(right - left), height],
            "plot": [round(value) for value in ax.bbox.bounds],
        }
        for ax, (left, right) in zip(figure.axes, pairwise(cuts), strict=True)
    ]
    return {"width": width, "height": height, "panels": panels}
