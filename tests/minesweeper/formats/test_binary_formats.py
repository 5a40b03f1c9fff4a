"""What is peculiar to AVF, RMV, EVF and MVF."""

import pytest

from tests.minesweeper.formats.writers import (
    BLAST,
    CHORD,
    FLAG,
    OPEN,
    Play,
    at,
    avf,
    errors,
    evf,
    evf4,
    mvf,
    mvf_early,
    rmv,
)


def with_byte(data, offset, value):
    return data[:offset] + bytes([value]) + data[offset + 1 :]


def test_a_bracket_in_avf_filler_is_not_the_summary(run):
    assert run("a.avf", avf(Play(), filler=b"[\x07[9|")).status == "verified"


def test_an_avf_time_may_have_a_decimal_comma(run):
    assert run("a.avf", avf(Play()).replace(b"T3.50", b"T3,50")).status == "verified"


@pytest.mark.parametrize(("version", "outcome"), [(44, "won"), (45, "unfinished")])
def test_only_old_arbiter_opens_a_cell_after_a_chord(run, version, outcome):
    events = OPEN + at(2, 2, 2000, "lc", "rc", "rr") + at(1, 1, 2500, "lr")
    assert run("a.avf", avf(Play(events=events), version)).details["outcome"] == outcome


def test_a_clock_that_was_wound_back_is_rejected(run):
    events = OPEN + at(1, 2, 9000, "rc", "rr") + CHORD
    assert "time-backwards" in errors(run("a.avf", avf(Play(events=events))))


def test_rmv_flags_from_before_the_start_are_in_place(run):
    assert run("a.rmv", rmv(Play(events=OPEN + CHORD), flags=[(1, 2)])).status == "verified"


def test_rmv_squares_may_be_of_any_size(run):
    assert run("a.rmv", rmv(Play(events=OPEN + CHORD), flags=[(1, 2)], scale=3)).status == "verified"


def test_a_lost_rmv_with_a_3bv_of_zero_claims_none(run):
    assert run("a.rmv", rmv(Play(events=OPEN + BLAST, outcome="lost", bbbv=0), 1)).status == "verified"


def test_an_rmv_with_no_name_gives_the_nickname(run):
    assert run("a.rmv", rmv(Play(player=b""))).details["player"] == "nick"


def test_the_evf_time_runs_from_the_first_open(run):
    events = at(1, 2, 0, "pf") + at(4, 4, 400, "lc") + at(4, 4, 500, "lr") + CHORD
    assert run("a.evf", evf(Play(events=events, time=2000))).status == "verified"


def test_an_evf_needs_no_checksum(run):
    assert run("a.evf", evf(Play())[:-33] + b"\xff").status == "verified"


@pytest.mark.parametrize("event", [b"\x52\1", b"\x64\1\0\0", b"\xc8\1\x27\x10" + bytes(8), b"\xc9\1\x27\x10a\0"])
def test_other_evf_events_only_add_their_time(run, event):
    assert run("a.evf", evf4(Play(), between=event)).details["time"] == 2.506


def test_an_early_mvf_may_lack_its_last_release(run):
    events = OPEN + FLAG + at(1, 1, 2500, "lc")
    assert run("a.mvf", mvf_early(Play(events=events))).details["outcome"] == "won"


