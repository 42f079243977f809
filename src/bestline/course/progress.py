"""`bestline progress`: what a student has passed, or how a class is doing."""

import io
import json
import sys
from argparse import Namespace
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

from bestline.course.cells import exercise_of, read_notebook
from bestline.course.verdicts import LESSONS, Student, read_students
from bestline.course.workspace import survey
from bestline.errors import DataError
from bestline.tables.bundled import NOTEBOOKS

MARKS = {"right": "+", "wrong": "x", "blank": "."}
KEY = "+ passed, x not yet, . not tried"
CAUTION = "This shows practice, and proves nothing: every exercise comes with its worked answer."


def progress() -> None:
    """Print what you have passed in the notebooks saved in this folder, and what comes next."""
    student, *_ = read_students([Path()], _say, one_each=True)
    print(*_one_student(student), sep="\n")
    if old := ", ".join(path.stem for path in survey(Path())[0]):
        print(f'These have a newer edition: {old}. In a terminal: bestline update "{Path.cwd()}"')


def run(options: Namespace) -> None:
    paths = options.folders or [Path("my-course") if Path("my-course").is_dir() else Path()]
    students = read_students(paths, _say, one_each=len(paths) > 1)
    if options.page:
        _save(options.page, _page(students))
    if options.sheet:
        _save(options.sheet, _sheet(students))
    if options.json:
        rows = [{"folder": each.name, "exercises": _statuses(each)} for each in students]
        print(json.dumps(rows))
    else:
        lines = _one_student(students[0]) if len(students) == 1 else _class(students)
        print(*map(_printable, lines), sep="\n")


@cache
def _course() -> dict[str, list[str]]:
    """The exercises of each installed lesson that has any."""
    cells = {lesson: read_notebook(NOTEBOOKS / f"{lesson}.ipynb")["cells"] for lesson in LESSONS}
    names = {lesson: list(filter(None, map(exercise_of, cells[lesson]))) for lesson in LESSONS}
    return {lesson: names[lesson] for lesson in LESSONS if names[lesson]}


def _statuses(student: Student) -> dict[str, str]:
    return {name: student.status(name) for names in _course().values() for name in names}


def _started(students: list[Student]) -> dict[str, list[str]]:
    tried = {name for each in students for name in each.statuses if each.status(name) != "blank"}
    return {lesson: names for lesson, names in _course().items() if tried & set(names)}


def _marks(student: Student, names: list[str]) -> str:
    return "".join(MARKS[student.status(name)] for name in names)


def _commonest(students: list[Student]) -> list[tuple[tuple[str, str], int]]:
    return Counter(sorted(pair for each in students for pair in each.mistakes)).most_common()


def _one_student(student: Student) -> list[str]:
    rows = [f"{lesson:26} {_marks(student, n)}" for lesson, n in _started([student]).items()]
    order = [(lesson, name) for lesson, names in _course().items() for name in names]
    passed = [i for i, (_, name) in enumerate(order) if student.status(name) == "right"]
    last = max((i for i in passed if order[i][0][0].isdigit()), default=0)  # primers do not count
    ahead = [(lesson, n) for lesson, n in order[last:] + order if student.status(n) != "right"]
    then = "Next: {1}, in {0}.ipynb.".format(*ahead[0]) if ahead else "That is all of them."
    if not rows:
        return [f"No exercise is tried yet. {then}"]
    return [*rows, KEY, f"Passed: {len(passed)} of {len(order)}. {then}", CAUTION]


def _class(students: list[Student]) -> list[str]:
    lessons, width = _started(students), max(len(each.name) for each in students)
    titles = [lesson[:2] if lesson[0].isdigit() else lesson for lesson in lessons]
    grid = [["", *titles]]
    grid += [[each.name, *(_marks(each, n) for n in lessons.values())] for each in students]
    widths = [width, *(max(map(len, column)) for column in list(zip(*grid, strict=True))[1:])]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in grid]
    lines += [KEY, "", "The commonest mistakes, and how many students made each:"]
    mistakes = [f"{n:4}  {name}: {text}" for (name, text), n in _commonest(students)[:10]]
    return [*lines, *(mistakes or ["None that has a name."]), "", CAUTION]


def _page(students: list[Student]) -> bytes:
    import jinja2

    text = Path(__file__).with_name("progress.html").read_text("utf-8")
    counts = Counter(pair for each in students for pair in _statuses(each).items())
    values = {"size": len(students), "mistakes": _commonest(students)[:10], "caution": CAUTION}
    page = jinja2.Template(text, autoescape=True)
    return page.render(values, lessons=_started(students), counts=counts).encode(errors="replace")


def _sheet(students: list[Student]) -> bytes:
    import openpyxl

    grid = [[each.name, *_statuses(each).values()] for each in students]
    mistakes = [[*pair, n] for pair, n in _commonest(students)]
    tables: dict[str, list[Any]] = {
        "Exercises": [["student", *_statuses(students[0])], *grid],
        "Mistakes": [["exercise", "mistake", "students"], *mistakes],
        "Note": [[CAUTION]],
    }
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in tables.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes, sheet.column_dimensions["A"].width = "B2", 32
        for i, row in enumerate(rows, 1):
            for j, value in enumerate(row, 1):
                if isinstance(value, str):  # as text, or a name such as =1+1 would be a formula
                    sheet.cell(i, j, _printable(value)).data_type = "s"
                else:
                    sheet.cell(i, j, value)
    book.save(content)
    return content.getvalue()


def _save(path: Path, content: bytes) -> None:
    try:
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise DataError(f"Cannot write {path}: {error.strerror}. Choose another name.") from None


def _printable(text: str) -> str:
    """A file's name must not be able to send commands to the teacher's terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _say(text: str) -> None:
    print(_printable(text), file=sys.stderr)
