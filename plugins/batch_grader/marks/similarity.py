"""Finds programs that are more alike than the others in their class.

Code that many students share while the rest of their programs differs is starter code, and is no sign of copying.
Programs that differ only in names, comments and layout are first put into one group, which then counts as one program.
Otherwise a program that was copied often enough would pass for starter code.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from batch import Diagnostic, Message, Passage, SimilarPair, Student
from batch_grader.marks.tokens import Syntax, syntax_of
from batch_grader.marks.traits import Place, Program
from batch_grader.notices import notice

_LEAST_TRAITS = 12
_LEAST_SIMILARITY = 0.45
# Where only two people write in a language, there is nobody else to show which part is starter code.
_LEAST_SIMILARITY_OF_TWO = 0.78
_MOST_COPIERS = 20
_LONGEST_GAP = 5  # lines within a passage

# Two people may write the same short program by chance. It counts as a copy only if the others' programs all differ.
_SHORT = range(30, 120)  # tokens; below that, nothing can be told
_LEAST_OTHERS = 3
_LEAST_VARIETY = 2 / 3  # different programs for each student
_LEAST_TRAITS_OF_SHORT = 3

Copies = Sequence[Program]
"""One or more programs that have the same `shape`."""


class Comparison(NamedTuple):
    pairs: Sequence[SimilarPair]  # the most alike first
    notices: Sequence[Diagnostic]


def compare(
    students: Sequence[Student], teams: Sequence[str | None], settled: Container[frozenset[str]] = ()
) -> Comparison:
    """`teams` has each student's team: its members are never a pair. The teacher has looked at the `settled` pairs."""
    found: list[SimilarPair] = []
    identical: list[list[str]] = []
    compared: set[str] = set()
    for programs in _by_language(students, teams):
        language = _Language(programs)
        found += language.similar_pairs()
        for copies in filter(language.is_distinctive, language.groups):
            found += _pairs_among(copies)
            identical += [_authors(same) for same in _grouped(copies, lambda each: each.wording) if same[1:]]
            compared.update(_authors(copies))

    best = {pair.students: pair for pair in sorted(found, key=lambda pair: (pair.similarity, pair.is_copy))}
    pairs = [replace(pair, is_settled=frozenset(pair.students) in settled) for pair in best.values()]
    pairs.sort(key=lambda pair: (-pair.similarity, pair.students))
    clusters = _clusters(pair for pair in pairs if not pair.is_settled)
    unsettled = {name for cluster in clusters for name in cluster}
    notices = [_same_work(names) for names in identical if unsettled.intersection(names)]
    notices += map(_similar_work, clusters)

    compared.update(name for pair in pairs for name in pair.students)
    authors = [student.name for student in students if student.sources]
    too_short = [name for name in authors if name not in compared]
    if too_short and len(authors) > 1:
        notices.append(_not_compared(too_short))
    return Comparison(pairs, notices)


