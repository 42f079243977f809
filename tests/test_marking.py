"""The marked assignments, through real nbgrader: uv run --group teaching pytest -m marking"""

import contextlib
import csv
import hashlib
import html
import importlib.util
import io
import json
import os
import re
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path, PurePosixPath
from types import SimpleNamespace

import nbformat
import numpy as np
import openpyxl
import pytest

pytestmark = pytest.mark.marking

HOME = Path(__file__).parents[1] / "teaching" / "assignments"
ASSIGNMENTS = ["hooke", "calibration", "descent"]
NAMES = {
    "right": '=HYPERLINK("x")',
    "blank": "",
    "copier": "",
    "007": "Å, Ø",
    "untidy": "",
    "absent": "",
}
FOLLOW_ON = {"hooke": ["stiffness", "interval"], "calibration": [], "descent": []}
REGION = r"(?s)[ ]*### BEGIN SOLUTION\n(.*?)[ ]*### END SOLUTION"


@pytest.fixture(scope="module", autouse=True)
def modules(pytestconfig):
    if not importlib.util.find_spec("nbgrader"):
        wanted = os.environ.get("CI") and pytestconfig.option.markexpr == "marking"
        (pytest.fail if wanted else pytest.skip)("nbgrader is not installed")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(HOME)
        patch.syspath_prepend(HOME / "source")
        patch.setenv("PATH", os.environ["PATH"])
        patch.setenv("TEACHERS_TOKEN", "private")
        yield


def assign(*words):
    from assign import main

    said = io.StringIO()
    with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
        code = main([str(word) for word in words])
    return SimpleNamespace(code=code, said=said.getvalue())


def source(assignment, root=HOME):
    from marking.labels import label

    path = root / "source" / assignment / f"{assignment}.ipynb"
    return label(nbformat.read(path, 4), assignment)


def measured(assignment, student, folder):
    from marking.measurements import measure

    for name, text in measure(HOME / "source" / assignment, "k", student).items():
        (folder / name).write_text(text)
    return folder


def name_of(cell):
    return cell.metadata.nbgrader.grade_id.partition("-")[2]


def cell_of(notebook, name):
    return next(c for c in notebook.cells if "nbgrader" in c.metadata and name_of(c) == name)


def blanks(cell):
    """The names of the numbers that an answer cell asks for."""
    return re.findall(r"(?m)^(\w+) = \.\.\.", cell.source)


def work_through(assignment, folder):
    """Run the worked answers and their tests on the data in `folder`, without a kernel."""
    space = {}
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
        for cell in source(assignment).cells:
            if cell.cell_type == "code":
                exec(re.sub(r"(?m)^(ax = )?show\..*", "", cell.source), space)
    return space


def sensibly(name, space):
    """A number rounded as coarsely as the assignments allow, written out independently of them."""
    partners = {"low": "stiffness_se", "high": "stiffness_se", "excess": "stiffness_u"}
    value, partner = space[name], partners.get(name, f"{name}_se")
    if partner in space:
        return round(value, 1 - int(np.floor(np.log10(float(f"{space[partner]:.2g}")))))
    if name in ("unloaded_length", "alarm"):
        return round(value, 1 if name == "unloaded_length" else 4)
    two = name.endswith(("_se", "_u", "_sd")) or name in ("decision", "detection", "quantification")
    return float(f"{value:.{2 if two else 3}g}")


def handout(root, assignment, student):
    return nbformat.read(root / f"handouts/{assignment}/{student}/{assignment}-{student}.ipynb", 4)


def solved(root, assignment, student, numbers_of=None):
    """A student's copy, filled in by code, or with the typed numbers of `numbers_of`."""
    notebook = handout(root, assignment, student)
    space = numbers_of and work_through(assignment, root / "handouts" / assignment / numbers_of)
    for cell, worked in zip(notebook.cells, source(assignment, root).cells, strict=True):
        if cell.metadata.nbgrader.solution:
            cell.source = re.sub(REGION, r"\1", worked.source)
            if space and blanks(worked):
                cell.source = "\n".join(f"{n} = {sensibly(n, space)}" for n in blanks(worked))
    cell_of(notebook, "judgement").source = "My view. <script>document.title = 'ran'</script>"
    return notebook


def untidy(notebook):
    """Right work, with cells deleted, duplicated and added."""
    names = [name_of(cell) for cell in notebook.cells]
    tests = [name for name in names if f"{name}-answer" in names]
    gone = {"data", "judgement", tests[0], f"{tests[1]}-question", tests[-1]}
    cell_of(notebook, tests[2]).source = "raise ValueError('I edited a test')"
    twice = nbformat.from_dict(cell_of(notebook, f"{tests[0]}-answer") | {"id": "pasted"})
    notebook.cells = [cell for cell in notebook.cells if name_of(cell) not in gone]
    notebook.cells.insert(notebook.cells.index(cell_of(notebook, f"{tests[0]}-answer")), twice)
    return notebook


