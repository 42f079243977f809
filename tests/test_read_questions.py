"""Files that can be taken two ways. Each is asked about, and each answer gives the right line."""

import html
import io
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bestline as bl
from bestline.course.cli import main
from bestline.course.panel import Panel
from bestline.errors import Question

SHEETS = Path(__file__).parent / "cases" / "sheets"
CASES = json.loads((SHEETS / "expected.json").read_text("utf-8"))

A = [(10, 2.1), (20, 3.9), (30, 6.2), (40, 7.9), (50, 10.1)]
B = [(10, 5.2), (20, 9.8), (30, 15.1), (40, 20.3)]
LONG = [(n, round(1.1 * n + 0.013, 3)) for n in range(40)]


def rows(points, form="{},{}\n"):
    return "".join(form.format(*point) for point in points)


def under(xs):
    return "t;y\n" + rows(zip(xs, [2.1, 3.9, 6.2], strict=True), "{};{}\n")


def at(xs):
    return list(zip(xs, [2.1, 3.9, 6.2], strict=True))


TWO_RUNS = f"Steel\nx,y\n{rows(A)}Copper\nx,y\n{rows(B)}"
LABELLED = "name,x,y\n" + rows(A, "wire,{},{}\n")
QUESTIONS = {  # the file, the option that settles it, and the points that each answer gives
    "two runs": (TWO_RUNS, "table", {"1": A, "2": B, "all": A + B}),
    "titles in comments": (f"# Steel\n{rows(A)}\n# Copper\n{rows(B)}", "table", {"1": A, "2": B}),
    "a title with a number": (f"x,y\n{rows(A)}\nRun,2\n{rows(B)}", "table", {"1": A, "2": B}),
    "numbers for titles": (f"20\nx,y\n{rows(A)}30\nx,y\n{rows(B)}", "table", {"1": A, "2": B}),
    "LINEST below": (f"x,y\n{rows(A)}\n0.2,0.04\n0.00516,0.17\n", "table", {"1": A}),
    "a new heading": (f"x,y\n{rows(A)}u,v\n{rows(B)}", "table", {"1": A, "2": B}),
    "a remark": (f"x,y\n{rows(A[:2])}oops, redo this\n{rows(A[2:])}", "table", {"all": A}),
    "a pause before the last": (f"x,y\n{rows(A[:4])}paused\n{rows(A[4:])}", "table", {"all": A}),
    "a bare mean": (f"x,y\n{rows(A)}30,6.0\n", "table", {"1": A, "2": [*A, (30, 6.0)]}),
    "South Dakota": (f"{LABELLED}SD,70,3.3\n", "table", {"1": A, "2": [*A, (70, 3.3)]}),
    "a resolution on top": (
        f",x,y\nResolution,1,0.1\n{rows(A, ',{},{}' + chr(10))}",
        "table",
        {"1": A, "2": [(1, 0.1), *A]},
    ),
    "an unknown, worked out": (
        f"{LABELLED}sample,27.295455,5.5\n",
        "table",
        {"1": A, "2": [*A, (27.295455, 5.5)]},
    ),
    "a cut line": ("x,y\n" + rows(LONG, "{},{:.3f}\n")[:-3], "table", {"1": LONG[:-1]}),
    "numbers for names": (
        "Sample,260,280\n" + rows(A, "S,{},{}\n"),
        "table",
        {"1": A, "2": [(260, 280), *A]},
    ),
    "thousands": (
        under(["1.000", "1.500", "2.000"]).replace(".1", "").replace(".9", "").replace(".2", ""),
        "decimal",
        {",": [(1000, 2), (1500, 3), (2000, 6)], ".": [(1, 2), (1.5, 3), (2, 6)]},
    ),
    "one column or two": ("2,1\n3,9\n6,2\n", "decimal", {".": [(2, 1), (3, 9), (6, 2)]}),
    "dates": (
        under(["01/02/2026", "02/02/2026", "04/02/2026"]),
        "times",
        {"day-first": at([0, 1, 3]), "month-first": at([0, 31, 90])},
    ),
    "two-digit years": (
        under(["26/02/27", "26/02/28", "26/03/02"]),
        "times",
        {"year-first": at([0, 1, 3])},
    ),
    "a stopwatch": (
        under(["0:30", "1:00", "2:15"]),
        "times",
        {"m:ss": at([0, 30, 105]), "h:mm": at([0, 1800, 6300])},
    ),
}
each_question = pytest.mark.parametrize(
    ("text", "option", "answers"), QUESTIONS.values(), ids=QUESTIONS
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def slope(points):
    return pytest.approx(np.polyfit(*np.transpose(points), 1)[0])


def command(capsys, *words):
    code = main(["fit", *map(str, words), "--json"])
    out, err = capsys.readouterr()
    return err if code else json.loads(out)


@each_question
def test_python_asks_and_takes_each_answer(text, option, answers):
    def points(times=None, **options):
        x, y = bl.read(io.StringIO(text), **options).iloc[:, -2:].T.to_numpy().tolist()
        if option == "times":
            x = bl.elapsed(bl.read(io.StringIO(text))["t"], times)
        return list(zip(x, y, strict=True))

    with pytest.raises(Question, match=f"{option}="):
        points()
    for answer, wanted in answers.items():
        assert points(**{option: answer}) == wanted


@each_question
def test_the_command_asks_and_takes_each_answer(text, option, answers, capsys):
    Path("a.csv").write_text(text)
    assert f"--{option}" in command(capsys, "a.csv")
    for answer, wanted in answers.items():
        assert command(capsys, "a.csv", f"--{option}", answer)["slope"] == slope(wanted)


@each_question
def test_the_panel_asks_and_takes_each_answer(text, option, answers):
    Path("a.csv").write_text(text)
    panel = Panel("a.csv")
    assert f"{option.capitalize()} menu" in html.unescape(panel.view.value)
    assert "--" not in panel.view.value
    for answer, wanted in answers.items():
        getattr(panel, option).value = answer
        assert panel.report.fit.slope == slope(wanted)
        repeat = {}
        exec(panel.code, repeat)
        assert repeat["fit"].slope == slope(wanted)


@pytest.mark.parametrize("name", CASES)
def test_untidy_files_give_the_right_line_or_a_question(name, capsys):
    case = CASES[name]
    got = command(capsys, SHEETS / case["file"], *case["args"])
    if isinstance(got, str):
        assert "ask" in case, got
    else:
        assert {key: got[key] for key in case["expect"]} == pytest.approx(case["expect"])


@pytest.mark.parametrize("cells", ["A9:B13", "b13:a9", "$A$9:$C$99"])
def test_cells_are_taken_exactly(cells):
    table = bl.read(io.StringIO(TWO_RUNS), cells=cells)
    assert (list(table), table.attrs["cells"]) == (["x", "y"], "A9:B13")
    assert list(map(tuple, table.to_numpy())) == B


def test_cells_keep_a_row_that_looks_like_a_mean():
    assert len(bl.read(io.StringIO(f"{LABELLED}Mean,30,6.04\n"), cells="B1:C7")) == 6


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"table": 3}, "no table 3"),
        ({"table": 0}, "no table 0"),
        ({"cells": "A:B"}, "two corners"),
        ({"cells": "F1:G9"}, "No rows of numbers"),
        ({"table": 1, "encoding": "klingon"}, "no encoding"),
    ],
)
def test_an_answer_that_fits_nothing_is_refused(options, cause):
    with pytest.raises(bl.DataError, match=cause):
        bl.read(io.BytesIO(TWO_RUNS.encode()), **options)


