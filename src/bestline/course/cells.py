"""Reading a notebook's cells, without running them."""

import json
import re
from pathlib import Path
from typing import Any

Cell = dict[str, Any]
Notebook = dict[str, Any]
NOT_A_NOTEBOOK = (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError)


def read_notebook(path: Path) -> Notebook:
    return json.loads(path.read_bytes())


def source(cell: Cell) -> str:
    return "".join(cell["source"])


def exercise_in(code: str) -> str | None:
    """The name of the exercise that this code checks."""
    found = re.search(r"""\bbl\.check\(\s*["'](\w+)["']""", code)
    return found[1] if found else None


def exercise_of(cell: Cell) -> str | None:
    return exercise_in(source(cell)) if cell["cell_type"] == "code" else None
