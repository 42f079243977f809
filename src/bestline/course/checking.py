"""`check`: find an exercise by its name, and show the verdict on an answer."""

import difflib
import re
import runpy
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np

from bestline.course.exercises import Exercise
from bestline.show.text import as_html
from bestline.tables.bundled import NOTEBOOKS

FOLDER = NOTEBOOKS / "exercises"  # the installed ones, so a notebook works in any folder
LOOKS = {
    "right": ("Right.", "#009E73"),
    "wrong": ("Not yet.", "#D55E00"),
    "blank": ("Not tried yet.", "#888888"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """How an answer did. In a notebook, the hints and the worked answer are folded beneath it."""

    name: str
    status: Literal["right", "wrong", "blank"]
    detail: str
    exercise: Exercise | None = None
    mistake: str = ""

    @property
    def passed(self) -> bool:
        return self.status == "right"

    @property
    def message(self) -> str:
        return f"{LOOKS[self.status][0]} {self.detail}"

    def __repr__(self) -> str:
        return self.message

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        """The notebook stores this record with the output, and `bestline progress` reads it."""
        record = {"exercise": self.name, "status": self.status, "mistake": self.mistake}
        return {"text/plain": self.message}, {"bestline": record}

    def _repr_html_(self) -> str:
        heading, colour = LOOKS[self.status]
        folds = {}
        if exercise := self.exercise:
            if not self.passed:
                folds = {
                    "A nudge": _prose(exercise.nudge),
                    "A stronger hint": _prose(exercise.hint),
                }
            if self.detail != exercise.reasoning:
                code = f"<pre><code>{as_html(exercise.worked_answer().strip())}</code></pre>"
                folds["The worked answer"] = code + _prose(exercise.reasoning)
        return (
            f'<div style="border-left:4px solid {colour};padding:0.2em 0.9em">'
            f"<b>{heading}</b> {_prose(self.detail)}"
            + "".join(
                '<details style="margin-top:0.3em">'
                f'<summary style="cursor:pointer">{title}</summary>'
                f'<div style="margin:0.3em 0 0.6em 1.1em">{body}</div></details>'
                for title, body in folds.items()
            )
            + "</div>"
        )


def check(name: str, answer: Any) -> Verdict:
    """Judge an answer to one of the course's exercises. It never raises.

    Examples
    --------
    >>> check("mean", lambda values: sum(values) / len(values)).passed
    True
    >>> check("mean", sum)
    Not yet. That is the total. Divide it by the number of values.
    """
    name = str(name)
    try:
        exercise = find(name)
    except LookupError as error:
        return Verdict(name, "wrong", str(error))
    if exercise.is_blank(answer):
        return Verdict(name, "blank", "Replace the `...` and run the cell again.", exercise)
    with np.errstate(all="ignore"):
        judgement = exercise.judge(answer)
    detail = f"{judgement.mistake} {judgement.detail}".strip()
    status: Literal["right", "wrong"] = "right" if judgement.right else "wrong"
    return Verdict(name, status, detail, exercise, judgement.mistake)


def find(name: str) -> Exercise:
    """The first exercise of this name. Files that spell it out are tried before the others."""
    spellings = f"def {name}(".encode(), f'"{name}"'.encode()
    files = sorted(FOLDER.glob("*.py"))
    files.sort(key=lambda file: not any(map(file.read_bytes().count, spellings)))
    names, faults = [], []
    for file in files:
        try:
            exercises = exercises_in(file)
        except Exception as error:
            faults.append(f"`{file.name}` could not be loaded: `{error!r}`.")
            continue
        for exercise in exercises:
            if exercise.name == name:
                return exercise
            names.append(exercise.name)
    similar = difflib.get_close_matches(name, names, 1)
    guesses = [f'Did you mean `"{each}"`?' for each in similar]
    raise LookupError(" ".join([f'No exercise is called `"{name}"`.', *guesses, *faults]))


def all_exercises() -> dict[str, Exercise]:
    """Every exercise, by name. Unlike `find`, this raises for a broken file or a reused name."""
    found: dict[str, Exercise] = {}
    for file in sorted(FOLDER.glob("*.py")):
        for exercise in exercises_in(file):
            if exercise.name in found:
                raise ValueError(f"{file.name} reuses the exercise name {exercise.name!r}.")
            found[exercise.name] = exercise
    return found


@cache
def exercises_in(file: Path) -> list[Exercise]:
    return runpy.run_path(str(file))["EXERCISES"]


def _prose(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", as_html(text))
