"""The one path from a user's choices to a report, for the command and the panel alike."""

import functools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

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
from bestline.maths.york import YorkLine, york
from bestline.show.derived import Derived, derive
from bestline.show.report import Report
from bestline.show.rounding import plus_minus
from bestline.tables.times import HOUR, elapsed

Quantity = str | Formula  # a column's heading, or arithmetic on columns
Errors = dict[str, Quantity | float]  # the sigma of each column that a quantity is made from
_READING = re.compile(r"(\d*\.?\d+(?:e[-+]?\d+)?) *[-−] *[Ii]ntercept")


@dataclass(frozen=True)
class Choices:
    """The options of `bestline fit` that come after reading the file."""

    x: str | None = None
    y: Sequence[str] = ()  # several are replicates
    sigma: str | None = None
    through_origin: bool = False
    times: str | None = None
    leave_out: str | None = None  # lines of the file, such as "9, 12-14"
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
    sigmas: list[Errors]  # one for each y, or none
    clocks: dict[str, bool]  # the columns of times in use, and if each counts from its first


def plan(table: pd.DataFrame, choices: Choices) -> Plan:
    x = columns.quantity(table, choices.x) if choices.x else None
    ys = [columns.quantity(table, y) for y in choices.y]
    sigma = _sigma(table, choices.sigma) if choices.sigma else None
    chosen = [each for each in (x, *ys, sigma) if isinstance(each, Quantity)]
    hint = _position_remark(table, choices.sigma)
    if len(set(map(label, chosen))) < len(chosen):
        raise DataError(f"The same column is chosen twice. {hint or 'Choose one for each part.'}")
    if not (x and ys):
        taken = {name for each in chosen for name in sources(each)}
        free = [name for name in columns.candidates(table) if name not in taken]
        if len(free) > (not x) + (not ys):
            raise ColumnQuestion("Choose the columns with -x and -y, by name or number.", table)
        if len(free) < (not x) + (not ys):
            advice = hint or "Give each number a cell of its own."
            raise ColumnQuestion(f"A line needs two columns of numbers. {advice}", table)
        x, ys = x or free[0], ys or [free[-1]]

    sigmas = [_errors(table, y, sigma) for y in ys]
    if any(sigmas) and not all(sigmas):
        raise DataError("Only some of the replicates have a ±. Give one sigma for them all.")
    for y in ys[1:]:
        if units.unit(sources(y)[0]) != units.unit(sources(ys[0])[0]):
            raise DataError(f"{label(ys[0])} and {label(y)} are no replicates: their units differ.")
    return Plan(x, ys, sigmas if any(sigmas) else [], _clocks(table, x, ys, choices.times))


def _clocks(
    table: pd.DataFrame, x: Quantity, ys: list[Quantity], times: str | None
) -> dict[str, bool]:
    """A time that was measured, or that goes into a formula such as 1/t, needs its true zero."""
    measured = [name for y in ys for name in sources(y)]
    clocks = {name: False for name in measured if columns.holds_times(table[name])}
    for name in sources(x):
        if columns.holds_times(table[name]):
            clocks[name] = isinstance(x, str) or _is_time_of_day(table, name, times)
    return clocks


def _is_time_of_day(table: pd.DataFrame, clock: str, times: str | None) -> bool:
    seconds = elapsed(_with_dates(table, clock), times, from_first=False)
    return bool(seconds.dropna().iloc[0] >= 6 * HOUR)


def _position_remark(table: pd.DataFrame, sigma: str | None) -> str:
    name = columns.find(table, sigma) if sigma and sigma.isdigit() else None
    return f"sigma {sigma} is the column {name}. For the number, write {sigma}.0." if name else ""


def _errors(table: pd.DataFrame, quantity: Quantity, sigma: Quantity | float | None) -> Errors:
    """From the `sigma` that was chosen, or else from the ± in the cells."""
    names = sources(quantity)
    if not sigma:
        return {name: own for name in names if (own := columns.uncertainty_of(table, name))}
    if len(names) > 1:
        raise DataError(
            "y is made from several columns, so it is not clear whose sigma this is. Write each "
            "reading with its own, as in 2.1 ± 0.1, or work y out in your file."
        )
    _refuse_other_unit(names[0], sigma)
    return {names[0]: sigma}


