import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake, Number


def slope_standard_error(x, y):
    residuals = bl.fit(x, y).residuals
    s = np.sqrt(np.sum(residuals**2) / (len(x) - 2))
    sxx = np.sum((x - x.mean()) ** 2)
    return s / np.sqrt(sxx)


def confidence_interval(slope, se, n):
    table = {3: 3.182, 7: 2.365, 30: 2.042}
    t = table[n - 2]  # for any n, use stats.t.ppf(0.975, n - 2)
    return slope - t * se, slope + t * se


def reciprocal(slope, se):
    value = 1 / slope
    return value, abs(value * se / slope)


def readings_needed():
    repeats = 3**2
    answer = repeats * 9
    return answer


def upper_end_for_the_wire():
    load_kg = np.array([0, 2, 4, 6, 8, 10])
    length_cm = np.array([439.00, 439.12, 439.21, 439.31, 439.40, 439.50])
    line = bl.fit(load_kg, length_cm)
    t = 2.776  # six points leave 4 degrees of freedom
    answer = line.slope + t * line.slope_se
    return answer


def wire_reaching(t):
    return 0.0491429 + t * 0.0010034


def over(lost):
    """A standard error whose s divides by n − lost."""
    return lambda x, y: (
        slope_standard_error(x, y) * np.sqrt((len(x) - 2) / (len(x) - lost))
    )


def reaching(*multiples):
    """An interval with one multiple of the SE for all n, or one each for 5, 9 and 32."""

    def interval(slope, se, n):
        t = multiples[(5, 9, 32).index(n) % len(multiples)]
        return slope - t * se, slope + t * se

    return interval


