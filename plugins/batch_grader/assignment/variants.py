"""`--variants`: each student has the puzzles in the folder of their name, and those that lie beside the folders."""

from collections.abc import Iterable, Mapping, Sequence

from batch import Diagnostic, Grade, Message, Person, Roster, UsageError, quote
from batch_grader.assignment.puzzles import Puzzle
from batch_grader.assignment.scheme import held
from batch_grader.classes.enrolment import ClassList, enrol
from batch_grader.classes.students import Submission
from batch_grader.file_names import file_name


def name_of(path: str) -> str:
    """A puzzle's name, which is its path inside the student's folder."""
    return path.split("/", 1)[-1]


def folders_among(paths: Iterable[str]) -> list[str]:
    if not (folders := sorted({path.partition("/")[0] for path in paths if "/" in path})):
        hint = Message("`batch make --roster` makes such folders")
        raise UsageError(Message("--variants needs a folder of puzzles for each student"), help=hint)
    return folders


def as_roster(paths: Sequence[str]) -> Roster:
    """Where there is no roster, the folders say who should have sent something."""
    return Roster((), (Person(_owner(folder)) for folder in folders_among(paths)))


def assign(works: Sequence[Submission], paths: Sequence[str]) -> list[dict[str, str]]:
    """For each student, the path of each of their puzzles by its name. It is empty for one with no folder."""
    folders = set(folders_among(paths))
    own = {n: spelt for n, work in enumerate(works) for spelt in _spellings(work.name) if spelt in folders}
    unclaimed = {_owner(folder): folder for folder in sorted(folders - {*own.values()})}
    own |= {n: unclaimed[work.name] for n, work in enumerate(works) if n not in own and work.name in unclaimed}
    others = [Submission(work.name, folders=[str(n)]) for n, work in enumerate(works) if n not in own]
    free = folders - {*own.values()}
    if others and free:  # their names may differ as they do between a roster and a download
        matched = enrol(others, ClassList(Roster((), map(Person, sorted(free)))))
        own |= {int(each.folders[0]): each.name for each in matched if each.folders and each.name in free}
    by_folder: dict[str, dict[str, str]] = {folder: {} for folder in ("", *folders)}
    for path in paths:
        by_folder[path.partition("/")[0] if "/" in path else ""][name_of(path)] = path
    return [dict(sorted((by_folder[""] | by_folder[own[n]]).items())) if n in own else {} for n in range(len(works))]


def ungraded(student: str, puzzles: Mapping[str, Puzzle]) -> list[Grade]:
    """The grades of a student who has no folder: as many faults as another has puzzles, and never a zero."""
    message = Message("there is no folder of puzzles for {name}", name=quote(student))
    why = Diagnostic(code="no-variant", message=message, help=Message("give one of the folders this student's name"))
    folder = folders_among(puzzles)[0]
    return [
        held(Grade(puzzle=name_of(path), verdict="missing", score=0, max_score=puzzle.points), why)
        for path, puzzle in puzzles.items()
        if "/" not in path or path.startswith(f"{folder}/")
    ]


def _owner(folder: str) -> str:
    """The name that a folder was made for, as far as it shows. A full stop after an initial is the usual loss."""
    stem = folder.partition("~")[0]
    dotted = stem.removesuffix("_") + "."
    return dotted if folder in _spellings(dotted) else stem


def _spellings(name: str) -> tuple[str, ...]:
    return name, file_name(name), file_name(name, has_twin=True)
