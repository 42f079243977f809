"""The report and its findings. Run as a script, it prints the rates in docs/report.md."""

import io
import itertools
import re
from collections import Counter
from html.parser import HTMLParser

import lab
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from playwright.sync_api import sync_playwright
from scipy import stats

import bestline as bl
from bestline.show.findings import findings
from bestline.show.report import Report
from bestline.units import slope_unit, unit

KINDS = ["curve", "point", "scatter", "offset", "sigma"]
DESIGNS = {
    "even": lambda n, rng: np.linspace(1, 10, n),
    "repeats": lambda n, rng: 1 + 3 * (np.arange(n) % 4),
    "geometric": lambda n, rng: np.geomspace(0.01, 10, n),
    "lognormal": lambda n, rng: rng.lognormal(size=n),
}
MODELS = ["plain", "origin", "sigma"]
FAULTS = {  # each is added to y = 2x, for x from 1 to 10, with errors e of SD 1
    "curve": lambda x, e: e + 4 * ((x - 5.5) / 4.5) ** 2,
    "point": lambda x, e: e + 8 * (x == 10),
    "scatter": lambda x, e: e * x / 5,
    "offset": lambda x, e: e + 2,
    "sigma": lambda x, e: 2 * e,
}


def kinds(fit):
    return [finding.kind for finding in findings(fit, pd.RangeIndex(fit.n))]


def false_alarms(n, design, model, trials):
    rng, seen = np.random.default_rng([n, len(design), MODELS.index(model)]), Counter()
    for _ in range(trials):
        x = DESIGNS[design](n, rng)
        sigma = 0.05 + 0.1 * x if model == "sigma" else None
        y = rng.normal(2 * x, 0.5 if sigma is None else sigma)
        seen.update(kinds(bl.fit(x, y, sigma=sigma, intercept=model != "origin")))
    return seen


def power(n, kind, trials):
    rng, x = np.random.default_rng(n), np.linspace(1, 10, n)
    ys = (2 * x + FAULTS[kind](x, rng.normal(size=n)) for _ in range(trials))
    sigma = 1 if kind == "sigma" else None
    return np.mean([kind in kinds(bl.fit(x, y, sigma=sigma)) for y in ys])


class Page(HTMLParser):
    """A report's tags, and its words with the tag that each is in."""

    def __init__(self, page):
        super().__init__()
        self.tags, self.attributes, self.words = [], set(), []
        self.feed(page.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= dict(attributes).keys()

    def handle_data(self, data):
        self.words.append((self.tags[-1:], data))

    def inside(self, tag):
        return [words for tags, words in self.words if tags == [tag] and words.strip()]


def report_of(table, **model):
    return Report(bl.fit(table.iloc[:, 0], table.iloc[:, 1], **model), table)


@pytest.mark.parametrize("n", [5, 10, 30, 1000])
@pytest.mark.parametrize("model", MODELS)
def test_each_finding_is_rare_in_good_data(n, model):
    seen = sum((false_alarms(n, design, model, 75) for design in DESIGNS), Counter())
    assert 0 < max(seen.values()) <= stats.binom.isf(0.001, 75 * len(DESIGNS), 0.05)


@pytest.mark.parametrize("kind", KINDS)
def test_a_plain_fault_is_usually_found(kind):
    assert power(50, kind, 60) > 0.8


@pytest.mark.parametrize(
    ("name", "titles"),
    [
        ("I", []),
        ("II", ["The points curve."]),
        ("III", ["One point decides the slope."]),
        ("IV", ["One point decides the slope."]),
    ],
)
def test_anscombes_faults_are_named(name, titles):
    table = bl.load("anscombe").query("set == @name")[["x", "y"]]
    assert [f.title for f in report_of(table).findings if f.kind != "offset"] == titles


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("load_cell", "The points curve."),
        ("lamp", "The points curve."),
        ("capacitor", "The points curve."),
        ("cadmium_icpms", "The scatter grows as x rises."),
        ("profit", "One point is far from the rest."),
        ("resistor", "The intercept differs from zero."),
    ],
)
def test_the_known_faults_of_real_data_are_named(name, title):
    assert title in [finding.title for finding in report_of(bl.load(name)).findings]


