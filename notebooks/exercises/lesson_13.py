import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake, Number


def correct_digits(estimates, truth):
    errors = np.abs((estimates - truth) / truth)
    return -np.log10(errors.max())


def growth_exponent(sizes, times):
    return bl.fit(np.log(sizes), np.log(times)).slope


def time_for_a_million_rows():
    rows = np.array([10, 100, 1000, 10_000, 100_000])
    times = np.array([0.0020, 0.0020, 0.0023, 0.032, 3.0])
    k = np.log10(times[-1] / times[-2])  # the last two sizes differ by a factor of 10
    answer = times[-1] * (1_000_000 / rows[-1]) ** k
    return answer


def time_for_a_larger_table():
    rows, columns = 1_000_000 / 100_000, 200 / 50
    answer = 0.2 * rows * columns**2
    return answer


def crossing_point():
    steps = 500
    answer = 4 * steps / 2  # from 2·n·p² = 4·n·p·steps
    return answer


def extended_from(first):
    """The time for a million rows, by a power law through the timings from `first` on."""
    powers, times = np.arange(1, 6), np.array([0.0020, 0.0020, 0.0023, 0.032, 3.0])
    return 10 ** bl.fit(powers[first:], np.log10(times[first:])).predict(6)


EXERCISES = [
    Function(
        correct_digits,
        cases=[
            (np.array([1.001]), np.array([1.0])),
            (np.array([200.5, -0.0300001]), np.array([200.0, -0.03])),
            (np.array([7.00001, -0.49]), np.array([7.0, -0.5])),
            (np.array([2.97, 40.001]), np.array([3.0, 40.0])),
        ],
        mistakes=[
            Mistake(
                "That is the best coefficient. The worst has the largest error, and so "
                "the fewest digits.",
                lambda e, t: -np.log10(abs(e / t - 1).min()),
            ),
            Mistake(
                "Divide each error by the true value, or the answer will depend on the units.",
                lambda e, t: -np.log10(abs(e - t).max()),
            ),
            Mistake(
                "`np.log` is the natural logarithm. Digits need `np.log10`.",
                lambda e, t: correct_digits(e, t) * np.log(10),
            ),
            Mistake(
                "That is a count for each coefficient. Return the smallest.",
                lambda e, t: -np.log10(abs(e / t - 1)),
            ),
            Mistake(
                "That is the largest relative error. Take minus its logarithm.",
                lambda e, t: abs(e / t - 1).max(),
            ),
            Mistake(
                "That is the mean count. Return that of the worst estimate.",
                lambda e, t: np.mean(-np.log10(abs(e / t - 1))),
            ),
            Mistake(
                "Divide by the true value, not by the estimate.",
                lambda e, t: correct_digits(t, e),
            ),
            Mistake(
                "A true value can be negative. Take `abs` of the whole fraction.",
                lambda e, t: -np.log10(np.max(abs(e - t) / t)),
            ),
            Mistake(
                "An error can be negative. Take `abs` of it before the logarithm.",
                lambda e, t: np.min(-np.log10((e - t) / t)),
            ),
            Mistake(
                "An error can be negative. Take `abs` of it before you find the largest.",
                lambda e, t: -np.log10(np.max((e - t) / t)),
            ),
        ],
        nudge="Find all the relative errors, and then the largest of them.",
        hint="`np.abs((estimates - truth) / truth)` is the array of relative errors.",
        reasoning="A float holds about 16 digits, so no method can score more.",
    ),
    Function(
        growth_exponent,
        cases=[
            (np.array([10.0, 100.0]), np.array([0.5, 50.0])),
            (
                np.array([100.0, 300.0, 1000.0, 9000.0]),
                np.array([0.011, 0.04, 0.09, 1.1]),
            ),
        ],
        mistakes=[
            Mistake(
                "Take the logarithm of both columns first.",
                lambda n, t: bl.fit(n, t).slope,
            ),
            Mistake(
                "Take the logarithm of the sizes too. One logarithm straightens an "
                "exponential; a power law needs two.",
                lambda n, t: bl.fit(n, np.log(t)).slope,
            ),
            Mistake(
                "The size is what you set, so it is x.",
                lambda n, t: bl.fit(np.log(t), np.log(n)).slope,
            ),
            Mistake(
                "The two logarithms have different bases. Use the same for both.",
                lambda n, t: growth_exponent(n, t) * np.log(10),
            ),
            Mistake(
                "The two logarithms have different bases. Use the same for both.",
                lambda n, t: growth_exponent(n, t) / np.log(10),
            ),
            Mistake(
                "That uses the two ends only. Fit a line to every point.",
                lambda n, t: growth_exponent(n[[0, -1]], t[[0, -1]]),
            ),
            Mistake(
                "That uses the first two points only. Fit a line to every point.",
                lambda n, t: growth_exponent(n[:2], t[:2]),
            ),
            Mistake(
                "That is the intercept. The exponent is the slope.",
                lambda n, t: bl.fit(np.log(n), np.log(t)).intercept,
            ),
            Mistake(
                "The slope is k itself. Do not undo the logarithm.",
                lambda n, t: np.exp(growth_exponent(n, t)),
            ),
        ],
        nudge="It is the slope of the straight line on the figure.",
        hint="Fit `np.log(times)` against `np.log(sizes)`.",
        reasoning="Any base will do, if it is the same on both axes. The same method finds the "
        "exponent of any power law.",
    ),
    Number(
        time_for_a_million_rows,
        unit="s",
        between=(250, 320),
        mistakes=[
            Mistake(
                "That comes from a line through all five points. The first three are "
                "nearly all overhead, so they hide the growth. Leave them out.",
                lambda: extended_from(0),
            ),
            Mistake(
                "That uses the exponent of all five points. The first three are nearly "
                "all overhead. Leave them out.",
                17.09,
            ),
            Mistake(
                "The times for 100 and 1,000 rows are still mostly overhead. Leave them "
                "out too.",
                lambda: extended_from(1),
            ),
            Mistake(
                "The time for 1,000 rows is still mostly overhead. Leave it out too.",
                lambda: extended_from(2),
            ),
            Mistake(
                "That would be right if k were 1. By what factor did the time grow "
                "between the last two sizes?",
                30,
            ),
            Mistake("That is the factor. Multiply the last time by it.", 93.75),
            Mistake("That is the exponent k. Now use it to predict the time.", 1.972),
            Mistake("That would be right if k were 3. Find k from the times.", 3000),
        ],
        nudge="Which of these times show the growth, and which are nearly all overhead?",
        hint="From 10,000 rows to 100,000, by what factor did the time grow? A million "
        "rows is ten times more again.",
        reasoning="At the large end, k is nearly 2, so expect about five minutes. A line "
        "through all five points predicts less time than 100,000 rows have already taken.",
    ),
    Choice(
        "faster_for_a_million",
        right="d",
        wrong={
            "a": "That is true at 1,000 rows. But P's line is steeper, so the gap is "
            "closing. Continue both lines to the right.",
            "b": "They take the same time at 10,000 rows, where the lines cross. What "
            "happens after that?",
            "c": "P's line is twice as steep, but a slope here is an exponent. For ten "
            "times the rows, Q takes 10 times as long, and P takes 100 times as long.",
        },
        nudge="Read each program's exponent from its line.",
        hint="Start from the times for 1,000 rows. Multiply the rows by ten, three times.",
        reasoning="P has k = 2, and will need 10,000 s. Q has k = 1, and will need 100 s. "
        "For a large enough table, the smaller exponent is always faster.",
    ),
    Number(
        time_for_a_larger_table,
        unit="s",
        mistakes=[
            Mistake(
                "The work grows as the square of the columns: four times as many need "
                "16 times as much.",
                8,
            ),
            Mistake(
                "Only the columns are squared. The work is in proportion to the rows.",
                320,
            ),
            Mistake("That allows for the rows. There are more columns too.", 2),
            Mistake("That is how many times longer. Multiply by the 0.2 s.", 160),
            Mistake("That allows for the columns. There are more rows too.", 3.2),
            Mistake("The columns are squared, not the rows.", 80),
            Mistake("The factors multiply. You added them.", 0.2 * (10 + 16)),
            Mistake("The columns are squared, not cubed.", 128),
            Mistake("The columns are squared: 4² is 16, not 8.", 16),
            Mistake(
                "That is the factor for the size of the table. The work grows as rows "
                "times columns squared.",
                40,
            ),
            Mistake(
                "That allows for the columns only, and they should be squared. There are more "
                "rows too.",
                0.8,
            ),
        ],
        nudge="By what factor does 2np² grow?",
        hint="The rows grow by 10, and the columns by 4.",
        reasoning="Ten times the rows and 16 times the pairs of columns make 160 times the work.",
    ),
    Number(
        crossing_point,
        unit="columns",
        mistakes=[
            Mistake(
                "That is where it overtakes the normal equation. QR does twice the work.",
                2000,
            ),
            Mistake("You divided the wrong way. Solve 2p = 4 × steps.", 250),
            Mistake("Keep the constants: 2 for QR, and 4 for descent.", 500),
            Mistake(
                "Both counts hold p, so one p cancels. No root is needed.", 1000**0.5
            ),
            Mistake("Divide by the 2 in QR's count. You multiplied.", 4000),
        ],
        nudge="Set the two counts equal, and cancel what you can.",
        hint="2np² = 4np × steps. The rows cancel, and so does one p.",
        reasoning="Descent is ahead if the columns are more than twice the steps. Anything that "
        "cuts the steps, such as standardising, brings that point nearer.",
    ),
    Choice(
        "choose_a_method",
        right="d",
        wrong={
            "a": "You would save a few microseconds and risk most of your digits. These columns "
            "run from 1 to about 10²², and are nearly collinear.",
            "b": "A formula copes with thousands of coefficients. And powers of x make a valley "
            "so thin that descent would hardly move along it.",
            "c": "They agree on easy problems. This one is more like Filippelli's.",
        },
        nudge="Which of the three questions matters here: right, stays right, or fast?",
        hint="Which column of the table of digits is this problem most like?",
        reasoning="With 200 points, every method is fast. High powers lose digits, "
        "so choose the method that keeps the most.",
    ),
]
