"""Reads YAML, with positions that reach inside `grid: |`."""

import re
from collections.abc import Iterator, Sequence

import yaml

from batch import MAX_DEPTH, Diagnostic, Document, Keys, Malformed, Source, Span
from batch_documents.yaml_traps import find_traps
from batch_documents.yaml_tree import Node, build

# YAML counts these as line breaks, and no editor does.
_ODD_BREAKS = re.compile("[\x85\u2028\u2029]")


def read(source: Source) -> Document:
    # Without this, a line of stray spaces or a tab at the end of a line could be a syntax error.
    lines = [line.rstrip() for line in _ODD_BREAKS.sub(" ", source.text).split("\n")]
    try:
        root = build("\n".join(lines))
    except yaml.YAMLError as error:
        raise _syntax_error(error, lines) from error
    if root is None:
        raise Malformed("the file is empty, or holds only comments", code="empty-file")

    def locate(keys: Keys, offset: int | None) -> Span | None:
        if (node := _find(root, keys)) is None:
            return None
        return _whole(node.key or node, lines) if offset is None else _inside(node, offset, lines)

    def check_lines(keys: Keys, cells: str | None) -> Iterator[Diagnostic]:
        if node := _find(root, keys):
            yield from find_traps(node, cells, lines)

    return Document(data=root.data, locate=locate, untyped=True, check_lines=check_lines)


def _find(node: Node, keys: Keys) -> Node | None:
    try:
        for key in keys:
            node = node.children[key]
    except (LookupError, TypeError):
        return None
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
        return _forbidden_character(lines)
    if "nesting depth" in str(error.problem):  # libyaml reads ahead, and may meet its own limit first
        message = f"values are nested more than {MAX_DEPTH} deep"
        return Malformed(message, code="too-large", line=error.problem_mark.line + 1)
    line = min(error.problem_mark.line, len(lines) - 1)
    while line and not lines[line]:  # the end of the file: point at its last text
        line -= 1
    column = error.problem_mark.column if line == error.problem_mark.line else len(lines[line])
    return Malformed(
        f"this is not valid YAML: {error.problem}",
        line=line + 1,
        column=column + 1,
        help=_hint(error, lines[line]),
    )


def _hint(error: yaml.MarkedYAMLError, line: str) -> str:
    context = error.context or ""
    if "\t" in line:
        return "indent with spaces: YAML allows no tabs there"
    if "\xa0" in line:
        return "this line holds a no-break space, as text from a web page may: type a plain one"
    if line.startswith("```"):
        return "remove the ``` lines around the document"
    if "alias" in context or re.match(r"\s*(- +)?[*?!]", line):
        return "put a row that begins with *, ? or ! in quotes, or write the rows under `|`"
    if "flow" in context:
        return "close every bracket, and put a row that begins with # in quotes"
    if "quoted" in context:
        return "close the quotes; write / in a path"
    return "write `key: value`, indent all lines of a value alike, and put text that holds `: ` in quotes"


def _forbidden_character(lines: Sequence[str]) -> Malformed:
    for number, line in enumerate(lines, 1):
        if found := yaml.reader.Reader.NON_PRINTABLE.search(line):
            message = f"YAML does not allow the character {found[0]}"
            return Malformed(message, line=number, column=found.start() + 1, help="remove it")
    return Malformed("this is not valid YAML")
