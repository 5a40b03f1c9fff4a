"""What holds for a recording whichever program wrote it."""

import json
import subprocess
import sys
from pathlib import PurePath

import pytest

from batch import Source
from batch.testing import check_format
from batch_minesweeper.formats import batch_formats, events
from tests.minesweeper.formats.writers import BLAST, CHORD, FLAG, OPEN, ROWS, WRITERS, Play, at, errors
from tests.mutations import mutations

FORMATS = {format.name: format for format in batch_formats()}
WITH_MODES = ["1.rmv", "2.rmv", "3.evf", "4.evf", "0.97.mvf", "2007.mvf", "game.rawvf"]
WITH_OUTCOME = ["1.rmv", "2.rmv", "3.evf", "4.evf", "0.97.mvf", "game.rawvf"]
WITH_MARKS = ["0.52.avf", "3.evf", "4.evf", "1.rmv", "2.rmv", "0.96.mvf", "0.97.mvf", "2007.mvf", "game.rawvf"]


@pytest.fixture
def replay(run):
    return lambda name, **game: run(name, WRITERS[name](Play(**game)))


@pytest.mark.parametrize("name", WRITERS)
def test_a_recording_gives_the_result_of_the_same_game_as_a_log(run, replay, name):
    moves = ["open 4 4 0", "flag 1 2 1", "chord 2 2 2.5"]
    log = run("log.json", {"kind": "minesweeper", "board": list(ROWS), "moves": moves})
    result = replay(name)
    assert (result.status, result.details["outcome"]) == ("verified", "won")
    assert {key: result.details[key] for key in log.details} == log.details


@pytest.mark.parametrize("name", WRITERS)
def test_a_recording_has_the_figures_of_its_mouse(replay, name):
    details = replay(name).details
    figures = {"left_clicks": 1, "right_clicks": 1, "double_clicks": 1, "ioe": 0.667, "stnb": 15.165}
    assert {key: details[key] for key in figures} == figures


@pytest.mark.parametrize("name", WRITERS)
def test_the_path_runs_on_the_board_from_the_first_open_to_the_end(replay, name):
    start = at(8, 8, 0, "lc") + at(4, 4, 0, "lr")
    detour = at(4, 7, 100, "mv") + at(9, 9, 200, "mv") + at(4, 5, 300, "mv")
    events = start + detour + at(1, 1, 2500, "lc", "lr") + at(8, 8, 2500, "mv")
    assert replay(name, events=events).details["mouse_path"] == (3 + 2 + 5) * 16


@pytest.mark.parametrize(
    ("name", "program"),
    [
        ("0.52.avf", "Minesweeper Arbiter"),
        ("1.rmv", "a program"),
        ("3.evf", "a program"),
        ("transcoded.evf", "a program"),
        ("0.96.mvf", "Minesweeper Clone"),
        ("2007.mvf", "Minesweeper Clone 2007"),
        ("game.rawvf", None),
    ],
)
def test_the_program_is_named(replay, name, program):
    assert replay(name).details["program"] == program


@pytest.mark.parametrize("name", WITH_MODES)
@pytest.mark.parametrize(("number", "mode"), [(0, "standard"), (1, "known-board"), (3, "density")])
def test_the_mode_is_named(replay, name, number, mode):
    assert replay(name, mode=number).details["mode"] == mode


@pytest.mark.parametrize("name", WRITERS)
def test_a_left_click_on_a_mine_under_the_middle_button_does_not_spoil_a_win(replay, name):
    events = OPEN + at(1, 2, 400, "mc", "lc", "lr", "mr") + FLAG + CHORD
    assert replay(name, events=events).details["outcome"] == "won"


@pytest.mark.parametrize("name", WRITERS)
def test_a_win_by_a_left_click_under_the_middle_button_is_a_win(replay, name):
    assert replay(name, events=OPEN + at(1, 1, 2500, "mc", "lc", "lr")).details["outcome"] == "won"


def test_a_converted_recording_keeps_its_figures(cli, run):
    cli.write({"a.evf": WRITERS["4.evf"](Play(mode=5))})
    cli("convert", "a.evf", "a.yaml")
    original, converted = (run(name, (cli.folder / name).read_bytes()) for name in ("a.evf", "a.yaml"))
    assert converted.details == original.details


@pytest.mark.parametrize("name", sorted(WRITERS.keys() - {"0.75.mvf"}))
@pytest.mark.parametrize(
    ("player", "encoding"),
    [("первый игрок", "utf-8"), ("первый игрок", "cp1251"), ("玩家一号", "gb18030"), ("Spieler Fünf", "cp1252")],
)
def test_the_player_is_named_in_whatever_encoding(replay, name, player, encoding):
    assert replay(name, player=player.encode(encoding)).details["player"] == player


@pytest.mark.parametrize("name", sorted(WRITERS.keys() - {"0.75.mvf"}))
def test_the_encoding_option_reaches_the_name(run, name):
    data = WRITERS[name](Play(player="gracz piąty".encode("cp1250")))
    assert run(name, data, encoding="cp1250").details["player"] == "gracz piąty"


def test_a_name_in_no_encoding_does_not_spoil_the_game(replay):
    assert replay("2.rmv", player=b"\xff\xfea").status == "verified"


@pytest.mark.parametrize("name", WRITERS)
def test_a_false_time_is_rejected(replay, name):
    assert errors(replay(name, time=1500)) == ["false-claim"]


@pytest.mark.parametrize("name", ["0.52.avf", *WITH_OUTCOME])
def test_a_false_3bv_is_rejected(replay, name):
    assert errors(replay(name, bbbv=300)) == ["false-claim"]


@pytest.mark.parametrize("name", WITH_OUTCOME)
@pytest.mark.parametrize(("events", "outcome"), [(OPEN + BLAST, "won"), (OPEN + FLAG + CHORD, "lost")])
def test_a_false_outcome_is_rejected(replay, name, events, outcome):
    assert errors(replay(name, events=events, outcome=outcome)) == ["false-claim"]


@pytest.mark.parametrize("name", WRITERS)
def test_a_lost_game_is_verified(replay, name):
    result = replay(name, events=OPEN + BLAST, outcome="lost")
    assert (result.status, result.details["outcome"]) == ("verified", "lost")


@pytest.mark.parametrize("name", ["1.rmv", "2.rmv", "3.evf", "4.evf", "0.97.mvf"])
def test_the_clock_of_an_abandoned_game_may_run_on(replay, name):
    result = replay(name, events=OPEN + FLAG, outcome="unfinished", time=9000)
    assert (result.status, result.details["outcome"]) == ("verified", "unfinished")


@pytest.mark.parametrize("name", WRITERS)
def test_times_past_one_byte_of_seconds_are_read(replay, name):
    result = replay(name, events=OPEN + at(1, 1, 512_340, "lc", "lr"), time=512_340)
    assert (result.status, result.details["time"]) == ("verified", 512.34)


@pytest.mark.parametrize("name", WRITERS)
def test_columns_are_not_taken_for_rows(replay, name):
    rows = ("." * 28 + "*.", *["." * 30] * 15)
    result = replay(name, rows=rows, events=OPEN + at(1, 30, 2500, "lc", "lr"))
    assert (result.status, result.details["outcome"], result.details["cols"]) == ("verified", "won", 30)


@pytest.mark.parametrize("name", WITH_MARKS)
@pytest.mark.parametrize(("marks", "look"), [(True, "?"), (False, "_")])
def test_a_second_right_click_follows_the_marks_setting(replay, name, marks, look):
    result = replay(name, events=OPEN + at(1, 2, 2500, "rc", "rr") * 2, marks=marks, outcome="unfinished")
    assert result.details["board"][0][1] == look


@pytest.mark.parametrize("name", WITH_MODES)
def test_a_mode_that_only_lays_the_mines_replays_as_usual(replay, name):
    assert replay(name, mode=3).status == "verified"


@pytest.mark.parametrize("name", WITH_MODES)
def test_the_cheat_mode_is_unsupported(replay, name):
    assert errors(replay(name, mode=2)) == ["unsupported"]


@pytest.mark.parametrize("name", WITH_MODES)
def test_only_a_known_board_can_be_lost_at_the_first_click(replay, name):
    game = {"events": at(1, 2, 0, "lc", "lr"), "time": 0, "outcome": "lost"}
    assert replay(name, mode=1, **game).status == "verified"
    assert "first-move-mine" in errors(replay(name, mode=0, **game))


@pytest.mark.parametrize("name", WRITERS)
def test_too_many_events_are_too_large(replay, name, monkeypatch):
    monkeypatch.setattr(events, "MAX_EVENTS", 4)
    assert errors(replay(name)) == ["too-large"]


@pytest.mark.parametrize("name", ["0.52.avf", "1.rmv", "3.evf", "4.evf", "0.97.mvf", "game.rawvf"])
def test_a_recording_with_no_extension_is_known_by_its_content(run, name):
    assert run("download", WRITERS[name](Play())).format == name.rpartition(".")[2]


@pytest.mark.parametrize("content", [b"", b"3\n___\n_#_\n___\ncat\n", b"Board:\n2\n__\n__\n", bytes(5000)])
def test_other_content_is_neither_claimed_nor_declined(content):
    assert {format.sniff(Source(PurePath("a.txt"), content)) for format in FORMATS.values()} == {None}


@pytest.mark.parametrize("format", FORMATS)
def test_an_empty_file_is_called_empty(run, format):
    assert errors(run(f"a.{format}", b"")) == ["empty-file"]


@pytest.mark.parametrize("name", sorted(WRITERS.keys() - {"game.rawvf"}))
def test_a_binary_file_cut_in_its_events_is_truncated(run, name):
    data = WRITERS[name](Play(events=OPEN + at(1, 2, 0, "rc", "rr") * 101 + CHORD))
    assert errors(run(name, data[: len(data) // 2])) == ["truncated"]


@pytest.mark.parametrize("name", WRITERS)
def test_damage_gives_only_clean_results(run, rounds, name):
    for data in mutations(WRITERS[name](Play()), count=rounds(100), seed=1):
        assert run(name, data).status in ("verified", "rejected", "malformed"), data


@pytest.mark.parametrize("format", FORMATS)
def test_the_format_conforms(tmp_path, format):
    samples = [tmp_path / name for name in WRITERS if name.endswith(f".{format}")]
    for sample in samples:
        sample.write_bytes(WRITERS[sample.name](Play()))
    check_format(FORMATS[format], samples)


def test_declaring_the_formats_imports_no_reader():
    code = "import sys, batch_minesweeper.formats as f; f.batch_formats(); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "batch_minesweeper.formats." not in modules


def test_real_recordings_give_the_figures_that_other_tools_agree_on(run, corpus):
    for name, wanted in json.loads((corpus / "replays.json").read_bytes()).items():
        result = run(name, (corpus / "replays" / name).read_bytes())
        found = {"status": result.status, **result.details}
        assert {key: found.get(key) for key in wanted} == wanted, name
