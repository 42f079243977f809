"""Read a quantile plot."""

from statistics import NormalDist

import numpy as np

from .choosing import diagnosis, pick
from .plotting import plot

N = 80
EXPECTED = np.array([NormalDist().inv_cdf((i + 0.5) / N) for i in range(N)])
KINDS = {
    "normal": (
        "Close to normal",
        "Normal residuals would follow the line from end to end, with only small wobbles.",
        "The points follow the line. Small wobbles, mostly at the ends, are only chance.",
    ),
    "high": (
        "A long tail of high values",
        "A long high tail would bend the whole plot upwards, with both ends above the line.",
        "The plot bends upwards. The highest residuals are further out than normal ones would "
        "be, and the lowest are closer in.",
    ),
    "low": (
        "A long tail of low values",
        "A long low tail would bend the whole plot downwards, with both ends below the line.",
        "The plot bends downwards. The lowest residuals are further out than normal ones would "
        "be, and the highest are closer in.",
    ),
    "both": (
        "Long tails on both sides",
        "With two long tails, several points would lie below the line on the left, "
        "and several above it on the right.",
        "The left end falls below the line, and the right end rises above it. "
        "Large misses of both signs are more common than the bell curve allows.",
    ),
    "outlier": (
        "Normal, but for one outlier",
        "With one outlier, a single point would leave the line and all the rest would follow it.",
        "All the points follow the line except one. Look up that reading.",
    ),
}


def quantiles(rng):
    kind = pick(rng, KINDS)
    while True:  # try until the sample is a plain example of its kind
        r = np.sort(sample(rng, kind))
        r -= r.mean()
        slope, intercept = np.polyfit(
            EXPECTED[N // 4 : -N // 4], r[N // 4 : -N // 4], 1
        )
        if is_plain(kind, (r - intercept) / slope - EXPECTED):
            break
    axes = "Expected, in standard deviations", EXPECTED, "Residual, sorted", r
    return diagnosis(
        "This is a quantile plot of simulated residuals. The line follows the middle half of "
        "them. How are the residuals distributed?",
        kind,
        KINDS,
        [plot(*axes, line=(intercept, slope))],
    )


def sample(rng, kind):
    if kind in ("high", "low"):
        return rng.gamma(1.3, size=N) * (1 if kind == "high" else -1)
    if kind == "both":
        return rng.standard_t(2.5, N)
    values = rng.normal(size=N)
    if kind == "outlier":
        values[0] = rng.choice([-1, 1]) * rng.uniform(6, 8)
    return values


def is_plain(kind, gaps):
    """`gaps` are the heights of the points above the line, in standard deviations."""
    if kind in ("normal", "outlier"):
        return np.sum(abs(gaps) > 0.4) == (kind == "outlier")
    left, right = np.median(gaps[:7]), np.median(gaps[-7:])
    if (
        max(abs(gaps[0] - gaps[1]), abs(gaps[-1] - gaps[-2])) > 1
    ):  # it would look like an outlier
        return False
    z = gaps + EXPECTED - np.mean(gaps)
    z /= z.std()
    skew, kurtosis = np.mean(z**3), np.mean(z**4)  # the bell curve has 0 and 3
    return {
        "high": left > 0.6 and right > 1,
        "low": left < -1 and right < -0.6,
        "both": left < -1 and right > 1 and abs(skew) < 0.4 and kurtosis > 4.7,
    }[kind]