def test_a_mean_under_one_table_takes_no_row_from_its_longer_neighbour():
    left = ["x,y", *(f"{x},{y}" for x, y in B), "Mean,12.6"]
    right = ["u,v", *(f"{x},{y}" for x, y in A)]
    table = bl.read(io.StringIO(rows(zip(left, right, strict=True), "{},,{}\n")))
    assert list(map(tuple, table[["x", "y"]].dropna().to_numpy())) == B
    assert list(map(tuple, table[["u", "v"]].to_numpy())) == A


@pytest.mark.parametrize(
    "text",
    [
        f"{LABELLED}Stabw,15.8,3.17\n",
        f"x,y\n{rows(A)}30,6.04\n15.8,3.17\n",
        LABELLED.replace("y\n", "y\nMean,30,6.04\n"),
        f"x,y\ng,cm\n±0.1,±0.2\n{rows(A)}",
        f"X,CH1,Start,Increment\nSequence,Volt,-6e-3,1e-5\n{rows(A)}",
    ],
)
def test_a_statistic_or_a_setting_is_no_reading(text):
    table = bl.read(io.StringIO(text)).select_dtypes(float).dropna(axis=1)
    assert list(map(tuple, table.to_numpy())) == A


def test_means_between_groups_are_left_out():
    text = f"{LABELLED}Mean,30,6.04\n{rows(B, 'rod,{},{}' + chr(10))}Mean,25,12.6\n"
    assert list(map(tuple, bl.read(io.StringIO(text))[["x", "y"]].to_numpy())) == A + B


