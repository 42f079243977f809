"""Which rows above a table's numbers are its heading, and what do they call each column?"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from bestline import units
from bestline.tables.sheet import Row

_SETTING = re.compile(r"(?i:operator|user|author|student|title|file ?name|instrument)|.*[:=]")


def could_name(row: Row, columns: frozenset[int]) -> bool:
    """A title fills only the first column, and "ND, ND" says the same thing twice."""
    words, first = {j for j in row.words & columns if row[j][0] != "±"}, min(columns)
    further = len(columns) == 1 or any(row[j] != row[first] for j in words)
    return further and first not in row.figures and len(words) > len(row.figures & columns)


def is_units(row: Row, names: Row, columns: frozenset[int]) -> bool:
    """Does `row` give the units for `names`, which is the row above it?"""
    follows = could_name(names, columns) and not row.after_gap and not _SETTING.fullmatch(names[0])
    return follows and _are_units(row, frozenset(j for j in columns if row[j] != names[j]))


def _are_units(row: Row, columns: frozenset[int]) -> bool:
    return bool(row.words) and units.are_units([row[j] for j in columns if row[j]])


def find_heading(
    above: Sequence[Row], first: Row, columns: frozenset[int], loose: bool
) -> list[Row]:
    """No rows, the names, or the names and the rows down to their units.

    A missing name comes from the row above. If the file is `loose`, with spaces between its
    cells, prose has cells too, so a heading must have as many as the `first` row of numbers.
    """
    near: list[Row] = []  # the rows since the last numbers, or the last setting such as "Rate, 10"
    for row in reversed(above):
        if row.figures & columns and not (could_name(row, columns) or _are_units(row, columns)):
            break
        near.insert(0, row)

    def fits(row: Row) -> bool:
        prose = loose or row[0].startswith(("#", "//"))
        return could_name(row, columns) and (len(row.cells) == len(first.cells) or not prose)

    candidates = [i for i, row in enumerate(near) if fits(row)]
    if not candidates:
        return []
    uncommented = [i for i in candidates if not near[i][0].startswith("#")]
    start = (uncommented or candidates)[-1]
    if any(row.after_gap for row in near[start + 1 : candidates[-1] + 1]):
        start = candidates[-1]
    stop = start + 1
    if stop < len(near) and is_units(near[stop], near[start], columns):
        stop += 1
    while start - 1 in candidates and stop - start < 3:  # Time, then t, then s
        if not is_units(near[start], near[start - 1], columns):
            break
        start -= 1
    heading = near[start:stop]
    if start - 1 in candidates and not all(heading[0][j] for j in columns):
        pairs = zip_longest(heading[0].cells, near[start - 1].cells, fillvalue="")
        heading[0] = replace(heading[0], cells=[own or upper for own, upper in pairs])
    return heading


def name(heading: Sequence[Row], column: int) -> str:
    """The column's name with its unit, or "" if it has neither."""
    if not heading:
        return ""
    top, bottom = heading[0][column], heading[-1][column]
    words = re.sub(r"^(#+|//) *(?=[^ ])(?!of )|^\d\d:\d\d:[\d.]+$", "", top)
    return with_unit(" ".join(words.split()), "" if bottom == top else bottom)


def with_unit(words: str, unit: str) -> str:
    unit = re.sub(r"^[(\[](.*)[)\]]$", r"\1", unit).strip()
    known = unit in ("", "-") or units.unit(words) == unit
    return words if known else f"{words} ({unit})"
