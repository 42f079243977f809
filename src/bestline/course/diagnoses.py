"""Mistakes that can be made in any exercise. No message here holds a student's own numbers."""

import inspect
import itertools
import re
import reprlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from bestline.course.running import Outcome, as_numbers, explain, run
from bestline.course.slips import slips

Cases = Sequence[tuple[Any, ...]]

# What Python's complaint means, by a pattern in it.
ERRORS = {
    r"bitwise_xor|for \^": "Python writes a power as `x**2`, not `x^2`.",
    "NoneType|ellipsis": "A value is missing. Is a `...` or a `return` still to be filled in?",
    "UnboundLocal": "A name is used before it has a value. Start a total at 0, before the loop.",
    "NameError": "A name is not defined. Check the spelling, and run the cells above.",
    "AttributeError": "That value has nothing of the name after the dot. Check the spelling.",
    "RecursionError": "It calls itself for ever. Each call must come nearer to a case that stops.",
    "positional arg|keyword arg": "A function is given other arguments than its `def` lists.",
    "not callable": "Round brackets call a function. To multiply, write `*`. To index, use `[ ]`.",
    "'(builtin_function_or_)?method'|'function'": "Call a function with round brackets: `f()`.",
    "operand.*'(list|tuple)'|multiply sequence": "Arithmetic on a whole list or pair needs a loop.",
    "operand.*'Fit'": "That is a whole fit. Take the number that you need, such as its `.slope`.",
    "as an integer|sequence of integers": "A whole number is needed there, such as `len(x)`.",
    "arrays can be converted|truth value": "That step takes one number, but was given an array.",
    "not iterable|has no len|not subscr|to scalar": "That step needs a list or a `range(n)`.",
    "IndexError": "There is no such position. Positions are whole numbers, from 0 to n − 1.",
    "unpack": "The number of names on the left of `=` or `in` differs from the number of values.",
    "must be square": "`solve` needs a square matrix, such as `X.T @ X`.",
    "matmul": "The shapes do not fit for `@`. Is a transpose, `.T`, missing or misplaced?",
    r"broadcast.*,\d": "The shapes do not fit. `*` multiplies in pairs: a matrix product is `@`.",
    "shapes|mismatch|dimension|length": "Two arrays have shapes or lengths that do not fit.",
    "Singular": "The matrix is singular: one of its columns is zero, or repeats the others.",
    "ZeroDivision": "It divides by zero. Print what is below the division.",
}

# Wrong results that follow from the right one.
RELATIONS: list[tuple[str, Callable[[Any], Any]]] = [
    ("The size is right, but the sign is wrong.", np.negative),
    ("The sign is lost. The result can be negative.", np.abs),
    ("That is upside down: it is the reciprocal of the result.", lambda right: 1 / right),
    ("The right numbers, in the other order.", np.flip),
    *[("The right numbers, in another order.", partial(np.roll, shift=k)) for k in (1, -1)],
    ("That is the square of the result. Is a square root missing?", np.square),
    ("That is the square root of the result. Is a square missing?", np.sqrt),
    ("That is 1 minus the result.", lambda right: 1 - right),
    ("That is twice the result.", lambda right: right * 2),
    ("That is half the result.", lambda right: right / 2),
    ("That is 100 times too large. Check the units: cm, or per cent?", lambda right: right * 100),
    ("That is 100 times too small. Check the units: cm, or per cent?", lambda right: right / 100),
]
for power in [*range(-18, 0), *range(1, 19)]:
    scaled = partial(np.multiply, 10.0**power)
    RELATIONS.append(("The digits are right, but not the power of ten. Check the units.", scaled))
ROUNDED = "The result is rounded. Return all its digits, and round only to print."
ROUNDINGS: list[tuple[str, Callable[[Any], Any]]] = [(ROUNDED, np.trunc)]
ROUNDINGS += [(ROUNDED, partial(np.round, decimals=decimals)) for decimals in range(7)]


