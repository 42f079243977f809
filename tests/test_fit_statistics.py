"""Every statistic against statsmodels and published figures, and properties that must hold."""

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats

import bestline as bl

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)
seeds = st.integers(0, 2**32)
METHODS = ["auto", "qr", "normal", "exact"]


def sample(seed, columns=1, n=15):
    rng = np.random.default_rng(seed)
    x = rng.uniform(1, 5, (n, columns))
    return x.squeeze(), 2 + x.sum(axis=1) + rng.normal(size=n), rng.uniform(0.2, 3, n)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("columns", "degree"), [(1, 1), (3, 1), (1, 3)])
def test_every_statistic_agrees_with_statsmodels(columns, degree, intercept, weighted, method):
    x, y, w = sample(1, columns)
    w = w if weighted else np.ones(len(y))
    options = {"intercept": intercept, "degree": degree, "weights": w if weighted else None}
    ours = bl.fit(x, y, method=method, **options)
    design = np.column_stack([x**k for k in range(1, degree + 1)])
    design = sm.add_constant(design) if intercept else design
    theirs = sm.WLS(y, design, w).fit()
    influence = sm.OLS(y * w**0.5, design * w[:, None] ** 0.5).fit().get_influence()
    expected = {
        "coefficients": theirs.params,
        "std_errors": theirs.bse,
        "t_values": theirs.tvalues,
        "p_values": theirs.pvalues,
        "covariance": theirs.cov_params(),
        "dof": theirs.df_resid,
        "sse": theirs.ssr,
        "sst": theirs.centered_tss if intercept else theirs.uncentered_tss,
        "mse": theirs.scale,
        "r_squared": theirs.rsquared,
        "adj_r_squared": theirs.rsquared_adj,
        "f_statistic": theirs.fvalue,
        "f_p_value": theirs.f_pvalue,
        "aic": theirs.aic + 2,  # statsmodels does not count the variance
        "bic": theirs.bic + np.log(len(y)),
        "fitted": theirs.fittedvalues,
        "residuals": theirs.resid,
        "leverage": influence.hat_matrix_diag,
        "cooks_distance": influence.cooks_distance[0],
        "studentized": influence.resid_studentized_external,
    }
    for name, value in expected.items():
        assert_allclose(getattr(ours, name), value, 1e-7, err_msg=name)
    assert_allclose(ours.confint(0.9), theirs.conf_int(0.1), 1e-7)
    new = theirs.get_prediction(design[:5], weights=w[:5])
    assert_allclose(np.transpose(ours.interval(x[:5], "mean")), new.conf_int(), 1e-7)
    band = ours.interval(x[:5], "prediction", weight=w[:5])
    assert_allclose(np.transpose(band), new.conf_int(obs=True), 1e-7)


def test_known_sigma_sets_the_errors_and_gives_chi_squared():
    x, y, sigma = sample(2)
    fit = bl.fit(x, y, sigma=sigma)
    line, covariance = np.polyfit(x, y, 1, w=1 / sigma, cov="unscaled")
    chi_squared = np.sum(((y - np.polyval(line, x)) / sigma) ** 2)
    assert_allclose(fit.covariance, covariance[::-1, ::-1])
    assert_allclose(fit.confint()[1], stats.norm.interval(0.95, line[0], covariance[0, 0] ** 0.5))
    assert_allclose(fit.chi_squared, chi_squared)
    assert f"on 13 degrees of freedom, p value: {stats.chi2.sf(chi_squared, 13):.3g}" in str(fit)
    with pytest.raises(bl.DataError, match="weight="):
        fit.interval(2, "prediction")


def test_the_profit_summary_holds_what_r_prints():
    profit = bl.load("profit")
    text = str(bl.fit(profit["population_10k"], profit["profit_10k_usd"], method="normal"))
    from_r = "-5.854 -3.89578 0.71948 -5.415 4.61e-07 1.19303 14.961 3.024 0.6989 223.8 493.907"
    for figure in [*from_r.split(), "population_10k", "Condition number of XᵀX: 4.6e+02"]:
        assert figure in text


