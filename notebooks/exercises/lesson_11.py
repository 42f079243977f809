import numpy as np

from bestline.course.exercises import Choice, Function, Mistake, Number


def steps_to_a_hundredth():
    factor = 1 - 0.01 * 2
    answer = np.log(1 / 100) / np.log(factor)
    return answer


def stable_rate(x):
    H = np.array([[1, x.mean()], [x.mean(), np.mean(x**2)]])
    return 2 / np.linalg.eigvalsh(H).max()


def unstandardise(a_z, b_z, x):
    b = b_z / x.std()
    return a_z - b * x.mean(), b


def centred_condition_number():
    mass = np.array([0, 2, 4, 6, 8, 10])
    centred = mass - mass.mean()
    gentle, steep = 1, np.mean(centred**2)  # the other two entries of H are zero
    answer = steep / gentle
    return answer


def momentum_descent(x, y, rate, momentum, steps):
    a = b = step_a = step_b = 0.0
    for _ in range(steps):
        miss = a + b * x - y
        step_a = momentum * step_a - rate * miss.mean()
        step_b = momentum * step_b - rate * (miss * x).mean()
        a, b = a + step_a, b + step_b
    return a, b


def smaller_curvature(x):
    """The two eigenvalues multiply to the variance of x."""
    return x.var() * stable_rate(x) / 2


def with_sample_sd(a_z, b_z, x):
    return unstandardise(a_z, b_z * x.std() / x.std(ddof=1), x)


def with_one_step(x, y, rate, momentum, steps):
    a = b = step = 0.0
    for _ in range(steps):
        miss = a + b * x - y
        step = momentum * step - rate * miss.mean()
        a += step
        step = momentum * step - rate * (miss * x).mean()
        b += step
    return a, b


def one_after_the_other(x, y, rate, momentum, steps):
    a = b = step_a = step_b = 0.0
    for _ in range(steps):
        step_a = momentum * step_a - rate * np.mean(a + b * x - y)
        a += step_a
        step_b = momentum * step_b - rate * np.mean((a + b * x - y) * x)
        b += step_b
    return a, b


TWO = np.array([1.0, 2.0]), np.array([1.0, 3.0])
FIVE = np.array([1.0, 2.0, 3.0, 4.0, 5.0]), np.array([1.0, 4.0, 3.0, 7.0, 5.0])

