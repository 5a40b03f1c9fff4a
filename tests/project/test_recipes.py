"""The recipes' commands, run as their services would run them."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from batch_grader.sandbox.processes import this_system
from tests.helpers import FRAME_FILL, ROOT, crossword_text, linux_only, write

pytestmark = linux_only

RECIPES = ROOT / "examples/recipes"
SOLVER = (RECIPES / "kattis/submissions/accepted/backtrack.py").read_text()
PUZZLE = crossword_text().replace("3 3", "3")
PUZZLES = {"a.txt": PUZZLE, "b.txt": PUZZLE.replace("art", "arc")}
PROGRAMS = [(SOLVER, 0), ("print('no idea')", 3)]  # no way is declared, so the second is held


def shell(command, folder, stdin="", **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "GITHUB_STEP_SUMMARY": ""} | {key: str(value) for key, value in variables.items()}
    done = subprocess.run(command, shell=True, cwd=folder, env=env, input=stdin, capture_output=True, text=True)
    if "--isolate require" in command and done.returncode == 2 and "isolat" in done.stderr:
        pytest.skip("this system cannot isolate programs")
    return done


def script(steps):
    return " && ".join(step for step in steps if not step.startswith("pip "))


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def commands_of(workflow):
    (job,) = yaml.safe_load((RECIPES / workflow).read_text())["jobs"].values()
    return script(step["run"] for step in job["steps"] if "run" in step)


def on_github(tmp_path, files):
    write(tmp_path, under("repo/.puzzles", PUZZLES) | under("repo", files) | {"temp/.keep": ""})
    return shell(commands_of("github-actions.yml"), tmp_path / "repo", RUNNER_TEMP=tmp_path / "temp")


def test_on_github_a_program_earns_its_points(tmp_path):
    assert "::Points 2/2" in on_github(tmp_path, {"main.py": SOLVER}).stdout


def test_on_github_a_repository_with_no_work_yet_fails_without_a_usage_error(tmp_path):
    assert on_github(tmp_path, {"README.md": ""}).returncode == 3


def test_on_github_a_stray_file_beside_hidden_puzzles_is_named_but_not_quoted(tmp_path):
    hidden = {"groups": [{"name": "all", "match": "*", "hidden": True}]}
    stray = {".puzzles/requirements.txt": "numpy==2.0\n", ".puzzles/batch.yaml": hidden}
    said = on_github(tmp_path, {"main.py": SOLVER} | stray).stderr
    assert ("requirements.txt" in said, "`exclude`" in said, "numpy" in said) == (True, True, False)


@pytest.mark.parametrize(
    ("files", "code"),
    [({}, 0), ({"solution/main.py": "print('SUN\\nE#U\\nART')"}, 1), ({"puzzles/batch.yaml": {"timeout": 5}}, 1)],
    ids=["sound", "the solution fails a test", "a puzzle has no solution by mistake"],
)
def test_the_teachers_job_checks_the_puzzles_and_the_model_solution(tmp_path, files, code):
    sound = {"puzzles/batch.yaml": {"expect": {"b.txt": "unsolvable"}}, "solution/main.py": SOLVER}
    write(tmp_path, under("puzzles", PUZZLES) | sound | files)
    assert shell(commands_of("github-actions-teacher.yml"), tmp_path, RUNNER_TEMP=tmp_path / "temp").returncode == code


@pytest.mark.skipif(not shutil.which("git"), reason="it needs git")
@pytest.mark.parametrize(("program", "code"), PROGRAMS, ids=["right", "wrong"])
def test_on_gitlab_a_program_passes_or_fails_the_job(tmp_path, program, code):
    write(tmp_path, under("hidden", PUZZLES) | {"repo/main.py": program})
    shell("git init && git add . && git -c user.name=t -c user.email=t@example.org commit -m t", tmp_path / "hidden")
    job = yaml.safe_load((RECIPES / "gitlab-ci.yml").read_text())["grade"]
    done = shell(script(job["script"]), tmp_path / "repo", PUZZLES_URL=(tmp_path / "hidden").as_uri(), TMPDIR=tmp_path)
    assert done.returncode == code
    assert (tmp_path / "repo" / job["artifacts"]["reports"]["junit"]).exists()


@pytest.mark.parametrize(
    ("puzzle", "program", "says"),
    [
        (PUZZLE, SOLVER, "1 of 1"),
        (PUZZLE, "import some_library\nprint()", "held for the teacher to look at, so this score is not final"),
        ("junk", SOLVER, "The grader refused to run. This score is not final"),
    ],
    ids=["graded", "held", "refused"],
)
def test_gradescope_always_gets_results(tmp_path, puzzle, program, says):
    if gap := this_system().isolation_gap():
        pytest.skip(f"programs cannot be isolated: {gap}")
    write(tmp_path, {"source/puzzles/a.txt": puzzle, "submission/main.py": program, "results/.keep": ""})
    shell(f"'{RECIPES}/gradescope/run_autograder'", tmp_path)
    assert says in json.loads((tmp_path / "results/results.json").read_text())["output"]


def test_gradescope_runs_no_program_without_landlock(tmp_path):
    old_kernel = "from batch_grader.sandbox import landlock\nlandlock.version = lambda: 0"
    program = f"open({str(tmp_path / 'ran')!r}, 'w')"
    write(tmp_path, {"source/puzzles/a.txt": PUZZLE, "submission/main.py": program, "results/.keep": ""})
    write(tmp_path, {"site/sitecustomize.py": old_kernel})
    shell(f"'{RECIPES}/gradescope/run_autograder'", tmp_path, PYTHONPATH=tmp_path / "site")
    assert "refused to run" in json.loads((tmp_path / "results/results.json").read_text())["output"]
    assert not (tmp_path / "ran").exists()


def test_gradescope_gets_a_newer_python_than_its_image_has(tmp_path):
    """The image's own commands are stand-ins: `python3` is too old, and `apt-get` stops at the install."""
    write(tmp_path, {"python3": "#!/bin/sh\nexit 1\n", "apt-get": '#!/bin/sh\necho "$@"\n[ "$1" = update ]\n'})
    done = shell(f"chmod +x * && PATH=$PWD '{RECIPES}/gradescope/setup.sh'", tmp_path)
    assert "python3.11 python3.11-venv" in done.stdout


