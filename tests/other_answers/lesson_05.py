"""Right answers, reached otherwise than the worked ones."""

import numpy as np
import pandas as pd
from scipy import stats

import bestline as bl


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
