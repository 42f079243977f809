"""The class list, as a spreadsheet, Canvas or Moodle saves it. For marking and for the hub."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

import chardet

from bestline import DataError

# The first of these columns that is filled in gives the IDs. Moodle often leaves ID number empty.
ID_HEADINGS = ("id", "student id", "studentid", "id number", "username", "email address")
NAME_HEADINGS = ("name", "full name", "student", "first name", "last name", "surname")
ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._@-]{0,63}")
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "cp1250", "cp1251", "cp1252"]

Rows = list[tuple[int, list[str]]]  # each with its line number


def read_class_list(path: Path, enrolled: Iterable[str] = ()) -> dict[str, str]:
    """Each student's name, by ID. `enrolled` are the IDs that the class already has."""
    headings, rows = _table(path)
    records = [(line, row, dict(zip(headings, row, strict=False))) for line, row in rows]
    filled = [h for h in ID_HEADINGS if any(cells.get(h) for *_, cells in records)]
    if not filled:
        raise DataError(f"{path} lists no students' IDs.")

    students: dict[str, str] = {}
    spellings, lines = {_loosely(student): student for student in enrolled}, {}
    for line, row, cells in records:
        student = cells.get(filled[0], "")
        key, where = _loosely(student), f"{path}, line {line}"
        if any(row[len(headings) :]) and headings[0] != filled[0]:
            raise DataError(f"{where} has more cells than there are headings. Quote the name.")
        if not ID.fullmatch(student):
            raise DataError(
                f"{where}: {student!r} in the column '{filled[0]}' is not an ID. Use 1 to 64 of "
                "A-Z, 0-9 and . _ - @, beginning with a letter or a digit."
            )
        if key in lines:
            raise DataError(f"{where}: the ID {student} repeats the one on line {lines[key]}.")
        if spellings.get(key, student) != student:
            raise DataError(
                f"{where}: the ID {student} was {spellings[key]} before. Spell it as it was, or "
                "it would count as another student."
            )
        lines[key] = line
        names = [cells[h] for h in NAME_HEADINGS if cells.get(h)]
        students[student] = " ".join(names)
    return students


def _table(path: Path) -> tuple[list[str], Rows]:
    """The first line with an ID heading, in lower case, and the students' rows below it."""
    lines = io.StringIO(_text(path), newline=None).readlines()
    for top, line in enumerate(lines):
        for separator in ",;\t":
            if any(_heading(cell) in ID_HEADINGS for cell in line.split(separator)):
                (_, headings), *rows = _rows(path, lines, top, separator)
                return [_heading(cell) for cell in headings], _without_canvas_extras(rows)
    raise DataError(f"{path} has no column headed id. Add that heading, and save it as CSV.")


def _rows(path: Path, lines: list[str], top: int, separator: str) -> Rows:
    reader = csv.reader(lines[top:], delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = [(top + reader.line_num, [" ".join(c.split()) for c in row]) for row in reader]
    except csv.Error:
        raise DataError(f"{path} has a stray quotation mark.") from None
    return [(line, row) for line, row in rows if any(row)]


def _without_canvas_extras(rows: Rows) -> Rows:
    """Canvas has up to two rows about the assignments, and a student for teachers to try out."""
    first_cells = [row[0] for _, row in rows[:2]]
    if first_cells == ["", "Points Possible"]:
        rows = rows[1:]
    extras = ("Points Possible", "Student, Test", "Test Student")
    return [(line, row) for line, row in rows if row[0] not in extras]


def _heading(cell: str) -> str:
    return " ".join(cell.lower().replace("_", " ").replace('"', "").split())


def _loosely(student: str) -> str:
    """Spreadsheets drop leading zeros, and some disks ignore case."""
    return student.lower().lstrip("0")


def _text(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise DataError(f"Cannot open the class list {path}: {error.strerror}.") from None
    encoding = chardet.detect(data, include_encodings=ENCODINGS)["encoding"]
    if encoding is None or data.startswith(b"PK\x03\x04"):
        raise DataError(f"{path} is not a text file. Save the class list as CSV UTF-8.")
    return re.sub(r"[\x00-\x08\x0e-\x1f]", "", data.decode(encoding, "replace"))
