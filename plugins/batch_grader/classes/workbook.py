"""Reads the cells of an `.xlsx` as text.

No library is used: they fill in every empty cell up to the farthest one, and read a formula with no value as empty.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cache, cached_property
from typing import IO
from xml.etree.ElementTree import Element, iterparse, parse

from batch import Malformed, Message, quote

_MOST_UNPACKED_BYTES = 64 << 20
_CHUNK_BYTES = 1 << 20
_DATE_FORMATS = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}  # those that are built in
_LITERALS = re.compile(r'"[^"]*"|\[[^\[\]]*\]|[\\_*].')
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F)_")
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)[^<]*+<(?:v|is><t)[^<>]*+>[^<\s]')
_SHARED_CELL = re.compile(rb't="s"><v>([0-9]+)')
# A string, shared or in its cell, as far as its first tag or escape. One that begins with a space may be blank.
_STRING = re.compile(r"<(?:si|is)\b/?>?(?:<t[^<>]*>(?!\s)([^<&_]*))?")

# A row's number, from 1, and its cells that hold anything, by their columns, from 0.
Row = tuple[int, dict[int, str]]


class Workbook:
    """An `.xlsx` is a zip of XML files, called parts. `sheets` has each visible sheet's part. Raises `Malformed`."""

    def __init__(self, data: bytes) -> None:
        with _reading():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
            if sum(part.file_size for part in self._zip.infolist()) > _MOST_UNPACKED_BYTES:
                raise too_large(Message("the workbook is over {limit} MiB, unpacked", limit=_MOST_UNPACKED_BYTES >> 20))
            (main,) = self._related("", "officeDocument").values()
            book, parts = parse(self._open(main)).getroot(), self._related(main, "worksheet")
            self._prefix = book.tag.removesuffix("workbook")  # the namespace, which differs in a Strict workbook
            self.sheets = {sheet.attrib["name"]: parts[id] for sheet, id in _visible_sheets(book) if id in parts}
            self._string_parts = self._related(main, "sharedStrings").values()
            self._strings: list[str] = []
            self._unread_strings = (string for part in self._string_parts for string in self._elements(part, "si"))
            styles = self._related(main, "styles").values()
            self._date_styles = {style for part in styles for style in _date_styles(parse(self._open(part)).getroot())}
            is_1904 = any(each.get("date1904") in ("1", "true") for each in book.iterfind("{*}workbookPr"))
            self._day_zero = datetime(1904, 1, 1) if is_1904 else datetime(1899, 12, 30)

    def rows(self, sheet: str, is_strict: bool = True) -> Iterator[Row]:
        """The rows that hold anything. A formula with no value is an error if `is_strict`, and otherwise `=`."""
        number = 0
        with _reading():
            for row in self._elements(self.sheets[sheet], "row"):
                number, column, cells = int(row.get("r") or number + 1), -1, {}
                for cell in row:
                    column = _column(place.rstrip("0123456789")) if (place := cell.get("r")) else column + 1
                    text = self._value(cell) if len(cell) else ""
                    if text is None and is_strict:
                        raise _no_value(sheet, place or str(number))
                    if text is None or text.strip():
                        cells[column] = text or "="
                if cells:
                    yield number, cells

    def least_rows(self, sheet: str) -> int:
        """At least so many rows hold something. Counting them in the raw XML is many times quicker than reading."""
        count = 0
        with _reading():
            for xml in self._raw(self.sheets[sheet], b"</row>"):
                rows = xml.replace(b"<v></v>", b"").replace(b"<t></t>", b"").split(b"</row>")
                count += len([row for row in rows if b"</v>" in row or b"</t>" in row])
        return count

    def least_columns(self, sheet: str) -> int:
        """At least so many columns hold something."""
        with _reading():
            pieces = self._raw(self.sheets[sheet], b"</row>")
            return len({column for xml in pieces for column in _FILLED_CELL.findall(xml)})

    def least_characters(self, sheet: str) -> int:
        """The cells' texts have at least so many characters. These too are counted in the raw XML."""
        with _reading():
            shared, count = self._shared_lengths, 0
            for xml in self._raw(self.sheets[sheet], b"</row>"):
                count += sum(_lengths(xml))
                count += sum([shared[n] for n in map(int, _SHARED_CELL.findall(xml)) if n < len(shared)])
        return count

    @cached_property
    def _shared_lengths(self) -> list[int]:
        return [n for part in self._string_parts for xml in self._raw(part, b"</si>") for n in _lengths(xml)]

    def _raw(self, part: str, end: bytes) -> Iterator[bytes]:
        """The part's XML in large pieces, each of which stops at the tag `end`."""
        rest = b""
        with self._open(part) as file:
            while chunk := file.read(_CHUNK_BYTES):
                xml, _, rest = (rest[-_CHUNK_BYTES:] + chunk).rpartition(end)
                yield xml

    def _shared_string(self, number: int) -> str:
        """They are read only as far as they are needed, so that a table that is too large is refused sooner."""
        while number >= len(self._strings):
            self._strings.append(self._text(next(self._unread_strings)))
        return self._strings[number]

    def _value(self, cell: Element) -> str | None:
        """The cell's text, or None for a formula that was never calculated."""
        sort, value = cell.get("t", "n"), cell.findtext(self._prefix + "v")
        if sort == "inlineStr" and (inline := cell.find(self._prefix + "is")) is not None:
            return self._text(inline)
        if value is None or (not value and sort != "str"):
            return "" if cell.find(self._prefix + "f") is None else None
        if sort == "s":
            return self._shared_string(int(value))
        if sort == "b":
            return str(value == "1")
        return self._number(value, cell.get("s", "0")) if sort == "n" else value

    def _number(self, value: str, style: str) -> str:
        """A spreadsheet may have taken a score of 1.5 for a date, which must not come back as a score of 46143."""
        if style in self._date_styles and abs(days := float(value)) < 100_000:
            return str(self._day_zero + timedelta(seconds=round(days * 24 * 60 * 60)))
        return value if value.isdecimal() else f"{float(value):.15g}"

    def _text(self, string: Element) -> str:
        """A string is stored whole, or in pieces that have different fonts."""
        pieces = [string, *string.findall(self._prefix + "r")]
        text = "".join([piece.findtext(self._prefix + "t", "") for piece in pieces])
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text

    def _elements(self, part: str, name: str) -> Iterator[Element]:
        """The elements of this name, one at a time, so that the part is never whole in memory."""
        tag = self._prefix + name
        for _, element in iterparse(self._open(part)):
            if element.tag == tag:
                yield element
                element.clear()

    def _related(self, part: str, sort: str) -> dict[str, str]:
        """The parts of this sort that a part refers to, by their ids."""
        folder, name = posixpath.split(part)
        links = parse(self._open(posixpath.join(folder, "_rels", f"{name}.rels"))).getroot()
        return {
            link.attrib["Id"]: posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"])).lstrip("/")
            for link in links
            if link.attrib["Type"].endswith(f"/{sort}")
        }

    def _open(self, part: str) -> IO[bytes]:
        return self._zip.open(next(name for name in self._zip.namelist() if name.lower() == part.lower()))


