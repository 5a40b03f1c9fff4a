import pytest

from batch_minesweeper.judge import review
from tests.helpers import assignment, codes, game, places
from tests.hooks import job_of, verdict_on

BOARD = [".*..", "....", "...."]
LOG = game(["..*", "..."], "open 1 1")


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("a.txt", "open 3 1\nopen 1 1\n"),
        ("a.log", "My moves\n# try 2\nOPEN 3 1 0,5\nflag 1 2 1\nchord 2 1 2\nopen 1 2\nthat was easy\n"),
        ("a.yaml", "moves: [open 3 1, {action: open, row: 1, col: 1}]"),
        ("a.json", game(["."], "open 3 1", "open 1 1", origin=0)),
    ],
)
def test_moves_that_win_on_the_puzzles_board_are_correct(judge, name, answer):
    puzzle = assignment([".*", "..", ".."], start=[3, 1])
    assert judge(puzzle, answer, name).status == "correct"


@pytest.mark.parametrize(
    ("answer", "status", "code", "says"),
    [
        ("open 3 1\nopen 1 2\n", "wrong", "hit-mine", "move 2 hits the mine at row 1, column 2"),
        ("open 3 1\n", "wrong", "not-won", "1 safe cell still closed"),
        ("open 1 1\n", "wrong", "wrong-start", "begin with: open 3 1"),
        ("impossible", "wrong", "has-solution", "guessing is allowed"),
        ("open 3 1\nclick 1 1\n", "unreadable", "bad-move", "a.txt:2:1"),
    ],
)
def test_feedback_says_what_went_wrong(judge, answer, status, code, says):
    judgement = judge(assignment(BOARD, start=[3, 1]), answer)
    assert (judgement.status, codes(judgement)) == (status, [code])
    assert says in judgement.text


def test_where_guessing_is_forbidden_luck_earns_nothing_and_a_claim_may(judge):
    puzzle = assignment(["..*", "..."], no_guess=True)
    assert codes(judge(puzzle, "open 1 1\nopen 2 3\n")) == ["guess"]
    assert judge(puzzle, "impossible").status == "correct-if-unsolvable"


@pytest.mark.parametrize(
    "answer",
    [
        "01_\n01_\n",
        "0 1 #\n0 1 #",
        "01 \n01 \n",
        "01:\n01:",
        {"board": ["01_", "01_"]},
        "unfinished\n01F\n01?\n",
        "В игре\n01.\n01.\n",
    ],
)
def test_an_engine_that_shows_the_right_cells_is_correct(judge, answer):
    assert judge(LOG, answer).status == "correct"


def test_the_products_own_view_is_a_correct_answer(judge, run):
    assert judge(LOG, run("a.json", LOG, audit=True).text).status == "correct"


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        ("0__\n___\n", 'row 1, column 2 shows "_", but should be open and show 1'),
        ("01_\n011\n", "row 2, column 3"),
        ("01_\n", "it has 1 row"),
        ("won\n01_\n01_\n", "the game is not won"),
    ],
)
def test_the_first_cell_that_differs_is_named(judge, answer, says):
    judgement = judge(LOG, answer)
    assert (judgement.status, says in judgement.text) == ("wrong", True)


@pytest.mark.parametrize(
    "answer",
    [
        "Board 3 by 4\nopen 3 1\n__10\n1110\n0000\nopen 1 1\n",
        "Ход 1: open 3 1\nХод 2: open 1 1\n",
        "1. open (3, 1)\n2. open (1, 1) - the last one\n",
        "open,3,1\nopen;1;1\n",
        "3 4\nopen 3 1\n# open 1 2\nopen 1 1\n",
    ],
)
def test_moves_are_found_among_prompts_and_views(answer):
    assert verdict_on(assignment(BOARD, start=[3, 1]), answer).status == "correct"


def test_the_mine_that_was_hit_is_kept_for_the_picture():
    assert verdict_on(assignment(BOARD, start=[3, 1]), "open 3 1\nopen 1 2\n").details["hit"] == [1, 2]


def test_the_move_that_was_refused_is_kept_for_the_picture():
    assert verdict_on(assignment(BOARD, start=[3, 1]), "open 1 1\n").details["refused"] == "open 1 1"


@pytest.mark.parametrize("moves", ["open 1 1\nopen 2 3\n", "open 1 1\nopen 9 9\n"])
def test_a_claim_does_not_undo_a_move_that_breaks_a_rule(moves):
    assert verdict_on(assignment(["..*", "..."], no_guess=True), moves + "impossible").status == "wrong"


def test_a_claim_does_not_undo_a_loss():
    assert codes(verdict_on(assignment(BOARD, start=[3, 1]), "open 3 1\nopen 1 2\nimpossible")) == ["hit-mine"]


def test_an_answer_with_no_move_is_unreadable():
    assert verdict_on(assignment(BOARD, start=[3, 1]), "Hello").status == "unreadable"


@pytest.mark.parametrize(
    ("puzzle", "expected"),
    [
        (LOG, []),
        (assignment(BOARD, start=[3, 1], no_guess=True), []),
        (assignment(BOARD, start=[3, 1]), ["mines-visible"]),
        (assignment(BOARD, start=[1, 2]), ["first-move-mine"]),
    ],
)
def test_the_teacher_is_told_only_of_a_puzzle_that_is_unfit_to_set(puzzle, expected):
    assert [each.code for each in review(job_of(puzzle))] == expected


def test_the_move_that_hit_a_mine_is_pointed_at_whatever_follows_it():
    verdict = verdict_on(assignment(BOARD, start=[3, 1]), "open 3 1\nopen 1 2\nopen 1 1\nclick 1 1\n")
    assert places(verdict) == [("hit-mine", 2, 1)]


def test_words_alone_are_no_view():
    assert "shows no view" in verdict_on(LOG, "Enter the board\n").diagnostics[0].message
