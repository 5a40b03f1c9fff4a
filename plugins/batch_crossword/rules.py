"""What the statement tells students of crosswords. It describes the form that `feed.py` writes."""

import re
from collections.abc import Iterator, Mapping
from functools import partial

from batch import Exercise, Feed, Job, Malformed, Message, localise, quote
from batch_crossword.feed import LAYOUT, signs_given
from batch_crossword.grid import BLOCK, FREE
from batch_crossword.puzzle import Crossword
from batch_crossword.solve import solve
from batch_crossword.words import Alphabet

_TASK = Message(
    "You are given the grid of a crossword and a list of words. Write a letter into every free cell, so that each "
    "slot holds a word from the list. A slot is a whole run of two or more cells between blocks or edges, read "
    "from left to right or from top to bottom. A cell with no free neighbour is a slot of one letter."
)
_SIZE = Message("one number for a square grid; else the number of rows, a space and the number of columns")
_ROWS = Message("number of rows")
_COLUMNS = Message("number of columns")
_WORDS = Message("number of words")
_WHITE_SPACE = {" ": Message("a space"), "\t": Message("a tab"), "\n": Message("a line end")}


def exercise(job: Job, feed: Feed, style: Mapping[str, str]) -> Exercise:
    """What a program must do with this feed. A feed that has no parts is the puzzle's own file."""
    signs = signs_given(job, style)
    if feed.parts:
        _check_signs(job.puzzle, signs)
    output = Message(
        "Print the filled grid, a line for each row. A block is {block}. Any right fill will do.",
        block=_named(signs[BLOCK]),
    )
    return Exercise(
        name=Message("Crossword"),
        rules=list(_rules(job, feed)),
        input=list(_letters(job.puzzle)),
        output=[output, Message("If the grid cannot be filled, print `impossible`.")],
        parts=_parts(job, style),
        layout=LAYOUT,
        limits=_limits(job.puzzle),
        answer=partial(_answer, job, signs[BLOCK]),
    )


def _check_signs(puzzle: Crossword, signs: Mapping[str, str]) -> None:
    """Raise `Malformed` if a sign for a cell is also the other sign, or a given letter."""
    given = set(puzzle.grid.cells) - {BLOCK, FREE}
    cells = [*(sign.upper() for sign in signs.values()), *given]
    if twice := [cell for cell in cells if cells.count(cell) > 1]:
        message = Message("in a program's input, {sign} would have two meanings", sign=quote(twice[0]))
        hint = Message("choose other signs for `block` and `free` in the `style` of the way")
        raise Malformed(message, code="unsupported", help=hint)


def _rules(job: Job, feed: Feed) -> Iterator[str]:
    puzzle: Crossword = job.puzzle
    yield _TASK
    yield Message(
        "A word may be used as many times as it is listed. Words may be left over. Letter case does not matter."
    )
    # Only the assignment's folds hold for every test. Those of one puzzle would mislead on the others.
    if folds := Alphabet((job.context.options["fold"] or {}).items()).folds:
        pairs = ", ".join(f"`{old}` → `{new}`" for old, new in folds)
        yield Message("Some letters are written as others: {pairs}.", pairs=pairs)
    if set(puzzle.grid.cells) - {BLOCK, FREE}:
        yield Message("Some cells may hold a letter already, which must stay.")
    if puzzle.grid.bars:
        yield Message(
            "Some grids have bars, at which a slot ends too. In a file, `bars` lists the cells that have a bar at "
            "their `right` or `below` them, each by its row and column, counted from 1."
        )
    if puzzle.unpinned_theme and not feed.parts:
        yield Message("Where a crossword has a theme, each of its words must be in the fill.")
    if puzzle.words.no_near_repeats:
        yield Message("No word of four letters or more may begin another that is at most three letters longer.")


def _letters(puzzle: Crossword) -> Iterator[str]:
    letters = set(puzzle.grid.cells).union(*puzzle.words.counts)
    if not all(map(str.isascii, letters)):
        yield Message("Words may have letters other than A to Z, which in UTF-8 take more than one byte each.")
    if any(len(puzzle.alphabet.spell(letter)) > 1 for letter in letters):
        yield Message("A letter may be followed by combining marks, such as an accent. Together they take one cell.")
    if any(map(str.isdigit, letters)):
        yield Message("Words may have digits, which count as letters.")


def _parts(job: Job, style: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    return {
        "size": (Message("size"), _SIZE),
        "rows": (_ROWS, ""),
        "cols": (_COLUMNS, ""),
        "grid": (Message("grid"), _grid(signs_given(job, style), style.get("cells", ""))),
        "count": (_WORDS, ""),
        "words": (Message("words"), _words(style.get("words", "\n"))),
        "file": (Message("the crossword's file"), _file(signs_given(job, {}))),
    }


def _grid(signs: Mapping[str, str], between: str) -> str:
    grid = Message(
        "a line for each row; a block is {block}, and a free cell is {free}",
        block=_named(signs[BLOCK]),
        free=_named(signs[FREE]),
    )
    if not between:
        return grid
    return Message("{grid}; between two cells stands {between}", grid=grid, between=_named(between))


def _words(between: str) -> str:
    layout = Message("one on each line; unless their number is given, read them until the input ends")
    if between != "\n":
        layout = Message("between two words stands {between}", between=_named(between))
    return Message(
        "{layout}. Use each word as it is: it has no spaces, hyphens or apostrophes, and no letter needs "
        "replacing. The letters of a test are either all small or all capital",
        layout=layout,
    )


def _file(signs: Mapping[str, str]) -> str:
    return Message(
        "as your teacher saved it; see the examples. A block is {block}, and a free cell is {free}, unless the file "
        "names other signs under `block` and `free`. Where they are not so named, `#` is a block too, and `_` and "
        "`.` are free cells. Spaces, hyphens and apostrophes in a word take no cell. Under `fold`, a file may list "
        "letters that are written as others",
        block=_named(signs[BLOCK]),
        free=_named(signs[FREE]),
    )


def _named(sign: str) -> str:
    """The sign as Markdown. White space cannot be seen, so it is put into words."""
    names = [_WHITE_SPACE.get(piece) or _as_code(piece) for piece in re.findall(r"[ \t\n]|[^ \t\n]+", sign)]
    named = names[0] if names else Message("nothing")
    for name in names[1:]:
        named = Message("{first} and then {second}", first=named, second=name)
    return named


def _as_code(text: str) -> str:
    fence = "`" * (text.count("`") + 1)
    return f"{fence} {text} {fence}"


def _limits(puzzle: Crossword) -> dict[str, int]:
    return {
        _ROWS: puzzle.grid.height,
        _COLUMNS: puzzle.grid.width,
        _WORDS: sum(puzzle.words.counts.values()),
        Message("letters in a word"): max(map(len, puzzle.words.counts), default=0),
    }


def _answer(job: Job, block: str) -> str | None:
    outcome = solve(job)
    if outcome.status == "unsolvable":
        return localise(Message("impossible")) + "\n"
    if outcome.status != "solved":
        return None
    return "".join(row.replace(BLOCK, block) + "\n" for row in outcome.details["grid"])
