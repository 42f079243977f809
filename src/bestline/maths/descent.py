"""`descend`: check the settings, send `downhill` on its walk, and say how that went."""

import math
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from bestline.errors import DataError
from bestline.maths import Floats, downhill
from bestline.maths.fitting import fit
from bestline.maths.inputs import finite, number_between, read_only, whole_number
from bestline.maths.result import Fit

MAX_STEPS = 10_000_000
MAX_PATH = 20_000_000  # steps × coefficients
MAX_ROWS_VISITED = 500_000_000  # steps × batch


@dataclass(frozen=True, eq=False, repr=False)
class Descent:
    """A run of gradient descent, made by `descend`. Print it to hear how it went.

    Attributes
    ----------
    path, costs : the coefficients (intercept first) and J, at the start and after each step
    status : "converged", "unfinished" or "diverged"
    stable_rate : above this rate, a descent with full batches blows up
    """

    path: Floats
    costs: Floats
    status: Literal["converged", "unfinished", "diverged"]
    stable_rate: float
    _story: str = field(kw_only=True)

    def __repr__(self) -> str:
        return self._story

    @property
    def coefficients(self) -> Floats:
        """Where the descent ended, intercept first. One that diverged has no answer."""
        if self.status == "diverged":
            raise DataError(self._story)
        return self.path[-1]

    @property
    def intercept(self) -> float:
        """The intercept at the end."""
        return float(self.coefficients[0])

    @property
    def slope(self) -> float:
        """The slope at the end, for a line in one x."""
        if len(self.coefficients) > 2:
            raise DataError("Several predictors have a slope each. Use coefficients.")
        return float(self.coefficients[1])


def descend(
    x: ArrayLike,
    y: ArrayLike,
    rate: float,
    steps: int,
    *,
    start: ArrayLike | None = None,
    momentum: float = 0.0,
    batch: int | None = None,
    standardise: bool = False,
    seed: int = 0,
) -> Descent:
    """Walk downhill on the cost J = SSE/(2n), and keep every step.

    Parameters
    ----------
    x : one column, or a table with a column for each predictor
    rate : each step is this multiple of the gradient
    start : the intercept, then each slope; zeros unless given
    momentum : the share of the last step that is added to the next, from 0 to below 1
    batch : rows used for each step, shuffled on every pass with `seed`; all unless given
    standardise : descend with (x − mean)/sd for each x; the path is still in the data's units

    Examples
    --------
    >>> run = descend([0, 1, 2], [1, 3, 5], rate=0.5, steps=200)
    >>> run.status, round(run.slope, 6)
    ('converged', 2.0)
    """
    rate = number_between(rate, "rate", 0)
    steps = whole_number(steps, "steps", 0, MAX_STEPS)
    momentum = 0.0 if momentum == 0 else number_between(momentum, "momentum", 0, 1)
    best = fit(x, y)
    p = len(best.coefficients)
    start = np.zeros(p) if start is None else finite(start, "start")
    batch = best.n if batch is None else whole_number(batch, "batch", 1, MAX_ROWS_VISITED)
    seed = whole_number(seed, "seed", 0, 2**63) if batch < best.n else 0
    if len(start) != p:
        raise DataError(f"start must be {'two' if p == 2 else p} numbers, the intercept first.")
    if steps * p > MAX_PATH:
        raise DataError(f"steps × coefficients may be up to {MAX_PATH:,}. Take fewer steps.")
    if batch < best.n and steps * batch > MAX_ROWS_VISITED:
        raise DataError(f"steps × batch may be up to {MAX_ROWS_VISITED:,}. Lower one of them.")

    columns = best.x.reshape(best.n, -1)
    centre = columns.mean(axis=0) if standardise else np.zeros(p - 1)
    sd = columns.std(axis=0) if standardise else np.ones(p - 1)
    X = np.column_stack([np.ones(best.n), (columns - centre) / sd])
    beta = np.append(start[0] + start[1:] @ centre, start[1:] * sd)

    settings = X, best.y, beta, rate, momentum, batch, seed
    with np.errstate(over="ignore", invalid="ignore"):  # a run that blows up is cut short later
        if p == 2:
            path = np.fromiter(downhill.walk_line(*settings), float, 2 * (steps + 1)).reshape(-1, 2)
        else:
            path = np.fromiter(downhill.walk(*settings), np.dtype((float, p)), steps + 1)
        path[:, 1:] /= sd  # back to the data's units
        path[:, 0] -= np.einsum("ij,j->i", path[:, 1:], centre)
        path[0] = start
        return _judge(path, best, rate, downhill.stable_rate(X, momentum), batch >= best.n)


def _squared_gaps(path: Floats, best: Fit) -> Floats:
    """At each step, the mean square of the gap between its ŷ and that of least squares."""
    columns = best.x.reshape(best.n, -1)
    means = columns.mean(axis=0)
    R = np.asarray(np.linalg.qr(columns - means, mode="r")) / math.sqrt(best.n)
    off = (path - best.coefficients).T
    return (off[0] + means @ off[1:]) ** 2 + np.sum((R @ off[1:]) ** 2, axis=0)


def _judge(path: Floats, best: Fit, rate: float, stable_rate: float, full: bool) -> Descent:
    """Cut the path short where it can no longer be drawn, and say how it ended."""
    gaps = _squared_gaps(path, best)
    costs = (best.sse / best.n + gaps) / 2  # by Pythagoras, with no visit to the rows
    ordinary = max(costs[0], np.mean(best.y**2))
    drawable = costs / 1e100 <= ordinary
    end = len(path) if drawable.all() else max(int(drawable.argmin()), 1)
    blew_up = end < len(path) or costs[-1] > 1e4 * ordinary
    path, costs, gap = read_only(path[:end]), read_only(costs[:end]), math.sqrt(gaps[end - 1])

    if blew_up or (full and rate > stable_rate):
        story = (
            f"The descent diverged: the rate {rate:g} is too large, so it overshoots further and "
            f"further.\nKeep it {'' if full else 'well '}under the stable rate, {stable_rate:.4g}."
        )
        return Descent(path, costs, "diverged", stable_rate, _story=story)
    intercept, *slopes = path[-1]
    shape, told = "line", f"slope {slopes[0]:.7g}"
    if len(slopes) > 1:
        shape, told = "fit", f"{len(slopes)} slopes"
    place = f"at step {end - 1:,}: intercept {intercept:.7g}, {told}, cost {costs[-1]:.7g}."
    if gap <= 1e-4 * (math.sqrt(best.sst / best.n) or abs(best.y[0]) or math.sqrt(gaps[0])):
        return Descent(path, costs, "converged", stable_rate, _story=f"Converged {place}")
    story = f"Unfinished {place}\nIt is still {gap:.3g} from the least-squares {shape} (RMS, in y)."
    if not full:
        story += f"\nMini-batches only hover around that {shape}; a lower rate hovers closer."
    return Descent(path, costs, "unfinished", stable_rate, _story=story)
