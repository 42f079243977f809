"""Fixtures that build the book once, serve it on loopback, and open its pages."""

import functools
import http.server
import importlib.util
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import lab
import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[1]


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(site):
    """Below the server's root, as a project's site is on GitHub Pages."""
    handler = functools.partial(Quiet, directory=site.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        finally:
            server.shutdown()


def build(folder):
    command = [sys.executable, "-m", "sphinx", "-q", "-W", ROOT / "book", folder]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="session")
def book_group(pytestconfig):
    if not importlib.util.find_spec("myst_nb"):
        wanted = os.environ.get("CI") and pytestconfig.option.markexpr == "book"
        (pytest.fail if wanted else pytest.skip)("MyST-NB is not installed")


@pytest.fixture(scope="session")
def site(book_group, tmp_path_factory):
    return build(tmp_path_factory.mktemp("host") / "course")


@pytest.fixture(scope="session")
def book_address(site):
    with serving(site) as address:
        yield address


@pytest.fixture
def visit(chromium, book_address):
    """Open a page. Any error, missing file or request to another site then fails the test."""
    pages, faults = [], []

    def visit(name, root=book_address, **options):
        page = chromium.new_page(**options)
        pages.append(page)
        ours = (root, "data:", "blob:")
        page.on("pageerror", faults.append)
        page.on("response", lambda got: got.status >= 400 and faults.append(got.url))
        page.on("request", lambda r: r.url.startswith(ours) or faults.append(r.url))
        page.goto(f"{root}{name}.html")
        if options.get("java_script_enabled", True):
            expect(page.locator(".book-explorable > img")).to_have_count(0)
            page.evaluate(lab.UNSPOIL)
            for _ in range(3):  # a picture that has just come into view is laid out for its width
                page.evaluate("new Promise(requestAnimationFrame)")
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []
