"""Make the slips that people make, in a worked answer, to see which gives a student's result."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np

# Each message has its rules, `right -> wrong`, in which A, B and C stand for any expression.
SLIPS = {
    "A square root is missing.": "sqrt(A) -> A; A ** 0.5 -> A",
    "`**1/2` halves a number. Write `**0.5` for a square root.": "sqrt(A) -> A / 2",
    "A square is missing.": "A ** 2 -> A; A ** 2 -> abs(A)",
    "Something is squared that should not be.": "A * B -> (A * B) ** 2; abs(A) -> A ** 2; "
    "A - B -> (A - B) ** 2; A / B -> A / B ** 2; A / B -> A ** 2 / B",
    "A square and a square root are mixed up.": "sqrt(A) -> A ** 2; A ** 2 -> np.sqrt(A)",
    "A sum or a mean is missing: the terms are not added up.": "sum(A) -> A; mean(A) -> A",
    "A mean has divided by n already. Do not divide again.": "mean(A) -> np.mean(A) / len(A)",
    "A total is 1 too large. Start it at 0.": "sum(A) -> sum(A) + 1",
    "A variance is not a mean of squares.": "mean(A ** 2) -> np.var(A)",
    "`* 2` doubles a number. Write `** 2` for its square.": "A ** 2 -> A * 2",
    "Square each term before you add, not after.": "sum(A ** 2) -> np.sum(A) ** 2; "
    "mean(A ** 2) -> np.mean(A) ** 2; mean(A ** 2) -> np.sum(A) ** 2 / len(A)",
    "Multiply term by term before you add, not after.": "sum(A * B) -> np.sum(A) * np.sum(B); "
    "mean(A * B) -> np.mean(A) * np.mean(B)",
    "A sum and a mean are mixed up.": "sum(A) -> np.mean([*A]); mean(A) -> np.sum(A)",
    "A mean and a median are mixed up.": "mean(A) -> np.median(A); median(A) -> np.mean(A)",
    "Only the first term counts. Is `return` inside the loop?": "sum(A) -> [*A][0]; "
    "mean(A) -> A[0]; mean(A) -> A[0] / len(A); median(A) -> A[0]",
    "Only the last term counts. In a loop, add to the total with `+=`.": "sum(A) -> [*A][-1]; "
    "mean(A) -> A[-1]; mean(A) -> A[-1] / len(A); median(A) -> A[-1]",
    "A variance and a standard deviation are mixed up.": "std(A) -> np.var(A); "
    "var(A) -> np.std(A); var(A) -> np.std(A, ddof=1)",
    "Check the count: is it n, n − 1 or n − 2?": "len(A) -> len(A) - 1; len(A) -> len(A) + 1; "
    "len(A) -> len(A) - 2; mean(A) -> np.sum(A) / (len(A) - 1); A.dof -> A.n; A.n -> A.dof; "
    "mean(A) -> np.sum(A) / (len(A) - 2); A.dof -> A.n - 1; std(A) -> np.std(A, ddof=1)",
    "That is one step only. Is `return` inside the loop?": "range(A) -> range(1)",
    "The loop takes one step too many or too few.": "range(A) -> range(A + 1); "
    "range(A) -> range(1, A); range(A) -> range(A - 1)",
    "An `abs` is missing, so a negative value gets through.": "abs(A) -> A",
    "The largest and the smallest are mixed up.": "max(A) -> np.min(A); min(A) -> np.max(A)",
    "Check the base: `np.log` is natural, and `np.log10` is to base 10.": "log(A) -> np.log10(A); "
    "log10(A) -> np.log(A)",
    "A logarithm is missing.": "log(A) -> A; log10(A) -> A",
    "Check the position in `[ ]`. Counting starts at 0.": "A[B] -> A[B - 1]; "
    "A[B] -> A[B + 1]; A[B] -> A[0]",
    "Check the brackets. Powers come first, then `*` and `/`, then `+` and `-`.": "A / (B - C) -> "
    "A / B - C; (A - B) / C -> A - B / C; A / (B * C) -> A / B * C; A / (B / C) -> A / B / C; "
    "(A - B) ** C -> A - B ** C; A - B / C -> (A - B) / C; A + B / C -> (A + B) / C; "
    "(A + B) * C -> A + B * C; (A + B) / C -> A + B / C; A + B * C -> (A + B) * C; "
    "A * B ** C -> (A * B) ** C; (A - B) * C -> A - B * C; A * (B - C) -> A * B - C; "
    "A / B ** C -> (A / B) ** C; A - (B + C) -> A - B + C; (A / B) ** C -> A / B ** C",
    "A plus and a minus are mixed up.": "A - B -> A + B; A + B -> A - B",
    "A subtraction is the wrong way round, so its sign is wrong.": "A - B -> B - A",
    "A division is upside down.": "A / B -> B / A",
    "Multiplying and dividing are mixed up.": "A / B -> A * B; A * B -> A / B",
    "Adding and multiplying are mixed up.": "A * B -> A + B; A + B -> A * B",
    "A term is missing: something is not added or subtracted.": "A - B -> A; A - B -> B; "
    "A + B -> A; A + B -> B",
    "A factor is missing: something is not multiplied or divided.": "A * B -> A; A * B -> B; "
    "A / B -> A",
    "`//` rounds down. Divide with a single `/`.": "A / B -> A // B",
    "A count is a fixed number in your function. Find it from the arguments.": "; ".join(
        f"len(A) -> {n}; A.n -> {n}; mean(A) -> np.sum(A) / {n}" for n in [*range(2, 25), 97]
    ),
}


def slips(worked: Callable[..., Any]) -> Iterator[tuple[str, str, Callable[..., Any]]]:
    """The worked answer with one slip in it: the message, the step that slipped, and the code."""
    try:
        source = textwrap.dedent(inspect.getsource(worked))
    except OSError:  # it was not read from a file
        return
    for message, changes in _changes(ast.parse(source)):
        names = {"np": np, **worked.__globals__}
        try:
            exec(_rewrite(source, changes), names)
        except SyntaxError:  # such as a slice, less 1
            continue
        yield message, ast.unparse(next(iter(changes))), names[worked.__name__]


def _changes(tree: ast.AST) -> Iterator[tuple[str, dict[ast.AST, str]]]:
    """People slip in one place, or in the same way everywhere, or they use the wrong name."""
    steps = [node for node in ast.walk(tree) if isinstance(node, ast.expr)]
    for message, rules in SLIPS.items():
        for right, wrong in (rule.split(" -> ") for rule in rules.split("; ")):
            pattern = ast.parse(right, mode="eval").body
            template = re.sub("[ABC]", r"({\g<0>})", wrong)
            changes: dict[ast.AST, str] = {}
            for step in steps:
                found: dict[str, str] = {}
                if _match(pattern, step, found):
                    changes[step] = template.format(**found)
                    yield message, {step: changes[step]}
            if len(changes) > 1:
                yield message, changes
    uses = [step for step in steps if isinstance(step, ast.Name)]
    own = {use.id for use in uses if isinstance(use.ctx, ast.Store)}
    own |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    for use in uses:
        if use.id in own and isinstance(use.ctx, ast.Load):
            for other in sorted(own - {use.id}):
                yield "Two quantities are mixed up: one step uses the wrong one.", {use: other}


@lru_cache(maxsize=1024)  # every rule asks about every step
def _parts(node: ast.expr) -> tuple[Any, list[ast.expr]]:
    """An operation and its operands. `np.sum(x)`, `x.sum()` and `sum(x)` come out alike."""
    match node:
        case ast.BinOp(left, operator, right):
            return type(operator), [left, right]
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), [operand]):
            return name, [operand]
        case ast.Call(ast.Attribute(operand, name), []):
            return name, [operand]
        case ast.Attribute(operand, name):
            return f".{name}", [operand]
        case ast.Subscript(operand, position):
            return "[]", [operand, position]
    return ast.dump(node), []


def _match(pattern: ast.expr, node: ast.expr, found: dict[str, str]) -> bool:
    if isinstance(pattern, ast.Name):
        found[pattern.id] = ast.unparse(node)
        return True
    (wanted, patterns), (operation, operands) = _parts(pattern), _parts(node)
    return operation == wanted and all(map(_match, patterns, operands, [found, found]))


def _rewrite(source: str, changes: dict[Any, str]) -> bytes:
    """The source with new code in place of some steps. Python counts their columns in bytes."""
    code, result, done = source.encode(), b"", 0
    starts = [0, 0, *accumulate(map(len, code.splitlines(keepends=True)))]
    for step in sorted(changes, key=lambda step: (step.lineno, step.col_offset)):
        start = starts[step.lineno] + step.col_offset
        if start >= done:  # it is not inside a step that has been replaced
            result += code[done:start] + f"({changes[step]})".encode()
            done = starts[step.end_lineno] + step.end_col_offset
    return result + code[done:]
