"""Scores as each report hands them on: parts of points, overrides, totals and faults."""

import csv
import io
import json
from xml.etree import ElementTree

import pytest

from batch import Diagnostic, Example, Grade, Gradebook, Student, UsageError
from batch_reporters import canvas, github, gradescope, junit, moodle, tables

RIGHT = Grade(puzzle="a", verdict="correct", score=1, max_score=1, group="easy")
WRONG = Grade(puzzle="b", verdict="wrong", score=0, max_score=2, text="<b>\x1b no\n")
PART = Grade(puzzle="b", verdict="wrong", score=0.5, max_score=2, diagnostics=[Diagnostic(code="x", message="close")])
FAULT = Grade(puzzle="b", verdict="fault", score=None, max_score=2, group="hard")
MISSING = Grade(puzzle="b", verdict="missing", score=0, max_score=2)
GRANTED = Grade(puzzle="b", verdict="missing", score=2, max_score=2, override="sent by mail")
DENIED = Grade(puzzle="b", verdict="correct", score=0, max_score=2, override="copied")
DOUBT = Diagnostic(severity="warning", code="not-on-roster", message="somebody")

HEADER = ["Identifier", "Status", "Grade", "Maximum Grade", "Last modified (grade)", "Online text", "Feedback comments"]
EXPORT = [
    ["Student", "ID", "SIS User ID", "Section", "Lab (7)", "Quiz (8)"],
    ["Points Possible", "", "", "", "30,00", "5"],
    ["One, A", "101", "", "S1", "", "4"],
]


class Files(dict):
    def write(self, name, chunks):
        self[name] = "".join(chunks)


def book(*answers, roster=(), notices=(), title=None, **facts):
    student = Student(name="s", answers=answers, **facts)
    options = {"csv_delimiter": ",", "title": title}
    return Gradebook(
        puzzles=["a", "b"], students=[student], options=options, single=True, roster=roster, notices=notices
    )


def written(reporter, book):
    files = Files()
    reporter.grade(book, files)
    return "".join(files.values())


def rows(reporter, book):
    return list(csv.DictReader(io.StringIO(written(reporter, book).removeprefix("\ufeff"), newline="")))


def in_moodle(*answers, status="", grade="", maximum="10.00", typed="", **facts):
    roster = [HEADER, ["Participant 1", status, grade, maximum, "-", typed]]
    return rows(moodle, book(*answers, roster=roster, row=1, **facts))[0]


def in_canvas(*answers, title="Lab", **facts):
    return rows(canvas, book(*answers, roster=EXPORT, row=2, id="101", title=title, **facts))


def test_the_gradebook_gains_columns_after_the_released_ones():
    (row,) = rows(tables, book(RIGHT, GRANTED, study_group="7A", mark="5"))
    assert list(row.items())[5:] == [
        ("a", "1"),
        ("b", "2"),
        ("class", "7A"),
        ("mark", "5"),
        ("override", "b"),
        ("easy", "1"),
    ]


@pytest.mark.parametrize(("column", "cell"), [("score", ""), ("mark", ""), ("hard", ""), ("easy", "1")])
def test_a_fault_leaves_only_its_own_sums_empty(column, cell):
    assert rows(tables, book(RIGHT, FAULT, mark="2"))[0][column] == cell


def test_the_teachers_total_stands_despite_a_fault():
    assert rows(tables, book(RIGHT, FAULT, total=3, override=""))[0]["score"] == "3"


def test_a_group_does_not_take_another_columns_name():
    grade = Grade(puzzle="a", verdict="correct", score=1, max_score=1, group="score")
    assert rows(tables, book(grade, PART))[0]["groups.score"] == "1"


@pytest.mark.parametrize(
    ("grade", "message"),
    [
        (PART, "wrong: close — 0.5 of 2."),
        (WRONG, "wrong"),
        (GRANTED, None),
        (DENIED, "correct: 0 of 2. The teacher set this score. copied"),
    ],
)
def test_junit_fails_a_case_by_its_score(grade, message):
    failure = ElementTree.fromstring(written(junit, book(grade))).find(".//failure")
    assert (None if failure is None else failure.get("message")) == message


def test_junit_gives_the_total_and_the_mark():
    properties = ElementTree.fromstring(written(junit, book(RIGHT, PART, total=1.2, mark="3"))).iter("property")
    assert {each.get("name"): each.get("value") for each in properties} == {
        "score": "1.2",
        "mark": "3",
        "max_score": "3",
    }


@pytest.mark.parametrize(
    ("grade", "status", "score"), [(PART, "failed", 0.5), (GRANTED, "passed", 2), (FAULT, "failed", None)]
)
def test_gradescope_gets_each_tests_own_score(grade, status, score):
    (test,) = json.loads(written(gradescope, book(grade)))["tests"]
    assert (test["status"], test.get("score")) == (status, score)


def test_gradescope_explains_a_total_that_is_not_the_sum():
    results = json.loads(written(gradescope, book(RIGHT, PART, late=True, total=1.2, mark="3")))
    assert results["score"] == 1.2
    assert results["output"] == "1.2 of 3\nThe work was late: 0.3 taken off.\nMark: 3"


