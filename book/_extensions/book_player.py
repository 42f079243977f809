"""Put the course's scripts, and a stand-in for the kernel, on each page that needs them."""

import base64
from importlib.resources import files
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from bestline.show.player import SCRIPT

SHOW = files("bestline.show")
PLAYERS = {  # for each class of element: the course's script, its style, and the stand-in
    "book-explorable": (SCRIPT, "player.css", "controls.js"),
    "book-questions": ((SHOW / "questions.js").read_text("utf-8"), "questions.css", "asking.js"),
}


def add_players(app: Sphinx, _page: str, _template: str, context: dict[str, Any], _: Any) -> None:
    """Inline, because a page opened from a file may not import a module from another file."""
    for kind, (script, style, stand_in) in PLAYERS.items():
        if f'class="{kind}"' in context.get("body", ""):
            player = base64.b64encode(script.encode()).decode()
            parts = [f'import player from "data:text/javascript;base64,{player}";']
            parts += [
                Path(__file__).with_name(n).read_text("utf-8") for n in ("unpack.js", stand_in)
            ]
            app.add_js_file(None, body="\n".join(parts), type="module")
            app.add_css_file(style)


def setup(app: Sphinx) -> dict[str, bool]:
    app.config.html_static_path += [str(SHOW / style) for _, style, _ in PLAYERS.values()]
    app.connect("html-page-context", add_players)
    return {"parallel_read_safe": True}
