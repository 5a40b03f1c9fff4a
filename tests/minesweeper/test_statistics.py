from random import Random

import pytest

from tests.helpers import codes, game
from tests.minesweeper.naive import NaiveGame

BOARD = ["..*.", "....", "...*"]


def details(run, *game_args, **keys):
    return run("a.json", game(*game_args, **keys)).details


@pytest.mark.parametrize("seed", range(25))
def test_zini_is_that_of_its_definition(run, seed):
    random = Random(seed)
    board = ["".join(random.choices("*.", [1, 3 + seed % 5], k=9)) for _ in range(7)]
    assert details(run, board)["zini"] == NaiveGame(board).zini()


@pytest.mark.parametrize(
    ("moves", "solved"),
    [([], 0), (["open 1 2"], 0), (["open 1 4"], 1), (["open 1 1"], 1), (["flag 3 3", "open 1 1"], 0)],
)
def test_an_opening_is_solved_only_with_its_whole_border(run, moves, solved):
    assert details(run, BOARD, *moves)["solved_bbbv"] == solved


@pytest.mark.parametrize(
    ("board", "key", "count"),
    [
        (["*.", ".*"], "islands", 1),
        ([".*."], "islands", 2),
        (["...*", "....", "....", "*..."], "openings", 1),
        (["..*.."], "openings", 2),
    ],
)
def test_cells_that_touch_even_by_a_corner_are_one_group(run, board, key, count):
    assert details(run, board)[key] == count


@pytest.mark.parametrize(
    ("rows", "cols", "mines", "level"),
    [
        (8, 8, 10, "beginner"),
        (9, 9, 10, "beginner"),
        (16, 16, 40, "intermediate"),
        (16, 30, 99, "expert"),
        (16, 30, 98, "custom"),
        (30, 16, 99, "custom"),
    ],
)
def test_the_level_follows_from_the_size(run, rows, cols, mines, level):
    document = {"kind": "minesweeper", "seed": 1, "rows": rows, "cols": cols, "mines": mines, "moves": []}
    assert run("a.json", document).details["level"] == level


@pytest.mark.parametrize(
    ("keys", "mode"),
    [
        ({}, "standard"),
        ({"first_click": "relocate"}, "standard"),
        ({"first_click": "unsafe"}, "known-board"),
        ({"start": [1, 1]}, "known-board"),
        ({"start": [1, 1], "no_guess": True}, "no-guess"),
        ({"mode": "Lucky"}, "lucky"),
    ],
)
def test_a_log_has_the_mode_that_it_names_or_shows(run, keys, mode):
    assert details(run, BOARD, "open 1 1", **keys)["mode"] == mode


@pytest.mark.parametrize(
    ("moves", "no_flags"),
    [(["mark 1 3", "flag 1 4"], True), (["flag 1 3", "unflag 1 3"], False), (["toggle 1 3"], False)],
)
def test_no_flags_means_that_no_mine_was_ever_flagged(run, moves, no_flags):
    assert details(run, BOARD, "open 1 1", *moves)["no_flags"] is no_flags


@pytest.mark.parametrize(("time", "speed"), [(" 9", 0.5), (" 5", None), ("", None)])
def test_the_speed_is_of_the_solved_3bv(run, time, speed):
    assert details(run, BOARD, "open 1 1 5", "open 1 4" + time)["bbbv_per_second"] == speed


def test_a_board_keeps_its_id_however_it_is_mirrored_or_turned(run):
    boards = [BOARD, BOARD[::-1]]
    for _ in range(6):
        boards.append(["".join(column) for column in zip(*boards[-2][::-1], strict=True)])
    assert len({details(run, board)["board_id"] for board in boards}) == 1


@pytest.mark.parametrize("other", [["..*.", "...*", "...."], ["..*...", ".....*"]])
def test_another_board_has_another_id(run, other):
    assert details(run, other)["board_id"] != details(run, BOARD)["board_id"]


def test_a_spare_flag_does_not_change_the_id_of_the_board(run):
    copy = details(run, BOARD, "flag 1 3", "unflag 1 3", "open 1 1")
    assert copy["board_id"] == details(run, BOARD, "open 1 1")["board_id"]


@pytest.mark.parametrize(
    ("bbbv", "time", "said"),
    [(30, " 0.999", ["implausible"]), (30, " 1", []), (20, " 0", ["implausible"]), (19, " 0", []), (30, "", [])],
)
def test_a_game_too_fast_for_a_person_is_verified_with_a_warning(run, bbbv, time, said):
    moves = ["open 1 1 0", *(f"open 1 {col}{time}" for col in range(2, bbbv + 1))]
    result = run("a.json", game(["." * 30, "*" * 30], *moves))
    assert (result.status, codes(result)) == ("verified", said)
