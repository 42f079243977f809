"""From one block of readings to a table: its heading, its rows, and any other way to take it."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from bestline.tables import headings, totals
from bestline.tables.numerals import roughly
from bestline.tables.sheet import Rectangle, Row, Sheet, filled


@dataclass(frozen=True)
class Table:
    heading: list[Row]
    rows: list[Row]
    columns: frozenset[int]  # those in which most rows have a figure
    title: Row | None = None  # the row above, which may be what cut it off from the table before
    turned: Rectangle | None = None  # its place, if it was typed in rows. `Row.line` is a column
    doubt: str = ""
    note: str = ""  # how this table settles the doubt
    others: list["Table"] = field(default_factory=list)  # the other ways to settle it

    @property
    def place(self) -> Rectangle:
        if self.turned:
            return self.turned
        rows = self.heading + self.rows
        used = frozenset().union(*(row.figures | row.words for row in rows))
        lines = range(rows[0].line, rows[-1].last_line + 1)
        return Rectangle(lines, range(min(used), max(used) + 1))


def readings(rows: list[Row]) -> list[int]:
    """Where the rows with two or more figures are. In a file of one column, one is enough."""
    several = [i for i, row in enumerate(rows) if len(row.figures) > 1]
    single = [i for i, row in enumerate(rows) if len(row.figures) == 1 and not row.words]
    if len(several) > 1 or (several and len(single) < 5):
        return several
    return [i for i, row in enumerate(rows) if row.figures]


def as_table(above: list[Row], block: list[Row], sheet: Sheet, exact: bool) -> Table:
    """An `exact` table keeps all its rows, whatever they look like."""
    counts = Counter(j for row in block for j in row.figures)
    columns = frozenset(j for j in counts if 2 * counts[j] >= max(counts.values()))
    if len(columns) < 2:
        columns = frozenset(counts)
    labels = block[0].words
    rows = [
        row for row in block if row.figures & columns or len(row.figures) > 1 or row.words & labels
    ]
    while above and not rows[0].after_gap and _is_faulty_reading(above, columns):
        rows.insert(0, above.pop())
    heading = headings.find_heading(above, block[0], columns, loose=sheet.separator == " ")
    headed_lines = {row.line for row in heading}
    title = next((row for row in reversed(above) if row.line not in headed_lines), None)
    table = Table(heading, rows, columns, title)

    if not heading and 1 < len(rows) < len(columns):
        if len(rows) == 2 or all(row.label is not None for row in rows):
            return _turned(table, exact)
        if len(columns) >= 2 * len(rows):
            doubt = f"The numbers from line {rows[0].line} on may be typed in rows."
            ways = {"a line is a reading": table, "a line is a quantity": _turned(table, exact)}
            return _either(doubt, ways)
    if not exact:
        table = _without_totals(table, sheet)
    if not heading and len(table.rows) > 2 and _like_a_heading(table):
        line = f"line {rows[0].line}"
        headed = replace(table, heading=table.rows[:1], rows=table.rows[1:])
        doubt = f"Line {rows[0].line} may be a heading or a reading."
        return _either(doubt, {f"{line} is the heading": headed, f"{line} is a reading": table})
    return table


def _either(doubt: str, ways: dict[str, Table]) -> Table:
    (one_note, one), (other_note, other) = ways.items()
    others = [replace(other, note=other_note, others=[]), *one.others]
    return replace(one, doubt=f"{doubt} {one.doubt}".strip(), note=one_note, others=others)


def _is_faulty_reading(above: list[Row], columns: frozenset[int]) -> bool:
    """Is the last of these rows a reading with a gap or a typo, and no title, unit or setting?"""
    row, before = above[-1], above[-2:-1]
    if not row.figures & columns or len(row.figures) > 1:
        return False
    if len(row.cells) <= max(columns):  # such as "10 2.1", typed without its comma
        return not row.after_gap and any(headings.could_name(r, columns) for r in before)
    units = any(headings.is_units(row, names, columns) for names in before)
    settings = row.label in columns and any(r.figures & columns for r in before)
    return not (units or settings or headings.could_name(row, columns))


def _without_totals(table: Table, sheet: Sheet) -> Table:
    first, *rest = rows = table.rows
    on_top: list[Row] = []  # a mean, or the resolution, may stand above the readings as well
    if totals.is_named(first) and rest:
        sure, on_top = totals.sort_out([*rest, first], table.columns)
        rows = rows if first in sure else rest
    sure, doubtful = totals.sort_out(rows, table.columns)
    why = "could be a measurement, or the mean or another summary of the others"
    if len(sure) > 2 and sure[-1].line == sheet.unfinished and totals.cut_short(sure):
        sure, doubtful, why = sure[:-1], sure[-1:], "may have been cut short"
    above = [first] if first in on_top else []
    if not (sure and any(len(row.figures) > 1 for row in above + doubtful)):
        return replace(table, rows=sure or table.rows)
    line = (above + doubtful)[0].line
    without, within = replace(table, rows=sure), replace(table, rows=above + sure + doubtful)
    ways = {f"line {line} is left out": without, f"line {line} is a reading": within}
    return _either(f"Line {line} {why}.", ways)


def _like_a_heading(table: Table) -> bool:
    """Could the first row be a heading such as "time, 10, 20" or "Sample, 260, 280"?"""
    first, *rest = table.rows[:30]
    if len(first.figures) < 2:
        return False
    if min(table.columns) not in first.figures:
        return True
    if not all(first[j].isdecimal() and float(first[j]) for j in first.figures):
        return False
    if first.label is not None:  # a label like the others, as A is like B and C, is no heading
        return {len(row[first.label]) for row in rest} != {len(first[first.label])}
    return all(_stands_out(float(first[j]), [row[j] for row in rest]) for j in first.figures)


def _stands_out(whole_number: float, below: list[str]) -> bool:
    """Is it above nothing but fractions, or far outside the others' range?"""
    numbers, decimals = zip(*map(roughly, below), strict=True)
    reach = 2 * (max(numbers) - min(numbers))
    return all(decimals) or not min(numbers) - reach <= whole_number <= max(numbers) + reach


def _turned(table: Table, exact: bool) -> Table:
    columns = zip_longest(*(row.cells for row in table.rows), fillvalue="")
    rows = filled([Row(j, cells) for j, cells in enumerate(columns, 1)])
    start = readings(rows)[0]
    turned = as_table(rows[:start], rows[start:], Sheet(rows), exact)
    others = [replace(other, turned=table.place) for other in turned.others]
    doubt = turned.doubt.replace("Line", "Column")
    return replace(turned, title=table.title, turned=table.place, doubt=doubt, others=others)
