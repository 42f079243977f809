import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake, Number


def slope_from_covariance(x, y):
    return np.cov(x, y)[0, 1] / np.var(x, ddof=1)


def normal_equation(x, y):
    X = np.column_stack([np.ones(len(x)), x])
    return np.linalg.solve(X.T @ X, X.T @ y)


def prediction_interval(fit, x0):
    from scipy import stats

    sxx = np.sum((fit.x - fit.x.mean()) ** 2)
    se = fit.residual_sd * np.sqrt(1 + 1 / fit.n + (x0 - fit.x.mean()) ** 2 / sxx)
    reach = stats.t.ppf(0.975, fit.dof) * se
    return fit.predict(x0) - reach, fit.predict(x0) + reach


def chance_of_a_loss():
    from scipy import stats

    profit = bl.load("profit")
    fit = bl.fit(profit["population_10k"], profit["profit_10k_usd"])
    sxx = np.sum((fit.x - fit.x.mean()) ** 2)
    se = fit.residual_sd * np.sqrt(1 + 1 / fit.n + (7 - fit.x.mean()) ** 2 / sxx)
    answer = stats.t.cdf((0 - fit.predict(7)) / se, fit.dof)
    return answer


def missing_residual():
    # Call the lost residuals u and v. Both sums are zero:
    #   2 - 5 + u + v = 0, so u = 3 - v
    #   0*2 + 1*(-5) + 2*u + 4*v = 0, so 2*(3 - v) + 4*v = 5
    answer = (5 - 6) / 2
    return answer


flipper = np.array([211, 230, 210, 218, 215, 210, 211, 219, 209, 215, 214, 216])
mass = np.array(
    [4500, 5700, 4450, 5700, 5400, 4550, 4800, 5200, 4400, 5150, 4650, 5550]
)


def penguin_margin():
    s = bl.fit(flipper, mass).residual_sd
    sxx = np.sum((flipper - flipper.mean()) ** 2)
    se = s * np.sqrt(1 + 1 / 12 + (225 - flipper.mean()) ** 2 / sxx)
    answer = 2.23 * se
    return answer


def penguin_se(kind, x0=225):
    return bl.fit(flipper, mass).standard_error(x0, kind)


def t_value(dof, share):
    from scipy import special

    return special.stdtrit(dof, share)


def about(fit, x0, reach):
    return fit.predict(x0) - reach, fit.predict(x0) + reach


def with_t(fit, x0, t):
    low, high = prediction_interval(fit, x0)
    return about(fit, x0, (high - low) / 2 * t / t_value(fit.dof, 0.975))


def loss_at(x0, kind):
    """The chance of a loss, with the standard error behind one kind of interval."""
    from scipy import special

    profit = bl.load("profit")
    fit = bl.fit(profit["population_10k"], profit["profit_10k_usd"])
    low, high = fit.interval(x0, kind)
    se = (high - low) / 2 / t_value(fit.dof, 0.975)
    return special.stdtr(fit.dof, -fit.predict(x0) / se)


FIVE = np.array([1.0, 2.0, 3.0, 4.0, 5.0]), np.array([1.0, 4.0, 3.0, 7.0, 5.0])
FOUR = np.array([0.0, 2.0, 3.0, 9.0]), np.array([8.5, 6.0, 5.5, -2.0])

