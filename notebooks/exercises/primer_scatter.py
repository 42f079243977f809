import numpy as np

from bestline.course.exercises import Choice, Function, Mistake, Number


def standard_deviation(values):
    deviations = values - np.mean(values)
    variance = np.sum(deviations**2) / (len(values) - 1)
    return np.sqrt(variance)


def cadmium_standard_error():
    cadmium = np.array([0.88, 1.57, 0.70, 0.80, 0.54, 1.83, 1.34])
    answer = cadmium.std(ddof=1) / np.sqrt(len(cadmium))
    return answer


EXERCISES = [
    Function(
        standard_deviation,
        cases=[
            (np.array([1.0, 3.0, 5.0]),),
            (np.array([1.9, 2.0, 2.1]),),
            (np.array([-2.0, 0.5, 3.0, 11.0, 4.0]),),
        ],
        mistakes=[
            Mistake("You divided by n. Divide by n − 1.", lambda v: np.std(v)),
            Mistake(
                "That is the variance. Take its square root.",
                lambda v: np.var(v, ddof=1),
            ),
            Mistake(
                "Divide the sum of the squares by n − 1 before you take the root.",
                lambda v: np.std(v) * np.sqrt(len(v)),
            ),
            Mistake(
                "The division by n − 1 belongs inside the square root.",
                lambda v: np.std(v) * np.sqrt(len(v)) / (len(v) - 1),
            ),
            Mistake(
                "Subtract the mean from each value before you square it.",
                lambda v: np.sqrt(np.sum(v**2) / (len(v) - 1)),
            ),
            Mistake(
                "Put brackets around `len(values) - 1`. Python divides before it subtracts.",
                lambda v: np.sqrt(np.var(v) - 1),
            ),
            Mistake(
                "That is the mean size of the deviations. Square them, as in the three steps.",
                lambda v: np.mean(abs(v - v.mean())),
            ),
        ],
        nudge="Write one line for the deviations, one for the variance, and one for the root.",
        hint="`values - values.mean()` gives all the deviations at once. `len(values)` is n.",
        reasoning="Squaring stops the deviations from cancelling. The root brings back the "
        "unit of the readings.",
    ),
    Choice(
        "widest_pile",
        right="b",
        wrong={
            "a": "A's pile is the narrowest, so its readings are the closest to their mean.",
            "c": "C's bars are tall because C took many readings. Height is a count, not scatter.",
            "d": "The centre is the mean. The standard deviation is about the width.",
        },
        nudge="Which axis shows how far a reading is from the mean?",
        hint="Ignore the heights. See how far each pile reaches to the left and the right.",
        reasoning="B's pile is the widest, with a standard deviation near 0.2 s. C's is near "
        "0.1 s, and A's near 0.05 s. More readings make a pile taller, but no wider.",
    ),
    Number(
        cadmium_standard_error,
        unit="ng/L",
        between=(0.18, 0.19),  # s may be rounded to 0.49
        mistakes=[
            Mistake(
                "That is the scatter of one reading. The mean scatters less: divide by √n.",
                lambda: cadmium_standard_error() * np.sqrt(7),
            ),
            Mistake(
                "You divided by n. Divide by its square root.",
                lambda: cadmium_standard_error() / np.sqrt(7),
            ),
            Mistake(
                "Your standard deviation divides by n. Give `std` the argument `ddof=1`.",
                lambda: cadmium_standard_error() * np.sqrt(6 / 7),
            ),
            Mistake(
                "You divided by √(n − 1). The n − 1 is already inside s, so divide by √n.",
                lambda: cadmium_standard_error() * np.sqrt(7 / 6),
            ),
            Mistake("That is the mean itself. How much would it scatter?", 7.66 / 7),
            Mistake(
                "You used the variance. Take its square root, to get s, and then divide by √n.",
                lambda: cadmium_standard_error() ** 2 * np.sqrt(7),
            ),
        ],
        nudge="First find s, the standard deviation of the readings.",
        hint="s is `cadmium.std(ddof=1)`. Then use the √n law.",
        reasoning="s is 0.49 ng/L, and 0.49 / √7 is 0.18 ng/L. The mean is 1.09 ng/L, which "
        "is six standard errors above zero. Chance alone does not explain that.",
    ),
    Choice(
        "shared_error",
        right="d",
        wrong={
            "a": "That is σ/√n. It covers the independent errors, but not the delay.",
            "b": "The √n law needs independent errors. The delay is the same in every reading.",
            "c": "That is the scatter of one reading, and the mean has much less of it.",
        },
        nudge="Can being late on one reading cancel being late on another?",
        hint="Add 0.2 s to each of 100 numbers. What happens to their mean?",
        reasoning="The independent errors shrink to 0.01 s, but the whole delay of 0.2 s stays "
        "in the mean. An error that all the readings share is called systematic. More "
        "readings do not reduce it, and their scatter does not show it.",
    ),
]
