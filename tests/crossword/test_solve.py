"""What a user gets from the solver: fills, counts, publishers' checks, and reasons."""

import string
from dataclasses import replace
from itertools import product

import pytest

from batch import OutOfTime
from batch_crossword import solve, unsolvable
from batch_crossword.search.engine import Search
from tests.crossword.small_puzzles import fill_in
from tests.helpers import FRAME, FRAME_WORDS, codes, crossword, crossword_text, places

ONE_WAY = ["_u_", "_#_", "___"]
MISTYPED = ["sun", "sea", "nut", "arm"]


def conflict(result):
    return [(slot["row"], slot["col"], slot["direction"]) for slot in result.details["conflict"]]


def messages(result):
    return "\n".join(diagnostic.message for diagnostic in result.diagnostics)


def test_a_solution_has_its_rows_and_its_entries_across_before_down(run):
    result = run("a.txt", crossword_text(ONE_WAY))
    assert (result.status, result.text) == ("solved", "SUN\nE#U\nART\n")
    assert result.details["grid"] == ["SUN", "E#U", "ART"]
    assert [tuple(entry.values()) for entry in result.details["entries"]] == [
        (1, "across", 1, 1, "SUN"),
        (3, "across", 3, 1, "ART"),
        (1, "down", 1, 1, "SEA"),
        (2, "down", 1, 3, "NUT"),
    ]
    assert "solutions" not in result.details


def test_a_word_is_used_as_often_as_it_is_listed(run):
    assert run("a.txt", crossword_text(["__#__"], ["ox", "ox"])).text == "OX#OX\n"
    assert codes(run("a.txt", crossword_text(["o_#o_"], ["ox", "be"])))[0] == "no-fill"


def test_each_length_that_lacks_words_is_counted(run):
    result = run("a.txt", crossword_text(["__#__#___#_"], ["ox", "sun"]))
    assert (result.status, places(result)) == ("unsolvable", [("too-few-words", 2, 1), ("too-few-words", 2, 11)])
    assert "2 slots of 2 letters, but the list has only 1 word" in messages(result)
    assert "slot of one letter" in result.diagnostics[1].help


def test_counting_comes_before_given_letters(run):
    assert codes(run("a.txt", crossword_text(["z_#__"], ["ox"]))) == ["too-few-words"]


def test_a_slot_that_no_word_fits_is_pointed_at_in_a_row_with_spaces(run):
    result = run("a.txt", "3\n_ _ _\n_ # z\n_ _ _\nsun\nsea\nnut\nart\nowl\n")
    assert places(result) == [("no-word-fits", 2, 5)]
    assert '"_Z_" at 2 down' in messages(result)
    assert conflict(result) == [(1, 3, "down")]


def test_a_conflict_is_named_and_drawn_without_the_slots_that_play_no_part(run):
    result = run("a.txt", crossword_text(["s__#____", "##_#####"], ["sun", "owl", "ox", "be", "tree"]))
    assert places(result) == [("no-fill", 2, 1)]
    assert conflict(result) == [(1, 1, "across"), (1, 3, "down")]
    assert "1 across (row 1, column 1) and 2 down (row 1, column 3) cannot be filled" in messages(result)
    assert "S ? ? # _ _ _ _" in result.text
    assert "# # ? # # # # #" in result.text


def test_slots_that_share_too_few_words_are_the_conflict(run):
    words = [first + letter * 2 for first in "ab" for letter in "cdefghijklmno"]
    result = run("a.txt", crossword_text(["a__#" * 14 + "___"], words))
    assert conflict(result) == [(1, col, "across") for col in range(1, 57, 4)]
    assert "and 9 other slots" in messages(result)


def test_the_conflict_lies_in_the_one_bad_region(run):
    rows = ["____#" * 10 + FRAME[0], "#" * 50 + FRAME[1], "#" * 50 + FRAME[2]]
    result = run("a.txt", crossword_text(rows, [*MISTYPED, *(letter * 4 for letter in "abcdefghijklmnop")]))
    assert min(col for _, col, _ in conflict(result)) > 50


@pytest.mark.parametrize(("block", "meaning"), [(".", "free cell"), ("x", "given letter"), ("0", "given digit")])
def test_other_marks_for_a_block_get_a_hint(run, block, meaning):
    free = "." if block == "." else "_"
    result = run("a.json", crossword(grid=[free * 3, free + block + free, free * 3]))
    assert result.diagnostics[0].help.startswith("only # is a block")
    assert meaning in result.diagnostics[0].help


def test_the_hint_about_blocks_names_the_flag(run):
    assert '--block "X"' in run("a.json", crossword(grid=["___", "_x_", "___"])).diagnostics[0].help


def test_a_conflict_is_drawn_with_its_bars(run):
    puzzle = crossword(grid=["o_o_", "####"], words=["ox", "be", "we"], bars={"right": [[1, 2]]})
    assert "O ?|O ?" in run("a.json", puzzle).text


