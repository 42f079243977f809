"""Refusing predictors whose effects cannot be told apart, and saying which they are."""

import numpy as np

from bestline.errors import DataError
from bestline.maths import ROUNDING, Floats
from bestline.maths.model import Model, Scale


def refuse_constant(mean: float, spread: float, name: str) -> None:
    """A predictor that varies only in its last binary digit does not vary."""
    if spread <= ROUNDING * abs(mean):
        raise DataError(
            f"All the values of {name} are the same, so no slope can be found. "
            "Measure at two or more settings."
        )


def invert(R: Floats, model: Model, scale: Scale) -> Floats:
    """R⁻¹, unless some mixture of the columns is no larger than their own rounding errors."""
    first, names, centre = int(model.has_intercept), model.x_names, scale.centre / scale.unit
    sizes = np.hypot.reduce(np.abs(R), axis=0)
    noise = 1e-11 * sizes
    noise[first : first + len(names)] += ROUNDING * np.abs(centre * R[0, 0])
    if noise.all() and np.linalg.svd(R / noise, compute_uv=False)[-1] > 1:
        return np.asarray(np.linalg.inv(R), float)

    for j, (name, mean) in enumerate(np.broadcast(names, centre), first):
        spread = np.hypot.reduce(np.abs(R[first:, j])) / (abs(R[0, 0]) if first else 1.0)
        refuse_constant(mean, spread, name)
    if model.degree > 1:
        raise DataError(
            f"The powers of {names[0]} are collinear: there are too few different "
            f"values to fix a polynomial of degree {model.degree}. Lower the degree."
        )
    weakest_mixture = np.linalg.svd(R / noise).Vh[-1]
    shares = np.abs(weakest_mixture) * sizes / noise
    guilty = np.array(names)[shares[first:] > 1e-6 * shares.max()]
    raise DataError(
        f"These predictors are collinear: {', '.join(guilty)}. One can be worked out from the "
        "rest, so their effects cannot be told apart. Leave one out."
    )