class _Language:
    """The class's programs in one language."""

    def __init__(self, programs: Sequence[Program]) -> None:
        self.groups = _grouped(programs, lambda each: each.shape)
        self._count = len(programs)
        self._programs = [copies[0] for copies in self.groups if len(copies[0].traits) >= _LEAST_TRAITS_OF_SHORT]
        self._holders: dict[int, list[int]] = defaultdict(list)
        for number, program in enumerate(self._programs):
            for trait in program.traits:
                self._holders[trait].append(number)
        # A trait that too many have is starter code or an idiom, and has no weight. The rarer, the heavier the rest.
        self._long_count = sum(len(program.traits) >= _LEAST_TRAITS for program in self._programs)
        self._most_copiers = max(2, min(self._long_count // 2, max(5, self._long_count // 3), _MOST_COPIERS))
        self._weights = {
            trait: math.log(len(self._programs) / max(1, len(holders) - 1))
            for trait, holders in self._holders.items()
            if len(holders) <= self._most_copiers
        }

    def is_distinctive(self, copies: Copies) -> bool:
        """Whether students who share this program must have copied it: neither chance nor starter code explains it."""
        if copies[0].length >= _SHORT.stop and self._has_own_code(copies):
            return True
        return copies[0].length >= _SHORT.start and self._is_unusual(copies)

    def similar_pairs(self) -> Iterator[SimilarPair]:
        """Only programs that share a rare trait are compared, so the time grows with the class, not with its square."""
        programs, weights = self._programs, self._weights
        totals = [sum(weights.get(trait, 0) for trait in program.traits) for program in programs]
        least = _LEAST_SIMILARITY_OF_TWO if self._long_count == 2 else _LEAST_SIMILARITY
        for number, one in enumerate(programs):
            partners = Counter(each for trait in one.traits if trait in weights for each in self._holders[trait])
            for partner, count in partners.items():
                other = programs[partner]
                if partner > number and count >= _LEAST_TRAITS:
                    shared = [trait for trait in one.traits if trait in other.traits and trait in weights]
                    similarity = round(sum(weights[each] for each in shared) / min(totals[number], totals[partner]), 3)
                    if similarity >= least:
                        passages = _passages((one.traits[trait], other.traits[trait]) for trait in shared)
                        for names in product(one.students, other.students):
                            yield SimilarPair(students=names, similarity=similarity, passages=passages)

    def _has_own_code(self, copies: Copies) -> bool:
        """Whether enough of the program is no starter code."""
        traits = copies[0].traits.keys()
        if sum(trait in self._weights for trait in traits) >= _LEAST_TRAITS:
            return True
        if len(copies) == 1:
            return False
        # A program that adds almost nothing to this code is one more copy, and no sign that the code is starter code.
        longer = [each for each in self._programs if len(each.traits.keys() - traits) >= _LEAST_TRAITS]
        own = [trait for trait in traits if sum(trait in each.traits for each in longer) < self._most_copiers]
        return len(own) >= _LEAST_TRAITS

    def _is_unusual(self, copies: Copies) -> bool:
        """Whether the other programs differ from each other, and most of them lack something that this one has."""
        others = self._count - len(copies)
        has_the_same_names = len({each.wording for each in copies}) < len(copies)
        if others < _LEAST_OTHERS and not has_the_same_names:
            return False
        if len(self.groups) - 1 < _LEAST_VARIETY * others:
            return False
        most = max(1, len(self._programs) / 2)
        return sum(len(self._holders.get(trait, ())) <= most for trait in copies[0].traits) >= _LEAST_TRAITS_OF_SHORT


def _by_language(students: Sequence[Student], teams: Sequence[str | None]) -> Iterable[list[Program]]:
    works: dict[str | int, list[Student]] = defaultdict(list)
    for number, (student, team) in enumerate(zip(students, teams, strict=True)):
        works[team or number].append(student)
    programs: dict[Syntax, list[Program]] = defaultdict(list)
    for authors in works.values():
        sources: dict[Syntax, dict[str, str]] = defaultdict(dict)
        for file, text in authors[0].sources.items():
            sources[syntax_of(file)][file] = text
        for syntax, files in sources.items():
            programs[syntax].append(Program.of([each.name for each in authors], files, syntax))
    return programs.values()


def _grouped(programs: Iterable[Program], key: Callable[[Program], Hashable]) -> list[Copies]:
    groups = defaultdict(list)
    for program in programs:
        groups[key(program)].append(program)
    return list(groups.values())


def _authors(programs: Iterable[Program]) -> list[str]:
    return [name for program in programs for name in program.students]


def _pairs_among(copies: Copies) -> Iterator[SimilarPair]:
    """A pair of the first copy with each of the others."""
    first, *others = copies
    for other in others:
        passages = list(zip(first.files, other.files, strict=True))
        for names in product(first.students, other.students):
            yield SimilarPair(students=names, similarity=1.0, passages=passages, is_copy=True)


def _passages(matches: Iterable[tuple[Place, Place]]) -> list[tuple[Passage, Passage]]:
    """Joins matching lines that follow each other closely on both sides. A lone match is likely to be chance."""
    runs: list[list[tuple[Place, Place]]] = []
    for match in sorted(matches):
        if run := next((run for run in reversed(runs[-_LONGEST_GAP:]) if all(map(_is_near, run[-1], match))), None):
            run.append(match)
        else:
            runs.append([match])
    long_runs = (run for run in runs if len(run) > 2)
    return [(_passage([left for left, _ in run]), _passage([right for _, right in run])) for run in long_runs]


def _is_near(one: Place, other: Place) -> bool:
    return one[0] == other[0] and abs(one[1] - other[1]) <= _LONGEST_GAP


def _passage(places: Sequence[Place]) -> Passage:
    return Passage(file=places[0][0], first=min(places)[1], last=max(places)[1])


def _clusters(pairs: Iterable[SimilarPair]) -> list[list[str]]:
    """Each set of students who are connected by pairs."""
    clusters: dict[str, frozenset[str]] = {}
    for pair in pairs:
        cluster = frozenset(pair.students).union(*(clusters.get(name, ()) for name in pair.students))
        clusters |= dict.fromkeys(cluster, cluster)
    return [sorted(cluster) for cluster in dict.fromkeys(clusters.values())]


def _same_work(names: Sequence[str]) -> Diagnostic:
    message = Message(
        "these students sent the same program, apart from spacing and comments: {students}", students=", ".join(names)
    )
    return notice("same-work", message, Message("no mark was changed"), names)


def _similar_work(names: Sequence[str]) -> Diagnostic:
    message = Message("these students' programs are alike: {students}", students=", ".join(names))
    hint = Message("this is a reason to look, and no proof; --report html shows them side by side")
    return notice("similar-work", message, hint, names)


def _not_compared(names: Sequence[str]) -> Diagnostic:
    message = Message.counted(
        "{count:,} program is too short to tell a copy from chance, and was not compared",
        "{count:,} programs are too short to tell a copy from chance, and were not compared",
        len(names),
    )
    return notice("not-compared", message, students=names)
