import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake


def many_coefficients(table, y):
    X = np.column_stack([np.ones(len(y)), table])
    return np.linalg.solve(X.T @ X, X.T @ y)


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


def plant():
    table = bl.load("stackloss").to_numpy(float)
    return table[:, :3], table[:, 3]


def rms(misses):
    return np.sqrt(np.mean(misses**2))


def held_out_misses(x, y, degree):
    return y[1::2] - bl.fit(x[::2], y[::2], degree=degree).predict(x[1::2])


TWO_COLUMNS = (
    np.array([[1.0, 2], [2, 1], [3, 5], [4, 3], [5, 6]]),
    np.array([1.0, 4, 3, 7, 5]),
)
WAVE = np.arange(9.0), np.array([0.1, 0.9, 1.7, 1.9, 1.6, 1.4, 0.5, -0.6, -1.9])

EXERCISES = [
    Function(
        many_coefficients,
        cases=lambda: [TWO_COLUMNS, plant()],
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
        ],
        nudge="It is your `normal_equation` from lesson 8, almost unchanged.",
        hint="`X = np.column_stack([np.ones(len(y)), table])`, then `np.linalg.solve`.",
        reasoning="Nothing in the normal equation depends on the number of columns.",
    ),
    Function(
        inflation,
        cases=lambda: [(TWO_COLUMNS[0], 0), (plant()[0], 0), (plant()[0], 2)],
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
        nudge="Column j plays the part of y. The real y is not needed.",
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
            "just what we do not know. It is an extrapolation in disguise.",
        },
        nudge="Is it the shadow that is unsure, or how it is shared among the columns?",
        hint="Look at what happened to R², and at what happened to the standard error.",
        reasoning="Collinearity blurs the coefficients and leaves the fit sharp. Predictions "
        "are safe where the predictors keep to their old pattern, and nowhere else.",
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
        ],
        nudge="The equation has the form that `np.linalg.solve` wants.",
        hint="The matrix is `R`, and the right-hand side is `Q.T @ y`.",
        reasoning="Qᵀy measures the shadow along Q's tidy directions, and R converts that to "
        "your own columns. Nothing is ever squared.",
    ),
]
