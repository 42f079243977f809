"""Your own file, as a table."""

import logging
import os
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import pandas as pd

from bestline.errors import DataError
from bestline.tables import workbooks
from bestline.tables.choosing import check_widths, choose
from bestline.tables.frames import as_frame
from bestline.tables.layout import find_tables
from bestline.tables.sheet import Rectangle, Sheet
from bestline.tables.table import Table
from bestline.tables.text import open_text

MAX_BYTES = 100_000_000
Source = str | os.PathLike[str] | IO[Any]


def read(
    path: Source,
    *,
    decimal: str | None = None,
    sheet: int | str = 0,
    table: int | str | None = None,
    cells: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """The table in a text file or workbook, as an instrument, spreadsheet or person saved it.

    If the file can be taken more than one way, the error says how, and which option settles it.

    Parameters
    ----------
    path
        The file's name, or the open file. At most 100 MB.
    decimal
        The decimal mark, "." or ",", for numbers that do not show it, such as 1,250.
    sheet
        For a workbook, the sheet's name, or its position among the visible ones, counted from 0.
    table
        One of the tables that the error listed, counted from 1. "all" joins those that have the
        same columns.
    cells
        Exactly this rectangle, headings included, such as "A11:B15". It works for text files too.
    encoding
        For a text file whose headings came out with wrong letters, such as "cp1250".

    Returns
    -------
    DataFrame
        The file's columns in order, indexed by line number. A missing value is NaN, and a typo
        among numbers stays as text. Lines that are neither heading nor data, such as a title or
        a mean, are named in a logged warning and kept in ``attrs["left_out"]``.

    Examples
    --------
    >>> import io
    >>> table = read(io.StringIO("Spring\\nMass;Stretch\\ng;cm\\n50;1,9\\n100;4,1\\nMean;3"))
    >>> table  # doctest: +NORMALIZE_WHITESPACE
          Mass (g)  Stretch (cm)
    line
    4         50.0           1.9
    5        100.0           4.1
    >>> table.attrs["left_out"]
    {1: 'Spring', 6: 'Mean;3'}
    """
    found = survey(path, decimal=decimal, sheet=sheet, cells=cells, encoding=encoding)
    frame = found.frame(found.choose(table))
    if sentence := left_out(frame):
        logging.getLogger("bestline").warning(sentence)
    return frame


@dataclass(frozen=True)
class Survey:
    """`read` half way: a sheet and the tables on it, before one is chosen."""

    sheet: Sheet
    tables: list[Table]
    decimal: str | None
    exact: bool

    def choose(self, table: int | str | None) -> Table:
        return choose(self.sheet, self.tables, table)

    def frame(self, table: Table) -> pd.DataFrame:
        check_widths(self.sheet, table, self.exact)
        return as_frame(self.sheet, table, self.decimal, self.exact)


def survey(
    path: Source,
    *,
    decimal: str | None = None,
    sheet: int | str = 0,
    cells: str | None = None,
    encoding: str | None = None,
) -> Survey:
    if decimal not in (None, ".", ","):
        raise DataError(f'The decimal mark must be "." or ",", not {decimal!r}.')
    rectangle = Rectangle.parse(cells) if cells else None
    data = _content(path)
    if isinstance(data, str):
        data, encoding = data.encode(errors="replace"), "utf-8"
    if data.startswith((workbooks.ZIP, workbooks.XLS)):
        page = workbooks.open_workbook(data, sheet)
    else:
        edges = [rectangle.lines.start, rectangle.lines.stop] if rectangle else []
        page = open_text(data, encoding, decimal, edges)
    return Survey(page, find_tables(page, rectangle), decimal, exact=bool(rectangle))


def _content(path: Source) -> bytes | str:
    try:
        if isinstance(path, str | os.PathLike):
            # Path.expanduser would fail on a name such as Excel's ~$run.xlsx.
            with Path(os.path.expanduser(path)).open("rb") as file:  # noqa: PTH111
                data = file.read(MAX_BYTES + 1)
        else:
            data = path.read(MAX_BYTES + 1)
    except OSError as error:
        raise DataError(
            f"Cannot open {path} ({error.strerror}): check the name, and that the file is in "
            f"the working folder, {Path.cwd()}."
        ) from error
    except UnicodeError as error:
        raise DataError(f"The open file cannot be read as text ({error}): give its name.") from None
    if len(data) > MAX_BYTES:
        raise DataError(f"The file is over the limit of {MAX_BYTES // 10**6} MB: split it up.")
    return data


def left_out(frame: pd.DataFrame) -> str:
    """In short, such as "Left out lines 1–3, 9: not part of the table." It is "" if none were."""
    lines = frame.attrs["left_out"]
    starts = [line for line in lines if line - 1 not in lines]
    ends = [line for line in lines if line + 1 not in lines]
    runs = [f"{a}" if a == b else f"{a}–{b}" for a, b in zip(starts[:6], ends, strict=False)]
    more = f" and others, {len(lines):,} in all" if len(starts) > 6 else ""
    noun = "line" if len(lines) == 1 else "lines"
    return f"Left out {noun} {', '.join(runs)}{more}: not part of the table." if lines else ""