def too_large(message: Message) -> Malformed:
    return Malformed(message, code="too-large", help=Message("copy the table into a new workbook, or save it as CSV"))


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except Malformed:
        raise
    except Exception as error:  # zipfile and the XML parser raise a dozen kinds
        raise Malformed(Message("it cannot be read as a workbook: save it as .xlsx or as CSV")) from error


def _lengths(xml: bytes) -> Iterator[int]:
    return map(len, _STRING.findall(xml.decode(errors="ignore")))


def _visible_sheets(book: Element) -> Iterator[tuple[Element, str]]:
    """Each visible sheet, with the id of its part."""
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        if sheet.get("state", "visible") == "visible":
            yield sheet, next((value for name, value in sheet.items() if name.endswith("}id")), "")


def _date_styles(styles: Element) -> Iterator[str]:
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        id = style.get("numFmtId", "0")
        if re.search("(?i)[dmyhs]", _LITERALS.sub("", codes[id])) if id in codes else int(id) in _DATE_FORMATS:
            yield str(number)


@cache
def _column(letters: str) -> int:
    """A is 0, and AA is 26."""
    return (_column(letters[:-1]) + 1) * 26 + int(letters[-1], 36) - 10 if letters else -1


def _no_value(sheet: str, cell: str) -> Malformed:
    message = Message("the formula in {cell} of the sheet {sheet} has no stored value", cell=cell, sheet=quote(sheet))
    return Malformed(message, help=Message("open the workbook in Excel or LibreOffice, and save it again"))
