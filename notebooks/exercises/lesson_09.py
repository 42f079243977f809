from functools import partial
from itertools import combinations

import numpy as np

from bestline.course.exercises import Choice, Function, Mistake, Number


def sums_of_squares(y, fitted):
    sse = np.sum((y - fitted) ** 2)
    sst = np.sum((y - y.mean()) ** 2)
    return sse, sst, 1 - sse / sst


def scatter(y, fitted, p):
    mse = np.sum((y - fitted) ** 2) / (len(y) - p)
    return mse, np.sqrt(mse)


def mape(y, fitted):
    return 100 * np.mean(np.abs((y - fitted) / y))


def fair_scores(sse, sst, n, p):
    mse = sse / (n - p)
    adjusted = 1 - mse / (sst / (n - 1))
    f = (sst - sse) / (p - 1) / mse
    return adjusted, f


def repaired_report(y, fitted):
    n, p = len(y), 2  # the slope and the intercept
    sse = np.sum((y - fitted) ** 2)
    sst = np.sum((y - y.mean()) ** 2)
    mse = sse / (n - p)
    mape = 100 * np.mean(np.abs((y - fitted) / y))
    s = mse ** (1 / 2)
    adjusted = 1 - (sse / (n - p)) / (sst / (n - 1))
    f = ((sst - sse) / (p - 1)) / mse
    return mse, mape, s, adjusted, f


def mass_from_summary():
    r = np.sqrt(0.759)  # positive, because the line rises
    slope = r * 802 / 14.1
    answer = 4202 + slope * (225 - 201)  # the line passes through the two means
    return answer


def mass_with(slope):
    return 4202 + slope * (225 - 201)


BUGS = {
    "count": "p must count the intercept too: that is why F is infinite.",
    "mse": "The MSE is still divided by n − 1. Two coefficients leave n − 2.",
    "mape": "The line for MAPE computes SSE/n, with no percentage in it.",
    "root": "`mse**1 / 2` halves the MSE, because Python takes the power first.",
}


def report_with(bugs, y, fitted):
    n, p = len(y), 1 if "count" in bugs else 2
    sse, sst, _ = sums_of_squares(y, fitted)
    mse = sse / (n - 1 if "mse" in bugs else n - 2)
    return (
        mse,
        sse / n if "mape" in bugs else mape(y, fitted),
        mse / 2 if "root" in bugs else np.sqrt(mse),
        1 - (sse / (n - p)) / (sst / (n - 1)),
        (sst - sse) / (p - 1) / mse,
    )


def about_zero(y, fitted):
    sse = sums_of_squares(y, fitted)[0]
    return sse, y @ y, 1 - sse / (y @ y)


FIVE = np.array([1.0, 4.0, 3.0, 7.0, 5.0]), np.array([1.8, 2.9, 4.0, 5.1, 6.2])
FOUR = np.array([-2.0, 1.0, 1.5, 6.0]), np.array([-2.05, 0.4, 2.85, 5.3])

