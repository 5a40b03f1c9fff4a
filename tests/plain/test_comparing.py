"""How a plain test's answer is compared, at the plugin's hooks."""

import tracemalloc
from random import Random

import pytest

import batch_plain
from batch import Answer, Document, Job, Malformed, Value
from batch_plain.comparison import Comparison
from tests.hooks import context

MODES = ("words", "lines", "exact")


def job_of(right, **options):
    (kind,) = batch_plain.batch_kinds()
    document, around = Value(Document(data={"answer": "1.ans"})), context({"1.ans": right}, **options)
    return Job(kind=kind.name, puzzle=kind.parse(document, around), document=document, context=around)


def verdict_on(answer, right, **options):
    return batch_plain.batch_judge(job_of(right, **options), Answer(text=answer, value=None))


def is_right(answer, right, **options):
    return verdict_on(answer, right, **options).status == "correct"


@pytest.mark.parametrize(
    ("answer", "right", "accepted_by"),
    [
        ("a b\n", "\ufeffa b\r\n", "words lines exact"),
        ("caf\xe9", "cafe\u0301", "words lines exact"),
        ("a \t\nb\n\n \n", "a\nb", "words lines"),
        ("a", "a\n", "words lines"),
        ("\n", "", "words lines"),
        ("YES\n1  2", "yes 1\r\n2\n", "words"),
        ("Straße", "STRASSE", "words"),
        ("A\nAA", " A\nAA", "words"),
        ("\na", "a", "words"),
        ("a\n\nb", "a\nb", "words"),
        ("a\xa0b", "a b", ""),
        ("a\x1cb", "a b", ""),
        ("a\u2003", "a", ""),
        ("a \ufeffb", "a b", ""),
        ("1.0", "1", ""),
        ("", "0", ""),
    ],
)
def test_each_comparison_accepts_what_it_promises(answer, right, accepted_by):
    assert [mode for mode in MODES if is_right(answer, right, compare=mode)] == accepted_by.split()


def test_the_comparisons_agree_with_their_definitions(rounds):
    def lines(text):
        return [line.rstrip() for line in text.rstrip().split("\n")]

    random, forms = Random(1), {"words": lambda text: text.lower().split(), "lines": lines, "exact": str}
    for _ in range(rounds(1000)):
        start = random.choice(["", "ab c\n" * 819, "a" * 4095])
        answer, right = (start + "".join(random.choices("aA  \t\n\n", k=random.randrange(5))) for _ in range(2))
        for mode, form in forms.items():
            assert is_right(answer, right, compare=mode) == (form(answer) == form(right)), (mode, answer, right)


@pytest.mark.parametrize(
    ("answer", "right", "tolerance", "is_near"),
    [
        ("1.1", "1", 0.1, True),
        ("1.11", "1", 0.1, False),
        ("1000001", "1E6", 1e-6, True),
        ("4000003", "4000000", 1e-6, False),
        ("nan", "1", 1, False),
        ("1e999", "2e999", 1e-6, False),
        ("1 2", "1", 1, False),
        ("1", "1 2", 1, False),
    ],
)
def test_a_tolerance_applies_to_words_and_lines(answer, right, tolerance, is_near):
    assert [is_right(answer, right, compare=mode, tolerance=tolerance) for mode in MODES] == [is_near, is_near, False]


@pytest.mark.parametrize(
    ("answer", "status", "provisional", "codes"),
    [
        ("A b \n", "correct", False, []),
        ("a  b", "correct", True, ["near-miss"]),
        ("a", "wrong", True, ["wrong-output"]),
    ],
)
def test_doubt_is_provisional_until_the_teacher_chooses(answer, status, provisional, codes):
    verdict = verdict_on(answer, "A b")
    assert (verdict.status, verdict.provisional) == (status, provisional)
    assert [each.code for each in verdict.diagnostics] == codes
    assert not verdict_on(answer, "A b", compare="lines").provisional
    assert not verdict_on(answer, "A b", pattern=".+").provisional