EXERCISES = [
    Function(
        slope_from_covariance,
        cases=[FIVE, FOUR],
        mistakes=[
            Mistake(
                "The covariance divides by n − 1 and your variance "
                "by n. Pass `ddof=1`.",
                lambda x, y: np.cov(x, y)[0, 1] / np.var(x),
            ),
            Mistake(
                "Divide by the variance of x, not of y.",
                lambda x, y: np.cov(x, y)[0, 1] / np.var(y, ddof=1),
            ),
            Mistake(
                "`np.cov` gives a whole table. Pick out its entry `[0, 1]`.",
                lambda x, y: np.cov(x, y) / np.var(x, ddof=1),
            ),
            Mistake(
                "Divide by the variance of x, not by its standard deviation.",
                lambda x, y: np.cov(x, y)[0, 1] / np.std(x, ddof=1),
            ),
            Mistake(
                "That entry is the variance of y. The covariance is `[0, 1]`.",
                lambda x, y: np.var(y) / np.var(x),
            ),
            Mistake(
                "That entry is the variance of x. The covariance is `[0, 1]`.",
                lambda x, y: 1,
            ),
            Mistake(
                "That is the correlation. Divide the covariance by the variance of x.",
                lambda x, y: np.corrcoef(x, y)[0, 1],
            ),
        ],
        nudge="Make sure that the top and the bottom divide by the same thing.",
        hint="The bottom is `np.var(x, ddof=1)`.",
        reasoning="Without `ddof=1`, the slope is n/(n − 1) times too steep. For 97 cities that is "
        "1 %: too small to notice, which is why we test on tiny data.",
    ),
    Function(
        normal_equation,
        cases=[FIVE, FOUR],
        mistakes=[
            Mistake(
                "The numbers are in the wrong order. Put the column of ones first.",
                lambda x, y: normal_equation(x, y)[::-1],
            ),
            Mistake(
                "X needs its column of ones. Without it, the line has no intercept.",
                lambda x, y: x @ y / (x @ x),
            ),
            Mistake(
                "That is the right-hand side, Xᵀy. Now solve for β.",
                lambda x, y: (y.sum(), x @ y),
            ),
            Mistake(
                "Dividing does not solve the equations. Use `np.linalg.solve`.",
                lambda x, y: (
                    np.array([y.sum(), x @ y]) / [[len(x), x.sum()], [x.sum(), x @ x]]
                ),
            ),
            Mistake(
                "`np.ones` takes the number of points, `len(x)`, and not the array.",
                lambda x, y: np.ones(x),
            ),
            Mistake(
                "You multiplied by XᵀX. Solve with it instead: `np.linalg.solve`.",
                lambda x, y: (
                    np.array([[len(x), x.sum()], [x.sum(), x @ x]]) @ [y.sum(), x @ y]
                ),
            ),
        ],
        nudge="First build X, with a column of ones and a column of x. Then solve.",
        hint="`A` is `X.T @ X` and `v` is `X.T @ y`. Use `np.ones(len(x))`, so that any "
        "number of points will do.",
        reasoning="Books often write β = (XᵀX)⁻¹Xᵀy. Solving the equation gives the same "
        "answer as inverting the matrix, with less work and less rounding.",
    ),
    Function(
        prediction_interval,
        cases=lambda: [
            (bl.fit(*FIVE), 3.0),
            (bl.fit(*FIVE), 5.5),
            (bl.fit(*FOUR), 1.0),
        ],
        tolerance=0.005,  # t may be rounded
        mistakes=[
            Mistake(
                "That is the interval for the mean. A new case adds 1 under the root.",
                lambda fit, x0: fit.interval(x0, "mean"),
            ),
            Mistake(
                "That allows for the new case, but takes the line as exact. Keep all "
                "three terms.",
                lambda fit, x0: about(
                    fit, x0, t_value(fit.dof, 0.975) * fit.residual_sd
                ),
            ),
            Mistake(
                "Use t for the fit's degrees of freedom, not 1.96.",
                lambda fit, x0: with_t(fit, x0, 1.96),
            ),
            Mistake(
                "Centre the interval on the prediction, not on x0.",
                lambda fit, x0: (
                    np.array(prediction_interval(fit, x0)) - fit.predict(x0) + x0
                ),
            ),
            Mistake(
                "0.95 leaves 5 % out on each side. Ask for 0.975.",
                lambda fit, x0: with_t(fit, x0, t_value(fit.dof, 0.95)),
            ),
            Mistake(
                "Use t for the fit's degrees of freedom, not 2.",
                lambda fit, x0: with_t(fit, x0, 2),
            ),
            Mistake(
                "That is one standard error either side. Multiply it by t.",
                lambda fit, x0: with_t(fit, x0, 1),
            ),
            Mistake(
                "The last term is missing. The line is less sure far from the mean of x.",
                lambda fit, x0: about(
                    fit,
                    x0,
                    t_value(fit.dof, 0.975) * fit.residual_sd * np.sqrt(1 + 1 / fit.n),
                ),
            ),
        ],
        nudge="Find the prediction, its standard error, and t. Then subtract and add.",
        hint="Sxx is `np.sum((fit.x - fit.x.mean()) ** 2)`.",
        reasoning="More data shrink the last two terms, but never the 1. To narrow this "
        "interval you need a better model, not a longer table.",
    ),
    Choice(
        "mayors_promise",
        right="a",
        wrong={
            "b": "That shows that the trend is not chance. It says nothing about why "
            "the trend is there.",
            "c": "Even a perfect line would not help her. Would the truck have one more "
            "customer on the day the boundary moved?",
            "d": "Staying in range makes it safe to predict for another city like these. It "
            "does not make it safe to predict the effect of a change.",
        },
        nudge="What else differs between large cities and small ones?",
        hint="Imagine the truck's street on the day after the boundary moves.",
        reasoning="Large cities also have busier streets, more offices and more tourists, "
        "and a new boundary brings none of those. To learn what a change does, you must make "
        "the change, as the student did who hung masses on a spring.",
    ),
    Number(
        chance_of_a_loss,
        mistakes=[
            Mistake(
                "That is the chance of a profit. Zero lies below the prediction, so "
                "the value you look up is negative.",
                lambda: 1 - chance_of_a_loss(),
            ),
            Mistake(
                "That is in per cent. Give it as a fraction.",
                lambda: 100 * chance_of_a_loss(),
            ),
            Mistake(
                "You counted both tails. Only the lower is a loss.",
                lambda: 2 * chance_of_a_loss(),
            ),
            Mistake(
                "That is the number of standard errors. Look it up with `stats.t.cdf`.",
                lambda: t_value(95, chance_of_a_loss()),
            ),
            Mistake(
                "That is the number of standard errors. Look up minus that with "
                "`stats.t.cdf`.",
                lambda: -t_value(95, chance_of_a_loss()),
            ),
            Mistake(
                "That uses the standard error of the mean. One new truck adds 1 under "
                "the root.",
                lambda: loss_at(7, "mean"),
            ),
            Mistake(
                "The population is in units of 10,000, so x0 is 7.",
                lambda: loss_at(70_000, "prediction"),
            ),
            Mistake(
                "The population is in units of 10,000, so x0 is 7, not 70.",
                lambda: loss_at(70, "prediction"),
            ),
        ],
        between=(0.068, 0.076),  # t may be rounded to 1.5 on the way
        nudge="Use SE for one new case, at x0 = 7.",
        hint="The value to look up is `(0 - fit.predict(7)) / se`.",
        reasoning="About one truck in 14. The residuals reach less far down than a normal "
        "curve would, so this probably overstates the risk.",
    ),
    Number(
        missing_residual,
        mistakes=[
            Mistake(
                "That is the total of the two lost residuals. The second sum tells you how "
                "they share it.",
                3,
            ),
            Mistake("That is the residual at x = 2. Give the one at x = 4.", 3.5),
            Mistake(
                "That makes the first sum zero, if the two are equal. But they need not be "
                "equal. The second sum must be zero too.",
                1.5,
            ),
            Mistake(
                "The residual at x = 2 is unknown too, so keep it in both sums.", 1.25
            ),
            Mistake("The first residual is at x = 0, so it adds 0 to Σxr.", -1.5),
            Mistake(
                "Multiply by the x values 0, 1, 2 and 4, not by 1, 2, 3 and 4.", -1
            ),
            Mistake("The two sums are zero. The residuals themselves need not be.", 0),
        ],
        nudge="There are two unknown numbers, and you know two things about the best line.",
        hint="Call them u and v. The first sum gives 2 − 5 + u + v = 0. Write the second, "
        "with each residual multiplied by its x.",
        reasoning="The residuals are 2, −5, 3.5 and −0.5. Any n − 2 residuals decide the other "
        "two. That is why a line leaves n − 2 degrees of freedom.",
    ),
    Number(
        penguin_margin,
        unit="g",
        tolerance=0.015,
        mistakes=[
            Mistake(
                "That is for the average of all such birds. You are asked about one bird.",
                lambda: 2.23 * penguin_se("mean"),
            ),
            Mistake(
                "That is one standard error. For 95 %, multiply it by t.",
                lambda: penguin_se("prediction"),
            ),
            Mistake(
                "That allows for the bird, but treats the line as exact. With 12 birds, the "
                "other two terms matter.",
                lambda: 2.23 * bl.fit(flipper, mass).residual_sd,
            ),
            Mistake(
                "That is for a flipper of average length. This one is longer, so the error "
                "of the slope counts too.",
                lambda: 2.23 * penguin_se("prediction", flipper.mean()),
            ),
            Mistake(
                "That is the whole width. Give the distance from the middle to one end.",
                lambda: 2 * penguin_margin(),
            ),
            Mistake(
                "That is the prediction. How far from it may the bird's mass be?",
                lambda: bl.fit(flipper, mass).predict(225),
            ),
            Mistake(
                "That is the top of the interval. Give its distance from the prediction.",
                lambda: bl.fit(flipper, mass).predict(225) + penguin_margin(),
            ),
            Mistake(
                "With so few birds, 1.96 is too small. Use t.",
                lambda: 1.96 * penguin_se("prediction"),
            ),
        ],
        nudge="Is the sentence about an average, or about one new case?",
        hint="Fit `mass` against `flipper`. Find the standard error for one new case at 225, "
        "and multiply it by t.",
        reasoning="One bird needs the prediction interval. The confidence interval for the "
        "average is only about half as wide, and would miss far more than 5 % of birds.",
    ),
    Choice(
        "delivery_band",
        right="d",
        wrong={
            "a": "That count mixes all the distances. Look at where the points outside the "
            "band are, and count near 9 km only.",
            "b": "The confidence interval is for the average delivery. She gets one delivery, "
            "and the points near 9 km are already leaving the wider band.",
            "c": "It is too narrow. But with more rows, the formula would still use one s "
            "for all distances.",
        },
        nudge="Where are the points that lie outside the band?",
        hint="The formula uses one s for every x. Is the scatter the same at every x?",
        reasoning="The scatter grows with the distance, and s is an average over all "
        "distances. So the band is too wide on the left and too narrow on the right. More "
        "data cannot correct a wrong assumption.",
    ),
]
