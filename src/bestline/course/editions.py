"""Which edition of a lesson a student has, and carrying their work into the installed one."""

import re
import uuid
import zlib

from bestline.course.cells import Cell, Notebook, exercise_of, source

UNTOUCHED = re.compile(r"(def .*:\s+|answer = )\.\.\.( +#.*)?\s+bl\.check\(.*\)\s*")


def stamped(lesson: Notebook) -> Notebook:
    """The lesson with a checksum of each cell in its metadata. Those are its edition."""
    edition = [[cell["id"], _checksum(cell)] for cell in lesson["cells"]]
    return lesson | {"metadata": lesson["metadata"] | {"bestline": {"edition": edition}}}


def is_out_of_date(mine: Notebook, lesson: Notebook) -> bool:
    if given := _edition(mine):
        return list(given.values()) != [_checksum(cell) for cell in lesson["cells"]]
    have = {exercise_of(cell) or source(cell) for cell in mine["cells"]}
    return any((exercise_of(cell) or source(cell)) not in have for cell in lesson["cells"])


def carry_over(mine: Notebook, lesson: Notebook) -> Notebook:
    """The lesson with the student's answers. A cell they added stays above the next exercise."""
    given, asked = _edition(mine), set(map(exercise_of, lesson["cells"])) - {None}
    answers: dict[str | None, Cell] = {}
    above: dict[str | None, list[Cell]] = {}
    added: list[Cell] = []
    for cell in mine["cells"]:
        key, name = cell.get("id", ""), exercise_of(cell)
        untouched = _checksum(cell) in given.values() or UNTOUCHED.fullmatch(source(cell))
        # A copy from version 0.1.0 has no edition, but cells added in JupyterLab have long ids.
        is_new = key not in given if given else len(key) == 36
        if name in asked and name not in answers:
            above[name], added = above.get(name, []) + added, []
            if not untouched:
                answers[name] = cell
        elif (is_new or name in asked) and not untouched and source(cell).strip():
            added.append(cell | {"id": str(uuid.uuid4())})
    cells = []
    for cell in lesson["cells"]:
        name = exercise_of(cell)
        cells += [*above.pop(name, []), answers.pop(name, cell) | {"id": cell["id"]}]
    return stamped(lesson) | {"cells": cells + added}


def _edition(notebook: Notebook) -> dict[str, int]:
    return dict(notebook["metadata"].get("bestline", {}).get("edition", []))


def _checksum(cell: Cell) -> int:
    return zlib.crc32(source(cell).encode())
