"""Leaving a lesson and coming back to it, in JupyterLab."""

import re
import time

import lab
import nbformat
import pytest
from playwright.sync_api import expect

from bestline.course.cells import exercise_of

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


def test_an_answer_is_saved_leaves_the_lesson_whole_and_outlives_a_restart(lesson):
    page, path = lesson
    run(page, 0), run(page, 1)
    expect(run(page, 2, MEAN)).to_contain_text("Right.")
    expect(run(page, 3, OHMS)).to_contain_text("Other cells need voltage")
    expect(run(page, 4)).to_have_text("The readings are [2, 4]")

    deadline = time.monotonic() + 60  # JupyterLab's own default would take 120 s
    while "The readings are [2, 4]" not in path.read_text("utf-8"):
        assert time.monotonic() < deadline
        page.wait_for_timeout(200)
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


def test_a_typing_slip_or_a_name_from_further_down_is_an_ordinary_error(lesson):
    page, _ = lesson
    expect(run(page, 4, "voltgae")).to_contain_text("NameError: name 'voltgae' is not defined")
    expect(run(page, 0, "voltage")).to_contain_text("NameError: name 'voltage' is not defined")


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
