"""The classes under `class/`, written out as the folders that students would send."""

import re
import textwrap
from pathlib import Path

import yaml

from tests.helpers import write

CLASS = Path(__file__).with_name("class")
PART = re.compile(r"^( *)@(\w+\.\w+)\n", re.MULTILINE)


def students(task):
    """Each student's entry by name, with the `language` that its file is named for."""
    return {
        name: student | {"language": path.stem}
        for path in sorted((CLASS / task).glob("*.yaml"))
        for name, student in yaml.safe_load(path.read_text(encoding="utf-8")).items()
    }


def puzzles(task):
    return sorted(path.stem for path in (CLASS / task / "puzzles").iterdir())


def earned(task, student):
    return puzzles(task) if student["passes"] == "all" else sorted(student["passes"])


def hand_in(folder, student):
    """Save the files as an editor on Windows would."""
    for name, text in student["files"].items():
        whole = PART.sub(_part, text)
        write(folder, {name: whole.replace("\n", "\r\n").encode(student.get("saved", "utf-8"))})


def _part(match):
    return textwrap.indent((CLASS / "parts" / f"{match[2]}.txt").read_text(encoding="utf-8"), match[1])
