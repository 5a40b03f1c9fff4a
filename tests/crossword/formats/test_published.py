"""Crosswords in `.puz`, `.ipuz` and `.xd`."""

import json
from pathlib import PurePath

import puz
import pytest

from batch import Source
from batch.testing import check_format
from batch_crossword.formats import batch_formats
from batch_crossword.grid import Grid
from tests.helpers import codes
from tests.mutations import mutations

FORMATS = {format.name: format for format in batch_formats()}
# Not square, so that no other fill is its mirror image.
SOLUTION = ["CATS", "O#U#", "WEB#"]


def as_puz(rows=SOLUTION, *, block=".", rebus=None, key=None, **fields):
    puzzle = puz.Puzzle()
    puzzle.height, puzzle.width, puzzle.title = len(rows), len(rows[0]), "Small"
    puzzle.solution = "".join(rows).replace("#", block)
    puzzle.fill = "".join(cell if cell == block else "-" for cell in puzzle.solution)
    vars(puzzle).update(fields)
    if rebus:
        puzzle.rebus().add_rebus_squares(0, rebus)
    if key:
        puzzle.lock_solution(key)
    return puzzle.tobytes()


def as_ipuz(rows=SOLUTION, *, first=None, first_label=1, **fields):
    solution = [list(row) for row in rows]
    labels = [["#" if cell == "#" else 0 for cell in row] for row in rows]
    solution[0][0], labels[0][0] = solution[0][0] if first is None else first, first_label
    puzzle = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "title": "Small",
        "dimensions": {"width": len(rows[0]), "height": len(rows)},
        "puzzle": labels,
        "solution": solution,
    }
    return json.dumps(puzzle | fields, indent=1).encode()


def as_xd(rows=SOLUTION, header=""):
    return "\n".join([f"Title: Small\n{header}\n", *rows, "\n\nA1. Pets. ~ CATS\n"]).encode()


WRITERS = {"puz": as_puz, "ipuz": as_ipuz, "xd": as_xd}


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
    ("barred.ipuz", as_ipuz(first_label={"cell": 1, "style": {"barred": "R"}})),
    ("named-bar.ipuz", as_ipuz(first_label={"cell": 1, "style": "bar"}, styles={"bar": {"barred": "B"}})),
    ("sudoku.ipuz", as_ipuz(kind=["http://ipuz.org/sudoku#1"])),
    ("no-solution.xd", as_xd(["...", ".#."])),
    ("all-dots.xd", as_xd(["...", "..."])),
    ("gap.xd", as_xd(["C.TS", "O#U#"])),
    ("barred.xd", b"## Grid\nAB\nCD\n## Design\n<style>A { bar-left: true }</style>\n.A\n..\n"),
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
def test_damage_gives_only_clean_results(run, format):
    for data in mutations(WRITERS[format](), count=300, seed=1):
        assert run(f"a.{format}", data).status in ("solved", "malformed"), data


@pytest.mark.parametrize("format", WRITERS)
def test_the_format_conforms(tmp_path, format):
    sample = tmp_path / f"a.{format}"
    sample.write_bytes(WRITERS[format]())
    check_format(FORMATS[format], [sample])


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
