"""`grade` and `judge`: from the puzzles and the students' work to a gradebook."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from batch import Diagnostic, Grade, Gradebook, Message, Option, Override, Roster, Student, UsageError
from batch.engine import Input, OutputFolder, Session, check_positive, extension, portable, shared_flags
from batch_grader.answers.sources import NoAnswer, SubmittedFile
from batch_grader.assignment import variants
from batch_grader.assignment.flags import GradeFlags
from batch_grader.assignment.scheme import Scheme, for_the_student
from batch_grader.classes.enrolment import ClassList, enrol
from batch_grader.classes.layout import Layout
from batch_grader.classes.matching import Matcher
from batch_grader.classes.roster import NAME_COLUMNS, check_unpaired, open_roster
from batch_grader.classes.senders import Downloads
from batch_grader.classes.students import Submission, find_students, notices_about, one_student, with_unique_names
from batch_grader.judging.files import judge_files, work_digests
from batch_grader.judging.grader import Grader
from batch_grader.judging.holds import hold
from batch_grader.judging.memory import Memory
from batch_grader.judging.programs import rules
from batch_grader.marks.earlier import keep_earlier
from batch_grader.marks.gradebook import grades_json, write_feedback
from batch_grader.marks.imports import with_course_grades
from batch_grader.marks.ledger import Ledger
from batch_grader.marks.overrides import over_the_maximum, overridden, read_overrides, with_staleness
from batch_grader.marks.similarity import similar_notices, similar_pairs
from batch_grader.marks.titles import titles_of


def percent(text: str) -> float:
    try:
        if 0 <= (number := float(text.removesuffix("%").replace(",", "."))) <= 100:
            return number
    except ValueError:
        pass
    raise ValueError(Message("it must be a number from 0 to 100"))


VARIANTS = Option(name="variants", type=bool, help=Message("each student's puzzles are in the folder of their name"))
CLASS_FLAGS = (
    Option(name="single", type=bool, help=Message("SUBMISSIONS is one student's work")),
    Option(name="roster", type=str, metavar="FILE", help=Message("the class list: one name a line, a CSV or an .xlsx")),
    NAME_COLUMNS,
    Option(
        name="student_depth",
        type=int,
        metavar="N",
        check=check_positive,
        help=Message("how many folders down the students are: 2 under study groups (default: find out)"),
    ),
    VARIANTS,
)
PROGRAM_FLAGS = rules.FLAGS
MARK_FLAGS = (
    Option(
        name="overrides",
        type=str,
        metavar="FILE",
        help=Message("your own scores: a CSV of student, puzzle, score, mark, comment"),
    ),
    Option(name="replace_grades", type=bool, help=Message("write over grades that were given in the course system")),
    Option(
        name="fail_under",
        type=str,
        metavar="PERCENT",
        check=percent,
        help=Message("the pass mark (default: 100 with --single, else 0)"),
    ),
)
FLAGS = (
    *CLASS_FLAGS,
    *PROGRAM_FLAGS,
    *MARK_FLAGS,
    *shared_flags("out", "report", "jobs", "executor", "no_config", "resume"),
)

_OUR_FOLDERS = ("feedback", "outputs", "hidden-outputs", "programs", "earlier")


def grade(session: Session, puzzles: str, submissions: str) -> Gradebook:
    _check_flags(session, submissions)
    flags = session.flags_of(GradeFlags)
    if flags.runs_programs:
        rules.add_workers(session)
    inputs = rules.find_puzzles(session, puzzles) if flags.runs_programs else session.find([puzzles])
    scheme = Scheme.of(session.settings.config)
    if flags.single:
        scheme = replace(scheme, by_hand={})
    grader = _grader(session, inputs, scheme)
    if not grader.puzzles:
        raise session.no_puzzles([puzzles])
    paths = list(grader.puzzles)
    names = sorted({_name(session, path) for path in paths})
    roster, about_roster = _roster(session, paths)
    options = session.options | {"variants": flags.variants}
    book = Gradebook(
        puzzles=[*names, *scheme.by_hand], students=[], options=options, single=flags.single, roster=roster
    )
    session.with_each_reporter(lambda reporter: reporter.check and reporter.check(book))
    works, strays = _find_works(session, puzzles, submissions, Matcher(names, session.registry.extensions()), roster)
    grader.assigned = variants.assign(works, paths) if flags.variants else [{p: p for p in paths}] * len(works)
    overrides, about_overrides = _overrides(grader, works, scheme)
    notices = [*about_roster, *strays, *notices_about(works), *scheme.check(names), *about_overrides]
    with session.open_output("grade", inputs) as folder:
        ledger = Ledger.read(folder)
        if flags.overrides:
            overrides = with_staleness(overrides, ledger, _work_digest(grader, works))
        programs, remarks = _judge(grader, works, folder, scheme, [puzzles, submissions])
        titles = titles_of(session.registry, scheme, names)
        students = [
            replace(each, titles=titles, **programs.get(number, {}))
            for number, each in enumerate(_students(grader, works, scheme, overrides))
        ]
        decided = {student.name for student in students if student.is_decided}
        remarks = [each for each in remarks if each.code != "solves-nothing" or not decided.issuperset(each.students)]
        notices += [each for student in students for each in over_the_maximum(student)]
        similar = similar_pairs(students, [work.team for work in works])
        notices += similar_notices(similar)
        book = replace(book, students=students, overrides=overrides, similar=similar, notices=notices)
        if any(course.reporter in session.reporters for course in session.registry.courses):
            book = with_course_grades(book, ledger, replace_grades=flags.replace_grades)
        book = replace(book, notices=[*book.notices, *keep_earlier(folder, book)])
        ledger.save(folder)
        return _publish(grader, book, remarks, scheme, folder)


def judge_one(session: Session, puzzle: str, answer: SubmittedFile | NoAnswer) -> Grade:
    """The grade of one answer, for a contest system."""
    if not os.path.isfile(puzzle):
        raise UsageError(Message("there is no file {file}", file=portable(puzzle)))
    input = Input.of(puzzle, session.options)
    if not session.registry.claimants(extension(puzzle)):
        input = input._replace(suffix=".in")  # whatever the judge system calls it, its content decides
    grader = Grader(session, [input])
    if not grader.puzzles:
        raise session.no_puzzles([puzzle])
    grader.judge([(0, input.path, answer)], 1)
    grader.settle()
    return grader.grade(0, input.path)


def _check_flags(session: Session, submissions: str) -> None:
    flags = session.flags_of(GradeFlags)
    rules.check_flags(session)
    if not os.path.exists(submissions):
        raise UsageError(Message("there is no file or folder {path}", path=portable(submissions)))
    if flags.single and flags.roster:
        raise UsageError(Message("--roster is for a class, not for --single"))
    if flags.name_columns and not flags.roster:
        raise UsageError(Message("--name-columns needs --roster"))
    if flags.single and flags.student_depth:
        raise UsageError(Message("--student-depth is for a class, not for --single"))
    session.choose_reporters("grade", always=["csv"])
    for reporter in session.reporters:
        if reporter.single_only and not flags.single:
            message = Message("the report {name} is about one student", name=reporter.name)
            raise UsageError(message, help=Message("add --single"))


def _roster(session: Session, paths: Sequence[str]) -> tuple[Roster, Sequence[Diagnostic]]:
    flags = session.flags_of(GradeFlags)
    if flags.roster:
        return open_roster(session, flags.roster, flags.name_columns)
    return variants.as_roster(paths) if flags.variants else Roster(), ()


def _find_works(
    session: Session, puzzles: str, path: str, matcher: Matcher, roster: Roster
) -> tuple[list[Submission], list[Diagnostic]]:
    """Each student's work, and notices of the files that are nobody's."""
    flags, out = session.flags_of(GradeFlags), session.flags.out
    ours = {os.path.abspath(os.path.join(out, name)) for name in _OUR_FOLDERS if out}
    if flags.single:
        return with_unique_names([one_student(path, ours, matcher)]), []
    ours |= {os.path.abspath(each) for each in (out, puzzles) if each}
    listed, programs = ClassList(roster), flags.runs_programs
    layout = Layout(matcher, Downloads(session.registry, listed.support), listed, programs)
    works, strays = find_students(path, ours, layout, flags.student_depth)
    if roster.people:
        works = enrol(works, listed)
        if not any(work.uploads and work.row is not None for work in works):
            check_unpaired(roster)
    return with_unique_names(works), strays


def _grader(session: Session, inputs: Sequence[Input], scheme: Scheme) -> Grader:
    try:
        return Grader(session, inputs)
    except UsageError as error:
        if _student_may_look(session, scheme) and error.report:
            hint = Message("the details could give a hidden puzzle away: see them with `batch run`")
            raise UsageError(str(error), help=hint) from None
        raise


def _student_may_look(session: Session, scheme: Scheme) -> bool:
    """Whether something is hidden, and the terminal and the output folder may be those of a student's own CI job."""
    return session.flags_of(GradeFlags).single and scheme.has_hidden


