"""The documents for `--explain`: smaller puzzles, and the same puzzle in other words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from batch import Job
from batch_crossword.feed import in_lower_case, is_typed_in_capitals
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
    """That of the puzzle and not of the reader: a program may know one script only."""
    text = "".join(draft.words)
    return next((language for language, script in _SCRIPTS.items() if re.fullmatch(script, text)), None)


def _documents(job: Job, drafts: Iterable[Draft]) -> Iterator[dict[str, object]]:
    puzzle: Crossword = job.puzzle
    if puzzle.grid.bars:  # the coursework's format has none
        return
    in_case = str if is_typed_in_capitals(job) else in_lower_case
    for draft in drafts:
        yield draft.document(lambda cells: in_case(puzzle.alphabet.spell(cells)))
