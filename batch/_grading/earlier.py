"""Keeps a gradebook that a new one would not stand in for, such as that of another class."""

import json
import os
import shutil
from collections.abc import Iterator
from itertools import count

from batch._api.diagnostic import Diagnostic, notice
from batch._api.message import Message
from batch._api.results import Gradebook
from batch._output.folder import OutputFolder, writing
from batch._output.journal import JOURNAL_SUFFIX
from batch._pipeline.inputs import portable


def keep_earlier(folder: OutputFolder, book: Gradebook) -> Iterator[Diagnostic]:
    """Copy the last grading to `earlier/N/`, if it has a student or a puzzle that this one lacks."""
    if not folder.path or not os.path.isfile(folder.on_disk("grades.json")) or _is_covered(folder, book):
        return
    place = next(name for number in count(1) if not os.path.lexists(folder.on_disk(name := f"earlier/{number}")))
    with writing(folder.path):
        for name in {*folder.earlier_files(), "grades.json", "grades.csv"}:
            if os.path.isfile(folder.on_disk(name)):
                os.makedirs(os.path.dirname(folder.on_disk(f"{place}/{name}")), exist_ok=True)
                shutil.copy2(folder.on_disk(name), folder.on_disk(f"{place}/{name}"))
        # It marks the folder as output, also where that lies among the puzzles.
        open(folder.on_disk(f"earlier/{JOURNAL_SUFFIX}"), "wb").close()
    message = Message(
        "the output folder held the grades of other students or puzzles; they are now in {folder}",
        folder=portable(os.path.join(folder.path, place)),
    )
    yield notice("earlier-gradebook", message)


def _is_covered(folder: OutputFolder, book: Gradebook) -> bool:
    now = {(student.name, grade.puzzle) for student in book.students for grade in student.answers}
    try:
        with open(folder.on_disk("grades.json"), "rb") as file:
            students = json.load(file)["students"]
        return all((each["name"], grade["puzzle"]) in now for each in students for grade in each["answers"])
    except (OSError, ValueError, KeyError, TypeError):  # what cannot be understood is kept
        return False
