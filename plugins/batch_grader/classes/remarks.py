"""Finds the lines of a roster that are remarks and not people: totals, dates and signatures."""

import re
from collections.abc import Mapping, Sequence

from batch import Person

# As in `Total`, `Teacher: …` and `Signed ______`.
_LABEL = re.compile(r"(?i)^((grand )?totals?|average|итого?|всего|среднее)\b|[:=]|___")


def remarks_among(people: Sequence[Person], rows: Mapping[int, Sequence[str]]) -> set[Person]:
    """`rows` are the roster's, by their lines. If most of the names have a number, a number makes no remark."""
    counts = {person for person in people if _is_count_or_date(person.name)}
    labels = {person for person in people if _LABEL.search(person.name)}
    remarks = labels | (counts if len(counts - labels) <= len({*people} - labels) / 2 else set())
    if len(remarks) == len(people):
        return set()
    return remarks | _below_the_table([person for person in people if person not in remarks], rows)


def _is_count_or_date(name: str) -> bool:
    """As in `25 students` and `Printed 01.09.2025`. `Student 2` is a name, and so are two capitalised words."""
    if re.fullmatch(r"[^\W\d]+ \d+", name):
        return False
    words = name.replace(",", " ").split()
    has_number = any(re.fullmatch(r"[\d./-]*\d[\d./-]*", word) for word in words)
    return has_number and any(map(str.isalpha, name)) and sum(word[0].isupper() for word in words) < 2


def _below_the_table(people: Sequence[Person], rows: Mapping[int, Sequence[str]]) -> set[Person]:
    """Under a table of several columns, the lines that follow an empty one and have a single cell each."""
    lines = list(rows)
    placed = [(lines[person.row], person) for person in people if person.row is not None and person.row < len(lines)]
    in_table = [n for n, (line, _) in enumerate(placed) if sum(bool(cell.strip()) for cell in rows[line]) > 1]
    if not in_table or len(in_table) <= in_table[-1]:  # some in the table have a single cell too
        return set()
    below = placed[len(in_table) :]
    gap = next((n for n, (line, _) in enumerate(below) if line - 1 not in rows), len(below))
    return {person for _, person in below[gap:] if not _is_like_a_name(person.name)}


def _is_like_a_name(text: str) -> bool:
    return sum(word[0].isupper() for word in text.split()) * 2 > len(text.split()) > 1
