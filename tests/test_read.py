"""`read` on text files. Expected values are the numbers that each test wrote."""

import io
import json
import logging
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bestline import DataError, read

FILES = Path(__file__).parent / "cases" / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text("utf-8"))
DATA = sorted((Path(__file__).parents[1] / "data").glob("*.csv"))

POINTS = [[20, 2.1], [40, 4.0], [60, 6.3], [80, 8.2], [100, 9.9]]
ROWS = "".join(f"{x},{y}\n" for x, y in POINTS)
TABLE = "x,y\n" + ROWS
SPACED = ROWS.replace(",", " ")


def from_text(text, encoding="utf-8", **options):
    return read(io.BytesIO(text.encode(encoding)), **options)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "error" not in EXPECTED[name]])
def test_instrument_files_give_their_measurements(name):
    want = EXPECTED[name]
    pairs = read(FILES / name).iloc[:, [want["x_column"], want["y_column"]]].dropna()
    assert pairs.T.to_numpy().tolist() == [want["x"], want["y"]]


@pytest.mark.parametrize("path", DATA, ids=lambda path: path.stem)
@pytest.mark.parametrize(("separator", "mark"), [(",", "."), (";", ","), ("\t", ","), (" ", ".")])
def test_the_course_tables_read_as_pandas_reads_them(path, separator, mark):
    clean = pd.read_csv(path)
    text = "A title\n\n" + clean.to_csv(sep=separator, decimal=mark, index=False, na_rep="NaN")
    table = from_text(text)
    pd.testing.assert_frame_equal(
        table.reset_index(drop=True), clean, check_dtype=False, rtol=1e-12
    )


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(
    seed=st.integers(0, 10**6),
    size=st.tuples(st.integers(3, 12), st.integers(2, 4)),
    marks=st.sampled_from([",.", ";.", ";,", "\t.", "\t,", " .", " ,", "|."]),
    spelling=st.sampled_from(["{:.2f}", "{:.5f}", "{:+.4e}"]),
    title=st.sampled_from(["", "Run 3\n\n", "# run 2, 20 C\n", "Date: 3/9/2026\nGain: 4\n\n"]),
    headed=st.booleans(),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]),
)
def test_the_way_a_table_is_saved_never_changes_its_numbers(
    seed, size, marks, spelling, title, headed, end, encoding
):
    separator, mark = marks
    rows = [[*map(spelling.format, row)] for row in np.random.default_rng(seed).normal(0, 99, size)]
    lines = [separator.join("abcd"[: size[1]])] * headed
    lines += [separator.join(row).replace(".", mark) for row in rows]
    table = from_text((title + "\n".join(lines)).replace("\n", end), encoding)
    assert table.to_numpy().tolist() == [[*map(float, row)] for row in rows]


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Spring, run 3\n\n" + TABLE, [1]),
        ("2026\n" + TABLE, [1]),
        ("12,3,2026\n" + TABLE, [1]),
        ("5\n" + ROWS, [1]),
        ("Operator,Ann\nRate,10\n\n" + ROWS, [1, 2]),
        ("Physics 101 - Lab 3\n" + SPACED, [1]),
        ("Rate,10\nOperator,Ann\n" + TABLE, [1, 2]),
        ("Gain,Offset\n1,0\n\n" + TABLE, [1, 2]),
        ("".join(f"Setting: {n}\n" for n in range(40)) + TABLE, list(range(1, 41))),
        ("# logged at 20 C\n" + TABLE + "# 120,12.0\n", [1, 8]),
        (TABLE.replace("60,", "\n,\n60,"), []),
        (TABLE.replace("60,", "x,y\n60,"), [4]),
        (TABLE + "Mean,6.1\n", [7]),
        (TABLE + "Moyenne,6.1\nÉcart,3\n", [7, 8]),
        (TABLE + "\n60,6.1\n", [8]),
        (TABLE + "300,30.5\n", [7]),
        (TABLE + ",30.5\n", [7]),
        (TABLE + "\nRoom,21.5\n", [8]),
        (TABLE + "Unknown A,3.5\nUnknown B,4.1\n", [7, 8]),
        ("Range,0,10\n" + TABLE, [1]),
        (TABLE + "\nSlope,0.1,0.002\nIntercept,0.2,0.1\n", [8, 9]),
        (TABLE + "12", [7]),
        ("x y\n---- ----\n" + SPACED + "End of run 3\n", [2, 8]),
        ("".join(f",{line},\n" for line in TABLE.splitlines()), []),
    ],
)
def test_lines_around_the_data_are_left_out_and_listed(text, left_out):
    table = from_text(text)
    assert table.to_numpy().tolist() == POINTS
    assert table.attrs["left_out"] == {line: text.split("\n")[line - 1] for line in left_out}


