"""Groups, the scale, the late penalty and overrides."""

import json

import pytest

import batch
from tests.helpers import FRAME_FILL, crossword, crossword_text, write

WRONG = "SUN\nE#U\nARM\n"
PUZZLES = {f"puzzles/{name}.txt": crossword_text() for name in ("easy/a", "easy/b", "easy/c", "hard/d", "hard/e")}
GROUPS = 'groups: [{name: easy, match: "easy/*", points: 10}, {name: hard, match: "hard/*", points: 6%s}]\n'
HALF_CREDIT = """
from batch import Verdict, hookimpl

@hookimpl
def batch_judge(job, answer):
    if "half" in answer.text:
        return Verdict(status="wrong", credit=0.5)
    if "raise" in answer.text:
        raise KeyError
"""


@pytest.fixture
def grade(tmp_path, monkeypatch):
    """Grades one Canvas student, whose answers are right unless `changed` has others."""
    monkeypatch.chdir(tmp_path)

    def grade(config, changed=None, *, late=False, overrides=None, **flags):
        sent = dict.fromkeys("abcde", FRAME_FILL) | (changed or {})
        sender = "student_LATE_7" if late else "student_7"
        write(
            tmp_path, PUZZLES | {"puzzles/batch.yaml": config, "credit.py": HALF_CREDIT, "fixes.csv": overrides or ""}
        )
        write(tmp_path, {f"class/{sender}_900_{name}.txt": text for name, text in sent.items()})
        return batch.grade("puzzles", "class", plugin="credit.py", overrides=overrides and "fixes.csv", jobs=1, **flags)

    return grade


def test_a_group_shares_its_points_evenly_and_they_add_up(grade):
    (student,) = grade(GROUPS % "").students
    assert student.groups == {"easy": 10, "hard": 6}
    assert student.score == student.max_score == 16


def test_the_first_group_that_matches_takes_a_puzzle_and_the_others_keep_their_points(grade):
    config = 'groups: [{name: one, match: "*/a.txt", points: 5}, {name: rest, match: "easy/*"}]'
    assert [each.max_score for each in grade(config).students[0].answers] == [5, 1, 1, 1, 1]


def test_one_wrong_answer_spoils_an_all_or_nothing_group_and_the_student_is_told(grade):
    (student,) = grade(GROUPS % ", all_or_nothing: true", {"d": WRONG}).students
    assert student.groups == {"easy": 10, "hard": 0}
    assert [each.code for each in student.answers[-1].diagnostics] == ["all-or-nothing"]


@pytest.mark.parametrize("hidden", ["false", "true"])
def test_each_report_gives_the_all_or_nothing_rule_once(grade, tmp_path, hidden):
    write(tmp_path, {"sheet.csv": "Identifier,Full name,Grade,Maximum Grade,Feedback comments\n7,student,,10,\n"})
    config = GROUPS % f", all_or_nothing: true, hidden: {hidden}"
    grade(config, {"d": WRONG}, out="out", roster="sheet.csv", report=["moodle", "junit"])
    for name in ("feedback/student.txt", "moodle.csv", "junit.xml"):
        assert (tmp_path / "out" / name).read_text("utf-8").count("only if all") == 1, name


def test_a_fault_spoils_no_group_and_leaves_the_mark_open(grade):
    (student,) = grade(GROUPS % ", all_or_nothing: true" + "scale: {pass: 0}", {"d": "raise"}).students
    assert [each.score for each in student.answers[-2:]] == [None, 3]
    assert student.mark is None


def test_a_plugin_gives_a_part_of_the_points(grade):
    assert grade(GROUPS % "", {"d": "half"}).students[0].answers[3].score == 1.5


@pytest.mark.parametrize(("wrong", "mark"), [("", "5"), ("a", "4"), ("ab", "3"), ("abc", None)])
def test_the_mark_is_the_highest_whose_percent_is_reached(grade, wrong, mark):
    assert grade("scale: {3: 60, 5: 80.1, 4: 80}", dict.fromkeys(wrong, WRONG)).students[0].mark == mark


@pytest.mark.parametrize(("late", "score"), [(False, 4), (True, 3)])
def test_only_late_work_is_penalised(grade, late, score):
    assert grade("late_penalty: 25", {"a": WRONG}, late=late).students[0].score == score


def test_a_score_that_the_teacher_set_is_not_penalised(grade):
    fixes = "student,puzzle,score,comment\nstudent,easy/a.txt,1,seen in class\n"
    assert grade("late_penalty: 25", {"a": WRONG}, late=True, overrides=fixes).students[0].score == 4