def test_the_test_for_a_curve_is_the_t_test_of_statsmodels():
    x, y = bl.load("cadmium_aas").to_numpy().T
    p = sm.OLS(y, np.vander(x, 3)).fit().pvalues[0]
    assert f"p = {p:.2g}" in report_of(bl.load("cadmium_aas")).findings[0].text


def test_a_table_that_came_from_no_file_has_its_rows_named_by_their_labels():
    y = [2.1, np.nan, 5.9, 8.1, 9.9, 12.1, 41.0]
    table = pd.DataFrame({"x": range(1, 8), "y": y}, index=["A", "<b>B", *"CDEFG"])
    report = report_of(table)
    assert report.findings[0].text.startswith("Row G of the table ")
    assert "Left out row &lt;b&gt;B:" in report.page().decode()


def test_a_stray_point_is_named_by_its_line_even_after_a_gap():
    text = b"A title\nx,y\n1,2.1\n2,\n3,5.9\n4,8.1\n5,9.9\n6,12.1\n7,41.0\n"
    (finding,) = report_of(bl.read(io.BytesIO(text))).findings
    slope = np.polyfit([1, 3, 4, 5, 6], [2.1, 5.9, 8.1, 9.9, 12.1], 1)[0]
    assert finding.text.startswith("Line 9 ")
    assert f"would be {slope:.5g}," in finding.text


def test_a_lone_far_point_is_found_when_the_rest_differ_a_little():
    table = bl.load("anscombe").query("set == 'IV'")
    assert "point" in kinds(bl.fit(table.x + np.linspace(-0.1, 0.1, 11), table.y))


def test_a_reading_that_is_off_by_its_last_digit_is_not_a_stray_point():
    assert kinds(bl.fit([1, 2, 3, 4, 5], [2.0, 4.0, 6.1, 8.0, 10.0])) == []
    assert kinds(bl.fit([1, 2, 3, 4, 5], [2.0, 4.0, 6.9, 8.0, 10.0])) == ["point"]


def test_a_line_wrongly_forced_through_the_origin_is_not_called_a_curve():
    assert kinds(bl.fit(*bl.load("piano_wire").to_numpy().T, intercept=False)) == ["offset"]


@pytest.mark.parametrize(("x_scale", "y_scale"), [(1e-12, 1e9), (1e9, 1e-12)])
def test_findings_do_not_depend_on_the_units(x_scale, y_scale):
    x, y = bl.load("lamp").to_numpy().T
    assert kinds(bl.fit(x * x_scale, y * y_scale)) == kinds(bl.fit(x, y))


@pytest.mark.parametrize("n", [2, 3, 4, 12, 500])
@pytest.mark.parametrize("intercept", [True, False])
def test_a_perfect_line_has_no_findings_and_a_sound_picture(n, intercept):
    x = np.arange(1, n + 1) / 10
    report = report_of(pd.DataFrame({"x": x, "y": 0.3 * x}), intercept=intercept)
    assert report.findings == []
    words = " ".join(words for _, words in Page(report.overview().encode()).words)
    assert not re.search("nan|inf|e[-−]1", words)


@pytest.mark.parametrize(
    ("heading", "expected"),
    {
        "Mass (g)": "g",
        "Mass [g]": "g",
        "Mass(g)": "g",
        "Time (s) #4": "s",
        "U / V": "V",
        "U, V": "V",
        "U, В": "В",
        "1/T (1/K)": "1/K",
        "c (J/(kg K))": "J/(kg K)",
        "mass_g": "g",
        "current_mA": "mA",
        "spike_ng_per_L": "ng/L",
        "V(out)": "",
        "log (I)": "",
        "log_cm": "",
        "U / I": "",
        "Force, left": "",
        "probe_A": "",
        "voltage_in": "",
        "temp_min": "",
        "speed_m_s": "",
        "price_per_kg": "",
    }.items(),
)
def test_a_unit_is_taken_only_where_it_is_plain(heading, expected):
    assert unit(heading) == expected


def test_the_slopes_unit_is_never_half_a_unit():
    assert slope_unit("c (mg/L)", "U (V)") == "V/(mg/L)"
    assert slope_unit("c", "U (V)") == "V per unit of x"


