"""A file as a spreadsheet shows it: numbered rows of cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

import numpy as np

from bestline.errors import DataError, Question
from bestline.tables.cells import FIGURES, Kind, kind

MAX_CELLS = 20_000_000


@dataclass(slots=True, eq=False)
class Row:
    """A line that is not blank. `figures` and `words` are positions of cells, counted from 0."""

    line: int
    cells: Sequence[str]
    text: str = ""  # as the file has it
    after_gap: bool = False
    more: Sequence[np.ndarray] = ()  # in a long file, the columns of the plain lines that come next
    figures: frozenset[int] = field(init=False)
    words: frozenset[int] = field(init=False)

    def __post_init__(self) -> None:
        self.figures, self.words = _positions(tuple(map(kind, self.cells)))

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def last_line(self) -> int:
        return self.line + len(self.more[0]) if self.more else self.line

    @property
    def label(self) -> int | None:
        """The position of a word that comes before all the row's figures."""
        first = min(self.words | self.figures, default=None)
        return first if first in self.words else None

    def within(self, columns: range) -> "Row":
        """The row with every other column emptied."""
        cells = [c if j in columns else "" for j, c in enumerate(self.cells[: columns.stop])]
        return Row(self.line, cells, self.text, self.after_gap, self.more)

    def as_words(self) -> "Row":
        """The row, with any numbers in it taken as part of its wording."""
        row = self.within(range(len(self.cells)))
        row.figures, row.words = frozenset(), self.words | self.figures
        return row


@lru_cache(maxsize=1000)
def _positions(kinds: tuple[Kind, ...]) -> tuple[frozenset[int], frozenset[int]]:
    figures = frozenset(j for j, each in enumerate(kinds) if each in FIGURES)
    return figures, frozenset(j for j, each in enumerate(kinds) if each is Kind.WORD)


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    name: str = ""  # these three are a workbook's
    names: Sequence[str] = ()
    hidden: Sequence[Row] = ()
    separator: str = ""  # and these a text file's
    mark: str | None = None  # the decimal mark, if it was needed to read the rows' `more`
    unfinished: int = 0  # the last line, if it has no line end


def filled(rows: Sequence[Row], columns: range | None = None) -> list[Row]:
    """The rows that are not blank in these columns, each knowing if it follows one that is."""
    kept: list[Row] = []
    for row in rows if columns is None else [row.within(columns) for row in rows]:
        if any(row.cells):
            follows = kept[-1].last_line + kept[-1].text.count("\n") if kept else row.line
            row.after_gap = row.line > follows + 1
            kept.append(row)
    return kept


def which_sheet(problem: str, names: Sequence[str]) -> Question:
    listed = ", ".join(map(repr, names))
    return Question(f"{problem} Its sheets are {listed}.", "sheet", dict.fromkeys(names, ""))


def check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise DataError(f"The file is over the limit of {MAX_CELLS:,} cells: split it up.")


def letters(column: int) -> str:
    """
    >>> letters(0), letters(26)
    ('A', 'AA')
    """
    rest, last = divmod(column, 26)
    return (letters(rest - 1) if rest else "") + chr(ord("A") + last)


@dataclass(frozen=True)
class Rectangle:
    lines: range
    columns: range

    @classmethod
    def parse(cls, address: str) -> Self:
        corner = r"\$?([A-Z]{1,3})\$?([1-9]\d{0,8})"
        found = re.fullmatch(rf"\s*{corner}\s*:\s*{corner}\s*", str(address).upper())
        if not found:
            raise DataError(f"Give the cells by two corners, such as A11:B15, not {address!r}.")
        top, bottom = sorted(map(int, found.group(2, 4)))
        left, right = sorted(map(_column_number, found.group(1, 3)))
        return cls(range(top, bottom + 1), range(left - 1, right))

    def __str__(self) -> str:
        left, right = letters(self.columns[0]), letters(self.columns[-1])
        return f"{left}{self.lines[0]}:{right}{self.lines[-1]}"


def _column_number(name: str) -> int:
    return sum(26**place * (ord(letter) - 64) for place, letter in enumerate(reversed(name)))
