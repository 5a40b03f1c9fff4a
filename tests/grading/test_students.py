"""Who the students are, in the folders and the downloads that teachers have."""

import io
import struct
import zipfile
import zlib

import pytest

from batch import Person, Roster, UsageError
from batch._plugins.loading import select
from batch_grader.classes.archives import list_members
from batch_grader.classes.enrolment import ClassList
from batch_grader.classes.layout import Layout
from batch_grader.classes.matching import Matcher
from batch_grader.classes.senders import Downloads
from batch_grader.classes.students import find_students, notices_about, with_unique_names
from tests.helpers import write, zipped

MATCHER = Matcher(["a.txt", "b.txt", "week2/c.txt"], [".yaml"])


@pytest.fixture(params=["folder", "zip"])
def find(request, tmp_path):
    """The students and the notices in some files, which may be given as paths with `|` between them."""

    def find(files, programs=False, depth=None, roster=()):
        files = dict.fromkeys(files.split("|"), "x") if isinstance(files, str) else files
        if request.param == "zip":
            write(tmp_path, {"class": zipped(files)})
        else:
            write(tmp_path / "class", files)
        listed = ClassList(Roster((), (Person(name, row) for row, name in enumerate(roster))))
        layout = Layout(MATCHER, Downloads(select().registry, listed.fit_of), listed, programs)
        students, strays = find_students(str(tmp_path / "class"), (), layout, depth)
        students = with_unique_names(students)
        return students, [*strays, *notices_about(students)]

    return find


def outline(found):
    """Each student after their study group, and then the notices' codes."""
    students, notices = found
    names = ["/".join(filter(None, [each.study_group, each.name])) for each in students]
    return "|".join([*names, *(notice.code for notice in notices)])


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ("7A/ann/a.txt|7A/bob/b.txt|7B/cy/a.txt", "7A/ann|7A/bob|7B/cy"),
        ("7A/ann/answers/a.txt|7B/bob/final/a.txt|7B/bob/draft/a.txt", "7A/ann|7B/bob"),
        ("7A/ann/a.txt|7B/bob/a.txt", "7A/ann|7B/bob"),
        ("7A/01/a.txt|7A/02/a.txt|7B/01/a.txt|7B/02/a.txt", "7A/01 (7A)|7B/01 (7B)|7A/02 (7A)|7B/02 (7B)"),
        ("all/ИВТ-11/ann/a.txt|all/ИВТ-12/bob/hw/a.txt", "ИВТ-11/ann|ИВТ-12/bob"),
        ("7A/lab 3/ann/a.txt|7A/lab 3/bob/a.txt|7B/lab 3/cy/a.txt", "7A/ann|7A/bob|7B/cy"),
        ("7A/ann/a.txt|7A/bob/a.txt", "7A/ann|7A/bob"),
        ("mon/Student A/a.txt|mon/Student B/b.txt|tue/Student C/a.txt", "mon/Student A|mon/Student B|tue/Student C"),
        ("7A/ann/a.txt|7A/bob/a.txt|cy/a.txt|di/a.txt|ed/a.txt", "7A/ann|7A/bob|cy|di|ed"),
        ("x/onea_101_9001_a.txt|y/twob_102_9002_a.txt|y/threec_103_9003_a.txt", "x/onea|y/threec|y/twob"),
        ("7A/ann/a.txt|7A/bob/a.txt|7A/list.csv|7B/cy/a.txt", "7A/ann|7A/bob|7B/cy|stray-file"),
        ("mon/ann/a.txt|mon/bob/a.txt|tue/cy/a.txt", "mon/ann|mon/bob|tue/cy|unclear-folders"),
    ],
)
def test_study_groups_are_recognised(find, files, expected):
    assert outline(find(files)) == expected