def new_class(top, assignment, names):
    rows = "".join(f'{student};"{name.replace(chr(34), chr(34) * 2)}"\n' for student, name in names)
    (top / "list.csv").write_text(f"ID;Name\n{rows}", "utf-8-sig")
    (top / "in").mkdir()
    assert assign("release", top / "class", assignment, top / "list.csv").code == 0
    return top / "class", top / "in"


def sheet(root, assignment):
    heading, *rows = openpyxl.load_workbook(root / f"grades-{assignment}.xlsx").active.values
    heading = [words.split()[0] for words in heading]
    return {row[0]: SimpleNamespace(**dict(zip(heading, row, strict=True))) for row in rows}


def from_csv(root, assignment):
    with (root / f"grades-{assignment}.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def give_mark(root, assignment, student, mark):
    """What the formgrader does when the teacher types a mark."""
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{root}/gradebook.db", "bestline") as book:
        grade = book.find_grade(f"{assignment}-judgement", assignment, assignment, student)
        grade.manual_score, grade.needs_manual_grade = mark, False
        book.db.commit()


def scores(root, assignment, student):
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{root}/gradebook.db", "bestline") as book:
        grades = book.find_submission_notebook(assignment, assignment, student).grades
        return {grade.name.partition("-")[2]: grade.score for grade in grades}


def snapshot(root, *patterns):
    return {path: path.read_bytes() for p in patterns for path in root.glob(p) if path.is_file()}


@pytest.fixture(scope="module", params=ASSIGNMENTS)
def term(request, tmp_path_factory):
    """One assignment, from the class list to the grades."""
    name, top = request.param, tmp_path_factory.mktemp(request.param)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("secrets.token_hex", lambda _: "5ec2e7" * 10)
        root, inbox = new_class(top, name, NAMES.items())
    nbformat.write(solved(root, name, "right"), inbox / f"{name}-right.ipynb")
    nbformat.write(handout(root, name, "blank"), inbox / "blank_1234_work.ipynb")
    nbformat.write(untidy(solved(root, name, "untidy")), inbox / "Untidy (1).ipynb")
    nbformat.write(solved(root, name, "007", numbers_of="007"), inbox / "007.ipynb")
    (inbox / "copier").mkdir()
    nbformat.write(solved(root, name, "copier", numbers_of="007"), inbox / "copier/work.ipynb")
    for data in (root / "handouts" / name / "007").glob("*.csv"):
        shutil.copy(data, inbox / "copier")
        (root / "submitted/copier" / name).mkdir(parents=True, exist_ok=True)
        shutil.copy(data, root / "submitted/copier" / name)  # where nbgrader would trust it
    marking = assign("mark", root, name, inbox)
    assert marking.code == 0, marking.said + (root / "nbgrader.log").read_text()
    for student, mark in [("right", 3), ("copier", 3), ("blank", 0)]:
        give_mark(root, name, student, mark)
    grading = assign("grades", root, name)
    return SimpleNamespace(
        name=name, top=top, root=root, inbox=inbox, grading=grading, rows=sheet(root, name)
    )


def test_right_work_gets_every_automatic_mark(term):
    row = term.rows["right"]
    assert (row.status, row.automatic, row.written, row.total, row.out_of) == (
        ("marked", 16, 3, 19, 20)
    )


def test_blank_work_gets_none(term):
    assert term.rows["blank"].automatic == term.rows["blank"].total == 0


def test_typed_and_rounded_numbers_get_every_automatic_mark(term):
    assert term.rows["007"].automatic == 16


def test_a_classmates_numbers_fail_even_with_their_data_files(term):
    marks = scores(term.root, term.name, "copier")
    for cell in source(term.name).cells:
        if name_of(cell).endswith("-answer"):
            assert (marks[name_of(cell).removesuffix("-answer")] == 0) == bool(blanks(cell))


def test_follow_through_on_a_classmates_numbers_is_withheld_with_a_note(term):
    notes = {student: row.notes for student, row in term.rows.items() if row.notes}
    assert list(notes) == ["copier"] * bool(FOLLOW_ON[term.name])
    assert all("compliance has the numbers of 007" in note for note in notes.values())


def test_deleted_edited_and_duplicated_cells_cost_no_automatic_marks(term):
    assert term.rows["untidy"].automatic == 16


def test_unmarked_and_missing_work_has_no_total_and_no_feedback(term):
    assert term.rows["007"].status == "written answer not marked"
    assert term.rows["untidy"].status == "written answer not marked"  # its cell was deleted
    assert term.rows["absent"].status == "missing"
    assert term.rows["007"].total is term.rows["absent"].total is None
    assert term.grading.code == 1
    assert "no total for: 007" in term.grading.said
    assert not (term.root / "feedback/007").exists()


def test_names_and_ids_stay_text_in_the_sheet(term):
    assert {student: row.name or "" for student, row in term.rows.items()} == NAMES
    page = openpyxl.load_workbook(term.root / f"grades-{term.name}.xlsx").active
    assert {cell.data_type for column in page["A:B"] for cell in column if cell.value} == {"s"}
    rows = {row["id"]: row for row in from_csv(term.root, term.name)}
    assert (rows["right"]["name"], rows["007"]["name"]) == ("'" + NAMES["right"], "Å, Ø")
    assert [rows["right"][column] for column in ("total", "judgement (of 4)")] == ["19", "3"]
    assert rows["007"]["total"] == rows["007"]["judgement (of 4)"] == ""


def test_handouts_and_feedback_hold_no_secret_solution_hidden_test_or_scheme(term):
    released = "\n".join(cell.source for cell in handout(term.root, term.name, "blank").cells)
    private = ["5ec2e7", "For the marker", "With made-up numbers", "checks.near", "checks.function"]
    private += ["follows=own", "### MARKS"]
    for cell in source(term.name).cells:
        for region in re.findall(REGION, cell.source):
            private += [line.strip() for line in region.splitlines() if len(line.strip()) > 30]
    files = snapshot(term.root, f"handouts/{term.name}/blank/*", "feedback/blank/*/*")
    assert {path.suffix for path in files} == {".csv", ".py", ".ipynb", ".html"}
    for path, data in files.items():
        text = data.decode()
        text = html.unescape(re.sub("<[^>]*>", "", text)) if path.suffix == ".html" else text
        assert [words for words in private if words in text + released] == []


def test_feedback_on_wrong_numbers_says_so_without_giving_the_right_ones(term):
    page = (term.root / f"feedback/copier/{term.name}/{term.name}.html").read_text("utf-8")
    said = re.findall(r"(?s)<pre>([^<]*is not right for your measurements[^<]*)", page)
    asked = sum(bool(blanks(cell)) for cell in source(term.name).cells)
    assert len(said) == asked - len(FOLLOW_ON[term.name])
    assert page.count("answer that is not for your measurements") == len(FOLLOW_ON[term.name])
    assert not re.search(r"\d\.\d{3}", " ".join(said))
    assert "mistakes" not in page
    assert "<script>document.title" not in page


def test_running_every_command_again_changes_nothing(term):
    kept = ["secret.txt", "handouts/**/*", "submitted/**/*", "autograded/**/*"]
    before = snapshot(term.root, *kept)
    assert assign("release", term.root, term.name, term.top / "list.csv").code == 0
    assert assign("mark", term.root, term.name, term.inbox).code == 0
    assign("grades", term.root, term.name)
    assert snapshot(term.root, *kept) == before
    assert sheet(term.root, term.name) == term.rows


@pytest.fixture
def small(tmp_path):
    root, inbox = new_class(tmp_path, "hooke", [("s001", ""), ("s002", "")])
    return SimpleNamespace(top=tmp_path, root=root, inbox=inbox)


def printed(root, student):
    notebook = nbformat.read(root / f"autograded/{student}/hooke/hooke.ipynb", 4)
    return notebook.cells[0].outputs[0].text


LOOK_ROUND = """import glob, json, os, socket
print(json.dumps([sorted(glob.glob("*")), os.listdir({root!r}),
    os.path.exists({home!r}), "TEACHERS_TOKEN" in os.environ, socket.if_nameindex()]))"""
HABITS = {  # for each student, what they add to the end of which answers
    "noisy": {
        "line": """import logging, os, sys
quiet, log = line, logging.getLogger("mine")
log.addHandler(logging.StreamHandler(sys.stderr))
def line(x, y):
    log.warning("fitting")
    os.write(2, b"from compiled code")
    return quiet(x, y)""",
        "stiffness": "stats = 'my own'; from scipy.stats import t as student",
        "budget": "while True: pass",
    },
    "stubborn": {
        "line": "import time\nwhile True:\n    try: time.sleep(1)\n    except: pass",
    },
    "deaf": {
        "budget": "import signal; signal.signal(2, signal.SIG_IGN)\nwhile True: pass",
    },
    "crash": {"interval": "import os; os._exit(1)"},
    "units": {"compliance": "compliance, compliance_se = compliance / 1000, compliance_se / 1000"},
}


@pytest.fixture(scope="module")
def habits(tmp_path_factory):
    """A class whose work is right, apart from one awkward habit each."""
    root, inbox = new_class(tmp_path_factory.mktemp("habits"), "hooke", [(s, "") for s in HABITS])
    for student, additions in HABITS.items():
        notebook = solved(root, "hooke", student)
        for exercise, code in additions.items():
            cell_of(notebook, f"{exercise}-answer").source += f"\n{code}"
        if student == "noisy":
            interval = cell_of(notebook, "interval-answer")
            interval.source = interval.source.replace("stats.t.", "student.")
        look = LOOK_ROUND.format(root=str(root), home=str(HOME))
        notebook.cells.insert(0, nbformat.v4.new_code_cell(look))
        nbformat.write(notebook, inbox / f"{student}.ipynb")
    with (root / "nbgrader_config.py").open("a") as config:
        config.write("c.Execute.timeout_func = lambda c: 2 if 'while True' in c.source else 120\n")
    marking = assign("mark", root, "hooke", inbox)
    assert marking.code == 0, marking.said
    assign("grades", root, "hooke")
    return SimpleNamespace(root=root, rows=sheet(root, "hooke"), said=marking.said)


def test_students_code_sees_only_its_handout(habits):
    files, class_folder, solutions, token, networks = json.loads(printed(habits.root, "noisy"))
    assert files == ["checks.py", "label.csv", "spring.csv"]
    assert (class_folder, solutions, token) == ([], False, False)
    assert not [name for _, name in networks if name.startswith(("eth", "en", "wl"))]


@pytest.mark.parametrize("student", ["noisy", "stubborn"])
def test_messages_on_stderr_and_an_endless_loop_cost_right_work_nothing(habits, student):
    row = habits.rows[student]
    assert (row.automatic, row.notes) == (16, "a cell was stopped")


def test_a_cell_that_crashes_or_cannot_be_stopped_costs_only_its_own_marks(habits):
    deaf, crash = habits.rows["deaf"], habits.rows["crash"]
    assert (deaf.budget, deaf.automatic, crash.interval, crash.automatic) == (0, 13, 0, 14)
    assert deaf.notes == crash.notes == "a cell was stopped"


def test_an_early_slip_in_units_is_paid_for_once(habits):
    row = habits.rows["units"]
    assert (row.compliance, row.automatic) == (0, 13)
    assert row.notes == "follow-through in stiffness, interval, budget"
    assert re.search(r"1  compliance: .* Turn grams into kilograms", habits.said)


def test_marking_that_is_killed_gives_no_mark_and_carries_on_next_time(small):
    nbformat.write(solved(small.root, "hooke", "s001"), small.inbox / "s001.ipynb")
    command = [sys.executable, HOME / "assign.py", "mark", small.root, "hooke", small.inbox]
    with subprocess.Popen(command) as marking:
        while not (small.root / "autograded/s001/hooke/hooke.ipynb").exists():
            assert marking.poll() is None
            time.sleep(0.05)
        marking.kill()
    assign("grades", small.root, "hooke")
    row = sheet(small.root, "hooke")["s001"]
    assert (row.status, row.automatic) == ("not run", None)
    assert assign("mark", small.root, "hooke", small.inbox).code == 0
    assert sum(scores(small.root, "hooke", "s001").values()) == 16


def test_a_class_folder_of_the_first_release_opens_whole(tmp_path):
    """That release made it. s001 was late and is marked; marking was killed during s002."""
    root = tmp_path / "class"
    zipfile.ZipFile(Path(__file__).parent / "released/class.zip").extractall(root)
    kept = ["secret.txt", "handouts/hooke/**/*", "submitted/**/*", "autograded/s001/**/*"]
    before = snapshot(root, *kept)
    (tmp_path / "list.csv").write_text("id,name\ns001,Marked\ns002,Interrupted\ns003,Absent\n")
    for assignment in ("hooke", "descent"):
        assert assign("release", root, assignment, tmp_path / "list.csv").code == 0
    inbox = shutil.copytree(root / "submitted/s002", tmp_path / "in/s002").parent
    assert assign("mark", root, "hooke", inbox).code == 0
    assign("grades", root, "hooke")
    assert snapshot(root, *kept) == before
    rows = [(r.name, r.late, r.automatic, r.total) for r in sheet(root, "hooke").values()]
    expected = [("Marked", "late", 16, 19), ("Interrupted", None, 16, None)]
    assert rows == [*expected, ("Absent", None, None, None)]
    assert "Say which term" in (root / "feedback/s001/hooke/hooke.html").read_text("utf-8")

    # The way to give it follow-through marks, which must not cost the teacher's own.
    for new in ("hooke/hooke.ipynb", "checks.py"):
        shutil.copy(HOME / "source" / new, root / "source/hooke")
    assert "Running the notebook of s001" in assign("mark", root, "hooke", inbox).said
    assign("grades", root, "hooke")
    assert sheet(root, "hooke")["s001"].total == 19


CANVAS_LIST = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Right, All",101,u1,a,P1,
"Square, No",102,u2,b,P1,
"Too, No Square",103,u3,c,P1,
"Student, Test",999,,8f2a,P1,
"""


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    """A teacher's week: the pendulum from its page alone, and a list and a zip from Canvas."""
    top = tmp_path_factory.mktemp("week")
    root, own = top / "class", top / "class/source/pendulum"
    page = (HOME / "your-own.md").read_text("utf-8")
    commands = re.findall(r"assign\.py (\w+) ~/class pendulum", page)
    (_, simulation), *cells = re.findall(r"(?s)```(python|markdown)\n(.*?)\n```", page)
    assert assign(commands[0], root, "pendulum").code == 0
    template = assign("rehearse", root, "pendulum")
    (own / "measurements.py").write_text(simulation, "utf-8")
    kinds = {"python": nbformat.v4.new_code_cell, "markdown": nbformat.v4.new_markdown_cell}
    notebook = nbformat.v4.new_notebook(cells=[kinds[kind](text) for kind, text in cells])
    nbformat.write(notebook, own / "pendulum.ipynb")
    (own / "solutions.pdf").write_text("private")
    nbformat.write(nbformat.v4.new_notebook(), own / "Untitled.ipynb")
    steps = [assign(command, root, "pendulum") for command in commands[1:]]
    (top / "list.csv").write_text(CANVAS_LIST)
    steps.append(assign("release", root, "pendulum", top / "list.csv"))
    with zipfile.ZipFile(top / "submissions.zip", "w") as download:
        for student, name in [
            ("101", "rightall"),
            ("102", "squareno"),
            ("103", "toonosquare_LATE"),
        ]:
            work = solved(root, "pendulum", student)
            if student != "101":
                work.cells[2].source = work.cells[2].source.replace(" ** 2", "")
            download.writestr(f"{name}_{student}_5500_pendulum (2).ipynb", nbformat.writes(work))
    steps.append(assign("mark", root, "pendulum", top / "submissions.zip"))
    for student in ("101", "102", "103"):
        give_mark(root, "pendulum", student, 2)
    steps.append(assign("grades", root, "pendulum"))
    assert [step.said for step in steps if step.code] == []
    said = "".join(step.said for step in steps)
    return SimpleNamespace(top=top, root=root, own=own, template=template, said=said)


def test_the_template_works_as_it_comes(week):
    assert (week.template.code, "7 and 7 for your worked" in week.template.said) == (0, True)


def test_an_own_assignment_goes_from_its_page_to_grades_and_common_mistakes(week):
    assert "5 and 5 for your worked answers, 0 for a blank" in week.said
    columns = ["id", "late", "slope (of 3)", "g (of 2)", "total", "out_of"]
    assert [[row[c] for c in columns] for row in from_csv(week.root, "pendulum")] == [
        ["101", "", "3", "2", "7", "7"],
        ["102", "", "0", "2", "4", "7"],
        ["103", "late", "0", "2", "4", "7"],
    ]
    assert re.search(r"2  slope: .* Square the period first", week.said)
    given = nbformat.writes(handout(week.root, "pendulum", "101"))
    assert not re.search("bl.fit|One mark|bob|MARKS|4 . np.pi", given)


def test_the_teachers_other_files_stay_beside_the_source(week):
    assert list(week.root.rglob("solutions.pdf")) == [week.own / "solutions.pdf"]


def test_a_changed_test_marks_all_work_again_and_keeps_the_teachers_marks(week, tmp_path):
    root = shutil.copytree(week.root, tmp_path / "class")
    path = root / "source/pendulum/pendulum.ipynb"
    good = path.read_text("utf-8").replace("MARKS: 3 for", "MARKS: 5 for")
    path.write_text(good.replace("for g", "for gravity"), "utf-8")
    refusal = assign("mark", root, "pendulum", week.top / "submissions.zip").said
    assert re.search("Cannot add or remove cells.* last version that worked", refusal)
    path.write_text(good, "utf-8")
    assert assign("mark", root, "pendulum", week.top / "submissions.zip").code == 0
    assert assign("grades", root, "pendulum").code == 0
    assert [(r.total, r.out_of) for r in sheet(root, "pendulum").values()] == [
        (9, 9),
        (4, 9),
        (4, 9),
    ]


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("own.ipynb", "### BEGIN SOLUTION", "### BEGIN SOLUTON", "Cell 4 .* in pairs"),
        ("own.ipynb", "BEGIN MARK SCHEME", "Begin mark scheme", "Cell 12 .* in pairs"),
        ("own.ipynb", "### MARKS: 3 for line", "", "Cell 8 .* needs a first line"),
        ("own.ipynb", "MARKS: 3 for judgement", "Marks 3", "Cell 13 .* as its first line"),
        ("own.ipynb", "for arrival", "for line", "Cell 11 .* same name"),
        ("measurements.py", "chance.error(0.01)", "__import__('random').random()", "each time"),
        ("measurements.py", ": lines}", ": 'text'}", "a list of lines"),
        ("measurements.py", '"trolley.csv"', '"../trolley.csv"', "plain file names"),
        ("measurements.py", "start + speed", "start + sped", "(?s)line 10.*sped"),
    ],
)
def test_a_slip_in_an_own_assignment_is_named_and_nothing_is_handed_out(
    file, old, new, words, tmp_path
):
    root = tmp_path / "class"
    assign("new", root, "own")
    path = root / "source/own" / file
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    (tmp_path / "list.csv").write_text("id\ns001")
    assert re.search(words, assign("release", root, "own", tmp_path / "list.csv").said)
    assert not (root / "handouts").exists()


