"""The tests and groups that `make --suite` writes have English names. This finds their titles in other languages."""

import re
import tomllib
from collections.abc import Iterable

from batch import reader_language
from batch.engine import Registry
from batch_grader.assignment.scheme import Scheme


def titles_of(registry: Registry, scheme: Scheme, puzzles: Iterable[str]) -> dict[str, str]:
    """The title of each such puzzle and group, by its name. A group that the teacher made keeps its name."""
    tables = [tomllib.loads(each.titles.read_text(encoding="utf-8")) for each in registry.makers if each.titles]
    titles = {}
    for puzzle in puzzles:
        folder, _, test = puzzle.rpartition(".")[0].partition("/")
        for own in (table.get(reader_language(), {}).get(folder, {}) for table in tables):
            if title := own.get(re.sub(r"\d+", "N", test)):
                titles[puzzle] = title.replace("N", "".join(filter(str.isdigit, test)))
                if (group := scheme.group_of(puzzle)) and group.name == folder:
                    titles[folder] = own["group"]
    return titles