def test_letters_with_marks_are_shown_as_they_were_typed(run):
    assert run("a.json", crossword(grid=["__"], words=["कुल"])).details["entries"][0]["word"] == "कुल"


def test_a_grid_with_blocks_gets_no_hint_about_them(run):
    result = run("a.txt", crossword_text(["x__", "_#_", "___"]))
    assert "is a block" not in result.diagnostics[0].help


@pytest.mark.parametrize(
    ("rows", "words", "code", "said"),
    [
        (ONE_WAY, MISTYPED, "no-fill", ('"ARM"', '"A_T"')),
        (ONE_WAY, ["sun", "sea", "nut", "at"], "too-few-words", ('"AT"', '"A_T"')),
        (["_u_", "_#_", "_r_"], ["sun", "sea", "nut", "ant"], "no-word-fits", ('"ANT"', '"ART"')),
    ],
)
def test_the_mistyped_word_of_a_fill_in_is_named_with_what_would_fit(run, rows, words, code, said):
    result = run("a.txt", crossword_text(rows, words))
    assert codes(result)[0] == code
    (warning,) = (diagnostic for diagnostic in result.diagnostics if diagnostic.line == 8)
    assert (warning.code, warning.severity) == ("mistyped-word", "warning")
    assert all(part in warning.message for part in said)


def test_no_word_is_blamed_when_there_are_words_to_spare_or_two_are_wrong(run):
    assert codes(run("a.txt", crossword_text(FRAME, [*MISTYPED, "owl"]))) == ["no-fill"]
    assert codes(run("a.txt", crossword_text(FRAME, ["sun", "sea", "owl", "fig"]))) == ["no-fill"]


def test_one_wrong_letter_is_named_among_many_parts_of_one_shape(run):
    rows = ["_____#" * 8 if row % 6 < 5 else "#" * 48 for row in range(24)]
    meant, *words = fill_in(rows, string.ascii_uppercase)[1].elements()
    typed = meant[:2] + "0" + meant[3:]
    result = run("a.json", crossword(grid=rows, words=[typed, *words]))
    assert any(each.code == "mistyped-word" and typed in each.message for each in result.diagnostics)


def test_a_word_that_has_nothing_of_the_missing_one_is_not_called_mistyped(run):
    assert codes(run("a.txt", crossword_text(FRAME, ["sun", "sea", "nut", "moon"]))) == ["too-few-words"]


def test_a_verdict_stands_when_time_runs_out_during_the_explanation(run, monkeypatch):
    def too_late(*arguments):
        raise OutOfTime

    monkeypatch.setattr(unsolvable, "smaller_conflicts", too_late)
    monkeypatch.setattr(unsolvable, "typos", too_late)
    result = run("a.txt", crossword_text(FRAME, MISTYPED))
    assert (result.status, codes(result)) == ("unsolvable", ["no-fill"])
    assert conflict(result)


@pytest.mark.parametrize(
    ("rows", "words", "limit", "solutions"),
    [
        (ONE_WAY, FRAME_WORDS, 10, 1),
        (FRAME, FRAME_WORDS, 10, 2),
        (FRAME, FRAME_WORDS, 1, 1),
        (FRAME, MISTYPED, 10, 0),
        (["__#__#__"], ["ox", "ox", "be"], 10, 3),
        (["__#__#__"], ["ox", "be", "we", "up"], 10, 10),
        (["__#__#__"], ["ox", "be", "we", "up"], 100, 24),
    ],
)
def test_different_fills_are_counted_up_to_the_limit(run, rows, words, limit, solutions):
    assert run("a.txt", crossword_text(rows, words), count=limit).details["solutions"] == solutions


def test_a_count_that_does_not_finish_is_a_timeout(run):
    puzzle = crossword_text(["_" * 4] * 4, ["".join(word) for word in product("abcd", repeat=4)])
    assert run("a.txt", puzzle, count=10**15, timeout=0.05).status == "timeout"


def test_a_second_fill_is_rejected_and_both_are_shown(run):
    result = run("a.json", crossword(unique=True), count=1)
    assert (result.status, codes(result)) == ("rejected", ["not-unique"])
    assert all(row in result.text for row in ("E#U", "U#R"))
    assert result.details["solutions"] == 1
    assert result.details["grid"]


def test_a_sound_puzzle_passes_a_publishers_checks(run):
    assert run("a.txt", crossword_text(ONE_WAY), unique=True, use_all_words=True).status == "solved"


def test_spare_words_are_rejected_and_named(run):
    result = run("a.txt", crossword_text(ONE_WAY, [*FRAME_WORDS, "spare", "sun"]), use_all_words=True)
    assert (result.status, codes(result)) == ("rejected", ["words-left-over"])
    assert '2 words over: "SUN" and "SPARE"' in messages(result)


