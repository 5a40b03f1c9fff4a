import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from batch_minesweeper.game import ACTIONS
from tests.helpers import codes, game
from tests.minesweeper.naive import NaiveGame, boards
from tests.mutations import examples

BOARD = ["..*.", "....", "...*"]
WIN = ["open 1 1", "flag 1 3", "chord 1 2", "open 1 4", "open 2 4"]


@examples(300)
@given(board=boards(), data=st.data())
def test_random_games_agree_with_a_naive_replay(run, board, data):
    naive, moves = NaiveGame(board), []
    drawn = data.draw(st.lists(st.tuples(st.sampled_from(ACTIONS), st.sampled_from(naive.cells)), max_size=30))
    for action, cell in drawn:
        if naive.outcome == "unfinished":
            naive.play(action, cell)
            moves.append(f"{action} {cell[0]} {cell[1]}")
    details = run("a.json", game(board, *moves, first_click="unsafe")).details
    view = {(row, col): details["board"][row - 1][col - 1] for row, col in naive.cells}
    assert details["outcome"] == naive.outcome
    assert {cell: int(look) for cell, look in view.items() if look.isdigit()} == {
        cell: len(naive.around(cell) & naive.mines) for cell in naive.open
    }
    assert {cell for cell, look in view.items() if look in "FX"} == naive.flags
    assert {cell for cell, look in view.items() if look == "!"} == naive.hit
    assert details["bbbv"] == NaiveGame(board).bbbv()


def test_a_won_game_has_its_figures(run):
    details = run("a.json", game(BOARD, *WIN, player="P1")).details
    figures = {"outcome": "won", "opened": 10, "bbbv": 3, "solved_bbbv": 3, "openings": 1, "islands": 1, "time": None}
    assert {key: details[key] for key in figures} == figures
    assert details["player"] == "P1"


def test_a_loss_shows_the_mines_and_the_wrong_flags(run):
    result = run("a.json", game(BOARD, "open 1 1", "mark 1 4", "flag 2 4", "chord 3 3"))
    assert result.details["wrong_flags"] == [[2, 4]]
    assert result.text == "lost: 8 of 10 safe cells open, 3BV 1 of 3\n01*?\n012X\n001!\n"


@pytest.mark.parametrize(
    ("moves", "keys", "view"),
    [
        (["flag 1 2", "open 1 1", "unflag 1 2"], {}, "0___"),
        (["flag 1 2", "open 1 1"], {"flood": "through-flags"}, "001_"),
        (["open 0 0"], {"origin": 0}, "001_"),
        (["open 0 0"], {"origin": 0.0}, "001_"),
        (["open 3 1", "toggle 4 1"], {"order": "xy"}, "__1F"),
        ([{"action": "OPEN", "row": 1, "col": 3}], {"order": "xy"}, "__1_"),
        (["open 1 4"], {"first_click": "relocate"}, "_100"),
        (["open 1 4"], {"first_click": "unsafe"}, "___!"),
        (["flag 1 4", "open 1 4", "open 1 3"], {}, "__1F"),
    ],
)
def test_the_conventions_of_other_programs_are_followed(run, moves, keys, view):
    result = run("a.json", game("...*", *moves, **keys))
    assert (result.status, result.details["board"]) == ("verified", [view])


def test_seeded_mines_lie_on_the_lowest_hashes(run):
    cells = [(row, col) for row in (1, 2, 3) for col in (1, 2, 3, 4) if (row, col) != (2, 2)]
    mines = sorted(cells, key=lambda cell: hashlib.sha256(f"-5:{cell[0]}:{cell[1]}".encode()).hexdigest())[:6]
    moves = ["flag 1 1", "open 1 1", "unflag 1 1", "open 2 2", "open {} {}".format(*mines[0])]
    document = {"kind": "minesweeper", "rows": 3, "cols": 4, "mines": 6, "seed": -5, "moves": moves}
    view = run("a.json", document).details["board"]
    assert {cell for cell in cells if view[cell[0] - 1][cell[1] - 1] in "!*"} == set(mines)


@pytest.mark.parametrize(
    ("level", "size"), [("Beginner", [9, 9, 10]), ("intermediate", [16, 16, 40]), ("EXPERT", [16, 30, 99])]
)
def test_a_level_has_its_size(run, level, size):
    details = run("a.json", {"kind": "minesweeper", "level": level, "seed": 1, "moves": []}).details
    assert [details[key] for key in ("rows", "cols", "mines", "bbbv")] == [*size, None]


def test_a_flood_needs_no_recursion(run):
    assert run("a.json", game(["." * 200] * 200, "open 1 1")).details["outcome"] == "won"


