"""Run what the student typed, among the lesson's names, and hand the result to `bl.check`."""

import ast
import builtins
import contextlib
import io
import json
import linecache
import pickle
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np

import bestline as bl
from bestline.course.checking import Verdict, find
from bestline.course.exercises import Function
from bestline.course.running import Stopped, explain
from in_browser import tables
from in_browser.typos import unreadable

Answers = tuple[tuple[str, str], ...]  # each exercise's name, and the code that was typed
MOST_PRINTED = 20_000  # characters
LIBRARIES = {"scipy", "pandas", "matplotlib", "sklearn", "statsmodels", "uncertainties", "sciform"}
LIBRARIES |= {"IPython", "anywidget", "ipywidgets"}
IN_PLACE_OF_SCIPY = "A fit has `.slope`, `.intercept` and `.slope_se` here, but cannot be printed."
PREPARED: dict[str, dict[str, Any]] = {}  # by exercise, as book_data.py made them


class NeedsTheNotebook(BaseException):
    """Not an Exception, or the checker would call it the student's mistake."""


class NoLibraries:
    """An importer that refuses, in plain words, what Pyodide does not have here."""

    @staticmethod
    def find_spec(name: str, *_: Any) -> None:
        if name in LIBRARIES:
            raise NeedsTheNotebook(name)


class OnlyInTheNotebook:
    """In place of one of the lesson's values that cannot be brought here."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, *_: Any, **__: Any) -> None:
        raise NeedsTheNotebook(self.name)

    __getattr__ = __getitem__ = __call__


class Screen(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() > 50 * MOST_PRINTED:
            raise Stopped("Your code prints too much. Can its loop ever end?")
        return super().write(text)


def open_lesson(file: str) -> None:
    if NoLibraries not in sys.meta_path:
        sys.meta_path.insert(0, NoLibraries)
    bl.load = tables.load
    PREPARED.update(pickle.loads(Path(file).read_bytes()))


def respond(request: str) -> str:
    """JSON in and out, for the worker."""
    asked = json.loads(request)
    verdict, printed = mark(asked["name"], asked["code"], tuple(map(tuple, asked["earlier"])))
    html = verdict._repr_html_().replace("run the cell again", "check again")
    html = html.replace("run the cells above", "check any earlier answer that you use")
    reply = {"status": verdict.status, "mistake": verdict.mistake, "html": html}
    return json.dumps(reply | {"printed": printed})


def mark(name: str, code: str, earlier: Answers) -> tuple[Verdict, str]:
    """The verdict, and what the code printed."""
    exercise, screen = ready(name), Screen()
    names = names_for(name, earlier)
    wanted = name if isinstance(exercise, Function) else "answer"
    try:
        with contextlib.redirect_stdout(screen), contextlib.redirect_stderr(screen):
            last = run_cell(name, code, names)
            if wanted == "answer" and wanted not in names and last is not None:
                names[wanted] = last  # the number alone was typed
            elif last is not None and not isinstance(last, Verdict):
                print(last)
        if wanted in names:
            verdict = bl.check(name, names[wanted])
        else:
            start = "answer =" if wanted == "answer" else f"def {name}(...):"
            verdict = Verdict(name, "wrong", f"Keep the line that begins `{start}`.", exercise)
    except NeedsTheNotebook as missing:
        detail = f"Your code needs `{missing}`, which only the notebook has. Here, use NumPy."
        if str(missing) == "scipy":
            detail += f" {IN_PLACE_OF_SCIPY}"
        verdict = Verdict(name, "wrong", detail, exercise)
    except Stopped as stop:
        verdict = Verdict(name, "wrong", str(stop), exercise)
    except SyntaxError as error:
        verdict = Verdict(name, "wrong", unreadable(error, code), exercise)
    except (Exception, SystemExit) as error:
        verdict = Verdict(name, "wrong", f"Your code stopped with {described(error)}.", exercise)
    return verdict, screen.getvalue()[:MOST_PRINTED]


def described(error: BaseException) -> str:
    below_mark = error.__traceback__.tb_next  # `explain` skips one more frame: `run_cell`
    return explain(error.with_traceback(below_mark))


def run_cell(name: str, code: str, names: dict[str, Any]) -> Any:
    """As Jupyter would: the value of the last line comes back."""
    file = f"answer to {name}"
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    module = ast.parse(code, file)
    ends_in_value = module.body and isinstance(module.body[-1], ast.Expr)
    last = ast.Expression(module.body.pop().value) if ends_in_value else "None"
    exec(compile(module, file, "exec"), names)
    return eval(compile(last, file, "eval"), names)


@cache
def ready(name: str) -> Any:
    """The exercise, holding the values that the build worked out for it."""
    exercise = find(name)
    vars(exercise).update(pickle.loads(PREPARED[name]["worked_out"]))
    return exercise


def names_for(name: str, earlier: Answers) -> dict[str, Any]:
    """Fresh each time, so that nothing one answer does can change the next."""
    names = {"__name__": "__main__", "np": np, "bl": bl}
    names |= {key: moved_to(names, value) for key, value in left_by(earlier).items()}
    for key, (kind, stored) in PREPARED[name]["names"].items():
        names[key] = OnlyInTheNotebook(key)
        with contextlib.suppress(Exception, NeedsTheNotebook):
            if kind == "module":
                names[key] = import_module(stored)
            elif kind == "function":
                exec(stored, names)
            elif kind == "value":
                names[key] = pickle.loads(stored)
    return names


def moved_to(names: dict[str, Any], value: Any) -> Any:
    """A notebook's functions share their globals. Only then does the checker watch their loops."""
    if not isinstance(value, FunctionType) or value.__globals__.get("__name__") != "__main__":
        return value
    moved = FunctionType(value.__code__, names, None, value.__defaults__, value.__closure__)
    moved.__kwdefaults__ = value.__kwdefaults__
    return moved


@cache
def left_by(answers: Answers) -> dict[str, Any]:
    """The new names that these answers made. As in the notebook, the lesson keeps its own."""
    if not answers:
        return {}
    earlier, (name, code) = answers[:-1], answers[-1]
    names = names_for(name, earlier)
    with contextlib.suppress(BaseException), contextlib.redirect_stdout(Screen()):
        run_cell(name, code, names)
    new = names.keys() - PREPARED[name]["names"].keys() - {"answer", "np", "bl"}
    new -= vars(builtins).keys()
    return left_by(earlier) | {key: names[key] for key in new}
