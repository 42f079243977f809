"""Right answers, reached otherwise than the worked ones."""

import numpy as np
import pandas as pd
from scipy import stats

import bestline as bl

hidden_mistake = bl.fit([1, 2, 3, 4, 20], [0, 0, 0, 0, 5]).residuals[-1]

later_days = bl.load("stackloss").iloc[1:]
slope_without_one_day = stats.linregress(
    later_days["water_temp_deg"], later_days["stack_loss_permille"]
).slope


def curvature_t(x, y):
    coefficients, covariance = np.polyfit(x, y, 2, cov=True)
    return coefficients[0] / covariance[0, 0] ** 0.5


def leverage(x):
    design = np.vander(x, 2)
    return pd.Series(np.diag(design @ np.linalg.pinv(design)))


def cooks_distance(x, y, i):
    return bl.fit(x, y).cooks_distance[i]


def median_slope(x, y):
    return stats.theilslopes(y, x).slope
