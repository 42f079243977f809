"""Gradient descent that is steered by the student's own `gradient(a, b, x, y)`."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from bestline.maths import Floats
from bestline.show.trying import yours

Start = tuple[float, float]
FAR = 1e9  # a run that gets this far has gone for good
PROBES = list(product([-30.0, -3.7, 0.0, 0.9, 11.0], [-7.0, -0.6, 0.0, 1.3, 5.0]))  # (a, b)
SLOW_STEPS = 1000  # all that there is time for, if each step must call the student's function


@dataclass(frozen=True)
class OwnDescent:
    path: Floats
    costs: Floats


def own_descent(
    names: dict[str, Any], x: Floats, y: Floats, rate: float, steps: int, start: Start
) -> tuple[OwnDescent | None, str]:
    """The run that the notebook's `gradient` gives; or None, and a sentence on why not."""
    probed, trouble = yours("gradient", names, lambda f: [f(a, b, x, y) for a, b in PROBES])
    if probed is None:
        return None, trouble

    # The true gradient is linear in a and b, and so is nearly every slip. Then six numbers say
    # all that the function does, and thousands of steps are quick enough to follow a drag.
    design = np.column_stack([np.ones(len(PROBES)), PROBES])
    linear = np.linalg.lstsq(design, probed)[0]
    path: Floats | None
    if np.allclose(design @ linear, probed, rtol=1e-6, atol=1e-6):
        path = _leap(linear, rate, steps, start)
    else:
        few = min(steps, SLOW_STEPS)
        path, trouble = yours("gradient", names, lambda f: _walk(f, x, y, rate, few, start))
    if path is None:
        return None, trouble
    path = path.clip(-1e100, 1e100)  # small enough to square
    a, b = path.T
    costs = ((a + b * x.mean() - y.mean()) ** 2 + np.polyval(_spread(x, y), b)) / 2
    return OwnDescent(path, costs), ""


def _spread(x: Floats, y: Floats) -> list[float]:
    """The variance of the misses, as a polynomial in the slope."""
    (x_variance, covariance), (_, y_variance) = np.cov(x, y, bias=True)
    return [x_variance, -2 * covariance, y_variance]


def _leap(linear: Floats, rate: float, steps: int, start: Start) -> Floats:
    """A step multiplies (1, a, b) by a matrix. Squaring that matrix doubles the steps taken."""
    matrix, path = np.eye(3), np.array([[1.0, *start]])
    matrix[:, 1:] -= rate * linear
    with np.errstate(over="ignore", invalid="ignore"):
        while len(path) <= steps:
            path, matrix = np.vstack([path, path @ matrix]), matrix @ matrix
    gone = np.flatnonzero(~(abs(path) < FAR).all(axis=1))
    return path[: min([steps, *gone[:1]]) + 1, 1:]


def _walk(
    gradient: Callable[..., Any], x: Floats, y: Floats, rate: float, steps: int, start: Start
) -> Floats:
    path = [np.array(start, float)]
    while len(path) <= steps and abs(path[-1]).max() < FAR:
        path.append(path[-1] - rate * gradient(*path[-1], x, y))
    return np.array(path)
