"""What goes back into Moodle and Canvas, and who is left out."""

import csv
import io
from pathlib import Path

import pytest

import batch
from tests.helpers import FRAME_FILL, crossword_text, write

WRONG = "SUN\nE#U\nARM\n"
FAULT = "raise"
RAISING = """
from batch import hookimpl

@hookimpl
def batch_judge(job, answer):
    if "raise" in answer.text:
        raise KeyError
"""
HEADER = [
    "Identifier",
    "Full name",
    "Status",
    "Grade",
    "Maximum Grade",
    "Grade can be changed",
    "Online text",
    "Feedback comments",
]
EXPORT = """Student,ID,SIS User ID,Section,Lab (7),Quiz (8)
Points Possible,,,,"30,00",5
"One, A",101,,S1,,{}
"Two, B",102,,S1,,
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"p/a.txt": crossword_text(), "p/b.txt": crossword_text(), "raising.py": RAISING})


def imported(system, roster, files, **flags):
    """The rows of the import, and the codes of the notices."""
    write(Path(), {f"class/{name}": text for name, text in files.items() if text} | {"roster.csv": roster or ""})
    book = batch.grade(
        "p", "class", roster=roster and "roster.csv", report=system, out="out", plugin="raising.py", jobs=1, **flags
    )
    with open(f"out/{system}.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file)), [each.code for each in book.notices]


def in_moodle(answer, status="Submitted", grade="", maximum="10.00", changes="Yes", typed="", other="Two", **flags):
    """The row of a student who sent this for one of the two puzzles, beside a classmate.

    Its grade is None if the import has no row for them.
    """
    sheet = io.StringIO()
    rows = [["Participant 1", "One", status, grade, maximum, changes, typed], ["Participant 2", "Two", "", "", "10"]]
    csv.writer(sheet).writerows([HEADER, *rows])
    files = {"One_1_assignsubmission_file_/a.txt": answer, f"{other}_2_assignsubmission_file_/a.txt": FRAME_FILL}
    rows, notices = imported("moodle", sheet.getvalue(), files, **flags)
    return next((row for row in rows if row["Full name"] == "One"), {"Grade": None}) | {"notices": notices}


def in_canvas(answer, title="Quiz", grade="", other="twob_102", **flags):
    files = {"onea_101_9001_a.txt": answer, f"{other}_9002_a.txt": FRAME_FILL}
    return imported("canvas", EXPORT.format(grade), files, title=title, **flags)[0]


@pytest.mark.parametrize(
    ("maximum", "grade"), [("10.00", "5.00"), ("10,00", "5,00"), ("1,000.00", "500.00"), ("5", "2.50")]
)
def test_moodle_gets_the_score_out_of_its_own_maximum(maximum, grade):
    assert in_moodle(FRAME_FILL, maximum=maximum)["Grade"] == grade


def test_moodle_gets_no_more_than_its_maximum_and_the_teachers_words():
    write(Path(), {"fixes.csv": "student,score,comment\nOne,4,<b>bonus"})
    row = in_moodle(FRAME_FILL, overrides="fixes.csv")
    assert (row["Grade"], "&lt;b&gt;bonus<br>" in row["Feedback comments"]) == ("10.00", True)


@pytest.mark.parametrize(
    ("typed", "back"),
    [("a,-b\nc", "a,-b\nc"), ("=cmd()", "'=cmd()"), ("a\x1bb", "a b"), ("-", "-"), ('"a\\", b\\', '"a&#92;", b&#92;')],
)
def test_moodles_other_cells_come_back_as_they_were_unless_harmful(typed, back):
    assert in_moodle(FRAME_FILL, typed=typed)["Online text"] == back


@pytest.mark.parametrize(
    ("answer", "facts", "grade"),
    [
        (FAULT, {}, None),
        (FAULT, {"grade": "7.00", "replace_grades": True}, None),
        (None, {"status": "No submission"}, "0.00"),
        (None, {"status": "No submission - Assignment is overdue by: 2 days 1 hour"}, "0.00"),
        (None, {"status": "No submission - Extension granted until: 1 May"}, None),
        (None, {"status": "No submission - Assignment is overdue by: 1 day - Extension granted until: 1 May"}, None),
        (None, {"status": "No submission -  - "}, "0.00"),
        (None, {"status": "No submission - Assignment is overdue by: 2 days -  - "}, "0.00"),
        (None, {"status": "Нет ответа на задание -  - "}, "0.00"),
        (None, {"status": "Ответ не представлен - Задание просрочено на: 5 дн. 3 час. -  - "}, "0.00"),
        (None, {"status": "Нет ответа на задание - Продлено до: 1 мая -  - "}, None),
        (None, {"status": " -  - "}, None),
        (None, {"status": "Reopened"}, None),
        (None, {"status": "Keine Abgabe"}, None),
        (None, {"status": "Submitted for grading"}, None),
        (None, {"status": "No submission", "grade": "7.00"}, None),
        (None, {"status": "No submission", "other": "Stranger"}, None),
        (WRONG, {"other": "Stranger"}, "0.00"),
        (FRAME_FILL, {"status": "Reopened"}, "5.00"),
        (FRAME_FILL, {"changes": "No", "replace_grades": True}, None),
        (FRAME_FILL, {"grade": "0.00"}, None),
        (FRAME_FILL, {"grade": "7.00", "replace_grades": True}, "5.00"),
    ],
)
def test_moodle_gets_a_grade_only_where_it_is_certain_and_wanted(answer, facts, grade):
    row = in_moodle(answer, **facts)
    assert row["Grade"] == grade
    assert bool({"left-out", "graded-elsewhere"} & {*row["notices"]}) == (grade is None or "other" in facts)


def test_the_terminal_names_everybody_who_is_left_out_and_says_why(cli):
    rows = "".join(f"Participant {number},Student {number},Reopened,,10\n" for number in range(10, 30))
    cli.write({"sheet.csv": f"{','.join(HEADER)}\n{rows}", "class/Student 10_10_assignsubmission_file_/a.txt": WRONG})
    done = cli("grade", "p", "class", "--roster", "sheet.csv", "--report", "moodle")
    told = [line for line in done.stderr.splitlines() if "left out of the import, since no work was found" in line]
    assert [number for number in range(10, 30) if f"Student {number}" not in "".join(told)] == [10]


def test_a_grade_that_was_written_for_another_assignment_is_not_ours():
    assert in_moodle(FRAME_FILL)["Grade"] == "5.00"
    write(Path(), {"p/batch.yaml": "title: The next one"})
    assert in_moodle(WRONG, grade="5.00")["Grade"] is None


def test_any_grade_that_was_written_from_this_folder_may_be_replaced():
    assert [in_moodle(answer)["Grade"] for answer in (WRONG, FRAME_FILL)] == ["0.00", "5.00"]
    assert in_moodle(FRAME_FILL, grade="0,00")["Grade"] == "5.00"


def test_a_grade_given_elsewhere_does_not_become_ours_by_being_the_same():
    for answer in (WRONG, FRAME_FILL):
        row = in_moodle(answer, grade="0.00")
        assert (row["Grade"], row["notices"][0]) == (None, "graded-elsewhere")


@pytest.mark.parametrize(
    "roster",
    [None, EXPORT, "Identifier,Grade,Scale\nParticipant 1,,a", f"{','.join(HEADER)}\nParticipant 1,One"],
)
def test_moodle_refuses_a_roster_that_it_could_not_fill_in(roster):
    with pytest.raises(batch.UsageError, match=r"worksheet|maximum"):
        imported("moodle", roster, {"One/a.txt": FRAME_FILL})


@pytest.mark.parametrize("title", ["Lab (7)", "lab"])
def test_canvas_gets_the_score_out_of_the_assignments_points(title):
    assert in_canvas(FRAME_FILL, title)[0] == {"Student": "One, A", "ID": "101", "Section": "S1", "Lab (7)": "15"}


def test_canvas_is_told_the_points_of_a_new_assignment():
    assert [row["New"] for row in in_canvas(FRAME_FILL, "New")] == ["2", "1", "1"]


@pytest.mark.parametrize(
    ("answer", "facts", "score"),
    [
        (FAULT, {}, None),
        (FAULT, {"grade": "4"}, None),
        (None, {}, "0"),
        (None, {"grade": "4"}, None),
        (None, {"other": "stranger_999"}, None),
        (WRONG, {}, "0"),
        (WRONG, {"grade": "4"}, None),
        (WRONG, {"grade": "complete"}, None),
        (WRONG, {"grade": "4", "replace_grades": True}, "0"),
        (WRONG, {"grade": "EX", "replace_grades": True}, None),
    ],
)
def test_canvas_gets_a_grade_only_where_it_is_certain_and_wanted(answer, facts, score):
    assert {row["ID"]: row["Quiz (8)"] for row in in_canvas(answer, **facts)}.get("101") == score


def test_canvas_gets_no_id_that_it_would_misread():
    rows, _ = imported("canvas", None, {"anon_12abc_9001_a.txt": FRAME_FILL}, title="Lab")
    assert (rows[-1]["ID"], rows[-1]["Lab"]) == ("", "1")


@pytest.mark.parametrize(("roster", "title"), [(EXPORT, None), (None, None), ("One\n", "Lab")])
def test_canvas_refuses_a_wrong_roster_or_an_unclear_title(roster, title):
    with pytest.raises(batch.UsageError, match="the report canvas needs"):
        imported("canvas", roster, {"One/a.txt": FRAME_FILL}, title=title)


@pytest.mark.parametrize("points", ["#DIV/0!", "3.0E+01"])
def test_scores_never_go_to_canvas_unscaled_because_its_maximum_cannot_be_read(tmp_path, points):
    write(tmp_path, {"class/One A/a.txt": "impossible", "roster.csv": EXPORT.replace("30,00", points)})
    with pytest.raises(batch.UsageError, match="Points Possible"):
        batch.grade("p", "class", roster="roster.csv", report="canvas", title="Lab", out="out", jobs=1)
