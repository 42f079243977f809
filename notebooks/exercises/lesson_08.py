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
                "That is the trap: the covariance divides by n − 1 and your variance "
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
        reasoning="With the trap, the slope is too steep by n/(n − 1). For 97 cities that is "
        "1 %: small enough to pass unnoticed, which is why we test on tiny data.",
    ),
    Function(
        normal_equation,
        cases=[FIVE, FOUR],
        mistakes=[
            Mistake(
                "Right numbers, other order. Put the column of ones first.",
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
        ],
        nudge="Two lines: build X as in the cell above, and solve.",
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
        ],
        nudge="Find the prediction, its standard error, and t. Then step down and up.",
        hint="Sxx is `np.sum((fit.x - fit.x.mean()) ** 2)`.",
        reasoning="More data shrink the last two terms, but never the 1. To narrow this "
        "interval you need a better model, not a longer table.",
    ),
    Choice(
        "mayors_promise",
        right="a",
        wrong={
            "b": "That shows that the association is not chance. It says nothing about why "
            "the association is there.",
            "c": "Even a perfect line would not help her. Would the truck have one more "
            "customer on the day the boundary moved?",
            "d": "Staying in range makes it safe to predict for another city like these. It "
            "does not make it safe to predict the effect of a change.",
        },
        nudge="What else differs between large cities and small ones?",
        hint="Picture the truck's street on the day after the boundary moves.",
        reasoning="Large cities also have busier streets, more offices and more tourists, "
        "and a new boundary brings none of those. To learn what a change does, you must make "
        "the change, as we did when we hung masses on a spring.",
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
]
