import pytest

from tests.minesweeper.formats.writers import CHORD, FLAG, OPEN, Play, at, errors, rawvf

TEXT = rawvf(Play()).decode()


def faulty_line(result, text):
    (diagnostic,) = result.diagnostics
    return diagnostic.code, text.split("\n")[diagnostic.line - 1]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", " \r\n\r\n"),
        ("Events:\n", ""),
        ("RawVF_Version: Rev6.1", "Description:\nSkin:\nno colon"),
        ("Width: 8\nHeight: 8\nMines: 10\n", ""),
        ("Status: won", "STATUS: Won"),
        ("Time: 2.500", "Time: 2,50"),
        ("Time: 2.500", "Time: 3"),
        ("Time: 2.500", "Time:"),
        ("Board:\n", ""),
        ("Board:\n", "RAW_Time: 2.500     \nRAW_3BV/s:           \n"),
        ("Mode: Classic", "Mode: Classic\nLives: 1\nAutoflag: off"),
        ("0.000 lc", "-0.044 lc"),
        ("lr (", "lr 0 0 ("),
        ("mv (40 40)", "mv (40 40) (lr)\n0.600 mv (40 -40) ()"),
        ("Events:", "Events:\n0.000 start\nnumber1 2 2\n0.000 sx 0 0\nFlag 1 1\n0.000 Solved 3BV: 0 of 2"),
    ],
)
def test_what_varies_between_programs_changes_nothing(run, old, new):
    assert old in TEXT
    result = run("a.rawvf", TEXT.replace(old, new))
    assert (result.status, result.details) == ("verified", run("a.rawvf", TEXT).details)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("version", ["Rev5", None])
def test_a_recording_saved_as_txt_is_recognised(run, encoding, version):
    result = run("a.txt", rawvf(Play(), RawVF_Version=version).decode().encode(encoding))
    assert (result.format, result.status) == ("rawvf", "verified")


def test_the_square_size_decides_the_cell(run):
    events = tuple((name, time, x * 4, y * 4) for name, time, x, y in Play().events)
    assert run("a.rawvf", rawvf(Play(events=events), SquareSize=64)).status == "verified"


def test_super_click_chords_with_the_left_button(run):
    game = Play(events=OPEN + FLAG + at(2, 2, 2500, "lc", "lr"))
    assert run("a.rawvf", rawvf(game, SuperClick="On")).status == "verified"


@pytest.mark.parametrize("claim", ["Time: 1.000", "BBBV: 7", "3BV: 7", "Status: loss"])
def test_a_false_claim_is_shown_at_its_line(run, claim):
    text = TEXT.replace("Board:", f"{claim}\nBoard:")
    assert faulty_line(run("a.rawvf", text), text) == ("false-claim", claim)


@pytest.mark.parametrize("ending", ["2.500 boom", "lost", "blast"])
def test_the_last_event_is_a_claim_where_there_is_no_status(run, ending):
    text = rawvf(Play(), Status=None).decode() + ending
    assert faulty_line(run("a.rawvf", text), text) == ("false-claim", ending)


def test_a_bad_move_is_shown_at_its_event(run):
    text = rawvf(Play(events=OPEN + at(1, 2, 9000, "rc", "rr") + CHORD)).decode()
    assert faulty_line(run("a.rawvf", text), text) == ("time-backwards", "2.500 lr (24 24)")


@pytest.mark.parametrize(
    "setting",
    [
        *(
            "Lives: 3",
            "Autoflag: On",
            "Lawnmower: on",
            "SuperFlag: on",
            "ElmarTechnique: on",
            "NonoMouse: on",
        ),
        *("Mode: cheat", "Level: Marathon"),
    ],
)
def test_a_setting_that_changes_the_rules_is_unsupported(run, setting):
    text = TEXT.replace("Board:", f"{setting}\nBoard:")
    assert faulty_line(run("a.rawvf", text), text) == ("unsupported", setting)