def _sigma(table: pd.DataFrame, text: str) -> Quantity | float:
    try:
        number = float(text)
    except ValueError:
        if re.fullmatch(r"[\d.,]+ ?[^\d*/^()]*", text) and not columns.find(table, text):
            raise DataError(
                f"sigma cannot be {text}. Give a number in the unit of y, with a decimal point "
                'and no unit. For 2 % of a column U, write "0.02 * U".'
            ) from None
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
    """A formula has no unit unless it is given a heading."""
    if isinstance(quantity, str):
        return quantity
    if quantity.heading:
        return quantity.heading
    # A space at the end keeps the V of "m/V" from passing for a unit.
    return f"{quantity.text} " if units.unit(quantity.text) else quantity.text


def y_label(ys: list[Quantity]) -> str:
    if len(ys) == 1:
        return label(ys[0])
    names, unit = [units.split(label(y))[0] for y in ys], units.unit(label(ys[0]))
    return f"{' & '.join(names)} ({unit})" if unit else " & ".join(names)


def analyse(table: pd.DataFrame, file: Path, choices: Choices) -> Report:
    unwanted = table.loc[lines_to_leave_out(table, choices.leave_out)]
    table = table.drop(unwanted.index) if len(unwanted) else table
    steps = plan(table, choices)
    data = {name: table[name] for name in table.columns}
    for name, from_first in steps.clocks.items():
        data[name] = elapsed(_with_dates(table, name), choices.times, from_first=from_first)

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
    remarks = _remarks(table, steps, choices)
    if (reading := _READING.search(choices.result or "")) and float(reading[1]):
        remarks.append(_with_a_samples_scatter(line, reading[1], choices))
    if errors := _errors(table, steps.x, None):
        sigma_x = stacked([_carried(data, steps.x, errors)] * len(steps.ys), "sigma")
        remarks.append(_with_errors_in_x(x, y, sigma_x, sigma, choices))
    report = Report(
        line,
        rows,
        f"From {file.name}",
        choices.notes,
        title=choices.title,
        author=choices.author,
        date=choices.date,
        result=_result(line, choices),
        readings=list(dict.fromkeys(raw)),
        unwanted=unwanted,
        remarks=remarks,
    )
    if _expects_an_intercept(steps, choices):
        report.findings = [each for each in report.findings if each.kind != "offset"]
    return report


def lines_to_leave_out(table: pd.DataFrame, text: str | None) -> list[int]:
    lines: set[int] = set()
    for part in re.findall(r"[^,;\s]+", re.sub(r"\s*[-–]\s*", "-", text or "")):
        found = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part)
        within = list(table.loc[int(found[1]) : int(found[2] or found[1])].index) if found else []
        if not within:
            raise DataError(
                f"Cannot leave out {part!r}. Give lines of the table, such as 9 or 9, 12-14. "
                f"They run from {table.index[0]} to {table.index[-1]}."
            )
        lines.update(within)
    if len(lines) == len(table):
        raise DataError("That leaves out every line of the table.")
    return sorted(lines)


def _remarks(table: pd.DataFrame, steps: Plan, choices: Choices) -> list[str]:
    """What a reader could not tell from the line itself."""
    remarks = [_position_remark(table, choices.sigma)]
    if choices.leave_out:
        remarks.append(f"Left out by choice: {table.index.name} {choices.leave_out}.")
    for name in filter(steps.clocks.get, steps.clocks):
        remarks.append(f"{name} is counted from the first reading, {table[name].dropna().iloc[0]}.")
    used = [name for y in steps.ys for name in sources(y)]
    for name in table.columns:
        if name not in used and re.sub(r" #\d+$", "", name) in used:
            remarks.append(f"The column {name} has the same heading as y, and is not fitted.")
    return [remark for remark in remarks if remark]


def _expects_an_intercept(steps: Plan, choices: Choices) -> bool:
    """Zero means nothing for a logarithm, and a result may be made from the intercept."""
    if choices.through_origin:
        return False
    texts = [each.text for each in (steps.x, *steps.ys) if isinstance(each, Formula)]
    logarithm = any(re.search(r"\b(ln|log10) ?\(", text) for text in texts)
    return logarithm or "intercept" in (choices.result or "").lower()


