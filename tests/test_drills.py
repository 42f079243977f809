"""Each item is what it claims to be. A picture is judged from its pixels, as it is seen."""

import base64
import functools
import json
import re
from collections import Counter

import nbformat
import numpy as np
import pytest
import statsmodels.api as sm
from scipy import signal, stats
from uncertainties import ufloat

import bestline as bl
from bestline.course.drills import all_drills
from bestline.tables.bundled import NOTEBOOKS

COUNT = 200


@functools.cache
def items(name):
    return bl.practice(name).items(COUNT, seed=1)


def answer(item):
    return item.options[item.right]


def drawn(picture):
    """x and y in pixels, from left to right, with y upwards from the x axis."""
    svg = base64.b64decode(picture["url"].partition(",")[2]).decode()
    path = re.search(r'id="data" d="([^"]+)', svg)[1]
    x, y = np.array(
        sorted((float(a), float(b)) for a, b in re.findall(r"[ML](\S+) ([\d.]+)", path))
    ).T
    return x, 180 - y


def numbers(text):
    return [float(n) for n in re.findall(r"-?\d+\.?\d*", text.replace("−", "-"))]


@pytest.mark.parametrize("name", all_drills())
def test_items_are_plain_seeded_data_with_a_reason_for_each_option(name):
    drill = bl.practice(name)
    assert json.dumps(drill.state(5, seed=3)) == json.dumps(drill.state(5, seed=3))
    assert len({repr(item) for item in items(name)}) > 0.9 * COUNT
    for item in items(name):
        assert len(set(item.options)) == len(item.options) == len(item.reasons) >= 4
        assert all(reason.endswith(".") for reason in item.reasons)
        for picture in item.pictures:
            assert len(numbers(picture["alt"])) > 8
            assert not any(option.lower() in picture["alt"].lower() for option in item.options)


@pytest.mark.parametrize("name", all_drills())
def test_neither_the_place_nor_the_length_of_an_option_gives_it_away(name):
    places = Counter(item.right for item in items(name))
    assert len(places) == len(items(name)[0].options)
    assert stats.chisquare(list(places.values())).pvalue > 0.001
    longest = [len(answer(item)) > np.sort([*map(len, item.options)])[-2] for item in items(name)]
    assert np.mean(longest) < 0.5


def test_a_residual_plot_has_its_fault_and_no_other():
    for item in items("residuals"):
        (x, r), (order, in_order) = map(drawn, item.pictures)
        assert sorted(r) == sorted(in_order)
        line = sm.OLS(r, np.vander(x, 2)).fit()
        assert abs(line.params[0]) < 0.001  # as the residuals of a best line must be
        worst = abs(line.get_influence().resid_studentized_external)
        p = {
            "A curve": sm.OLS(r, np.vander(x, 3)).fit().pvalues[0],
            "Drift": stats.spearmanr(order, in_order).pvalue,
            "An outlier": 2 * len(r) * stats.t.sf(worst.max(), len(r) - 3),
        }
        # The scatter about a local line, in the first and the last third, without any outlier.
        ends = [signal.detrend(third) for third in np.array_split(r[worst < 5], 3)[::2]]
        p["A funnel"] = stats.bartlett(*ends).pvalue
        assert p.pop(answer(item), 0) < 0.001, answer(item)
        assert min(p.values()) > 0.01, (answer(item), p)


def test_a_quantile_plot_has_its_shape_and_no_other():
    for item in items("quantiles"):
        x, r = drawn(item.pictures[0])
        assert stats.pearsonr(x, stats.norm.ppf((np.arange(80) + 0.5) / 80)).statistic > 0.9999
        far = abs(r - np.median(r)) > 4 * stats.median_abs_deviation(r, scale="normal")
        if stats.shapiro(r).pvalue > 0.05:
            shape = "Close to normal"
        elif far.sum() == 1 and stats.shapiro(r[~far]).pvalue > 0.05:
            shape = "Normal, but for one outlier"
        elif stats.skewtest(r).pvalue < 0.005:
            shape = f"A long tail of {'high' if stats.skew(r) > 0 else 'low'} values"
        else:
            shape = "Long tails on both sides" if stats.kurtosis(r) > 0.5 else "unclear"
        assert shape == answer(item)


