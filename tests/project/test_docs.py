"""The manual covers the product, and its examples run."""

import ast
import csv
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
import yaml

import batch
import batch.testing
import reference
from batch._api import hookspecs
from tests import warm
from tests.helpers import ROOT, write

FILES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md"), ROOT / "docs/architecture.md", ROOT / "docs/performance.md"]
PAGES = {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in sorted(FILES)}
GUIDE = {Path(name).stem: text for name, text in PAGES.items() if name.startswith("docs/guide/")}
REFERENCE = {Path(name).stem: text for name, text in PAGES.items() if name.startswith("docs/reference/")}
TRANSLATED = [name.replace(".ru.md", ".md") for name in PAGES if name.startswith("docs/") and name.endswith(".ru.md")]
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
        ["Made: 1 puzzle", "ICEUP", "ice.yaml", "Wrote ice.puz", "1 solved", "ICEUP", "Wrote mine.puz"],
        {
            "batch-out/report.html": "Freeze over",
            "ice.puz": "Freeze over",
            "sheet/print.html": "Freeze over",
            "mine.puz": "ICEUP",
        },
    ),
    "moderator": (
        ["4 verified"],
        {"batch-out/ranking.csv": "player", "batch-out/unranked.csv": "level", "batch-out/report.html": "verified"},
    ),
    "plugin-author": (["1 solved", "1 passed"], {"batch-out/tiny.toml.solution.txt": "SUN"}),
    "files": (["8 valid"], {}),
    "running": (["Passed: 8 files (7 solved, 1 skipped)"], {"batch-out/first.txt.solution.txt": "SUN"}),
    "reports": (["7 solved"], {"batch-out/results.csv": "first.txt", "batch-out/print.html": "first.txt"}),
    "crosswords": (["Wrote first.ipuz"], {"first.ipuz": "ipuz.org"}),
    "solver": (["1 solved", '"solutions": 2'], {}),
    "recordings": (["4 verified"], {"batch-out/unranked.csv": "not-won"}),
    "grading": (
        ["Graded 3 students", "3 of 4  student-c"],
        {"batch-out/feedback/student-b.txt": "One word is wrong", ".week1.csv.bindings": "bindings"},
    ),
    "classes": (["0 of 4  Student D (3 missing)", "8 of 10  [4]  Student B"], {"batch-out/moodle.csv": "80.00"}),
    "publishing": (["Handed out: small/"], {"handout/examples/small/1/right-answer.txt": "#"}),
    "plain-tests": (["Open puzzles: 2 of 4", "student-a: 2 of 2"], {"mean/statement.html": "puzzle-batch grade"}),
    "programs": (["student-a: 10 of 10"] * 2, {"batch-out/outputs/student-a/sample/1.in.txt": ".0"}),
    "contests": (["correct"], {}),
    "making": (
        ["8 puzzles for 4 students", "Output: tests", "Made: 3 puzzles", "Made: 3 puzzles"],
        {"week2/print.html": "Student D", "tests/examples/flood.yaml": "minesweeper", "tests/batch.yaml": "hidden"},
    ),
    "plugins": (
        ["Made: 3 puzzles", "3 solved", "key: 3 of 3", "crossword", "language ruby"],
        {"key/slowest.csv": "root3.yaml"},
    ),
}