def test_the_altered_mvf_of_2008_is_on_a_known_board(run):
    game = Play(events=at(1, 2, 0, "lc", "lr"), time=0, outcome="lost")
    assert run("a.mvf", mvf(game, year=2008)).status == "verified"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("version.rmv", rmv(Play(), version=3)),
        ("version.evf", evf(Play(), version=5)),
        ("version.mvf", mvf(Play(), year=2009)),
        ("recursive.rmv", rmv(Play(mode=11))),
        ("recursive.evf", evf4(Play(mode=16))),
        ("no-rules.evf", evf4(Play(mode=65535))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unknown_versions_and_rules_are_unsupported(run, name, data):
    assert errors(run(name, data)) == ["unsupported"]


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("a.avf", with_byte(avf(Play()), 5, 9), "no level 9"),
        ("a.avf", with_byte(avf(Play()), 6, 9), "off the board, at row 9"),
        ("a.avf", avf(Play()).replace(b"\7\x08\x08\1", b"\1\2\x08\1"), "two mines"),
        ("a.avf", avf(Play()).replace(b"\x09\0\2", b"\x0d\0\2"), "unknown type 13"),
        ("a.avf", avf(Play(), filler=bytes(5000)), "summary is missing"),
        ("a.rmv", b"not a recording", "*rmv"),
        ("a.evf", with_byte(evf(Play()), 6, 11), "counts 11 mines"),
        ("a.evf", with_byte(evf(Play()), 7, 0), "0 pixels"),
        ("a.evf", evf4(Play(), between=b"\x20"), "unknown type 32"),
        ("a.mvf", b"not a recording", "Minesweeper Clone"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_named(run, name, data, said):
    (diagnostic,) = run(name, data).diagnostics
    assert (diagnostic.code, said in diagnostic.message) == ("syntax", True), diagnostic


@pytest.mark.parametrize("time", [998_000, 999_000])
def test_a_game_that_arbiter_stops_at_its_limit_is_verified(run, time):
    result = run("a.avf", avf(Play(events=OPEN + FLAG, time=time)))
    assert (result.status, result.details["outcome"]) == ("verified", "unfinished")


@pytest.mark.parametrize(("events", "time"), [(OPEN + FLAG, 997_990), (OPEN + FLAG + CHORD, 999_000)])
def test_the_limit_excuses_no_other_false_time(run, events, time):
    assert errors(run("a.avf", avf(Play(events=events, time=time)))) == ["false-claim"]


def test_old_arbiter_gives_the_solved_3bv_too(run):
    assert run("a.avf", avf(Play(), 43).replace(b"B2T", b"B2/2T")).status == "verified"


@pytest.mark.parametrize("filler", [b"\7\0\1\5", b"\3\1\1\2\2", b"\7\1\0"])
def test_filler_that_looks_like_an_avf_event_is_passed_over(run, filler):
    assert run("a.avf", avf(Play(), 43).replace(b"]\7\5", b"]" + filler)).status == "verified"


def test_arbiter_is_named_without_its_copyright(run):
    data = avf(Play()) + b" 0.52.3. Copyright \xa9 2005-2006"
    assert run("a.avf", data).details["program"] == "Minesweeper Arbiter 0.52.3"


def test_a_short_rmv_movement_is_a_signed_step(run):
    data = rmv(Play(events=OPEN + at(4, 4, 0, "rc"), outcome="unfinished")).replace(b"\1\x1c\0\0", b"\1\x1c\0\xd4")
    assert run("a.rmv", data).details["mouse_path"] == 10


def win_after_right_clicks(count):
    """The last cell can be opened after three only with question marks, and after four only without."""
    return OPEN + at(1, 1, 900, "rc", "rr") * count + at(1, 1, 2500, "lc", "lr")


@pytest.mark.parametrize("count", [3, 4])
@pytest.mark.parametrize(
    ("version", "program", "marks"),
    [(2, "a program", False), (3, "a program", True), (3, "元3.2.0", True), (3, "Arbiter", False)],
)
def test_an_evf_that_leaves_question_marks_in_doubt_is_won_either_way(run, count, version, program, marks):
    data = evf(Play(events=win_after_right_clicks(count), marks=marks), version, program.encode())
    assert run("a.evf", data).status == "verified"


def test_an_evf_that_says_that_question_marks_are_off_is_believed(run):
    assert run("a.evf", evf(Play(events=win_after_right_clicks(3)))).status == "rejected"


def test_metasweeper_has_no_question_marks_though_its_bit_is_unset(run):
    game = Play(events=OPEN + at(1, 2, 900, "rc", "rr") * 2, marks=True, outcome="unfinished")
    assert run("a.evf", evf(game, program="元3.2.0".encode())).details["board"][0][1] == "_"


@pytest.mark.parametrize(("number", "mode"), [(4, "win7"), (5, "no-guess"), (8, "no-guess"), (9, "lucky")])
def test_the_later_modes_are_named(run, number, mode):
    assert run("a.evf", evf(Play(mode=number))).details["mode"] == mode
