"""From a column's cells to its numbers: which decimal mark, and which unit?"""

import math
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from bestline.errors import Question
from bestline.tables.cells import AMOUNT, GAPS, MINUS, OTHER_MARK, WRITTEN_WITH, Kind, Stored
from bestline.tables.cells import kind as kind_of
from bestline.tables.cells import shape as shape_of

_PLAIN = {m: str.maketrans(f"{m}dD{MINUS}", ".ee---", OTHER_MARK[m] + GAPS) for m in ".,"}


@lru_cache(maxsize=10_000)
def _marks(shape: str) -> str:
    """The decimal marks that a numeral can be read with: "," for 1,25, but ".," for 1,250."""
    return "".join(mark for mark in ".," if WRITTEN_WITH[mark].fullmatch(shape))


def value(numeral: str, mark: str) -> float:
    """NaN if it is no number under this decimal mark."""
    if mark not in _marks(shape_of(numeral)):
        return math.nan
    return float(numeral.translate(_PLAIN[mark]))


def places(numeral: str, mark: str) -> int:
    """
    >>> places("2,10", ","), places("1.5e-3", ".")
    (2, 4)
    """
    digits, _, power = numeral.translate(_PLAIN[mark]).lower().partition("e")
    return len(digits.partition(".")[2]) - int(power or 0)


@dataclass(frozen=True, slots=True)
class Amount:
    numeral: str
    unit: str = ""
    error: str = ""


def amount(cell: str) -> Amount | None:
    """
    >>> amount("2,1 ± 0,1 cm")
    Amount(numeral='2,1', unit='cm', error='0,1')
    """
    kind = kind_of(cell)
    if kind is Kind.NUMBER:
        return Amount(cell)
    if kind is not Kind.QUANTITY or not (found := AMOUNT.fullmatch(cell)):
        return None
    part = found.groupdict("")
    power = "e" in part["error"].lower() and "e" not in part["value"].lower()
    if part["error"] and (power or part["unit"] == "%") and ")" not in cell:
        return None  # in 2.1 ± 5 % or 2.1 ± 0.1e-3, the ending may belong to one part or to both
    numeral = type(cell)(part["sign"] + part["value"])  # a Stored number stays so
    return Amount(numeral, part["money"] + part["unit"], part["error"])


@lru_cache(maxsize=1000)
def roughly(cell: str) -> tuple[float, int]:
    """A cell's number and decimal places, before the mark is settled: its last point or comma."""
    if not (found := amount(cell)):
        return math.nan, 0
    mark = "," if found.numeral.rfind(",") > found.numeral.rfind(".") else "."
    return value(found.numeral, mark), places(found.numeral, mark)


def decimal_marks(
    columns: list[list[tuple[int, str]]], stated: str | None, separator: str
) -> list[str | None]:
    """Each column's mark, from its (line, numeral) pairs. It is None where no numeral has one.

    A column goes by its own numerals first, then by the stated mark, then by the other columns.
    """
    marked = [[(i, n) for i, n in column if _has_mark(n)] for column in columns]
    votes = [Counter(_marks(shape_of(numeral)) for _, numeral in column) for column in marked]
    shown = [max(".,", key=v.__getitem__) if v["."] or v[","] else None for v in votes]
    elsewhere = set(shown) - {None}
    for j, doubtful in enumerate(marked):
        if doubtful and not shown[j]:
            shown[j] = stated or _plain_mark(columns[j], doubtful[0], elsewhere, separator)
    return shown


def _has_mark(numeral: str) -> bool:
    return ("." in numeral or "," in numeral) and not isinstance(numeral, Stored)


def _plain_mark(
    column: list[tuple[int, str]],
    example: tuple[int, str],
    elsewhere: set[str | None],
    separator: str,
) -> str:
    """The mark for a column of numerals such as 1,250, if only one is sensible."""
    line, numeral = example
    if "," in numeral and len(elsewhere) == 1:
        return "," if "," in elsewhere else "."
    # Instruments write points in every country, so a comma nearby proves nothing about 1.125.
    whole = [abs(value(n, ".")) for _, n in column if not _has_mark(n)]
    largest = max(abs(value(n, ".")) for _, n in column if _has_mark(n))
    suspect = separator == ";" or (separator != "," and max(whole, default=0) > 5 * largest)
    if "." in numeral and (elsewhere == {"."} or not (elsewhere or suspect)):
        return "."
    raise Question(
        f"The {'comma' if ',' in numeral else 'point'} in {numeral} on line {line} could be a "
        "decimal mark or a thousands separator.",
        "decimal",
        {mark: f"reads it as {value(numeral, mark):g}" for mark in ".,"},
    )


def values(numerals: list[str], mark: str, stated: bool) -> list[float]:
    """NaN for an empty numeral, and for a slip such as 22,012 between 21.521 and 22.512."""
    found = [float(n) if isinstance(n, Stored) else value(n, mark) for n in numerals]
    other = OTHER_MARK[mark]
    grouped = {i for i, n in enumerate(numerals) if other in n and not isinstance(n, Stored)}
    doubtful = {i for i in grouped if _marks(shape_of(numerals[i])) == ".,"}
    sure = [abs(v) for n, v in zip(numerals, found, strict=True) if mark in n and not math.isnan(v)]
    limit = 10 * max(sure) if sure and not stated else math.inf
    return [math.nan if i in doubtful and abs(v) > limit else v for i, v in enumerate(found)]
