"""Call a student's function so that nothing it does can hang the check or spoil the verdict."""

import builtins
import copy
import io
import sys
import time
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

ENDLESS = "Your function did not finish. Can its loop ever end?"


class Stopped(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


@dataclass
class Outcome:
    value: Any = None
    error: BaseException | None = None
    printed: bool = False
    recursed: bool = False
    turns: int = 0  # of a loop, or calls


def run(function: Callable[..., Any], arguments: tuple[Any, ...], turns: int = 100_000) -> Outcome:
    """Stop after so many turns of a loop, or 20 s. It traces, as a browser has no signals."""
    outcome, screen, deadline = Outcome(), io.StringIO(), time.monotonic() + 20
    last_line: dict[FrameType, int] = {}
    last_step = None

    def watch(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal last_step
        if frame.f_globals is not getattr(function, "__globals__", None):
            return None
        if event == "call":
            outcome.recursed |= any(frame.f_code is other.f_code for other in reversed(last_line))
        elif event == "return":
            last_line.pop(frame, None)
        elif event == "opcode":  # `while True: pass`, on one line, never starts a new line
            if last_step == (frame, frame.f_lasti):
                raise Stopped(ENDLESS)
            last_step = frame, frame.f_lasti
        elif event == "line":
            frame.f_trace_opcodes = outcome.turns < 20  # it is slow, so not for long
            # Stop at the top of a loop, which is outside any `try` in its body.
            if frame.f_lineno <= last_line.get(frame, frame.f_lineno):
                outcome.turns += 1
                if outcome.turns > turns or time.monotonic() > deadline:
                    raise Stopped(ENDLESS)
            last_line[frame] = frame.f_lineno
        return watch

    def refuse(*_: Any) -> str:
        raise Stopped("Do not ask for `input()`. The values come in as the function's arguments.")

    arguments, tracer, ask = copy.deepcopy(arguments), sys.gettrace(), builtins.input
    with redirect_stdout(screen), warnings.catch_warnings(action="ignore"):
        try:
            builtins.input = refuse
            sys.settrace(watch)
            outcome.value = function(*arguments)
        except (Exception, SystemExit, Stopped) as error:
            outcome.error = error
        finally:
            sys.settrace(tracer)
            builtins.input = ask
    outcome.printed = screen.tell() > 0
    return outcome


def as_numbers(value: Any) -> Any:
    """An array of floats with no axis of length 1, or None if the value is not made of numbers."""
    if isinstance(value, list | tuple):
        value = [as_numbers(item) for item in value]
        if any(item is None for item in value):
            return None
    try:
        if value is None or np.asarray(value).dtype.kind in "USc":
            return None
        return np.squeeze(np.asarray(value, float))
    except (TypeError, ValueError, OverflowError):
        return None


def explain(error: BaseException) -> str:
    """The error, with the deepest line of the student's own code that it passed through."""
    text = f"`{type(error).__name__}: {error}`"
    steps = list(traceback.walk_tb(error.__traceback__))[1:]
    own = [(frame, line) for frame, line in steps if frame.f_globals is steps[0][0].f_globals]
    for place in traceback.StackSummary.extract(iter(own[-1:])):
        text += f" at line {place.lineno}" + (f", `{place.line}`" if place.line else "")
    return text
