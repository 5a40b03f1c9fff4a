import io
from pathlib import Path

import openpyxl
import pytest

import batch
from batch import Sender, UsageError
from batch._core.session import Session
from batch._plugins.loading import select
from batch_grader.classes import enrolment
from batch_grader.classes.enrolment import ClassList
from batch_grader.classes.roster import open_roster
from batch_grader.classes.senders import Work
from batch_grader.classes.students import notices_about
from tests.helpers import FRAME_FILL, crossword_text, write


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read_roster(content, name_columns=None):
    with open("roster", "wb") as file:
        file.write(content.encode() if isinstance(content, str) else content)
    return open_roster(Session(select(), [], {}), "roster", name_columns)[0]


def enrol(works, roster):
    students = enrolment.enrol(works, ClassList(roster))
    return students, notices_about(students)


def graded(roster, *files, puzzles="a", **flags):
    """The gradebook of a class whose files all hold the right answer."""
    write(Path(), {"roster": roster} | {f"p/{name}.txt": crossword_text() for name in puzzles})
    write(Path(), {f"class/{file}": FRAME_FILL for file in files})
    return batch.grade("p", "class", roster="roster", jobs=1, **flags)


def scores(book):
    return {student.name: student.score for student in book.students}


@pytest.mark.parametrize(
    "text",
    [
        "First Learner\nSecond Learner\n",
        "1. First Learner\n\n2. Second Learner\n",
        "Learner, First\nLearner, Second\n",
        "11,First Learner,first@example.org\n12,Second Learner,second@example.org\n",
        "Group 7\n№;Фамилия;Имя;Группа\n1;Learner;First;7\n2;Learner;Second;7\n",
        'Student,ID,Section\n    Points Possible,,\n"Learner, First",11,A\n"Learner, Second",12,A\n',
        "sep=;\nname;email\nFirst Learner;a@example.org\nSecond Learner;b@example.org\n;\n",
        "First name\tSurname\nFirst\tLearner\nSecond\tLearner\n",
    ],
)
def test_a_roster_in_any_form_finds_who_sent_work_and_who_did_not(text):
    students, notices = enrol([Work("learnerfirst", late=True)], read_roster(text))
    assert [(set(each.name.replace(",", "").split()), each.late) for each in students] == [
        ({"First", "Learner"}, True),
        ({"Second", "Learner"}, False),
    ]
    assert [notice.code for notice in notices] == ["sent-nothing"]


def test_an_id_tells_namesakes_apart():
    students, _ = enrol([Work("learner", "2", late=True)], read_roster("name,id\nLearner,1\nLearner,2\n"))
    assert {each.id: each.late for each in students} == {"1": False, "2": True}


def test_a_number_that_many_share_is_no_id():
    students, notices = enrol([Work("stranger", "7")], read_roster("One,7\nTwo,7\n"))
    assert [each.name for each in students] == ["stranger", "One", "Two"]
    assert notices[0].code == "not-on-roster"


def test_a_role_in_every_row_is_no_header():
    assert [each.name for each in read_roster("One,student\nTwo,student\n").people] == ["One", "Two"]


def test_a_row_number_does_not_swap_two_named_students():
    sent = [Work("Learner One", "1", late=True), Work("Learner Two", "2")]
    students, _ = enrol(sent, read_roster("1,Learner Two\n2,Learner One\n"))
    assert {each.name: each.late for each in students} == {"Learner One": True, "Learner Two": False}


WORKSHEET = (
    'Identifier,"Full name",Status,Grade,"Maximum Grade","Online text"\n'
    '"Participant 501","Student One","Submitted for grading - 2 days late",,10.00,"a;b\n\nc;d\ne;f\ng;h\ni;j"\n'
    '"Participant 77","Student Two","Submitted for grading",,10.00,\n'
)
EXPORT = (
    "Student,ID,SIS User ID,Section,Lab (7)\n,,,,Manual Posting\n"
    '  Points Possible,,,,2\n"One, A",101,9,S1,\n"Two, B1",102,8,S2,\n'
)
CLASSROOM = '"identifier","github_username","github_id","name"\n"One","lee","41","Nick"\n"Two","ann-b","42",""\n'


def work(name, id=None, system=None, **facts):
    sender = Sender(name, id, needs_name=system == "moodle", anonymous=name == "Participant")
    return Work(name, id, uploads=[name], folders=[name], course=system, sender=sender, **facts)


def owners(roster, *works):
    """Under which names each piece of work is graded."""
    students, _ = enrol(works, read_roster(roster))
    return {each.name: each.folders[0] for each in students if each.folders}


