"""Call a function that the student wrote, so that a picture can show what it gives.

It runs in a process of its own. Nothing else can stop every endless loop, and there it cannot
print into the lesson or change the lesson's data.
"""

import contextlib
import copy
import faulthandler
import functools
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import Any

import cloudpickle
import numpy as np
from numpy.typing import NDArray

SECONDS = 5
Job = Callable[[Callable[..., Any]], Any]
Outcome = tuple[NDArray[np.float64] | None, str]


class Unusable(BaseException):
    """The function returned something that cannot be drawn."""


def yours(name: str, names: dict[str, Any], job: Job, count: int = 2) -> Outcome:
    """What `job` makes of the student's function, as an array; or None, and a sentence on why not.

    `names` is the notebook's `globals()`. `job` is given the function called `name`, each of whose
    results must be `count` numbers. It is run again only when it or that function has changed.

    Examples
    --------
    >>> yours("double", {"double": lambda x: 2 * x}, lambda double: double(4), count=1)
    (array([8.]), '')
    >>> yours("double", {"double": lambda x: "x"}, lambda double: double(4), count=1)
    (None, "Your double should return 1 number, but it returned 'x'.")
    """
    if not callable(names.get(name)):
        return None, f"There is no function called {name} yet. Run the cell of its exercise."
    try:
        task = cloudpickle.dumps((job, names[name], count))
    except Exception as error:
        return None, f"Your {name} uses something that this picture cannot copy: {error}."
    result, trouble = _run_apart(task, id(names[name]))  # running its cell again tries again
    return result, f"Your {name} {trouble}" if trouble else ""


@functools.lru_cache(maxsize=64)
def _run_apart(task: bytes, _edition: int) -> Outcome:
    child = subprocess.run([sys.executable, "-m", __name__], input=task, capture_output=True)
    if child.returncode or not child.stdout:
        return None, f"did not finish within {SECONDS} seconds. Look for a loop that never ends."
    return pickle.loads(child.stdout)


def _checked(function: Callable[..., Any], count: int, *arguments: Any) -> NDArray[np.float64]:
    result = function(*map(copy.deepcopy, arguments))
    if result is None or result is ...:
        raise Unusable("returns nothing yet. As soon as it does, JupyterLab draws it here.")
    with contextlib.suppress(TypeError, ValueError):
        numbers = np.asarray(result).astype(float, casting="same_kind").reshape(count)
        if np.isfinite(numbers).all():
            return numbers
    wanted = "1 number" if count == 1 else f"{count} numbers"
    with np.printoptions(legacy="1.25", threshold=4):  # 1.5, and not np.float64(1.5)
        raise Unusable(f"should return {wanted}, but it returned {result!r:.60}.")


def _work(task: bytes) -> Outcome:
    try:
        job, function, count = pickle.loads(task)
        faulthandler.dump_traceback_later(SECONDS, exit=True)  # no `except` can catch this
        return np.asarray(job(functools.partial(_checked, function, count)), float), ""
    except Unusable as trouble:
        return None, str(trouble)
    except BaseException as error:
        return None, f"stopped with {type(error).__name__}: {error!s:.200}".rstrip(":. ") + "."


if __name__ == "__main__":
    with os.fdopen(os.dup(1), "wb") as reply, open(os.devnull, "w", encoding="utf-8") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 1)  # whatever the function prints
        sys.stdout = sys.stderr = nowhere
        pickle.dump(_work(sys.stdin.buffer.read()), reply)
