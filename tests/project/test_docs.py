"""The manual covers the product, and its examples run."""

import ast
import csv
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import batch
import batch.testing
import reference
from batch._api import hookspecs
from tests.helpers import ROOT, write

FILES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md"), ROOT / "docs/architecture.md", ROOT / "docs/performance.md"]
PAGES = {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in sorted(FILES)}
GUIDE = {Path(name).stem: text for name, text in PAGES.items() if name.startswith("docs/guide/")}
REFERENCE = {Path(name).stem: text for name, text in PAGES.items() if name.startswith("docs/reference/")}
SOURCES = [*ROOT.glob("batch/**/*.py"), *ROOT.glob("plugins/batch_*/**/*.py")]
# Text in the source that looks like an error code and is none.
NOT_CODES = {
    *("batch-out", "hidden-outputs", "puzzle-batch", "correct-if-unsolvable"),
    *("known-board", "no-guess", "through-flags"),  # values of keys
    *("across-lite", "background-color", "background-shape", "rectangular-puzzle"),  # in crosswords' formats
    *("presentation-error", "system-out", "wrong-answer"),  # in other programs' XML
}  # fmt: skip
needs_c = pytest.mark.skipif(not shutil.which("gcc"), reason="one of the example's students wrote in C")

# For each page, a part of what each command prints, and of each file that the page promises.
OUTCOMES = {
    "setter": (
        ["Made: 1 puzzle", "ICEUP", "ice.yaml", "Wrote ice.puz", "ICEUP", "Wrote mine.puz"],
        {"batch-out/report.html": "Freeze over", "ice.puz": "Freeze over", "mine.puz": "ICEUP"},
    ),
    "moderator": (
        ["4 verified"],
        {"batch-out/ranking.csv": "player", "batch-out/unranked.csv": "level", "batch-out/report.html": "verified"},
    ),
    "plugin-author": (["1 solved", "1 passed"], {"batch-out/tiny.toml.solution.txt": "SUN"}),
    "grading": (["Open puzzles: 2 of 4", "student-a: 2 of 2"], {"mean/statement.html": "puzzle-batch grade"}),
    "files": (["8 valid"], {}),
    "running": (["Passed: 8 files (7 solved, 1 skipped)"], {"batch-out/first.txt.solution.txt": "SUN"}),
    "reports": (["7 solved"], {"batch-out/results.csv": "first.txt", "batch-out/print.html": "first.txt"}),
    "crosswords": (["Wrote first.ipuz"], {"first.ipuz": "ipuz.org"}),
    "solver": (["1 solved", '"solutions": 2'], {}),
    "recordings": (["4 verified"], {"batch-out/unranked.csv": "not-won"}),
    "making": (
        ["8 puzzles for 4 students", "Output: tests", "Made: 3 puzzles", "Made: 3 puzzles"],
        {"week2/print.html": "Student D", "tests/examples/flood.yaml": "minesweeper", "tests/batch.yaml": "hidden"},
    ),
    "plugins": (["Made: 3 puzzles", "3 solved", "key: 3 of 3", "language ruby"], {"key/slowest.csv": "root3.yaml"}),
}