def blocks(text, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


def commands(text):
    return re.findall(r"(?m)^\$ (.*)", "".join(blocks(text, "console")))


def prose(text):
    """The page with only the first line of each example, which names its language."""
    return re.sub(r"(?ms)^(```\w+)\n.*?^```", r"\1", text)


def shape(text):
    """What a translation must keep: the level of each heading, and the number of items, rows and examples under it."""
    return re.findall(r"(?m)^(#+ |- |\d+\. |\||```\w+)", prose(text))


def code_in(text):
    """The words in backticks, outside the examples."""
    return set(re.findall(r"`([^`]+)`", prose(text).replace("```", "")))


def settings_in(text):
    """Each example in YAML, without the teacher's own words."""
    examples = map(yaml.safe_load, blocks(text, "yaml"))
    return [{key: value for key, value in each.items() if key not in ("title", "statement")} for each in examples]


def shell(command, folder):
    """A command of the product is spared its imports, unless it asks more of a shell than to split its words."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "GITHUB_STEP_SUMMARY": ""}
    if re.fullmatch(r'puzzle-batch [\w ./"-]+', command) and warm.can_run(env):
        script, *arguments = shlex.split(command)
        return warm.run(arguments, folder, env, script=script)
    return subprocess.run(command, shell=True, cwd=folder, env=env, capture_output=True, errors="replace")


def walk(text, folder, held_at=()):
    """Follow a page from top to bottom as its reader would, and give what each command printed.

    `held_at` has the numbers of the commands that leave somebody held.
    """
    printed = []
    for before, language, block in re.findall(r"(?ms)(.*?)^```(\w+)\n(.*?)^```", text):
        if saved := re.search(r"(?:Save this as|Сохраните это как) `([^`]+)`:\n\n\Z", before):
            write(folder, {saved[1]: block})
        elif added := re.search(r"(?:Add this to the end of|Допишите это в конец) `([^`]+)`:\n\n\Z", before):
            write(folder, {added[1]: (folder / added[1]).read_text(encoding="utf-8") + block})
        elif language == "console":
            for command in re.findall(r"(?m)^\$ (.*)", block):
                done = shell(command, folder)
                printed.append(done.stdout + done.stderr)
                assert done.returncode == (3 if len(printed) in held_at else 0), command + printed[-1]
    return printed


def check_outcome(page, printed, folder):
    lines, files = OUTCOMES[page]
    for line, output in zip(lines, printed, strict=True):
        assert line in output
    assert [name for name, part in files.items() if part.encode() not in (folder / name).read_bytes()] == []


def moodle_grades(out):
    with open(out / "moodle.csv", encoding="utf-8-sig", newline="") as sheet:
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
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose(PAGES[page])):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readmes_lead_to_every_page():
    assert [page for page in PAGES if f"]({page})" not in PAGES["README.md"] + PAGES["README.ru.md"]] == []


def check_shown(text, outputs):
    for shown, output in zip(blocks(text, "text"), outputs, strict=True):
        assert [line for line in shown.splitlines() if line not in output] == []


def walk_the_first_assignment(text, folder):
    """Its tests have no seed. Each of the example's programs fails for a reason that no choice of words changes."""
    first, resubmitted, appealed = walk(text, folder, held_at=(4, 6))[4:]
    check_shown(text, [first, resubmitted, appealed])
    assert moodle_grades(folder / "batch-out/earlier/2") == [100, 84, 30, 0]
    assert moodle_grades(folder / "batch-out") == [100, 100, 84]


@needs_c
def test_the_teachers_first_assignment_gives_the_marks_that_it_shows(clone):
    walk_the_first_assignment(GUIDE["teacher"].partition("\n## 9.")[0], clone)


@needs_c
@pytest.mark.slow
@pytest.mark.parametrize("guide", ["teacher", "teacher.ru"])
def test_the_teachers_whole_walk_gives_the_marks_that_it_shows(clone, guide):
    first_assignment, _, full_suite = GUIDE[guide].partition("\n## 9.")
    walk_the_first_assignment(first_assignment, clone)
    _, _, graded = walk(full_suite, clone)
    check_shown(full_suite, [graded])
    assert moodle_grades(clone / "batch-out") == [100, 100, 84]
    assert moodle_grades(clone / "marks2") == [100, 100, 88.5, 0]
    assert [path.name for path in (clone / "handout2/tests").iterdir() if path.is_dir()] == ["examples"]


@pytest.mark.parametrize("guide", ["teacher", "teacher.ru"])
def test_no_student_can_make_the_guides_secret_tests(guide):
    assert [command for command in commands(GUIDE[guide]) if "--seed" in command] == []


def test_the_students_walk_starts_from_what_the_teacher_hands_out(clone):
    walk(GUIDE["teacher.ru"].partition("\n## 4.")[0], clone)
    work = clone / "examples/moodle/download/Student A_501_assignsubmission_file"
    shutil.copytree(work, clone / "handout/my-program")
    assert ["2 из 2" in printed for printed in walk(GUIDE["student.ru"], clone / "handout")] == [True, True]


@pytest.mark.parametrize("page", TRANSLATED)
def test_a_russian_page_has_the_english_examples(page):
    english = PAGES[page]
    russian = PAGES[page.replace(".md", ".ru.md")].replace("Кроссворды-overrides", "Crosswords-overrides")
    assert commands(russian) == [f"{command} --lang ru" for command in commands(english)]
    assert settings_in(russian) == settings_in(english)
    rows = [[block.count("\n") for block in blocks(text, "csv")] for text in (english, russian)]
    assert rows[0] == rows[1]


@pytest.mark.parametrize("page", TRANSLATED)
def test_a_russian_page_and_its_english_one_lead_to_each_other(page):
    translation = page.replace(".md", ".ru.md")
    assert f"[По-русски]({Path(translation).name})" in PAGES[page]
    assert f"[In English]({Path(page).name})" in PAGES[translation]


@pytest.mark.parametrize("page", TRANSLATED)
def test_a_russian_page_has_the_english_sections(page):
    english, russian = PAGES[page], PAGES[page.replace(".md", ".ru.md")]
    assert shape(russian) == shape(english)


@pytest.mark.parametrize("page", [Path(page).stem for page in TRANSLATED if "/reference/" in page])
def test_a_russian_reference_names_every_key_flag_and_file(page):
    translated_examples = {"group 2", "Total: 25", "Printed on 01.09.2025", "Enter n:"}
    assert code_in(REFERENCE[page]) - code_in(REFERENCE[f"{page}.ru"]) - translated_examples == set()


@pytest.mark.parametrize("reader", ["setter", "moderator", "plugin-author"])
def test_each_other_walk_runs(clone, reader):
    check_outcome(reader, walk(GUIDE[reader], clone), clone)


@pytest.mark.parametrize("page", [page for page, text in REFERENCE.items() if commands(text) and ".ru" not in page])
def test_the_commands_of_the_reference_run(clone, page):
    if page == "classes" and not shutil.which("gcc"):
        pytest.skip("one of the example's students wrote in C")
    check_outcome(page, walk(REFERENCE[page], clone), clone)


@needs_c
def test_the_russian_readme_grades_a_zip_as_it_comes(clone):
    shutil.make_archive(clone / "examples/moodle/download", "zip", ROOT / "examples/moodle/download")
    walk(PAGES["README.ru.md"].replace("/download ", "/download.zip "), clone)
    assert moodle_grades(clone / "batch-out") == [100, 80, 60, 0]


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


def verdicts(folder, puzzle, answers):
    """Of a class in which each student sends one of these answers."""
    write(folder, {"puzzles/a.txt": puzzle} | {f"class/s{n:02}/a.txt": text for n, text in enumerate(answers)})
    book = batch.grade(folder / "puzzles", folder / "class", jobs=1)
    return [student.answers[0].verdict for student in book.students]


def test_the_examples_of_answers_are_right(tmp_path):
    puzzles = [(ROOT / "examples/assignment/puzzles" / name).read_text() for name in ("fill.txt", "mines.yaml")]
    puzzles.append("kind: minesweeper\nboard: ['...*', '....']\nmoves: [open 1 1, flag 1 4, chord 1 3]\n")
    for number, (puzzle, answer) in enumerate(zip(puzzles, blocks(REFERENCE["answers"], "text"), strict=True)):
        assert verdicts(tmp_path / str(number), puzzle, [answer]) == ["correct"]


def test_the_examples_of_saying_no_solution_count_as_the_page_says(tmp_path):
    lists = re.findall(r"(?s)- \*\*These (.*?)`\.\n", REFERENCE["answers"])
    claims, others = (re.findall(r"`(.*?)`", f"{each}`") for each in lists)
    unsolvable = (ROOT / "examples/assignment/puzzles/trick.txt").read_text()
    assert verdicts(tmp_path, unsolvable, claims + others) == ["correct"] * 6 + ["fault"] * 5


def test_the_readme_shows_a_real_report(cli):
    assert blocks(PAGES["README.md"], "text")[1] in cli("check", ROOT / "samples").stdout


@pytest.mark.parametrize("page", ["README.md", "README.ru.md"])
def test_the_readme_shows_a_puzzle_beside_its_solution(run, page):
    rows = [line.split() for line in blocks(PAGES[page], "text")[0].splitlines()[2:]]
    assert run("first.txt", "\n".join(row[0] for row in rows)).details["grid"] == [row[1] for row in rows if row[1:]]
