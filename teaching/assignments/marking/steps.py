"""The three things that nbgrader does for us: make the handout, mark a notebook, write feedback."""

import logging
import warnings

import nbformat
from nbgrader.converters import Autograde, BaseConverter, GenerateAssignment, GenerateFeedback
from nbgrader.converters.base import NbGraderException
from nbgrader.coursedir import CourseDirectory
from traitlets.config import PyFileConfigLoader

from bestline import DataError
from marking.folder import ClassFolder, write
from marking.labels import label
from marking.results import last_run


def prepare(folder: ClassFolder, assignment: str) -> None:
    """Bring the students' version and nbgrader's record of the tests up to date with the source."""
    source = folder.notebook("source", assignment)
    accepted = folder.root / "accepted" / source.name
    unchanged = accepted.exists() and accepted.read_bytes() == source.read_bytes()
    if unchanged and folder.notebook("release", assignment).exists():
        return
    worked(folder, assignment)  # names any faulty cell
    try:
        _nbgrader(GenerateAssignment, folder, assignment)
    except DataError as error:
        way_back = f" The last version that worked is {accepted}." if accepted.exists() else ""
        raise DataError(f"{error}{way_back}") from error
    write(accepted, source.read_bytes())


def worked(folder: ClassFolder, assignment: str) -> nbformat.NotebookNode:
    """The teacher's notebook, labelled as a handout is."""
    source = folder.notebook("source", assignment)
    try:
        notebook = nbformat.read(source, 4)
    except (ValueError, nbformat.ValidationError):
        raise DataError(f"{source} cannot be read as a notebook.") from None
    return label(notebook, assignment)


def autograde(folder: ClassFolder, assignment: str, student: str, sandbox: bool) -> None:
    """Run one notebook. If only the tests are new, the marks that the teacher gave still stand."""
    standing = set()
    if last_run(folder, assignment, student):
        with folder.gradebook() as book:
            grades = book.find_submission_notebook(assignment, assignment, student).grades
            standing = {grade.name for grade in grades if not grade.needs_manual_grade}
    _nbgrader(Autograde, folder, assignment, student, sandbox)
    with folder.gradebook() as book:
        for name in standing:
            book.find_grade(name, assignment, assignment, student).needs_manual_grade = False
        book.db.commit()


def feedback(folder: ClassFolder, assignment: str, student: str) -> None:
    _nbgrader(GenerateFeedback, folder, assignment, student)


def _nbgrader(
    step: type[BaseConverter],
    folder: ClassFolder,
    assignment: str,
    student: str = "*",
    sandbox: bool = True,
) -> None:
    config = PyFileConfigLoader(str(folder.config)).load_config()
    config.RunOnOwnData.sandbox = sandbox
    course = CourseDirectory(
        config=config, assignment_id=assignment, notebook_id=assignment, student_id=student
    )
    path = folder.root / "nbgrader.log"
    log = logging.FileHandler(path, encoding="utf-8")
    log.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logging.root.addHandler(log)
    start = path.stat().st_size
    try:
        with warnings.catch_warnings(action="ignore"):  # about nbgrader's own SQL
            step(coursedir=course, config=config, force=True).start()
    except NbGraderException as error:
        lines = path.read_bytes()[start:].decode().splitlines()
        causes = [line.partition(": ")[2] for line in lines if line.startswith("RuntimeError: ")]
        cause = f" ({causes[-1].rstrip('.')})" if causes else ""
        raise DataError(f"nbgrader could not finish{cause}. The details are in {path}.") from error
    finally:
        logging.root.removeHandler(log)
        log.close()
