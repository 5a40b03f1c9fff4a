"""`--resume`, `earlier/`, stale overrides and `--variants`."""

import errno
import json
import shutil

import pytest

import batch
from batch_grader.file_names import file_name
from tests.helpers import FRAME_FILL, crossword_text, write, zipped

COUNTING = """
from batch import hookimpl

@hookimpl
def batch_judge(job, answer):
    with open("judged", "a") as log:
        log.write("x")
"""
CLASS = {f"puzzles/{name}.txt": crossword_text() for name in "ab"} | {
    "class/s1/a.txt": FRAME_FILL,
    "class/s1/b.txt": "impossible",
    "class/s2/a.txt": "SUN\nE#U\nARM\n",
}
VARIANTS = {"puzzles/Student A/1.txt": crossword_text(["___"], ["sun"]), "puzzles/Student B/1.txt": "1 3\n___\nsea"}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def scores(book):
    return {student.name: student.score for student in book.students}


@pytest.mark.parametrize(
    ("change", "judged"),
    [
        ({}, 0),
        ({"class/s2/a.txt": FRAME_FILL}, 1),
        ({"class/s3/b.txt": FRAME_FILL}, 1),
        ({"puzzles/a.txt": crossword_text(words=["sun", "sea", "num", "arm"])}, 2),
        ({"puzzles/batch.yaml": "fold: {M: T}"}, 3),
        ({"puzzles/batch.yaml": "groups: [{name: all, match: '*', points: 8}]"}, 0),
    ],
)
def test_resume_judges_what_changed_and_gives_what_a_new_grading_would(tmp_path, change, judged):
    write(tmp_path, CLASS | {"count.py": COUNTING})
    batch.grade("puzzles", "class", out="out", plugin="count.py", report="html")
    write(tmp_path, change | {"judged": ""})
    batch.grade("puzzles", "class", out="out", plugin="count.py", report="html", resume=True)
    assert len((tmp_path / "judged").read_text()) == judged
    batch.grade("puzzles", "class", out="fresh")
    resumed, fresh = (json.loads((tmp_path / out / "grades.json").read_bytes()) for out in ("out", "fresh"))
    assert resumed["students"] == fresh["students"]


def test_resume_survives_a_memory_that_was_cut_short(tmp_path):
    write(tmp_path, CLASS)
    before = scores(batch.grade("puzzles", "class", out="out"))
    write(tmp_path, {"out/.grade.batch-journal": (tmp_path / "out/.grade.batch-journal").read_bytes()[:150]})
    assert scores(batch.grade("puzzles", "class", out="out", resume=True)) == before


def test_each_other_class_is_kept_whole(tmp_path):
    write(tmp_path, CLASS | {"other/s9/a.txt": FRAME_FILL, "other/s8/a.txt": FRAME_FILL})
    for folder in ("class", "other", "class"):
        book = batch.grade("puzzles", folder, out="out")
    assert [notice.code for notice in book.notices] == ["earlier-gradebook"]
    assert "s1" in (tmp_path / "out/earlier/1/grades.csv").read_text(encoding="utf-8")
    assert (tmp_path / "out/earlier/2/feedback/s9.txt").is_file()


def test_a_full_disk_leaves_no_half_of_the_earlier_grading(tmp_path, monkeypatch):
    def fill_the_disk(source, target):
        if target.endswith("grades.csv"):
            raise OSError(errno.ENOSPC, "No space left on device")
        shutil.copyfile(source, target)

    write(tmp_path, CLASS | {"other/s9/a.txt": FRAME_FILL, "other/s8/a.txt": FRAME_FILL})
    batch.grade("puzzles", "class", out="out")
    before = {path for path in (tmp_path / "out").rglob("*") if path.name != ".batch-lock"}
    with monkeypatch.context() as patch, pytest.raises(batch.UsageError):  # noqa: PT012
        patch.setattr(shutil, "copy2", fill_the_disk)
        batch.grade("puzzles", "other", out="out")
    assert {path for path in (tmp_path / "out").rglob("*") if path.name != ".batch-lock"} == before
    batch.grade("puzzles", "other", out="out")
    assert "s1" in (tmp_path / "out/earlier/1/grades.csv").read_text(encoding="utf-8")


def test_the_same_class_with_one_more_student_replaces_its_gradebook(tmp_path):
    for more in ({}, {"class/s3/a.txt": FRAME_FILL}):
        write(tmp_path, CLASS | more)
        batch.grade("puzzles", "class", out="out")
    assert not (tmp_path / "out/earlier").exists()


