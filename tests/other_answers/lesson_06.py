"""Right answers, reached otherwise than the worked ones."""

import statistics

from scipy import optimize

import bestline as bl

diluted_sample = 0.072
nitrate_in_water = 7.02  # read between the standards at 6 and 8 mg/L


def concentration(fit, readings):
    return optimize.brentq(lambda x: fit.predict(x) - statistics.fmean(readings), -99, 99)


def concentration_se(fit, readings):
    return bl.inverse_predict(fit, readings).se


def decision_limit(fit):
    return bl.detection_limits(fit).decision
