"""A program gets its marks however it reads, and finding its way takes few runs."""

from typing import NamedTuple

import pytest

from batch._pipeline.attempt import Attempt
from batch._pipeline.inputs import Input
from batch._pipeline.options import all_options, defaults
from batch._plugins.loading import select
from batch_grader.judging.student import judge_student
from batch_grader.programs import running
from batch_grader.programs.feeding import outline_of
from batch_grader.programs.judge import StudentPuzzle
from batch_grader.programs.rules import Rules
from batch_grader.programs.tools import Isolation
from batch_grader.programs.watching import Limits
from batch_grader.programs.ways import Way
from tests.helpers import crossword_text, linux_only, write
from tests.programs.students import SOLVER, needs_gcc

pytestmark = linux_only

LOAD_THEN_SOLVE = """
while (choice := input("1 load, 2 solve, 3 quit: ")) != "3":
    if choice == "1": text = open(input("File: ")).read()
    if choice == "2": print(answer(text))
"""
# The program, and the most trials in which its way is to be found.
WAYS = {
    "the usual way": ("print(answer(sys.stdin.read()))", 0),
    "up to an empty line": ("print(answer(chr(10).join(iter(input, ''))))", 3),
    "up to a word": ("print(answer(chr(10).join(iter(input, 'stop'))))", 8),
    "a name without .txt": ("print(answer(open(input() + '.txt').read()))", 8),
    "a name in a folder": ("print(answer(open('../tests/' + input()).read()))", 8),
    "a file of its own": (r"print(answer(open('C:\\lab\\grid.txt').read()))", 6),
    "a file with no extension": ("print(answer(open('puzzle').read()))", 6),
    "a file in a joined folder": ("import os\nprint(answer(open(os.path.join('in', 'a.txt')).read()))", 6),
    "two arguments": ("print(answer(open(sys.argv[1]).read() + open(sys.argv[2]).read()))", 10),
    "the words first": ("print(answer(open(sys.argv[2]).read() + open(sys.argv[1]).read()))", 12),
    "a variable for the answer": ("import os\nopen(os.environ['OUTPUT_PATH'], 'w').write(answer(sys.stdin.read()))", 0),
    "both sizes of a square": (
        "h, w = input().split()\nprint(solve([input() for _ in range(3)], [*iter(input, '')]))",
        20,
    ),
    "words on one line": ("print(solve(ask_rows(), input('Words: ').split()))", 30),
    "a menu with two steps": (LOAD_THEN_SOLVE, 100),
    "a menu after its file": ("text = open('input.txt').read()\nif input('1 solve: ') == '1': print(answer(text))", 30),
    "a pause at the start": ("import time\ntime.sleep(0.6)\nprint(answer(open(sys.argv[1]).read()))", 5),
    "a slow search": ("import time\ntext = open('input.txt').read()\ntime.sleep(0.5)\nprint(answer(text))", 40),
}
HOPELESS = {
    "only waits": ("import time\ntime.sleep(900)", 10),
    "prints a constant": ("print('hello')", 10),
    "crashes at once": ("[][0]", 10),
}


class Tried(NamedTuple):
    solves: bool
    program: dict
    runs: list
    """The limits of each."""

    @property
    def trials(self):
        return [limits for limits in self.runs if limits.output < Limits.output]


