import numpy as np

import bestline as bl
from bestline.course.exercises import Choice, Function, Mistake, Number


def cross_validate(table, y, k):
    fold = np.arange(len(y)) % k
    misses = np.zeros(len(y))
    for number in range(k):
        out = fold == number
        fit = bl.fit(table[~out], y[~out])
        misses[out] = y[out] - fit.predict(table[out])
    return np.sqrt(np.mean(misses**2))


def thermometer_degree():
    errors = []
    for degree in (1, 2, 3, 4):
        table = np.column_stack([reading**power for power in range(1, degree + 1)])
        errors.append(cross_validate(table, correction, 11))
    answer = min(errors)
    return answer


def error_after_shrinking():
    bias = 0.8 * 3 - 3
    standard_error = 0.8 * 0.5
    answer = bias**2 + standard_error**2
    return answer


def ridge_gradient(Z, y, slopes, penalty):
    misses = Z @ slopes - y
    return (Z.T @ misses + penalty * slopes) / len(y)


def ridge_by_extra_rows(Z, y, penalty):
    count = Z.shape[1]
    longer_Z = np.vstack([Z, np.sqrt(penalty) * np.eye(count)])
    longer_y = np.concatenate([y, np.zeros(count)])
    return bl.fit(longer_Z, longer_y, intercept=False).coefficients


def rms(misses):
    return np.sqrt(np.mean(misses**2))


def misses_by_fold(table, y, k, blocks=False, swapped=False):
    """An array of misses for each fold. The options are two ways to go wrong."""
    rows = np.arange(len(y))
    folds = np.array_split(rows, k) if blocks else [rows[i::k] for i in range(k)]
    misses = []
    for held in folds:
        out = np.isin(rows, held) != swapped
        misses.append(y[out] - bl.fit(table[~out], y[~out]).predict(table[out]))
    return misses


def scored(score, **slip):
    return lambda table, y, k: score(misses_by_fold(table, y, k, **slip))


def pooled(misses):
    return rms(np.concatenate(misses))


def powers(degree):
    return reading[:, None] ** np.arange(1, degree + 1)


def gradient_with(term):
    """The gradient of the squares, plus `term(slopes, penalty, n)`."""
    return lambda Z, y, slopes, penalty: (
        ridge_gradient(Z, y, slopes, 0) + term(slopes, penalty, len(y))
    )


def with_rows(Z, y, rows, target=0, intercept=False):
    longer_y = np.concatenate([y, np.full(len(rows), target)])
    return bl.fit(np.vstack([Z, rows]), longer_y, intercept=intercept).coefficients


reading = np.array([1521, 2012, 2512, 3003, 3507, 3999, 4513, 5002, 5503, 6010, 6511])
reading = 20 + reading / 1000
correction = -np.array([171, 169, 166, 159, 164, 165, 156, 157, 159, 161, 160])

TABLE = np.array([[1.0, 2, 3, 4, 5, 6, 7, 8, 9, 10], [2, 1, 5, 3, 6, 2, 9, 4, 4, 7]]).T
Y = np.array([1.0, 4, 3, 7, 5, 9, 6, 12, 10, 11])
SMALL = np.array([[-1.0, 1], [0, -2], [1, 1]]), np.array([-4.0, 1, 3])
LARGER = (TABLE - TABLE.mean(axis=0)) / TABLE.std(axis=0), Y - Y.mean()

