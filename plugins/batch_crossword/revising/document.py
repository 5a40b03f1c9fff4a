"""The document of a revised crossword. Keys that the new fill does not affect stay as they were."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from batch import Job
from batch_crossword.export import signs_from_options
from batch_crossword.feed import speller
from batch_crossword.formats.publishing import typed_words
from batch_crossword.grid import Slot, numbered
from batch_crossword.puzzle import Crossword, written_scores


def revised(job: Job, old: str, new: str, unwanted: Sequence[str]) -> tuple[dict[str, Any], dict[Slot, str]]:
    """The document, and the clue of each slot that has one."""
    puzzle: Crossword = job.puzzle
    document, clues = job.document.data, _clues(puzzle, old, new)
    words, spell = _words(job, old, new, unwanted), speller(job)
    changes = {
        **signs_from_options(job),
        "words": words,
        "scores": written_scores([*typed_words(document, "theme"), *words], puzzle.scores, puzzle.alphabet),
        "without": [*typed_words(document, "without"), *(spell(w) for w in unwanted if w not in puzzle.without)],
        "clues": _with_strays(puzzle, numbered(clues), document.get("clues", {})),
        "solution": list(map(puzzle.alphabet.spell, puzzle.grid.rows(new))),
    }
    return {key: value for key, value in {**document, **changes}.items() if value or key not in changes}, clues


def _words(job: Job, old: str, new: str, unwanted: Sequence[str]) -> list[str]:
    """The key `words`. It has what the new fill needs without --dictionary, and spare words only if it had some."""
    puzzle: Crossword = job.puzzle
    entries = Counter(puzzle.grid.entries(new)) - Counter(puzzle.theme)
    has_spare = bool(Counter(puzzle.listed) - Counter(puzzle.grid.entries(old)))
    words, missing = [], entries.copy()
    for typed in typed_words(job.document.data, "words"):
        word = puzzle.alphabet.word(typed)
        if missing[word] > 0 or (has_spare and word not in unwanted):
            words.append(typed)
            missing[word] -= 1
    # Only the puzzle's own dictionary will be at hand when it is read again.
    at_hand = puzzle.dictionary.counts if puzzle.dictionary and not job.context.options["dictionaries"] else {}
    needed = (word for word in missing.elements() if word not in at_hand or entries[word] > 1)
    return words + sorted(map(speller(job), needed))


def _clues(puzzle: Crossword, old: str, new: str) -> dict[Slot, str]:
    """A clue stays with its word, even one that has moved. A new word has only the clue that a list gives it."""
    before = puzzle.clues_of(old)
    by_word = {slot.read(old): clue for slot, clue in before.items()}
    clues = {}
    for slot in puzzle.grid.slots:
        word = slot.read(new)
        clues[slot] = before.get(slot) if word == slot.read(old) else by_word.get(word, puzzle.words.clues.get(word))
    return {slot: clue for slot, clue in clues.items() if clue}


def _with_strays(
    puzzle: Crossword, clues: Mapping[str, dict[str, str]], own: Mapping[str, Mapping[str, object]]
) -> dict[str, dict[str, object]]:
    """The clues, together with those of the document's `own` that belong to no slot."""
    merged: dict[str, dict[str, object]] = {direction: {**texts} for direction, texts in clues.items()}
    slots = {(str(slot.direction), str(slot.number)) for slot in puzzle.grid.slots}
    for direction, texts in own.items():
        for number in (number for number in texts if (direction, number.strip()) not in slots):
            merged.setdefault(direction, {})[number] = texts[number]
    return merged
