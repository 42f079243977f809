"""Right answers, reached otherwise than the worked ones."""

import math

import numpy as np

time_for_a_million_rows = (3.0 - 0.002) * 10**2  # without the overhead, k is exactly 2
time_for_a_larger_table = 32
crossing_point = 1000


def correct_digits(estimates, truth):
    return min(-math.log10(abs(e / t - 1)) for e, t in zip(estimates, truth, strict=True))


def growth_exponent(sizes, times):
    return np.polyfit(np.log2(sizes), np.log2(times), 1)[0]
