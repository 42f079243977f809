from bestline.course.exercises import Mistake, Number


def first_prediction():
    slope, intercept = 0.10415, -0.176
    answer = intercept + slope * 120
    return answer


EXERCISES = [
    Number(
        first_prediction,
        unit="cm",
        digits=3,
        mistakes=[
            Mistake("That is slope × mass alone. Add the intercept.", 0.10415 * 120),
            Mistake("The intercept is negative: keep its sign.", 0.176 + 0.10415 * 120),
            Mistake(
                "That is the mass that would stretch the spring by 120 cm. Here 120 is "
                "the mass: multiply it by the slope.",
                (120 + 0.176) / 0.10415,
            ),
            Mistake(
                "The slope and the intercept are swapped. The slope multiplies the mass.",
                0.10415 - 0.176 * 120,
            ),
            Mistake(
                "Multiply the mass by the slope first, and then add the intercept. No "
                "brackets are needed.",
                (0.10415 - 0.176) * 120,
            ),
            Mistake(
                "That is the slope. Multiply it by the mass, and add the intercept.",
                0.10415,
            ),
            Mistake("That is the mass. The question asks for the stretch.", 120),
            Mistake(
                "That is half way between two readings. Use the line: intercept + slope × mass.",
                12.8,
            ),
            Mistake(
                "That is the reading for 100 g, scaled up. Use the line, which fits all nine.",
                10.1 * 1.2,
            ),
            Mistake(
                "That is the prediction for 100 g. The mass is 120 g.",
                0.10415 * 100 - 0.176,
            ),
        ],
        nudge="The slope and the intercept are printed just above the figure.",
        hint="Python can do the arithmetic: `answer = line.intercept + line.slope * ...`",
        reasoning="Start at the intercept, and add the slope once for each gram. The "
        "result lies between the readings at 100 g and 150 g, as it should.",
    ),
]
