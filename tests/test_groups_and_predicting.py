"""Lessons 16 and 17 agree with statsmodels and scikit-learn, and their reference tables hold."""

import functools
import re

import nbformat
import numpy as np
import pytest
import statsmodels.formula.api as smf
from book_running import run_cells
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import bestline as bl
from bestline.course.checking import find
from bestline.tables.bundled import NOTEBOOKS

GROUPS, PREDICTING = "16_groups", "17_predicting"


def sources(name, kind):
    cells = nbformat.read(NOTEBOOKS / f"{name}.ipynb", 4).cells
    return [cell.source for cell in cells if cell.cell_type == kind]


@functools.cache
def lesson(name):
    """The names that a lesson leaves behind."""
    names = {}
    run_cells(sources(name, "code"), names)
    return names


def rms(misses):
    return np.sqrt(np.mean(np.square(misses)))


# Lesson 16

AFTER = "C(insulation, Treatment('before'))"


@pytest.mark.parametrize(
    ("name", "table", "formula", "order"),
    [
        ("parallel", "insulation", f"gas_1000_ft3 ~ {AFTER} + outside_C", [0, 2, 1]),
        ("each", "insulation", f"gas_1000_ft3 ~ {AFTER} * outside_C", [0, 2, 1, 3]),
        ("together", "penguins", "bill_depth_mm ~ bill_length_mm", [0, 1]),
        ("within", "penguins", "bill_depth_mm ~ species + bill_length_mm", [0, 3, 1, 2]),
        ("with_sex", "penguins", "bill_depth_mm ~ species + sex + bill_length_mm", [0, 4, 1, 2, 3]),
    ],
)
def test_columns_built_in_the_lesson_fit_as_a_formula_does(name, table, formula, order):
    ours, theirs = lesson(GROUPS)[name], smf.ols(formula, bl.load(table)).fit()
    assert_allclose(ours.coefficients, theirs.params.iloc[order])
    assert_allclose(ours.std_errors, theirs.bse.iloc[order])
    assert_allclose(ours.p_values, theirs.pvalues.iloc[order], rtol=1e-6)


@pytest.mark.parametrize("temperature", [0, 5, 10])
def test_the_saving_has_the_error_that_statsmodels_gives_the_same_contrast(temperature):
    names = lesson(GROUPS)
    saving = -(names["change_in_a"] + names["change_in_b"] * temperature)
    theirs = names["result"].t_test([0, 1, 0, temperature])  # before minus after
    assert_allclose([saving.n, saving.s], [theirs.effect.item(), theirs.sd.item()])


def test_the_two_beams_are_gregorys_and_differ_though_their_intervals_overlap():
    names = lesson(GROUPS)
    beams = bl.load("timber_beams").query("load_lbf <= 14000 and specimen in ['V-1', 'I-1']")
    fits = {}
    for name, specimen in [("first_beam", "V-1"), ("second_beam", "I-1")]:
        rows = beams[beams["specimen"] == specimen]
        assert_allclose(names["force"], rows["load_lbf"] / 1000)
        assert_allclose(names[name], rows["deflection_in"] * 1000)
        fits[name] = smf.ols("deflection_in ~ load_lbf", rows).fit().conf_int().iloc[1]
    both = smf.ols("deflection_in ~ load_lbf * specimen", beams).fit()
    assert find("two_beams").worked() == pytest.approx(-both.tvalues.iloc[3])
    assert both.pvalues.iloc[3] < 0.05
    assert fits["second_beam"][0] < fits["first_beam"][1]


# Lesson 17


def scaled_ridge(penalty):
    return make_pipeline(StandardScaler(), Ridge(penalty, solver="svd"))


def validation_error(model):
    names = lesson(PREDICTING)
    folds = PredefinedSplit(names["fold"])
    return rms(names["fat"] - cross_val_predict(model, names["spectra"], names["fat"], cv=folds))


def test_no_spectrum_is_in_both_sets_or_twice_in_one():
    names = lesson(PREDICTING)
    rows = np.vstack([names["spectra"], names["test_spectra"]])
    assert len(np.unique(rows, axis=0)) == len(rows) == 215 - 22


def test_least_squares_on_a_hundred_channels_agrees_with_scikit_learn():
    names = lesson(PREDICTING)
    theirs = scaled_ridge(0).fit(names["spectra"], names["fat"]).predict(names["test_spectra"])
    assert_allclose(names["plain_misses"], names["test_fat"] - theirs, atol=1e-5)
    error = validation_error(scaled_ridge(0))
    assert rms(names["unseen"]) == pytest.approx(error)
    assert find("cross_validate").worked(names["spectra"], names["fat"], 5) == pytest.approx(error)


def test_both_error_curves_agree_with_scikit_learn_at_every_penalty():
    names = lesson(PREDICTING)
    spectra, fat = names["spectra"], names["fat"]
    models = [scaled_ridge(penalty) for penalty in names["penalties"]]
    seen = [rms(fat - model.fit(spectra, fat).predict(spectra)) for model in models]
    assert_allclose(names["training_errors"], seen, rtol=1e-4)
    # At the smallest penalties, the normal equation keeps only about three digits.
    assert_allclose(names["validation_errors"], list(map(validation_error, models)), rtol=5e-3)
    assert names["best"] == names["chosen"]