@pytest.mark.parametrize(
    "files",
    [
        "ann/hw/a.txt|bob/hw/a.txt",
        "ann/stuff/a.txt|bob/things/a.txt",
        "ann/task1/a.txt|ann/task2/b.txt|bob/a/a.txt|bob/b/b.txt",
        "ann/old/a.txt|ann/new/a.txt|bob/v1/a.txt|bob/v2/a.txt",
        "ann/1/a.txt|ann/2/a.txt|bob/1/a.txt|bob/2/a.txt",
        "ann/week2/c.txt|ann/extra/c.txt|bob/week2/c.txt",
        "ann/a.txt|ann/x/a.txt|ann/y/a.txt|bob/a.txt",
        "ann/grid_5_5_a.txt|ann/grid_6_6_b.txt|bob/grid_5_5_a.txt",
    ],
)
def test_a_students_own_folders_are_no_students(find, files):
    assert outline(find(files)) == "ann|bob"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ("ann/src/main.py|bob/lab 3/main.py|bob/lab 4/main.py", "ann|bob"),
        ("ann/src/model/A.java|ann/src/view/B.java|bob/ConsoleApplication1/Program.cs", "ann|bob"),
        ("ann/grid/main.py|ann/mines/main.py|bob/grid/main.py|bob/mines/main.py", "ann|bob"),
        ("Student A/grid/main.py|Student A/mines/main.py|Student B/main.py", "Student A|Student B|unclear-folders"),
        ("ann/src/a.c|ann/bin/a|ann/obj/a.o|ann/include/a.h|ann/doc/a.md|bob/src/b.c|bob/x/b|bob/y/b", "ann|bob"),
        ("ann.py|bob.c|bob.docx|list.xlsx", "ann|bob|stray-file"),
        ("ann/code/main.py|ann/docs/report.pdf|bob/main.py", "ann|bob"),
        ("ann.py|bob/main.py", "ann|bob"),
        ("lab 3/Student A.py|lab 3/Student B.py", "Student A|Student B"),
        ("7A/Student A.py|7A/Student B.py|7B/Student C/main.py", "7A/Student A|7A/Student B|7B/Student C"),
        ("ann/Main.java|ann/GridSolver.java|bob/main.py|bob/grid.py", "ann|bob"),
        ("ann/grid/main.py|ann/mines/main.py|bob/main.py", "ann|bob|unclear-folders"),
        ("7A/ann/src/main.py|7A/bob/main.c|7B/cy/lab 3/main.py", "7A/ann|7A/bob|7B/cy"),
        ("ann/src/main.py|ann/README.md", "ann"),
        ("ann/grid/main.py", "ann"),
        ("ann/lab 3/main.py|ann/lab 4/main.py", "ann"),
        ("ann/main.py|ann/grid/x.py|ann/mines/y.py", "ann"),
        ("Student A/grid/main.py|Student A/mines/main.py", "Student A|unclear-folders"),
        ("lab 3/ann/main.py", "ann"),
        ("lab 3/ann/main.py|lab 3/bob/main.py|lab 3/list.xlsx", "ann|bob|stray-file"),
        ("spring/ann/main.py|spring/bob/main.py", "ann|bob|unclear-folders"),
        ("Spring Term/p/m.py|Spring Term/q/m.py|Spring Term/r/m.py|Spring Term/s/m.py", "p|q|r|s"),
    ],
)
def test_students_are_told_from_their_projects(find, files, expected):
    assert outline(find(files, programs=True)) == expected


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ("ann/hw/a.txt", "ann"),
        ("spring/ann/a.txt", "ann"),
        ("Student A/stuff/a.txt", "Student A"),
        ("ann/a.txt|ann/old/a.txt|ann/new/a.txt", "ann"),
        ("all/Student A_7_assignsubmission_file_/x/a.txt|all/Student A_7_assignsubmission_file_/y/a.txt", "Student A"),
        ("onea_101_9001_a.txt", "onea"),
    ],
)
def test_a_download_with_one_student_is_one_student(find, files, name):
    assert outline(find(files)) == name


def test_a_zip_for_each_study_group_is_opened(find):
    files = {
        "7A.zip": zipped({"7A/ann.zip": zipped({"a.txt": "x"}), "7A/bob/a.txt": "x"}),
        "Course-Lab-7B-12.zip": zipped({"cy_5_assignsubmission_file_/a.txt": "x"}),
    }
    assert outline(find(files)) == "7A/ann|7A/bob|Course-Lab-7B-12/cy"


def test_the_roster_settles_a_doubt(find):
    found = find("x/ann/main.py|x/bob/main.py|cy/grid/m.py|cy/mines/m.py", True, roster=["ann", "bob", "cy"])
    assert outline(found) == "x/ann|x/bob|cy"


@pytest.mark.parametrize(("depth", "expected"), [(1, "all"), (2, "all/7A|all/7B"), (3, "7A/ann|7B/bob")])
def test_the_depth_settles_a_doubt(find, depth, expected):
    assert outline(find("all/7A/ann/a.txt|all/7B/bob/a.txt", depth=depth)) == expected


def test_work_above_the_depth_is_reported(find):
    assert outline(find("7A/ann/a.txt|bob/a.txt", depth=2)) == "7A/ann|stray-file"