EXERCISES = [
    Function(
        sums_of_squares,
        cases=[FIVE, FOUR],
        mistakes=[
            Mistake(
                "Your SST is measured from zero. Measure it from the mean of y.",
                about_zero,
            ),
            Mistake(
                "Put the SSE first.",
                lambda *data: np.take(sums_of_squares(*data), [1, 0, 2]),
            ),
            Mistake(
                "The sums are right, but SSE/SST is the share left over. Take it from 1.",
                lambda *data: np.array(sums_of_squares(*data)) * [1, 1, -1] + [0, 0, 1],
            ),
            Mistake(
                "That SST is the spread of the fitted values. Use the measured ones.",
                lambda y, f: (
                    np.sum((y - f) ** 2),
                    len(y) * f.var(),
                    1 - np.mean((y - f) ** 2) / f.var(),
                ),
            ),
            Mistake(
                "Those are means of the squares. The SSE and the SST are sums.",
                lambda y, f: np.divide(sums_of_squares(y, f), [len(y), len(y), 1]),
            ),
        ],
        nudge="Both sums have the same form. Only what you subtract from y differs.",
        hint="`np.sum((y - fitted) ** 2)`, and the same with `y.mean()` for `fitted`.",
        reasoning="SST is the SSE of the simplest model there is: a flat line at the mean.",
    ),
    Function(
        scatter,
        cases=[(*FIVE, 2), (*FOUR, 2), (*FIVE, 3)],
        mistakes=[
            Mistake(
                "You divided by n. Fitting p coefficients leaves n − p.",
                lambda y, f, p: scatter(y, f, 0),
            ),
            Mistake(
                "n − 1 is for scatter about a mean. Use n − p.",
                lambda y, f, p: scatter(y, f, 1),
            ),
            Mistake(
                "Right for a line. Use `p`, so that it works for any model.",
                lambda y, f, p: scatter(y, f, 2),
            ),
            Mistake(
                "`mse**1/2` halves the MSE. Write `mse**0.5`, or `np.sqrt(mse)`.",
                lambda *data: scatter(*data)[0] * np.array([1, 0.5]),
            ),
            Mistake(
                "p counts the intercept already. Divide by n − p.",
                lambda y, f, p: scatter(y, f, p + 1),
            ),
            Mistake(
                "Put brackets around `n - p`. Python divides before it subtracts.",
                lambda y, f, p: (
                    scatter(y, f, 0)[0] - p,
                    np.sqrt(scatter(y, f, 0)[0] - p),
                ),
            ),
        ],
        nudge="Start from the SSE.",
        hint="The degrees of freedom are `len(y) - p`.",
        reasoning="The MSE is in squared units, which are hard to imagine. The root brings it "
        "back to the units of y.",
    ),
    Function(
        mape,
        cases=[(np.array([2.0, 4.0]), np.array([3.0, 4.0])), FIVE, FOUR],
        mistakes=[
            Mistake(
                "That is a fraction. Multiply by 100.", lambda y, f: mape(y, f) / 100
            ),
            Mistake(
                "Divide by the measured value, not the fitted one.",
                lambda y, f: mape(f, y),
            ),
            Mistake(
                "Without `abs`, the misses cancel.",
                lambda y, f: 100 * np.mean((y - f) / y),
            ),
            Mistake(
                "A loss has a negative y, and gives a negative error. Take `abs` of "
                "the whole fraction.",
                lambda y, f: 100 * np.mean(abs(y - f) / y),
            ),
            Mistake(
                "That is a ratio of totals. Divide each miss by its own y, and then average.",
                lambda y, f: 100 * np.sum(abs(y - f)) / np.sum(abs(y)),
            ),
            Mistake(
                "Divide each miss by its measured value.",
                lambda y, f: 100 * np.mean(abs(y - f)),
            ),
            Mistake(
                "That is a fraction, so multiply by 100. And y can be negative: take `abs` of "
                "it too.",
                lambda y, f: np.mean(abs(y - f) / y),
            ),
        ],
        nudge="Divide each residual by its measured value. Then remove the signs.",
        hint="`np.abs((y - fitted) / y)` is the array to average.",
        reasoning="Each miss is divided by its own y, so the smallest values count the most.",
    ),
    Function(
        fair_scores,
        cases=[(7.9, 20.0, 5, 2), (30.5, 213.0, 21, 4)],
        mistakes=[
            Mistake(
                "p already counts the intercept. Books that write n − k − 1 use k for "
                "the predictors alone.",
                lambda sse, sst, n, p: fair_scores(sse, sst, n, p + 1),
            ),
            Mistake(
                "The adjusted R² is right. In F, divide the explained part by p − 1, not p.",
                lambda sse, sst, n, p: (
                    np.array(fair_scores(sse, sst, n, p)) * [1, (p - 1) / p]
                ),
            ),
            Mistake(
                "Right for a line only. In F, divide the explained part by p − 1.",
                lambda sse, sst, n, p: (
                    np.array(fair_scores(sse, sst, n, p)) * [1, p - 1]
                ),
            ),
            Mistake(
                "That is the plain R². To adjust it, divide each sum by its degrees of "
                "freedom.",
                lambda sse, sst, n, p: (1 - sse / sst, fair_scores(sse, sst, n, p)[1]),
            ),
            Mistake(
                "F is right. Adjusted R² is 1 minus your first number.",
                lambda *sums: (1 - fair_scores(*sums)[0], fair_scores(*sums)[1]),
            ),
            Mistake(
                "Put brackets round the top and the bottom, before you divide one by the other.",
                lambda sse, sst, n, p: (
                    1 - sse / (n - p) / sst / (n - 1),
                    (sst - sse) / (p - 1) / sse / (n - p),
                ),
            ),
            Mistake(
                "In F, divide by the MSE, not by the SSE.",
                lambda sse, sst, n, p: (
                    fair_scores(sse, sst, n, p)[0],
                    (sst - sse) / (p - 1) / sse,
                ),
            ),
            Mistake(
                "F is right. In adjusted R², put brackets around `n - p` and `n - 1`.",
                lambda sse, sst, n, p: (
                    1 - (sse / n - p) / (sst / n - 1),
                    fair_scores(sse, sst, n, p)[1],
                ),
            ),
            Mistake(
                "Adjusted R² is right. In F, put brackets around the MSE, `sse / (n - p)`.",
                lambda sse, sst, n, p: np.divide(
                    fair_scores(sse, sst, n, p), [1, (n - p) ** 2]
                ),
            ),
            Mistake(
                "F is right. In adjusted R², put brackets around `sst / (n - 1)`.",
                lambda sse, sst, n, p: (
                    1 - sse / (n - p) / sst / (n - 1),
                    fair_scores(sse, sst, n, p)[1],
                ),
            ),
            Mistake(
                "F is right. In adjusted R², n − p and n − 1 are swapped.",
                lambda sse, sst, n, p: (
                    1 - sse / sst * (n - p) / (n - 1),
                    fair_scores(sse, sst, n, p)[1],
                ),
            ),
        ],
        nudge="Both use the MSE, so work that out first.",
        hint="Take care with the brackets: `1 - mse / (sst / (n - 1))`.",
        reasoning="Adjusted R² rises only when the MSE falls, so it ranks models just as s does.",
    ),
    Choice(
        "small_standard_error",
        right="b",
        wrong={
            "a": "His slope is 0.00012, where yours is 1.2. Compare each standard error with "
            "its own slope.",
            "c": "The p value comes from t, the slope over its standard error. Both fell by "
            "the same factor.",
            "d": "He has the same line, with a relabelled x axis. Every residual is the same.",
        },
        nudge="What are the units of his standard error, and of yours?",
        hint="What happened to his slope?",
        reasoning="His slope fell by the same factor, so its t value is the same. "
        "A standard error has units, so it is never small or large by itself. "
        "Compare it with the estimate, or with the size of effect that matters to you.",
    ),
    Function(
        repaired_report,
        cases=[FIVE, FOUR],
        mistakes=[
            Mistake(
                f"{len(left)} to go. " + " ".join(map(BUGS.get, left)),
                partial(report_with, left),
            )
            for count in range(1, 5)
            for left in combinations(BUGS, count)
        ]
        + [
            Mistake(
                "1 to go. The MAPE is a fraction. Multiply it by 100.",
                lambda *data: np.divide(repaired_report(*data), [1, 100, 1, 1, 1]),
            )
        ],
        nudge="Compare each line with its formula in the lesson.",
        hint="The mistakes are in the lines that set `p`, `mse`, `mape` and `s`.",
        reasoning="The wrong count of coefficients broke both adjusted R² and F. The "
        "hidden warning was about that same mistake.",
    ),
    Number(
        mass_from_summary,
        unit="g",
        digits=3,
        mistakes=[
            Mistake(
                "You used R² in the slope. The correlation is its square root.",
                mass_with(0.759 * 802 / 14.1),
            ),
            Mistake(
                "You squared R². The correlation is its square root.",
                mass_with(0.759**2 * 802 / 14.1),
            ),
            Mistake(
                "That would be right if every point were on the line. Multiply the slope by r.",
                mass_with(802 / 14.1),
            ),
            Mistake(
                "The slope is not r itself. Multiply r by the standard deviation of the mass, "
                "and divide by that of the flipper.",
                mass_with(0.759**0.5),
            ),
            Mistake(
                "That is the slope, in g/mm. Now use it to predict a mass.",
                0.759**0.5 * 802 / 14.1,
            ),
            Mistake(
                "That is how far the bird is above the mean mass. Add the mean.",
                mass_from_summary() - 4202,
            ),
            Mistake(
                "The line does not pass through the origin. It passes through the two means.",
                0.759**0.5 * 802 / 14.1 * 225,
            ),
            Mistake(
                "The mean mass belongs to the mean flipper. Measure the flipper from its mean.",
                4202 + 0.759**0.5 * 802 / 14.1 * 225,
            ),
            Mistake(
                "The line rises, and this flipper is longer than the mean.",
                mass_with(-(0.759**0.5) * 802 / 14.1),
            ),
        ],
        nudge="Find r, and then the slope. Which point does every best line pass through?",
        hint="Start at the two means. Go 24 mm to the right, along the slope.",
        reasoning="The flipper is 1.70 standard deviations above its mean, and r is 0.871. So "
        "the predicted mass is 1.48 standard deviations above its mean.",
    ),
    Choice(
        "smallest_p_value",
        right="b",
        wrong={
            "a": "A does have the highest R². But four points of pure noise lie that "
            "near a line about once in 12 tries. Its p value is 0.09.",
            "c": "In C, y does depend on x. But the p value tests only the slope of a straight "
            "line, and that line is almost level.",
            "d": "A p value does not depend on the axes. It depends on the slope, the scatter "
            "and the number of points.",
        },
        nudge="Which trend would be hardest to get from pure noise?",
        hint="A t value is the slope divided by its standard error. What makes that error small?",
        reasoning="With 500 points, B's slope is over 8 standard errors from zero, although "
        "its R² is only 0.13. So the smallest p value does not mean the best predictions.",
    ),
    Choice(
        "fertiliser_trial",
        right="c",
        wrong={
            "a": "A slope of zero agrees with these data, but so does a slope of 80. Failing "
            "to show an effect is not the same as showing that there is none.",
            "b": "The p value assumes that there is no effect, and asks how often data like "
            "these would appear. It cannot give the probability of its own assumption.",
            "d": "The best estimate is 40, but it is less than one standard error above 20. A "
            "useless fertiliser would give a t value this far from zero in one trial in four.",
        },
        nudge="Which true slopes agree with 40 ± 30?",
        hint="With six plants, the 95 % interval reaches 2.78 standard errors either side.",
        reasoning="The 95 % interval is about [−43, 123] g for each spoonful. It includes no "
        "effect, and also a very useful one. An interval says more than a p value does.",
    ),
]
