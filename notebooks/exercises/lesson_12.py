import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake, Number


def many_coefficients(table, y):
    X = np.column_stack([np.ones(len(y)), table])
    return np.linalg.solve(X.T @ X, X.T @ y)


def longer_bill():
    bill = np.array([39.1, 39.2, 33.5, 39.7, 40.2, 46.3, 43.2, 49.5, 52.7, 53.5])
    flipper = np.array([181, 196, 190, 184, 193, 215, 208, 224, 197, 205])
    mass = np.array([3750, 4150, 3600, 3550, 3400, 5050, 4450, 5650, 3725, 4500])
    both = bl.fit(np.column_stack([bill, flipper]), mass)
    answer = 10 * both.coefficients[1]
    return answer


def inflation(table, j):
    others = np.delete(table, j, axis=1)
    return 1 / (1 - bl.fit(others, table[:, j]).r_squared)


def held_out_error(x, y, degree):
    curve = bl.fit(x[0::2], y[0::2], degree=degree)
    misses = y[1::2] - curve.predict(x[1::2])
    return np.sqrt(np.mean(misses**2))


def solve_by_qr(X, y):
    Q, R = np.linalg.qr(X)
    return np.linalg.solve(R, Q.T @ y)


def rms(misses):
    return np.sqrt(np.mean(misses**2))


def held_out_misses(x, y, degree):
    return y[1::2] - bl.fit(x[::2], y[::2], degree=degree).predict(x[1::2])


TWO_COLUMNS = (
    np.array([[1.0, 2], [2, 1], [3, 5], [4, 3], [5, 6]]),
    np.array([1.0, 4, 3, 7, 5]),
)
THREE_COLUMNS = (
    np.array([[1.0, 2, 7], [2, 1, 4], [3, 5, 5], [4, 3, 1], [5, 6, 4], [7, 6, 3]]),
    np.array([2.0, 3, 7, 6, 11, 12]),
)
WAVE = np.arange(9.0), np.array([0.1, 0.9, 1.7, 1.9, 1.6, 1.4, 0.5, -0.6, -1.9])

