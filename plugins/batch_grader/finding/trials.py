"""A trial: one short run of a program in a way that might suit it. It is lenient, and so it gives no verdict."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial

from batch.engine import Attempt
from batch_grader.answers.judgement import Judgement
from batch_grader.programs.building import Build
from batch_grader.programs.feeding import input_for
from batch_grader.programs.judge import StudentPuzzle
from batch_grader.programs.judged_run import is_about_an_answer, judge_output
from batch_grader.programs.rules import Rules
from batch_grader.programs.running import Run, run
from batch_grader.programs.watching import Limits, Onlooker
from batch_grader.programs.ways import RunInput, Way

_PROMPT_BYTES = 2  # as in "N:"


@dataclass(frozen=True, kw_only=True)
class Trial:
    is_right: bool
    answer_file: str | None
    """The file that held the right answer, if it was not printed."""
    is_near: bool
    """It ended well, with something that looks like an answer."""
    ended_well: bool
    was_stopped: bool
    was_a_flood: bool
    seconds: float
    """How long it worked and waited."""
    prompt: bytes
    """How its output began."""
    output_hash: int
    files_given: Collection[str]
    files_read: Collection[str]
    read: int | None
    """How many bytes of standard input it took. None if it took all, and so may have seen the end."""
    has_read_input: bool
    seen: object

    def stands_for(self, other: RunInput) -> bool:
        """Whether the program would do just the same with that, since it differs only in what was never read."""
        has_no_new_file = all(name in self.files_given for name in other.files)
        return has_no_new_file and _seen(other, self.read, self.files_read) == self.seen


def try_way(build: Build, way: Way, rules: Rules, limits: Limits, puzzle: StudentPuzzle) -> Trial | None:
    """None if the run came to nothing through no doing of the program."""
    trial = puzzle.take(partial(_try, build, way, rules, limits, puzzle), limits.wall_seconds)
    return None if isinstance(trial, Judgement) else trial


def _try(build: Build, way: Way, rules: Rules, limits: Limits, puzzle: StudentPuzzle, attempt: Attempt) -> Trial:
    run_input = input_for(way, rules, attempt)
    # On a terminal, all that it has printed is there even if it must be stopped.
    done = run(build, replace(run_input, terminal=True), limits, Onlooker(wants_errors_apart=True))
    outputs = [(None, done.answer), *done.files_written.items()]
    judgements = {name: judge_output(data, way, rules, attempt) for name, data in outputs if data.strip()}
    right = [name for name, judgement in judgements.items() if puzzle.is_right(judgement)]
    ending = done.ending
    read = ending.read if ending.read < len(run_input.stdin) else None
    return Trial(
        is_right=bool(right),
        answer_file=right[0] if right else None,
        is_near=_has_ended_its_turn(done) and any(map(is_about_an_answer, judgements.values())),
        ended_well=ending.is_clean,
        was_stopped=ending.stop_reason is not None,
        was_a_flood=ending.stop_reason == "output",
        seconds=ending.seconds + ending.waited,
        prompt=ending.output[:_PROMPT_BYTES],
        output_hash=hash(ending.output),
        files_given=list(run_input.files),
        files_read=done.files_read,
        read=read,
        has_read_input=bool(ending.read),
        seen=_seen(run_input, read, done.files_read),
    )


def _has_ended_its_turn(done: Run) -> bool:
    return done.ending.is_clean or done.ending.was_dismissed


def _seen(run_input: RunInput, read: int | None, files_read: Collection[str]) -> object:
    """All that a program can have noticed of its input. Texts stand as hashes, since they may be large."""
    files = [hash(run_input.files.get(name)) for name in files_read]
    is_typed = run_input.line_by_line and read != 0
    return (
        hash(run_input.stdin[:read]),
        is_typed,
        list(run_input.arguments),
        run_input.environment,
        run_input.answer,
        files,
    )
