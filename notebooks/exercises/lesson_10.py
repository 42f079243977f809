import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake, Number


def cost(a, b, x, y):
    miss = a + b * x - y
    return np.mean(miss**2) / 2


def gradient(a, b, x, y):
    miss = a + b * x - y
    return np.mean(miss), np.mean(miss * x)


def gradient_descent(x, y, rate, steps):
    a, b = 0.0, 0.0
    for _ in range(steps):
        by_a, by_b = gradient(a, b, x, y)
        a, b = a - rate * by_a, b - rate * by_b
    return a, b


def rate_for_the_spring():
    mass = np.array([20, 40, 60, 80, 100, 150, 200, 250, 300])
    extension = np.array([2.1, 4.0, 6.1, 8.0, 10.1, 15.5, 20.6, 25.8, 31.2])
    for rate in [0.01, 0.001, 0.0001, 0.00001, 0.000001]:
        costs = bl.descend(mass, extension, rate, steps=20).costs
        if costs[-1] < costs[0]:
            break
    answer = rate
    return answer


def steps_to_level_ground(x, y, rate, tolerance):
    a, b = 0.0, 0.0
    for step in range(100_000):
        by_a, by_b = gradient(a, b, x, y)
        if np.hypot(by_a, by_b) < tolerance:
            return step
        a, b = a - rate * by_a, b - rate * by_b


def one_after_the_other(x, y, rate, steps):
    a, b = 0.0, 0.0
    for _ in range(steps):
        a -= rate * gradient(a, b, x, y)[0]
        b -= rate * gradient(a, b, x, y)[1]
    return a, b


def stopping_on(size):
    """A steps_to_level_ground that measures the gradient by `size`."""

    def steps(x, y, rate, tolerance):
        line = np.zeros(2)
        for step in range(1000):
            slopes = np.array(gradient(*line, x, y))
            if size(slopes) < tolerance:
                return step
            line -= rate * slopes

    return steps


TWO = np.array([1.0, 2.0]), np.array([1.0, 3.0])
FIVE = np.array([1.0, 2.0, 3.0, 4.0, 5.0]), np.array([1.0, 4.0, 3.0, 7.0, 5.0])
LINES = [(0.0, 0.0, *TWO), (1.0, 2.0, *TWO), (-0.5, 0.8, *FIVE)]

