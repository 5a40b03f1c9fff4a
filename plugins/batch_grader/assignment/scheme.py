"""The marking scheme of `batch.yaml`: groups, parts marked by hand, the late penalty and the scale of marks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from batch import Diagnostic, Grade, Message, Student, UsageError, quote
from batch.engine import matches, render
from batch_grader.notices import notice

_ALL_OR_NOTHING = "all-or-nothing"
_NOTICES_THAT_QUOTE_NO_RUN = {"command-fails", "not-isolated", "other-program", "other-way", "solves-nothing"}


class Group(NamedTuple):
    """A group of puzzles. They share its `points` evenly, or keep their own if it has none."""

    name: str
    match: str
    points: float | None = None
    all_or_nothing: bool = False
    hidden: bool = False


@dataclass(frozen=True)
class Scheme:
    groups: Sequence[Group]
    scale: Mapping[str, float]  # the least percent for each mark
    late_penalty: float  # the percent that late work loses
    by_hand: Mapping[str, float]  # the points of each part that the teacher marks

    @classmethod
    def of(cls, config: Mapping[str, Any]) -> Self:
        """The scheme of a `batch.yaml` that fits its schema. Raises `UsageError`."""
        groups = [Group(**fields) for fields in config.get("groups", ())]
        names = [group.name for group in groups]
        if twice := [name for name in names if names.count(name) > 1]:
            raise UsageError(Message("batch.yaml has two groups called {name}", name=quote(twice[0])))
        parts = [part["name"] for part in config.get("by_hand", ())]
        if twice := [name for name in parts if parts.count(name) > 1]:
            raise _name_taken(twice[0])
        by_hand = {part["name"]: part["points"] for part in config.get("by_hand", ())}
        return cls(groups, config.get("scale", {}), config.get("late_penalty", 0), by_hand)

    def for_own_check(self) -> Self:
        """The scheme for `--single`. Nobody marks the parts by hand there, and without them there can be no mark."""
        return replace(self, by_hand={}, scale={}) if self.by_hand else self

    def group_of(self, puzzle: str) -> Group | None:
        return next((group for group in self.groups if matches(puzzle, group.match)), None)

    def hides(self, puzzle: str) -> bool:
        group = self.group_of(puzzle)
        return bool(group and group.hidden)

    @property
    def has_hidden(self) -> bool:
        return any(group.hidden for group in self.groups)

    def may_show(self, run_notice: Diagnostic) -> bool:
        """Whether a notice about the programs' runs is sure to quote nothing of a hidden puzzle."""
        return not self.has_hidden or run_notice.code in _NOTICES_THAT_QUOTE_NO_RUN

    def check(self, puzzles: Sequence[str]) -> Iterator[Diagnostic]:
        """A notice of each group that matches no puzzle. If it is hidden, its puzzles would be shown: `UsageError`."""
        if taken := self.by_hand.keys() & puzzles:
            raise _name_taken(min(taken))
        used = {self.group_of(puzzle) for puzzle in puzzles}
        for group in (group for group in self.groups if group not in used):
            message = Message("the group {name} matches no puzzle", name=quote(group.name))
            hint = Message("mend its `match` in batch.yaml; the first group that matches takes a puzzle")
            if group.hidden:
                raise UsageError(message, help=hint)
            yield notice("empty-group", message, hint)

    def weigh(self, grades: Sequence[Grade]) -> list[Grade]:
        """One student's grades, with the points that their groups give them."""
        groups = [self.group_of(grade.puzzle) for grade in grades]
        sizes = Counter(groups)
        paired = list(zip(grades, groups, strict=True))
        failed = {group for grade, group in paired if grade.verdict not in ("correct", "fault")}
        return [_in_group(grade, group, sizes[group], group in failed) if group else grade for grade, group in paired]

    def unmarked_parts(self, *, has_sent_work: bool) -> list[Grade]:
        """The grades of the parts that are marked by hand, before the teacher has given any score."""
        grades = [Grade(puzzle=name, verdict="missing", score=0, max_score=most) for name, most in self.by_hand.items()]
        message = Message("the teacher marks this part by hand, and has not done so yet")
        why = Diagnostic(code="by-hand", message=message, help=Message("give its score with --overrides"))
        return [held(grade, why) for grade in grades] if has_sent_work else grades

    def with_late_penalty(self, student: Student) -> Student:
        """A score that the teacher has set is final, so the penalty is taken only from the others."""
        earned = sum(grade.score or 0 for grade in student.answers if grade.override is None)
        if not (student.late and self.late_penalty and earned):
            return student
        return replace(student, total=student.score - earned * self.late_penalty / 100)

    def with_mark(self, student: Student) -> Student:
        if not self.scale or not student.is_decided or student.mark:
            return student
        reached = [mark for mark, least in self.scale.items() if student.reaches(least)]
        return replace(student, mark=max(reached, key=self.scale.__getitem__, default=None))


def points_of(grades: Sequence[Grade]) -> tuple[float, float]:
    """What these grades have earned so far, and the most that they can, rounded for showing."""
    return round(sum(grade.score or 0 for grade in grades), 2), round(sum(grade.max_score for grade in grades), 2)


def held(grade: Grade, why: Diagnostic) -> Grade:
    """The grade, held for the teacher. The reason comes before its other diagnostics."""
    why = why.localised()
    text = "\n".join(filter(None, [render([why], ""), grade.text]))
    return replace(grade, verdict="fault", score=None, diagnostics=[why, *grade.diagnostics], text=text)


def for_the_student(student: Student) -> Student:
    """The grades as the student may see them: of a hidden puzzle, little more than its verdict and its score."""
    if not any(grade.hidden for grade in student.answers):
        return student
    return replace(student, answers=[_without_details(each) if _is_secret(each) else each for each in student.answers])


def _is_secret(grade: Grade) -> bool:
    """A plugin's fault is secret too, since it may have arisen in a trial on a hidden puzzle."""
    return grade.hidden or any(each.code == "plugin-fault" for each in grade.diagnostics)


def _without_details(grade: Grade) -> Grade:
    """The fields to keep are listed, so that any new field of `Grade` is hidden by default."""
    kept = Grade(
        puzzle=grade.puzzle,
        verdict=grade.verdict,
        score=grade.score,
        max_score=grade.max_score,
        group=grade.group,
        hidden=grade.hidden,
        override=grade.override,
        comment=grade.comment,
    )
    return _with_group_notice(kept) if any(each.code == _ALL_OR_NOTHING for each in grade.diagnostics) else kept


def _name_taken(name: str) -> UsageError:
    return UsageError(Message("in batch.yaml, the name {name} under by_hand is already taken", name=quote(name)))


def _in_group(grade: Grade, group: Group, size: int, has_a_failure: bool) -> Grade:
    most = grade.max_score if group.points is None else group.points / size
    score = grade.score and most * grade.score / grade.max_score
    if grade.verdict == "correct":  # also where its own points are 0
        score = most
    grade = replace(grade, group=group.name, hidden=group.hidden, score=score, max_score=most)
    return _with_group_notice(replace(grade, score=0)) if group.all_or_nothing and has_a_failure and score else grade


def _with_group_notice(grade: Grade) -> Grade:
    message = Message("the group {name} gives its points only if all its answers are correct", name=quote(grade.group))
    why = notice(_ALL_OR_NOTHING, message).localised()
    text = "\n".join(filter(None, [grade.text, render([why], "")]))
    return replace(grade, diagnostics=[*grade.diagnostics, why], text=text)
