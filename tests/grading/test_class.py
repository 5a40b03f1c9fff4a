"""`batch grade` on whole classes, as they come from course sites."""

import json
import zipfile

import jsonschema
import pytest

from batch import builtin_schema
from tests.helpers import FRAME_FILL, ROOT, assignment, crossword, crossword_text, game, linux_only, zipped
from tests.mutations import mutations

PUZZLES = {"puzzles/a.txt": crossword_text(), "puzzles/w2/b.json": crossword(words=["sun"], points=2)}
RIGHT = {"a.txt": FRAME_FILL, "w2/b.txt": "impossible"}
SOLVER_LOG = """
from batch import hookimpl

@hookimpl
def batch_process(job):
    with open("solved", "a") as log:
        log.write(f"{len(job.puzzle.listed)} words\\n")
"""


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def grade(cli, files, *flags, submissions="class"):
    cli.write(PUZZLES | files)
    return cli("grade", "puzzles", submissions, *flags)


def test_the_worked_assignment_is_graded(cli):
    example = ROOT / "examples/assignment"
    done = cli("grade", example / "puzzles", example / "submissions", "--roster", example / "roster.csv")
    assert (done.returncode, "trick.txt has no solution" in done.stderr) == (0, True)
    assert [student["score"] for student in cli.students().values()] == [4, 1, 1, 0]
    assert '"TITLL", across from row 3' in cli.read("batch-out/" + cli.students()["Student B"]["feedback"])
    jsonschema.validate(json.loads(cli.read("batch-out/grades.json")), builtin_schema("grades"))


@pytest.mark.parametrize(
    ("files", "students"),
    [
        (under("group/s1", RIGHT) | {"group/s2.zip": zipped(under("hw", RIGHT)), "group/a.txt": "x"}, ["s1", "s2"]),
        (under("s1", RIGHT), ["s1"]),
        ({"s1/a.txt": FRAME_FILL, "s1/b.txt": "impossible", "s1/src/main.py": ""}, ["s1"]),
        ({"download.zip": zipped(under("s1", RIGHT) | under("s2", RIGHT))}, ["s1", "s2"]),
        ({"s1.zip": zipped(RIGHT)}, ["s1"]),
        (
            {"sa_11_501_a.txt": FRAME_FILL, "sa_11_502_b-2.txt": "impossible", "sa_LATE_12_503_hw.zip": zipped(RIGHT)},
            ["sa (11)", "sa (12)"],
        ),
        (
            under("S A_7_assignsubmission_file_", RIGHT) | {"S B_8_assignsubmission_file/hw.zip": zipped(RIGHT)},
            ["S A", "S B"],
        ),
    ],
)
@pytest.mark.parametrize("packed", [False, True])
def test_the_students_are_found_in_any_layout(cli, files, students, packed):
    grade(cli, {"class": zipped(files)} if packed else under("class", files))
    assert cli.verdicts() == dict.fromkeys(students, "correct correct")


def test_names_in_a_russian_windows_zip_are_guessed(cli):
    name = "Студент один/a.txt".encode("cp866")
    grade(cli, {"class": zipped({"x" * len(name): FRAME_FILL}).replace(b"x" * len(name), name)})
    assert cli.verdicts() == {"Студент один": "correct missing"}


def nested(depth):
    return zipped(RIGHT) if depth == 1 else zipped({"inner.zip": nested(depth - 1)})


def test_nothing_that_a_student_sends_touches_another(cli):
    files = {
        "good.zip": nested(3),
        "deep.zip": nested(4),
        "cut.zip": zipped(RIGHT)[:50],
        "rar.rar": "Rar!",
        "bomb.zip": zipped({"a.txt": b" " * (17 << 20)}),
        "crowd.zip": zipped({"a.txt": b"PK\1\2" * 60_000}, zipfile.ZIP_STORED),
        "bzip.zip": zipped(RIGHT, zipfile.ZIP_BZIP2),
        "rotten.zip": zipped(RIGHT, zipfile.ZIP_STORED).replace(b"E#U", b"E#X"),
        "slip.zip": zipped({"../good/a.txt": "x", "../../a.txt": "x"}),
        "laughs/a.yaml": "grid: " + "[" * 9999,
        "two/a.txt": FRAME_FILL,
        "two/a.out": "impossible",
        "twice/a.txt": FRAME_FILL,
        "twice/a.out": FRAME_FILL.replace("\n", "\r\n").encode("utf-16"),
        "copy/a.txt": crossword_text().replace("\n", "\r\n"),
    }
    assert grade(cli, under("class", files)).returncode == 3
    first = {name: verdicts.split()[0] for name, verdicts in cli.verdicts().items()}
    assert {name: verdict for name, verdict in first.items() if verdict != "fault"} == {
        "good": "correct", "twice": "correct", "laughs": "unreadable",
    }  # fmt: skip
    assert len(first) == 13