def _name(session: Session, path: str) -> str:
    return variants.name_of(path) if session.flags_of(GradeFlags).variants else path


def _overrides(grader: Grader, works: Sequence[Submission], scheme: Scheme) -> tuple[list[Override], list[Diagnostic]]:
    file, encoding = grader.session.flags_of(GradeFlags).overrides, grader.session.settings.options["encoding"]
    if not file:
        return [], []
    return read_overrides(file, encoding, works, [[*puzzles, *scheme.by_hand] for puzzles in grader.assigned])


def _work_digest(grader: Grader, works: Sequence[Submission]) -> Callable[[str, str], str]:
    """By a student's name and a part of the assignment. A program answers all the puzzles at once."""
    flags, numbers = grader.session.flags_of(GradeFlags), {work.name: number for number, work in enumerate(works)}

    @cache
    def digests(number: int) -> Callable[[str], str]:
        answered = [] if flags.runs_programs else list(grader.assigned[number])
        return work_digests(grader, works[number], answered)

    return lambda student, part: digests(numbers[student])(part)


def _judge(
    grader: Grader, works: Sequence[Submission], folder: OutputFolder, scheme: Scheme, paths: Sequence[str]
) -> tuple[Mapping[int, Mapping[str, Any]], list[Diagnostic]]:
    """The fields that each `Student` gains from their program, and the notices for the teacher."""
    session = grader.session
    grader.memory = Memory(None if _student_may_look(session, scheme) else folder, resume=session.flags.resume)
    if session.flags_of(GradeFlags).runs_programs:
        from batch_grader.judging.programs.judging import judge_programs  # other gradings need not wait for its imports

        return judge_programs(grader, works, folder, paths, lambda path: scheme.hides(_name(session, path)))
    judge_files(grader, works)
    grader.settle()
    hold(grader, works)
    return {}, []