@pytest.fixture
def tried(tmp_path, monkeypatch):
    """What a worker makes of a program, on one crossword or on the inputs of some plain tests."""
    setup, runs, watch = select(), [], running.watch

    def counted(command, scratch, limits, given, onlooker):
        runs.extend([limits] * (scratch.entry.startswith("lab.")))
        return watch(command, scratch, limits, given, onlooker)

    def tried(source, seconds=3, tests=0, way=None, name="lab.py", **more):
        write(
            tmp_path,
            {"a.txt": crossword_text()} | {f"{n}.{end}": str(n) for n in range(tests) for end in ("in", "ans")},
        )
        options = defaults(all_options(setup.registry)) | {"plain_tests": bool(tests)}
        inputs = [Input.of(tmp_path / file, options) for file in [f"{n}.in" for n in range(tests)] or ["a.txt"]]
        rules = Rules(
            limits=Limits(seconds=seconds, waiting=seconds, memory=512 << 20),
            isolation=Isolation(),
            declared_way=way,
            **more,
        )
        known = {"points": 1, "is_hidden": False, "known_solvable": True, "token": str(tmp_path)}
        puzzles = [
            StudentPuzzle(input=each, outline=outline_of(rules, Attempt(setup, each)), **known) for each in inputs
        ]
        report = judge_student({name: source.encode()}, puzzles, rules, Attempt(setup, inputs[0]))
        return Tried(any(each.is_solution for each in report.answers.values()), report.program, runs)

    monkeypatch.setattr(running, "watch", counted)
    return tried


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.slow if most > 10 else ()) for name, (_, most) in WAYS.items()]
)
def test_the_way_is_found_in_few_runs(tried, name):
    tail, most = WAYS[name]
    found = tried(SOLVER + tail)
    assert found.solves
    assert len(found.trials) <= most
    assert len(found.runs) <= most + 5


@pytest.mark.parametrize("name", HOPELESS)
def test_a_hopeless_program_costs_few_runs(tried, name):
    source, most = HOPELESS[name]
    found = tried(source, seconds=0.7)
    assert not found.solves
    assert len(found.trials) <= most
    assert len(found.runs) <= most + 5


@needs_gcc
def test_a_program_that_reads_all_and_says_nothing_costs_few_runs(tried):
    found = tried("#include <stdio.h>\nint main(void) { while (getchar() != EOF) {} }", seconds=0.7, name="lab.c")
    assert not found.solves
    assert len(found.trials) <= 95
    assert len(found.runs) <= 100


def test_the_teachers_text_is_typed_first(tried):
    assert tried(SOLVER + "assert input() == '{go}'\nprint(answer(sys.stdin.read()))", typed="{go}").solves


def test_the_teachers_sort_of_way_is_the_only_one_tried(tried):
    found = tried(SOLVER + "print(answer(open('input.txt').read()) if not sys.argv[1:] else '')", io="argument")
    assert (found.solves, found.program["io"]) == (False, "argument")


@pytest.mark.parametrize("start", ["", "input()\n"])
def test_a_program_that_never_ends_costs_at_most_twelve_limits(tried, start):
    found = tried(f"import time\n{start}time.sleep(900)", seconds=0.5, tests=20, way=Way(stdin="{file}"))
    assert 5 * 0.5 <= sum(limits.waiting for limits in found.runs) <= 12 * 0.5


def test_a_wrong_answer_to_a_plain_test_needs_no_trials(tried):
    assert len(tried("print(input(), 'and more')", tests=4).runs) == 4


FAILS_AFTER_ITS_PROMPTS = """
#include <stdio.h>
#include <stdlib.h>
char line[99];
char *ask(const char *prompt) {
    fputs(prompt, stdout);
    if (!fgets(line, sizeof line, stdin)) exit(1);
    return line;
}
int main(void) {
    int size;
    if (sscanf(ask("Size: "), "%d", &size) != 1) return 1;
    while (size-- > 0) ask("Row: ");
    fputs(ask("Words: "), stdout);
    return 1;
}
"""


@needs_gcc
@pytest.mark.slow  # it sweeps the whole table of ways
def test_a_faulty_program_is_taken_to_read_in_a_common_way(tried):
    assert tried(FAILS_AFTER_ITS_PROMPTS, name="lab.c").program["way"]["stdin"] == "{puzzle}"


def test_nothing_is_typed_after_the_puzzle_where_nothing_need_be(tried):
    found = tried(SOLVER + "print(solve(ask_rows(), [input() for _ in range(int(input()))]))")
    assert found.program["way"]["stdin"] == "{size}\n{grid}\n{count}\n{words}\n"
