"""What stands behind `batch.grade`."""

from collections.abc import Mapping

from batch import Gradebook
from batch.engine import open_session
from batch_grader import grading


def grade(puzzles: str, submissions: str, flags: Mapping[str, object]) -> Gradebook:
    with open_session(grading.FLAGS, flags) as session:
        return grading.grade(session, puzzles, submissions)
