"""`bestline fit`, as it is typed."""

import json
import subprocess
import sys
from pathlib import Path

import lab
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from bestline.course.cli import main
from bestline.tables.bundled import DATA

X, Y, SD = [1, 2, 3, 4, 5], [2.1, 3.9, 6.2, 7.8, 10.1], [0.1, 0.1, 0.2, 0.2, 0.4]
LINE = stats.linregress(X, Y)
EXAMPLE = DATA / "untidy_example.txt"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Save `columns` as a.csv, if there are any, and run the command beside it."""
    monkeypatch.chdir(tmp_path)

    def run(*words, columns=None):
        if columns:
            pd.DataFrame(columns).to_csv("a.csv", index=False)
        return main(["fit", *map(str, words)]), *capsys.readouterr()

    return run


def strict_json(text):
    return json.loads(text, parse_constant=pytest.fail)


def test_two_columns_need_no_options_and_give_rounded_results_with_units(run):
    code, out, _ = run("a.csv", columns={"Who": list("abcde"), "I (A)": X, "U / V": Y})
    assert code == 0
    assert f"{LINE.slope:.3f} ± {LINE.stderr:.3f} V/A" in out
    assert f"{LINE.intercept:.2f} ± {LINE.intercept_stderr:.2f} V," in out
    low, high = stats.t.interval(0.95, 3, LINE.slope, LINE.stderr)
    assert f"95 % interval [{low:.3f}, {high:.3f}]" in out


def test_more_columns_are_listed_with_their_positions(run):
    code, out, err = run(EXAMPLE)
    assert (code, out) == (1, "")
    for part in ("-x and -y", "1  Length (cm)", "3  Room (°C)", "4  Note  (no numbers)"):
        assert part in err


@pytest.mark.parametrize(("x", "y"), [("t (s)", "d (m)"), ("2", "3"), ("T", "d")])
def test_a_column_is_chosen_by_name_or_position(run, x, y):
    columns = {"sd": SD, "t (s)": X, "d (m)": Y}
    out = run("a.csv", "-x", x, "-y", y, "--json", columns=columns)[1]
    assert strict_json(out)["slope"] == pytest.approx(LINE.slope)


def test_a_name_wins_over_a_position(run):
    out = run("a.csv", "-x", "1 g", "-y", "3", "--json", columns={"a": SD, "1 g": X, "b": Y})[1]
    assert strict_json(out)["slope"] == pytest.approx(LINE.slope)


def test_naming_one_of_two_columns_leaves_the_other(run):
    out = run("a.csv", "-y", "d", "--json", columns={"d": Y, "t": X})[1]
    assert strict_json(out)["slope"] == pytest.approx(LINE.slope)


def test_an_empty_column_between_two_others_is_no_choice(run):
    out = run("a.csv", "--json", columns={"t": X, "": np.nan, "d": Y})[1]
    assert strict_json(out)["slope"] == pytest.approx(LINE.slope)


def test_sigma_sets_the_weights_and_the_errors(run):
    out = run("a.csv", "--sigma", "sd", "--json", columns={"t": X, "sd": SD, "d": Y})[1]
    (slope, _), covariance = np.polyfit(X, Y, 1, w=1 / np.array(SD), cov="unscaled")
    got = strict_json(out)
    assert (got["slope"], got["slope_se"]) == pytest.approx((slope, covariance[0, 0] ** 0.5))


def test_through_the_origin(run):
    got = strict_json(run("a.csv", "--through-origin", "--json", columns={"t": X, "d": Y})[1])
    assert (got["slope"], got["intercept"]) == pytest.approx((np.dot(X, Y) / np.dot(X, X), 0))


def test_the_sheet_and_the_decimal_mark_reach_the_reader(run):
    with pd.ExcelWriter("a.xlsx") as book:
        pd.DataFrame({"t": Y, "d": X}).to_excel(book, sheet_name="first", index=False)
        pd.DataFrame({"t": X, "d": Y}).to_excel(book, sheet_name="2", index=False)
    out = run("a.xlsx", "--sheet", "2", "--json")[1]
    assert strict_json(out)["slope"] == pytest.approx(LINE.slope)
    Path("b.txt").write_text("t\td\n1\t1,250\n2\t2,500\n3\t3,750\n")
    assert run("b.txt")[0] == 1
    assert strict_json(run("b.txt", "--decimal", ",", "--json")[1])["slope"] == pytest.approx(1.25)


@pytest.mark.parametrize("n", [2, 5])
def test_what_is_undefined_or_infinite_is_null_in_json(run, n):
    got = strict_json(run("a.csv", "--json", columns={"t": X[:n], "d": 2 * np.array(X[:n])})[1])
    assert (got["n"], got["f_statistic"], got["chi_squared"]) == (n, None, None)


def test_the_installed_command_prints_only_json_on_stdout(tmp_path):
    words = ["fit", EXAMPLE, "-x", "1", "-y", "2", "--json", "--report", tmp_path / "r.html"]
    done = subprocess.run([lab.BESTLINE, *words], capture_output=True, text=True, check=True)
    assert strict_json(done.stdout)["lines_left_out"] == [1, 2, 11, 21]
    assert "Left out lines 1" in done.stderr


@pytest.mark.parametrize(
    ("columns", "options", "cause"),
    [
        ({"t": X, "d": [2.1, "3.9.1", 6.2, 7.8, 10.1]}, [], "'3.9.1' at line 3"),
        ({"t": X}, [], "two columns of numbers"),
        ({"t": [1] * 5, "d": Y}, [], "are the same"),
        ({"t": X, "d": Y}, ["-x", "0"], "No column is called '0'"),
        ({"t": X, "d": Y}, ["-x", "t", "-y", "1"], "chosen twice"),
        ({"t (s)": X, "t (h)": SD, "d": Y}, ["-x", "t"], "More than one"),
        ({"t": X, "d": Y, "who": list("abcde")}, ["-x", "who"], "holds no numbers"),
        ({"t": X, "d": Y, "sd": [0, *SD[1:]]}, ["--sigma", "sd"], "0 at line 2"),
        ({"t": X, "d": Y}, ["--report", "nowhere/r.html"], "Cannot write"),
        ({"t": X, "d": Y}, ["--report", "."], "not a Bestline report"),
        (None, [], "a.csv"),
    ],
)
def test_an_error_is_a_sentence_and_a_failure(run, columns, options, cause):
    code, out, err = run("a.csv", *options, columns=columns)
    assert (code, out) == (1, "")
    assert cause in err


@pytest.mark.parametrize("name", ["a.csv", "sub/../a.csv", "soft.html", "hard.html", "essay.html"])
def test_a_report_overwrites_neither_the_data_nor_any_other_file(run, name):
    run("a.csv", columns={"t": X, "d": Y})
    Path("sub").mkdir()
    if name == "soft.html":
        if sys.platform == "win32":
            pytest.skip("Windows lets few accounts make symbolic links")
        Path(name).symlink_to("a.csv")
    Path("hard.html").hardlink_to("a.csv")
    Path("essay.html").write_text("<!DOCTYPE html>\n<p>My essay")
    before = Path(name).read_bytes()
    code, _, err = run("a.csv", "--report", name)
    assert (code, Path(name).read_bytes()) == (1, before)
    assert "Choose another name" in err


def test_a_report_replaces_an_earlier_report(run):
    run("a.csv", "--report", "r.html", columns={"t": X, "d": Y})
    assert run("a.csv", "--report", "r.html", "--through-origin")[0] == 0
    assert "A line through the origin" in Path("r.html").read_text("utf-8")


def test_copying_the_course_loads_no_heavy_library(tmp_path):
    script = "import sys; from bestline.course.cli import main; main(); print(*sys.modules)"
    words = [sys.executable, "-c", script, "copy", tmp_path]
    loaded = subprocess.run(words, capture_output=True, text=True, check=True).stdout.split()
    assert "argparse" in loaded
    assert not {"numpy", "pandas", "scipy", "matplotlib"} & set(loaded)


SWINGS = {"L (m)": [0.2, 0.4, 0.6, 0.8, 1.0], "T (s)": [0.90, 1.27, 1.55, 1.80, 2.00]}


@pytest.mark.parametrize("y", ["T^2", "T²", "T*T", "(T (s))**2", "'T (s)'^2", "exp(2*ln(T))"])
def test_a_whole_lab_agrees_with_numpy(run, y):
    wanted = ["--sigma", 0.01, "--result", "g = 4*pi^2/slope", "--accepted", 9.81, "--json"]
    got = strict_json(run("a.csv", "-x", "L", "-y", y, *wanted, columns=SWINGS)[1])
    length, period = map(np.array, SWINGS.values())
    (b, _), covariance = np.polyfit(length, period**2, 1, w=1 / (0.02 * period), cov="unscaled")
    g = 4 * np.pi**2 / b
    se = g * covariance[0, 0] ** 0.5 / b
    expected = [g, se, (g - 9.81) / se, 2 * stats.norm.sf(abs(g - 9.81) / se)]
    assert [got["result"][key] for key in ("value", "se", "gap", "p_value")] == pytest.approx(
        expected
    )
    assert (got["y_name"].strip(), got["intercept_unit"]) == (y, "")


@pytest.mark.parametrize("x", ["1/T (s)", "L/T", "2*ln(L)", "1/T"])
def test_a_formula_never_has_a_unit(run, x):
    got = strict_json(run("a.csv", "-x", x, "-y", "2", "--json", columns=SWINGS)[1])
    assert got["slope_unit"] == "s per unit of x"


def test_replicates_are_points_of_their_own(run):
    columns = {"c": X, "A1": Y, "A2": [2.0, 4.1, None, 8.0, 9.9]}
    got = strict_json(run("a.csv", "-y", "A1", "-y", "A2", "--json", columns=columns)[1])
    both = stats.linregress([*X, 1, 2, 4, 5], [*Y, 2.0, 4.1, 8.0, 9.9])
    assert (got["n"], got["slope_se"]) == (9, pytest.approx(both.stderr))


def test_an_uncertainty_beside_each_value_is_its_sigma(run):
    columns = {"t": X, "d": [f"{y} ± {sd}" for y, sd in zip(Y, SD, strict=True)]}
    got = strict_json(run("a.csv", "--json", columns=columns)[1])
    assert got["slope"] == pytest.approx(np.polyfit(X, Y, 1, w=1 / np.array(SD))[0])


def test_sigma_in_another_unit_is_refused_until_a_formula_converts_it(run):
    columns = {"I (mA)": X, "U (V)": Y, "SD (mV)": [100] * 5}
    assert "never converted" in run("a.csv", "--sigma", "SD", columns=columns)[2]
    got = strict_json(run("a.csv", "--sigma", "SD / 1000", "--json")[1])
    assert got["slope_se"] == pytest.approx(0.1 / 10**0.5)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-y", "T.__class__"], "nor a formula"),
        (["-y", "open('x')"], "nor a formula"),
        (["-y", "[T][0]"], "nor a formula"),
        (["-y", "T > 1"], "nor a formula"),
        (["-y", "9**9**9**9*T"], "too large"),
        (["-y", "log(T)"], "ln or log10"),
        (["-y", "ln(T - 1)"], "no value at line 2, where T (s) is 0.9"),
        (["-y", "1/(T - 1.55)"], "no value at line 4"),
        (["-y", "Q^2"], "No column is called 'Q'"),
        (["-y", "T/L", "--sigma", "0.1"], "whose sigma"),
        (["--sigma", "-0.1"], "greater than zero"),
        (["--sigma", "1"], "write 1.0"),
        (["--result", "g = 2*L"], "cannot use 'L'"),
        (["--result", "h = slope * e"], "charge of an electron"),
        (["--sigma", "2%"], "0.02 * U"),
        (["--figure", "a.csv"], ".pdf"),
    ],
)
def test_a_formula_is_only_arithmetic_and_skips_no_row(run, options, cause):
    code, out, err = run("a.csv", "-x", "L", *options, columns=SWINGS)
    assert (code, out) == (1, "")
    assert cause in err


def test_a_formula_may_be_given_a_heading_with_a_unit(run):
    columns = {"L (n=3)": [20, 40, 60, 80, 100], "T (s)": SWINGS["T (s)"]}
    words = ["-x", "Length (m) = L (n=3) / 100", "-y", "T² (s²) = T^2", "--json"]
    got = strict_json(run("a.csv", *words, columns=columns)[1])
    assert (got["x_name"], got["y_name"], got["slope_unit"]) == ("Length (m)", "T² (s²)", "s²/m")
    length, period = map(np.array, SWINGS.values())
    assert got["slope"] == pytest.approx(np.polyfit(length, period**2, 1)[0])


def test_a_formula_or_a_value_may_begin_with_a_minus_sign(run):
    words = ["-y", "-ln(d)", "--result", "-slope", "--accepted", "-1e-3", "--json"]
    got = strict_json(run("a.csv", *words, columns={"t": X, "d": Y})[1])["result"]
    line = stats.linregress(X, np.log(Y))
    assert got["gap"] == pytest.approx((line.slope + 1e-3) / line.stderr)


@pytest.mark.parametrize("heading", ["i (°)", "i_deg", "i"])
def test_degrees_are_not_taken_for_radians(run, heading):
    columns, name = {heading: [10, 20, 30, 40, 50], "d": Y}, heading.split()[0]
    assert "radians(" in run("a.csv", "-x", f"sin({name})", columns=columns)[2]
    for x in (f"sin(radians({name}))", f"sin({name}*pi/180)"):
        got = strict_json(run("a.csv", "-x", x, "--json")[1])
        assert got["slope"] == pytest.approx(np.polyfit(np.sin(np.pi * np.array(X) / 18), Y, 1)[0])


@pytest.mark.parametrize(
    ("x", "y", "points"),
    [
        ("c", "t", (X, [134, 80, 44, 32, 20])),
        ("c", "1/t", (X, 1 / np.array([134, 80, 44, 32, 20]))),
        ("sqrt(t)", "c", (np.sqrt([134, 80, 44, 32, 20]), X)),
        ("clock/60", "c", ([0, 1, 2, 4, 8], X)),
    ],
)
def test_a_stopwatch_keeps_its_zero_and_a_clock_does_not(run, x, y, points):
    watch = ["2:14.0", "1:20.0", "0:44.0", "0:32.0", "0:20.0"]
    clock = ["23:58:00", "23:59:00", "00:00:00", "00:02:00", "00:06:00"]
    columns = {"c": X, "t": watch, "clock": clock}
    got = strict_json(run("a.csv", "-x", x, "-y", y, "--json", columns=columns)[1])
    assert [got["slope"], got["intercept"]] == pytest.approx(np.polyfit(*points, 1))


def test_the_errors_of_several_columns_are_carried_together(run):
    columns = {"t": X, "U": [f"{y} ± 0.1" for y in Y], "I": ["2.00 ± 0.05"] * 5}
    got = strict_json(run("a.csv", "-x", "t", "-y", "U/I", "--json", columns=columns)[1])
    sigma = np.hypot(0.1 / 2, np.array(Y) * 0.05 / 4)
    assert got["slope"] == pytest.approx(np.polyfit(X, np.array(Y) / 2, 1, w=1 / sigma)[0])


def test_it_says_what_the_errors_in_x_would_do(run):
    columns = {"t": [f"{x} ± 0.3" for x in X], "d": [f"{2 * x} ± 0.8" for x in X]}
    out = " ".join(run("a.csv", columns=columns)[1].split())
    assert "The ± of x is not used" in out
    assert f"has the slope 2.00 ± {np.hypot(0.8, 2 * 0.3) / 10**0.5:.2f}" in out


def test_it_says_when_a_whole_number_for_sigma_is_a_column(run):
    out = run("a.csv", "--sigma", "3", columns={"t": X, "d": Y, "room": [20] * 5})[1]
    assert "sigma 3 is the column room. For the number, write 3.0." in out


def test_a_few_numbers_beside_the_table_are_no_third_column(run):
    Path("a.csv").write_text("t,d,,\n1,2.1,,\n2,3.9,g,9.81\n3,6.2,,\n4,7.8,,\n5,10.1,,\n")
    assert strict_json(run("a.csv", "--json")[1])["slope"] == pytest.approx(LINE.slope)


def test_lines_can_be_left_out_by_choice(run):
    columns = {"t": [*X, 6, 7, 8], "d": [*Y, "ovf", 99, 99]}
    got = strict_json(run("a.csv", "--leave-out", "7, 8-9", "--json", columns=columns)[1])
    assert (got["slope"], got["lines_left_out"]) == (pytest.approx(LINE.slope), [7, 8, 9])
    assert got["remarks"] == ["Left out by choice: line 7, 8-9."]
    assert "They run from 2 to 9" in run("a.csv", "--leave-out", "1")[2]


def test_a_reading_in_a_result_is_given_its_own_scatter_as_well(run):
    words = ["--result", "c = (5.5 - intercept)/slope", "--json"]
    (remark,) = strict_json(run("a.csv", *words, columns={"t": X, "d": Y})[1])["remarks"]
    c, s = (5.5 - LINE.intercept) / LINE.slope, LINE.stderr * 10**0.5
    assert f"c = {c:.2f} ± {s / LINE.slope * (1 + 1 / 5 + (c - 3) ** 2 / 10) ** 0.5:.2f}" in remark


@pytest.mark.parametrize(
    ("words", "found"), [([], True), (["-y", "ln(d)"], False), (["--result", "intercept"], False)]
)
def test_an_intercept_that_is_expected_is_no_finding(run, words, found):
    out = run("a.csv", *words, columns={"t": X, "d": np.add(Y, 50)})[1]
    assert ("differs from zero" in out) == found


def test_a_second_column_with_the_same_heading_is_pointed_out(run):
    Path("a.csv").write_text("t,d,,t,d\n1,2.1,,4,7.8\n2,3.9,,5,10.1\n3,6.2,,6,12.0\n")
    assert "d #5 has the same heading" in run("a.csv", "-x", "t", "-y", "d")[1]


def test_half_a_unit_is_not_passed_off_as_the_whole(run):
    got = strict_json(run("a.csv", "-y", "T^2", "--json", columns=SWINGS)[1])
    assert got["slope_unit"] == "units of y per m"
