"""The three kinds of exercise, and how each judges an answer."""

import copy
import inspect
import math
import reprlib
import textwrap
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

Cases = Sequence[tuple[Any, ...]]


@dataclass(frozen=True)
class Mistake:
    """A likely slip: what to say, and the function or the number that a student who made it has."""

    message: str
    answer: Any


@dataclass(frozen=True)
class Judgement:
    """`mistake` names the slip in words that are the same for all. `detail` is this student's."""

    right: bool = False
    mistake: str = ""
    detail: str = ""


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """What every exercise has. In its texts, `backticks` mark code."""

    nudge: str
    hint: str
    reasoning: str

    @property
    def name(self) -> str:
        raise NotImplementedError

    def is_blank(self, answer: Any) -> bool:
        return (
            answer is ... or answer is None or (isinstance(answer, str) and not answer.strip(". "))
        )

    def judge(self, answer: Any) -> Judgement:
        raise NotImplementedError

    def worked_answer(self) -> str:
        raise NotImplementedError


@dataclass(frozen=True)
class Function(Exercise):
    """The student writes a function. It must do what `worked` does on each case, smallest first."""

    worked: Callable[..., Any]
    cases: Cases | Callable[[], Cases]  # a function, if they take work to make
    mistakes: Sequence[Mistake]
    tolerance: float = 1e-6

    @property
    def name(self) -> str:
        return self.worked.__name__

    @cached_property
    def inputs(self) -> Cases:
        return self.cases() if callable(self.cases) else self.cases

    def is_blank(self, answer: Any) -> bool:
        if not inspect.isfunction(answer):
            return super().is_blank(answer)
        # A blank never looks at its arguments, so it gives nothing back even for useless ones.
        try:
            return answer(*[object()] * len(self.inputs[0])) in (None, ...)
        except (Exception, SystemExit):
            return False

    def judge(self, answer: Any) -> Judgement:
        if not callable(answer):
            return Judgement(
                detail=f"Pass the function itself, with no brackets after it: `{self.name}`."
            )
        got, expected = self._outcomes(answer), self._outcomes(self.worked)
        misses = [
            i for i, pair in enumerate(zip(got, expected, strict=True)) if not self._same(*pair)
        ]
        if not misses:
            return Judgement(
                right=True,
                detail=f"It gives the right result on all {len(self.inputs)} test inputs.",
            )
        for mistake in self.mistakes:
            if all(map(self._same, got, self._outcomes(mistake.answer))):
                return Judgement(mistake=mistake.message)

        i = misses[0]
        call = f"`{self.name}({', '.join(map(_brief, self.inputs[i]))})`"
        if isinstance(got[i], BaseException):
            return Judgement(detail=f"{call} stopped with {_explain(got[i])}")
        if isinstance(expected[i], BaseException):
            wanted = type(expected[i]).__name__
            return Judgement(
                detail=f"{call} should raise `{wanted}`, but it gave `{_brief(got[i])}`."
            )
        if got[i] is None:
            return Judgement(
                detail=f"{call} gave nothing back. Does your function end with `return`?"
            )
        return Judgement(
            detail=f"{call} gave `{_brief(got[i])}`, but should give `{_brief(expected[i])}`."
        )

    def worked_answer(self) -> str:
        return inspect.getsource(self.worked)

    def _outcomes(self, function: Callable[..., Any]) -> list[Any]:
        outcomes = []
        for case in self.inputs:
            try:
                with np.errstate(all="ignore"):
                    outcomes.append(function(*copy.deepcopy(case)))
            except (Exception, SystemExit) as error:
                outcomes.append(error)
        return outcomes

    def _same(self, got: Any, expected: Any) -> bool:
        if isinstance(expected, BaseException):
            return isinstance(got, type(expected))
        try:
            if got is None or expected is None or isinstance(got, str):
                return got is expected
            got, expected = (
                np.squeeze(np.asarray(got, float)),
                np.squeeze(np.asarray(expected, float)),
            )
        except (TypeError, ValueError, OverflowError):
            return False
        floor = 1e-9 * max(np.abs(expected[np.isfinite(expected)]).max(initial=0), 1e-3)
        return got.shape == expected.shape and np.allclose(
            got, expected, self.tolerance, floor, True
        )


