"""What holds of every lesson. nbval checks the outputs; these check the rest."""

import functools
import itertools
import json
import re
from types import ModuleType
from unittest import mock
from urllib.parse import unquote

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
LESSONS = [name for name in PAGES if re.match(r"(?!00)\d\d|primer_", name)]
ROUTES = {  # each page by the start of its name
    "laboratory": "01 primer_tables 02 primer_scatter 03 04 05 06 07 14 15 16",
    "machine learning": "01 primer_tables primer_scatter 03 08 09 10 11 12 13 16 17",
}


def sources(name, kind):
    return [cell.source for cell in PAGES[name].cells if cell.cell_type == kind]


def text(name):
    return "\n\n".join(sources(name, "markdown"))


def code_cells(name):
    return [cell for cell in PAGES[name].cells if cell.cell_type == "code"]


def stored(cell, kind):
    return "".join(output.get("data", {}).get(kind, "") for output in cell.outputs)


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
    saved = (NOTEBOOKS / "01_best_line.ipynb").read_text("utf-8")
    lesson = nbformat.reads(saved.replace("R² 0.605", "R² 0.606"), 4)
    assert [number for _, number in prose.unsupported(lesson)] == ["0.605"]


@pytest.mark.parametrize("name", PAGES)
def test_numbers_listed_as_given_are_still_in_their_cells(name):
    for cell in PAGES[name].cells:
        assert set(cell.metadata.get("given", [])) <= prose.quoted(cell)


def headings(markdown):
    return re.findall(r"(?m)^#+ (.*)", re.sub(r"(?s)```.*?```", "", markdown))


def anchors(path):
    """JupyterLab keeps a heading's capitals and punctuation. GitHub, for the manual, drops them."""
    if path.suffix == ".ipynb":
        return {heading.replace(" ", "-") for heading in headings(text(path.stem))}
    plain = (re.sub(r"[^\w -]", "", each.lower()) for each in headings(path.read_text("utf-8")))
    return {heading.replace(" ", "-") for heading in plain}


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_to_pages_and_headings_that_exist(name):
    for link in re.findall(r"\]\((?!https?:)((?:[^()]|\([^()]*\))+)\)", text(name)):
        file, _, anchor = unquote(link).partition("#")
        target = NOTEBOOKS / (file or f"{name}.ipynb")
        assert target.is_file(), link
        assert not anchor or anchor in anchors(target), link


def linked_after(label, name):
    """The lessons that the paragraph with this bold label links to."""
    paragraph = text(name).split(f"**{label}**")[1].split("\n\n")[0]
    return set(re.findall(r"\((\w+)\.ipynb", paragraph)) & set(LESSONS)


@pytest.mark.parametrize("route", ROUTES)
def test_on_a_route_each_lesson_needs_only_earlier_ones_and_leads_to_the_next(route):
    names = [name for start in ROUTES[route].split() for name in LESSONS if name.startswith(start)]
    assert len(names) == len(ROUTES[route].split())
    too_soon = {
        name: linked_after("You need", name) - set(names[:i]) for i, name in enumerate(names)
    }
    assert {name: needs for name, needs in too_soon.items() if needs} == {}
    steps = itertools.pairwise(names)
    assert [(name, then) for name, then in steps if then not in linked_after("Next.", name)] == []


def test_every_lesson_is_on_a_route():
    starts = tuple(" ".join(ROUTES.values()).split())
    assert [name for name in LESSONS if not name.startswith(starts)] == []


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
def test_a_lesson_has_six_exercises_and_a_primer_has_four(name):
    assert len(checked(name)) >= (4 if name.startswith("primer") else 6)


@pytest.mark.parametrize("name", LESSONS)
def test_two_exercises_ask_for_judgement_and_one_of_them_follows_a_picture(name):
    choices = [each for each in checked(name) if isinstance(all_exercises()[each], Choice)]
    assert len(choices) >= 2
    assert any(
        stored(before, "text/plain").startswith(("Figure:", "Explorable:"))
        for before, cell in itertools.pairwise(code_cells(name))
        if any(f'"{choice}"' in cell.source for choice in choices)
    )


@pytest.mark.parametrize("name", LESSONS)
def test_the_exercises_are_numbered_in_order(name):
    numbers = re.findall(r"(?m)^### Exercise (\d+)", text(name))
    assert list(map(int, numbers)) == list(range(1, len(checked(name)) + 1))


@pytest.mark.parametrize("name", [name for name in PAGES if checked(name)])
def test_the_first_cell_protects_the_lesson_and_no_blank_exercise_takes_its_names(name):
    assert "bl.protect_lesson()" in sources(name, "code")[0]
    assert "Other cells need" not in json.dumps([cell.outputs for cell in code_cells(name)])


@pytest.mark.parametrize("name", LESSONS)
def test_a_prediction_takes_an_answer_and_its_outcome_is_stored_folded(name):
    assert re.findall(r"\*\*Predict first", text(name)) == [], "Use bl.predict_first."
    waiting = []  # predictions that follow one another may share a spoiler
    for before, cell in itertools.pairwise(PAGES[name].cells):
        tags = cell.metadata.get("tags", [])
        if "bl.predict_first(" in cell.source:
            assert "hide-input" in tags, "Fold its code, or the question shows twice."
            assert waiting == [] or waiting[-1] == before.id, f"No spoiler follows {waiting}."
            waiting.append(cell.id)
        elif "spoiler" in tags:
            assert stored(cell, "text/html").startswith('<details class="spoiler">')
            waiting = []
    assert waiting == []


@pytest.mark.parametrize("number", ["01", "03", "05", "06", "07", "08", "09", "10", "11", "12"])
def test_a_lesson_that_builds_a_piece_of_the_library_shows_it(number):
    (name,) = [name for name in LESSONS if name.startswith(number)]
    assert any("bestline-source" in stored(cell, "text/html") for cell in code_cells(name))


@pytest.mark.parametrize("name", PAGES)
def test_code_that_is_folded_in_the_book_is_folded_in_jupyterlab_too(name):
    for cell in code_cells(name):
        folded = cell.metadata.get("jupyter", {}).get("source_hidden", False)
        assert folded == ("hide-input" in cell.metadata.get("tags", [])), cell.id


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
