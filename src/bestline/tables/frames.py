"""A table's cells as a DataFrame."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from bestline import units
from bestline.errors import DataError
from bestline.tables import headings, numerals
from bestline.tables.cells import Kind, Stored, kind
from bestline.tables.numerals import Amount
from bestline.tables.sheet import Row, Sheet
from bestline.tables.table import Table


class _LeftOut(dict[int, str]):
    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self  # pandas copies attrs at almost every step, and this can be long


@dataclass
class _Column:
    name: str
    lines: list[int]
    cells: list[str]
    amounts: list[Amount | None]  # None for a cell that is not one of the column's numbers
    bulk: bool  # whether its numbers in the rows' `more` are still to be added


def as_frame(sheet: Sheet, table: Table, decimal: str | None) -> pd.DataFrame:
    rows = table.rows
    own = range(max(len(row.cells) for row in rows)) if table.turned else table.place.columns
    columns = {j: _column(table, j, position) for position, j in enumerate(own, 1)}
    written = [
        [(line, a.numeral) for line, a in zip(c.lines, c.amounts, strict=True) if a]
        for c in columns.values()
    ]
    marks = numerals.decimal_marks(written, sheet.mark or decimal, sheet.separator)

    data: dict[str, Any] = {}
    errors: dict[str, Any] = {}
    decimals = {}
    for position, ((j, column), shown) in enumerate(zip(columns.items(), marks, strict=True), 1):
        name, mark = column.name, shown or sheet.mark or decimal or "."
        while name in data:
            name += f" #{position}"
        values = _values(column, mark, stated=bool(decimal))
        data[name] = _spread(values, rows, j) if column.bulk else values
        numbers = [a.numeral for a in column.amounts if a]
        places = [numerals.places(n, "." if isinstance(n, Stored) else mark) for n in numbers]
        if places:
            decimals[name] = max(0, *places)
        if any(a and a.error for a in column.amounts):
            written_errors = [a.error if a else "" for a in column.amounts]
            errors[name] = _errors(written_errors, mark)

    lines = np.concatenate([np.arange(row.line, row.last_line + 1) for row in rows])
    index = pd.Index(lines, name="column" if table.turned else "line")
    frame = pd.DataFrame(data | {f"± {name}": v for name, v in errors.items()}, index, copy=False)
    frame.attrs = {
        "sheet": sheet.name,
        "cells": str(table.place),
        "left_out": _left_out(sheet, table),
        "decimals": decimals,
    }
    return frame


def _column(table: Table, j: int, position: int) -> _Column:
    rows = table.rows
    lines, cells = [row.line for row in rows], [row[j] for row in rows]
    for line, cell in zip(lines, cells, strict=True):
        if cell.startswith("=") and j in table.columns:
            raise DataError(
                f"The formula {cell:.40} on line {line} has no stored value. Open the file in a "
                "spreadsheet program, recalculate it, and save it."
            )
    bulk = any(row.more[j].dtype == object for row in rows if row.more)
    kinds = [kind(cell) for cell in cells]
    numeric = kinds.count(Kind.NUMBER) + kinds.count(Kind.QUANTITY)
    labels = numeric + kinds.count(Kind.TYPO) < kinds.count(Kind.WORD) or not numeric
    if bulk and not labels:  # pandas left these as text, as it does "20 g"
        every = _spread(np.array(cells, object), rows, j)
        cells = [cell.strip() if isinstance(cell, str) else "" for cell in every]
        lines = [line for row in rows for line in range(row.line, row.last_line + 1)]
    amounts = [None if labels else numerals.amount(cell) for cell in cells]

    name = headings.name(table.heading, j)
    if not name.partition("(")[0]:
        name = f"column {position}{name}" if name[:1] == " " else name or f"column {position}"
    # Units are never converted, so among 220, 470 and 1k the 1k stays as text.
    suffixes = {a.unit for a in amounts if a and (a.unit or a.numeral.strip("0.,"))}
    if len(suffixes) == 1:
        name = headings.with_unit(name, suffixes.pop())
    else:
        amounts = [a if a and a.unit in ("", units.unit(name)) else None for a in amounts]
    return _Column(name, lines, cells, amounts, bulk=len(cells) == len(rows))


def _values(column: _Column, mark: str, stated: bool) -> np.ndarray:
    """Floats, with NaN for what is missing. Any other cell stays as text."""
    numbers = numerals.values([a.numeral if a else "" for a in column.amounts], mark, stated)
    values = [
        cell if math.isnan(number) and kind(cell) not in (Kind.EMPTY, Kind.MISSING) else number
        for cell, number in zip(column.cells, numbers, strict=True)
    ]
    return np.array(values, object if any(isinstance(v, str) for v in values) else float)


def _errors(written: list[str], mark: str) -> list[float | str]:
    """In 2 ± 0,1 only the uncertainty shows the decimal mark."""
    marks = ["," if "," in text and mark not in text else mark for text in written]
    return [numerals.value(text, each) for text, each in zip(written, marks, strict=True)]


def _spread(values: np.ndarray, rows: Sequence[Row], j: int) -> np.ndarray:
    """A value for each row, with column j of the rows' `more` put in between."""
    pieces, start = [], 0
    for i, row in enumerate(rows, 1):
        if row.more:
            pieces += [values[start:i], row.more[j]]
            start = i
    return np.concatenate([*pieces, values[start:]])


def _left_out(sheet: Sheet, table: Table) -> _LeftOut:
    used = table.turned.lines if table.turned else {row.line for row in table.heading + table.rows}
    lines: dict[int, str] = {}
    for row in [*sheet.rows, *sheet.hidden]:
        if row.line not in used:
            lines.update(enumerate(row.text.split("\n"), row.line))
            lines.update(dict.fromkeys(range(row.line + 1, row.last_line + 1), "…"))
    return _LeftOut(sorted(lines.items()))
