"""`read` on workbooks, written here by other libraries and passed without a file name."""

import io
from datetime import datetime, time
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
import xlwt

from bestline import DataError, elapsed, read

SAVED = Path(__file__).parent / "cases" / "libreoffice"
ROWS = [
    ["Spring", None, None],
    [None, None, None],
    [None, "Mass", "Stretch"],
    [None, "g", "cm"],
    [None, 50, 1.125],
    [None, 100, 2.375],
    [None, 150, 3.625],
    ["Mean", 100, 2.375],
]


def workbook(engine="openpyxl", **sheets):
    file = io.BytesIO()
    if engine == "xlwt":
        book = xlwt.Workbook()
        for name, rows in sheets.items():
            page = book.add_sheet(name)
            for i, row in enumerate(rows):
                for j, cell in enumerate(row):
                    page.write(i, j, cell)
        book.save(file)
    else:
        with pd.ExcelWriter(file, engine=engine) as writer:
            for name, rows in sheets.items():
                pd.DataFrame(rows).to_excel(writer, sheet_name=name, header=False, index=False)
    return io.BytesIO(file.getvalue())


@pytest.mark.parametrize("engine", ["openpyxl", "xlwt", "odf"])
def test_each_kind_of_workbook_gives_its_table_by_row_number(engine):
    table = read(workbook(engine, data=ROWS))
    assert table.to_dict() == {
        "Mass (g)": {5: 50, 6: 100, 7: 150},
        "Stretch (cm)": {5: 1.125, 6: 2.375, 7: 3.625},
    }
    assert list(table.attrs["left_out"]) == [1, 8]


@pytest.mark.parametrize("decimal", [None, ","])
def test_numbers_stored_as_text_are_read_and_true_numbers_are_untouched(decimal):
    rows = [["x", "y"], [1.125, "2,5"], ["2,5", 1.375], [3.125, "O.5"]]
    table = read(workbook(data=rows), decimal=decimal)
    assert table.to_numpy().tolist() == [[1.125, 2.5], [2.5, 1.375], [3.125, "O.5"]]


def test_dates_stay_text():
    rows = [["when", "x", "y"], [datetime(2026, 3, 9, 10), 1, 2], [datetime(2026, 3, 9, 11), 2, 5]]
    assert read(workbook(data=rows))["when"].iloc[0] == "2026-03-09 10:00:00"


@pytest.mark.parametrize("sheet", [1, "data"])
def test_a_sheet_is_chosen_by_position_or_name(sheet):
    assert len(read(workbook(notes=[], data=ROWS), sheet=sheet)) == 3


@pytest.mark.parametrize("sheet", [0, 2, "results"])
@pytest.mark.parametrize("notes", [[], [["See the next sheet"]]])
def test_an_unknown_sheet_or_one_without_data_lists_the_sheets(sheet, notes):
    with pytest.raises(DataError, match="'notes', 'data'"):
        read(workbook(notes=notes, data=ROWS), sheet=sheet)


def test_a_damaged_workbook_is_refused():
    with pytest.raises(DataError, match="cannot be opened as a workbook"):
        read(io.BytesIO(workbook(data=ROWS).read(900)))


# Saved by LibreOffice 7.4. A hidden sheet comes first. The second has a merged title, per cents
# that are merged in pairs, formulas, times, dates, a hidden row and a mean.
@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_workbook_means_what_it_shows(suffix):
    table = read(SAVED / f"sugar.{suffix}")
    assert table["Strength (%)"].tolist() == [7, 7, 14, 14, 29, 29]
    assert table["Angle (°)"].tolist() == [2.1, 2.4, 3.9, 4.2, 8.0, 8.3]
    assert table["Twice"].tolist() == [4.2, 4.8, 7.8, 8.4, 16.0, 16.6]
    assert elapsed(table["Clock"]).tolist() == [0, 60, 120, 180, 240, 300]
    assert elapsed(table["Day"]).tolist() == [0, 1, 2, 3, 4, 5]
    assert (table.attrs["sheet"], table.attrs["cells"]) == ("Today", "A3:E9")
    assert list(table.attrs["left_out"]) == [1, 10, 11]
    assert table.attrs["decimals"]["Angle (°)"] == 2
    assert read(SAVED / f"sugar.{suffix}", sheet="Old")["y"].tolist() == [5, 6, 8]


def test_the_same_sheet_saved_as_text_gives_what_the_text_shows():
    table = read(SAVED / "sugar-Today.csv")
    assert table["Strength (%)"].dropna().tolist() == [7, 14, 29, 50]
    assert table["Angle (°)"].tolist() == [2.1, 2.4, 3.9, 4.2, 8.0, 8.3, 99]


def test_a_formula_that_was_never_worked_out_says_to_recalculate():
    with pytest.raises(DataError, match=r"=A3\*2 on line 3 .* recalculate"):
        read(workbook(data=[["x", "y"], [1, 2], [2, "=A3*2"], [3, 6]]))


def test_a_workbook_that_unpacks_to_too_much_is_refused_unopened(monkeypatch):
    monkeypatch.setattr("bestline.tables.workbooks.MAX_UNPACKED", 1000)
    with pytest.raises(DataError, match="over the limit"):
        read(workbook(data=ROWS))


def test_a_time_has_only_the_parts_that_are_shown():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["t", "y"], [time(0, 30), 2], [time(1, 0), 4], [time(2, 15), 9]]:
        book.active.append(row)
        book.active.cell(book.active.max_row, 1).number_format = "h:mm"
    book.save(file)
    assert elapsed(read(io.BytesIO(file.getvalue()))["t"], "m:ss").tolist() == [0, 30, 105]
