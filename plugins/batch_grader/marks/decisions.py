"""The teacher's decisions: the rows of `--overrides`, each of which holds only for the work that it was made for."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from batch import Diagnostic, Message, Override, UsageError, quote
from batch.engine import Registry, portable
from batch_grader.assignment.assignment import Assignment
from batch_grader.assignment.works import Class
from batch_grader.judging.collecting import collectors
from batch_grader.marks.bindings import Binding, Bindings, read_bindings, save_bindings
from batch_grader.marks.fingerprints import fingerprint, is_for, part_digest, unknown_work
from batch_grader.marks.ledger import Ledger
from batch_grader.marks.overrides import Row, errors_in, read_overrides
from batch_grader.notices import notice


class Decisions(NamedTuple):
    works: Mapping[str, str]
    """The fingerprint of each student's work, as it is now."""
    ledger: Ledger
    """As this grading leaves it."""
    rows: Sequence[Override] = ()
    foreign: Sequence[Override] = ()
    """The rows that were made for another assignment."""
    notices: Sequence[Diagnostic] = ()

    @property
    def settled_pairs(self) -> set[frozenset[str]]:
        return {frozenset((row.student, row.similar)) for row in self.rows if row.similar and not row.stale}


def read_decisions(registry: Registry, assignment: Assignment, sent: Class) -> Decisions:
    """Binds each new row to its work, and records that beside the file. Raises `UsageError`."""
    title, path = assignment.title, assignment.flags.overrides
    earlier = Ledger.read(assignment.flags.out, title)
    works = {work.name: fingerprint(title, work) for work in sent.works}
    ledger = replace(earlier, shown={**earlier.shown, **works})
    if not path:
        return Decisions(works, ledger)

    rows, notices = read_overrides(path, assignment, sent)
    binder = _Binder(registry, assignment, sent, works, earlier, {**earlier.bindings, **read_bindings(path)})
    if any(row.errors for row in rows):
        if any(row.errors and binder.is_foreign(row) for row in rows):
            why = _other_assignment(path, title)
            raise UsageError(why.message, help=why.help)
        raise errors_in(path, rows)

    own = [binder.bind(row) for row in rows if not binder.is_foreign(row)]
    foreign = [row for row in rows if binder.is_foreign(row)]
    kept = {row.key: binder.known[row.key] for row in foreign if not row.override.work}
    save_bindings(path, kept | binder.made)
    if foreign:
        notices.append(_other_assignment(path, title))
    taken_over = {row.released_key for row in rows}
    released = {key: part for key, part in earlier.released.items() if key not in taken_over}
    ledger = replace(ledger, bindings=binder.made, released=released)
    return Decisions(works, ledger, own, [row.override for row in foreign], notices)


class _Binder:
    """Tells which work a row is for. `known` are the earlier bindings, and `made` those that are to be remembered."""

    def __init__(
        self,
        registry: Registry,
        assignment: Assignment,
        sent: Class,
        works: Mapping[str, str],
        ledger: Ledger,
        known: Bindings,
    ) -> None:
        self.known = known
        self.made: dict[str, Binding] = {}
        self._assignment, self._works, self._ledger = assignment, works, ledger
        self._collector = collectors(registry, assignment)
        self._sent = {work.name: work for work in sent.works}

    def is_foreign(self, row: Row) -> bool:
        work = row.override.work or self.known.get(row.key, Binding("")).work
        return bool(work) and not is_for(self._assignment.title, work)

    def bind(self, row: Row) -> Override:
        """The row's decision, with its `work`. That of a pair is the two fingerprints."""
        override = row.override
        students = [name for name in (override.student, override.similar) if name]
        now = " ".join(self._works[name] for name in students)
        work = override.work
        if not work:
            binding = self.known.get(row.key) or self._first_binding(row, students)
            if binding.work == now or (binding.part and binding.part == self._part(override)):
                binding = Binding(now, self._part(override) if self._has_own_part(override) else "")
            self.made[row.key] = binding
            work = binding.work or unknown_work(self._assignment.title)
        return replace(override, work=work, stale=work != now)

    def _first_binding(self, row: Row, students: Sequence[str]) -> Binding:
        """The teacher decided on what the last grading showed, whatever has been sent since."""
        if part := self._ledger.released.get(row.released_key):
            return Binding("", part)
        return Binding(" ".join(self._ledger.shown.get(name, self._works[name]) for name in students))

    def _has_own_part(self, row: Override) -> bool:
        """A program answers all the puzzles at once, and lateness is that of the whole work."""
        is_part = row.puzzle in self._sent[row.student].puzzles or row.puzzle in self._assignment.scheme.by_hand
        return is_part and not row.excused and not self._assignment.flags.runs_programs

    def _part(self, row: Override) -> str:
        work = self._sent[row.student]
        answered = () if self._assignment.flags.runs_programs else tuple(work.puzzles)
        return part_digest(self._collector(answered), work, row.puzzle)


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