EXERCISES = [
    Function(
        cross_validate,
        cases=[(TABLE[:5, :1], Y[:5], 2), (TABLE, Y, 3), (TABLE, Y, 10)],
        mistakes=[
            Mistake(
                "That is the training error. Each fit must leave out the fold that it predicts.",
                lambda table, y, k: rms(bl.fit(table, y).residuals),
            ),
            Mistake(
                "You averaged the folds' RMS errors. That is close, and some books do it. Here, "
                "collect all the misses, and take one RMS at the end.",
                scored(lambda misses: np.mean([rms(m) for m in misses])),
            ),
            Mistake(
                "You gave every fold the same weight, but the folds can differ in size. "
                "Collect all the misses, and take one RMS at the end.",
                scored(lambda misses: rms(np.array([rms(m) for m in misses]))),
            ),
            Mistake(
                "That is the mean square. Take its root.",
                scored(lambda misses: pooled(misses) ** 2),
            ),
            Mistake(
                "That is the first fold only. Is your `return` inside the loop?",
                scored(lambda misses: rms(misses[0])),
            ),
            Mistake(
                "That is the last fold only. Keep the misses of every fold.",
                scored(lambda misses: rms(misses[-1])),
            ),
            Mistake(
                "You skipped fold 0. The folds are numbered from 0 to k − 1.",
                scored(lambda misses: pooled(misses[1:])),
            ),
            Mistake(
                "You fitted one fold and predicted the others. Do it the other way round.",
                scored(pooled, swapped=True),
            ),
            Mistake(
                "Your folds are blocks of neighbouring rows. Use `np.arange(len(y)) % k`.",
                scored(pooled, blocks=True),
            ),
            Mistake(
                "You always make five folds. Use `k`.",
                lambda table, y, k: cross_validate(table, y, 5),
            ),
            Mistake(
                "That is the mean size of the misses. Square them, take the mean, then the root.",
                scored(lambda misses: np.mean(abs(np.concatenate(misses)))),
            ),
            Mistake(
                "You added the squares. Take their mean before the root.",
                scored(lambda misses: np.linalg.norm(np.concatenate(misses))),
            ),
        ],
        nudge="Make `fold` inside your function. Loop over the fold numbers, and keep every miss.",
        hint="With `out = fold == number`, fit `table[~out]` and `y[~out]`. The misses are "
        "`y[out] - fit.predict(table[out])`.",
        reasoning="Each row is predicted once, by a fit that never saw it. The k fits are only "
        "for scoring. The model that you then use is fitted to all the rows.",
    ),
    Choice(
        "find_the_leak",
        right="b",
        wrong={
            "a": "Ten folds take longer, but every row is still predicted by a fit that never "
            "saw it. Five and ten are both usual.",
            "c": "Chen did the right thing. Three readings of one piece are nearly copies, and "
            "they would leak if they were in different folds.",
            "d": "Shuffling is a fair way to make folds from independent samples. No held-out "
            "answer reaches the fit.",
        },
        nudge="For each student, ask whether a held-out row's fat had any effect on the model.",
        hint="Choosing the columns is also a way of learning from the data.",
        reasoning="Ben used every row's fat to pick his channels, including the rows that he "
        "later held out. With enough columns, some follow y by chance, so even pure noise can "
        "score well in this way. He must pick the channels again inside each fold.",
    ),
    Number(
        thermometer_degree,
        unit="mK",
        mistakes=[
            Mistake("That is the best degree. Now give its cross-validation error.", 2),
            Mistake(
                "That is the error of the straight line. Another degree does better.",
                lambda: cross_validate(powers(1), correction, 11),
            ),
            Mistake(
                "That is the error of degree 3, or of degree 2 with only five folds. Compare all "
                "four degrees, with 11 folds.",
                lambda: cross_validate(powers(3), correction, 11),
            ),
            Mistake(
                "That is the error of degree 4, the worst. The best has the smallest error.",
                lambda: cross_validate(powers(4), correction, 11),
            ),
            Mistake(
                "That is a training error. Score each row with a fit that left it out.",
                lambda: rms(bl.fit(powers(4), correction).residuals),
            ),
            Mistake(
                "That is the mean square. Take its root.",
                lambda: thermometer_degree() ** 2,
            ),
        ],
        nudge="Call your `cross_validate` four times, with one more column each time.",
        hint="For degree 1, the table is `np.column_stack([reading])`. For degree 3, it also "
        "has `reading**2` and `reading**3`.",
        reasoning="The four errors are 3.8, 3.1, 3.4 and 4.8 mK, so degree 2 is best. The "
        "training error would have chosen degree 4. With only 11 rows these scores are rough, "
        "so the straight line is still a reasonable choice.",
    ),
    Number(
        error_after_shrinking,
        mistakes=[
            Mistake("That is the variance alone. Add the square of the bias.", 0.4**2),
            Mistake("That is the squared bias alone. Add the variance.", 0.6**2),
            Mistake(
                "That is the error before shrinking. Now multiply the estimate by 0.8.",
                0.5**2,
            ),
            Mistake(
                "The standard error shrinks too: it is multiplied by 0.8.",
                0.6**2 + 0.5**2,
            ),
            Mistake(
                "The standard error is multiplied by 0.8, so the variance is multiplied by 0.8².",
                0.6**2 + 0.8 * 0.5**2,
            ),
            Mistake(
                "Square the standard error to get the variance, before you add.",
                0.6**2 + 0.4,
            ),
            Mistake(
                "Square the bias and the standard error before you add them.", 0.6 + 0.4
            ),
            Mistake(
                "The bias is a fifth of the true value, and the true value is 3.",
                0.2**2 + 0.4**2,
            ),
            Mistake(
                "The bias is the mean estimate minus the truth. You used the mean estimate.",
                2.4**2 + 0.4**2,
            ),
            Mistake("That is the root. Give the mean squared error itself.", 0.52**0.5),
        ],
        nudge="What is the mean of the new estimates? What is their standard error?",
        hint="Both are multiplied by 0.8. The bias is the new mean minus 3.",
        reasoning="The bias is −0.6 and the standard error 0.4. Before shrinking, the mean "
        "squared error was only 0.25, so we have doubled it. Shrinking helps a slope that "
        "is badly known, and harms one that is well known.",
    ),
    Choice(
        "read_the_two_curves",
        right="c",
        wrong={
            "a": "It does not overfit, but both errors are high. Guessing the mean also gives "
            "two errors that agree. The aim is a low cross-validation error.",
            "b": "Too much variance shows as a wide gap between the curves, as on the far left. "
            "A larger penalty would raise both errors further.",
            "d": "The training error is always least with no penalty. Follow the dashed curve "
            "to the left: it rises again.",
        },
        nudge="Which curve tells you about new samples?",
        hint="Find the lowest point of that curve.",
        reasoning="When even the training error is high, the model cannot follow the data. That "
        "is bias. A low training error with a wide gap above it is variance. Choose the "
        "lowest point of the cross-validation curve.",
    ),
    Function(
        ridge_gradient,
        cases=[
            (*SMALL, np.array([1.0, 2]), 6),
            (*SMALL, np.array([3.0, -1]), 0),
            (*LARGER, np.array([0.5, -2]), 2.5),
        ],
        mistakes=[
            Mistake(
                "The penalty's term is missing. Differentiate τβ²/(2n) with respect to β.",
                gradient_with(lambda slopes, penalty, n: 0),
            ),
            Mistake(
                "In our J, the penalty is inside the bracket. So divide its term by n too.",
                gradient_with(lambda slopes, penalty, n: penalty * slopes),
            ),
            Mistake(
                "The 2 from differentiating β² cancels the 2 in 1/(2n).",
                gradient_with(lambda slopes, penalty, n: 2 * penalty * slopes / n),
            ),
            Mistake(
                "Differentiating β² gives 2β. Your penalty term lacks that 2.",
                gradient_with(lambda slopes, penalty, n: penalty * slopes / (2 * n)),
            ),
            Mistake(
                "Add the penalty's term. The cost rises as a slope moves away from zero.",
                gradient_with(lambda slopes, penalty, n: -penalty * slopes / n),
            ),
            Mistake(
                "Each derivative has only its own slope in the penalty's term. Do not add them up.",
                gradient_with(lambda slopes, penalty, n: penalty * slopes.sum() / n),
            ),
            Mistake(
                "You used the square of each slope. Differentiate it first.",
                gradient_with(lambda slopes, penalty, n: penalty * slopes**2 / n),
            ),
            Mistake(
                "Multiply the penalty by the slopes. Its term is zero when a slope is zero.",
                gradient_with(lambda slopes, penalty, n: penalty / n),
            ),
            Mistake(
                "The gradient uses predicted minus measured: `Z @ slopes - y`.",
                lambda Z, y, slopes, penalty: -ridge_gradient(Z, y, slopes, -penalty),
            ),
            Mistake(
                "Those are sums. Divide by the number of rows.",
                lambda Z, y, slopes, penalty: (
                    len(y) * ridge_gradient(Z, y, slopes, penalty)
                ),
            ),
            Mistake(
                "You divided by the number of columns. n is the number of rows, `len(y)`.",
                lambda Z, y, slopes, penalty: (
                    ridge_gradient(Z, y, slopes, penalty) * len(y) / len(slopes)
                ),
            ),
            Mistake(
                "Divide by n, and not by 2n. Differentiating a square cancels the 2.",
                lambda Z, y, slopes, penalty: ridge_gradient(Z, y, slopes, penalty) / 2,
            ),
        ],
        nudge="`Z.T @ v` multiplies each column of Z by v, and adds up. That gives one sum for "
        "each column.",
        hint="The first part is `Z.T @ (Z @ slopes - y) / n`. For one slope, the penalty adds "
        "τβ²/(2n) to the cost.",
        reasoning="Set this gradient to zero, and you have the ridge formula. In a step of "
        "descent, the penalty's term takes a small share off every slope. People who train "
        "neural networks call that weight decay.",
    ),
    Function(
        ridge_by_extra_rows,
        cases=[(*SMALL, 4), (*LARGER, 0.25), (*LARGER, 30)],
        mistakes=[
            Mistake(
                "The fit squares each miss, so your penalty is τ². Put √τ in the new rows.",
                lambda Z, y, penalty: ridge_by_extra_rows(Z, y, penalty**2),
            ),
            Mistake(
                "That is plain least squares. The new rows must go into the fit.",
                lambda Z, y, penalty: ridge_by_extra_rows(Z, y, 0),
            ),
            Mistake(
                "Your new rows give a penalty of 1. Multiply them by √τ.",
                lambda Z, y, penalty: ridge_by_extra_rows(Z, y, 1),
            ),
            Mistake(
                "Pass `intercept=False`. An intercept would change the misses of the new rows.",
                lambda Z, y, penalty: with_rows(
                    Z, y, penalty**0.5 * np.eye(2), 0, True
                ),
            ),
            Mistake(
                "One full row puts the penalty on the sum of the slopes. Each slope needs its "
                "own row, with zeros in the other columns.",
                lambda Z, y, penalty: with_rows(Z, y, penalty**0.5 * np.ones((1, 2))),
            ),
            Mistake(
                "The new values of y must be 0, so that the slopes are pulled towards zero.",
                lambda Z, y, penalty: with_rows(Z, y, penalty**0.5 * np.eye(2), 1),
            ),
        ],
        nudge="A row with c in column j, zeros elsewhere, and y = 0, is missed by how much?",
        hint="Its squared miss is c²β². `np.eye(Z.shape[1])` has one such row for each column, "
        "with c = 1.",
        reasoning="Each invented row is a weak measurement which says that one slope is zero. "
        "It hardly changes a slope that is well known, but it shrinks an uncertain one.",
    ),
]
