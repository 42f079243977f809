"""Σv, Σuv and √Σv², for columns of any length and in any units."""

import math

import numpy as np

from bestline.maths import Floats

SHORT = 10_000
ONES = np.ones(SHORT)


def dot(u: Floats, v: Floats) -> float:
    """Σ u·v. On a long column `u @ v` starts threads, which stall if the machine is busy."""
    return float(np.vdot(u, v) if len(u) <= SHORT else np.einsum("i,i", u, v))


def total(v: Floats) -> float:
    """Σv. On a short column, Σ v·1 is quicker than `v.sum()`, and never warns of an infinity."""
    return float(np.vdot(v, ONES[: len(v)]) if len(v) <= SHORT else np.einsum("i->", v))


def take_away(v: Floats, b: float, u: Floats) -> Floats:
    """v − b·u. It overwrites u and v, because on long columns new arrays cost more than sums."""
    u *= b
    v -= u
    return v


def length(v: Floats) -> float:
    """√Σv², even where the squares themselves are too large or too small for a float."""
    squares = dot(v, v)
    return math.sqrt(squares) if 1e-250 < squares < 1e250 else float(np.hypot.reduce(abs(v)))
