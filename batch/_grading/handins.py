"""Puts each student's answer files, or their program, before the grader."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from batch._grading.answers import Absent, Collector
from batch._grading.grader import Grader
from batch._grading.matching import Matcher
from batch._grading.program import Program, check_command
from batch._grading.students import Submission
from batch._grading.workspace import workspace


def judge_files(grader: Grader, submissions: Sequence[Submission], matcher: Matcher, encoding: str | None) -> None:
    puzzles = list(grader.puzzles)
    collector = Collector(puzzles, matcher, {review.likeness for review in grader.puzzles.values()}, encoding)
    handins = (
        (student, puzzle, answer)
        for student, submission in enumerate(submissions)
        for puzzle, answer in zip(puzzles, collector.collect(submission), strict=True)
    )
    grader.judge(handins, len(submissions) * len(puzzles))


def judge_programs(grader: Grader, submissions: Sequence[Submission], command: tuple[str, ...], out: str) -> None:
    with _scratch_folder(out) as scratch:
        places = [workspace(each, Path(scratch, str(number)), command) for number, each in enumerate(submissions)]
        check_command(command, [place for place in places if isinstance(place, str)])
        programs = [place if isinstance(place, Absent) else Program(command, place, scratch) for place in places]
        # A puzzle at a time: two runs in one student's folder could spoil each other's files.
        for number, puzzle in enumerate(grader.puzzles, 1):
            handins = [(student, puzzle, program) for student, program in enumerate(programs)]
            grader.judge(handins, len(handins), f"Puzzle {number} of {len(grader.puzzles)}")


@contextmanager
def _scratch_folder(out: str) -> Iterator[str]:
    """Its name is fixed, so that the next grading clears what a killed one left."""
    scratch = os.path.abspath(os.path.join(out, ".batch-programs"))
    shutil.rmtree(scratch, ignore_errors=True)
    os.makedirs(scratch, exist_ok=True)
    try:
        yield tempfile.mkdtemp(dir=scratch)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
