"""Every exercise of every lesson: right answers pass, and known mistakes are named."""

import runpy
from pathlib import Path

import numpy as np
import pytest

import bestline as bl
from bestline.course.checking import FOLDER, all_exercises, exercises_in
from bestline.course.diagnoses import Trial
from bestline.course.exercises import Choice, Function, Number
from bestline.course.running import Outcome

OTHER_ANSWERS = Path(__file__).with_name("other_answers")


def each(*kinds):
    chosen = [e for e in all_exercises().values() if isinstance(e, kinds)]
    return pytest.mark.parametrize("exercise", chosen, ids=lambda exercise: exercise.name)


def names_in(file):
    return [exercise.name for exercise in exercises_in(file)]


def spellings(exercise, code):
    """The answers that a student who had written `code` might give."""
    if isinstance(exercise, Function):
        return [code]
    value = code() if callable(code) else code
    return [value, np.float64(value), float(f"{value:.{exercise.digits}g}")]


def rounded_into_range(exercise, answer):
    low, high = getattr(exercise, "between", None) or (np.inf, np.inf)
    return not callable(answer) and low <= answer <= high and float(f"{answer:.3g}") == answer


def blank(*arguments):
    """A student may have left a note here."""
    ...


@each(Function, Number, Choice)
def test_a_blank_is_not_tried_and_offers_help(exercise):
    verdict = bl.check(exercise.name, blank if isinstance(exercise, Function) else ...)
    assert not verdict.passed
    assert verdict.message.startswith("Not tried")
    assert verdict._repr_html_().count("<details") == 3


@each(Function, Number)
def test_the_worked_answer_passes_as_it_is_shown(exercise):
    namespace = dict(exercise.worked.__globals__)
    exec(exercise.worked_answer(), namespace)
    shown = namespace[exercise.name if isinstance(exercise, Function) else "answer"]
    for answer in [shown, *spellings(exercise, exercise.worked)]:
        assert bl.check(exercise.name, answer).passed


@each(Function, Number)
def test_a_right_answer_written_differently_passes(exercise):
    (file,) = [file for file in FOLDER.glob("*.py") if exercise.name in names_in(file)]
    answers = runpy.run_path(str(OTHER_ANSWERS / file.name))
    verdict = bl.check(exercise.name, answers[exercise.name])
    assert verdict.passed, verdict.message


@each(Function, Number)
def test_each_known_mistake_gets_its_own_message(exercise):
    assert len(exercise.mistakes) >= 2
    for mistake in exercise.mistakes:
        for answer in spellings(exercise, mistake.answer):
            verdict = bl.check(exercise.name, answer)
            assert verdict.mistake == mistake.message or rounded_into_range(exercise, answer)


@each(Function)
def test_returning_a_constant_fails(exercise):
    for case in exercise.inputs[:2]:
        got = [Outcome(exercise.worked(*case))] * len(exercise.inputs)
        assert not all(
            Trial(exercise.worked, None, exercise.inputs, got, exercise.tolerance).passes
        )


@each(Choice)
def test_each_wrong_choice_has_its_own_explanation(exercise):
    assert bl.check(exercise.name, f" {exercise.right.upper()}. ").passed
    verdicts = [bl.check(exercise.name, letter) for letter in exercise.wrong]
    assert not any(verdict.passed for verdict in verdicts)
    assert len({verdict.message for verdict in verdicts}) == len(exercise.wrong) >= 2


@each(Function, Number, Choice)
def test_no_answer_makes_the_check_raise(exercise):
    odd = [[1, 2], "7 cm", {}, np.nan, 10**400, 1j, np.array([]), len, lambda *_: "text"]
    for answer in odd:
        assert bl.check(exercise.name, answer).message.startswith("Not yet")


def test_an_unknown_mistake_shows_the_smallest_failing_input():
    verdict = bl.check("mean", lambda values: max(values))
    assert "`mean([1, 2])` gave `2`, but should give `1.5`" in verdict.message


def test_an_exception_is_shown_with_the_students_line():
    def mean(values):
        return np.mean(values) + values[99]

    message = bl.check("mean", mean).message
    assert "IndexError" in message
    assert "return np.mean(values) + values[99]" in message


@pytest.mark.parametrize("number", [1.5, np.array([1.5])])
def test_a_caret_for_a_power_is_named(number):
    assert "`x**2`" in bl.check("mean", lambda values: number ^ 2).message


def test_a_roughly_right_number_is_told_how_many_figures_it_needs():
    assert "2 significant figures" in bl.check("readings_needed", 80).message


def test_a_forgotten_return_is_named():
    def mean(values):
        print(sum(values) / len(values))

    assert "`return`" in bl.check("mean", mean).message


def test_a_function_that_spoils_its_input_does_not_spoil_the_next_try():
    bl.check("mean", lambda values: values.clear())
    assert bl.check("mean", np.mean).passed


def test_a_misspelt_name_gets_a_suggestion():
    assert '"best_line"' in bl.check("bestline", 1).message


def test_what_a_student_typed_stays_text():
    page = bl.check("first_prediction", "<b>$1$")._repr_html_()
    assert "&lt;b&gt;<span>$</span>1" in page
