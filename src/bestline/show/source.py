"""A piece of the installed library, folded away until the reader wants it."""

import inspect
import textwrap
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from bestline.errors import DataError

STYLE = "white-space: pre; overflow-x: auto; font-size: 13px"  # scroll, and never break a line


@dataclass(frozen=True, repr=False)
class Source:
    """Code that shows itself when it is the last line of a cell. `code` holds its text."""

    title: str
    code: str

    def __repr__(self) -> str:
        return self.title

    def _repr_html_(self) -> str:
        # JupyterLab and the book both colour Pygments' classes, to suit a light or a dark theme.
        code = highlight(self.code, PythonLexer(), HtmlFormatter(prestyles=STYLE))
        return (
            '<details class="bestline-source"><summary style="cursor: pointer">'
            f"{escape(self.title)}</summary>{code}</details>"
        )


def source(*pieces: Any) -> Source:
    """The code of some functions, classes or properties, as the library is running it.

    Examples
    --------
    >>> import bestline as bl
    >>> source(bl.Fit.sse, bl.Fit.sst)
    The library's code: sse, sst (in bestline/maths/statistics.py)
    """
    if not pieces:
        raise DataError("Say what to show, as in show.source(bl.best_line).")
    found = [_function_behind(piece) for piece in pieces]
    try:
        code = "\n\n".join(textwrap.dedent(inspect.getsource(piece)) for piece in found)
    except (TypeError, OSError):
        raise DataError(
            "Only Python code can be shown. Give its name without calling it, as in "
            "show.source(bl.best_line) or show.source(bl.Fit.sse)."
        ) from None
    names = ", ".join(piece.__name__ for piece in found)
    modules = dict.fromkeys(getattr(piece, "__module__", piece.__name__) for piece in found)
    files = ", ".join(f"{module.replace('.', '/')}.py" for module in modules)
    return Source(f"The library's code: {names} (in {files})", code)


def _function_behind(piece: Any) -> Any:
    if isinstance(piece, property):
        return piece.fget
    return piece.func if isinstance(piece, cached_property) else piece
