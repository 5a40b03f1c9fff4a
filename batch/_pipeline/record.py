"""A result in the form in which it leaves a worker and is stored: ready to write, so the driver keeps up."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from batch._api.diagnostic import Diagnostic
from batch._api.picture import Frame, Picture, Tile
from batch._api.results import Result, Status

_MAX_NAME_BYTES = 255
_MAX_PATH_BYTES = 900  # with the output folder before it, still within the 1,024 of macOS
# An input folder with such a name would stand in the way of a file that the run writes.
_OUTPUT_LIKE = re.compile(r"(?i).*\.(solution|error)\.txt|(results|grades|junit|report)\.\w+")

to_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


class Record(NamedTuple):
    """`public` is the JSON of the entry in `results.json`; `private` is the JSON of all else that is kept."""

    path: str
    status: Status
    expected: Status | None
    output: str | None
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
        "picture": result.picture and _pack_picture(result.picture),
    }
    return Record(
        result.path, result.status, result.expected, result.output,
        names, result.text, result.report, to_json(public), to_json(private),
    )  # fmt: skip


def reread(public: str, private: str) -> Record:
    """The record that these two texts came from."""
    shown, kept = json.loads(public), json.loads(private)
    return Record(
        shown["path"], shown["status"], shown["expected"], shown["output"],
        kept["names"], kept["text"], kept["text"] if kept["report"] is None else kept["report"], public, private,
    )  # fmt: skip


def unpack(record: Record, file: str) -> Result:
    shown, kept = json.loads(record.public), json.loads(record.private)
    result = Result(**shown, file=file, title=kept["title"], text=record.text, report=record.report)
    return replace(
        result,
        diagnostics=[Diagnostic(**fields) for fields in shown["diagnostics"]],
        picture=kept["picture"] and _unpack_picture(kept["picture"]),
    )


def diagnostic_json(diagnostic: Diagnostic) -> dict[str, Any]:
    keys = ("severity", "code", "message", "line", "column", "length", "help")
    return {key: getattr(diagnostic, key) for key in keys}


def output_name(path: str, ending: str) -> str:
    """The path with the ending, shortened with a hash wherever a disk could not take it."""
    if len(path.encode()) > _MAX_PATH_BYTES:
        return _hashed(path.rpartition("/")[2], path) + ending
    *folders, name = path.rstrip("/").split("/")
    if len((name + ending).encode()) > _MAX_NAME_BYTES:
        name = _hashed(name, name)
    folders = [_hashed(folder, folder) if _is_awkward(folder) else folder for folder in folders]
    return "/".join([*folders, name + ending])


def _is_awkward(folder: str) -> bool:
    return len(folder.encode()) > _MAX_NAME_BYTES or bool(_OUTPUT_LIKE.fullmatch(folder))


def _hashed(name: str, identity: str) -> str:
    return f"{name.encode()[:120].decode(errors='ignore')}~{hashlib.sha256(identity.encode()).hexdigest()[:12]}"


def _pack_picture(picture: Picture) -> dict[str, Any]:
    palette: dict[Tile, int] = {}

    def number(tile: Tile) -> int:
        return palette.setdefault(tile, len(palette))

    return {
        "columns": picture.columns,
        "caption": picture.caption,
        "tiles": [number(tile) for tile in picture.tiles],
        "frames": [
            [frame.caption, frame.marked, [[index, number(tile)] for index, tile in frame.changes.items()]]
            for frame in picture.frames
        ],
        "palette": [vars(tile) for tile in palette],
    }


def _unpack_picture(packed: Mapping[str, Any]) -> Picture:
    palette = [Tile(**fields) for fields in packed["palette"]]
    frames = [
        Frame(caption=caption, marked=marked, changes={index: palette[tile] for index, tile in changes})
        for caption, marked, changes in packed["frames"]
    ]
    tiles = [palette[tile] for tile in packed["tiles"]]
    return Picture(columns=packed["columns"], caption=packed["caption"], tiles=tiles, frames=frames)
