"""An engine's view, as engines print it."""

from random import Random

import pytest

from tests.helpers import game, places
from tests.hooks import job_of, verdict_on

LOG = game(["...*", "....", "..*."], "open 1 1")
VIEW = ["001_", "012_", "01__"]
LOST = game(LOG["board"], "open 1 1", "open 1 4")
WON = game(["...*"], "open 1 1")


def packed(rows):
    return rows


def spaced(rows):
    return [" ".join(row) + " " for row in rows]


def stripped(rows):
    return [" ".join(row).rstrip() for row in rows]


def tabs(rows):
    return ["\t".join(row) for row in rows]


def lists(rows):
    return [str(list(row)) for row in rows]


def brackets(rows):
    return ["".join(f"[{cell}]" for cell in row) for row in rows]


def double_spaced(rows):
    return [line for row in rows for line in ("|" + " ".join(row) + "|", "")]


def boxed(rows):
    rule = "+---" * len(rows[0]) + "+"
    return [rule, *(line for row in rows for line in ("| " + " | ".join(row) + " |", rule))]


def framed(rows):
    return ["┌" + "─" * len(rows[0]) + "┐", *(f"│{row}│" for row in rows), "└" + "─" * len(rows[0]) + "┘"]


def numbered(rows):
    ruler = "   " + "".join(f"{col + 1:3}" for col in range(len(rows[0])))
    return [ruler, *(f"{at:2}:" + "".join(f"{cell:>3}" for cell in row) for at, row in enumerate(rows, 1))]


def numbered_all_round(rows):
    ruler = "    " + " ".join(str(col % 10) for col in range(len(rows[0])))
    return [ruler, *(f"{at:2} |{' '.join(row)}| {at}" for at, row in enumerate(rows)), ruler]


def lettered(rows):
    return [f"{chr(ord('A') + at)} {' '.join(row)}" for at, row in enumerate(rows)]


STYLES = [packed, spaced, stripped, tabs, lists, brackets, double_spaced, boxed, framed]
STYLES += [numbered, numbered_all_round, lettered]
SIGNS = [("0", "_"), ("0", "."), (" ", "#"), (".", "#"), (" ", "."), ("0", "■"), ("0", "-"), (".", "x")]


def text(lines):
    return "\n".join(lines) + "\n"


def drawn(view, style, zero="0", closed="_"):
    return text(style([row.translate({ord("0"): zero, ord("_"): closed}) for row in view]))


