import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake, Number


def concentration(fit, readings):
    return (np.mean(readings) - fit.intercept) / fit.slope


def concentration_se(fit, readings):
    x0 = concentration(fit, readings)
    sxx = np.sum((fit.x - fit.x.mean()) ** 2)
    terms = 1 / len(readings) + 1 / fit.n + (x0 - fit.x.mean()) ** 2 / sxx
    return fit.residual_sd / abs(fit.slope) * np.sqrt(terms)


def decision_limit(fit):
    t_table = {2: 2.920, 3: 2.353, 13: 1.771}  # or stats.t.ppf(0.95, fit.dof)
    blank = [fit.intercept]  # the one reading that gives x0 = 0
    return t_table[fit.dof] * concentration_se(fit, blank)


def nitrate_in_water():
    nitrate = np.array([0, 2, 4, 6, 8, 10, 15, 20])
    absorbances = np.array([0.003, 0.106, 0.202, 0.306, 0.402, 0.503, 0.688, 0.807])
    straight = nitrate <= 10
    line = bl.fit(nitrate[straight], absorbances[straight])
    answer = concentration(line, [0.353, 0.357])
    return answer


def diluted_sample():
    standard_mg = np.repeat([0.1, 0.3, 0.5, 0.7, 0.9], 3)
    thousandths = [28, 29, 29, 84, 83, 81, 135, 131, 133, 180, 181, 183, 215, 230, 216]
    line = bl.fit(standard_mg, np.array(thousandths) / 1000)
    answer = 5 * concentration_se(line, [0.1180, 0.1210, 0.1195])
    return answer


def two_sided(fit):
    t = {2: 4.303, 3: 3.182, 13: 2.160}[fit.dof]
    return t * concentration_se(fit, [fit.intercept])


def one_sided_t(fit):
    return decision_limit(fit) / concentration_se(fit, [fit.intercept])


def nitrate_line(count):
    """The line through the lowest `count` standards."""
    absorbances = [0.003, 0.106, 0.202, 0.306, 0.402, 0.503, 0.688, 0.807]
    return bl.fit([0, 2, 4, 6, 8, 10, 15, 20][:count], absorbances[:count])


def line_only(fit, readings):
    noise = (fit.residual_sd / fit.slope) ** 2 / len(readings)
    return np.sqrt(concentration_se(fit, readings) ** 2 - noise)


def rising():
    return bl.fit([0, 1, 2, 3], [0.03, 0.21, 0.43, 0.61])


def falling():
    return bl.fit([1, 2, 4, 6, 9], [9.1, 8.0, 6.2, 3.9, 1.1])


def cadmium():
    thousandths = [28, 29, 29, 84, 83, 81, 135, 131, 133, 180, 181, 183, 215, 230, 216]
    return bl.fit(np.repeat([0.1, 0.3, 0.5, 0.7, 0.9], 3), np.divide(thousandths, 1000))


def samples():
    return [
        (rising(), np.array([0.12])),
        (rising(), np.array([0.50, 0.53, 0.51])),
        (falling(), np.array([7.0, 7.2])),
    ]


def with_sxx(rule):
    """A concentration_se that takes `rule(x)` for Sxx."""

    def se(fit, readings):
        far = (concentration(fit, readings) - fit.x.mean()) ** 2 / rule(fit.x)
        return (
            fit.residual_sd
            / abs(fit.slope)
            * np.sqrt(1 / len(readings) + 1 / fit.n + far)
        )

    return se


