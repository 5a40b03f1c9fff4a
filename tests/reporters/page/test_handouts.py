"""`print.html`, and the paper that a browser makes of it."""

import re
from dataclasses import replace

import pytest

from batch import Item, Picture, Tile
from tests.helpers import ROOT, crossword, game
from tests.reporters.page.browser import PAPERS, PHONE
from tests.reporters.page.records import print_page, result

CLUES = {"across": {"1": "It shines", "3": "<i>Painting"}, "down": {"1": "Salt water", "2": "It has a shell"}}


def solved(path, side=3, items=(), **fields):
    puzzle = Picture(columns=side, tiles=[Tile()] * side**2, items=items)
    return result(path, picture=puzzle.filled("Я".ljust(side**2)), **fields)


def clues(count, words):
    return [Item(heading="Across", label=str(number), text="wording " * words) for number in range(count)]


@pytest.fixture
def printed(cli, visit):
    def printed(files):
        cli.write(files)
        cli("run", "in", "--report", "print")
        return visit(cli.folder / "batch-out/print.html")

    return printed


def test_a_sheet_has_a_blank_numbered_grid_and_the_words_by_length(printed):
    page = printed({"in/a.json": crossword(grid=["T__#__"], words=["up", "two", "spare", "ant"])})
    assert page.texts(".sheet .text") == ["T"]
    assert page.texts(".sheet .corner") == ["1", "2"]
    assert page.texts(".sheet :is(h3, li)") == ["2 letters", "UP", "3 letters", "ANT", "TWO", "5 letters", "SPARE"]
    assert "".join(page.texts(".keys .text")) == "TWOUP"


def test_a_crossword_with_clues_does_not_list_its_words(printed):
    page = printed({"in/a.json": crossword(clues=CLUES, author="The desk")})
    assert page.texts(".sheet li") == ["1It shines", "3<i>Painting", "1Salt water", "2It has a shell"]
    assert "The desk" in page.text(".source")


def test_where_some_clues_are_missing_only_those_words_are_listed(printed):
    page = printed({"in/a.json": crossword(grid=["SU_", "_#_", "___"], clues={"across": CLUES["across"]})})
    assert page.texts(".sheet li")[2:] == ["NUT", "SEA"]


def test_a_clue_keeps_its_joiners_but_no_control_character(tmp_path):
    file = print_page(tmp_path, [solved("a", items=[Item(heading="Across", text="a\u200cb\x1b")])])
    assert "a\u200cb\\x1b" in file.read_text("utf-8")


def test_make_names_each_sheet_for_a_student_of_the_roster(cli, visit):
    cli.write({"roster.txt": "Студент Один\nStudent Two\n"})
    cli(
        "make", "crossword", "--size", "5", "--seed", "1", "--roster", "roster.txt", "--out", "set", "--report", "print"
    )
    page = visit(cli.folder / "set/print.html")
    assert sorted(page.texts(".student")) == ["Student Two", "Студент Один"]
    assert page.texts("figcaption b") == page.texts(".student")
    assert page.texts(".sheet .text") == []


def test_what_failed_or_is_not_for_paper_is_named_and_left_out(printed):
    page = printed(
        {"in/a.json": crossword(), "in/b.json": crossword(words=["no"]), "in/c.json": game([".*"], "open 1 1")}
    )
    assert page.texts(".sheet h2") == ["Crossword"]
    assert page.texts(".advice p")[1].endswith(": b.json, c.json")


def test_the_key_of_a_puzzle_that_is_meant_to_have_no_solution_says_so(visit, tmp_path):
    trap = replace(solved("a"), status="unsolvable", expected="unsolvable")
    assert visit(print_page(tmp_path, [trap])).text(".keys figure p") == "There is no solution."


