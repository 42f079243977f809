"""The three kinds of exercise, and how each judges an answer."""

import inspect
import math
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from bestline.course.diagnoses import Cases, Trial, brief, not_a_number, wrong_numbers
from bestline.course.running import Stopped, as_numbers, run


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
    recursive: bool = False  # whether it must call itself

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
        tried = run(answer, (object(),) * len(self.inputs[0]))
        return super().is_blank(tried.value) and not tried.error and not tried.printed

    def judge(self, answer: Any) -> Judgement:
        if not callable(answer):
            return Judgement(mistake="Pass the function itself, with no brackets after its name.")
        got = []
        for case in self.inputs:
            got.append(run(answer, case))
            if isinstance(got[-1].error, Stopped):
                return Judgement(mistake=str(got[-1].error))
        trial = Trial(self.worked, answer, self.inputs, got, self.tolerance)
        if not all(trial.passes):
            # A lost sign often comes with another mistake, which the sizes alone will show.
            for signs in True, trial.gives(self.worked, signs=False):
                for mistake in self.mistakes:
                    if trial.gives(mistake.answer, signs=signs):
                        return Judgement(mistake=mistake.message)
            return Judgement(False, *trial.diagnose())
        if self.recursive and not any(outcome.recursed for outcome in got):
            return Judgement(mistake="The results are right, but the function must call itself.")
        return Judgement(
            right=True, detail=f"It gives the right result on all {len(got)} test inputs."
        )

    def worked_answer(self) -> str:
        return inspect.getsource(self.worked)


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

    # The book works these three out when it is built, since they may need pandas or SciPy.
    @cached_property
    def value(self) -> float:
        return np.float64(self.worked())

    @cached_property
    def known_mistakes(self) -> list[tuple[str, float]]:
        return [(m.message, m.answer() if callable(m.answer) else m.answer) for m in self.mistakes]

    @cached_property
    def general_mistakes(self) -> list[tuple[str, float]]:
        return list(wrong_numbers(self.worked, self.value))

    def judge(self, answer: Any) -> Judgement:
        number = None if isinstance(answer, list | tuple | bool) else as_numbers(answer)
        if number is None or number.size != 1:
            return Judgement(False, not_a_number(answer), f"You gave `{brief(answer)}`.")
        answer, right = float(number), self.value
        if not math.isfinite(answer):
            return Judgement(mistake="That is not a number. Look for a division by zero.")
        known = self.known_mistakes
        # Rounding can excuse a near miss, but not one that has every digit of a known mistake.
        exact = [each for each in known if math.isclose(answer, each[1], rel_tol=1e-5)]
        low, high = self.between or (right, right)
        if not exact and (low <= answer <= high or self._near(answer, right, self.digits)):
            shown = f"{right:,.{max(self.digits, 4)}g} {self.unit}".strip()
            return Judgement(right=True, detail=f"The worked answer is {shown}.")
        mistake = self._named(answer, exact + known) or self._named(answer, self.general_mistakes)
        if mistake:
            return Judgement(mistake=mistake)
        if math.isclose(answer, right, rel_tol=0.05) and self._near(answer, right, 1):
            return Judgement(mistake=f"Close, but give {self.digits} significant figures or more.")
        unit = f" The answer is wanted in {self.unit}." if self.unit else ""
        return Judgement(detail=f"{answer:.6g} is too {'high' if answer > right else 'low'}.{unit}")

    def worked_answer(self) -> str:
        """The body of `worked`, without its closing `return answer`: what a student would type."""
        lines = inspect.getsource(self.worked).splitlines(keepends=True)
        return textwrap.dedent("".join(lines[1:-1]))

    def _named(self, answer: float, mistakes: list[tuple[str, float]]) -> str:
        near = (message for message, value in mistakes if self._near(answer, value, self.digits))
        return next(near, "")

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
        typed = answer[0] if isinstance(answer, list | tuple) and len(answer) == 1 else answer
        # One letter in any dress, perhaps with its words after it: "(B)", "option b", "b. It ..."
        form = r"\W*(?:option|answer)?\W*(\w)(?:\W*|\s*[.):-]\W*\s(?!and\b|or\b)\w+\s*\w.*)"
        found = re.fullmatch(form, typed.lower(), re.DOTALL) if isinstance(typed, str) else None
        letter = found[1] if found else ""
        if letter == self.right:
            return Judgement(right=True, detail=self.reasoning)
        if letter in self.wrong:
            return Judgement(mistake=self.wrong[letter])
        letters = ", ".join(f'`"{option}"`' for option in sorted([self.right, *self.wrong]))
        return Judgement(mistake=f"Answer with one letter, in quotes: {letters}.")

    def worked_answer(self) -> str:
        return f'answer = "{self.right}"'
