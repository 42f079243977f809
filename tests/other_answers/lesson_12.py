"""Right answers, reached otherwise than the worked ones."""

import statistics

import numpy as np
import pandas as pd

import bestline as bl

birds = bl.load("penguins").iloc[::35]
# What the flipper leaves of the mass, against what it leaves of the bill.
left = [
    bl.fit(birds["flipper_length_mm"], birds[column]).residuals
    for column in ("bill_length_mm", "body_mass_g")
]
longer_bill = 10 * statistics.linear_regression(*left).slope


def many_coefficients(table, y):
    return bl.fit(pd.DataFrame(table), y).coefficients


def inflation(table, j):
    return np.linalg.inv(pd.DataFrame(table).corr())[j, j]


def held_out_error(x, y, degree):
    curve = np.polynomial.Polynomial.fit(x[::2], y[::2], degree)
    return statistics.fmean((y[i] - curve(x[i])) ** 2 for i in range(1, len(x), 2)) ** 0.5


def solve_by_qr(design, y):
    return np.linalg.lstsq(design, y)[0]