@pytest.mark.parametrize("footer", ["Mean,60,6.1\nSE,14,1.4\n", "Snitt,60,6.1\nMax,100,9.9\n"])
def test_a_summary_under_labelled_rows_is_left_out(footer):
    rows = "".join(f"wire {x},{x},{y}\n" for x, y in POINTS)
    assert from_text("name,x,y\n" + rows + footer)[["x", "y"]].to_numpy().tolist() == POINTS


def test_an_unlabelled_mean_is_known_by_its_extra_decimals():
    assert list(from_text("x,y\n1,2.1\n2,3.9\n3,6.2\n4,7.9\n2.5,5.025\n").attrs["left_out"]) == [6]


def test_a_missing_file_with_a_tilde_in_its_name_gets_a_sentence():
    with pytest.raises(DataError, match="Cannot open"):
        read("~$run.xlsx")


def test_one_two_three_is_not_a_total():
    assert len(from_text("x,y\n1,2\n2,4\n3,6\n")) == 3


def test_the_index_is_the_line_number():
    table = from_text('Title\n"Mass\n(g)",y\n1,2\n\n3,4\n')
    assert (table.index.name, list(table.index)) == ("line", [4, 6])


def test_lines_left_out_are_announced_once_by_number(caplog):
    with caplog.at_level(logging.WARNING, "bestline"):
        from_text(TABLE)
        from_text("Spring\nAnn\n" + TABLE + "Mean,6.1\n")
    assert caplog.messages == ["Left out lines 1–2, 9: not part of the table."]


def test_pandas_does_not_copy_the_lines_left_out():
    table = from_text("Spring\n" + TABLE)
    assert table["x"].dropna().attrs["left_out"] is table.attrs["left_out"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (ROWS, ["column 1", "column 2"]),
        ("Mass,Stretch\ng,[cm]\n" + ROWS, ["Mass (g)", "Stretch (cm)"]),
        ("Mass,Ratio\nkg,\n" + ROWS, ["Mass (kg)", "Ratio"]),
        ("Time,Force\nt,F\ns,N\n" + ROWS, ["Time (s)", "Force (N)"]),
        ("Operator,Ann\nt,V\n" + ROWS, ["t", "V"]),
        ("Pressure,Flow\nTorr,sccm/s\n" + ROWS, ["Pressure (Torr)", "Flow (sccm/s)"]),
        ("Mass,Ratio\ng,1\n" + ROWS, ["Mass (g)", "Ratio (1)"]),
        ("x,y\n-$5.00,2 kg\n$2.50,3 kg\n", ["x ($)", "y (kg)"]),
        ("x,y\n1,2.0 ± 0.1 V\n2,(3.0 +/- 0.2) V\n", ["x", "y (V)", "± y (V)"]),
        ("1/u,1/v\n" + ROWS, ["1/u", "1/v"]),
        ("t,20 °C\n" + ROWS, ["t", "20 °C"]),
        ("L (m),Time\n,Trial 1\n" + "1,2\n3,4\n", ["L (m)", "Trial 1"]),
        ("+---+---+\n| x | y |\n" + "+---+---+\n| 1 | 2 |\n" * 2, ["x", "y"]),
        (",y\n" + ROWS, ["column 1", "y"]),
        ("x,y,x,y\n1,2,3,4\n5,6,7,9\n", ["x", "y", "x #3", "y #4"]),
        ("# x y\n" + SPACED, ["x", "y"]),
        ("Mass (g) Stretch (cm)\n" + SPACED, ["Mass (g)", "Stretch (cm)"]),
        ("Hanging mass   Spring length\n" + SPACED, ["Hanging mass", "Spring length"]),
        ("x,y\n20 g,2%\n40 g,5%\n", ["x (g)", "y (%)"]),
        ("Temp: 23.5 C  Air humidity: 40 %\n" * 2, ["Temp (C)", "Air humidity (%)"]),
    ],
)
def test_columns_are_named_from_the_heading_and_units(text, names):
    table = from_text(text)
    assert list(table) == names
    assert all(table.dtypes == np.float64)


