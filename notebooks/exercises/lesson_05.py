import statistics

import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake


def curvature_t(x, y):
    curve = bl.fit(x, y, degree=2)
    return curve.coefficients[2] / curve.std_errors[2]


def leverage(x):
    squares = (x - x.mean()) ** 2
    return 1 / len(x) + squares / squares.sum()


def cooks_distance(x, y, i):
    full = bl.fit(x, y)
    without = bl.fit(np.delete(x, i), np.delete(y, i))
    moved = full.predict(x) - without.predict(x)
    return np.sum(moved**2) / (2 * full.residual_sd**2)


def median_slope(x, y):
    slopes = []
    for i in range(len(x)):
        for j in range(i):
            slopes.append((y[i] - y[j]) / (x[i] - x[j]))
    return np.median(slopes)


def without(x, y, i):
    return bl.fit(np.delete(x, i), np.delete(y, i))


def cook_over_the_others(x, y, i):
    moved = np.delete(bl.fit(x, y).fitted, i) - without(x, y, i).fitted
    return moved @ moved / (2 * bl.fit(x, y).mse)


def pair_slopes(x, y):
    i, j = np.triu_indices(len(x), 1)
    return (y[i] - y[j]) / (x[i] - x[j])


FOUR = np.array([1.0, 2.0, 4.0, 7.0]), np.array([2.0, 7.0, 3.0, 9.5])
FIVE = np.array([1.0, 2.0, 3.0, 4.0, 5.0]), np.array([1.0, 4.0, 3.0, 7.0, 5.0])
SIX = (
    np.array([0.0, 1.0, 3.0, 4.0, 6.0, 12.0]),
    np.array([0.4, 1.1, 2.2, 3.9, 5.0, 19.0]),
)

