"""What an assignment's check cells call. Keep this file beside the notebook; it holds no answers.

No message here may quote a right value, because the messages are shown in the feedback.
"""

import copy
import inspect
import math
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from numbers import Real
from typing import Any
from unittest import mock

import numpy as np

import bestline

Function = Callable[..., Any]
LIBRARY = ("fit", "best_line", "descend", "inverse_predict", "detection_limits")
TABLES = [  # made-up x and y, for trying a function on
    (
        np.array([0.5, 1.0, 2.5, 3.0, 4.5, 6.0]),
        np.array([1.3, 2.4, 5.1, 6.6, 9.2, 12.5]),
    ),
    (np.array([-2.0, 0.0, 1.0, 3.0, 7.0]), np.array([0.4, 1.7, 1.9, 3.4, 5.2])),
]
REHEARSING = False  # true while a teacher tries out their own answers
GIVEN: dict[str, Any] = {}  # each answer, as it was when its check ran


class NotYet(AssertionError):
    """An answer is missing or wrong."""

    def _render_traceback_(
        self,
    ) -> list[str]:  # Jupyter shows this in place of a traceback
        return [str(self)]


def numbers(**answers: Any) -> None:
    """Is each answer one number?"""
    GIVEN.update(answers)
    for name, answer in answers.items():
        if answer is ...:
            raise NotYet(f"Not tried yet: {name} has no value.")
        if not isinstance(answer, Real) or not math.isfinite(answer):
            raise NotYet(
                f"{name} should be one plain number, with no unit or quotation marks."
            )
        print(f"{name} = {float(answer):.6g}")
    print("You will hear whether these are right when the work is marked.")


def example(yours: Function, arguments: tuple[Any, ...], result: Any) -> None:
    """Does the function give the result that the question worked out by hand?"""
    got = _call(yours, _with_arrays(arguments))
    if not _same(got, result, _size(result), 2e-3):
        raise NotYet(
            f"On the example, your function gives {got}. It should give {result}."
        )
    print("The example comes out right. Marking will try other numbers too.")


def function(
    yours: Function,
    right: Function,
    trials: Iterable[tuple[Any, ...]],
    mistakes: Mapping[str, Function] | None = None,
) -> None:
    """Does the function agree with `right` on every trial? If not, name a known mistake."""
    trials = [_with_arrays(trial) for trial in trials]
    size = max(_size(right(*trial)) for trial in trials)
    for trial in trials:
        got = _call(yours, trial)
        if not _same(got, right(*trial), size):
            named = [
                why
                for why, wrong in (mistakes or {}).items()
                if _same(got, wrong(*trial), size)
            ]
            raise NotYet(
                named[0] if named else "Your function goes wrong on other numbers."
            )


def near(
    name: str,
    got: float,
    right: float,
    unit: float,
    mistakes: Mapping[str, float] | None = None,
    follows: Function | None = None,
) -> None:
    """Is the answer right, allowing for rounding to the nearest `unit`?

    `follows` works it out from the earlier answers that its parameters name. An answer
    that agrees with that passes too, so that one slip is paid for once.
    """
    if REHEARSING and follows and not _follows(right, follows, right, unit):
        raise NotYet(
            f"follows does not give {name} from the earlier answers. Check its formula, "
            "and that checks.numbers was given each of its parameters."
        )
    if abs(got - right) <= allowance(unit):
        return
    if follows and _follows(got, follows, right, unit):
        print(f"{name} follows from your earlier answer.")
        return
    # A mistake is named only if the answer is far nearer to it than to the right value.
    known = (mistakes or {}).items()
    named = [
        why for why, w in known if abs(got - w) < min(abs(w) / 20, abs(w - right) / 4)
    ]
    raise NotYet(" ".join([f"{name} is not right for your measurements.", *named[:1]]))


def allowance(unit: float) -> float:
    return 0.6 * unit  # rounding moves a number by up to half a unit


def place(value: float, figures: int = 2) -> float:
    """One unit in the last place, when `value` is rounded to so many significant figures."""
    exponent = int(f"{value:.{figures - 1}e}".partition("e")[2])
    return 10.0 ** (exponent - figures + 1)


def now(test: Callable[[], None]) -> None:
    """Run a test at once. Inside a function, its working stays apart from the student's."""
    test()


def _follows(got: float, formula: Function, right: float, unit: float) -> bool:
    try:
        earlier = {name: GIVEN[name] for name in inspect.signature(formula).parameters}
        own = float(formula(**earlier))
        # The student may have worked on from more digits than they wrote down.
        doubt = sum(
            abs(formula(**earlier | {name: value + _rounding(value)}) - own)
            for name, value in earlier.items()
        )
    except Exception:  # an earlier answer is missing, or makes no sense
        return False
    if own == 0 or not math.isfinite(own + doubt):
        return False
    if abs(own - right) <= doubt + allowance(unit):  # no slip, so no more room
        return abs(got - own) <= allowance(unit)
    return abs(got - own) <= doubt + _rounding(got) + abs(own) / 10_000


def _rounding(value: float) -> float:
    """How far rounding may have moved a number, going by the digits that it shows."""
    last_digit = Decimal(repr(float(value))).normalize().as_tuple().exponent
    return allowance(min(10.0**last_digit, place(value))) if value else 0.0


def _with_arrays(arguments: Iterable[Any]) -> tuple[Any, ...]:
    """Lists become arrays, so that marking calls a function as the example did."""
    return tuple(np.array(a, float) if isinstance(a, list) else a for a in arguments)


def _call(yours: Function, arguments: Iterable[Any]) -> Any:
    refuse = mock.Mock(
        side_effect=NotYet("Write this one yourself, without the course's library.")
    )
    with mock.patch.multiple(bestline, **dict.fromkeys(LIBRARY, refuse)):
        got = yours(*copy.deepcopy(arguments))
    if got is None:
        raise NotYet("Not tried yet: your function returns nothing.")
    return got


def _size(result: Any) -> float:
    return float(np.max(np.abs(result), initial=0))


def _same(got: Any, right: Any, size: float, tolerance: float = 1e-6) -> bool:
    """`size` is that of the right results. It says what is as good as zero, in any unit."""
    try:
        return np.shape(got) == np.shape(right) and np.allclose(
            got, right, tolerance, 1e-12 * (size or 1)
        )
    except (TypeError, ValueError):
        return False
