"""Inputs on which well-known libraries go wrong, and NIST's certified answers."""

import json
import pickle
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import bestline as bl

CASES = json.loads((Path(__file__).parent / "cases/fits.json").read_text("utf-8"))
CAUSES = {
    "constant_x": "are the same",
    "one_point_left": "Too few",
    "infinite_y": "y has an infinite",
    "lengths_differ": r"different lengths \(5 and 4\)",
    "zero_sigma": "greater than zero",
}
X, Y = np.array([1.0, 2, 3, 4, 5]), np.array([1.0, 4, 3, 7, 5])  # 0.7 + 1.1x, SSE 7.9
SLOPE_SE = (7.9 / 3 / 10) ** 0.5
NANOSECONDS = 1_767_000_000_000_000_000 + 1000 * np.arange(1, 6)
careful = pytest.mark.parametrize("method", ["auto", "qr", "exact"])


@careful
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_hard_case_gives_the_right_answer_or_names_the_cause(case, method):
    x, y = (
        np.array(case[k], case.get("dtype", float)).reshape(case.get(f"{k}_shape", -1))
        for k in "xy"
    )
    options = {key: case[key] for key in ("intercept", "weights", "sigma") if key in case}
    expected = dict(case["expect"])
    if "error" in expected:
        with pytest.raises(bl.DataError, match=CAUSES[case["name"]]):
            bl.fit(x, y, method=method, **options)
        return
    fit, rtol = bl.fit(x, y, method=method, **options), expected.pop("rtol")
    for name, value in expected.items():
        value = np.nan if value is None else value
        assert_allclose(getattr(fit, name), value, rtol, atol=0 if value else rtol, err_msg=name)
    assert "Estimate" in str(fit)


@pytest.mark.parametrize(("method", "rtol"), [("auto", 1e-12), ("qr", 1e-12), ("exact", 1e-13)])
@pytest.mark.parametrize(
    ("name", "degree"), [("ozone", 1), ("load_cell", 2), ("longley", 1), ("filip", 10)]
)
def test_nist_certified_values_are_matched(name, degree, method, rtol):
    table, certified = bl.load(name), bl.load(f"{name}_certified")
    fit = bl.fit(table.iloc[:, :-1], table.iloc[:, -1], degree=degree, method=method)
    assert_allclose(fit.coefficients, certified["estimate"], rtol)
    assert_allclose(fit.std_errors, certified["standard_deviation"], rtol * 10)


@careful
@pytest.mark.parametrize("x_unit", [1e-200, 1e-60, 1e-9, 1e60, 1e200])
@pytest.mark.parametrize("y_unit", [1e-100, 1, 1e100])
def test_extreme_units_do_not_change_the_answer(x_unit, y_unit, method):
    fit = bl.fit(X * x_unit, Y * y_unit, method=method)
    assert_allclose([fit.slope, fit.slope_se], np.array([1.1, SLOPE_SE]) * (y_unit / x_unit))
    assert_allclose([fit.r_squared, fit.leverage[0]], [0.605, 0.6])


@careful
@pytest.mark.parametrize("offset", [1.767e9, 1.767e12, 1e15])
def test_a_huge_offset_costs_no_digits(offset, method):
    x = np.array([0.0, 1, 3, 4, 6, 7, 10])  # its mean is not a float
    y = np.array([2.0, 3, 9, 8, 15, 15, 23])
    slope, intercept = np.polyfit(x, y, 1)
    fit = bl.fit(x + offset, y + offset, method=method)
    assert_allclose(fit.slope, slope, 1e-12)
    assert_allclose(fit.residuals, y - intercept - slope * x, atol=1e-12)
    assert_allclose(bl.fit(x + offset, y, method=method).predict(offset), intercept, 1e-12)


def test_nanoseconds_are_fitted_where_their_differences_survive():
    assert_allclose(bl.fit(NANOSECONDS[0] + 10**12 * X.astype(int), Y).slope, 1.1e-12, 1e-9)