def notices(roster, *works):
    return [notice.code for notice in enrol(works, read_roster(roster))[1]]


@pytest.mark.parametrize(
    ("roster", "names"),
    [
        (WORKSHEET, ["Student One", "Student Two"]),
        ("Идентификатор;Полное имя;Оценка\nУчастник501;Студент Один;\n", ["Студент Один"]),
        ("Identifier,Status,Grade\nParticipant 501,,\n", ["Participant 501"]),
        (EXPORT, ["One, A", "Two, B1"]),
        ("LastName,FirstName,ID,Section\nPoints Possible,,,\nOne,A,101,S1\n", ["One A"]),
        (CLASSROOM, ["One", "Two"]),
    ],
)
def test_an_export_names_its_students_and_nobody_else(roster, names):
    assert [person.name for person in read_roster(roster).people] == names


def test_a_persons_row_leads_to_their_cells():
    roster = read_roster("\n" + WORKSHEET)
    assert [roster.rows[person.row][5] for person in roster.people] == ["a;b\n\nc;d\ne;f\ng;h\ni;j", ""]


def test_an_open_quotation_mark_does_not_swallow_the_class():
    with pytest.raises(UsageError, match="never closed"):
        read_roster('One\n"Two\nThree\n')


@pytest.mark.parametrize(
    ("listed", "sent"),
    [
        ("Образцова Анна Петровна", "Анна Образцова"),
        ("Образцова Анна", "Образцова Анна Петровна"),
        ("Образцова Анна Петровна", "образцова_анна"),
        ("Образцова Анна Петровна", "Образцова А.П."),
        ("Образцова А. П.", "Образцова Анна Петровна"),
        ("Образцов Пётр", "Образцов Петр"),
        ("Étudiant Première", "premiere-etudiant"),
        ("Etudiant Premiere", "Première Étudiant"),
        ("Schüler Größe", "schueler_groesse"),
        ("Schueler Groesse", "Größe Schüler"),
        ("Schüler Größe", "Schuler Grosse"),
        ("Słuchacz Første", "sluchacz forste"),
        ("Student Alpha", "lab 1 - Alpha Student (late)"),
        ("Schüler Größe", "hw3SchuelerGroesse"),
    ],
)
def test_a_name_matches_in_its_usual_short_forms(listed, sent):
    assert owners(listed, work(sent)) == {listed: sent}


@pytest.mark.parametrize(
    "sent", ["Образцова Анна Ивановна", "Образцова П.", "Образцова", "Образцов Анна", "лаба 1 Образцова"]
)
def test_a_name_that_differs_is_another_student(sent):
    assert notices("Образцова Анна Петровна", work(sent)) == ["not-on-roster", "sent-nothing"]


def test_work_that_two_people_fit_goes_to_neither():
    roster = "Образцова Анна Петровна\nОбразцова Анна Ивановна\n"
    assert owners(roster, work("Образцова Анна")) == {"Образцова Анна": "Образцова Анна"}
    assert notices(roster, work("Образцова Анна")) == ["unclear-name"]


def test_of_two_works_that_fit_one_person_the_exact_name_wins():
    assert owners("One Learner", work("Learner One"), work("one learner"))["One Learner"] == "one learner"


def test_two_works_that_fit_one_person_equally_are_both_kept_and_nobody_is_absent():
    students, _ = enrol([work("learner", "1"), work("learner", "2")], read_roster("Learner"))
    assert [(each.name, each.id) for each in students] == [("learner", "1"), ("learner", "2")]


def test_a_study_group_tells_namesakes_apart():
    sent = [work("Learner", study_group="7B", late=True), work("Learner", study_group="7A")]
    students, _ = enrol(sent, read_roster("name,class\nLearner,7A\nLearner,7B\n"))
    assert {each.row: each.late for each in students} == {1: False, 2: True}


def test_moodles_status_says_who_was_late():
    sent = [work("Student One", "501", system="moodle"), work("Student Two", "77", system="moodle")]
    assert [each.late for each in enrol(sent, read_roster(WORKSHEET))[0]] == [True, False]


def test_a_teams_number_is_no_participants():
    assert owners(WORKSHEET, work("Team 1", "77", system="moodle")) == {"Team 1": "Team 1"}


def test_a_participant_with_no_name_is_found_by_number():
    assert owners(WORKSHEET, work("Participant", "77", system="moodle")) == {"Student Two": "Participant"}


def test_a_teams_work_is_that_of_each_member():
    roster = "Identifier,Full name,Group\nParticipant 1,One,Red\nParticipant 2,Two,Red\nParticipant 3,Three,Blue\n"
    assert owners(roster, work("Red", "3", system="moodle")) == {"One": "Red", "Two": "Red"}


