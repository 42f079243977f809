"""Find out, while the book is built, which exercises really work on Pyodide."""

import json

from bestline.course.exercises import Function
from in_browser.answering import PREPARED, Answers, mark, open_lesson, ready


def try_lesson(file: str) -> str:
    """JSON: for each exercise, why it needs the notebook, or "" if it does not."""
    PREPARED.clear()
    open_lesson(file)
    faults, earlier = {}, ()
    for name in PREPARED:
        faults[name] = fault(name, earlier)
        if not faults[name]:
            earlier += ((name, ready(name).worked_answer()),)
    return json.dumps(faults)


def fault(name: str, earlier: Answers) -> str:
    """The blank, the worked answer and each known mistake must get the notebook's verdicts."""
    exercise = ready(name)
    trials = [(exercise.worked_answer(), "right", ""), (PREPARED[name]["blank"], "blank", "")]
    trials += [(typed(exercise, i), "wrong", m.message) for i, m in enumerate(exercise.mistakes)]
    for code, status, mistake in trials:
        verdict, _ = mark(name, code, earlier)
        if (verdict.status, verdict.mistake) != (status, mistake):
            return f"{mistake or status!r} was judged: {verdict.message}"
    return ""


def typed(exercise, i: int) -> str:
    """Code that makes known mistake number i. The tests type this into the pages too."""
    if isinstance(exercise, Function):
        mistake = f'find("{exercise.name}").mistakes[{i}].answer'
        return f"from bestline.course.checking import find\n{exercise.name} = {mistake}"
    return f"answer = {float(exercise.known_mistakes[i][1])!r}"
