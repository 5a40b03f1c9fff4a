"""Each rule at its edge, where a slip of one sign would change a verdict."""

from itertools import combinations

import pytest

from batch_minesweeper.board import Board
from batch_minesweeper.game import FLAG, Game
from tests.helpers import codes, game

TWO_IN_THE_MIDDLE = ["*.*", "...", "..."]
AROUND_THE_MIDDLE = [(1, 1), (1, 2), (1, 3), (2, 1), (2, 3), (3, 1), (3, 2), (3, 3)]


def played(rows, *moves):
    game = Game.on(Board.from_rows(rows))
    for action, row, col in moves:
        game.play(action, game.shape.cell(row, col))
    return game


@pytest.mark.parametrize("count", range(8))
def test_a_chord_acts_only_with_exactly_as_many_flags_as_its_number(count):
    for flags in combinations(AROUND_THE_MIDDLE, count):
        game = played(TWO_IN_THE_MIDDLE, ("open", 2, 2), *(("flag", *place) for place in flags))
        assert bool(game.play("chord", game.shape.cell(2, 2))) == (count == 2), flags


def test_a_win_by_a_chord_with_too_many_flags_is_a_false_claim(run):
    moves = ["open 1 2", "flag 1 1", "flag 2 1", "chord 1 2", "unflag 2 1", "open 2 1"]
    assert codes(run("a.json", game(["*..", "..."], *moves, claim={"outcome": "won"}))) == ["false-claim"]


def test_a_question_mark_is_no_flag_to_a_chord():
    assert played(["*.."], ("open", 1, 2), ("mark", 1, 1), ("chord", 1, 2)).rows() == ["?1_"]


def test_only_a_chord_has_targets_around_an_open_cell():
    game = played(["*.."], ("open", 1, 2), ("flag", 1, 1))
    assert game.targets("flag", game.shape.cell(1, 2)) == []


def test_a_flood_stops_at_a_flag_unless_told_otherwise():
    assert played(["....*"], ("flag", 1, 2), ("open", 1, 1)).rows() == ["0F___"]


def test_flags_side_by_side_are_all_found():
    game = played(["...*"], ("flag", 1, 1), ("flag", 1, 2), ("flag", 1, 3))
    assert [game.shape.place(cell) for cell in game.showing(FLAG)] == [(1, 1), (1, 2), (1, 3)]


def test_a_lost_game_fails_where_it_must_be_won(run):
    result = run("a.json", game(".*.", "open 1 1", "open 1 2"), must_win=True)
    assert codes(result) == ["not-won"]


@pytest.mark.parametrize(("last", "outcome"), [("open 1 3", "won"), ("open 1 2", "lost")])
def test_a_move_after_the_end_is_told_how_the_game_ended(run, last, outcome):
    (error,) = run("a.json", game(".*.", "open 1 1", last, "flag 1 2")).diagnostics
    assert error.message == f"move 3 comes after the game was {outcome}"


def test_opening_a_certain_mine_is_a_guess(run):
    result = run("a.json", game(".*.", "open 1 1", "open 1 2", no_guess=True))
    assert codes(result) == ["guess"]
    assert result.diagnostics[0].message == "move 2 is a guess: the numbers show a mine there"


def test_an_audit_names_a_guess_and_lets_it_pass(run):
    result = run("a.json", game(["..*", "..."], "open 1 1", "open 2 3"), audit=True)
    assert result.status == "verified"
    assert result.details["guesses"] == [{"move": 2, "risk": 0.5, "forced": True}]


def test_a_game_that_is_too_fast_is_only_warned_of(run):
    moves = [f"open 1 {col} 0" for col in range(1, 42, 2)]
    result = run("a.json", game(".*" * 20 + ".", *moves))
    assert [(each.severity, each.code) for each in result.diagnostics] == [("warning", "implausible")]
