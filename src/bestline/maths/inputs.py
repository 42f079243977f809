"""The door: whatever was passed in leaves as clean floats, or is refused with the reason."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bestline.errors import DataError
from bestline.maths import Floats
from bestline.maths.sums import total

INDICATORS = "make indicator columns of 0 and 1, with pandas.get_dummies(..., drop_first=True)"


@dataclass(eq=False, repr=False)
class Data:
    """The complete rows. x and y may still be the caller's own arrays."""

    x: Floats  # one column, or a column for each predictor
    y: Floats
    x_names: tuple[str, ...]
    y_name: str
    dropped: tuple[int, ...]
    totals: tuple[float, float]  # Σx and Σy

    @property
    def n(self) -> int:
        """The number of points that were fitted."""
        return len(self.y)


def clean(x: Any, y: Any, **extras: Any) -> tuple[Data, list[Floats]]:
    """Pair x with y, and with any weights or sigmas, and leave out the incomplete rows."""
    xs, x_names = predictors(x)
    ys, y_names = predictors(y, "y")
    if ys.ndim != 1 or xs.ndim == 0:
        raise DataError("x and y must each hold a value for every point, and y must be one column.")
    if len(xs) != len(ys):
        raise DataError(
            f"x and y have different lengths ({len(xs)} and {len(ys)}). Each x needs one y."
        )
    if type(x) is not np.ndarray or extras:
        _refuse_different_indexes({"x": x, "y": y, **extras})

    # One gap or infinity spoils a whole sum, so a sum is the quickest way to see there is none.
    totals = total(xs.ravel("K")), total(ys)
    everything = totals[0] + totals[1]
    sizes = []
    for role, given in extras.items():
        sizes.append(values := _one_per_row(given, role, len(ys)))
        everything += total(values) if values.min(initial=1) > 0 else math.nan

    dropped: tuple[int, ...] = ()
    if not math.isfinite(everything):
        keep = _present(xs, x, "x") & _present(ys, y, "y")
        for values, (role, given) in zip(sizes, extras.items(), strict=True):
            keep &= _present(values, given, role) & _usable(values, given, role)
        dropped = tuple(np.flatnonzero(~keep).tolist())
        xs, ys, sizes = xs[keep], ys[keep], [read_only(values[keep]) for values in sizes]
        totals = total(xs.ravel("K")), total(ys)
    return Data(xs, ys, x_names, y_names[0], dropped, totals), sizes


def own(values: Floats) -> Floats:
    """A column to keep. Copied after the fit, it reuses the memory that the solver gave back."""
    kept = values.copy() if values.ndim == 1 else values  # a table is a copy already
    kept.setflags(write=False)
    return kept


def read_only(values: Floats) -> Floats:
    values.setflags(write=False)
    return values


def predictors(x: Any, role: str = "x") -> tuple[Floats, tuple[str, ...]]:
    """x as floats, flat if it has just one column, and the names of its columns."""
    if type(x) is np.ndarray and x.ndim == 1 and x.dtype.kind == "f":
        return np.asarray(x, float), (role,)
    if hasattr(type(x), "columns") or isinstance(x, Mapping):
        names = tuple(str(name) for name in x)
        columns = [numbers(column, str(name)) for name, column in x.items()]
        _refuse_different_indexes({str(name): column for name, column in x.items()})
        if len({column.shape for column in columns}) != 1:
            raise DataError(f"{role} needs one or more columns, all of the same length.")
        values = np.array(columns).T
    else:
        name = getattr(x, "name", None)
        names = (role if name is None else str(name),)
        values = numbers(x, names[0])
        if values.ndim == 2 and values.shape[1] > 1:
            names = tuple(f"{role}{j + 1}" for j in range(values.shape[1]))
    if values.ndim > 2 or values.shape[1:] == (0,):
        raise DataError(f"{role} has shape {values.shape}. Give a column, or a table of columns.")
    return (values[:, 0] if values.shape[1:] == (1,) else values), names


def new_x(x: Any, names: tuple[str, ...]) -> Floats:
    """Where to predict, with the columns in the order that the model knows them by."""
    several = len(names) > 1
    named = set(names) - {"x", *(f"x{j + 1}" for j in range(len(names)))}
    if hasattr(x, "columns") or isinstance(x, Mapping) or (several and hasattr(x, "iloc")):
        given = {str(name): column for name, column in x.items()}
        if given.keys() >= set(names):
            x = {name: given[name] for name in names}
        elif named:
            raise DataError(f"The model needs {', '.join(names)}, but x has {', '.join(given)}.")
    values = predictors(x)[0]
    if (values.shape[-1:] != (len(names),)) if several else values.ndim > 1:
        raise DataError(f"Each new row needs one value for each of: {', '.join(names)}.")
    _present(np.atleast_1d(values), x, "x")
    return values


def numbers(given: Any, role: str) -> Floats:
    """A copy in double precision, with NaN for whatever is missing or masked."""
    if isinstance(given, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(given), np.nan, numbers(given.data, role))
    if hasattr(getattr(given, "dtype", None), "categories"):
        raise DataError(
            f"{role} is a category, not an amount. To fit its labels, {INDICATORS}. "
            "If they really are amounts, use .astype(float)."
        )
    kinds = set(map(type, given)) if isinstance(given, (list, tuple)) else set()
    if kinds == {float}:
        return np.array(given, float)
    if any(issubclass(kind, np.ma.MaskedArray) for kind in kinds):
        given = [numbers(row, role) for row in given]  # NumPy would drop each row's mask
    floats = _floats(given, role)
    if getattr(given, "dtype", None) is not floats.dtype:
        _refuse_lost_differences(floats, given, role)
    return floats


