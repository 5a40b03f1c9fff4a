"""A newspaper's crossword: tries grid after grid around a theme, until the dictionary fills one."""

from contextlib import suppress
from random import Random

from batch import Context, Malformed, Message, OutOfTime
from batch_crossword.grid import Grid, numbered
from batch_crossword.make.blocks import Blocks, most_blocks
from batch_crossword.make.theme import read_theme
from batch_crossword.make.vocabulary import Vocabulary
from batch_crossword.near_repeats import near_repeats
from batch_crossword.puzzle import WordList, written_scores
from batch_crossword.search.budget import Budget, OutOfSteps
from batch_crossword.search.engine import Search
from batch_crossword.search.index import Index
from batch_crossword.solve import best_fill, timed_budget

USUAL_SIDE = 15
_LARGEST_SIDE = 25
_TRIES = 1000
# Most grids that have a fill give it soon, so a new grid is worth more than a long search.
_STEPS_FOR_A_SLOT = 150
_TRIES_FOR_A_BLOCK = 2


def american(vocabulary: Vocabulary, side: int, random: Random, context: Context) -> dict[str, object]:
    """A document with its theme pinned, its words, their scores and its solution. Raises `Malformed`."""
    if side > _LARGEST_SIDE:
        raise Malformed(Message("--american takes a --size of up to {most}", most=_LARGEST_SIDE), code="bad-value")
    options = context.options
    theme = read_theme(context.file(options["theme"]), vocabulary.alphabet, side) if options["theme"] else {}
    if options["no_near_repeats"] and any(near_repeats(theme)):
        raise Malformed(Message("the theme has near repeats of its own"), code="near-repeat")
    counts = {**vocabulary.words.counts, **dict.fromkeys(theme, 1)}
    index = Index(WordList(counts, vocabulary.words.scores, no_near_repeats=bool(options["no_near_repeats"])))
    grid, fill = _filled(side, list(theme), index, random, timed_budget(context))
    if options["best"]:
        fill = best_fill(grid, fill, index, {}, context)
    clues = {**vocabulary.words.clues, **{word: clue for word, clue in theme.items() if clue}}
    words = sorted(vocabulary.write(word) for word in grid.entries(fill) if word not in theme)
    document = {
        "kind": "crossword",
        "grid": list(map(vocabulary.alphabet.spell, grid.rows(grid.cells))),
        "theme": list(map(vocabulary.write, theme)),
        "words": words,
        "scores": written_scores(words, vocabulary.words.scores, vocabulary.alphabet),
        "clues": numbered({slot: clues[word] for slot in grid.slots if (word := slot.read(fill)) in clues}),
        "solution": list(map(vocabulary.alphabet.spell, grid.rows(fill))),
    }
    return {key: value for key, value in document.items() if value}


def _filled(side: int, theme: list[str], index: Index, random: Random, budget: Budget) -> tuple[Grid, str]:
    """It starts with a sixth of the cells as blocks, as newspapers have, and allows more as grids fail."""
    blocks, grids = Blocks(side, theme, index), 0
    with suppress(OutOfTime):
        for tried in range(_TRIES):
            budget.spend(1)
            if grid := blocks.draw(random, min(side * side // 6 + tried // _TRIES_FOR_A_BLOCK, most_blocks(side))):
                grids += 1
                attempt = budget.share(_STEPS_FOR_A_SLOT * len(grid.slots))
                with suppress(OutOfSteps):
                    if fill := next(Search(grid, grid.slots, index, attempt, seed=random.getrandbits(32)).fills(), ""):
                        return grid, fill
        raise _refusal(side, grids, bool(theme), Message("give a larger --dictionary, or a lower --min-score"))
    raise _refusal(side, grids, bool(theme), Message("allow more time with --timeout, or give a larger --dictionary"))


def _refusal(side: int, grids: int, has_theme: bool, hint: Message) -> Malformed:
    if grids:
        message = Message.counted(
            "no fill was found in {count:,} grid", "no fill was found in any of {count:,} grids", grids
        )
        return Malformed(message, code="no-fill", help=hint)
    if has_theme:
        message = Message("no {side}×{side} grid was found that holds the theme, with words to cross it", side=side)
        return Malformed(message, code="theme-not-placed", help=Message("shorten the theme, or give another --size"))
    message = Message("no {side}×{side} grid was found with a word for each slot", side=side)
    return Malformed(message, code="too-few-words", help=hint)
