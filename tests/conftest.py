import os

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
    if not lab.FIREFOX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not installed")
    with lab.firefox() as browser:
        yield browser
