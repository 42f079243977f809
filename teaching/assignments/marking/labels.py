"""From a plain notebook to nbgrader's: what each cell is for is read from its text."""

import re

from nbformat import NotebookNode, from_dict

from bestline import DataError

MARKS = re.compile(r"### MARKS: (\d+(?:\.\d+)?) for ([\w-]+) *(?:\n|$)", re.ASCII)
REGIONS = ("SOLUTION", "HIDDEN TESTS", "MARK SCHEME")


def label(notebook: NotebookNode, assignment: str) -> NotebookNode:
    """Give nbgrader's metadata to each cell, in place. Labels set with its toolbar are kept."""
    names = []
    for number, cell in enumerate(notebook.cells, 1):
        marks = MARKS.match(cell.source)
        if marks or (cell.source.strip() and not grade_id(cell)):
            cell.source = cell.source[marks.end() if marks else 0 :]
            name = marks[2] if marks else cell.get("id", number)
            role = {"schema_version": 3, "grade_id": f"{assignment}-{name}", **_role(cell, marks)}
            cell.metadata.nbgrader = from_dict(role)
        if fault := _fault(cell, names):
            raise DataError(f"Cell {number} of {assignment}.ipynb {fault}.")
        names.append(grade_id(cell))
    if not any(cell.metadata.get("nbgrader", {}).get("grade") for cell in notebook.cells):
        raise DataError(f"No cell of {assignment}.ipynb begins like '### MARKS: 2 for slope'.")
    # Students have this kernel, whichever one the teacher wrote in.
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    notebook.metadata.kernelspec = from_dict(kernel)
    notebook.metadata.pop("widgets", None)
    return notebook


def grade_id(cell: NotebookNode) -> str | None:
    return cell.get("metadata", {}).get("nbgrader", {}).get("grade_id")


def _role(cell: NotebookNode, marks: re.Match[str] | None) -> dict[str, bool | float]:
    written = bool(marks) and cell.cell_type != "code"
    answer = written or (not marks and "BEGIN SOLUTION" in cell.source)
    role = {"grade": bool(marks), "solution": answer, "locked": not answer, "task": False}
    return role | ({"points": float(marks[1])} if marks else {})


def _fault(cell: NotebookNode, names: list[str | None]) -> str | None:
    """A slip that would give wrong marks, or leave an answer in the handout."""
    role = cell.metadata.get("nbgrader", {})
    if re.search(r"(?im)^\s*#+ *MARKS *:? *\d", cell.source):
        return "should have its marks as its first line, like '### MARKS: 2 for slope'"
    if grade_id(cell) and grade_id(cell) in names:
        return "has the same name as an earlier one"
    for region in REGIONS:
        found = re.findall(rf"(?im)^[# ]*((?:BEGIN|END) +{region[:8]}.*?) *$", cell.source)
        if found != [f"BEGIN {region}", f"END {region}"] * (len(found) // 2):
            return f"needs BEGIN {region} and END {region} in pairs, spelt just so"
    if "BEGIN HIDDEN TESTS" in cell.source and not role.get("grade"):
        return "has hidden tests, so it needs a first line like '### MARKS: 2 for slope'"
    if "BEGIN SOLUTION" in cell.source and not role.get("solution"):
        return "has both a solution and marks. Put the tests in a cell of their own"
    return None
