"""Start the course as a student does, and drive it in Chromium. The benchmarks use this too."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from bestline.tables.bundled import NOTEBOOKS

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
BESTLINE = shutil.which("bestline", path=Path(sys.executable).parent)
LOOPBACK_ONLY = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
]
SETTINGS = {
    "notebook-extension/tracker": '{"windowingMode": "none"}',  # keep every cell in the page
    "apputils-extension/notification": '{"fetchNews": "false", "checkForUpdates": false}',
}
EXPLORABLE = [  # every notebook that has one
    path.stem
    for path in sorted(NOTEBOOKS.glob("*.ipynb"))
    if "show.explore(" in path.read_text("utf-8")
]
PICTURE = """() => [...document.querySelectorAll(".bestline-mark")]
    .map((path) => path.getAttribute("d")).join()"""
UNSPOIL = "document.querySelectorAll('details.spoiler').forEach((fold) => (fold.open = true))"
# Where a grip is on the screen, once it has been scrolled into view.
CENTRE = """grip => {
    const panel = grip.closest(".bestline-panels > div > svg");
    panel.scrollIntoView({block: "center", behavior: "instant"});
    const { x, y } = grip.getPointAtLength(grip.getTotalLength() * 0.45);
    const place = new DOMPoint(x, y).matrixTransform(grip.getScreenCTM());
    return [place.x, place.y];
}"""
PATIENCE = 120_000  # ms
expect.set_options(timeout=PATIENCE)


@contextmanager
def server(folder, command=BESTLINE):
    """`bestline lab` in `folder`. Yields the address that it prints, token and all."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        for plugin, choice in SETTINGS.items():
            file = Path(home, "settings/@jupyterlab", f"{plugin}.jupyterlab-settings")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(choice)
        environment = os.environ | {
            "JUPYTERLAB_SETTINGS_DIR": f"{home}/settings",
            "JUPYTERLAB_WORKSPACES_DIR": f"{home}/workspaces",
            "JUPYTER_CONFIG_DIR": f"{home}/config",
            "JUPYTER_DATA_DIR": f"{home}/data",
        }
        options = ["--no-browser", "--port=0", "--expose-app-in-browser"]
        log = Path(home, "log")
        with log.open("w") as output:
            process = subprocess.Popen(
                [command, "lab", folder, "--", *options],
                env=environment,
                stdout=output,
                stderr=output,
            )
        try:
            yield _address(process, log)
        finally:
            process.terminate()
            process.wait(30)


def _address(process, log):
    for _ in range(PATIENCE // 100):
        text = log.read_text(errors="replace")
        if found := re.search(r"http://127\.0\.0\.1:[1-9]\d*/\S*token=\w+\s", text):
            return found[0].strip()
        if process.poll() is not None:
            break
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab printed no address:\n{text}")


@contextmanager
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=LOOPBACK_ONLY)
        yield chromium
        chromium.close()


@contextmanager
def notebook(chromium, address, name, width=1400, height=1000, **options):
    """A page with one notebook open and its kernel ready."""
    page = chromium.new_page(viewport={"width": width, "height": height}, **options)
    page.set_default_timeout(PATIENCE)
    open_notebook(page, address, name)
    try:
        yield page
    finally:
        page.evaluate("jupyterapp.shell.currentWidget?.sessionContext?.shutdown()")
        page.close()


def open_notebook(page, address, name):
    root, token = re.fullmatch(r"(http://[^/]+)/.*(token=\w+)", address).groups()
    page.goto(f"{root}/lab/workspaces/w{time.time_ns()}/tree/{name}?{token}")
    wait_for_kernel(page)


def wait_for_kernel(page):
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )


def command(page, name, **arguments):
    page.evaluate(
        "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
    )


def run_all(page):
    command(page, "notebook:run-all-cells")
    wait_for_kernel(page)


def select(page, words):
    """Make the first cell that holds these words the active one."""
    page.evaluate(
        """words => {
            const notebook = jupyterapp.shell.currentWidget.content;
            const sources = notebook.widgets.map((cell) => cell.model.sharedModel.source);
            notebook.activeCellIndex = sources.findIndex((source) => source.includes(words));
            notebook.deselectAll();
        }""",
        words,
    )


def answer(page, source):
    """Put a function in place of the exercise that has the same name, and run its cell."""
    select(page, source.split("(")[0] + "(")
    cell = "jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel"
    page.evaluate(f"source => {cell}.setSource(source)", source)
    command(page, "notebook:run-cell")


def drag(grip, right, down, touch=False):
    """Move a grip by so many of the screen's pixels, with the mouse or with a finger."""
    page, (x, y) = grip.page, grip.evaluate(CENTRE)
    if not touch:
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + right, y + down, steps=8)
        page.mouse.up()
        return
    screen = page.context.new_cdp_session(page)
    for i in range(9):
        finger = {"x": x + right * i / 8, "y": y + down * i / 8}
        kind = "touchMove" if i else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
