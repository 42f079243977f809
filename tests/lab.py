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
def notebook(chromium, address, name, width=1400, height=1000):
    """A page with one notebook open and its kernel ready."""
    page = chromium.new_page(viewport={"width": width, "height": height})
    page.set_default_timeout(PATIENCE)
    root, token = re.fullmatch(r"(http://[^/]+)/.*(token=\w+)", address).groups()
    page.goto(f"{root}/lab/workspaces/w{time.time_ns()}/tree/{name}?{token}")
    wait_for_kernel(page)
    try:
        yield page
    finally:
        page.evaluate("jupyterapp.shell.currentWidget?.sessionContext?.shutdown()")
        page.close()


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


def key_that_moves(slider):
    at_end = slider.input_value() == slider.get_attribute("max")
    return "ArrowLeft" if at_end else "ArrowRight"
