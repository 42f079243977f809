"""Right answers, reached otherwise than the worked ones."""

import math

import numpy as np
from scipy import stats

resistance_from_one_reading = 24
resistivity = 1.73e-8


def ammeter(true_current, gain, offset, step):
    return [(gain * each + offset) // step * step for each in true_current]


def combined_uncertainty(value, se, limits):
    return math.hypot(se, *(stats.uniform(0, 2 * value * limit).std() for limit in limits))


gain_of_a_voltmeter = 100 * np.polyfit([2, 4, 6, 8, 10], [0.26, 0.3, 0.38, 0.42, 0.5], 1)[0]
