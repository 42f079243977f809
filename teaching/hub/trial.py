"""A throw-away hub and a simulated student, for the tests and the benchmark. Needs root."""

import csv
import json
import pwd
import re
import secrets
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import requests
import websocket

CLONE = Path(__file__).resolve().parents[2]
PATIENCE = 300  # s


@dataclass(frozen=True)
class Site:
    """The recipe's two folders, and names for accounts that are removed with them."""

    programs: Path
    private: Path
    log: Path
    names: list[str]

    def install(self, clone: Path = CLONE) -> None:
        subprocess.run([clone / "teaching/hub/install", self.programs], check=True, timeout=900)

    def set_class(self, names: Sequence[str]) -> None:
        (self.private / "class.csv").write_text("\n".join(["id", *names]))

    def password(self, name: str) -> str:
        with (self.private / "passwords.csv").open() as file:
            return dict(csv.reader(file))[name]


@contextmanager
def site(students: int) -> Iterator[Site]:
    tag = secrets.token_hex(4)
    names = [f"trial{tag}-{n:03}" for n in range(students)]
    with tempfile.TemporaryDirectory(prefix="bestline-hub-", dir="/tmp") as temporary:
        root = Path(temporary)
        root.chmod(0o755)
        (root / "private").mkdir(mode=0o700)
        try:
            yield Site(root / "programs", root / "private", root / "hub.log", names)
        finally:
            for name in {account.pw_name for account in pwd.getpwall()}.intersection(names):
                done = subprocess.run(["userdel", "-fr", name], capture_output=True, text=True)
                if done.returncode:
                    print(f"Remove the account {name} by hand. {done.stderr}")


@contextmanager
def running(site: Site) -> Iterator[str]:
    """The shipped configuration, changed only in its ports. Yields the hub's address."""
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
        public, hub, proxy = (each.getsockname()[1] for each in sockets)
    options = [
        f"--JupyterHub.port={public}",
        f"--JupyterHub.hub_port={hub}",
        f"--ConfigurableHTTPProxy.api_url=http://127.0.0.1:{proxy}",
    ]
    with site.log.open("w") as log:
        command = [site.programs / "start", site.private, *options]
        process = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True)
    try:
        deadline = time.monotonic() + PATIENCE
        while "JupyterHub is now running" not in site.log.read_text():
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The hub did not start:\n{site.log.read_text()}")
            time.sleep(0.2)
        yield f"http://127.0.0.1:{public}"
    finally:
        process.terminate()  # the hub stops its proxy and the students' servers
        process.wait(PATIENCE)


class Student:
    """Makes the requests that a student's browser makes, holding only its cookies."""

    def __init__(self, hub: str, name: str) -> None:
        self.hub, self.name = hub, name
        self.browser = requests.Session()
        self.browser.trust_env = False  # never by way of a web proxy

    def get(self, path: str) -> requests.Response:
        return self.browser.get(self.hub + path, timeout=PATIENCE)

    def log_in(self, password: str, typed: str | None = None) -> requests.Response:
        self.get("/hub/login")
        form = {"username": typed or self.name, "password": password, "_xsrf": self._xsrf("/hub/")}
        return self.browser.post(
            f"{self.hub}/hub/login", form, allow_redirects=False, timeout=PATIENCE
        )

    def open_lab(self) -> requests.Response:
        """Wait for the server to start, and return the page that the student lands on."""
        page = self.get("/hub/")
        deadline = time.monotonic() + PATIENCE
        while "/hub/spawn-pending/" in page.url and page.ok and time.monotonic() < deadline:
            time.sleep(1)
            page = self.browser.get(page.url, timeout=PATIENCE)
        page.raise_for_status()
        if not page.url.startswith(f"{self.hub}/user/{self.name}/lab"):
            raise RuntimeError(f"{self.name} got no further than {page.url}")
        return page

    def api(self, method: str, path: str, body: Any = None) -> Any:
        """Call the student's own Jupyter server."""
        base = f"/user/{self.name}/"
        reply = self.browser.request(
            method,
            f"{self.hub}{base}api/{path}",
            json=body,
            headers={"X-XSRFToken": self._xsrf(base)},
            timeout=PATIENCE,
        )
        reply.raise_for_status()
        return reply.json()

    def run(self, cells: Sequence[str]) -> list[dict[str, Any]]:
        """Run the cells in a new kernel, which stays alive, and return the messages they cause."""
        kernel = self.api("POST", "kernels", {"path": ""})["id"]
        with closing(self._connect(f"api/kernels/{kernel}/channels")) as line:
            return [message for code in cells for message in _execute(line, code)]

    def type(self, command: str) -> str:
        """Run a command in a new terminal, and return all that the terminal showed."""
        terminal, shown = self.api("POST", "terminals")["name"], ""
        with closing(self._connect(f"terminals/websocket/{terminal}")) as line:
            line.send(json.dumps(["stdin", f"{command}; echo finished-$?\r"]))
            while not re.search(r"finished-\d", shown):
                kind, content = json.loads(line.recv())
                shown += content if kind == "stdout" else ""
        return shown

    def _connect(self, path: str) -> websocket.WebSocket:
        url = f"{self.hub}/user/{self.name}/{path}"
        cookie = self.browser.prepare_request(requests.Request("GET", url)).headers["Cookie"]
        return websocket.create_connection(
            url.replace("http", "ws", 1), PATIENCE, cookie=cookie, http_no_proxy=["127.0.0.1"]
        )

    def _xsrf(self, path: str) -> str | None:
        return self.browser.cookies.get("_xsrf", path=path)


def _execute(line: websocket.WebSocket, code: str) -> Iterator[dict[str, Any]]:
    header = {"msg_id": secrets.token_hex(), "msg_type": "execute_request", "version": "5.3"}
    content = {"code": code, "silent": False, "allow_stdin": False}
    request = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
    line.send(json.dumps(request | {"channel": "shell"}))
    while True:
        frame = line.recv()
        if isinstance(frame, bytes):  # a widget's arrays
            continue
        message = json.loads(frame)
        if message["parent_header"].get("msg_id") != header["msg_id"]:
            continue
        if message["msg_type"] == "error":
            raise RuntimeError("{ename}: {evalue}".format(**message["content"]))
        if message["content"].get("execution_state") == "idle":
            return
        yield message


def printed(messages: Sequence[dict[str, Any]]) -> str:
    return "".join(m["content"]["text"] for m in messages if m["msg_type"] == "stream")
