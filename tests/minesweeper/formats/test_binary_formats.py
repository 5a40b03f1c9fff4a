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
