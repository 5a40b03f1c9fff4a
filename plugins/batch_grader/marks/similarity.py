"""Finds the pairs of programs that are more alike than the rest of their class explains.

A program is a set of traits. A trait is two uses of one name, one after the other, each with the tokens around it. It
holds no name, and says nothing of what stands between the uses, so it outlives renaming, moving and padding. Yet two
people who wrote the same loop seldom go on to use its variables in the same way.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from batch import Diagnostic, Message, Passage, SimilarPair, Student
from batch_grader.marks.tokens import BREAK, NAME, Syntax, syntax_of
from batch_grader.notices import notice

_CONTEXT = 3  # tokens on each side of a name
_LEAST_TRAITS = 12
_LEAST_SIMILARITY = 0.45
# Where only two people write in a language, nobody else shows which part is a skeleton.
_LEAST_SIMILARITY_OF_TWO = 0.78
_LARGEST_RING = 20
_LONGEST_GAP = 5  # lines within a passage


class _Program(NamedTuple):
    """The files in one language of a student or a team, with the file and the line of each trait."""

    students: Sequence[str]
    traits: dict[int, tuple[str, int]]


def similar_pairs(students: Sequence[Student], teams: Sequence[str | None]) -> list[SimilarPair]:
    """Most alike first. `teams` has each student's, if any: its members share one work, and are no pair."""
    works: dict[str | int, list[Student]] = defaultdict(list)
    for number, (student, team) in enumerate(zip(students, teams, strict=True)):
        works[team or number].append(student)
    languages: dict[Syntax, dict[str | int, _Program]] = defaultdict(dict)
    for work, authors in works.items():
        for file, text in authors[0].sources.items():
            program = languages[syntax_of(file)].setdefault(work, _Program([each.name for each in authors], {}))
            program.traits.update(_traits(file, text))
    found = [pair for programs in languages.values() for pair in _pairs(programs.values())]
    best = {pair.students: pair for pair in sorted(found, key=lambda pair: pair.similarity)}
    return sorted(best.values(), key=lambda pair: (-pair.similarity, pair.students))


def similar_notices(pairs: Iterable[SimilarPair]) -> Iterator[Diagnostic]:
    """One for each set of students whom the pairs connect."""
    rings: dict[str, frozenset[str]] = {}
    for pair in pairs:
        ring = frozenset(pair.students).union(*(rings.get(name, ()) for name in pair.students))
        rings |= dict.fromkeys(ring, ring)
    for names in map(sorted, dict.fromkeys(rings.values())):
        message = Message("these students' programs are alike: {students}", students=", ".join(names))
        hint = Message("this is a reason to look, and no proof; --report html shows them side by side")
        yield notice("similar-work", message, hint, names)


def _traits(file: str, text: str) -> Iterator[tuple[int, tuple[str, int]]]:
    last_use: dict[str, tuple[str, ...]] = {}
    sorts: list[str] = []
    names: list[tuple[str, int, int]] = []
    for sort, word, line in syntax_of(file).tokens(f"{text}\n;"):
        if sort == NAME:
            names.append((word, len(sorts), line))
        if sort != BREAK:
            sorts.append(sort)
            continue
        for name, place, line in names:
            use = (*sorts[max(0, place - _CONTEXT) : place], "", *sorts[place + 1 : place + 1 + _CONTEXT])
            yield hash((last_use.get(name), use)), (file, line)
            last_use[name] = use
        sorts, names = [], []


def _pairs(written: Iterable[_Program]) -> Iterator[SimilarPair]:
    """Only programs that share a rare trait are compared, so the time grows with the class and not with its square."""
    programs = [program for program in written if len(program.traits) >= _LEAST_TRAITS]
    size = len(programs)
    holders: dict[int, list[int]] = defaultdict(list)
    for number, program in enumerate(programs):
        for trait in program.traits:
            holders[trait].append(number)
    # What more people have than could be a ring of copies is a skeleton or an idiom. The rest weighs by its rarity.
    ring = max(2, min(size // 2, max(5, size // 3), _LARGEST_RING))
    weights = {trait: math.log(size / max(1, len(who) - 1)) for trait, who in holders.items() if len(who) <= ring}
    totals = [sum(weights.get(trait, 0) for trait in program.traits) for program in programs]
    least = _LEAST_SIMILARITY_OF_TWO if size == 2 else _LEAST_SIMILARITY
    for number, program in enumerate(programs):
        partners = Counter(other for trait in program.traits if trait in weights for other in holders[trait])
        for other in (other for other, count in partners.items() if other > number and count >= _LEAST_TRAITS):
            shared = [trait for trait in program.traits.keys() & programs[other].traits.keys() if trait in weights]
            similarity = round(sum(map(weights.__getitem__, shared)) / min(totals[number], totals[other]), 3)
            if similarity >= least:
                passages = _passages((*program.traits[trait], *programs[other].traits[trait]) for trait in shared)
                for names in product(program.students, programs[other].students):
                    yield SimilarPair(students=names, similarity=similarity, passages=passages)


def _passages(matches: Iterable[tuple[str, int, str, int]]) -> list[tuple[Passage, Passage]]:
    """Joins matching lines that follow each other closely on both sides. A lone match is likely to be chance."""
    runs: list[list[tuple[str, int, str, int]]] = []
    for match in sorted(matches):
        if run := next((run for run in reversed(runs[-_LONGEST_GAP:]) if _follows(run[-1], match)), None):
            run.append(match)
        else:
            runs.append([match])
    return [(_passage([m[:2] for m in run]), _passage([m[2:] for m in run])) for run in runs if len(run) > 2]


def _follows(before: tuple[str, int, str, int], match: tuple[str, int, str, int]) -> bool:
    gap = max(abs(match[1] - before[1]), abs(match[3] - before[3]))
    return before[::2] == match[::2] and gap <= _LONGEST_GAP


def _passage(places: Sequence[tuple[str, int]]) -> Passage:
    return Passage(file=places[0][0], first=min(places)[1], last=max(places)[1])
