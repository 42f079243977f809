"""What the book says to a student who mistypes, or whose earlier answer is wrong. No browser."""

import pickle

import pytest
from in_browser import answering

from bestline.course.checking import find


@pytest.fixture(autouse=True)
def lesson(monkeypatch):
    empty = {"names": {}, "worked_out": pickle.dumps({})}
    for name in ["mean", "ssd", "best_line", "dye_residual"]:
        monkeypatch.setitem(answering.PREPARED, name, empty)


@pytest.mark.parametrize(
    ("code", "start"),
    [
        ("answer = -0,05", "Write a decimal point"),
        ("answer = −0.50", "Type the minus"),
        ("answer = 12.6 - 1.93 × 6", "Write `*` to multiply"),
        ("answer = -0.50 pg/mL", "Give the number alone"),
        ("answer = 50 %", "Give the number alone"),
        ("print(“hello”)", "Python needs straight quotes"),
        ("def f(x):\n    Return x", "Python's own words"),
        ("def f(x):\nreturn x", "Lines inside a `def`"),
        ("x = 1\nfor i in x  # −\n    pass", "Python cannot read line 2, `for i in x  # −`."),
        ("print(-0.5)", "Keep the line that begins `answer =`"),
        ("Answer = -0.5", "Keep the line that begins `answer =`"),
    ],
)
def test_a_slip_in_typing_is_named(code, start):
    verdict, _ = answering.mark("dye_residual", code, ())
    assert verdict.detail.startswith(start)


def test_a_loop_in_an_earlier_answer_is_stopped_by_the_checker():
    slow = "def mean(values, *, n=10**6):\n    for _ in range(n):\n        pass\n    return 1"
    ssd, best_line = (find(name).worked_answer() for name in ["ssd", "best_line"])
    verdict, _ = answering.mark("best_line", best_line, (("mean", slow), ("ssd", ssd)))
    assert "did not finish" in verdict.message

    right = ("mean", find("mean").worked_answer()), ("ssd", ssd)
    assert answering.mark("best_line", best_line, right)[0].passed
