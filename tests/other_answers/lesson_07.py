"""Right answers, reached otherwise than the worked ones."""

import statistics

import numpy as np

unflattened_slope = 1.25


def weighted_mean(values, sigmas):
    return statistics.fmean(values, [sigma**-2 for sigma in sigmas])


def weighted_slope(x, y, sigmas):
    return np.polyfit(x, y, 1, w=1 / sigmas)[0]


def time_constant(time, volts):
    return -np.log10(np.e) / np.polyfit(time, np.log10(volts), 1, w=volts)[0]
