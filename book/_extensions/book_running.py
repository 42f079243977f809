"""Run a lesson's cells in this process, where nothing swallows an error. The tests use this too."""

import ast
import contextlib
import io
import tempfile
from collections.abc import Iterator, Sequence
from typing import Any

from bestline.show.explorable import Explorable


def run_cells(cells: Sequence[str], names: dict[str, Any] | None = None) -> list[Explorable]:
    """The explorables that the cells end with. The lesson's variables are left in `names`."""
    shown = list(each_value(cells, {} if names is None else names))
    return [each for each in shown if isinstance(each, Explorable)]


def each_value(cells: Sequence[str], names: dict[str, Any]) -> Iterator[Any]:
    """Run the cells one at a time, and give the value that each ends with."""
    names["__name__"] = "__main__"
    with tempfile.TemporaryDirectory() as folder:
        for cell in cells:
            with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
                value = _run(cell, names)
            yield value


def _run(cell: str, names: dict[str, Any]) -> Any:
    module = ast.parse(cell)
    ends_in_value = module.body and isinstance(module.body[-1], ast.Expr)
    last = ast.unparse(module.body.pop()) if ends_in_value else "None"
    exec(compile(module, "<cell>", "exec"), names)
    return eval(last, names)
