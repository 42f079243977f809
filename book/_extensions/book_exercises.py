"""An exercise's cell, as a form. _static/answers.js brings it to life."""

import ast
import json
import re
from html import escape

from bestline.course.checking import check, find
from bestline.course.exercises import Choice

BLANK_VERDICT = re.compile(r"<b>Not tried yet\.</b>.*?(?=<details)")
NEEDS_NOTEBOOK = """<p class="book-needs-notebook"><b>This exercise needs the notebook,</b> because
its answer uses more than this page has. Download the notebook from the top of the page.</p>"""
BUTTONS = """<div class="book-actions">
<button type="button" class="book-check">Check</button>
<button type="button" class="book-reset">Start again</button>
<span class="book-keys">Shift+Enter checks. Esc leaves the box.</span></div>
<div class="book-waiting" role="status"></div><pre class="book-printed" hidden></pre>"""


def without_check(cell: str) -> str:
    """What the student is given to complete. The page makes the call to `bl.check` itself."""
    calls = [step for step in ast.parse(cell).body if ast.unparse(step).startswith("bl.check(")]
    return "\n".join(cell.splitlines()[: calls[-1].lineno - 1]).rstrip()


def hints(name: str) -> str:
    return BLANK_VERDICT.sub("", check(name, ...)._repr_html_())


def form(name: str, cell: str) -> str:
    exercise = find(name)
    controls = letters(exercise) if isinstance(exercise, Choice) else box(name, without_check(cell))
    return (
        f'<div class="book-exercise" id="exercise-{name}" data-name="{name}">{controls}'
        "<noscript><p>Checking an answer needs JavaScript.</p></noscript>"
        f'<div class="book-verdict" aria-live="polite">{hints(name)}</div></div>'
    )


def box(name: str, blank: str) -> str:
    return (
        f'<textarea aria-label="Your answer to {name}" rows="{len(blank.splitlines())}" wrap="off" '
        'spellcheck="false" autocapitalize="off" autocorrect="off" autocomplete="off">'
        f"{escape(blank)}</textarea>{BUTTONS}"
    )


def letters(choice: Choice) -> str:
    """Each button holds the notebook's verdict on it, so a choice needs no Python."""
    buttons = []
    for letter in sorted([choice.right, *choice.wrong]):
        verdict = check(choice.name, letter)
        held = {"status": verdict.status, "mistake": verdict.mistake, "html": verdict._repr_html_()}
        data = f'value="{letter}" data-verdict="{escape(json.dumps(held))}"'
        buttons.append(f'<button type="button" aria-pressed="false" {data}>{letter}</button>')
    group = 'class="book-actions book-letters" role="group" aria-label="Your answer"'
    return f"<div {group}><span>Your answer:</span>{''.join(buttons)}</div>"
