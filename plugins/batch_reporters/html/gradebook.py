"""The data of a class's page, or of one student's."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace

from batch import Grade, Gradebook, Message, Picture, Student, localise, printable
from batch_reporters.html.document import Block, Parts, lines, reason, to_json
from batch_reporters.html.source import highlighted

_LONGEST_TITLE = 60  # in the name of a file
_HOLDS = {"by-hand": "byHand", "stale-override": "stale"}
# In English they are the codes themselves.
_HOW_IT_RAN: Mapping[str, str] = {
    "stdin": Message("stdin"),
    "dialog": Message("dialog"),
    "name": Message("name"),
    "argument": Message("argument"),
    "files": Message("files"),
    "plain": Message("built without optimisation"),
}


def blocks(book: Gradebook) -> Iterator[Block]:
    if book.single:  # the page goes to the student, and these are for the teacher alone
        book = replace(book, notices=(), overrides=())
    parts, rows = Parts(), []
    puzzles = list(dict.fromkeys([*book.puzzles, *(grade.puzzle for each in book.students for grade in each.answers)]))
    # An answer that is missing has no picture, but its puzzle is the one that the others answered.
    common = {} if book.options.get("variants") else _puzzle_pictures(book)
    for number, student in enumerate(book.students):
        by_puzzle = {grade.puzzle: grade for grade in student.answers}
        grades = [by_puzzle.get(puzzle) for puzzle in puzzles]
        rows.append(_row(student, grades, book.by_hand))
        answers = [grade and _answer(grade, _picture(grade, common, book.single), parts) for grade in grades]
        yield f"work{number}", to_json({"answers": answers, **_program(student)})
        if student.sources and not book.single:
            yield (
                f"sources{number}",
                to_json([(name, highlighted(name, text)) for name, text in student.sources.items()]),
            )
        yield from parts.new_blocks()
    for number, pair in enumerate(book.similar):
        yield f"passages{number}", to_json([list(map(vars, both)) for both in pair.passages])
    report = {
        "title": localise(_title(book)),
        "summaries": _summaries(book, len(puzzles)),
        "notices": [vars(notice.localised()) for notice in book.notices],
        "single": book.single and len(rows) == 1,
        "puzzles": list(map(printable, puzzles)),
        "students": rows,
        "similar": [
            {"students": pair.students, "similarity": pair.similarity, "isCopy": pair.is_copy} for pair in book.similar
        ],
        "overrides": list(map(asdict, book.overrides)),
        "assignment": book.title,
        "file": "-".join([*re.findall(r"\w+", book.title[:_LONGEST_TITLE]), "overrides.csv"]),
        "byHand": list(map(printable, book.by_hand)),
        "latePenalty": book.late_penalty,
        "delimiter": book.options.get("csv_delimiter", ","),
    }
    yield "class", to_json(report | {"stamp": hashlib.sha256(ascii(report).encode()).hexdigest()})


def _row(student: Student, grades: Sequence[Grade | None], by_hand: Sequence[str]) -> Mapping[str, object]:
    earned = sum(grade.score or 0 for grade in student.answers)
    held = [grade for grade in student.answers if grade.score is None and _hold(grade) == "held"]
    tests = [grade for grade in student.answers if grade.puzzle not in by_hand]
    told = (f"{each.code} {localise(each.message)}" for grade in student.answers for each in grade.diagnostics)
    scored: list[Student | Grade] = [student, *student.answers]
    comments = (text for each in scored for text in (each.override, each.comment) if text)
    return {
        "name": printable(student.name),
        "id": printable(student.id or ""),
        "studyGroup": printable(student.study_group or ""),
        "late": student.late,
        "lost": round(earned - student.score, 6) if student.late and student.override is None else 0,
        "score": student.score,
        "most": student.max_score,
        "mark": student.mark,
        "isDecided": student.is_decided,
        "groups": list(_groups(student)),
        "override": student.override,
        "comment": student.comment,
        "program": ", ".join(_how_it_ran(student.program or {})),
        "reason": Counter(map(reason, held)).most_common(1)[0][0] if held else "",
        "whyHeld": localise(_why_held(student, held, tests)) if held else "",
        "keywords": " ".join(dict.fromkeys([*told, *comments])),
        "work": student.work,
        "grades": [each and (each.verdict, each.score, each.max_score, each.override, _hold(each)) for each in grades],
    }


def _how_it_ran(program: Mapping[str, object]) -> Iterator[str]:
    for key, value in program.items():
        if value and isinstance(value, str):
            yield localise(_HOW_IT_RAN.get(value, value)) if key in ("io", "build") else printable(value)


def _why_held(student: Student, held: Sequence[Grade], tests: Sequence[Grade]) -> str:
    """An answer's own error says what went wrong, and not why that is no zero."""
    if student.program and all(grade.verdict != "correct" for grade in tests):
        return Message(
            "The program is right on no test. That is no zero yet, since the cause may lie in how it was built, run or"
            " compared."
        )
    if len(held) == len(tests):
        return Message("Nothing in the work could be judged. That is no zero yet, since it may have been misread.")
    return Message(
        "Answers that could not be judged for certain: {held} of {all}. The cause may not be the student's.",
        held=len(held),
        all=len(tests),
    )


