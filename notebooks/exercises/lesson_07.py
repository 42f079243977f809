import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake, Number


def weighted_mean(values, sigmas):
    weights = 1 / sigmas**2
    return np.sum(weights * values) / np.sum(weights)


def weighted_slope(x, y, sigmas):
    weights = 1 / sigmas**2
    dx = x - weighted_mean(x, sigmas)
    dy = y - weighted_mean(y, sigmas)
    return np.sum(weights * dx * dy) / np.sum(weights * dx**2)


def time_constant(time, volts):
    line = bl.fit(time, np.log(volts), weights=volts**2)
    return -1 / line.slope


def half_life():
    minutes = np.arange(9)
    counts = np.array([1003, 612, 380, 211, 139, 71, 55, 24, 13])
    errors = np.sqrt(counts) / counts  # of the logarithms
    line = bl.fit(minutes, np.log(counts), weights=1 / errors**2)
    answer = -np.log(2) / line.slope
    return answer


def weighted_by(power):
    """The half-life, with the counts to this power as the weights."""
    counts = np.array([1003.0, 612, 380, 211, 139, 71, 55, 24, 13])
    line = bl.fit(np.arange(9), np.log(counts), weights=counts**power)
    return -np.log(2) / line.slope


def unflattened_slope():
    measured_variance, noise_variance = 5**2, 3**2
    factor = (measured_variance - noise_variance) / measured_variance
    answer = 0.8 / factor
    return answer


def centred_with(rule):
    """A weighted_slope whose means are given `rule(sigmas)` in place of the sigmas."""

    def slope(x, y, sigmas):
        dx = (x - weighted_mean(x, rule(sigmas))) / sigmas
        dy = (y - weighted_mean(y, rule(sigmas))) / sigmas
        return dx @ dy / (dx @ dx)

    return slope


def weighted_in(top, bottom):
    """A weighted_slope whose two sums have the weights to these powers."""

    def slope(x, y, sigmas):
        w, dx, dy = (
            sigmas**-2,
            x - weighted_mean(x, sigmas),
            y - weighted_mean(y, sigmas),
        )
        return np.sum(w**top * dx * dy) / np.sum(w**bottom * dx**2)

    return slope


