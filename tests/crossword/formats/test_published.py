"""Crosswords in the formats that they are published in."""

import json
from pathlib import PurePath

import puz
import pytest

from batch import Source
from batch.testing import check_format
from batch_crossword.grid import Grid
from tests.crossword.formats.files import (
    FORMATS,
    SOLUTION,
    WRITERS,
    as_across_lite,
    as_ipuz,
    as_jpz,
    as_puz,
    as_xd,
    read,
)
from tests.helpers import codes, zipped
from tests.mutations import mutations


def named(*cases):
    """Cases of a file's name and its content, which pytest lists by name."""
    return pytest.mark.parametrize(("name", "content"), cases, ids=[name for name, _ in cases])


@named(
    *((f"plain.{format}", write()) for format, write in WRITERS.items()),
    ("diagramless.puz", as_puz(block=":", puzzletype=puz.PuzzleType.Diagramless)),
    ("preamble.puz", b"a mail header\r\n" + as_puz()),
    ("puz", as_puz()),
    ("ipuz.txt", as_ipuz()),
    ("wrapped.ipuz", b"ipuz(" + as_ipuz() + b");\n"),
    ("utf-16.ipuz", as_ipuz().decode().encode("utf-16")),
    ("other-block.ipuz", as_ipuz(block="@").replace(b'"#"', b'"@"')),
    ("omitted-cells.ipuz", as_ipuz().replace(b'"#"', b"null")),
    ("styled.ipuz", as_ipuz(first={"value": "C", "style": {}}, first_label={"style": {"shapebg": "circle"}})),
    ("two-answers.ipuz", as_ipuz(first=["C", "B"])),
    ("by-direction.ipuz", as_ipuz(first={"Across": "C", "Down": "B"})),
    ("bar-on-the-edge.ipuz", as_ipuz(first_label={"cell": 1, "style": {"barred": "TL"}})),
    ("zipped.jpz", zipped({"puzzle.xml": as_jpz()})),
    ("jpz", as_jpz()),
    ("prefixed.jpz", as_jpz().replace(b"<cell ", b"<cc:cell ")),
    ("ranges.jpz", as_jpz(words='<word id="1" x="1-2" y="1"><cells x="3-4" y="1"/></word>')),
    ("linked.jpz", as_jpz(words='<word id="1" x="1-4" y="1"><cells x="1-3" y="3"/></word>')),
    ("no-blocks.jpz", as_jpz().replace(b'<cell x="4" y="3" type="block"/>', b"")),
    ("version-2.txt", as_across_lite().replace(b"PUZZLE>", b"PUZZLE V2>")),
    ("comments.xd", b"<!-- Title: Big -->\nTitle: Small\n<!--\nDRAFT\n-->\n# the grid\nCATS\nO#U#\nWEB#\n"),
    ("either.xd", as_xd(["C*TS", *SOLUTION[1:]]) + b"A1 ^alt: COTS\n"),
    ("two-of-either.xd", as_xd(["C**S", *SOLUTION[1:]])),
    ("key-twice.xd", as_xd(["C1TS", *SOLUTION[1:]], "Rebus: 1=A 1=O")),
    ("options.xd", as_xd(["C1TS", *SOLUTION[1:]], "Rebus: 1=A|O")),
    ("linked.xd", as_xd(["C12S", *SOLUTION[1:]], "Rebus: 12=AT|OW")),
    ("circled.xd", as_xd(["caTS", "O#U_", "WEB_"], "Special: circle")),
    ("indented.xd", as_xd([f"  {row}" for row in SOLUTION]).replace(b"\n", b"\r\n\r\n")),
    ("headings.xd", b"## Grid\n\nCATS\nO.U.\nWEB.\n\n## Notes\nnone\n## metadata\ntitle: Small\n"),
)
def test_the_solution_is_found_again_from_its_entries(run, name, content):
    result = run(name, content)
    assert (result.status, result.title, codes(result)) == ("solved", "Small", [])
    assert result.details["grid"] == SOLUTION


@pytest.mark.parametrize("format", WRITERS)
def test_digits_accents_and_lone_cells_are_entries(run, format):
    rows = ["R0É#", "###A"]
    assert run(f"a.{format}", WRITERS[format](rows)).details["grid"] == rows


@named(
    ("a.puz", as_puz(rebus="COPY")),
    ("a.ipuz", as_ipuz(first="COPY")),
    ("a.jpz", as_jpz().replace(b'"C"', b'"COPY"')),
    ("a.txt", as_across_lite(["1ATS", *SOLUTION[1:]], "<REBUS>\nMARK;\n1:COPY:C\n")),
    ("spaces.xd", as_xd(["1ATS", *SOLUTION[1:]], "Rebus: 2=TWO 1=COPY")),
    ("commas.xd", as_xd(["@ATS", *SOLUTION[1:]], "Rebus: 2=TWO,@=COPY")),
)
def test_a_cell_of_several_letters_counts_as_its_first(run, name, content):
    result = run(name, content)
    assert (result.details["grid"], codes(result)) == (SOLUTION, ["rebus"])