def test_changed_scores_are_kept_and_named(tmp_path):
    write(tmp_path, CLASS | {"class/s3/a.txt": FRAME_FILL})
    batch.grade("puzzles", "class", out="out")
    write(tmp_path, {"class/s1/a.txt": "SUN\nE#U\nARM\n", "class/s2/a.txt": FRAME_FILL})
    (notice,) = batch.grade("puzzles", "class", out="out").notices
    assert (notice.code, notice.students) == ("score-changed", ("s1", "s2"))
    assert notice.message.endswith('up: "s2"; down: "s1"')
    assert "s1,,no,1," in (tmp_path / "out/earlier/1/grades.csv").read_text(encoding="utf-8")


def with_overrides(tmp_path, files, rows, header="student,puzzle,score,decided"):
    """The score of s2, or None while it is held."""
    write(tmp_path, files | {"fixes.csv": f"{header}\n{rows}"})
    student = batch.grade("puzzles", "class", out="out", overrides="fixes.csv", jobs=1).students[1]
    return student.score if student.is_decided else None


@pytest.mark.parametrize("row", ["s2,,0.5,", "s2,a.txt,0.5,"])
def test_an_override_for_older_work_is_held_until_its_row_is_edited_or_removed(tmp_path, row):
    assert with_overrides(tmp_path, CLASS, row) == 0.5
    assert with_overrides(tmp_path, {"class/s2/a.txt": FRAME_FILL}, row) is None
    batch.grade("puzzles", "class", out="out")
    assert with_overrides(tmp_path, {}, row.replace(",", ";").replace("0.5", "0,50"), "student;puzzle;score") is None
    assert with_overrides(tmp_path, {}, row + "today") == 0.5
    assert with_overrides(tmp_path, {}, "") == 1


def test_an_override_outlasts_new_packaging_and_a_new_answer_to_another_puzzle(tmp_path):
    with_overrides(tmp_path, CLASS, "s2,,0.5")
    (tmp_path / "class/s2/a.txt").unlink()
    assert with_overrides(tmp_path, {"class/s2/w.zip": zipped({"a-1.txt": CLASS["class/s2/a.txt"]})}, "s2,,0.5") == 0.5
    with_overrides(tmp_path, {}, "s2,a.txt,0.5")
    assert with_overrides(tmp_path, {"class/s2/b.txt": FRAME_FILL}, "s2,a.txt,0.5") == 1.5


def test_a_zero_for_a_broken_archive_does_not_outlast_it(tmp_path):
    files = {name: text for name, text in CLASS.items() if "s2" not in name}
    assert with_overrides(tmp_path, files | {"class/s2.zip": "PK"}, "s2,,0") == 0
    assert with_overrides(tmp_path, {"class/s2.zip": zipped({"a.txt": FRAME_FILL})}, "s2,,0") is None


def test_each_student_is_graded_on_their_own_variant(tmp_path):
    write(tmp_path, VARIANTS | {"class/Student A/1.txt": "SUN", "class/b_student/1.txt": "SUN"})
    assert scores(batch.grade("puzzles", "class", variants=True)) == {"Student A": 1, "Student B": 0}


def test_a_puzzle_beside_the_variants_is_everybodys(tmp_path):
    write(tmp_path, VARIANTS | {"puzzles/all.txt": crossword_text(), "class/Student B/all.txt": FRAME_FILL})
    write(tmp_path, {"class/Student A/1.txt": "SUN"})
    assert [student.max_score for student in batch.grade("puzzles", "class", variants=True).students] == [2, 2]


def test_a_student_with_no_variant_gets_no_zero(tmp_path):
    write(tmp_path, VARIANTS | {"class/Student A/1.txt": "SUN", "class/Stranger/1.txt": "SUN"})
    stranger = batch.grade("puzzles", "class", variants=True).students[0]
    assert [(grade.verdict, grade.score) for grade in stranger.answers] == [("fault", None)]


def test_a_variant_is_found_for_a_name_that_no_folder_can_have(tmp_path):
    name = 'Student "A"'
    write(tmp_path, {f"puzzles/{file_name(name)}/1.txt": "1 3\n___\nsun", "roster.txt": f"{name}\n"})
    write(tmp_path, {"class/Student A/1.txt": "SUN"})
    assert batch.grade("puzzles", "class", variants=True, roster="roster.txt").students[0].score == 1
