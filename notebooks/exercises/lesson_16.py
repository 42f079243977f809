import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake, Number


def other_baseline():
    a, change_in_a = 6.55, -1.565
    answer = a + change_in_a
    return answer


def where_lines_meet(x, y, g):
    fit = bl.fit({"x": x, "g": g, "g·x": g * x}, y)
    change_in_a, change_in_b = fit.coefficients[2:]
    return -change_in_a / change_in_b


def two_beams():
    forces = np.concatenate([force, force])
    bends = np.concatenate([first_beam, second_beam])
    second = np.concatenate([np.zeros(8), np.ones(8)])
    both = bl.fit({"x": forces, "g": second, "g·x": second * forces}, bends)
    answer = both.t_values[3]
    return answer


def indicator_columns(labels, baseline):
    columns = [labels == name for name in np.unique(labels) if name != baseline]
    return np.column_stack(columns).astype(float)


def slope_within_groups(x, y, labels):
    moved_x, moved_y = np.zeros(len(x)), np.zeros(len(y))
    for name in np.unique(labels):
        rows = labels == name
        moved_x[rows] = x[rows] - x[rows].mean()
        moved_y[rows] = y[rows] - y[rows].mean()
    return bl.fit(moved_x, moved_y).slope


def from_coefficients(formula):
    """A function that fits two lines, and returns `formula(a, b, Δa, Δb)`."""
    return lambda x, y, g: formula(
        *bl.fit(np.column_stack([x, g, g * x]), y).coefficients
    )


def beam_t(columns, place):
    """A t value from a fit to both beams, with `columns(x, g)` as its predictors."""
    x, g = np.tile(force, 2), np.repeat([0, 1], 8)
    table = np.column_stack(columns(x, g))
    return bl.fit(table, np.concatenate([first_beam, second_beam])).t_values[place]


def beam_gap(error):
    """The difference of the separate slopes, over `error` of their standard errors."""
    first, second = bl.fit(force, first_beam), bl.fit(force, second_beam)
    return (second.slope - first.slope) / error(first.slope_se, second.slope_se)


def columns_for(labels, names):
    return np.column_stack([labels == name for name in names])


def centred(values, labels):
    return values - np.array([values[labels == name].mean() for name in labels])


def separate_slopes(x, y, labels):
    return [bl.fit(x[labels == k], y[labels == k]).slope for k in np.unique(labels)]


force = np.array([0, 2, 4, 6, 8, 10, 12, 14])
first_beam = np.array([0, 35, 75, 105, 135, 180, 210, 245])
second_beam = np.array([0, 35, 80, 115, 155, 185, 225, 260])

X = np.array([1.0, 2, 3, 5, 6, 8, 9])
Y = np.array([9.0, 4, 7.5, 6, 1.5, 5, 0.5])

