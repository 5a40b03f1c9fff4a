"""A teacher's work on the page of a class."""

import re
from importlib.resources import files

import pytest

from batch import Diagnostic, Example, Frame, Override, Picture, Student, Tile, localise
from batch._api.message import speaking
from batch_grader.marks.feedback import VERDICTS, how_it_ran
from batch_reporters.html.words import WORDS
from tests.helpers import assignment, crossword, game
from tests.reporters.page.browser import DESKTOP, PHONE
from tests.reporters.page.records import class_page, grade, made_by, student

TABLE = "#view=class"
BOARD = ["..*", "..."]
COURSE = {
    "puzzles/fill.json": crossword(),
    "puzzles/guess.json": assignment([".*.*.", ".....", "....."], (3, 3), no_guess=True),
    "puzzles/log.json": game(BOARD, "open 1 1"),
    "puzzles/win.json": assignment(BOARD),
    "class/a/fill.txt": "SUN\nE#U\nARM\n",
    "class/a/guess.txt": "open 3 3\nopen 1 2\n",
    "class/a/log.txt": "01_\n02_\n",
    "class/a/win.txt": "open 1 1\nopen 1 3\n",
    "class/b/log.txt": "01_\n01_\n",
}
NOTICE = Diagnostic(
    severity="warning", code="other-name", message="the work bears a nickname", students=("Student 10",)
)
CRASH = Diagnostic(code="program-failed", message="the program divided by zero")
EXAMPLE = Example(puzzle="2\n__\n##\nab", output="BA", solution="AB")
STUDENTS = [
    student("Студент Ё", "correct wrong", study_group="A", mark="3", late=True, total=0.8),
    student("Student 10", "correct correct", study_group="B", mark="5"),
    student("Student 9", "missing fault", study_group="B"),
    Student(
        name="Programmer",
        study_group="A",
        example=EXAMPLE,
        program={"language": "python", "entry": "main.py"},
        answers=[
            grade("p1.txt", "wrong", diagnostics=[CRASH], written="Enter size:\x1b[2J", group="open"),
            grade("p2.txt", "wrong", score=0.5, override="shown in class", group="secret", hidden=True),
        ],
    ),
]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return made_by(tmp_path_factory.mktemp("course"), COURSE, "grade", "puzzles", "class")


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return class_page(tmp_path_factory.mktemp("book"), STUDENTS, notices=[NOTICE])


def names(page):
    return page.each("tbody th", "each.title")


def test_one_table_has_points_marks_lateness_and_groups(visit, book):
    assert visit(book, TABLE).rows() == [
        ["Студент Ё late −0.2", "0.8 / 2", "3", "A", "1", "✕", "", ""],
        ["Student 10", "2 / 2", "5", "B", "1", "1", "", ""],
        ["Student 9", "! / 2", "", "B", "–", "!", "", ""],
        ["Programmer", "0.5 / 2", "", "A", "✕", "0.5", "0", "0.5"],
    ]


def test_the_pass_rate_leaves_out_what_was_not_graded(visit, book):
    assert visit(book, TABLE).texts(".rate") == ["50", "33"]


def test_the_pass_rate_is_that_of_the_study_group_shown(visit, book):
    page = visit(book, TABLE)
    page.click("#filters option", "B")
    assert page.texts(".rate") == ["50", "100"]


@pytest.mark.parametrize(
    ("clicks", "first_two"),
    [
        (["Student"], ["Programmer", "Student 9"]),
        (["Points", "Points"], ["Student 10", "Студент Ё"]),
        (["p1"], ["Student 9", "Programmer"]),
    ],
)
def test_a_heading_sorts_by_its_column(visit, book, clicks, first_two):
    page = visit(book, TABLE)
    for heading in clicks:
        page.click("thead button", heading)
    assert names(page)[:2] == first_two