def test_a_near_miss_names_the_key():
    assert "compare" in verdict_on("yes", "YES").diagnostics[0].help


@pytest.mark.parametrize(
    ("answer", "right", "compare", "says", "place"),
    [
        ("1\n2 Straße 4", "1 2 STRASSE 5", "words", 'has "4" in place of "5"', (2, 10)),
        ("A\n A", "A\n   A", "lines", "has 1 space in place of 3 spaces", (2, 1)),
        ("1 2", "1\n2", "lines", "has 1 space in place of a line end", (1, 2)),
        ("1\t2", "1 2", "lines", r'has "\t" in place of 1 space', (1, 2)),
        ("1\xa02", "1 2", "words", r'has "1\xa02" in place of "1"', (1, 1)),
        ("1\n2\n", "1\n", "lines", 'should end before "2"', (2, 1)),
        ("1", "1\n", "exact", "ends where a line end should follow", (None, None)),
        ("\n", "1\n", "lines", "is empty", (None, None)),
        ("7" * 99 + "1", "7" * 99 + "2", "words", f'has "…{"7" * 30}1" in place of "…{"7" * 30}2"', (1, 70)),
    ],
)
def test_the_first_difference_is_pointed_at(answer, right, compare, says, place):
    (error,) = verdict_on(answer, right, compare=compare).diagnostics
    assert (error.message, (error.line, error.column), error.help) == (f"the answer {says}", place, None)


def test_a_prompt_is_named():
    assert "no prompt" in verdict_on("Enter n:5", "5").diagnostics[0].help


@pytest.mark.parametrize(
    ("pattern", "answer", "is_accepted"),
    [
        (r"sum (\d+)", "Two numbers, please: sum 12!", True),
        (r"sum (\d+)", "sum 12 sum 13", False),
        (r"sum (\d+)", "12", False),
        (r"^sum.*$", "Hello\nsum   12\nBye", True),
        (r"\d*", "It is 12", True),
        (r"\d*", "", False),
        (r"(\d)(\d)?", "12", True),
        (r"(\d)(\d)?", "1", False),
    ],
)
def test_only_what_the_pattern_matches_is_compared(pattern, answer, is_accepted):
    assert is_right(answer, "Give numbers:\nsum 12\n", pattern=pattern) == is_accepted


def test_a_difference_in_a_match_is_shown_where_it_was_printed():
    (error,) = verdict_on("a = 1\nand b = 3", "1 2", pattern=r"\d").diagnostics
    assert (error.line, error.column) == (2, 9)


@pytest.mark.parametrize("pattern", ["half", "x*", "(x)?sum", r"\s"])
def test_a_pattern_that_would_accept_anything_is_refused(pattern):
    with pytest.raises(Malformed, match=r'matches nothing in "1\.ans"'):
        job_of("sum 12\n", pattern=pattern)


@pytest.mark.parametrize(
    ("options", "says", "settings"),
    [
        ({}, "line by line", {"compare": "lines"}),
        ({"compare": "words"}, "word by word", {}),
        ({"compare": "exact"}, "exactly", {}),
        ({"pattern": "1"}, "word by word", {}),
    ],
)
def test_the_statement_says_how_answers_are_compared(options, says, settings):
    exercise = batch_plain.batch_describe(job_of("1", tolerance=0.5, **options))
    text = " ".join(exercise.output)
    assert (says in text, exercise.settings) == (True, settings)
    assert ("0.5" in text, "makes it wrong" in text) == (says != "exactly", "pattern" not in options)


def test_a_long_answer_is_judged_without_being_kept():
    right = "12\n" * 30_000
    assert job_of(right).puzzle is None
    assert (is_right(right, right), is_right(right + "1", right)) == (True, False)


def test_no_list_of_words_is_made():
    right, answer = "12\n" * 30_000, "12 " * 30_000
    tracemalloc.start()
    verdict = Comparison(None, None, None).verdict(answer, right)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (verdict.status, peak < 4 * len(right)) == ("correct", True)