def test_a_dictionary_fills_in_around_words_that_must_all_be_used(run, tmp_path):
    (tmp_path / "more.dict").write_text("ox\noak\nowl\nup\nelk\n")
    puzzle = crossword(grid=["__#o__#___"], words=["be", "fig"], dictionary="more.dict", use_all_words=True)
    result = run("a.json", puzzle, count=10)
    assert (result.status, result.details["solutions"]) == ("solved", 2)
    assert result.text in ("BE#OAK#FIG\n", "BE#OWL#FIG\n")
    assert codes(run("a.json", puzzle | {"words": ["fig", "ash"]})) == ["words-left-over"]


def test_the_highest_score_is_tried_first_and_no_score_last(run, tmp_path):
    (tmp_path / "scored.dict").write_text("ash\nelm;-5\noak;80\nfig;40\n")
    puzzle = {"kind": "crossword", "dictionary": "scored.dict"}
    assert run("a.json", puzzle | {"grid": ["___"]}).text == "OAK\n"
    assert "ASH" not in run("a.json", puzzle | {"grid": ["___#___#___"]}).text


def test_the_score_is_the_mean_of_the_entries_that_have_one(run, tmp_path):
    (tmp_path / "scored.dict").write_text("oak;80\nfig;45\n")
    puzzle = crossword(grid=["___#___#__"], words=["ox"], dictionary="scored.dict")
    assert run("a.json", puzzle).details["score"] == 62.5


def test_a_fill_without_scores_has_no_score(run):
    assert "score" not in run("a.txt", crossword_text()).details


@pytest.mark.parametrize(("rows", "fills"), [(FRAME, 2), (["___"], 4)])
def test_seeds_pick_among_all_the_fills(run, rows, fills):
    assert len({run("a.txt", crossword_text(rows), seed=seed).text for seed in range(-10, 10)}) == fills


def test_a_seed_picks_the_same_fill_each_time(run):
    puzzle = crossword_text(["___"] * 3, ["".join(word) for word in product("abcd", repeat=3)])
    assert run("a.txt", puzzle, seed=7).text == run("a.txt", puzzle, seed=7).text


@pytest.mark.parametrize("solution", [["SUN", "E#U", "ART"], ["SEA", "U#R", "NUT"]])
def test_the_solution_of_a_document_is_the_fill_shown(run, solution):
    assert run("a.json", crossword(solution=solution), seed=1).details["grid"] == solution


def test_the_solution_of_a_document_is_counted_once(run):
    assert run("a.json", crossword(solution=["SEA", "U#R", "NUT"]), count=9).details["solutions"] == 2


def test_the_solution_of_a_document_need_not_be_its_only_fill(run):
    assert codes(run("a.json", crossword(solution=["SEA", "U#R", "NUT"], unique=True))) == ["not-unique"]


def test_a_solution_that_breaks_the_rules_is_rejected(run):
    assert run("a.json", crossword(solution=["SUN", "E#U", "ANT"])).status == "rejected"


def test_a_fill_that_breaks_the_rules_is_never_a_solution(run, monkeypatch):
    monkeypatch.setattr(Search, "fills", lambda search: iter(["SUNE#UARM"]))
    assert run("a.txt", crossword_text()).status == "error"


@pytest.mark.parametrize(("words", "status"), [(FRAME_WORDS, "solved"), (MISTYPED, "unsolvable")])
def test_the_grader_gets_a_bare_verdict(run, monkeypatch, words, status):
    in_full = solve.solve
    outcomes = []

    def also_for_the_grader(job):
        outcomes.append(in_full(replace(job, existence_only=True)))
        return in_full(job)

    monkeypatch.setattr(solve, "solve", also_for_the_grader)
    run("a.json", crossword(words=words, unique=True), count=5)
    (outcome,) = outcomes
    assert (outcome.status, outcome.diagnostics) == (status, ())
    assert not outcome.details.keys() & {"conflict", "solutions"}


def test_results_do_not_depend_on_the_hash_seed(cli):
    words = [a + b + c for a in "abc" for b in "abcd" for c in "abc"]
    cli.write({"in/a.txt": crossword_text(["___"] * 3, words), "in/b.txt": crossword_text(FRAME, MISTYPED)})
    seen = []
    for seed in ("1", "2"):
        cli("run", "in", "--jobs", "1", env={"PYTHONHASHSEED": seed})
        seen.append([(result["details"], result["diagnostics"]) for result in cli.results().values()])
    assert seen[0] == seen[1]


@pytest.mark.parametrize("name", ["15.04", "19.03", "21.04", "23.08"])
def test_a_newspaper_grid_is_filled_from_a_dictionary(run, corpus, name):
    rows = (corpus / "grids" / f"{name}.txt").read_text().split()
    puzzle = {"kind": "crossword", "grid": rows}
    assert run("a.json", puzzle, dictionary=str(corpus / "words/english.dict")).status == "solved"


def test_a_search_that_runs_out_of_time_is_not_called_unsolvable(run, corpus):
    words = (corpus / "words/english.dict").read_text().split()
    assert run("a.txt", crossword_text(["_" * 8] * 8, words), timeout=0.3).status == "timeout"
