"""Put the course's script, and a stand-in for the kernel, on each page with an explorable."""

import base64
from importlib.resources import files
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from bestline.show.player import SCRIPT

SHOW = files("bestline.show")


def add_player(app: Sphinx, _page: str, _template: str, context: dict[str, Any], _: Any) -> None:
    """Inline, because a page opened from a file may not import a module from another file."""
    if 'class="book-explorable"' in context.get("body", ""):
        player = base64.b64encode(SCRIPT.encode()).decode()
        controls = Path(__file__).with_name("controls.js").read_text("utf-8")
        script = f'import player from "data:text/javascript;base64,{player}";\n{controls}'
        app.add_js_file(None, body=script, type="module")
        app.add_css_file("player.css")


def setup(app: Sphinx) -> dict[str, bool]:
    app.config.html_static_path.append(str(SHOW / "player.css"))
    app.connect("html-page-context", add_player)
    return {"parallel_read_safe": True}