def test_the_final_predictions_agree_with_scikit_learn():
    names = lesson(PREDICTING)
    model = scaled_ridge(names["best"]).fit(names["spectra"], names["fat"])
    assert_allclose(names["predicted"], model.predict(names["test_spectra"]), atol=1e-4)


@pytest.mark.parametrize("penalty", [100, 1e-5])
def test_the_calculated_descent_is_what_the_students_gradient_really_does(penalty):
    names, gradient = lesson(PREDICTING), find("ridge_gradient").worked
    Z, y = names["Z"], names["fat"] - names["fat"].mean()
    goal = Ridge(penalty, solver="svd").fit(Z, y).coef_
    slopes = np.zeros(100)
    for _ in range(600):
        slopes = slopes - 0.01 * gradient(Z, y, slopes, penalty)
    left = np.linalg.norm(slopes - goal) / np.linalg.norm(goal)
    assert names["still_to_go"](penalty, [600]) == pytest.approx([left])


def test_the_thermometer_is_the_courses_table():
    names, table = lesson(PREDICTING), bl.load("thermometer").to_numpy()
    assert_allclose(np.column_stack([names["reading"], names["correction"] / 1000]), table)


# The tables that close lesson 17. Their code is read from the lesson, and run.

CLOSING = "\n".join(sources(PREDICTING, "markdown")).split("## One fit in seven tools")[1]
PYTHON_TOOLS = ["bestline", "NumPy", "SciPy", "statsmodels", "scikit-learn"]
X, Y = np.array([1.0, 2, 3, 4, 5]), np.array([1.0, 4, 3, 7, 5])
SIGMA = np.array([0.5, 1, 1, 2, 0.5])


def rows_for(tool):
    """The pieces of code in a tool's row of the first table, and of the second."""
    rows = re.findall(rf"(?m)^\| {tool} \|(.*)", CLOSING)
    return [re.findall(r"`(.*?)`", row) for row in rows]


def evaluate(call, readings):
    names = {"np": np, "bl": bl, "x": X, "y": Y, "sigma": SIGMA}
    exec(re.search(r"(?s)```python\n(.*?)```", CLOSING)[1] + call, names)
    return [eval(reading, names) for reading in readings]


def weighted_by_hand():
    """Intercept, slope, and the slope's error from the residuals and from sigma alone."""
    w = 1 / SIGMA**2
    x_mean, y_mean = w @ X / w.sum(), w @ Y / w.sum()
    sxx = w @ (X - x_mean) ** 2
    b = w @ ((X - x_mean) * Y) / sxx
    a = y_mean - b * x_mean
    return a, b, np.sqrt(w @ (Y - a - b * X) ** 2 / 3 / sxx), sxx**-0.5


@pytest.mark.parametrize("tool", PYTHON_TOOLS)
def test_each_tool_gives_the_line_of_lesson_1(tool):
    (call, *readings), _ = rows_for(tool)
    expected = [0.7, 1.1] if tool == "scikit-learn" else [0.7, 1.1, np.sqrt(7.9 / 3 / 10)]
    assert_allclose(evaluate(call, readings), expected)


@pytest.mark.parametrize("tool", PYTHON_TOOLS)
def test_each_tool_gives_the_same_weighted_line(tool):
    _, (call,) = rows_for(tool)
    _, *readings = rows_for("NumPy" if tool == "SciPy" else tool)[0]
    assert_allclose(evaluate(call, readings), weighted_by_hand()[: len(readings)], rtol=1e-5)


@pytest.mark.parametrize(
    ("tool", "old", "new"),
    [
        ("bestline", "weights=1 / sigma**2", "sigma=sigma"),
        ("NumPy", "cov=True", 'cov="unscaled"'),
        ("SciPy", "sigma=sigma", "sigma=sigma, absolute_sigma=True"),
    ],
)
def test_three_tools_can_take_the_error_from_sigma_alone(tool, old, new):
    _, (call,) = rows_for(tool)
    reading = rows_for("NumPy" if tool == "SciPy" else tool)[0][-1]
    assert new.split(", ")[-1] in CLOSING
    assert_allclose(evaluate(call.replace(old, new), [reading]), weighted_by_hand()[3], rtol=1e-5)


def test_statsmodels_without_a_constant_goes_through_the_origin():
    assert_allclose(evaluate("f = sm.OLS(y, x).fit()", ["f.params"]), [[71 / 55]])


def test_linear_regression_is_least_squares_on_the_spectra_only_with_no_tolerance():
    pytest.importorskip("sklearn", minversion="1.9")
    names = lesson(PREDICTING)
    spectra, fat, fitted = names["spectra"], names["fat"], names["plain"].fitted
    assert_allclose(LinearRegression(tol=0).fit(spectra, fat).predict(spectra), fitted, atol=1e-5)
    assert rms(LinearRegression().fit(spectra, fat).predict(spectra) - fitted) > 0.1
