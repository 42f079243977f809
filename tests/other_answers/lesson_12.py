"""Right answers, reached otherwise than the worked ones."""

import statistics

import numpy as np
import pandas as pd

import bestline as bl


def many_coefficients(table, y):
    return bl.fit(pd.DataFrame(table), y).coefficients


def inflation(table, j):
    return np.linalg.inv(pd.DataFrame(table).corr())[j, j]


def held_out_error(x, y, degree):
    curve = np.polynomial.Polynomial.fit(x[::2], y[::2], degree)
    return statistics.fmean((y[i] - curve(x[i])) ** 2 for i in range(1, len(x), 2)) ** 0.5


def solve_by_qr(design, y):
    return np.linalg.lstsq(design, y)[0]
