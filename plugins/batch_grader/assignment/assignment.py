"""The assignment: the flags, `batch.yaml` and the puzzles, read once into a record that no later step changes."""

import os
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from batch.engine import Attempt, Input, Session, Task, shared_flags
from batch_grader.assignment import variants
from batch_grader.assignment.flags import GradeFlags
from batch_grader.assignment.puzzles import Puzzle, review_puzzles
from batch_grader.assignment.scheme import Scheme

V = TypeVar("V")


@dataclass(frozen=True, kw_only=True)
class Assignment:
    path: str
    """The folder of puzzles, or the one puzzle, as the teacher named it."""
    flags: GradeFlags
    options: Mapping[str, Any]
    """The options, as `batch.yaml` and the flags have set them."""
    option_files: Sequence[str]
    config: Mapping[str, Any]
    """The keys of `batch.yaml` that are no options."""
    scheme: Scheme
    student_may_look: bool
    """Whether hidden puzzles must be kept off the terminal and the disk, which may be those of a student's CI job."""
    inputs: Sequence[Input]
    """Every file that was found, a puzzle or not."""
    puzzles: Mapping[str, Puzzle]
    """The puzzles, by their paths inside the folder."""
    skipped: Sequence[str]
    """The paths of the files that are no puzzles."""
    stamp: str
    """A digest of the settings that affect a verdict. `--resume` keeps a verdict only while this is the same."""
    token: str
    """A random text for each grading. A worker that serves several gradings reads the puzzles again for a new one."""

    @property
    def title(self) -> str:
        """The assignment's name. The teacher's decisions hold only for the title that they were made under."""
        return str(self.config.get("title") or os.path.basename(os.path.abspath(self.path)))

    @property
    def impossible(self) -> tuple[str, ...]:
        """The lines that the teacher has added as ways for an answer to say that there is no solution."""
        return tuple(map(str, self.config.get("impossible", ())))

    @property
    def names(self) -> list[str]:
        return sorted({self.name_of(path) for path in self.puzzles})

    def name_of(self, path: str) -> str:
        """What a student calls the puzzle at this path."""
        return variants.name_of(path) if self.flags.variants else path

    def hides(self, path: str) -> bool:
        return self.scheme.hides(self.name_of(path))

    def task(self, path: str, step: Callable[[Attempt], V], key: Hashable, extra_seconds: float = 0) -> Task[V]:
        """A task that applies a function to one puzzle. A worker reads each puzzle only once for all its tasks."""
        return Task(self.puzzles[path].input, step, key, self.token, extra_seconds)


def read_assignment(session: Session, flags: GradeFlags, path: str) -> Assignment:
    """Raises `UsageError` if the puzzles or `batch.yaml` are unfit for grading."""
    inputs = session.find([path])
    if flags.runs_programs:
        inputs = list(map(_with_time_for_the_grader, inputs))
    return assignment_of(session, flags, path, inputs)


def assignment_of(session: Session, flags: GradeFlags, path: str, inputs: Sequence[Input]) -> Assignment:
    """The assignment that consists of these files, which have been found already."""
    settings, token = session.settings, os.urandom(8).hex()
    scheme = Scheme.of(settings.config)
    if flags.single:
        scheme = scheme.for_own_check()
    student_may_look = flags.single and scheme.has_hidden
    puzzles, skipped = review_puzzles(session, inputs, token, student_may_look=student_may_look)
    if not puzzles:
        raise session.no_puzzles([path])
    return Assignment(
        path=path,
        flags=flags,
        options=settings.options,
        option_files=settings.option_files,
        config=settings.config,
        scheme=scheme,
        student_may_look=student_may_look,
        inputs=inputs,
        puzzles=puzzles,
        skipped=skipped,
        stamp=session.stamp(inputs[0].options, settings.config.get("impossible", ())),
        token=token,
    )


def _with_time_for_the_grader(input: Input) -> Input:
    """`--timeout` is the programs' limit. The grader's own work on a puzzle never has less than its usual time."""
    (usual,) = shared_flags("timeout")
    return input._replace(options={**input.options, "timeout": max(input.options["timeout"], usual.default)})
