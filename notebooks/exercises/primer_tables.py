import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake, Number


def sse_of_line(x, y, a, b):
    residuals = y - (a + b * x)
    return np.sum(residuals**2)


def mean_of_chosen_wires():
    wires = bl.load("wire_resistance")
    chosen = wires[(wires["gauge_awg"] == 18) & (wires["length_ft"] == 30)]
    answer = chosen["resistance_ohm"].mean()
    return answer


def mean_resistance(condition):
    return bl.load("wire_resistance").query(condition)["resistance_ohm"].mean()


def nearest_value(values, target):
    return min(values, key=lambda value: abs(value - target))


EXERCISES = [
    Function(
        sse_of_line,
        cases=[
            (np.array([1.0, 2.0]), np.array([4.0, 8.0]), 1, 2),
            (np.array([1, 2, 3, 4, 5]), np.array([1, 4, 3, 7, 5]), 0.7, 1.1),
            (np.array([-2.0, 0.5, 3.0]), np.array([6.0, 1.0, -1.5]), 2.5, -1.0),
        ],
        mistakes=[
            Mistake(
                "Put brackets around `a + b * x`, so that all of it is subtracted.",
                lambda x, y, a, b: np.sum((y - a + b * x) ** 2),
            ),
            Mistake(
                "You squared the sum. Square each residual first, and then add.",
                lambda x, y, a, b: np.sum(y - a - b * x) ** 2,
            ),
            Mistake(
                "Square the residuals before you add them.",
                lambda x, y, a, b: np.sum(y - a - b * x),
            ),
            Mistake(
                "That is the mean of the squares. Use their sum.",
                lambda x, y, a, b: np.mean((y - a - b * x) ** 2),
            ),
            Mistake(
                "`a` is the intercept, and `b` is the slope. You have swapped them.",
                lambda x, y, a, b: np.sum((y - b - a * x) ** 2),
            ),
            Mistake(
                "That is a square for each point. Add them up, with `np.sum`.",
                lambda x, y, a, b: (y - a - b * x) ** 2,
            ),
        ],
        nudge="`a + b * x` is an array of all the predictions.",
        hint="Subtract that from `y`, square with `**2`, and add up with `np.sum`.",
        reasoning="Each step works on the whole array, so the code reads like the formula.",
    ),
    Number(
        mean_of_chosen_wires,
        unit="Ω",
        digits=3,
        mistakes=[
            Mistake(
                "Those are all the wires of that gauge. Choose the length too.",
                lambda: mean_resistance("gauge_awg == 18"),
            ),
            Mistake(
                "Those are all the wires of that length. Choose the gauge too.",
                lambda: mean_resistance("length_ft == 30"),
            ),
            Mistake(
                "`|` keeps a row if either condition holds. Use `&`, which needs both.",
                lambda: mean_resistance("gauge_awg == 18 or length_ft == 30"),
            ),
            Mistake(
                "That is the mean of the whole table. Choose the rows first.",
                lambda: mean_resistance("length_ft > 0"),
            ),
        ],
        nudge="The columns are `gauge_awg`, `length_ft` and `resistance_ohm`.",
        hint='One mask is `(wires["gauge_awg"] == 18)`. Join it to a second with `&`.',
        reasoning="The two masks together leave three rows. Then take one column, and its mean.",
    ),
    Choice(
        "means_or_plot",
        right="b",
        wrong={
            "a": "Its points follow a smooth curve, and none lies far below the rest.",
            "c": "Its points run from 0 to 17 mm, so a mean of 7.7 mm is reasonable.",
            "d": "Fewer readings can give a larger mean too. It matters which ones are missing.",
        },
        nudge="Which readings went into each mean?",
        hint="See where each beam's points end.",
        reasoning="At every load that they share, II-2 sags most. It broke early, so its mean "
        "includes no heavy loads. Means can be compared only if the conditions were the same.",
    ),
    Choice(
        "empty_table",
        right="c",
        wrong={
            "a": "`==` is right: it asks whether two things are equal. `=` gives a name a value.",
            "b": "A mask works on names too. We chose beam V-1 that way earlier.",
            "d": "`head` gives a new, shorter table. It leaves `beams` as it was.",
        },
        nudge="Look at the result of each step by itself.",
        hint="Run `beams.head(10)` in a new cell. Which beam do those rows belong to?",
        reasoning="The first ten rows all belong to beam I-1, so the mask keeps none. Choose the "
        "beam first, and then take `head(10)`. After choosing rows, always look at what is left.",
    ),
    Function(
        nearest_value,
        cases=[([3, 8, 20], 10), ([12.5, -4.0, 7.0, 1.5], 6), ([40, 10, 31, 20], 29)],
        mistakes=[
            Mistake(
                "A distance is never negative. Put `abs` around the difference.",
                lambda values, target: min(values),
            ),
            Mistake(
                "That is the distance. Return the value itself: give `min` a `key`.",
                lambda values, target: min(abs(v - target) for v in values),
            ),
            Mistake(
                "That is the furthest value. Use `min`.",
                lambda values, target: max(values, key=lambda v: abs(v - target)),
            ),
            Mistake(
                "That is its position. Return the value itself.",
                lambda values, target: np.argmin([abs(v - target) for v in values]),
            ),
        ],
        nudge="The nearest value is the one with the smallest distance from `target`.",
        hint="Write `min(values, key=lambda value: ...)`, with the distance in place of the dots.",
        reasoning="`min` compares the results of the `lambda`, but returns the item itself.",
    ),
]
