"""Figures that follow the hand.

An explorable is a backdrop, some sliders, and a pure function from the sliders' values to marks
and a line of text. matplotlib draws the backdrop once; after that, the script only moves the marks.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bestline.show.edges import signs
from bestline.show.marks import Mark
from bestline.show.player import WAKE_UP, Player
from bestline.show.stage import set_stage
from bestline.show.text import as_html

# The marks, and the state in words. A film has a line of words for each frame.
Scene = tuple[Sequence[Mark], str | Sequence[str]]
STILL_NOTE = f"This is a still picture. To get the controls, {WAKE_UP}."
SIGN_OF_ZERO = re.compile(r"[-−](?<![\w.][-−])(?=0(\.0+)?(?![.,]?\d))")  # as in "-0.00"


@dataclass(frozen=True)
class Slider:
    label: str
    options: dict[str, Any]  # what the slider shows, and the value that each stands for
    start: str


def slider(label: str, values: Iterable[Any] | Mapping[str, Any], start: Any) -> Slider:
    """A control that steps through `values`: numbers, words, or a dict from words to values."""

    def tidy(value: Any) -> Any:
        """Turn 0.30000000000000004 back into 0.3, and -0.0 into 0.0."""
        return value if isinstance(value, str) else round(value, 10) + 0

    def text(value: Any) -> str:
        return value if isinstance(value, str) else f"{tidy(value):,.10g}"

    if not isinstance(values, Mapping):
        values = {text(value): tidy(value) for value in values}
    if text(start) not in values:
        raise ValueError(f"The slider {label!r} cannot start at {start!r}: it has no such stop.")
    return Slider(label, dict(values), text(start))


class Explorable:
    """Made by `explore`. It shows itself when it is the last line of a cell."""

    def __init__(
        self,
        figure: Figure,
        marks: Callable[..., Scene],
        sliders: dict[str, Slider],
        alt: str,
        follow: bool,
    ) -> None:
        self.marks, self.sliders, self.follow = marks, sliders, follow
        self.start = {name: s.options[s.start] for name, s in sliders.items()}
        opening, words = marks(**self.start)
        self.caption = _captions(words)[-1]
        self.still, backdrops = set_stage(figure, opening, alt)
        controls = [{"label": s.label, "stops": list(s.options)} for s in sliders.values()]
        self.stage = backdrops | {"alt": alt, "sliders": controls}
        self.first_stops = [list(s.options).index(s.start) for s in sliders.values()]

    def scene(self, **values: Any) -> dict[str, Any]:
        """What the script needs to draw, for these values of the sliders."""
        marks, words = self.marks(**self.start | values)
        arrowheads = [sign for mark in marks for sign in signs(mark)]
        drawn = []
        for mark in [*marks, *arrowheads]:
            drawn.append(mark.for_script())
            drawn[-1]["style"]["drags"] = self._drags(mark)
        return {"marks": drawn, "captions": _captions(words)}

    def scene_at(self, stops: Sequence[int]) -> dict[str, Any]:
        """The same, with each slider's place counted from its left end."""
        pairs = zip(self.sliders.items(), stops, strict=True)
        return self.scene(**{name: list(s.options.values())[stop] for (name, s), stop in pairs})

    def widget(self) -> Player:
        """The live sliders, above the picture that they drive."""
        return Player(self.stage, self.first_stops, self.scene_at, self.follow)

    def _drags(self, mark: Mark) -> list[dict[str, Any]]:
        """Each slider that the mark moves, and where its stops lie along the axis, in pixels."""
        drags = []
        for axis, name in enumerate([mark.across, mark.up]):
            if name:
                places = mark.scale * np.array(list(self.sliders[name].options.values()))
                pixels = mark.ax.transData.transform(np.column_stack([places, places]))[:, axis]
                number = list(self.sliders).index(name)
                drags.append({"slider": number, "axis": "xy"[axis], "at": pixels.round(1).tolist()})
        return drags

    def __repr__(self) -> str:
        return f"Explorable: {self.still.alt}\n{self.caption}"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """The widget where a kernel runs, and a still picture for everywhere else."""
        words = f"<p>{as_html(self.caption)}<br><i>{STILL_NOTE}</i></p>"
        live, _metadata = cast(Any, self.widget()._repr_mimebundle_())
        return live | {
            "text/plain": repr(self),
            "text/html": self.still._repr_html_() + words,
            "image/png": self.still.png,
        }


def explore(
    ax: Axes, marks: Callable[..., Scene], *, alt: str, follow: bool = False, **sliders: Slider
) -> Explorable:
    """Bring the figure that `ax` belongs to alive.

    `marks` takes an argument for each slider. It returns a list of marks, and a line of text.
    With `follow`, the picture is drawn again after every cell: use it with `show.yours`.

    Examples
    --------
    >>> from bestline import show
    >>> ax = show.axes("x", "y")
    >>> def tilt(slope):
    ...     return [show.line(ax, [0, 1], [0, slope], up="slope")], f"The slope is {slope}."
    >>> explore(ax, tilt, slope=slider("Slope", [0, 0.5, 1], 0.5), alt="A line to tilt.")
    Explorable: A line to tilt.
    The slope is 0.5.
    """
    return Explorable(cast(Figure, ax.figure), marks, sliders, alt, follow)


def _captions(words: str | Sequence[str]) -> list[str]:
    lines = [words] if isinstance(words, str) else words
    return [SIGN_OF_ZERO.sub("", line) for line in lines]
