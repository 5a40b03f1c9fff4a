"""Finds the places where valid YAML has swallowed part of a grid, a list or a text: by folding, or as a comment."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from batch import MAX_ERRORS, Diagnostic, Message, quote
from batch_documents.yaml_tree import Node

COMMENT = re.compile(r"(?<!\S)#")
_UNSPACED_COMMENT = re.compile(r" +(#\S.*)")
# A grid of more rows is too large for any kind, whatever YAML has made of it.
_MOST_ROWS = 100_000


def find_traps(node: Node, cells: str | None, lines: Sequence[str]) -> Iterator[Diagnostic]:
    folded = (each for each in _scalars(node.items()) if _is_folded(each, lines))
    yield from islice((_folded(each, node) for each in folded), MAX_ERRORS)
    if cells and (len(node.data) if node.is_list else str(node.data).count("\n")) <= _MOST_ROWS:
        yield from islice(_lost_rows(node, list(_scalars(node.items())), cells, lines), MAX_ERRORS)


def cut_texts(ends: Iterable[tuple[int, int]], lines: Sequence[str]) -> Iterator[Diagnostic]:
    """Warnings of values such as `Store #1`. People write a space after the sign of a comment that they mean."""
    for number, column in ends:
        if number < len(lines) and (found := _UNSPACED_COMMENT.match(lines[number], column)):
            message = Message("YAML reads {text} as a comment, and leaves it out", text=quote(found[1]))
            hint = Message("put the whole value in quotes; if it is a comment, write a space after #")
            yield Diagnostic(
                severity="warning",
                code="text-as-comment",
                message=message,
                help=hint,
                line=number + 1,
                column=found.start(1) + 1,
                length=len(found[1]),
            )


def _scalars(nodes: Iterable[Node]) -> Iterator[Node]:
    return (node for node in nodes if isinstance(node.data, str))


def _is_folded(scalar: Node, lines: Sequence[str]) -> bool:
    if scalar.style == "|" or scalar.start[0] == scalar.end[0]:
        return False
    typed = _text_of(scalar, lines)[scalar.style == ">" :]
    # In double quotes, a line that ends in a backslash is joined to the next on purpose.
    joined = sum(line.endswith("\\") for line in typed) if scalar.style == '"' else 0
    typed_lines = sum(bool(line.strip(" \"'")) for line in typed) - joined
    return typed_lines > sum(bool(line.strip()) for line in scalar.data.split("\n"))


def _text_of(node: Node, lines: Sequence[str]) -> list[str]:
    text = [lines[number] for number in range(node.start[0], min(node.end[0] + 1, len(lines)))]
    if node.end[0] < len(lines):
        text[-1] = text[-1][: node.end[1]]
    return [text[0][node.start[1] :], *text[1:]]


def _folded(scalar: Node, whole: Node) -> Diagnostic:
    if scalar is whole:
        hint = Message(
            "write `{key}: |` above the lines, or begin each with `- `", key=whole.key.data if whole.key else "key"
        )
    else:
        hint = Message("put a comma after each item") if whole.style == "[" else Message("begin each line with `- `")
    line, column = scalar.start
    message = Message("YAML would join these lines into one")
    return Diagnostic(code="folded-lines", message=message, line=line + 1, column=column + 1, help=hint)


def _lost_rows(node: Node, scalars: list[Node], cells: str, lines: Sequence[str]) -> Iterator[Diagnostic]:
    cell = f"(?:{cells})"
    row = re.compile(f"({cell}+|{cell}(?: +{cell})+)[],]*")
    widths = {len(line.replace(" ", "")) for scalar in scalars for line in scalar.data.split("\n")}
    for number, column, apart in _comments(node, scalars, lines):
        match = row.fullmatch(lines[number], column)
        # Beyond an empty line, only a comment as wide as the grid is taken for a row of it.
        if not match or (apart and len(match[1].replace(" ", "")) not in widths):
            continue
        whole_row = lines[number][: match.end(1)].lstrip(" -")
        in_block = isinstance(node.data, str)
        hint = (
            Message("write the rows under `|`, all indented alike")
            if in_block
            else Message("put the row in quotes: {row}", row=quote(whole_row))
        )
        yield Diagnostic(
            code="row-as-comment",
            message=Message("YAML reads {text} as a comment, but it could be part of the grid", text=quote(match[1])),
            line=number + 1,
            column=column + 1,
            length=len(match[1]),
            help=Message("{advice}; if it is a comment, write it in words after `# `", advice=hint),
        )


def _comments(node: Node, scalars: list[Node], lines: Sequence[str]) -> Iterator[tuple[int, int, bool]]:
    """Each comment in or just after the value: its line, its column, and whether it stands apart."""
    covered: dict[int, int] = {}  # on each line, the column up to which the text belongs to a scalar
    for scalar in scalars:
        first = scalar.start[0] + (scalar.style in ("|", ">"))
        covered |= {number: len(lines[number]) for number in range(first, min(scalar.end[0], len(lines)))}
        if scalar.end[0] < len(lines):
            closed = scalar.style in ("'", '"') and node.style != "["  # nothing can be the rest of such a row
            covered[scalar.end[0]] = len(lines[scalar.end[0]]) if closed else scalar.end[1]
    last = node.end[0] - (node.end[1] == 0)
    while last >= len(lines) or not lines[last]:  # a block ends after its trailing empty lines
        last -= 1
    apart = False
    for number in range((node.key or node).start[0], len(lines)):
        line = lines[number]
        if number > last and line and not line.lstrip().startswith("#"):
            return
        apart = apart or (number > last and not line)
        if found := COMMENT.search(line, covered.get(number, 0)):
            yield number, found.start(), apart
