"""From a class list to a sheet of grades, with nbgrader. README.md is the guide."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections import defaultdict
from pathlib import Path

import nbformat

sys.path.append(str(Path(__file__).resolve().parents[1]))  # the hub shares class_list.py

from bestline import DataError
from class_list import read_class_list
from marking import steps, verdicts
from marking.collecting import choose, collect
from marking.folder import HOME, READY_MADE, SOURCES, ClassFolder, write
from marking.measurements import measure
from marking.results import (
    MARKED,
    NOT_RUN,
    UNREAD,
    Result,
    exercises,
    mistakes,
    results,
    withhold_borrowed,
)
from marking.sandbox import require_sandbox
from marking.sheet import printable, write_sheets

Problems = list[str]


def new(folder: ClassFolder, assignment: str, model: str | None) -> Problems:
    """start an assignment of your own"""
    if folder.source(assignment).exists():
        raise DataError(f"{folder.source(assignment)} is there already. Choose another name.")
    model = model or (assignment if assignment in READY_MADE else "template")
    folder.create()
    ours = model in (*READY_MADE, "template")
    folder.take(assignment, SOURCES / model if ours else Path(model).resolve())
    print(f"Edit {assignment}.ipynb and measurements.py in {folder.source(assignment)}")
    return sample(folder, assignment)


def sample(folder: ClassFolder, assignment: str) -> Problems:
    """write measurements beside your notebook, so that you can run it"""
    _require_source(folder, assignment)
    for name, text in measure(folder.source(assignment), "sample", "teacher").items():
        write(folder.source(assignment) / name, text.encode())
        print(f"Sample measurements: {folder.source(assignment) / name}")
    return []


def rehearse(folder: ClassFolder, assignment: str, sandbox: bool) -> Problems:
    """see that your worked answers earn every mark, and a blank handout none"""
    _require_source(folder, assignment)
    answers = steps.worked(folder, assignment)
    answers.cells.insert(0, nbformat.v4.new_code_cell("import checks; checks.REHEARSING = True"))
    worked = nbformat.writes(answers).encode()
    with tempfile.TemporaryDirectory() as temporary:
        trial = ClassFolder(Path(temporary).resolve())
        trial.create()
        if sandbox:
            require_sandbox(trial.root)
        shutil.copytree(folder.source(assignment), trial.source(assignment))
        steps.prepare(trial, assignment)
        blank = trial.notebook("release", assignment).read_bytes()
        for student, notebook in {"blank": blank, "worked-1": worked, "worked-2": worked}.items():
            with trial.gradebook() as book:
                book.add_student(student)
            write(trial.notebook("submitted", assignment, student), notebook)
            steps.autograde(trial, assignment, student, sandbox)
        untried, *solved = results(trial, assignment)
    faults = [f"A blank handout passes {name}." for name in untried.verdicts if untried.marks[name]]
    faults += [
        f"Your worked answer fails {name}: {said}"
        for result in solved
        for name, said in result.verdicts.items()
        if said != verdicts.RIGHT
    ]
    earned = " and ".join(f"{result.automatic:g}" for result in solved)
    print(f"Automatic marks: {earned} for your worked answers, {untried.automatic:g} for a blank.")
    return list(dict.fromkeys(faults))


def release(folder: ClassFolder, assignment: str, class_list: Path) -> Problems:
    """make each student's handout"""
    students = read_class_list(class_list, _names(folder) if folder.database.exists() else [])
    _require_source(folder, assignment)
    folder.create()
    handouts = {student: folder.files(assignment, student) for student in students}
    steps.prepare(folder, assignment)
    notebook = folder.notebook("release", assignment).read_text("utf-8")
    with folder.gradebook() as book:
        for student, files in handouts.items():
            book.update_or_create_student(student, last_name=students[student])
            for name, text in (files | {f"{assignment}-{student}.ipynb": notebook}).items():
                write(folder.handout(assignment, student) / name, text.encode())
    print(f"Handouts: {len(students)}, in {folder.handout(assignment)}")
    return []


def mark(
    folder: ClassFolder, assignment: str, download: Path, late: bool, replace: bool, sandbox: bool
) -> Problems:
    """collect the notebooks, and mark their code and numbers"""
    _open_released(folder, assignment)
    if sandbox:
        require_sandbox(folder.root)
    names = _names(folder)
    for student in names:
        folder.files(assignment, student)  # stops here if the measurements have changed
    notebooks, problems = choose(folder, assignment, download, names)
    for student, file in notebooks.items():
        if problem := collect(folder, assignment, student, file, late=late, replace=replace):
            problems.append(problem)
    for result in results(folder, assignment):
        if result.status == NOT_RUN:
            print(f"Running the notebook of {result.id}", flush=True)
            try:
                steps.autograde(folder, assignment, result.id, sandbox)
            except DataError as error:
                problems.append(f"{result.id}: {error}")
    withhold_borrowed(folder, assignment)
    _summarise(results(folder, assignment))
    return [printable(problem) for problem in problems]


