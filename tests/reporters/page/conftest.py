"""One browser for all the tests of the pages."""

import os
import shutil

import pytest

from tests.reporters.page.browser import Page

QUIET = (
    "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"
)


@pytest.fixture(scope="session")
def chromium():
    webdriver = pytest.importorskip("selenium.webdriver", reason="selenium is not installed")
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("chromium and chromedriver are not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [*QUIET.split(), *["no-sandbox"] * as_root]:
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


@pytest.fixture
def visit(chromium):
    """Opens a file. Whatever the test then does there, the page must log no error."""
    yield lambda file, link="", **screen: Page(chromium, file, link, **screen)
    assert chromium.get_log("browser") == []
