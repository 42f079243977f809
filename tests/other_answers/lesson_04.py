"""Right answers, reached otherwise than the worked ones."""

import math

from scipy import stats

resistance_from_one_reading = 24
resistivity = 1.73e-8


def ammeter(true_current, gain, offset, step):
    return [(gain * each + offset) // step * step for each in true_current]


def combined_uncertainty(value, se, limits):
    return math.hypot(se, *(stats.uniform(0, 2 * value * limit).std() for limit in limits))
