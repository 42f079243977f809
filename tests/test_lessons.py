"""What holds of every lesson. nbval checks the outputs; these check the rest."""

import functools
import itertools
import json
import re
from types import ModuleType
from unittest import mock

import lab
import nbformat
import prose
import pytest
from book_running import run_cells

import bestline as bl
from bestline.course.checking import all_exercises
from bestline.course.exercises import Choice, Function
from bestline.course.workspace import WIDGET_VIEW
from bestline.tables.bundled import NOTEBOOKS

PAGES = {path.stem: nbformat.read(path, 4) for path in sorted(NOTEBOOKS.glob("*.ipynb"))}
LESSONS = [name for name in PAGES if re.match(r"(?!00)\d\d", name)]


def sources(name, kind):
    return [cell.source for cell in PAGES[name].cells if cell.cell_type == kind]


def checked(name):
    return re.findall(r'bl\.check\(\s*"(\w+)"', "\n".join(sources(name, "code")))


@pytest.mark.parametrize("name", PAGES)
def test_every_number_in_the_prose_is_one_that_the_notebook_prints(name):
    assert prose.unsupported(PAGES[name]) == []


@pytest.mark.parametrize("wrong", ["0.1043 cm/g", "0.104 cm/g", "−0.1042 cm/g"])
def test_a_misquoted_result_is_caught(wrong):
    lesson = nbformat.read(NOTEBOOKS / "01_best_line.ipynb", 4)
    lesson.cells[-1].source = lesson.cells[-1].source.replace("0.1042 cm/g", wrong)
    assert [n for _, n in prose.unsupported(lesson)] == [wrong.split()[0].replace("−", "-")]


def test_a_result_that_changes_under_the_prose_is_caught():
    text = (NOTEBOOKS / "01_best_line.ipynb").read_text("utf-8")
    lesson = nbformat.reads(text.replace("R² 0.605", "R² 0.606"), 4)
    assert [number for _, number in prose.unsupported(lesson)] == ["0.605"]


@pytest.mark.parametrize("name", PAGES)
def test_numbers_listed_as_given_are_still_in_their_cells(name):
    for cell in PAGES[name].cells:
        assert set(cell.metadata.get("given", [])) <= prose.quoted(cell)


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_to_pages_that_exist(name):
    for target in re.findall(r"\]\((?!#|https?:)([^)#]+)", "\n".join(sources(name, "markdown"))):
        assert (NOTEBOOKS / target).is_file()


@pytest.mark.parametrize("name", PAGES)
def test_stored_outputs_need_no_kernel_and_every_picture_has_alt_text(name):
    assert "widgets" not in PAGES[name].metadata
    for output in (o for cell in PAGES[name].cells for o in cell.get("outputs", [])):
        data = output.get("data", {})
        assert output.output_type != "error"
        assert WIDGET_VIEW not in data
        assert "image/png" not in data  # the picture is in the HTML, with its alt text
        for image in re.findall(r"<img [^>]*>", data.get("text/html", "")):
            assert re.search(r'alt="[^"]{20,}"', image)


@pytest.mark.parametrize("name", PAGES)
def test_a_notebook_is_under_350_kilobytes(name):
    assert (NOTEBOOKS / f"{name}.ipynb").stat().st_size < 350_000


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_four_exercises_and_one_asks_for_judgement(name):
    exercises = [all_exercises()[each] for each in checked(name)]
    assert len(exercises) >= 4
    assert any(isinstance(exercise, Choice) for exercise in exercises)


@pytest.mark.parametrize("name", LESSONS)
def test_an_answer_cell_comes_straight_after_its_question(name):
    for before, cell in itertools.pairwise(PAGES[name].cells):
        if cell.cell_type == "code" and "bl.check(" in cell.source:
            assert "### Exercise" in before.source or "- **a.**" in before.source


def test_every_exercise_is_set_once():
    assert sorted(each for name in PAGES for each in checked(name)) == sorted(all_exercises())


@functools.cache
def run(name):
    """A lesson's variables, and each of its explorables with its first scene."""
    namespace = {}
    explorables = run_cells(sources(name, "code"), namespace)
    return namespace, [(each, each.scene()) for each in explorables]


@pytest.mark.parametrize("name", lab.EXPLORABLE)
def test_explorables_work_at_the_ends_of_their_ranges(name):
    _, found = run(name)
    assert found
    for explorable, _ in found:
        player, pictures = explorable.widget(), set()
        ends = [(0, len(slider.options) - 1) for slider in explorable.sliders.values()]
        for corner in itertools.product(*ends):
            player.stops = list(corner)
            scene = json.loads(player.scene)
            pictures.add(json.dumps(scene["marks"]))
            assert not re.search(r"\b(nan|inf)\b", " ".join(scene["captions"]))
        assert len(pictures) > len(ends)


@pytest.mark.parametrize("name", lab.EXPLORABLE)
def test_an_explorable_is_unharmed_when_a_student_reuses_every_name(name):
    """If this fails, build the explorable inside a function, and pass it what it needs."""
    namespace, found = run(name)
    imported = {key for key, value in namespace.items() if isinstance(value, ModuleType)}
    reused = set(namespace) - imported - {"__builtins__", "__name__", *checked(name)}
    with mock.patch.dict(namespace, dict.fromkeys(reused, "reused")):
        for explorable, opening in found:
            assert explorable.scene() == opening


@pytest.mark.parametrize("name", LESSONS)
def test_the_worked_answers_pass_when_they_are_pasted_into_the_lesson(name):
    namespace = dict(run(name)[0])
    for exercise in map(all_exercises().get, checked(name)):
        exec(exercise.worked_answer(), namespace)
        answer = namespace[exercise.name if isinstance(exercise, Function) else "answer"]
        assert bl.check(exercise.name, answer).passed, exercise.name


# nbval skips outputs that differ between machines. These hold what the prose says of them.


def test_lesson_12_loses_every_digit_by_the_normal_equation_and_none_shown_by_qr():
    lesson, _ = run("12_many_predictors")
    errors = {how: abs(beta / lesson["certified"] - 1) for how, beta in lesson["answers"].items()}
    assert errors["normal"][:2].min() > 0.01
    assert errors["qr"].max() < 1e-11


def test_lesson_13_counts_the_digits_that_its_prose_describes():
    scores = run("13_methods_compared")[0]["scores"]
    assert min(scores["ozone"].values()) > 10
    assert scores["longley"]["normal"] < scores["longley"]["qr"] - 1
    assert max(scores["filip"]["normal"], scores["filip"]["numpy_lstsq"]) < 2
    assert min(problem["bl.fit, auto"] for problem in scores.values()) >= 12
    assert 13 <= min(problem["bl.fit, exact"] for problem in scores.values()) < 15


def test_lesson_13_really_times_and_profiles():
    lesson, _ = run("13_methods_compared")
    assert len(lesson["on_profit"]) == 7
    assert min(lesson["on_profit"].values()) > 0
    assert lesson["calls"]["gradient"].ncalls == "15000"
