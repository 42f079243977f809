"""Sliders, drags and films: uv run --group benchmarks python benchmarks/explorables.py [NN ...]

A slider is timed in the page, from a key press to the first animation frame after the picture
has changed.
The rate of a film or a drag counts the animation frames in which the picture is a new one.
A drag goes to and fro, far enough in each frame to reach another stop. Lesson 10 is given a right
gradient. If the book has been built in dist/book, its pages are measured too.
The peers draw lesson 10's three panels, and move them along the same descent.
"""

import statistics
import sys
import tempfile
from pathlib import Path

import nbformat
from playwright.sync_api import Page

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import gestures
import lab

BOOK = Path(__file__).parents[1] / "dist/book/notebooks"

IMAGE = """() => document.querySelector(".jupyter-widgets .jp-RenderedImage img")?.src"""
CANVAS = """() => {
    const canvas = [...document.querySelectorAll(".jupyter-matplotlib canvas")][0];
    return canvas?.getContext("2d").getImageData(0, canvas.height / 2, canvas.width, 8).data.join();
}"""
PRESS = """async (handle, key) => {
    const picture = %s, before = picture(), start = performance.now();
    if (handle.type == "range") { // a made-up key press does not move the browser's own slider
        handle.stepUp(key == "ArrowRight" ? 1 : -1);
        handle.dispatchEvent(new Event("input"));
    } else handle.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    do await new Promise(requestAnimationFrame);
    while ([before, undefined].includes(picture()) && performance.now() - start < 5000);
    return performance.now() - start;
}"""
WATCH = """async () => {
    const picture = %s, start = performance.now();
    let count = 0, before = picture();
    while (performance.now() - start < 6000) {
        await new Promise(requestAnimationFrame);
        const now = picture();
        if (now != before && now) count++, before = now;
    }
    return count / 6;
}"""
SHAKE = """([x, y]) => {
    const row = document.querySelector(".bestline-panels.dragging");
    let frame = 0;
    const move = () => {
        const along = Math.abs((frame++ % 12) - 6) - 3;
        const hand = {clientX: x + 13 * along, clientY: y - 10 * along};
        row.dispatchEvent(new PointerEvent("pointermove", hand));
        if (row.matches(".dragging")) requestAnimationFrame(move);
    };
    move();
}"""
PEER = """
%%matplotlib %s
import ipywidgets, matplotlib.pyplot as plt, numpy as np
import bestline as bl
from bestline import show

x, y = bl.load("profit").to_numpy().T
run, ends = bl.descend(x, y, 0.005, 15_000), np.array([3, 24])

def backdrop():
    figure, (data, ground, costs) = plt.subplots(1, 3, figsize=(9.8, 3.3), dpi=90)
    show.points(data, x, y)
    data.set(xlim=ends, ylim=(-6, 30))
    show.contours(ground, x, y, (-10, 10), (-1.2, 3.2))
    show.step_axis(costs, 15_000, (4, 100))
    return figure, [ax.plot([], [])[0] for ax in (data, ground, costs)]

def move(lines, frame):
    k = 20 * frame + 1
    lines[0].set_data(ends, run.path[k, 0] + run.path[k, 1] * ends)
    lines[1].set_data(*run.path[:k].T)
    lines[2].set_data(np.arange(k), run.costs[:k])

slider, play = ipywidgets.IntSlider(max=479), ipywidgets.Play(max=479, interval=16)
ipywidgets.jslink((play, "value"), (slider, "value"))
display(play)
"""
INTERACT = """
@ipywidgets.interact(frame=slider)
def redraw(frame):
    move(backdrop()[1], frame)
    plt.show()
"""
IPYMPL = """
with plt.ioff():
    figure, lines = backdrop()
slider.observe(lambda c: (move(lines, c.new), figure.canvas.draw_idle()), "value")
display(slider, figure.canvas)
"""
PEERS = {"interact": ("inline", INTERACT, IMAGE), "ipympl": ("widget", IPYMPL, CANVAS)}


def time_sliders(page: Page, name: str, picture: str) -> None:
    for handle in page.locator(".bestline-controls input:visible, .noUi-handle").all():
        handle.evaluate("handle => handle.scrollIntoView()")
        page.wait_for_timeout(500)
        keys = ["ArrowRight", "ArrowLeft"]
        if handle.evaluate("handle => handle.max && handle.value == handle.max"):
            keys.reverse()
        times = []
        for key in keys * 10:
            times.append(handle.evaluate(PRESS % picture, key))
            page.wait_for_timeout(150)
        label = handle.get_attribute("aria-label") or "frame"
        print(f"{name:27} {label:22} median {statistics.median(times):4.0f} ms", end="")
        print(f", slowest {max(times):4.0f} ms", flush=True)


def measure(page: Page, name: str, picture: str = lab.PICTURE) -> None:
    page.wait_for_function(picture)
    time_sliders(page, name, picture)
    for grip in page.locator(".bestline-grip").all()[:1]:
        place = grip.evaluate(lab.CENTRE)
        page.mouse.move(*place)
        page.mouse.down()
        page.mouse.move(place[0] + 1, place[1])
        page.evaluate(SHAKE, place)
        print(f"{name:27} {'dragging':22} {page.evaluate(WATCH % picture):.0f} frames a second")
        page.mouse.up()
    for button in page.locator(".bestline-footer button:visible, .widget-play button").all()[:1]:
        button.click()
        print(f"{name:27} {'playing':22} {page.evaluate(WATCH % picture):.0f} frames a second")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        lab.server(folder) as address,
        lab.browser() as chromium,
    ):
        runs = dict.fromkeys(lab.EXPLORABLE, lab.PICTURE)
        for name, (backend, code, picture) in PEERS.items():
            notebook = nbformat.read(Path(folder, f"{lab.EXPLORABLE[0]}.ipynb"), as_version=4)
            notebook.cells = [nbformat.v4.new_code_cell(PEER % backend + code)]
            nbformat.write(notebook, Path(folder, f"{name}.ipynb"))
            runs[name] = picture
        for name, picture in runs.items():
            if not name.startswith(tuple(sys.argv[1:]) or ""):
                continue
            with lab.notebook(chromium, address, f"{name}.ipynb") as page:
                lab.run_all(page)
                if name.startswith("10"):
                    lab.answer(page, gestures.GRADIENT % "")
                    page.get_by_text("It takes the same path").last.wait_for()
                measure(page, name, picture)
            if (book_page := BOOK / f"{name}.html").exists():
                with chromium.new_page(viewport={"width": 1400, "height": 1000}) as page:
                    page.goto(book_page.as_uri())
                    page.evaluate(lab.UNSPOIL)
                    measure(page, f"{name}, book")
