"""A program gets its marks however it reads, and finding its way takes few runs."""

import pytest

from batch._pipeline.attempt import Attempt
from batch._pipeline.inputs import Input
from batch._pipeline.options import all_options, defaults
from batch._plugins.loading import select
from batch_grader.programs.feeding import outline
from batch_grader.judging.programs.preparing import Request, prepare
from batch_grader.programs.rules import Rules
from batch_grader.programs import running
from tests.helpers import crossword_text, linux_only, write
from tests.programs.students import SOLVER

pytestmark = linux_only

LOAD_THEN_SOLVE = """
while (choice := input("1 load, 2 solve, 3 quit: ")) != "3":
    if choice == "1": text = open(input("File: ")).read()
    if choice == "2": print(answer(text))
"""
# The program, and the most runs in which its way is to be found.
WAYS = {
    "the usual way": ("print(answer(sys.stdin.read()))", 1),
    "up to an empty line": ("print(answer(chr(10).join(iter(input, ''))))", 2),
    "up to a word": ("print(answer(chr(10).join(iter(input, 'stop'))))", 8),
    "a name without .txt": ("print(answer(open(input() + '.txt').read()))", 8),
    "a name in a folder": ("print(answer(open('../tests/' + input()).read()))", 8),
    "a file of its own": (r"print(answer(open('C:\\lab\\grid.txt').read()))", 6),
    "a file with no extension": ("print(answer(open('puzzle').read()))", 6),
    "a file in a joined folder": ("import os\nprint(answer(open(os.path.join('in', 'a.txt')).read()))", 6),
    "two arguments": ("print(answer(open(sys.argv[1]).read() + open(sys.argv[2]).read()))", 10),
    "the words first": ("print(answer(open(sys.argv[2]).read() + open(sys.argv[1]).read()))", 12),
    "a variable for the answer": ("import os\nopen(os.environ['OUTPUT_PATH'], 'w').write(answer(sys.stdin.read()))", 1),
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
    "reads all, and says nothing": ("import sys\nsys.stdin.read()", 90),
}


@pytest.fixture
def tried(tmp_path, monkeypatch):
    """What the trials find of a program, and the limits of each run that they take."""
    setup, runs, watch = select(), [], running.watch
    write(tmp_path, {"a.txt": crossword_text().replace("3 3", "3")})
    input = Input.of(tmp_path / "a.txt", defaults(all_options(setup.registry)))

    def counted(command, scratch, limits, input):
        runs.extend([limits] * (scratch.entry == "lab.py"))
        return watch(command, scratch, limits, input)

    def tried(source, **more):
        rules = Rules(seconds=3, memory=512 << 20, isolate="auto", **more)
        sort = outline(rules, Attempt(setup, input)).sort
        request = Request(files={"lab.py": source.encode()}, rules=rules, samples={sort: [(input, True)]})
        return prepare(request, Attempt(setup, input)).findings[sort], runs

    monkeypatch.setattr(running, "watch", counted)
    return tried


@pytest.mark.parametrize("name", WAYS)
def test_the_way_is_found_in_few_runs(tried, name):
    tail, most = WAYS[name]
    finding, runs = tried(SOLVER + tail)
    assert finding.is_proven
    assert len(runs) <= most


@pytest.mark.parametrize("name", HOPELESS)
def test_a_hopeless_program_costs_few_runs(tried, name):
    source, most = HOPELESS[name]
    finding, runs = tried(source)
    assert not finding.is_proven
    assert len(runs) <= most


def test_the_teachers_text_is_typed_first(tried):
    finding, _ = tried(SOLVER + "assert input() == '{go}'\nprint(answer(sys.stdin.read()))", typed="{go}")
    assert finding.is_proven


def test_the_teachers_sort_of_way_is_the_only_one_tried(tried):
    finding, _ = tried(SOLVER + "print(answer(open('input.txt').read()) if not sys.argv[1:] else '')", io="argument")
    assert (finding.is_proven, finding.way.io) == (False, "argument")


@pytest.mark.parametrize(("start", "never_reads"), [("", True), ("input()\n", False)])
def test_a_program_that_only_waits_gets_its_full_time_once(tried, start, never_reads):
    finding, runs = tried(f"import time\n{start}time.sleep(900)")
    assert [limits.waiting for limits in runs].count(3) == 1
    assert finding.never_reads == never_reads


def test_a_faulty_program_is_taken_to_read_in_a_common_way(tried):
    finding, _ = tried(SOLVER + "ask_rows()\nprint(input('Words: '))\n[][0]")
    assert finding.way.stdin == "{puzzle}"