def test_a_filter_shows_who_was_late(visit, book):
    page = visit(book, TABLE)
    page.click("#filters button", "Late")
    assert names(page) == ["Студент Ё"]


@pytest.mark.parametrize("typed", ["program-failed", "divided by zero", "shown in class"])
def test_the_search_finds_codes_messages_and_comments(visit, book, typed):
    assert names(visit(book, f"{TABLE}&q={typed}")) == ["Programmer"]


def test_the_search_finds_a_notice_which_leads_to_its_student(visit, book):
    page = visit(book, TABLE)
    page.search("nickname")
    assert names(page) == ["Student 10"]
    page.click(".notices a")
    page.wait_for(lambda: page.texts("h2") == ["Student 10"])
    assert page.texts(".reason") == [NOTICE.message]


def test_the_average_is_that_of_the_study_group_and_leaves_out_who_is_held(visit, book):
    page = visit(book, TABLE)
    assert "55% of the points" in page.text("#summary")
    page.click("#filters option", "B")
    assert "100% of the points" in page.text("#summary")


def test_a_fault_that_an_override_settled_is_open_nowhere(visit, tmp_path):
    by_answer = Student(name="a", answers=[grade("p1.txt", "fault", score=0, override="")])
    page = visit(class_page(tmp_path, [by_answer, student("b", "fault", total=1, override="")]), "#student=a")
    assert page.rows() == [["a", "0 / 1", "0"], ["b", "1 / 1", "·"]]
    assert page.texts("#views a, .fault") == []
    assert page.texts(".answers .badge, .answers .remark") == ["settled", "score set by the teacher"]


def test_a_hold_that_was_settled_at_nothing_is_a_mistake(visit, tmp_path):
    by_answer = Student(name="a", answers=[grade("p1.txt", "fault", score=0, override="")])
    by_total = student("b", "fault", total=0, override="")
    overrides = [Override(student="a", puzzle="p1.txt", score=0), Override(student="b", score=0)]
    students = [by_answer, by_total, student("c", "correct"), student("d", "correct"), student("e", "fault")]
    page = visit(class_page(tmp_path, students, overrides=overrides), TABLE)
    assert page.texts(".rate") == ["50"]
    page.click("#filters button", "Not all correct")
    assert names(page) == ["a", "b"]


def test_a_part_by_hand_is_not_wrong_for_lacking_some_points(visit, tmp_path):
    answers = [grade("p1.txt", "correct"), grade("essay", "wrong", score=1.75, max_score=2, override="")]
    page = visit(class_page(tmp_path, [Student(name="a", answers=answers)], by_hand=["essay"]), "#student=a")
    assert page.texts(".answers .badge") == ["correct", "by hand"]
    assert (page.texts(".rate"), page.texts("#filters button")) == (["100"], [])


@pytest.mark.parametrize(("typed", "name"), [("held", "Student 9"), ("missing", "Student 9"), ("late", "Студент Ё")])
def test_the_search_finds_a_students_state(visit, book, typed, name):
    assert names(visit(book, f"{TABLE}&q={typed}")) == [name]


def test_the_russian_page_has_the_feedbacks_words_for_verdicts_and_ways(visit, tmp_path):
    program = {"language": "c", "entry": "lab.c", "io": "dialog", "build": "plain"}
    author = student("a", "correct wrong unreadable missing", program=program)
    page = visit(class_page(tmp_path, [author], "ru"), "#student=a")
    with speaking("ru"):
        assert page.texts(".answers .badge") == [localise(VERDICTS[each.verdict]) for each in author.answers]
        assert localise(how_it_ran(program)) in page.texts(".part > p")


@pytest.mark.parametrize(
    ("scheme", "says"), [({"by_hand": ["essay"]}, "by hand: essay"), ({"late_penalty": 20}, "Late work loses 20%")]
)
def test_one_students_page_states_no_mark_where_it_cannot_know_it(visit, tmp_path, scheme, says):
    page = visit(class_page(tmp_path, STUDENTS[1:2], single=True, **scheme))
    assert ("Mark" in page.text("#summary"), says in page.text("#banner")) == (False, True)