EXERCISES = [
    Function(
        many_coefficients,
        cases=[TWO_COLUMNS, THREE_COLUMNS],
        mistakes=[
            Mistake(
                "The intercept is missing. Put a column of ones in front.", solve_by_qr
            ),
            Mistake(
                "The ones go in the first column, so that the intercept comes first.",
                lambda table, y: np.roll(many_coefficients(table, y), -1),
            ),
            Mistake(
                "That is the right-hand side, Xᵀy. Now solve for β.",
                lambda table, y: [y.sum(), *(table.T @ y)],
            ),
            Mistake(
                "Return the intercept too, as the first coefficient.",
                lambda table, y: many_coefficients(table, y)[1:],
            ),
            Mistake(
                "You fitted each column alone. Fit them all together, in one matrix.",
                lambda table, y: [bl.fit(column, y).slope for column in table.T],
            ),
        ],
        nudge="It is your `normal_equation` from lesson 8, almost unchanged.",
        hint="`X = np.column_stack([np.ones(len(y)), table])`, then `np.linalg.solve`.",
        reasoning="Nothing in the normal equation depends on the number of columns.",
    ),
    Number(
        longer_bill,
        unit="g",
        mistakes=[
            Mistake(
                "That comes from the bill alone. Birds with long bills often have long "
                "flippers too. To hold the flipper fixed, fit both columns at once.",
                586.97,
            ),
            Mistake(
                "That is the slope for the bill alone. To hold the flipper fixed, fit "
                "both columns at once. Then allow for the 10 mm.",
                58.697,
            ),
            Mistake("That is for 1 mm. The bill is 10 mm longer.", -5.7583),
            Mistake(
                "That is for a flipper that is 10 mm longer. Use the bill's coefficient.",
                512.71,
            ),
            Mistake("That is the flipper's coefficient. Use the bill's.", 51.271),
            Mistake(
                "The first coefficient is the intercept. The slopes come after it.",
                -57842.8,
            ),
            Mistake(
                "Do not add the intercept. Both birds have it, so it cancels.", -5841.87
            ),
            Mistake("Keep the sign, even if it surprises you.", 57.583),
        ],
        nudge="The flipper is held fixed. Which columns must be in the fit?",
        hint="Fit `mass` to `np.column_stack([bill, flipper])`. The coefficients are the "
        "intercept, the bill's slope and the flipper's slope.",
        reasoning="Its standard error is 200 g, so these data show no effect of the bill "
        "when the flipper is fixed. The bill alone would have given 590 g.",
    ),
    Function(
        inflation,
        cases=[(TWO_COLUMNS[0], 0), (THREE_COLUMNS[0], 0), (THREE_COLUMNS[0], 2)],
        mistakes=[
            Mistake(
                "That is R². Now take 1/(1 − R²).",
                lambda table, j: 1 - 1 / inflation(table, j),
            ),
            Mistake(
                "`r_squared` is squared already.",
                lambda table, j: 1 / (1 - (1 - 1 / inflation(table, j)) ** 2),
            ),
            Mistake(
                "That is 1 − R². Take its reciprocal, with brackets: `1 / (1 - r_squared)`.",
                lambda table, j: 1 / inflation(table, j),
            ),
            Mistake(
                "That is the root of the VIF: the factor for the standard error.",
                lambda table, j: inflation(table, j) ** 0.5,
            ),
            Mistake(
                "Column j is among its own predictors, so the fit is perfect. Delete "
                "it from them.",
                lambda table, j: np.inf,
            ),
            Mistake(
                "Use the plain R², not the adjusted one.",
                lambda table, j: (
                    1 / (1 - bl.fit(np.delete(table, j, 1), table[:, j]).adj_r_squared)
                ),
            ),
        ],
        nudge="Use column j in place of y. The real y is not needed.",
        hint="`bl.fit(others, table[:, j]).r_squared`",
        reasoning="For the chemical plant, all three are below 3. Its predictors overlap, but "
        "not badly.",
    ),
    Choice(
        "what_collinearity_spoils",
        right="b",
        wrong={
            "a": "The fitted values are excellent. Errors in the coefficients cancel, so long "
            "as the predictors keep moving together.",
            "c": "A large standard error means that we cannot tell, not that there is no "
            "effect. By itself, the product predicts employment very well.",
            "d": "That breaks the pattern, so it needs the separate coefficients, which are "
            "just what we do not know. It is an extrapolation.",
        },
        nudge="Which became uncertain: the fitted values, or the separate coefficients?",
        hint="Look at what happened to R², and at what happened to the standard error.",
        reasoning="The coefficients are uncertain, but the fitted values are not. Predictions "
        "are safe where the predictors keep to their old pattern, and nowhere else.",
    ),
    Choice(
        "least_trusted_day",
        right="a",
        wrong={
            "b": "B is a little hotter than any day in the data, so it is a small "
            "extrapolation. But it is close to the dots, and it follows their pattern.",
            "c": "C is in the middle of the data, where a prediction is at its best.",
            "d": "D is at the end of the data, but it is close to the dots, and it follows "
            "their pattern.",
        },
        nudge="Which day is least like any day that was used for the fit?",
        hint="Do not look at each axis separately. Look at the distance from the dots.",
        reasoning="A's temperature is ordinary, and so is its pressure. But the two never "
        "came together. So A is a large extrapolation, although neither column shows it.",
    ),
    Function(
        held_out_error,
        cases=[(*WAVE, 1), (*WAVE, 2), (*WAVE, 3), (WAVE[0][:7], WAVE[1][:7], 1)],
        mistakes=[
            Mistake(
                "That is the error on the rows that you fitted. Predict the others.",
                lambda x, y, d: rms(bl.fit(x[::2], y[::2], degree=d).residuals),
            ),
            Mistake(
                "You fitted all the rows, so nothing was held out.",
                lambda x, y, d: rms(bl.fit(x, y, degree=d).residuals[1::2]),
            ),
            Mistake(
                "That is the mean square. Take its root.",
                lambda x, y, d: held_out_error(x, y, d) ** 2,
            ),
            Mistake(
                "The halves are swapped. Fit the even positions, and predict the odd ones.",
                lambda x, y, d: rms(
                    y[::2] - np.polyval(np.polyfit(x[1::2], y[1::2], d), x[::2])
                ),
            ),
            Mistake(
                "That is the mean size of the misses. Square them, average, and take "
                "the root.",
                lambda x, y, d: np.mean(abs(held_out_misses(x, y, d))),
            ),
            Mistake(
                "`np.std` takes away the mean miss first. Use the root of the mean square.",
                lambda x, y, d: np.std(held_out_misses(x, y, d)),
            ),
            Mistake(
                "That is the scatter of the rows that you fitted. Predict the others.",
                lambda x, y, d: bl.fit(x[::2], y[::2], degree=d).residual_sd,
            ),
            Mistake(
                "You always fit a straight line. Pass `degree=degree` to `bl.fit`.",
                lambda x, y, d: held_out_error(x, y, 1),
            ),
            Mistake(
                "You added the squares. Take their mean before the root.",
                lambda x, y, d: np.linalg.norm(held_out_misses(x, y, d)),
            ),
            Mistake(
                "Divide by the number of held-out rows, not of all the rows.",
                lambda x, y, d: (
                    np.linalg.norm(held_out_misses(x, y, d)) / np.sqrt(len(x))
                ),
            ),
        ],
        nudge="Fit one half, predict the other half, and compare.",
        hint="The misses are `y[1::2] - curve.predict(x[1::2])`.",
        reasoning="We divide by the plain number of held-out rows. Nothing was fitted to them, "
        "so they have lost no degrees of freedom.",
    ),
    Function(
        solve_by_qr,
        cases=[
            (np.array([[1.0, 1], [1, 2], [1, 3]]), np.array([1.0, 4, 3])),
            (np.array([[1, 1], [1e-8, 0], [0, 1e-8]]), np.array([3, 1e-8, 2e-8])),
        ],
        tolerance=1e-5,
        mistakes=[
            Mistake(
                "That is the normal equation. It passes the easy test, and fails on "
                "the two close columns.",
                lambda X, y: np.linalg.solve(X.T @ X, X.T @ y),
            ),
            Mistake(
                "That is Qᵀy. Now solve with R.", lambda X, y: np.linalg.qr(X)[0].T @ y
            ),
            Mistake(
                "You multiplied by R. Solve with it instead: `np.linalg.solve`.",
                lambda X, y: np.linalg.qr(X)[1] @ np.linalg.qr(X)[0].T @ y,
            ),
            Mistake(
                "The right-hand side is Qᵀy, not Xᵀy.",
                lambda X, y: np.linalg.solve(np.linalg.qr(X)[1], X.T @ y),
            ),
        ],
        nudge="The equation has the form that `np.linalg.solve` wants.",
        hint="The matrix is `R`, and the right-hand side is `Q.T @ y`.",
        reasoning="Qᵀy measures the shadow along each column of Q, and R converts that to "
        "your own columns. Nothing is ever squared.",
    ),
]