def _students(
    grader: Grader, works: Sequence[Submission], scheme: Scheme, overrides: Sequence[Override]
) -> Iterator[Student]:
    rows: dict[str, dict[str, Override]] = {work.name: {} for work in works}
    for row in overrides:
        rows[row.student][row.puzzle] = row
    for number, work in enumerate(works):
        grades = [grader.grade(number, path, name) for name, path in grader.assigned[number].items()]
        grades = scheme.weigh(grades or variants.ungraded(work.name, grader.puzzles))
        grades += scheme.unmarked_parts(has_sent_work=any(not upload.is_folder for upload in work.uploads))
        student = Student(
            name=work.name, id=work.id, late=work.late, study_group=work.study_group, row=work.row, answers=grades
        )
        yield scheme.marked(scheme.penalised(overridden(student, rows[work.name])))


def _publish(
    grader: Grader, book: Gradebook, remarks: Sequence[Diagnostic], scheme: Scheme, folder: OutputFolder
) -> Gradebook:
    """Only a class's `grades.json`, the teacher's own reports and their terminal have the details of hidden puzzles.

    `remarks` are the notices about the programs' runs.
    """
    session, about_puzzles = grader.session, list(grader.notices())
    every = [*(notice for _, notice in about_puzzles), *book.notices, *remarks]
    shown = [notice for path, notice in about_puzzles if not scheme.hides(_name(session, path))]
    shown += [*book.notices, *filter(scheme.may_show, remarks)]
    students = [for_the_student(student) for student in book.students]
    public = replace(book, students=students, similar=(), notices=[each.localised() for each in shown])
    book = public if book.single else replace(book, notices=[each.localised() for each in every])
    write_feedback(public, folder)
    folder.write("grades.json", grades_json(book))
    session.with_each_reporter(lambda each: each.grade and each.grade(book if each.for_teacher else public, folder))
    folder.tidy()
    return book
