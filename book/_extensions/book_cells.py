"""Run a lesson, and turn the outputs that would need a kernel into ones that need none."""

import logging
from pathlib import Path
from typing import Any

import nbformat
from book_data import lesson_names, worked_out
from book_exercises import NEEDS_NOTEBOOK, form, hints, without_check
from book_running import each_value
from book_scenes import pack, squeeze
from nbformat import NotebookNode
from sphinx.errors import ExtensionError

from bestline.course.cells import exercise_in, exercise_of
from bestline.course.checking import find
from bestline.course.drills import Drill, Prediction
from bestline.course.exercises import Choice
from bestline.show.explorable import STILL_NOTE, Explorable

RUN_THE_CELL = "Run the cell to get the controls."
NO_SCRIPT = "The controls need JavaScript."
NO_KERNEL = "These controls need the notebook. Download it from the top of the page."
NOT_YOURS = """<p class="book-needs-notebook"><b>To see your own function in this picture, you need
the notebook.</b> This page checks your function, but cannot draw it. So the picture says that
your function returns nothing yet, even after you have passed.</p>"""
DECK = 40  # questions for each drill


def bring_to_life(path: Path) -> tuple[NotebookNode, dict[str, dict[str, Any]]]:
    """The notebook, and what Pyodide needs for each exercise whose answer is typed."""
    notebook, file = nbformat.read(path, as_version=4), path.name
    logging.getLogger("bestline").setLevel(logging.ERROR)  # its notes are in the stored outputs
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    sources = [cell.source for cell in cells]
    students = {"answer", *filter(None, map(exercise_in, sources))}
    names: dict[str, Any] = {}
    prepared = {}
    for i, value in enumerate(each_value(sources, names)):
        name = exercise_in(sources[i])
        if name and not isinstance(find(name), Choice):
            prepared[name] = {
                "names": lesson_names(names, sources[: i + 1], leave_out=students),
                "worked_out": worked_out(find(name)),
                "blank": without_check(sources[i]),
            }
        elif isinstance(value, Explorable):
            show_explorable(stored(cells[i], "Explorable:", file), value)
        elif isinstance(value, Drill):
            show_questions(cells[i], stored(cells[i], "Drill:", file), value.state(DECK))
        elif isinstance(value, Prediction):
            show_questions(cells[i], stored(cells[i], "Prediction:", file), value.state())
        for data in (output.get("data", {}) for output in cells[i].outputs):
            if "text/html" in data:
                data["text/html"] = data["text/html"].replace(RUN_THE_CELL, NO_KERNEL)
    return notebook, prepared


def stored(cell: NotebookNode, start: str, file: str) -> dict[str, str]:
    for output in cell.outputs:
        if output.get("data", {}).get("text/plain", "").startswith(start):
            return output.data
    raise ExtensionError(f"{file} has stale outputs. Run tools/refresh.py on it.")


def show_explorable(data: dict[str, str], explorable: Explorable) -> None:
    still = data["text/html"].replace(STILL_NOTE, NO_SCRIPT)
    start, end = still.index("<img"), still.rindex("</p>") + len("</p>")  # inside any fold
    host = f'<div class="book-explorable">{still[start:end]}{pack(explorable)}</div>'
    data["text/html"] = still[:start] + host + NOT_YOURS * explorable.follow + still[end:]


def show_questions(cell: NotebookNode, data: dict[str, str], state: dict[str, Any]) -> None:
    still = data["text/html"].replace(RUN_THE_CELL, NO_SCRIPT)
    data["text/html"] = f'<div class="book-questions">{still}{squeeze(state)}</div>'
    cell.outputs = [output for output in cell.outputs if output.get("data") is data]
    cell.metadata = NotebookNode(tags=["remove-input"])


def show_exercises(notebook: NotebookNode, faults: dict[str, str]) -> None:
    """`faults` says why an exercise does not work on Pyodide."""
    for cell in notebook.cells:
        if name := exercise_of(cell):
            verdict = cell.outputs[-1].data
            if faults.get(name):
                verdict["text/html"] = NEEDS_NOTEBOOK + hints(name)
            else:
                verdict["text/html"] = form(name, cell.source)
                cell.metadata = NotebookNode(tags=["remove-input"])
