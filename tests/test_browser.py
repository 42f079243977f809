"""The course as a student meets it: JupyterLab, in Chromium."""

import json
import urllib.error
import urllib.request

import gestures
import lab
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
FIRST, *OTHERS = (f"{name}.ipynb" for name in lab.EXPLORABLE)
DESCENT = "10_gradient_descent.ipynb"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("course")


@pytest.fixture(scope="module")
def address(chromium, folder):
    with lab.server(folder) as address:
        yield address


def test_the_printed_address_opens_the_start_page_and_the_token_is_needed(chromium, address):
    page = chromium.new_page()
    page.goto(address)
    expect(page.get_by_role("heading", name="Start here")).to_be_visible()
    page.close()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(address.split("/lab")[0] + "/api/contents")


@pytest.mark.parametrize(
    "name", [FIRST, *(pytest.param(name, marks=pytest.mark.tour) for name in OTHERS)]
)
def test_each_control_answers_to_the_keyboard_the_mouse_and_a_finger(chromium, address, name):
    with lab.notebook(chromium, address, name, has_touch=True) as page:
        lab.run_all(page)
        expect(page.locator(".bestline-mark").first).to_be_attached()
        assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
        gestures.drag_every_grip(page)
        for slider in page.locator(".bestline-controls input:visible").all():
            before = page.evaluate(lab.PICTURE)
            slider.press("Home" if int(slider.input_value()) else "End")
            page.wait_for_function(f"before => ({lab.PICTURE})() != before", arg=before)


def test_a_wrong_sign_climbs_and_the_mended_gradient_arrives(chromium, address):
    with lab.notebook(chromium, address, DESCENT) as page:
        gestures.flip_mend_and_drag(page)


def test_the_descent_pauses_on_a_real_step_and_is_saved_as_a_still(chromium, address, folder):
    with lab.notebook(chromium, address, DESCENT) as page:
        lab.run_all(page)
        gestures.pause_on_a_real_step(page)
        page.get_by_role("slider", name="Learning rate").press("End")
        expect(page.locator(".bestline-caption")).to_contain_text("diverges")

        lab.command(page, "docmanager:save")
        saved = json.loads((folder / DESCENT).read_text("utf-8"))
        assert "widget-view" not in json.dumps(saved["cells"])
        page.reload()
        expect(page.get_by_text("This is a still picture")).to_be_visible()
        assert page.get_by_text("model not found").count() == 0


@pytest.mark.tour
def test_typing_on_a_sliders_number_changes_nothing(chromium, address):
    with lab.notebook(chromium, address, DESCENT) as page:
        lab.run_all(page)
        number = page.locator(".bestline-controls").get_by_text("0.005", exact=True)
        number.click()
        page.keyboard.type("0.025")
        page.locator(".bestline-caption").click()
        expect(number).to_have_text("0.005")
        expect(page.locator(".bestline-caption")).to_contain_text("ends at the least-squares")


@pytest.mark.tour
def test_a_function_that_never_ends_is_named_and_the_lesson_goes_on(chromium, address):
    with lab.notebook(chromium, address, FIRST) as page:
        lab.run_all(page)
        caption = page.locator(".bestline-caption").nth(1)
        lab.answer(page, "def best_line(points):\n    while True: pass")
        expect(caption).to_contain_text("a loop that never ends")
        lab.answer(page, "def best_line(points):\n    return 0.7, 1.1")
        expect(caption).to_contain_text("The dotted line does better")


@pytest.mark.tour
def test_shift_enter_leaves_the_explorable_in_view(chromium, address):
    with lab.notebook(chromium, address, FIRST, height=700) as page:
        lab.select(page, "# Explorable")
        lab.command(page, "notebook:run-all-above")
        lab.select(page, "# Explorable")
        page.locator(".jp-Cell.jp-mod-active").focus()
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".bestline-mark").first).to_be_attached()
        page.wait_for_timeout(1000)
        expect(page.locator(".bestline-explorable")).to_be_in_viewport(ratio=0.99, timeout=5000)


@pytest.mark.tour
@pytest.mark.parametrize("loss", ["session.kernel.restart()", "shutdown()"])
def test_sliders_whose_kernel_has_gone_say_so(chromium, address, loss):
    with lab.notebook(chromium, address, FIRST) as page:
        lab.run_all(page)
        slider, notice = page.get_by_role("slider").first, page.locator(".bestline-notice").first
        expect(slider).to_be_visible()
        expect(notice).to_be_hidden()
        page.evaluate(f"jupyterapp.shell.currentWidget.sessionContext.{loss}")
        slider.press("End")
        expect(notice).to_be_visible()
        expect(notice).to_contain_text("Run All Cells")


@pytest.mark.tour
def test_in_firefox_a_wrong_sign_climbs_and_the_mended_gradient_arrives(firefox, address):
    lab.open_notebook(firefox, address, DESCENT)
    lab.run_all(firefox)
    lab.answer(firefox, gestures.GRADIENT % "-")
    firefox.wait_for_caption("It climbs the hill")
    lab.answer(firefox, gestures.GRADIENT % "")
    firefox.wait_for_caption("It takes the same path")
    gestures.drag_and_play_in_firefox(firefox)
    firefox.wait_for_caption("Yours: a = -3.896, b = 1.193")
