"""The ways in which programs take a puzzle, and the order in which they are worth trying."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Literal, NamedTuple

from batch._api.feed import Feed
from batch._programs.sources import Clues

Io = Literal["stdin", "dialog", "name", "argument", "files"]
INPUT_FILE, OUTPUT_FILE = "input.txt", "output.txt"

_MAX_FILES, _MAX_PAIRED_FILES = 4, 3
_SECOND_FILE = "input2.txt"
_FOR_THE_ANSWER = re.compile(r"(?i)(?:out|res|rez|ans|sol|otvet|вы[вх]од|рез|реш|ответ)[^/\\]*$")
_MENU = ("1", "2", "")  # the last is for "press Enter to begin"
_LATER_CHOICES = {"1": "2\n3\n4", "2": "3\n4\n5"}  # for a menu such as "1 load, 2 solve, 3 show, 4 quit"


@dataclass(frozen=True, kw_only=True)
class Way:
    """How a program takes its puzzle."""

    io: Io = "stdin"
    encoding: str = "utf-8"
    typed: str | None = None
    """It comes first, for a menu."""
    then: str | None = None
    """It is typed after the puzzle: a word that ends the list, or further choices of a menu."""
    file: str = INPUT_FILE
    by_hand: bool = False
    """Standard input comes as a person gives it: a line at a time, with an empty line at the end."""
    other_dialog: int | None = None
    """The number of one of the feed's other dialogs."""
    is_counted: bool = False
    """Its file holds what the dialog would, such as the number of words."""
    second_file: str | None = None
    split: int = 0
    """With a second file, the number of one of the feed's splits."""

    @property
    def is_ascii(self) -> bool:
        """Whether what is typed around the puzzle is the same in any encoding."""
        return f"{self.typed}{self.then}".isascii()

    @property
    def is_typed(self) -> bool:
        """Whether the puzzle, or its file's name, comes on standard input."""
        return self.io in ("stdin", "dialog", "name")

    def live(self) -> "Way":
        """What is left of this way in a game, which can only be played on standard input."""
        return Way(typed=self.typed, by_hand=self.by_hand) if self.io == "stdin" else Way()

    def files(self, feed: Feed) -> dict[str, str]:
        """The name and the text of each file that holds the puzzle."""
        if self.io in ("stdin", "dialog"):
            return {}
        if self.second_file and feed.splits[self.split :]:
            return dict(zip((self.file, self.second_file), feed.splits[self.split], strict=True))
        return {self.file: self.given(feed)}

    def given(self, feed: Feed) -> str:
        """The puzzle as the program gets it."""
        if self.other_dialog is not None and feed.other_dialogs[self.other_dialog :]:
            return feed.other_dialogs[self.other_dialog]
        return feed.dialog if (self.io == "dialog" or self.is_counted) and feed.dialog is not None else feed.text


class Candidates(NamedTuple):
    """The `rare` ways are only for a program that asks questions."""

    usual: Sequence[Way]
    menus: Sequence[Way]
    rare: Sequence[Way]


def candidates(feeds: Collection[Feed], clues: Clues, io: Io | None, typed: str | None) -> Candidates:
    """`io` and `typed` are the teacher's choices, if any."""
    has_dialog = io == "dialog" or any(feed.dialog is not None for feed in feeds)
    files = [name for name in clues.files if name not in (INPUT_FILE, OUTPUT_FILE)][:_MAX_FILES]
    plain = [Way(), *[Way(io="dialog")] * has_dialog, Way(io="files"), Way(io="name"), Way(io="argument")]
    plain += [Way(by_hand=True), *(Way(by_hand=True, then=word) for word in clues.end_words)]
    plain += [Way(io="files", file=name) for name in files]
    counted = [replace(way, is_counted=True) for way in plain if has_dialog and way.io not in ("stdin", "dialog")]
    splits = range(max(len(feed.splits) for feed in feeds))
    plain += [Way(io="files", file=a, second_file=b, split=each) for each in splits for a, b in _pairs(clues)]
    plain += [Way(io="argument", second_file=_SECOND_FILE, split=each) for each in splits[:2]]
    dialogs = [Way(io="dialog", other_dialog=each) for each in range(max(len(feed.other_dialogs) for feed in feeds))]
    dialogs += [Way(io="name", second_file=_SECOND_FILE, split=each) for each in splits]
    plain, counted, dialogs = ([way for way in ways if io in (None, way.io)] for ways in (plain, counted, dialogs))
    behind_menu = [way for way in plain if way.io != "argument" or io]
    menu = _MENU if typed is None else ()
    rare = [replace(way, typed=choice) for choice in (typed, *menu[:2]) for way in dialogs]
    rare += [replace(way, typed=choice) for choice in menu[:2] for way in counted if way.io != "argument"]
    rare += [
        replace(way, typed=choice, then=_LATER_CHOICES[choice])
        for choice in _LATER_CHOICES
        for way in behind_menu
        if typed in (None, choice) and way.io != "stdin"
    ]
    rare += [replace(way, typed=choice) for choice in clues.choices if typed is None for way in behind_menu]
    return Candidates(
        usual=[replace(way, typed=typed) for way in plain + counted],
        menus=[replace(way, typed=choice) for choice in menu for way in behind_menu],
        rare=rare,
    )


def _pairs(clues: Clues) -> list[tuple[str, str]]:
    """Each two files that a source names, and does not seem to write."""
    read = [name for name in clues.files if not _FOR_THE_ANSWER.search(name)]
    return list(permutations(read[:_MAX_PAIRED_FILES], 2))
