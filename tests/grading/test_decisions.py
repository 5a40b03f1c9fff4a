"""A decision holds for one work of one assignment."""

import random
import shutil
from pathlib import Path

import pytest

import batch
from tests.grading.test_workbooks import saved
from tests.helpers import FRAME_FILL, crossword_text, write, zipped
from tests.programs.classes import CLASS as PROGRAMS

WRONG = "SUN\nE#U\nARM\n"
COURSE = {
    "lab1/a.txt": crossword_text(),
    "lab2/a.txt": crossword_text(),
    "class/s1/a.txt": WRONG,
    "class/s2/a.txt": FRAME_FILL,
    "roster.txt": "s1\ns2\ns3\n",
}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, COURSE)


def graded(files=None, lab="lab1", out="out", overrides="fixes.csv", **flags):
    write(Path(), files or {})
    flags = {"roster": "roster.txt", "overrides": overrides if overrides and Path(overrides).exists() else None} | flags
    return batch.grade(lab, "class", out=out, jobs=1, **flags)


def scores(book):
    """None for a student who is held."""
    return [student.score if student.is_decided else None for student in book.students]


def codes(book):
    return [notice.code for notice in book.notices]


def test_a_row_is_for_the_work_that_the_teacher_saw_and_not_for_what_came_since():
    graded()
    book = graded({"fixes.csv": "student,score\ns1,0\ns2,0.5", "class/s1/a.txt": FRAME_FILL})
    assert scores(book) == [None, 0.5, 0]
    assert book.students[0].answers[0].diagnostics[0].code == "stale-override"


def test_a_binding_outlasts_a_new_output_folder_or_a_new_name_for_the_file():
    graded({"fixes.csv": "student,score\ns1,0"})
    assert scores(graded({"class/s1/a.txt": FRAME_FILL}, out="new"))[0] is None
    Path("fixes.csv").rename("renamed.csv")
    assert scores(graded(out="new", overrides="renamed.csv"))[0] is None


def test_a_file_that_was_only_renamed_is_other_work():
    graded({"class/s1/main.java": "class Main {}", "fixes.csv": "student,score\ns1,0"})
    Path("class/s1/main.java").rename("class/s1/Program.java")
    assert scores(graded())[0] is None


def test_the_next_assignment_gets_nothing_of_the_last_ones_file_and_one_message():
    graded({"fixes.csv": "student,score,comment\ns1,0.5,\ns2,,see me\ns3,1,"})
    book = graded(lab="lab2")
    assert (scores(book), book.students[1].comment, book.overrides) == ([None, 1, None], "", [])
    (told,) = [notice for notice in book.notices if notice.code == "other-assignment"]
    assert "to start afresh" in told.help
    assert scores(graded()) == [0.5, 1, 1]


def test_the_next_assignment_may_have_the_same_row_in_a_file_of_its_own():
    graded({"fixes.csv": "student,score\ns1,0.5"})
    assert scores(graded({"own.csv": "student,score\ns1,0.5"}, lab="lab2", overrides="own.csv"))[0] == 0.5


def test_another_assignments_file_is_called_that_and_not_a_list_of_unknown_puzzles():
    graded({"fixes.csv": "student,puzzle,score\ns1,a.txt,1\ns2,a.txt,1"})
    with pytest.raises(batch.UsageError, match='another assignment than "lab3"'):
        graded({"lab3/b.txt": crossword_text()}, lab="lab3")


def test_an_assignment_is_known_by_the_title_in_its_settings_and_not_by_the_flag():
    titled = dict.fromkeys(["lab1/batch.yaml", "lab2/batch.yaml"], "title: Grids")
    graded(titled | {"fixes.csv": "student,score\ns1,0.5"})
    assert scores(graded(lab="lab2", title="Quiz"))[0] == 0.5


def test_a_row_that_names_its_work_needs_no_record():
    rows = "".join(f"{student.name},0.5,{student.work}\n" for student in graded().students)
    files = {"fixes.csv": f"student,score,work\n{rows}", "class/s1/a.txt": FRAME_FILL}
    assert scores(graded(files, out="new")) == [None, 0.5, 0.5]
    assert scores(graded(lab="lab2", out="next")) == [None] * 3
    assert list(Path().glob(".fixes*")) == []


@pytest.mark.parametrize("record", [".fixes.csv.bindings", "out/.batch-ledger"])
@pytest.mark.parametrize("damaged", ["", '{"bind', "{}", '{"bindings": {"a": 1}, "overrides": [], "imported": {}}'])
def test_a_damaged_record_is_no_fresh_start(record, damaged):
    write(Path(), {record: damaged})
    with pytest.raises(batch.UsageError, match="is damaged"):
        graded({"fixes.csv": "student,score\ns1,0"})
    assert Path(record).read_text() == damaged