EXERCISES = [
    Number(
        steps_to_a_hundredth,
        unit="steps",
        tolerance=0.012,
        mistakes=[
            Mistake(
                "The steps are not all the same size. Each removes 2 % of what is "
                "left, so they shrink as you go.",
                49.5,
            ),
            Mistake(
                "The factor is 1 − αλ. You left out the λ.", np.log(0.01) / np.log(0.99)
            ),
            Mistake(
                "That shrinks the cost to a hundredth. The cost is proportional to the square of "
                "the distance.",
                np.log(0.01) / np.log(0.98) / 2,
            ),
            Mistake(
                "αλ is the share removed. The factor that is left is 1 − αλ.",
                np.log(0.01) / np.log(0.02),
            ),
            Mistake(
                "That is the factor for one step. How many times must you multiply by it?",
                0.98,
            ),
            Mistake("That is 1/α. Each step multiplies the distance by 1 − αλ.", 100),
            Mistake(
                "That leaves 99 % of the distance. It should leave 1 %.",
                np.log(0.99) / np.log(0.98),
            ),
        ],
        nudge="Find the factor. How many times must you multiply by it to reach 0.01?",
        hint="Solve 0.98ᵏ = 0.01 with logarithms, or count in a `while` loop.",
        reasoning="It takes 228 whole steps. A second factor of a hundred would take another "
        "228.",
    ),
    Function(
        stable_rate,
        cases=[(np.array([-2.0, 2.0]),), (FIVE[0],), (np.array([0.1, 0.2, 0.6]),)],
        mistakes=[
            Mistake(
                "That is the limit for the gentle direction. The steep one diverges "
                "first: use the larger eigenvalue.",
                lambda x: 2 / smaller_curvature(x),
            ),
            Mistake(
                "1/λ is the rate that lands in one step. The limit is twice that.",
                lambda x: stable_rate(x) / 2,
            ),
            Mistake(
                "Your H holds sums. It should hold means.",
                lambda x: stable_rate(x) / len(x),
            ),
            Mistake(
                "The diagonal holds the eigenvalues only when x is centred. Use "
                "`np.linalg.eigvalsh`.",
                lambda x: 2 / max(1, np.mean(x**2)),
            ),
            Mistake(
                "The mean of x² is one entry of H. Use its larger eigenvalue.",
                lambda x: 2 / np.mean(x**2),
            ),
            Mistake(
                "That is the larger eigenvalue. The rate is 2 over it.",
                lambda x: 2 / stable_rate(x),
            ),
            Mistake(
                "The last entry of H is the mean of the squares, not the square of the mean.",
                lambda x: 2 / (1 + x.mean() ** 2),
            ),
            Mistake(
                "The last entry of H is the mean of the squares, not the variance.",
                lambda x: (
                    2 / np.linalg.eigvalsh([[1, x.mean()], [x.mean(), x.var()]]).max()
                ),
            ),
            Mistake(
                "That is a rate for each direction. Only the smaller is safe for both.",
                lambda x: (2 / smaller_curvature(x), stable_rate(x)),
            ),
        ],
        nudge="Build H from two means of x. Both of its directions must have α < 2/λ.",
        hint="`np.linalg.eigvalsh(H)` returns both eigenvalues. Which one sets the limit?",
        reasoning="The mean of x² is in H, so the limit depends on the units. Count the cities "
        "in people, and the stable rate is a hundred million times smaller.",
    ),
    Choice(
        "double_the_rate",
        right="b",
        wrong={
            "a": "That would be true along the floor. But the same rate must also work "
            "across the valley. What is the factor there?",
            "c": "The path already crosses the valley at every step. Which values of αλ "
            "do that? Now double them.",
            "d": "The path tells you enough. It crosses the valley at every step, so the "
            "factor 1 − αλ in that direction is negative.",
        },
        nudge="Look only at the steps across the valley. What is the sign of their factor?",
        hint="A zigzag means that αλ is above 1. The limit for αλ is 2.",
        reasoning="A zigzag shows that αλ is already above 1 across the valley. Twice that "
        "is above 2, so the zigzag will grow.",
    ),
    Function(
        unstandardise,
        cases=[
            (7.0, 4.0, np.array([8.0, 12.0])),
            (4.0, -1.5, np.array([1.0, 2.0, 4.0, 9.0])),
        ],
        mistakes=[
            Mistake(
                "The slope is right. But a_z is the height at the mean of x, and a is "
                "the height at zero.",
                lambda a, b, x: (a, b / x.std()),
            ),
            Mistake(
                "For the intercept, use the converted slope, not b_z.",
                lambda a, b, x: (a - b * x.mean(), b / x.std()),
            ),
            Mistake(
                "Divide the slope by the standard deviation. You multiplied.",
                lambda a, b, x: unstandardise(a, b * x.var(), x),
            ),
            Mistake(
                "Use the same standard deviation as z did: `x.std()`, over n.",
                with_sample_sd,
            ),
            Mistake(
                "Divide the slope by the standard deviation of x, and use the new "
                "slope for the intercept.",
                lambda a, b, x: (a - b * x.mean(), b),
            ),
            Mistake(
                "Subtract b × x̄ to get the intercept. You added it.",
                lambda a, b, x: (a + b / x.std() * x.mean(), b / x.std()),
            ),
            Mistake(
                "In the intercept, divide only the second term by the standard deviation.",
                lambda a, b, x: ((a - b * x.mean()) / x.std(), b / x.std()),
            ),
            Mistake(
                "Divide by the standard deviation, not by the variance.",
                lambda a, b, x: unstandardise(a, b / x.std(), x),
            ),
        ],
        nudge="Convert the slope first.",
        hint="b is `b_z / x.std()`. The line passes through the point (x̄, a_z).",
        reasoning="It is a = ȳ − b·x̄ from lesson 1: with z centred, a_z is the mean of y.",
    ),
    Number(
        centred_condition_number,
        tolerance=0.01,
        mistakes=[
            Mistake(
                "That is for the masses as they are. Subtract their mean first.", 119.6
            ),
            Mistake(
                "It would be 1 if you also divided by the standard deviation. Here you "
                "only subtract the mean.",
                1,
            ),
            Mistake("H holds the mean of the squares. Divide by n, not by n − 1.", 14),
            Mistake("H holds the mean of the squares, not their sum.", 70),
            Mistake(
                "That is the standard deviation. H holds the mean of the squares, with "
                "no root.",
                (70 / 6) ** 0.5,
            ),
            Mistake("Divide the larger curvature by the smaller one.", 6 / 70),
            Mistake(
                "That is the largest stable rate. The condition number is the ratio of "
                "the two curvatures.",
                12 / 70,
            ),
            Mistake("Subtract the mean before you square the masses.", 220 / 6),
        ],
        nudge="Subtract the mean, and write down H for the new numbers.",
        hint="Their mean is 0, so H is like that of our two points. What are its two "
        "curvatures?",
        reasoning="For the masses as they were, it is 120. Subtracting the mean removes "
        "the tilt of the valley. Dividing by the standard deviation would make it round.",
    ),
    Function(
        momentum_descent,
        cases=[(*TWO, 0.1, 0.5, 1), (*TWO, 0.1, 0.5, 2), (*FIVE, 0.02, 0.9, 30)],
        mistakes=[
            Mistake(
                "That is plain descent. Set the steps to zero before the loop, and "
                "keep them from one turn to the next.",
                lambda x, y, rate, m, n: momentum_descent(x, y, rate, 0, n),
            ),
            Mistake(
                "Some books scale the push by 1 − γ. Ours does not.",
                lambda x, y, rate, m, n: momentum_descent(x, y, rate * (1 - m), m, n),
            ),
            Mistake(
                "You are climbing. The step already has the minus sign in it, so add it.",
                lambda x, y, rate, m, n: momentum_descent(x, y, -rate, m, n),
            ),
            Mistake(
                "That is one step. Is your `return` inside the loop?",
                lambda x, y, rate, m, n: momentum_descent(x, y, rate, m, 1),
            ),
            Mistake(
                "`a` and `b` share one step. Each needs a `v` of its own.",
                with_one_step,
            ),
            Mistake(
                "You moved `a` before working out the derivative for `b`. Find both at the same"
                " place, then move.",
                one_after_the_other,
            ),
        ],
        nudge="Take your loop from lesson 10, and give it two more variables to remember.",
        hint="With `miss = a + b * x - y`, write "
        "`step_a = momentum * step_a - rate * miss.mean()`. Do the same for b, with "
        "`miss * x`. Then add each step.",
        reasoning="With a momentum of zero this is plain descent, which makes a useful test.",
    ),
    Choice(
        "will_not_settle",
        right="c",
        wrong={
            "a": "It has already arrived, as nearly as this much noise allows. More steps "
            "bring just as much new noise.",
            "b": "This cost has no local minima, and a larger rate makes every noisy step "
            "larger.",
            "d": "A smaller sample gives a noisier gradient, so the cost would stay higher.",
        },
        nudge="Why does the cost move at random? What would make each step's error smaller?",
        hint="Each step's error is the rate times the error in that batch's gradient.",
        reasoning="Each batch has a random error, which the rate multiplies. "
        "Large models are trained in this way: a high rate first, and a lower one later.",
    ),
]
