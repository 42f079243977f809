"""Right answers, reached otherwise than the worked ones."""

import numpy as np
from scipy import stats

import bestline as bl

steps_to_a_hundredth = 228
centred_condition_number = np.linalg.cond(np.vander([-5, -3, -1, 1, 3, 5], 2)) ** 2


def stable_rate(x):
    return 2 * len(x) / np.linalg.norm(np.vander(x, 2), 2) ** 2


def unstandardise(a_z, b_z, x):
    return np.polyfit(x, a_z + b_z * stats.zscore(x), 1)[::-1]


def momentum_descent(x, y, rate, momentum, steps):
    return bl.descend(x, y, rate, steps, momentum=momentum).path[-1]
