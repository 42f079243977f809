"""Run lessons and store their outputs: python tools/refresh.py [NOTEBOOK ...]

It prints every change in what a lesson says. Read them before you commit.
Each picture is stored once, in few colours. A picture that looks as it did is left as it was.
In a cell that is tagged `spoiler` it is folded away, so that it does not answer a prediction.
"""

import base64
import difflib
import io
import re
import sys
from pathlib import Path

import nbformat
import numpy as np
from nbclient import NotebookClient
from PIL import Image, ImageChops

from bestline.course.workspace import keep_stills
from bestline.tables.bundled import NOTEBOOKS

PNG = re.compile(r'(?<=src="data:image/png;base64,)[^"]+')
EXACT_COLOURS, EDGE_COLOURS = 24, 40
UNSEEN = 16  # levels of 255, in any one colour
FOLD = '<details class="spoiler"><summary>Predict first, then open this</summary>{}</details>'


def outputs(notebook: nbformat.NotebookNode) -> list[nbformat.NotebookNode]:
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def printed(notebook: nbformat.NotebookNode) -> list[str]:
    texts = [out.get("text") or out.data.get("text/plain", "") for out in outputs(notebook)]
    return [line for text in texts for line in text.splitlines()]


def with_pictures(notebook: nbformat.NotebookNode) -> list[nbformat.NotebookNode]:
    return [o for o in outputs(notebook) if PNG.search(o.get("data", {}).get("text/html", ""))]


def decoded(text: str) -> Image.Image:
    return Image.open(io.BytesIO(base64.b64decode(text)))


def lightened(image: Image.Image) -> str:
    """A PNG of under half the size. The commonest colours stay exact, and edges share the rest."""
    image = image.convert("RGB")
    rough = image.quantize(EDGE_COLOURS, Image.Quantize.MAXCOVERAGE)
    pixels, indices, palette = np.asarray(image), np.array(rough), rough.getpalette()
    for _, colour in sorted(image.getcolors(2**24))[-EXACT_COLOURS:]:
        indices[(pixels == colour).all(axis=2)] = len(palette) // 3
        palette += colour
    light, file = Image.fromarray(indices), io.BytesIO()
    light.putpalette(palette)
    light.save(file, "PNG", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def look_alike(stored: Image.Image, new: Image.Image) -> bool:
    """Machines smooth an edge in slightly different ways, so compare the means of small squares."""
    if stored.size != new.size:
        return False
    difference = ImageChops.difference(*(each.convert("RGB").reduce(4) for each in (stored, new)))
    return np.asarray(difference).max() <= UNSEEN


def store_pictures(notebook: nbformat.NotebookNode, earlier: list[str]) -> None:
    """Keep the HTML copy of each picture, because JupyterLab gives a bare PNG no alt text."""
    light = [text for text in earlier if decoded(text).mode == "P"]

    def stored(match: re.Match[str]) -> str:
        new = lightened(decoded(match[0]))
        return next((old for old in light if look_alike(decoded(old), decoded(new))), new)

    for output in with_pictures(notebook):
        output.data["text/html"] = PNG.sub(stored, output.data["text/html"])
        output.data.pop("image/png", None)
        output.metadata.pop("image/png", None)


def fold_spoilers(notebook: nbformat.NotebookNode) -> None:
    spoilers = [cell for cell in notebook.cells if "spoiler" in cell.metadata.get("tags", [])]
    for cell in spoilers:
        for output in cell.get("outputs", []):
            if "text/html" not in output.get("data", {}):
                sys.exit(f"Cell {cell.id} is a spoiler, but plain text cannot be folded. Move it.")
            output.data["text/html"] = FOLD.format(output.data["text/html"])


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    before = printed(notebook)
    pictures = [text for o in with_pictures(notebook) for text in PNG.findall(o.data["text/html"])]
    NotebookClient(
        notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
    ).execute(cwd=path.parent)
    keep_stills(notebook)
    store_pictures(notebook, pictures)
    fold_spoilers(notebook)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    nbformat.write(notebook, path)
    print(f"{path.name}, {path.stat().st_size / 1000:.0f} kB")
    for line in difflib.unified_diff(before, printed(notebook), lineterm="", n=0):
        if not line.startswith(("---", "+++", "@@")):
            print(f"  {line}")


if __name__ == "__main__":
    for path in sys.argv[1:] or sorted(NOTEBOOKS.glob("*.ipynb")):
        refresh(Path(path))