def test_a_depth_with_no_folders_is_wrong_usage(find):
    with pytest.raises(UsageError):
        find("ann/a.txt", depth=2)


def test_a_close_call_names_the_depth_that_reverses_it(find):
    _, (notice,) = find("all/ann/grid/main.py|all/ann/mines/main.py|all/Student B/main.py|all/Student C/m.py", True)
    assert ("--student-depth 3" in notice.help, notice.students) == (True, ("ann",))


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("onea_101_9001_a.txt", ("onea", "101", False, "a.txt")),
        ("onea_LATE_101_9001_a_1_2_b.txt", ("onea", "101", True, "a_1_2_b.txt")),
        ("team_1_101_9001_a.txt", ("team_1", "101", False, "a.txt")),
        ("team_12_late_101_9001_1_a.txt", ("team_12", "101", True, "1_a.txt")),
        ("onea_101_9001_2024_a.txt", ("onea", "101", False, "2024_a.txt")),
        ("anon_aB3xZ_9001_a.txt", ("anon_aB3xZ", "anon_aB3xZ", False, "a.txt")),
        ("LATE_anon_12345_9001_a.txt", ("anon_12345", "anon_12345", True, "a.txt")),
        ("one_a101_question_55_9001_a.txt", ("one_a", "101", False, "a.txt")),
        ("_101_question_55_9001_a.txt", ("101", "101", False, "a.txt")),
        ("onea_101_text.html", ("onea", "101", False, "onea_101_text.html")),
        ("One A_501_assignsubmission_file/a.txt", ("One A", "501", False, "a.txt")),
        ("One A_501_assignsubmission_file_a.txt", ("One A", "501", False, "a.txt")),
        ("Default group_assignsubmission_file_/a.txt", ("Default group", None, False, "a.txt")),
    ],
)
def test_each_entry_of_a_course_system_gives_its_sender(find, entry, expected):
    ((student,), _) = find(entry)
    assert (student.name, student.id, student.late, student.uploads[0].name) == expected


def test_one_late_file_makes_the_work_late(find):
    ((student,), _) = find("onea_LATE_101_9001_a.txt|onea_101_9002_b.txt")
    assert student.late


def test_zips_with_the_same_numbers_are_not_one_canvas_student(find):
    work = zipped({"a.txt": "x"})
    assert outline(find({"lab_3_2024_one.zip": work, "lab_3_2024_two.zip": work})) == "lab_3_2024_one|lab_3_2024_two"


@pytest.mark.parametrize(("files", "programs"), [("onea_101_link.html", False), ("onea_101_text.html", True)])
def test_the_teacher_hears_of_work_that_is_no_file(find, files, programs):
    assert outline(find(files, programs)) == "onea|no-files"


def name_in_zip(raw, extra=b""):
    """The name that is read from a zip whose only member has these bytes for a name, and no flag."""
    member, buffer = zipfile.ZipInfo("x" * len(raw)), io.BytesIO()
    member.extra = extra
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(member, "")
    (member,) = list_members(buffer.getvalue().replace(b"x" * len(raw), raw), MATCHER.mentions_puzzle, 99, 9)
    return member.name


def unicode_path(name, plain):
    body = struct.pack("<BI", 1, zlib.crc32(plain)) + name.encode()
    return struct.pack("<HH", 0xCAFE, 1) + b"?" + struct.pack("<HH", 0x7075, len(body)) + body


def test_the_unicode_path_field_gives_the_name():
    assert name_in_zip(b"??/a.txt", unicode_path("学生/a.txt", b"??/a.txt")) == "学生/a.txt"


def test_a_unicode_path_field_from_before_a_rename_is_passed_over():
    assert name_in_zip(b"new/a.txt", unicode_path("old/a.txt", b"old/a.txt")) == "new/a.txt"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Étudiant café", "cp437"),
        ("Schüler Größe", "cp437"),
        ("Niño solución", "cp437"),
        ("7А/Ян", "cp866"),
        ("lab Студент", "cp866"),
    ],
)
def test_a_name_in_the_senders_code_page_is_guessed(name, encoding):
    assert name_in_zip(f"{name}/a.txt".encode(encoding)) == f"{name}/a.txt"


def test_a_canvas_students_zip_is_theirs_beside_their_other_files(find):
    found = find({"onea_101_9001_hw.zip": zipped({"a.txt": "x"}), "onea_101_9002_b.txt": "x"})
    assert outline(found) == "onea"