def test_a_second_board_is_unsupported(run):
    assert errors(run("a.rawvf", TEXT + "Board:\n0*\nEvents:\n")) == ["unsupported"]


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("Width: 8", "Width: eight", "syntax"),
        ("Time: 2.500", "Time: nan", "syntax"),
        ("BBBV: 2", "BBBV: " + "9" * 5000, "too-large"),
        ("0000000*", "000000*", "row-length"),
        ("0000000*", "000x000*", "syntax"),
        ("0000000*", "0" * 1001, "too-large"),
        ("1.000 rc (24 8)", "1.000 rc (24", "syntax"),
        ("1.000 rc (24 8)", "1.000 xx (24 8)", "syntax"),
        ("1.000 rc (24 8)", "rc (24 8)", "syntax"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_is_shown(run, old, new, code):
    text = TEXT.replace(old, new)
    assert faulty_line(run("a.rawvf", text), text) == (code, new)


@pytest.mark.parametrize(("height", "code"), [(7, "syntax"), (9, "syntax"), (10**9, "too-large")])
def test_the_board_must_be_as_high_as_the_header_says(run, height, code):
    assert errors(run("a.rawvf", rawvf(Play(), Height=height))) == [code]


def test_a_wrong_count_of_mines_is_a_warning(run):
    result = run("a.rawvf", rawvf(Play(), Mines=11))
    assert (result.status, [diagnostic.code for diagnostic in result.diagnostics]) == (
        "verified",
        ["mine-count"],
    )


def test_a_file_cut_anywhere_before_the_last_move_is_no_verified_win(run):
    for size in range(TEXT.index("2.500 rr") - 1):
        assert run("a.rawvf", TEXT[:size]).status in ("malformed", "rejected"), size


def test_a_cut_file_that_claims_nothing_is_unfinished(run):
    text = rawvf(Play(), Time=None, Status=None).decode()
    result = run("a.rawvf", text[: text.index("2.400")])
    assert (result.status, result.details["outcome"]) == ("verified", "unfinished")


def test_a_txt_with_no_version_and_no_board_line_is_recognised(run):
    assert run("a.txt", rawvf(Play(), RawVF_Version=None).replace(b"Board:\n", b"")).format == "rawvf"


@pytest.mark.parametrize(
    ("program", "version", "outcome"),
    [
        ("Minesweeper Arbiter ", "0.43 demo3", "won"),
        ("Minesweeper Arbiter", "0.44", "won"),
        ("Minesweeper Arbiter", "0.45 DEBUG", "unfinished"),
        ("FreeSweeper", "0.43", "unfinished"),
    ],
)
def test_only_old_arbiter_opens_a_cell_after_a_chord(run, program, version, outcome):
    game = Play(events=OPEN + at(2, 2, 2000, "lc", "rc", "rr") + at(1, 1, 2500, "lr"))
    assert run("a.rawvf", rawvf(game, Program=program, Version=version)).details["outcome"] == outcome


@pytest.mark.parametrize(
    ("program", "outcome"),
    [(None, "unfinished"), ("Vienna Minesweeper", "unfinished"), ("Minesweeper Arbiter", "lost")],
)
def test_with_no_claim_to_go_by_the_middle_button_works_as_in_the_program(run, program, outcome):
    game = Play(events=OPEN + at(1, 2, 900, "mc", "lc", "lr", "mr"))
    assert run("a.rawvf", rawvf(game, Program=program, Time=None, Status=None)).details["outcome"] == outcome


@pytest.mark.parametrize(
    ("program", "status", "verdict"),
    [
        ("Minesweeper Arbiter", None, "verified"),
        ("Minesweeper Arbiter", "lost", "verified"),
        ("Minesweeper Arbiter", "won", "rejected"),
        ("Minesweeper X", "lost", "rejected"),
    ],
)
def test_only_arbiter_loses_a_game_by_its_limit_on_time(run, program, status, verdict):
    assert run("a.rawvf", rawvf(Play(events=OPEN, time=999_000), Program=program, Status=status)).status == verdict


@pytest.mark.parametrize(
    ("text", "program", "mode"),
    [
        (None, None, "standard"),
        ("Classic NG", None, "no-guess"),
        ("Density", "Minesweeper Arbiter", "standard"),
        ("lucky", None, "lucky"),
        ("Hexagons", None, "other"),
    ],
)
def test_the_mode_is_read_from_free_text(run, text, program, mode):
    assert run("a.rawvf", rawvf(Play(), Mode=text, Program=program)).details["mode"] == mode


@pytest.mark.parametrize("name", ["a.rawvf", "a.txt"])
def test_the_warning_names_the_encoding_that_the_name_was_read_in(run, name):
    (warning,) = run(name, rawvf(Play(player="玩家".encode("gb18030")))).diagnostics
    assert warning.message.endswith('gb18030: "玩家"')
