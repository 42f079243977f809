"""Which columns of a user's table to fit."""

import re

import pandas as pd

from bestline import units
from bestline.course import formulas
from bestline.course.formulas import Formula
from bestline.errors import DataError
from bestline.tables.cells import Kind, kind


class ColumnQuestion(DataError):
    """It lists the columns after its `problem`. The panel has menus for that."""

    def __init__(self, problem: str, table: pd.DataFrame) -> None:
        fit_to_use = usable(table)
        rows = [
            f"{position:>4}  {name}{'' if name in fit_to_use else '  (no numbers)'}"
            for position, name in enumerate(table.columns, 1)
        ]
        super().__init__("\n".join([f"{problem} The file has:", *rows]))
        self.problem = problem


def holds_times(column: pd.Series) -> bool:
    cells = column[:100].dropna()
    return 2 * sum(isinstance(c, str) and kind(c) is Kind.TIME for c in cells) > len(cells)


def usable(table: pd.DataFrame) -> list[str]:
    """The columns that are meant as numbers or times, even if they failed to read as such."""

    def meant(column: pd.Series) -> bool:
        if column.dtype.kind in "fiu":
            return bool(column.notna().any())
        cells = column[:1000].dropna()
        attempts = sum(bool(re.match(r"[^\w#]{0,3}\d", str(cell))) for cell in cells)
        has_number = any(isinstance(cell, float) for cell in cells)
        return has_number or 2 * attempts > len(cells) or holds_times(column)

    return [name for name in table.columns if meant(table[name])]


def uncertainty_of(table: pd.DataFrame, name: str) -> str | None:
    """The column that `read` made from the second halves of cells such as 2.1 ± 0.1."""
    return f"± {name}" if f"± {name}" in table else None


def candidates(table: pd.DataFrame) -> list[str]:
    """The columns that could be x or y when none is named."""
    names = [name for name in usable(table) if name not in {f"± {other}" for other in table}]
    names = [name for name in names if not _is_a_note(table[name])]
    # A serial monitor puts its own clock, with no heading, in front of what was measured.
    stamps = [n for n in names[:1] if n.startswith("column ") and holds_times(table[n])]
    return names[len(stamps) :] if len(names) > 2 else names


def _is_a_note(column: pd.Series) -> bool:
    """A few numbers beside the table, under no heading."""
    return str(column.name).startswith("column ") and 2 * column.count() < len(column)


def find(table: pd.DataFrame, word: str) -> str | None:
    """The column with this heading, this position from 1, or this heading without its unit."""
    positions = {str(position): name for position, name in enumerate(table.columns, 1)}
    short = [name for name in table.columns if word in _short(name)]
    short = short or [n for n in table.columns if word.casefold() in map(str.casefold, _short(n))]
    name = word if word in table else positions.get(word)
    if name is None and len(short) > 1:
        raise ColumnQuestion(f"More than one column is called {word!r}.", table)
    name = name or next(iter(short), None)
    if name and not usable(table[[name]]):
        raise ColumnQuestion(f"The column {name!r} holds no numbers.", table)
    return name


def _short(heading: str) -> set[str]:
    return {units.split(heading)[0], heading.split(" (")[0]}


def quantity(table: pd.DataFrame, text: str) -> str | Formula:
    """The heading of the column that `text` names, or else a formula on columns."""
    if name := find(table, text.strip()):
        return name

    def named(word: str) -> str:
        if name := find(table, word):
            return name
        raise ColumnQuestion(f"No column is called {word!r}.", table)

    if re.fullmatch(r"[\w ]*", text) and not re.search("[²³]", text):
        named(text)
    spellings = [(short, name) for name in table.columns for short in _short(name)]
    shorts = [short for short, _ in spellings]
    known = {short: name for short, name in spellings if shorts.count(short) == 1}
    known |= {name: name for name in table.columns}
    known = {s: name for s, name in known.items() if s and kind(s) is not Kind.NUMBER}
    formula = formulas.parse(text, known, named)
    for name in formula.variables.values():
        named(name)
    for name in formula.raw_angles():
        if _in_degrees(table[name]):
            raise DataError(
                f"{name} seems to be in degrees, but sin, cos and tan take radians. Write "
                f"radians({units.split(name)[0]}) in its place, or put (rad) in its heading."
            )
    if not formula.variables:
        raise ColumnQuestion(f"The formula {text!r} uses no column.", table)
    return formula


def _in_degrees(column: pd.Series) -> bool:
    heading = str(column.name).lower()
    if re.search(r"[°º]|(?<![a-z])(deg|grad|град)", heading):
        return True
    sizes = pd.to_numeric(column, errors="coerce").abs()
    return not units.unit(str(column.name)) and "rad" not in heading and 7 < sizes.max() <= 360