@named(
    ("locked.puz", as_puz(["CATS", "OPUS", "WEBS"], key=1234)),
    ("no-solution.puz", as_puz(solution_state=puz.SolutionState.NotProvided)),
    ("contest.puz", as_puz(["XXX", "X#X"])),
    ("no-solution.ipuz", as_ipuz(solution=None)),
    ("all-empty.ipuz", as_ipuz(["000", "0#0"], empty="0")),
    ("gap.ipuz", as_ipuz(first=0)),
    ("symbol.ipuz", as_ipuz(first="%")),
    ("sudoku.ipuz", as_ipuz(kind=["http://ipuz.org/sudoku#1"])),
    ("no-solution.xd", as_xd(["...", ".#."])),
    ("unknown.xd", as_xd(["C?TS", "O#U#"])),
    ("bent.jpz", as_jpz(words='<word id="1" x="1-3" y="1"><cells x="3" y="2"/></word>')),
    ("acrostic.jpz", as_jpz().replace(b"crossword>", b"acrostic>")),
    ("spiral.ipuz", as_ipuz(first_label={"style": {"barred": "B"}}, clues={"In": [{"cells": [[3, 1], [2, 1]]}]})),
    ("all-dots.xd", as_xd(["...", "..."])),
    ("gap.xd", as_xd(["C.TS", "O#U#"])),
)
def test_what_is_no_fill_in_puzzle_is_unsupported(run, name, content):
    result = run(name, content)
    assert (result.status, codes(result)) == ("malformed", ["unsupported"])


@named(
    ("deep.ipuz", b"[" * 100_000),
    ("long-number.ipuz", b'{"a": ' + b"9" * 5000 + b"}"),
    ("wide.ipuz", as_ipuz(dimensions={"width": 10**50, "height": 1})),
    ("many-lists.ipuz", b"[" + b"[]," * 1_000_000),
    ("many-lines.xd", b"A\n" * 1_000_001),
    ("bomb.jpz", zipped({"puzzle.xml": b" " * ((64 << 20) + 1)})),
    ("deep.jpz", b"<a>" * 100),
    ("wide.jpz", as_jpz().replace(b'width="4"', b'width="999"')),
    ("wide.xd", as_xd(["A" * 257])),
    ("tall.xd", as_xd(["A"] * 257)),
)
def test_a_file_past_a_limit_is_too_large(run, name, content):
    assert codes(run(name, content)) == ["too-large"]


@named(
    ("checksum.puz", as_puz().replace(b"CATS", b"BATS")),
    ("no-cells.puz", as_puz([""])),
    ("list.ipuz", b"[]"),
    ("no-kind.ipuz", b"{}"),
    ("no-size.ipuz", as_ipuz(dimensions=[4, 3])),
    ("missing-row.ipuz", as_ipuz(solution=[list("CATS")])),
    ("short-row.ipuz", as_ipuz(["CATS", "O#U"])),
    ("space-in-first-row.xd", as_xd(["CA TS", "O#U#", "WEB#"])),
    ("space-in-last-row.xd", as_xd(["CATS", "O#U#", "WE B#"])),
    ("entities.jpz", b'<!DOCTYPE a [<!ENTITY b "c">]>' + as_jpz()),
    ("outside.jpz", as_jpz().replace(b'width="4"', b'width="3"')),
    ("empty-zip.jpz", zipped({})),
    ("encoding.jpz", b'<?xml version="1.0" encoding="hex"?>\xff' + as_jpz()),
    ("size.txt", as_across_lite().replace(b"4x3", b"4x4")),
    ("design.xd", b"## Grid\nAB\nCD\n## Design\nA { bar-left: true }\n.A\n"),
    ("no-grid.xd", b"Title: Small\n"),
)
def test_a_broken_file_is_malformed_with_help(run, name, content):
    result = run(name, content)
    assert result.status == "malformed"
    assert result.diagnostics[0].help


def test_brackets_in_a_clue_are_not_nesting(run):
    assert run("a.ipuz", as_ipuz(notes='\\"' + "[" * 100)).status == "solved"


def test_a_json_error_inside_the_wrapper_keeps_its_place(run):
    (diagnostic,) = run("a.ipuz", '\nipuz({"a": ?})').diagnostics
    assert (diagnostic.line, diagnostic.column) == (2, 12)