ROLL = {"1": "Ann Lee", "2": "Núñez, José", "s03": "Sam Roy", "s04": "Sam Roy", "2027": ""}


@pytest.mark.parametrize(
    ("path", "student"),
    [
        ("hooke-2.ipynb", "2"),
        ("2/work.ipynb", "2"),
        ("hooke-1 (2).ipynb", "1"),
        ("hooke-1-2.ipynb", "1"),
        ("week 2/hooke-1 copy 2.ipynb", "1"),
        ("2027-01-04/S03_hooke.ipynb", "s03"),
        ("Lee, Ann/hooke (2).ipynb", "1"),
        ("jose_nunez_hooke.ipynb", "2"),
        ("Ann Lee_2_assignsubmission_file_/hooke.ipynb", "1"),
        ("Ann Lee_2027_assignsubmission_file_hooke-2.ipynb", "1"),  # she uploaded it
        ("Sam Roy_7_assignsubmission_file/hooke-s04.ipynb", "s04"),
        ("leeann_LATE_555_2027_hooke.ipynb", "1"),
        ("lee--ann_late_1_5500_hooke-2.ipynb", "1"),
        ("roysam_555_2027_hooke-s03-1.ipynb", "s03"),
        ("Hooke_s03_attempt_2027-01-04-10-02-01_hooke.ipynb", "s03"),
        *[(f"hooke{copy}.ipynb", None) for copy in (" (2)", "(2)", " 2", "_2", " v2", "-Copy2")],
        ("week 2/hooke.ipynb", None),
        ("Sam Roy/hooke.ipynb", None),
        ("Ann Lee Smith/hooke.ipynb", None),
        ("s03/hooke-s04.ipynb", None),
        ("s033.ipynb", None),
    ],
)
def test_a_file_is_credited_only_to_the_one_student_whom_its_name_fits(path, student):
    from marking.hand_ins import Owners

    assert Owners(ROLL, "hooke").of(PurePosixPath(path)) == student