def _with_a_samples_scatter(line: Fit, reading: str, choices: Choices) -> str:
    """In (0.435 - intercept)/slope, an error in the reading acts as one in the intercept does."""
    from uncertainties import Variable

    exact = f"The result takes {reading} as exact. If it is a reading, it has an error too"
    if line.weights is not None or not line.dof:
        return f"{exact}, so the true ± is larger."
    name, unit, formula = wanted(choices.result or "")
    evaluate, own = formula.function(uncertain=True), Variable(0, line.residual_sd)

    def with_it(slope: Any, intercept: Any) -> Any:
        return evaluate({"slope": slope, "intercept": intercept + own})

    result = derive(line, with_it, name, unit)
    return f"{exact}. With the scatter of one reading, {result.statement}."


def _with_errors_in_x(
    x: pd.Series, y: pd.Series, sigma_x: pd.Series, sigma_y: pd.Series | None, choices: Choices
) -> str:
    """What difference the ± of x would make, where York's line can say."""
    unused = "The ± of x is not used in this line."
    if sigma_y is None or choices.through_origin:
        return unused
    try:
        line = york(x, y, sigma_x, sigma_y)
    except DataError:  # such as a reading with no ±
        return unused
    result = _result(line, choices) if choices.result else None
    also = f", and {result.statement}" if result else ""
    slope = plus_minus(line.slope, line.slope_se)
    return f"{unused} With it, York's line (bestline.york) has the slope {slope}{also}."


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
            values = quantity.function()(given)
    except ArithmeticError:
        raise DataError(f"{quantity.text} divides by zero, or is too large to work out.") from None
    present = np.isfinite([*given.values()]).all(axis=0)
    if (undefined := present & ~(np.isfinite(values) & np.isreal(values))).any():
        i = int(undefined.argmax())
        where = ", ".join(f"{name} is {column[i]:g}" for name, column in given.items())
        raise DataError(f"{quantity.text} has no value at {index.name} {index[i]}, where {where}.")
    return pd.Series(np.where(present, np.real(values), np.nan), index, name=label(quantity))


def _carried(data: dict[str, pd.Series], quantity: Quantity, errors: Errors) -> pd.Series:
    """A sigma belongs to a column as it was measured, so it goes through the formula with it."""
    from uncertainties import Variable

    names = sources(quantity)
    index = data[names[0]].index
    sigmas = [errors.get(name, 0.0) for name in names]
    spread = [pd.Series(s, index) if isinstance(s, float) else _values(data, s) for s in sigmas]
    if isinstance(quantity, str):
        return spread[0]
    evaluate = quantity.function(uncertain=True)

    @functools.cache  # a logger repeats its values
    def one(*row: float) -> float:
        readings = map(Variable, row[: len(names)], row[len(names) :])
        try:
            return float(evaluate(dict(zip(names, readings, strict=True))).std_dev)
        except ArithmeticError:
            return math.nan

    given = np.array([numbers(each, "sigma") for each in [*map(data.get, names), *spread]])
    carried = given[len(names) :].min(axis=0)  # a gap or a bad sigma is for the fit to deal with
    usable = np.isfinite(given).all(axis=0) & (carried >= 0) & given[len(names) :].any(axis=0)
    carried[usable] = [one(*row) for row in given.T[usable].tolist()]
    if (lost := usable & ~(carried > 0)).any():
        place = f"{index.name} {index[lost][0]}"
        raise DataError(
            f"sigma cannot be carried through {quantity.text} at {place}: it is flat or upright "
            "there."
        )
    return pd.Series(carried, index)


def wanted(result: str) -> tuple[str, str, Formula]:
    """From "g (m/s²) = 4*pi^2/slope", the name, the unit and the formula."""

    def unknown(word: str) -> str:
        raise DataError(f"A result is made from slope and intercept, and cannot use {word!r}.")

    known = {each: each.lower() for each in ("slope", "Slope", "intercept", "Intercept")}
    formula = formulas.parse(result, known | {"gradient": "slope"}, unknown)
    if not formula.variables:
        raise DataError(f"The result {result!r} uses neither slope nor intercept.")
    return *units.split(formula.heading or "result"), formula


def _result(line: Fit | YorkLine, choices: Choices) -> Derived | None:
    if choices.result:
        name, unit, formula = wanted(choices.result)
        evaluate = formula.function(uncertain=True)
        return derive(line, lambda **both: evaluate(both), name, unit, choices.accepted)
    if choices.accepted is not None:
        unit = units.slope_unit(line.x_names[0], line.y_name)
        return derive(line, lambda slope, intercept: slope, "slope", unit, choices.accepted)
    return None
