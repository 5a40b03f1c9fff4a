"""The teacher's form, and the file that it saves."""

import csv
from dataclasses import replace

import pytest

from batch import Diagnostic, Override, Passage, SimilarPair, Student
from tests.reporters.page.browser import PHONE
from tests.reporters.page.records import class_page, grade, student

MARKUP = "</script><img src=x onerror=alert(1)>"
BY_HAND = grade("essay", "fault", diagnostics=[Diagnostic(code="by-hand", message="to mark")], max_score=5)
NO_BUILD = [Diagnostic(code="build-failed", message="the program does not build")]
STALE = Diagnostic(code="stale-override", message="made for other work")
EARLIER = Override(student="right", puzzle="p1.txt", score=0.5, comment="late, but", work="w1", more={"who": "me"})


def held(name, source="int main", work="w1"):
    answers = [grade(puzzle, "fault", diagnostics=NO_BUILD) for puzzle in ("p1.txt", "p2.txt")]
    return Student(name=name, answers=[*answers, BY_HAND], sources={"main.c": source}, work=work)


SOURCE = f"# one\rif x:\r\n\tprint('{MARKUP}\x1b')\n"
RIGHT = student("right", "correct correct", sources={"a.py": SOURCE}, work="w1")
STUDENTS = [held("=one"), held("two", "// first\nint a;\nint b;\n"), RIGHT]
PASSAGES = [(Passage(file="main.c", first=2, last=3), Passage(file="a.py", first=3, last=3))]
PAIR = SimilarPair(students=("two", "right"), similarity=0.8, passages=PASSAGES)


@pytest.fixture
def regrade(tmp_path):
    """Writes the page anew, in the same place."""

    def regrade(students=STUDENTS, **fields):
        return class_page(
            tmp_path, students, **{"overrides": [EARLIER], "similar": [PAIR], "by_hand": ["essay"]} | fields
        )

    return regrade


@pytest.fixture
def file(regrade):
    return regrade()


def saved(page, delimiter=",", columns=("student", "puzzle", "score", "mark", "comment", "who")):
    rows = csv.DictReader(page.save().decode("utf-8-sig").splitlines(), delimiter=delimiter)
    return [[row[column] for column in columns] for row in rows]


def scores(page):
    return saved(page, columns=("student", "puzzle", "score"))


def badges(page):
    return page.texts("tbody .badge")


def test_the_page_opens_on_what_needs_a_decision(visit, file):
    page = visit(file)
    assert page.rows() == [
        ["=onethe program does not build", "held"],
        ["twothe program does not build", "held"],
        ["=oneessay is marked by hand", "by hand"],
        ["twoessay is marked by hand", "by hand"],
        ["two · right80% alike", "similar"],
    ]
    assert page.texts(".code .k") == ["int"]


def test_a_pair_has_its_passages_side_by_side_as_text(visit, file):
    page = visit(file, "#show=similar")
    assert page.texts(".part > .passage .code") == ["int a;\nint b;\n", f"    print('{MARKUP}\\x1b')\n"]
    assert page.each(".part > .passage [data-line]", "each.dataset.line") == ["2", "3", "3"]
    assert "no proof" in page.text(".reason")


def test_enter_goes_on_to_the_next_and_the_file_keeps_the_earlier_rows(visit, file):
    page = visit(file, "#show=byHand")
    page.fill(comment='-1 for "style", да', score="4,5")
    page.press("Enter")
    page.driver.switch_to.active_element.send_keys("0")
    assert page.texts("#views b") == ["3"]
    assert saved(page) == [
        ["right", "p1.txt", "0.5", "", "late, but", "me"],
        ["'=one", "essay", "4.5", "", '\'-1 for "style", да', ""],
        ["two", "essay", "0", "", "", ""],
    ]


def test_a_decision_for_all_reaches_only_those_shown_for_the_same_cause_and_can_be_undone(visit, file):
    page = visit(file)
    page.fill(score="0")
    page.click("[data-action=forAll]")
    assert page.texts("tbody .badge") == ["decided", "decided", "by hand", "by hand", "similar"]
    page.click("[data-action=undo]")
    assert scores(page)[1:] == [["'=one", "*", "0"]]


