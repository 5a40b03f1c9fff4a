"""The tests of the pages run in Chromium and in Firefox, each of which is started once."""

import pytest

from tests.reporters.page.browser import Page
from tests.reporters.page.drivers import DRIVERS


@pytest.fixture(scope="session", params=[pytest.param(name, marks=pytest.mark.slow) for name in DRIVERS])
def browser(request, tmp_path_factory):
    pytest.importorskip("selenium", reason="selenium is not installed")
    start, programs = DRIVERS[request.param]
    if not all(programs):
        pytest.skip(f"{request.param} and its driver are not installed")
    with start(tmp_path_factory.mktemp("downloads"), *programs) as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a file. Whatever the test then does there, the page must log no error, and leaves no decision behind."""
    yield lambda file, link="", **screen: Page(browser, file, link, **screen)
    if browser.driver.current_url.startswith("file:"):
        browser.driver.execute_script("localStorage.clear()")
    assert browser.errors() == []
