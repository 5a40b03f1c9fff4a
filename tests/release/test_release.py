"""Release 0.1.0 wrote `outputs/` from `inputs/`, and release 0.2.0 wrote `outputs-0.2/`. Neither is ever regenerated.

A later release may add keys and columns. Whatever else differs is listed in `REWORDED`. Feedback is prose for
students, so of that only the score is held.
"""

import csv
import json
import re
import shutil
import subprocess
from xml.etree.ElementTree import canonicalize

import pytest

from tests.helpers import BATCH, ROOT
from tests.release.commands import COMMANDS

HERE = ROOT / "tests/release"
OUTPUTS = HERE / "outputs"
FILES = sorted(path.relative_to(OUTPUTS).as_posix() for path in OUTPUTS.rglob("[!.]*") if path.is_file())

# A pattern for what the release wrote, and what stands in its place now, each with its reason.
REWORDED = {
    # MOON has nothing of "A_T", nor its length, so it is no typo. Each report had the warning in its own form.
    r"::warning [^\n]*MOON[^\n]*\n": "",
    r"\nwarning\[mistyped-word\]: \S+MOON.*\n(?:.+\n){4}.*complete the grid\n": "",
    r', \{"severity": "warning", "code": "mistyped-word", "message": "\\"MOON[^}]*\}': "",
    # Many systems have another `batch`.
    r"puzzle with `batch run`": "puzzle with `puzzle-batch run`",
}


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    folder = shutil.copytree(HERE / "inputs", tmp_path_factory.mktemp("release") / "work")
    for name, command in COMMANDS.items():
        done = subprocess.run([*BATCH, *command, "--out", name], cwd=folder, capture_output=True, encoding="utf-8")
        shown = f"{done.stdout}{done.stderr}exit code {done.returncode}\n"
        (folder / f"{name}.terminal.txt").write_text(shown, encoding="utf-8")
    return folder


def content(path, reworded=()):
    text = re.sub(r' time="[\d.]+"', "", path.read_text(encoding="utf-8-sig"))
    for pattern in reworded:
        text = re.sub(pattern, REWORDED[pattern], text)
    if path.parent.name == "feedback" or path.name == "single.terminal.txt":
        return text.partition("\n")[0]
    if path.as_posix().endswith("single/results.json"):
        return json.loads(text) | {"output": None}
    if path.suffix == ".xml":
        return canonicalize(text, strip_text=True)
    if path.suffix == ".csv":
        return list(csv.DictReader(text.splitlines()))
    return json.loads(text) if path.suffix == ".json" else text


def cut_to(new, old):
    """The new value without the keys that were added, and with the old times."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: old[key] if key == "seconds" else cut_to(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(cut_to, new, old))
    return new


@pytest.mark.parametrize("name", FILES)
def test_what_the_release_wrote_is_still_written(today, name):
    released = content(OUTPUTS / name, REWORDED)
    assert cut_to(content(today / name), released) == released


@pytest.mark.parametrize("outputs", [OUTPUTS, HERE / "outputs-0.2"], ids=["0.1", "0.2"])
@pytest.mark.parametrize("name", COMMANDS)
def test_resume_opens_an_output_folder_of_a_release(cli, outputs, name):
    shutil.copytree(HERE / "inputs", cli.folder, dirs_exist_ok=True)
    folder = shutil.copytree(outputs / name, cli.folder / name)
    stored = list(folder.rglob("[!.]*"))
    done = cli(*COMMANDS[name], "--out", name, "--resume")
    assert (OUTPUTS / f"{name}.terminal.txt").read_text(encoding="utf-8").endswith(f"code {done.returncode}\n")
    assert [path for path in stored if not path.exists()] == []
