"""The folder `downloads/` of the site: the course as a wheel, and notebooks that install it."""

import json
import tomllib
from pathlib import Path

import nbformat
from book_links import ROOT
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
WHEEL = f"bestline-{PROJECT['version']}-py3-none-any.whl"
ADDRESS = "THE-BOOKS-ADDRESS/"  # only the reader's browser knows it: see _static/download.js


def install_cell() -> nbformat.NotebookNode:
    needs = {Requirement(line).name: line for line in PROJECT["dependencies"]}
    del needs["jupyterlab"]  # whoever opens a notebook has a Jupyter
    code = Path(__file__).with_name("install_cell.py").read_text("utf-8")
    code += f'\n\nWHEEL = "{ADDRESS}downloads/{WHEEL}"\nNEEDS = {json.dumps(needs, indent=4)}\n'
    return nbformat.v4.new_code_cell(f"{code}print(install_course(WHEEL, NEEDS))", id="install")


def write_downloads(folder: Path, notebooks: list[Path]) -> None:
    """Each notebook is inside a script, which is all that a page opened from a file may load."""
    folder.mkdir(parents=True, exist_ok=True)
    list(WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"]))
    for path in notebooks:
        notebook = nbformat.read(path, as_version=4)
        if any(cell.cell_type == "code" for cell in notebook.cells):
            notebook.cells.insert(1, install_cell())  # below the title
        arguments = json.dumps(path.name), json.dumps(nbformat.writes(notebook))
        (folder / f"{path.stem}.js").write_text(f"saveNotebook({', '.join(arguments)});", "utf-8")
