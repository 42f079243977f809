"""Whatever names a student uses in an exercise, the rest of the lesson says the same."""

import builtins
import keyword
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from bestline.course.cells import exercise_of

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
LESSONS = {path.stem: nbformat.read(path, 4) for path in sorted(NOTEBOOKS.glob("*.ipynb"))}
WITH_EXERCISES = [name for name, lesson in LESSONS.items() if any(map(exercise_of, lesson.cells))]
NOTICE = "Other cells need"


def run(notebook):
    client = NotebookClient(notebook, store_widget_state=False, coalesce_streams=True)
    return client.execute(cwd=NOTEBOOKS).cells


def said(cell):
    outputs = cell.get("outputs", [])
    return "".join(each.get("text") or each.data.get("text/plain", "") for each in outputs).strip()


def test_a_students_names_and_the_lessons_names_live_side_by_side():
    check = '\nbl.check("{}", ...);'.format
    notice = "Other cells need {}, so what you set here holds in this cell only.".format
    story = [
        ("import numpy as np\nimport bestline as bl\nbl.protect_lesson()", ""),
        ("voltage, x, rng = 12, np.array([1, 2]), np.random.default_rng(1)", ""),
        ("first = np.random.default_rng(1).random()", ""),
        ("voltage = 6\nsum = 1\ng = 10\nn = 5" + check("a"), notice("sum, voltage")),
        ("print(voltage, sum([1, 2]), g)", "12 3 10"),
        ("import numpy as np\ng = 11\nn = 5" + check("a"), ""),  # a second try
        ("n = 5\nprint(g)", "11"),
        ("n = 6" + check("a"), notice("n")),
        ("x -= 1\nrng.random()\ndel voltage" + check("b"), notice("x")),
        ("print(x, rng.random() == first, voltage, n)", "[1 2] True 12 5"),
        # A function keeps the names of its own cell, and sees the lesson's other names.
        ("x = 100\ndef mean(v, *, k=1): return x + v * k + n" + check("mean"), notice("x")),
        ("def half(v): return v / 2\ndef ssd(v): return half(mean(v))" + check("ssd"), ""),
        ("half = 'the lesson takes this name'\nprint(ssd(1))", "53.0"),
        ("mean = 3" + check("c"), notice("mean")),
        ("def mean(v): return 0" + check("mean"), ""),
        ("print(ssd(1))", "0.0"),
        ("from numpy import sum, e as voltage" + check("d"), notice("sum, voltage")),
        ("print(type(sum([1])).__name__, voltage)", "int 12"),
    ]
    cells = [nbformat.v4.new_code_cell(code) for code, _ in story]
    assert [(c.source, said(c)) for c in run(nbformat.v4.new_notebook(cells=cells))] == story


def test_the_lessons_names_come_back_after_an_error():
    codes = ["import bestline as bl\nbl.protect_lesson()\nx = 1", 'x = bl = 2\nbl.check("a", x)']
    cells = [nbformat.v4.new_code_cell(code) for code in [*codes, "x, bl.__name__"]]
    cells[1].metadata.tags = ["raises-exception"]
    assert said(run(nbformat.v4.new_notebook(cells=cells))[2]) == "(1, 'bestline')"


@pytest.mark.tour
@pytest.mark.parametrize("name", WITH_EXERCISES)
def test_a_lesson_says_the_same_when_every_exercise_takes_every_name(name):
    stored, lesson = LESSONS[name], nbformat.read(NOTEBOOKS / f"{name}.ipynb", 4)
    code = [cell for cell in lesson.cells if cell.cell_type == "code"]
    words = set(re.findall(r"(?a)\b[A-Za-z]\w*", "\n".join(cell.source for cell in code)))
    asked = {exercise_of(cell) for cell in code}
    # What an exercise cell sets for later cells to use is the student's to change.
    given = {w for c in code if exercise_of(c) for w in re.findall(r"(?m)^(\w+) =", c.source)}
    names = sorted((words | {*dir(builtins)}) - asked - given)
    names = [word for word in names if word[0] != "_" and not keyword.iskeyword(word)]
    for cell in filter(exercise_of, code):
        cell.source += "\n" + " = ".join(names) + " = 6.02"
    for before, after in zip(stored.cells, run(lesson), strict=True):
        if exercise_of(after):
            assert NOTICE in said(after)
        elif "nbval-ignore-output" not in after.metadata.get("tags", []):
            assert said(after) == said(before)
