"""`--variants`: a student gets the puzzles in the folder of their name, and those that lie beside the folders."""

from collections.abc import Iterable, Mapping, Sequence

from batch import Diagnostic, Grade, Message, Person, Roster, UsageError, quote
from batch_grader.assignment.puzzles import Puzzle
from batch_grader.assignment.scheme import held
from batch_grader.classes.enrolment import ClassList, find_owners
from batch_grader.classes.senders import Work
from batch_grader.file_names import file_name


def name_of(path: str) -> str:
    """A puzzle's name, which is its path inside the student's folder."""
    return path.split("/", 1)[-1]


def folders_among(paths: Iterable[str]) -> list[str]:
    if not (folders := sorted({path.partition("/")[0] for path in paths if "/" in path})):
        hint = Message("`puzzle-batch make --roster` makes such folders")
        raise UsageError(Message("--variants needs a folder of puzzles for each student"), help=hint)
    return folders


def as_roster(paths: Sequence[str]) -> Roster:
    """Where there is no roster, the folders say who should have sent something."""
    return Roster((), (Person(_owner(folder)) for folder in folders_among(paths)))


def assign(students: Sequence[str], paths: Sequence[str]) -> list[dict[str, str]]:
    """For each student, the path of each of their puzzles by its name. A student with no folder gets none."""
    own, by_folder = _own_folders(students, set(folders_among(paths))), puzzles_by_folder(paths)
    return [by_folder[own[student]] if student in own else {} for student in students]


def puzzles_by_folder(paths: Sequence[str]) -> dict[str, dict[str, str]]:
    """For each student's folder, the path of each puzzle by its name. All share the puzzles beside the folders."""
    shared = {path: path for path in paths if "/" not in path}
    own: dict[str, dict[str, str]] = {folder: {} for folder in folders_among(paths)}
    for path in paths:
        if "/" in path:
            own[path.partition("/")[0]][name_of(path)] = path
    return {folder: dict(sorted((shared | puzzles).items())) for folder, puzzles in own.items()}


def _own_folders(students: Sequence[str], folders: set[str]) -> dict[str, str]:
    """Each student's folder: the one that was made for their name, or else one that a roster would pair with it."""
    own = {student: folder for student in students for folder in _folder_names(student) if folder in folders}
    by_owner = {_owner(folder): folder for folder in sorted(folders - {*own.values()})}
    own |= {student: by_owner[student] for student in students if student not in own and student in by_owner}
    others = [Work(student) for student in students if student not in own]
    owners, _ = find_owners(others, ClassList(Roster((), map(Person, sorted(folders - {*own.values()})))))
    return own | {others[number].name: folder.name for folder, (number,) in owners.items()}


def ungraded(student: str, puzzles: Mapping[str, Puzzle]) -> list[Grade]:
    """The grades of a student who has no folder. They are held, never zero, and as many as the first folder has."""
    message = Message("there is no folder of puzzles for {name}", name=quote(student))
    why = Diagnostic(code="no-variant", message=message, help=Message("give one of the folders this student's name"))
    folder = folders_among(puzzles)[0]
    return [
        held(Grade(puzzle=name_of(path), verdict="missing", score=0, max_score=puzzle.points), why)
        for path, puzzle in puzzles.items()
        if "/" not in path or path.startswith(f"{folder}/")
    ]


def _owner(folder: str) -> str:
    """The name that a folder was made for, as far as it shows. A last full stop, as after an initial, is put back."""
    stem = folder.partition("~")[0]
    dotted = stem.removesuffix("_") + "."
    return dotted if folder in _folder_names(dotted) else stem


def _folder_names(name: str) -> tuple[str, ...]:
    return name, file_name(name), file_name(name, has_case_twin=True)
