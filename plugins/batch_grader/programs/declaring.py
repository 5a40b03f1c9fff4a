"""The ways that the teacher declares: one in `batch.yaml`, and one for each student that `--ways` names."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Any

from batch import Message, UsageError, builtin_schema, did_you_mean, quote
from batch.engine import CONFIG_NAME, Session, check_encoding, portable
from batch_grader.assignment.assignment import Assignment
from batch_grader.programs.feeding import Outline
from batch_grader.programs.rules import Rules
from batch_grader.programs.ways import Way


def rules_by_student(
    session: Session, assignment: Assignment, common: Rules, names: Sequence[str], outlines: Collection[Outline]
) -> dict[str, Rules]:
    """For each name, the common rules with the way and the entry that are declared for it. Raises `UsageError`."""
    if common.command:
        return dict.fromkeys(names, replace(common, declared_way=common.command.way, is_only_way=True))
    rules = dict.fromkeys(names, replace(common, declared_way=course_way(assignment, outlines)))
    file = assignment.flags.ways
    schema = {"type": "object", "additionalProperties": builtin_schema("batch")["properties"]["way"]}
    for name, data in (session.read_yaml(file, schema) if file else {}).items():
        if name not in rules:
            message = Message("{name} is not the name of one student", name=quote(name))
            raise _error(portable(file), message, did_you_mean(name, names))
        rules[name] = replace(rules[name], entry=data.get("entry") or common.entry)
        if way := _checked(data, outlines, f"{portable(file)}, {name}"):
            rules[name] = replace(rules[name], declared_way=way, is_only_way=True)
    return rules


def course_way(assignment: Assignment, outlines: Collection[Outline]) -> Way | None:
    """The way in `batch.yaml`. Raises `UsageError`."""
    return _checked(assignment.config.get("way", {}), outlines, CONFIG_NAME)


def _checked(data: Mapping[str, Any], outlines: Collection[Outline], where: str) -> Way | None:
    """None if the data has no more than an entry, which does not say how a program is run."""
    for name in [*data.get("files", ()), *(data[key] for key in ("answer", "entry") if key in data)]:
        if _is_outside_the_folder(name):
            raise _error(where, Message("{path} is not a file inside the program's folder", path=quote(name)))
    if data.keys() <= {"entry"}:
        return None
    try:
        way = Way.of({key: value for key, value in data.items() if key != "entry"})
        _check_parts(way, outlines, where)
    except ValueError as error:
        hint = Message("write a brace that is meant as such twice")
        raise _error(where, Message("a brace in the way has no partner"), hint) from error
    try:
        check_encoding(way.encoding)
    except ValueError as error:
        raise _error(where, str(error)) from error
    return way


def _check_parts(way: Way, outlines: Collection[Outline], where: str) -> None:
    if any(way.parts - each.parts == {"file"} for each in outlines):
        message = Message("a puzzle's file holds its answer, so the way cannot give it to a program")
        raise _error(where, message, Message("use {part} in its place", part="{puzzle}"))
    parts = sorted({part for each in outlines for part in each.parts})
    if unknown := sorted(way.parts.difference(parts)):
        message = Message("no puzzle has the part {name}", name=quote(unknown[0]))
        raise _error(where, message, did_you_mean(unknown[0], parts))
    if not any(way.covers(each.parts) for each in outlines):
        raise _error(where, Message("no one puzzle has all the parts of the way"))
    keys = sorted({key for each in outlines for key in each.style_keys})
    if unknown := sorted(way.style.keys() - keys):
        hint = did_you_mean(unknown[0], keys) if keys else None
        raise _error(where, Message("no puzzle has the style {name}", name=quote(unknown[0])), hint)


def _is_outside_the_folder(name: str) -> bool:
    """The name is read as on Windows, which has the most spellings of a path. The assignment may be graded there."""
    path = PureWindowsPath(name)
    return bool(path.anchor) or ".." in path.parts or not path.parts or "\0" in name


def _error(where: str, message: str, hint: str | None = None) -> UsageError:
    return UsageError(Message.joined(": ", [where, message]), help=hint)
