"""Reads XML, plain or zipped, within limits and without its namespaces."""

import io
import re
import zipfile
import zlib
from html import unescape
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from batch import MAX_DEPTH, Message, Source
from batch_crossword.formats.published import bad_file, check_not_empty

_MAX_BYTES = 64 << 20
# Several for each cell of the largest grid.
_MAX_ELEMENTS = 500_000
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding=["'](?!(?i:utf))([\w-]+)""")


def read_xml(source: Source) -> Element:
    data = _unzipped(source.data) if source.data.startswith(b"PK") else source.data
    declared = _DECLARED.match(data[:200])
    encoding = source.encoding or (declared[1].decode() if declared else None)
    try:
        text = Source(source.path, data, encoding=encoding, report=source.report).text
    except (LookupError, UnicodeError) as error:
        raise bad_file(Message("the file names an unknown encoding"), code="bad-encoding") from error
    check_not_empty(text)
    return _Builder().build(text.lstrip())


def _unzipped(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            member = next(each for each in archive.infolist() if not each.is_dir() and "__MACOSX" not in each.filename)
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile  # the others cannot be unpacked a little at a time
            with archive.open(member) as file:
                content = file.read(_MAX_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, StopIteration, EOFError, RuntimeError, ValueError, OSError) as error:
        raise bad_file(Message("the file is damaged or cut short")) from error
    if len(content) > _MAX_BYTES:
        message = Message("unpacked, the file is larger than {limit} MiB", limit=_MAX_BYTES >> 20)
        raise bad_file(message, code="too-large")
    return content


class _Builder:
    def __init__(self) -> None:
        self._tree = TreeBuilder()
        self._depth = self._elements = 0

    def build(self, text: str) -> Element:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._tree.data
        parser.EntityDeclHandler = self._refuse_entity
        # Clues are often HTML, with names such as &nbsp; that XML does not know. Nothing is fetched for this.
        parser.UseForeignDTD(True)
        parser.SkippedEntityHandler = lambda name, _: self._tree.data(unescape(f"&{name};"))
        try:
            parser.Parse(text, True)
        except expat.ExpatError as error:
            message = Message("the file is not valid XML, or is cut short")
            raise bad_file(message, line=error.lineno, column=error.offset + 1) from error
        return self._tree.close()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth, self._elements = self._depth + 1, self._elements + 1
        if self._depth > MAX_DEPTH or self._elements > _MAX_ELEMENTS:
            message = Message(
                "the XML has over {limit:,} elements, or nests over {depth} deep", limit=_MAX_ELEMENTS, depth=MAX_DEPTH
            )
            raise bad_file(message, code="too-large")
        if name == "br":
            self._tree.data(" ")
        self._tree.start(name.rpartition(":")[2], attributes)

    def _end(self, name: str) -> None:
        self._depth -= 1
        self._tree.end(name.rpartition(":")[2])

    def _refuse_entity(self, *declaration: object) -> None:
        raise bad_file(Message("the XML declares entities, which are not allowed"))
