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
_TWO_MENUS = ("1\n1", "1\n2", "2\n1", "2\n2")
_PAUSES = "\n" * 200  # for "press Enter" at each step of the search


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
    """With a second file, or something `between`, the number of one of the feed's splits."""
    between: str | None = None
    """It is typed between the parts of a split, for a menu with an item for each."""
    flag: str | None = None
    """The argument before the file's name."""
    further: tuple[str, ...] = ()
    """The arguments after it."""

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

    def arguments(self, feed: Feed) -> list[str]:
        return [*filter(None, [self.flag]), *self.files(feed), *self.further] if self.io == "argument" else []

    def given(self, feed: Feed) -> str:
        """The puzzle as the program gets it."""
        if self.between and feed.splits[self.split :]:
            return f"{self.between}\n".join(feed.splits[self.split]) + "\n"
        if self.other_dialog is not None and feed.other_dialogs[self.other_dialog :]:
            return feed.other_dialogs[self.other_dialog]
        return feed.dialog if (self.io == "dialog" or self.is_counted) and feed.dialog is not None else feed.text


class Candidates(NamedTuple):
    """The `rare` ways are only for a program that asks questions, and the `rare_menus` for one that offers a choice.

    `replies` are for the questions that follow the puzzle, and `forms` is the number of the feeds' other dialogs.
    """

    usual: Sequence[Way]
    menus: Sequence[Way] = ()
    rare: Sequence[Way] = ()
    rare_menus: Sequence[Way] = ()
    replies: Sequence[str] = ()
    forms: int = 0

    def variations(self, way: Way) -> list[Way]:
        """For a program that has read its file in this way, and has made nothing of it."""
        in_other_forms = [replace(way, other_dialog=each) for each in range(self.forms)]
        return [*(replace(way, then=reply) for reply in self.replies), *in_other_forms]


def candidates(feeds: Collection[Feed], clues: Clues, io: Io | None, typed: str | None) -> Candidates:
    """`io` and `typed` are the teacher's choices, if any."""
    has_dialog = io == "dialog" or any(feed.dialog is not None for feed in feeds)
    splits, forms = max(len(feed.splits) for feed in feeds), max(len(feed.other_dialogs) for feed in feeds)
    replies = ["\n".join([first, *clues.choices, "n", _PAUSES]) for first in _MENU]
    plain = _plain_ways(clues, splits, has_dialog=has_dialog)
    counted = [replace(way, is_counted=True) for way in plain if has_dialog and _has_one_file(way)]
    dialogs = [Way(io="dialog", other_dialog=each) for each in range(forms)]
    dialogs += [Way(io="name", second_file=_SECOND_FILE, split=each) for each in range(splits)]
    dialogs += [Way(io="dialog", then=reply) for reply in replies if has_dialog]
    plain, counted, dialogs = ([way for way in ways if io in (None, way.io)] for ways in (plain, counted, dialogs))
    behind_menu = [way for way in plain if way.io != "argument" or io]
    later = [
        replace(way, typed=choice, then=then)
        for choice, then in _LATER_CHOICES.items()
        for way in behind_menu
        if typed in (None, choice) and way.io != "stdin"
    ]
    if io in (None, "dialog") and typed in (None, "1"):
        later += [Way(io="dialog", typed="1", between="2", split=k, then=_LATER_CHOICES["2"]) for k in range(splits)]
    usual, rare = _after([typed], plain + counted), _after([typed], dialogs)
    if typed is not None:
        return Candidates(usual, rare=rare + later, replies=replies, forms=forms)
    dialogs += [way for way in counted if way.io != "argument"]
    rare += _after(["1"], dialogs) + _after(clues.choices, behind_menu)  # a 1 also answers "what is your name?"
    rare_menus = _after(["2"], dialogs) + later
    rare_menus += _after(_TWO_MENUS, [way for way in behind_menu if not way.second_file])
    return Candidates(usual, _after(_MENU, behind_menu), rare, rare_menus, replies, forms)


def _plain_ways(clues: Clues, splits: int, *, has_dialog: bool) -> list[Way]:
    files = [name for name in clues.files if name not in (INPUT_FILE, OUTPUT_FILE)][:_MAX_FILES]
    ways = [Way(), *[Way(io="dialog")] * has_dialog, Way(io="files"), Way(io="name"), Way(io="argument")]
    ways += [Way(by_hand=True), *(Way(by_hand=True, then=word) for word in clues.end_words)]
    ways += [Way(io="files", file=name) for name in files]
    ways += [Way(io="files", file=a, second_file=b, split=each) for each in range(splits) for a, b in _pairs(clues)]
    outputs = [(OUTPUT_FILE,), *([(clues.output_flag, OUTPUT_FILE)] if clues.output_flag else [])]
    ways += [Way(io="argument", flag=clues.input_flag)] if clues.input_flag else []
    ways += [Way(io="argument", flag=clues.input_flag, further=each) for each in outputs]
    return ways + [Way(io="argument", second_file=_SECOND_FILE, split=each) for each in range(min(splits, 2))]


def _has_one_file(way: Way) -> bool:
    return way.io not in ("stdin", "dialog") and not way.second_file


def _after(choices: Sequence[str | None], ways: Sequence[Way]) -> list[Way]:
    return [replace(way, typed=choice) for choice in choices for way in ways]


def _pairs(clues: Clues) -> list[tuple[str, str]]:
    """Each two files that a source names, and does not seem to write."""
    read = [name for name in clues.files if not _FOR_THE_ANSWER.search(name)]
    return list(permutations(read[:_MAX_PAIRED_FILES], 2))