def test_headings_and_notes_stay_text_in_the_page_and_its_figures():
    x, y = 'Сила <b> & "$1" ($)', "<script>長さ</script> $x_$ (м)"
    table = pd.DataFrame({x: [1, 2, 3, 4], y: [2, 4.1, 5.9, 8.2]})
    table.attrs["left_out"] = {1: "<img src=a>"}
    table.attrs |= {"sheet": "<u>", "cells": "A1:B5"}
    fit, words = bl.fit(table[x], table[y]), dict.fromkeys(["title", "author", "date"], "<i>")
    result = bl.derive(fit, lambda slope, intercept: slope, "<u>", "<i>")
    page = Page(Report(fit, table, "<i>.csv", "<u>note", result=result, **words).page())
    assert {x, y} <= set(page.inside("text")) & set(page.inside("th"))
    assert page.tags.count("style") == 1, "the figure's own rule would restyle JupyterLab"
    assert "<img src=a>" in page.inside("td")
    assert not {"script", "img", "i", "u", "link"} & set(page.tags)
    assert not {"src", "href"} & page.attributes


def test_the_page_holds_the_data_the_summary_and_what_was_left_out():
    report = report_of(bl.read(io.BytesIO(b"Run 7\nx;y\n1;2,5\n2;\n3;6,25\n4;8\nMean;5,6\n")))
    page = Page(report.page())
    assert repr(report.fit) in page.inside("pre")
    assert {"Run 7", "Mean;5,6", "A value is missing", "6.25"} <= set(page.inside("td"))
    assert page.tags.count("svg") == 1


def pendulum():
    """Five points, with everything that a report can hold."""
    table = pd.DataFrame({"L (m)": [0.2, 0.4, 0.6, 0.8, 1], "T (s)": [1, 1.3, 1.55, 1.8, 2.1]})
    table.attrs = {"decimals": {"L (m)": 3}, "sheet": "Run 1", "cells": "A3:B8"}
    table.attrs["left_out"] = {1: "Pendulum", 2: "Bench 4"}
    table["T² (s²)"] = table["T (s)"] ** 2
    fit = bl.fit(table["L (m)"], table["T² (s²)"], sigma=0.02 * table["T (s)"])
    g = bl.derive(fit, lambda slope, intercept: 4 * np.pi**2 / slope, "g", "m/s²", 9.81)
    heading = {"title": "Swings", "author": "My name", "date": "4 May"}
    return Report(fit, table, "a.ods", "Timed by hand.", result=g, readings=["T (s)"], **heading)


def test_a_report_has_its_heading_its_result_its_cells_and_units_on_every_column():
    report = pendulum()
    page = Page(report.page())
    assert page.inside("h1") == ["Swings"]
    assert {"My name · 4 May · a.ods", "Timed by hand."} <= set(page.inside("p"))
    for text in (repr(report), report.page().decode()):
        assert "cells A3:B8 of the sheet “Run 1”" in text
        assert report.result.statement in text
    headings = ["T (s)", "L (m)", "T² (s²)", "Uncertainty in y (s²)", "Residual (s²)"]
    assert page.inside("th")[1:6] == headings
    assert page.inside("td")[:5] == ["0", "1.00", "0.200", "1.0000", "0.020"]


@pytest.mark.parametrize(
    ("values", "recorded", "expected"),
    [
        ([2.1, 3.0, 4.5], 2, ["2.10", "3.00", "4.50"]),
        ([2.1, 3.0, 4.55], 0, ["2.10", "3.00", "4.55"]),
        ([0.021, 0.03, 0.045], 1, ["0.021", "0.030", "0.045"]),  # rescaled since it was read
        ([100.0, 200.0, 400.0], 0, ["100", "200", "400"]),
        ([1.7e9 + 0.125, 1.7e9, 1.8e9], 0, ["1700000000.125", "1700000000.000", "1800000000.000"]),
        ([5.49e14, 6.9e14, 8.2e14], 0, ["5.49e+14", "6.90e+14", "8.20e+14"]),
        ([1.6e-19, 3.25e-19, 0.0], 0, ["1.60e-19", "3.25e-19", "0.00e+00"]),
        ([1 / 3, 2 / 3, 4 / 3], 0, ["0.3333", "0.6667", "1.3333"]),
        ([1.0, np.nan, 2.5], 0, ["1.0", "2.5"]),
        (["a", 2.5, None], 0, ["a", "2.5"]),
    ],
)
def test_readings_keep_their_digits(values, recorded, expected):
    table = pd.DataFrame({"x": [7, 8, 9], "y": [7, 8, 9], "raw": values}, index=[7, 8, 9])
    table.attrs["decimals"] = {"raw": recorded}
    page = Page(Report(bl.fit(table.x, table.y), table, readings=["raw"]).page())
    assert [cell for cell in page.inside("td") if cell not in "7890"] == expected


