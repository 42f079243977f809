"""Right answers, reached otherwise than the worked ones."""

import numpy as np
import pandas as pd

chance_of_a_loss = 0.073


def slope_from_covariance(x, y):
    return pd.Series(x).cov(pd.Series(y)) / pd.Series(x).var()


def normal_equation(x, y):
    design = np.array([[1, each] for each in x])
    return np.linalg.inv(design.T @ design) @ design.T @ y.reshape(-1, 1)


def prediction_interval(fit, x0):
    return fit.interval(x0, "prediction")
