import pytest

from batch import MAX_ERRORS
from batch_minesweeper import moves
from tests.helpers import codes, game


@pytest.fixture(autouse=True)
def _small_limit(monkeypatch):
    monkeypatch.setattr(moves, "MAX_MOVES", 30)


@pytest.mark.parametrize("written", [list, "\n".join, "\n \n".join])
@pytest.mark.parametrize(("count", "said"), [(30, []), (31, ["too-large"])])
def test_a_log_may_have_so_many_moves_and_no_more(run, written, count, said):
    assert codes(run("a.json", game([".*"], moves=written(["flag 1 2"] * count)))) == said


def test_moves_are_counted_before_any_is_read(run):
    assert codes(run("a.json", game([".*"], *["nonsense"] * 31))) == ["too-large"]


def test_reading_stops_at_the_last_error_that_is_shown(run, monkeypatch):
    read, find = [], moves.line_at
    monkeypatch.setattr(moves, "line_at", lambda log, index: read.append(index) or find(log, index))
    run("a.json", game([".*"], *["nonsense"] * 30))
    assert len(read) == MAX_ERRORS


def test_a_repeated_line_is_blamed_where_it_goes_wrong(run):
    text = "kind: minesweeper\nboard: ['.*']\nmoves: |\n  flag 1 2\n\n  open 1 1\n   flag 1 2\n"
    (error,) = run("a.yaml", text).diagnostics
    assert (error.line, error.column, error.length) == (7, 4, 8)
