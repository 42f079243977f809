"""Right answers, reached otherwise than the worked ones."""

import statistics

from scipy import stats

import bestline as bl

cadmium_standard_error = stats.sem(bl.load("cadmium_icpms")["measured_ng_per_L"][:7])


def standard_deviation(values):
    return statistics.stdev(values)
