"""Right answers, reached otherwise than the worked ones."""

import math

bob_radius = 2.21


def period_squared(time, swings):
    return time * time / swings / swings


def gravity(slope, slope_se):
    return [math.tau**2 / slope, 39.48 * slope_se / slope**2]
