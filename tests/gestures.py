"""What a reader does to an explorable, and must then see. JupyterLab and the book share these."""

import re

import lab
import pytest
from playwright.sync_api import expect

GRADIENT = """def gradient(a, b, x, y):
    miss = %s(a + b * x - y)
    return miss.mean(), (miss * x).mean()"""
STOPS = """() => [...document.querySelectorAll(".bestline-controls input")].map((s) => s.value)"""


def drag_every_grip(page):
    """By mouse one way, and by touch back again: the sliders and the picture must both follow."""
    for grip in page.locator(".bestline-grip").all():
        for touch in (False, True):
            stops, picture = page.evaluate(STOPS), page.evaluate(lab.PICTURE)
            assert grip.evaluate("grip => getComputedStyle(grip).cursor") == "grab"
            way = 1 if touch else -1
            lab.drag(grip, 30 * way, 20 * way, touch)
            if page.evaluate(STOPS) == stops:  # it may have been at that end of its range
                lab.drag(grip, -30 * way, -20 * way, touch)
            page.wait_for_function(f"before => ({lab.PICTURE})() != before", arg=picture)
            assert page.evaluate(STOPS) != stops
            page.wait_for_timeout(300)  # for the last scene of the drag


def drag_the_start(page):
    """In lesson 10. The start must end up under the hand, and the run must arrive from there."""
    grip, caption = page.locator(".bestline-grip"), page.locator(".bestline-caption")
    x, y = grip.evaluate(lab.CENTRE)
    lab.drag(grip, 45, -70)
    scrubber = page.get_by_role("slider", name="Scrub")
    scrubber.press("Home")
    a, b = (
        float(page.get_by_role("slider", name=name).get_attribute("aria-valuetext"))
        for name in ("Starting intercept", "Starting slope")
    )
    assert min(a, b) > 1
    expect(caption).to_contain_text(f"Step 0: a = {a:.3f}, b = {b:.3f}")
    assert grip.evaluate(lab.CENTRE) == pytest.approx([x + 45, y - 70], abs=7)
    scrubber.press("End")
    expect(caption).to_contain_text("Step 15,000: a = -3.896, b = 1.193")


def flip_mend_and_drag(page):
    lab.run_all(page)
    caption = page.locator(".bestline-caption")
    expect(caption).to_contain_text("Your gradient returns nothing yet")
    lab.answer(page, GRADIENT % "-")
    expect(caption).to_contain_text("It climbs the hill")
    lab.answer(page, GRADIENT % "")
    expect(caption).to_contain_text("It takes the same path")
    drag_the_start(page)
    expect(caption).to_contain_text("Yours: a = -3.896, b = 1.193")


def pause_on_a_real_step(page):
    """In lesson 10. A paused film must look just as it does when it is scrubbed to that frame."""
    button, scrubber = page.locator(".bestline-footer button"), page.get_by_role("slider").last
    caption = page.locator(".bestline-caption")
    button.click()
    expect(caption).to_contain_text(re.compile(r"Step [1-9]\d?:"))
    button.click()
    expect(button).to_have_text("Play")
    paused, frame = (page.evaluate(lab.PICTURE), caption.text_content()), scrubber.input_value()
    scrubber.press("End")
    assert page.evaluate(lab.PICTURE) != paused[0]
    scrubber.fill(frame)
    assert (page.evaluate(lab.PICTURE), caption.text_content()) == paused


def drag_and_play_in_firefox(page):
    """In lesson 10, with the little that gecko.py can do."""
    centre = f"({lab.CENTRE})(document.querySelector('.bestline-grip'))"
    x, y = page.evaluate(centre)
    page.drag((x, y), (x + 45, y - 70))
    page.wait_for_function(f"Math.hypot({centre}[0] - {x + 45}, {centre}[1] - {y - 70}) < 9")
    page.evaluate("document.querySelector('.bestline-footer button').click()")
    page.wait_for_function("document.querySelector('[aria-label=Scrub]').value < 50")
    page.wait_for_caption("Step 15,000: a = -3.896, b = 1.193")
