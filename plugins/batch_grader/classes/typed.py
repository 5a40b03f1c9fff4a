"""Splits what a student typed into a course system's editor into an answer for each puzzle."""

from collections.abc import Iterator
from dataclasses import replace

from batch_grader.classes.matching import Matcher
from batch_grader.classes.uploads import Upload

_LONGEST_HEADING = 200


def typed_answers(page: Upload, text: str, matcher: Matcher) -> Iterator[Upload]:
    """The text under each line that names a puzzle. With no such line, or with only one puzzle, the whole text."""
    sections: dict[str, list[str]] = {"": []}
    lines = sections[""]
    for line in text.split("\n"):
        heading = line.strip(" :.)")
        # A line that repeats its heading is part of the answer: the puzzle `cat` may have the row CAT.
        is_heading = len(heading) < _LONGEST_HEADING and matcher.is_puzzle_name(heading) and len(matcher.puzzles) > 1
        if is_heading and heading.casefold() not in sections:
            lines = sections[heading.casefold()] = []
        else:
            lines.append(line)
    for heading, lines in sections.items():
        if any(map(str.strip, lines)) and (heading or len(sections) == 1):
            typed = "\n".join(lines).encode()
            yield replace(page, disk=None, member=None, heading=heading, typed=typed, is_untitled=not heading)
