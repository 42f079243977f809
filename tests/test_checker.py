"""The checker itself: finding exercises, running a student's code safely, and naming mistakes."""

import builtins
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter

import bestline as bl
from bestline.course import checking
from bestline.course.exercises import Function

ROOT = Path(__file__).parents[1]
CHOICE = """from bestline.course.exercises import Choice
EXERCISES = [Choice("pick", right="{}", wrong={{}}, nudge="", hint="", reasoning="")]
"""


def written(body):
    """A function with no source file, as in a browser."""
    names = {}
    exec("def mean(values):\n " + body.replace("\n", "\n "), names)
    return names["mean"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(checking, "FOLDER", tmp_path)
    (tmp_path / "b.py").write_text(CHOICE.format("b"))
    return tmp_path


def test_a_reused_name_is_an_error_and_does_not_replace_the_earlier_exercise(folder):
    (folder / "c.py").write_text(CHOICE.format("c"))
    assert bl.check("pick", "b").passed
    with pytest.raises(ValueError, match=r"c\.py reuses the exercise name 'pick'"):
        checking.all_exercises()


def test_a_broken_file_spoils_only_its_own_exercises(folder):
    (folder / "a.py").write_text('"pick" def lost(')
    assert bl.check("pick", "b").passed
    assert "`a.py` could not be loaded" in bl.check("lost", 1).message


def test_a_check_loads_only_the_file_that_it_needs(folder, capsys):
    (folder / "a.py").write_text("print('loaded')\nEXERCISES = []")
    assert bl.check("pick", "b").passed
    assert not capsys.readouterr().out


def test_every_file_loads_and_a_function_is_judged_with_numpy_alone():
    script = (
        "import sys; sys.modules.update(scipy=None, pandas=None, matplotlib=None, sklearn=None)\n"
        "from bestline.course.checking import all_exercises, check\n"
        "all_exercises()\n"
        "assert check('mean', lambda v: sum(v) / len(v)).passed\n"
        "assert 'square' in check('slope_through_origin', lambda x, y: x @ y / sum(x)).mistake\n"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_an_exercise_with_no_source_file_is_still_judged():
    worked = written("return sum(values) / len(values)")
    exercise = Function(worked, [([1, 2, 6],)], [], nudge="", hint="", reasoning="")
    assert exercise.judge(np.mean).right
    assert "should give `3`" in exercise.judge(lambda values: 17).detail


@pytest.mark.parametrize(
    ("answer", "status", "mistake"),
    [
        (np.mean, "right", ""),
        (..., "blank", ""),
        (sum, "wrong", "That is the total. Divide it by the number of values."),
        (lambda values: -np.mean(values), "wrong", "The size is right, but the sign is wrong."),
    ],
)
def test_the_stored_output_records_the_verdict(answer, status, mistake):
    data, metadata = DisplayFormatter().format(bl.check("mean", answer))
    assert set(data) == {"text/plain", "text/html"}
    assert metadata == {"bestline": {"exercise": "mean", "status": status, "mistake": mistake}}


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True: pass", "did not finish"),
        ("while True:\n print(values)", "did not finish"),
        ("while True:\n try:\n  return float(input())\n except:\n  pass", "did not finish"),
        ("return float(input('Mean?'))", "`input()`"),
        ("return mean(values)", "calls itself for ever"),
        ("print(sum(values) / len(values))", "`print` only shows"),
        ("sum(values) / len(values)", "`return`"),
        ("print(values)\nreturn sum(values) / len(values)", "Right."),
        ("raise SystemExit", "SystemExit"),
        ("pass", "Not tried yet."),
        ("return ...", "Not tried yet."),
    ],
)
def test_nothing_a_function_does_hangs_or_spoils_the_verdict(body, words, capsys):
    before = builtins.input, sys.gettrace()
    assert words in bl.check("mean", written(body)).message
    assert (builtins.input, sys.gettrace()) == before
    assert not capsys.readouterr().out


@pytest.mark.parametrize("typed", ["b", "B", "b.", "(b)", " b ", "Option B", "b) It does", ["b"]])
def test_a_choice_may_be_typed_in_many_ways(typed):
    assert bl.check("what_r_squared_says", typed).passed


@pytest.mark.parametrize("typed", ["b or c", "b, c", "b. c.", "bc", "b) and c)", ["b", "c"], 2])
def test_a_choice_must_be_one_letter(typed):
    assert "one letter" in bl.check("what_r_squared_says", typed).message


@pytest.mark.parametrize(("name", "answer"), [("unflattened_slope", 1.0), ("first_prediction", 10)])
def test_a_number_a_fifth_out_is_not_called_close(name, answer):
    assert "Close" not in bl.check(name, answer).message


def test_a_known_mistake_is_named_although_a_sign_is_lost_too():
    verdict = bl.check("carried_error", lambda f, value, se: abs(f(se)))
    assert "the error itself" in verdict.mistake


def test_a_result_that_is_always_wrong_by_one_factor_is_told_so():
    assert "same factor" in bl.check("mean", lambda values: 1.37 * np.mean(values)).mistake


def test_a_fit_among_the_failing_inputs_is_shown_as_the_call_that_makes_it():
    message = bl.check("concentration", lambda fit, readings: readings[0] ** 3).message
    assert "concentration(bl.fit([0, 1, 2, 3], [0.03, 0.21, 0.43, 0.61]), [0.12])" in message


@pytest.mark.parametrize(
    "name",
    [*(pytest.param(n, marks=pytest.mark.tour) for n in ["first", "second"]), "third", "fourth"],
)
def test_novices_are_marked_rightly_and_most_of_their_mistakes_are_named(name):
    file = ROOT / "tests" / "novice_answers" / f"{name}.toml"
    results = runpy.run_path(str(ROOT / "benchmarks" / "checker.py"))["results"]
    found = [result for result, _, _ in results(file)]
    assert "right rejected" not in found
    assert "wrong accepted" not in found
    assert found.count("named") >= 0.85 * (len(found) - found.count("right accepted"))