def test_puzzles_become_a_contests_tests(tmp_path):
    write(tmp_path, under("puzzles", PUZZLES | {"a-broken.txt": "junk"}))
    shell(f"'{RECIPES}/export-tests' puzzles tests", tmp_path)
    assert sorted(os.listdir(tmp_path / "tests")) == ["001.ans", "001.in", "002.ans", "002.in"]
    assert (tmp_path / "tests/002.ans").read_text() == "impossible\n"


@pytest.mark.parametrize(
    ("command", "stdin", "code"),
    [
        ("kattis/output_validators/puzzle/run in jury feedback/", FRAME_FILL, 42),
        ("kattis/input_validators/puzzle/run", PUZZLE, 42),
        ("kattis/input_validators/puzzle/run", "junk", 43),
        ("ejudge/check in out jury", "", 5),
    ],
)
def test_the_validators_give_their_systems_codes(tmp_path, command, stdin, code):
    write(tmp_path, {"in": PUZZLE, "out": "impossible", "jury": ""})
    assert shell(f"'{RECIPES}'/{command}", tmp_path, stdin).returncode == code


@pytest.mark.slow
@pytest.mark.skipif(not all(map(shutil.which, ["verifyproblem", "pypy3"])), reason="it needs problemtools and pypy3")
def test_problemtools_accepts_the_package(tmp_path):
    shutil.copytree(RECIPES / "kattis", tmp_path / "crossword")
    write(tmp_path, under("puzzles", PUZZLES))
    shell(f"'{RECIPES}/export-tests' puzzles crossword/data/secret", tmp_path)
    done = shell("verifyproblem crossword -p config validators data submissions", tmp_path)
    assert done.returncode == 0, done.stdout
