"""Make the book's pages from the notebooks and the manual, in two folders that git ignores."""

import re
from pathlib import Path

import nbformat
from book_links import ROOT, relink
from book_running import run_cells
from book_scenes import pack
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util.display import status_iterator

from bestline.show.explorable import STILL_NOTE

MANUAL = sorted(path for path in ROOT.glob("docs/*.md") if path.stem != "book")
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
PAGES = MANUAL + NOTEBOOKS

# What stored outputs say to someone who has a kernel.
BLANK_VERDICT = re.compile(r"<b>Not tried yet\.</b>.*?(?=<details)")
RUN_THE_CELL = "Run the cell to get the controls."


def lesson(source: Path) -> str:
    """A notebook with its scenes, its links and a download, and no prompts to run a cell."""
    notebook = nbformat.read(source, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    outputs = [o.data for cell in code for o in cell.outputs if "text/html" in o.get("data", {})]
    stills = [data for data in outputs if data["text/plain"].startswith("Explorable:")]
    live = run_cells([cell.source for cell in code]) if stills else []
    if len(live) != len(stills):
        raise ExtensionError(f"{source.name} has stale outputs. Run tools/refresh.py on it.")

    for data, explorable in zip(stills, live, strict=True):
        still = data["text/html"].replace(STILL_NOTE, "The controls need JavaScript.")
        scenes = f'<script type="application/octet-stream">{pack(explorable)}</script>'
        start, end = still.index("<img"), still.rindex("</p>") + len("</p>")  # inside any fold
        host = f'<div class="book-explorable">{still[start:end]}{scenes}</div>'
        data["text/html"] = still[:start] + host + still[end:]
    for data in outputs:
        data["text/html"] = BLANK_VERDICT.sub("", data["text/html"]).replace(
            RUN_THE_CELL, "The controls need Python, so open this lesson in JupyterLab to use them."
        )
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = relink(cell.source, source, PAGES)

    offer = f"{{download}}`Download this notebook <../../notebooks/{source.name}>`"
    if code:
        offer = f"Cells do not run on this page. {offer} to run them in JupyterLab."
    title, _, rest = notebook.cells[0].source.partition("\n")
    notebook.cells[0].source = f"{title}\n\n```{{container}} book-download\n{offer}\n```\n{rest}"
    return nbformat.writes(notebook)


def write_pages(app: Sphinx) -> None:
    pages = {path: relink(path.read_text("utf-8"), path, PAGES) for path in MANUAL}
    for path in status_iterator(NOTEBOOKS, "computing scenes... ", length=len(NOTEBOOKS)):
        pages[path] = lesson(path)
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


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", keep_tidy, priority=600)  # after MyST-NB has chosen its folder
    app.connect("builder-inited", write_pages)
    return {"parallel_read_safe": True}
