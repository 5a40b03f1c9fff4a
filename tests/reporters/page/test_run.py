"""An editor's work on the page of a run: finding a result, reading a crossword, and passing a link on."""

import re

import pytest

from batch import Frame, Picture, Tile
from tests.helpers import ROOT, crossword
from tests.reporters.page.browser import DESKTOP, PHONE
from tests.reporters.page.records import made_by, result, run_page

MARKUP = "</script><!--<img src=x onerror=alert(1)>$script $blocks"
CLUES = {"across": {"1": "It shines", "3": "Painting"}, "down": {"1": "Salt water", "2": "It has a shell"}}
GIVEN = ["SU_", "_#_", "___"]
PUZZLES = {
    "in/bars.json": crossword(grid=["____"], words=["up", "on"], bars={"right": [[1, 2]]}),
    "in/broken.txt": f"1 3\n___\n{MARKUP}",
    "in/clues.json": crossword(grid=GIVEN, clues=CLUES, author="The desk", title=MARKUP),
    "in/conflict.json": crossword(grid=["___#__", "_#_###", "___###"], words=["sun", "sea", "nut", "arm", "up"]),
    "in/scores.json": {"kind": "crossword", "grid": GIVEN, "dictionary": "words.dict"},
    "in/words.dict": "sun;60\nsea;50\nnut;40\nart;30\n",
    "in/Ёлка и café.json": crossword(),
}


@pytest.fixture(scope="module")
def puzzles(tmp_path_factory):
    return made_by(tmp_path_factory.mktemp("puzzles"), PUZZLES, "run", "in")


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    return run_page(tmp_path_factory.mktemp("many"), [result(f"task{number:04}.txt") for number in range(3000)])


def test_a_run_opens_on_its_first_failure(visit, puzzles):
    assert visit(puzzles).text("h2") == "broken.txt"


def test_a_run_with_no_failure_opens_on_its_first_solution(visit, tmp_path):
    results = [result("a", "skipped"), result("b", "malformed", expected="malformed"), result("c")]
    assert visit(run_page(tmp_path, results)).text("h2") == "c"


def test_one_filter_shows_all_that_failed(visit, puzzles):
    page = visit(puzzles)
    page.click("#filters button", "Failed")
    assert page.texts("tbody .badge") == ["malformed", "unsolvable"]


def test_expected_failures_are_called_that(visit, tmp_path):
    page = visit(made_by(tmp_path, {}, "run", ROOT / "samples"), "#show=malformed")
    assert page.texts("#summary span")[-1].endswith(" expected failures")
    assert "All passed" not in page.text("#summary")
    assert set(page.texts("tbody .status")) == {"malformedas expected"}
    assert page.texts("tbody .badge.good") == []


def test_a_status_that_was_not_expected_says_which_was(visit, tmp_path):
    assert "unsolvable was expected" in visit(run_page(tmp_path, [result("a", expected="unsolvable")])).text(".under")


@pytest.mark.parametrize("typed", ["  ЕЛКА ", "е\u0308лка", "cafe\u0301", "json SOLVED ёлка"])
def test_the_search_ignores_case_spaces_form_and_order(visit, puzzles, typed):
    page = visit(puzzles)
    page.search(typed)
    assert page.texts("tbody .path") == ["Ёлка и café.json"]


def test_a_search_that_finds_nothing_says_so(visit, puzzles):
    page = visit(puzzles)
    page.search("zzz")
    assert page.text("#shown") == "Nothing matches."


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_link_survives_reload_and_back(visit, puzzles, size):
    page = visit(puzzles, size=size)
    page.click("tbody .path", "Ёлка")
    page.driver.refresh()
    assert page.text("h2") == "Ёлка и café.json"
    page.click("[data-action=toList]" if size == PHONE else "h1")
    page.click("tbody .path", "scores")
    assert page.is_in_view("h2")
    page.driver.back()
    page.wait_for(lambda: page.text("h2") == "Ёлка и café.json")


def test_a_link_that_names_nothing_opens_the_page_as_usual(visit, puzzles):
    assert visit(puzzles, "#view=length&result=gone&sort=x&show=%").text("h2") == "broken.txt"


def test_a_crossword_has_its_numbers_clues_and_author(visit, puzzles):
    page = visit(puzzles, "#result=clues.json")
    assert page.tiles() == "SUNE.UART"
    assert page.texts(".corner") == ["1", "2", "3"]
    assert page.texts(".lists h3") == ["Across", "Down"]
    assert page.texts(".lists li")[:2] == ["1It shines SUN", "3Painting ART"]
    assert "The desk" in page.texts("dd")


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_crossword_that_is_found_and_chosen_comes_into_view(visit, puzzles, size):
    page = visit(puzzles, size=size)
    page.search("clues")
    page.click("tbody td", "clues.json")
    assert page.is_in_view(".board")


