import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake, Number


def resistance_from_one_reading():
    answer = 6.02 / 0.250
    return answer


def ammeter(true_current, gain, offset, step):
    sensed = gain * true_current + offset
    return np.floor(sensed / step) * step


def gain_of_a_voltmeter():
    true_V = np.array([2, 4, 6, 8, 10])
    shown_V = np.array([2.26, 4.30, 6.38, 8.42, 10.50])
    gain = bl.fit(true_V, shown_V).slope
    answer = 100 * (gain - 1)
    return answer


def combined_uncertainty(value, se, limits):
    from_meters = value * limits / np.sqrt(3)
    return np.sqrt(se**2 + np.sum(from_meters**2))


def resistivity():
    feet = np.array([10, 20, 30, 10, 20, 30, 10, 20, 30])
    measured_ohms = np.array([0.18, 0.29, 0.38, 0.18, 0.29, 0.39, 0.19, 0.29, 0.39])
    per_metre = bl.fit(feet * 0.3048, measured_ohms).slope
    area = np.pi * (0.812e-3 / 2) ** 2
    answer = per_metre * area
    return answer


AREA = np.pi * (0.812e-3 / 2) ** 2

EXERCISES = [
    Number(
        resistance_from_one_reading,
        unit="Ω",
        mistakes=[
            Mistake(
                "Volts divided by milliamperes gives kilohms. Put I in amperes.",
                6.02 / 250,
            ),
            Mistake("That is I/U, the conductance. Resistance is U/I.", 0.250 / 6.02),
            Mistake("That is U × I, the power in watts. Divide instead.", 6.02 * 0.250),
            Mistake(
                "That is the value on the label. Work it out from the reading.", 25
            ),
            Mistake(
                "That is I/U, with I in mA. Resistance is U/I, with I in amperes.",
                250 / 6.02,
            ),
            Mistake(
                "You multiplied, with I in mA. Divide the volts by the amperes.",
                6.02 * 250,
            ),
        ],
        nudge="Rearrange U = RI. The current must be in amperes.",
        hint="250 mA is 0.250 A.",
        reasoning="One reading already suggests that the label is a little high. It cannot "
        "tell us how sure to be.",
    ),
    Function(
        ammeter,
        cases=[
            (np.array([188.0]), 1.0, 0.0, 10),
            (np.array([23.0, 107.0, 418.0]), 1.1, 3.0, 10),
            (np.array([4.5, 56.7, 301.4]), 0.8, -9.0, 2),
        ],
        mistakes=[
            Mistake(
                "You rounded to the nearest step. This meter rounds down: use `np.floor`.",
                lambda i, gain, offset, step: (
                    np.round((gain * i + offset) / step) * step
                ),
            ),
            Mistake(
                "That counts the steps. Multiply by `step` to get back to a current.",
                lambda i, gain, offset, step: ammeter(i, gain, offset, step) / step,
            ),
            Mistake(
                "You applied the gain to the offset too. Multiply first, then add.",
                lambda i, gain, offset, step: ammeter(i + offset, gain, 0, step),
            ),
            Mistake(
                "`gain` is the whole factor, such as 1.02. Do not add 1 to it.",
                lambda i, gain, offset, step: ammeter(i, 1 + gain, offset, step),
            ),
            Mistake(
                "The step is not used. Round down to a whole number of steps.",
                lambda i, gain, offset, step: gain * i + offset,
            ),
            Mistake(
                "That rounds down to a whole number. Divide by `step` first, and "
                "multiply by it afterwards.",
                lambda i, gain, offset, step: np.floor(gain * i + offset),
            ),
            Mistake(
                "Divide by `step` before you round down, as well as multiplying after.",
                lambda i, gain, offset, step: np.floor(gain * i + offset) * step,
            ),
            Mistake(
                "Round down last, after the gain and the offset.",
                lambda i, gain, offset, step: gain * ammeter(i, 1, 0, step) + offset,
            ),
            Mistake(
                "Add the offset before you round down.",
                lambda i, gain, offset, step: ammeter(i, gain, 0, step) + offset,
            ),
            Mistake(
                "That rounds up. Use `np.floor`.",
                lambda i, gain, offset, step: (
                    np.ceil((gain * i + offset) / step) * step
                ),
            ),
            Mistake(
                "That rounds a negative current up, towards zero. Use `np.floor`.",
                lambda i, gain, offset, step: (
                    np.trunc((gain * i + offset) / step) * step
                ),
            ),
            Mistake(
                "Divide by `step` before you round down, and multiply afterwards.",
                lambda i, gain, offset, step: ammeter(i, gain, offset, 1 / step),
            ),
        ],
        nudge="Write one line for the gain and the offset. Then ask how many whole "
        "steps fit into the result.",
        hint="`np.floor(value / step) * step` rounds `value` down to a step.",
        reasoning="Gain and offset turn a straight line into another straight line. "
        "Only the step changes its shape.",
    ),
    Function(
        combined_uncertainty,
        cases=[
            (100.0, 0.3, np.array([0.01])),
            (24.0, 0.09, np.array([0.01, 0.005])),
            (0.47, 0.00012, np.array([0.02, 0.005, 0.01])),
        ],
        tolerance=0.005,  # 1/√3 may be typed as 0.58
        mistakes=[
            Mistake(
                "You added them directly, as if all the errors had the same sign. Add "
                "their squares.",
                lambda v, se, limits: se + np.sum(v * limits) / np.sqrt(3),
            ),
            Mistake(
                "A limit is not a standard deviation. Divide each by √3.",
                lambda v, se, limits: combined_uncertainty(v, se, limits * np.sqrt(3)),
            ),
            Mistake(
                "The limits are fractions. Multiply them by `value` to put them in the "
                "same units as `se`.",
                lambda v, se, limits: combined_uncertainty(1, se, limits),
            ),
            Mistake(
                "That is the variance. Take its square root.",
                lambda *budget: combined_uncertainty(*budget) ** 2,
            ),
            Mistake(
                "That is the relative uncertainty. Multiply it by `value`.",
                lambda v, se, limits: combined_uncertainty(v, se, limits) / v,
            ),
            Mistake(
                "The limits are fractions already. Do not divide them by 100.",
                lambda v, se, limits: combined_uncertainty(v, se, limits / 100),
            ),
            Mistake(
                "That has only the first limit. Add a square for each of them.",
                lambda v, se, limits: combined_uncertainty(v, se, limits[:1]),
            ),
            Mistake(
                "`se` is in the value's units already. Multiply only the limits by `value`.",
                lambda v, se, limits: combined_uncertainty(v, se * v, limits),
            ),
            Mistake(
                "Add the squares of the meters' parts, and then add the square of `se` too.",
                lambda v, se, limits: combined_uncertainty(v, 0, limits),
            ),
            Mistake(
                "Divide only the limits by √3. `se` is a standard deviation already.",
                lambda v, se, limits: combined_uncertainty(v, se / np.sqrt(3), limits),
            ),
            Mistake(
                "Add `se` in quadrature too: its square goes under the root.",
                lambda v, se, limits: se + combined_uncertainty(v, 0, limits),
            ),
            Mistake(
                "That has only the last limit. In the loop, add to the total with `+=`.",
                lambda v, se, limits: combined_uncertainty(v, se, limits[-1:]),
            ),
            Mistake(
                "Add the square of `se` once, and not once for each limit.",
                lambda v, se, limits: combined_uncertainty(
                    v, se * len(limits) ** 0.5, limits
                ),
            ),
            Mistake(
                "Divide each limit by √3 before you square it, not after.",
                lambda v, se, limits: combined_uncertainty(v, se, limits * 3**0.25),
            ),
        ],
        nudge="First turn each limit into a standard uncertainty, in the value's units.",
        hint="Those are `value * limits / np.sqrt(3)`. Square them, add `se**2`, and take "
        "the root of the total.",
        reasoning="Because of the squares, the largest part matters most. A part that "
        "is a third as large adds only 5 % to the total.",
    ),
    Choice(
        "resistor_verdict",
        right="d",
        wrong={
            "a": "The maker never promised exactly 25 Ω, only a value within 5 % of it. "
            "Compare the interval with the green band.",
            "b": "Our best estimate is inside the band, but the interval that includes "
            "the meters goes outside it. “Certainly” claims too much.",
            "c": "Even with the meters, 25 Ω is more than five standard uncertainties away.",
        },
        nudge="There are two questions: is it 25 Ω, and is it within what was promised?",
        hint="Use the lower bar. Does it reach the green line? Is it wholly in the band?",
        reasoning="The interval leaves out 25 Ω. Most of it is within the tolerance, "
        "but not all. With the scatter alone, we would have been too sure that the "
        "resistor is good.",
    ),
    Number(
        resistivity,
        unit="Ω m",
        digits=3,
        mistakes=[
            Mistake("You used the diameter as the radius.", lambda: resistivity() * 4),
            Mistake(
                "The slope is still in ohms per foot.", lambda: resistivity() * 0.3048
            ),
            Mistake(
                "The area is in mm². Put the diameter in metres.",
                lambda: resistivity() * 1e6,
            ),
            Mistake(
                "The conversion went the wrong way: a metre of wire has more "
                "resistance than a foot.",
                lambda: resistivity() * 0.3048**2,
            ),
            Mistake(
                "That is the rough figure for copper. Give your own, to three "
                "significant figures.",
                1.7e-8,
            ),
            Mistake(
                "That is the resistance for each metre. Multiply it by the area.",
                lambda: resistivity() / AREA,
            ),
            Mistake(
                "You divided by the area. The slope is ρ/A, so multiply.",
                lambda: resistivity() / AREA**2,
            ),
            Mistake(
                "The area is π times the square of the radius. The π is missing.",
                lambda: resistivity() / np.pi,
            ),
            Mistake(
                "The slope is still in ohms per foot, and the diameter is used as the radius.",
                lambda: resistivity() * 4 * 0.3048,
            ),
            Mistake(
                "One reading includes the cables. Use the slope of a fit, which leaves them in "
                "the intercept.",
                0.39 / (30 * 0.3048) * AREA,
            ),
            Mistake(
                "That includes the cables. Use the slope of a fit that has an intercept.",
                2.58 / (180 * 0.3048) * AREA,
            ),
        ],
        tolerance=0.008,
        nudge="The slope is the resistance for each unit of length. Multiply it by the area.",
        hint="Fit `measured_ohms` against `feet * 0.3048`. The area is π times the "
        "square of the radius, in metres. π is `np.pi`.",
        reasoning="That is copper. Dividing one reading by its length would have "
        "counted the cables too, and given a result up to twice as large.",
    ),
    Choice(
        "faults_of_a_meter",
        right="c",
        wrong={
            "a": "An offset adds the same amount to every reading, so its plot would "
            "be a flat line. This error changes with the current.",
            "b": "A gain error multiplies the current, so it makes no error when the "
            "current is zero. Look at the left end of the plot.",
            "d": "These errors are not random. The meter always shows too much for "
            "small currents and too little for large ones, and that changes a fitted "
            "slope.",
        },
        nudge="Sketch this plot for a meter with only an offset, and then for one with "
        "only a gain error.",
        hint="Which fault gives an error when no current flows? Which gives an error "
        "that changes with the current?",
        reasoning="At zero current the error is 6 mA, which is the offset. It then "
        "falls by 3 mA for each 100 mA, so the gain is 3 % too low. The two faults "
        "cancel only at 200 mA.",
    ),
    Number(
        gain_of_a_voltmeter,
        unit="%",
        mistakes=[
            Mistake(
                "That is the gain, the factor itself. By how many per cent does it "
                "differ from 1?",
                1.03,
            ),
            Mistake(
                "That is the gain in per cent. The error is how far that is from 100 "
                "%.",
                103,
            ),
            Mistake(
                "That is the error as a fraction. Multiply it by 100.",
                0.03,
            ),
            Mistake(
                "You fitted the true voltage against the shown one. Put the known "
                "values on x.",
                -2.92,
            ),
            Mistake(
                "The sign is wrong. The shown values rise faster than the true ones.",
                -3.0,
            ),
            Mistake(
                "That uses only the last reading, so it counts the offset as gain. Use "
                "the slope of a fit.",
                5.0,
            ),
            Mistake(
                "That uses only the first reading, so it counts the offset as gain. "
                "Use the slope of a fit.",
                13.0,
            ),
            Mistake(
                "You averaged the ratios, which counts the offset as gain. Use the "
                "slope of a fit.",
                7.4167,
            ),
            Mistake(
                "That compares the two means, which counts the offset as gain. Use the "
                "slope of a fit.",
                6.2,
            ),
            Mistake(
                "A line through the origin counts the offset as gain. Fit an intercept "
                "too.",
                5.6182,
            ),
            Mistake(
                "That is the offset, in volts. The gain is in the slope.",
                0.192,
            ),
        ],
        nudge="Shown = gain × true + offset. Which number of a fitted line is the "
        "gain?",
        hint="Fit `shown_V` against `true_V`. A slope of 1.02 would be a gain error of "
        "2 %.",
        reasoning="The slope is 1.030, so the gain is 3.0 % too high. The intercept, "
        "0.19 V, is the offset. One reading alone could not separate the two.",
    ),
]
