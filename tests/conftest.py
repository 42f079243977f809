import os

import gecko
import lab
import pytest


@pytest.fixture(scope="module")
def chromium():
    if not lab.CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with lab.browser() as browser:
        yield browser


@pytest.fixture
def firefox():
    if not gecko.FIREFOX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not installed")
    with gecko.page() as page:
        yield page