def test_settling_a_hold_leaves_the_students_pair_undecided(visit, file):
    page = visit(file, "#student=two")
    page.fill(score="0")
    page.click("#views a", "To decide")
    page.wait_for(lambda: page.texts("tbody .badge") == ["held", "decided", "by hand", "decided", "similar"])


def test_a_comment_for_all_leaves_their_scores_and_digits_do_not_join_a_score(visit, file):
    page = visit(file, "#student=two&puzzle=p1.txt")
    page.fill(comment="5")
    page.click("[data-action=forAll]")
    assert [row[2:5] for row in saved(page, ";")] == [["0,5", "", "late, but"], ["", "", "5"], ["", "", "5"]]


def test_what_is_no_score_is_refused(visit, file):
    page = visit(file, "#student=two")
    page.fill(score="1x")
    assert page.text(".problem") == "A score is a number, 0 or more."
    assert len(saved(page)) == 1


def test_an_earlier_override_can_be_removed(visit, file):
    page = visit(file, "#student=right&puzzle=p1.txt")
    page.click("[data-action=remove]")
    page.driver.refresh()
    assert saved(page) == []


def test_a_draft_survives_a_reload_and_is_stale_on_changed_work(visit, file, regrade):
    page = visit(file, "#student=two")
    page.fill(mark="2")
    assert "To release a held student, give a score" in page.text(".problem")
    page.driver.refresh()
    assert page.each("[name=mark]", "each.value") == ["2"]
    assert "not saved yet: 1" in page.text("#save")
    regrade([held("two", "int mended;", work="w2")], overrides=[], similar=[])
    page = visit(file, "#show=stale")
    assert badges(page) == ["work changed"]
    assert saved(page, columns=("mark", "work")) == [["2", "w1"]]
    page.click("[data-action=confirm]")
    assert saved(page, columns=("mark", "work")) == [["2", "w2"]]


@pytest.mark.parametrize("decided", ["2001-01-01T00:00:00.000Z", "31.12.2001", "вчера"])
def test_a_draft_that_the_graded_file_lacks_is_kept_whatever_its_date(visit, file, regrade, decided):
    page = visit(file, "#student=right&puzzle=p1.txt")
    page.fill(score="1")
    regrade(overrides=[replace(EARLIER, more={"decided": decided})])
    page.driver.refresh()
    assert scores(page)[0][2] == "1"


def test_the_next_assignments_page_has_none_of_the_last_ones_drafts_and_a_file_of_its_own(visit, regrade):
    visit(regrade(title="Lab 1"), "#student=two").fill(score="0")
    page = visit(regrade(title="Лаба 2: сетки", overrides=[]), "#student=two")
    assert len(page.save("Лаба-2-сетки-overrides.csv").splitlines()) == 1
    assert visit(regrade(title="Lab 1"), "#student=two").values("score") == ["0"]


def test_a_student_who_is_held_by_another_assignments_override_is_listed(visit, regrade):
    foreign = Student(name="a", answers=[grade("p1.txt", "fault", diagnostics=[STALE])])
    assert visit(regrade([foreign], overrides=[], similar=[])).rows() == [
        ["aan override was made for another assignment: grade again without it", "work changed"]
    ]


def test_a_pair_that_is_fine_stays_settled_after_a_grading(visit, file, regrade):
    page = visit(file, "#show=similar")
    page.click("[data-action=look]")
    assert saved(page, columns=("student", "score", "similar", "work"))[1] == ["two", "", "right", "w1 w1"]
    regrade(overrides=[Override(student="right", similar="two", work="w1 w1")])
    page.ask("localStorage.clear()")
    page.driver.refresh()
    assert badges(page) == ["decided"]
    page.click("[data-action=look]")
    page.driver.refresh()
    assert (badges(page), scores(page)) == (["similar"], [])


def test_copies_are_one_group_in_which_enter_skips_nobody(visit, regrade):
    copies = [replace(PAIR, students=("=one", other), is_copy=True) for other in ("two", "right")]
    page = visit(regrade(similar=copies), "#show=similar")
    assert page.texts("tbody .names") == ["=one · two · right"]
    page.fill(score="0")
    for score in "12":
        page.press("Enter")
        page.driver.switch_to.active_element.send_keys(score)
    assert (page.values("score"), badges(page)) == (["0", "1", "2"], ["decided"])