@pytest.mark.parametrize("unit", [1, 1e-170, 1e170])
@pytest.mark.parametrize("difference", [1, 0.25, 1e-4])
def test_a_long_table_keeps_its_digits_however_alike_its_columns(difference, unit):
    x, other, noise = np.random.default_rng(0).normal(size=(3, 6000))
    table, y = unit * np.column_stack([x, x + difference * other]), 1 + x + other + noise
    fit, exact = bl.fit(table, y), bl.fit(table, y, method="exact")
    assert_allclose(fit.coefficients, exact.coefficients, 1e-11)
    assert_allclose(fit.std_errors, exact.std_errors, 1e-11)


def test_a_parabola_in_timestamps_predicts_as_it_does_in_seconds():
    fit = bl.fit(X + 1.767e9, Y, degree=2)
    assert_allclose(fit.predict(1.767e9 + 2.5), np.polyval(np.polyfit(X, Y, 2), 2.5), 1e-12)


@pytest.mark.parametrize(
    "x",
    [
        [1, 2, 3, 4, 5, None],
        (Fraction(1), Decimal(2), 3, np.float32(4), 5.0, pd.NA),
        pd.Series([1, 2, 3, 4, 5, None], dtype="Int64"),
        pd.DataFrame({"x": [1, 2, 3, 4, 5, None]}, dtype="Float32"),
        np.ma.array([1, 2, 3, 4, 5, -999], mask=[0, 0, 0, 0, 0, 1]),
        np.ma.masked_invalid([1, 2, 3, 4, 5, np.inf]),
        list(np.ma.masked_equal([[1], [2], [3], [4], [5], [-999]], -999)),
        list(np.ma.masked_equal([1, 2, 3, 4, 5, -999], -999)),
    ],
    ids=lambda x: type(x).__name__,
)
def test_a_missing_value_of_any_kind_is_left_out_and_counted(x):
    fit = bl.fit(x, [*Y, 99])
    assert (fit.n, fit.dropped) == (5, (5,))
    assert_allclose(fit.slope, 1.1)
    assert "left out (a missing value or weight zero): 1" in str(fit)


@pytest.mark.parametrize(
    ("x", "y", "options", "cause"),
    [
        ([], [], {}, "Too few"),
        (3, 4, {}, "a value for every point"),
        (X, [1, 2, "3", 4, 5], {}, "'3' at position 2"),
        (X, pd.Series([1, "O.5", 3, 4, 5], name="mass"), {}, "mass has 'O.5' at row 1"),
        (X, Y + 1j, {}, "not a number"),
        (pd.date_range("2026-01-01", periods=5), Y, {}, "dates or times"),
        (pd.Categorical([4, 6, 8, 4, 6]), Y, {}, "category.*indicator columns"),
        (pd.DataFrame({"a": X, "b": pd.Categorical(Y)}), Y, {}, "b is a category"),
        (list("ababa"), Y, {}, "indicator columns"),
        (NANOSECONDS, Y, {}, "Subtract the first"),
        (X, pd.Series([*NANOSECONDS[1:], None], dtype="Int64"), {}, "Subtract the first"),
        ([[1, t] for t in NANOSECONDS.tolist()], Y, {}, "Subtract the first"),
        ([[1, 2], [3]], [1, 2], {}, "different lengths"),
        (X, np.ones((5, 2)), {}, "one column"),
        ([0.3, 0.1 + 0.2, 0.3], [1, 2, 3], {}, "are the same"),
        (0 * X, Y, {"intercept": False}, "are the same"),
        (pd.Series(X, [4, 3, 2, 1, 0]), pd.Series(Y), {}, "indexes of x and y differ"),
        (pd.Series(X), Y, {"weights": pd.Series(X)[::-1]}, "indexes of x and weights differ"),
        (X, Y, {"weights": [1, -1, 1, 1, 1]}, "cannot be negative"),
        (X, Y, {"weights": [1, 1]}, "2 values for 5 points"),
        (X, Y, {"weights": 0 * X}, "Too few"),
        (X, Y, {"sigma": np.inf}, "infinite"),
        (X, Y, {"weights": X, "sigma": X}, "not both"),
        (X, Y, {"method": "svd"}, "auto, qr, normal, exact"),
        (X, Y, {"degree": 1.5}, "whole number"),
        (X, Y, {"degree": 5}, "Too few"),
        ([1, 1, 2, 2, 2], Y, {"degree": 2}, "Lower the degree"),
        ({"a": X, "b": Y}, Y, {"degree": 2}, "single x"),
        ({"a": X, "b": 0 * X + 0.1}, Y, {}, "values of b are the same"),
        ({"C": X, "other": X**2, "F": 1.8 * X + 32}, Y, {}, "collinear: C, F\\."),
        ({"s": 1.767e9 + X / 7, "ms": 1.767e12 + X / 0.007}, Y, {}, "collinear: s, ms"),
        ({"a": X, "b": 3 * X}, Y, {"intercept": False}, "collinear: a, b"),
        (np.arange(600_000), np.arange(600_000), {"method": "exact"}, "up to 2,000,000"),
    ],
)
def test_what_cannot_be_answered_is_refused_with_its_cause(x, y, options, cause):
    with pytest.raises(bl.DataError, match=cause):
        bl.fit(x, y, **options)