def log(moves, tail=""):
    """Its moves begin at line 4."""
    return f"kind: minesweeper\nboard: {BOARD}\nmoves: |\n" + "".join(f"  {move}\n" for move in moves) + tail


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        (log(["open 1 3"]), "first-move-mine", 4),
        (log(["open 1 1", "flag 4 1"]), "off-board", 5),
        (log(["open 1 1 0.5", "flag 1 9 0.75"]), "off-board", 5),
        (log([*WIN, "flag 1 3"]), "move-after-end", 9),
        (log(["open 1 1 2", "flag 1 3", "open 2 3 1,5"]), "time-backwards", 6),
        (log(["flag 1 3", "open 2 1"], "start: [1, 1]\n"), "wrong-start", 5),
        (log(["open 1 1"], "claim:\n  opened: 8\n  outcome: won\n"), "false-claim", 7),
        (log(["open 1 1"], "claim: {time: 0}\n"), "false-claim", 5),
        (log(["open 1 1"], "claim:\n  board:\n  - 01__\n  - 012_\n  - 002_\n"), "false-claim", 6),
    ],
)
def test_a_broken_rule_is_rejected_at_its_line(run, text, code, line):
    result = run("a.yaml", text)
    assert (result.status, [(each.code, each.line) for each in result.diagnostics]) == ("rejected", [(code, line)])


@pytest.mark.parametrize(
    ("claimed", "true"), [("2.5", True), ("2,511", True), ("2.512", False), ("3", True), ("3.0", False), ("4", False)]
)
def test_a_claimed_time_is_as_exact_as_it_is_written(run, claimed, true):
    result = run("a.yaml", log(["flag 1 3 0", "open 1 1 1", "open 2 3 3,5"], f"claim:\n  time: {claimed}\n"))
    assert result.passed == true


def test_in_a_claimed_view_anything_but_a_digit_is_closed(run):
    assert run("a.json", game(BOARD, "open 1 1", claim={"board": ["0 1 # #", "012F", "001■"]})).status == "verified"


def test_must_win_rejects_every_other_outcome(run):
    assert codes(run("a.json", game(BOARD, "open 1 1"), must_win=True)) == ["not-won"]
    assert run("a.json", game(BOARD, *WIN), must_win=True).passed


def test_a_fingerprint_depends_on_the_game_and_not_on_its_notation(run):
    same = [game(BOARD, "open 2 1"), game(BOARD, "open 0 1 9.5", origin=0, order="xy")]
    others = [game(BOARD, "open 1 1"), game([*BOARD[:2], "...."], "open 2 1")]
    prints = [run("a.json", document).details["fingerprint"] for document in same + others]
    assert (prints[0], len(set(prints))) == (prints[1], 3)


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"moves": ["opne 1 1"]}, "bad-move"),
        ({"moves": ["open 1"]}, "bad-move"),
        ({"moves": ["open 1 1 soon"]}, "bad-move"),
        ({"moves": ["open 1 " + "1" * 101]}, "too-large"),
        ({"moves": [{"action": "open", "row": 1}]}, "missing-key"),
        ({"moves": None}, "missing-key"),
        ({"board": ["..", "...", "..."]}, "row-length"),
        ({"board": [".x"]}, "bad-cell"),
        ({"board": []}, "empty-row"),
        ({"board": ["**"]}, "too-many-mines"),
        ({"board": ["." * 1001]}, "too-large"),
        ({"seed": 1}, "conflicting-keys"),
        ({"mines": 3}, "conflicting-keys"),
        ({"level": "expert"}, "conflicting-keys"),
        ({"start": [9, 9]}, "bad-value"),
        ({"board": None}, "missing-key"),
        ({"board": None, "level": "expert"}, "missing-key"),
        ({"board": None, "seed": 1, "rows": 2, "cols": 2, "mines": 4}, "too-many-mines"),
        ({"board": None, "seed": 1, "rows": 1001, "cols": 2, "mines": 4}, "too-large"),
    ],
)
def test_a_document_that_is_no_game_is_malformed(run, keys, code):
    result = run("a.json", {key: value for key, value in (game(BOARD) | keys).items() if value is not None})
    assert (result.status, codes(result)) == ("malformed", [code])


@pytest.mark.parametrize(("moves", "reason"), [([], "no first open"), (["open 1 1"], "no time on its first open")])
def test_a_claimed_time_that_cannot_be_known_says_why(run, moves, reason):
    assert reason in run("a.json", game(BOARD, *moves, claim={"time": 1})).diagnostics[0].message