def test_the_small_example_reaches_those_who_see_no_file_of_feedback():
    example = Example(puzzle="1 2\n__\nno", output="on", solution="NO")
    assert "program printed:\n    on" in json.loads(written(gradescope, book(WRONG, example=example)))["output"]
    assert "program printed:<br>    on" in in_moodle(WRONG, example=example)["Feedback comments"]


@pytest.fixture
def printed(capsys, monkeypatch):
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    return lambda book: written(github, book) + capsys.readouterr().out


def test_classroom_gets_the_total(printed):
    assert printed(book(RIGHT, PART, total=1.2)).splitlines()[-2:] == [
        "::notice title=Autograding complete::Points 1.2/3",
        '::notice title=Autograding report::{"totalPoints":1.2,"maxPoints":3}',
    ]


def test_classroom_gets_no_points_after_a_fault(printed):
    assert "Autograding" not in printed(book(RIGHT, FAULT))


def test_an_annotation_counts_its_path_from_the_workspace(printed, tmp_path, monkeypatch):
    (tmp_path / "lab").mkdir()
    monkeypatch.chdir(tmp_path / "lab")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    grade = Grade(puzzle="b", verdict="wrong", score=0, max_score=1, file="./b.txt", diagnostics=PART.diagnostics)
    assert printed(book(grade)).startswith("::error file=lab/b.txt,")


@pytest.mark.parametrize(
    ("maximum", "grade"), [("10.00", "5.00"), ("10,00", "5,00"), ("1,000.00", "500.00"), ("5", "2.50")]
)
def test_moodle_gets_the_score_out_of_its_own_maximum(maximum, grade):
    assert in_moodle(RIGHT, PART, maximum=maximum)["Grade"] == grade


def test_moodle_gets_no_more_than_its_maximum():
    assert in_moodle(RIGHT, PART, total=4, override="")["Grade"] == "10.00"


def test_no_backslash_escapes_a_quote_for_moodle():
    row = in_moodle(Grade(puzzle="b", verdict="wrong", score=0, max_score=1, text='"a\\", b'), typed="a, b\\")
    assert '"a&#92;", b' in row["Feedback comments"]
    assert row["Online text"] == "a, b&#92;"


def test_moodle_shows_the_feedback_as_text():
    assert in_moodle(WRONG)["Feedback comments"] == "<pre>0 of 2<br><br>b: wrong (0 of 2)<br>&lt;b&gt;\\x1b no</pre>"


@pytest.mark.parametrize(
    ("typed", "back"), [("a,-b\nc", "a,-b\nc"), ("=cmd()", "'=cmd()"), ("a\x1bb", "a b"), ("-", "-")]
)
def test_moodles_other_cells_come_back_as_they_were_unless_harmful(typed, back):
    assert in_moodle(RIGHT, typed=typed)["Online text"] == back


@pytest.mark.parametrize(
    ("answer", "facts", "grade"),
    [
        (FAULT, {}, ""),
        (FAULT, {"grade": "7.00"}, "7.00"),
        (MISSING, {"status": "No submission"}, "0.00"),
        (MISSING, {"status": "Submitted for grading"}, ""),
        (MISSING, {"grade": "7.00"}, "7.00"),
        (MISSING, {"notices": [DOUBT]}, ""),
        (WRONG, {"notices": [DOUBT], "grade": "7.00"}, "0.00"),
    ],
)
def test_moodle_gets_a_zero_only_where_it_is_certain(answer, facts, grade):
    assert in_moodle(answer, **facts)["Grade"] == grade


@pytest.mark.parametrize(
    "roster",
    [(), EXPORT, [["Identifier", "Grade", "Scale"], ["Participant 1", "", "a\nb"]], [HEADER, ["Participant 1"]]],
)
def test_moodle_refuses_a_roster_that_it_could_not_fill_in(roster):
    with pytest.raises(UsageError):
        moodle.check(book(roster=roster))


@pytest.mark.parametrize("title", ["Lab (7)", "lab"])
def test_canvas_gets_the_score_out_of_the_assignments_points(title):
    assert in_canvas(RIGHT, PART, title=title) == [{"Student": "s", "ID": "101", "Section": "S1", "Lab (7)": "15"}]


def test_canvas_is_told_the_points_of_a_new_assignment():
    assert [row["New"] for row in in_canvas(RIGHT, PART, title="New")] == ["3", "1.5"]


@pytest.mark.parametrize(
    ("answer", "facts", "score"),
    [
        (FAULT, {}, ""),
        (FAULT, {"title": "Quiz"}, "4"),
        (MISSING, {}, "0"),
        (MISSING, {"title": "Quiz"}, "4"),
        (MISSING, {"notices": [DOUBT]}, ""),
        (WRONG, {"title": "Quiz"}, "0"),
    ],
)
def test_canvas_gets_a_zero_only_where_it_is_certain(answer, facts, score):
    assert list(in_canvas(answer, **facts)[0].values())[-1] == score


def test_canvas_gets_no_id_that_it_would_misread():
    assert rows(canvas, book(RIGHT, id="12abc", title="Lab"))[-1]["ID"] == ""


@pytest.mark.parametrize(("roster", "title"), [(EXPORT, None), ((), None), ([HEADER], "Lab")])
def test_canvas_refuses_a_wrong_roster_or_an_unclear_title(roster, title):
    with pytest.raises(UsageError):
        canvas.check(book(roster=roster, title=title))
