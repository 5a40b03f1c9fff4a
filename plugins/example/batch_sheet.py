"""Crosswords drawn in a spreadsheet: a row of cells for each grid row, an empty row, then the words."""

import csv

from batch import Document, Format, Malformed, Source, Span, hookimpl


def read(source: Source) -> Document:
    delimiter = ";" if ";" in source.text else ","
    try:
        table = list(csv.reader(source.text.split("\n"), delimiter=delimiter))
    except csv.Error as error:
        raise Malformed(f"this is not CSV: {error}") from error
    gap = next((number for number, row in enumerate(table) if not any(row)), len(table))
    words = [(line, cell) for line, row in enumerate(table[gap:], gap + 1) for cell in row if cell]
    if not words:
        raise Malformed("there are no words", code="no-words", help="list them below the grid, after an empty row")

    def locate(keys: tuple[str | int, ...], offset: int | None) -> Span | None:
        match keys:
            case ("grid", int(row)):
                return Span(line=row + 1)
            case ("words", int(index)):
                return Span(line=words[index][0])
        return None

    grid = ["".join(row) for row in table[:gap]]
    return Document(data={"kind": "crossword", "grid": grid, "words": [word for _, word in words]}, locate=locate)


SHEET = Format(name="sheet", extensions=(".csv",), read=read)


@hookimpl
def batch_formats() -> list[Format]:
    return [SHEET]
