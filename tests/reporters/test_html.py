"""The page, in a real browser."""

import os
import shutil

import pytest

from tests.helpers import ROOT, crossword, game

QUIET = (
    "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"
)


@pytest.fixture(scope="module")
def browser():
    webdriver = pytest.importorskip("selenium.webdriver", reason="selenium is not installed")
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("chromium and chromedriver are not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [*QUIET.split(), "window-size=1300,800", *["no-sandbox"] * as_root]:
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as chrome:
        yield chrome


class Page:
    def __init__(self, browser, cli, *command):
        cli(*command, "--report", "html")
        self.browser = browser
        browser.get((cli.folder / "batch-out/report.html").as_uri())

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)"
        return self.browser.execute_script(script, selector)

    def click(self, selector, text):
        self.all(selector)[next(n for n, each in enumerate(self.texts(selector)) if text in each)].click()


def test_the_table_filters_by_status_and_by_text(browser, cli):
    page = Page(browser, cli, "run", ROOT / "samples")
    assert len(page.all("tbody tr")) == 21
    page.click("#filters button", "malformed")
    assert page.texts("tbody td:first-child") == ["malformed"] * 3
    page.all("#search")[0].send_keys("row-length")
    assert "3 | _#\n  | ^^" in page.texts("#detail pre")[0]
    assert browser.get_log("browser") == []


def test_a_crossword_is_numbered_and_its_conflict_marked(browser, cli):
    cli.write({"a.json": crossword(grid=["___#__", "_#_###", "___###"], words=["sun", "sea", "nut", "arm", "up"])})
    page = Page(browser, cli, "run", "a.json")
    assert [tile.get_attribute("data-corner") for tile in page.all(".tile[data-corner]")] == ["1", "2", "3", "4"]
    marked = [n for n, tile in enumerate(page.all(".tile")) if "marked" in tile.get_attribute("class")]
    assert marked
    assert all(n % 6 < 3 for n in marked)


def test_a_game_is_stepped_through_with_its_guesses_marked(browser, cli):
    cli.write({"a.json": game(["..*", "..."], "open 1 1", "flag 1 3", "open 2 3")})
    page = Page(browser, cli, "run", "a.json", "--audit")
    assert (page.texts(".tile"), page.texts(".tile.marked")) == (["", "1", "⚑", "", "1", "1"], ["1"])
    assert "a forced guess with a risk of 50%" in page.texts("figcaption")[0]
    page.all("body")[0].send_keys("\ue012\ue012")  # the left arrow, twice
    assert (page.texts(".tile"), page.texts("figcaption")) == (["", "1", "", "", "1", ""], ["Move 1: open 1 1"])
    page.all("input[type=range]")[0].send_keys("\ue011")  # Home
    assert set(page.texts(".tile")) == {""}


def test_a_students_wrong_slot_is_marked(browser, cli):
    example = ROOT / "examples/assignment"
    page = Page(browser, cli, "grade", example / "puzzles", example / "submissions")
    page.click("#scores button", "student-b: 1 of 4")
    assert (len(page.all("tbody tr")), "".join(page.texts(".tile.marked"))) == (3, "TITLL")


def test_a_users_text_stays_text(browser, cli):
    markup = "</script><!--<img src=x onerror=alert(1)>/* script */"
    cli.write({"in/a.json": crossword(title=markup), "in/b.txt": f"1 3\n___\n{markup}"})
    page = Page(browser, cli, "run", "in")
    assert (page.all("img"), markup in page.texts("tbody td"), markup in page.texts("pre")[0]) == ([], True, True)


def test_a_long_table_comes_in_parts(browser, cli):
    cli.write({f"in/{n}.json": crossword() for n in range(250)})
    page = Page(browser, cli, "run", "in")
    assert len(page.all("tbody tr")) == 200
    page.click("#more", "50 left")
    assert len(page.all("tbody tr")) == 250
