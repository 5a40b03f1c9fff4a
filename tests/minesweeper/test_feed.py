from random import Random

import pytest

from batch_minesweeper.game import ACTIONS
from batch_minesweeper.plugin import batch_feed
from tests.helpers import assignment, codes, game
from tests.hooks import job_of, verdict_on

BOARD = [".*..", "....", "...."]
PUZZLE = assignment(BOARD, start=[3, 1])


def fed(document):
    return batch_feed(job_of(document))


def played(document, *lines):
    conversation = fed(document).conversation
    for line in lines:
        conversation.reply(line)
    return verdict_on(document, conversation.answer())


def open_cells(document):
    puzzle = job_of(document).puzzle
    game = puzzle.new_game()
    for move in puzzle.moves:
        game.play(move.action, puzzle.shape.cell(move.row, move.col))
    return [[cell if cell.isdigit() else "_" for cell in row] for row in game.rows()]


def test_a_log_is_the_size_the_board_and_the_counted_moves_without_times():
    assert fed(game(BOARD, "open 3 1 0.5", "flag 1 2 1")).text == "3 4\n.*..\n....\n....\n2\nopen 3 1\nflag 1 2\n"


def test_a_log_in_another_notation_is_given_row_first_and_from_one():
    assert fed(game(BOARD, "open 0 2", origin=0, order="xy")).text.endswith("\nopen 3 1\n")


def test_a_relocated_mine_is_given_where_it_ended():
    assert fed(game([".*."], "open 1 2", first_click="relocate")).text.split("\n")[1] == "*.."


@pytest.mark.parametrize("flood", ["stops-at-flags", "through-flags"])
def test_the_usual_rules_and_actions_open_the_same_cells_as_the_log_did(flood):
    for seed in range(150):
        random = Random(seed)
        moves = [f"{random.choice(ACTIONS)} {random.randint(1, 4)} {random.randint(1, 5)}" for _ in range(20)]
        log = {"kind": "minesweeper", "seed": seed, "rows": 4, "cols": 5, "mines": 2, "moves": moves, "flood": flood}
        lines = fed(log).text.splitlines()
        assert {line.split()[0] for line in lines[6:]} <= {"open", "flag", "unflag", "chord"}
        assert open_cells(game(lines[1:5], *lines[6:], first_click="unsafe")) == open_cells(log)


def test_a_player_first_sees_the_size_and_the_view_after_the_start():
    assert fed(PUZZLE).text == "3 4 1\n__10\n1110\n0000\n"


@pytest.mark.parametrize(
    "line", ["flag 1 2", "Your move: FLAG 1 2\r\n", "\x1b[32mflag(1, 2)\x1b[0m", "flag 1 2 # sure"]
)
def test_a_move_gets_the_next_view(line):
    assert fed(PUZZLE).conversation.reply(line) == "_F10\n1110\n0000\n"


@pytest.mark.parametrize("line", ["", "Ваш ход:", "1110", "3 4", "For example: open 1 2", "# open 1 2"])
def test_any_other_line_gets_nothing(line):
    assert fed(PUZZLE).conversation.reply(line) == ""


def test_a_question_mark_shows_as_a_closed_cell():
    assert fed(PUZZLE).conversation.reply("mark 1 2").startswith("__10")


@pytest.mark.parametrize("line", ["open 1 1", "open 1 2", "open 0 0"])
def test_a_win_a_loss_and_a_move_off_the_board_end_the_game_with_no_view(line):
    assert fed(PUZZLE).conversation.reply(line) is None


def test_a_player_that_opens_nothing_is_stopped():
    conversation = fed(PUZZLE).conversation
    assert None in [conversation.reply("flag 1 2") for _ in range(60)]


def test_a_player_may_flag_and_unflag_every_cell_between_two_opens():
    idle = [f"{action} {row} {col}" for action in ("flag", "unflag") for row in (1, 2, 3) for col in (1, 2, 3, 4)]
    assert played(PUZZLE, *idle, "open 1 1").status == "correct"


def test_a_live_game_is_judged_whatever_the_puzzles_notation():
    assert played(assignment(BOARD, start=[0, 2], origin=0, order="xy"), "Move: open 1 1").status == "correct"


def test_a_lucky_guess_earns_nothing_in_a_live_game():
    assert codes(played(assignment(["..*", "..."], no_guess=True), "open 2 3")) == ["guess"]


def test_a_player_may_claim_that_it_has_to_guess():
    assert played(assignment(["..*", "..."], no_guess=True), "impossible").status == "correct-if-unsolvable"


def test_a_player_is_told_of_a_move_that_was_not_understood():
    assert codes(played(PUZZLE, "click 1 1")) == ["bad-move"]
