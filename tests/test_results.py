"""From a fit to a result: carried errors, rounding, and what works with NumPy alone."""

import inspect
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose
from uncertainties import covariance_matrix, ufloat

import bestline as bl

X, Y = np.array([1.0, 2, 3, 4, 5]), np.array([1.0, 4, 3, 7, 5])  # 0.7 + 1.1x, SSE 7.9


@pytest.mark.parametrize(
    ("options", "numpy_options"),
    [
        ({}, {"deg": 1, "cov": True}),
        ({"degree": 2}, {"deg": 2, "cov": True}),
        ({"weights": X}, {"deg": 1, "w": X**0.5, "cov": True}),
        ({"sigma": X}, {"deg": 1, "w": 1 / X, "cov": "unscaled"}),
    ],
)
def test_uncertain_coefficients_have_numpys_covariance(options, numpy_options):
    values, covariance = np.polyfit(X, Y, **numpy_options)
    numbers = bl.fit(X, Y, **options).uncertain[::-1]
    assert_allclose([number.nominal_value for number in numbers], values)
    assert_allclose(covariance_matrix(numbers), covariance)


def test_a_line_through_the_origin_has_one_uncertain_coefficient():
    (b,) = bl.fit(X, Y, intercept=False, sigma=2).uncertain
    assert_allclose([b.nominal_value, b.std_dev], [71 / 55, 2 / 55**0.5])


@pytest.mark.parametrize("offset", [0, 1.767e9, 1.767e12])
def test_the_error_at_the_mean_survives_a_timestamp(offset):
    for line in (bl.fit(X + offset, Y, sigma=2), bl.york(X + offset, Y, 0, 2)):
        a, b = line.uncertain
        assert_allclose((a + b * (offset + 3)).std_dev, 2 / 5**0.5, 1e-6)
        assert (b - line.uncertain[1]).std_dev == 0  # asked for twice, it is the same number


@pytest.mark.filterwarnings("error")
def test_an_exact_fit_shows_all_its_digits_and_no_noise():
    def shown(x, y):
        return [bl.plus_minus(number) for number in bl.fit(x, y).uncertain]

    assert shown(X / 10, 0.3 * X) == ["0 ± 0", "3 ± 0"]
    assert shown(X, 1234565.5 + 2 * X) == ["1234565.5 ± 0", "2 ± 0"]
    assert shown([1, 2], [3, 5]) == ["1 ± undefined", "2 ± undefined"]
    assert bl.fit(1.7e9 + X / 10, 0.3 * X).tidy_coefficients[1] == 3


def test_yorks_line_keeps_its_points():
    x = np.append(X, np.nan)
    line = bl.york(x, [*Y, 1], 0, 1)
    assert (line.n, line.dof, line.dropped) == (5, 3, (5,))
    assert_allclose(line.residuals, Y - 0.7 - 1.1 * X)
    assert line.predict(10) == pytest.approx(11.7)
    for call in (lambda: bl.inverse_predict(line, 3), lambda: bl.detection_limits(line)):
        with pytest.raises(bl.DataError, match="York"):
            call()


@pytest.mark.parametrize(
    ("arguments", "text", "latex"),
    [
        ([ufloat(9.8123, 0.0456)], "9.812 ± 0.046", r"9.812 \pm 0.046"),
        ([6.63e-34, 1.2e-35], "(6.63 ± 0.12)e-34", r"(6.63 \pm 0.12) \times 10^{-34}"),
        ([1, 1e-40], "1.0 ± 1.0e-40", r"1.0 \pm 1.0 \times 10^{-40}"),
        ([2.125, 0.125], "2.12 ± 0.12", r"2.12 \pm 0.12"),
    ],
)
def test_a_result_is_written_as_text_or_latex(arguments, text, latex):
    assert bl.plus_minus(*arguments) == text
    assert bl.plus_minus(*arguments, latex=True) == latex


@pytest.mark.parametrize("arguments", [[1.5], [ufloat(1, 0.1), 1], [np.nan, 1]])
def test_a_result_needs_one_value_and_one_uncertainty(arguments):
    with pytest.raises(bl.DataError):
        bl.plus_minus(*arguments)


@pytest.mark.parametrize("result", [bl.fit(X, Y), bl.york(X, Y, 1, 1), bl.descend(X, Y, 0.01, 1)])
def test_every_public_member_has_help(result):
    kind = type(result)
    for name in dir(result):
        if not name.startswith("_"):
            assert (
                inspect.getdoc(getattr(kind, name)) if hasattr(kind, name) else name in kind.__doc__
            )


def test_fitting_and_descent_need_numpy_alone():
    code = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "pandas", "matplotlib", "uncertainties", "sciform"]))
import numpy as np, bestline as bl

x, y = np.array([1, 2, 3, 4, 5]), [1, 4, 3, 7, 5]
for method in ("auto", "qr", "normal", "exact"):
    fit = bl.fit(x, y, method=method)
    print(*fit.coefficients, fit.std_errors[1], fit.residuals[0], fit.predict(10), fit.r_squared)
print(bl.descend(x, y, 0.05, 5000).slope, bl.best_line(zip(x, y)).slope)
print(*bl.descend(np.c_[x, x % 2], 1 + 2 * x, 1, 99, standardise=True).coefficients)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert not done.stderr
    expected = [0.7, 1.1, (7.9 / 30) ** 0.5, -0.8, 11.7, 0.605] * 4 + [1.1, 1.1, 1, 2, 0]
    assert_allclose(np.array(done.stdout.split(), float), expected, atol=1e-9)
