"""A trial: one short run of a program in a way that might suit it. It is lenient, and so it gives no verdict."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from batch.engine import Attempt
from batch_grader.programs.building import Build
from batch_grader.programs.feeding import input_for
from batch_grader.programs.judge import StudentPuzzle
from batch_grader.programs.judged_run import judge_output
from batch_grader.programs.rules import Rules
from batch_grader.programs.running import run
from batch_grader.programs.watching import Ending, Limits, Onlooker
from batch_grader.programs.ways import RunInput, Way


@dataclass(frozen=True, eq=False, kw_only=True)
class Trial:
    ending: Ending
    is_right: bool
    answer_file: str | None
    """The file that held the right answer, if it was not printed."""
    looks_like_an_answer: bool
    files_given: Collection[str]
    files_read: Collection[str]
    bytes_read: int | None
    """How much of standard input the program took. None if it took all, and so may have seen the end."""
    noticed: object

    @property
    def was_stopped(self) -> bool:
        return self.ending.stop_reason is not None

    def would_repeat_with(self, other: RunInput) -> bool:
        """Whether the other input differs from this trial's only in what the program never read."""
        has_no_new_file = all(name in self.files_given for name in other.files)
        return has_no_new_file and _noticed(other, self.bytes_read, self.files_read) == self.noticed


def try_way(build: Build, way: Way, rules: Rules, limits: Limits, puzzle: StudentPuzzle) -> Trial | None:
    """Looks for a right answer in what is printed, and in each file that is written. None if the run was not made."""

    def step(attempt: Attempt) -> Trial:
        run_input = input_for(way, rules, attempt)
        # A program holds nothing back from a terminal, so we see all that it printed even if it must be stopped.
        done = run(build, replace(run_input, terminal=True), limits, Onlooker(wants_errors_apart=True))
        outputs = [(None, done.answer), *done.files_written.items()]
        judgements = {name: judge_output(data, way, rules, attempt) for name, data in outputs if data.strip()}
        right = [name for name, judgement in judgements.items() if puzzle.is_right(judgement)]
        has_finished = done.ending.is_clean or done.ending.was_dismissed
        bytes_read = done.ending.read if done.ending.read < len(run_input.stdin) else None
        return Trial(
            ending=done.ending,
            is_right=bool(right),
            answer_file=right[0] if right else None,
            looks_like_an_answer=has_finished and any(each.points_at_a_line for each in judgements.values()),
            files_given=list(run_input.files),
            files_read=done.files_read,
            bytes_read=bytes_read,
            noticed=_noticed(run_input, bytes_read, done.files_read),
        )

    trial = puzzle.take(step, limits.wall_seconds)
    return trial if isinstance(trial, Trial) else None


def _noticed(run_input: RunInput, bytes_read: int | None, files_read: Collection[str]) -> object:
    """All that a program can have noticed of its input. Texts are kept as hashes, since they may be large."""
    stdin = hash(run_input.stdin[:bytes_read])
    files = [hash(run_input.files.get(name)) for name in files_read]
    is_typed = run_input.line_by_line and bytes_read != 0
    return stdin, is_typed, list(run_input.arguments), run_input.environment, run_input.answer, files