def test_a_decision_for_all_changes_none_that_was_made_and_its_undo_lasts(visit, regrade):
    given = Override(student="given", puzzle="essay", score=3, work="w1")
    students = [held(name) for name in ("typed", "first", "second", "third", "given")]
    page = visit(regrade(students, overrides=[given], similar=[]), "#student=typed&puzzle=essay")
    page.fill(score="5")
    page.press("Enter")
    page.fill(score="1")
    page.click("[data-action=forAll]")
    assert [row[2] for row in scores(page)] == ["3", "5", "1", "1", "1"]
    page.click("[data-action=next]")
    page.fill(score="2")
    page.driver.refresh()
    page.click("[data-action=undo]")
    assert [row[::2] for row in scores(page)] == [["given", "3"], ["typed", "5"], ["first", "1"], ["second", "2"]]


def test_a_tab_from_before_a_grading_saves_the_decisions_that_it_read(visit, file, regrade):
    page = visit(file, "#student=two&puzzle=essay")
    page.fill(score="4")
    regrade(overrides=[EARLIER, Override(student="two", puzzle="essay", score=4, work="w1")])
    old_tab = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    page.driver.get(file.as_uri())
    assert page.text("#save [role=status]") == ""
    page.driver.close()
    page.driver.switch_to.window(old_tab)
    page.wait_for(lambda: page.texts("#save [role=status]") == [""])
    assert scores(page) == [["right", "p1.txt", "0.5"], ["two", "essay", "4"]]


def test_a_score_on_a_hold_is_for_all_the_tests_and_shows_the_total(visit, file):
    page = visit(file)
    assert page.texts(".fields label")[0] == "Score, of 2"
    page.fill(score="1")
    assert page.text(".follows").startswith("Total so far: 1 of 7.")
    page.click("#filters button", "by hand")
    page.fill(score="4")
    assert page.text(".follows") == "Total: 5 of 7"
    assert scores(page)[1:] == [["'=one", "*", "1"], ["'=one", "essay", "4"]]


def test_a_score_above_the_maximum_counts_only_as_a_bonus_and_enter_does_not_pass_it(visit, file):
    page = visit(file)
    page.fill(score="12")
    page.press("Enter")
    assert (page.text("h2"), badges(page)[0]) == ("=one", "held")
    assert "above the maximum" in page.text(".problem")
    page.click("[data-action=bonus]")
    assert scores(page)[1:] == [["'=one", "*", "12"]]


@pytest.mark.parametrize("link", ["", "#student==one&puzzle=p1.txt"])
def test_a_hold_that_was_decided_for_the_whole_work_opens_on_that_decision(visit, file, link):
    page = visit(file)
    page.click("[name=target] option", "the whole work")
    page.fill(score="3")
    page = visit(file, link or "#matter=held:=one")
    assert (page.values("target"), page.values("score")) == ([""], ["3"])


def test_a_hold_says_why_it_is_held_and_shows_each_error(visit, regrade):
    errors = [Diagnostic(code="program-failed", message=text) for text in ("it crashed", "it hung", "it hung")]
    answers = [grade(f"p{number}", "fault", diagnostics=[error]) for number, error in enumerate(errors)]
    page = visit(regrade([Student(name="a", answers=answers, program={"language": "c"})], overrides=[], similar=[]))
    assert page.text(".reason").startswith("The program is right on no test.")
    assert page.texts("#detail summary")[:2] == ["it hung", "it crashed"]


def test_what_was_typed_is_printed(visit, file):
    page = visit(file)
    page.fill(score="1,5", comment="seen in class")
    assert (
        " ".join("".join(page.printed()).split()).count("=one, all the tests together: 1.5 of 2 · seen in class") == 2
    )


@pytest.mark.parametrize(("link", "screen"), [("", {"size": PHONE}), ("#show=similar", {"dark": True})])
def test_axe_finds_nothing(visit, file, link, screen):
    assert visit(file, link, **screen).violations() == []
