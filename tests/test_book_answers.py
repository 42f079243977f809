"""Answers typed into the book's pages, and judged there by Pyodide."""

import json
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from in_browser.tables import Table
from in_browser.trial import typed
from playwright.sync_api import expect

import bestline as bl
from bestline.course.cells import exercise_of
from bestline.course.checking import all_exercises, find
from bestline.course.exercises import Choice, Function
from bestline.course.verdicts import read_students

pytest_plugins = ["book_site"]
pytestmark = [pytest.mark.book, pytest.mark.usefixtures("book_group")]

ROOT = Path(__file__).resolve().parents[1]
EXERCISES = {
    f"notebooks/{path.stem}": names
    for path in sorted(ROOT.glob("notebooks/*.ipynb"))
    if (names := list(filter(None, map(exercise_of, nbformat.read(path, 4).cells))))
}
FIRST = "notebooks/01_best_line"
MEAN = "def mean(values):\n    return sum(values) / len(values)"


def form(page, name):
    return page.locator(f"#exercise-{name}")


def verdict(page, name):
    form(page, name).and_(page.locator(":not([aria-busy='true'])")).wait_for(timeout=300_000)
    return form(page, name).locator(".book-verdict").text_content()


def answer(page, name, code):
    form(page, name).get_by_role("textbox").fill(code)
    page.keyboard.press("Shift+Enter")
    return verdict(page, name)


def choose(page, name, letter):
    form(page, name).get_by_role("button", name=letter, exact=True).click()
    return verdict(page, name)


def as_the_notebook_says(name, given):
    return bl.check(name, given).message.replace("`", "")


@pytest.mark.parametrize("lesson", EXERCISES)
def test_a_lesson_is_worked_from_start_to_end_wrongly_first(visit, lesson):
    page = visit(lesson)
    here = [name for name in EXERCISES[lesson] if form(page, name).count()]
    told = page.get_by_text("This exercise needs the notebook")
    assert len(here) + told.count() == len(EXERCISES[lesson])
    for name in here:
        exercise = find(name)
        if isinstance(exercise, Choice):
            wrong, right = min(exercise.wrong), exercise.right
            assert choose(page, name, wrong).startswith(as_the_notebook_says(name, wrong))
            assert choose(page, name, right).startswith(as_the_notebook_says(name, right))
        else:
            mistake = f"Not yet. {exercise.mistakes[0].message}".replace("`", "")
            assert answer(page, name, typed(exercise, 0)).startswith(mistake)
            worked = exercise.worked if isinstance(exercise, Function) else exercise.value
            shown = answer(page, name, exercise.worked_answer())
            assert shown.startswith(as_the_notebook_says(name, worked))
    expect(page.get_by_text(f"Passed here: {len(here)} of {len(here)}")).to_have_count(2)


def test_most_exercises_work_in_the_page_and_all_of_lessons_1_and_10(site):
    pages = "".join((site / f"{lesson}.html").read_text("utf-8") for lesson in EXERCISES)
    working = set(re.findall(r'id="exercise-(\w+)"', pages))
    print(f"{len(working)} of {len(all_exercises())} exercises work in the page")
    assert len(working) >= 0.85 * len(all_exercises())
    assert working >= {*EXERCISES[FIRST], *EXERCISES["notebooks/10_gradient_descent"]}


def test_code_that_goes_wrong_is_explained_and_the_page_carries_on(visit):
    page = visit(FIRST)
    for code, words in [
        ("def mean(values):\n    return sum(values", "SyntaxError"),
        ("x = 1\n1 / 0", "ZeroDivisionError: division by zero at line 2, 1 / 0"),
        ("def average(values):\n    return 1", "Keep the line that begins def mean("),
        ("def mean(values):\n    import scipy", "needs scipy, which only the notebook has"),
        ("def mean(values):\n    return '<img src=x>'", "'<img src=x>'"),
        ("def mean(values):\n    while True:\n        pass", "did not finish"),
        ("while True:\n    print('again and again ' * 9)", "prints too much"),
        (MEAN, "Right."),
    ]:
        assert words in answer(page, "mean", code)

    # Only ending the worker stops this one. The new worker still knows the earlier answer.
    assert "did not finish, so it was stopped" in answer(page, "ssd", "while True:\n    pass")
    answer(page, "best_line", "print(mean([1, 2]), round(bl.fit([0, 1, 2], [1, 3, 5]).slope))")
    assert form(page, "best_line").locator(".book-printed").text_content() == "1.5 2\n"


