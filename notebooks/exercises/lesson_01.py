import statistics

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake, Number


def mean(values):
    return sum(values) / len(values)


def ssd(xs, ys, x_centre, y_centre):
    total = 0
    for x, y in zip(xs, ys, strict=True):
        total += (x - x_centre) * (y - y_centre)
    return total


def best_line(points):
    xs, ys = [], []
    for x, y in points:
        xs.append(x)
        ys.append(y)
    x_mean, y_mean = mean(xs), mean(ys)
    slope = ssd(xs, ys, x_mean, y_mean) / ssd(xs, xs, x_mean, x_mean)
    intercept = y_mean - slope * x_mean
    return slope, intercept


def r_squared(ys, predictions):
    y_mean = mean(ys)
    sse, sst = 0, 0
    for y, prediction in zip(ys, predictions, strict=True):
        sse += (y - prediction) ** 2
        sst += (y - y_mean) ** 2
    return 1 - sse / sst


def recursive_ssd(xs, ys, x_centre, y_centre):
    if len(xs) != len(ys):
        raise ValueError("xs and ys have different lengths")
    if len(xs) == 0:
        return 0
    first = (xs[0] - x_centre) * (ys[0] - y_centre)
    return first + recursive_ssd(xs[1:], ys[1:], x_centre, y_centre)


def dye_residual():
    dye = [(0, 2.1), (2, 5.0), (4, 9.0), (6, 12.6), (8, 17.3), (10, 21.0), (12, 24.7)]
    line = bl.best_line(dye)
    predicted = line.intercept + line.slope * 6
    answer = 12.6 - predicted
    return answer


def with_slope(rule):
    """A best_line that gets its slope by `rule`, and its intercept rightly."""

    def line(points):
        xs, ys = zip(*points, strict=True)
        slope = rule(xs, ys, mean(xs), mean(ys))
        return slope, mean(ys) - slope * mean(xs)

    return line


def plus_sign(points):
    slope, intercept = best_line(points)
    return slope, intercept + 2 * slope * mean([x for x, y in points])


def spread(values, ys):
    return ssd(values, values, mean(ys), mean(ys))


def as_far_as_the_shorter(xs, ys, x_centre, y_centre):
    n = min(len(xs), len(ys))
    return ssd(xs[:n], ys[:n], x_centre, y_centre)


def terms(xs, ys, p, q):
    return [(x - p) * (y - q) for x, y in zip(xs, ys, strict=True)]


def with_intercept(rule):
    """A best_line that gets its slope rightly, and its intercept by `rule`."""

    def line(points):
        xs, ys = zip(*points, strict=True)
        slope = best_line(points)[0]
        return slope, rule(slope, mean(xs), mean(ys))

    return line


SUMS = [
    ([1, 2], [3, 5], 1, 2),
    ([1, 2, 3, 4, 5], [1, 4, 3, 7, 5], 3, 4),
    ([1.2, 1.3, 3.2], [2.4, 2.6, 6.7], 1.9, 3.9),
    ([0, 4, 5], [7, -1, 2], 0, 0),
]

