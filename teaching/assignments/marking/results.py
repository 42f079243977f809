"""Where each student stands. nbgrader's own export shows missing or unmarked work as 0."""

import json
from collections import Counter
from dataclasses import dataclass, field

import nbformat
from nbformat import NotebookNode
from nbgrader.api import Gradebook, Student

from marking import verdicts
from marking.folder import ClassFolder
from marking.labels import grade_id

MARKED, MISSING, NOT_RUN, UNREAD = "marked", "missing", "not run", "written answer not marked"


@dataclass
class Result:
    id: str
    name: str
    status: str = MISSING
    late: str | None = None
    automatic: float | None = None
    written: float | None = None
    total: float | None = None
    out_of: float | None = None
    marks: dict[str, float] = field(default_factory=dict)  # these three are by exercise
    verdicts: dict[str, str] = field(default_factory=dict)
    numbers: dict[str, list[float]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def results(folder: ClassFolder, assignment: str) -> list[Result]:
    with folder.gradebook() as book:
        students = sorted(book.students, key=lambda student: student.id)
        found = [_result(folder, book, assignment, student) for student in students]
    for result in found:
        if followed := _followed(result):
            result.notes += _borrowed(result, found) or [f"follow-through in {', '.join(followed)}"]
    return found


def withhold_borrowed(folder: ClassFolder, assignment: str) -> None:
    """Follow-through is for a student's own slip, so take it back where they copied the number."""
    found = results(folder, assignment)
    with folder.gradebook() as book:
        for result in found:
            if (followed := _followed(result)) and _borrowed(result, found):
                for grade in book.find_submission(assignment, result.id).notebooks[0].grades:
                    if _short(grade.name, assignment) in followed:
                        grade.auto_score = 0
        book.db.commit()


def exercises(folder: ClassFolder, assignment: str) -> dict[str, float]:
    """What each exercise is worth, in the notebook's order."""
    cells = nbformat.read(folder.notebook("release", assignment), 4).cells
    marked = [cell for cell in cells if cell.metadata.get("nbgrader", {}).get("grade")]
    return {_short(grade_id(cell), assignment): cell.metadata.nbgrader.points for cell in marked}


def mistakes(found: list[Result]) -> list[tuple[int, str, str]]:
    """How many students heard each complaint, in which exercise. The commonest come first."""
    praise = (verdicts.RIGHT, verdicts.FOLLOWS, "Not tried yet")
    said = [each for result in found for each in result.verdicts.items()]
    counts = Counter(each for each in said if not each[1].startswith(praise))
    return [(count, exercise, words) for (exercise, words), count in counts.most_common()]


def last_run(folder: ClassFolder, assignment: str, student: str) -> list[NotebookNode]:
    """The code cells of a notebook that ran to its end. nbgrader writes the file before it runs."""
    try:
        text = folder.notebook("autograded", assignment, student).read_text("utf-8")
        cells = nbformat.v4.to_notebook(json.loads(text)).cells  # validating them is slow
    except (FileNotFoundError, ValueError):
        return []
    code = [cell for cell in cells if cell.cell_type == "code"]
    return code if any(cell.execution_count for cell in code) else []


def _result(folder: ClassFolder, book: Gradebook, assignment: str, student: Student) -> Result:
    result = Result(student.id, student.last_name or "")
    if not folder.notebook("submitted", assignment, student.id).exists():
        return result
    result.late = "late" if folder.late_flag(assignment, student.id).exists() else None
    cells = last_run(folder, assignment, student.id)
    if not cells or not _still_holds(cells, book, assignment):
        result.status = NOT_RUN
        return result

    work = book.find_submission(assignment, student.id)
    result.status, result.automatic, result.out_of = UNREAD, work.code_score, work.max_score
    if not work.needs_manual_grade:
        result.status, result.written, result.total = MARKED, work.written_score, work.score
    for grade in work.notebooks[0].grades:
        if not grade.needs_manual_grade:
            result.marks[_short(grade.name, assignment)] = grade.score
    for cell in filter(verdicts.is_test, cells):
        exercise = _short(grade_id(cell), assignment)
        result.verdicts[exercise] = verdicts.verdict(cell)
        result.numbers[exercise] = verdicts.numbers(cell)
    if any(map(verdicts.was_stopped, cells)):
        result.notes.append("a cell was stopped")
    return result


def _still_holds(cells: list[NotebookNode], book: Gradebook, assignment: str) -> bool:
    """Was it marked by today's tests, and with no mark lost to a mere message on stderr?"""
    used = {cell.metadata.get("nbgrader", {}).get("checksum") for cell in cells}
    sources = book.find_notebook(assignment, assignment).source_cells
    needed = {cell.checksum for cell in sources if cell.locked and cell.cell_type == "code"}
    outputs = [output for cell in filter(verdicts.is_test, cells) for output in cell.outputs]
    return needed <= used and not any(output.get("name") == "stderr" for output in outputs)


def _followed(result: Result) -> list[str]:
    return [name for name, said in result.verdicts.items() if said == verdicts.FOLLOWS]


def _borrowed(result: Result, everyone: list[Result]) -> list[str]:
    """Where a wrong answer is a classmate's right one."""
    return [
        f"no follow-through, as {exercise} has the numbers of {other.id}"
        for exercise, numbers in result.numbers.items()
        if numbers and result.verdicts[exercise] not in (verdicts.RIGHT, verdicts.FOLLOWS)
        for other in everyone
        if other.verdicts.get(exercise) == verdicts.RIGHT
        and _agree(numbers, other.numbers[exercise])
    ]


def _agree(mine: list[float], theirs: list[float]) -> bool:
    """To as many figures as either shows, which must be six in all for it to mean anything."""
    figures = [min(_figures(a), _figures(b)) for a, b in zip(mine, theirs, strict=False)]
    pairs = zip(mine, theirs, figures, strict=False)
    return sum(figures) >= 6 and all(f"{a:.{n}g}" == f"{b:.{n}g}" for a, b, n in pairs)


def _figures(number: float) -> int:
    return len(f"{abs(number):e}".partition("e")[0].replace(".", "").rstrip("0"))


def _short(name: str, assignment: str) -> str:
    return name.removeprefix(f"{assignment}-")
