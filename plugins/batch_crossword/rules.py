"""What the statement tells students of crosswords."""

from collections.abc import Mapping

from batch import Exercise, Feed, Job, Message
from batch_crossword.feed import LAYOUT, signs_given
from batch_crossword.grid import BLOCK, FREE, MAX_SIDE
from batch_crossword.puzzle import Crossword

_RULES = (
    Message(
        "You are given the grid of a crossword and a list of words. Write a letter into every free cell, so that each "
        "slot holds a word from the list. A slot is a whole run of two or more cells between blocks or edges, read "
        "from left to right or from top to bottom. A cell with no free neighbour is a slot of one letter."
    ),
    Message("A word may be used as many times as it is listed. Words may be left over. Letter case does not matter."),
)


def exercise(job: Job, feed: Feed, style: Mapping[str, str]) -> Exercise:
    puzzle: Crossword = job.puzzle
    signs, rules, input = (
        signs_given(job, style),
        list(_RULES),
        [Message("No side of a grid is longer than {most}.", most=MAX_SIDE)],
    )
    if set(puzzle.grid.cells) - {BLOCK, FREE}:
        rules.append(Message("Some cells may hold a letter already, which must stay."))
    if puzzle.unpinned_theme:
        rules.append(Message("Where a crossword has a theme, each of its words must be in the fill."))
    if puzzle.words.no_near_repeats:
        rules.append(Message("No word of four letters or more may begin another that is at most three letters longer."))
    if not feed.parts["words"].isascii():
        input.append(Message("Words may have letters other than A to Z, which in UTF-8 take more than one byte each."))
    grid = Message(
        "a line for each row; `{block}` is a block, and `{free}` a free cell", block=signs[BLOCK], free=signs[FREE]
    )
    if style.get("cells"):
        grid = Message("{grid}; `{between}` stands between cells", grid=grid, between=style["cells"])
    words = Message("one on each line; where their number is not given, they go on to the end of the input")
    if style.get("words", "\n") != "\n":
        words = Message("with `{between}` between them", between=style["words"])
    parts = {
        "size": (
            Message("size"),
            Message("one number for a square grid; else the number of rows, a space and the number of columns"),
        ),
        "rows": (Message("number of rows"), ""),
        "cols": (Message("number of columns"), ""),
        "grid": (Message("grid"), grid),
        "count": (Message("number of words"), ""),
        "words": (Message("words"), words),
    }
    output = [
        Message(
            "Print the filled grid, a line for each row, with `{block}` for a block. Any right fill will do.",
            block=signs[BLOCK],
        ),
        Message("If the grid cannot be filled, print `impossible`."),
    ]
    return Exercise(name=Message("Crossword"), rules=rules, input=input, output=output, parts=parts, layout=LAYOUT)
