"""An IPython extension for the course's kernels: after a restart, say what to press."""

import os
from pathlib import Path
from typing import Any

from bestline.course.cells import NOT_A_NOTEBOOK, read_notebook, source
from bestline.course.protection import names_set_by, protect_lesson

ADVICE = (
    "This cell needs the cells above it to run first: click it, choose\n"
    "Run > Run All Above Selected Cell in the menu, and then run it again."
)


def load_ipython_extension(shell: Any) -> None:
    protect_lesson()  # for a copy of a lesson that does not call it
    running: dict[str, str] = {}

    def remember(cell: Any) -> None:
        running["id"] = cell.cell_id

    def is_set_above(name: str) -> bool:
        try:
            cells = read_notebook(Path(os.environ["JPY_SESSION_NAME"]))["cells"]
            ids = [cell.get("id") for cell in cells]
            above = cells[: ids.index(running["id"])] if running["id"] in ids else cells
            code = [source(cell) for cell in above if cell["cell_type"] == "code"]
        except NOT_A_NOTEBOOK:
            return False
        return any(name in names_set_by(shell.transform_cell(each)) for each in code)

    def explain(_shell: Any, kind: type, error: NameError, *_: Any, **__: Any) -> None:
        if kind is NameError and is_set_above(error.name or ""):
            error.__dict__["_render_traceback_"] = lambda: [ADVICE]  # IPython shows this instead
        shell.showtraceback(running_compiled_code=True)

    shell.events.register("pre_run_cell", remember)
    shell.set_custom_exc((NameError,), explain)
