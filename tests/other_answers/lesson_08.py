"""Right answers, reached otherwise than the worked ones."""

import numpy as np
import pandas as pd
from scipy import stats

import bestline as bl

chance_of_a_loss = 0.073
missing_residual = np.linalg.solve([[1, 1], [2, 4]], [3, 5])[1]

birds = bl.load("penguins").query("species == 'Gentoo'").head(12)
line = stats.linregress(birds["flipper_length_mm"] - 225, birds["body_mass_g"])
s = line.stderr * birds["flipper_length_mm"].std() * 11**0.5
penguin_margin = stats.t.ppf(0.975, 10) * np.hypot(s, line.intercept_stderr)


def slope_from_covariance(x, y):
    return pd.Series(x).cov(pd.Series(y)) / pd.Series(x).var()


def normal_equation(x, y):
    design = np.array([[1, each] for each in x])
    return np.linalg.inv(design.T @ design) @ design.T @ y.reshape(-1, 1)


def prediction_interval(fit, x0):
    return fit.interval(x0, "prediction")
