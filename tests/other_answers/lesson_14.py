"""Right answers, reached otherwise than the worked ones."""

import math
import statistics

bob_radius = 2.21

TIMES = [0.227, 0.310, 0.375, 0.428, 0.477, 0.520, 0.559]
ROOTS = [math.sqrt(2 * tenths / 10) for tenths in range(2, 15, 2)]
falling_ball = statistics.linear_regression(TIMES, ROOTS).slope ** 2


def period_squared(time, swings):
    return time * time / swings / swings


def gravity(slope, slope_se):
    return [math.tau**2 / slope, 39.48 * slope_se / slope**2]