def test_a_file_named_after_a_classmates_handout_is_noticed():
    from marking.hand_ins import Owners

    owners = Owners(ROLL, "hooke")
    theirs, plain = (PurePosixPath(f"leeann_1_5500_hooke{end}.ipynb") for end in ("-s03 (2)", ""))
    assert (owners.of(theirs), owners.handout_of(theirs)) == ("1", "s03")
    assert owners.handout_of(plain) is None


def test_a_moodle_zip_may_hold_a_students_own_zip_with_other_files(tmp_path):
    from marking.collecting import choose
    from marking.folder import ClassFolder

    root, _ = new_class(tmp_path, "hooke", [("s001", "Ann Lee")])
    work, inner = nbformat.writes(handout(root, "hooke", "s001")), io.BytesIO()
    with zipfile.ZipFile(inner, "w") as hers:
        for name in ("work.ipynb", "work (1).ipynb", "spring.csv", "__MACOSX/._work.ipynb"):
            hers.writestr(name, work)
        hers.writestr("Untitled.ipynb", nbformat.writes(nbformat.v4.new_notebook()))
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as download:
        download.writestr("Ann Lee_12_assignsubmission_file/mine.zip", inner.getvalue())
    chosen, problems = choose(ClassFolder(root), "hooke", tmp_path / "all.zip", {"s001": "Ann Lee"})
    assert (chosen["s001"].data, problems) == (work.encode(), [])