def test_a_students_panel_says_what_lateness_cost(visit, book):
    assert "late: 0.2 taken off" in visit(book, "#student=Студент Ё").text(".under")


def test_a_long_output_shows_where_it_was_cut(visit, tmp_path):
    students = [Student(name="a", answers=[grade("p", "wrong", given="3", written="start\n…\nend")])]
    page = visit(class_page(tmp_path, students), "#student=a&puzzle=p")
    assert page.texts("pre") == ["3", "start\n… the middle is left out\nend"]


def test_a_phone_shows_whole_names(visit, tmp_path):
    students = [student(f"Константинопольская-Студентка Однофамилица {letter}", "correct") for letter in "АБ"]
    assert visit(class_page(tmp_path, students), size=PHONE).cut("tbody th") == []


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_cell_opens_the_output_and_the_small_example(visit, book, size):
    page = visit(book, TABLE, size=size)
    page.click("tbody tr:last-child .grade")
    assert page.is_in_view(".reason")
    assert page.texts("pre.written") == ["Enter size:\\x1b[2J", EXAMPLE.puzzle, "BA", "AB"]


def test_an_override_shows_its_comment(visit, book):
    page = visit(book, "#student=Programmer&puzzle=p2.txt")
    assert page.texts(".reason")[0] == "score set by the teacher: shown in class"


def test_a_students_name_leads_to_each_of_their_answers(visit, book):
    page = visit(book, TABLE)
    page.click("tbody th", "Programmer")
    page.click(".answers a", "p1.txt")
    page.wait_for(lambda: page.text("h2") == "Programmer · p1.txt")


def test_the_keyboard_walks_the_table_and_closes_the_panel(visit, book):
    page = visit(book, TABLE)
    page.ask("document.querySelector('table').focus()")
    page.press("Down", "Down", "Right", "Right")
    assert page.text("h2") == "Student 10 · p2.txt"
    page.press("Enter", "Escape")
    assert page.texts("h2") == []
    assert page.ask("document.activeElement.tagName") == "TABLE"
    page.press("Down")
    assert page.text("h2") == "Student 9 · p2.txt"


def test_a_wrong_fill_is_marked_beside_the_puzzle(visit, course):
    page = visit(course, "#student=a&puzzle=fill.json")
    assert page.tiles() == "SUNE.UARM" + "." * 9
    assert page.marked() == [2, 5, 6, 7, 8]
    assert page.texts(".lists li") == ["ART", "NUT", "SEA", "SUN"]


def test_a_wrong_view_is_the_students_own_with_the_cell_marked(visit, course):
    page = visit(course, "#student=a&puzzle=log.json")
    assert page.tiles(".pair > :first-child") == ".1..2."
    assert page.marked() == [4]


@pytest.mark.parametrize(("puzzle", "mine"), [("win.json", 2), ("guess.json", 1)])
def test_a_move_onto_a_mine_is_marked(visit, course, puzzle, mine):
    assert visit(course, f"#student=a&puzzle={puzzle}").marked() == [mine]


def test_a_missing_answer_still_shows_its_puzzle(visit, course):
    assert visit(course, "#student=b&puzzle=fill.json").texts(".pair > .part > h3") == ["Puzzle"]


def test_with_variants_nobody_is_shown_anothers_puzzle(visit, tmp_path):
    picture = Picture(columns=1, tiles=[Tile()]).filled("A")
    students = [Student(name="a", answers=[grade("p1.txt", "correct", picture=picture)]), student("b", "missing")]
    page = visit(class_page(tmp_path, students, options={"variants": True}), "#student=b&puzzle=p1.txt")
    assert page.tiles() == ""


