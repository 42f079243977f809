"""Σuv and √Σv², for columns of any length and in any units."""

import math

import numpy as np

from bestline.maths import Floats


def dot(u: Floats, v: Floats) -> float:
    """Σ u·v. On a long column `u @ v` starts threads, which stall if the machine is busy."""
    return float(np.vdot(u, v) if len(u) <= 10_000 else np.einsum("i,i", u, v))


def take_away(v: Floats, b: float, u: Floats) -> Floats:
    """v − b·u. It overwrites u and v, because on long columns new arrays cost more than sums."""
    u *= b
    v -= u
    return v


def length(v: Floats) -> float:
    """√Σv², even where the squares themselves are too large or too small for a float."""
    squares = dot(v, v)
    return math.sqrt(squares) if 1e-250 < squares < 1e250 else float(np.hypot.reduce(abs(v)))
