"""`print.html`: each puzzle on a sheet of its own, and then the keys. It has no script, and knows no puzzle."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import PurePosixPath

from jinja2 import Environment, PackageLoader, StrictUndefined

from batch import Message, Output, Picture, Result, Run, localise, printable, reader_language
from batch_reporters.handouts.layout import Layout, key_width, lay_out, rows_of

_MOST_NAMED = 20
# The soft hyphen and the joiners cannot be seen, but belong to the spelling of a clue.
_SHAPING = "\u00ad\u200c\u200d"
_WORDS = {
    "title": Message("Handouts"),
    "name": Message("Name"),
    "keys": Message("Keys"),
    "no_solution": Message("There is no solution."),
}


@dataclass(frozen=True)
class Handout:
    number: int
    result: Result
    puzzle: Picture
    student: str | None

    @property
    def title(self) -> str:
        return self.result.title or self.puzzle.title or PurePosixPath(self.result.path).stem

    @property
    def source(self) -> str:
        """What ties a sheet to its key. A student's folder would only repeat their name."""
        path = self.result.path.partition("/")[2] if self.student else self.result.path
        return localise(Message("Sheet {number}: {path}", number=self.number, path=path))

    @property
    def small_print(self) -> str:
        return " · ".join([self.source, *self.puzzle.facts.values()])

    @property
    def layout(self) -> Layout:
        return lay_out(self.puzzle, self.title, self.small_print)

    @cached_property
    def key(self) -> Picture | None:
        """The answer, as it stands after its last frame."""
        if not (picture := self.result.picture) or self.result.status != "solved":
            return None
        changes = {index: tile for frame in picture.frames for index, tile in frame.changes.items()}
        tiles = [changes.get(index, tile) for index, tile in enumerate(picture.tiles)]
        return replace(picture, tiles=tiles, numbered=self.puzzle.numbered)


def run(run: Run, output: Output) -> None:
    if not any(map(_puzzle, run.results)):
        run.warn(Message("print.html was not written: the puzzles have errors, or are not for solving on paper"))
        return
    pages = Environment(
        loader=PackageLoader(__name__, ""), autoescape=True, trim_blocks=True, undefined=StrictUndefined
    )
    pages.filters["text"] = _text
    pages.globals |= {"rows_of": rows_of, "key_width": key_width, "grid_label": _grid_label, "text_share": _text_share}
    page = pages.get_template("print.html").generate(
        language=reader_language(), words=_WORDS, handouts=partial(_handouts, run), advice=_advice(run)
    )
    output.write("print.html", page)


def _handouts(run: Run) -> Iterator[Handout]:
    """One at a time, since a run may have more results than memory would hold."""
    students = run.options.get("students") or {}
    printed = ((result, puzzle) for result in run.results if (puzzle := _puzzle(result)))
    for number, (result, puzzle) in enumerate(printed, 1):
        yield Handout(number, result, puzzle, students.get(result.path.partition("/")[0]))


def _puzzle(result: Result) -> Picture | None:
    """A puzzle that failed is not handed out, unless it is expected to have no solution."""
    puzzle = result.picture.puzzle if result.picture and result.passed else None
    return puzzle if puzzle and puzzle.tiles and result.status in ("solved", "unsolvable") else None


def _advice(run: Run) -> Iterator[Message]:
    """What is shown on the screen, and not on paper."""
    is_printed = {result.path: bool(_puzzle(result)) for result in run.results if result.status != "skipped"}
    left_out = [path for path in is_printed if not is_printed[path]]
    yield Message.counted(
        "{count:,} handout, and then the keys. Print it from the browser, on A4 or Letter.",
        "{count:,} handouts, and then the keys. Print them from the browser, on A4 or Letter.",
        len(is_printed) - len(left_out),
    )
    if left_out:
        paths = ", ".join([*left_out[:_MOST_NAMED], *["…"] * (len(left_out) > _MOST_NAMED)])
        yield Message("Left out, since they failed or are not solved on paper: {paths}", paths=paths)


def _grid_label(picture: Picture) -> str:
    return localise(Message("A grid, {rows} by {columns}.", rows=rows_of(picture), columns=picture.columns))


def _text_share(text: str) -> float:
    """The size of a tile's text, as a share of its side."""
    letters = sum(not unicodedata.category(char).startswith("M") for char in text)
    return min(0.56, 1.3 / max(1, letters))


def _text(text: str) -> str:
    line = " ".join(localise(text).split())
    return "".join(char if char in _SHAPING else printable(char) for char in line)
