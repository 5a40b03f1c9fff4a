"""How a score is put into words, and when it may be handed to another system."""

from collections.abc import Iterator

from batch import Grade, Gradebook, Message, Student, localise, printable

# After any of these notices, a student who seems to have sent nothing may be the author of somebody else's work.
_DOUBTS = {"not-on-roster", "unclear-name", "unclear-folders", "other-name", "stray-file", "no-files"}


def has_no_work(student: Student) -> bool:
    untouched = (grade.verdict == "missing" and grade.override is None for grade in student.answers)
    return student.override is None and all(untouched)


def is_class_in_doubt(book: Gradebook) -> bool:
    return any(notice.code in _DOUBTS for notice in book.notices)


def scaled(student: Student, maximum: float) -> float:
    """The score out of another maximum, to the two decimals that the course systems keep."""
    return round(student.score * maximum / student.max_score, 2) if student.max_score else 0


def total_lines(student: Student) -> Iterator[str]:
    """The total, and why it is not the sum of the grades, if it is not."""
    yield localise(_out_of(student.score, student.max_score))
    if student.override is not None:
        yield _by_teacher(student.override)
    elif student.late and (penalty := round(sum(grade.score or 0 for grade in student.answers) - student.score, 6)):
        yield localise(Message("The work was late: {points:g} taken off.", points=penalty))
    if student.mark and student.is_decided:
        yield localise(Message("Mark: {mark}", mark=printable(student.mark)))


def remarks(grade: Grade) -> Iterator[str]:
    """What the grade's own text does not say about its score."""
    if grade.override is not None:
        yield _by_teacher(grade.override)
    elif grade.score is None:
        yield localise(Message("Not graded, through no fault of yours: tell your teacher."))
    elif grade.hidden and grade.verdict != "correct":
        yield localise(Message("This puzzle is hidden, so there are no details."))


def example_lines(student: Student) -> Iterator[str]:
    """The small puzzle that `--explain` found, for the systems whose students see no file of feedback."""
    if not student.example:
        return
    parts = {
        Message("A small puzzle that your program fails:"): student.example.puzzle,
        Message("Your program printed:"): student.example.output,
        Message("A right answer:"): student.example.solution,
    }
    for heading, text in parts.items():
        yield from ("", localise(heading), *(f"    {printable(line)}" for line in text.splitlines()))


def score_of(grade: Grade) -> str:
    return "" if grade.score is None else localise(_out_of(grade.score, grade.max_score))


def _out_of(score: float, most: float) -> Message:
    return Message("{score:g} of {most:g}", score=score, most=most)


def _by_teacher(comment: str) -> str:
    return f"{localise(Message('The teacher set this score.'))} {printable(comment)}".rstrip()