def test_marking_without_a_sandbox_must_be_asked_for(small, monkeypatch):
    which = shutil.which
    monkeypatch.setattr("shutil.which", lambda c, **k: None if c == "bwrap" else which(c, **k))
    nbformat.write(solved(small.root, "hooke", "s001"), small.inbox / "s001.ipynb")
    refusal = assign("mark", small.root, "hooke", small.inbox)
    assert (refusal.code, "bubblewrap is not installed" in refusal.said) == (1, True)
    assert assign("mark", small.root, "hooke", small.inbox, "--no-sandbox").code == 0
    assert sum(scores(small.root, "hooke", "s001").values()) == 16


def test_a_late_second_attempt_needs_replace_keeps_the_first_and_is_marked_afresh(small):
    file = small.inbox / "s001.ipynb"
    nbformat.write(handout(small.root, "hooke", "s001"), file)
    first = file.read_bytes()
    assign("mark", small.root, "hooke", small.inbox)
    give_mark(small.root, "hooke", "s001", 1)
    nbformat.write(solved(small.root, "hooke", "s001"), file)
    assert "--replace" in assign("mark", small.root, "hooke", small.inbox).said
    assert (small.root / "submitted/s001/hooke/hooke.ipynb").read_bytes() == first
    assert assign("mark", small.root, "hooke", small.inbox, "--replace", "--late").code == 0
    assert (small.root / "replaced/s001/hooke/1.ipynb").read_bytes() == first
    assign("grades", small.root, "hooke")
    row = sheet(small.root, "hooke")["s001"]
    assert (row.late, row.automatic, row.total) == ("late", 16, None)