def test_a_study_group_is_no_team():
    assert owners("name,group\nOne,7A\nTwo,7A\n", work("7A")) == {"7A": "7A"}


def test_a_namesake_with_another_id_in_canvas_is_another_student():
    assert owners(EXPORT, work("onea", "999", system="canvas")) == {"onea": "onea"}


def test_a_quiz_entry_is_found_though_the_name_ends_in_a_digit():
    assert scores(graded(EXPORT, "two_b1102_question_5_9001_a.txt")) == {"One, A": 0, "Two, B1": 1}


def test_the_roster_tells_a_number_in_a_teams_name_from_an_id():
    book = graded(EXPORT, "team_2024_101_9001_a.txt")
    assert (scores(book), book.notices[0].students) == ({"One, A": 1, "Two, B1": 0}, ("One, A",))


def test_the_teacher_hears_of_a_canvas_entry_under_a_teams_name():
    assert notices(EXPORT, work("red", "101", system="canvas")) == ["other-name", "sent-nothing"]


@pytest.mark.parametrize("prefix", ["", "lab-3-"])
def test_a_repository_is_found_by_its_login(prefix):
    sent = [work(prefix + login) for login in ("Lee", "ann-b", "bruce-lee")]
    assert owners(CLASSROOM, *sent) == {
        "One": f"{prefix}Lee",
        "Two": f"{prefix}ann-b",
        f"{prefix}bruce-lee": f"{prefix}bruce-lee",
    }


@pytest.mark.parametrize(("name", "is_listed"), [("one", True), ("lab-ann-b", True), ("41", False), ("src", False)])
def test_the_roster_knows_a_students_folder(name, is_listed):
    assert ClassList(read_roster(CLASSROOM)).names_somebody(name) is is_listed


def test_the_exact_spelling_wins_over_one_without_accents():
    sent = work("Schüler Eins"), work("Eins Schuler")
    assert owners("Schuler Eins\nSchüler Eins", *sent) == {
        "Schüler Eins": "Schüler Eins",
        "Schuler Eins": "Eins Schuler",
    }


@pytest.mark.parametrize(("sent", "owner"), [("lab_s1002_final", "Two"), ("lab 7", "lab 7"), ("Twofold", "Twofold")])
def test_only_a_whole_name_or_a_long_id_counts_among_other_words(sent, owner):
    assert owners("name,id\nOne,7\nTwo,s1002\n", work(sent)) == {owner: sent}


def test_work_that_names_two_people_goes_to_neither():
    assert notices("One A\nTwo B", work("One A and Two B")) == ["unclear-name"]


def test_a_loose_file_named_for_a_person_is_their_answer():
    book = graded("Student A\nStudent B\nStudent C", "Student A.txt", "hw - b student.txt", "notes.txt")
    assert scores(book) == {"Student A": 1, "Student B": 1, "Student C": 0}
    assert [(each.code, each.students) for each in book.notices] == [
        ("stray-file", ()),
        ("sent-nothing", ("Student C",)),
    ]


def test_a_persons_loose_files_and_folder_are_one_piece_of_work():
    files = "One Learner x.txt", "y One Learner.txt", "Learner One/z.txt"
    assert scores(graded("One Learner", *files, puzzles="xyz")) == {"One Learner": 3}


def test_a_students_name_is_not_taken_for_a_puzzles():
    (student,) = graded("Student A", "Student A.txt", puzzles="ab").students
    assert [grade.diagnostics[0].code for grade in student.answers] == ["ambiguous-answer"] * 2


def test_a_workbook_is_read_from_its_first_sheet_that_holds_anything():
    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.create_sheet()
    for row in (["Группа 7"], [], [None, "ФИО", "ID"], [None, "Студент Один", 1001]):
        sheet.append(row)
    book.save(file)
    assert [(each.name, each.ids) for each in read_roster(file.getvalue()).people] == [("Студент Один", ("1001",))]
    with pytest.raises(UsageError, match="workbook"):
        read_roster(file.getvalue()[:200])


CAMPUS = "TRACK,SURNAME_OF_LEARNER,FORENAME_OF_LEARNER,CAMPUS\nPlain,Learner,One,North\nPlain,Learner,Two,South\n"


@pytest.mark.parametrize("columns", ["FORENAME_OF_LEARNER,surname_of_learner", "3, 2"])
def test_the_name_columns_settle_an_unclear_roster(columns):
    assert [each.name for each in read_roster(CAMPUS, columns).people] == ["One Learner", "Two Learner"]


