import pytest

from batch_minesweeper.board import Board
from batch_minesweeper.formats.events import Playback, gather
from batch_minesweeper.mouse import Controls
from tests.minesweeper.formats.writers import OPEN, ROWS, at

FLAGGED = OPEN + at(1, 2, 0, "rc", "rr")


def played(events, **settings):
    controls = Controls(**settings)
    return Playback(Board.from_rows(ROWS), gather(events, ROWS, controls.square_size), controls)


def moves(events, **controls):
    return [click[1:] for click in played(events, **controls).clicks]


def counts(events, **controls):
    mouse = played(events, **controls).mouse
    return mouse.left_clicks, mouse.right_clicks, mouse.double_clicks


def actions(events, **controls):
    return [action for action, *_ in moves(events, **controls)]


def test_a_click_acts_where_and_when_the_button_is_released():
    assert moves(at(8, 8, 10, "lc") + at(4, 5, 90, "lr")) == [("open", 4, 5, 90)]


def test_a_flag_is_set_where_and_when_the_button_is_pressed():
    assert moves(at(8, 8, 10, "rc") + at(4, 5, 90, "rr")) == [("flag", 8, 8, 10)]


def test_a_release_with_no_press_does_nothing():
    assert moves(at(4, 4, 0, "lr", "rr")) == []


@pytest.mark.parametrize(("x", "y"), [(8, -1), (-1, 8), (128, 8), (8, 128), (200, 8)])
def test_a_release_outside_the_board_only_lets_go(x, y):
    assert moves((*at(4, 4, 0, "lc"), ("lr", 0, x, y), *at(4, 4, 0, "lr"))) == []


@pytest.mark.parametrize(
    "names",
    [
        "lc rc lr",
        "lc rc rr",
        "rc lc lr",
        "rc lc rr",
        "mc mr",
        "sc lr",
        "lc cc lr",
        "rc cc rr",
        "l r l",
        "m m",
    ],
)
def test_each_way_to_chord_chords(names):
    assert actions(FLAGGED + at(2, 2, 0, *names.split())) == ["open", "flag", "chord"]


def test_the_second_release_of_a_chord_does_nothing():
    events = OPEN + at(2, 2, 0, "lc", "rc", "rr") + at(1, 1, 0, "lr")
    assert actions(events) == ["open"]
    assert actions(events, spent_release_opens=True) == ["open", "open"]


def test_the_right_button_that_flagged_can_go_on_to_chord():
    assert actions(OPEN + at(1, 2, 0, "rc") + at(2, 2, 0, "lc", "lr")) == ["open", "flag", "chord"]


def test_the_right_button_sets_no_flag_while_the_left_is_held():
    assert moves(at(1, 2, 0, "lc", "rc")) == []


def test_a_left_click_on_a_number_chords_only_if_set_to():
    events = FLAGGED + at(2, 2, 0, "lc", "lr")
    assert actions(events) == ["open", "flag"]
    assert actions(events, left_click_chords=True) == ["open", "flag", "chord"]


def test_right_clicks_cycle_through_the_marks_while_they_are_on():
    click = at(1, 2, 0, "rc", "rr")
    events = click * 3 + at(1, 1, 0, "mt") + click * 2
    assert actions(events, marks=True) == ["flag", "mark", "unflag", "flag", "unflag"]


def test_the_size_of_a_square_decides_the_cell():
    assert moves([("rc", 0, 47, 48)], square_size=24) == [("flag", 3, 2, 0)]


def test_events_after_the_end_are_dropped():
    assert actions(OPEN + at(1, 1, 0, "lc", "lr") + at(1, 2, 0, "rc", "rr", "lc", "lr")) == ["open", "open"]


def test_small_backward_steps_are_levelled_but_do_not_add_up():
    events = [event for time in (1000, 990, 960, 930) for event in at(1, 2, time, "rc", "rr")]
    assert [time for *_, time in moves(events)] == [1000, 1000, 1000, 930]


