"""Estimate the correlation r."""

import numpy as np

from .choosing import diagnosis, pick
from .plotting import plot

N = 100
CLOUDS = {
    -0.95: "fall from left to right in a narrow band",
    -0.6: "fall from left to right in a wide cloud",
    0: "neither rise nor fall, taken as a whole",
    0.6: "rise from left to right in a wide cloud",
    0.95: "rise from left to right in a narrow band",
}


def correlation(rng):
    r = pick(rng, CLOUDS)
    x, rest = rng.beta(3, 3, (2, N)) - 0.5  # no tails, so that no point stands alone
    remark = (
        " r tells you how close they are to a line, not how steep it is." if r else ""
    )
    if r == 0 and rng.random() < 0.35:
        x = np.linspace(-1, 1, N)
        rest = rng.choice([-1, 1]) * x**2 + 0.4 * rest
        remark = " y does depend on x here, but r measures only a straight-line trend."
    rest -= np.polyval(np.polyfit(x, rest, 1), x)  # so that the sample's r is exact
    y = r * x / x.std() + np.sqrt(1 - r**2) * rest / rest.std()
    x, y = (pick(rng, [1, 4, 20]) * (values + 5 * values.std()) for values in (x, y))
    room = rng.uniform(0, 0.3) * np.ptp(
        y
    )  # so that the same r comes with different tilts
    kinds = {
        value: (
            f"r = {value}".replace("-", "−"),
            f"For that, the points would {cloud}.",
            f"The points {cloud}.{remark}",
        )
        for value, cloud in CLOUDS.items()
    }
    picture = plot("x", x, "y", y, y_range=[y.min() - room, y.max() + room])
    return diagnosis(
        "What is the correlation of these simulated points?", r, kinds, [picture]
    )
