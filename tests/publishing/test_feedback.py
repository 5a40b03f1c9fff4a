"""The one text that a student reads."""

import re
from dataclasses import replace

import pytest

from batch import Diagnostic, Grade, Student, feedback
from batch._api.message import speaking
from batch._plugins.loading import select
from batch_courses.moodle import _as_html
from batch_crossword.make.traps import EXAMPLES, TRAPS
from batch_grader.assignment.scheme import Scheme
from batch_grader.marks.titles import titles_of
from batch_minesweeper.make.suite import _TESTS


def failed(number, message="it is {number}", **fields):
    why = Diagnostic(code="wrong-word", message=message.format(number=number))
    run = {"given": f"input {number}", "written": f"output {number}", "seconds": 0.1, "verdict": "wrong", "score": 0}
    text = f"error[wrong-word]: {why.message}\n --> output:1\n"
    return Grade(puzzle=f"{number}.txt", max_score=1.5, diagnostics=[why], text=text, **run | fields)


def test_a_cause_is_said_once_and_the_first_failure_in_full():
    text = feedback(Student(name="A", answers=[*map(failed, range(30)), failed(99, "another cause")]))
    assert (text.count("it is"), text.count("another cause")) == (1, 1)
    assert re.findall(r"(?:in|out)put \d+", text) == ["input 0", "output 0"]
    assert "29.txt" in text


def test_a_held_student_reads_no_zero_until_the_teacher_decides():
    answers = [failed(1, verdict="fault", score=None, group="a"), failed(2, group="b")]
    text = feedback(student := Student(name="A", answers=answers))
    assert ("0 of" in text, "decide" in text, "it is 1" in text) == (False, True, True)
    assert "decide" not in feedback(replace(student, total=1, override=""))


def test_russian_has_no_codes_and_a_decimal_comma():
    program = {"language": "c", "entry": "a.c", "io": "name"}
    with speaking("ru"):
        text = feedback(Student(name="A", answers=[failed(1, "нет", given="1", written="2")], program=program))
    assert re.findall("[a-z]{4,}", text) == []
    assert "0 из 1,5" in text


@pytest.mark.parametrize("causes", [1, 500])
def test_a_comment_for_moodle_is_short(causes):
    long = {"given": "<\n" * 2000, "written": '\\"' * 2000}
    comment = _as_html(Student(name="A", answers=[failed(n, "&" * (n % causes + 1), **long) for n in range(500)]))
    assert len(comment) <= 4000
    assert "Your program printed" in comment
    assert re.fullmatch(r"<pre>([^<&]|<br>|&#?\w+;)*</pre>", comment)


def test_every_test_of_a_suite_has_a_russian_title():
    registry, traps = select().registry, [trap.name for trap in (*EXAMPLES, *TRAPS)]
    names = [f"{name}.txt" for name in (*_TESTS, *traps, "ordinary/size-5")]
    scheme = Scheme.of({"groups": [{"name": "ordinary", "match": "ordinary/*"}, {"name": "words", "match": "mine/*"}]})
    with speaking("ru"):
        titles = titles_of(registry, scheme, names)
    assert titles.keys() == {*names, "ordinary"}
    assert titles["ordinary/size-5.txt"] == "кроссворд 5×5"


def test_the_run_that_is_shown_is_not_a_right_claim():
    claim = replace(failed(1), diagnostics=[Diagnostic(code="never-solves", message="it counts only if")])
    assert re.findall(r"input \d", feedback(Student(name="A", answers=[claim, failed(2)]))) == ["input 2"]


def test_a_total_from_the_teacher_leaves_no_part_to_be_marked():
    scheme = Scheme.of({"by_hand": [{"name": "report", "points": 2}]})
    student = Student(name="A", answers=scheme.unmarked_parts(has_sent_work=True))
    assert "by hand" in feedback(student)
    assert "by hand" not in feedback(replace(student, total=0, override=""))