def review(folder: ClassFolder, jupyter: list[str]) -> Problems:
    """open nbgrader's formgrader, to mark the written answers"""
    _names(folder)
    command = [sys.executable, "-m", "jupyterlab", "--LabApp.default_url=/formgrader/gradebook"]
    # Jupyter opens the browser on a file in its runtime folder. A snap cannot read a hidden one.
    places = {"JUPYTER_RUNTIME_DIR": str(folder.root / "runtime"), "PYTHONPATH": str(HOME)}
    with subprocess.Popen([*command, *jupyter], cwd=folder.root, env=os.environ | places) as server:
        try:
            server.wait()
        except KeyboardInterrupt:
            server.terminate()
    return []


def grades(folder: ClassFolder, assignment: str) -> Problems:
    """write the sheet of grades, and a feedback page for all finished work"""
    _open_released(folder, assignment)
    withhold_borrowed(folder, assignment)  # in case marking was interrupted before it did
    found = results(folder, assignment)
    stem = folder.root / f"grades-{assignment}"
    write_sheets(stem, found, exercises(folder, assignment))
    for result in found:
        if result.status == MARKED:
            steps.feedback(folder, assignment, result.id)
    _summarise(found)
    print(f"Grades: {stem}.xlsx and {stem.name}.csv\nFeedback: {folder.root / 'feedback'}")
    waiting = [result.id for result in found if result.status in (UNREAD, NOT_RUN)]
    return [f"Marking is not finished, so no total for: {', '.join(waiting)}"] if waiting else []


def _names(folder: ClassFolder) -> dict[str, str]:
    if not folder.database.exists():
        raise DataError(f"{folder.root} has no students yet. Release an assignment first.")
    with folder.gradebook() as book:
        return {student.id: student.last_name or "" for student in book.students}


def _require_source(folder: ClassFolder, assignment: str) -> None:
    """See that the class has its own copy of the assignment."""
    if assignment in READY_MADE:
        folder.create()
        folder.take(assignment, SOURCES / assignment)
    elif not folder.notebook("source", assignment).exists():
        known = sorted({*READY_MADE, *(path.name for path in folder.root.glob("source/*"))})
        raise DataError(
            f"There is no {folder.notebook('source', assignment)}. "
            f"Choose from {', '.join(known)}, or start your own with the command new."
        )


def _open_released(folder: ClassFolder, assignment: str) -> None:
    _names(folder)
    with folder.gradebook() as book:
        if assignment not in [each.name for each in book.assignments]:
            raise DataError(f"{assignment} has not been released to this class.")
    _require_source(folder, assignment)
    steps.prepare(folder, assignment)


def _summarise(found: list[Result]) -> None:
    groups = defaultdict(list)
    for result in found:
        groups[result.status].append(result.id)
    for status, students in groups.items():
        print(f"{status.capitalize()} ({len(students)}): {', '.join(students)}")
    for result in found:
        if result.notes:
            print(f"{result.id}: {'; '.join(result.notes)}")
    if commonest := mistakes(found)[:5]:
        print("The commonest mistakes:")
        for count, exercise, words in commonest:
            print(f"{count:5}  {exercise}: {printable(words)[:200]}")


def _assignment(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,39}", name):
        raise argparse.ArgumentTypeError("use a letter, then up to 39 letters, digits, _ or -")
    return name


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    commands, sub = parser.add_subparsers(required=True), {}
    for command in (new, sample, rehearse, release, mark, review, grades):
        sub[command] = commands.add_parser(command.__name__, help=command.__doc__)
        sub[command].set_defaults(command=command)
        sub[command].add_argument("folder", type=Path, help="the class's private folder")
        if command is not review:
            choices = f"{', '.join(READY_MADE)}, or one of your own"
            sub[command].add_argument("assignment", type=_assignment, help=choices)
    sub[new].add_argument("--from", dest="model", help="another assignment's name or folder")
    sub[release].add_argument("class_list", type=Path, help="a CSV file with a column of IDs")
    sub[mark].add_argument("download", type=Path, help="a zip or folder of students' notebooks")
    sub[mark].add_argument("--late", action="store_true", help="flag new notebooks as late")
    sub[mark].add_argument("--replace", action="store_true", help="accept changed notebooks")
    for command in (rehearse, mark):
        sub[command].add_argument(
            "--no-sandbox",
            dest="sandbox",
            action="store_false",
            help="give the code all your rights",
        )
    sub[review].add_argument("jupyter", nargs=argparse.REMAINDER, help="options for JupyterLab")
    return parser


def main(argv: list[str] | None = None) -> int:
    arguments = vars(_parser().parse_args(argv))
    command, folder = arguments.pop("command"), ClassFolder(arguments.pop("folder").resolve())
    # nbgrader runs `alembic` by name, and this environment may not have been activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    try:
        problems = command(folder, **arguments)
    except (DataError, OSError) as error:
        problems = [str(error)]
    except KeyboardInterrupt:
        problems = ["Stopped. Run the same command again to carry on."]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