@pytest.mark.parametrize(
    ("times", "seconds"),
    [
        (["23:59:30", "00:00:10", "00:01:10.5"], [0, 40, 100.5]),
        (["11:59 AM", "12:01 PM", "1:00 PM"], [0, 120, 3660]),
        (["10:01", "10:02", "10:04"], [0, 60, 180]),
        (["2026-03-01 23:00", "2026-03-02 01:00", "2026-03-04T01:00"], [0, 7200, 180_000]),
        (
            ["2026-03-29T01:30+01:00", "2026-03-29T03:00+02:00", "2026-03-29T02:00Z"],
            [0, 1800, 5400],
        ),
        (["30.03.2026", "31.03.2026", "02.04.2026"], [0, 1, 3]),
        (["30 Mar 2026", "31-Mar-26", "Apr 2, 2026"], [0, 1, 3]),
    ],
)
def test_times_count_from_the_first_reading(times, seconds, capsys):
    Path("a.csv").write_text(under(times))
    assert command(capsys, "a.csv")["slope"] == slope(at(seconds))


def test_a_date_in_its_own_column_joins_the_time(capsys):
    Path("a.csv").write_text(
        "day,t,y\n2026-03-01,09:00:00,2.1\n2026-03-02,09:30:00,3.9\n,10:00:00,6.2\n"
    )
    assert command(capsys, "a.csv", "-x", "t", "-y", "y")["slope"] == slope(at([0, 88_200, 90_000]))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (under(["12:58:00", "12:59:00", "1:00:00"]), "line 4 is hours before"),
        ("R,U,I\n1k,2,3\n2k2,4,5\n470,5,8\n", "Choose the columns"),
        ("R,U,I\n1(1),2,3\n2(1),4,5\n4(2),5,8\n", "Choose the columns"),
        ("x,y\n1,2 ± 5%\n2,4.1 ± 5%\n3,6 ± 5%\n", "'2 ± 5%' at line 2"),
        ("x,y,notes\n10,2,1\n20,3,9\n30,6,2\n", "line 2 do not line up"),
        ("x,y\n10 g,2.1 cm\n20,3.9\n30,6.2\n40,7.9\n", "'10 g' at line 2"),
        ("x,y\n10 2.1\n20,3.9\n30,6.2\n40,7.9\n", "'10 2.1' at line 2"),
        ("n,x,y\n1,10,2.1\n2,20,3.9\n3,30,6.2\n,0,0\n,0,0\n", "Line 5 could be"),
        ("x,y\n1,2.1\n2,-9999\n3,6.2\n4,7.9\n", "'-9999' at line 3"),
        ("x,y\n" + rows(LONG * 9) + "2,9.9E37\n" + rows(LONG * 9), "'9.9e+37' at line 362"),
        ("x,y\n" + rows(LONG[:7], "{},{:.3f}\n")[:-3], "Line 8 may have been cut short"),
        ("x,y\n1 March,2\n4 March,4\n9 March,7\n", "'1 March' at line 2"),
        ("x,y\n1,=A2*2\n2,=A3*2\n", "recalculate"),
    ],
)
def test_no_column_is_passed_over_or_misread(text, cause, capsys):
    Path("a.csv").write_text(text)
    assert cause in command(capsys, "a.csv")