EXERCISES = [
    Function(
        cost,
        cases=LINES,
        mistakes=[
            Mistake(
                "That is SSE/n. Divide by 2 as well.",
                lambda a, b, x, y: 2 * cost(a, b, x, y),
            ),
            Mistake(
                "`/ 2 * n` divides by 2 and then multiplies by n. Write `/ (2 * n)`.",
                lambda a, b, x, y: cost(a, b, x, y) * len(x) ** 2,
            ),
            Mistake(
                "That is SSE/2. Divide by n too.",
                lambda a, b, x, y: cost(a, b, x, y) * len(x),
            ),
            Mistake(
                "You have swapped them: `a` is the intercept and `b` the slope.",
                lambda a, b, x, y: cost(b, a, x, y),
            ),
            Mistake(
                "Put brackets around the prediction: `y - (a + b * x)`.",
                lambda a, b, x, y: cost(a, -b, x, y),
            ),
            Mistake(
                "That is the SSE. Divide it by 2n.",
                lambda a, b, x, y: 2 * len(x) * cost(a, b, x, y),
            ),
            Mistake(
                "Square each miss before you add, not after.",
                lambda a, b, x, y: np.sum(a + b * x - y) ** 2 / (2 * len(x)),
            ),
        ],
        nudge="Find the misses, square them, average them, and halve the result.",
        hint="The misses are `a + b * x - y`, and `np.mean` both adds and divides by n.",
        reasoning="The cost is half the mean squared miss, so it has the same lowest "
        "point as the SSE.",
    ),
    Choice(
        "lowest_on_the_map",
        right="c",
        wrong={
            "a": "A has the right intercept, and it is near the star. But it is high on "
            "the steep side of the valley. Count the rings between it and the star.",
            "b": "B is near the star, but its intercept and its slope are both too low. "
            "The two errors add, so this line passes below most of the points.",
            "d": "D has nearly the right slope, but its intercept is too high, and "
            "nothing makes up for that. It passes above most of the points.",
        },
        nudge="The best fit has the lowest cost. What shows the cost on this map?",
        hint="Do not measure the distance to the star. Look for the darkest ground.",
        reasoning="C is far from the star, but it is on the floor of the valley. Its "
        "intercept is too high and its slope is too low, and near the data the two "
        "errors almost cancel.",
    ),
    Function(
        gradient,
        cases=LINES,
        mistakes=[
            Mistake(
                "Both signs are reversed. The bracket is predicted minus measured.",
                lambda *line: -np.array(gradient(*line)),
            ),
            Mistake(
                "Those are the sums. Divide each by n.",
                lambda a, b, x, y: len(x) * np.array(gradient(a, b, x, y)),
            ),
            Mistake(
                "The numbers are right, but in the wrong order. Put `a` first.",
                lambda *line: gradient(*line)[::-1],
            ),
            Mistake(
                "Both are half what they should be. The chain rule's 2 has already "
                "cancelled the 2 in the cost.",
                lambda *line: np.array(gradient(*line)) / 2,
            ),
            Mistake(
                "Both are twice what they should be. The 2 in the cost cancels the "
                "chain rule's 2.",
                lambda *line: 2 * np.array(gradient(*line)),
            ),
            Mistake(
                "`a` and `b` are swapped in the prediction: `a` is the intercept.",
                lambda a, b, x, y: gradient(b, a, x, y),
            ),
            Mistake(
                "For `b`, multiply each miss by its own x inside the sum.",
                lambda a, b, x, y: (np.mean(a + b * x - y), np.mean(a + b * x - y) * x),
            ),
            Mistake(
                "Put brackets around the whole miss, before you multiply it by x.",
                lambda a, b, x, y: (np.mean(a + b * x - y), np.mean(a + b * x - y * x)),
            ),
            Mistake(
                "Do not square the misses. Differentiating has removed the square.",
                lambda a, b, x, y: (
                    np.mean((a + b * x - y) ** 2),
                    np.mean((a + b * x - y) ** 2 * x),
                ),
            ),
        ],
        nudge="Both derivatives are means, and both start from the same array of misses.",
        hint="With `miss = a + b * x - y`, the first is `np.mean(miss)`. For the second, "
        "multiply by `x` before you take the mean.",
        reasoning="Raising a lifts every prediction equally. Raising b lifts each in "
        "proportion to its x, so points with a large x affect the slope most.",
    ),
    Function(
        gradient_descent,
        cases=[(*TWO, 0.1, 1), (*TWO, 0.1, 2), (*FIVE, 0.05, 40), (*FIVE, 0.1, 300)],
        mistakes=[
            Mistake(
                "You moved `a` before working out the derivative for `b`. Find both at "
                "the same place, then move.",
                one_after_the_other,
            ),
            Mistake(
                "You are climbing. The gradient points uphill, so subtract it.",
                lambda x, y, rate, n: gradient_descent(x, y, -rate, n),
            ),
            Mistake(
                "That is one step. Is your `return` inside the loop?",
                lambda x, y, rate, n: gradient_descent(x, y, rate, 1),
            ),
            Mistake(
                "Every step uses the first gradient. Work it out again inside the loop.",
                lambda x, y, rate, n: n * np.array(gradient_descent(x, y, rate, 1)),
            ),
            Mistake(
                "Return them in the other order: `a, b`.",
                lambda *run: gradient_descent(*run)[::-1],
            ),
            Mistake(
                "Multiply the gradient by `rate`.",
                lambda x, y, rate, n: gradient_descent(x, y, 1, n),
            ),
            Mistake(
                "Your gradient holds sums. Divide each by n.",
                lambda x, y, rate, n: gradient_descent(x, y, rate * len(x), n),
            ),
            Mistake(
                "Start from a = b = 0.",
                lambda x, y, rate, n: np.add(
                    gradient_descent(x, y - 1 - x, rate, n), 1
                ),
            ),
            Mistake(
                "Your gradient is twice too large. The 2 in the cost cancels the chain "
                "rule's 2.",
                lambda x, y, rate, n: gradient_descent(x, y, 2 * rate, n),
            ),
            Mistake(
                "`a` and `b` never change. Give them their new values inside the loop.",
                lambda x, y, rate, n: (0, 0),
            ),
        ],
        nudge="A loop with two lines in it: find the gradient, then move.",
        hint="`by_a, by_b = gradient(a, b, x, y)`, and then "
        "`a, b = a - rate * by_a, b - rate * by_b`.",
        reasoning="Nothing in the loop knows that the model is a line. Give it another "
        "model's gradient, and it will fit that instead.",
    ),
    Number(
        rate_for_the_spring,
        digits=1,
        mistakes=[
            Mistake(
                "That rate suits the food trucks. For the spring, compare the last cost "
                "with the first.",
                0.01,
            ),
            Mistake(
                "That rate suits the food trucks, but it is not in the list. Try the "
                "rates on the spring.",
                0.005,
            ),
            Mistake("At that rate the cost grows very fast. Go lower.", 0.001),
            Mistake(
                "At that rate the numbers stay finite for 20 steps, but the cost is "
                "growing. Compare the last cost with the first.",
                0.0001,
            ),
            Mistake(
                "That rate is safe, but a larger one in the list is safe too.", 1e-6
            ),
            Mistake(
                "That is the limit itself. Which rate in the list is the first below it?",
                7.595e-5,
            ),
        ],
        nudge="A run diverges if its cost grows. Print the first and the last cost for "
        "each rate.",
        hint="With `costs = bl.descend(mass, extension, rate, 20).costs`, compare "
        "`costs[-1]` with `costs[0]`. The list goes on: 0.00001, 0.000001.",
        reasoning="It is a thousand times smaller than a good rate for the trucks. The "
        "masses are large numbers, so a small change of slope changes the cost greatly. "
        "No rate suits all data.",
    ),
    Choice(
        "never_stops",
        right="c",
        wrong={
            "a": "At 0.005 the cost falls at every step, as the film showed. It jumps "
            "upwards only above the stable rate.",
            "b": "This cost has just one minimum. Besides, a descent that was stuck would "
            "have an unchanging cost, and would stop.",
            "d": "The test compares one step's cost with the next, not with zero. It "
            "would stop at any level, if the cost stood still.",
        },
        nudge="What exactly must be true for `now == before`?",
        hint="A computer keeps about 16 digits. Have all 16 stopped changing?",
        reasoning="Each step closes a small share of the gap that is left, so the cost "
        "keeps changing in its last digits. Compare computed numbers with a tolerance, "
        "never with `==`.",
    ),
    Function(
        steps_to_level_ground,
        cases=[(*TWO, 0.1, 3.0), (*TWO, 0.1, 0.01), (*FIVE, 0.05, 0.001)],
        mistakes=[
            Mistake(
                "One too many each time. Test before you step: ground that is level "
                "already needs 0 steps.",
                lambda *run: steps_to_level_ground(*run) + 1,
            ),
            Mistake(
                "You tested the squared length. Take its square root.",
                lambda x, y, rate, t: steps_to_level_ground(x, y, rate, t**0.5),
            ),
            Mistake(
                "You tested the length of the step, which shrinks with the rate. Test "
                "the gradient's.",
                lambda x, y, rate, t: steps_to_level_ground(x, y, rate, t / rate),
            ),
            Mistake(
                "You added the two sizes. The gradient's length is the root of the sum "
                "of its two squares.",
                stopping_on(lambda g: abs(g).sum()),
            ),
            Mistake(
                "You tested each part by itself. The gradient's length is the root of "
                "the sum of its two squares.",
                stopping_on(lambda g: abs(g).max()),
            ),
            Mistake(
                "You tested one part only. The gradient's length is the root of the "
                "sum of its two squares.",
                stopping_on(lambda g: abs(g[1])),
            ),
            Mistake(
                "One too few each time. Count every step that you take.",
                lambda *run: steps_to_level_ground(*run) - 1,
            ),
            Mistake(
                "It stops at once. Stop when the length is below the tolerance, and "
                "not before.",
                lambda *run: 0,
            ),
        ],
        nudge="Start from your `gradient_descent`, and add an `if` before the move.",
        hint="In `for step in range(100_000):`, `step` is the number taken so far. "
        "`np.hypot(by_a, by_b)` is the gradient's length.",
        reasoning="Try it on the profit data with tolerances of 0.01, 0.001 and 0.0001. "
        "Each further digit needs about the same number of extra steps.",
    ),
]
