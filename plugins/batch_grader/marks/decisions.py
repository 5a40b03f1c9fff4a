"""The teacher's decisions: the rows of `--overrides`, each of which holds only for the work that it was made for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from batch import Diagnostic, Message, Override, UsageError, quote
from batch.engine import Registry, portable
from batch_grader.assignment.assignment import Assignment
from batch_grader.assignment.works import Class
from batch_grader.classes.senders import Work
from batch_grader.judging.collecting import Collector, collectors
from batch_grader.marks.fingerprints import fingerprint, is_for, part_digest, unknown_work
from batch_grader.marks.ledger import Binding, Ledger, read_bindings, save_bindings
from batch_grader.marks.overrides import Row, errors_in, read_overrides
from batch_grader.notices import notice


class Decisions(NamedTuple):
    fingerprints: Mapping[str, str]  # of each student's work, as it is now
    ledger: Ledger  # as this grading is to save it
    rows: Sequence[Override] = ()
    foreign: Sequence[Override] = ()  # the rows that were made for another assignment
    notices: Sequence[Diagnostic] = ()

    @property
    def settled_pairs(self) -> set[frozenset[str]]:
        """The pairs of similar works that the teacher has looked at."""
        return {frozenset((row.student, row.similar)) for row in self.rows if row.similar and not row.stale}


def read_decisions(registry: Registry, assignment: Assignment, the_class: Class) -> Decisions:
    """Read the overrides, find the work that each row is for, and save that beside the file. Raises `UsageError`."""
    title, path = assignment.title, assignment.flags.overrides
    earlier = Ledger.read(assignment.flags.out, title)
    works = {work.name: work for work in the_class.works}
    fingerprints = {name: fingerprint(title, work) for name, work in works.items()}
    ledger = replace(earlier, shown={**earlier.shown, **fingerprints})
    if not path:
        return Decisions(fingerprints, ledger)

    rows, notices = read_overrides(path, assignment, the_class)
    known = {**earlier.bindings, **read_bindings(path)}
    own = [row for row in rows if not _is_foreign(row, known, title)]
    foreign = [row for row in rows if _is_foreign(row, known, title)]
    if any(row.errors for row in foreign):
        why = _other_assignment(path, title)
        raise UsageError(why.message, help=why.help)
    if any(row.errors for row in own):
        raise errors_in(path, own)

    binder = _Binder(assignment, works, fingerprints, earlier, collectors(registry, assignment))
    bindings = {row.key: binder.bind(row, known.get(row.key)) for row in own if not row.override.work}
    save_bindings(path, {row.key: known[row.key] for row in foreign if not row.override.work} | bindings)
    if foreign:
        notices.append(_other_assignment(path, title))
    taken_over = {row.old_key for row in rows}
    old_bindings = {key: part for key, part in earlier.old_bindings.items() if key not in taken_over}
    return Decisions(
        fingerprints,
        replace(ledger, bindings=bindings, old_bindings=old_bindings),
        [binder.with_work(row.override, row.override.work or bindings[row.key].work) for row in own],
        [row.override for row in foreign],
        notices,
    )


def _is_foreign(row: Row, known: Mapping[str, Binding], title: str) -> bool:
    """Whether the row was made for another assignment than the one of this title."""
    work = row.override.work or known.get(row.key, Binding("")).work
    return bool(work) and not is_for(title, work)


@dataclass(frozen=True)
class _Binder:
    """Finds the work that a row is for, if the row does not name it."""

    assignment: Assignment
    works: Mapping[str, Work]
    fingerprints: Mapping[str, str]
    earlier: Ledger
    collector_for: Callable[[tuple[str, ...]], Collector]

    def bind(self, row: Row, known: Binding | None) -> Binding:
        """A binding moves on to today's work if the part that the row is for has not changed."""
        override, now = row.override, _work_of(row.override, self.fingerprints)
        binding = known or self._first_binding(row)
        if binding.work == now or (binding.part and binding.part == self._part_digest(override)):
            return Binding(now, self._part_digest(override) if self._is_for_one_part(override) else "")
        return binding

    def with_work(self, row: Override, work: str) -> Override:
        work = work or unknown_work(self.assignment.title)
        return replace(row, work=work, stale=work != _work_of(row, self.fingerprints))

    def _first_binding(self, row: Row) -> Binding:
        """The teacher decided on the work that the last grading showed, whatever has been sent since."""
        if part := self.earlier.old_bindings.get(row.old_key):
            return Binding("", part)
        return Binding(_work_of(row.override, {**self.fingerprints, **self.earlier.shown}))

    def _is_for_one_part(self, row: Override) -> bool:
        """A program answers all the puzzles at once, and an excuse for lateness is for the whole work."""
        is_part = row.puzzle in self.works[row.student].puzzles or row.puzzle in self.assignment.scheme.by_hand
        return is_part and not row.excused and not self.assignment.flags.runs_programs

    def _part_digest(self, row: Override) -> str:
        work = self.works[row.student]
        answered = () if self.assignment.flags.runs_programs else tuple(work.puzzles)
        return part_digest(self.collector_for(answered), work, row.puzzle)


def _work_of(row: Override, fingerprints: Mapping[str, str]) -> str:
    """The fingerprint of the row's student, or the two of a similar pair."""
    return " ".join(fingerprints[name] for name in (row.student, row.similar) if name)


def _other_assignment(path: str, title: str) -> Diagnostic:
    message = Message(
        "{file} has decisions that were made for another assignment than {title}",
        file=portable(path),
        title=quote(title),
    )
    hint = Message(
        "to start afresh, leave out --overrides, or give this assignment a file with a name of its own;"
        " if it was only renamed, give its earlier name as `title` in batch.yaml"
    )
    return notice("other-assignment", message, hint)
