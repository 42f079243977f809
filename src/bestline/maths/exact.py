"""A yardstick for the other solvers: slow, but with no rounding error."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from bestline.errors import DataError
from bestline.maths import Floats
from bestline.maths.model import Model, weigh
from bestline.maths.solvers import Solution, by_qr

EXACT_LIMIT = 2_000_000  # rows × coefficients²
EXACT_COEFFICIENTS = 25


def exactly(model: Model) -> Solution:
    """The normal equation in whole numbers and fractions, where nothing is ever rounded."""
    x, y, p = model.x, model.y, len(model.terms)
    if len(y) * p * p > EXACT_LIMIT or p > EXACT_COEFFICIENTS:
        raise DataError(
            f'method="exact" takes up to {EXACT_COEFFICIENTS} coefficients, with rows × '
            f'coefficients² up to {EXACT_LIMIT:,}. For {len(y):,} × {p}², use method="auto".'
        )
    careful = by_qr(model)
    # Column j is design[:, j] / units[j]: whole numbers multiply far faster than fractions do.
    columns = [_whole_numbers(np.ones(len(y)))] if model.has_intercept else []
    for values, unit in map(_whole_numbers, x.reshape(len(y), -1).T):
        columns += [(values**k, unit**k) for k in range(1, model.degree + 1)]
    design = np.column_stack([values for values, _ in columns])
    units = np.array([unit for _, unit in columns], dtype=object)
    ys, y_unit = _whole_numbers(y)
    sqrt_w, sqrt_w_unit = _whole_numbers(weigh(np.ones(len(y)), model))
    weighted = design.T * sqrt_w**2

    # Gauss–Jordan elimination turns [XᵀX, Xᵀy, I] into [I, β, (XᵀX)⁻¹].
    rows = np.column_stack([weighted @ design, weighted @ ys, np.eye(p, dtype=object)])
    for j in range(p):
        rows[j] /= Fraction(rows[j, j])
        for i in set(range(p)) - {j}:
            rows[i] -= rows[i, j] * rows[j]
    beta = rows[:, p]
    variances = rows[:, p + 1 :].diagonal() * (units * sqrt_w_unit) ** 2
    common = math.lcm(*(b.denominator for b in beta))
    scaled = np.array([int(b * common) for b in beta], dtype=object)
    return replace(
        careful,
        coefficients=(beta * units / y_unit).astype(float),
        residuals=((ys * common - design @ scaled) / (common * y_unit)).astype(float),
        # A variance may be too large for a float, but its ratio to QR's never is.
        error_factors=[
            near * math.sqrt(variance / Fraction(near) ** 2)
            for variance, near in zip(variances, careful.error_factors, strict=True)
        ],
    )


def _whole_numbers(values: Floats) -> tuple[Any, int]:
    """Every float is a whole number over a power of two. Put them all over the same one."""
    ratios = [value.as_integer_ratio() for value in values.tolist()]
    unit = max(below for _, below in ratios)
    return np.array([above * (unit // below) for above, below in ratios], dtype=object), unit
