"""Make the book's pages from the notebooks and the manual, in two folders that git ignores."""

import os
import re
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import nbformat
from book_cells import bring_to_life, show_exercises
from book_downloads import ADDRESS, WHEEL, write_downloads
from book_links import ROOT, relink
from book_python import try_exercises, write_python
from book_wording import for_the_page
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.display import progress_message, status_iterator

from bestline.course.cells import exercise_of

MANUAL = sorted(path for path in ROOT.glob("docs/*.md") if path.stem != "book")
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
PAGES = MANUAL + NOTEBOOKS

DOWNLOAD = (
    '<button type="button" class="book-link" data-notebook="{}">Download this notebook</button>'
)
ANSWER_HERE = "The cells on this page have been run for you, and you can answer the exercises here."
TO_CHANGE = "To change the other code, use Jupyter: [see how](../install.md)."


def lesson(notebook: nbformat.NotebookNode, source: Path) -> str:
    """The notebook with the book's links and wording, and a download below its title."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = for_the_page(relink(cell.source, source, PAGES))
    offer = DOWNLOAD.format(source.stem)
    if any(map(exercise_of, notebook.cells)):
        offer = f"{ANSWER_HERE} {TO_CHANGE} {offer}"
    title, _, rest = notebook.cells[0].source.partition("\n")
    notebook.cells[0].source = f"{title}\n\n```{{container}} book-download\n{offer}\n```\n{rest}"
    return nbformat.writes(notebook)


def lessons(site: Path) -> dict[Path, str]:
    with progress_message("packing Python and the course"):
        write_python(site / "python")
        write_downloads(site / "downloads", NOTEBOOKS)
    notebooks, prepared = {}, {}
    with ProcessPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        results = pool.map(bring_to_life, NOTEBOOKS)
        for path in status_iterator(NOTEBOOKS, "running lessons... ", length=len(NOTEBOOKS)):
            notebooks[path], prepared[path.stem] = next(results)
    with progress_message("trying the exercises on Pyodide"):
        faults = try_exercises(site / "python", prepared)
    for name in filter(faults.get, faults):
        logging.getLogger(__name__).info(f"{name} needs the notebook. {faults[name]}")
    for notebook in notebooks.values():
        show_exercises(notebook, faults)
    return {path: lesson(notebook, path) for path, notebook in notebooks.items()}


def write_pages(app: Sphinx) -> None:
    pages = {path: relink(path.read_text("utf-8"), path, PAGES) for path in MANUAL}
    pages |= lessons(Path(app.outdir))
    copies = {app.srcdir / path.relative_to(ROOT): text for path, text in pages.items()}
    for folder in {copy.parent for copy in copies}:
        folder.mkdir(exist_ok=True)
        for stale in set(folder.iterdir()) - set(copies):
            stale.unlink()
    for copy, text in copies.items():
        copy.write_text(text, "utf-8")


def keep_tidy(app: Sphinx) -> None:
    """MyST-NB would leave a folder beside the site."""
    scratch = str(app.doctreedir / "notebook-outputs")
    app.env.mystnb_config = app.env.mystnb_config.copy(output_folder=scratch)


def name_the_wheel(_app: Sphinx, _page: str, text: list[str]) -> None:
    text[0] = text[0].replace("THE-WHEEL", f"{ADDRESS}downloads/{WHEEL}")


def search_only_prose(_app: Sphinx, page: nodes.document) -> None:
    for box in page.findall(nodes.container):
        if {"cell", "book-download"} & set(box["classes"]):
            box["classes"].append("no-search")


def keep_bars(
    _app: Sphinx, _kind: str, _name: str, _it: Any, _options: Any, lines: list[str]
) -> None:
    """In a docstring |r| is a size, and not reStructuredText's substitution."""
    lines[:] = [re.sub(r"(?<!\S)\|(?=\w)", r"\\|", line) for line in lines]


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", keep_tidy, priority=600)  # after MyST-NB has chosen its folder
    app.connect("builder-inited", write_pages)
    app.connect("source-read", name_the_wheel)
    app.connect("autodoc-process-docstring", keep_bars)
    app.connect("doctree-read", search_only_prose)
    return {"parallel_read_safe": True}
