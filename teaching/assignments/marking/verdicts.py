"""What a notebook's test cells said when it was marked."""

import re

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_solution

RIGHT = "Right."
FOLLOWS = "Right for your own earlier answer, so that slip costs you nothing here."
WITHHELD = "This follows from an earlier answer that is not for your measurements."
STOPPED = "Your code took too long or crashed Python, and was stopped."


def is_test(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and is_grade(cell) and not is_solution(cell)


def verdict(cell: NotebookNode) -> str:
    """The words for the student. A traceback would quote the hidden test."""
    errors = [output for output in cell.outputs if output.output_type == "error"]
    if not errors:
        return FOLLOWS if "follows from your earlier answer" in _printed(cell) else RIGHT
    if was_stopped(cell):
        return STOPPED
    name, words = errors[0].ename, errors[0].evalue
    return words if name == "NotYet" else f"{name}: {words}"


def was_stopped(cell: NotebookNode) -> bool:
    return any(output.get("ename") == "CellTimeoutError" for output in cell.get("outputs", []))


def numbers(cell: NotebookNode) -> list[float]:
    """The student's answers, as `checks.numbers` printed them."""
    found = re.findall(r"(?m)^\w+ = (-?\d+(?:\.\d+)?(?:e[-+]\d+)?)$", _printed(cell))
    return [float(number) for number in found]


def _printed(cell: NotebookNode) -> str:
    return "".join(output.text for output in cell.outputs if output.output_type == "stream")
