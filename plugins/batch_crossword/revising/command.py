"""From the command line to the written file."""

import argparse
import os
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from batch import Host, Job, Malformed, Message, OutOfTime, UsageError, did_you_mean, quote
from batch_crossword import export
from batch_crossword.parse import REVISING
from batch_crossword.plugin import KIND, batch_options
from batch_crossword.puzzle import Crossword, WordList
from batch_crossword.revising.document import revised
from batch_crossword.revising.summary import summary
from batch_crossword.search.revise import Revision
from batch_crossword.solution import solution_errors
from batch_crossword.solve import checked, solve, timed_budget

_NO_FILL, _BAD_INPUT = 1, 2  # exit codes
_PUBLISHED = (".puz", ".ipuz")
_SHARED_FLAGS = ("min_score", "no_near_repeats", "fold", "block", "free")
# The old fill's words may be from a list that is not at hand, or be below --min-score. Near repeats are taken out.
_BEARABLE_FAULTS = ("not-a-word", "word-reused", "near-repeat")


def main(arguments: Sequence[str], host: Host) -> int:
    flags = _parser(host).parse_args(arguments)
    if os.path.lexists(flags.target) and not flags.force:
        raise UsageError(Message("{file} exists already", file=flags.target), help=Message("--force overwrites it"))
    options = {name: getattr(flags, name) for name in ("dictionary", "timeout", "encoding", *_SHARED_FLAGS)}
    job = host.load(flags.source, **options, **{REVISING: True})
    _check_can_revise(job)
    try:
        old = _old_fill(job)
        unwanted = list(_unwanted(job.puzzle, old, flags.without))
        new = _new_fill(job, old, unwanted, flags.seed)
    except OutOfTime:
        message = Message("no fill was found in {seconds:g} s", seconds=job.context.options["timeout"])
        job.context.report(job.document.error("timeout", message, help=Message("allow more time with --timeout")))
        return _NO_FILL
    except Malformed as error:
        for diagnostic in error.diagnostics:
            job.context.report(diagnostic)
        return _NO_FILL if error.diagnostics[0].code == "no-fill" else _BAD_INPUT
    document, clues = revised(job, old, new, unwanted)
    host.save(document, flags.target, overwrite=flags.force, origin=flags.source)
    if flags.target.suffix.lower() in _PUBLISHED:
        export.warn_of_hidden_letters(job)
    host.say(summary(job.puzzle, old, new, clues))
    host.say(Message("Wrote {file}", file=flags.target))
    return 0


def _no_fill(job: Job, message: str, hint: str) -> Malformed:
    return Malformed.of(job.document["grid"].error("no-fill", message, help=hint))


def _parser(host: Host) -> argparse.ArgumentParser:
    parser = host.parser()

    def add(name: str, about: str, **how: Any) -> None:
        parser.add_argument(name, help=about, **how)

    add("source", Message("a puzzle in any format"), metavar="IN", type=Path)
    add("target", Message("the new file; its extension chooses the format"), metavar="OUT", type=Path)
    add("--without", Message("the words to take out"), metavar="WORD,WORD", action="append", required=True)
    about = Message("words to choose from (default: the puzzle's own dictionary); may be repeated")
    add("--dictionary", about, metavar="FILE", action="append")
    add("--seed", Message("give another suggestion, the same on every run"), metavar="N", type=int)
    add("--force", Message("overwrite OUT"), action="store_true")
    add("--timeout", Message("the time allowed for each file (default: 60)"), metavar="SECONDS")
    add("--encoding", Message("the encoding of text that is not UTF-8 (default: guess)"), metavar="NAME")
    for option in (option for option in batch_options() if option.name in _SHARED_FLAGS):
        repeats = option.type is dict
        with_value = {"action": "append" if repeats else "store", "metavar": option.metavar}
        how = {"action": "store_true"} if option.type is bool else with_value
        add("--" + option.name.replace("_", "-"), option.help, **how)
    return parser