def test_files_that_cannot_be_marked_are_named_and_earn_no_total(small):
    (small.inbox / "s001.ipynb").write_text('{"cells": [')
    (small.inbox / "s001.pdf").touch()
    nbformat.write(source("hooke"), small.inbox / "s0011.ipynb")
    nbformat.write(source("descent"), small.inbox / "s002.ipynb")
    said = assign("mark", small.root, "hooke", small.inbox).said
    assert "s001.ipynb cannot be read" in said
    assert "s001.pdf is not a notebook" in said
    assert "s0011.ipynb does not point to one student" in said
    assert "s002.ipynb is not the hooke assignment" in said
    nbformat.write(source("hooke"), small.inbox / "s002.ipynb")
    nbformat.write(handout(small.root, "hooke", "s002"), small.inbox / "s002 (1).ipynb")
    assert "s002 has several" in assign("mark", small.root, "hooke", small.inbox).said
    assert "nor a whole zip" in assign("mark", small.root, "hooke", small.inbox / "s001.pdf").said
    assign("grades", small.root, "hooke")
    rows = sheet(small.root, "hooke").values()
    assert [(row.status, row.total) for row in rows] == [("missing", None)] * 2


def test_a_changed_or_lost_secret_stops_everything(small):
    secret = small.root / "secret.txt"
    assert secret.stat().st_mode & 0o077 == 0
    secret.write_text("another")
    assert "has changed since the release" in assign("mark", small.root, "hooke", small.inbox).said
    secret.unlink()
    assert "is missing" in assign("release", small.root, "descent", small.top / "list.csv").said
    assert not secret.exists()