@pytest.mark.parametrize(
    ("middle", "names", "made"),
    [
        ("independent", "mc lc lr", ["open"]),
        ("independent", "mc rc rr", ["flag"]),
        ("exclusive", "mc lc lr", []),
        ("exclusive", "mc sc mr lr", []),
        ("exclusive", "mc rc rr", []),
        ("exclusive", "lc mc mr lr", []),
        ("exclusive", "rc mc mr rc rr lc lr", ["flag", "unflag", "open"]),
        ("exclusive", "mc mr lc lr", ["open"]),
        ("exclusive", "m m l l", ["open"]),
        ("yielding", "mc lc lr", ["open"]),
        ("yielding", "mc rc rr", ["flag"]),
    ],
)
def test_what_a_click_does_under_the_middle_button_depends_on_the_program(middle, names, made):
    assert actions(at(4, 4, 0, *names.split()), middle=middle) == made


@pytest.mark.parametrize(
    ("middle", "names", "chords"),
    [
        ("independent", "mr", True),
        ("independent", "mc lc lr mr", True),
        ("exclusive", "mr", False),
        ("exclusive", "mc lc lr mr", True),
        ("exclusive", "rc mc lc lr", False),
        ("yielding", "mc mr", True),
        ("yielding", "mc lc lr mr", False),
    ],
)
def test_whether_the_middle_release_chords_depends_on_the_program(middle, names, chords):
    assert ("chord" in actions(FLAGGED + at(2, 2, 0, *names.split()), middle=middle)) == chords


@pytest.mark.parametrize("names", ["lc lr", "rc rr lc lr", "sc lc lr", "mc lc lr"])
def test_a_plain_click_on_a_number_does_not_chord(names):
    assert "chord" not in actions(FLAGGED + at(2, 2, 0, *names.split()))


@pytest.mark.parametrize("chord", ["lc rc rr lr", "rc lc lr rr", "sc lr", "cc lr rr", "l r r l"])
def test_the_click_after_a_chord_opens_again(chord):
    assert actions(OPEN + at(2, 2, 0, *chord.split()) + at(1, 1, 0, "lc", "lr")) == ["open", "open"]


def test_a_left_click_that_chords_on_numbers_still_opens_closed_cells():
    assert actions(OPEN, left_click_chords=True) == ["open"]


@pytest.mark.parametrize(
    ("events", "left_right_double"),
    [
        (at(4, 4, 0, "lc", "lr"), (2, 0, 0)),
        (at(0, 0, 0, "lc", "lr"), (2, 0, 0)),
        (at(1, 2, 0, "rc", "rr"), (1, 1, 0)),
        (at(4, 4, 0, "rc", "rr", "rr"), (1, 1, 0)),
        (at(4, 4, 0, "rc", "lc", "lr", "rr"), (1, 0, 1)),
        (at(4, 4, 0, "lc", "rc", "rr", "lr"), (1, 0, 1)),
        (at(4, 4, 0, "mc", "mr"), (1, 0, 1)),
        (at(0, 0, 0, "lc", "rc", "lr", "rr"), (1, 0, 0)),
        (at(1, 2, 0, "rc") + at(4, 4, 0, "lc", "lr", "lc", "lr", "rr"), (1, 1, 2)),
    ],
)
def test_clicks_count_whether_or_not_they_do_anything(events, left_right_double):
    assert counts(OPEN + events) == left_right_double


@pytest.mark.parametrize(
    ("events", "left_right_double"),
    [(at(1, 2, 0, "rc", "rr") * 2, (1, 0, 0)), (at(1, 2, 0, "rc", "rr"), (1, 1, 0)), (at(1, 2, 0, "pf"), (1, 1, 0))],
)
def test_clicks_before_the_start_count_only_while_a_flag_stands(events, left_right_double):
    assert counts(events + OPEN) == left_right_double


def test_the_path_is_in_cells_of_16_pixels():
    assert played([("lc", 0, 99, 99), ("lr", 0, 99, 99), ("rc", 0, 39, 19)], square_size=32).mouse_path == 50
