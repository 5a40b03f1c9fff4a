"""A result in the form in which it leaves a worker and is stored: ready to write, so the driver keeps up."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from batch._api.diagnostic import Diagnostic
from batch._api.picture import Picture
from batch._api.results import Result, Status

to_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


class Record(NamedTuple):
    """`public` is the JSON of the entry in `results.json`; `private` is the JSON of all else that is kept."""

    path: str
    status: Status
    expected: Status | None
    output: str | None
    code: str | None  # of its first diagnostic
    names: list[str]
    text: str
    report: str
    public: str
    private: str


def pack(result: Result, stamp: str, names: list[str], reads: Mapping[str | None, str | None]) -> Record:
    """`stamp` and `reads` are what `--resume` compares."""
    public = {
        "path": result.path,
        "format": result.format,
        "kind": result.kind,
        "status": result.status,
        "expected": result.expected,
        "seconds": result.seconds,
        "output": result.output,
        "diagnostics": [diagnostic_json(diagnostic) for diagnostic in result.diagnostics],
        "details": dict(result.details),
    }
    private = {
        "stamp": stamp,
        "reads": list(reads.items()),
        "names": names,
        "title": result.title,
        "text": result.text,
        "report": None if result.report == result.text else result.report,
        "picture": result.picture and result.picture.packed(),
    }
    return _record(public, private, to_json(public), to_json(private))


def reread(public: str, private: str) -> Record:
    """The record that these two texts came from."""
    return _record(json.loads(public), json.loads(private), public, private)


def _record(shown: Mapping[str, Any], kept: Mapping[str, Any], public: str, private: str) -> Record:
    return Record(
        path=shown["path"],
        status=shown["status"],
        expected=shown["expected"],
        output=shown["output"],
        code=shown["diagnostics"][0]["code"] if shown["diagnostics"] else None,
        names=kept["names"],
        text=kept["text"],
        report=kept["text"] if kept["report"] is None else kept["report"],
        public=public,
        private=private,
    )


def unpack(record: Record, file: str) -> Result:
    shown, kept = json.loads(record.public), json.loads(record.private)
    result = Result(**shown, file=file, title=kept["title"], text=record.text, report=record.report)
    return replace(
        result,
        diagnostics=[Diagnostic(**fields) for fields in shown["diagnostics"]],
        picture=kept["picture"] and Picture.unpacked(kept["picture"]),
    )


def diagnostic_json(diagnostic: Diagnostic) -> dict[str, Any]:
    keys = ("severity", "code", "message", "line", "column", "length", "help")
    return {key: getattr(diagnostic, key) for key in keys}
