"""Right answers, reached otherwise than the worked ones."""

import math

import numpy as np
import pandas as pd

import bestline as bl

birds = bl.load("penguins").dropna(subset="body_mass_g")
mass_from_summary = np.polyval(np.polyfit(birds["flipper_length_mm"], birds["body_mass_g"], 1), 225)


def sums_of_squares(y, fitted):
    return math.dist(y, fitted) ** 2, len(y) * y.var(), np.corrcoef(y, fitted)[0, 1] ** 2


def scatter(y, fitted, p):
    return np.var(y - fitted, ddof=p), np.std(y - fitted, ddof=p)


def mape(y, fitted):
    return (pd.Series(fitted) / y - 1).abs().mean() * 100


def fair_scores(sse, sst, n, p):
    r2 = 1 - sse / sst
    return 1 - (1 - r2) * (n - 1) / (n - p), r2 / (1 - r2) * (n - p) / (p - 1)


def repaired_report(y, fitted):
    fit = bl.fit(fitted, y)
    return fit.mse, fit.mape, fit.residual_sd, fit.adj_r_squared, fit.f_statistic