def _check_can_revise(job: Job) -> None:
    if job.kind != KIND:
        raise UsageError(Message("only a crossword can be refilled, not a {kind} document", kind=job.kind))
    if job.puzzle.dictionary is None:
        hint = Message("give a list with --dictionary, or name one in the puzzle with `dictionary`")
        raise UsageError(Message("there is no dictionary to take new words from"), help=hint)


def _old_fill(job: Job) -> str:
    """The puzzle's solution, or else the fill that `run` gives it."""
    puzzle: Crossword = job.puzzle
    if puzzle.solution is not None:
        if errors := solution_errors(job, apart_from=_BEARABLE_FAULTS):
            raise Malformed.of(*errors)
        return "".join(puzzle.solution)
    if job.document.data.get("words") and "dictionary" not in job.document:
        job = replace(job, puzzle=replace(puzzle, words=WordList(puzzle.listed, puzzle.scores)))
    outcome = solve(job)
    if "grid" not in outcome.details:
        raise _no_fill(job, Message("the puzzle has no fill to revise"), Message("`puzzle-batch run` says why"))
    fill = "".join(puzzle.fill_of(outcome.details["grid"]))
    export.check_only_fill(job, fill)
    return fill


def _unwanted(puzzle: Crossword, fill: str, lists: Sequence[str]) -> Iterator[str]:
    entries, spell = puzzle.grid.entries(fill), puzzle.alphabet.spell
    typed = [each.strip() for each in re.split("[,;\n]", ",".join(lists)) if each.strip()]
    if not typed:
        raise UsageError(Message("--without names no word"))
    for word, shown in {puzzle.alphabet.word(each): quote(each) for each in typed}.items():
        if word in puzzle.theme:
            hint = Message("to take it out, first remove it from `theme`, and its letters from the grid")
            raise UsageError(Message("{word} is a theme word", word=shown), help=hint)
        if word not in entries:
            close = get_close_matches(spell(word), list(map(spell, entries)))
            likely = did_you_mean(spell(word), close) if close else None
            raise UsageError(Message("{word} is not in the fill", word=shown), help=likely)
        yield word


def _new_fill(job: Job, old: str, unwanted: Sequence[str], seed: int | None) -> str:
    puzzle: Crossword = job.puzzle
    grid, left_out = puzzle.grid, {*unwanted, *puzzle.without} - set(puzzle.theme)
    if typed := [word for word in grid.entries(grid.cells) if word in left_out]:
        message = Message(
            "{word} is typed into the grid, and so cannot change", word=quote(puzzle.alphabet.spell(typed[0]))
        )
        raise _no_fill(job, message, Message("write _ in place of the letters that may change"))
    new = Revision(grid, old, _choices(puzzle, old), left_out, puzzle.theme, seed).fill(timed_budget(job.context))
    if new is None:
        words = ", ".join(quote(puzzle.alphabet.spell(word)) for word in unwanted)
        hint = Message("give a larger --dictionary, or a lower --min-score")
        raise _no_fill(job, Message("the grid has no fill without {words}", words=words), hint)
    return _checked(puzzle, old, new, left_out)


def _choices(puzzle: Crossword, old: str) -> WordList:
    """The dictionary's words, the theme, and those of the puzzle's own words that are spare."""
    assert puzzle.dictionary
    entries = set(puzzle.grid.entries(old)) - set(puzzle.theme)
    own = {word: count for word, count in puzzle.listed.items() if word not in entries}
    return replace(puzzle.words, counts={**puzzle.dictionary.counts, **own}, scores=puzzle.scores)


def _checked(puzzle: Crossword, old: str, new: str, left_out: Collection[str]) -> str:
    """The new fill, once the checker has passed it. It may keep old words that are in no list."""
    kept = Counter(word for word in puzzle.grid.entries(old) if word not in left_out)
    entries = puzzle.grid.entries(new)
    listed = Counter({word: puzzle.words.counts.get(word, 0) for word in entries if word not in left_out})
    return checked(replace(puzzle, words=replace(puzzle.words, counts=kept | listed)), new)
