"""The crossword maker and its hooks, called as the driver calls them."""

from math import inf
from pathlib import PurePath
from random import Random

from batch import Context, Source
from batch._api.message import speaking
from batch_crossword.plugin import batch_makers

(MAKER,) = batch_makers()


def context(files=None, report=lambda diagnostic: None, deadline=inf, **options):
    defaults = {option.name: option.default for option in MAKER.options} | {"dictionaries": ()}
    return Context(
        options=defaults | options,
        deadline=deadline,
        report=report,
        file=lambda name: Source(PurePath(name), files[name].encode()),
    )


def make(seed=1, language="en", **options):
    with speaking(language):
        return MAKER.make(Random(seed), context(**options))


def from_words(words, **options):
    return make(files={"w.txt": "\n".join(words)}, words="w.txt", **options)


def from_dictionary(words, **options):
    return make(files={"w.dict": "\n".join(words)}, dictionaries=("w.dict",), **options)


def suite(seed=1, language="en", **options):
    with speaking(language):
        return list(MAKER.suite(Random(seed), context(**options)))


def pieces(rows):
    """How many connected pieces the free cells make."""
    cells = {(r, c) for r, row in enumerate(rows) for c, sign in enumerate(row) if sign != "#"}
    count = 0
    while cells:
        count += 1
        reached = [cells.pop()]
        for r, c in reached:
            near = cells & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
            cells -= near
            reached += near
    return count
