"""The grades, as a workbook and as CSV. In both, text stays text."""

import csv
from pathlib import Path

from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.worksheet.worksheet import Worksheet

from marking.results import Result, mistakes

SUMMARY = ["id", "name", "status", "late", "automatic", "written", "total", "out_of"]
Table = list[list[str | float | None]]


def write_sheets(stem: Path, results: list[Result], exercises: dict[str, float]) -> None:
    headings = [f"{name} (of {marks:g})" for name, marks in exercises.items()]
    table: Table = [[*SUMMARY, *headings, "notes"]]
    for result in results:
        summary = [getattr(result, column) for column in SUMMARY]
        table.append([*summary, *map(result.marks.get, exercises), "; ".join(result.notes)])

    workbook = Workbook()
    _fill(workbook.active, table)
    workbook.active.title = "Grades"
    _fill(
        workbook.create_sheet("Mistakes"), [["students", "exercise", "mistake"], *mistakes(results)]
    )
    workbook.save(stem.with_suffix(".xlsx"))
    with stem.with_suffix(".csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(map(_for_csv, row) for row in table)


def printable(text: str) -> str:
    """Students' text can hold control codes, which a workbook refuses and a terminal obeys."""
    return "".join(c if c.isprintable() else " " for c in text)


def _fill(sheet: Worksheet, table: Table) -> None:
    for row in table:
        sheet.append([printable(value) if isinstance(value, str) else value for value in row])
    for column in sheet.columns:
        texts = [cell for cell in column if isinstance(cell.value, str)]
        for cell in texts:
            cell.data_type, cell.number_format = "s", "@"  # or 007 is 7, and =A1 a formula
        column[0].font = Font(bold=True)
        width = max(len(cell.value) for cell in texts)
        sheet.column_dimensions[column[0].column_letter].width = min(width + 2, 100)
    sheet.freeze_panes = "B2"


def _for_csv(value: str | float | None) -> str | None:
    if isinstance(value, str):
        return f"'{value}" if value.startswith(("=", "+", "-", "@")) else value
    return None if value is None else f"{value:g}"
