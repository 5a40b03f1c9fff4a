"""Classes of untidy programs get the marks that running each by hand would give. The marks are model-labelled."""

import json
import subprocess
from pathlib import PurePosixPath

import pytest

from batch_languages import batch_languages
from tests.helpers import BATCH, QUICK_LANGUAGES, in_language, linux_only
from tests.programs.classes import CLASS, earned, hand_in, puzzles, students

pytestmark = linux_only

TASKS = ("crossword", "minesweeper", "player")
LANGUAGES = {each.name.replace("++", "pp").replace("#", "sharp"): each for each in batch_languages()}
STUDENTS = {(task, name): student for task in TASKS for name, student in students(task).items()}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """The verdicts of a task's students by puzzle. Its Python and C are graded once, and so is the rest."""
    classes = {}

    def marked(task, language):
        part = task, language in QUICK_LANGUAGES
        if part not in classes:
            classes[part] = None  # a run that fails is not repeated for each student
            classes[part] = graded(*part, tmp_path_factory.mktemp(task))
        return classes[part]

    return marked


def graded(task, is_quick, folder):
    for name, student in students(task).items():
        language = student["language"]
        if (language in QUICK_LANGUAGES) == is_quick and not LANGUAGES[language].missing_tools():
            hand_in(folder / "class" / name, student)
    command = [*BATCH, "grade", CLASS / task / "puzzles", "class", "--programs", "--timeout", "2"]
    subprocess.run(command, cwd=folder, capture_output=True, check=False, timeout=1200)
    grades = json.loads((folder / "batch-out" / "grades.json").read_text(encoding="utf-8"))
    return {
        student["name"]: {PurePosixPath(answer["puzzle"]).stem: answer["verdict"] for answer in student["answers"]}
        for student in grades["students"]
    }


@pytest.mark.parametrize(("task", "name"), [in_language(each["language"], *key) for key, each in STUDENTS.items()])
def test_the_marks_are_a_teachers(marked, task, name):
    student = STUDENTS[task, name]
    if missing := LANGUAGES[student["language"]].missing_tools():
        pytest.skip(f"{missing[0]} is not installed")
    if student.get("by_hand") or not student["passes"]:  # nothing shows that it was run as it should be
        expected = dict.fromkeys(puzzles(task), "fault")
    else:
        expected = dict.fromkeys(puzzles(task), "wrong") | dict.fromkeys(earned(task, student), "correct")
        expected |= dict.fromkeys(student.get("held", ()), "fault")
    assert marked(task, student["language"])[name] == expected