ABOVE = ["", "Spring, run 3\n\n", "# logged at 20 C\n", "Rate{s}10\nGain{s}4\n\n", "2026-03-09\n"]
BETWEEN = ["", "\n", "{heading}", "# 1{s}2\n", "reconnected\n", "\nRun 2\n{heading}"]
BELOW = ["", "\n\n", "End of run\n", "\nSlope{s}0.2\n", "Mean{s}{means}\n", "\n{mean}{s}{means}\n"]


@settings(derandomize=True, database=None, deadline=None, max_examples=120)
@given(
    seed=st.integers(0, 10**6),
    size=st.tuples(st.sampled_from([5, 6, 8, 12, 400]), st.integers(2, 4)),
    marks=st.sampled_from([",.", ";.", ";,", "\t.", "\t,", " .", " ,", "|."]),
    spelling=st.sampled_from(["{:.2f}", "{:.3f}", "{:+.4e}", "{:.0f}", "{:.17g}"]),
    clutter=st.tuples(*map(st.sampled_from, [ABOVE, BETWEEN, BELOW])),
    headed=st.booleans(),
    end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_a_known_table_in_any_clutter_is_read_exactly_or_refused(
    seed, size, marks, spelling, clutter, headed, end, encoding
):
    separator, mark = marks
    numbers = np.random.default_rng(seed).normal(0, 500, size)
    cells = [[spelling.format(value) for value in row] for row in numbers]
    known = [[float(cell) for cell in row] for row in cells]
    mean, *means = (f"{value:.4f}".replace(".", mark) for value in np.mean(known, axis=0))
    heading = separator.join("abcd"[: size[1]]) + "\n" if headed else ""
    parts = {"s": separator, "heading": heading, "mean": mean, "means": separator.join(means)}
    above, between, below = (part.format(**parts) for part in clutter)
    lines = [separator.join(row).replace(".", mark) + "\n" for row in cells]
    lines.insert(len(lines) // 2, between)
    data = (above + heading + "".join(lines) + below).replace("\n", end).encode(encoding)

    answers = {}
    for _ in range(3):
        try:
            table = bl.read(io.BytesIO(data), **answers)
        except Question as question:
            if question.option == "table" and "all" not in question.choices:
                return
            answers[question.option] = "all" if question.option == "table" else mark
        except bl.DataError:
            return
        else:
            assert table.to_numpy().tolist() == known
            return
    pytest.fail("The answers did not settle it")


@pytest.mark.parametrize("odd", ["", "600,", "600,oops", "600,1.5,", "# 600,1.5"])
@pytest.mark.parametrize("cells", [None, "A1:B900"])
def test_an_odd_line_deep_in_a_long_file_is_treated_as_in_a_short_one(odd, cells):
    lines = [f"{n},{n % 9}.25" for n in range(2000)]
    lines[600] = odd
    long = bl.read(io.StringIO("\n".join(["x,y", *lines, ""])), cells=cells)
    short = bl.read(io.StringIO("\n".join(["x,y", *lines[598:603], ""])), cells=cells)
    assert long.loc[600:604].fillna(-1).to_numpy().tolist() == short.fillna(-1).to_numpy().tolist()
    assert long.index[-1] == (900 if cells else 2001)
    assert long.loc[800].tolist() == [798, 6.25]


@pytest.mark.parametrize(
    "form", ["{} ms,{} g", "{}%;{}%", "t:{},m:{}", "t = {} s | m = {} g", "{},{} ± 0.1", "{},{},-"]
)
def test_a_long_log_with_units_or_names_is_read_whole(form):
    points = [[n, n % 9 + 0.25] for n in range(1000)]
    table = bl.read(io.StringIO("Ready\n" + rows(points, form + "\n")))
    assert table.iloc[:, :2].to_numpy().tolist() == points
    assert table.index.tolist() == list(range(2, 1002))


@pytest.mark.parametrize("form", ["{},{} {}g\n", "t:{},m:{} {}g\n"])
def test_another_unit_deep_in_a_long_log_is_not_dropped(form):
    text = rows([(n, 2.5, "k" * (n == 600)) for n in range(1000)], form)
    assert bl.read(io.StringIO(text)).iloc[600, 1] == "2.5 kg"
