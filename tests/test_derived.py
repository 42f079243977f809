"""A quantity made from a line, against NumPy's covariance and SciPy's distributions."""

import math

import numpy as np
import pytest
from matplotlib.mathtext import MathTextParser
from scipy import stats
from uncertainties import ufloat, umath

import bestline as bl

X, Y = np.arange(0.0, 35, 5), np.array([0.32, 0.41, 0.52, 0.60, 0.70, 0.77, 0.89])


def ratio(slope, intercept):
    return intercept / slope


def line_with(slope, intercept=5.0):
    """The slope's standard error is 1."""
    return bl.fit([-1, -1, 1, 1], intercept + slope * np.array([-1, -1, 1, 1]), sigma=2)


@pytest.mark.parametrize("kind", ["scatter", "sigma", "york", "number"])
def test_the_error_has_the_covariance_and_the_test_has_the_right_distribution(kind):
    stated = kind in ("sigma", "york")
    (b, a), covariance = np.polyfit(X, Y, 1, w=np.full(7, 100), cov="unscaled" if stated else True)
    rates = np.array([-a / b**2, 1 / b])
    se = np.sqrt(rates @ covariance @ rates)
    fit = bl.york(X, Y, 0, 0.01) if kind == "york" else bl.fit(X, Y, sigma=0.01 if stated else None)
    formula = fit.uncertain[0] / fit.uncertain[1] if kind == "number" else ratio
    got, gap = bl.derive(fit, formula, "c", "µg/mL", accepted=19), (a / b - 19) / se
    p = 2 * (stats.norm if stated else stats.t(5)).sf(abs(gap))
    assert [got.value, got.se, got.gap, got.p_value] == pytest.approx([a / b, se, gap, p])
    assert f"{abs(gap):.2f} standard errors below the accepted 19 µg/mL" in repr(got)
    assert "leaves out" in repr(got)


@pytest.mark.parametrize(
    "formula",
    [
        lambda slope, intercept: 1 / slope,
        lambda slope, intercept: intercept / slope,
        lambda slope, intercept: (intercept - 5) / slope,
        lambda slope, intercept: slope**2,
        lambda slope, intercept: slope**0.5,
        lambda slope, intercept: umath.log(slope),
        lambda slope, intercept: umath.sqrt(slope),
    ],
)
def test_there_is_no_error_where_the_slope_may_be_zero(formula):
    for slope in np.linspace(0.05, 1.95, 20):
        got = bl.derive(line_with(slope), formula, "q", accepted=1)
        assert np.isnan([got.se, got.gap, got.p_value]).all()
        assert "no ±" in repr(got)
        assert "±" not in got.statement
        assert "pm" not in got.latex
    for slope in (4, 10, 1e6):
        assert bl.derive(line_with(slope), formula, "q").se > 0


def test_a_straight_formula_keeps_its_error_even_at_zero():
    assert bl.derive(line_with(0), lambda slope, intercept: 3 * slope, "q").se == pytest.approx(3)


def test_a_prediction_at_a_timestamp_keeps_its_error():
    got = bl.derive(bl.fit(X + 1.7e9, Y), lambda slope, intercept: intercept + slope * 1.7e9, "y")
    assert got.se == pytest.approx(stats.linregress(X, Y).intercept_stderr, rel=1e-5)


def test_a_line_through_the_origin_and_an_error_of_the_users_own():
    length, fit = ufloat(2, 0.1), bl.fit(X, Y, sigma=0.01, intercept=False)
    b, b_se = X @ Y / (X @ X), 0.01 / np.sqrt(X @ X)
    got = bl.derive(fit, lambda slope, intercept: slope * length + intercept, "q")
    assert [got.value, got.se] == pytest.approx([2 * b, np.hypot(2 * b_se, 0.1 * b)])


def test_a_line_with_no_scatter_is_compared_with_nothing():
    two = bl.derive(bl.fit([1, 2], [3, 5]), ratio, "q", accepted=1)
    exact = bl.derive(bl.fit([1, 2, 3], [3, 5, 7]), ratio, "q", accepted=1)
    assert (two.statement, exact.statement) == ("q = 0.5", "q = 0.5 ± 0")
    assert np.isnan([two.se, two.gap, exact.gap]).all()


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        (lambda a, b: a / b, "lambda slope, intercept"),
        (lambda slope, intercept: np.log(slope), "umath"),
        (lambda slope, intercept: math.log(slope), "umath"),
        (lambda slope, intercept: umath.log(-slope), "has no value"),
        (lambda slope, intercept: slope / 0, "has no value"),
        ("1/slope", "lambda slope, intercept"),
        (17.3, "no error"),
    ],
)
def test_a_formula_that_cannot_be_worked_out_is_explained(formula, cause):
    with pytest.raises(bl.DataError, match=cause):
        bl.derive(bl.fit(X, Y), formula, "q")


@pytest.mark.parametrize(
    ("name", "unit", "scale", "expected"),
    [
        ("c", "", 1, r"$c = 17.26 \pm 0.75$"),
        ("τ", "µs", 1, r"$\tau  = (17.26 \pm 0.75)\,\mathrm{\mu s}$"),
        ("h", "J s⁻¹", 1e-35, r"$h = (1.726 \pm 0.075) \times 10^{-34}\,\mathrm{J\ s{}^{-1}}$"),
        ("E_a", "%", 1, r"$E_{a} = (17.26 \pm 0.75)\,\mathrm{\%}$"),
        ("cost", "$/m^2", 1, r"$\mathrm{cost} = (17.26 \pm 0.75)\,\mathrm{\$/m{}^{2}}$"),
    ],
)
def test_latex(name, unit, scale, expected):
    got = bl.derive(bl.fit(X, Y), lambda slope, intercept: scale * intercept / slope, name, unit)
    assert got.latex == expected
    MathTextParser("path").parse(got.latex)