def test_bindings_that_cannot_be_recorded_stop_the_grading():
    Path(".fixes.csv.bindings.draft").mkdir()
    with pytest.raises(batch.UsageError, match="cannot write"):
        graded({"fixes.csv": "student,score\ns1,0"})


def test_all_errors_are_reported_at_once():
    rows = "s9,z.txt,x,\ns1,,1,maybe\ns2,,1,yes\ns2,,0,\n"
    with pytest.raises(batch.UsageError, match="has 5 errors") as stopped:
        graded({"fixes.csv": f"student,puzzle,score,late\n{rows}"})
    assert [stopped.value.report.count(f"fixes.csv:{line}\n") for line in range(2, 6)] == [3, 1, 0, 1]


ROSTER = "name,id\nСтудентова Анна Образцовна,7001\nСтудентов Борис Образцович,7002\nСтудентов Богдан,7003\n"
ANNA = {"roster.txt": ROSTER, "class/Студентова Анна/a.txt": WRONG}


@pytest.mark.parametrize("typed", ["анна студентова", "Студентова А. О.", "Студентова А.", "7001"])
def test_a_name_is_paired_as_a_roster_pairs_it(typed):
    (row,) = graded(ANNA | {"fixes.csv": f"student,score\n{typed},1"}).overrides
    assert row.student == "Студентова Анна Образцовна"


def test_a_name_that_fits_two_is_given_to_neither():
    with pytest.raises(batch.UsageError, match="not the full name or the id of one") as stopped:
        graded(ANNA | {"fixes.csv": "student,score\nСтудентов Б.,1"})
    assert "Богдан" in stopped.value.help


@pytest.mark.parametrize(
    ("fixes", "score"), [("student,late\none,No", 1), ("студент;опоздание\none;нет", 1), ("student,late\none,yes", 0.5)]
)
def test_lateness_can_be_excused_for_one_work(fixes, score):
    def sent(answer):
        write(Path(), {"late.zip": zipped({"one_LATE_1_91_a.txt": answer})})
        return scores(batch.grade("lab1", "late.zip", overrides="fixes.csv", jobs=1))

    write(Path(), {"lab1/batch.yaml": "late_penalty: 50", "fixes.csv": fixes})
    assert sent(FRAME_FILL) == [score]
    assert sent(FRAME_FILL + "\n") == [None if score == 1 else score]


WITH_A_REPORT = {"lab1/batch.yaml": "by_hand: [{name: report, points: 2}]\nscale: {pass: 0}"}
TWO_MORE = {f"lab1/{name}.txt": crossword_text() for name in "bc"}


@pytest.mark.parametrize(
    ("student", "score", "shares"), [("s1", 1, [1 / 3] * 3), ("s2", 2, [1, 0.5, 0.5]), ("s2", 0, [0, 0, 0])]
)
def test_one_score_may_stand_for_all_the_tests(student, score, shares):
    Path("class/s1/a.txt").rename("class/s1/work.docx")
    unread = {"class/s2/more.zip": "PK"}
    fixes = {"fixes.csv": f"student,puzzle,score,comment\n{student},*,{score},seen in class\n{student},report,2,"}
    (found,) = [each for each in graded(WITH_A_REPORT | TWO_MORE | unread | fixes).students if each.name == student]
    assert [grade.score for grade in found.answers] == pytest.approx([*shares, 2])
    assert Path(f"out/feedback/{student}.txt").read_text("utf-8").count("seen in class") == 1


def test_the_terminal_shows_the_tests_while_a_part_by_hand_is_open(cli):
    cli.write(WITH_A_REPORT | {"fixes.csv": "student,puzzle,score\ns2,report,1.75"})
    assert cli("grade", "lab1", "class").stdout.splitlines()[:2] == [
        "       held  s1  tests: 0 of 1 (1 wrong)",
        "       held  s2  tests: 1 of 1",
    ]
    assert (
        "1 wrong, 1 fault, 1 correct, 1 set by you" in cli("grade", "lab1", "class", "--overrides", "fixes.csv").stdout
    )


def test_a_students_own_check_gives_no_mark_for_a_part_of_the_points():
    write(Path(), WITH_A_REPORT)
    assert batch.grade("lab1", "class/s2", single=True).students[0].mark is None


