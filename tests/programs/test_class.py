"""Classes of untidy programs get the marks that running each by hand would give. The marks are model-labelled."""

import json
import subprocess
from pathlib import PurePosixPath

import pytest

from batch_languages import batch_languages
from tests.helpers import BATCH, QUICK_LANGUAGES, linux_only
from tests.programs.classes import CLASS, earned, hand_in, puzzles, students

pytestmark = linux_only

TASKS = ("crossword", "minesweeper", "player")
LANGUAGES = {each.name.replace("++", "pp").replace("#", "sharp"): each for each in batch_languages()}
STUDENTS = {(task, name): student for task in TASKS for name, student in students(task).items()}
# The crossword's class is large. Without --slow, these stand for it.
REPRESENTATIVES = {
    *("own-file-name", "wants-a-flag", "runs-as-a-package"),
    *("prints-every-step", "crashes-when-impossible"),
    *("visual-studio-c", "russian-stop-word", "key-for-the-menu", "in-and-out-txt", "does-not-compile"),
}


def is_quick(task, name):
    return STUDENTS[task, name]["language"] in QUICK_LANGUAGES and (task != "crossword" or name in REPRESENTATIVES)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """The verdicts of a task's students by puzzle. The quick ones are graded once, and so are the rest."""
    classes = {}

    def marked(task, name):
        part = task, is_quick(task, name)
        if part not in classes:
            classes[part] = None  # a run that fails is not repeated for each student
            classes[part] = graded(*part, tmp_path_factory.mktemp(task))
        return classes[part][name]

    return marked


def graded(task, quick, folder):
    for name, student in students(task).items():
        if is_quick(task, name) == quick and not LANGUAGES[student["language"]].missing_tools():
            hand_in(folder / "class" / name, student)
    command = [*BATCH, "grade", CLASS / task / "puzzles", "class", "--programs", "--timeout", "2"]
    subprocess.run(command, cwd=folder, capture_output=True, check=False, timeout=1200)
    grades = json.loads((folder / "batch-out" / "grades.json").read_text(encoding="utf-8"))
    return {
        student["name"]: {PurePosixPath(answer["puzzle"]).stem: answer["verdict"] for answer in student["answers"]}
        for student in grades["students"]
    }


@pytest.mark.parametrize(
    ("task", "name"), [pytest.param(*key, marks=[] if is_quick(*key) else pytest.mark.slow) for key in STUDENTS]
)
def test_the_marks_are_a_teachers(marked, task, name):
    student = STUDENTS[task, name]
    if missing := LANGUAGES[student["language"]].missing_tools():
        pytest.skip(f"{missing[0]} is not installed")
    if student.get("by_hand") or not student["passes"]:  # nothing shows that it was run as it should be
        expected = dict.fromkeys(puzzles(task), "fault")
    else:
        expected = dict.fromkeys(puzzles(task), "wrong") | dict.fromkeys(earned(task, student), "correct")
        expected |= dict.fromkeys(student.get("held", ()), "fault")
    assert marked(task, name) == expected