EXERCISES = [
    Function(
        mean,
        cases=[([1, 2],), ([1.2, 1.3, 3.2],), ([-4, 0, 1, 10],), ([7],)],
        mistakes=[
            Mistake("That is the total. Divide it by the number of values.", sum),
            Mistake(
                "`//` rounds down. Divide with a single `/`.",
                lambda v: sum(v) // len(v),
            ),
            Mistake(
                "That works for three values only. Use `len(values)`.",
                lambda v: sum(v) / 3,
            ),
            Mistake(
                "You divided by n − 1. A mean divides by n.",
                lambda v: sum(v) / (len(v) - 1),
            ),
            Mistake(
                "That is the middle value, the median. Add all the values, and divide "
                "by their number.",
                statistics.median,
            ),
            Mistake(
                "That works for two values only. Divide by `len(values)`.",
                lambda v: sum(v) / 2,
            ),
            Mistake(
                "That is half way between the ends. A mean uses every value.",
                lambda v: (min(v) + max(v)) / 2,
            ),
            Mistake(
                "You added the positions, 0, 1, 2 and so on. Add the values themselves.",
                lambda v: sum(range(len(v))) / len(v),
            ),
            Mistake(
                "The first value is left out. Positions start at 0.",
                lambda v: sum(v[1:]) / len(v),
            ),
            Mistake(
                "The last value is left out. `range(n)` already stops at n − 1.",
                lambda v: sum(v[:-1]) / len(v),
            ),
        ],
        nudge="Add the values up, and divide by how many there are.",
        hint="Python has `sum(values)` and `len(values)`. Remember to `return` the result.",
        reasoning="The mean is the total divided by the count. Using `len` makes it work for a "
        "list of any length.",
    ),
    Function(
        ssd,
        cases=SUMS,
        mistakes=[
            Mistake(
                "You worked out the means yourself. Use the centres that are passed "
                "in: they need not be means.",
                lambda xs, ys, p, q: ssd(xs, ys, mean(xs), mean(ys)),
            ),
            Mistake(
                "That is a covariance. `ssd` is the plain sum, with no division.",
                lambda xs, ys, p, q: ssd(xs, ys, p, q) / (len(xs) - 1),
            ),
            Mistake(
                "You squared the deviation of x. Multiply it by the deviation of y instead.",
                lambda xs, ys, p, q: ssd(xs, xs, p, p),
            ),
            Mistake(
                "That is the first term alone. Is your `return` inside the loop?",
                lambda xs, ys, p, q: ssd(xs[:1], ys[:1], p, q),
            ),
            Mistake(
                "That is the last term alone. Add each term to the total with `+=`.",
                lambda xs, ys, p, q: ssd(xs[-1:], ys[-1:], p, q),
            ),
            Mistake(
                "Two loops pair every x with every y. Use one loop, with `zip`.",
                lambda xs, ys, p, q: sum((x - p) * (y - q) for x in xs for y in ys),
            ),
            Mistake(
                "Do not square the products. With the same list twice, they are "
                "squares already.",
                lambda xs, ys, p, q: sum(t**2 for t in terms(xs, ys, p, q)),
            ),
            Mistake(
                "Keep the signs, with no `abs`. A negative product shows a falling line.",
                lambda xs, ys, p, q: sum(map(abs, terms(xs, ys, p, q))),
            ),
            Mistake(
                "That is the mean of the products. `ssd` is their sum, with no division.",
                lambda xs, ys, p, q: mean(terms(xs, ys, p, q)),
            ),
            Mistake(
                "Put brackets round each deviation, before you multiply.",
                lambda xs, ys, p, q: sum(
                    x - p * y - q for x, y in zip(xs, ys, strict=True)
                ),
            ),
            Mistake(
                "You added the squares of the two deviations. Multiply one deviation "
                "by the other.",
                lambda xs, ys, p, q: ssd(xs, xs, p, p) + ssd(ys, ys, q, q),
            ),
            Mistake(
                "The first point is left out. Positions start at 0.",
                lambda xs, ys, p, q: ssd(xs[1:], ys[1:], p, q),
            ),
            Mistake(
                "The last point is left out. `range(n)` already stops at n − 1.",
                lambda xs, ys, p, q: ssd(xs[:-1], ys[:-1], p, q),
            ),
            Mistake(
                "Every sum is 1 too large. Start the total at 0.",
                lambda *data: ssd(*data) + 1,
            ),
            Mistake(
                "`for x, y in xs, ys` does not make pairs. Use `zip(xs, ys)`.",
                lambda xs, ys, p, q: sum((x - p) * (y - q) for x, y in (xs, ys)),
            ),
        ],
        nudge="It is the Sxy column of the table: a product for each point, added up.",
        hint="Start with `total = 0`. Inside `for x, y in zip(xs, ys):` add one "
        "product to the total. Return the total after the loop.",
        reasoning="With the same list twice, each product is a square, so this one "
        "function gives Sxx, Sxy and Syy. `strict=True` makes `zip` refuse unequal lists.",
    ),
    Function(
        best_line,
        cases=lambda: [
            ([(0, 1), (2, 7)],),
            ([(1.2, 2.4), (1.3, 2.6), (3.2, 6.7)],),
            ([(1, 1), (2, 4), (3, 3), (4, 7), (5, 5)],),
            ([(x, y) for x, y in bl.load("ozone").to_numpy().tolist()],),
        ],
        mistakes=[
            Mistake(
                "The right numbers, in the other order. Return the slope first.",
                lambda points: best_line(points)[::-1],
            ),
            Mistake(
                "The slope is right. The intercept is ȳ minus slope × x̄, not plus.",
                plus_sign,
            ),
            Mistake(
                "You divided by Syy. The slope is Sxy divided by Sxx.",
                with_slope(lambda xs, ys, p, q: ssd(xs, ys, p, q) / ssd(ys, ys, q, q)),
            ),
            Mistake(
                "The division is the wrong way round. Sxy goes on top.",
                with_slope(lambda xs, ys, p, q: ssd(xs, xs, p, p) / ssd(xs, ys, p, q)),
            ),
            Mistake(
                "x and y are swapped. Each point is (x, y).",
                lambda points: best_line([(y, x) for x, y in points]),
            ),
            Mistake(
                "The slope is right. In the intercept the means are swapped: it is ȳ − "
                "slope × x̄.",
                with_intercept(lambda b, p, q: p - b * q),
            ),
            Mistake(
                "The slope is right. The intercept needs no brackets: it is ȳ − slope × x̄.",
                with_intercept(lambda b, p, q: (q - b) * p),
            ),
            Mistake(
                "Measure the deviations from the means, not from zero.",
                with_slope(lambda xs, ys, p, q: ssd(xs, ys, 0, 0) / ssd(xs, xs, 0, 0)),
            ),
            Mistake(
                "Sxx is a sum of squares already. Do not square it again.",
                with_slope(
                    lambda xs, ys, p, q: ssd(xs, ys, p, q) / ssd(xs, xs, p, p) ** 2
                ),
            ),
            Mistake(
                "That is the slope between the two ends. Use every point: Sxy divided by Sxx.",
                with_slope(lambda xs, ys, p, q: (ys[-1] - ys[0]) / (xs[-1] - xs[0])),
            ),
            Mistake(
                "In Sxx, both lists are the x values, and both centres are their mean.",
                with_slope(lambda xs, ys, p, q: ssd(xs, ys, p, q) / ssd(xs, ys, p, p)),
            ),
        ],
        nudge="Find the two means, then the two sums, then the slope, then the intercept.",
        hint="Sxy is `ssd(xs, ys, x_mean, y_mean)`, and Sxx is "
        "`ssd(xs, xs, x_mean, x_mean)`. The intercept is `y_mean - slope * x_mean`.",
        reasoning="The sums set the tilt. The intercept then lifts the line until it "
        "passes through the point of means.",
    ),
    Function(
        r_squared,
        cases=[
            ([0, 1, 5], [-0.5, 2, 4.5]),
            ([1, 4, 3, 7, 5], [1.8, 2.9, 4.0, 5.1, 6.2]),
            ([1, 4, 3, 7, 5], [1, 2, 3, 4, 5]),
        ],
        mistakes=[
            Mistake(
                "That is SSE/SST, the share that is not explained. Subtract it from 1.",
                lambda ys, ps: 1 - r_squared(ys, ps),
            ),
            Mistake(
                "Your SST adds up y². It should add up the squared deviations from ȳ.",
                lambda ys, ps: (
                    1 - (1 - r_squared(ys, ps)) * spread(ys, ys) / ssd(ys, ys, 0, 0)
                ),
            ),
            Mistake(
                "That ratio equals R² for the best line only. 1 − SSE/SST works for any line.",
                lambda ys, ps: spread(ps, ys) / spread(ys, ys),
            ),
            Mistake(
                "That formula (the squared correlation) equals R² for the best line "
                "only. Use 1 − SSE/SST.",
                lambda ys, ps: statistics.correlation(ys, ps) ** 2,
            ),
            Mistake(
                "In SST, use the mean of the measured values, not of the predictions.",
                lambda ys, ps: (
                    1 - (1 - r_squared(ys, ps)) * spread(ys, ys) / spread(ys, ps)
                ),
            ),
            Mistake(
                "SST measures the spread of the measured values, not of the predictions.",
                lambda ys, ps: (
                    1 - (1 - r_squared(ys, ps)) * spread(ys, ys) / spread(ps, ys)
                ),
            ),
            Mistake(
                "Square each residual and each deviation. Do not use `abs`.",
                lambda ys, ps: (
                    1
                    - sum(abs(y - p) for y, p in zip(ys, ps, strict=True))
                    / sum(abs(y - mean(ys)) for y in ys)
                ),
            ),
            Mistake(
                "That is the SSE. Divide it by the SST, and subtract the result from 1.",
                lambda ys, ps: (1 - r_squared(ys, ps)) * spread(ys, ys),
            ),
            Mistake(
                "Only the last point counts. In the loop, add to each total with `+=`.",
                lambda ys, ps: 1 - (ys[-1] - ps[-1]) ** 2 / (ys[-1] - mean(ys)) ** 2,
            ),
            Mistake(
                "Only the first point counts. Is `return` inside the loop?",
                lambda ys, ps: 1 - (ys[0] - ps[0]) ** 2 / (ys[0] - mean(ys)) ** 2,
            ),
        ],
        nudge="Both sums add up squared misses: the line's for SSE, the mean's for SST.",
        hint="Loop with `for y, p in zip(ys, predictions):`. Add `(y - p) ** 2` to the "
        "SSE. For the SST, put the mean of `ys` in place of `p`.",
        reasoning="SSE/SST is the share of the squares that remains, and R² is the "
        "rest. You do not need x, because the predictions already contain it. "
        "Predictions that do worse than the mean would make R² negative.",
    ),
    Choice(
        "what_r_squared_says",
        right="b",
        wrong={
            "a": "A slight curve can have an R² that is just as high. Only the "
            "residuals can show you the shape, and these may even show a small bend.",
            "c": "R² does not count hits. Look at the residuals: not one is zero.",
            "d": "R² does not say how right the slope is. A ruler that read 10 % too "
            "long would change the slope by 10 %, and leave R² exactly as it is.",
        },
        nudge="Look at what goes into the formula. What is compared with what?",
        hint="SSE measures the misses. SST measures how much y varies.",
        reasoning="R² compares the squared misses with the whole variation in y, and does "
        "nothing else. Whether the shape is right, and how sure the slope is, are "
        "separate questions.",
    ),
    Function(
        recursive_ssd,
        cases=[([], [], 0, 0), *SUMS, ([], [1.3, 2.4], 0, 0), ([1, 2], [3], 0, 0)],
        mistakes=[
            Mistake(
                "The sums are right, but unequal lists get a number too. Compare the "
                "lengths first, and raise `ValueError` if they differ.",
                as_far_as_the_shorter,
            ),
            Mistake(
                "An empty `xs` gives 0 even when `ys` has values left. Compare the "
                "lengths first.",
                lambda xs, ys, p, q: recursive_ssd(xs, ys, p, q) if xs else 0,
            ),
            Mistake(
                "Every sum is 1 too large. The sum of no terms is 0.",
                lambda xs, ys, p, q: recursive_ssd(xs, ys, p, q) + 1,
            ),
            Mistake(
                "That is the first term alone. Add the result of the call on the rest.",
                lambda xs, ys, p, q: (
                    recursive_ssd(xs, ys, p, q) and ssd(xs[:1], ys[:1], p, q)
                ),
            ),
            Mistake(
                "Every sum is 0. Add the first product to the result of the call on the rest.",
                lambda *data: 0 * recursive_ssd(*data),
            ),
        ],
        recursive=True,
        nudge="Deal with the two cases that need no arithmetic first.",
        hint="After those, return the first product plus "
        "`recursive_ssd(xs[1:], ys[1:], x_centre, y_centre)`.",
        reasoning="Each call shortens both lists by one, so it must reach the empty case. "
        "Python allows only about a thousand nested calls, so for real data use the loop.",
    ),
    Choice(
        "least_squares_by_eye",
        right="c",
        wrong={
            "a": "Line A hits three points, but all its other residuals are positive. "
            "The residuals of the best line add up to zero.",
            "b": "The residuals of line B do add up to zero. But the points are above "
            "it on the left, and below it on the right. A less steep line would have "
            "smaller squares.",
        },
        nudge="For each line, ask whether you could move it or tilt it to make the "
        "squares smaller.",
        hint="The best line's residuals add up to zero. Which line fails that test? "
        "Then compare the largest residuals of the other two.",
        reasoning="Line C hits no point, but no move or tilt can improve it. Its SSE "
        "is 8.6. Line A scores 18.8, and line B scores 22.3.",
    ),
    Number(
        dye_residual,
        digits=3,
        tolerance=0.02,
        mistakes=[
            Mistake(
                "The sign is wrong. A residual is measured minus predicted, and this "
                "point is below the line.",
                0.5,
            ),
            Mistake(
                "That is the line's prediction. Subtract it from the measured value.",
                13.1,
            ),
            Mistake(
                "That is the measured value. Subtract the line's prediction from it.",
                12.6,
            ),
            Mistake(
                "Your prediction is slope × 6 alone. Add the intercept to it.",
                12.6 - 1.93036 * 6,
            ),
            Mistake(
                "The slope and the intercept are swapped. `best_line` returns the "
                "slope first.",
                12.6 - (1.93036 + 1.51786 * 6),
            ),
            Mistake(
                "That is the square of the residual. Give the residual itself, with "
                "its sign.",
                0.25,
            ),
            Mistake(
                "That is the slope. Use the line to predict the brightness at 6 pg/mL.",
                1.93036,
            ),
            Mistake(
                "That is the residual of `dye[6]`, the last point. Use the point whose "
                "concentration is 6.",
                0.017857,
            ),
            Mistake(
                "That is y − x. Subtract the line's prediction, not the concentration.",
                6.6,
            ),
        ],
        nudge="Three steps: find the line, predict the brightness at 6 pg/mL, and "
        "compare that with the measured value.",
        hint="Use your `best_line(dye)`, or `bl.best_line(dye)`. The prediction is "
        "intercept + slope × 6, and the measured value is 12.6.",
        reasoning="The line predicts 13.10, and the measured value is 12.6. The point "
        "is below the line, so its residual is negative.",
    ),
]
