import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake, Number


def resistance_from_one_reading():
    answer = 6.02 / 0.250
    return answer


def ammeter(true_current, gain, offset, step):
    sensed = gain * true_current + offset
    return np.floor(sensed / step) * step


def combined_uncertainty(value, se, limits):
    from_meters = value * limits / np.sqrt(3)
    return np.sqrt(se**2 + np.sum(from_meters**2))


def resistivity():
    wires = bl.load("wire_resistance")
    wire = wires[wires["gauge_awg"] == 20]
    per_metre = bl.fit(wire["length_ft"] * 0.3048, wire["resistance_ohm"]).slope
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
                "Volts over milliamperes gives kilohms. Put I in amperes.", 6.02 / 250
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
        nudge="Rearrange U = RI, and mind the milli.",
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
        ],
        nudge="One line for the gain and the offset, and one for the step.",
        hint="`np.floor(value / step) * step` rounds `value` down to a step.",
        reasoning="Gain and offset turn a line into another line, so the residuals "
        "cannot show them. Only the step leaves a mark.",
    ),
    Function(
        combined_uncertainty,
        cases=[(100.0, 0.3, np.array([0.01])), (24.0, 0.09, np.array([0.01, 0.005]))],
        mistakes=[
            Mistake(
                "You added them directly, as if all would err the same way. Add their "
                "squares.",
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
        ],
        nudge="First turn each limit into a standard uncertainty, in the value's units.",
        hint="Those are `value * limits / np.sqrt(3)`. Square them, add `se**2`, and take "
        "the root of the total.",
        reasoning="Squaring makes the largest term dominate. A source a third as large as "
        "the main one adds only 5 % to the total.",
    ),
    Choice(
        "resistor_verdict",
        right="d",
        wrong={
            "a": "The maker never promised exactly 25 Ω, only a value within 5 % of it. "
            "Compare the interval with the green band.",
            "b": "Our best estimate is inside the band, but the honest interval reaches out "
            "of it. “Certainly” claims too much.",
            "c": "Even with the meters, 25 Ω is more than five standard uncertainties away.",
        },
        nudge="There are two questions: is it 25 Ω, and is it within what was promised?",
        hint="Use the lower bar. Does it reach the green line? Is it wholly in the band?",
        reasoning="The interval excludes 25 Ω, and lies mostly but not wholly within the "
        "tolerance. The scatter alone would have passed the resistor with false confidence.",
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
        ],
        tolerance=0.008,
        nudge="The slope is the resistance for each unit of length. Multiply it by the area.",
        hint='Take `wires[wires["gauge_awg"] == 20]`, and convert the lengths to metres. The '
        "area is π times the square of the radius, in metres.",
        reasoning="That is copper. Dividing one reading by its length would have counted "
        "the leads too, and come out up to twice as large.",
    ),
]