def blocks(text, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


def commands(text):
    return re.findall(r"(?m)^\$ (.*)", "".join(blocks(text, "console")))


def saved_files(text):
    return dict(re.findall(r"(?s)(?:Save this as|Сохраните это как) `(.*?)`:\n\n```\w+\n(.*?)```", text))


def shell(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "GITHUB_STEP_SUMMARY": ""}
    return subprocess.run(command, shell=True, cwd=folder, env=env, capture_output=True, errors="replace")


def walk(text, folder, held_at=None):
    """Follow a page as its reader would, and give what each command printed."""
    write(folder, saved_files(text))
    printed = []
    for number, command in enumerate(commands(text), 1):
        done = shell(command, folder)
        assert done.returncode == (3 if number == held_at else 0), command + done.stdout + done.stderr
        printed.append(done.stdout)
    return printed


def check_outcome(page, printed, folder):
    lines, files = OUTCOMES[page]
    for line, output in zip(lines, printed, strict=True):
        assert line in output
    assert [name for name, part in files.items() if part.encode() not in (folder / name).read_bytes()] == []


def moodle_grades(folder):
    with open(folder / "batch-out/moodle.csv", encoding="utf-8-sig", newline="") as sheet:
        return [float(row["Grade"]) for row in csv.DictReader(sheet)]


@pytest.fixture
def clone(tmp_path):
    for folder in ("samples", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    return tmp_path


def error_codes():
    for node in (node for path in SOURCES for node in ast.walk(ast.parse(path.read_bytes()))):
        if isinstance(node, ast.keyword) and node.arg == "code" and isinstance(node.value, ast.Constant):
            yield node.value.value
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", None) in ("error", "warning"):
            yield from (text.value for text in node.args[:2] if re.fullmatch("[a-z]+", str(getattr(text, "value", ""))))
        elif isinstance(node, ast.Constant) and re.fullmatch("[a-z]+(-[a-z]+)+", str(node.value)):
            yield node.value


def test_each_code_is_listed_once():
    entries = "".join(re.findall(r"(?m)^- (.*?): ", REFERENCE["codes"]))
    listed = Counter(re.findall(r"`(.*?)`", entries))
    source = "".join(path.read_text(encoding="utf-8") for path in SOURCES)
    codes = set(error_codes()) - NOT_CODES
    assert {"guess", "unreadable", "no-fill"} <= codes
    assert sorted(codes - set(listed)) == []
    assert [code for code, times in listed.items() if times > 1 or f'"{code}"' not in source] == []


def test_the_lists_of_flags_and_keys_are_current():
    for path, text in reference.pages().items():
        assert path.read_text(encoding="utf-8") == text, "run `python .ci/reference.py`"


def test_each_flag_that_a_page_names_exists():
    text = "".join([*GUIDE.values(), *REFERENCE.values()])
    named = {flag.replace("--no-", "--") for flag in re.findall(r"(?<![\w-])--[a-z][a-z-]+", text)}
    known = {flag.replace("--no-", "--") for flag in re.findall(r"--[a-z-]+", REFERENCE["flags"])}
    assert named - known == {"--install", "--testset", "--group", "--below"}  # of wsl, testlib and an example


def test_every_hook_and_public_name_is_documented():
    text = REFERENCE["plugins"] + REFERENCE["running"] + GUIDE["plugin-author"]
    names = [*(name for name in dir(hookspecs) if name.startswith("batch_")), *batch.__all__, *batch.testing.__all__]
    assert [name for name in names if not re.search(rf"\b{name}\b", text)] == []


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readmes_lead_to_every_page():
    assert [page for page in PAGES if f"]({page})" not in PAGES["README.md"] + PAGES["README.ru.md"]] == []


@needs_c
def test_the_teachers_walk_ends_in_the_marks_that_it_shows(clone):
    printed = walk(GUIDE["teacher"], clone, held_at=4)[-1]
    assert [line for line in blocks(GUIDE["teacher"], "text")[0].splitlines() if line not in printed] == []
    assert moodle_grades(clone) == [100, 84, 35, 0]


def test_the_students_walk_starts_from_what_the_teacher_hands_out(clone):
    write(clone, saved_files(GUIDE["teacher.ru"]))
    for command in commands(GUIDE["teacher.ru"])[:3]:
        assert shell(command, clone).returncode == 0
    work = clone / "examples/moodle/download/Student A_501_assignsubmission_file"
    shutil.copytree(work, clone / "handout/my-program")
    assert ["2 из 2" in printed for printed in walk(GUIDE["student.ru"], clone / "handout")] == [True, True]


@pytest.mark.parametrize("reader", ["teacher", "student"])
def test_a_russian_walk_has_the_english_commands_and_files(reader):
    english, russian = GUIDE[reader], GUIDE[f"{reader}.ru"].replace("Кроссворды-overrides", "Crosswords-overrides")
    assert commands(russian) == [f"{command} --lang ru" for command in commands(english)]
    assert saved_files(russian).keys() == saved_files(english).keys()
    after_the_statement = [[block.splitlines()[2:] for block in blocks(text, "yaml")] for text in (english, russian)]
    assert after_the_statement[0] == after_the_statement[1]


@pytest.mark.parametrize("reader", ["setter", "moderator", "plugin-author"])
def test_each_other_walk_runs(clone, reader):
    check_outcome(reader, walk(GUIDE[reader], clone), clone)


@pytest.mark.parametrize("page", [page for page, text in REFERENCE.items() if commands(text)])
def test_the_commands_of_the_reference_run(clone, page):
    check_outcome(page, walk(REFERENCE[page], clone), clone)


@needs_c
def test_the_russian_readme_grades_a_zip_as_it_comes(clone):
    shutil.make_archive(clone / "examples/moodle/download", "zip", ROOT / "examples/moodle/download")
    walk(PAGES["README.ru.md"].replace("/download ", "/download.zip "), clone)
    assert moodle_grades(clone) == [100, 80, 60, 0]


@pytest.mark.parametrize("example", blocks(REFERENCE["crosswords"] + REFERENCE["minesweeper"], "yaml"))
def test_each_example_of_a_puzzle_passes(run, example):
    assert run("example.txt", example).status in ("solved", "verified")


def test_the_example_of_python_runs(clone):
    write(clone, {"example.py": blocks(REFERENCE["running"], "python")[0]})
    done = shell("python example.py", clone)
    assert done.returncode == 0, done.stderr
    with open(clone / "marks/grades.csv", encoding="utf-8-sig", newline="") as sheet:
        names = [row[0] for row in csv.reader(sheet)][1:]
    assert names
    assert [name for name in names if f"\n{name} " not in done.stdout] == []


def test_the_examples_of_batch_yaml_are_valid(cli):
    settings = blocks(REFERENCE["files"], "yaml")[0] + blocks(REFERENCE["programs"], "yaml")[0]
    cli.write({"in/batch.yaml": settings, "in/broken/a.txt": "junk"})
    assert cli("run", "in").returncode == 0


def test_the_readme_shows_a_real_report(cli):
    assert blocks(PAGES["README.md"], "text")[1] in cli("check", ROOT / "samples").stdout


@pytest.mark.parametrize("page", ["README.md", "README.ru.md"])
def test_the_readme_shows_a_puzzle_beside_its_solution(run, page):
    rows = [line.split() for line in blocks(PAGES[page], "text")[0].splitlines()[2:]]
    assert run("first.txt", "\n".join(row[0] for row in rows)).details["grid"] == [row[1] for row in rows if row[1:]]
