"""Questions that are answered by a click or a key. questions.js asks them."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from bestline.show.text import as_html


@dataclass(frozen=True)
class Item:
    """One question, as plain data. A prediction has no right option, and so no reasons."""

    question: str
    options: Sequence[str]
    right: int | None = None
    reasons: Sequence[str] = ()  # one for each option
    pictures: Sequence[dict[str, str]] = ()  # each has a "url" and an "alt"

    def as_html(self) -> str:
        """For where no script runs, with the answer folded away."""
        pictures = (f'<img src="{p["url"]}" alt="{escape(p["alt"])}"> ' for p in self.pictures)
        options = "".join(f"<li>{as_html(option)}</li>" for option in self.options)
        page = f"<p>{as_html(self.question)}</p>{''.join(pictures)}<ol>{options}</ol>"
        if self.right is None:
            return f"<p><b>Predict first.</b></p>{page}"
        answer = as_html(f"{self.options[self.right]}. {self.reasons[self.right]}")
        return f"{page}<details><summary>The answer</summary>{answer}</details>"


class Asker(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("questions.js")
    _css = Path(__file__).with_name("questions.css")
    items: Any = traitlets.List().tag(sync=True)
    round = traitlets.Int().tag(sync=True)  # how many questions; 0 for no end
    deals = traitlets.Int().tag(sync=True)  # the script adds one when it wants fresh items
    chosen = traitlets.Int(-1).tag(sync=True)  # of a prediction's options

    def or_still(self, title: str, items: Sequence[Item]) -> dict[str, Any]:
        """The widget where a kernel runs, and `items` for everywhere else."""
        still = "".join(item.as_html() for item in items)
        note = "<p><i>Run the cell to get the controls.</i></p>"
        return self._repr_mimebundle_()[0] | {"text/plain": title, "text/html": still + note}  # type: ignore[index]
