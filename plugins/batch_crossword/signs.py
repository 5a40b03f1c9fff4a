"""The signs for blocks and free cells: the usual ones, or those that a course has chosen."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from batch import Message, quote
from batch_crossword.grid import BLOCK, FREE

# In place of a sign for free cells: a grid that shows its clue numbers.
NUMBERS = "numbers"


@dataclass(frozen=True)
class Signs:
    """`#`, `_` and `.` keep their meanings, unless they are named for the other sort of cell."""

    block: str = BLOCK
    free: str = FREE

    @classmethod
    def of(cls, *settings: Mapping[str, object]) -> "Signs":
        """The signs that options or a document name. Where these disagree, the first wins. Raises ValueError."""
        named: dict[str, str] = {}
        for each in settings:
            if not (each.get("block") or each.get("free")):
                continue
            taken = {sign.upper() for sign in named.values()}
            own = {sort: str(each[sort]) for sort in ("block", "free") if each.get(sort)}
            named = {sort: sign for sort, sign in own.items() if sign.upper() not in taken} | named
        if not named:
            return USUAL
        for sort, sign in named.items():
            check(sign, sort)
        block, free = named.get("block", ""), named.get("free", "")
        if block.upper() == free.upper():
            raise ValueError(Message("{sign} cannot be both a block and a free cell", sign=quote(block)))
        return cls(block or (BLOCK if free != BLOCK else ""), free or (FREE if block != FREE else ""))

    @cached_property
    def named(self) -> str:
        """Each character that is named, in both letter cases."""
        signs = self.block + ("" if self.free == NUMBERS else self.free)
        return signs + signs.swapcase()

    @property
    def cell(self) -> str:
        """A regular expression for one typed cell."""
        return r"[\w#.]" if self is USUAL else rf"[\w#.{re.escape(self.named.replace(' ', ''))}]"

    def usual(self, row: str) -> str:
        """A typed row in the usual signs."""
        if self is USUAL:
            return row
        row = row.translate(self._table)
        return re.sub("[0-9]+", FREE, row) if self.free == NUMBERS else row

    @cached_property
    def _table(self) -> dict[int, str]:
        meanings = ((self.block, BLOCK), (self.free, FREE))
        return {ord(form): cell for sign, cell in meanings for form in (sign, sign.swapcase()) if len(form) == 1}


USUAL = Signs()


def check(sign: str, sort: str) -> None:
    if len(sign) != 1 and (sign, sort) != (NUMBERS, "free"):
        raise ValueError(Message("a sign is one character, not {sign}", sign=quote(sign)))


def advice(sign: str) -> str:
    """The flags that give a meaning to a sign."""
    return Message(
        "if {sign} is a block, pass --block {sign}; if it is a free cell, pass --free {sign}", sign=quote(sign)
    )
