"""The tests and groups of a maker's suite have English file names. These are their titles in the reader's language."""

import re
import tomllib
from collections.abc import Iterable

from batch import reader_language
from batch.engine import Registry
from batch_grader.assignment.scheme import Scheme


def titles_of(registry: Registry, scheme: Scheme, puzzles: Iterable[str]) -> dict[str, str]:
    """By the names of puzzles and of groups. A group of the teacher's own keeps its name, whatever that is."""
    tables = [tomllib.loads(each.titles.read_text(encoding="utf-8")) for each in registry.makers if each.titles]
    titles = {}
    for puzzle in puzzles:
        folder, _, test = puzzle.rpartition(".")[0].partition("/")
        for own in (table.get(reader_language(), {}).get(folder, {}) for table in tables):
            if title := own.get(re.sub(r"\d+", "N", test)):
                titles[puzzle] = title.replace("N", "".join(filter(str.isdigit, test)))
                titles |= {folder: own["group"]} if (group := scheme.group_of(puzzle)) and group.name == folder else {}
    return titles
