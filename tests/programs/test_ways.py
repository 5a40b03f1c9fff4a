"""Declared ways, what is held with and without them, and `batch try`."""

import shlex

import pytest

from tests.helpers import FRAME, crossword, crossword_text, game, linux_only, zipped
from tests.programs.students import ALL_CORRECT, ENGINE, PLAIN, PUZZLES, SOLVER, needs_gcc

pytestmark = linux_only

HELD = "fault fault fault"
WRONG = "wrong wrong wrong"
USUAL = {"stdin": "{puzzle}"}
BY_HEART = "print('SUN\\nE#U\\nART')"


def graded(cli, files, *flags, way=None, puzzles=PUZZLES):
    config = {"puzzles/batch.yaml": {"way": way}} if way else {}
    cli.write(puzzles | config | {f"class/{name}": content for name, content in files.items()})
    return cli("grade", "puzzles", "class", "--programs", *flags)


def codes(cli, name):
    return {each["code"] for answer in cli.students()[name]["answers"] for each in answer["diagnostics"]}


@pytest.mark.parametrize("block", ["-1", "X", "[]"])
def test_a_courses_own_format_needs_only_a_way(cli, block):
    way = {"arguments": ["{rows}", "in/g"], "files": {"in/g": "{grid}"}, "stdin": "{{{words}}}", "answer": "a.out"}
    way |= {"environment": {"TO": "a.out"}, "style": {"block": block, "free": "0", "cells": " ", "words": ";"}}
    program = f"""import os
rows = open(sys.argv[2]).read().replace({block!r}, "#").replace("0", "_").replace(" ", "").split()
assert len(rows) == int(sys.argv[1])
fill = solve(rows, input().strip("{{}}").split(";"))
open(os.environ["TO"], "w").write(fill.replace("#", {block!r}))
print("a remark")"""
    graded(cli, {"s/main.py": SOLVER + program, "s/in/g": "my own"}, way=way)
    assert cli.verdicts() == {"s": ALL_CORRECT}
    assert cli.students()["s"]["program"]["way"] == way | {"entry": "main.py"}


def test_a_file_is_given_byte_for_byte(cli):
    data = "1 3\r\n___\r\nкот".encode("cp1251")
    program = f"import sys\nassert sys.stdin.buffer.read() == {'я'.encode() + data!r}\nprint('кот')"
    graded(cli, {"s/main.py": program}, way={"stdin": "я{file}"}, puzzles={"puzzles/a.txt": data})
    assert cli.verdicts() == {"s": "correct"}


def test_a_way_covers_only_the_puzzles_that_have_its_parts(cli):
    puzzles = {"puzzles/a.txt": crossword_text(), "puzzles/b.json": game(["...*", "...."], "open 1 1")}
    graded(cli, {"s/main.py": ENGINE}, way={"stdin": "{grid}"}, puzzles=puzzles)
    assert cli.verdicts() == {"s": "wrong correct"}


@pytest.mark.parametrize(
    ("way", "says"),
    [
        ({"stdin": "{gird}"}, 'did you mean "grid"'),
        ({"stdin": "{grid.upper}"}, "has the part"),
        ({"stdin": "{grid:>999999999}"}, "has the part"),
        ({"stdin": "{grid"}, "no partner"),
        ({"input": "{grid}"}, "input"),
        ({"files": {"a/../../x": "{grid}"}}, "inside the program's folder"),
        ({"answer": "C:x"}, "inside the program's folder"),
        ({"entry": "/main.py"}, "inside the program's folder"),
        ({"style": {"blok": "x"}}, 'did you mean "block"'),
        ({"encoding": "hex"}, "unknown encoding"),
        ({"environment": {"A=B": "x"}}, "environment"),
        ({"stdin": "{file}"}, "holds its answer"),
    ],
)
def test_a_way_that_cannot_be_meant_is_refused(cli, way, says):
    solved = {"puzzles/a.json": crossword(solution=["SUN", "E#U", "ART"])}
    done = graded(cli, {"s/main.py": PLAIN}, way=way, puzzles=solved)
    assert (done.returncode, says in done.stderr) == (2, True), done.stderr


