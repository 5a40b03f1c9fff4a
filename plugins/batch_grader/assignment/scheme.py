"""The marking scheme of `batch.yaml`: groups, parts marked by hand, the late penalty and the scale of marks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from batch import Diagnostic, Grade, Message, Student, UsageError, quote
from batch.engine import matches, render
from batch_grader.notices import notice

_ALL_OR_NOTHING = "all-or-nothing"
_QUOTE_NO_RUN = {"command-fails", "not-isolated", "other-program", "other-way", "solves-nothing"}


class Group(NamedTuple):
    """Puzzles that share `points` evenly, or with None keep their own."""

    name: str
    match: str
    points: float | None = None
    all_or_nothing: bool = False
    hidden: bool = False


@dataclass(frozen=True)
class Scheme:
    """`scale` has the least percent for each mark, and `late_penalty` the percent that late work loses.

    `by_hand` has the points of each part that the teacher marks.
    """

    groups: Sequence[Group]
    scale: Mapping[str, float]
    late_penalty: float
    by_hand: Mapping[str, float]

    @classmethod
    def of(cls, config: Mapping[str, Any]) -> Self:
        """From a valid `batch.yaml`. Raises `UsageError`."""
        groups = [Group(**fields) for fields in config.get("groups", ())]
        names = [group.name for group in groups]
        if twice := [name for name in names if names.count(name) > 1]:
            raise UsageError(Message("batch.yaml has two groups called {name}", name=quote(twice[0])))
        parts = [part["name"] for part in config.get("by_hand", ())]
        if twice := [name for name in parts if parts.count(name) > 1]:
            raise _taken(twice[0])
        by_hand = {part["name"]: part["points"] for part in config.get("by_hand", ())}
        return cls(groups, config.get("scale", {}), config.get("late_penalty", 0), by_hand)

    def for_own_check(self) -> Self:
        """With `--single` nobody marks the parts by hand, and the rest of the points make no mark."""
        return replace(self, by_hand={}, scale={}) if self.by_hand else self

    def group_of(self, puzzle: str) -> Group | None:
        return next((group for group in self.groups if matches(puzzle, group.match)), None)

    def hides(self, puzzle: str) -> bool:
        group = self.group_of(puzzle)
        return bool(group and group.hidden)

    @property
    def has_hidden(self) -> bool:
        return any(group.hidden for group in self.groups)

    def may_show(self, remark: Diagnostic) -> bool:
        """Whether a notice about the programs' runs is sure to quote nothing of a hidden puzzle."""
        return not self.has_hidden or remark.code in _QUOTE_NO_RUN

    def check(self, puzzles: Sequence[str]) -> Iterator[Diagnostic]:
        """Notices of groups that have no puzzle. A hidden one raises `UsageError`, since its puzzles would be shown."""
        if taken := self.by_hand.keys() & puzzles:
            raise _taken(min(taken))
        used = {self.group_of(puzzle) for puzzle in puzzles}
        for group in (group for group in self.groups if group not in used):
            message = Message("the group {name} matches no puzzle", name=quote(group.name))
            hint = Message("mend its `match` in batch.yaml; the first group that matches takes a puzzle")
            if group.hidden:
                raise UsageError(message, help=hint)
            yield notice("empty-group", message, hint)

    def weigh(self, grades: Sequence[Grade]) -> list[Grade]:
        """One student's grades, with the points that their groups give them."""
        groups = [self.group_of(grade.puzzle) for grade in grades] if self.groups else []
        weighed = list(grades)
        for group in filter(None, set(groups)):
            places = [place for place, each in enumerate(groups) if each == group]
            spoilt = group.all_or_nothing and any(grades[place].verdict not in ("correct", "fault") for place in places)
            for place in places:
                weighed[place] = _in_group(grades[place], group, len(places), spoilt=spoilt)
        return weighed

    def unmarked_parts(self, *, has_sent_work: bool) -> list[Grade]:
        """The grades of the parts that are marked by hand, before any override."""
        grades = [Grade(puzzle=name, verdict="missing", score=0, max_score=most) for name, most in self.by_hand.items()]
        message = Message("the teacher marks this part by hand, and has not done so yet")
        why = Diagnostic(code="by-hand", message=message, help=Message("give its score with --overrides"))
        return [held(grade, why) for grade in grades] if has_sent_work else grades

    def penalised(self, student: Student) -> Student:
        """A score that the teacher set is final, so it loses nothing."""
        earned = sum(grade.score or 0 for grade in student.answers if grade.override is None)
        if not (student.late and self.late_penalty and earned):
            return student
        return replace(student, total=student.score - earned * self.late_penalty / 100)

    def marked(self, student: Student) -> Student:
        if not self.scale or not student.is_decided or student.mark:
            return student
        reached = [mark for mark, least in self.scale.items() if student.reaches(least)]
        return replace(student, mark=max(reached, key=self.scale.__getitem__, default=None))


def held(grade: Grade, why: Diagnostic) -> Grade:
    """The grade as a fault, with the reason before all that was said of it."""
    why = why.localised()
    text = "\n".join(filter(None, [render([why], ""), grade.text]))
    return replace(grade, verdict="fault", score=None, diagnostics=[why, *grade.diagnostics], text=text)


def for_the_student(student: Student) -> Student:
    """With no more of a hidden puzzle than its verdict, its score, and what the group's rule did to that.

    A plugin's fault goes too: it may have arisen while the program was being tried on a hidden puzzle.
    """
    if not any(grade.hidden for grade in student.answers):
        return student
    answers = [_bare(grade) if grade.hidden or _is_a_plugins_fault(grade) else grade for grade in student.answers]
    return replace(student, answers=answers)


def _is_a_plugins_fault(grade: Grade) -> bool:
    return any(each.code == "plugin-fault" for each in grade.diagnostics)


def _bare(grade: Grade) -> Grade:
    """It names what is kept, so that a field that `Grade` gains is hidden too."""
    bare = Grade(
        puzzle=grade.puzzle,
        verdict=grade.verdict,
        score=grade.score,
        max_score=grade.max_score,
        group=grade.group,
        hidden=grade.hidden,
        override=grade.override,
        comment=grade.comment,
    )
    return _with_the_rule(bare) if any(each.code == _ALL_OR_NOTHING for each in grade.diagnostics) else bare


def _taken(name: str) -> UsageError:
    return UsageError(Message("in batch.yaml, the name {name} under by_hand is already taken", name=quote(name)))


def _in_group(grade: Grade, group: Group, size: int, *, spoilt: bool) -> Grade:
    most = grade.max_score if group.points is None else group.points / size
    score = grade.score and most * grade.score / grade.max_score
    if grade.verdict == "correct":  # also where its own points are 0
        score = most
    grade = replace(grade, group=group.name, hidden=group.hidden, score=score, max_score=most)
    return _with_the_rule(replace(grade, score=0)) if spoilt and score else grade


def _with_the_rule(grade: Grade) -> Grade:
    message = Message("the group {name} gives its points only if all its answers are correct", name=quote(grade.group))
    why = notice(_ALL_OR_NOTHING, message).localised()
    text = "\n".join(filter(None, [grade.text, render([why], "")]))
    return replace(grade, diagnostics=[*grade.diagnostics, why], text=text)