def test_words_from_a_dictionary_have_their_scores(visit, puzzles):
    assert visit(puzzles, "#result=scores.json").texts(".lists .note") == ["60", "30", "50", "40"]


def test_a_bar_is_drawn_at_the_side_of_its_cell(visit, puzzles):
    page = visit(puzzles, "#result=bars.json")
    assert page.each(".bars", "[each.getBBox().x / each.getBBox().height]") == [[2]]


def test_a_conflict_is_marked(visit, puzzles):
    marked = visit(puzzles, "#result=conflict.json").marked()
    assert marked
    assert all(index % 6 < 3 for index in marked)


def test_a_users_text_stays_text(visit, puzzles):
    page = visit(puzzles)
    assert MARKUP in page.text("pre")
    assert MARKUP in page.texts("tbody .remark")
    assert page.texts("img") == []


def test_a_name_that_is_not_unicode_is_spelt_out(visit, tmp_path):
    page = visit(run_page(tmp_path, [result("a\udc80.txt", report="in a\udc80.txt")]))
    assert page.text("h2") == "a\\udc80.txt"


def test_the_picture_of_a_kind_that_knows_only_tiles_and_frames_is_played(visit, tmp_path):
    frames = [Frame(caption="two", changes={1: Tile(text="2")}, marked=True)]
    page = visit(
        run_page(tmp_path, [result("a", picture=Picture(columns=2, tiles=[Tile(text="1")] * 2, frames=frames))])
    )
    assert page.tiles() == "12"
    page.click("[data-action=toStart]")
    assert page.tiles() == "11"


def test_the_last_of_thousands_of_rows_is_one_key_away(visit, many):
    page = visit(many)
    page.press("End")
    assert page.text("h2") == "task2999.txt"
    assert page.is_in_view("#chosen")
    assert len(page.rows()) < 100


def test_a_search_keeps_the_place_in_a_long_list(visit, many):
    page = visit(many)
    height = page.each("tbody tr", "each.getBoundingClientRect().height")[0]
    page.each(".scroller", f"each.scrollTop = 2000 * {height}")
    row = "tbody td[title='task2003.txt']"
    page.wait_for(lambda: page.is_in_view(row))
    page.search("ta")
    assert page.is_in_view(row)
    page.search("z")
    page.press("Backspace")
    assert page.is_in_view(row)


def test_every_row_of_a_long_run_is_printed(visit, tmp_path):
    page = visit(run_page(tmp_path, [result(f"task{number}.txt") for number in range(250)]))
    text = "".join(page.printed())
    assert [number for number in range(250) if f"task{number}.txt" not in text] == []


def test_a_printed_run_has_the_line_and_the_fix_of_every_failure(visit, tmp_path):
    results = [result(name, "malformed", report=f"error[syntax]: no\n= help: mend {name}") for name in "abc"]
    assert re.findall(r"mend (\w)", visit(run_page(tmp_path, results)).printed()[0]) == ["a", "b", "c"]


def test_a_printed_run_has_the_line_of_a_warning(visit, tmp_path):
    files = {"in/a.json": crossword(), "in/b.json": crossword(clues={"across": {"9": "Of no slot"}})}
    assert '"9": "Of no slot"' in visit(made_by(tmp_path, files, "run", "in")).printed()[0]


def test_on_a_phone_carets_stay_under_their_line(visit, tmp_path):
    files = {"a.yaml": "kind: crossword\ngrid: [___]\nwords: [" + "sun, " * 12 + "s?a]\n"}
    page = visit(made_by(tmp_path, files, "run", "a.yaml"), "#result=a.yaml", size=PHONE)
    lines = "Math.round(each.clientHeight / parseFloat(getComputedStyle(each).lineHeight))"
    assert page.each("#detail .excerpt", lines) == [2]
    assert page.ask("document.documentElement.scrollWidth") <= PHONE[0]
    assert page.violations() == []


def test_the_page_speaks_the_readers_language(visit, tmp_path):
    page = visit(run_page(tmp_path, [result("a"), result("b", "rejected")], "ru"))
    assert page.text("h1") == "Результаты: 2 файла"
    assert page.text("#shown") == "Показано: 2 из 2"
    assert page.ask("document.documentElement.lang") == "ru"


@pytest.mark.parametrize(("link", "screen"), [("", {"dark": True}), ("#result=clues.json", {"size": PHONE})])
def test_axe_finds_nothing(visit, puzzles, link, screen):
    assert visit(puzzles, link, **screen).violations() == []