def test_a_reported_way_gives_the_same_marks_and_is_the_only_one_tried(cli):
    menu = SOLVER + "assert input('Choice: ') == '2'\nprint(answer(open('../' + input('File: ')).read()))"
    graded(cli, {"menu/main.py": menu, "plain/main.py": PLAIN})
    cli.write({"ways.yaml": dict.fromkeys(["menu", "plain"], cli.students()["menu"]["program"]["way"])})
    graded(cli, {}, "--ways", "ways.yaml", "--resume")
    assert cli.verdicts() == {"menu": ALL_CORRECT, "plain": WRONG}


def test_a_way_for_nobody_is_refused(cli):
    cli.write({"ways.yaml": {"studnet": USUAL}})
    assert 'did you mean "student"' in graded(cli, {"student/main.py": PLAIN}, "--ways", "ways.yaml").stderr


def test_a_way_that_was_right_on_the_samples_by_luck_is_put_right(cli):
    oblong = {f"puzzles/{number}.txt": crossword_text(["___"], ["sun"]) for number in range(3)}
    square = {"puzzles/square.txt": crossword_text().replace("3 3", "3")}
    program = SOLVER + "rows, cols = input().split()\nprint(answer(f'{rows}\\n' + sys.stdin.read()))"
    graded(cli, {"s/main.py": program}, puzzles=oblong | square)
    assert cli.students()["s"]["score"] == 4


def test_with_a_declared_way_only_what_was_seen_to_fail_gets_a_zero(cli):
    in_a_file = SOLVER + "print(answer(open('input.txt').read()))"
    programs = {
        "right": PLAIN,
        "own-way": in_a_file,
        "crashes": "[][0]",
        "gives-up": "print('impossible')",
        "typo": "(",
    }
    graded(cli, {f"{name}/main.py": text for name, text in programs.items()} | {"essay/a.docx": "PK"}, way=USUAL)
    assert cli.verdicts() == {
        "right": ALL_CORRECT, "own-way": ALL_CORRECT, "crashes": WRONG, "gives-up": WRONG, "typo": HELD, "essay": HELD,
    }  # fmt: skip
    assert [name for name in programs if "other-way" in codes(cli, name)] == ["own-way"]


REVERSES_SHORT_WORDS = """
#include <stdio.h>
#include <string.h>
int main(void) {
    char word[99] = "";
    FILE *file = fopen("input.txt", "r");
    if (!file) return 1;
    while (fscanf(file, "%98s", word) == 1) {}
    int length = strlen(word);
    for (int i = 0; i < length; i++) putchar(word[length > 5 ? i : length - 1 - i]);
    puts("");
}
"""


@needs_gcc
@pytest.mark.parametrize(
    ("solved", "verdicts", "code"),
    [
        (["planet", "journey"], "wrong wrong wrong correct correct", "other-way"),
        (["planet"], "fault fault fault fault", "unproven-way"),
    ],
)
def test_a_program_with_its_own_way_keeps_what_it_solves_beyond_the_samples(cli, solved, verdicts, code):
    words = ("sea", "star", "ocean", *solved)
    puzzles = {f"puzzles/{len(word)}.txt": crossword_text(["_" * len(word)], [word]) for word in words}
    graded(cli, {"s/main.c": REVERSES_SHORT_WORDS}, "--io", "files", way=USUAL, puzzles=puzzles)
    assert (cli.verdicts(), code in codes(cli, "s")) == ({"s": verdicts}, True)


def test_a_declared_way_that_suits_nobody_costs_nobody(cli):
    done = graded(cli, {"a/main.py": "[][0]", "b/main.py": "print()"}, "--io", "stdin", way=USUAL)
    assert (done.returncode, cli.verdicts()) == (3, {"a": HELD, "b": HELD})
    assert "0 of 3" not in done.stdout + cli.read("batch-out/feedback/a.txt")
    assert "a: the program stopped with an error: main.py, line 1: IndexError" in done.stdout


def test_a_student_who_checks_their_own_work_is_not_held(cli):
    assert graded(cli, {"main.py": "("}, "--single", way=USUAL).returncode == 1


def test_a_held_student_learns_what_failed_though_other_puzzles_are_hidden(cli):
    hidden = {"puzzles/batch.yaml": {"groups": [{"name": "secret", "match": "b.txt", "hidden": True}]}}
    graded(
        cli,
        {"main.py": "import sys\nraise ValueError(sys.stdin.read().split())"},
        "--single",
        "--io",
        "stdin",
        puzzles=PUZZLES | hidden,
    )
    feedback = cli.read("batch-out/feedback/class.txt")
    assert ("ValueError" in feedback, "moon" in feedback) == (True, False)