@dataclass(frozen=True)
class Number(Exercise):
    """The student gives a number, which may be rounded to `digits` or more significant figures."""

    worked: Callable[[], float]
    mistakes: Sequence[Mistake]
    unit: str = ""
    digits: int = 2
    tolerance: float = 0.005  # room for rounding along the way
    between: tuple[float, float] | None = None  # the range of answers that can be defended

    @property
    def name(self) -> str:
        return self.worked.__name__

    def judge(self, answer: Any) -> Judgement:
        if getattr(answer, "size", None) == 1:
            answer = np.ravel(answer)[0]
        if not isinstance(answer, Real) or not abs(answer) < 1e300:  # type: ignore[operator]
            return Judgement(
                detail=f"Give one number, with no quotes or unit. You gave `{_brief(answer)}`."
            )
        answer, right = float(answer), float(self.worked())
        if self._near(answer, right, self.digits):
            return Judgement(
                right=True,
                detail=f"It is {f'{right:,.{max(self.digits, 4)}g} {self.unit}'.strip()}.",
            )
        for mistake in self.mistakes:
            value = mistake.answer() if callable(mistake.answer) else mistake.answer
            if self._near(answer, float(value), self.digits):
                return Judgement(mistake=mistake.message)
        if self.between and self.between[0] <= answer <= self.between[1]:
            return Judgement(
                right=True, detail=f"The worked answer is {right:.4g}, and yours is near enough."
            )
        if self._near(answer, right, 1):
            return Judgement(
                detail=f"Close, but it must be right to {self.digits} significant figures."
            )
        unit = f" The answer is wanted in {self.unit}." if self.unit else ""
        return Judgement(detail=f"{answer:.6g} is too {'high' if answer > right else 'low'}.{unit}")

    def worked_answer(self) -> str:
        """The body of `worked`, without its closing `return answer`: what a student would type."""
        lines = inspect.getsource(self.worked).splitlines(keepends=True)
        return textwrap.dedent("".join(lines[1:-1]))

    def _near(self, answer: float, value: float, digits: int) -> bool:
        # Rounding a half goes up by hand and to the even digit in Python, so allow both.
        nudged = (value * (1 - 1e-12), value * (1 + 1e-12))
        rounded = {float(f"{v:.{k}g}") for v in nudged for k in range(digits, 8)}
        return answer in rounded or math.isclose(
            answer, value, rel_tol=self.tolerance, abs_tol=1e-300
        )


@dataclass(frozen=True)
class Choice(Exercise):
    """The student picks a letter. Each wrong letter has its own explanation."""

    title: str
    right: str
    wrong: Mapping[str, str]

    @property
    def name(self) -> str:
        return self.title

    def judge(self, answer: Any) -> Judgement:
        letter = answer.strip("(). ").lower() if isinstance(answer, str) else ""
        if letter == self.right:
            return Judgement(right=True, detail=self.reasoning)
        if letter in self.wrong:
            return Judgement(mistake=self.wrong[letter])
        letters = ", ".join(f'`"{option}"`' for option in sorted([self.right, *self.wrong]))
        return Judgement(detail=f"Answer with one letter, in quotes: {letters}.")

    def worked_answer(self) -> str:
        return f'answer = "{self.right}"'


def _brief(value: Any) -> str:
    """A value as a student would type it, without NumPy's wrappings or a screenful of digits."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        items = ", ".join([*map(_brief, value[:8]), *["…"] * (len(value) > 8)])
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    if callable(value):
        return getattr(value, "__name__", "a function")
    return f"{value:.7g}" if isinstance(value, float) else reprlib.repr(value)


def _explain(error: BaseException) -> str:
    """The error, with the deepest line of the student's own code that it passed through."""
    text = f"`{type(error).__name__}: {error}`"
    steps = list(traceback.walk_tb(error.__traceback__))[1:]
    own = [(frame, line) for frame, line in steps if frame.f_globals is steps[0][0].f_globals]
    if own:
        (place,) = traceback.StackSummary.extract(iter(own[-1:]))
        text += f" at line {place.lineno}" + (f", `{place.line}`" if place.line else "")
    if "NoneType" in text or "ellipsis" in text:
        return f"{text}. Does it use an earlier exercise that is still blank?"
    if "bitwise_xor" in text or "for ^" in text:
        return f"{text}. Python writes a power as `x**2`, not `x^2`."
    if isinstance(error, NameError):
        return f"{text}. Check the spelling, and that you have run the cells above."
    return f"{text}."
