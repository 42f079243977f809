import statistics

import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake, Number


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


def hidden_mistake():
    x = np.array([1, 2, 3, 4, 20])
    h = 1 / 5 + (20 - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2)
    answer = 5 - 5 * h  # the point rises by 5, and the line rises by 5h
    return answer


water = np.array(
    [27, 27, 25, 24, 22, 23, 24, 24, 23, 18, 18, 17, 18, 19, 18, 18, 19, 19, 20, 20, 20]
)
loss = np.array(
    [42, 37, 37, 28, 18, 18, 19, 20, 15, 14, 14, 13, 11, 12, 8, 7, 8, 8, 9, 15, 15]
)


def slope_without_one_day():
    day = np.argmax(bl.fit(water, loss).cooks_distance)
    answer = bl.fit(np.delete(water, day), np.delete(loss, day)).slope
    return answer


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
            Mistake(
                "A line has only two coefficients. Fit a parabola, with `degree=2`.",
                lambda x, y: bl.fit(x, y).coefficients[2],
            ),
            Mistake(
                "Counting from 0, the three coefficients are at positions 0, 1 and 2.",
                lambda x, y: bl.fit(x, y, degree=2).coefficients[3],
            ),
            Mistake(
                "That is the t value of all three coefficients. Pick out the last.",
                lambda x, y: bl.fit(x, y, degree=2).t_values,
            ),
        ],
        nudge="Fit a parabola. Then compare c with its own standard error.",
        hint="Fit with `degree=2`. Counting from 0, c is at position 2 of both arrays.",
        reasoning="A t value has no units, so the same rule serves any experiment. "
        "With very few points, compare it with Student's t instead of 3.",
    ),
    Function(
        leverage,
        cases=[(FIVE[0],), (SIX[0],)],
        mistakes=[
            Mistake(
                "Add the 1/n. Even a point at the mean of x can lift the whole line.",
                lambda x: leverage(x) - 1 / len(x),
            ),
            Mistake(
                "You divided by the variance. Sxx is the sum of the squared "
                "deviations, not their mean.",
                lambda x: 1 / len(x) + (x - x.mean()) ** 2 / x.var(),
            ),
            Mistake(
                "Measure each x from the mean: the line tilts about the mean, not about zero.",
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
            Mistake(
                "Put brackets around `2 * s**2`. Without them, Python multiplies by s².",
                lambda x, y, i: cooks_distance(x, y, i) * bl.fit(x, y).mse ** 2,
            ),
            Mistake(
                "A move is the gap between the two lines. You used the measured y.",
                lambda x, y, i: (
                    np.sum((y - without(x, y, i).predict(x)) ** 2)
                    / (2 * bl.fit(x, y).mse)
                ),
            ),
        ],
        nudge="Make two fits, and ask each to predict at all the original x values.",
        hint="The second is `bl.fit(np.delete(x, i), np.delete(y, i))`.",
        reasoning="Algebra gives the same number without refitting: r²h / (2s²(1 − h)²). "
        "So a point moves the line only if it has both a residual and leverage.",
    ),
    Function(
        median_slope,
        cases=[(np.array([1.0, 2.0, 3.0]), np.array([1.0, 2.0, 9.0])), FOUR, FIVE, SIX],
        mistakes=[
            Mistake(
                "You took the mean of the slopes, which one outlier can change by any "
                "amount. Take the median.",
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
        reasoning="This works if more than half of the pairs have no outlier. That "
        "allows up to about 29 % of the points to be outliers.",
    ),
    Choice(
        "awkward_reading",
        right="a",
        wrong={
            "b": "Cook's distance says that a point matters, not that it is wrong. It may be "
            "the only one to show where the line stops holding.",
            "c": "Keeping it is right, but your reader should know that the result depends on "
            "one reading.",
            "d": "That invents a measurement, and shrinks the standard error with it.",
        },
        nudge="Do you have a reason that does not come from the fit?",
        hint="What would you want to be told, if you were going to rely on the result?",
        reasoning="With no outside reason, the reading stays. Showing both fits lets the "
        "reader see whether your conclusion depends on it.",
    ),
    Choice(
        "one_faulty_plot",
        right="c",
        wrong={
            "a": "Chance makes short waves and groups. A curve would bend the whole "
            "band, and would stay when you cover a few points.",
            "b": "Some point has to be the furthest from zero. In B it is hardly "
            "further than the next few. An outlier is far from all the others.",
            "d": "Cover two or three points in D, and no bend is left. A curve would move "
            "the whole band.",
        },
        nudge="Look at the middle of each band, and then at its width.",
        hint="In each plot, compare the left third with the right third.",
        reasoning="In C the scatter is several times larger on the left than on the right. "
        "A funnel can open in either direction. All the shapes in A, B and D are chance.",
    ),
    Number(
        hidden_mistake,
        mistakes=[
            Mistake(
                "That would be right if the line stayed still. But the line rises too.",
                5,
            ),
            Mistake(
                "That is how far the line rises. The residual is the gap between the point "
                "and the line.",
                5 * 0.984,
            ),
            Mistake(
                "That is the leverage. Use it to find how far the line rises.", 0.984
            ),
            Mistake("That is for a mistake of 1. This mistake is 5.", 0.016),
            Mistake("The leverage also has the term 1/n.", 5 * (1 - 0.784)),
            Mistake(
                "That allows for the rise of the mean, but the line also tilts.",
                5 * 0.8,
            ),
            Mistake(
                "That uses the average leverage, 2/n. This point has much more.",
                5 * 0.6,
            ),
        ],
        between=(0.075, 0.1),  # the leverage may be rounded to 0.98 on the way
        nudge="The point rises by 5. How far does the line rise at that point?",
        hint="The mean of x is 6, and Sxx is 250. The line rises by 5 times the leverage.",
        reasoning="The leverage is 0.984, so the line follows the point almost all the way. "
        "You would not notice the mistake. Repeat a distant reading, or add one between.",
    ),
    Number(
        slope_without_one_day,
        unit="parts per thousand for each degree",
        digits=3,
        mistakes=[
            Mistake(
                "That is the slope with all the days. Leave one out, and fit again.",
                lambda: bl.fit(water, loss).slope,
            ),
            Mistake(
                "You left out the day with the largest residual. Another day moves the line "
                "more, because it has more leverage.",
                lambda: without(water, loss, 2).slope,
            ),
            Mistake(
                "You left out the second day. Positions start at 0, so give `np.delete` "
                "exactly what `np.argmax` gave you.",
                lambda: without(water, loss, 1).slope,
            ),
            Mistake(
                "That is the largest Cook's distance. Leave that day out, and give the slope.",
                lambda: bl.fit(water, loss).cooks_distance.max(),
            ),
            Mistake(
                "That is the change in the slope. Give the new slope itself.",
                lambda: bl.fit(water, loss).slope - slope_without_one_day(),
            ),
            Mistake(
                "The temperature is x, so it comes first in `bl.fit`.",
                lambda: without(loss, water, 0).slope,
            ),
        ],
        nudge="Which measure says how far the line moves when a point is left out?",
        hint="The day is `np.argmax(bl.fit(water, loss).cooks_distance)`. Delete it from "
        "both arrays.",
        reasoning="The first day moves the line most, although the third has the largest "
        "residual. With all the days the slope is 2.82 ± 0.36, so the change is less than one "
        "standard error. Now plot the residuals: they form a U, which matters more.",
    ),
]