@pytest.mark.parametrize(
    "fixes",
    [
        "student,puzzle,score,comment\nstudent,,4.5,spoke well\n",
        "\ufeffСтудент;Головоломка;Балл;Комментарий\r\n;;;\r\nSTUDENT;;4,5;spoke well\r\n",
        "Week 3\n\nstudent\tscore\tcomment\t\nStudent\t4.5\tspoke well\t\n",
        'sep=,\nscore,student,comment\n"4,5",7,spoke well\n',
    ],
)
def test_an_override_of_the_total_is_final_and_is_shown(grade, tmp_path, fixes):
    book = grade("scale: {A: 90, B: 0}\nlate_penalty: 50", {"a": "raise"}, late=True, overrides=fixes, out="out")
    assert book.students[0].score == 4.5
    assert book.students[0].mark == "A"
    assert "Your teacher set the total. spoke well" in (tmp_path / "out/feedback/student.txt").read_text()
    assert json.loads((tmp_path / "out/grades.json").read_text())["students"][0]["override"] == "spoke well"


def test_an_override_can_be_zero(grade):
    assert grade("", overrides="student,score\nstudent,0").students[0].score == 0


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        ("studnt,,1,", 'line 2: "studnt" is not the full name'),
        ("student,easy/z.txt,1,", "there is no puzzle"),
        ("student,,-1,", "is not a score"),
        ("student,,nan,", "is not a score"),
        ("student,,1,5", "is not a score"),
        ("student,,1,5,good", "is not a score"),
        ('student,easy/a.txt,1,"good\nstudent,,2,', "never closed"),
        (",,1,", "is not the full name"),
        ("student,,1,\n\nstudent,,2,", "line 4: an earlier line"),
    ],
)
def test_a_bad_override_stops_the_grading(grade, rows, says):
    with pytest.raises(batch.UsageError, match=says):
        grade("", overrides=f"student,puzzle,score,comment\n{rows}\n")


@pytest.mark.parametrize("header", ["student,points", "student,score,score", "score", ""])
def test_an_unclear_header_stops_the_grading(grade, header):
    with pytest.raises(batch.UsageError, match="the header must be"):
        grade("", overrides=f"{header}\nstudent,1\n")


def test_an_override_over_the_maximum_is_noticed(grade):
    assert [each.code for each in grade("", overrides="student,score\nstudent,50").notices] == ["over-maximum"]


def test_a_group_with_no_puzzle_is_noticed(grade):
    assert [each.code for each in grade("groups: [{name: x, match: typo}]").notices] == ["empty-group"]


@pytest.mark.parametrize(
    "config",
    [
        "groups: [{name: x, match: typo, hidden: true}]",
        "groups: [{name: x, match: 'easy/*'}, {name: x, match: '*'}]",
        "expect: {easy/a.txt: unsolvable}",
        "expect: {easy/a.txt: malformed}",
    ],
)
def test_a_scheme_that_cannot_be_meant_stops_the_grading(grade, config):
    with pytest.raises(batch.UsageError):
        grade(config)


def test_a_puzzle_that_is_expected_to_be_malformed_is_left_out(grade, tmp_path):
    write(tmp_path, {"puzzles/broken.txt": "3\n_\n"})
    assert len(grade("expect: {broken.txt: malformed}").puzzles) == len(PUZZLES)


def test_a_puzzle_that_is_expected_to_have_no_solution_is_no_news(grade, tmp_path):
    write(tmp_path, {"puzzles/f.json": crossword(words=["sun"])})
    book = grade("expect: {f.json: unsolvable}", {"f": "impossible"})
    assert book.students[0].score == 6
    assert book.notices == []


def test_the_teacher_has_the_details_of_a_hidden_puzzle_and_the_student_has_not(grade, tmp_path):
    grade(GROUPS % ", hidden: true", {"d": WRONG}, out="out")
    assert "ARM" in (tmp_path / "out/grades.json").read_text()
    assert "ARM" not in (tmp_path / "out/feedback/student.txt").read_text()


def test_a_students_own_job_leaves_nothing_of_a_hidden_puzzle(grade, tmp_path):
    write(tmp_path, PUZZLES | {"puzzles/batch.yaml": GROUPS % ", hidden: true", "work/d.txt": WRONG})
    batch.grade("puzzles", "work", single=True, out="out")
    assert [file.name for file in tmp_path.glob("out/**/*") if file.is_file() and b"ARM" in file.read_bytes()] == []