def not_a_number(answer: Any) -> str:
    if isinstance(answer, tuple) and len(answer) > 1 and isinstance(answer[0], int):
        return "A comma splits a number in two. Write a decimal point, and no comma for thousands."
    if isinstance(answer, str):
        return "That is text. Give the number alone, with no quotes or unit."
    return "Give one number, not a list, an array or a whole result."


def wrong_numbers(worked: Callable[[], float], right: float) -> Iterator[tuple[str, float]]:
    """What each general mistake would make of a number."""
    for message, change in RELATIONS:
        yield message, change(right)
    for message, _, code in slips(worked):
        value = as_numbers(run(code, (), turns=3000).value)
        # One number is little evidence: a near miss or a whole number may be a guess.
        if value is not None and value.size == 1 and value % 1 and abs(value / right - 1) > 0.1:
            yield message, float(value)


class Trial:
    """A student's function and the worked one, with what each did on the same cases."""

    def __init__(
        self, worked: Any, answer: Any, cases: Cases, got: list[Outcome], tolerance: float
    ):
        self.worked, self.answer, self.cases = worked, answer, cases
        self.got, self.tolerance = got, tolerance
        self.wanted = [run(worked, case) for case in cases]
        self.passes = list(map(self._same, got, self.wanted))

    def gives(self, code: Any, cases: Cases = (), signs: bool = True) -> bool:
        """Whether this code does what the student's does, in about as many turns as it should."""
        for case, got, wanted in zip(cases or self.cases, self.got, self.wanted, strict=True):
            outcome = run(code, case, turns=200 + 3 * max(got.turns, wanted.turns))
            if not self._same(got, outcome, signs):
                return False
        # Many faults raise the same kind of error, so errors alone must agree in their words too.
        return not all(each.error for each in self.got) or str(got.error) == str(outcome.error)

    def diagnose(self) -> tuple[str, str]:
        """The name of the mistake, if it can be found, and the smallest case that shows it."""
        i = self.passes.index(False)
        got, wanted = self.got[i], self.wanted[i]
        call = f"`{self.worked.__name__}({', '.join(map(brief, self.cases[i]))})`"
        if wanted.error:
            mistake = f"This input must stop with `raise {type(wanted.error).__name__}(...)`."
            return mistake, f"{call} gave `{brief(got.error or got.value)}`."
        if got.error:
            complaint = f"{type(got.error).__name__}: {got.error}"
            meanings = (ERRORS[pattern] for pattern in ERRORS if re.search(pattern, complaint))
            return next(meanings, ""), f"{call} stopped with {explain(got.error)}."
        example = f"{call} gave `{brief(got.value)}`, but should give `{brief(wanted.value)}`."
        if got.value is None and got.printed:
            return "`print` only shows a result. Hand it back with `return`.", example
        if got.value is None:
            return "Nothing came back. Is a `return` missing, or never reached?", example
        form = _wrong_form(as_numbers(got.value), as_numbers(wanted.value))
        mistake, clue = (form, "") if form else next(self._causes(i), ("", ""))
        return mistake, f"{clue} {example}".strip()

    def _causes(self, failed: int) -> Iterator[tuple[str, str]]:
        """Each general mistake that would give these results, surest first, with a clue."""
        # Many slips give nan or zero, so these say nothing about which it was.
        if self._follows(lambda right: right * np.nan):
            yield "It is nan: 0/0, the root of a negative, or a share above 1. Check brackets.", ""
        if self._follows(np.zeros_like):
            yield "The result is always 0. Do terms cancel? Square them before you add.", ""
        for message, change in RELATIONS + ROUNDINGS:
            if self._follows(change):
                yield message, ""
        names = list(inspect.signature(self.worked).parameters)
        for i, j in itertools.combinations(range(len(self.cases[0])), 2):
            swapped = [(*c[:i], c[j], *c[i + 1 : j], c[i], *c[j + 1 :]) for c in self.cases]
            alike = type(swapped[0][i]) is type(swapped[0][j])
            if alike and self.gives(self.worked, swapped):
                yield f"`{names[i]}` and `{names[j]}` are swapped.", ""
        but_for_signs = []  # a lost sign often comes with another slip
        for message, step, code in slips(self.worked):
            if self.gives(code, signs=False):
                but_for_signs.append((message, f"Check the step that finds `{step}`."))
                if self.gives(code):
                    yield but_for_signs[-1]
        yield from but_for_signs
        for k, (message, change) in itertools.product(range(5), RELATIONS + ROUNDINGS):
            if self._follows(partial(_one_changed, k, change)):
                yield message, f"This is about value {k + 1} of those that you return."
        for i, name in enumerate(names[: len(self.cases[0])]):
            if self._ignores(self.answer, i) and not self._ignores(self.worked, i):
                yield f"The function does not use `{name}`. Is a fixed number in its place?", ""
        if all(map(partial(self._same, tolerance=0.003), self.got, self.wanted)):
            yield "Every result is very near. Is a number rounded on the way?", ""
        got, wanted = as_numbers(self.got[failed].value), as_numbers(self.wanted[failed].value)
        if got is not None and np.isinf(got).any():
            yield "It divides by zero. Do terms cancel? Square them before you add.", ""
        if self._follows(lambda right: right * (got / wanted)):
            yield "It is wrong by the same factor every time. Check the constants and units.", ""

    def _follows(self, change: Callable[[Any], Any]) -> bool:
        """Whether each of the student's results is the right one, with this change."""
        for got, wanted in zip(self.got, self.wanted, strict=True):
            changed = wanted if wanted.error else run(change, (as_numbers(wanted.value),))
            if not self._same(got, changed):
                return False
        return not all(each.error for each in self.got)

    def _ignores(self, code: Any, i: int) -> bool:
        """Whether every result stays the same when argument i is changed."""
        for case in self.cases:
            numbers = as_numbers(case[i])
            if numbers is None:
                return False
            other = case[i] // 2 if isinstance(case[i], int) else numbers + np.cos(numbers) / 10
            if not self._same(run(code, (*case[:i], other, *case[i + 1 :])), run(code, case)):
                return False
        return True

    def _same(
        self, got: Outcome, wanted: Outcome, signs: bool = True, tolerance: float = 0
    ) -> bool:
        if got.error or wanted.error:
            return isinstance(got.error, type(wanted.error))
        a, b = as_numbers(got.value), as_numbers(wanted.value)
        if b is None:
            return a is None and str(got.value) == str(wanted.value)
        if _wrong_form(a, b):
            return False
        if not signs:
            a, b = abs(a), abs(b)
        floor = 1e-9 * np.abs(b[np.isfinite(b)]).max(initial=1e-3)
        return np.allclose(a, b, tolerance or self.tolerance, floor, equal_nan=True)


def _one_changed(k: int, change: Callable[[Any], Any], values: Any) -> Any:
    values[k] = change(values[k])
    return values


def _wrong_form(got: Any, expected: Any) -> str:
    """Both are as `as_numbers` gives them."""
    if expected is None:
        return ""
    if got is None:
        return "Return plain numbers: not text, a whole fit, or an array in place of one number."
    if got.size > expected.size == 1:
        return "That is several values, and one number is wanted. Is a sum, mean or `[ ]` missing?"
    if expected.size > got.size == 1:
        return "That is one value, and more are wanted. Return them all, after any loop."
    if got.shape != expected.shape:
        return "The number of values is wrong. Read again what the function should return."
    return ""


def brief(value: Any) -> str:
    """A value as a student would type it, without NumPy's wrappings or a screenful of digits."""
    if "residual_sd" in dir(value):
        return f"bl.fit({brief(value.x)}, {brief(value.y)})"
    if hasattr(value, "columns"):
        return f"<a table of {len(value)} rows>"
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        items = ", ".join([*map(brief, value[:8]), *["…"] * (len(value) > 8)])
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    if callable(value):
        return getattr(value, "__name__", "a function")
    return f"{value:.7g}" if isinstance(value, float) else reprlib.repr(value)