def test_measurements_are_pinned_so_that_an_upgrade_cannot_change_them():
    from marking.measurements import measure

    sources = [HOME / "source" / assignment for assignment in ASSIGNMENTS]
    files = [measure(each, "k", f"s{n:03}") for each in sources for n in range(100)]
    assert (
        hashlib.sha256(repr(files).encode()).hexdigest()[:16] == "9eed991b7369820d"
    )  # of the first release
    assert measure(sources[0], "other", "s000") != files[0]


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_rounded_numbers_pass_for_their_owner_and_almost_never_for_a_classmate(
    assignment, tmp_path, monkeypatch
):
    import checks

    students, demands, typed = 400, [], []
    near = checks.near

    def record(name, got, right, unit, mistakes=None, follows=None):
        near(name, got, right, unit, mistakes)
        demands[-1][name] = right, checks.allowance(unit)

    monkeypatch.setattr(checks, "near", record)
    monkeypatch.setattr(checks, "function", lambda *_: None)  # these are the same for everyone
    for student in range(students):
        demands.append({})
        space = work_through(assignment, measured(assignment, f"s{student:03}", tmp_path))
        typed.append({name: sensibly(name, space) for name in demands[-1]})
        if assignment == "descent":  # the colleague's story must be true for everyone
            costs = space["bl"].descend(space["x"], space["y"], 0.001, 200).costs
            assert space["their_slope"] > 0 > space["slope"]
            assert 1 - costs[-1] / costs[-2] < 0.001 < space["rate_limit"] < 0.1
        if assignment == "calibration":
            assert space["unknown"].value > 1  # the drain is above the standards

    exercises = {name_of(cell): blanks(cell) for cell in source(assignment).cells if blanks(cell)}
    whole = np.ones((students, students), bool)
    for exercise, names in exercises.items():
        given = np.array([[numbers[name] for name in names] for numbers in typed])
        right, allowed = np.moveaxis([[d[name] for name in names] for d in demands], -1, 0)
        passes = (abs(given[:, None] - right) <= allowed).all(-1)
        assert passes.diagonal().all()
        lucky, pairs = passes.sum() - students, students * (students - 1)
        print(f"{assignment} {exercise}: {lucky} of {pairs} pairs")
        assert lucky < pairs / 1000
        whole &= passes
    assert whole.sum() == students


@pytest.mark.parametrize(
    ("assignment", "test", "slip", "words"),
    [
        ("hooke", "line", "line = lambda x, y: (1.1, 0.7)", "goes wrong on other numbers"),
        ("hooke", "line", "line = lambda x, y: bl.fit(x, y)", "Write this one yourself"),
        ("hooke", "compliance", "compliance *= 0.00981", "mass in grams"),
        ("hooke", "stiffness", "stiffness /= 1000", "N/mm"),
        ("hooke", "stiffness", "stiffness = '41 N/m'", "one plain number"),
        ("hooke", "stiffness", "stiffness = float('nan')", "one plain number"),
        ("hooke", "interval", "low = stiffness - 1.96 * stiffness_se", "more than 1.96"),
        ("hooke", "budget", "stiffness_u = stiffness_se + stiffness / 100", "Add the squares"),
        ("calibration", "well", "well = diluted", "Undo the dilution"),
        ("calibration", "limits", "alarm = slope * decision", "Add the intercept"),
        ("descent", "their-run", "their_cost *= 2", "half the mean square"),
        ("descent", "valley", "rate_limit /= 2", "may overshoot"),
        ("descent", "bottom", "intercept = y.mean()", "line in z"),
    ],
)
def test_a_known_mistake_fails_and_is_named(assignment, test, slip, words, tmp_path, monkeypatch):
    space = work_through(assignment, measured(assignment, "s001", tmp_path))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(AssertionError, match=words):
        exec(f"{slip}\n{cell_of(source(assignment), test).source}", space)