@linux_only
def test_a_link_reaches_only_the_students_own_files(cli):
    cli.write({"class/s1/a.txt": FRAME_FILL, "class/s2/notes.md": "", "class/s3/real.md": FRAME_FILL})
    (cli.folder / "class/s2/a.txt").symlink_to("../s1/a.txt")
    (cli.folder / "class/s3/a.txt").symlink_to("real.md")
    grade(cli, {})
    assert [verdicts.split()[0] for verdicts in cli.verdicts().values()] == ["correct", "fault", "correct"]


def test_every_student_gets_a_feedback_file_of_their_own(cli):
    grade(cli, {"class": zipped({f"{name}/a.txt": name for name in ["s", "S", "a:b", "a?b", "CON", "x" * 400]})})
    files = {student["feedback"].casefold() for student in cli.students().values()}
    assert len(files) == len(list(cli.folder.glob("batch-out/feedback/*"))) == 6


def test_a_puzzle_is_solved_once_and_only_for_a_claim_that_no_fill_refutes(cli):
    claims = {f"class/s{n}/{name}": "impossible" for n in range(3) for name in ("a.txt", "b.txt")}
    grade(cli, claims | {"class/t/a.txt": FRAME_FILL, "log.py": SOLVER_LOG}, "--plugin", "log.py")
    assert (cli.read("solved"), cli.verdicts()["s2"]) == ("1 words\n", "wrong correct")


def test_a_claim_that_cannot_be_settled_is_a_fault_and_no_zero(cli):
    stuck = SOLVER_LOG + "    raise RuntimeError\n"
    done = grade(cli, under("class/s1", RIGHT) | {"stuck.py": stuck}, "--plugin", "stuck.py")
    assert (done.returncode, cli.verdicts()["s1"]) == (3, "correct fault")
    assert cli.students()["s1"]["answers"][1]["score"] is None
    assert cli.read("batch-out/grades.csv").splitlines()[1] == "s1,,no,,3,1,,,,"


def test_a_publishers_check_does_not_make_a_claim_true(cli):
    grade(cli, {"class/s1/a.txt": "impossible"}, "--unique")
    assert cli.verdicts() == {"s1": "wrong missing"}


@pytest.mark.parametrize(("flags", "code"), [([], 1), (["--fail-under", "33"], 0), (["--fail-under", "34"], 1)])
def test_one_student_passes_by_the_mark(cli, flags, code):
    done = grade(cli, {"class/a.txt": FRAME_FILL}, "--single", *flags)
    assert done.returncode == code


def test_an_answer_in_a_file_that_is_not_read_is_held(cli):
    done = grade(cli, {"class/a.txt": FRAME_FILL, "class/b.docx": ""}, "--single")
    assert (done.returncode, '"b.docx" is not a kind of file that is read' in done.stdout) == (3, True)


