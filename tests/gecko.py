"""A page in the system's own Firefox, through WebDriver BiDi. Playwright needs its own build."""

import json
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import lab
import websocket

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
LOOPBACK_ONLY = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'


class Page:
    """Its methods are named like Playwright's, so that lab.py's helpers work on it."""

    def __init__(self, socket):
        self.socket = socket
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        size = {"width": 1400, "height": 1000}
        self.send("browsingContext.setViewport", context=self.tab, viewport=size)

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, script, argument=None):
        value = f"await (typeof it == 'function' ? it({json.dumps(argument)}) : it)"
        source = f"(async (it) => JSON.stringify(({value}) ?? null))({script})"
        target = {"context": self.tab}
        reply = self.send("script.evaluate", expression=source, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def wait_for_function(self, script):
        deadline = time.monotonic() + lab.PATIENCE / 1000
        while not self.evaluate(script):
            assert time.monotonic() < deadline, script
            time.sleep(0.1)

    def wait_for_caption(self, words):
        caption = "document.querySelector('.bestline-caption')?.textContent"
        self.wait_for_function(f"{caption}.includes({json.dumps(words)})")

    def drag(self, *places):
        start, end = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in places)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [start, down, end, up]}
        self.send("input.performActions", context=self.tab, actions=[mouse])


@contextmanager
def page():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text(LOOPBACK_ONLY)
        command = [FIREFOX, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            try:
                line = next(line for line in process.stderr if "ws://127.0.0.1" in line)
                socket = websocket.create_connection(
                    re.search(r"ws://\S+", line)[0] + "/session",
                    timeout=lab.PATIENCE / 1000,
                    suppress_origin=True,
                    http_no_proxy=["127.0.0.1"],
                )
                with closing(socket):
                    yield Page(socket)
            finally:
                process.terminate()
