"""Writes a crossword as the coursework gives it to a student's program."""

from collections import Counter
from collections.abc import Iterable

from batch import Feed, Job, Malformed, Message
from batch_crossword.grid import BLOCK, FREE
from batch_crossword.puzzle import Crossword
from batch_crossword.words import capitals


def feed(job: Job, format: str, text: str) -> Feed:
    """A text file stands as it is, unless some of its words are in another file."""
    puzzle: Crossword = job.puzzle
    grid = puzzle.grid
    if grid.bars:
        message = Message("a program cannot be given this crossword, since the text format has no bars")
        raise Malformed(message, code="unsupported", help=Message("give programs the file itself, with --feed file"))
    # A beginner's program compares letters as they are, so the given ones and the words must be in one case.
    in_case = str if is_typed_in_capitals(job) else in_lower_case
    size = str(grid.height) if grid.height == grid.width else f"{grid.height} {grid.width}"
    rows = in_case(puzzle.alphabet.spell(_lines(grid.rows(grid.cells)))).translate(_signs(job, format))
    listed = list(Counter(puzzle.words.counts).elements())
    words = in_case(puzzle.alphabet.spell(_lines(listed)))
    in_a_line = " ".join(words.split())
    spaced = _lines(map(" ".join, rows.splitlines()))
    is_whole = format == "text" and "words" in job.document and puzzle.words.counts == puzzle.listed
    return Feed(
        text=text.removesuffix("\n") + "\n" if is_whole else f"{size}\n{rows}{words}",
        dialog=f"{size}\n{rows}{len(listed)}\n{words}",
        other_dialogs=(
            f"{size}\n{rows}{in_a_line}\n",
            f"{size}\n{rows}{len(listed)}\n{in_a_line}\n",
            f"{size}\n{rows}{in_a_line.replace(' ', ',')}\n",
            f"{grid.height}\n{grid.width}\n{rows}{len(listed)}\n{words}",
            f"{size}\n{spaced}{len(listed)}\n{words}",
            f"{size}\n{spaced}{words}\n",
            f"{size} {len(listed)}\n{rows}{words}",
            f"{size}\n{len(listed)}\n{rows}{words}",
            f"{grid.height} {grid.width}\n{rows}{len(listed)}\n{words}",
            f"{len(listed)}\n{words}{size}\n{rows}",
            f"{size}\n{rows}\n{words}\n",
            f"{rows}\n{words}\n",
        ),
        splits=((f"{size}\n{rows}", words), (rows, words), (f"{size}\n{rows}", f"{len(listed)}\n{words}")),
    )


def _signs(job: Job, format: str) -> dict[int, str]:
    """From the usual signs to those that the course's programs expect."""
    block, free = job.puzzle.signs.block, job.puzzle.signs.free
    if format == "text" and (block, free) == (BLOCK, FREE) and "." in "".join(job.document.data["grid"]):
        free = "."
    return {ord(BLOCK): block or BLOCK, ord(FREE): free if len(free) == 1 else FREE}


def is_typed_in_capitals(job: Job) -> bool:
    typed = job.document.data.get("words", "")
    return (typed if isinstance(typed, str) else "".join(map(str, typed))).isupper()


def in_lower_case(text: str) -> str:
    """Lower case, but for a letter such as İ, which would not come back as itself."""
    return text.translate({ord(char): char.lower() for char in set(text) if capitals(char.lower()) == char})


def _lines(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