EXERCISES = [
    Function(
        weighted_mean,
        cases=[
            (np.array([10.0, 16.0]), np.array([1.0, 2.0])),
            (np.array([9.79, 9.83, 9.70]), np.array([0.02, 0.01, 0.1])),
        ],
        mistakes=[
            Mistake(
                "You weighted by 1/σ. Use 1/σ².", lambda v, s: weighted_mean(v, s**0.5)
            ),
            Mistake(
                "You weighted by σ², so the worst readings count most. Use 1/σ².",
                lambda v, s: weighted_mean(v, 1 / s),
            ),
            Mistake(
                "Divide by the sum of the weights, not by n.",
                lambda v, s: np.mean(v / s**2),
            ),
            Mistake(
                "You weighted by σ, so the worst readings count most. Use 1/σ².",
                lambda v, s: weighted_mean(v, s**-0.5),
            ),
            Mistake(
                "That is the plain mean: the weights have not been used.",
                lambda v, s: np.mean(v),
            ),
            Mistake("Divide by the sum of the weights.", lambda v, s: np.sum(v / s**2)),
            Mistake(
                "Divide by the sum of the weights, not of the sigmas.",
                lambda v, s: np.sum(v / s**2) / np.sum(s),
            ),
        ],
        nudge="Turn the sigmas into weights first.",
        hint="`weights = 1 / sigmas**2`, and then do as in the example above.",
        reasoning="Dividing by the total weight makes the shares add up to 1, so only the "
        "ratios of the weights matter.",
    ),
    Function(
        weighted_slope,
        cases=[
            (
                np.array([0.0, 1.0, 2.0]),
                np.array([0.0, 1.0, 5.0]),
                np.array([1.0, 1.0, 2.0]),
            ),
            (
                np.arange(1.0, 6),
                np.array([1.0, 4, 3, 7, 5]),
                np.array([0.2, 0.5, 1, 2, 3]),
            ),
        ],
        mistakes=[
            Mistake(
                "The sums are weighted, but the means are not. Use your "
                "`weighted_mean` for both x and y.",
                centred_with(np.ones_like),
            ),
            Mistake(
                "You weighted by 1/σ. Use 1/σ².",
                lambda x, y, s: weighted_slope(x, y, s**0.5),
            ),
            Mistake(
                "That is the ordinary slope: the weights have not been used.",
                lambda x, y, s: bl.fit(x, y).slope,
            ),
            Mistake(
                "`weighted_mean` takes the sigmas, not the weights.",
                centred_with(lambda s: s**-2),
            ),
            Mistake(
                "You weighted by σ², so the worst readings count most. Use 1/σ².",
                lambda x, y, s: weighted_slope(x, y, 1 / s),
            ),
            Mistake(
                "You weighted by σ, so the worst readings count most. Use 1/σ².",
                lambda x, y, s: weighted_slope(x, y, s**-0.5),
            ),
            Mistake(
                "The weights are squared twice. Use 1/σ².",
                lambda x, y, s: weighted_slope(x, y, s**2),
            ),
            Mistake(
                "The weights belong in both sums: the bottom one too.",
                weighted_in(top=1, bottom=0),
            ),
            Mistake(
                "The weights belong in both sums: the top one too.",
                weighted_in(top=0, bottom=1),
            ),
        ],
        nudge="It is lesson 1 again, with weights in the means and in both sums.",
        hint="`dx = x - weighted_mean(x, sigmas)`, and the same for y, with the same sigmas.",
        reasoning="With equal sigmas the weights cancel, and the formula becomes Sxy/Sxx.",
    ),
    Choice(
        "large_chi_squared",
        right="d",
        wrong={
            "a": "χ² adds up misses, so larger is worse. Here it should be near 10.",
            "b": "It might be a curve. But a true line whose error bars are too small gives a "
            "large χ² too.",
            "c": "Larger error bars would make χ² smaller: they are in the denominator.",
        },
        nudge="What should χ² be for 12 points? Which two things go into it?",
        hint="Each term is a residual divided by an error bar. Two things can make it large.",
        reasoning="You expected 10, with a standard deviation of 4.5. χ² says that something "
        "is wrong, "
        "and the residual plot says what. A pattern means a wrong model. Wide scatter with no "
        "pattern means that the error bars are too small.",
    ),
    Choice(
        "right_error_bars",
        right="b",
        wrong={
            "a": "Most of these bars do not reach zero. The points scatter more than the "
            "bars say, so χ² is far too large.",
            "c": "Every bar crosses zero easily, which looks good. But about a third should "
            "miss. These bars are too long, and χ² is far too small.",
        },
        nudge="In each plot, count the bars that do not reach the zero line.",
        hint="About two readings in three are within one standard deviation of the truth.",
        reasoning="In the second plot, 5 of the 18 bars miss zero, which is about a third. "
        "A good line does not pass through every error bar.",
    ),
    Function(
        time_constant,
        cases=[
            (np.array([0.0, 1.0, 2.0]), np.array([8.0, 4.0, 1.0])),
            (np.arange(5.0) / 10, np.array([5.0, 3.1, 1.8, 1.2, 0.6])),
        ],
        mistakes=[
            Mistake(
                "That fit has no weights. The error of ln U is σ/U, and a weight is 1 divided by "
                "the error squared.",
                lambda t, u: -1 / bl.fit(t, np.log(u)).slope,
            ),
            Mistake(
                "The weights are upside down. The high voltages have the most precise "
                "logarithms.",
                lambda t, u: -1 / bl.fit(t, np.log(u), weights=u**-2).slope,
            ),
            Mistake(
                "The slope is −1/τ, so check your sign.",
                lambda t, u: -time_constant(t, u),
            ),
            Mistake(
                "You took logarithms to base 10. Use `np.log`.",
                lambda t, u: time_constant(t, u) * np.log(10),
            ),
            Mistake(
                "That is the slope, which is −1/τ. Turn it into τ.",
                lambda t, u: -1 / time_constant(t, u),
            ),
            Mistake(
                "That is the rate, 1/τ. Take its reciprocal.",
                lambda t, u: 1 / time_constant(t, u),
            ),
            Mistake(
                "The weight is 1 divided by the error squared, so square the volts.",
                lambda t, u: -1 / bl.fit(t, np.log(u), weights=u).slope,
            ),
            Mistake(
                "Those are the errors of ln U. A weight is 1 divided by the error squared.",
                lambda t, u: -1 / bl.fit(t, np.log(u), weights=1 / u).slope,
            ),
            Mistake(
                "Fit the logarithm of the voltage. The voltage itself is not a straight line.",
                lambda t, u: -1 / bl.fit(t, u, weights=u**2).slope,
            ),
            Mistake(
                "Weight by the square of the voltage itself, not of its logarithm.",
                lambda t, u: -1 / np.polyfit(t, np.log(u), 1, w=np.log(u))[0],
            ),
        ],
        nudge="Fit ln U against time, with weights, and turn the slope into τ.",
        hint="The error in ln U is σ/U, so the weight is U²/σ². Leave out the σ.",
        reasoning="The unknown σ is the same for every reading, so it does not change relative "
        "weights.",
    ),
    Number(
        unflattened_slope,
        digits=3,
        mistakes=[
            Mistake("That flattens it again. Divide by the factor.", 0.8 * 16 / 25),
            Mistake(
                "The 5 already includes the noise. The true variance is 5² − 3².",
                0.8 * 34 / 25,
            ),
            Mistake(
                "Variances add and subtract; standard deviations do not.", 0.8 * 5 / 2
            ),
            Mistake(
                "The factor is a ratio of variances, not of standard deviations.",
                0.8 * 5 / 4,
            ),
            Mistake("That is the factor. Divide the fitted slope by it.", 16 / 25),
            Mistake(
                "That is 1 divided by the factor. Multiply the fitted slope by it.",
                25 / 16,
            ),
            Mistake(
                "That divides by the share that is noise. Divide by the share that is real.",
                0.8 * 25 / 9,
            ),
            Mistake("That is the fitted slope. Noise in x has made it too small.", 0.8),
            Mistake(
                "You took 5 as the true spread, and flattened the slope again.",
                0.8 * 25 / 34,
            ),
        ],
        nudge="Find the variance of the true x first.",
        hint="The measured variance, 25, is the true variance plus 9.",
        reasoning="Only 16 of the 25 is real spread, so the fit shows 64 % of the true slope.",
    ),
    Number(
        half_life,
        unit="minutes",
        digits=3,
        tolerance=0.002,
        mistakes=[
            Mistake(
                "That fit has no weights. The small counts have the least precise "
                "logarithms.",
                lambda: weighted_by(0),
            ),
            Mistake(
                "Those were the capacitor's weights, where every σ was the same. Here σ "
                "is √N, so the error of ln N is √N/N.",
                lambda: weighted_by(2),
            ),
            Mistake(
                "1/N is the weight of N itself. You are fitting ln N, whose error is √N/N.",
                lambda: weighted_by(-1),
            ),
            Mistake(
                "You weighted by 1 divided by the error. Use 1 divided by its square.",
                lambda: weighted_by(0.5),
            ),
            Mistake(
                "You passed the errors as the weights. A weight is 1 divided by the error squared.",
                lambda: weighted_by(-0.5),
            ),
            Mistake("That is τ. Multiply it by ln 2.", lambda: half_life() / np.log(2)),
            Mistake(
                "That is the slope, which is −1/τ. Find τ, and multiply it by ln 2.",
                lambda: -np.log(2) / half_life(),
            ),
            Mistake(
                "You divided τ by ln 2. Multiply it.",
                lambda: half_life() / np.log(2) ** 2,
            ),
            Mistake(
                "Use the natural logarithm, `np.log`, for the counts and for the 2.",
                lambda: half_life() * np.log(10),
            ),
        ],
        nudge="An error σ in N becomes σ/N in ln N. What is σ here?",
        hint="The error of ln N is √N/N. Square it, and take the reciprocal.",
        reasoning="The weights are just the counts. A large count has a larger error than a "
        "small one, but a smaller relative error, so its logarithm is more precise.",
    ),
]
