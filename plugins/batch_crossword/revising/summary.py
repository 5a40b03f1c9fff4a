"""What the terminal shows of a revised fill."""

from collections.abc import Collection, Iterator, Sequence

from batch import Message, localise
from batch_crossword.grid import Slot
from batch_crossword.puzzle import Crossword


def summary(puzzle: Crossword, old: str, new: str, clued: Collection[Slot]) -> str:
    """The new grid, and a line for each entry that changed."""
    changed = [slot for slot in puzzle.grid.slots if slot.read(old) != slot.read(new)]
    heading = Message.counted(
        "{count:,} entry of {total:,} changed, and is shown in brackets:",
        "{count:,} entries of {total:,} changed, and are shown in brackets:",
        len(changed),
        total=len(puzzle.grid.slots),
    )
    changes = [_change(puzzle, slot, old, new, slot in clued) for slot in changed]
    return "\n".join([localise(heading), "", *_rows(puzzle, new, changed), "", *map(localise, changes), ""])


def _rows(puzzle: Crossword, fill: str, changed: Sequence[Slot]) -> Iterator[str]:
    marked = {cell for slot in changed for cell in slot.cells}
    cells = [f"[{char}]" if at in marked else f" {char} " for at, char in enumerate(fill)]
    return (puzzle.alphabet.spell("".join(row).rstrip()) for row in puzzle.grid.rows(cells))


def _change(puzzle: Crossword, slot: Slot, old: str, new: str, has_clue: bool) -> str:
    spell, word = puzzle.alphabet.spell, slot.read(new)
    parts = [Message("{slot}: {new} in place of {old}", slot=str(slot), new=spell(word), old=spell(slot.read(old)))]
    if word in puzzle.scores:
        parts.append(Message("score {score:g}", score=puzzle.scores[word]))
    if not has_clue:
        parts.append(Message("needs a clue"))
    return Message.joined(", ", parts)