def test_by_keyboard_an_answer_is_typed_kept_over_a_reload_and_saved(visit, book_address, tmp_path):
    page, fetched = visit(FIRST), []
    assert page.workers == []
    form(page, "ssd").get_by_role("textbox").fill("half a thought")
    form(page, "mean").get_by_role("textbox").focus()
    page.wait_for_function(
        "document.activeElement.selectionEnd > document.activeElement.selectionStart"
    )
    page.keyboard.type("total = 0\nfor value in values:\ntotal += value\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("return total")
    page.keyboard.press("Escape")
    page.keyboard.press("Enter")
    assert verdict(page, "mean").startswith(as_the_notebook_says("mean", sum))
    choose(page, "what_r_squared_says", find("what_r_squared_says").right)

    page.on("request", lambda request: fetched.append(request.url))
    page.reload()
    code = "def mean(values):\n    total = 0\n    for value in values:\n        total += value\n"
    expect(form(page, "mean").get_by_role("textbox")).to_have_value(f"{code}    return total")
    expect(form(page, "ssd").get_by_role("textbox")).to_have_value("half a thought")
    assert verdict(page, "mean").startswith(as_the_notebook_says("mean", sum))
    assert [url for url in fetched if "/python/" in url] == []

    page.goto(f"{book_address}index.html")
    expect(page.get_by_text(f"1 of {len(EXERCISES[FIRST])} passed")).to_have_count(2)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my answers").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    (student,) = read_students([file], skip=pytest.fail)
    assert student.statuses == {"mean": "wrong", "ssd": "blank", "what_r_squared_says": "right"}
    assert student.mistakes == {("mean", bl.check("mean", sum).mistake)}
    assert json.loads(file.read_bytes())["exercises"]["mean"]["answer"].startswith(code)


def test_a_download_that_fails_is_reported_and_can_be_tried_again(chromium, book_address):
    page = chromium.new_page()  # not by `visit`, to which the failure would be a fault
    page.goto(f"{book_address}{FIRST}.html")
    page.context.route("**/*.wasm", lambda route: route.abort())
    answer(page, "mean", MEAN)
    expect(form(page, "mean")).to_contain_text("Python could not run")
    page.context.unroute("**/*.wasm")
    assert answer(page, "mean", MEAN).startswith("Right.")
    page.close()


def test_a_right_answer_that_calls_a_wrong_one_points_to_it(visit):
    page = visit(FIRST)
    answer(page, "mean", "def mean(values):\n    return sum(values)")
    answer(page, "ssd", find("ssd").worked_answer())
    assert answer(page, "best_line", find("best_line").worked_answer()).startswith("Not yet.")
    expect(form(page, "best_line")).to_contain_text("This code calls your mean. Go back")


def test_a_verdict_below_the_edge_of_the_screen_is_brought_into_view(visit):
    page = visit(FIRST)
    page.add_style_tag(content="html { scroll-behavior: auto !important }")  # or `fill` glides on
    box = form(page, "mean").get_by_role("textbox")
    box.fill(MEAN)
    box.evaluate("box => box.scrollIntoView({block: 'end', behavior: 'instant'})")
    page.keyboard.press("Shift+Enter")
    verdict(page, "mean")
    expect(form(page, "mean").get_by_text("Right.")).to_be_in_viewport()


def test_saved_answers_load_and_work_in_the_browser_is_kept(visit, book_address, tmp_path):
    page = visit(FIRST)
    choose(page, "what_r_squared_says", "a")
    exercises = {
        "mean": {"answer": MEAN, "status": "right", "mistake": "", "html": "<img src=x>"},
        "what_r_squared_says": {"answer": 'answer = "b"', "status": "right", "mistake": ""},
    }
    page.goto(f"{book_address}index.html")
    for text, words in [
        ("x,y", "not a file from"),
        (json.dumps({"format": "bestline-answers", "exercises": exercises}), "loaded: 1 of 2."),
    ]:
        (file := tmp_path / "answers.json").write_text(text)
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Load my answers").click()
        chooser.value.set_files(file)
        expect(page.locator("article")).to_contain_text(words)
    page.goto(f"{book_address}{FIRST}.html")
    expect(form(page, "mean").get_by_role("textbox")).to_have_value(MEAN)
    expect(page.get_by_text("Passed here: 1 of")).to_have_count(2)
    assert verdict(page, "what_r_squared_says").startswith("Not yet.")


def test_in_firefox_a_function_is_checked(firefox, book_address):
    firefox.goto(f"{book_address}{FIRST}.html")
    press = """code => {
        document.querySelector("#exercise-mean textarea").value = code;
        document.querySelector("#exercise-mean .book-check").click();
    }"""
    firefox.evaluate(press, MEAN)
    firefox.wait_for_function("document.querySelector('#exercise-mean').ariaBusy == 'false'")
    assert "Right." in firefox.evaluate("() => document.querySelector('#exercise-mean').innerText")


def test_on_a_phone_a_number_alone_is_checked_by_touch(visit):
    page = visit("notebooks/00_start_here", has_touch=True, viewport={"width": 390, "height": 800})
    name = "first_prediction"
    form(page, name).get_by_role("textbox").tap()
    form(page, name).get_by_role("textbox").fill(f"{find(name).value:.3g}")
    form(page, name).get_by_role("button", name="Check").tap()
    expect(form(page, name).get_by_role("progressbar")).to_be_visible()
    assert verdict(page, name).startswith("Right.")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_from_a_folder_choices_and_downloads_work_and_code_asks_for_a_server(visit, site):
    page = visit(FIRST, root=f"{site.as_uri()}/")
    name = "what_r_squared_says"
    assert choose(page, name, find(name).right).startswith("Right.")
    answer(page, "mean", MEAN)
    expect(form(page, "mean")).to_contain_text("needs the book to come from a web server")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download this notebook").click()
    (wheel,) = site.glob("downloads/*.whl")
    assert wheel.as_uri() in nbformat.read(download.value.path(), 4).cells[1].source


def test_a_prediction_is_kept_and_a_drill_answers_with_no_python(visit):
    page = visit("notebooks/primer_scatter")
    questions = page.locator(".bestline-questions")
    questions.filter(has_text="Predict first").first.get_by_role("button").nth(1).click()
    page.reload()
    expect(questions.first.get_by_role("button").nth(1)).to_have_attribute("aria-pressed", "true")
    drill = questions.filter(has_text="Question 1").first
    drill.get_by_role("button").first.click()
    expect(drill).to_contain_text(re.compile("Score: [01] of 1"))
    assert page.workers == []


@pytest.mark.parametrize(
    "code",
    [
        "t['mass_g'].std(), np.std(t['mass_g']), t.mass_g.var(), (t['mass_g'] / 2).median()",
        "len(t), t[(t['mass_g'] > 50) & (t['extension_cm'] < 25)]['mass_g'].mean()",
        "t.to_numpy(float).T[1]",
        "bl.fit(t[['mass_g']], t['extension_cm']).coefficients",
    ],
)
def test_a_table_in_the_page_gives_what_pandas_gives(code):
    real = bl.load("spring")
    simple = Table({name: column.to_numpy() for name, column in real.items()})
    got, wanted = (eval(code, {"t": t, "np": np, "bl": bl}) for t in (simple, real))
    assert list(got) == pytest.approx(list(wanted))
