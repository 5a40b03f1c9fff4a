import pytest
from hypothesis import given
from hypothesis import strategies as st

from batch_minesweeper.logic import region
from tests.helpers import assignment, codes, game
from tests.minesweeper.naive import NaiveGame, boards
from tests.mutations import examples


@examples(250)
@given(board=st.one_of(boards(), boards(most_rows=2, most_cols=9)), random=st.randoms(use_true_random=False))
def test_risks_equal_those_from_listing_every_layout(run, board, random):
    naive = NaiveGame(board)
    naive.play("open", (1, 1))
    moves, guesses = ["open 1 1"], []
    while naive.outcome == "unfinished" and len(moves) < 10:
        action = random.choice(["open", "open", "open", "flag", "chord"])
        safe = [cell for cell in naive.cells if cell not in naive.mines | naive.open]
        cell = random.choice({"open": safe, "flag": naive.cells, "chord": sorted(naive.open)}[action])
        moves.append(f"{action} {cell[0]} {cell[1]}")
        if (targets := naive.targets(action, cell)) and (risk := max(map((risks := naive.risks()).get, targets))):
            guesses.append({"move": len(moves), "risk": float(risk), "forced": 0 not in risks.values()})
        naive.play(action, cell)
    assert run("a.json", game(board, *moves), audit=True).details["guesses"] == guesses


@examples(150)
@given(board=boards())
def test_an_assignment_is_solved_exactly_when_logic_can_win_it(run, board):
    naive = NaiveGame(board)
    safe = [(1, 1)]
    while safe:
        for cell in safe:
            naive.play("open", cell)
        safe = [cell for cell, risk in naive.risks().items() if not risk]
    result = run("a.json", assignment(board))
    assert (result.status, result.details["opened"]) == (
        "solved" if naive.outcome == "won" else "unsolvable",
        len(naive.open),
    )
    assert run("b.json", game(board, *result.details["moves"], no_guess=True)).status == "verified"


def test_the_total_of_mines_can_prove_a_cell_safe(run):
    result = run("a.json", game(".*..", "open 1 1", "open 1 4", no_guess=True))
    assert (result.status, result.details["guesses"]) == ("verified", [])


def test_a_forbidden_guess_is_rejected_with_its_risk(run):
    result = run("a.json", game(["..*", "..."], "open 1 1", "open 2 3", no_guess=True))
    assert (result.status, codes(result), "50%" in result.text) == ("rejected", ["guess"], True)


def test_a_solution_is_written_in_the_assignments_notation(run):
    assert run("a.json", assignment("*.*.", start=[1, 0], origin=0, order="xy")).text == "open 1 0\nopen 3 0\n"


@pytest.mark.parametrize("first_click", ["safe", "unsafe"])
def test_a_start_on_a_mine_is_rejected(run, first_click):
    assert codes(run("a.json", assignment("*.", first_click=first_click))) == ["first-move-mine"]


def test_a_risk_on_a_large_board_is_exact(run):
    board = [".*" + "." * 198, *["." * 200] * 98, "*" * 200]
    (guess,) = run("a.json", game(board, "open 1 1", "open 50 50"), audit=True).details["guesses"]
    assert guess["risk"] == 200 / (100 * 200 - 4)


def test_a_position_too_hard_to_count_is_a_timeout_and_no_verdict(run, monkeypatch):
    monkeypatch.setattr(region, "_MAX_EDGES", 1)
    result = run("a.json", assignment(["..*", "..."]))
    assert (result.status, "too many possible layouts" in result.text) == ("timeout", True)
