"""The grader's own `--explain`, with a function in place of a student's program, whose runs would take minutes."""

import json
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

from batch._pipeline.attempt import Attempt
from batch._pipeline.inputs import Input
from batch._pipeline.options import all_options, defaults
from batch._plugins.loading import select
from batch_grader.judging.explaining import small_example


class Explained(NamedTuple):
    """The puzzle that the student is shown, if any, and the number of runs that it took."""

    shown: dict | None
    runs: int


class StandIn:
    """As much of a built program as the search asks for."""

    def __init__(self, is_failed):
        self.is_failed, self.runs = is_failed, 0

    def run(self, puzzle):
        self.runs += 1
        given = puzzle.input.data.decode()
        status = "wrong" if self.is_failed(json.loads(given)) else "correct"
        return SimpleNamespace(status=status, given=given, output=""), SimpleNamespace(
            ending=SimpleNamespace(stop_reason=None)
        )


def explained(document, is_failed, *, is_hidden):
    setup, program = select(), StandIn(is_failed)
    input = Input.of(Path("puzzle.json"), defaults(all_options(setup.registry)))
    puzzle = Attempt(setup, input._replace(data=json.dumps(document).encode()))
    example = small_example(program.run, is_hidden, puzzle)
    return Explained(example and json.loads(example.puzzle), program.runs)