EXERCISES = [
    Function(
        concentration,
        cases=samples,
        mistakes=[
            Mistake(
                "That reads the line forwards, as if the signal were a concentration. "
                "Solve for x instead.",
                lambda fit, ys: fit.predict(ys.mean()),
            ),
            Mistake(
                "Subtract the intercept first: it is the signal with no cadmium at all.",
                lambda fit, ys: ys.mean() / fit.slope,
            ),
            Mistake(
                "Only the intercept was divided. Put brackets around the subtraction.",
                lambda fit, ys: ys.mean() - fit.intercept / fit.slope,
            ),
            Mistake(
                "That gives a result for each reading. They are of one sample, so take "
                "their mean.",
                lambda fit, ys: (ys - fit.intercept) / fit.slope,
            ),
            Mistake(
                "That uses the first reading only. Take the mean of them all.",
                lambda fit, ys: concentration(fit, ys[:1]),
            ),
            Mistake(
                "The slope and the intercept are swapped.",
                lambda fit, ys: (ys.mean() - fit.slope) / fit.intercept,
            ),
            Mistake(
                "Subtract the intercept first, and then divide by the slope.",
                lambda fit, ys: ys.mean() / fit.slope - fit.intercept,
            ),
        ],
        nudge="Average the readings, then undo the line.",
        hint="The line multiplies by the slope and then adds the intercept. Undo those in "
        "the opposite order.",
        reasoning="What is left after the intercept is the signal due to the sample, and the "
        "slope says how much signal each unit gives.",
    ),
    Function(
        concentration_se,
        cases=samples,
        mistakes=[
            Mistake(
                "The 1/m is missing. The sample's own readings scatter too.", line_only
            ),
            Mistake(
                "You used 1 in place of 1/m. m is `len(readings)`.",
                lambda fit, ys: concentration_se(fit, [ys.mean()]),
            ),
            Mistake(
                "That is in units of signal. Divide by the size of the slope.",
                lambda fit, ys: concentration_se(fit, ys) * abs(fit.slope),
            ),
            Mistake(
                "Right, except that a falling line gives a negative result. Use "
                "`abs(fit.slope)`.",
                lambda fit, ys: concentration_se(fit, ys) * np.sign(fit.slope),
            ),
            Mistake(
                "x0 is the concentration, not the mean signal. Read it from the line first.",
                lambda fit, ys: concentration_se(fit, fit.predict(ys)),
            ),
            Mistake(
                "The third term is missing. The line is less sure far from its centre.",
                lambda fit, ys: concentration_se(fit, ys * 0 + fit.y.mean()),
            ),
            Mistake(
                "Sxx is the sum of the squared deviations, not their mean.",
                with_sxx(lambda x: x.var()),
            ),
            Mistake(
                "Measure each x from the mean, before you square it for Sxx.",
                with_sxx(lambda x: x @ x),
            ),
        ],
        nudge="Find x0 first. Then build the three terms under the root, one by one.",
        hint="x̄ is `fit.x.mean()`, and Sxx is `np.sum((fit.x - fit.x.mean()) ** 2)`.",
        reasoning="s/|b| is the scatter in units of concentration. It is the best single "
        "figure for comparing two methods.",
    ),
    Function(
        decision_limit,
        cases=lambda: [(rising(),), (falling(),), (cadmium(),)],
        tolerance=3e-3,  # t may come from a table
        mistakes=[
            Mistake(
                "That t is two-sided. Use the t that has 95 % below it.",
                two_sided,
            ),
            Mistake(
                "A blank has a concentration of zero, not a signal of zero. Its signal "
                "is the intercept.",
                lambda fit: one_sided_t(fit) * concentration_se(fit, [0]),
            ),
            Mistake(
                "That is the detection limit, twice as high.",
                lambda fit: 2 * decision_limit(fit),
            ),
            Mistake(
                "That allows for the reading alone. The line is uncertain too: keep "
                "all three terms.",
                lambda fit: one_sided_t(fit) * fit.residual_sd / abs(fit.slope),
            ),
            Mistake(
                "1.645 is for very many standards. Look up t for the fit.",
                lambda fit: 1.645 * concentration_se(fit, [fit.intercept]),
            ),
            Mistake(
                "3s/b is the textbooks' detection limit. Use t times the "
                "standard error of a blank.",
                lambda fit: 3 * fit.residual_sd / abs(fit.slope),
            ),
            Mistake(
                "That is in units of signal. Divide by the size of the slope.",
                lambda fit: decision_limit(fit) * abs(fit.slope),
            ),
            Mistake(
                "A falling line gives a negative limit. Use `abs(fit.slope)`.",
                lambda fit: decision_limit(fit) * np.sign(fit.slope),
            ),
            Mistake(
                "The sign is wrong. `ppf(0.05, ...)` is the lower tail: ask for 0.95.",
                lambda fit: -decision_limit(fit),
            ),
            Mistake(
                "That allows for the line alone. The blank's own reading scatters too.",
                lambda fit: one_sided_t(fit) * line_only(fit, [fit.intercept]),
            ),
        ],
        nudge="It is t times the standard error from exercise 2, with m = 1 and x0 = 0.",
        hint="Which single reading gives x0 = 0? Pass that, in a list, to your "
        "`concentration_se`.",
        reasoning="The limit falls with less scatter, a steeper line, and standards that lie "
        "close to zero.",
    ),
    Choice(
        "faint_signal",
        right="c",
        wrong={
            "a": "A small amount could easily give this result. Failing to see something does "
            "not show that it is absent.",
            "b": "A blank often reads this high: look at the blue curve at 0.30.",
            "d": "That is the wording for a result between the decision limit and the "
            "quantification limit. This one is below both.",
        },
        nudge="Find 0.30 on the figure. Which side of the decision limit is it?",
        hint="If it is not detected, what can you still promise about the amount?",
        reasoning="The result is below the decision limit, so it could be a blank. The "
        "detection limit tells the reader how much you would very probably have seen.",
    ),
    Choice(
        "trusted_calibration",
        right="c",
        wrong={
            "a": "These points fit best, so the standard error will be small. But the "
            "signal is far above them, and nothing shows that the line is straight there.",
            "b": "The signal is among the standards, but they follow a curve. At this "
            "signal, the line gives a concentration that is too high.",
        },
        nudge="Check two things: are the points straight, and is the signal among them?",
        hint="Random scatter is included in the standard error. A wrong shape is not.",
        reasoning="The third calibration has the most random scatter, but its standard "
        "error includes that. It is straight, and it has standards on both sides of the "
        "sample.",
    ),
    Number(
        nitrate_in_water,
        unit="mg/L",
        digits=3,
        mistakes=[
            Mistake(
                "That uses all eight standards. Look at the `.residuals` of your fit: "
                "the highest standards are not on the line of the others.",
                lambda: concentration(nitrate_line(8), [0.355]),
            ),
            Mistake(
                "You left out the highest standard. Look at the residuals again: they "
                "still curve.",
                lambda: concentration(nitrate_line(7), [0.355]),
            ),
            Mistake(
                "That comes from a parabola through all the standards. The low ones are "
                "straight, and a line through them fits much better.",
                6.863,
            ),
            Mistake(
                "Subtract the intercept before you divide by the slope.",
                lambda: 0.355 / nitrate_line(6).slope,
            ),
            Mistake(
                "That reads the line forwards. Solve for the concentration.",
                lambda: nitrate_line(6).predict(0.355),
            ),
        ],
        nudge="Fit all the standards, and print the fit's `.residuals`. Is there a pattern?",
        hint="The signal rises by about 0.05 for each mg/L, but only up to 10 mg/L. Keep "
        "those standards with a mask, such as `nitrate <= 10`.",
        reasoning="The calibration is straight up to 10 mg/L, and the sample is inside that "
        "range. With all eight standards, R² is still 0.98, but the result is 8 % too high.",
    ),
    Number(
        diluted_sample,
        unit="mg/L",
        mistakes=[
            Mistake(
                "That is for the diluted liquid. The original is five times stronger, "
                "and so is its uncertainty.",
                lambda: diluted_sample() / 5,
            ),
            Mistake(
                "The original is stronger: multiply by 5.",
                lambda: diluted_sample() / 25,
            ),
            Mistake(
                "That is the concentration. The question asks for its standard error.",
                lambda: 5 * concentration(cadmium(), [0.1195]),
            ),
            Mistake(
                "You passed the mean as a single reading. Pass all three, so that m = 3.",
                lambda: 5 * concentration_se(cadmium(), [0.1195]),
            ),
            Mistake(
                "That is the scatter of the three signals alone. Use the standard "
                "error of a concentration.",
                5 * 0.0015 / 3**0.5,
            ),
            Mistake(
                "10 mL became 50 mL, so the factor is 5, not 4.",
                lambda: diluted_sample() * 4 / 5,
            ),
            Mistake(
                "10 mL became 50 mL, so the factor is 5, not 6.",
                lambda: diluted_sample() * 6 / 5,
            ),
            Mistake(
                "An exact factor scales the standard error by 5, not by √5.",
                lambda: diluted_sample() / 5**0.5,
            ),
            Mistake(
                "Multiply the standard error by 5. Only a variance takes the 25.",
                lambda: diluted_sample() * 5,
            ),
            Mistake(
                "That is the diluted concentration. The question asks for the "
                "original's standard error.",
                lambda: concentration(cadmium(), [0.1195]),
            ),
        ],
        between=(0.0695, 0.073),  # from 0.014, rounded before it is multiplied
        nudge="Find the result for the diluted liquid, then undo the dilution.",
        hint="Fit the standards, and pass the line and the three readings to your "
        "`concentration_se`. The dilution factor is 50/10.",
        reasoning="The original holds 2.30 mg/L. An exact factor scales a value and its "
        "standard error alike, so the relative uncertainty does not change.",
    ),
]
