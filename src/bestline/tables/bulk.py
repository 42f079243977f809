"""Speed for long text files: pandas parses the plain stretches, and the rest get a close look."""

import io
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import mode

import numpy as np
import pandas as pd

from bestline.errors import Question
from bestline.tables.cells import Kind, kind
from bestline.tables.numerals import amount, decimal_marks
from bestline.tables.sheet import Row, check_size

Line = tuple[int, str]  # its number, and its text
Columns = list[np.ndarray]
CLOSE = 40  # this many lines at each end always get the close look
PIECE = 250_000  # bytes to search at a time, which stay in the processor's cache
STRETCH = 50_000  # lines for pandas at a time, since one odd line wastes the whole call


class Lines:
    """A text's lines, by number from 1, with no string made for those that nobody asks for."""

    def __init__(self, utf8: bytes) -> None:
        data = utf8.rstrip(b"\0").replace(b"\0", "�".encode())
        if b"\r" in data:
            data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        self.data = data if data.endswith(b"\n") else data + b"\n"
        letters, ends, self.count = np.frombuffer(self.data, np.uint8), [], 0
        for start in range(0, len(letters), PIECE):
            ends.append(start + np.flatnonzero(letters[start : start + PIECE] == ord("\n")))
            self.count += len(ends[-1])
            check_size(2 * self.count)
        self.ends = np.concatenate(ends)
        self.unfinished = 0 if data.endswith(b"\n") else self.count

    def between(self, start: int, stop: int) -> bytes:
        return self.data[self.ends[start - 2] + 1 if start > 1 else 0 : self.ends[stop - 2] + 1]

    def each(self, start: int = 1, stop: int | None = None) -> Iterator[Line]:
        text = self.between(start, stop or self.count + 1).decode(errors="replace")
        return enumerate(text.split("\n")[:-1], start)

    def sample(self) -> list[str]:
        """Lines that are not blank, from all through the file."""
        step = 1 if self.count < 5 * CLOSE else self.count // 60 | 1  # odd, if double spaced
        lines = (line for i in range(1, self.count + 1, step) for line in self.each(i, i + 1))
        return [text for _, text in lines if text.strip()]


def fold(
    lines: Lines, sample: list[Row], separator: str, decimal: str | None, edges: list[int]
) -> tuple[list[Line], dict[int, Columns], str | None]:
    """The lines to look at, the plain ones that follow some of them, and their decimal mark."""
    forms = {row: tuple(map(kind, row.cells)) for row in sample if len(row.figures) > 1}
    if lines.count < 5 * CLOSE or not forms:
        return list(lines.each()), {}, None
    form = mode(forms.values())
    typical = [row for row in forms if forms[row] == form]
    endings = _endings(typical, separator)
    numeric = [j for j, each in enumerate(form) if each is Kind.NUMBER or j in endings]
    try:
        numerals = [[(r.line, a.numeral) for r in typical if (a := amount(r[j]))] for j in numeric]
        marks = set(decimal_marks(numerals, decimal, separator)) - {None}
    except Question:  # the other lines may settle it
        marks = {".", ","}
    worded = {j for j, each in enumerate(form) if each in (Kind.WORD, Kind.TIME)}
    if len(marks) > 1 or typical[0].figures - {*numeric, *worded}:  # such as 2.1 ± 0.1
        return list(lines.each()), {}, None
    mark = marks.pop() if marks else None
    empty = [j for j, each in enumerate(form) if each is Kind.EMPTY]
    odd = [b"#", b"%", b"//"] + ([] if mark or separator == "," else [b"."])

    def plain(start: int, stop: int) -> pd.DataFrame | None:
        data = lines.between(start, stop)
        for ending, columns in Counter(endings.values()).items():
            if data.count(ending) != columns * (stop - start):
                return None
            data = data.replace(ending, ending[-1:])
        if any(sign[:1] in data and sign in data for sign in odd):
            return None
        try:
            table = pd.read_csv(
                io.BytesIO(data),
                sep=r"\s+" if separator == " " else separator,
                decimal=mark or ".",
                header=None,
                na_values=[cell for cell in typical[0].cells if kind(cell) is Kind.MISSING],
                dtype={j: object if j in worded else float for j in range(len(form))},
                skipinitialspace=True,
                skip_blank_lines=False,
            )
        except ValueError:
            return None
        missing = table.isna().to_numpy()
        if table.shape != (stop - start, len(form)) or not missing[:, empty].all():
            return None
        gaps = missing[:, numeric]  # between spaces, a gap would move the other numbers
        harmless = not gaps.any() or (separator != " " and (~gaps).sum(axis=1).min() > 1)
        return table if harmless else None

    more: dict[int, Columns] = {}

    def close_lines(start: int, stop: int) -> list[Line]:
        """Halve a stretch that is not plain, until its odd lines are cornered."""
        if stop - start <= CLOSE:
            return list(lines.each(start, stop))
        if (table := plain(start, stop)) is not None:
            more[start] = [column.to_numpy()[1:] for _, column in table.items()]
            return list(lines.each(start, start + 1))
        middle = (start + stop) // 2
        return close_lines(start, middle) + close_lines(middle, stop)

    end = lines.count + 1
    near_edges = {edge + side for edge in [1, *edges, end] for side in (-CLOSE, 0, CLOSE)}
    cuts = sorted(cut for cut in near_edges | {*range(1, end, STRETCH)} if 1 <= cut <= end)
    with ThreadPoolExecutor(2) as pool:  # pandas lets another thread run while it parses
        close = [line for part in pool.map(close_lines, cuts, cuts[1:]) for line in part]
    return close, more, mark


def _endings(typical: list[Row], separator: str) -> dict[int, bytes]:
    """For each column such as "20 g", the unit and what follows it, for pandas not to see."""
    first, endings = typical[0], {}
    for j in first.figures:
        unit = first[j].lstrip("-+0123456789.,")
        if unit and (found := amount(first[j])) and found.unit == unit.strip():
            endings[j] = (unit + (separator if j + 1 < len(first.cells) else "\n")).encode()
    return endings
