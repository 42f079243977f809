"""Figures that follow the hand.

An explorable is a backdrop, some sliders, and a pure function from the sliders' values to marks
and a line of text. matplotlib draws the backdrop once; after that, player.js only moves the marks.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from types import FunctionType
from typing import Any, cast

import anywidget
import ipywidgets
import traitlets
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bestline.show.canvas import add_legends, snapshot
from bestline.show.marks import Mark
from bestline.show.text import as_html

# The marks, and the state in words. An animation has a line of words for each frame.
Scene = tuple[Sequence[Mark], str | Sequence[str]]


@dataclass(frozen=True)
class Slider:
    label: str
    options: dict[str, Any]  # what the slider shows, and the value that each stands for
    start: str


def slider(label: str, values: Iterable[Any] | Mapping[str, Any], start: Any) -> Slider:
    """A control that steps through `values`: numbers, words, or a dict from words to values."""

    def text(value: Any) -> str:
        return value if isinstance(value, str) else f"{round(value, 10) + 0:,.10g}"

    if not isinstance(values, Mapping):  # rounding turns 0.30000000000000004 back into 0.3
        values = {text(v): v if isinstance(v, str) else round(v, 10) for v in values}
    if text(start) not in values:
        raise ValueError(f"The slider {label!r} cannot start at {start!r}: it has no such stop.")
    return Slider(label, dict(values), text(start))


class Player(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("player.js")
    _css = Path(__file__).with_name("player.css")
    stage = traitlets.Dict().tag(sync=True)
    scene = traitlets.Unicode().tag(sync=True)  # JSON: a widget would inspect a dict item by item
    frame = traitlets.Int().tag(sync=True)


class Explorable:
    """Made by `explore`. It shows itself when it is the last line of a cell."""

    def __init__(
        self, figure: Figure, marks: Callable[..., Scene], sliders: dict[str, Slider], alt: str
    ) -> None:
        self.marks, self.sliders = _with_own_names(marks), sliders
        self.start = {name: s.options[s.start] for name, s in sliders.items()}
        opening, words = marks(**self.start)
        self.caption = words if isinstance(words, str) else words[-1]

        for ax in figure.axes:  # the marks must not move the axes
            ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
        drawn = [artist for mark in opening for artist in mark.draw()]
        add_legends(figure)
        self.still = snapshot(figure, alt)
        figure.set_layout_engine("none")
        for artist in drawn:
            artist.remove()
        self.stage = {"backdrop": snapshot(figure, alt).url, "alt": alt} | _geometry(figure)

    def scene(self, **values: Any) -> dict[str, Any]:
        """What the script needs to draw, for these values of the sliders."""
        marks, words = self.marks(**self.start | values)
        captions = [words] if isinstance(words, str) else list(words)
        return {"marks": [mark.for_script() for mark in marks], "captions": captions}

    def widget(self) -> ipywidgets.VBox:
        """The live sliders, above the picture that they drive."""
        scene = self.scene()
        last = len(scene["captions"]) - 1
        player = Player(stage=self.stage, scene=as_json(scene), frame=last)
        look = {"style": {"description_width": "9.5em"}, "layout": {"width": "min(100%, 31em)"}}
        controls = {
            name: ipywidgets.SelectionSlider(
                options=list(s.options), value=s.start, description=s.label, **look
            )
            for name, s in self.sliders.items()
        }

        def redraw(_change: object) -> None:
            values = {name: self.sliders[name].options[c.value] for name, c in controls.items()}
            try:
                player.scene = as_json(self.scene(**values))
            except Exception as error:  # Jupyter would hide it, and the picture would just freeze
                player.scene = as_json({"marks": [], "captions": [f"Error: {error!r}"]})
                raise

        for control in controls.values():
            control.observe(redraw, "value")
        shown = list(controls.values())
        if last:
            shown.append(
                ipywidgets.IntSlider(last, 0, last, description="Scrub", readout=False, **look)
            )
            ipywidgets.jslink((shown[-1], "value"), (player, "frame"))
        row = ipywidgets.Box(shown, layout={"flex_flow": "row wrap"})
        return ipywidgets.VBox([row, player]).add_class("bestline-explorable")

    def __repr__(self) -> str:
        return f"Explorable: {self.still.alt}\n{self.caption}"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """The widget where a kernel runs, and a still picture for everywhere else."""
        note = "<i>This is a still picture. Run the cell to get the controls.</i>"
        return self.widget()._repr_mimebundle_() | {
            "text/plain": repr(self),
            "text/html": f"{self.still._repr_html_()}<p>{as_html(self.caption)}<br>{note}</p>",
            "image/png": self.still.png,
        }


def explore(ax: Axes, marks: Callable[..., Scene], *, alt: str, **sliders: Slider) -> Explorable:
    """Bring the figure that `ax` belongs to alive.

    `marks` takes an argument for each slider. It returns a list of marks, and a line of text.

    Examples
    --------
    >>> from bestline import show
    >>> ax = show.axes("x", "y")
    >>> def tilt(slope):
    ...     return [show.line(ax, [0, 1], [0, slope])], f"The slope is {slope}."
    >>> explore(ax, tilt, slope=slider("Slope", [0, 0.5, 1], 0.5), alt="A line to tilt.")
    Explorable: A line to tilt.
    The slope is 0.5.
    """
    return Explorable(cast(Figure, ax.figure), marks, sliders, alt)


def as_json(value: Any) -> str:
    """For the script, here and in the book: with no spaces, and no NaN, which it cannot parse."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


def _with_own_names(function: Callable[..., Scene]) -> Callable[..., Scene]:
    """A copy that remembers the notebook's names as they are now, as do the helpers that it calls.

    A student who reuses `x` or `fit` in an exercise must not change a picture further up the page.
    """
    if not isinstance(function, FunctionType):
        return function
    names = dict(function.__globals__)

    def copy(f: FunctionType) -> FunctionType:
        twin = FunctionType(f.__code__, names, f.__name__, f.__defaults__, f.__closure__)
        twin.__kwdefaults__ = f.__kwdefaults__
        return twin

    for name, value in function.__globals__.items():
        if isinstance(value, FunctionType) and value.__globals__ is function.__globals__:
            names[name] = copy(value)
    return copy(function)


def _geometry(figure: Figure) -> dict[str, Any]:
    """Where each panel lies, so that a narrow window can stack them. They must be in one row."""
    width, height = map(float, figure.bbox.size)
    extents = [cast(Any, ax.get_tightbbox()) for ax in figure.axes]
    cuts = [0, *((left.x1 + right.x0) / 2 for left, right in pairwise(extents)), width]
    panels = [
        {
            "strip": [round(left), 0, round(right - left), height],
            "plot": [round(v) for v in (ax.bbox.x0, height - ax.bbox.y1, *ax.bbox.size)],
        }
        for ax, (left, right) in zip(figure.axes, pairwise(cuts), strict=True)
    ]
    return {"width": width, "height": height, "panels": panels}