def random_games(count):
    """Each log with its view before the last move, and after."""
    for seed in range(count):
        random = Random(seed)
        rows, cols = random.randint(3, 12), random.randint(3, 12)
        log = {"kind": "minesweeper", "seed": seed, "rows": rows, "cols": cols, "mines": rows * cols // 7}
        puzzle = job_of(log | {"moves": []}).puzzle
        playing, moves, views = puzzle.new_game(), [], []
        while len(moves) < 3 and not playing.over:
            mines = playing.board.mines if playing.board else ()
            cell = random.choice([cell for cell in playing.showing(ord("_")) if cell not in mines])
            views.append(playing.rows())
            playing.play("open", cell)
            moves.append("open {} {}".format(*puzzle.shape.place(cell)))
        yield log | {"moves": moves}, views[-1], playing.rows(), random.choice(SIGNS)


GAMES = list(random_games(24))


@pytest.mark.parametrize("style", STYLES)
def test_a_right_view_is_correct_in_any_layout_and_any_signs(style):
    for log, _, view, signs in GAMES:
        assert verdict_on(log, drawn(view, style, *signs)).status == "correct", drawn(view, style, *signs)


@pytest.mark.parametrize("style", STYLES)
def test_the_last_of_several_views_is_the_answer(style):
    for log, before, view, signs in GAMES:
        right, stale = drawn(view, style, *signs), drawn(before, style, *signs)
        assert verdict_on(log, f"Move 2\n{stale}Move 3\n{right}Time: 0.01\n").status == "correct", right
        if any(cell in "12345678" for row in before for cell in row):
            assert verdict_on(log, f"{right}\n{stale}").status == "wrong", stale


@pytest.mark.parametrize("style", STYLES)
def test_one_wrong_cell_is_named_in_any_layout(style):
    for number, (log, _, view, signs) in enumerate(GAMES):
        row, col = number % len(view), number * 5 % len(view[0])
        wrong = [*view[:row], view[row][:col] + "7" + view[row][col + 1 :], *view[row + 1 :]]
        printed = drawn(wrong, style, *signs)
        (error,) = verdict_on(log, printed).diagnostics
        assert f"row {row + 1}, column {col + 1} " in error.message, printed
        assert printed.split("\n")[error.line - 1][error.column - 1] == "7"


@pytest.mark.parametrize(
    "answer",
    [
        "Size: Board: Moves: " + text(VIEW),
        "Введите ход: " + drawn(VIEW, spaced, " ", "#"),
        "3 4\n...*\n....\n..*.\n1\nopen 1 1\n" + text(VIEW),
        "3 4\n" + text(VIEW),
        text(VIEW) + "Mines:\n...*\n....\n..*.\n",
        text(VIEW) + "7\n",
        text(VIEW) + "0.02\n",
        text(VIEW) + "Moves: 1000\nPress any key to continue . . .",
        text(VIEW) + 'Traceback (most recent call last):\n  File "a.py", line 9\nEOFError: EOF when reading a line\n',
        text(VIEW) + "Move?\n" * 50_000,
        "----\n" + drawn(VIEW, packed, "0", "-") + "----\n",
        "____\n____\n____\n" + text(VIEW),
        "0 0 1 -1\n0 1 2 -1\n0 1 -1 -1\n",
        "Row 1: 0 0 1 #\nRow 2: 0 1 2 #\nRow 3: 0 1 # #\n",
        "2 001#\n1 012#\n0 01##\n",
        "001|\n012|\n01||\n",
    ],
    ids=lambda answer: answer[:40],
)
def test_what_stands_around_a_view_is_passed_over(answer):
    assert verdict_on(LOG, answer).status == "correct"


@pytest.mark.parametrize(
    "answer",
    [
        "..1.\n.12.\n.1..\n",
        "  1 \n 12 \n 1  \n",
        "0.1#\n012#\n01##\n",
        "__1#\n_12#\n_1##\n",
        "001\n012\n01\n",
        "001__\n012__\n01___\n",
        "0 0 0 1 _\n0 0 1 2 _\n0 0 1 _ _\n",
        text([*VIEW, "____"]),
        text(["001_", *VIEW]),
        text(VIEW[1:]),
        "Hello\n",
    ],
)
def test_a_view_that_hides_a_zero_or_has_another_size_is_wrong(answer):
    assert verdict_on(LOG, answer).status == "wrong"


@pytest.mark.parametrize("echo", ["..*\n...\n", "2 3\n..*\n...\n1\nflag 1 1\n"])
def test_an_echo_of_the_board_is_no_view_even_where_nothing_is_open(echo):
    assert verdict_on(game(["..*", "..."], "flag 1 1"), echo).status == "wrong"


def test_a_view_with_nothing_open_can_be_right():
    assert verdict_on(game(["..*", "..."], "flag 1 1"), "Board:\nF..\n...\nBye\n").status == "correct"


def test_a_game_that_is_lost_at_once_may_look_like_its_board():
    assert verdict_on(game(["..*"], "open 1 3", first_click="unsafe"), "..*\n").status == "correct"


def test_after_a_loss_the_whole_board_may_follow_the_view():
    assert verdict_on(LOST, "001!\n012_\n01__\nYou lose\n001*\n0122\n01*1\n").status == "correct"


def test_the_whole_board_alone_is_not_the_view():
    assert places(verdict_on(LOST, "001*\n0122\n01*1\n")) == [("wrong-view", 2, 4)]


def test_before_a_loss_the_whole_board_is_a_wrong_view():
    assert verdict_on(LOG, text(VIEW) + "\n001*\n0122\n01*1\n").status == "wrong"


WINS = ["won", "You win!", "Move 3: you win", "WIN", "Status: won", "Victory", "Победа", "Вы выиграли!", "Вы победили"]
LOSSES = ["lost", "You lose", "BOOM!", "Game over, you lost", "Вы проиграли", "Поражение", "Вы подорвались на мине"]
GOING_ON = ["unfinished", "The game is not over", "Игра продолжается", "Игра не окончена"]
NEITHER = ["Game over", "Open all cells to win", "won: False", "Победа: нет", "You haven't won yet", "won or lost?"]
NEITHER += ["* - мина (проигрыш), F - флаг", "Legend: 'X' = the mine with which you lost", "!: a flag for victory"]


@pytest.mark.parametrize("layout", ["{line}\n{view}", "{view}{line}\n"])
@pytest.mark.parametrize(
    ("log", "view", "true"), [(WON, "001_\n", WINS), (LOST, text(VIEW), LOSSES), (LOG, text(VIEW), GOING_ON)]
)
def test_a_line_that_names_the_outcome_must_be_true(log, view, true, layout):
    lines = [*WINS, *LOSSES, *GOING_ON, *NEITHER]
    passing = [line for line in lines if verdict_on(log, layout.format(line=line, view=view)).status == "correct"]
    assert passing == true + NEITHER


def test_what_was_said_of_an_earlier_view_does_not_count():
    assert verdict_on(LOST, text(VIEW) + "The game is not over\n" + text(VIEW)).status == "correct"


def test_a_false_outcome_is_pointed_at():
    assert places(verdict_on(LOG, text([*VIEW, "", "You win"]))) == [("wrong-view", 5, 1)]


def test_the_students_rows_are_kept_for_the_picture():
    assert verdict_on(LOG, ". . 1 #\n. 1 # #\n. 1 # #\n").details["view"] == ["001#", "01##", "01##"]
