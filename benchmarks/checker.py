"""How well the checker understands novices: uv run python benchmarks/checker.py [--faults]

The answers in tests/novice_answers are model-labelled. For a Function, an answer is the function's
body. For a Number, it is what follows `answer =`. A wrong answer comes with a pattern: its mistake
counts as named only if the checker's name for it holds that pattern.
"""

import inspect
import math
import re
import sys
import textwrap
import tomllib
from collections import Counter
from pathlib import Path

import numpy as np
from scipy import stats

import bestline as bl
from bestline.course.checking import all_exercises
from bestline.course.exercises import Function

ANSWERS = Path(__file__).parents[1] / "tests" / "novice_answers"


def checked(name, code, exercises):
    """The verdict on an answer, in a notebook whose other exercises are solved."""
    notebook = {"np": np, "bl": bl, "math": math, "stats": stats}
    for other in exercises.values():
        if isinstance(other, Function):
            notebook[other.name] = other.worked
    if not isinstance(exercises[name], Function):
        return bl.check(name, eval(code, notebook))
    signature = inspect.signature(exercises[name].worked)
    exec(f"def {name}{signature}:\n{textwrap.indent(code, '    ')}", notebook)
    return bl.check(name, notebook[name])


def results(file):
    """For each answer: how the checker did, the answer, and the verdict."""
    exercises = all_exercises()
    for name, answers in tomllib.loads(file.read_text("utf-8")).items():
        for code in answers.get("right", []):
            verdict = checked(name, code, exercises)
            yield "right accepted" if verdict.passed else "right rejected", code, verdict
        for pattern, code in answers.get("wrong", []):
            verdict = checked(name, code, exercises)
            if verdict.passed:
                yield "wrong accepted", code, verdict
            elif re.search(pattern, verdict.mistake, re.IGNORECASE):
                yield "named", code, verdict
            else:
                yield "named otherwise" if verdict.mistake else "not named", code, verdict


if __name__ == "__main__":
    for file in sorted(ANSWERS.glob("*.toml")):
        counts = Counter()
        for result, code, verdict in results(file):
            counts[result] += 1
            if "--faults" in sys.argv and result not in ("right accepted", "named"):
                print(f"{result}: {verdict.name}: {code!r}\n    {verdict.message}")
        right = counts["right accepted"] + counts["right rejected"]
        wrong = counts.total() - right
        print(
            f"{file.name}: right rejected {counts['right rejected']} of {right}, "
            f"wrong accepted {counts['wrong accepted']} of {wrong}, "
            f"named {counts['named'] / wrong:.0%} "
            f"({counts['named otherwise']} named otherwise, {counts['not named']} not named)"
        )