@pytest.mark.parametrize(
    ("columns", "says"), [(None, "not clear"), ("5", "no column"), ("0", "no column"), ("x", "no column")]
)
def test_unclear_or_unknown_name_columns_are_wrong_usage(columns, says):
    with pytest.raises(UsageError, match=says):
        read_roster(CAMPUS, columns)


def test_names_made_of_many_cells_must_fit_somebody():
    with pytest.raises(UsageError, match="not clear"):
        graded("North,Learner,One\nSouth,Learner,Two\n", "One Learner/a.txt")


def test_a_full_name_is_not_joined_to_its_own_parts():
    assert read_roster("First name,Last name,Full name\nOne,Learner,One Learner").people[0].name == "One Learner"


def test_a_guessed_encoding_is_named():
    book = graded("Студент Первый\nСтудентка Вторая\n".encode("cp1251"), "Студент Первый/a.txt")
    assert (book.notices[0].code, scores(book)["Студент Первый"]) == ("encoding-guessed", 1)


@pytest.mark.parametrize(("folder", "is_said"), [("Студент Первый", False), ("Другой Человек", True)])
def test_a_guessed_encoding_is_blamed_if_its_names_fit_no_work(folder, is_said):
    book = graded(
        "Студент Первый\nСтудентка Вторая\nOne Learner".encode("cp1251"), f"{folder}/a.txt", "One Learner/a.txt"
    )
    assert ("roster-encoding" in [each.code for each in book.notices]) == is_said


def test_a_guessed_encoding_is_named_beside_unclear_columns():
    with pytest.raises(UsageError, match=r"not clear.*encoding"):
        graded("Север,Учащийся,Первый\nВосток,Учащийся,Второй\n".encode("cp1251"), "One Learner/a.txt")


@pytest.mark.parametrize(
    "text",
    [
        "One Learner\nTwo Learner\nTotal: 2",
        "One Learner\nTwo Learner\n\n2 students\nPrinted on 01.09.2025\nTeacher: Third Person",
        "Name,ID\nOne Learner,11\nTwo Learner,12\nTotal,23",
        "№;ФИО\n1;One Learner\n2;Two Learner\nВсего 2 человека;\n;Подпись ______",
        "Name,ID\nOne Learner,11\nTwo Learner,12\n,\nChecked by the office,",
        "Name\nOne Learner\nИтого: 1\nTwo Learner\nИтого: 1",
    ],
)
def test_lines_under_the_table_are_named_and_are_no_students(text):
    book = graded(text, "One Learner/a.txt")
    assert scores(book) == {"One Learner": 1, "Two Learner": 0}
    assert "not-a-student" in [each.code for each in book.notices]


@pytest.mark.parametrize(
    "text",
    [
        "Name,ID\nOne Learner,11\nTwo Learner,12\n\nLate Learner,",
        "Name,ID\nOne Learner,11\nTwo Learner,12\nMononym,",
        "One Learner\nTwo Learner\nTwo Learner 2",
        "One Learner\nTwo Learner\n\nlogin99",
        "Learner 1\nLearner 2\nTotally Other",
        "Student 0\nStudent A\nStudent B",
    ],
)
def test_a_student_who_is_written_unlike_the_others_is_kept(text):
    assert len(read_roster(text).people) == 3


@pytest.mark.parametrize(
    ("id", "folder"),
    [
        ("12345.0", "12345"),
        ("12345", "0012345"),
        ("0012345", "12345"),
        ("12345", "lab 0012345"),
        ("0012345", "lab 12345"),
    ],
)
def test_ids_are_paired_without_their_leading_zeros(id, folder):
    book = graded(f"Name,ID\nOne Learner,{id}\nTwo Learner,7002", f"{folder}/a.txt", "7002/a.txt")
    assert scores(book) == {"One Learner": 1, "Two Learner": 1}


def test_leading_zeros_still_tell_two_people_apart():
    book = graded("Name,ID\nOne Learner,01234\nTwo Learner,1234\nThird Learner,7003", "01234/a.txt", "7003/a.txt")
    assert scores(book) == {"One Learner": 1, "Two Learner": 0, "Third Learner": 1}


def test_strangers_are_not_each_compared_with_the_whole_roster(monkeypatch):
    compared = []
    monkeypatch.setattr(enrolment, "nearest", lambda name, choices: compared.extend(choices))
    notices("\n".join(f"Learner {n}" for n in range(200)), *(work(f"other {n}") for n in range(200)))
    assert 0 < len(compared) <= 20 * 200


def test_a_canvas_id_that_was_saved_with_a_decimal_point_is_still_the_id():
    assert read_roster(EXPORT.replace("101", "101.0")).people[0].ids == ("101", "9")
