"""Reads YAML, with positions that reach inside `grid: |`."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

import yaml

from batch import MAX_ERRORS, Diagnostic, Document, Keys, Malformed, Message, Source, Span
from batch_documents.faults import MAX_PLACED, MAX_VALUES, TOO_DEEP, TOO_MANY, known
from batch_documents.yaml_data import Builder
from batch_documents.yaml_traps import COMMENT, cut_texts, find_traps
from batch_documents.yaml_tree import Node, compose

# YAML counts these as line breaks, and no editor does.
_ODD_BREAKS = re.compile("[\x85\u2028\u2029]")
_SPACES_AT_END = re.compile(r"(?m)[^\S\n](?<![^\S\n]{2})[^\S\n]*+$")
_ITEM = re.compile(r"(?m)^ *+- ")
_PROBLEMS = (
    Message("could not find expected ':'"),
    Message("did not find expected ',' or ']'"),
    Message("did not find expected ',' or '{brace}'", brace="}"),
    Message("did not find expected '-' indicator"),
    Message("did not find expected <document start>"),
    Message("did not find expected alphabetic or numeric character"),
    Message("did not find expected comment or line break"),
    Message("did not find expected hexdecimal number"),
    Message("did not find expected key"),
    Message("did not find expected node content"),
    Message("block sequence entries are not allowed in this context"),
    Message("mapping keys are not allowed in this context"),
    Message("mapping values are not allowed in this context"),
    Message("found a tab character that violates indentation"),
    Message("found a tab character where an indentation space is expected"),
    Message("found character that cannot start any token"),
    Message("found unexpected end of stream"),
    Message("found unknown escape character"),
)


def read(source: Source) -> Document:
    _check_count(source.text)
    # Without this, a line of stray spaces or a tab at the end of a line could be a syntax error.
    text = _SPACES_AT_END.sub("", _ODD_BREAKS.sub(" ", source.text))
    try:
        builder = Builder(text)
        data = builder.document()
    except yaml.YAMLError as error:
        raise _syntax_error(error, text.split("\n")) from error
    if data == "":
        raise Malformed(Message("the file is empty, or holds only comments"), code="empty-file")
    tree, lines = cache(lambda: compose(text)), cache(lambda: text.split("\n"))
    for warning in islice(cut_texts(builder.bare_ends, lines()), MAX_ERRORS) if " #" in text else ():
        source.report(warning)

    def locate(keys: Keys, offset: int | None) -> Span | None:
        if builder.values > MAX_PLACED or not (node := _find(tree(), keys)):
            return None
        return _whole(node.key or node, lines()) if offset is None else _inside(node, offset, lines())

    def check_lines(keys: Keys, cells: str | None) -> Iterator[Diagnostic]:
        if (builder.has_folds or (cells and COMMENT.search(text))) and (node := _find(tree(), keys)):
            yield from find_traps(node, cells, lines())

    return Document(data=data, locate=locate, untyped=True, check_lines=check_lines)


def _check_count(text: str) -> None:
    """Refuse a list of millions by its looks, since parsing that far takes many seconds."""
    if text.count(",") > MAX_VALUES or (
        text.count("- ") > MAX_VALUES and next(islice(_ITEM.finditer(text), MAX_VALUES, None), None)
    ):
        raise Malformed(TOO_MANY, code="too-large")


def _find(node: Node | None, keys: Keys) -> Node | None:
    for key in keys:
        node = node and node.child(key)
    return node


def _whole(node: Node, lines: Sequence[str]) -> Span:
    line, column = node.start
    end = node.end[1] if node.end[0] == line and node.end[1] > column else len(lines[min(line, len(lines) - 1)])
    return Span(line=line + 1, column=column + 1, length=max(1, end - column))


def _inside(node: Node, offset: int, lines: Sequence[str]) -> Span:
    """The place of a character of a scalar: exact in a literal block, and on one line without escapes."""
    text, (line, column) = node.data, node.start
    if node.style == "|":
        start = text.rfind("\n", 0, offset) + 1
        number = min(line + 1 + text.count("\n", 0, offset), len(lines) - 1)
        end = text.find("\n", offset)
        indent = len(lines[number]) - len(text[start : end if end >= 0 else None])
        return Span(line=number + 1, column=max(0, indent) + offset - start + 1)
    found = lines[line].find(text, column) if node.end[0] == line else -1
    return Span(line=line + 1, column=(found + offset if found >= 0 else column) + 1)


def _syntax_error(error: yaml.YAMLError, lines: Sequence[str]) -> Malformed:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return _forbidden_character("\n".join(lines))
    if "nesting depth" in str(error.problem):  # libyaml reads ahead, and may meet its own limit first
        return Malformed(TOO_DEEP, code="too-large", line=error.problem_mark.line + 1)
    line = min(error.problem_mark.line, len(lines) - 1)
    while line and not lines[line]:  # the end of the file: point at its last text
        line -= 1
    column = error.problem_mark.column if line == error.problem_mark.line else len(lines[line])
    return Malformed(
        Message("this is not valid YAML: {problem}", problem=known(str(error.problem), *_PROBLEMS)),
        line=line + 1,
        column=column + 1,
        help=_hint(error, lines[line]),
    )


def _hint(error: yaml.MarkedYAMLError, line: str) -> str:
    context = error.context or ""
    if "\t" in line:
        return Message("indent with spaces: YAML allows no tabs there")
    if "\xa0" in line:
        return Message("this line holds a no-break space, as text from a web page may: type a plain one")
    if line.startswith("```"):
        return Message("remove the ``` lines around the document")
    if "alias" in context or re.match(r"\s*(- +)?[*?!]", line):
        return Message("put a row that begins with *, ? or ! in quotes, or write the rows under `|`")
    if re.search(r""":\s+(["']).*\1\s*[^\s#,\]}]""", line):
        return Message("if a text has quotes of its own, put all of it between quotes of the other sort")
    if "flow" in context:
        return Message("close every bracket, and put a row that begins with # in quotes")
    if "quoted" in context:
        return Message("close the quotes; write / in a path")
    return Message("write `key: value`, indent all lines of a value alike, and put text that holds `: ` in quotes")


def _forbidden_character(text: str) -> Malformed:
    if found := yaml.reader.Reader.NON_PRINTABLE.search(text):
        place = Span.at(text, found.start())
        message = Message("YAML does not allow the character {character}", character=found[0])
        return Malformed(message, line=place.line, column=place.column, help=Message("remove it"))
    return Malformed(Message("this is not valid YAML"))
