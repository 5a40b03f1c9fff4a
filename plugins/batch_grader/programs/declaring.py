"""The ways that the teacher declares: one in `batch.yaml`, and one for each student that `--ways` names."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

from batch import Message, UsageError, builtin_schema, did_you_mean, quote
from batch.engine import CONFIG_NAME, Session, check_encoding, portable
from batch_grader.assignment.assignment import Assignment
from batch_grader.programs.feeding import Outline
from batch_grader.programs.ways import Way


class Declared(NamedTuple):
    """What the teacher has said of one student's program. A way from `--ways` is the only one that is tried."""

    way: Way | None = None
    is_only: bool = False
    entry: str | None = None


def declared_ways(
    session: Session, assignment: Assignment, names: Sequence[str], outlines: Collection[Outline]
) -> dict[str, Declared]:
    """By the students' names. Raises `UsageError`."""
    common, file, own = course_way(assignment, outlines), assignment.flags.ways, {}
    if file:
        schema = {"type": "object", "additionalProperties": builtin_schema("batch")["properties"]["way"]}
        own = session.read_yaml(file, schema)
    for name in own.keys() - names:
        message = Message("{name} is not the name of one student", name=quote(name))
        raise UsageError(Message.joined(": ", [portable(file), message]), help=did_you_mean(name, names))
    declared = dict.fromkeys(names, Declared(common))
    for name, data in own.items():
        way = _checked(data, outlines, f"{portable(file)}, {name}")
        declared[name] = Declared(way or common, is_only=way is not None, entry=data.get("entry"))
    return declared


def course_way(assignment: Assignment, outlines: Collection[Outline]) -> Way | None:
    """The way in `batch.yaml`. Raises `UsageError`."""
    return _checked(assignment.config.get("way", {}), outlines, CONFIG_NAME)


def _checked(data: Mapping[str, Any], outlines: Collection[Outline], where: str) -> Way | None:
    """A way with no more than an entry does not say how a program is run."""
    for name in filter(_leaves, [*data.get("files", ()), *(data[key] for key in ("answer", "entry") if key in data)]):
        raise _refusal(where, Message("{path} is not a file inside the program's folder", path=quote(name)), None)
    if data.keys() <= {"entry"}:
        return None
    try:
        way = Way.of({key: value for key, value in data.items() if key != "entry"})
        _check_parts(way, outlines, where)
    except ValueError as error:
        hint = Message("write a brace that is meant as such twice")
        raise _refusal(where, Message("a brace in the way has no partner"), hint) from error
    try:
        check_encoding(way.encoding)
    except ValueError as error:
        raise _refusal(where, str(error), None) from error
    return way


def _check_parts(way: Way, outlines: Collection[Outline], where: str) -> None:
    if "file" in way.parts and any(way.parts - each.parts == {"file"} for each in outlines):
        message = Message("a puzzle's file holds its answer, so the way cannot give it to a program")
        raise _refusal(where, message, Message("use {part} in its place", part="{puzzle}"))
    known = {part for each in outlines for part in each.parts}
    for part in sorted(way.parts - known):
        raise _refusal(
            where, Message("no puzzle has the part {name}", name=quote(part)), did_you_mean(part, sorted(known))
        )
    if not any(way.covers(each.parts) for each in outlines):
        raise _refusal(where, Message("no one puzzle has all the parts of the way"), None)
    keys = sorted({key for each in outlines for key in each.style_keys})
    for key in sorted(way.style.keys() - keys):
        hint = did_you_mean(key, keys) if keys else None
        raise _refusal(where, Message("no puzzle has the style {name}", name=quote(key)), hint)


def _leaves(name: str) -> bool:
    """Windows has the most spellings of a path, and the same folder may be graded there."""
    path = PureWindowsPath(name)
    return bool(path.anchor) or ".." in path.parts or not path.parts or "\0" in name


def _refusal(where: str, message: str, hint: str | None) -> UsageError:
    return UsageError(Message.joined(": ", [where, message]), help=hint)