def test_a_short_xd_row_is_shown_at_its_line(run):
    (diagnostic,) = run("a.xd", as_xd(["CATS", "O#U"])).diagnostics
    assert (diagnostic.code, diagnostic.line) == ("row-length", 5)


@pytest.mark.parametrize("format", WRITERS)
def test_damage_gives_only_clean_results(run, rounds, format):
    for data in mutations(WRITERS[format](), count=rounds(300), seed=1):
        assert run(f"a.{format}", data).status in ("solved", "malformed"), data


def test_damage_to_a_zip_gives_only_clean_results(run):
    for data in mutations(zipped({"puzzle.xml": as_jpz()}), count=300, seed=1):
        assert run("a.jpz", data).status in ("solved", "malformed"), data


@pytest.mark.parametrize("format", WRITERS)
def test_the_format_conforms(tmp_path, format):
    sample = tmp_path / f"a.{format}"
    sample.write_bytes(WRITERS[format]())
    check_format(FORMATS["across-lite" if format == "txt" else format], [sample])


@pytest.mark.parametrize("format", ["puz", "ipuz"])
def test_a_text_crossword_is_neither_claimed_nor_declined(format):
    assert FORMATS[format].sniff(Source(PurePath("a.txt"), b"2\n__\n__\nipuz\n")) is None


def test_real_crosswords_are_filled_with_their_own_entries(run, corpus):
    def entries(rows):
        grid = Grid.from_rows(rows)
        return sorted(slot.read(grid.cells) for slot in grid.slots)

    for name, wanted in json.loads((corpus / "crosswords.json").read_bytes()).items():
        result = run(name, (corpus / "crosswords" / name).read_bytes())
        if wanted:
            assert entries(result.details["grid"]) == entries(wanted["solution"]), name
        else:
            assert codes(result) == ["unsupported"], name


@named(
    ("a.ipuz", as_ipuz(["NOGO"], first_label={"cell": 1, "style": {"barred": "R"}})),
    ("named.ipuz", as_ipuz(["NOGO"], first_label={"cell": 1, "style": "bar"}, styles={"bar": {"barred": "RB"}})),
    ("a.jpz", as_jpz(["NOGO"], words="").replace(b'x="2"', b'left-bar="true" x="2"')),
    ("a.xd", b"## Grid\nNOGO\n## Design\n<style>A { bar-left: true }</style>\n.A..\n"),
    ("bare.xd", b"## Grid\nNOGO\n## Design\nO { background: circle }\nA, B {\n bar-left: true;\n}\nABO.\n"),
)
def test_bars_between_letters_are_kept(name, content):
    assert read(name, content)["bars"] == {"right": [[1, 1]]}


@named(
    ("a.puz", as_puz(clues=["Pets", "", "", ""])),
    ("a.ipuz", as_ipuz(clues={"Across:Rows": [["1", "<i>Pets</i>"]]})),
    ("own-number.ipuz", as_ipuz(first_label=7, clues={"Across": [{"number": 7, "clue": "Pets"}]})),
    ("cells.ipuz", as_ipuz(clues={"All": [{"clue": "Pets", "cells": [[1, 1], [2, 1], [3, 1], [4, 1]]}]})),
    ("a.xd", as_xd().replace(b"Pets.", b"{/Pets/}") + b"A1 ^Hint: They purr\n"),
    ("no-break.xd", as_xd().replace(b"s.", b"s").replace(b" ", "\xa0".encode())),
    ("narrow.xd", as_xd().replace(b"s.", b"s").replace(b" ", "\u202f".encode())),
    ("tabs.xd", as_xd().replace(b"s.", b"s").replace(b" ", b"\t")),
    ("a.jpz", as_jpz()),
    ("html.jpz", as_jpz().replace(b">Pets<", b"><b>Pets</b>&nbsp;<")),
)
def test_a_clue_is_kept_under_its_slot(name, content):
    assert read(name, content)["clues"] == {"across": {"1": "Pets"}}


def test_across_lite_text_gives_its_clues_in_order():
    content = as_across_lite(more="<ACROSS>\nPets\nNet\n<DOWN>\nMoo\nBath\n")
    assert read("a.txt", content)["clues"] == {"across": {"1": "Pets", "3": "Net"}, "down": {"1": "Moo", "2": "Bath"}}


def test_a_lone_cell_shifts_the_numbers_but_not_the_clues():
    assert read("a.xd", b"A#NO\n\n\nA1. Nay ~ NO\n")["clues"] == {"across": {"2": "Nay"}}


def test_clues_that_do_not_match_the_slots_get_a_warning(run):
    assert codes(run("a.txt", as_across_lite(more="<ACROSS>\nNet\n"))) == ["clue-count"]