@pytest.mark.parametrize(
    ("heading", "encoding"),
    [
        ("T (°C);R", "cp1252"),
        ("Länge (µm);Masse", "cp1252"),
        ("T (°C);I (µA)", "cp1252"),
        ("t (s);a (m/s²)", "cp1252"),
        ("U, В;I, мА", "cp1251"),
        ("時間;電圧", "cp932"),
        ("Δt;Ω", "utf-16"),
    ],
)
def test_tiny_files_in_other_encodings_keep_their_headings(heading, encoding):
    for rows in (2, 3000):
        text = f"{heading}\n" + "".join(f"{i};{i % 7}\n" for i in range(rows))
        assert list(from_text(text, encoding)) == heading.split(";")


@pytest.mark.parametrize(
    ("heading", "encoding"), [("Długość;Siła", "cp1250"), ("시간;전압", "cp949")]
)
def test_any_other_encoding_can_be_named(heading, encoding):
    file = io.BytesIO(f"{heading}\n1;2\n3;5\n".encode(encoding))
    assert list(read(file, encoding=encoding)) == heading.split(";")


def test_a_file_opened_as_text_is_read():
    assert read(io.StringIO(TABLE)).to_numpy().tolist() == POINTS


@pytest.mark.parametrize("separator", [";", "\t"])
@pytest.mark.parametrize(
    "cell",
    [
        *["-1,234.5", "-1.234,5", "-1 234,5", "-1\xa0234,5", "-1\u202f234.5", "-1'234.5"],
        *["−1,2345E3", "-1.2345×10³", "-1,2345 x 10^3", "-12345*10^-1", "-12345·10⁻¹"],
        "\u200b-1234.5",
    ],
)
def test_numbers_are_read_however_they_are_spelled(cell, separator):
    table = from_text(f"{cell}{separator}1\n{cell}{separator}2\n")
    assert table.to_numpy().tolist() == [[-1234.5, 1], [-1234.5, 2]]


@pytest.mark.parametrize(
    ("text", "options", "x"),
    [
        ('x,y\n"1,5",2\n"2,25",3\n', {}, [1.5, 2.25]),
        ("x,y\n1.200,1\n2.400,3\n", {}, [1.2, 2.4]),
        ("x\ty\n1.200\t1\n2.400\t3\n", {}, [1.2, 2.4]),
        ("x\ty\n0,250\t1\n1,250\t3\n", {}, [0.25, 1.25]),
        ("x\ty\n1,250\t1.5\n2,500\t3\n", {}, [1250, 2500]),
        ("x;y\n1.200;1,5\n2.400;3\n", {"decimal": ","}, [1200, 2400]),
        ("x;y\n1.200;1,5\n2.400;3\n", {"decimal": "."}, [1.2, 2.4]),
        ("x;y\n1.5;1,5\n2.400;3\n", {}, [1.5, 2.4]),
        ("x\ty\n1,250\t1\n2,500\t3\n", {"decimal": ","}, [1.25, 2.5]),
        ("x\ty\n1,250\t1\n2,500\t3\n", {"decimal": "."}, [1250, 2500]),
        ("x\ty\n950.5\t0.5\n1,250\t0.6\n", {}, [950.5, 1250]),
        ("x\ty\n21.521\t0.5\n22,012\t0.6\n", {}, [21.521, "22,012"]),
    ],
)
def test_the_decimal_mark_comes_from_the_numbers_or_the_caller(text, options, x):
    assert from_text(text, **options)["x"].tolist() == x