def finite(given: Any, role: str) -> Floats:
    """One column in which every value counts, so none may be missing."""
    values = np.atleast_1d(numbers(given, role))
    if values.ndim != 1:
        raise DataError(f"{role} must be a plain list of numbers.")
    if not (present := _present(values, given, role)).all():
        place = _place(given, int(present.argmin()))
        raise DataError(f"{role} has a missing value at {place}. Fill it in or take it out.")
    return values


def number_between(value: Any, role: str, low: float = -math.inf, high: float = math.inf) -> float:
    """A setting that must lie strictly between two bounds."""
    if not (isinstance(value, Real) and low < float(value) < high):
        bounds = f"above {low}" if high == math.inf else f"between {low} and {high}"
        bounds = "that is finite" if low == -math.inf else bounds
        raise DataError(f"{role} must be a number {bounds}, not {value!r}.")
    return float(value)


def whole_number(value: Any, role: str, low: int, high: int) -> int:
    """A setting that counts something."""
    if not (isinstance(value, (int, Integral)) and low <= int(value) <= high):
        raise DataError(f"{role} must be a whole number from {low} to {high:,}, not {value!r}.")
    return int(value)


def squarable(given: Any, role: str) -> list[float]:
    """A full column of numbers whose squares fit in a float."""
    values = finite(given, role)
    size = np.abs(values).max(initial=0)
    if size and not 1e-140 < size < 1e150:
        raise DataError(
            f"Numbers near {size:.0e} are too {'large' if size > 1 else 'small'} to square. "
            "Change their unit, or use fit, which takes any size."
        )
    return values.tolist()


def _floats(given: Any, role: str) -> Floats:
    try:
        values = np.asarray(given.array if hasattr(given, "iloc") and given.ndim == 1 else given)
    except ValueError:
        raise DataError(f"The rows of {role} have different lengths. Fill the gaps.") from None
    if values.dtype.kind in "fiub":
        return values.astype(float, order="F")
    if values.dtype.kind in "mM":
        raise DataError(f"{role} holds dates or times. Turn them into seconds from the start.")
    cells = np.array(given, dtype=object)
    floats = np.empty(cells.shape)
    for i, cell in enumerate(cells.flat):
        try:
            floats.flat[i] = _number(cell)
        except (TypeError, OverflowError):
            row = np.unravel_index(i, cells.shape or (1,))[0]
            labels = not any(isinstance(each, Real) and each == each for each in cells.flat)
            advice = f" For labels, {INDICATORS}." if labels else ""
            raise DataError(
                f"{role} has {cell!r:.40} at {_place(given, int(row))}, which is not a number. "
                f"Correct it, or leave it empty to skip that row.{advice}"
            ) from None
    return floats


def _refuse_lost_differences(floats: Floats, given: Any, role: str) -> None:
    """A float holds 16 digits, and a time in nanoseconds has 19."""
    if floats.size < 2 or not np.fmax.reduce(np.abs(floats), axis=None) > 2**53:
        return
    with np.errstate(all="ignore"):
        spread = np.fmax.reduce(floats) - np.fmin.reduce(floats)
        coarse = np.spacing(np.abs(floats)) > 1e-9 * spread
    cells = np.array(given, dtype=object)[coarse]
    if any(isinstance(cell, Integral) and int(cell) != float(cell) for cell in cells):
        raise DataError(
            f"{role} has whole numbers with more digits than a float can hold, so their "
            "differences would be lost. Subtract the first value from them all."
        )


def _number(cell: Any) -> float:
    if type(cell) is float:
        return cell
    if cell is None or str(cell) == "<NA>":  # pandas' own mark for a missing value
        return math.nan
    if isinstance(cell, str | bytes | complex):  # float() would let "1.5" through
        raise TypeError
    return float(cell)


def _place(given: Any, position: int) -> str:
    """A table from `read` is indexed by the file's lines, so its errors name the line."""
    if hasattr(given, "iloc"):
        return f"{given.index.name or 'row'} {given.index[position]}"
    return f"position {position} (counting from 0)"


def _present(values: Floats, given: Any, role: str) -> NDArray[np.bool_]:
    """Which rows are complete. An infinity is a slip in the arithmetic, so it is refused."""
    present = np.isfinite(values)
    if present.all():
        return np.ones(len(values), bool)
    if len(infinite := np.argwhere(np.isinf(values))):
        raise DataError(
            f"{role} has an infinite value at {_place(given, infinite[0][0])}. "
            "Look for a division by zero or a logarithm of zero, and take that row out."
        )
    return present if values.ndim == 1 else np.asarray(present.all(axis=1))


def _one_per_row(given: Any, role: str, n: int) -> Floats:
    values = predictors(given, role)[0]
    if values.shape not in ((), (n,)):
        raise DataError(f"{role} has {values.size} values for {n} points. Give one for each point.")
    return read_only(np.full(n, values))


def _usable(values: Floats, given: Any, role: str) -> NDArray[np.bool_]:
    """Which weights or sigmas leave their rows in the fit."""
    zero_allowed = role in ("weights", "sigma_x")  # a point switched off; an exact x
    if (bad := values < 0 if zero_allowed else values <= 0).any():
        rule = "cannot be negative" if zero_allowed else "must be greater than zero"
        i = int(bad.argmax())
        raise DataError(f"{role} {rule}, but there is {values[i]:g} at {_place(given, i)}.")
    return (values != 0) | (role != "weights")


def _refuse_different_indexes(columns: dict[str, Any]) -> None:
    labelled = [(role, given.index) for role, given in columns.items() if hasattr(given, "iloc")]
    for role, index in labelled[1:]:
        if not index.equals(labelled[0][1]):
            raise DataError(
                f"The indexes of {labelled[0][0]} and {role} differ, so their rows may not belong "
                "together. Was one sorted or filtered alone? Take both from the same table."
            )
