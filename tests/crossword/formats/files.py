"""A small crossword in each published format, written without the product."""

import json
from pathlib import PurePath

import puz

from batch import Source
from batch_crossword.formats import batch_formats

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


def as_jpz(rows=SOLUTION, words='<word id="1" x="1-4" y="1"/>'):
    def cell(x, y, letter):
        return f'<cell x="{x}" y="{y}" ' + ('type="block"/>' if letter == "#" else f'solution="{letter}"/>')

    cells = "".join(cell(x, y, letter) for y, row in enumerate(rows, 1) for x, letter in enumerate(row, 1))
    return (
        '<crossword-compiler xmlns="urn:any"><rectangular-puzzle><metadata><title>Small</title></metadata><crossword>'
        f'<grid width="{len(rows[0])}" height="{len(rows)}">{cells}</grid>{words if rows == SOLUTION else ""}'
        '<clues><clue word="1" number="1">Pets</clue></clues></crossword></rectangular-puzzle></crossword-compiler>'
    ).encode()


def as_across_lite(rows=SOLUTION, more=""):
    grid = "\n".join(rows).replace("#", ".")
    return f"<ACROSS PUZZLE>\n<TITLE>\n\tSmall\n<SIZE>\n\t{len(rows[0])}x{len(rows)}\n<GRID>\n{grid}\n{more}".encode()


WRITERS = {"puz": as_puz, "ipuz": as_ipuz, "xd": as_xd, "jpz": as_jpz, "txt": as_across_lite}


def read(name, content):
    """The document of a published file."""
    path = PurePath(name)
    format = FORMATS["across-lite" if path.suffix == ".txt" else path.suffix[1:]]
    return format.read(Source(path, content if isinstance(content, bytes) else content.encode()))