EXERCISES = [
    Function(
        slope_standard_error,
        cases=[
            (np.array([1.0, 2.0, 3.0, 4.0, 5.0]), np.array([1.0, 4.0, 3.0, 7.0, 5.0])),
            (np.array([0.0, 2, 3, 7, 8, 13]), np.array([9.1, 7.7, 6.8, 4.4, 3.5, 0.4])),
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
            Mistake(
                "Measure each x from the mean, before you square it for Sxx.",
                lambda x, y: bl.fit(x, y).residual_sd / np.sqrt(x @ x),
            ),
            Mistake(
                "Put brackets around `n - 2`. Python divides before it subtracts.",
                lambda x, y: np.sqrt(
                    (bl.fit(x, y).sse / len(x) - 2) / (len(x) * x.var())
                ),
            ),
            Mistake(
                "Divide by the root of Sxx, not of Syy.",
                lambda x, y: bl.fit(x, y).residual_sd / np.sqrt(len(y) * y.var()),
            ),
            Mistake(
                "`**1/2` halves a number. Write `**0.5` for a square root.",
                lambda x, y: slope_standard_error(x, y) ** 2 / 2,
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
            "a": "That is a good plan if you still have to check the shape, but it is "
            "not the most precise. Masses near the middle add almost nothing to Sxx.",
            "c": "That is the worst plan. Points that are close together make Sxx "
            "tiny, so a small error tilts the line a lot.",
            "d": "The formula has Sxx in it, and that depends on where the masses are.",
        },
        nudge="SE = s/√Sxx. Which part can your choice of masses change?",
        hint="Sxx adds up squared distances from the mean mass.",
        reasoning="Points at the two ends make Sxx as large as it can be. But they "
        "could never show a curve, so keep some in the middle if you are not sure of "
        "the shape.",
    ),
    Function(
        confidence_interval,
        cases=[(1.1, 0.51, 5), (0.1042, 0.00045, 9), (-3.0, 0.2, 32)],
        mistakes=[
            Mistake(
                "3.18 is only for five points. Look up t from n.",
                reaching(3.181),
            ),
            Mistake(
                "1.96 is for very many points. Look up t instead.",
                reaching(1.96),
            ),
            Mistake(
                "0.95 leaves 5 % out on each side, and makes a 90 % interval. Ask for 0.975.",
                reaching(2.3534, 1.8946, 1.6973),
            ),
            Mistake(
                "A line leaves n − 2 degrees of freedom, not n − 1.",
                reaching(2.7764, 2.3060, 2.0395),
            ),
            Mistake(
                "t needs the degrees of freedom, n − 2, not the number of points.",
                reaching(2.5706, 2.2622, 2.0369),
            ),
            Mistake(
                "One standard error each way is not 95 %. Look up t, and multiply by it.",
                reaching(1),
            ),
            Mistake(
                "2 is a rough rule for many points. Look up t from n.",
                reaching(2),
            ),
            Mistake(
                "The ends are in the other order. `ppf(0.025, ...)` is negative: "
                "return the low end first.",
                reaching(-3.1824, -2.3646, -2.0423),
            ),
            Mistake(
                "`se` is a standard error already. Do not divide it by √n.",
                reaching(1.4232, 0.7882, 0.3610),
            ),
            Mistake(
                "`cdf` turns t into a share. To turn a share into t, use `ppf`.",
                reaching(0.7993, 0.8190, 0.8313),
            ),
            Mistake(
                "That t is for the spring's nine points only. Look up t from n.",
                reaching(2.365),
            ),
        ],
        tolerance=0.003,  # t may come from the lesson's table
        nudge="Find t first, then step that many standard errors down and up.",
        hint="`t = stats.t.ppf(0.975, n - 2)`",
        reasoning="The interval for the five points includes zero. They are so few and "
        "so scattered that they do not even show that the true line rises.",
    ),
    Function(
        reciprocal,
        cases=[(0.5, 0.001), (4.0, 0.002), (-2.0, 0.005)],
        tolerance=0.003,  # the slope may be moved by its error, as in the table
        mistakes=[
            Mistake(
                "1/SE would make a surer slope give a less sure result. Keep the "
                "relative uncertainty instead.",
                lambda b, se: (1 / b, 1 / se),
            ),
            Mistake(
                "The SE is in the slope's units, so it cannot stay the same. It is the "
                "relative uncertainty that stays the same.",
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
            Mistake(
                "The relative uncertainty is SE/b. Yours is upside down.",
                lambda b, se: (1 / b, abs(b / se)),
            ),
            Mistake(
                "Square only the slope, not its standard error.",
                lambda b, se: (1 / b, se**2 / b**2),
            ),
        ],
        nudge="Find the slope's relative uncertainty, and apply it to 1/b.",
        hint="The relative uncertainty is `se / abs(slope)`.",
        reasoning="This equals SE/b², which is the SE times the size of the derivative "
        "of 1/b. The same rule works for any smooth function, if the error is small.",
    ),
    Number(
        readings_needed,
        unit="readings",
        mistakes=[
            Mistake("Three times the readings divides the SE by only √3.", 27),
            Mistake(
                "That is how many times you must measure each mass. There are nine "
                "masses.",
                9,
            ),
            Mistake("That is how many more you need. Count the first nine too.", 72),
            Mistake("In Python, `^` is not a power. Write `3**2`.", 9 * 3 ^ 2),
            Mistake(
                "The SE must be three times smaller. That takes more readings, not fewer.",
                3,
            ),
            Mistake(
                "The SE is proportional to 1/√n, so square the 3. You took its root.",
                9 * 3**0.5,
            ),
            Mistake(
                "That is the square of 27. Square only the 3, and then multiply by "
                "nine readings.",
                729,
            ),
        ],
        nudge="What does repeating every mass do to Sxx?",
        hint="Each full repeat adds the same amount to Sxx, and the SE is proportional "
        "to 1/√Sxx.",
        reasoning="A third of the error needs nine times the work. Masses that are "
        "spread three times as widely would do the same, if the spring still obeyed "
        "the law.",
    ),
    Choice(
        "what_the_interval_says",
        right="d",
        wrong={
            "a": "The interval is a range of slopes. It says how well we know the "
            "slope, and it does not hold 95 % of the points, or any points at all.",
            "b": "The scatter of the points, s, does stay about the same. But the "
            "interval is about the slope, and its standard error is s/√Sxx. What "
            "happens to Sxx?",
            "c": "It is much narrower. But it is still made to contain the true slope "
            "95 % of the time, so one such interval in twenty still misses.",
        },
        nudge="There are two questions. What sets the width of the interval? And what "
        "does the 95 % count?",
        hint="Go back to the picture of a hundred experiments. Choose “t SE”, and "
        "compare 5 points with 50. Watch both the bars and the count.",
        reasoning="A hundred times the readings makes the standard error ten times "
        "smaller. The 95 % is our choice, and does not change. More data give a "
        "narrower interval with the same chance of containing the truth.",
    ),
    Number(
        upper_end_for_the_wire,
        unit="cm/kg",
        digits=3,
        tolerance=0.0015,
        mistakes=[
            Mistake(
                "1.96 is for very many points. Look up t for these six.",
                wire_reaching(1.96),
            ),
            Mistake(
                "That is only one standard error above the slope. Multiply the SE by "
                "t.",
                wire_reaching(1),
            ),
            Mistake(
                "That is the lower end. Add t × SE to the slope.",
                wire_reaching(-2.776),
            ),
            Mistake(
                "That is the slope itself. Add t × SE to it.",
                wire_reaching(0),
            ),
            Mistake(
                "A line leaves n − 2 degrees of freedom, not n − 1.",
                wire_reaching(2.571),
            ),
            Mistake(
                "t needs the degrees of freedom, n − 2, not the number of points.",
                wire_reaching(2.447),
            ),
            Mistake(
                "That t is for the spring's nine points. This wire has six.",
                wire_reaching(2.365),
            ),
            Mistake(
                "That t is for five points. This wire has six.",
                wire_reaching(3.182),
            ),
            Mistake(
                "That is a 90 % interval. Ask `ppf` for 0.975, not 0.95.",
                wire_reaching(2.132),
            ),
            Mistake(
                "That is t × SE. Add it to the slope.",
                2.776 * 0.0010034,
            ),
            Mistake(
                "That is the standard error. Multiply it by t, and add the slope.",
                0.0010034,
            ),
            Mistake(
                "That is the upper end for the intercept. The slope's interval is the "
                "second row.",
                439.0278,
            ),
            Mistake(
                "`slope_se` is a standard error already. Do not divide it by √n.",
                wire_reaching(2.776 / 6**0.5),
            ),
        ],
        nudge="How many degrees of freedom do six points leave?",
        hint="With `line = bl.fit(load_kg, length_cm)`, the upper end is `line.slope + "
        "t * line.slope_se`. Take t from the table.",
        reasoning="The slope is 0.0491 ± 0.0010 cm/kg, and t is 2.776. So the 95 % "
        "interval is [0.0464, 0.0519] cm/kg.",
    ),
    Choice(
        "what_the_p_value_says",
        right="c",
        wrong={
            "a": "A p value begins by supposing that the true intercept is zero. So it "
            "cannot also give the probability of that. It is a probability of results.",
            "b": "Zero fits their data, but so does 0.5 cm, which is less than one "
            "standard error from their result. A large p value proves nothing.",
            "d": "1 − p is not the probability that the estimate is right. A p value "
            "only says what chance would do if the true value were zero.",
        },
        nudge="Look at how we counted the p value. What was the true intercept in "
        "every one of those experiments?",
        hint="A p value has this form: if the true value were zero, this is how often "
        "we would see such a result.",
        reasoning="If the true intercept were zero, 60 % of experiments would give a t "
        "value at least as far from zero. So their data agree with zero, and with many "
        "other values too.",
    ),
    Choice(
        "a_class_of_intervals",
        right="a",
        wrong={
            "b": "Chance makes about one interval in twenty miss, on either side. Here "
            "nearly all of them miss, and on the same side.",
            "c": "Few readings make an interval wide, but it still contains the truth "
            "95 % of the time. More readings would make these bars shorter, and they "
            "would still miss.",
            "d": "Large random errors would make the bars longer, and would put the "
            "slopes on both sides of the truth.",
        },
        nudge="How many of twelve intervals do you expect to miss? How many do?",
        hint="Are the misses on both sides of the true slope?",
        reasoning="The students agree with each other, and all their slopes are too "
        "high. They used the same masses, which were 2 % too heavy. Without the true "
        "slope, nobody could have seen it.",
    ),
]