EXERCISES = [
    Number(
        other_baseline,
        unit="thousand cubic feet",
        digits=3,
        mistakes=[
            Mistake(
                "That is the intercept of the line before. Her intercept belongs to the "
                "group that has g = 0 for her.",
                6.55,
            ),
            Mistake(
                "Δa is negative already, so add it. The line after is the lower one.",
                6.55 + 1.565,
            ),
            Mistake("That is her Δa, the gap. What is her intercept?", 1.565),
            Mistake("That is our Δa, the gap. What is her intercept?", -1.565),
            Mistake(
                "That is the mean gas after. The intercept is the line's height at 0 °C.",
                3.483,
            ),
            Mistake(
                "You used the gap between the two means. Use the gap between the lines.",
                6.55 - 1.27,
            ),
            Mistake("You added the slope b. The gap is Δa.", 6.55 - 0.337),
        ],
        nudge="She gets the same two lines. Which of them is now the baseline?",
        hint="The intercept is the height at x = 0 of the line that has g = 0. For her, "
        "that is the line after insulation.",
        reasoning="Her baseline is our second line, whose intercept is a + Δa. Her slope is "
        "the same as ours, and her Δa has the opposite sign. The choice of baseline "
        "changes the coefficients, but it never changes a prediction.",
    ),
    Choice(
        "two_sensors",
        right="d",
        wrong={
            "a": "They balance only when you mix the sensors. At a large load, every reading "
            "of B is too high and every reading of A is too low. That is a pattern.",
            "b": "A fixed amount would give two level bands, one above the other. Here the "
            "gap is zero at no load, and it grows.",
            "c": "Without the colours it would look like that. But follow one sensor: its "
            "band is equally narrow everywhere. It is the gap between them that grows.",
        },
        nudge="Cover one sensor's points, and describe the other's.",
        hint="A steady trend in a group's residuals means that the slope is wrong for it.",
        reasoning="One sensor's residuals climb and the other's fall, so the shared slope is "
        "too small for B and too large for A. In one colour, this plot would look like "
        "growing scatter. That is why we mark the groups.",
    ),
    Function(
        where_lines_meet,
        cases=[
            (
                np.array([0.0, 2, 0, 2]),
                np.array([1.0, 5, 10, 8]),
                np.array([0, 0, 1, 1]),
            ),
            (X, Y, np.array([0, 1, 0, 0, 1, 0, 1])),
            (X, Y, np.array([1.0, 1, 0, 0, 1, 0, 0])),
        ],
        mistakes=[
            Mistake(
                "The sign is wrong. Set the gap to zero, and take Δa to the other side.",
                from_coefficients(lambda a, b, da, db: da / db),
            ),
            Mistake(
                "Your fraction is upside down. Δa is in units of y, and Δb in y for each x.",
                from_coefficients(lambda a, b, da, db: -db / da),
            ),
            Mistake(
                "That is where the baseline's line reaches y = 0. You want a gap of zero.",
                from_coefficients(lambda a, b, da, db: -a / b),
            ),
            Mistake(
                "That is where the second line reaches y = 0. You want a gap of zero.",
                from_coefficients(lambda a, b, da, db: -(a + da) / (b + db)),
            ),
            Mistake(
                "The last two coefficients are differences already. They are not the second "
                "line's own intercept and slope.",
                from_coefficients(lambda a, b, da, db: (da - a) / (b - db)),
            ),
            Mistake(
                "That is the height at which the lines meet. Return the x.",
                from_coefficients(lambda a, b, da, db: a - b * da / db),
            ),
            Mistake(
                "Those are the four coefficients. Now use them to find one x.",
                from_coefficients(lambda *coefficients: coefficients),
            ),
            Mistake(
                "You are one place too early. The intercept is at position 0, so Δa is at 2.",
                from_coefficients(lambda a, b, da, db: -b / da),
            ),
            Mistake(
                "Keep the sign. The lines may meet at a negative x.",
                from_coefficients(lambda a, b, da, db: abs(da / db)),
            ),
        ],
        nudge="Write the line for g = 1, and subtract the line for g = 0. When is that zero?",
        hint='Add a third entry, `"g·x": g * x`, to the fit of the parallel lines. Then solve '
        "Δa + Δb x = 0.",
        reasoning="Try it on the house. The lines meet at about 18 °C, where both predict almost "
        "no gas. That makes sense: with no heating, insulation saves nothing. But it is far "
        "outside the data, so do not trust the exact figure.",
    ),
    Number(
        two_beams,
        tolerance=0.02,
        mistakes=[
            Mistake(
                "The size is right. With the first beam as the baseline, subtract its slope "
                "from the second's.",
                lambda: -two_beams(),
            ),
            Mistake(
                "That is Δb itself. Divide it by its standard error.",
                lambda: beam_gap(lambda first, second: 1),
            ),
            Mistake(
                "That is the standard error of Δb. The t value is Δb divided by it.",
                lambda: beam_gap(lambda first, second: 1) / two_beams(),
            ),
            Mistake(
                "That is the t value of Δa. Counting from 0, Δb is at position 3.",
                lambda: beam_t(lambda x, g: [x, g, g * x], 2),
            ),
            Mistake(
                "That is the t value of the first beam's slope. You want that of Δb.",
                lambda: beam_t(lambda x, g: [x, g, g * x], 1),
            ),
            Mistake(
                "Those are parallel lines, so that t value is for a gap. Add the column g·x.",
                lambda: beam_t(lambda x, g: [x, g], 2),
            ),
            Mistake(
                "You left out the column g, which forces both lines to share an intercept. "
                "Keep g as well as g·x.",
                lambda: beam_t(lambda x, g: [x, g * x], 2),
            ),
            Mistake(
                "You added two standard errors. It is their squares that add.",
                lambda: beam_gap(lambda first, second: first + second),
            ),
            Mistake(
                "You divided by the standard error of one slope. Both slopes are uncertain.",
                lambda: beam_gap(lambda first, second: first),
            ),
            Mistake("That is the p value. The question asks for the t value.", 0.01035),
        ],
        nudge="Make three columns of 16 numbers: the force, an indicator for the second beam, "
        "and their product.",
        hint="The indicator is `np.concatenate([np.zeros(8), np.ones(8)])`. Fit as we did for "
        "the house, and read `.t_values`.",
        reasoning="The second beam bends about 6 % more, which is three standard errors. Yet "
        "the 95 % intervals of the two separate slopes overlap. So do not compare two "
        "results by asking whether their intervals overlap: test the difference itself.",
    ),
    Choice(
        "no_clear_difference",
        right="b",
        wrong={
            "a": "Zero fits the data, but so does a difference of 0.25 mV/N. Finding no "
            "evidence of a difference does not show that there is none.",
            "c": "The p value assumes that the slopes are the same, and says how often chance "
            "would then give so large a Δb. It is not the probability of that assumption.",
            "d": "Δb is less than one standard error from zero. If you repeated the "
            "experiment, it could easily be negative.",
        },
        nudge="Work out a rough 95 % interval for Δb.",
        hint="Go two standard errors either side. Compare the ends with the slope itself.",
        reasoning="The 95 % interval for Δb is about [−0.12, 0.28] mV/N. It holds zero, and it "
        "also holds half of the old slope. This experiment was not precise enough. To "
        "claim that two slopes agree, you need a narrow interval.",
    ),
    Function(
        indicator_columns,
        cases=[
            (np.array(["oak", "ash", "elm", "ash"]), "elm"),
            (np.array(["tin", "iron", "tin"]), "iron"),
            (np.array(["west", "east", "north", "south", "east", "west"]), "south"),
        ],
        mistakes=[
            Mistake(
                "You made a column for every group. Leave out the baseline.",
                lambda labels, baseline: columns_for(labels, np.unique(labels)),
            ),
            Mistake(
                "You always leave out the first group. Leave out the one named by `baseline`.",
                lambda labels, baseline: columns_for(labels, np.unique(labels)[1:]),
            ),
            Mistake(
                "You always leave out the last group. Leave out the one named by `baseline`.",
                lambda labels, baseline: columns_for(labels, np.unique(labels)[:-1]),
            ),
            Mistake(
                "Your table has a row for each group. It needs a row for each label: use "
                "`np.column_stack`, or add `.T`.",
                lambda labels, baseline: indicator_columns(labels, baseline).T,
            ),
            Mistake(
                "Your groups are in the order in which they appear. Use the alphabetical "
                "order of `np.unique`.",
                lambda labels, baseline: columns_for(
                    labels, [name for name in dict.fromkeys(labels) if name != baseline]
                ),
            ),
            Mistake(
                "You numbered the groups in one column. Each needs its own column of zeros "
                "and ones.",
                lambda labels, baseline: np.unique(labels, return_inverse=True)[1],
            ),
            Mistake(
                "That one column puts all the other groups together. Each needs its own.",
                lambda labels, baseline: labels != baseline,
            ),
            Mistake(
                "The zeros and ones are swapped. A column is 1 for the members of its group.",
                lambda labels, baseline: 1 - indicator_columns(labels, baseline),
            ),
            Mistake(
                "That is only the first indicator. Is your `return` inside the loop?",
                lambda labels, baseline: indicator_columns(labels, baseline)[:, 0],
            ),
            Mistake(
                "Leave out the column of ones. `bl.fit` adds the intercept itself.",
                lambda labels, baseline: np.column_stack(
                    [np.ones(len(labels)), indicator_columns(labels, baseline)]
                ),
            ),
        ],
        nudge='`labels == "oak"` is already one indicator, written as True and False.',
        hint="Loop over `np.unique(labels)`. If the name is not the baseline, add "
        "`labels == name` to a list.",
        reasoning="The baseline is the group whose row is all zeros. The intercept gives its "
        "height, and each other coefficient is a difference from it. So choose as the baseline "
        "the group that you want to compare the others with.",
    ),
    Choice(
        "does_the_course_help",
        right="c",
        wrong={
            "a": "That makes the same number more precise. If keen students both choose the "
            "course and work harder, the number is still not the effect of the course.",
            "b": "That deals with two confounders. Others remain, such as how keen a student "
            "is, and nobody measured that.",
            "d": "Even columns of random numbers raise R². A high R² cannot show that no "
            "confounder is missing.",
        },
        nudge="What kind of student chooses an extra course?",
        hint="Look for the plan in which nothing about a student can affect who takes it.",
        reasoning="A lottery knows nothing about the students. So the two groups differ only by "
        "chance and by the course, and the standard error allows for the chance. This "
        "works even for confounders that nobody has thought of.",
    ),
    Function(
        slope_within_groups,
        cases=[
            (
                np.array([0.0, 2, 5, 9]),
                np.array([6.0, 8, 0, 2]),
                np.array(["a", "a", "b", "b"]),
            ),
            (X, Y, np.array(["p", "q", "p", "r", "q", "r", "r"])),
        ],
        mistakes=[
            Mistake(
                "That is the slope of all the points together. Subtract each group's own "
                "means, and not the means of all the points.",
                lambda x, y, labels: bl.fit(x, y).slope,
            ),
            Mistake(
                "That is the mean of the separate slopes. In the shared slope, a group counts "
                "for more if its x values spread more widely.",
                lambda x, y, labels: np.mean(separate_slopes(x, y, labels)),
            ),
            Mistake(
                "Those are separate slopes. Fit one line to all the moved points.",
                separate_slopes,
            ),
            Mistake(
                "You moved the groups up or down only. Subtract each group's mean from x too.",
                lambda x, y, labels: bl.fit(x, centred(y, labels)).slope,
            ),
            Mistake(
                "x and y are swapped in the fit.",
                lambda x, y, labels: slope_within_groups(y, x, labels),
            ),
        ],
        nudge="To move a group's centre to (0, 0), subtract its own mean x and its own mean y.",
        hint="For each name in `np.unique(labels)`, take `rows = labels == name`. Store "
        "`x[rows] - x[rows].mean()` in those rows of a new array. Do the same for y.",
        reasoning="Sliding removes every difference between the groups, so only comparisons "
        "inside a group are left. That is what 'with the species held fixed' means. Try it "
        "on the penguins: you get the slope of the parallel lines.",
    ),
]
