import csv

import pytest

from batch import Diagnostic, Result
from batch_minesweeper.ranking import rank
from tests.helpers import crossword, game
from tests.minesweeper.formats.writers import Play, avf


def win(path, status="verified", **details):
    usual = {"outcome": "won", "level": "expert", "mode": "standard", "bbbv": 150, "solved_bbbv": 150, "time": 60}
    details = usual | {"player": path, "board_id": path} | details
    return Result(path=path, status=status, kind="minesweeper", details=details)


def places(*results):
    return [(place, game.path) for place, game in rank(results).ranked]


def objections(*results):
    return {path: objection.code for path, objection in rank(results).unranked.items()}


def test_each_level_is_ranked_by_time():
    games = win("a", time=70), win("b"), win("c", level="beginner", time=90)
    assert places(*games) == [(1, "c"), (1, "b"), (2, "a")]


def test_equal_times_share_a_rank():
    assert places(win("a"), win("b"), win("c", time=61)) == [(1, "a"), (1, "b"), (3, "c")]


def test_a_player_is_one_in_any_case_and_spacing():
    assert objections(win("a", player="Игрок  А", time=61), win("b", player="игрок а")) == {"a": "not-best"}


def test_a_player_has_a_best_game_at_each_level():
    assert objections(win("a", player="P"), win("b", player="P", level="beginner")) == {}


def test_games_with_no_player_are_ranked_each_by_itself():
    assert places(win("a", player=""), win("b", player="", time=61)) == [(1, "a"), (2, "b")]


@pytest.mark.parametrize(
    ("details", "code"),
    [
        ({"status": "rejected"}, "failed"),
        ({"outcome": "unfinished"}, "not-won"),
        ({"level": "custom"}, "not-standard"),
        ({"mode": "known-board"}, "not-standard"),
        ({"time": None}, "no-time"),
        ({"time": 4.9}, "implausible"),
    ],
)
def test_a_game_that_is_not_ranked_has_its_reason(details, code):
    assert objections(win("a", **details)) == {"a": code}


@pytest.mark.parametrize(("level", "least"), [("beginner", 2), ("intermediate", 30), ("expert", 100)])
def test_each_level_has_a_least_3bv(level, least):
    assert objections(win("a", level=level, bbbv=least), win("b", level=level, bbbv=least - 1)) == {"b": "low-bbbv"}


@pytest.mark.parametrize("outcome", ["won", "lost"])
def test_a_board_belongs_to_the_first_file_that_has_it(outcome):
    assert objections(win("a", outcome=outcome), win("b", board_id="a", time=30))["b"] == "same-board"


def test_a_copy_does_not_displace_the_honest_game_of_its_player():
    games = win("a"), win("b", board_id="a", player="P", time=30), win("c", player="P", time=70)
    assert places(*games) == [(1, "a"), (2, "c")]


def test_a_file_that_could_not_be_read_is_listed_with_its_error():
    broken = Result(path="a.avf", status="malformed", diagnostics=[Diagnostic(code="truncated", message="cut short")])
    assert rank([broken]).unranked["a.avf"].reason == "failed: cut short"


def test_the_report_lists_every_game_once_and_no_other_puzzle(cli):
    files = {"a.avf": avf(Play(player=b"=1+1")), "b.json": game([".*"], "open 1 1"), "c.json": crossword()}
    cli.write({f"in/{name}": content for name, content in files.items()})
    cli("run", "in", "--out", "out", "--report", "ranking", "--csv-delimiter", ";")
    texts = [(cli.folder / "out" / name).read_text(encoding="utf-8-sig") for name in ("ranking.csv", "unranked.csv")]
    assert [row for text in texts for row in csv.reader(text.splitlines(), delimiter=";")] == [
        ["level", "rank", "player", "time", "bbbv", "path"],
        ["beginner", "1", "'=1+1", "2,5", "2", "a.avf"],
        ["path", "reason", "code"],
        ["b.json", "not standard: the board is of no level", "not-standard"],
    ]