def test_a_look_at_a_pair_lasts_until_either_work_changes_and_no_student_sees_it():
    def settled(files):
        book = graded(files, programs=True, isolate="off", io="stdin", resume=True, report="junit")
        return [pair.is_settled for pair in book.similar], "similar-work" in codes(book)

    shutil.rmtree("class")
    solver = (PROGRAMS / "parts/solve.py.txt").read_text("utf-8") + "print('SUN\\nE#U\\nART')\n"
    assert settled({"class/s1/main.py": solver, "class/s2/main.py": solver}) == ([False], True)
    assert settled({"fixes.csv": "student,similar,comment\ns2,s1,they sat together"}) == ([True], False)
    shown = [*Path("out/feedback").iterdir(), Path("out/junit.xml")]
    assert [file for file in shown if "together" in file.read_text("utf-8")] == []
    assert settled({"class/s1/main.py": f"# again\n{solver}"}) == ([False], True)


class Term:
    """A teacher's steps, beside a plain account of what each decision was made on."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.lab, self.out, self.steps = "lab1", "out0", 0
        self.sent = {"s1": WRONG, "s2": FRAME_FILL, "s3": None}
        self.rows = {}  # by lab and student: the score, the work that it is for, and the cell `work`
        self.checked = set()
        self.grade()

    def grade(self):
        book = graded(lab=self.lab, out=self.out, overrides=f"{self.lab}.csv", resume=self.chance.random() < 0.5)
        self.seen = {student.name: (self.sent[student.name], student.work) for student in book.students}
        assert scores(book) == [self.expected(name) for name in self.sent]

    def expected(self, name):
        score, work, _ = self.rows.get((self.lab, name), (None, None, None))
        if score is None:
            return int((self.sent[name] or "").startswith(FRAME_FILL))
        self.checked.add("holds" if work == self.sent[name] else "stale")
        return score if work == self.sent[name] else None

    def decide(self):
        """On what the last grading showed, by hand or as the page does. Each score is a new one."""
        name = self.chance.choice(list(self.sent))
        work, fingerprint = self.seen[name]
        self.rows[self.lab, name] = self.steps / 1000, work, self.chance.choice(["", fingerprint])
        own = [f"{name},{score},{cell}\n" for (lab, name), (score, _, cell) in self.rows.items() if lab == self.lab]
        write(Path(), {f"{self.lab}.csv": "student,score,work\n" + "".join(own)})

    def resend(self):
        name = self.chance.choice(list(self.sent))
        self.sent[name] = self.chance.choice([WRONG, FRAME_FILL]) + self.chance.choice(["", "\n"])
        write(Path(), {f"class/{name}/a.txt": self.sent[name]})

    def new_folder(self):
        self.grade()  # a row that no grading has read is bound by the folder that it is first read into
        self.out = f"out{self.steps}"
        self.grade()

    def other_assignment(self):
        """The teacher first gives the last one's file by mistake."""
        self.grade()
        last, self.lab = self.lab, "lab2" if self.lab == "lab1" else "lab1"
        book = graded(lab=self.lab, out=self.out, overrides=f"{last}.csv")
        assert [not each.is_decided for each in book.students] == [(last, name) in self.rows for name in self.sent]
        self.checked.update({"other-assignment"} & set(codes(book)))
        self.grade()


def test_over_a_term_no_decision_is_lost_or_lands_on_other_work():
    term = Term(seed=1)
    steps = {term.decide: 6, term.resend: 5, term.grade: 4, term.new_folder: 1, term.other_assignment: 1}
    taken = term.chance.choices(list(steps), list(steps.values()), k=70)
    for step in taken:
        term.steps += 1
        step()
    assert (set(taken), term.checked) == (set(steps), {"holds", "stale", "other-assignment"})


@pytest.mark.parametrize("column", ["late", "similar", "work", "Опоздание"])
def test_the_teachers_own_notes_under_a_newer_heading_are_passed_over(column):
    book = graded({"fixes.csv": f"student,score,{column}\ns1,0.5,2 days\ns2,0.25,"})
    assert scores(book) == [0.5, 0.25, 0]
    assert "other-columns" in codes(book)


def test_an_error_on_a_further_sheet_names_it_with_its_own_line():
    header = ["student", "score"]
    Path("fixes.xlsx").write_bytes(saved(first=[header, ["s1", 1], ["s3", 1]], second=[header, ["s2", "many"]]))
    with pytest.raises(batch.UsageError, match='line 2: on the sheet "second", "many" is not a score'):
        graded(overrides="fixes.xlsx")


def test_a_hold_for_new_work_says_what_the_tests_give_and_lowers_no_score():
    graded({"fixes.csv": "student,score\ns1,0.5"})
    book = graded({"class/s1/a.txt": FRAME_FILL})
    assert book.students[0].answers[0].diagnostics[0].message.endswith("the tests now give 1 of 1")
    (changed,) = (notice.message for notice in book.notices if notice.code == "score-changed")
    assert ("down:" in changed, "held" in changed) == (False, True)