def failures(assignment, slips):
    """The tests that fail when code is added to some of the worked answers."""
    space, failed = {}, []
    for cell in source(assignment).cells:
        if cell.cell_type == "code":
            slip = (
                slips.get(name_of(cell).removesuffix("-answer"), "")
                * cell.metadata.nbgrader.solution
            )
            try:
                exec(re.sub(r"(?m)^(ax = )?show\..*", "", f"{cell.source}\n{slip}"), space)
            except AssertionError:
                failed.append(name_of(cell))
    return failed


@pytest.fixture
def checks():
    spec = importlib.util.spec_from_file_location("fresh", HOME / "source/checks.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_a_function_is_marked_on_arrays_as_its_example_was(checks):
    checks.example(lambda v: v / v[0], ([2, 4],), [1, 2])
    checks.function(lambda v: v / v[0], lambda v: np.divide(v, v[0]), [([5, 3],)])


def test_a_function_of_tiny_quantities_is_not_right_for_being_near_zero(checks):
    joules, trials = lambda volts: volts * 1.602e-19, [(0.0,), (2.5,)]
    checks.function(lambda volts: volts / 1e19 * 1.602, joules, trials)
    with pytest.raises(AssertionError, match="goes wrong"):
        checks.function(lambda volts: 2 * joules(volts), joules, trials)


@pytest.mark.parametrize("follows", [lambda slop: -1 / slop, lambda slope: 1 / slope])
def test_a_rehearsal_finds_a_faulty_follow_through(checks, follows):
    checks.REHEARSING = True
    checks.numbers(slope=-0.123456789)
    checks.near("tau", 8.1, 8.1, 0.01, follows=lambda slope: -1 / slope)
    with pytest.raises(AssertionError, match="follows does not give tau"):
        checks.near("tau", 8.1, 8.1, 0.01, follows=follows)


@pytest.mark.parametrize("assignment", ["hooke", "calibration", "descent"])
def test_the_ready_made_follow_through_passes_a_rehearsal(assignment, tmp_path, monkeypatch):
    monkeypatch.chdir(measured(assignment, "s001", tmp_path))
    monkeypatch.setattr("checks.REHEARSING", True)
    assert failures(assignment, {}) == []


MILLI = "stiffness, stiffness_se = stiffness / 1000, stiffness_se / 1000"
TYPED = "stiffness, stiffness_se = float(f'{stiffness:.4g}'), float(f'{stiffness_se:.2g}')"


@pytest.mark.parametrize(
    ("assignment", "slips", "failed"),
    [
        ("hooke", {"stiffness": MILLI}, ["stiffness"]),
        ("hooke", {"compliance": "compliance_se *= 3"}, ["compliance"]),
        ("hooke", {"slope-error": "f = slope_error; slope_error = lambda *a: f(*a) * 0.9"}, None),
        ("hooke", {"compliance": "compliance *= 9.81", "stiffness": TYPED}, ["compliance"]),
        (  # writes down rounded numbers, and works on from the full ones
            "hooke",
            {
                "compliance": "full = 7 * compliance, 7 * compliance_se\n"
                "compliance, compliance_se = round(full[0], 1), float(f'{full[1]:.2g}')",
                "stiffness": "stiffness, stiffness_se = 1e3 / full[0], 1e3 * full[1] / full[0]**2",
            },
            ["compliance"],
        ),
        ("hooke", {"stiffness": MILLI, "interval": "low = stiffness - 1.96 * stiffness_se"}, None),
        ("hooke", {"compliance": "compliance /= 1000", "stiffness": "stiffness *= 1.01"}, None),
        (  # the worked decision limit is built on it, and functions get no follow-through
            "calibration",
            {"read-back": "f = read_back; read_back = lambda *a: np.multiply(f(*a), [1, 2])"},
            ["read-back", "decision"],
        ),
        ("descent", {"stable-rate": "f = stable_rate; stable_rate = lambda x: f(x) / 2"}, None),
        (
            "descent",
            {"standardised": "standardised_descent = lambda x, y, *_, **__: (y.mean(), -x.std())"},
            None,
        ),
    ],
)
def test_follow_through_forgives_an_earlier_slip_but_not_a_new_one(
    assignment, slips, failed, tmp_path, monkeypatch
):
    monkeypatch.chdir(measured(assignment, "s001", tmp_path))
    assert failures(assignment, slips) == (failed or list(slips))
