"""The course's tables where there is no pandas: columns by name, and rows by a mask."""

import pickle
from typing import Any

import numpy as np

from bestline.errors import DataError
from bestline.tables.bundled import DATA

NO_PANDAS = (
    "This page has no pandas, so `.{}` needs the notebook. "
    'Here `table["name"]` is a NumPy array, and `table[mask]` chooses rows'
)


class Column(np.ndarray):
    """An array that agrees with pandas where NumPy would quietly give another number."""

    def std(self, *args: Any, ddof: int = 1, **options: Any) -> Any:
        return self.to_numpy().std(*args, ddof=ddof, **options)

    def var(self, *args: Any, ddof: int = 1, **options: Any) -> Any:
        return self.to_numpy().var(*args, ddof=ddof, **options)

    def median(self) -> Any:
        return np.median(self.to_numpy())

    def to_numpy(self, dtype: Any = None) -> np.ndarray:
        return np.array(self, dtype)

    values = property(to_numpy)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if array.ndim == 0 else array.view(Column)  # a sum is a plain number

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(NO_PANDAS.format(name))


class Table:
    def __init__(self, arrays: dict[str, np.ndarray]) -> None:
        self.arrays = {name: array.view(Column) for name, array in arrays.items()}

    @property
    def columns(self) -> list[str]:
        return list(self.arrays)

    def items(self) -> Any:
        return self.arrays.items()

    def to_numpy(self, dtype: Any = None) -> np.ndarray:
        return np.array(np.column_stack(list(self.arrays.values())), dtype)

    def __array__(self, dtype: Any = None, copy: Any = None) -> np.ndarray:
        return self.to_numpy(dtype)

    def __len__(self) -> int:
        return len(next(iter(self.arrays.values())))

    def __iter__(self) -> Any:
        return iter(self.arrays)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return self.arrays[key]
        if isinstance(key, list) and all(isinstance(name, str) for name in key):
            return Table({name: self.arrays[name] for name in key})
        if isinstance(key, slice) or np.asarray(key).dtype == bool:
            return Table({name: array[key] for name, array in self.items()})
        raise KeyError(key)

    def __setitem__(self, name: str, values: Any) -> None:
        self.arrays[name] = np.broadcast_to(values, len(self)).copy().view(Column)

    def __getattr__(self, name: str) -> Any:
        if name in vars(self).get("arrays", ()):
            return self.arrays[name]
        raise AttributeError(NO_PANDAS.format(name))

    def __repr__(self) -> str:
        with np.printoptions(threshold=30):
            return "\n".join(f"{name}: {array}" for name, array in self.items())


def load(name: str) -> Table:
    """In place of `bl.load`. The build has read each table with pandas, and stored it."""
    known = sorted(path.stem for path in DATA.glob("*.pickle"))
    if name not in known:
        raise DataError(f"The course has no table called {name!r}. It has: {', '.join(known)}.")
    return pickle.loads((DATA / f"{name}.pickle").read_bytes())
