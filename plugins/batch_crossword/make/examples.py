"""The documents for `--explain`: smaller puzzles, and the same puzzle in other words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from batch import Job
from batch_crossword.feed import speller
from batch_crossword.make.disguise import disguises
from batch_crossword.make.draft import Draft
from batch_crossword.make.shrink import smaller
from batch_crossword.make.vocabulary import nouns
from batch_crossword.puzzle import Crossword
from batch_crossword.search.budget import Budget

_SCRIPTS = {"en": "[A-Z]+", "ru": "[А-ЯЁ]+"}
_STEPS_FOR_A_FILL = 2_000_000


def shrink(job: Job) -> Iterator[dict[str, object]]:
    draft = _draft(job.puzzle)
    return _documents(job, smaller(draft, _language(draft), Budget(job.context.check_time, _STEPS_FOR_A_FILL)))


def disguise(job: Job) -> Iterator[dict[str, object]]:
    draft = _draft(job.puzzle)
    language = _language(draft)
    return _documents(job, disguises(draft, nouns(language) if language else None))


def _draft(puzzle: Crossword) -> Draft:
    return Draft(puzzle.grid, list(Counter(puzzle.words.counts).elements()))


def _language(draft: Draft) -> str | None:
    """The language of the puzzle's words, and not the reader's: a program may know only one alphabet."""
    text = "".join(draft.words)
    return next((language for language, script in _SCRIPTS.items() if re.fullmatch(script, text)), None)


def _documents(job: Job, drafts: Iterable[Draft]) -> Iterator[dict[str, object]]:
    if not job.puzzle.grid.bars:  # the coursework's format has none
        spell = speller(job)
        yield from (draft.document(spell) for draft in drafts)
