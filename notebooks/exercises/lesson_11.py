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
                "That shrinks the cost to a hundredth. The cost goes as the square of "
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
        reasoning="It takes 228 whole steps. A second factor of a hundred would take as many "
        "again.",
    ),
    Function(
        stable_rate,
        cases=[(np.array([-2.0, 2.0]),), (FIVE[0],), (np.array([0.1, 0.2, 0.6]),)],
        mistakes=[
            Mistake(
                "That is the limit for the gentle direction. The steep one blows up "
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
        ],
        nudge="Build H as in the cell above, and apply α < 2/λ.",
        hint="`np.linalg.eigvalsh(H)` returns both eigenvalues. Which one sets the limit?",
        reasoning="The mean of x² is in H, so the limit depends on the units. Count the cities "
        "in people, and the stable rate is a hundred million times smaller.",
    ),
    Function(
        unstandardise,
        cases=[(7.0, 4.0, np.array([8.0, 12.0])), (4.0, -1.5, FIVE[0])],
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
        ],
        nudge="Convert the slope first.",
        hint="b is `b_z / x.std()`. The line passes through the point (x̄, a_z).",
        reasoning="It is a = ȳ − b·x̄ from lesson 1: with z centred, a_z is the mean of y.",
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
        ],
        nudge="Take your loop from lesson 10, and give it two more variables to remember.",
        hint="`step_a = momentum * step_a - rate * miss.mean()`, likewise for b, and then add "
        "each step on.",
        reasoning="With a momentum of zero this is plain descent, which makes a handy test.",
    ),
    Choice(
        "will_not_settle",
        right="c",
        wrong={
            "a": "It has already arrived, as nearly as this much noise allows. More steps "
            "bring just as much new noise.",
            "b": "This cost has no local minima, and a larger rate makes every noisy step "
            "larger.",
            "d": "A smaller sample gives a noisier gradient, so it would hover further out.",
        },
        nudge="Where does the jitter come from? In the race, see how low it hovers for "
        "each batch size.",
        hint="Each step's error is the rate times the error in that batch's gradient.",
        reasoning="The jitter is sampling noise, scaled by the rate. Large models are trained "
        "in just this way: a high rate to travel, then a falling one to settle.",
    ),
]