def test_a_runs_output_is_a_submission_and_survives_grading(cli):
    cli.write(PUZZLES)
    cli("run", "puzzles")
    assert [cli("grade", "puzzles", "batch-out", "--single").returncode for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("puzzle", [crossword(grid="_*"), assignment("*."), game("..", "open 5 5")])
def test_a_broken_puzzle_stops_the_grading_before_it_starts(cli, puzzle):
    done = grade(cli, under("class/s1", RIGHT) | {"puzzles/c.json": puzzle})
    assert (done.returncode, "c.json:" in done.stderr, (cli.folder / "batch-out").exists()) == (2, True, False)


def test_the_teacher_hears_of_stray_files_and_readable_mines(cli):
    grade(cli, under("class/s1", RIGHT) | {"class/a.txt": FRAME_FILL, "puzzles/m.json": assignment(".*")})
    notices = json.loads(cli.read("batch-out/grades.json"))["notices"]
    assert {notice["code"] for notice in notices} == {"stray-file", "mines-visible", "no-solution"}


@pytest.mark.parametrize(
    ("files", "flags", "says"),
    [
        ({}, [], "there is no file or folder"),
        ({"class/a.txt": FRAME_FILL}, [], "--single"),
        ({"class": "not a zip"}, [], "neither a folder nor"),
        (under("class/s1", RIGHT), ["--report", "gradescope"], "--single"),
        (under("class/s1", RIGHT), ["--roster", "gone.csv"], "the roster"),
        (under("class/s1", RIGHT), ["--command", "no-such-program"], "there is no program"),
    ],
)
def test_wrong_usage_grades_nobody(cli, files, flags, says):
    done = grade(cli, files, *flags)
    assert (done.returncode, says in done.stderr) == (2, True)


def test_zips_named_with_a_date_are_not_taken_for_one_canvas_student(cli):
    grade(cli, {"class/hw_25_12_one.zip": zipped(RIGHT), "class/hw_25_12_two.zip": zipped({"a.txt": "x"})})
    assert cli.verdicts() == {"hw_25_12_one": "correct correct", "hw_25_12_two": "wrong missing"}


@pytest.mark.parametrize(("name", "encoding"), [("дз1", "cp1251"), ("чай", "cp866"), ("№1", "cp866")])
def test_a_short_name_in_a_zip_is_read_so_that_it_names_a_puzzle(cli, name, encoding):
    raw = f"{name}.txt".encode(encoding)
    cli.write(
        {f"p/{name}.txt": crossword_text(), "w.zip": zipped({"x" * len(raw): FRAME_FILL}).replace(b"x" * len(raw), raw)}
    )
    assert cli("grade", "p", "w.zip", "--single").returncode == 0


def test_litter_beside_an_answer_does_not_displace_it(cli):
    litter = {"a.out": b"\x7fELF\0", "a.log": "", "a.ans": FRAME_FILL.lower()}
    cli.write(under("class/s1", RIGHT | litter))
    cli("run", "class/s1/a.txt", "--out", "class/s1/batch-out")
    grade(cli, {})
    assert cli.verdicts() == {"s1": "correct correct"}


def test_files_that_were_sent_and_not_graded_are_named(cli):
    done = grade(cli, under("class", {"a.txt": "x", "a-1.txt": "y", "bb.txt": "z"}), "--single")
    assert '"a.txt" was graded, and not "a-1.txt"' in done.stdout
    assert 'answer no puzzle: "bb.txt"' in done.stdout


def test_feedback_written_among_the_students_is_no_student(cli):
    for _ in range(2):
        grade(cli, under("class/s1", RIGHT) | under("class/s2", RIGHT), "--out", "class")
    assert list(cli.students("class")) == ["s1", "s2"]


def test_a_file_left_out_of_the_puzzles_is_reported(cli):
    assert "c.yam is no puzzle" in grade(cli, under("class/s1", RIGHT) | {"puzzles/c.yam": "kind: crossword"}).stderr


def test_a_run_leaves_the_graders_reports_alone(cli):
    cli.write(PUZZLES)
    cli("run", "puzzles", "--report", "junit")
    grade(cli, under("class/s1", RIGHT), "--report", "junit")
    cli("run", "puzzles")
    assert 'classname="s1"' in cli.read("batch-out/junit.xml")


def test_damaged_zips_and_answers_do_not_break_the_grader(cli, rounds):
    archive = zipped({"дз/a.txt": FRAME_FILL, "inner.zip": zipped(RIGHT)})
    files = {f"z{n}.zip": data for n, data in enumerate(mutations(archive, rounds(100), seed=1))}
    for name, answer in {"a.json": '{"grid": ["SUN", "E#U", "ART"]}', "a.yaml": "grid:\n- SUN\n- E#U\n- ART\n"}.items():
        damaged = mutations(answer.encode(), rounds(150), seed=1)
        files |= {f"{name}{n}/{name}": data for n, data in enumerate(damaged)}
    grade(cli, under("class", files))
    held = [each for student in cli.students().values() for each in student["answers"] if each["verdict"] == "fault"]
    assert {each["diagnostics"][0]["code"] for each in held} <= {"bad-archive", "no-answer", "ambiguous-answer"}
    assert len(cli.students()) == rounds(400)