EXERCISES = [
    Function(
        curvature_t,
        cases=[FIVE, SIX],
        mistakes=[
            Mistake(
                "That is c itself, whose size depends on the units. Divide it by its "
                "standard error.",
                lambda x, y: bl.fit(x, y, degree=2).coefficients[2],
            ),
            Mistake(
                "That is the t value of b. Counting from 0, the squared term is at "
                "position 2.",
                lambda x, y: bl.fit(x, y, degree=2).t_values[1],
            ),
            Mistake(
                "Keep the sign: it tells an arch from a U.",
                lambda x, y: abs(curvature_t(x, y)),
            ),
            Mistake(
                "That is the t value of a. The squared term is last, at position 2.",
                lambda x, y: bl.fit(x, y, degree=2).t_values[0],
            ),
            Mistake(
                "That is the t value of a straight line's slope. Fit with `degree=2`.",
                lambda x, y: bl.fit(x, y).t_values[1],
            ),
            Mistake(
                "Divide by the standard error of c itself, not by the scatter s.",
                lambda x, y: (
                    bl.fit(x, y, degree=2).coefficients[2]
                    / bl.fit(x, y, degree=2).residual_sd
                ),
            ),
        ],
        nudge="The cell above does nearly all of it.",
        hint="Fit with `degree=2`. The coefficients come in the order a, b, c.",
        reasoning="A t value has no units, so the same rule of thumb serves any experiment. "
        "With very few points, compare it with Student's t instead of 3.",
    ),
    Function(
        leverage,
        cases=[(FIVE[0],), (SIX[0],)],
        mistakes=[
            Mistake(
                "Add the 1/n. Even a point at the pivot can lift the whole line.",
                lambda x: leverage(x) - 1 / len(x),
            ),
            Mistake(
                "You divided by the variance. Sxx is the sum of the squared "
                "deviations, not their mean.",
                lambda x: 1 / len(x) + (x - x.mean()) ** 2 / x.var(),
            ),
            Mistake(
                "Measure each x from the mean: the line pivots there, not at zero.",
                lambda x: 1 / len(x) + x**2 / np.sum(x**2),
            ),
            Mistake(
                "Square each deviation on top, too.",
                lambda x: (1 + (x - x.mean()) / x.var()) / len(x),
            ),
            Mistake(
                "Sxx is a sum of squares already. Do not square it again.",
                lambda x: 1 / len(x) + (leverage(x) - 1 / len(x)) / (len(x) * x.var()),
            ),
            Mistake(
                "You divided by the variance. Sxx is the plain sum, with no n − 1.",
                lambda x: 1 / len(x) + (x - x.mean()) ** 2 / x.var(ddof=1),
            ),
        ],
        nudge="The squared deviations appear twice: one by one, and added up.",
        hint="With `squares = (x - x.mean()) ** 2`, Sxx is `squares.sum()`.",
        reasoning="The 1/n is the point's share in the line's height. The other term is its "
        "share in the tilt.",
    ),
    Function(
        cooks_distance,
        cases=[(*FIVE, 4), (*FIVE, 0), (*SIX, 5)],
        mistakes=[
            Mistake(
                "Divide by 2 as well: a line has two coefficients.",
                lambda *point: 2 * cooks_distance(*point),
            ),
            Mistake(
                "Your sum skips point i. Compare the two lines at every x, including "
                "the one left out.",
                cook_over_the_others,
            ),
            Mistake(
                "Take s from the full fit, not from the one without the point.",
                lambda x, y, i: (
                    cooks_distance(x, y, i) * bl.fit(x, y).mse / without(x, y, i).mse
                ),
            ),
            Mistake(
                "Divide by s squared.",
                lambda x, y, i: cooks_distance(x, y, i) * bl.fit(x, y).residual_sd,
            ),
            Mistake(
                "That is the move at point i alone. Add up the squared moves at every x.",
                lambda x, y, i: (
                    (bl.fit(x, y).fitted[i] - without(x, y, i).predict(x[i])) ** 2
                    / (2 * bl.fit(x, y).mse)
                ),
            ),
        ],
        nudge="Make two fits, and ask each to predict at all the original x values.",
        hint="The second is `bl.fit(np.delete(x, i), np.delete(y, i))`.",
        reasoning="Algebra gives the same number without refitting: r²h / (2s²(1 − h)²). "
        "Influence needs both a residual and leverage.",
    ),
    Function(
        median_slope,
        cases=[(np.array([1.0, 2.0, 3.0]), np.array([1.0, 2.0, 9.0])), FOUR, FIVE, SIX],
        mistakes=[
            Mistake(
                "You took the mean of the slopes, which one wild point can drag "
                "anywhere. Take the median.",
                lambda x, y: np.mean(pair_slopes(x, y)),
            ),
            Mistake(
                "You used neighbouring points only. Use every pair.",
                lambda x, y: np.median(np.diff(y) / np.diff(x)),
            ),
            Mistake(
                "A point paired with itself gives 0/0. Let the inner loop run over "
                "`range(i)`.",
                lambda x, y: np.nan,
            ),
            Mistake(
                "With an even number of slopes, the median is half way between the two "
                "middle ones. Use `np.median`.",
                lambda x, y: statistics.median_high(pair_slopes(x, y)),
            ),
            Mistake(
                "With an even number of slopes, the median is half way between the two "
                "middle ones. Use `np.median`.",
                lambda x, y: statistics.median_low(pair_slopes(x, y)),
            ),
            Mistake(
                "The middle of a list is its median only once it is sorted. Use `np.median`.",
                lambda x, y: pair_slopes(x, y)[len(pair_slopes(x, y)) // 2],
            ),
            Mistake(
                "Those are the pairs with the first point only. Is `return` inside the "
                "outer loop?",
                lambda x, y: np.median(pair_slopes(x, y)[: len(x) - 1]),
            ),
            Mistake(
                "That is the first pair alone. Is `return` inside the loop?",
                lambda x, y: pair_slopes(x, y)[0],
            ),
            Mistake(
                "That is the last pair alone. Make the list once, before the loops, "
                "and append to it.",
                lambda x, y: pair_slopes(x, y)[-1],
            ),
            Mistake(
                "Put brackets round both differences, before you divide.",
                lambda x, y: np.median(
                    [y[j] - y[i] / x[j] - x[i] for j in range(len(x)) for i in range(j)]
                ),
            ),
            Mistake(
                "Put brackets round both differences, before you divide.",
                lambda x, y: np.median(
                    [y[j] - y[i] / x[j] - x[i] for i in range(len(x)) for j in range(i)]
                ),
            ),
            Mistake(
                "The last point is left out. `range(n)` already stops at n − 1.",
                lambda x, y: median_slope(x[:-1], y[:-1]),
            ),
        ],
        nudge="Gather a slope for each pair in a list, then use `np.median`.",
        hint="`for i in range(len(x)):` and, inside it, `for j in range(i):` visits each "
        "pair once.",
        reasoning="The median holds while more than half of the pairs are clean, which allows "
        "up to about 29 % of the points to be wild.",
    ),
    Choice(
        "awkward_reading",
        right="a",
        wrong={
            "b": "Cook's distance says that a point matters, not that it is wrong. It may be "
            "the only one to show where the line stops holding.",
            "c": "Keeping it is right, but your reader should know that the result leans on "
            "one reading.",
            "d": "That invents a measurement, and shrinks the standard error with it.",
        },
        nudge="Do you have a reason that does not come from the fit?",
        hint="What would you want to be told, if you were going to rely on the result?",
        reasoning="With no outside reason, the reading stays. Showing both fits lets the "
        "reader see whether your conclusion depends on it.",
    ),
]
