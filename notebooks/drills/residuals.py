"""Name the fault in a residual plot."""

import numpy as np

from .choosing import diagnosis, pick
from .plotting import plot

N = 60
KINDS = {
    "curve": (
        "A curve",
        "A curve would show against x, as an arch or a U.",
        "Against x, both ends lie on one side of zero and the middle lies on the other. "
        "A straight line is the wrong shape for these data.",
    ),
    "funnel": (
        "A funnel",
        "In a funnel, the scatter would be much wider at one end of x than at the other.",
        "The scatter is much wider at one end of x. "
        "The precise points should count for more than the others: use weights.",
    ),
    "drift": (
        "Drift",
        "Drift would show in the run order, as a steady rise or fall.",
        "Nothing shows against x, but the residuals move steadily in the run order. "
        "Something changed during the experiment.",
    ),
    "outlier": (
        "An outlier",
        "An outlier would be one point alone, several times further from zero than most.",
        "One point lies far from all the others. Find out why before you remove it.",
    ),
    "nothing": (
        "Nothing",
        "With nothing wrong, both plots would be level bands of even width, with no point far out.",
        "Both plots are level bands of even width. Chance alone makes small clumps and gaps.",
    ),
}


def residuals(rng):
    fault = pick(rng, KINDS)
    while (
        True
    ):  # chance can hide the fault or add another, so try until only the one is plain
        x, order, r = experiment(rng, fault)
        strengths = signs(x, order, r)
        if strengths.pop(fault, np.inf) > 5.5 and max(strengths.values()) < 1.3:
            break
    r = r * pick(rng, [0.1, 0.3, 1, 4])
    look = {"y_range": [-abs(r).max(), abs(r).max()], "line": (0, 0)}
    return diagnosis(
        "A line was fitted to simulated readings, which were taken in a random order of x. "
        "Here are its residuals, twice. What is wrong?",
        fault,
        KINDS,
        [
            plot("x", x, "Residual", r, **look),
            plot("Run order", order, "Residual", r, **look),
        ],
    )


def experiment(rng, fault):
    """x, the run order, and the residuals from the best line."""
    u = np.linspace(-1, 1, N) + rng.uniform(-0.015, 0.015, N)
    order, errors, sign = (
        rng.permutation(N) + 1,
        rng.normal(size=N),
        rng.choice([-1, 1]),
    )
    while (
        max(signs(u, order, errors).values()) > 1.3
    ):  # a strong fault would mask a weak one
        errors = rng.normal(size=N)
    if fault == "curve":
        errors += sign * rng.uniform(4.5, 8) * u**2
    elif fault == "funnel":
        errors *= 1.08 + sign * u
    elif fault == "drift":
        errors += sign * rng.uniform(5, 8) * order / N
    elif fault == "outlier":
        errors[rng.integers(8, N - 8)] = sign * rng.uniform(7.5, 10)
    x = (u + 1.1) * pick(rng, [5, 20, 50])
    return x, order, errors - np.polyval(np.polyfit(x, errors, 1), x)


def signs(x, order, r):
    """How strongly each fault shows. Chance gives about 1, and almost never 5."""

    def t_value(a, b):
        correlation = np.corrcoef(a, b)[0, 1]
        return abs(correlation) * np.sqrt((N - 2) / (1 - correlation**2))

    second, largest = np.sort(abs(r))[-2:]
    return {
        "curve": t_value((x - x.mean()) ** 2, r),
        "funnel": t_value(x, abs(r)),
        "drift": t_value(order, r),
        "outlier": max(7 * (largest / second - 1), largest / r.std() - 1.5),
    }
