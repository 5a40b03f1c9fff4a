"""`grade --programs`, from a class's folders to its marks."""

import json
import shutil
import sys

import jsonschema
import pytest

import batch
from batch_grader.sandbox.processes import this_system
from tests.conftest import Shell
from tests.helpers import FRAME, ROOT, assignment, crossword_text, game, zipped
from tests.programs.students import ALL_CORRECT, ENGINE, NO_WAY_BACK, PLAIN, PUZZLES, SOLVER, needs_gcc

HIDE_ALL = {"puzzles/batch.yaml": 'groups: [{name: secret, match: "*", hidden: true}]'}
# It goes through all the trials, which are much quicker in C.
OWN_DIALOG = r"""
#include <stdio.h>
#include <string.h>
int main(void) {
    char name[200] = "";
    printf("Grid: ");
    scanf("%99s", name);
    return !fopen(strcat(name, ".grid"), "r");
}
"""
CLASS = {
    "right/main.py": PLAIN,
    "copied/lab.py": "# my own\n" + PLAIN.replace("\n\n", "\n\n\n"),
    "zipped.zip": zipped({"lab/main.py": SOLVER + "print(answer(open(sys.argv[1]).read()))"}),
    "pauses/main.py": PLAIN + "input('Press Enter')",
    "other-file/main.py": SOLVER + "open('result.txt', 'w').write(answer(sys.stdin.read()))\nprint('Done')",
    "gives-up/main.py": "print('невозможно')",
    "raises/main.py": "words = []\nprint('impossible', words[0])",
    "typo/main.py": "print(",
    "two/v1.py": PLAIN + "pass",
    "two/v2.py": "print()",
    "essay/report.docx": b"PK",
    "notebook/lab.ipynb": "{}",
    "library/main.py": "import a_library_that_nobody_has",
    "own-dialog/main.c": OWN_DIALOG,
}


def graded(cli, files, *flags, puzzles=PUZZLES):
    cli.write(puzzles | {f"class/{name}": content for name, content in files.items()})
    return cli("grade", "puzzles", "class", "--programs", "--jobs", 1, *flags)


def with_no_trials(cli, *students):
    """The flags for it, where a program fails for a reason that has nothing to do with its way."""
    cli.write({"ways.yaml": {name: {"stdin": "{puzzle}"} for name in students}})
    return "--ways", "ways.yaml"


def all_files(folder):
    return "".join(path.read_text(encoding="utf-8") for path in folder.rglob("*") if path.is_file()).lower()


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """The class, graded once."""
    cli = Shell(tmp_path_factory.mktemp("class"))
    cli.done = graded(cli, CLASS)
    return cli


@pytest.mark.parametrize("name", ["right", "copied", "zipped", "pauses", "other-file", "two"])
def test_a_right_program_gets_full_marks(marked, name):
    assert marked.verdicts()[name] == ALL_CORRECT


@pytest.mark.parametrize(
    ("name", "verdict", "code"),
    [
        ("pauses", "correct", "after-the-answer"),
        ("gives-up", "fault", "never-solves"),
        ("raises", "fault", "program-failed"),
        ("typo", "fault", "build-failed"),
        ("essay", "fault", "no-answer"),
        ("notebook", "fault", "no-answer"),
        ("library", "fault", "cannot-run-here"),
        pytest.param("own-dialog", "fault", "program-failed", marks=needs_gcc),
    ],
)
def test_the_verdict_on_the_puzzle_with_no_solution_has_its_reason(marked, name, verdict, code):
    answer = marked.students()[name]["answers"][-1]
    assert answer["verdict"] == verdict
    assert answer["diagnostics"][0]["code"] == code


def test_what_was_found_is_in_the_gradebook(marked):
    found = {"language": "python", "entry": "zipped/lab/main.py", "io": "argument", "encoding": "utf-8"}
    program = marked.students()["zipped"]["program"]
    assert program.pop("way")["arguments"] == ["input.txt"]
    assert program == found


def test_what_was_found_is_on_the_terminal(marked):
    assert "zipped  python, zipped/lab/main.py, argument" in marked.done.stdout


def test_the_gradebook_keeps_to_its_schema(marked):
    jsonschema.validate(json.loads(marked.read("batch-out/grades.json")), batch.builtin_schema("grades"))


def test_the_feedback_shows_the_line_that_failed(marked):
    assert "2 | print('impossible', words[0])" in marked.read("batch-out/feedback/raises.txt")


def test_what_a_program_printed_is_kept(marked):
    assert "Press Enter" in marked.read("batch-out/outputs/pauses/a.txt.txt")


def test_the_same_work_is_named_to_the_teacher(marked):
    assert "apart from spacing and comments: copied, right\n" in marked.done.stderr


def test_the_same_work_is_not_named_to_the_student(marked):
    assert "copied" not in marked.read("batch-out/feedback/right.txt")


def test_the_teacher_is_told_why_a_program_was_not_graded(marked):
    assert "library: the program may be right, but it cannot be run here" in marked.done.stdout


