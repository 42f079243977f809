import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake, Number


def carried_error(f, value, se):
    change = f(value + se) - f(value)
    return abs(change)


def height_to_the_left():
    f_a, f_b = 1, -2  # the height is a - 2b
    covariance = -3 * 0.1**2
    variance = f_a**2 * 0.5**2 + f_b**2 * 0.1**2 + 2 * f_a * f_b * covariance
    answer = np.sqrt(variance)
    return answer


def crossing_se(fit):
    f_a = -1 / fit.slope
    f_b = fit.intercept / fit.slope**2
    covariance = -fit.x.mean() * fit.slope_se**2
    squares = (f_a * fit.intercept_se) ** 2 + (f_b * fit.slope_se) ** 2
    return np.sqrt(squares + 2 * f_a * f_b * covariance)


def absolute_zero_se():
    celsius = np.array([20, 35, 50, 65, 80, 95])
    kilopascals = np.array([101.0, 106.7, 111.3, 117.2, 121.8, 127.3])
    answer = crossing_se(bl.fit(celsius, kilopascals))
    return answer


def with_last_term(times):
    """A crossing_se whose covariance term is `times` what it should be."""

    def se(fit):
        a, b = fit.coefficients
        squares = (fit.intercept_se / b) ** 2 + (a * fit.slope_se / b**2) ** 2
        return np.sqrt(squares + times * (crossing_se(fit) ** 2 - squares))

    return se


def flask():
    return bl.fit([20, 35, 50, 65, 80, 95], [101.0, 106.7, 111.3, 117.2, 121.8, 127.3])


def square(side):
    return side**2


def reciprocal(b):
    return 1 / b


