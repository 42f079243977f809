"""Rows that are not readings: a mean, a total, or a line that the logger did not finish.

A row is set aside on two signs, such as its label and its arithmetic. One sign is a question.
"""

import math
import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from bestline.tables.numerals import roughly
from bestline.tables.sheet import Row

TAIL = 8  # rows at the end of a table in which to look for a mean that has no known label
_STATISTIC = re.compile(
    r"(?i:(?:grand |sub)?total|mean|average|avg|sum|median|min(imum)?|max(imum)?|range|count"
    r"|s\.?d|s\.?e\.?m?|rsd|cv|variance|st(d|andard)?\W*(dev|err)\w*|uncertainty"
    r"|resolution|precision|tolerance|slope|gradient|intercept|r\^?[2²])\W*(\(.*\))?"
)


@dataclass
class _Tally:
    """What the numbers so far in one column come to."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0
    low: float = math.inf
    high: float = -math.inf
    decimals: int = 0

    def add(self, row: Row, j: int) -> None:
        number, decimals = roughly(row[j])
        if math.isfinite(number):
            self.count, self.total = self.count + 1, self.total + number
            self.squares += number * number
            self.low, self.high = min(self.low, number), max(self.high, number)
            self.decimals = max(self.decimals, decimals)
        if row.more and row.more[j].dtype == float:
            present = np.isfinite(row.more[j])
            self.count += int(np.count_nonzero(present))
            self.total += row.more[j].sum(where=present)

    def comes_to(self, number: float, decimals: int) -> bool:
        """Is this the mean, the total, the SD or the standard error, as far as its digits go?"""
        if self.count < 2:
            return False
        mean = self.total / self.count
        sd = math.sqrt(max(self.squares - self.total * mean, 0) / (self.count - 1))
        rounding = min(0.5 * 10.0 ** -max(decimals, 0), 0.01 * (self.high - self.low))
        summaries = (mean, self.total, sd, sd / math.sqrt(self.count))
        return any(math.isclose(number, s, rel_tol=1e-12, abs_tol=rounding) for s in summaries)

    def is_unlike(self, number: float, decimals: int) -> bool:
        """A repeat of the middle setting can equal the mean, and 10 can follow 1, 2, 3, 4."""
        return decimals > self.decimals or abs(number) > 2.5 * max(self.high, -self.low)


def sort_out(rows: list[Row], columns: frozenset[int]) -> tuple[list[Row], list[Row]]:
    """The readings, and any last rows that may or may not be readings."""
    readings: list[Row] = []
    every, recent = defaultdict[int, _Tally](_Tally), defaultdict[int, _Tally](_Tally)
    for i, row in enumerate(rows):
        if is_named(row) or i >= len(rows) - TAIL:
            rest = rows[i : i + TAIL]
            misplaced = row.label in columns  # it has a word where the readings have a number
            no_point = len(row.figures) < 2  # so no line could use it
            after_mean = bool(readings) and not recent
            if is_named(row) or min(columns) not in row.figures:
                computed = max(_agreeing(row, every), _agreeing(row, recent)) > 0
            else:
                computed = _agreeing(row, every) > 1 and len(readings) > 3  # 1, 2, 3 is no total
            notes = bool(readings) and all(later.label in columns for later in rest)

            if is_named(row):
                aside = misplaced or no_point or after_mean or computed
            elif computed:
                unlike = any(every[j].is_unlike(*roughly(row[j])) for j in row.figures)
                aside = misplaced or no_point or row.after_gap or unlike or any(map(is_named, rest))
            else:  # one such row alone is a typo, for the fit to name
                aside = notes and (after_mean or (no_point and len(rest) > 1))
            if aside:
                recent.clear()
                continue
            new_group = any(map(is_named, rows[i:]))
            labelled = all(map(is_named, rest)) or (after_mean and row.words and not new_group)
            apart = rest if row.after_gap else [row] if row.words else []
            worked_out = len(readings) > 2 and any(_finer(each, every) for each in apart)
            unfilled = bool(readings) and all(_unfilled(each, readings[-1]) for each in rows[i:])
            if computed or labelled or worked_out or unfilled or (notes and not no_point):
                return readings, rows[i:]
        readings.append(row)
        for j in row.figures:
            every[j].add(row, j)
            recent[j].add(row, j)
    return readings, []


def is_named(row: Row) -> bool:
    """Is it labelled as a statistic?"""
    return any(_STATISTIC.fullmatch(row[j]) for j in row.words)


def _unfilled(row: Row, above: Row) -> bool:
    """Formulas that were copied down past the last reading show zeros beside empty cells."""
    return row.figures < above.figures and sum(roughly(row[j])[0] == 0 for j in row.figures) > 1


def _finer(row: Row, above: dict[int, _Tally]) -> bool:
    """Has it far more decimals than any reading, as the output of LINEST has?"""
    return any(roughly(row[j])[1] > above[j].decimals + 2 for j in row.figures if j in above)


def _agreeing(row: Row, above: dict[int, _Tally]) -> int:
    """In how many varying columns it sums up the rows above, or 0 if in any it does not."""
    numbers = {j: roughly(row[j]) for j in row.figures if j in above and above[j].count}
    if not all(above[j].comes_to(*number) for j, number in numbers.items()):
        return 0
    return sum(above[j].high > above[j].low for j in numbers)


def cut_short(rows: list[Row]) -> bool:
    """Has the last row fewer cells than all the others, or fewer decimals than they all have?"""
    *others, last = rows[-31:]
    decimals = {roughly(row[len(last.cells) - 1])[1] for row in others}
    steady = len(decimals) == 1 and len(others) * min(decimals) >= 12  # more than typing would be
    fewer = steady and roughly(last.cells[-1])[1] < min(decimals)
    return fewer or len(last.cells) < min(len(row.cells) for row in others)
