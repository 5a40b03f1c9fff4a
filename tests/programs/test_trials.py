"""How a program reads is found out, and finding out costs little."""

import sys

import pytest

from batch import Feed
from batch._programs.sources import Clues
from batch._programs.trials import Sample, Tried, find_habits
from batch._programs.watching import Limits
from batch._programs.ways import candidates
from tests.helpers import FRAME_FILL, crossword_text
from tests.programs.students import SOLVER

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells whether a program read its input")

FEED = Feed(
    text=crossword_text(),
    dialog="3\n___\n_#_\n___\n4\nsun\nsea\nnut\nart\n",
    other_dialogs=["3\n___\n_#_\n___\nsun sea nut art\n"],
    splits=[("3\n___\n_#_\n___\n", "sun\nsea\nnut\nart\n")],
)
FULL = Limits(seconds=1.5, waiting=1.5, memory=512 << 20)
LOAD_THEN_SOLVE = """
while (choice := input("1 load, 2 solve, 3 quit: ")) != "3":
    if choice == "1": text = open(input("File: ")).read()
    if choice == "2": print(answer(text))
"""
WAYS = {
    "up to an empty line": ("print(answer(chr(10).join(iter(input, ''))))", {"io": "stdin", "by_hand": True}),
    "up to a word": ("print(answer(chr(10).join(iter(input, 'stop'))))", {"then": "stop"}),
    "a name without .txt": ("print(answer(open(input() + '.txt').read()))", {"io": "name"}),
    "a name in a folder": ("print(answer(open('../tests/' + input()).read()))", {"io": "name"}),
    "a file of its own": (r"print(answer(open('C:\\lab\\grid.txt').read()))", {"file": "C:\\lab\\grid.txt"}),
    "a file in a joined folder": (
        "import os\nprint(answer(open(os.path.join('in', 'a.txt')).read()))",
        {"file": "a.txt"},
    ),
    "two arguments": ("print(answer(open(sys.argv[1]).read() + open(sys.argv[2]).read()))", {"io": "argument"}),
    "words on one line": ("print(solve(ask_rows(), input('Words: ').split()))", {"other_dialog": 0}),
    "a menu with two steps": (LOAD_THEN_SOLVE, {"io": "name", "typed": "1"}),
    "a menu after its file": (
        "text = open('input.txt').read()\nif input('1 solve: ') == '1': print(answer(text))",
        {"io": "files", "typed": "1"},
    ),
    "a pause at the start": (
        "import time\ntime.sleep(0.6)\nprint(answer(open(sys.argv[1]).read()))",
        {"io": "argument"},
    ),
}


@pytest.fixture
def tried(built):
    """The habits of a program, and the limits of each run that finding them took."""

    def tried(source, typed=None):
        runner, runs = built({"main.py": source}), []

        def attempt(way, limits):
            runs.append(limits)
            run = runner.run(FEED, way, limits)
            return Tried("right" if FRAME_FILL in run.answers[0].upper() else "nothing", run)

        ways = candidates([FEED], runner.program.clues, None, typed)
        return find_habits([Sample(attempt, "crossword", is_ascii=True, is_live=False)], ways, FULL), runs

    return tried


@pytest.mark.parametrize("name", WAYS)
def test_the_way_is_found(tried, name):
    tail, expected = WAYS[name]
    habits, _ = tried(SOLVER + tail)
    assert habits.was_right
    assert vars(habits.ways[0]).items() >= expected.items()


def test_the_teachers_text_is_typed_first(tried):
    habits, _ = tried(SOLVER + "assert input() == 'go'\nprint(answer(sys.stdin.read()))", typed="go")
    assert habits.was_right


def test_the_usual_way_takes_one_run(tried):
    assert len(tried(SOLVER + "print(answer(sys.stdin.read()))")[1]) == 1


@pytest.mark.parametrize("start", ["", "input()\n"])
def test_a_program_that_only_waits_gets_its_full_time_once(tried, start):
    _, runs = tried(f"import time\n{start}time.sleep(900)")
    assert runs.count(FULL) == 1
    assert sum(limits.waiting for limits in runs) < FULL.waiting + 4


def test_a_program_that_hangs_before_it_reads_need_not_be_run_again(tried):
    assert tried("import time\ntime.sleep(900)")[0].stuck.ending.cut == "waiting"


def test_a_program_that_hangs_after_reading_is_run_on_each_puzzle(tried):
    assert tried("import sys, time\nsys.stdin.read()\ntime.sleep(900)")[0].stuck is None


def test_a_program_that_asks_for_what_no_way_gives_is_unsatisfied(tried):
    assert tried("open(input('Grid: ') + '.grid')")[0].is_unsatisfied


def test_a_program_that_crashes_on_what_it_was_given_is_not_unsatisfied(tried):
    assert not tried(SOLVER + "ask_rows()[9]")[0].is_unsatisfied


def test_a_faulty_program_is_taken_to_read_in_a_common_way(tried):
    habits, _ = tried(SOLVER + "ask_rows()\nprint(input('Words: '))\n[][0]")
    assert [way.other_dialog for way in habits.ways] == [None] * len(habits.ways)


def test_the_teachers_way_is_the_only_one_tried():
    found = candidates([FEED], Clues(), "name", None)
    assert {way.io for way in [*found.usual, *found.menus, *found.rare, *found.rare_menus]} == {"name"}
