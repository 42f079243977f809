"""The one path from a user's choices to a report, for the command and the panel alike."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from bestline import units
from bestline.course import columns, formulas
from bestline.course.columns import ColumnQuestion
from bestline.course.formulas import Formula
from bestline.errors import DataError
from bestline.maths.fitting import fit
from bestline.maths.inputs import numbers
from bestline.maths.result import Fit
from bestline.show.derived import Derived, derive
from bestline.show.report import Report
from bestline.tables.times import elapsed

Quantity = str | Formula  # a column's heading, or arithmetic on columns


@dataclass(frozen=True)
class Choices:
    """The options of `bestline fit` that come after reading the file."""

    x: str | None = None
    y: Sequence[str] = ()  # several are replicates
    sigma: str | None = None
    through_origin: bool = False
    times: str | None = None
    result: str | None = None
    accepted: float | None = None
    title: str = ""
    author: str = ""
    date: str = ""
    notes: str = ""


@dataclass(frozen=True)
class Plan:
    """The choices, with every name looked up and every default filled in."""

    x: Quantity
    ys: list[Quantity]
    sigmas: list[Quantity | float]  # one for each y, or none
    clocks: list[str]  # the columns in use that hold times


def plan(table: pd.DataFrame, choices: Choices) -> Plan:
    x = columns.quantity(table, choices.x) if choices.x else None
    ys = [columns.quantity(table, y) for y in choices.y]
    sigma = _sigma(table, choices.sigma) if choices.sigma else None
    chosen = [each for each in (x, *ys, sigma) if isinstance(each, Quantity)]
    hint = ""
    if isinstance(sigma, str) and str(choices.sigma).isdigit():
        hint = f" (sigma {choices.sigma} is a column. For the number, write {choices.sigma}.0.)"
    if len(set(map(label, chosen))) < len(chosen):
        raise DataError(f"The same column is chosen twice. Choose one for each part.{hint}")
    if not (x and ys):
        taken = {name for each in chosen for name in sources(each)}
        free = [name for name in columns.candidates(table) if name not in taken]
        if len(free) > (not x) + (not ys):
            raise ColumnQuestion("Choose the columns with -x and -y, by name or number.", table)
        if len(free) < (not x) + (not ys):
            raise ColumnQuestion(f"A line needs two columns of numbers.{hint}", table)
        x, ys = x or free[0], ys or [free[-1]]

    own = [columns.uncertainty_of(table, name) for y in ys for name in sources(y)]
    sigmas: list[Quantity | float] = [sigma] * len(ys) if sigma else [*filter(None, own)]
    if sigmas and len(own) > len(ys):
        raise DataError("y is made from several columns, so it is not clear whose sigma this is.")
    if sigmas and len(sigmas) < len(ys):
        raise DataError("Only some of the replicates have a ±. Give one sigma for them all.")
    for y, each in zip(ys, sigmas, strict=False):
        _refuse_other_unit(sources(y)[0], each)
    for y in ys[1:]:
        if units.unit(sources(y)[0]) != units.unit(sources(ys[0])[0]):
            raise DataError(f"{label(ys[0])} and {label(y)} are no replicates: their units differ.")
    used = dict.fromkeys(name for each in (x, *ys) for name in sources(each))
    return Plan(x, ys, sigmas, [name for name in used if columns.holds_times(table[name])])


def _sigma(table: pd.DataFrame, text: str) -> Quantity | float:
    try:
        number = float(text)
    except ValueError:
        return columns.quantity(table, text)
    if name := columns.find(table, text):
        return name
    if not 0 < number < math.inf:
        raise DataError(f"sigma must be a column, or a number greater than zero, not {text}.")
    return number


def _refuse_other_unit(y: str, sigma: Quantity | float) -> None:
    theirs, ours = units.unit(sigma) if isinstance(sigma, str) else "", units.unit(y)
    if theirs not in ("", ours) and (ours or theirs == "%"):
        name, _ = units.split(str(sigma))
        raise DataError(
            f"The unit of {sigma} is not that of {y}, and units are never converted. Give sigma "
            f'as a formula in the unit of y, such as "{name} / 1000".'
        )


def sources(quantity: Quantity) -> list[str]:
    """The columns that it is made from."""
    names = [quantity] if isinstance(quantity, str) else quantity.variables.values()
    return list(dict.fromkeys(names))


def label(quantity: Quantity) -> str:
    """A formula has no unit. A space at its end keeps the V of "m/V" from passing for one."""
    if isinstance(quantity, str):
        return quantity
    text = quantity.text.strip()
    return f"{text} " if units.unit(text) else text


def y_label(ys: list[Quantity]) -> str:
    if len(ys) == 1:
        return label(ys[0])
    names, unit = [units.split(label(y))[0] for y in ys], units.unit(label(ys[0]))
    return f"{' & '.join(names)} ({unit})" if unit else " & ".join(names)


def analyse(table: pd.DataFrame, file: Path, choices: Choices) -> Report:
    steps = plan(table, choices)
    data = {name: table[name] for name in table.columns}
    data |= {name: elapsed(_with_dates(table, name), choices.times) for name in steps.clocks}

    def stacked(parts: list[pd.Series], name: str) -> pd.Series:
        return pd.concat(parts).rename(name) if len(parts) > 1 else parts[0]

    x = _values(data, steps.x)
    x = stacked([x] * len(steps.ys), str(x.name))
    y = stacked([_values(data, each) for each in steps.ys], y_label(steps.ys))
    carried = [_carried(data, *pair) for pair in zip(steps.ys, steps.sigmas, strict=False)]
    sigma = stacked(carried, "sigma") if carried else None
    line = fit(x, y, sigma=sigma, intercept=not choices.through_origin)

    rows = pd.concat([table] * len(steps.ys))
    rows.attrs = table.attrs
    worked = [each for each in (steps.x, *steps.ys) if isinstance(each, Formula)]
    raw = [*steps.clocks, *(name for each in worked for name in sources(each))]
    notes = choices.notes
    if any(columns.uncertainty_of(table, name) for name in sources(steps.x)):
        notes = f"{notes}\nThe ± of x is not used. bestline.york fits a line with it.".strip()
    return Report(
        line,
        rows,
        f"From {file.name}",
        notes,
        title=choices.title,
        author=choices.author,
        date=choices.date,
        result=_result(line, choices),
        readings=list(dict.fromkeys(raw)),
    )


def date_column(table: pd.DataFrame, clock: str) -> str | None:
    """A logger may keep the date in a column of its own, beside the time."""
    times = [name for name in table.columns if columns.holds_times(table[name])]
    dates = [name for name in times if ":" not in str(table[name].dropna().iloc[0])]
    dated = any(mark in str(table[clock].dropna().iloc[0])[:5] for mark in "-/.")
    return dates[0] if len(dates) == 1 and clock not in dates and not dated else None


def _with_dates(table: pd.DataFrame, clock: str) -> pd.Series:
    dates = date_column(table, clock)
    return (table[dates].ffill() + " " + table[clock]).rename(clock) if dates else table[clock]


def _values(data: dict[str, pd.Series], quantity: Quantity) -> pd.Series:
    if isinstance(quantity, str):
        return data[quantity]
    given = {name: numbers(data[name], name) for name in sources(quantity)}
    index = data[sources(quantity)[0]].index
    try:
        with np.errstate(all="ignore"):
            values = quantity.evaluate(given)
    except ArithmeticError:
        raise DataError(f"{quantity.text} divides by zero, or is too large to work out.") from None
    present = np.isfinite([*given.values()]).all(axis=0)
    if (undefined := present & ~(np.isfinite(values) & np.isreal(values))).any():
        i = int(undefined.argmax())
        where = ", ".join(f"{name} is {column[i]:g}" for name, column in given.items())
        raise DataError(f"{quantity.text} has no value at {index.name} {index[i]}, where {where}.")
    return pd.Series(np.where(present, np.real(values), np.nan), index, name=label(quantity))


def _carried(data: dict[str, pd.Series], y: Quantity, sigma: Quantity | float) -> pd.Series:
    """sigma belongs to the column as it was measured, so it goes through y's formula with it."""
    (name,) = sources(y)
    errors = (
        pd.Series(sigma, data[name].index) if isinstance(sigma, float) else _values(data, sigma)
    )
    if isinstance(y, str):
        return errors

    def one(value: float, error: float) -> float:
        if not (math.isfinite(value) and 0 < error < math.inf):
            return error  # for the fit to leave out, or to refuse
        try:
            return y.evaluate({name: ufloat(value, error)}, uncertain=True).std_dev
        except ArithmeticError:
            return math.nan

    from uncertainties import ufloat

    pairs = list(
        zip(numbers(data[name], name).tolist(), numbers(errors, "sigma").tolist(), strict=True)
    )
    once_each = {pair: one(*pair) for pair in set(pairs)}
    carried = pd.Series([once_each[pair] for pair in pairs], errors.index)
    if (lost := (errors > 0) & data[name].notna() & ~(carried > 0)).any():
        place = f"{errors.index.name} {errors.index[lost][0]}"
        raise DataError(
            f"sigma cannot be carried through {y.text} at {place}: it is flat or upright there."
        )
    return carried


def wanted(result: str) -> tuple[str, str, Formula]:
    """From "g (m/s²) = 4*pi^2/slope", the name, the unit and the formula."""

    def unknown(word: str) -> str:
        raise DataError(f"A result is made from slope and intercept, and cannot use {word!r}.")

    heading, _, text = result.rpartition("=")
    formula = formulas.parse(text.strip(), {"slope": "slope", "intercept": "intercept"}, unknown)
    if not formula.variables:
        raise DataError(f"The result {result!r} uses neither slope nor intercept.")
    return *units.split(heading.strip() or "result"), formula


def _result(line: Fit, choices: Choices) -> Derived | None:
    if choices.result:
        name, unit, formula = wanted(choices.result)
        return derive(
            line,
            lambda **both: formula.evaluate(both, uncertain=True),
            name,
            unit,
            choices.accepted,
        )
    if choices.accepted is not None:
        unit = units.slope_unit(line.x_names[0], line.y_name)
        return derive(line, lambda slope, intercept: slope, "slope", unit, choices.accepted)
    return None
