"""A student's copy hears of a newer edition, and fetching it loses nothing."""

import io
import json
import shutil
import subprocess
import sys
import uuid
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import bestline
from bestline.course import workspace
from bestline.course.cells import exercise_of
from bestline.course.cli import main

ROOT = Path(__file__).parents[1]
BLANK = 'def {0}(values):\n    ...  # your code\n\n\nbl.check("{0}", {0})'.format
ANSWER = 'def mean(values):\n    return total(values) / len(values)\n\n\nbl.check("mean", mean)'
FIRST = ["The mode", "x = 1", BLANK("mean"), BLANK("ssd")]
SECOND = ["The mean", BLANK("new"), "x = 2", BLANK("mean"), BLANK("ssd").replace("values", "xs")]


def publish(path, sources):
    cells = [new_markdown_cell(sources[0]), *map(new_code_cell, sources[1:])]
    nbformat.write(new_notebook(cells=cells), path)


def sources(path):
    notebook = nbformat.read(path, 4)
    assert len({cell["id"] for cell in json.loads(path.read_bytes())["cells"]}) == len(
        notebook.cells
    )
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells]


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture(params=["with its edition", "as 0.1.0 made it"])
def copy(request, tmp_path, monkeypatch):
    """A copy with one answer, a helper and a note in it. Then the lesson is corrected."""
    installed, folder = tmp_path / "installed", tmp_path / "my course"
    installed.mkdir()
    monkeypatch.setattr(workspace, "NOTEBOOKS", installed)
    for name in ("01.ipynb", "02.ipynb", "03.ipynb"):
        publish(installed / name, FIRST)
    main(["copy", str(folder)])
    if request.param == "as 0.1.0 made it":
        shutil.copytree(installed, folder, dirs_exist_ok=True)
    mine = nbformat.read(folder / "01.ipynb", 4)
    mine.cells[2].source = ANSWER
    mine.cells.insert(2, new_code_cell("total = sum", id=str(uuid.uuid4())))
    mine.cells.append(new_markdown_cell("My note: é", id=str(uuid.uuid4())))
    nbformat.write(mine, folder / "01.ipynb")
    only_run = nbformat.read(folder / "03.ipynb", 4)
    only_run.cells[1].outputs = [nbformat.v4.new_output("stream", text="1")]
    nbformat.write(only_run, folder / "03.ipynb")
    assert workspace.survey(folder) == ([], [])
    for name in ("01.ipynb", "02.ipynb"):
        publish(installed / name, SECOND)
    return folder


CARRIED = [*SECOND[:3], "total = sum", ANSWER, SECOND[4], "My note: é"]


def test_starting_names_the_corrected_lessons_and_changes_nothing(copy, capsys):
    before = contents(copy)
    assert main(["copy", str(copy)]) == 0
    assert "newer edition: 01, 02.\n" in capsys.readouterr().out
    assert contents(copy) == before


def test_updating_carries_the_answers_keeps_the_old_files_and_happens_once(copy):
    before = contents(copy)
    assert main(["update", str(copy)]) == 0
    assert (sources(copy / "01.ipynb"), sources(copy / "02.ipynb")) == (CARRIED, SECOND)
    after = contents(copy)
    assert set(before.values()) <= set(after.values())
    assert after[copy / "03.ipynb"] == before[copy / "03.ipynb"]
    assert main(["update", str(copy)]) == 0
    assert contents(copy) == after

    publish(workspace.NOTEBOOKS / "01.ipynb", ["A third edition", BLANK("mean")])
    assert main(["update", str(copy)]) == 0
    assert sources(copy / "01.ipynb") == ["A third edition", "total = sum", ANSWER, "My note: é"]


@pytest.mark.parametrize("damage", [b"", b'{"cells": [', b"[1]", b'{"cells": 3, "metadata": {}}'])
def test_renamed_and_damaged_lessons_are_left_alone(copy, damage, capsys):
    mine = (copy / "01.ipynb").rename(copy / "mine.ipynb").read_bytes()
    (copy / "02.ipynb").write_bytes(damage)
    assert main(["update", str(copy)]) == 0
    assert "02.ipynb cannot be read" in capsys.readouterr().out
    assert ((copy / "mine.ipynb").read_bytes(), (copy / "02.ipynb").read_bytes()) == (mine, damage)
    assert sources(copy / "01.ipynb") == SECOND


@pytest.mark.parametrize("writes", range(4))
def test_an_interrupted_update_loses_nothing_and_can_be_run_again(copy, writes, monkeypatch):
    before, write, allowed = contents(copy), Path.write_bytes, [True] * writes

    def cut_short(path, content):
        if not allowed:
            write(path, content[:50])
            raise KeyboardInterrupt
        allowed.pop()
        write(path, content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "write_bytes", cut_short)
        main(["update", str(copy)])
    assert set(before.values()) <= set(contents(copy).values())
    assert main(["update", str(copy)]) == 0
    assert sources(copy / "01.ipynb") == CARRIED
    assert len(contents(copy)) == len(before) + 2


def test_updating_the_wrong_folder_makes_no_second_copy(tmp_path, capsys):
    assert main(["update", str(tmp_path / "typo")]) == 1
    assert "no copy of the course" in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


def test_a_copy_of_the_released_lessons_becomes_todays_with_its_answer(tmp_path):
    command = ["git", "-C", ROOT, "archive", "--format=zip", "-0", "46418dc:notebooks"]
    archive = shutil.which("git") and subprocess.run(command, capture_output=True).stdout
    if not archive:
        pytest.skip("needs the project's git history")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path)
    lesson = nbformat.read(tmp_path / "01_best_line.ipynb", 4)
    lesson.cells[0].source += " A slip, since corrected."
    next(cell for cell in lesson.cells if exercise_of(cell) == "mean").source = ANSWER
    nbformat.write(lesson, tmp_path / "01_best_line.ipynb")
    assert main(["update", str(tmp_path)]) == 0
    for today in (ROOT / "notebooks").glob("*.ipynb"):
        cells = nbformat.read(today, 4).cells
        expected = [ANSWER if exercise_of(cell) == "mean" else cell.source for cell in cells]
        assert sources(tmp_path / today.name) == expected


def test_copying_loads_no_heavy_library(tmp_path):
    code = "import sys; from bestline.course.cli import main; main(); print(*sys.modules)"
    result = subprocess.run([sys.executable, "-c", code, "copy", tmp_path], capture_output=True)
    loaded = set(result.stdout.split())
    assert b"bestline.course.editions" in loaded
    assert not loaded & {b"numpy", b"IPython", b"nbformat", b"jupyter_server", b"jinja2"}


def test_a_second_attempt_in_a_cell_of_its_own_is_carried_too(copy):
    mine = nbformat.read(copy / "01.ipynb", 4)
    mine.cells.insert(4, new_code_cell(f"{ANSWER}  # again", id=str(uuid.uuid4())))
    nbformat.write(mine, copy / "01.ipynb")
    assert main(["update", str(copy)]) == 0
    assert sources(copy / "01.ipynb") == [*CARRIED[:5], f"{ANSWER}  # again", *CARRIED[5:]]


def test_the_start_page_names_the_corrected_lessons(copy, monkeypatch, capsys):
    monkeypatch.chdir(copy)
    bestline.progress()
    assert "newer edition: 01, 02. " in capsys.readouterr().out
