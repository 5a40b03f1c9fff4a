"""Release 0.3.0 graded `inputs/` with the overrides in `outputs-0.3/`, and left the ledger that is kept there."""

import shutil

import pytest

import batch
from tests.helpers import ROOT, write

HERE = ROOT / "tests/release"


@pytest.fixture
def graded(tmp_path, monkeypatch):
    """Gives the scores of the two students who have an override, with None for one who is held."""
    for folder in ("inputs/assignment", "outputs-0.3"):
        shutil.copytree(HERE / folder, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def graded(out="class", overrides="overrides.csv"):
        book = batch.grade("puzzles", "submissions", roster="roster.csv", overrides=overrides, out=out, jobs=1)
        return [student.score if student.is_decided else None for student in book.students[1:3]]

    return graded


def test_the_overrides_still_hold_for_the_same_work(graded, tmp_path):
    write(tmp_path, {"submissions/student-c/mines.log": "open 1 1"})  # the override is for another puzzle
    assert graded() == graded("elsewhere") == [2.5, 0.5]


def test_they_do_not_land_on_work_that_has_changed_since(graded, tmp_path):
    write(tmp_path, {"submissions/student-b/fill.txt": "mended", "submissions/student-c/FILL.OUT": "mended"})
    graded(overrides=None)
    assert graded() == graded() == graded("elsewhere") == [None, None]