def test_a_missing_replicate_does_not_leave_out_its_whole_line():
    lines = pd.Index([2, 3, 4] * 2, name="line")
    table = pd.DataFrame({"c": [0, 1, 2] * 2, "A": [0.1, 1, 2.3, 0.3, None, 2.1]}, index=lines)
    assert "Left out readings on line 3: " in repr(report_of(table))


@pytest.mark.browser
def test_five_points_print_on_one_page_and_the_summary_does_not_wrap():
    report = pendulum()
    assert len(report.findings) >= 2
    long = report_of(bl.load("spring").add_prefix("The long heading of a data logger, " * 2))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=lab.CHROMIUM, args=lab.LOOPBACK_ONLY)
        page = browser.new_page(viewport={"width": 657, "height": 1000})  # A4 within its margins
        page.set_content(report.page().decode())
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
        page.set_content(long.page().decode())
        page.emulate_media(media="print")
        summary = page.locator(".summary")
        assert summary.evaluate("e => getComputedStyle(e).whiteSpace") == "pre"
        assert summary.evaluate("e => e.scrollWidth <= e.clientWidth")


@pytest.mark.parametrize("name", ["r.pdf", "r.PDF", "r.docx"])
def test_a_web_page_is_never_saved_under_another_formats_name(tmp_path, name):
    with pytest.raises(bl.DataError, match="Print"):
        pendulum().save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_report_from_the_first_release_is_replaced(tmp_path):
    opening = '<html lang="en"><meta charset="utf-8"><meta name="generator" content="Bestline">'
    (file := tmp_path / "r.html").write_bytes(f"<!DOCTYPE html>\n{opening}\n<p>Old".encode())
    pendulum().save(file)
    assert b"Swings" in file.read_bytes()


def test_a_write_that_fails_half_way_leaves_the_earlier_report_whole(tmp_path):
    resource, report = pytest.importorskip("resource"), pendulum()
    report.save(file := tmp_path / "r.html")
    before, limits = file.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))  # as on a full disk
    try:
        with pytest.raises(bl.DataError, match="Cannot write"):
            report.save(file)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [before]


def test_a_million_rows_make_a_small_page():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"x": rng.random(10**6), "y": rng.random(10**6)})
    page = report_of(table).page()
    assert len(page) < 500_000
    assert b"200 of 1,000,000 lines" in page


def test_a_table_that_is_not_the_fitted_one_is_refused():
    with pytest.raises(bl.DataError, match="different rows"):
        Report(bl.fit([1, 2, 3], [2, 4, 7]), bl.load("spring"))


if __name__ == "__main__":
    TRIALS = 1000
    print("False alarms in per cent: mean (worst) over designs and models", *KINDS, sep=" | ")
    for n in (5, 7, 10, 30, 100, 1000):
        runs = {key: false_alarms(n, *key, TRIALS) for key in itertools.product(DESIGNS, MODELS)}
        rates = [
            [100 * seen[k] / TRIALS for key, seen in runs.items() if k != "sigma" or k in key]
            for k in KINDS
        ]
        print(n, *(f"{np.mean(r):.1f} ({max(r):.1f})" for r in rates), sep=" | ", flush=True)
    print("Power in per cent", *KINDS, sep=" | ")
    for n in (5, 10, 30, 100):
        print(n, *(f"{100 * power(n, kind, TRIALS):.0f}" for kind in KINDS), sep=" | ")
