"""An explorable's widget: the script sends the sliders' places, and Python sends a scene."""

import json
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

HERE = Path(__file__).parent
# One module, as a widget's script cannot import from another file.
SCRIPT = "\n".join((HERE / name).read_text("utf-8") for name in ("picture.js", "player.js"))
WAKE_UP = "choose Run > Run All Cells in JupyterLab's menu"


class Player(anywidget.AnyWidget):
    _esm = SCRIPT
    _css = (HERE / "player.css").read_text("utf-8")
    stage = traitlets.Dict().tag(sync=True)
    stops = traitlets.List(traitlets.Int())  # not synced: a widget syncs one change at a time
    scene = traitlets.Unicode().tag(sync=True)  # JSON: a widget would inspect a dict item by item
    notice = traitlets.Unicode(
        f"Python is not answering, so the picture cannot move. If no cell is running, {WAKE_UP}."
    ).tag(sync=True)

    def __init__(
        self,
        stage: dict[str, Any],
        stops: list[int],
        scene_at: Callable[[list[int]], dict[str, Any]],
        follow: bool,
    ) -> None:
        super().__init__(stage=stage, stops=stops)
        self._scene_at = scene_at
        self._turn = threading.Lock()  # the kernel serves sliders and cells in different threads
        self.redraw()
        self.observe(self.redraw, "stops")
        self.on_msg(lambda _widget, asked, _buffers: setattr(self, "stops", asked))
        if follow and (shell := get_ipython()):
            shell.events.register("post_run_cell", self.redraw)

    def redraw(self, _cause: object = None) -> None:
        with self._turn:
            stops = self.stops
            try:
                self.scene = as_json(self._scene_at(stops) | {"stops": stops})
            except Exception as error:  # Jupyter would hide it, and the picture would just freeze
                words = [f"Error: {error!r}"]
                self.scene = as_json({"marks": [], "captions": words, "stops": stops})
                raise


def as_json(value: Any) -> str:
    """For the script, here and in the book: with no spaces, and no NaN, which it cannot parse."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False)