def _groups(student: Student) -> Iterator[tuple[str, float | None, float]]:
    """A group has no score while one of its answers has none."""
    for name, score in student.groups.items():
        grades = [grade for grade in student.answers if grade.group == name]
        yield name, None if any(each.score is None for each in grades) else score, sum(g.max_score for g in grades)


def _hold(grade: Grade) -> str:
    """Why the answer is the teacher's to decide, if it is."""
    if grade.verdict != "fault":
        return ""
    return next((_HOLDS[each.code] for each in grade.diagnostics if each.code in _HOLDS), "held")


def _answer(grade: Grade, picture: Picture | None, parts: Parts) -> Mapping[str, object]:
    answer = {
        "hidden": grade.hidden,
        "reason": reason(grade),
        "comment": grade.comment,
        "text": grade.text.strip("\n"),
        "given": grade.given and parts.name(to_json(lines(grade.given))),
        "written": lines(grade.written),
        "file": grade.answer and printable(grade.answer),
        "seconds": grade.seconds,
        "picture": parts.picture(picture),
    }
    return {key: value for key, value in answer.items() if value}


def _program(student: Student) -> Mapping[str, object]:
    way = (student.program or {}).get("way", {})
    return {
        "example": student.example and {key: lines(text) for key, text in vars(student.example).items()},
        "way": lines("\n".join(f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in way.items())),
        "command": printable(student.try_command),
    }


def _puzzle_pictures(book: Gradebook) -> Mapping[str, Picture]:
    grades = (grade for student in book.students for grade in student.answers)
    puzzles = {grade.puzzle: grade.picture.puzzle for grade in grades if grade.picture and grade.picture.puzzle}
    return {name: Picture(columns=puzzle.columns, tiles=(), puzzle=puzzle) for name, puzzle in puzzles.items()}


def _picture(grade: Grade, common: Mapping[str, Picture], for_student: bool) -> Picture | None:
    picture = grade.picture or common.get(grade.puzzle)
    if for_student and picture and picture.puzzle and picture.puzzle.frames:
        return replace(picture, puzzle=None)  # played to its end, such a puzzle shows the answer
    return picture


def _title(book: Gradebook) -> str:
    if book.single and len(book.students) == 1:
        return printable(book.students[0].name)
    return Message.counted("Grades of {count:,} student", "Grades of {count:,} students", len(book.students))


def _summaries(book: Gradebook, puzzles: int) -> Mapping[str, Sequence[tuple[str, str]]]:
    """The summary of each study group. The whole class has an empty name."""
    summaries = {}
    for group in dict.fromkeys(["", *(student.study_group or "" for student in book.students)]):
        students = [student for student in book.students if not group or student.study_group == group]
        summary = [("quiet", printable(group))] * bool(group) + list(_summary(students, puzzles))
        summaries[printable(group)] = [(tone, localise(text)) for tone, text in summary]
    return summaries


def _summary(students: Sequence[Student], puzzles: int) -> Iterator[tuple[str, str]]:
    yield "quiet", Message.counted("{count:,} puzzle", "{count:,} puzzles", puzzles)
    if shares := [
        student.score / student.max_score for student in students if student.max_score and student.is_decided
    ]:
        yield "quiet", Message("{share:.0%} of the points on average", share=sum(shares) / len(shares))
    if held := sum(not student.is_decided for student in students):
        yield (
            "fault",
            Message.counted("{count:,} student has no total yet", "{count:,} students have no total yet", held),
        )
