"""Gradient descent on the cost J = SSE/(2n), as in lessons 10 and 11.

A walk never ends. `yield` hands each position to `descend`, which takes as many as were asked for.
"""

from collections.abc import Iterator
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from bestline.maths import Floats


def walk(
    X: Floats, y: Floats, beta: Floats, rate: float, momentum: float, batch: int, seed: int
) -> Iterator[Floats]:
    """β at the start and after every step, for any number of columns."""
    n, v = len(y), np.zeros(len(beta))
    H, Xt_y = X.T @ X / n, X.T @ y / n
    # An endless supply of batches. Each `next` gives the row numbers of one batch.
    batches = (rows for several in shuffled(n, batch, seed) for rows in several)
    while True:
        yield beta
        if batch < n:  # a mini-batch: use only some of the rows
            rows = next(batches)
            gradient = X[rows].T @ (X[rows] @ beta - y[rows]) / batch  # Xᵀ(ŷ − y)/n
        else:
            gradient = H @ beta - Xt_y  # the same for all the rows, with the bracket multiplied out
        v = momentum * v - rate * gradient
        beta = beta + v


def walk_line(
    X: Floats, y: Floats, beta: Floats, rate: float, momentum: float, batch: int, seed: int
) -> Iterator[float]:
    """The intercept and slope of a line, at the start and after every step.

    The gradient is the mean of ŷ − y and the mean of (ŷ − y)·x. Put in ŷ = a + b·x, and
    these need only the means of x, y, x² and xy. That is over ten times as quick as arrays.
    """
    a, b = beta.tolist()  # where the descent starts
    v_a = v_b = 0.0
    # One turn for each step. In lesson 10, the four means are the same at every turn.
    for mean_x, mean_y, mean_xx, mean_xy in four_means(X[:, 1], y, batch, seed):
        yield a
        yield b
        dJ_da = a + b * mean_x - mean_y
        dJ_db = a * mean_x + b * mean_xx - mean_xy
        v_a = momentum * v_a - rate * dJ_da  # in lesson 10 the momentum is 0
        v_b = momentum * v_b - rate * dJ_db
        a += v_a
        b += v_b


def four_means(x: Floats, y: Floats, batch: int, seed: int) -> Iterator[tuple[float, ...]]:
    """The means of x, y, x² and xy, for one batch after another."""
    columns = np.array([x, y, x * x, x * y])
    if batch >= len(y):
        return repeat(tuple(columns.mean(axis=1).tolist()))
    means = (columns.take(rows, axis=1).mean(axis=2) for rows in shuffled(len(y), batch, seed))
    return chain.from_iterable(zip(*several.tolist(), strict=True) for several in means)


def shuffled(n: int, batch: int, seed: int) -> Iterator[NDArray[np.intp]]:
    """Tables of row numbers, with a line for each batch. Each pass visits every row once."""
    rng, queue = np.random.default_rng(seed), np.arange(0)
    passes = np.tile(np.arange(n), (5000 // n + 1, 1))  # for a small table, several at a time
    while True:
        # Rows left over wait for the next pass: a very small batch would take a wild step.
        queue = np.concatenate([queue, rng.permuted(passes, axis=1).ravel()])
        now, queue = np.split(queue, [len(queue) // batch * batch])
        yield now.reshape(-1, batch)


def stable_rate(X: Floats, momentum: float) -> float:
    """Above this rate a descent diverges: 2/λmax, or 2(1 + γ)/λmax with a momentum of γ."""
    H = X.T @ X / len(X)
    steepest = np.linalg.eigvalsh(H)[-1]  # the eigenvalues come in rising order
    return float(2 * (1 + momentum) / steepest)
