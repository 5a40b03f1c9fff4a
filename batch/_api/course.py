"""What a course system says of a class: the names in its download, and the people on its roster."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Sender(NamedTuple):
    """Who sent a file or a folder of a download, as its name has it. `file` is what the student called it.

    With `needs_name`, the id may be something else, such as a team's, so it counts only if the name agrees too.
    `sure` is False if a student could have named the file like this by chance. With `anonymous`, the name is a
    placeholder, and tells nothing of who they are.
    """

    name: str
    id: str | None = None
    file: str = ""
    late: bool = False
    needs_name: bool = False
    sure: bool = True
    anonymous: bool = False


class Person(NamedTuple):
    """Somebody on a roster. `row` is their place among its rows, from 0, and `aliases` are cells that may be a name.

    The first of the `ids` is the course system's own. A folder may have a `login` or a `team` behind some prefix.
    `grade` is what the system has for them now, out of `maximum`, and a `locked` one cannot be changed.
    `may_have_sent` says that they may have sent work that the download lacks. A system sets it if in any doubt.
    """

    name: str
    row: int | None = None
    ids: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    study_group: str | None = None
    team: str | None = None
    login: str | None = None
    late: bool = False
    grade: float | str | None = None
    maximum: float | None = None
    allows_bonus: bool = True
    locked: bool = False
    may_have_sent: bool = False


class Roster:
    """A class list: its `rows` of cells from the header on, and its `people`. `course` is the system that read it."""

    def __init__(self, rows: Iterable[Sequence[str]] = (), people: Iterable[Person] = ()) -> None:
        self.rows = list(rows)
        self.people = list(people)
        self.course: str | None = None