@pytest.mark.parametrize("text", ["x\ty\n1,250\t1\n2,500\t3\n", "x;y\n1.200;1\n2.400;3\n"])
def test_an_ambiguous_mark_is_refused_with_the_way_to_settle_it(text):
    with pytest.raises(DataError, match=r'line 2 .*thousands.*decimal=",".*--decimal'):
        from_text(text)


@pytest.mark.parametrize("typo", ["1.2.3", "O.5", "<0.01", "2.5x", "oops"])
@pytest.mark.parametrize("heading", ["", "x,y\n"])
def test_a_typo_stays_in_its_place_in_any_row(typo, heading):
    for row in (0, 2, 4):
        for column in (0, 1):
            cells = [list(point) for point in POINTS]
            cells[row][column] = typo
            table = from_text(heading + "".join(f"{x},{y}\n" for x, y in cells))
            assert table.to_numpy().tolist() == cells


def test_a_first_row_of_failed_readings_is_not_a_heading():
    assert from_text("x,y,z\n0,ND,low\n1,2,3\n2,3,5\n")["y"].tolist() == ["ND", 2, 3]


@pytest.mark.parametrize("missing", ["", "NaN", "n/a", "NA", "-", "#N/A", "#DIV/0!"])
def test_missing_values_are_nan(missing):
    table = from_text(f"x,y\n{missing},1\n2,3\n4,7\n5,{missing}\n")
    np.testing.assert_array_equal(table, [[np.nan, 1], [2, 3], [4, 7], [5, np.nan]])


@pytest.mark.parametrize("separator", [",", ";", " "])
@pytest.mark.parametrize("label", ["2026-03-09 10:42:17", "2026-03-09T10:42", "9.3.2026", "#1"])
def test_times_and_labels_stay_text(label, separator):
    text = f"when,x,y\n{label},1,2.5\n{label},2,4\n".replace(",", separator)
    assert from_text(text).to_numpy().tolist() == [[label, 1, 2.5], [label, 2, 4]]


@pytest.mark.parametrize(
    "line",
    [
        "m:{},r:{}",
        "m = {}\tr = {}",
        "1500 m: {} r: {}",
        "10:42:17.250 -> m:{},r:{}",
        "10:42:17.250 -> {},{}",
    ],
)
def test_serial_monitor_lines_become_columns(line):
    table = from_text("Ready\nOffset: 12\n" + "\n".join(line.format(*point) for point in POINTS))
    assert table.iloc[:, -2:].to_numpy().tolist() == POINTS
    assert list(table.attrs["left_out"]) == [1, 2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("\n \n", "empty"),
        ("x,y\n", "No rows of numbers"),
        ("Dear Ann,\nno data today.\n", "No rows of numbers"),
        ("\x00\x01\x02\x03\x04\x05\x06" * 20, "binary"),
        ("x,y\n1,5,2,5\n2,3,5\n", "line 2 .*quotation marks"),
        ("x,y\n1 200,5\n2 400,7\n", "line 2 .*spaces out of numbers"),
        ("x y z\n1 2 3\n4 6\n7 8 9\n", "line 3 .*NaN"),
        ('x,y,note\n1,2,"\n3,4,"\n5,6,\n', "line 2 .*not closed"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(DataError, match=cause):
        from_text(text)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(DataError, match=r"Cannot open .*nowhere\.csv"):
        read(tmp_path / "nowhere.csv")


def test_an_unknown_decimal_mark_is_refused():
    with pytest.raises(DataError, match="decimal mark must be"):
        from_text(TABLE, decimal="comma")


@pytest.mark.parametrize("limit", ["reader.MAX_BYTES", "sheet.MAX_CELLS"])
def test_a_file_past_the_limit_is_refused(limit, monkeypatch):
    monkeypatch.setattr(f"bestline.tables.{limit}", 10)
    with pytest.raises(DataError, match="over the limit"):
        from_text(TABLE)


PIECES = [*'12,,;\t \n\n\n."#:=-x', "1.5", "2,5", "1e999", "NaN", "Mean", " g", "a:1 b:2", "1,2\n"]


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_gives_a_table_or_a_reason(text):
    try:
        table = from_text(text)
    except DataError:
        return
    assert len(table) and table.columns.is_unique and table.index.is_unique
    assert not set(table.index) & set(table.attrs["left_out"])