def test_a_sheet_and_its_key_are_named_for_the_student(visit, tmp_path):
    page = visit(print_page(tmp_path, [solved("s_1/a.txt")], "ru", students={"s_1": "Студент <1>"}))
    assert page.texts(".student, figcaption b") == ["Студент <1>"] * 2
    assert page.text(".keys h2") == "Ответы"
    assert page.violations() == []


@pytest.mark.parametrize("paper", PAPERS)
def test_each_puzzle_takes_one_sheet_and_the_keys_follow(visit, tmp_path, paper):
    words = (ROOT / "samples/crosswords/newspaper-15x15.txt").read_text().upper().split()[16:]
    by_length = [Item(heading=str(len(word)), text=word) for word in sorted(words, key=len)]
    results = [
        solved("words", 15, by_length, title="A very long title " * 8),
        solved("clues", 15, clues(78, 4)),
        solved("sunday", 21, clues(140, 2)),
        solved("bare", 30),
    ]
    sheets = visit(print_page(tmp_path, results)).printed(paper)
    assert [re.findall(r"Sheet \d: (\w+)", sheet) for sheet in sheets[:4]] == [[each.path] for each in results]
    assert sheets[4].split()[0] == "Keys"
    assert ["Я" in sheet for sheet in sheets[:5]] == [False] * 4 + [True]


def test_lists_too_long_for_one_sheet_go_on_to_the_next(visit, tmp_path):
    sheets = visit(print_page(tmp_path, [solved("a", 15, clues(300, 6))])).printed()
    assert "".join(sheets).count("wording") == 300 * 6


def test_each_further_sheet_bears_the_name(visit, tmp_path):
    words = [Item(heading=f"{number // 20} letters", text="WORDING") for number in range(600)]
    results = [solved("s/a", 15, clues(300, 6)), solved("s/b", 31, words)]
    *sheets, _ = [
        sheet
        for sheet in visit(print_page(tmp_path, results, students={"s": "Student One"})).printed()
        if sheet.strip()
    ]
    assert len(sheets) > 4
    assert [sheet for sheet in sheets if "Student One" not in sheet] == []


def test_a_sheet_has_the_circles_and_not_the_theme(printed):
    page = printed({"in/a.json": crossword(grid=["SUN", "_#_", "___"], theme=["sun"], circles=[[1, 1], [3, 3]])})
    assert (page.texts(".sheet .text"), len(page.texts(".sheet circle"))) == ([], 2)


def test_a_made_board_is_handed_out_after_its_start_with_its_key(cli, visit):
    cli("make", "minesweeper", "--seed", "1", "--out", "set", "--report", "print")
    page = visit(cli.folder / "set/print.html")
    assert page.texts(".sheet :is(h2, h3)") == ["Minesweeper", "Find the 10 mines."]
    assert 0 < len(page.texts(".sheet .text")) < len(page.texts(".keys .text"))
    for part in (".sheet", ".keys"):
        assert page.texts(f"{part} .row") == page.texts(f"{part} .column") == list("123456789")
    assert [page.texts(f"{part} .text").count("●") for part in (".sheet", ".keys")] == [0, 10]


def test_with_nothing_to_print_there_is_no_page_and_no_word_of_answers(cli):
    done = cli("make", "minesweeper", "--suite", "--seed", "1", "--out", "set", "--report", "print")
    assert (done.returncode, "print.html was not written" in done.stderr, "answers" in done.stdout) == (0, True, False)
    assert not (cli.folder / "set/print.html").exists()


def test_on_a_phone_no_row_of_the_statements_examples_is_broken(cli, visit):
    cli.write({"in/a.json": crossword(grid=["_" * 60], words=["a" * 60])})
    cli("publish", "in", "--out", "kit", "--lang", "ru")
    page = visit(cli.folder / "kit/statement.html", size=PHONE)
    lines = "Math.floor(each.clientHeight / parseFloat(getComputedStyle(each).lineHeight))"
    assert page.each(".example pre", lines) == [3, 1]
    assert page.ask("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