EXERCISES = [
    Function(
        carried_error,
        cases=[(square, 10, 0.1), (np.log, 50, 0.2), (reciprocal, 0.4, 0.002)],
        tolerance=0.015,  # a step up, a step down and the derivative differ a little
        mistakes=[
            Mistake(
                "A falling function gives a negative change. A standard error is never "
                "negative, so use `abs`.",
                lambda f, value, se: f(value + se) - f(value),
            ),
            Mistake(
                "That puts the error itself through the formula. Put `value + se` "
                "through it, and see how far the result moves.",
                lambda f, value, se: f(se),
            ),
            Mistake(
                "That is the moved result. Subtract `f(value)`, to see how far it moved.",
                lambda f, value, se: f(value + se),
            ),
            Mistake(
                "From one error below to one error above is two errors. Take half.",
                lambda f, value, se: abs(f(value + se) - f(value - se)),
            ),
            Mistake(
                "That is the size of the derivative. Multiply it by `se`.",
                lambda f, value, se: abs(f(value + se) - f(value)) / se,
            ),
            Mistake(
                "The change in f is the error already. Do not multiply it by `se`.",
                lambda f, value, se: abs(f(value + se) - f(value)) * se,
            ),
            Mistake(
                "That keeps the relative error. This is right for 1/b, but not for "
                "every formula.",
                lambda f, value, se: abs(f(value) * se / value),
            ),
            Mistake(
                "That is right for the square only. Use the function `f`.",
                lambda f, value, se: 2 * value * se,
            ),
        ],
        nudge="What did we do to the side of the square, and what did we then compare?",
        hint="Work out `f(value + se)` and `f(value)`. How far apart are they?",
        reasoning="The change in f is very nearly the derivative times the step. This "
        "method also works in a spreadsheet, and for a formula that is hard to "
        "differentiate.",
    ),
    Choice(
        "tilted_cloud",
        right="b",
        wrong={
            "a": "The line does rise, because the slopes are near 2. But that is the "
            "place of the cloud, not its tilt. A falling line could give the same tilt.",
            "c": "With the centre to the right of zero, a larger slope gives a lower "
            "intercept. Here a larger slope gives a higher one.",
            "d": "A perfectly good line has a tilted cloud too. Only the residuals can "
            "show that a model is wrong.",
        },
        nudge="When the slope is large here, is the intercept high or low?",
        hint="The covariance here is positive. Look at the sign in its formula.",
        reasoning="The line turns about its centre. If the centre is to the left of "
        "x = 0, a larger slope lifts the intercept. With the mean of x at zero, the "
        "cloud would have no tilt.",
    ),
    Number(
        height_to_the_left,
        mistakes=[
            Mistake("That leaves out the covariance. Add the third term.", 0.29**0.5),
            Mistake(
                "Did you take the square root? If you did, the third term has the wrong "
                "sign. Both the derivative and the covariance are negative, so their "
                "product is positive.",
                0.17**0.5,
            ),
            Mistake("The third term needs its factor of 2.", 0.35**0.5),
            Mistake(
                "The covariance belongs to the line. It uses the mean of x, which is "
                "still 3.",
                0.21**0.5,
            ),
            Mistake("That adds the two errors. Use the rule with three terms.", 0.7),
            Mistake(
                "The square of −2 is +4. In Python, write `(-2) ** 2`, with brackets.",
                0.33**0.5,
            ),
        ],
        nudge="Write the height as a formula in a and b. What are its two derivatives?",
        hint="f = a − 2b, so the derivatives are 1 and −2. The covariance is still −0.03.",
        reasoning="The three terms are 0.25, 0.04 and +0.12. So the covariance makes this "
        "error larger. If you leave it out, your ± can be too large or too small.",
    ),
    Function(
        crossing_se,
        cases=lambda: [
            (bl.fit([0, 1, 2, 3], [2.1, 2.9, 4.1, 4.9]),),
            (bl.fit([1, 2, 4, 6, 9], [9.1, 8.0, 6.2, 3.9, 1.1]),),
            (bl.fit([-5, -3, -2, 0, 1, 2], [-3.9, 0.1, 1.8, 6.1, 7.9, 10.2]),),
        ],
        tolerance=1e-3,
        mistakes=[
            Mistake(
                "That treats a and b as independent. Add the term with the covariance.",
                with_last_term(0),
            ),
            Mistake(
                "The third term has the wrong sign. Check the signs of both derivatives "
                "and of the covariance.",
                with_last_term(-1),
            ),
            Mistake("The third term needs its factor of 2.", with_last_term(0.5)),
            Mistake(
                "That is the crossing itself. Return its standard error.",
                lambda fit: -fit.intercept / fit.slope,
            ),
            Mistake(
                "That carries the error of the intercept alone. The slope has one too.",
                lambda fit: fit.intercept_se / abs(fit.slope),
            ),
            Mistake(
                "That divides one error by the other. Use the rule with three terms.",
                lambda fit: fit.intercept_se / fit.slope_se,
            ),
            Mistake(
                "That includes the scatter of a new reading. Here y = 0 is exact.",
                lambda fit: np.hypot(crossing_se(fit), fit.residual_sd / fit.slope),
            ),
            Mistake(
                "In the covariance, SE(b) is squared.",
                lambda fit: with_last_term(1 / fit.slope_se)(fit),
            ),
        ],
        nudge="Find the derivative of −a/b with b held fixed, and then with a held fixed.",
        hint="The derivatives are −1/b and a/b². The covariance is "
        "`-fit.x.mean() * fit.slope_se**2`.",
        reasoning="The error is smallest when the line crosses the axis at the centre of "
        "the points. It grows as the crossing moves away from them.",
    ),
    Number(
        absolute_zero_se,
        unit="°C",
        tolerance=0.02,
        mistakes=[
            Mistake(
                "That leaves out the covariance. Here it makes the error larger.",
                lambda: with_last_term(0)(flask()),
            ),
            Mistake(
                "The term with the covariance has the wrong sign.",
                lambda: with_last_term(-1)(flask()),
            ),
            Mistake(
                "That is absolute zero itself. The question asks for its standard error.",
                lambda: -flask().intercept / flask().slope,
            ),
            Mistake(
                "That is the error of the intercept, which is the pressure at 0 °C. You "
                "want the temperature at which the pressure is zero.",
                lambda: flask().intercept_se,
            ),
            Mistake(
                "That carries the error of the intercept alone. The slope has one too.",
                lambda: flask().intercept_se / flask().slope,
            ),
        ],
        nudge="At absolute zero, the line crosses the x axis.",
        hint="Pass `bl.fit(celsius, kilopascals)` to your `crossing_se`.",
        reasoning="The line reaches zero at about −271 °C, and the true value is −273.15. "
        "One reading is good to about 1 °C, but the crossing is far from all the readings. "
        "Over that distance, a small error in the slope matters a lot.",
    ),
    Choice(
        "two_values_of_g",
        right="c",
        wrong={
            "a": "A percentage does not say whether two values agree. Compare the gap, "
            "0.19, with the standard error, 0.02.",
            "b": "Measure each gap in that student's own standard errors. The second gap "
            "is less than one.",
            "d": "With an error of 0.4, a systematic error of 0.2 would not be noticed. "
            "Agreement only shows that no fault was found.",
        },
        nudge="How many standard errors is each result from 9.81?",
        hint="Divide each gap by its standard error. More than about 2 is seldom chance.",
        reasoning="The gaps are 9.5 and 0.8 standard errors. The first student should look "
        "for a systematic error. The second may have the same one, and cannot tell.",
    ),
    Choice(
        "addition_cannot_correct",
        right="c",
        wrong={
            "a": "That halves both a and b, so a/b does not change. This is the fault "
            "that the method corrects.",
            "b": "That multiplies both a and b by 1.05, so a/b does not change.",
        },
        nudge="What does each fault do to the intercept, and what to the slope?",
        hint="A factor changes both. An added amount changes only one.",
        reasoning="An added signal raises a and leaves b as it was, so it is counted as "
        "lead. You must measure that signal in another way, and subtract it first.",
    ),
]