def test_a_students_own_job_does_not_quote_a_broken_hidden_puzzle(grade, tmp_path):
    write(tmp_path, PUZZLES | {"puzzles/batch.yaml": GROUPS % ", hidden: true", "puzzles/hard/d.txt": "3\n_\n"})
    with pytest.raises(batch.UsageError) as stopped:
        batch.grade("puzzles", "puzzles", single=True)
    assert stopped.value.report == ""


def test_a_part_is_a_part_of_the_puzzles_own_points(grade, tmp_path):
    write(tmp_path, {"puzzles/z.json": crossword(points=4)})
    assert grade("", {"z": "half"}).students[0].answers[-1].score == 2


def test_a_fault_leaves_the_mark_open_whatever_the_rest_has_earned(grade):
    assert grade("scale: {pass: 0}", {"a": "raise"}).students[0].mark is None


def test_a_claim_is_wrong_where_the_puzzle_is_expected_to_be_solved(grade):
    assert grade("expect: {easy/a.txt: solved}", {"a": "impossible"}).students[0].answers[0].verdict == "wrong"


def test_a_wrong_fill_does_not_refute_a_classmates_claim(grade, tmp_path):
    write(tmp_path, {"puzzles/z.json": crossword(words=["sun"]), "class/other_8_901_z.txt": WRONG})
    assert grade("", {"z": "impossible"}).students[1].answers[-1].verdict == "correct"


def test_a_dictionary_beside_the_puzzles_is_no_puzzle(grade, tmp_path):
    puzzle = {"kind": "crossword", "grid": ["___"], "dictionary": "words.txt"}
    write(tmp_path, {"puzzles/z.json": puzzle, "puzzles/words.txt": "sun\nsea\n"})
    assert "words.txt" not in grade("").puzzles


def test_further_columns_are_passed_over_and_kept(grade):
    book = grade("", overrides="room,student,score,decided\n12,student,1,today\n13,,,\n")
    assert (book.students[0].score, book.overrides[0].more) == (1, {"room": "12", "decided": "today"})
    assert [(each.code, each.message[-6:]) for each in book.notices] == [("other-columns", '"room"')]


def test_a_comment_alone_is_shown_and_settles_nothing(grade, tmp_path):
    fixes = "student,puzzle,score,comment\nstudent,,,see me\nstudent,hard/d.txt,,'- neat\n"
    (student,) = grade(GROUPS % ", hidden: true", {"a": "raise"}, overrides=fixes, out="out").students
    text = (tmp_path / "out/feedback/student.txt").read_text()
    assert (student.is_decided, student.groups["hard"], "see me" in text, ": - neat" in text) == (False, 6, True, True)


def test_a_mark_by_hand_leaves_the_score_alone(grade):
    (student,) = grade("scale: {5: 90, 2: 0}", {"a": WRONG}, overrides="student,mark\nstudent,5").students
    assert (student.score, student.mark) == (4, "5")


def test_a_mark_is_not_for_one_puzzle(grade):
    with pytest.raises(batch.UsageError, match="whole work"):
        grade("", overrides="student,puzzle,mark\nstudent,easy/a.txt,5")


BY_HAND = "by_hand: [{name: report, points: 5}]\nscale: {pass: 0}\n"


def test_a_part_by_hand_is_open_only_for_those_who_sent_work(grade, tmp_path):
    write(tmp_path, {"roster.txt": "student\nstudent\nabsent"})
    found = [
        (each.answers[-1].score, each.max_score, each.mark) for each in grade(BY_HAND, roster="roster.txt").students
    ]
    assert found == [(0, 10, "pass"), (None, 10, None)]


def test_a_part_that_has_been_marked_is_no_fault(grade):
    (student,) = grade(BY_HAND, overrides="student,puzzle,score\nstudent,report,3").students
    assert (student.score, student.mark, student.answers[-1].diagnostics) == (8, "pass", ())


def test_one_students_own_check_leaves_out_the_parts_by_hand(grade):
    assert grade(BY_HAND, single=True).students[0].max_score == 5


@pytest.mark.parametrize("second", ["report", "easy/a.txt"])
def test_a_part_by_hand_needs_a_name_of_its_own(grade, second):
    with pytest.raises(batch.UsageError, match="already taken"):
        grade(f"by_hand: [{{name: report, points: 1}}, {{name: {second}, points: 1}}]")
