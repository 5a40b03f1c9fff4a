"""Pairs each test's input with its right answer, by their names. A file that lacks its partner is an error."""

import os
import re
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from batch import Malformed, Message, Source, quote

KIND = "test"

# The names of an input and of its answer.
_USUAL_NAMES = [("*.in", "*.ans"), ("*.in", "*.out")]


class Half(NamedTuple):
    """One file of a test. `partners` are the names that the other may have, from this one's folder."""

    is_input: bool
    partners: list[str]


def check_names(names: Mapping[str, str]) -> None:
    if names.keys() != {"input", "answer"} or any(name.count("*") != 1 for name in names.values()):
        raise ValueError(Message("give `input` and `answer`, each a file name with one *"))
    if names["input"].lower() == names["answer"].lower():
        raise ValueError(Message("`input` and `answer` must differ"))


def picks(path: Path, options: Mapping[str, Any]) -> bool:
    """Whether to read a file: each input, and each answer that has no input, so that `read` can complain of it.

    The disk is asked, since an input that `exclude` leaves out takes its answer with it.
    """
    half = _half(path, options)
    if half is None:
        return False
    return half.is_input or not any(os.path.isfile(path.parent / name) for name in half.partners)


def sniff(source: Source) -> bool | None:
    half = _half(source.path, source.options)
    if half is None:
        return False
    return True if half.is_input and _partner(source, half) else None


def read(source: Source) -> dict[str, object]:
    half = _half(source.path, source.options)
    assert half, "`sniff` declines any other file"
    if half.is_input and (answer := _partner(source, half)):
        return {"kind": KIND, "answer": answer}
    names = {"file": quote(source.path.name), "partner": quote(half.partners[0])}
    if half.is_input:
        message = Message("the input {file} has no right answer, such as {partner}", **names)
    else:
        message = Message("{file} is a right answer, and is no test without an input such as {partner}", **names)
    hint = Message("add that file, describe other names with `test_names`, or list this file under `exclude`")
    raise Malformed(message, code="unpaired-test", help=hint)


def _partner(source: Source, half: Half) -> str | None:
    for name in half.partners:
        try:
            source.file(name)
        except Malformed as error:
            # A file that is too large is still the partner. That error comes again when the test is parsed.
            if error.diagnostics[0].code == "unreadable":
                continue
        return name
    return None


def _half(path: PurePath, options: Mapping[str, Any]) -> Half | None:
    given = options.get("test_names")
    own = [(given["input"].replace("\\", "/"), given["answer"].replace("\\", "/"))] if given else []
    fitting = [
        (name, is_input, partners)
        for input, answer in own + _USUAL_NAMES
        for name, other, is_input in ((input, answer, True), (answer, input, False))
        if (partners := _partners(path, name, other))
    ]
    if not fitting:
        return None
    # `01.a` fits both `*` and `*.a`. The longer name says more.
    _, is_input, _ = max(fitting, key=lambda fit: len(fit[0]))
    return Half(is_input, [partner for _, role, partners in fitting if role == is_input for partner in partners])


def _partners(path: PurePath, name: str, other: str) -> list[str]:
    """If the path ends in `name`: `other`, as written and in capitals, with the same text for its `*`."""
    depth = name.count("/")
    ending = "/".join(path.parts[-depth - 1 :])
    match = re.fullmatch(re.escape(name).replace(r"\*", "([^/]*)"), ending, re.IGNORECASE)
    return ["../" * depth + each.replace("*", match[1]) for each in (other, other.upper())] if match else []
