import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake, Number


def slope_standard_error(x, y):
    residuals = bl.fit(x, y).residuals
    s = np.sqrt(np.sum(residuals**2) / (len(x) - 2))
    sxx = np.sum((x - x.mean()) ** 2)
    return s / np.sqrt(sxx)


def confidence_interval(slope, se, n):
    from scipy import stats

    t = stats.t.ppf(0.975, n - 2)
    return slope - t * se, slope + t * se


def reciprocal(slope, se):
    value = 1 / slope
    return value, abs(value * se / slope)


def readings_needed():
    repeats = 3**2
    answer = repeats * 9
    return answer


def t_value(dof, share):
    from scipy import special

    return special.stdtrit(dof, share)


def over(lost):
    """A standard error whose s divides by n − lost."""
    return lambda x, y: (
        slope_standard_error(x, y) * np.sqrt((len(x) - 2) / (len(x) - lost))
    )


def reaching(t):
    return lambda slope, se, n: (slope - t(n) * se, slope + t(n) * se)


def share_below(dof, t):
    from scipy import special

    return special.stdtr(dof, t)


EXERCISES = [
    Function(
        slope_standard_error,
        cases=[
            (np.array([1.0, 2.0, 3.0, 4.0, 5.0]), np.array([1.0, 4.0, 3.0, 7.0, 5.0])),
            (np.array([0.0, 2, 3, 7, 8, 10]), np.array([9.1, 7.7, 6.8, 4.4, 3.5, 2.4])),
        ],
        mistakes=[
            Mistake(
                "You divided the SSE by n. Two fitted parameters leave n − 2.", over(0)
            ),
            Mistake(
                "n − 1 is right for scatter about a mean. A line fits two numbers, and "
                "leaves n − 2.",
                over(1),
            ),
            Mistake(
                "That is s. Now divide by √Sxx.", lambda x, y: bl.fit(x, y).residual_sd
            ),
            Mistake(
                "Divide by the square root of Sxx.",
                lambda x, y: bl.fit(x, y).residual_sd / (len(x) * x.var()),
            ),
            Mistake(
                "That is the slope's variance. Take its square root.",
                lambda x, y: slope_standard_error(x, y) ** 2,
            ),
            Mistake(
                "Sxx is the sum of the squared deviations, not their mean. `x.std()` "
                "divides by n.",
                lambda x, y: bl.fit(x, y).residual_sd / x.std(),
            ),
            Mistake(
                "s/√n is the standard error of a mean. For a slope, divide by √Sxx.",
                lambda x, y: bl.fit(x, y).residual_sd / np.sqrt(len(x)),
            ),
            Mistake(
                "s is the scatter of the residuals, not of y.",
                lambda x, y: y.std(ddof=1) / np.sqrt(len(x) * x.var()),
            ),
        ],
        nudge="Three steps: s from the residuals, Sxx from x, and then their ratio.",
        hint="SSE is `np.sum(residuals**2)` and Sxx is `np.sum((x - x.mean()) ** 2)`. There "
        "are two square roots.",
        reasoning="The slope is surer when the scatter is small, and when the x values are "
        "many and widely spread.",
    ),
    Choice(
        "best_design",
        right="b",
        wrong={
            "a": "A sound plan when you still have to check the shape, but not the most "
            "precise. Masses near the middle add almost nothing to Sxx.",
            "c": "That is the worst plan. Bunched points make Sxx tiny, like judging the "
            "tilt of a plank from its middle few centimetres.",
            "d": "The formula has Sxx in it, and that depends on where the masses are.",
        },
        nudge="SE = s/√Sxx. Which part can your choice of masses change?",
        hint="Sxx adds up squared distances from the mean mass.",
        reasoning="Points at the two ends make Sxx as large as it can be. The price is that "
        "they could never reveal a curve, so if in doubt keep some in the middle.",
    ),
    Function(
        confidence_interval,
        cases=[(1.1, 0.51, 5), (0.1042, 0.00045, 9), (-3.0, 0.2, 40)],
        mistakes=[
            Mistake(
                "3.18 is only for five points. Look up t from n.",
                reaching(lambda n: 3.18),
            ),
            Mistake(
                "1.96 is for very many points. Look up t instead.",
                reaching(lambda n: 1.96),
            ),
            Mistake(
                "0.95 leaves 5 % out on each side, and makes a 90 % interval. Ask for 0.975.",
                reaching(lambda n: t_value(n - 2, 0.95)),
            ),
            Mistake(
                "A line leaves n − 2 degrees of freedom, not n − 1.",
                reaching(lambda n: t_value(n - 1, 0.975)),
            ),
            Mistake(
                "t needs the degrees of freedom, n − 2, not the number of points.",
                reaching(lambda n: t_value(n, 0.975)),
            ),
            Mistake(
                "One standard error each way is not 95 %. Look up t, and multiply by it.",
                reaching(lambda n: 1),
            ),
            Mistake(
                "2 is a rough rule for many points. Look up t from n.",
                reaching(lambda n: 2),
            ),
            Mistake(
                "The ends are in the other order. `ppf(0.025, ...)` is negative: "
                "return the low end first.",
                reaching(lambda n: -t_value(n - 2, 0.975)),
            ),
            Mistake(
                "`se` is a standard error already. Do not divide it by √n.",
                reaching(lambda n: t_value(n - 2, 0.975) / np.sqrt(n)),
            ),
            Mistake(
                "`cdf` turns t into a share. To turn a share into t, use `ppf`.",
                reaching(lambda n: share_below(n - 2, 0.975)),
            ),
            Mistake(
                "That is the normal curve's value, for very many points. Look up t instead.",
                reaching(lambda n: 1.959964),
            ),
            Mistake(
                "That t is for the spring's nine points only. Look up t from n.",
                reaching(lambda n: t_value(7, 0.975)),
            ),
        ],
        tolerance=1e-5,
        nudge="Find t first, then step that many standard errors down and up.",
        hint="`t = stats.t.ppf(0.975, n - 2)`",
        reasoning="The interval for the five points includes zero. So few and so scattered, "
        "they do not even show that the line rises.",
    ),
    Function(
        reciprocal,
        cases=[(0.5, 0.01), (4.0, 0.1), (-2.0, 0.05)],
        mistakes=[
            Mistake(
                "1/SE would make a surer slope give a less sure result. Keep the "
                "relative uncertainty instead.",
                lambda b, se: (1 / b, 1 / se),
            ),
            Mistake(
                "The SE is in the slope's units, and cannot carry over unchanged. It "
                "is the relative uncertainty that does.",
                lambda b, se: (1 / b, se),
            ),
            Mistake(
                "That is the relative uncertainty. Multiply it by the size of 1/b.",
                lambda b, se: (1 / b, se / abs(b)),
            ),
            Mistake(
                "Right, except that a negative slope gives a negative standard error. "
                "Use `abs`.",
                lambda b, se: (1 / b, se / b / abs(b)),
            ),
            Mistake(
                "That is the relative uncertainty, with its sign. Multiply its size by "
                "the size of 1/b.",
                lambda b, se: (1 / b, se / b),
            ),
            Mistake(
                "Only the standard error needs `abs`. Keep the sign of 1/b.",
                lambda b, se: (1 / abs(b), se / b**2),
            ),
            Mistake(
                "A standard error is never negative. Take the size of the derivative.",
                lambda b, se: (1 / b, -se / b**2),
            ),
            Mistake(
                "You multiplied the SE by the slope. Divide it by the slope squared.",
                lambda b, se: (1 / b, se * abs(b)),
            ),
        ],
        nudge="Find the slope's relative uncertainty, and apply it to 1/b.",
        hint="The relative uncertainty is `se / abs(slope)`.",
        reasoning="This equals SE/b², which is the SE times the size of the derivative of "
        "1/b. Any smooth function carries a small error through its derivative in that way.",
    ),
    Number(
        readings_needed,
        unit="readings",
        mistakes=[
            Mistake("Three times the readings divides the SE by only √3.", 27),
            Mistake(
                "That is the number of times to run through the masses. Each run has "
                "nine readings.",
                9,
            ),
            Mistake("That is how many more you need. Count the first nine too.", 72),
            Mistake("In Python, `^` is not a power. Write `3**2`.", 9 * 3 ^ 2),
            Mistake(
                "The SE must be three times smaller. That takes more readings, not fewer.",
                3,
            ),
            Mistake(
                "The SE goes as 1/√n, so square the 3. You took its root.", 9 * 3**0.5
            ),
            Mistake(
                "That is the square of 27. Square only the 3, and then multiply by "
                "nine readings.",
                729,
            ),
        ],
        nudge="What does repeating every mass do to Sxx?",
        hint="Each full repeat adds the same amount to Sxx, and the SE goes as 1/√Sxx.",
        reasoning="A third of the error takes nine times the work. Masses spread three times "
        "as widely would do the same, if the spring could stand it.",
    ),
]