def test_a_clue_with_no_slot_is_kept_in_the_notes():
    assert read("a.ipuz", as_ipuz(clues={"Diagonal": [[1, "Odd"]]}))["notes"] == "Diagonal 1 Odd"


@named(
    ("a.puz", as_puz(extensions={puz.Extensions.Markup: bytes([puz.GridMarkup.Revealed] + [0] * 11)})),
    ("a.ipuz", as_ipuz(first_label={"cell": 1, "value": "C"})),
    ("a.jpz", as_jpz().replace(b'solution="C"', b'solution="C" hint="true"')),
    ("a.xd", b"## Grid\nCATS\nO#U#\nWEB#\n## Start\nC...\n.#.#\n...#\n"),
)
def test_a_given_letter_stays_in_the_grid(name, content):
    assert read(name, content)["grid"] == ["C___", "_#_#", "___#"]


def in_bytes(text, encoding):
    return text.encode(encoding).decode("latin-1")


@pytest.mark.parametrize(("encoding", "options"), [("koi8-r", {"encoding": "koi8-r"}), ("cp1251", {})])
def test_a_puz_may_be_in_a_russian_code_page(run, encoding, options):
    content = as_puz([in_bytes("КОРОВА", encoding)], title=in_bytes("Домашние животные", encoding))
    assert run("a.puz", content, **options).details["grid"] == ["КОРОВА"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_a_western_puz_keeps_its_punctuation(encoding):
    assert read("a.puz", as_puz(title=in_bytes("Café’s", encoding)))["title"] == "Café’s"


def test_a_jpz_is_read_in_the_encoding_that_it_declares():
    text = '<?xml version="1.0" encoding="koi8-r"?>' + as_jpz().decode().replace("Small", "Ёж")
    assert read("a.jpz", text.encode("koi8-r"))["title"] == "Ёж"


def test_signs_for_a_course_leave_a_published_grid_alone(run):
    assert run("a.puz", as_puz(), block="*", free="#").details["grid"] == SOLUTION


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.puz", as_puz(extensions={puz.Extensions.Markup: b"\x80" + b"\0" * 11})),
        ("a.ipuz", as_ipuz(first_label={"cell": 1, "style": {"shapebg": "circle"}})),
        ("a.ipuz", as_ipuz(first_label={"cell": 1, "style": "grey"}, styles={"grey": {"color": "C0C0C0"}})),
        ("a.jpz", as_jpz().replace(b'x="1" y="1" ', b'x="1" y="1" background-shape="circle" ')),
        ("a.xd", as_xd(["cATS", *SOLUTION[1:]], "Special: circle\n")),
        ("a.xd", as_xd() + b"\n## Design\n<style>O { background: circle }</style>\nO...\n....\n....\n"),
        ("a.txt", as_across_lite(["cATS", *SOLUTION[1:]], "<REBUS>\nMARK;\n")),
    ],
    ids=["puz", "ipuz", "shaded", "jpz", "xd", "design", "text"],
)
def test_a_circle_is_kept_through_every_format(name, content):
    document = read(name, content)
    assert document["circles"] == [[1, 1]]
    for format in ("puz", "ipuz"):
        assert read(f"b.{format}", FORMATS[format].write(document))["circles"] == [[1, 1]]


def test_a_clue_may_name_its_cell_by_a_given_letter():
    labels = [[1, 0, {"cell": 0, "value": "T"}, 0], [0, "#", 0, "#"], [0, 0, 0, "#"]]
    assert read("a.ipuz", as_ipuz(puzzle=labels, clues={"Down": [["T-9", "Bath"]]}))["clues"] == {"down": {"2": "Bath"}}


def test_a_clue_with_no_slot_is_kept_with_a_warning(run):
    content = as_ipuz(clues={"Down": [[77, "Lost"]]})
    assert "Lost" in read("a.ipuz", content)["notes"]
    assert codes(run("a.ipuz", content)) == ["stray-clue"]


def test_a_locked_puzzle_is_not_called_damaged_for_its_checksum(run):
    content = b"\0\0" + as_puz(["CATS", "OPUS", "WEBS"], key=1234)[2:]
    assert [each.message for each in run("a.puz", content).diagnostics] == ["the solution is locked with a key"]


@pytest.mark.parametrize(
    ("content", "status"),
    [
        (as_jpz(), "solved"),
        (as_jpz().decode().encode("utf-16"), "solved"),
        (b"<project/>", "skipped"),
        (b"", "skipped"),
    ],
    ids=["utf-8", "utf-16", "other", "empty"],
)
def test_xml_is_known_by_its_content(run, content, status):
    assert run("a.xml", content).status == status
