"""`@statistic`: a result that is worked out when it is first asked for, and then kept."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, TypeVar

import numpy as np

from bestline.maths.inputs import read_only

T = TypeVar("T")


def statistic(formula: Callable[[Any], T]) -> "cached_property[T]":
    """The result is a plain number or a read-only array. A 0/0 in the formula is a quiet NaN."""

    @wraps(formula)
    def once(self: Any) -> Any:
        with np.errstate(all="ignore"):
            value = formula(self)
        if isinstance(value, np.ndarray):
            return read_only(value)
        return value.item() if isinstance(value, np.generic) else value

    return cached_property(once)
