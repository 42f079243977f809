"""Right answers, reached otherwise than the worked ones."""

import statistics

import numpy as np
import pandas as pd

import bestline as bl

mean = statistics.fmean


def ssd(xs, ys, x_centre, y_centre):
    return (np.array(xs) - x_centre) @ (np.array(ys) - y_centre)


def best_line(points):
    return np.polyfit(*np.transpose(points), 1)


def r_squared(ys, predictions):
    return 1 - ((pd.Series(ys) - predictions) ** 2).mean() / pd.Series(ys).var(ddof=0)


def recursive_ssd(xs, ys, x_centre, y_centre):
    return bl.ssd(xs, ys, x_centre, y_centre)