def test_the_students_folders_are_left_alone(marked):
    files = {path.relative_to(marked.folder / "class").as_posix() for path in marked.folder.glob("class/**/*.*")}
    assert files == set(CLASS)


def test_a_claim_counts_where_no_puzzle_has_a_solution(cli):
    graded(cli, {"s/main.py": PLAIN}, puzzles={"puzzles/none.txt": PUZZLES["puzzles/none.txt"]})
    assert cli.verdicts() == {"s": "correct"}


def test_letters_of_one_byte_are_found_out(cli):
    source = SOLVER + "print(answer(open('input.txt', encoding='cp1251').read()))"
    graded(cli, {"s/main.py": source}, puzzles={"puzzles/a.txt": crossword_text(FRAME, ["кот", "кит", "тир", "тур"])})
    assert cli.verdicts() == {"s": "correct"}


@needs_gcc
def test_a_program_that_fails_only_when_optimised_is_built_plainly(cli):
    source = '#include <stdio.h>\nint main(void) {\n#ifndef __OPTIMIZE__\nputs("SUN\\nE#U\\nART");\n#endif\n}\n'
    graded(cli, {"s/main.c": source}, puzzles={"puzzles/a.txt": crossword_text()})
    assert cli.verdicts() == {"s": "correct"}
    assert cli.students()["s"]["program"]["build"] == "plain"


def test_a_missing_compiler_is_a_fault(cli):
    cli.write(PUZZLES | {"class/s/main.c": "int main(void) {}"})
    done = cli("grade", "puzzles", "class", "--programs", env={"PATH": str(cli.folder)})
    assert done.returncode == 3
    assert cli.students()["s"]["answers"][0]["diagnostics"][0]["code"] == "no-compiler"


def test_the_languages_that_cannot_be_built_are_listed(cli):
    assert "rust: rustc is not installed" in cli("plugins", env={"PATH": str(cli.folder)}).stdout


def test_an_engine_is_judged_by_its_last_view(cli):
    students = {"right/main.py": ENGINE, "no-flood/main.py": ENGINE.replace('== "0"', "== None")}
    graded(cli, students, puzzles={"puzzles/a.json": game(["...*", "...."], "open 1 1")})
    assert cli.verdicts() == {"no-flood": "fault", "right": "correct"}


def test_a_player_sees_each_view_and_no_mine(cli):
    player = "import sys\nseen = [input(), input()]\nprint('open 1 4')\nprint(seen, sys.stdin.read(), file=sys.stderr)"
    graded(cli, {"s/main.py": player}, puzzles={"puzzles/a.json": assignment(["..*."])})
    assert cli.verdicts() == {"s": "correct"}
    assert "['1 4 1', '01__']" in cli.read("batch-out/outputs/s/a.json.txt")


def test_a_player_that_waits_is_told_of_the_move_that_was_not_read(cli):
    player = "input(), input()\nprint(1, 4)\ninput()"
    graded(cli, {"s/main.py": player}, "--timeout", 1, puzzles={"puzzles/a.json": assignment(["..*."])})
    assert '"1 4" is not a move' in cli.read("batch-out/feedback/s.txt")


def test_resume_runs_only_the_program_that_changed(cli):
    drawing = PLAIN + "import os\nprint('run', os.urandom(8).hex())\n"
    graded(cli, {"same/main.py": drawing, "changed/main.py": "print()"})
    first = cli.read("batch-out/outputs/same/a.txt.txt"), cli.students()["same"]
    graded(cli, {"changed/main.py": PLAIN}, "--resume")
    assert (cli.read("batch-out/outputs/same/a.txt.txt"), cli.students()["same"]) == first
    assert cli.verdicts()["changed"] == ALL_CORRECT


def test_resume_gives_the_verdicts_that_rest_on_all_answers_again(cli):
    programs = {"gives-up/main.py": CLASS["gives-up/main.py"], "asks/main.py": "open(input('Grid: ') + '.grid')"}
    graded(cli, programs, "--io", "stdin")
    first = cli.verdicts()
    graded(cli, {}, "--io", "stdin", "--resume")
    assert cli.verdicts() == first


def test_each_student_is_run_on_their_own_variant(cli):
    puzzles = {"puzzles/s1/x.txt": PUZZLES["puzzles/a.txt"], "puzzles/s2/x.txt": PUZZLES["puzzles/b.txt"]}
    learnt = "print('SUN\\nE#U\\nART')"
    graded(
        cli,
        {"s1/main.py": learnt, "s2/main.py": learnt},
        "--variants",
        *with_no_trials(cli, "s1", "s2"),
        puzzles=puzzles,
    )
    assert [student["score"] for student in cli.students().values()] == [1, 0]


