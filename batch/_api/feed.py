"""A puzzle as a student's program gets it."""

from collections.abc import Sequence
from dataclasses import dataclass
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

    `dialog` is what a person would type to a program that asks for one line after another, where that differs.
    `other_dialogs` are for programs that ask for the same in other ways, or read it so from a file; they come last.
    `splits` are for programs that read two files, such as a grid and its words: the texts of both, in each likely form.
    """

    text: str
    dialog: str | None = None
    other_dialogs: Sequence[str] = ()
    splits: Sequence[tuple[str, str]] = ()
    conversation: Conversation | None = None
