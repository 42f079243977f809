"""Drills and predictions in JupyterLab, and on a page with no kernel."""

import base64
import json
from importlib.resources import files

import lab
import nbformat
import pytest
from playwright.sync_api import expect

import bestline as bl
from bestline.course.workspace import WIDGET_VIEW

pytestmark = pytest.mark.browser
PREDICTION = 'bl.predict_first("Does $5 <b>rise</b> to $6?", "Yes", "<i>No</i>")'
CELLS = ["import bestline as bl", 'bl.practice("residuals")', PREDICTION]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("course")


@pytest.fixture(scope="module")
def page(chromium, folder):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "ask.ipynb")
    with lab.server(folder) as address, lab.notebook(chromium, address, "ask.ipynb") as page:
        lab.run_all(page)
        yield page


def saved(page, folder):
    lab.command(page, "docmanager:save")
    return nbformat.read(folder / "ask.ipynb", 4).cells


def test_a_drill_goes_on_by_keyboard_and_leaves_the_notebook_alone(page, folder):
    drill, pictures, right = page.locator(".bestline-questions").first, set(), 0
    expect(drill).to_contain_text("Click an answer.")
    expect(drill.get_by_text("press its number")).to_be_hidden()  # it would not work yet
    drill.locator("img").first.click()
    expect(drill.get_by_text("press its number")).to_be_visible()
    for _ in range(13):
        pictures.add(drill.locator("img").first.get_attribute("src"))
        for key in "1xm2":  # JupyterLab's shortcuts, and a second answer that must not count
            page.keyboard.press(key)
        right += drill.locator("button.wrong").count() == 0
        page.keyboard.press("Enter")
        lab.wait_for_kernel(page)
    expect(drill).to_contain_text(f"Question 14. Score: {right} of 13.")
    assert len(pictures) == 13
    assert [c.source for c in saved(page, folder) if c.cell_type == "code" and c.source] == CELLS


def test_a_prediction_is_plain_text_and_is_kept_when_run_again_and_saved(page, folder):
    prediction = page.locator(".bestline-questions").last
    expect(prediction).to_contain_text("Does $5 <b>rise</b> to $6?")
    prediction.get_by_role("button", name="<i>No</i>").click()
    expect(page.get_by_text("Your prediction: <i>No</i>")).to_be_visible()
    lab.run_all(page)
    expect(prediction.locator("[aria-pressed=true]")).to_contain_text("No")
    question, record = (output.data for output in saved(page, folder)[2].outputs)
    assert WIDGET_VIEW not in question
    assert record["text/plain"] == "Your prediction: <i>No</i>"


def test_a_round_needs_no_kernel_and_fits_a_phone(chromium):
    state = bl.practice("quantiles", "p_values", questions=3).state(4)
    show = files("bestline.show")
    script = base64.b64encode((show / "questions.js").read_bytes()).decode()
    page = chromium.new_page(viewport={"width": 390, "height": 800})
    page.set_content(f"""<style>{(show / "questions.css").read_text("utf-8")}</style>
        <script type="module">
        import questions from "data:text/javascript;base64,{script}";
        const state = {json.dumps(state)};
        const model = {{ get: (name) => state[name], set() {{}}, on() {{}} }};
        questions.render({{ model, el: document.body }});
        </script>""")
    box = page.locator(".bestline-questions")
    for number in (1, 2, 3, 1, 2, 3):
        expect(box).to_contain_text(f"Question {number} of 3.")
        shown = [img.get_attribute("src") for img in box.locator("img").all()]
        (item,) = (
            item
            for item in state["items"]
            if item["question"] in box.inner_text()
            and [p["url"] for p in item["pictures"]] == shown
        )
        box.locator("button").nth(item["right"]).click()
        expect(box).to_contain_text(f"Score: {number} of {number}.")
        expect(box).to_contain_text(f"Right. {item['reasons'][item['right']]}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        box.get_by_role("button", name="Another round" if number == 3 else "Next").click()
    page.close()
