"""Puts the page together from its style, its script and blocks of data.

The data is JSON, which the script shows through `textContent` alone, so a user's text cannot become markup. A block is
written as soon as it is made and is parsed only when it is looked at, so neither side holds them all.
"""

import base64
import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from importlib.resources import files
from string import Template

from batch import Grade, Message, Picture, Result, localise, printable, reader_language
from batch_reporters.html.words import MEANINGS, WORDS

# A name, and the JSON under it.
Block = tuple[str, str]

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./(\w+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|function|class) (\w+))", re.MULTILINE)
_PARTS_REMEMBERED = 500

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def page(blocks: Iterable[Block]) -> Iterator[str]:
    script = "const modules = {};\n" + "".join(_linked("main", set()))
    head, tail = _asset("page.html").split("$blocks")
    yield Template(head).substitute(
        language=reader_language(),
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=_asset("page.css"),
        no_script=localise(Message("This page needs JavaScript. The same results are in the JSON file beside it.")),
    )
    for name, messages in (("words", WORDS), ("meanings", MEANINGS)):
        yield _element(name, to_json({key: localise(message) for key, message in messages.items()}))
    yield from (_element(name, text) for name, text in blocks)
    yield Template(tail).substitute(script=script)


class Parts:
    """Gives each grid, list, run of frames and program's input a block of its own, which all that have it share."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._count = 0
        self._new: list[Block] = []

    def picture(self, picture: Picture | None) -> Mapping[str, object] | None:
        """The picture as JSON, with the names of blocks in place of its large parts."""
        return self._shared(picture.packed()) if picture else None

    def new_blocks(self) -> list[Block]:
        """The blocks that have not been asked for yet."""
        new, self._new = self._new, []
        return new

    def _shared(self, packed: dict[str, object]) -> dict[str, object]:
        for key, value in packed.items():
            if key in ("tiles", "frames", "items"):
                packed[key] = self.name(str(value))
            elif key == "puzzle" and isinstance(value, dict):
                self._shared(value)
        return packed

    def name(self, text: str) -> str:
        """The name of the block that holds this JSON. A block is made if there is none."""
        if (name := self._names.pop(text, None)) is None:
            name, self._count = f"part{self._count}", self._count + 1
            self._new.append((name, text))
        if len(self._names) >= _PARTS_REMEMBERED:
            del self._names[next(iter(self._names))]  # the one that was used longest ago
        self._names[text] = name
        return name


def reason(entry: Result | Grade) -> str:
    """The first error, or else the first warning."""
    first = min(entry.diagnostics, key=lambda each: each.severity != "error", default=None)
    return localise(first.message) if first else ""


def lines(text: str) -> str:
    """A user's text of several lines, with what cannot be seen in it spelt out."""
    return "\n".join(map(printable, text.replace("\r\n", "\n").expandtabs().split("\n"))).strip("\n")


def _linked(module: str, done: set[str]) -> Iterator[str]:
    """The code of a module, after that of its imports. The page is one file, so each module becomes a function."""
    if module not in done:
        done.add(module)
        source = _asset(f"script/{module}.js")
        for _, imported in _IMPORT.findall(source):
            yield from _linked(imported, done)
        body = _EXPORT.sub("", _IMPORT.sub(r"const \1 = modules.\2;", source))
        yield f"modules.{module} = (() => {{\n{body}return {{ {', '.join(_EXPORT.findall(source))} }};\n}})();\n"


def _element(name: str, text: str) -> str:
    # Half a surrogate pair, as in the name of a file that is not UTF-8, becomes its escape in JSON.
    text = text.replace("<", "\\u003c").encode(errors="backslashreplace").decode()
    return f'<script type="application/json" id="{name}">{text}</script>\n'


def _asset(name: str) -> str:
    return files("batch_reporters.html").joinpath(name).read_text(encoding="utf-8")
