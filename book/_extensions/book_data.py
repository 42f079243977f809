"""Work out now what an exercise needs in the page, where there is no pandas or SciPy."""

import ast
import copyreg
import inspect
import io
import pickle
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from in_browser.tables import Column, Table

from bestline.course.exercises import Exercise, Function
from bestline.maths.result import Fit

LARGEST = 400_000  # bytes, for one of a lesson's values
IN_THE_PAGE = ("builtins", "copyreg", "math", "numpy", "bestline.maths", "in_browser")


class Pickler(pickle.Pickler):
    """Turns pandas' objects into arrays, and refuses what the page could not unpickle."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, pd.DataFrame) and is_plain(value):
            return Table, ({name: column.to_numpy() for name, column in value.items()},)
        if isinstance(value, pd.Series) and is_plain(value):
            return np.ndarray.view, (value.to_numpy(), Column)
        if isinstance(value, Fit):  # without those cached results that need another library
            kept = {name: part for name, part in vars(value).items() if travels(part)}
            return copyreg.__newobj__, (Fit,), kept
        home = getattr(value, "__module__", None) or type(value).__module__
        if not home.startswith(IN_THE_PAGE):
            raise pickle.PicklingError(f"The page has no {home}.")
        return NotImplemented


def is_plain(table: pd.DataFrame | pd.Series) -> bool:
    """Whether its rows are only numbered. Labels that mean something would be lost."""
    return table.index.dtype.kind == "i" and table.index.name is None


def dumps(value: Any) -> bytes:
    file = io.BytesIO()
    Pickler(file, protocol=4).dump(value)
    return file.getvalue()


def travels(value: Any) -> bool:
    try:
        dumps(value)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True


def worked_out(exercise: Exercise) -> bytes:
    """The exercise's cached properties. Cases that hold a function are made in the page."""
    if isinstance(exercise, Function):
        return dumps({"inputs": exercise.inputs} if travels(exercise.inputs) else {})
    wanted = ["value", "known_mistakes", "general_mistakes"]
    with np.errstate(all="ignore"):
        return dumps({name: getattr(exercise, name) for name in wanted})


@cache
def shared(pickled: bytes) -> bytes:
    """The same object for equal bytes, so that a value is stored once for all of a lesson."""
    return pickled


def lesson_names(
    names: dict[str, Any], cells: Sequence[str], leave_out: Collection[str]
) -> dict[str, tuple[str, Any]]:
    """How to make each name that these cells have set: its kind, and what is stored."""
    steps = [step for cell in cells for step in ast.parse(cell).body]
    functions = {step.name: step for step in steps if isinstance(step, ast.FunctionDef)}

    def stored(name: str, value: Any) -> tuple[str, Any]:
        if inspect.ismodule(value):
            return "module", value.__name__
        if inspect.isfunction(value) and name in functions:
            return "function", ast.unparse(functions[name])
        if travels(value) and len(pickled := dumps(value)) <= LARGEST:
            return "value", shared(pickled)
        return "absent", None

    public = (name for name in names if not name.startswith("_") and name not in leave_out)
    return {name: stored(name, names[name]) for name in public}
