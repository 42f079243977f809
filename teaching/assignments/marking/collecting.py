"""From a download to nbgrader's submitted/."""

from collections import defaultdict
from pathlib import Path

import nbformat
from nbgrader.utils import rmtree

from marking.folder import ClassFolder, write
from marking.hand_ins import MAX_BYTES, HandIn, Owners, hand_ins
from marking.labels import grade_id


def choose(
    folder: ClassFolder, assignment: str, download: Path, names: dict[str, str]
) -> tuple[dict[str, HandIn], list[str]]:
    """Each student's notebook, and what stands in the way of the rest."""
    released = nbformat.read(folder.notebook("release", assignment), 4)
    ours = {grade_id(cell) for cell in released.cells} - {None}
    owners, problems = Owners(names, assignment), []
    labelled, plain = defaultdict(dict), defaultdict(dict)  # a student's notebooks, by content
    for file in hand_ins(download):
        suffix = file.path.suffix.lower()
        if suffix in (".csv", ".py", ".txt"):  # the rest of a handout, or a website's receipt
            continue
        if file.data is None:
            problems.append(f"{file.path} is damaged, locked, or over {MAX_BYTES // 10**6} MB.")
        elif suffix != ".ipynb":
            problems.append(f"{file.path} is not a notebook, and was left out.")
        elif not (student := owners.of(file.path)):
            problems.append(
                f"{file.path} does not point to one student on the list. "
                f"Put it in a folder by itself as {assignment}-ID.ipynb, and mark that folder."
            )
        elif (theirs := _labels(file.data)) is None:
            problems.append(
                f"{file.path} cannot be read as a notebook. Ask {student} for it again."
            )
        elif theirs and not theirs & ours:
            problems.append(f"{file.path} is not the {assignment} assignment.")
        else:
            (labelled if theirs else plain)[student][file.data] = file
            if (other := owners.handout_of(file.path)) not in (None, student):
                print(f"{student} handed in a file that is named after the handout of {other}.")

    chosen = {}
    for student, files in (plain | labelled).items():  # the handout wins over any other notebook
        first, *others = files.values()
        if others:
            paths = ", ".join(str(file.path) for file in files.values())
            problems.append(f"{student} has several: {paths}. Mark a folder with only one of them.")
        else:
            chosen[student] = first
    if not chosen and not problems:
        problems.append(f"{download} holds no notebooks.")
    return chosen, problems


def _labels(data: bytes) -> set[str] | None:
    try:
        cells = nbformat.reads(data.decode("utf-8-sig"), 4).cells
        return {grade_id(cell) for cell in cells} - {None}
    except (ValueError, AttributeError, TypeError, KeyError, nbformat.ValidationError):
        return None


def collect(
    folder: ClassFolder, assignment: str, student: str, file: HandIn, *, late: bool, replace: bool
) -> str | None:
    """Copy one notebook in, or say why not. One that is replaced is kept in replaced/."""
    target = folder.notebook("submitted", assignment, student)
    data = file.data.removeprefix(b"\xef\xbb\xbf")  # nbgrader stops at a byte-order mark
    if target.exists():
        if target.read_bytes() == data:
            return None
        if not replace:
            return f"{file.path} is not what {student} handed in before. To use it: --replace."
        old = folder.root / "replaced" / student / assignment
        write(old / f"{len(list(old.glob('*.ipynb'))) + 1}.ipynb", target.read_bytes())
    for step in ("autograded", "feedback"):
        if (stale := folder.notebook(step, assignment, student).parent).exists():
            rmtree(stale)
    if late or file.late:
        write(folder.late_flag(assignment, student), b"")
    write(target, data)
    return None
