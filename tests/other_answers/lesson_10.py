"""Right answers, reached otherwise than the worked ones."""

import numpy as np
from scipy import optimize

import bestline as bl

# The masses have a mean square of 26,333, so the limit is close to 2/26,333 = 0.000076.
rate_for_the_spring = 1e-5


def cost(a, b, x, y):
    return sum((y[i] - a - b * x[i]) ** 2 for i in range(len(x))) / (2 * len(x))


def gradient(a, b, x, y):
    return optimize.approx_fprime([a, b], lambda line: cost(*line, x, y))


def gradient_descent(x, y, rate, steps):
    return bl.descend(x, y, rate, steps).path[-1]


def steps_to_level_ground(x, y, rate, tolerance):
    moves = np.diff(bl.descend(x, y, rate, 5000).path, axis=0)
    return np.argmax(np.linalg.norm(moves, axis=1) / rate < tolerance)
