"""The public function `batch.grade`."""

from collections.abc import Mapping

from batch import Gradebook
from batch.engine import open_session
from batch_grader import grading
from batch_grader.assignment.flags import FLAGS, GradeFlags, grading_defaults


def grade(puzzles: str, submissions: str, flags: Mapping[str, object]) -> Gradebook:
    with open_session(FLAGS, flags, grading_defaults(flags)) as session:
        return grading.grade(session, session.flags_of(GradeFlags), puzzles, submissions)