def test_one_students_run_keeps_nothing_of_hidden_puzzles(cli):
    done = graded(cli, {"main.py": "import sys\nraise ValueError(sys.stdin.read())"}, "--single", "--explain",
                  "--io", "stdin", puzzles=PUZZLES | HIDE_ALL)  # fmt: skip
    assert done.returncode == 3
    assert [word for word in ("moon", "nut") if word in all_files(cli.folder / "batch-out") + done.stdout] == []


def test_a_small_example_is_one_that_the_program_fails_in_other_words(cli):
    words = ["sea", "nut", "sun", "art", "saw"]
    puzzles = {"puzzles/a.txt": crossword_text(FRAME, words[::-1])} | HIDE_ALL
    graded(cli, {"s/main.py": NO_WAY_BACK}, "--explain", puzzles=puzzles)
    example = cli.students()["s"]["example"]
    assert cli.students()["s"]["program"]["io"] == "stdin"
    assert example["output"] == "impossible\n"
    assert set(example["puzzle"].split()).isdisjoint(words)
    assert example["solution"].split()[0] in cli.read("batch-out/feedback/s.txt")


def test_python_callers_get_the_same_marks(cli):
    cli.write(PUZZLES | {"class/s/main.py": PLAIN})
    (student,) = batch.grade(cli.folder / "puzzles", cli.folder / "class", programs=True).students
    assert student.score == 3
    assert student.program["io"] == "stdin"


def test_the_feedback_is_in_the_readers_language(cli):
    graded(cli, {"s/main.py": CLASS["raises/main.py"]}, "--lang", "ru", *with_no_trials(cli, "s"))
    assert "Программа: python" in cli.read("batch-out/feedback/s.txt")
    assert "the program" not in cli.read("batch-out/feedback/s.txt")


@pytest.mark.parametrize("secret", ["puzzles/a.txt", "class/other/main.py"])
def test_a_program_cannot_read_the_assignment_or_the_class(cli, secret):
    if gap := this_system().isolation_gap():
        pytest.skip(f"programs cannot be isolated: {gap}")
    programs = {"other/main.py": PLAIN, "s/main.py": f"open({str(cli.folder / secret)!r})"}
    graded(cli, programs, "--isolate", "require", *with_no_trials(cli, "s"))
    assert "PermissionError" in cli.read("batch-out/feedback/s.txt")


BROKEN_JUDGE = """
from batch import hookimpl

@hookimpl(tryfirst=True)
def batch_judge(job, answer):
    assert "moon" not in job.document.data["words"]
"""


def test_a_plugin_that_fails_on_one_puzzle_costs_that_puzzle_alone(cli):
    cli.write({"judge.py": BROKEN_JUDGE})
    graded(cli, {"s/main.py": PLAIN}, "--plugin", "judge.py")
    assert cli.verdicts() == {"s": "correct fault correct"}


NO_ISOLATION = """
from batch_grader.sandbox.processes import this_system
type(this_system()).isolation_gap = lambda self: "this kernel is old"
"""


def test_the_teacher_is_told_when_programs_are_not_isolated(cli):
    cli.write({"old.py": NO_ISOLATION})
    done = graded(cli, {"s/main.py": PLAIN}, "--plugin", "old.py", "--isolate", "auto")
    assert "cannot be isolated here: this kernel is old" in done.stderr
    assert done.returncode == 0


@pytest.mark.parametrize("flags", [["--programs"], ["--command", f'"{sys.executable}" main.py']])
def test_nothing_is_run_where_it_cannot_be_isolated(cli, flags):
    cli.write(PUZZLES | {"old.py": NO_ISOLATION, "class/s/main.py": f"open({str(cli.folder / 'ran')!r}, 'w')"})
    done = cli("grade", "puzzles", "class", "--plugin", "old.py", *flags)
    assert (done.returncode, (cli.folder / "ran").exists()) == (2, False)
    assert "WSL" in done.stderr
    assert "--isolate off" in done.stderr


@pytest.mark.parametrize("flags", [["--io", "stdin"], ["--programs", "--command", "x"], ["--programs", "--io", "stdn"]])
def test_flags_that_cannot_be_meant_are_refused(cli, flags):
    cli.write(PUZZLES | {"class/s/main.py": PLAIN})
    assert cli("grade", "puzzles", "class", *flags).returncode == 2


@pytest.mark.slow
@pytest.mark.skipif(not (shutil.which("gcc") and shutil.which("javac")), reason="gcc or javac is not installed")
def test_the_worked_assignment_has_programs_in_three_languages(cli):
    done = cli("grade", ROOT / "examples/assignment/puzzles", ROOT / "examples/assignment/programs", "--programs")
    found = [(each["program"]["language"], each["program"]["io"], each["score"]) for each in cli.students().values()]
    assert found == [("python", "dialog", 2), ("c", "stdin", 0), ("java", "name", 2), ("python", "stdin", 0)]
    # The C program reads a file, but it is right on only one puzzle, which proves no way.
    assert cli.verdicts()["student-b"] == "fault fault fault"
    assert "student-b: the program solved a puzzle in another way" in done.stdout
