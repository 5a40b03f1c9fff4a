"""The grader: `grade`, `make`, `publish`, `try` and `judge`. No name here is public.

Every command waits for this module, so it only declares them.
"""

from batch import Command, Message, hookimpl, lazy
from batch.engine import ProductCommand


@hookimpl
def batch_commands() -> list[Command]:
    return [
        ProductCommand(
            name="grade",
            help=Message("grade submitted solutions"),
            example="grade puzzles download.zip --programs --roster class.csv",
            main=lazy("batch_grader.commands.grade:main"),
        ),
        ProductCommand(
            name="make",
            help=Message("make puzzles for a class, or tests for its programs"),
            example="make KIND --roster class.csv --out puzzles",
            main=lazy("batch_grader.commands.make:main"),
        ),
        ProductCommand(
            name="publish",
            help=Message("write the statement, the examples and a self-check for students"),
            example="publish puzzles --out handout",
            main=lazy("batch_grader.commands.publish:main"),
        ),
        ProductCommand(
            name="try",
            help=Message("run one student's program by hand, safely"),
            example="try class/student-a puzzles/1.txt",
            main=lazy("batch_grader.commands.try_program:main"),
        ),
        ProductCommand(
            name="judge",
            help=Message("judge one answer, as a Kattis or DOMjudge output validator"),
            example="judge 1.in 1.ans feedback/",
            main=lazy("batch_grader.commands.judge:main"),
            failure_code=lazy("batch_grader.commands.judge:failure_code"),
        ),
    ]
