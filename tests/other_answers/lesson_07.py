"""Right answers, reached otherwise than the worked ones."""

import statistics

import numpy as np

unflattened_slope = 1.25

COUNTS = np.array([1003, 612, 380, 211, 139, 71, 55, 24, 13])
half_life = -1 / np.polyfit(range(9), np.log2(COUNTS), 1, w=np.sqrt(COUNTS))[0]


def weighted_mean(values, sigmas):
    return statistics.fmean(values, [sigma**-2 for sigma in sigmas])


def weighted_slope(x, y, sigmas):
    return np.polyfit(x, y, 1, w=1 / sigmas)[0]


def time_constant(time, volts):
    return -np.log10(np.e) / np.polyfit(time, np.log10(volts), 1, w=volts)[0]
