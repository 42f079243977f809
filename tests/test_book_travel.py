"""A notebook downloaded from the book installs the course, in a Jupyter that has never seen it."""

import os
import re
import subprocess
import sys
import time

import lab
import nbformat
import pytest
from playwright.sync_api import expect

pytest_plugins = ["book_site"]
pytestmark = [pytest.mark.book, pytest.mark.usefixtures("book_group")]

LESSON = "01_best_line"
RUN_ALL = """
import sys, nbclient, nbformat
notebook = nbclient.execute(nbformat.read(sys.argv[1], 4), kernel_name="python3")
nbformat.write(notebook, sys.argv[1])
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout


def new_python(folder, *packages):
    """Made by uv, so it has no pip."""
    run("uv", "venv", "--python", sys.executable, folder / "python", cwd=folder)
    run("uv", "pip", "install", "--python", folder / "python", *packages, cwd=folder)
    return folder / "python/bin/python"


def packages_of(python):
    return set(run("uv", "pip", "freeze", "--python", python).splitlines())


def apart(folder):
    """An environment in which Jupyter finds nothing of this checkout's, or of this user's."""
    kept = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return kept | {f"JUPYTER_{kind}_DIR": str(folder / kind) for kind in ("CONFIG", "DATA")}


@pytest.fixture
def downloaded(visit, tmp_path):
    page = visit(f"notebooks/{LESSON}")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download this notebook").click()
    download.value.save_as(tmp_path / f"{LESSON}.ipynb")
    return tmp_path / f"{LESSON}.ipynb"


def test_in_a_bare_kernel_it_installs_what_is_missing_and_replaces_nothing(downloaded, tmp_path):
    older = ["numpy==2.2.6", "jinja2==3.1.2"]  # this jinja2 is older than the course asks for
    python = new_python(tmp_path, "ipykernel", "nbclient", *older)
    before = packages_of(python)
    run(python, "-c", RUN_ALL, downloaded, cwd=tmp_path, env=apart(tmp_path))

    cells = nbformat.read(downloaded, 4).cells
    assert "The course is installed. " in "".join(output.text for output in cells[1].outputs)
    assert all(cell.execution_count for cell in cells if cell.cell_type == "code")
    assert before < packages_of(python)
    assert not any(package.startswith("jupyterlab=") for package in packages_of(python))


def test_in_notebook_7_it_installs_checks_an_answer_and_has_sliders(downloaded, chromium, tmp_path):
    usual = ["matplotlib", "pandas", "scikit-learn", "scipy", "statsmodels"]
    python = new_python(tmp_path, "notebook>=7,<8", "pip", *usual)
    options = ["--no-browser", "--ip=127.0.0.1", "--port=0", "--allow-root"]
    command = [python, "-m", "notebook", *options, "--expose-app-in-browser"]
    log = tmp_path / "log"
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=tmp_path, env=apart(tmp_path), stderr=output)
    page = chromium.new_page(viewport={"width": 1200, "height": 1000})
    page.set_default_timeout(lab.PATIENCE)
    try:
        address = r"(http://127\.0\.0\.1:[1-9]\d*)/\S*(token=\w+)\s"
        deadline = time.monotonic() + lab.PATIENCE / 1000
        while not (found := re.search(address, log.read_text())):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        page.goto(f"{found[1]}/notebooks/{downloaded.name}?{found[2]}")
        lab.wait_for_kernel(page)
        lab.select(page, "def install_course")
        lab.command(page, "notebook:run-cell")
        expect(page.locator(".jp-OutputArea", has_text="The course is installed. ")).to_have_count(
            1
        )
        lab.command(page, "docmanager:save")
        page.reload()
        lab.wait_for_kernel(page)
        lab.run_all(page)
        lab.select(page, "show.explore(")
        expect(page.get_by_role("slider").first).to_be_attached()
        lab.answer(page, 'def mean(values):\n    return np.mean(values)\nbl.check("mean", mean)')
        expect(page.get_by_text("It gives the right result").first).to_be_attached()
    finally:
        page.close()
        server.terminate()
        server.wait(30)
