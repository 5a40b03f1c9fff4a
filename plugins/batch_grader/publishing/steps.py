"""What a worker does for `publish`: it gathers all that students may be told of one puzzle."""

import os
from dataclasses import replace
from typing import NamedTuple

from batch import Exercise, Job, Message, Outcome, OutOfTime, localise
from batch.engine import Attempt
from batch_grader.answers.judgement import afresh
from batch_grader.programs.feeding import feed_of, input_for
from batch_grader.programs.rules import Rules
from batch_grader.programs.ways import RunInput, Way


class Description(NamedTuple):
    exercise: Exercise
    layout: RunInput  # what a program is given, with a label in place of each part
    files: dict[str | None, str]  # the path of each file that the puzzle reads, by the name that it uses
    encoding: str
    is_live: bool  # it is a game that the program plays move by move
    file_format: str | None  # the format of the puzzle's file, if a program gets that file unchanged
    given: RunInput | None = None  # what a program is given; None for a hidden puzzle
    answer: str | None = None  # a right answer; None for a hidden puzzle
    is_solvable: bool = True


def describe(way: Way, rules: Rules, is_hidden: bool, puzzle: Attempt) -> Description:
    feed, job = feed_of(puzzle, rules, way.style), afresh(puzzle)
    exercise = (
        puzzle.registry.hook.batch_describe(job=job, format=puzzle.format, feed=feed, style=way.style) or Exercise()
    )
    labels = {part: f"<{part}>" for part in way.parts} | dict.fromkeys(
        ["puzzle", "file"], f"<{localise(Message('the test'))}>"
    )
    labels |= {part: f"<{localise(label)}>" for part, (label, _) in exercise.parts.items()}
    labels["puzzle"] = labels["file"] if rules.feeds_file else exercise.layout.format_map(labels)
    layout = replace(replace(way, encoding="utf-8").filled(labels, feed.conversation), conversation=None)
    described = Description(
        exercise=replace(exercise, answer=None),
        layout=layout,
        files={},
        encoding=way.encoding,
        is_live=feed.conversation is not None,
        file_format=puzzle.format if rules.feeds_file or "file" in way.parts else None,
    )
    if not is_hidden:
        answer, is_solvable = _right_answer(puzzle, job, exercise)
        given = replace(input_for(way, rules, puzzle), conversation=None)
        described = described._replace(given=given, answer=answer, is_solvable=is_solvable)
    read = [name for name, digest in puzzle.reads.items() if digest]
    return described._replace(files={name: os.path.abspath(puzzle.input.ref(name).path) for name in read})


def _right_answer(puzzle: Attempt, job: Job, exercise: Exercise) -> tuple[str | None, bool]:
    """A right answer if one is found, and whether the puzzle has a solution."""
    impossible = localise(Message("impossible")) + "\n"
    try:
        if exercise.answer:
            answer = exercise.answer()
            return answer, answer != impossible
        outcome = puzzle.dispatch("batch_process", Outcome, job)
    except OutOfTime:
        return None, True
    if outcome.status == "unsolvable":
        return impossible, False
    return outcome.text if outcome.status in ("solved", "verified") else None, True
