"""Leaving a lesson and coming back to it, in JupyterLab."""

import re
import time

import lab
import nbformat
import pytest
from playwright.sync_api import expect

from bestline.course import workspace
from bestline.course.cells import exercise_of
from bestline.course.cli import main

pytestmark = pytest.mark.browser
# As the first release wrote its lessons: there is no call of bl.protect_lesson().
CELLS = [
    "import bestline as bl\nfrom bestline import show",
    "voltage = [2, 4]",
    'def mean(values):\n    ...  # your code\n\n\nbl.check("mean", mean)',
    'answer = ...\n\nbl.check("resistance_from_one_reading", answer)',
    'print("The readings are", voltage)',
]
MEAN = 'def mean(values):\n    return sum(values) / len(values)\n\nbl.check("mean", mean)'
OHMS = 'voltage = 6.02\nbl.check("resistance_from_one_reading", voltage / 0.25)'


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    with lab.server(folder) as address:
        yield folder, address


@pytest.fixture
def lesson(chromium, course, request):
    folder, address = course
    path = folder / f"{request.node.name}.ipynb"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in CELLS])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)
    with lab.notebook(chromium, address, path.name) as page:
        yield page, path


def run(page, index, code=None):
    """Run a cell with Ctrl+Enter, after typing `code` into it, and return its output."""
    cell = page.locator(".jp-Notebook .jp-Cell").nth(index)
    cell.locator(".cm-content").click()
    if code:
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(code)
    page.keyboard.press("Control+Enter")
    expect(cell.locator(".jp-InputPrompt")).to_have_text(re.compile(r"\d"))
    return cell.locator(".jp-OutputArea")


def wait_until_saved(page, path, text):
    deadline = time.monotonic() + 60  # JupyterLab's own default would take 120 s
    while text not in path.read_text("utf-8", errors="replace"):
        assert time.monotonic() < deadline
        page.wait_for_timeout(200)


def test_an_answer_is_saved_leaves_the_lesson_whole_and_outlives_a_restart(lesson):
    page, path = lesson
    run(page, 0), run(page, 1)
    expect(run(page, 2, MEAN)).to_contain_text("Right.")
    expect(run(page, 3, OHMS)).to_contain_text("Other cells need voltage")
    expect(run(page, 4)).to_have_text("The readings are [2, 4]")

    wait_until_saved(page, path, "The readings are [2, 4]")
    assert [c.source for c in nbformat.read(path, 4).cells if exercise_of(c)] == [MEAN, OHMS]

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.wait_for_kernel(page)
    for index in (3, 4):
        output = run(page, index)
        expect(output).to_contain_text("Run > Run All Above Selected Cell")
        expect(output).not_to_contain_text("NameError")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_role("menuitem", name="Run All Above Selected Cell").click()
    expect(run(page, 4)).to_have_text("The readings are [2, 4]")
    expect(page.locator(".jp-OutputArea", has_text="Right.")).to_have_count(2)
    expect(page.locator(".jp-Dialog")).to_have_count(0)


SAVE = "() => { jupyterapp.shell.currentWidget.context.save().catch(() => {}) }"


def type_into(page, text):
    page.locator(".jp-Notebook .cm-content").first.click()
    page.keyboard.insert_text(text)


@pytest.mark.tour
def test_a_save_that_meets_a_slow_one_asks_nothing(lesson):
    page, path = lesson
    replies = []  # the file is written at once, but the browser hears of it late
    page.route(
        f"**/api/contents/{path.name}*",
        lambda route: (
            replies.append((route, route.fetch()))
            if "# first" in (route.request.post_data or "") and not replies
            else route.continue_()
        ),
    )
    type_into(page, "# first")
    wait_until_saved(page, path, "# first")
    type_into(page, "# second")
    page.evaluate(SAVE)
    page.wait_for_timeout(3000)
    assert page.locator(".jp-Dialog").all_inner_texts() == []
    ((route, response),) = replies
    route.fulfill(response=response)
    wait_until_saved(page, path, "# second")


@pytest.mark.tour
def test_a_change_from_elsewhere_is_not_overwritten(lesson):
    page, path = lesson
    type_into(page, "# first")
    wait_until_saved(page, path, "# first")
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    path.write_text(path.read_text().replace("# first", "# from another tab"))
    type_into(page, "# second")
    expect(page.locator(".jp-Dialog")).to_contain_text("File Changed")
    assert "# from another tab" in path.read_text()


@pytest.mark.tour
def test_a_lost_server_is_reported_once_and_saving_resumes(lesson):
    page, path = lesson
    page.route("**/api/contents**", lambda route: route.abort())
    page.route("**/api/contents/**", lambda route: route.abort())
    type_into(page, "# offline")
    error = page.locator(".jp-Dialog", has_text="File Save Error")
    error.locator(".jp-Dialog-button").click()
    page.evaluate(SAVE)
    page.wait_for_timeout(3000)
    assert error.count() == 0
    page.unroute_all()
    wait_until_saved(page, path, "# offline")


@pytest.mark.tour
def test_a_typing_slip_or_a_name_from_further_down_is_an_ordinary_error(lesson):
    page, _ = lesson
    expect(run(page, 4, "voltgae")).to_contain_text("NameError: name 'voltgae' is not defined")
    expect(run(page, 0, "voltage")).to_contain_text("NameError: name 'voltage' is not defined")


@pytest.mark.tour
def test_the_users_own_choice_of_autosave_wins(lesson):
    page, _ = lesson
    ask = """async (raw) => {
        const settings = jupyterapp.serviceManager.settings
        const id = "@jupyterlab/docmanager-extension:plugin"
        const before = await settings.fetch(id)
        await settings.save(id, raw)
        const after = await settings.fetch(id)
        await settings.save(id, "{}")
        return [before.schema.properties.autosaveInterval.default, before.settings, after.settings]
    }"""
    assert page.evaluate(ask, '{"autosaveInterval": 77}') == [2, {}, {"autosaveInterval": 77}]


@pytest.mark.tour
def test_what_was_typed_in_jupyterlab_reaches_a_corrected_lesson(
    chromium, course, tmp_path, monkeypatch
):
    folder, address = course
    name, note = "00_start_here.ipynb", "# my own note"
    with lab.notebook(chromium, address, name) as page:
        page.locator(".jp-CodeCell .cm-content", has_text="bl.check(").first.click()
        page.keyboard.press("Control+End")
        page.keyboard.insert_text(f"  {note}")
        wait_until_saved(page, folder / name, note)
    assert workspace.survey(folder) == ([], [])

    corrected = nbformat.read(workspace.NOTEBOOKS / name, 4)
    corrected.cells[0].source = "# Corrected"
    nbformat.write(corrected, tmp_path / name)
    monkeypatch.setattr(workspace, "NOTEBOOKS", tmp_path)
    assert main(["update", str(folder)]) == 0
    with lab.notebook(chromium, address, name) as page:
        expect(page.locator(".jp-Notebook h1")).to_contain_text("Corrected")
        expect(page.locator(".jp-CodeCell", has_text=note)).to_have_count(1)
