"""`practice` and `predict_first`. The drills themselves are in notebooks/drills."""

import importlib.util
import random
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

import numpy as np
from IPython.display import display

from bestline.errors import DataError
from bestline.show.questions import Asker, Item
from bestline.show.text import as_html
from bestline.tables.bundled import NOTEBOOKS

HAND = 10  # items sent to the browser at a time
PREDICTED: dict[Item, int] = {}  # so that running a cell again keeps its prediction


@dataclass(frozen=True, repr=False)
class Drill:
    """Made by `practice`. It shows itself when it is the last line of a cell."""

    names: tuple[str, ...]
    round: int

    def items(self, count: int, seed: int = 0) -> list[Item]:
        rng, makers = np.random.default_rng(seed), [all_drills()[name] for name in self.names]
        return [makers[i % len(makers)](rng) for i in range(count)]

    def state(self, count: int = HAND, seed: int = 0) -> dict[str, Any]:
        """All that questions.js needs."""
        return {"items": [asdict(item) for item in self.items(count, seed)], "round": self.round}

    def __repr__(self) -> str:
        return f"Drill: {', '.join(self.names)}"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        def fresh() -> dict[str, Any]:
            return self.state(seed=random.SystemRandom().getrandbits(64))

        asker = Asker(**fresh())
        asker.observe(lambda _: setattr(asker, "items", fresh()["items"]), "deals")
        return asker.or_still(repr(self), self.items(self.round or 1))


@dataclass(frozen=True, repr=False)
class Prediction:
    """Made by `predict_first`. It shows itself when it is the last line of a cell."""

    item: Item

    def state(self) -> dict[str, Any]:
        """All that questions.js needs."""
        return {"items": [asdict(self.item)], "round": 1}

    def __repr__(self) -> str:
        return f"Prediction: {self.item.question}"

    def _ipython_display_(self) -> None:
        def record() -> dict[str, str]:
            PREDICTED[self.item] = i = asker.chosen
            words = f"Your prediction: {self.item.options[i]}" if i >= 0 else ""
            return {"text/plain": words, "text/html": as_html(words)}

        asker = Asker(**self.state(), chosen=PREDICTED.get(self.item, -1))
        display(asker.or_still(repr(self), [self.item]), raw=True)  # type: ignore[no-untyped-call]
        # An output of its own, because a widget's state is not saved with the notebook.
        line = display(record(), raw=True, display_id=True)  # type: ignore[no-untyped-call]
        asker.observe(lambda _: line.update(record(), raw=True), "chosen")


def practice(*names: str, questions: int | None = None) -> Drill:
    """A drill that never runs out, or a round of so many `questions`. Several names are mixed.

    Examples
    --------
    >>> practice("intervals", "p_values", questions=5)
    Drill: intervals, p_values
    """
    for name in names:
        if str(name) not in all_drills():
            raise DataError(f"No drill is called {name!r}. There are: {', '.join(all_drills())}.")
    if questions not in (None, *range(1, 51)):
        raise DataError(f"A round has from 1 to 50 questions, not {questions!r}.")
    return Drill(names or tuple(all_drills()), int(questions or 0))


def predict_first(question: str, *options: str) -> Prediction:
    """Take a prediction, and keep it in the notebook. What follows shows whether it was right.

    Examples
    --------
    >>> predict_first("Will the slope rise or fall?", "Rise", "Fall")
    Prediction: Will the slope rise or fall?
    """
    if not 2 <= len(options) <= 9:
        raise DataError("After the question, give from 2 to 9 options, each as its own argument.")
    return Prediction(Item(question, tuple(map(str, options))))


@cache
def all_drills() -> dict[str, Callable[[np.random.Generator], Item]]:
    """From the installed course, so that a notebook works in whichever folder it is kept."""
    file = NOTEBOOKS / "drills" / "__init__.py"
    spec: Any = importlib.util.spec_from_file_location("bestline_drills", file)
    package = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)
    return package.DRILLS