@quick
@given(seeds, st.floats(1e-12, 1e12), st.floats(-1e3, 1e3), st.sampled_from([1, 3]))
def test_rescaling_shifting_and_reordering_change_only_what_they_must(seed, unit, shift, columns):
    x, y, w = sample(seed, columns)
    order = np.random.default_rng(seed).permutation(len(y))
    plain = bl.fit(x, y, weights=w)
    moved = bl.fit(((x + shift) * unit)[order], y[order] + shift, weights=7 * w[order])
    assert_allclose(moved.coefficients[1:] * unit, plain.coefficients[1:], 1e-8)
    assert_allclose(moved.t_values[1:], plain.t_values[1:], 1e-8)
    assert_allclose(moved.cooks_distance, plain.cooks_distance[order], 1e-6, 1e-12)


@quick
@given(seeds, st.sampled_from([1, 2, 4]))
def test_the_methods_agree_on_well_conditioned_data(seed, columns):
    x, y, _ = sample(seed, columns)
    exact, *others = (bl.fit(x, y, method=method).coefficients for method in METHODS[::-1])
    assert_allclose(others, [exact] * 3, 1e-9, 1e-11)


@pytest.mark.parametrize("errors", ["equal", "weights", "sigma"])
def test_each_kind_of_95_per_cent_interval_covers_about_95(errors):
    rng, x, runs = np.random.default_rng(0), np.arange(1.0, 8), 1500
    sd = np.full(7, 0.4) if errors == "equal" else 0.1 * x
    options = {"equal": {}, "weights": {"weights": 5 / sd**2}, "sigma": {"sigma": sd}}[errors]
    weight = {"equal": None, "weights": 5 / sd[4] ** 2, "sigma": sd[4] ** -2}[errors]
    hits = []
    for _ in range(runs):
        fit = bl.fit(x, 1 + 2 * x + rng.normal(0, sd), **options)
        readings = 11 + rng.normal(0, sd[4], 2)  # at x = 5
        unknown = bl.inverse_predict(fit, readings, weight=weight)
        intervals = [
            *fit.confint(),
            fit.interval(5, "mean"),
            fit.interval(5, "prediction", weight=weight),
            (unknown.low, unknown.high),
        ]
        truths = [1, 2, 11, readings[0], 5]
        hits.append([low < t < high for (low, high), t in zip(intervals, truths, strict=True)])
    assert_allclose(np.mean(hits, axis=0), 0.95, atol=3 * (0.95 * 0.05 / runs) ** 0.5)


def test_first_steps_match_the_certified_ozone_line():
    ozone = bl.load("ozone")
    line = bl.best_line(ozone.to_numpy().tolist())
    assert_allclose([line.intercept, line.slope], bl.load("ozone_certified")["estimate"], 1e-11)
    assert_allclose([line.variance_x, line.variance_y], ozone.var())
    assert bl.ssd([], [], 0, 0) == 0
    assert bl.ssd(np.int16([30_000]), np.int16([30_000]), 0, 0) == 9e8


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: bl.mean([]), "empty"),
        (lambda: bl.mean([1, None]), "missing value at position 1"),
        (lambda: bl.ssd([], [1.3, 2.4], 0, 0), "different lengths"),
        (lambda: bl.best_line([(1, 2)]), "Too few"),
        (lambda: bl.best_line([(1e160, 1), (2e160, 2)]), "too large"),
        (lambda: bl.best_line([(1e-170, 1), (2e-170, 2)]), "too small"),
        (lambda: bl.best_line([1, 2, 3]), "pairs"),
        (lambda: bl.best_line([(0.1, 1), (0.1, 2), (0.1, 3)]), "are the same"),
    ],
)
def test_first_steps_refuse_with_the_cause(call, cause):
    with pytest.raises(bl.DataError, match=cause):
        call()