def test_a_cloud_has_the_correlation_that_it_claims():
    for item in items("correlation"):
        r = stats.pearsonr(*drawn(item.pictures[0])).statistic
        assert r == pytest.approx(numbers(answer(item))[0], abs=0.005)


def test_a_descent_looks_as_its_diagnosis_says():
    for item in items("descent"):
        (_, cost), (_, intercept) = map(drawn, item.pictures)
        half = len(cost) // 2
        fall, move = cost[half] - cost[-1], abs(intercept[half] - intercept[-1])  # in pixels
        signs = {
            "It has arrived": abs(fall) < 1 and move < 1,
            "The rate is far too small": fall > 10 and cost[0] - cost[half] < 2 * fall,
            "The rate is too large": fall < -50 and cost.argmin() == 0,
            "The cost looks flat, but the line is still moving": abs(fall) < 3 and move > 20,
        }
        assert [kind for kind, seen in signs.items() if seen] == [answer(item)]


def test_only_the_right_report_is_rounded_as_uncertainties_rounds():
    for item in items("reporting"):
        value, unit, se = re.search(r"of ([\d.]+) (\S+), .* of ([\d.]+)", item.question).groups()
        expected = f"{ufloat(float(value), float(se)):.2uf} {unit}".replace("+/-", " ± ")
        assert answer(item) == expected


def test_the_sums_in_the_questions_on_intervals_are_right():
    seen = set()
    for item in items("intervals"):
        given = numbers(item.question)
        if "degrees of freedom" in item.question:
            slope, se, n = given[:3]
            expected = stats.t.interval(0.95, n - 2, slope, se)
            assert numbers(answer(item)) == pytest.approx(expected, abs=0.007)
            seen.add("t")
        elif "theory" in item.question:
            _, low, high, theory = given
            assert ("consistent" in answer(item)) == (low < theory < high)
            seen.add("theory")
        elif "how wide" in item.question:
            assert numbers(answer(item))[1] ** 2 == given[-1] / given[-2]
            seen.add("width")
    assert len(seen) == 3


def test_a_p_value_and_its_interval_agree_about_zero():
    for item in items("p_values"):
        (p,) = numbers(item.question)
        for option in item.options:
            if "interval" in option:
                assert (option == answer(item)) == (("includes" in option) == (p > 0.05))
            if "chance that" in option or "proves" in option:
                assert option != answer(item)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: bl.practice("residual"), "No drill is called 'residual'.*residuals"),
        (lambda: bl.practice("residuals", questions=0), "from 1 to 50"),
        (lambda: bl.practice("residuals", questions="5"), "from 1 to 50"),
        (lambda: bl.predict_first("Up or down?", ["Up", "Down"]), "its own argument"),
    ],
)
def test_a_wrong_request_names_its_cause(call, cause):
    with pytest.raises(bl.DataError, match=cause):
        call()


def test_the_stored_form_is_the_same_each_time_and_folds_its_answers():
    first, second = (bl.practice("residuals", questions=3)._repr_mimebundle_() for _ in range(2))
    assert first["text/html"] == second["text/html"]
    assert first["text/html"].count("<details>") == 3


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_the_first_picture_after_a_prediction_is_stored_folded(path):
    outputs = [o for cell in nbformat.read(path, 4).cells for o in cell.get("outputs", [])]
    waiting = False
    for data in (output.get("data", {}) for output in outputs):
        if data.get("text/plain", "").startswith("Prediction:"):
            waiting = True
        elif waiting and "<img" in data.get("text/html", ""):
            assert data["text/html"].startswith('<details class="spoiler">'), "Tag it `spoiler`."
            waiting = False
