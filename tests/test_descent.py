import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import bestline as bl

X, Y = bl.load("profit").to_numpy().T


def textbook(x, rate, steps, momentum=0.0, start=(0, 0)):
    """The loop that visits every row, which the library's short cut must equal."""
    design, path, step = np.column_stack([np.ones(len(x)), x]), [np.array(start, float)], 0
    for _ in range(steps):
        step = momentum * step - rate * design.T @ (design @ path[-1] - Y) / len(Y)
        path.append(path[-1] + step)
    return np.array(path), np.mean((np.array(path) @ design.T - Y) ** 2, axis=1) / 2


@pytest.mark.parametrize("momentum", [0, 0.9])
def test_path_and_costs_are_those_of_the_textbook_loop(momentum):
    run = bl.descend(X, Y, 0.01, 300, momentum=momentum, start=(2, -1))
    path, costs = textbook(X, 0.01, 300, momentum, (2, -1))
    assert_allclose(run.path, path, 1e-9, 1e-12)
    assert_allclose(run.costs, costs, 1e-10)


@pytest.mark.parametrize("momentum", [0, 0.9])
def test_several_predictors_follow_the_textbook_loop(momentum):
    table, start = np.column_stack([X, np.sin(X), np.log(X)]), (2, -1, 0, 3)
    run = bl.descend(table, Y, 0.01, 300, momentum=momentum, start=start)
    path, costs = textbook(table, 0.01, 300, momentum, start)
    assert_allclose(run.path, path, 1e-9, 1e-12)
    assert_allclose(run.costs, costs, 1e-10)
    with pytest.raises(bl.DataError, match="coefficients"):
        _ = run.slope


def test_a_hundred_columns_in_any_units_reach_least_squares():
    rng = np.random.default_rng(0)
    table, y = rng.normal(5, 1, (400, 100)) * np.geomspace(1e-3, 1e3, 100), rng.normal(size=400)
    design = np.column_stack([np.ones(400), table])
    best = np.linalg.lstsq(design, y)[0]
    run = bl.descend(table, y, 0.5, 500, standardise=True)
    assert run.status == "converged"
    assert_allclose(run.coefficients, best, 1e-6)
    hovering = bl.descend(table, y, 0.01, 5000, batch=20, standardise=True)
    assert_allclose(design @ hovering.path[-2000:].mean(axis=0), design @ best, atol=0.02)
    wild = bl.descend(table, y, 1.1 * run.stable_rate, 5000, standardise=True)
    assert wild.status == "diverged"
    assert np.isfinite(wild.path).all()


def test_a_standardised_path_is_in_the_units_of_the_data():
    run = bl.descend(X, Y, 0.3, 50, standardise=True)
    path, costs = textbook((X - X.mean()) / X.std(), 0.3, 50)
    assert_allclose(run.path[:, 1], path[:, 1] / X.std())
    assert_allclose(run.costs, costs)
    assert run.stable_rate == pytest.approx(2)


def test_the_famous_run_is_unfinished_and_a_longer_one_converges():
    usual, longer = bl.descend(X, Y, 0.01, 1500), bl.descend(X, Y, 0.005, 15_000)
    assert (usual.status, longer.status) == ("unfinished", "converged")
    assert_allclose([usual.intercept, usual.slope], [-3.6303, 1.1664], atol=5e-5)
    assert "from the least-squares line" in str(usual)


def test_tiny_steps_are_not_mistaken_for_convergence():
    assert bl.descend(X, Y, 1e-15, 10).status == "unfinished"
    assert bl.descend(X + 1.767e9, Y, 1e-19, 5000).status == "unfinished"
    assert bl.descend(X + 1.767e9, Y, 1, 1, standardise=True).status == "converged"


@pytest.mark.parametrize("momentum", [0, 0.5])
def test_the_stable_rate_is_where_the_textbook_loop_turns(momentum):
    limit = bl.descend(X, Y, 0.01, 0, momentum=momentum).stable_rate
    below, above = (textbook(X, limit * f, 1000, momentum)[1][-1] for f in (0.99, 1.01))
    assert below < 5 < 1e6 < above


@pytest.mark.parametrize(
    "settings",
    [
        {"rate": 0.0244, "steps": 1},
        {"rate": 0.1, "steps": 1500},
        {"rate": 1e300, "steps": 5},
        {"rate": 0.1, "steps": 500, "batch": 4},
    ],
)
def test_a_diverged_run_can_be_drawn_but_has_no_slope(settings):
    run = bl.descend(X, Y, **settings)
    assert run.status == "diverged"
    assert np.isfinite(np.column_stack([run.path, run.costs])).all()
    with pytest.raises(bl.DataError, match=r"0\.02432"):
        _ = run.slope


def test_mini_batches_are_seeded_and_hover_near_the_line():
    first, again, other = (bl.descend(X, Y, 0.002, 20_000, batch=16, seed=s) for s in (0, 0, 1))
    assert_array_equal(first.path, again.path)
    assert first.slope != other.slope
    assert_allclose(first.path[-5000:].mean(axis=0), np.polyfit(X, Y, 1)[::-1], 0.01)
    assert "hover" in str(first)


def test_a_pass_of_single_rows_visits_each_once():
    steps = np.diff(bl.descend(X, Y, 1e-12, len(X), batch=1).path[:, 0])
    assert_allclose(np.sort(steps) / 1e-12, np.sort(Y), atol=1e-5)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"rate": 0}, "rate must be"),
        ({"rate": np.nan}, "rate must be"),
        ({"steps": 10**9}, "10,000,000"),
        ({"steps": 10**7, "batch": 90}, "steps × batch"),
        ({"momentum": 1}, "momentum"),
        ({"batch": 0}, "batch"),
        ({"start": (1, 2, 3)}, "two numbers"),
    ],
)
def test_a_bad_setting_is_refused(settings, cause):
    with pytest.raises(bl.DataError, match=cause):
        bl.descend(X, Y, **{"rate": 0.01, "steps": 10} | settings)