def test_the_best_of_several_programs_counts_and_the_rest_are_named(cli):
    graded(cli, {"s/main.py": BY_HEART, "s/main (1).py": "(", "s/main_final.py": PLAIN}, way=USUAL)
    assert (cli.verdicts(), cli.students()["s"]["program"]["entry"]) == ({"s": ALL_CORRECT}, "main_final.py")
    assert '"main_final.py" was graded, and not "main.py", "main (1).py"' in cli.read("batch-out/feedback/s.txt")


def test_a_failure_is_held_where_a_better_program_may_be_in_the_work(cli):
    many = {f"many/v{number}.py": f"{BY_HEART}\nprint({number})" for number in range(6)}
    drafts = {"packed/main.py": BY_HEART, "packed/final.zip": "junk", "ruby/main.py": BY_HEART, "ruby/final.rb": "1"}
    graded(cli, many | drafts, way=USUAL)
    assert cli.verdicts() == dict.fromkeys(["many", "packed", "ruby"], "correct fault fault")
    assert "ambiguous-program" in codes(cli, "many")
    assert "bad-archive" in codes(cli, "packed")


def test_a_program_that_was_sent_as_text_is_tried_beside_a_draft(cli):
    graded(cli, {"s/main.py": BY_HEART, "s/final.txt": PLAIN}, way=USUAL)
    assert cli.verdicts() == {"s": ALL_CORRECT}


@pytest.mark.parametrize(
    ("hang", "way"),
    [('while "sea" in text: pass', None), ('time.sleep(900 if "sea" in text else 0.5 * ("moon" in text))', USUAL)],
)
def test_a_program_that_hangs_on_the_first_sample_gets_its_full_time_elsewhere(cli, hang, way):
    program = f"import sys, time\ntext = sys.stdin.read()\n{hang}\nprint(text.split()[-1])"
    puzzles = {
        f"puzzles/{len(word)}.txt": crossword_text(["_" * len(word)], [word]) for word in ("sea", "star", "moons")
    }
    graded(cli, {"s/main.py": program}, "--timeout", 1, "--io", "stdin", way=way, puzzles=puzzles)
    assert cli.verdicts() == {"s": "wrong correct correct"}


OWN_DIALOG = """
from batch import Feed, hookimpl

@hookimpl(tryfirst=True)
def batch_feed(text):
    return Feed(text="?", parts={"all": text}, dialog="{{{all}")
"""


def test_a_kinds_own_dialog_is_tried(cli):
    cli.write({"feed.py": OWN_DIALOG})
    graded(cli, {"s/main.py": SOLVER + "print(answer(sys.stdin.read()[1:]))"}, "--plugin", "feed.py")
    assert cli.verdicts() == {"s": ALL_CORRECT}


def test_the_command_for_a_held_program_runs_it_even_from_a_download(cli):
    program = "print(input().upper(), open('input.txt').read().split()[-1], '\\x1b[2J')\n"
    program += "open('output.txt', 'w').write('kept')"
    cli.write({"puzzles/a.txt": crossword_text(FRAME), "class.zip": zipped({"Student A/main.py": program})})
    lines = cli("grade", "puzzles", "class.zip", "--programs", "--io", "stdin").stdout.splitlines()
    done = cli(*next(shlex.split(line)[1:] for line in lines if "puzzle-batch try" in line), stdin="hello\n")
    assert (done.returncode, done.stdout.split("\n")[0]) == (0, "HELLO art \\x1b[2J")
    assert "kept" in done.stdout


def test_a_program_that_is_tried_by_hand_is_isolated_and_limited(cli):
    peeks = f"try:\n    open({str(cli.folder / 'secret')!r})\nexcept OSError:\n    print('confined')\nwhile True: pass"
    cli.write({"secret": "", "s/main.py": peeks})
    done = cli("try", "s", "--timeout", 0.5)
    assert (done.returncode, done.stdout, "time limit" in done.stderr) == (0, "confined\n", True)


def test_a_program_that_cannot_start_is_exit_2(cli):
    cli.write({"s/main.py": "print("})
    done = cli("try", "s")
    assert (done.returncode, "build-failed" in done.stderr) == (2, True)
