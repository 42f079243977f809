import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake, Number


def stiffness_from_one_reading():
    force = 0.050 * 9.81  # N
    stretch = 0.021  # m
    answer = force / stretch
    return answer


def spring_stiffness(mass_g, extension_cm):
    force = mass_g / 1000 * 9.81
    stretch = extension_cm / 100
    return 1 / bl.fit(force, stretch).slope


def slope_through_origin(x, y):
    return np.sum(x * y) / np.sum(x**2)


other_load = np.arange(0, 36_001, 2000)
first = [0, 40, 90, 135, 175, 215, 265, 315, 365, 415]
rest = [465, 520, 565, 615, 685, 720, 785, 845, 915]
other_sag = np.array(first + rest) / 1000


def modulus_of_another_beam():
    keep = other_load <= 20_000
    k = 1 / bl.fit(other_load[keep], other_sag[keep]).slope
    answer = k * 144**3 / (48 * 1931) / 1e6
    return answer


def modulus_up_to(last):
    keep = other_load <= last
    return 144**3 / (48e6 * 1931 * bl.fit(other_load[keep], other_sag[keep]).slope)


EXERCISES = [
    Number(
        stiffness_from_one_reading,
        unit="N/m",
        mistakes=[
            Mistake(
                "That is the compliance, in m/N. Take its reciprocal.", 0.021 / 0.4905
            ),
            Mistake(
                "That is in kg/m. Multiply the mass by g to get a force.", 0.050 / 0.021
            ),
            Mistake("That is in N/cm. Put the stretch in metres.", 0.4905 / 2.1),
            Mistake("The mass is still in grams. Put it in kilograms.", 490.5 / 0.021),
            Mistake(
                "That is in g/cm, or has g = 10. Use newtons and metres, with g = 9.81.",
                50 / 2.1,
            ),
            Mistake("Convert both: grams to kilograms, and cm to metres.", 490.5 / 2.1),
            Mistake("That is the force. Divide it by the stretch in metres.", 0.4905),
            Mistake(
                "You multiplied. Stiffness is force divided by stretch.", 0.4905 * 0.021
            ),
            Mistake(
                "That is in g/m. Put the mass in kilograms, and multiply it by g.",
                50 / 0.021,
            ),
        ],
        nudge="Stiffness is force divided by stretch, in newtons and metres.",
        hint="50 g is 0.050 kg, and its weight is that times 9.81. 2.1 cm is 0.021 m.",
        reasoning="About half a newton gives about 0.02 m. So a whole metre would need "
        "a little under 25 N.",
    ),
    Function(
        spring_stiffness,
        cases=[
            (np.array([100.0, 200.0]), np.array([4.0, 9.0])),
            (np.array([50.0, 100.0, 150.0, 200.0]), np.array([2.3, 3.9, 6.4, 8.0])),
        ],
        tolerance=0.002,  # g may be 9.8 or 9.807
        mistakes=[
            Mistake(
                "That is the slope itself, the compliance. The stiffness is 1 divided by it.",
                lambda m, d: 1 / spring_stiffness(m, d),
            ),
            Mistake(
                "You fitted against mass. Multiply by g to get the force.",
                lambda m, d: spring_stiffness(m, d) / 9.81,
            ),
            Mistake(
                "That is in N/cm. Put the extension in metres.",
                lambda m, d: spring_stiffness(m, d) / 100,
            ),
            Mistake(
                "That is in cm/g. Convert to newtons and metres, fit, and then take 1 "
                "over the slope.",
                lambda m, d: bl.fit(m, d).slope,
            ),
            Mistake(
                "The mass is still in grams.",
                lambda m, d: spring_stiffness(m, d) * 1000,
            ),
            Mistake(
                "Close, but you put the force on y. Fit the stretch against the force: "
                "the next section says why.",
                lambda m, d: bl.fit(d / 100, m * 0.00981).slope,
            ),
            Mistake(
                "That is in g/cm, or has g = 10. Convert to newtons and metres, with g "
                "= 9.81.",
                lambda m, d: 1 / bl.fit(m, d).slope,
            ),
            Mistake(
                "You averaged the ratios, which takes the intercept to be zero. Use "
                "the slope of a fit.",
                lambda m, d: np.mean(m / d) * 0.981,
            ),
            Mistake(
                "That is a ratio of means, which takes the intercept to be zero. Use "
                "the slope of a fit.",
                lambda m, d: m.mean() / d.mean() * 0.981,
            ),
            Mistake(
                "Fit an intercept too. A later section says why.",
                lambda m, d: 0.981 / slope_through_origin(m, d),
            ),
            Mistake(
                "With the force on y, the slope is the stiffness already. Put the "
                "force on x, and then take 1 divided by the slope.",
                lambda m, d: 1 / bl.fit(d / 100, m * 0.00981).slope,
            ),
            Mistake(
                "That is in m/kg. Multiply the mass by g, fit, and then take 1 over the slope.",
                lambda m, d: 9.81 / spring_stiffness(m, d),
            ),
        ],
        nudge="Convert both columns, fit, and think about what the slope means.",
        hint="The force is `mass_g / 1000 * 9.81` and the stretch is `extension_cm / 100`. "
        "The force is x.",
        reasoning="The slope is in metres per newton, so its reciprocal is in newtons per "
        "metre.",
    ),
    Function(
        slope_through_origin,
        cases=[
            (np.array([1.0, 2.0]), np.array([2.0, 3.0])),
            (np.array([1.0, 2.0, 4.0, 7.0]), np.array([3.1, 5.2, 8.7, 15.0])),
        ],
        mistakes=[
            Mistake(
                "That is the slope with a free intercept. Through the origin, no means "
                "are subtracted.",
                lambda x, y: bl.fit(x, y).slope,
            ),
            Mistake(
                "That line passes through the origin and the means, but it is not "
                "least squares. Multiply by x inside both sums.",
                lambda x, y: y.sum() / x.sum(),
            ),
            Mistake(
                "That is the mean of the ratios y/x, which is not least squares. Solve "
                "the equation above for b.",
                lambda x, y: np.mean(y / x),
            ),
            Mistake(
                "Square each x before you add, not after.",
                lambda x, y: x @ y / x.sum() ** 2,
            ),
            Mistake(
                "Divide by the sum of the squares of x, not of y.",
                lambda x, y: x @ y / (y @ y),
            ),
            Mistake(
                "Add up the top and the bottom separately, and then divide.",
                lambda x, y: np.sum(y / x),
            ),
        ],
        nudge="Multiply out the bracket, and split the sum into two sums. Then b can "
        "go outside the second one.",
        hint="The equation becomes Σxy − b Σx² = 0. In NumPy, Σxy is `np.sum(x * y)`.",
        reasoning="The slope is Σxy/Σx². That is Sxy/Sxx with zero in place of the "
        "means, because the line now tilts about the origin.",
    ),
    Choice(
        "slipped_ruler",
        right="c",
        wrong={
            "a": "Adding 5 mm to every y lifts the free line without tilting it. Only its "
            "intercept changes.",
            "b": "Errors cancel only if they differ in sign. These are all the same, "
            "and a line through the origin must tilt to reach the raised points.",
            "d": "Nearly. The line through the origin is too steep, but its slope is "
            "the compliance. What does that do to the stiffness?",
        },
        nudge="Sketch the true points, then lift them all by the same amount.",
        hint="Which line can follow without tilting? And stiffness is 1 divided by the slope.",
        reasoning="The free line moves up and keeps its slope. The line through the "
        "origin has to tilt upwards, so the compliance is too high and the stiffness "
        "too low.",
    ),
    Number(
        modulus_of_another_beam,
        unit="Mpsi",
        digits=3,
        between=(1.36, 1.45),  # any last load from 14,000 to 24,000 lbf
        mistakes=[
            Mistake(
                "You fitted every load. Keep to the elastic range.",
                lambda: modulus_up_to(99_000),
            ),
            Mistake(
                "That uses the second moment of V-1, as `modulus` does. This beam has "
                "its own.",
                lambda: modulus_up_to(20_000) * 1931 / 2048,
            ),
            Mistake(
                "That is in psi. Divide by a million.",
                lambda: modulus_up_to(20_000) * 1e6,
            ),
            Mistake("That is Gregory's figure. Your fit will differ a little.", 1.383),
            Mistake(
                "That is the modulus of V-1. Use `other_load` and `other_sag`.", 1.698
            ),
            Mistake(
                "That is in GPa. Give it in Mpsi.",
                lambda: modulus_up_to(20_000) * 6.895,
            ),
            Mistake(
                "That is the stiffness k, in lbf/in. Put it into the formula for E.",
                lambda: modulus_up_to(20_000) * 48e6 * 1931 / 144**3,
            ),
            Mistake(
                "You stopped early, so small errors of reading count too much. Use the "
                "whole elastic range.",
                lambda: modulus_up_to(10_000),
            ),
            Mistake(
                "The slope is the compliance. The stiffness k is 1 over it.",
                lambda: (144**3 / (48e6 * 1931)) ** 2 / modulus_up_to(20_000),
            ),
            Mistake(
                "The span is cubed, not squared.", lambda: modulus_up_to(20_000) / 144
            ),
        ],
        nudge="Fit the sag against the load, up to the limit. Turn the slope into k, "
        "and k into E.",
        hint="Make a mask, `keep = other_load <= 20_000`, and fit `other_sag[keep]` "
        "against `other_load[keep]`. Then E = k L³ / (48 I), in psi.",
        reasoning="Gregory published 1.383 Mpsi. This beam's wood is nearly a fifth "
        "less stiff than that of V-1. Wood differs a lot from beam to beam.",
    ),
    Choice(
        "end_of_the_law",
        right="b",
        wrong={
            "a": "The residuals cross zero near 30 N, but they continue in the same "
            "straight line. The crossing only shows where the fitted line happens to "
            "meet the points.",
            "c": "The residuals are near zero at 85 N, but they have already turned "
            "upwards. The points left their straight line before that.",
            "d": "A high R² does not prove a line. These residuals have a clear shape, "
            "so one line does not describe all the points.",
        },
        nudge="Look at the right-hand panel. Do not ask where the residuals are small. "
        "Ask where their shape changes.",
        hint="While the residuals follow a straight line, so do the points.",
        reasoning="Up to about 60 N the residuals lie on a straight line, so the "
        "points do too. After that they bend upwards. This simulated wire obeys "
        "Hooke's law up to exactly 60 N.",
    ),
]
