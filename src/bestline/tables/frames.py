"""A table's cells as a DataFrame."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd

from bestline import units
from bestline.errors import DataError
from bestline.tables import headings, numerals
from bestline.tables.cells import Kind, Stored, kind
from bestline.tables.sheet import Row, Sheet
from bestline.tables.table import Table

CODES = {-999, -999.9, -9999, -99999, 9999, 99999, 9.9e37, -9.9e37, 9.91e37}
Amounts = list[numerals.Amount | None]  # None for a cell that is not one of its column's numbers


class _LeftOut(dict[int, str]):
    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self  # pandas copies attrs at almost every step, and this can be long


def as_frame(sheet: Sheet, table: Table, decimal: str | None, exact: bool) -> pd.DataFrame:
    rows = table.rows
    own = range(max(len(row.cells) for row in rows)) if table.turned else table.place.columns
    amounts = {j: _amounts(table, j) for j in own}
    written = [
        [(row.line, a.numeral) for row, a in zip(rows, amounts[j], strict=True) if a] for j in own
    ]
    marks = numerals.decimal_marks(written, sheet.mark or decimal, sheet.separator)

    data: dict[str, Any] = {}
    errors: dict[str, Any] = {}
    decimals = {}
    for position, (j, shown) in enumerate(zip(own, marks, strict=True), 1):
        name, found = _in_one_unit(headings.name(table.heading, j), position, amounts[j])
        while name in data:
            name += f" #{position}"
        mark = shown or sheet.mark or decimal or "."
        values = _spread(_values([row[j] for row in rows], found, mark, bool(decimal)), rows, j)
        data[name] = values if exact else _with_codes_as_text(values)
        numbers = [a.numeral for a in found if a]
        places = [numerals.places(n, "." if isinstance(n, Stored) else mark) for n in numbers]
        if places:
            decimals[name] = max(0, *places)
        if any(a and a.error for a in found):
            uncertain = [_error(a.error if a else "", mark) for a in found]
            errors[f"± {name}"] = _spread(np.array(uncertain), rows, None)

    lines = np.concatenate([np.arange(row.line, row.last_line + 1) for row in rows])
    index = pd.Index(lines, name="column" if table.turned else "line")
    frame = pd.DataFrame(data | errors, index, copy=False)
    frame.attrs = {
        "sheet": sheet.name,
        "cells": str(table.place),
        "left_out": _left_out(sheet, table),
        "decimals": decimals,
    }
    return frame


def _amounts(table: Table, j: int) -> Amounts:
    for row in table.rows:
        if row[j].startswith("=") and j in table.columns:
            raise DataError(
                f"The formula {row[j]:.40} on line {row.line} has no stored value. Open the file "
                "in a spreadsheet program, recalculate it, and save it."
            )
    kinds = Counter(kind(row[j]) for row in table.rows)
    labels = kinds[Kind.NUMBER] + kinds[Kind.QUANTITY] + kinds[Kind.TYPO] < kinds[Kind.WORD]
    return [None if labels else numerals.amount(row[j]) for row in table.rows]


def _in_one_unit(name: str, position: int, amounts: Amounts) -> tuple[str, Amounts]:
    """Units are never converted, so among 220, 470 and 1k the 1k stays as text."""
    if not name or name.startswith(" ("):
        name = f"column {position}{name}"
    suffixes = {a.unit for a in amounts if a and (a.unit or a.numeral.strip("0.,"))}
    if len(suffixes) == 1:
        return headings.with_unit(name, suffixes.pop()), amounts
    return name, [a if a and a.unit in ("", units.unit(name)) else None for a in amounts]


def _values(cells: list[str], amounts: Amounts, mark: str, stated: bool) -> np.ndarray:
    """Floats, with NaN for what is missing. Any other cell stays as text."""
    numbers = numerals.values([a.numeral if a else "" for a in amounts], mark, stated)
    values = [
        cell if math.isnan(number) and kind(cell) not in (Kind.EMPTY, Kind.MISSING) else number
        for cell, number in zip(cells, numbers, strict=True)
    ]
    return np.array(values, object if any(isinstance(v, str) for v in values) else float)


def _with_codes_as_text(values: np.ndarray) -> np.ndarray:
    """A code for a failed reading is no number, if it is far beyond all the others."""
    if values.dtype != float or not {np.fmin.reduce(values), np.fmax.reduce(values)} & CODES:
        return values
    coded = np.isin(values, list(CODES))
    largest = np.fmax.reduce(abs(values[~coded]), initial=0)
    if coded.all() or abs(values[coded]).min() < 5 * largest:
        return values
    cells = values.astype(object)
    cells[coded] = [f"{code:g}" for code in values[coded]]
    return cells


def _error(numeral: str, mark: str) -> float:
    """In 2 ± 0,1 only the uncertainty shows the decimal mark."""
    return numerals.value(numeral, "," if "," in numeral and mark not in numeral else mark)


def _spread(values: np.ndarray, rows: Sequence[Row], j: int | None) -> np.ndarray:
    """A value for each row, with column j of the rows' `more`, or else NaN, put in between."""
    pieces, start = [], 0
    for i, row in enumerate(rows, 1):
        if row.more:
            pieces += [
                values[start:i],
                np.full(len(row.more[0]), np.nan) if j is None else row.more[j],
            ]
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
