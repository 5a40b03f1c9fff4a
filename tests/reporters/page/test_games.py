"""A moderator's work on the page: watching a game, and reading the ranking."""

import csv
import json

import pytest

from tests.helpers import game
from tests.reporters.page.browser import DESKTOP, PHONE
from tests.reporters.page.records import made_by


def beginner(row, seconds, **keys):
    """A win of two clicks: a wall of mines with an opening on each side. `row` has the tenth mine, beside the wall."""
    board = ["...**...." if each == row else "...*....." for each in range(1, 10)]
    lone = [f"open {each} 5 0" for each in range(1, 10) if abs(each - row) == 1]
    return game(board, "open 5 1 0", *lone, f"open 5 9 {seconds}", **keys)


GAMES = {
    "in/a.json": beginner(1, 9, player="Red"),
    "in/b.json": beginner(2, 7.5, player=" red"),
    "in/c.json": beginner(3, 7.5, player="Blue"),
    "in/d.json": beginner(9, 3, player="Red"),  # the board of a.json, upside down
    "in/e.json": beginner(4, 20),
    "in/f.json": beginner(5, 2, player="Liar", claim={"time": 0.5}),
    "in/guess.json": game(["..*", "..."], "flag 1 3 3.0", "open 1 1 100.25", "open 2 3 100.3625", player="Green"),
}


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    return made_by(tmp_path_factory.mktemp("games"), GAMES, "run", "in", "--audit", "--report", "ranking")


@pytest.fixture
def page(visit, games):
    return visit(games, "#result=guess.json")


def test_a_game_opens_at_its_end_with_its_guess_marked(page):
    assert page.tiles() == ".1⚑.11"
    assert page.marked() == [5]


def test_a_game_has_its_player_and_statistics(page):
    facts = dict(zip(page.texts("dt"), page.texts("dd"), strict=True))
    assert facts.items() >= {"Player": "Green", "Time": "0.1125 s", "3BV": "2", "Guesses": "1"}.items()


def test_the_last_time_stamp_is_the_time_in_the_results(page, games):
    results = json.loads(games.with_name("results.json").read_bytes())["results"]
    assert page.text(".clock") == f"{results[-1]['details']['time']} s"


def test_a_guess_is_called_that_and_leads_to_its_move(page):
    page.click("[data-action=toStart]")
    page.click(".jumps button", "a forced guess with a risk of 50%")
    assert page.text(".counter") == "3 / 3"


def test_a_game_is_stepped_through_by_buttons_arrows_and_the_slider(page):
    page.press("Left")
    assert page.tiles() == ".1⚑.1."
    page.click("[data-action=stepBack]")
    assert page.text(".moment .caption") == "flag 1 3"
    page.ask("document.querySelector('.player input').focus()")
    page.press("Home")
    assert page.tiles() == "......"


def test_the_keys_step_a_game_after_enter(page):
    page.press("Enter")
    steps = [page.press(key) or page.text(".counter") for key in ("Left", "Home", "Right", "End")]
    assert steps == ["2 / 3", "0 / 3", "1 / 3", "3 / 3"]


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_game_plays_from_its_start_to_its_end(visit, games, size):
    page = visit(games, "#result=guess.json", size=size)
    started = page.ask(
        "document.querySelector('[data-action=play]').click() ?? document.querySelector('.counter').innerText"
    )
    assert started == "0 / 3"
    page.wait_for(lambda: page.texts("[data-action=play]") and page.text(".counter") == "3 / 3")


def test_a_game_can_be_paused(page):
    page.ask("(button => [button.click(), button.click()])(document.querySelector('[data-action=play]'))")
    page.driver.execute_async_script("setTimeout(arguments[0], 200)")  # after every step would have been due
    assert page.text(".counter") == "0 / 3"


def test_the_ranking_is_that_of_the_csv_file(visit, games):
    page = visit(games)
    page.click("#views a", "Ranking: Beginner")
    page.wait_for(lambda: page.texts("td.place"))
    with games.with_name("ranking.csv").open(encoding="utf-8-sig") as file:
        written = [[row["rank"], row["player"] or row["path"], f"{row['time']} s"] for row in csv.DictReader(file)]
    assert [row[:3] for row in page.rows()] == written
    assert page.texts("td.place") == ["1", "1", "3"]


def test_a_ranking_sorts_times_as_numbers_and_prints_its_level(visit, tmp_path):
    games = {"in/a.json": beginner(1, 36.78), "in/b.json": beginner(2, 36.734), "in/c.json": beginner(3, 9)}
    page = visit(made_by(tmp_path, games, "run", "in"), "#view=1")
    page.click("thead button", "Time")
    assert [row[2] for row in page.rows()] == ["9 s", "36.734 s", "36.78 s"]
    assert "Ranking: Beginner" in page.printed()[0]


@pytest.mark.parametrize("view", ["#view=1", "#view=2"])
def test_a_phone_cuts_no_name_and_no_reason(visit, games, view):
    assert visit(games, view, size=PHONE).cut("tbody td, tbody div") == []


def test_a_place_in_the_ranking_opens_its_game(visit, games):
    page = visit(games, "#view=1", size=PHONE)
    page.click("td.name", "Blue")
    assert page.text("h2") == "c.json"


def test_each_other_game_says_why_it_is_not_ranked(visit, games):
    page = visit(games, "#view=2")
    assert dict(zip(page.texts("tbody .path"), page.texts("tbody .remark"), strict=True)) == {
        "a.json": "not the player's best: see b.json",
        "d.json": "the same puzzle as in a.json",
        "f.json": "failed: the claimed time is 0.5, but the replay gives 2.0",
        "guess.json": "not standard: the board is of no level",
    }


def test_tab_reaches_every_control_and_leaves_it(page):
    controls = page.each("a, button, input, select, [tabindex='0']", "(each.stop = index, each.offsetParent && index)")
    reached = []
    for _ in range(len(controls)):
        page.press("Tab")
        reached.append(page.ask("document.activeElement.stop"))
    shown = [index for index in controls if index is not None]
    assert reached[: len(shown)] == shown
    assert reached[len(shown)] != shown[-1]


def test_a_phone_does_not_scroll_sideways(visit, games):
    page = visit(games, "#view=1", size=PHONE)
    assert page.ask("document.documentElement.scrollWidth") <= PHONE[0]


@pytest.mark.parametrize(("link", "screen"), [("#result=guess.json", {}), ("#view=1", {"size": PHONE, "dark": True})])
def test_axe_finds_nothing(visit, games, link, screen):
    assert visit(games, link, **screen).violations() == []
