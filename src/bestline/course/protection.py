"""Keep the names that a student uses in an exercise from changing the rest of the lesson."""

import builtins
import copy
import re
import symtable
from functools import cache
from types import FunctionType
from typing import Any

from IPython.core.getipython import get_ipython

from bestline.course.cells import exercise_in

CHANGEABLE = {"list", "dict", "set", "ndarray", "Series", "DataFrame"}


@cache
def protect_lesson() -> None:
    """After each exercise cell, give the lesson's names their values back.

    An exercise cell is one that calls `bl.check`. The function that it asks for stays, and so do
    names that nothing else uses. Outside Jupyter and IPython, this does nothing.
    """
    if shell := get_ipython():
        guard = _Guard(shell)
        shell.events.register("pre_run_cell", guard.before)
        shell.events.register("post_run_cell", guard.after)


def names_set_by(python: str) -> set[str]:
    try:
        symbols = symtable.symtable(python, "cell", "exec").get_symbols()
    except SyntaxError:
        return set()
    return {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}


class _Guard:
    def __init__(self, shell: Any) -> None:
        self.shell, self.names = shell, shell.user_ns
        self.exercise: str | None = None
        self.helpers: set[str] = set()  # the names that only exercise cells have set
        self.answers: dict[str, _CellNames] = {}

    def before(self, cell: Any) -> None:
        self.exercise = exercise_in(cell.raw_cell)
        self.assigned = names_set_by(self.shell.transform_cell(cell.raw_cell))
        self._tie(self.assigned)
        if not self.exercise:
            self.helpers -= self.assigned
            return
        self.lesson = self._public()
        mentioned = set(re.findall(r"\w+", cell.raw_cell)) - self.helpers
        for name in mentioned & self.lesson.keys():
            kind = type(self.names[name]).__name__
            if kind in CHANGEABLE:  # lend a copy, because `x -= 1` changes the array itself
                self.names[name] = copy.copy(self.names[name])
            elif kind == "Generator":  # and drawing a random number changes all the later ones
                self.names[name] = copy.deepcopy(self.names[name])
        self.lent = self._public()

    def after(self, _result: Any) -> None:
        if self.exercise:
            self._give_back(self.exercise)

    def _tie(self, names: set[str]) -> None:
        """These names are about to change, but the answers that set them must go on working."""
        for exercise, own in list(self.answers.items()):
            if names & own.keys():
                self.answers.pop(exercise).tie_functions()

    def _give_back(self, exercise: str) -> None:
        now = self._public()
        changed = {name for name in now if now[name] is not self.lent.get(name)}
        own = {name: now[name] for name in changed | (self.assigned & now.keys())}
        self.answers[exercise] = _CellNames(own, self.names)
        taken = {*self.lesson, *vars(builtins)} - {*self.helpers, exercise, "answer"}
        if "bl" not in now:  # Python has restarted, and the lesson has yet to set its names
            taken |= own.keys()
        self.helpers |= own.keys() - taken - {exercise}
        undone = {name for name in taken & own.keys() if own[name] is not self.lesson.get(name)}
        self._tie(undone)
        for name in undone:
            del self.names[name]
        self.names.update({name: self.lesson[name] for name in taken & self.lesson.keys()})
        if undone and "bl" in now:
            listed = ", ".join(sorted(undone))
            print(f"Other cells need {listed}, so what you set here holds in this cell only.")

    def _public(self) -> dict[str, Any]:
        return {name: value for name, value in self.names.items() if not name.startswith("_")}


class _CellNames(dict[str, Any]):
    """The names that one exercise cell set. Any other name is looked up in the notebook."""

    def __init__(self, own: dict[str, Any], notebook: dict[str, Any]) -> None:
        super().__init__(own)
        self.notebook = notebook

    def __missing__(self, name: str) -> Any:
        return self.notebook[name]

    def __contains__(self, name: object) -> bool:  # a picture asks, before it copies a function
        return super().__contains__(name) or name in self.notebook

    def tie_functions(self) -> None:
        """Let the cell's functions go on seeing these values, now that the notebook has others."""
        for name, old in list(self.items()):
            if isinstance(old, FunctionType) and old.__globals__ is self.notebook:
                new = FunctionType(old.__code__, self, None, old.__defaults__, old.__closure__)
                new.__kwdefaults__ = old.__kwdefaults__
                self[name] = new
                if self.notebook.get(name) is old:
                    self.notebook[name] = new
