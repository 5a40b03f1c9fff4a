"""Exercises that are pairs of files."""

from tests.helpers import ROOT

PROGRAMS = ("--programs", "--isolate", "auto", "--plain-tests")


def verdicts(cli):
    return {name: " ".join(each["verdict"] for each in one["answers"]) for name, one in cli.students().items()}


def test_the_example_is_graded(cli):
    cli("grade", ROOT / "examples/plain/tests", ROOT / "examples/plain/class", *PROGRAMS)
    assert list(verdicts(cli).values()) == [
        "correct correct correct correct",
        "correct wrong correct wrong",
        "fault fault fault fault",
    ]


def test_an_answer_may_be_empty_or_the_input_but_a_failure_is_no_empty_answer(cli):
    cli.write({"in/1.in": "", "in/1.ans": "", "in/2.in": "a b\n", "in/2.out": "a b", "in/problem.yaml": "name: x"})
    echo = "import sys\ntext = sys.stdin.read()\n{}\nprint(text)"
    cli.write({"class/echo/main.py": echo.format(""), "class/fails/main.py": echo.format("text.split()[0]")})
    done = cli("grade", "in", "class", *PROGRAMS)
    assert (verdicts(cli), "problem" in done.stderr) == ({"echo": "correct correct", "fails": "wrong correct"}, False)


def test_the_option_is_named_only_for_a_pair(cli):
    cli.write({"pair/1.in": "1 2\n", "pair/1.ans": "3", "alone/1.in": "1 2\n"})
    assert ["--plain-tests" in cli("check", name).stdout for name in ("pair", "alone")] == [True, False]


def test_a_declared_file_may_hold_an_empty_answer(cli):
    cli.write({"in/1.in": "1", "in/1.ans": "", "in/batch.yaml": {"way": {"answer": "out.txt"}}})
    cli.write({"class/writes/main.py": "open('out.txt', 'w')"})
    cli("grade", "in", "class", *PROGRAMS)
    assert (verdicts(cli), cli.students()["writes"]["program"]["way"]["answer"]) == ({"writes": "correct"}, "out.txt")


def test_tests_with_other_names_and_a_pattern_are_handed_out(cli):
    settings = {"plain_tests": True, "test_names": {"input": "input/*.txt", "answer": "output/*.txt"}}
    settings["pattern"] = r"<b>*(\d+)*"
    cli.write({"in/input/1.txt": "4\n", "in/output/1.txt": "Twice: <b>8\n", "in/batch.yaml": settings})
    cli.write({"mine/main.py": "print('It is <b>%d' % (2 * int(input())))"})
    cli("publish", "in", "--out", "kit")
    statement = (cli.folder / "kit/statement.html").read_text(encoding="utf-8")
    assert r"<code>&lt;b&gt;*(\d+)*" in statement
    cli("grade", "kit/tests", "mine", "--single", "--programs", "--isolate", "auto")
    assert verdicts(cli) == {"mine": "correct"}
