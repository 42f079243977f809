"""Speed for long text files: pandas parses the plain stretches, and the rest get a close look."""

import io
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd

from bestline.errors import Question
from bestline.tables.cells import Kind, kind
from bestline.tables.numerals import decimal_marks
from bestline.tables.sheet import Row, check_size

Line = tuple[int, str]  # its number, and its text
Columns = list[np.ndarray]
CLOSE = 40  # this many lines at each end always get the close look
STRETCH = 100_000  # lines for pandas at a time, since one odd line wastes the whole call


class Lines:
    """A text's lines, by number from 1, with no string made for those that nobody asks for."""

    def __init__(self, text: str) -> None:
        data = text.replace("\0", "�").encode(errors="replace")
        if b"\r" in data:
            data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        self.data = data if data.endswith(b"\n") else data + b"\n"
        is_end = np.frombuffer(self.data, np.uint8) == ord("\n")
        self.count = int(np.count_nonzero(is_end))
        check_size(2 * self.count)
        self.ends = np.flatnonzero(is_end)
        self.unfinished = 0 if data.endswith(b"\n") else self.count

    def between(self, start: int, stop: int) -> bytes:
        return self.data[self.ends[start - 2] + 1 if start > 1 else 0 : self.ends[stop - 2] + 1]

    def each(self, start: int = 1, stop: int | None = None) -> Iterator[Line]:
        text = self.between(start, stop or self.count + 1).decode()
        return enumerate(text.split("\n")[:-1], start)

    def sample(self) -> list[str]:
        """Lines that are not blank, from all through the file."""
        step = 1 if self.count < 5 * CLOSE else self.count // 60 | 1  # odd, if double spaced
        lines = (self.between(i, i + 1).decode() for i in range(1, self.count + 1, step))
        return [text[:-1] for text in lines if text.strip()]


def fold(
    lines: Lines, sample: list[Row], separator: str, decimal: str | None, edges: list[int]
) -> tuple[list[Line], dict[int, Columns], str | None]:
    """The lines to look at, the plain ones that follow some of them, and their decimal mark."""
    forms = Counter(_form(row) for row in sample if len(row.figures) > 1)
    if lines.count < 5 * CLOSE or not forms:
        return list(lines.each()), {}, None
    ((form, _),) = forms.most_common(1)
    typical = [row for row in sample if _form(row) == form]
    numeric = [j for j, each in enumerate(form) if each is Kind.NUMBER]
    try:
        numerals = [[(row.line, row[j]) for row in typical] for j in numeric]
        marks = set(decimal_marks(numerals, decimal, separator)) - {None}
    except Question:  # the other lines may settle it
        marks = {".", ","}
    if len(marks) > 1:
        return list(lines.each()), {}, None
    mark = marks.pop() if marks else None
    worded = {j for j, each in enumerate(form) if each not in (Kind.NUMBER, Kind.EMPTY)}
    empty = [j for j, each in enumerate(form) if each is Kind.EMPTY]
    odd = [b"#", b"%", b"//"] + ([] if mark or separator == "," else [b"."])

    def plain(start: int, stop: int) -> pd.DataFrame | None:
        data = lines.between(start, stop)
        if any(sign[:1] in data and sign in data for sign in odd):
            return None
        try:
            table = pd.read_csv(
                io.BytesIO(data),
                sep=r"\s+" if separator == " " else separator,
                decimal=mark or ".",
                header=None,
                dtype={j: object if j in worded else float for j in range(len(form))},
                skipinitialspace=True,
                skip_blank_lines=False,
            )
        except ValueError:
            return None
        if table.shape != (stop - start, len(form)):
            return None
        missing = table.isna().to_numpy()
        if not missing[:, numeric].any():
            return table if missing[:, empty].all() else None
        enough = (~missing[:, numeric]).sum(axis=1) > 1
        return table if separator != " " and enough.all() and missing[:, empty].all() else None

    close: list[Line] = []
    more: dict[int, Columns] = {}

    def take(start: int, stop: int) -> None:
        """Halve a stretch that is not plain, until its odd lines are cornered."""
        if stop - start <= CLOSE:
            close.extend(lines.each(start, stop))
        elif stop - start <= STRETCH and (table := plain(start, stop)) is not None:
            close.extend(lines.each(start, start + 1))
            more[start] = [column.to_numpy()[1:] for _, column in table.items()]
        else:
            take(start, (start + stop) // 2)
            take((start + stop) // 2, stop)

    end = lines.count + 1
    cuts = {edge + side for edge in [1, *edges, end] for side in (-CLOSE, 0, CLOSE)}
    for start, stop in pairwise(sorted(cut for cut in cuts if 1 <= cut <= end)):
        take(start, stop)
    return close, more, mark


def _form(row: Row) -> tuple[Kind, ...]:
    return tuple(map(kind, row.cells))
