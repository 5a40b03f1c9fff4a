"""`--resume`, `earlier/` and `--variants`."""

import pytest

import batch
from batch._pipeline.inputs import file_name
from tests.helpers import FRAME_FILL, crossword_text, write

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
    assert (tmp_path / "out/grades.json").read_bytes() == (tmp_path / "fresh/grades.json").read_bytes()


def test_resume_survives_a_memory_that_was_cut_short(tmp_path):
    write(tmp_path, CLASS)
    before = scores(batch.grade("puzzles", "class", out="out"))
    write(tmp_path, {"out/.batch-memory": (tmp_path / "out/.batch-memory").read_bytes()[:-9]})
    assert scores(batch.grade("puzzles", "class", out="out", resume=True)) == before


def test_each_other_class_is_kept_whole(tmp_path):
    write(tmp_path, CLASS | {"other/s9/a.txt": FRAME_FILL, "other/s8/a.txt": FRAME_FILL})
    for folder in ("class", "other", "class"):
        book = batch.grade("puzzles", folder, out="out")
    assert [notice.code for notice in book.notices] == ["earlier-gradebook"]
    assert "s1" in (tmp_path / "out/earlier/1/grades.csv").read_text(encoding="utf-8")
    assert (tmp_path / "out/earlier/2/feedback/s9.txt").is_file()


def test_the_same_class_with_one_more_student_replaces_its_gradebook(tmp_path):
    for more in ({}, {"class/s3/a.txt": FRAME_FILL}):
        write(tmp_path, CLASS | more)
        batch.grade("puzzles", "class", out="out")
    assert not (tmp_path / "out/earlier").exists()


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
