"""Installing, copying and importing the course."""

import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import bestline as bl
from bestline.course.cli import main
from bestline.course.workspace import WIDGET_VIEW, before_saving

ROOT = Path(__file__).parents[1]


def test_copying_adds_what_is_missing_and_overwrites_nothing(tmp_path):
    folder = tmp_path / "mes cours d'été"
    assert main(["copy", str(folder)]) == 0
    (folder / "01_best_line.ipynb").write_text("my work")
    (folder / "data/spring.csv").unlink()
    assert main(["copy", str(folder)]) == 0
    assert (folder / "01_best_line.ipynb").read_text() == "my work"
    assert (folder / "data/spring.csv").read_bytes() == (ROOT / "data/spring.csv").read_bytes()
    lessons = {path.name for path in (ROOT / "notebooks").glob("*.ipynb")}
    assert {path.name for path in folder.iterdir()} == lessons | {"data"}


def test_a_folder_that_cannot_be_made_gets_a_sentence(tmp_path, capsys):
    (tmp_path / "taken").write_text("")
    assert main(["copy", str(tmp_path / "taken")]) == 1
    assert capsys.readouterr().err.startswith("Cannot put the course in")


def test_saving_keeps_an_explorables_still_and_other_peoples_widgets():
    ours, theirs = {WIDGET_VIEW: {}, "text/html": "<img>"}, {WIDGET_VIEW: {}, "text/plain": "Box()"}
    cells = [{"outputs": [{"data": ours}, {"data": theirs}, {"text": "hello"}]}, {"source": ""}]
    before_saving({"type": "notebook", "content": {"cells": cells}}, path="a.ipynb")
    assert (list(ours), list(theirs)) == (["text/html"], [WIDGET_VIEW, "text/plain"])


def test_load_ignores_the_working_folder_and_lists_what_it_has(tmp_path, monkeypatch):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/spring.csv").write_text("changed\n")
    monkeypatch.chdir(tmp_path)
    assert bl.load("spring").shape == (9, 2)
    with pytest.raises(bl.DataError, match=r"anscombe, .*, spring, "):
        bl.load("../data/spring")


def test_every_table_is_credited():
    credits = (ROOT / "data/README.md").read_text("utf-8")
    assert [f.name for f in (ROOT / "data").glob("*.[ct]*") if f.name not in credits] == []


def test_the_conda_environment_is_in_step_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wanted = {*project["project"]["dependencies"], *project["dependency-groups"]["dev"]}
    wanted.add(f"python{project['project']['requires-python']}")
    text = (ROOT / "environment.yml").read_text("utf-8").replace("matplotlib-base", "matplotlib")
    assert set(re.findall(r"- (\S+>=\S+)", text)) == wanted


def test_fitting_loads_neither_matplotlib_nor_the_widgets():
    code = "import sys, bestline as bl; bl.plus_minus(bl.fit([1, 2], [1, 3]).slope, 1); "
    result = subprocess.run(
        [sys.executable, "-c", code + "print(*sys.modules)"], capture_output=True
    )
    loaded = set(result.stdout.split())
    assert b"bestline.maths.fitting" in loaded
    assert not loaded & {b"matplotlib", b"ipywidgets", b"pandas"}


@pytest.mark.parametrize(
    ("part", "allowed"), [("maths", set()), ("tables", set()), ("show", {"maths"})]
)
def test_imports_point_one_way(part, allowed):
    trees = [ast.parse(f.read_text("utf-8")) for f in (ROOT / "src/bestline" / part).glob("*.py")]
    imports = [n for t in trees for n in ast.walk(t) if isinstance(n, ast.ImportFrom)]
    names = {f"{n.module}.{alias.name}" for n in imports for alias in n.names}
    ours = {name.split(".")[1] for name in names if name.startswith("bestline.")}
    assert ours <= allowed | {part, "errors", "units"}
