"""A mark that leaves its panel leaves an arrowhead at the edge, pointing the way that it went."""

from dataclasses import replace

import numpy as np
from matplotlib.path import Path

from bestline.maths import Floats
from bestline.show.marks import Mark

LENGTH, HALF_WIDTH = 18, 11  # of an arrowhead, in pixels


def signs(mark: Mark) -> list[Mark]:
    """The arrowheads for all the frames of `mark`, as one mark; or none, if it stays in sight."""
    pixels, panel = mark.pixels(), mark.ax.bbox
    beyond = np.maximum(panel.min - pixels, pixels - panel.max).max(axis=1)  # negative inside
    strays = np.flatnonzero(beyond > 1)
    if (mark.endless or mark.kind == "area") and len(strays):
        # One arrowhead for each shape: where a box goes furthest, or where a curve comes closest.
        breaks = np.union1d(np.flatnonzero(np.isnan(beyond)) + 1, mark.windows[:, 0])
        breaks = np.append(breaks, len(pixels))
        chosen = []
        for i in np.unique(np.searchsorted(breaks, strays, side="right")):
            start, stop = breaks[i - 1 : i + 1]
            if not mark.endless:
                chosen.append(start + np.nanargmax(beyond[start:stop]))
            elif not Path(pixels[start:stop]).intersects_bbox(panel, filled=mark.kind == "area"):
                chosen.append(start + np.nanargmin(beyond[start:stop]))
        strays = np.array(chosen, int)
    if not len(strays):
        return []

    outlines = _arrowheads(pixels[strays], *panel.get_points())
    points = mark.ax.transData.inverted().transform(outlines.reshape(-1, 2))
    windows = outlines.shape[1] * np.searchsorted(strays, mark.windows)
    return [replace(mark, kind="area", points=points, windows=windows, size=0, opacity=1, label="")]


def _arrowheads(places: Floats, low: Floats, high: Floats) -> Floats:
    """For each place, a triangle's corners and then a NaN."""
    outwards = np.sign(places - places.clip(low, high))
    outwards /= np.linalg.norm(outwards, axis=1, keepdims=True)
    tip = places.clip(low + HALF_WIDTH, high - HALF_WIDTH) + HALF_WIDTH * outwards
    base, sideways = tip - LENGTH * outwards, HALF_WIDTH * outwards[:, ::-1] * [1, -1]
    return np.stack([tip, base + sideways, base - sideways, np.nan * tip], axis=1)
