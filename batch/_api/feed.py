"""A puzzle as a student's program gets it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol


class Conversation(Protocol):
    """A puzzle that is played live, so that the program sees only what a player would."""

    def reply(self, line: str) -> str | None:
        """What to send after a line that the program printed: perhaps nothing. None ends the game."""

    def answer(self) -> str:
        """What was played so far, as an answer for `batch_judge`."""


@dataclass(frozen=True, kw_only=True)
class Feed:
    """`text` is the program's input, or with a `conversation` the start of it.

    `parts` are the texts that a way may name in braces, written in the style that `batch_feed` was given.
    `style_keys` are the keys that a style may have. With `file_has_answer`, no way gets the puzzle's own file.

    The other fields are templates, with `parts` in braces, that are tried on a program that fails. `dialog` is what a
    person would type to a program that asks for one line after another, and `other_dialogs` are rarer forms. `splits`
    are for programs that read two files. Each form is also tried in the other `styles`.
    """

    text: str
    parts: Mapping[str, str] = field(default_factory=dict)
    style_keys: Collection[str] = ()
    file_has_answer: bool = False
    conversation: Conversation | None = None
    dialog: str | None = None
    other_dialogs: Sequence[str] = ()
    splits: Sequence[tuple[str, str]] = ()
    styles: Sequence[Mapping[str, str]] = ()
