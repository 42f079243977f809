"""Clock times and dates as numbers that a line can be fitted to."""

import pandas as pd

from bestline import units
from bestline.errors import DataError, Question
from bestline.tables.cells import TIME

DAY, HOUR = 86_400, 3600  # seconds
ORDERS = {"day-first": "%d %m %Y", "month-first": "%m %d %Y", "year-first": "%Y %m %d"}
CLOCKS = {"h:mm": "hours and minutes", "m:ss": "minutes and seconds"}


def elapsed(column: pd.Series, times: str | None = None, *, from_first: bool = True) -> pd.Series:
    """Clock times as seconds, or dates as days, from the first reading.

    Parameters
    ----------
    column : a column of a table from `read`. A log may run past midnight
    times : "day-first", "month-first" or "year-first" for dates such as 03/04/26, or "h:mm" or
        "m:ss" for times such as 1:30. It is needed only if the error asks for it
    from_first : False for a stopwatch's readings, which count from 0:00

    Examples
    --------
    >>> elapsed(pd.Series(["23:59:00", "00:01:30"], name="Time"))
    0      0.0
    1    150.0
    Name: Time (s), dtype: float64
    """
    if times not in (None, *ORDERS, *CLOCKS):
        raise DataError(f"times must be one of {', '.join([*ORDERS, *CLOCKS])}, not {times!r}.")
    present = column.notna().to_numpy()
    text = column[present].astype(str).str.strip()
    part = text.str.extract(f"^(?:{TIME.pattern})$")
    dated, timed = part["date"].notna(), part["first"].notna()
    _refuse(text, ~(dated | timed) | (dated != dated.any()), "is not a time like the others")

    seconds = _clock(part, text, times, str(column.name)) if timed.any() else 0.0 * timed
    if dated.any():
        seconds = seconds + _days(part["date"], times) * DAY
    elif from_first:
        step = seconds.diff()
        unclear = step.between(-12 * HOUR, -HOUR, inclusive="left")
        _refuse(text, unclear, "is hours before the time above it. Sort the rows, or add the dates")
        seconds = seconds + DAY * (step < -12 * HOUR).cumsum()  # midnight
    unit, size = ("s", 1) if (seconds % DAY).any() or not dated.any() else ("d", DAY)
    start = seconds.iloc[0] if from_first or dated.any() else 0
    name, _ = units.split(str(column.name))
    result = pd.Series(float("nan"), column.index, name=f"{name} ({unit})")
    result[present] = ((seconds - start) / size).round(6).to_numpy()
    return result


def _clock(part: pd.DataFrame, text: pd.Series, times: str | None, name: str) -> pd.Series:
    first, second, third = (part[each].astype(float) for each in ("first", "second", "third"))
    fraction = ("0." + part["fraction"].fillna("0")).astype(float)
    _refuse(text, (second > 59) | (third > 60), "is not a time")
    short = third.isna() & part["date"].isna() & part["half"].isna()
    if not short.any() or times in CLOCKS:
        stopwatch = times == "m:ss"
    elif "ss" in name.lower().replace("mess", "") or part["fraction"][short].notna().any():
        stopwatch = True
    elif "h:m" in name.lower() or (first.iloc[0] >= 6 and first.max() < 24 and "min" not in name):
        stopwatch = False  # a time of day
    else:
        problem = f"{text[short].iloc[0]} in {name!r} could be hours or minutes."
        raise Question(problem, "times", CLOCKS)

    half = part["half"].str.lower()
    first = first.where(half.isna(), first % 12 + 12 * (half == "pm"))
    seconds = HOUR * first + 60 * second + third.fillna(0)
    seconds = seconds.where(~(short & stopwatch), 60 * first + second) + fraction
    midnight = pd.to_datetime("1970-01-01 00:00" + part["zone"].dropna(), utc=True, format="mixed")
    behind_utc = (midnight - pd.Timestamp(0, tz="UTC")).dt.total_seconds()
    return seconds.add(behind_utc, fill_value=0).fillna(0)


def _days(dates: pd.Series, times: str | None) -> pd.Series:
    """Since 1970."""
    spaced = dates.str.replace(r"[-/., ]+", " ", regex=True)
    orders = ["day-first", "month-first"]
    if spaced.str.match(r"\d{4}").any():
        orders = ["year-first"]
    elif times in ORDERS:
        orders = [times]
    elif spaced.str[-3:].nunique() > spaced.str[:2].nunique():  # a year would change least
        orders.append("year-first")
    forms = {order: ORDERS[order] for order in orders}
    if spaced.str.contains("[a-zA-Z]").any():
        forms = {"": "mixed"}
    elif not spaced.str.contains(r"\d{4}").any():
        forms = {order: form.replace("Y", "y") for order, form in forms.items()}
    readings = {
        order: pd.to_datetime(spaced, format=form, dayfirst=True, errors="coerce")
        for order, form in forms.items()
    }
    fewest = min(days.isna().sum() for days in readings.values())
    possible = {order: days for order, days in readings.items() if days.isna().sum() == fewest}
    days, *others = possible.values()
    _refuse(dates, days.isna(), "is not a date")
    if dates.nunique() > 1 and not all(map(days.equals, others)):
        choices = {order: f"reads it as {d.iloc[-1]:%d %B %Y}" for order, d in possible.items()}
        problem = f"The date {dates.iloc[-1]} could be {' or '.join(possible)}."
        raise Question(problem, "times", choices)
    return (days - pd.Timestamp(0)).dt.days


def _refuse(text: pd.Series, wrong: pd.Series, why: str) -> None:
    if wrong.any():
        place = f"{text.index.name or 'row'} {text.index[wrong][0]}"
        raise DataError(f"{text[wrong].iloc[0]!r} at {place} {why}.")
