"""Right answers, reached otherwise than the worked ones."""

import statistics

import numpy as np
import pandas as pd

mean = statistics.fmean


def ssd(xs, ys, x_centre, y_centre):
    return (np.array(xs) - x_centre) @ (np.array(ys) - y_centre)


def best_line(points):
    return np.polyfit(*np.transpose(points), 1)


def r_squared(ys, predictions):
    return 1 - ((pd.Series(ys) - predictions) ** 2).mean() / pd.Series(ys).var(ddof=0)


def recursive_ssd(xs, ys, x_centre, y_centre):
    if not xs and not ys:
        return 0
    if not xs or not ys:
        raise ValueError
    last = (xs.pop() - x_centre) * (ys.pop() - y_centre)
    return recursive_ssd(xs, ys, x_centre, y_centre) + last


dye_residual = -0.5  # the mean of x is 6, where the line gives the mean of y, 13.1
