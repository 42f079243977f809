"""Diagnose a gradient descent from its cost curve. Each curve is a real run."""

import numpy as np

from .choosing import diagnosis, pick
from .plotting import plot

KINDS = {
    "arrived": (
        "It has arrived",
        "If it had arrived, the cost and the intercept would both be level at the end.",
        "The cost is level, and the intercept has stopped moving too. More steps would change "
        "nothing.",
    ),
    "slow": (
        "The rate is far too small",
        "With a rate far too small, the cost would fall gently from the very first step, "
        "with no sudden drop.",
        "The cost falls gently from the first step, and is still falling at the last. "
        "Try a rate ten times larger.",
    ),
    "diverging": (
        "The rate is too large",
        "With too large a rate, the cost would grow.",
        "The cost grows. Each step jumps across the valley, and lands higher on the other side. "
        "Use a smaller rate.",
    ),
    "creeping": (
        "The cost looks flat, but the line is still moving",
        "In that case the cost would drop and then look level, while the intercept kept changing.",
        "The cost dropped quickly to the floor of the valley, but the intercept is still moving "
        "along that floor. A flat cost does not prove that a descent has arrived.",
    ),
}


def descent(rng):
    kind, steps = pick(rng, KINDS), pick(rng, [40, 60, 80])
    x = np.linspace(-1.5, 1.5, 20) + (
        rng.uniform(3.8, 4.5) if kind == "creeping" else 0.3
    )
    plainest = {
        "creeping": -1,
        "diverging": 1,
    }  # the sign of the intercept that shows it best
    sign = plainest.get(kind, rng.choice([-1, 1]))
    intercept = sign * rng.uniform(3, 4.5)
    y = intercept + rng.uniform(2.5, 3.5) * x + rng.normal(0, 0.5, len(x))
    steepest = np.linalg.eigvalsh([[1, x.mean()], [x.mean(), np.mean(x**2)]])[-1]
    rates = {  # in units of 1 / steepest, above 2 of which a descent diverges
        "arrived": rng.uniform(22, 32) / steps,
        "slow": rng.uniform(0.2, 0.5) / steps,
        "diverging": 2 + rng.uniform(1.5, 2.5) / steps,
        "creeping": rng.uniform(42, 55) / steps,
    }
    costs, intercepts = run(x, y, rates[kind] / steepest, steps)
    step = np.arange(steps + 1)
    return diagnosis(
        "Gradient descent is fitting a line to simulated data. How is it going?",
        kind,
        KINDS,
        [
            plot("Step", step, "Cost J", costs, y_range=[0, costs.max()], joined=True),
            plot("Step", step, "Intercept a", intercepts, joined=True),
        ],
    )


def run(x, y, rate, steps):
    a, b, history = 0.0, 0.0, []
    for _ in range(steps + 1):
        miss = a + b * x - y
        history.append((np.mean(miss**2) / 2, a))
        a, b = a - rate * miss.mean(), b - rate * (miss * x).mean()
    return np.transpose(history)
