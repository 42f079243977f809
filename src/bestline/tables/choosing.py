"""Take the one table that a sheet plainly holds, or the one asked for. Otherwise ask."""

import re
from dataclasses import replace
from itertools import pairwise
from statistics import mode

from bestline.errors import DataError, Question
from bestline.tables import headings, totals
from bestline.tables.sheet import Row, Sheet, which_sheet
from bestline.tables.table import Table

MOST_LISTED = 30
_NOTES = re.compile("(note|comment|remark)s?$", re.IGNORECASE)


def choose(sheet: Sheet, tables: list[Table], wanted: int | str | None) -> Table:
    if not tables:
        raise _no_table(sheet)
    if wanted is None and len(tables) > 1:
        raise Question(_why_ask(tables), "table", choices(tables, MOST_LISTED))
    if wanted == "all" and (parts := _joinable(tables)):
        rows = [row for part in parts for row in part.rows]
        sure, doubtful = totals.sort_out(rows, parts[0].columns)  # a mean of them all may end it
        return replace(parts[0], rows=sure + doubtful)
    if wanted == "all":
        problem = "No two tables have the same columns, so they cannot be joined."
        raise Question(problem, "table", choices(tables, MOST_LISTED))
    if wanted == 0 or str(wanted or 1) not in map(str, range(1, len(tables) + 1)):
        raise Question(f"There is no table {wanted!r}.", "table", choices(tables, MOST_LISTED))
    return tables[int(wanted or 1) - 1]


def choices(tables: list[Table], most: int) -> dict[str, str]:
    """What each value of `table` would read."""
    listed = {str(number): _describe(table) for number, table in enumerate(tables[:most], 1)}
    if len(parts := _joinable(tables)) > 1:
        listed["all"] = f"joins the {len(parts)} tables that have the same columns"
    return listed


def _describe(table: Table) -> str:
    count = sum(row.last_line + 1 - row.line for row in table.rows)
    names = ", ".join(filter(None, _names(table)))[:60]
    above = table.title.cells if table.title and not table.title.figures else []
    title = f"under {' '.join(filter(None, above))[:40]!r}" if above else ""
    parts = [f"{table.place}, {count:,} row{'' if count == 1 else 's'}", title, names, table.note]
    return "; ".join(filter(None, parts))


def _names(table: Table) -> list[str]:
    return [headings.name(table.heading, j) for j in sorted(table.columns)]


def _separate(tables: list[Table]) -> list[Table]:
    """Without those that are only another way to take one of them."""
    return tables[: len(tables) - sum(len(table.others) for table in tables)]


def _why_ask(tables: list[Table]) -> str:
    separate = _separate(tables)
    reasons = [table.doubt for table in separate if table.doubt][:3]
    if len(separate) > 1:
        starts = ", ".join(str(table.place.lines[0]) for table in separate[:MOST_LISTED])
        reasons.insert(0, f"There are {len(separate)} tables, which begin on lines {starts}.")
    return " ".join(reasons)


def _joinable(tables: list[Table]) -> list[Table]:
    """The first two or more that share their columns, or the only one."""
    separate = _separate(tables)
    for i, first in enumerate(separate[:MOST_LISTED]):
        parts = [first, *(later for later in separate[i + 1 :] if _continues(first, later))]
        if len(parts) > 1 or len(separate) == 1:
            return parts
    return []


def _continues(first: Table, later: Table) -> bool:
    if later.columns != first.columns or first.turned or later.turned:
        return False
    if not later.heading or _names(later) == _names(first):
        return True
    # A remark such as "oops, redo this" has cells too, but it is not spaced as the heading is.
    return ", " in later.heading[0].text and ", " not in (first.heading + first.rows)[0].text


def _no_table(sheet: Sheet) -> DataError:
    if len(sheet.names) > 1:
        return which_sheet(f"The workbook has no rows of numbers on {sheet.name!r}.", sheet.names)
    if not sheet.rows:
        return DataError("The file is empty: save or export it again.")
    return DataError(
        "No rows of numbers were found: check that these are the right file and cells, and that "
        "each number has a cell of its own."
    )


def check_widths(sheet: Sheet, table: Table, exact: bool) -> None:
    """Refuse a line of a text file whose numbers may have slipped into the wrong columns."""
    if not sheet.separator or table.turned:
        return
    cells = {row.line: row.cells for row in sheet.rows}  # before any were cut away
    usual = mode(len(cells[row.line]) for row in table.rows)
    top = table.heading[0] if table.heading else None
    if not top and table.title and re.fullmatch(r"[^\s\d]+,[^\s\d]+", table.title.text.strip()):
        top = table.title  # "x,y" above "1 200,5"
    width = len(cells[top.line]) if top else usual
    notes = {j for j in table.columns if _NOTES.match(headings.name(table.heading, j))}
    expected, noted = table.columns - notes, bool(notes)
    for row in table.rows:
        count = len(cells[row.line])
        too_few = sheet.separator == " " and count < min(width, max(table.columns) + 1)
        too_many = max(row.figures, default=0) >= width
        if sheet.separator == "," and row.figures - expected:
            too_many = too_many or _split_at_a_comma(row, table, wider=count > usual or noted)
        if too_few or (too_many and not exact):
            advice = {
                " ": "Write NaN for a missing value, and take any spaces out of numbers.",
                ",": "Put quotation marks around any number with a comma in it.",
            }.get(sheet.separator, "Give each column one heading.")
            way_out = "" if too_few else f" If the line is right, give the cells: {table.place}."
            raise DataError(
                f"The numbers on line {row.line} do not line up with the "
                f"{'heading' if top else 'others'}: {row.text[:60]!r}. {advice}{way_out}"
            )


def _split_at_a_comma(row: Row, table: Table, wider: bool) -> bool:
    """Could two of its cells be the halves of one number, such as 3,9?"""
    for j, (left, right) in enumerate(pairwise(row.cells)):
        if j in table.columns and left.lstrip("-").isdigit() and right.isdigit():
            others = table.rows[:30]
            if wider or 2 * sum("." in other[j] for other in others) > len(others):
                return True
    return False
