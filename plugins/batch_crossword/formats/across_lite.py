"""Across Lite's `.puz`, which puzpy parses and writes, checksums included."""

import struct
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import puz

from batch import Malformed, Message, Source
from batch_crossword.formats import publishing
from batch_crossword.formats.published import ABOUT, Published, bad_file, check_not_empty, clued_slots, no_solution
from batch_crossword.grid import BLOCK
from batch_crossword.words import is_word

# A diagramless puzzle writes its blocks as colons.
_BLOCKS = ".:"
_NO_LETTER = "- \0"
_MAX_SIDE = 255
_MARKS, _GIVEN, _CIRCLED = puz.Extensions.Markup, puz.GridMarkup.Revealed, puz.GridMarkup.Circled
_FEWEST_TO_GUESS = 8

_USE_IPUZ = Message("write .ipuz")
_DAMAGE = {
    "global checksum does not match": Message("global checksum does not match"),
    "header checksum does not match": Message("header checksum does not match"),
    "magic checksum does not match": Message("magic checksum does not match"),
}


def read(source: Source) -> dict[str, object]:
    check_not_empty(source.data)
    puzzle, rebuses = _load(source.data)
    if puzzle.solution_state == puz.SolutionState.NotProvided or _is_placeholder(puzzle.solution):
        raise no_solution()
    texts = [puzzle.solution, *(getattr(puzzle, key) for key in ABOUT), *puzzle.clues, *rebuses.values()]
    solution, *texts = texts if puzzle.encoding == puz.ENCODING_UTF8 else _recoded(texts, source)
    if len(solution) != puzzle.width * puzzle.height:
        raise bad_file(Message("the solution does not have one letter for each cell"))
    about, clues = texts[: len(ABOUT)], texts[len(ABOUT) :][: len(puzzle.clues)]
    rebuses = dict(zip(rebuses, texts[len(about) + len(clues) :], strict=True))
    cells = [_cell(letter, rebuses.get(index)) for index, letter in enumerate(solution)]
    marks = {divmod(at, puzzle.width or 1): mark for at, mark in enumerate(puzzle.extensions.get(_MARKS, b""))}
    crossword = Published(
        [cells[start : start + puzzle.width] for start in range(0, len(cells), puzzle.width)],
        given={place for place, mark in marks.items() if mark & _GIVEN},
        circles={place for place, mark in marks.items() if mark & _CIRCLED},
        about=dict(zip(ABOUT, about, strict=True)),
    )
    crossword.add_clues(clued_slots(crossword.grid), clues, source)
    return crossword.document(source)


def write(document: Mapping[str, Any]) -> bytes:
    grid, fill, circles, clues, about = publishing.solved(document, ".puz")
    if grid.bars:
        raise publishing.cannot_hold(".puz", Message("bars"), _USE_IPUZ)
    if max(grid.height, grid.width) > _MAX_SIDE:
        raise publishing.cannot_hold(".puz", Message("a grid of over {limit} cells a side", limit=_MAX_SIDE), _USE_IPUZ)
    texts = ["".join(fill).replace(BLOCK, _BLOCKS[0]), *(about.get(key, "") for key in ABOUT)]
    texts += [clues.get(slot, "") for slot in clued_slots(grid)]
    version, (solution, *texts) = _encoded([text.replace("\0", "") for text in texts])
    puzzle = puz.Puzzle(version)
    if len(puzzle.encode(solution)) != len(fill):
        raise publishing.cannot_hold(".puz", Message("these letters in its cells"), _USE_IPUZ)
    puzzle.height, puzzle.width, puzzle.solution, puzzle.clues = grid.height, grid.width, solution, texts[len(ABOUT) :]
    for key, text in zip(ABOUT, texts, strict=False):
        setattr(puzzle, key, text)
    marks = bytes(_GIVEN * is_word(cell) | _CIRCLED * (at in circles) for at, cell in enumerate(grid.cells))
    puzzle.fill = "".join(c if mark & _GIVEN or c in _BLOCKS else "-" for c, mark in zip(solution, marks, strict=True))
    if any(marks):
        puzzle.extensions[_MARKS] = marks
    return bytes(puzzle.tobytes())


def omits(document: Mapping[str, Any]) -> list[str]:
    return publishing.omits(document, lone_clues=False)


def _load(data: bytes) -> tuple[Any, dict[int, str]]:
    """The puzzle, and the text of each rebus by the index of its cell."""
    if puz.ACROSSDOWN not in data:
        raise bad_file(Message("this is not a .puz file: it lacks the mark ACROSS&DOWN"))
    puzzle = puz.Puzzle()
    try:
        puzzle.load(data)
        rebus = puzzle.rebus()
        rebuses = {index: rebus.solutions.get(key - 1, "") for index, key in enumerate(rebus.table) if key}
    except puz.PuzzleFormatError as error:
        _refuse_locked(puzzle)  # programs that lock a solution differ in what they then sum
        message = Message(
            "the file is damaged or cut short: {problem}", problem=_DAMAGE.get(error.message, error.message)
        )
        raise bad_file(message) from error
    except (ValueError, IndexError, struct.error) as error:
        # puzpy parses before it tests the checksums, so damage can surface as any of these.
        raise bad_file(Message("the file is damaged or cut short")) from error
    _refuse_locked(puzzle)
    return puzzle, rebuses


def _refuse_locked(puzzle: Any) -> None:
    if puzzle.is_solution_locked():
        hint = Message("unlock it in a crossword program with the publisher's four-digit key, and save it")
        raise Malformed(Message("the solution is locked with a key"), code="unsupported", help=hint)


def _recoded(texts: list[str], source: Source) -> list[str]:
    """puzpy reads version 1 as Latin-1, but programs write it in their machine's code page, or in UTF-8."""
    parts = [text.encode(puz.ENCODING) for text in texts]
    whole = b"".join(parts)
    foreign = sum(byte > 127 for byte in whole)
    if source.encoding or foreign >= max(_FEWEST_TO_GUESS, sum(map(str.isalpha, "".join(texts))) / 2):
        joined = b"\1".join(part.replace(b"\0", b" ").replace(b"\1", b" ") for part in [b"", *parts, b""])
        decoded = Source(source.path, joined, encoding=source.encoding, report=source.report).text.split("\1")[1:-1]
        if len(decoded) == len(texts):
            return decoded
    return [_western(parts[0], "cp1252"), *(_western(part, "utf-8", "cp1252") for part in parts[1:])]


def _western(data: bytes, *encodings: str) -> str:
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    return data.decode(puz.ENCODING)


def _encoded(texts: list[str]) -> tuple[str, list[str]]:
    """The oldest version that can hold the texts, since more programs open it, and the texts as puzpy takes them."""
    try:
        return "1.3", [text.encode("cp1252").decode(puz.ENCODING) for text in texts]
    except UnicodeEncodeError:
        return "2.0", texts


def _is_placeholder(solution: str) -> bool:
    """The format must hold some solution, so contest puzzles are sent out with an X in every cell."""
    return set(solution) <= set(_BLOCKS + "X")


def _cell(letter: str, rebus: str | None) -> str | None:
    if letter in _BLOCKS:
        return None
    if rebus and any(map(str.isalnum, rebus)):
        return rebus
    return letter.strip(_NO_LETTER)
