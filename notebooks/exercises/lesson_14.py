import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake, Number


def period_squared(time, swings):
    period = time / swings
    return period**2


def bob_radius():
    a, b = 0.08877, 4.016  # fit.intercept in s², and fit.slope in s²/m
    answer = 100 * a / b
    return answer


def gravity(slope, slope_se):
    g = 4 * np.pi**2 / slope
    g_se = g * slope_se / slope
    return g, g_se


def falling_ball():
    heights = np.array([0.2, 0.4, 0.6, 0.8, 1.0, 1.2, 1.4])
    times = np.array([0.227, 0.310, 0.375, 0.428, 0.477, 0.520, 0.559])
    line = bl.fit(np.sqrt(heights), times)  # its slope is √(2/g)
    answer = 2 / line.slope**2
    return answer


HEIGHTS = np.arange(1, 8) / 5
TIMES = np.array([0.227, 0.310, 0.375, 0.428, 0.477, 0.520, 0.559])

EXERCISES = [
    Function(
        period_squared,
        cases=[(30, 20), (8, 4), (47.72, 20), (12.5, 10)],
        mistakes=[
            Mistake(
                "That is the period. Now square it, with `** 2`.", lambda t, n: t / n
            ),
            Mistake(
                "You squared the time but not the count. Divide first, then square.",
                lambda t, n: t**2 / n,
            ),
            Mistake(
                "Only the count was squared. Use brackets: `(time / swings) ** 2`.",
                lambda t, n: t / n**2,
            ),
            Mistake(
                "That works for 20 swings only. Use `swings`.",
                lambda t, n: (t / 20) ** 2,
            ),
            Mistake(
                "Swings divided by time is the frequency. The period is time divided by swings.",
                lambda t, n: (n / t) ** 2,
            ),
            Mistake(
                "That is twice the period. A square is `** 2`.", lambda t, n: t / n * 2
            ),
            Mistake(
                "You multiplied. The period is time divided by swings.",
                lambda t, n: (t * n) ** 2,
            ),
            Mistake(
                "That is the square of the total time. Divide by `swings` first.",
                lambda t, n: t**2,
            ),
        ],
        nudge="How long does one swing take?",
        hint="The period is `time / swings`. In Python a square is `** 2`, not `^ 2`.",
        reasoning="With many swings, your error with the stopwatch is divided by their "
        "number. The "
        "same function works on a whole column at once.",
    ),
    Choice(
        "the_lost_count",
        right="c",
        wrong={
            "a": "It is a good rule never to remove a point only because it fits "
            "badly. But this one "
            "is not known to be a time for 20 swings, so it is not the measurement "
            "that its column says it is.",
            "b": "The right action for the wrong reason. Every line fits better without "
            "its worst point. If you always do that, your errors will be too small.",
            "d": "That invents a measurement. It would also lie on the line, and make "
            "the result look more precise than it is.",
        },
        nudge="Is there a reason to doubt this point that does not come from the fit?",
        hint="Read the note. Was it written before or after anyone saw a residual?",
        reasoning="The reason comes from the experiment, not from the fit, and would "
        "hold even if the point lay on the line. You could divide by 19, but "
        '"maybe 19" is a guess. Report the slope both ways, and the reader can judge.',
    ),
    Number(
        bob_radius,
        unit="cm",
        tolerance=0.01,
        mistakes=[
            Mistake(
                "That is in metres, because L was. Give it in cm.",
                lambda: bob_radius() / 100,
            ),
            Mistake(
                "That is the intercept, which is in s². Divide it by the slope to get "
                "a length.",
                100 * 0.089,
            ),
            Mistake("You multiplied. If a = b d, then d = a/b.", 100 * 0.089 * 4.016),
            Mistake(
                "That is where the line crosses the L axis. The missing length is the "
                "same size, and positive.",
                lambda: -bob_radius(),
            ),
            Mistake(
                "That is b/a, which is upside down. If a = b d, then d = a/b.",
                4.016 / 0.08877,
            ),
            Mistake(
                "That is b/a, which is upside down. If a = b d, then d = a/b.",
                100 * 4.016 / 0.08877,
            ),
            Mistake(
                "d is the radius already. Do not take half of it.",
                lambda: bob_radius() / 2,
            ),
            Mistake("That is the diameter. d is the radius.", lambda: bob_radius() * 2),
            Mistake("That is the intercept, in s². Divide it by the slope.", 0.08877),
        ],
        between=(2.18, 2.25),  # 0.09 / 4, rounded on the way
        nudge="Solve a = b d for d, and follow the units.",
        hint="`fit.intercept / fit.slope` is in s² divided by s²/m, which is metres.",
        reasoning="About 2 cm is a likely radius for a bob, so the explanation is "
        "believable. The simulation used 2.0 cm. The intercept is uncertain by about 20 %, "
        "and so is d. If d had been 20 cm, we would need another explanation.",
    ),
    Function(
        gravity,
        cases=[(4, 0.004), (4.016, 0.0019), (24.4, 0.02)],
        tolerance=0.003,  # for π typed as 3.14, or a slope moved by its error
        mistakes=[
            Mistake(
                "g is right, but that is the slope's error, in the slope's units. "
                "Multiply g by `slope_se / slope`.",
                lambda b, se: (gravity(b, se)[0], se),
            ),
            Mistake(
                "g is right, and that is its relative error. Multiply it by g.",
                lambda b, se: (gravity(b, se)[0], se / b),
            ),
            Mistake(
                "An error does not go through the formula as a value does: a better "
                "slope would give a worse g. Use the relative error.",
                lambda b, se: (gravity(b, se)[0], 4 * np.pi**2 / se),
            ),
            Mistake(
                "π should be squared.", lambda b, se: np.divide(gravity(b, se), np.pi)
            ),
            Mistake(
                "The right numbers, in the other order.",
                lambda b, se: gravity(b, se)[::-1],
            ),
            Mistake(
                "You multiplied by the slope. It is 4π²/g, so divide.",
                lambda b, se: (4 * np.pi**2 * b, 4 * np.pi**2 * se),
            ),
            Mistake(
                "(2π)² is 4π². You have 2π².",
                lambda b, se: np.divide(gravity(b, se), 2),
            ),
            Mistake(
                "Square only the π, not the 4.",
                lambda b, se: np.multiply(gravity(b, se), 4),
            ),
            Mistake(
                "A standard error is never negative. Take the size of the derivative.",
                lambda b, se: np.multiply(gravity(b, se), [1, -1]),
            ),
            Mistake(
                "g is right, but that is the error of 1/slope. Multiply it by 4π² too.",
                lambda b, se: (gravity(b, se)[0], se / b**2),
            ),
            Mistake(
                "g is right. For its error, divide by the slope twice: the relative errors are "
                "equal.",
                lambda b, se: (gravity(b, se)[0], gravity(b, se)[0] * se),
            ),
            Mistake(
                "For the error, use your own g, and not 9.81.",
                lambda b, se: (gravity(b, se)[0], 9.81 * se / b),
            ),
        ],
        nudge="Find g first. What fraction of the slope is its standard error?",
        hint="`g = 4 * np.pi**2 / slope`, and its error is `g * slope_se / slope`.",
        reasoning="A slope 1 % too steep gives a g about 1 % too small, so the two "
        "share one relative error. The rule holds while that error is small.",
    ),
    Choice(
        "what_no_check_sees",
        right="b",
        wrong={
            "a": "One late stop moves one point off the line, so it is there to be "
            "seen in the residuals.",
            "c": "The same error in every length moves the intercept, as the bob did. "
            "The slope, and so g, does not change.",
            "d": "That one is easy to see: it gives the curve that we began with.",
        },
        nudge="Which fault turns a straight line into another straight line, with a "
        "different slope?",
        hint="What happens to a straight line if you multiply every x by 0.99?",
        reasoning="An error of scale tilts the line and leaves every residual as it "
        "was. Here g would be 1 % low, which is twice its standard error, with nothing "
        "to warn you. Only checking the tape against a better one can find it.",
    ),
    Choice(
        "springs_residuals",
        right="c",
        wrong={
            "a": "One wrong reading would move one point. Here all the points after the "
            "eighth have moved up together.",
            "b": "A gradual change would give a smooth curve in the residuals. These jump, "
            "between one reading and the next.",
            "d": "The residuals of a fitted line always add up to zero. What matters is "
            "their pattern, and these have a clear one.",
        },
        nudge="Do the residuals change smoothly, at one point only, or in one step?",
        hint="Imagine two parallel lines, one for each half. What would their residuals be?",
        reasoning="The second half lies on a parallel line, 0.6 cm higher. One line through "
        "both halves is too steep, so the residuals fall in each half. Measuring in a "
        "random order, and repeating the first reading at the end, helps to find such a step.",
    ),
    Number(
        falling_ball,
        unit="m/s²",
        digits=3,
        mistakes=[
            Mistake(
                "You used t² and h. Squaring mixes the delay with the fall, so it changes "
                "the slope. Leave t as it is, and change h.",
                lambda: 2 / bl.fit(HEIGHTS, TIMES**2).slope,
            ),
            Mistake(
                "You forced the line through the origin. The delay needs an intercept.",
                lambda: 2 / bl.fit(HEIGHTS**0.5, TIMES, intercept=False).slope ** 2,
            ),
            Mistake(
                "That works out g from each reading, and so ignores the delay. Fit a line.",
                lambda: np.mean(2 * HEIGHTS / TIMES**2),
            ),
            Mistake(
                "That is the slope, which is √(2/g). Solve that for g.",
                lambda: (2 / falling_ball()) ** 0.5,
            ),
            Mistake(
                "The slope is √(2/g), so square it before you divide.",
                lambda: (2 * falling_ball()) ** 0.5,
            ),
            Mistake("The 2 is missing: g = 2/b².", lambda: falling_ball() / 2),
            Mistake(
                "That uses t against h, which is a curve. Fit t against √h.",
                lambda: 2 / bl.fit(HEIGHTS, TIMES).slope ** 2,
            ),
            Mistake(
                "That is the delay, the intercept. g comes from the slope.",
                lambda: bl.fit(HEIGHTS**0.5, TIMES).intercept,
            ),
        ],
        nudge="Write the law as t = a + b × (something that you can work out from h).",
        hint="Fit `times` against `np.sqrt(heights)`. The slope is √(2/g).",
        reasoning="The intercept is the delay, 0.025 s. Squaring t, as we did for the "
        "pendulum, would give 9.19 m/s². Choose axes that keep a constant error constant.",
    ),
]
