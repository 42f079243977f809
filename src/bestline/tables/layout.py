"""Where on a sheet are the tables?

A *reading* is a row with two or more figures. A sheet is cut into strips at its empty columns, and
each strip into blocks of readings at its titles. Each block that is more than an instrument's
settings is a table. Where a table can be taken two ways, both are offered.
"""

import re
from dataclasses import replace
from functools import reduce
from itertools import groupby, pairwise, zip_longest

from bestline.tables.cells import NUMERAL, Kind, kind
from bestline.tables.sheet import Rectangle, Row, Sheet, filled
from bestline.tables.table import Table, as_table, readings

_COMMENTED_OUT = re.compile(rf"\W*{NUMERAL}[\s,;|#]+{NUMERAL}([\s,;|#].*)?")


def find_tables(sheet: Sheet, cells: Rectangle | None) -> list[Table]:
    """From the top down, and then the other ways to take them. `cells` can hold only one."""
    if cells:
        rows = filled([row for row in sheet.rows if row.line in cells.lines], cells.columns)
        rows = _with_worded_headings(rows)
        tables = [as_table(rows[:i], rows[i:], sheet, exact=True) for i in readings(rows)[:1]]
    else:
        rows = _with_worded_headings(_without_comments(sheet.rows))
        tables = [table for strip in _strips(rows) for table in _tables(strip, sheet)]
        tables = _side_by_side(_without_settings(tables))
    return tables + [other for table in tables for other in table.others]


def _without_comments(rows: list[Row]) -> list[Row]:
    """Drop the readings that are commented out, and take other comments as words."""
    marked = {row for row in rows if 0 in row.words and row[0].startswith(("#", "%", "//"))}
    if not any(0 in row.figures for row in rows if row not in marked and len(row.figures) > 1):
        marked = {row for row in marked if not re.fullmatch(r"#\d+", row[0])}  # a sample's label
    kept = [row for row in rows if row not in marked or not _COMMENTED_OUT.fullmatch(row.text)]
    return [row.as_words() if row in marked else row for row in kept]


def _with_worded_headings(rows: list[Row]) -> list[Row]:
    """In "t, 20 °C" above plain numbers, 20 °C is a heading. "10 g, 2 cm" is a reading."""
    rows = list(rows)
    for i, (row, below) in enumerate(pairwise(rows)):
        pairs = {(kind(row[j]), kind(below[j])) for j in row.figures}
        if pairs == {(Kind.QUANTITY, Kind.NUMBER)} and (row.words or row.figures != below.figures):
            rows[i] = row.as_words()
    return rows


def _strips(rows: list[Row]) -> list[list[Row]]:
    """The rows in strips, cut at each empty column that has a table on both sides."""
    readings = {(row.figures, row.words) for row in rows if len(row.figures) > 1}
    numeric = frozenset().union(*(figures for figures, _ in readings))
    used = numeric.union(*(words for _, words in readings))
    cuts = [0]
    for j in sorted(used):
        left, right = {k for k in numeric if cuts[-1] <= k < j}, {k for k in numeric if k >= j}
        if j - 1 not in used and len(left) > 1 and len(right) > 1:
            cuts.append(j)
    if len(cuts) == 1:
        return [rows]
    width = max(len(row.cells) for row in rows)
    return [filled(rows, range(left, right)) for left, right in pairwise([*cuts, width])]


def _tables(rows: list[Row], sheet: Sheet) -> list[Table]:
    tables, end = [], 0
    for start in readings(rows):
        if start < end:
            continue
        repeats = [row.cells for row in rows[max(start - 3, 0) : start] if not row.figures]
        repeats = [cells for cells in repeats if sum(map(bool, cells)) > 1]
        block, end = [rows[start]], start + 1
        while end < len(rows):
            row, below = rows[end], rows[end + 1 : end + 2]
            if row.cells not in repeats:
                above_a_heading = any(each.cells in repeats for each in below)
                short = len(row.figures) < len(block[0].figures)
                if _interrupts(row, block) or (above_a_heading and short):
                    break
                block.append(row)
            end += 1
        tables.append(as_table(rows[max(start - 50, 0) : start], block, sheet, exact=False))
    return tables


def _interrupts(row: Row, block: list[Row]) -> bool:
    """Is this a title, a new heading, or the start of other numbers?"""
    first = block[0]
    last = next((r for r in reversed(block) if len(r.figures) > 1), first)
    if row.figures == last.figures:
        return False
    always, ever = first.figures & last.figures, first.figures | last.figures
    in_other_columns = len(row.figures & ever) < min(2, len(row.figures))
    if in_other_columns:
        return row.after_gap or bool(row.figures & first.words) or row.label in always
    if not row.figures:
        # A note to the right is no title, and nor is the label of a reading that is missing.
        missing = row.label in last.words and (
            row[row.label] == last[row.label] or any(kind(row[j]) is Kind.MISSING for j in ever)
        )
        to_the_left = any(j <= max(ever) for j in row.words)
        return to_the_left and not missing
    if row.label in always:  # "oops" for one number is a typo, but "Run 2 at 20 C" is a title
        return row.after_gap or not always - {row.label} <= row.figures <= ever
    return row.after_gap and sum(map(bool, row.cells)) == 1  # a number alone, such as a year


def _without_settings(tables: list[Table]) -> list[Table]:
    """Settings are a few labelled numbers, or one row of numbers that stands apart above."""

    def labelled(table: Table) -> bool:
        unlike_a_table = not table.heading or len(table.rows) < 3
        return unlike_a_table and all(row.label is not None for row in table.rows)

    def settings(table: Table, main: Table) -> bool:
        if labelled(table):
            return table.columns != main.columns
        (row, *others), below = table.rows, main.heading[:1]
        apart = not table.heading or any(each.after_gap for each in [*below, main.title or row])
        return not others and bool(below) and row.line < below[0].line and apart

    if not tables:
        return []
    main = max(tables, key=lambda table: (not labelled(table), len(table.rows)))
    return [table for table in tables if table is main or not settings(table, main)]


def _side_by_side(tables: list[Table]) -> list[Table]:
    """Tables that begin on the same line become one, so that any two columns can be fitted."""

    def top(table: Table) -> tuple[int, int]:
        return table.place.lines[0], table.place.columns[0] if table.turned else -1

    return [reduce(_beside, level) for _, level in groupby(sorted(tables, key=top), top)]


def _beside(left: Table, right: Table) -> Table:
    heading = [_merge(*pair) for pair in zip_longest(left.heading, right.heading)]
    lefts, rights = ({row.line: row for row in table.rows} for table in (left, right))
    rows = [_merge(lefts.get(line), rights.get(line)) for line in sorted(lefts | rights)]
    others = [_beside(other, replace(right, others=[])) for other in left.others]
    others += [_beside(replace(left, others=[]), other) for other in right.others]
    doubt, note = f"{left.doubt} {right.doubt}".strip(), "; ".join({left.note, right.note} - {""})
    return Table(heading, rows, left.columns | right.columns, left.title, None, doubt, note, others)


def _merge(*pair: Row | None) -> Row:
    rows = [row for row in pair if row]
    cells = [max(both) for both in zip_longest(*(row.cells for row in rows), fillvalue="")]
    return replace(rows[0], cells=cells)