def test_a_wide_class_is_printed_whole_in_type_that_can_be_read(visit, tmp_path):
    puzzles = [f"ordinary/a-crossword-of-size-{number:02}.txt" for number in range(53)]
    answers = [grade(puzzle, "wrong") for puzzle in puzzles]
    students = [Student(name=f"Student {n}", answers=answers, study_group="AB"[n % 2]) for n in range(10, 20)]
    page = visit(class_page(tmp_path, students), "#class=B&q=student")
    text = "".join(page.printed(layout="-raw"))
    assert "Shown: 5 of 10 · Study group: B · Search: student" in text
    assert text.count("✕") == 5 * 53 + 1  # and once in the legend
    assert re.findall(r"(\d\d)\.txt", "".join(text.split())) == [f"{number:02}" for number in range(53)]
    assert page.smallest_print() >= 6.5


def test_long_lines_and_closed_sections_are_printed(visit, tmp_path):
    answer = grade("p", "wrong", picture=Picture(columns=1, tiles=[Tile()]), written="word " * 100 + "THE-END")
    page = visit(class_page(tmp_path, [Student(name="a", answers=[answer])]), "#student=a&puzzle=p")
    assert "THE-END" in page.printed()[-1]
    assert page.each("#detail details", "each.open") == [False]


def test_one_students_page_has_the_totals_of_groups(visit, tmp_path):
    assert "open: 0 of 1secret: 0.5 of 1" in visit(class_page(tmp_path, STUDENTS[3:], single=True)).text("#summary")


def test_a_held_student_reads_no_zero_but_what_to_do(visit, tmp_path):
    page = visit(class_page(tmp_path, [student("a", "fault fault")], single=True))
    assert not re.search("0 of|Failed", page.ask("document.body.innerText"))
    assert "show this page to your teacher" in page.text("#banner")
    assert page.texts("form, #save") == []


def test_one_students_page_opens_on_the_first_mistake(visit, tmp_path):
    page = visit(class_page(tmp_path, STUDENTS[:1], single=True))
    assert page.text("h2") == "p2.txt"
    assert "Points: 0.8 of 2" in page.text("#summary")


def test_one_students_page_has_no_notice_for_the_teacher(tmp_path):
    assert NOTICE.message not in class_page(tmp_path, STUDENTS[:1], single=True, notices=[NOTICE]).read_text("utf-8")


def test_one_students_page_does_not_play_the_puzzle_to_its_answer(tmp_path):
    log = Picture(columns=1, tiles=[Tile()], frames=[Frame(caption="the answer!", changes={})])
    students = [Student(name="a", answers=[grade("p", "wrong", picture=log.filled("1"))])]
    assert "the answer!" not in class_page(tmp_path, students, single=True).read_text("utf-8")


def test_a_puzzle_is_in_the_file_once_for_the_whole_class(tmp_path):
    picture = Picture(columns=1, tiles=[Tile(corner="shared")]).filled("A")
    students = [Student(name=name, answers=[grade("p", "correct", picture=picture)]) for name in "abc"]
    assert class_page(tmp_path, students).read_text("utf-8").count('"shared"') == 1


@pytest.mark.parametrize(
    ("link", "screen"),
    [("#student=Programmer&puzzle=p1.txt", {}), ("#student=Programmer", {"dark": True}), (TABLE, {"size": PHONE})],
)
def test_axe_finds_nothing(visit, book, link, screen):
    assert visit(book, link, **screen).violations() == []


def test_the_script_and_its_words_fit_each_other():
    script = "".join(each.read_text("utf-8") for each in files("batch_reporters.html").joinpath("script").iterdir())
    assert set(re.findall(r"\bwords\.(\w+)", script)) - set(WORDS) == set()
    assert [key for key in WORDS if not re.search(rf'words\.{key}\b|"{key}"', script)] == []


def test_the_script_leaves_no_global(visit, book):
    assert visit(book).ask("[typeof modules, typeof html, typeof book]") == ["undefined"] * 3
