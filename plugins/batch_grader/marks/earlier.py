"""Keeps a copy of the last gradebook, if the new one would change or drop any of its scores."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from itertools import count
from typing import Any, NamedTuple

from batch import Diagnostic, Gradebook, Message, Student
from batch.engine import JOURNAL_SUFFIX, OutputFolder, portable
from batch_grader.notices import notice, some_of

_DRAFT = ".batch-earlier"


class _Scores(NamedTuple):
    total: float | None  # a held student has none
    mark: str | None
    by_puzzle: Mapping[str, float | None]


def keep_earlier(folder: OutputFolder, book: Gradebook) -> Iterator[Diagnostic]:
    """Copy the last grading to `earlier/N/`, and say what changed."""
    if not folder.path or not os.path.isfile(folder.on_disk("grades.json")):
        return
    before, now = _read_scores(folder.on_disk("grades.json")), {each.name: _scores(each) for each in book.students}
    changed = [name for name in now if name in before and before[name] != now[name]]
    has_all_earlier = before and all(
        name in now and before[name].by_puzzle.keys() <= now[name].by_puzzle.keys() for name in before
    )
    if has_all_earlier and not changed:
        return
    place = _copy(folder)
    if not has_all_earlier:
        message = Message(
            "the output folder held the grades of other students or puzzles; they are now in {folder}", folder=place
        )
        yield notice("earlier-gradebook", message)
    if changed:
        gains = {name: _gain(before[name].total, now[name].total) for name in changed}
        lists = [
            (Message("up: {names}"), [name for name in changed if gains[name] > 0]),
            (Message("down: {names}"), [name for name in changed if gains[name] < 0]),
            (Message("held, released or with the same total: {names}"), [name for name in changed if not gains[name]]),
        ]
        parts = [Message(words, names=some_of(names)) for words, names in lists if names]
        start = Message("scores have changed, and the earlier ones are in {folder}", folder=place)
        message = Message.joined("; ", [start, *parts])
        yield notice("score-changed", message, students=changed)


def _gain(before: float | None, now: float | None) -> float:
    return 0 if before is None or now is None else now - before


def _copy(folder: OutputFolder) -> str:
    """Returns the copy's folder. The copy is made under another name, so that half of one is never seen."""
    place = next(name for number in count(1) if not os.path.lexists(folder.on_disk(name := f"earlier/{number}")))
    draft = folder.on_disk(_DRAFT)
    shutil.rmtree(draft, ignore_errors=True)  # a killed grading may have left one
    with folder.writing(), ExitStack() as stack:
        stack.callback(shutil.rmtree, draft, ignore_errors=True)
        for name in {*folder.earlier_files(), "grades.json", "grades.csv"}:
            if os.path.isfile(folder.on_disk(name)):
                os.makedirs(os.path.dirname(copy := folder.on_disk(f"{_DRAFT}/{name}")), exist_ok=True)
                shutil.copy2(folder.on_disk(name), copy)
        os.makedirs(folder.on_disk("earlier"), exist_ok=True)
        # An empty journal marks the folder as output, so that no puzzles are looked for in it.
        open(folder.on_disk(f"earlier/{JOURNAL_SUFFIX}"), "wb").close()
        os.rename(draft, folder.on_disk(place))
    return portable(os.path.join(folder.path, place))


def _scores(student: Student) -> _Scores:
    by_puzzle = {grade.puzzle: grade.score and round(grade.score, 6) for grade in student.answers}
    return _Scores(student.score if student.is_decided else None, student.mark, by_puzzle)


def _read_scores(path: str) -> dict[str, _Scores]:
    """Each student's scores in a `grades.json`. If it cannot be understood there are none, and so it is kept."""
    try:
        with open(path, "rb") as file:
            return {each["name"]: _stored_scores(each) for each in json.load(file)["students"]}
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def _stored_scores(student: Mapping[str, Any]) -> _Scores:
    by_puzzle = {answer["puzzle"]: answer["score"] for answer in student["answers"]}
    is_decided = student.get("override") is not None or None not in by_puzzle.values()
    return _Scores(float(student["score"]) if is_decided else None, student.get("mark"), by_puzzle)
