"""Right answers, reached otherwise than the worked ones."""

import numpy as np

height_to_the_left = np.hypot(0.4, 5 * 0.1)  # the centre's error, and the slope's over 5 units


def carried_error(f, value, se):
    derivative = (f(value + 1e-6) - f(value - 1e-6)) / 2e-6
    return abs(derivative) * se


def crossing_se(fit):
    a, b = fit.uncertain
    return (-a / b).std_dev


def _absolute_zero_se():
    pressures = [101.0, 106.7, 111.3, 117.2, 121.8, 127.3]
    (b, a), covariance = np.polyfit(range(20, 96, 15), pressures, 1, cov=True)
    rates = np.array([a / b**2, -1 / b])
    return np.sqrt(rates @ covariance @ rates)


absolute_zero_se = _absolute_zero_se()
