"""A program that knows only what the statement says passes the hidden tests."""

import html
import re

import pytest

from tests.helpers import crossword, crossword_text

GROUPS = [{"name": "secret", "match": "secret/*", "hidden": True}]
HIDDEN = {
    "usual.json": crossword(block="#", free="_"),
    "own-signs.json": crossword(grid=["000", "0X0", "000"], block="X", free="0"),
    "capitals.json": crossword(grid=["s__", "_#_", "___"], words=["SUN", "SEA", "NUT", "ART"], block="#", free="_"),
    "hyphens.json": crossword(grid=["_" * 11], words=["Jack-o'-lan tern", "merry-go-round"], free="_"),
    "fold.json": crossword(grid=["___", "Е#_", "___"], words=["лёд", "лес", "дым", "сом"], block="#", free="_"),
    "folds-twice.json": crossword(grid=["ё_", "_#"], words=["ёж", "ель", "ел"], block="#", free="_"),
    "own-fold.json": crossword(grid=["_U___"], words=["süß", "kühl"], fold={"Ü": "UE"}, free="_"),
    "no-fill.json": crossword(words=["sun", "sea", "nut", "arc"], block="#", free="_"),
    "lone-cell.json": crossword(grid=["_#__"], words=["a", "up"], block="#", free="_"),
}
# It follows the statement's rules word for word. What differs between statements comes in SAID.
SOLVER = r"""
import re, sys
text = open(SAID["file"], encoding="utf-8").read() if SAID["file"] else sys.stdin.buffer.read().decode()
lines, words = text.removesuffix("\n").split("\n"), []
for label in SAID["layout"]:
    if label == "<grid>":
        cell = "|".join(map(re.escape, [SAID["block"], SAID["free"]])) + "|."
        grid = [row.split(SAID["cells"]) if SAID["cells"] else re.findall(cell, row) for row in lines[:height]]
        del lines[:height]
    elif label == "<words>":
        words = "\n".join(lines).split(SAID["words"])
    elif label in ("<size>", "<number of rows> <number of columns>"):
        height = int(lines.pop(0).split()[0])
    else:
        assert label == "<number of words>"
        lines.pop(0)
sizes = [height, len(grid[0]), len(words), max(map(len, words))]
assert all(size <= most for size, most in zip(sizes, SAID["limits"], strict=True))

cells = {(r, c): cell for r, row in enumerate(grid) for c, cell in enumerate(row) if cell != SAID["block"]}
def run(r, c, down, across):
    return [(r, c), *run(r + down, c + across, down, across)] if (r, c) in cells else []
runs = [run(r, c, d, a) for r, c in cells for d, a in ((0, 1), (1, 0)) if (r - d, c - a) not in cells]
slots = [each for each in runs if len(each) > 1]
slots += [[cell] for cell in cells if not any(cell in slot for slot in slots)]

def fill(known, slots, words):
    if not slots:
        return known
    for n, word in enumerate(words):
        if len(word) == len(slots[0]) and all(known[at] in (SAID["free"], x) for at, x in zip(slots[0], word)):
            if found := fill(known | dict(zip(slots[0], word)), slots[1:], words[:n] + words[n + 1:]):
                return found

found = fill(cells, slots, words)
rows = found and ["".join(found.get((r, c), SAID["printed"]) for c in range(len(grid[0]))) for r in range(height)]
sys.stdout.buffer.write("\n".join(rows or ["impossible"]).encode())
"""


def said_in(page):
    def sign(lead, otherwise=None):
        found = re.search(lead + " ((?:<code>.*?</code>|a space| and then )+)", page)
        names = re.findall("<code>(.*?)</code>|a space", found[1]) if found else []
        return html.unescape("".join(name or " " for name in names)) or otherwise

    heading, layout = re.search(r"Input</h3>\s*<figure><figcaption>(.*?)<.*?>\n(.*?)</pre>", page, re.DOTALL).groups()
    labels = ("number of rows", "number of columns", "number of words", "letters in a word")
    return {
        "file": heading.partition("File ")[2],
        "layout": html.unescape(layout).split("\n"),
        "block": sign("; a block is"),
        "free": sign("a free cell is"),
        "printed": sign("each row. A block is"),
        "cells": sign("between two cells stands"),
        "words": sign("between two words stands", "\n"),
        "limits": [int(re.search(rf"<li>{label}: (\d+)", page)[1]) for label in labels],
    }


def in_a_file(**style):
    return {"way": {"files": {"in.txt": "{rows} {cols}\n{grid}\n{count}\n{words}\n"}, "style": style}}


@pytest.mark.parametrize(
    ("settings", "rows", "answer"),
    [
        ({}, ["...", ".#.", "..."], "E#U"),
        ({"block": "+", "free": "-"}, ["---", "-+-", "---"], "E+U"),
        ({"block": "_"}, ["...", "._.", "..."], "E_U"),
        (in_a_file(block="-1", free="0", cells=" ", words=", "), ["___", "_#_", "___"], "E-1U"),
        (in_a_file(block=" ", free="`", words=" "), ["___", "_#_", "___"], "E U"),
    ],
    ids=["usual", "the course's signs", "a usual sign in another sense", "numbers", "spaces"],
)
def test_a_solver_written_from_the_statement_gets_full_marks(cli, settings, rows, answer):
    cli.write({f"in/secret/{name}": puzzle for name, puzzle in HIDDEN.items()})
    cli.write({"in/open.txt": crossword_text(rows, ["sun", "sea", "nut", "art"])})
    cli.write({"in/batch.yaml": {"groups": GROUPS, "fold": {"Ё": "Е"}} | settings})
    assert cli("publish", "in", "--out", "kit").returncode == 0
    page = cli.read("kit/statement.html")
    assert page.count("a free cell is") == 1
    assert "<code>Ё</code> → <code>Е</code>" in page
    assert cli.read("kit/examples/open/right-answer.txt").split("\n")[1].replace("U", "E") == answer.replace("U", "E")

    cli.write({"mine/main.py": f"SAID = {said_in(page)!r}\n{SOLVER}"})
    done = cli("grade", "in", "mine", "--single", "--programs", "--isolate", "off")
    assert cli.verdicts() == {"mine": " ".join(["correct"] * (len(HIDDEN) + 1))}, done.stdout


def test_a_sign_that_is_also_a_given_letter_is_refused(cli):
    cli.write({"in/a.json": crossword(grid=["S__", "_#_", "___"]), "in/batch.yaml": in_a_file(block="s")})
    done = cli("publish", "in", "--out", "kit")
    assert (done.returncode, "two meanings" in done.stderr) == (2, True)


def test_the_limits_are_the_largest_tests_rounded_up(cli):
    cli.write({"in/a.json": crossword(), "in/secret/b.json": crossword(grid=["_" * 23], words=["z" * 23] * 101)})
    cli.write({"in/c.json": {"kind": "minesweeper", "board": ["." * 40 + "*"], "moves": ["open 1 1"]}})
    cli.write({"in/batch.yaml": {"groups": GROUPS}})
    cli("publish", "in", "--out", "kit")
    page = cli.read("kit/statement.html")
    assert said_in(page)["limits"] == [10, 30, 200, 30]
    assert "<li>number of columns: 50</li>" in page.partition("Minesweeper")[2]