@careful
def test_a_perfect_fit_reports_no_noise_as_a_statistic(method):
    fit = bl.fit(X / 10, 0.3 * X, method=method)
    assert (fit.r_squared, fit.t_values[1], fit.f_statistic) == (1, np.inf, np.inf)
    assert np.isnan([fit.t_values[0], *fit.studentized, *fit.cooks_distance]).all()


def test_what_is_undefined_is_nan():
    two = bl.fit([1, 2], [3, 5])
    assert np.isnan([two.mse, two.f_statistic, *two.p_values, *two.interval(3, "mean")]).all()
    assert np.isnan([bl.fit(X, Y - 1).mape, bl.fit(X, Y).chi_squared]).all()
    lever = bl.fit([8, 8, 8, 19], [6, 7, 5, 12])
    assert np.isnan([lever.cooks_distance[3], lever.studentized[3]]).all()


def test_a_fit_cannot_be_changed_afterwards():
    x, y, weights = X.copy(), Y.copy(), np.ones(5)
    fit = bl.fit(x, y, weights=weights)
    x[:], y[:], weights[0] = 0, 0, 99
    assert_allclose([fit.sst, fit.leverage[0], fit.slope_se], [20, 0.6, SLOPE_SE])
    for name in ("slope", "sse", "sst"):
        with pytest.raises(AttributeError):
            setattr(fit, name, 0)
    with pytest.raises(ValueError, match="read-only"):
        fit.residuals[0] = 0
    assert pickle.loads(pickle.dumps(fit)).slope == fit.slope


def test_new_columns_are_matched_by_name():
    table = pd.DataFrame({"a": X, "b": X**2})
    fit = bl.fit(table, 1 + 2 * X + 3 * X**2)
    for new in ({"b": 10, "a": 1}, pd.Series({"b": 10, "a": 1}), [1, 10]):
        assert fit.predict(new) == pytest.approx(33)
    assert_allclose(fit.predict(pd.DataFrame({"note": ["x"], "b": [10], "a": [1]})), [33])
    with pytest.raises(bl.DataError, match="needs a, b"):
        fit.predict({"a": 1, "c": 10})
    with pytest.raises(bl.DataError, match="straight line in one x"):
        _ = fit.slope


def test_ten_million_points_fit_with_their_influence():
    x = np.arange(1e7)
    fit = bl.fit(x, 2 * x + (-1) ** np.arange(10**7))
    assert_allclose([fit.slope, fit.residual_sd, fit.leverage.sum()], [2, 1, 2], 1e-6)
