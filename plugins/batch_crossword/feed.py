"""Writes a crossword as the coursework gives it to a student's program."""

from collections import Counter
from collections.abc import Iterable

from batch import Feed, Job
from batch_crossword.puzzle import Crossword
from batch_crossword.words import capitals


def feed(job: Job, format: str, text: str) -> Feed:
    """A text file stands as it is, unless some of its words are in another file."""
    puzzle: Crossword = job.puzzle
    grid = puzzle.grid
    size = str(grid.height) if grid.height == grid.width else f"{grid.height} {grid.width}"
    rows, words = grid.rows(grid.cells), list(Counter(puzzle.words.counts).elements())
    # A beginner's program compares letters as they are, so the given ones and the words must be in one case.
    in_case = str if is_typed_in_capitals(job) else in_lower_case
    is_whole = format == "text" and "words" in job.document and puzzle.words.counts == puzzle.listed
    return Feed(
        text=text.removesuffix("\n") + "\n" if is_whole else in_case(_lines([size, *rows, *words])),
        dialog=in_case(_lines([size, *rows, str(len(words)), *words])),
    )


def is_typed_in_capitals(job: Job) -> bool:
    typed = job.document.data.get("words", "")
    return (typed if isinstance(typed, str) else "".join(map(str, typed))).isupper()


def in_lower_case(text: str) -> str:
    """Lower case, but for a letter such as İ, which would not come back as itself."""
    return text.translate({ord(char): char.lower() for char in set(text) if capitals(char.lower(), {}) == char})


def _lines(lines: Iterable[str]) -> str:
    return "\n".join(lines) + "\n"
