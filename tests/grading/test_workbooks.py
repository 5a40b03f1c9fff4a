"""Which sheets of a workbook are read, what their cells say, and the limits."""

import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from batch import Diagnostic, Malformed
from batch_grader.classes import workbook
from batch_grader.classes.table import open_table
from tests.helpers import zipped

HEADER = ["name", "id"]


def saved(hidden=(), **tables):
    """Each sheet is its rows, or its cells by their places."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, table in tables.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in table:
            if isinstance(table, dict):
                sheet[row] = table[row]
            else:
                sheet.append(row)
    book.save(file)
    return file.getvalue()


def edited(data, *replacements):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in replacements:
        assert any(old in part for part in parts.values())
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    return zipped(parts)


def with_cell(xml):
    """A workbook whose first row has this cell beside a name."""
    return edited(saved(one=[["name", 7]]), ('<c r="B1" t="n"><v>7</v></c>', xml))


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "book.xlsx").write_bytes(data)
        return open_table(str(tmp_path / "book.xlsx"), None, lambda cell: cell.lower() in HEADER)

    return read


def test_a_hidden_sheet_is_neither_read_nor_named(read):
    table = read(saved(["old", "older"], old=[HEADER, ["A", 1]], new=[HEADER, ["B", 2]], older=[HEADER, ["C", 3]]))
    assert (table.rows, table.notices) == ({1: HEADER, 2: ["B", "2"]}, [])


def test_further_sheets_with_the_header_are_read_and_the_others_named(read):
    table = read(
        saved(
            first=[["Group 1"], HEADER, ["A", 1]],
            notes=[["name", "phone"], ["B", "=1/2"]],
            empty=[],
            second=[["Group 2"], [], [None, "ID", "Name"], ["note", 3, "C"]],
        )
    )
    assert [*table.rows.values()] == [["Group 1"], HEADER, ["A", "1"], ["C", "3", "note"]]
    assert [(each.code, each.message.rpartition(": ")[2]) for each in table.notices] == [("other-sheets", '"notes"')]
    errors = [table.locate(Diagnostic(code="bad", message="bad"), number) for number in table.rows]
    assert [(error.message, error.line) for error in errors[2:]] == [("bad", 3), ('on the sheet "second", bad', 4)]


def test_sheets_with_no_header_are_not_joined(read):
    table = read(saved(now=[["A"], ["B"]], before=[["A"], ["C"]]))
    assert ([*table.rows.values()], table.notices[0].code) == ([["A"], ["B"]], "other-sheets")


def test_the_strict_namespaces_are_read(read):
    strict = edited(
        saved(one=[HEADER, ["A", 1]]),
        ("schemas.openxmlformats.org/spreadsheetml/2006/main", "purl.oclc.org/ooxml/spreadsheetml/main"),
        ("schemas.openxmlformats.org/officeDocument/2006/", "purl.oclc.org/ooxml/officeDocument/"),
    )
    assert read(strict).rows == {1: HEADER, 2: ["A", "1"]}


@pytest.mark.parametrize(
    ("xml", "cells"),
    [
        ("<c><f>1/2</f><v>0.5</v></c>", ["0.5"]),
        ('<c t="str"><f>""</f><v></v></c>', []),
        ("<c><v>1.2345678E7</v></c>", ["12345678"]),
        ("<c><v>0.30000000000000004</v></c>", ["0.3"]),
        ("<c><v>12345678901234567</v></c>", ["12345678901234567"]),
        ('<c t="e"><v>#N/A</v></c>', ["#N/A"]),
        ('<c t="inlineStr"><is><r><t>a</t></r><r><t>_x000D_b</t></r><rPh><t>c</t></rPh></is></c>', ["a\rb"]),
        ('<c r="D1" t="b"><v>1</v></c><c r="XFD1"/>', ["", "", "True"]),
    ],
)
def test_a_cell_is_read_as_its_value(read, xml, cells):
    assert read(with_cell(xml)).rows == {1: ["name", *cells]}


@pytest.mark.parametrize("value", ["", "<v/>"])
def test_a_formula_with_no_stored_value_is_named(read, value):
    with pytest.raises(Malformed, match='formula in B1 of the sheet "one"'):
        read(with_cell(f'<c r="B1"><f>1/2</f>{value}</c>'))


def test_a_date_is_not_taken_for_a_number(read):
    assert read(saved(one=[[datetime(2025, 5, 1), 45778]])).rows == {1: ["2025-05-01 00:00:00", "45778"]}


def test_a_cell_far_away_takes_no_room_for_those_before_it(read):
    rows = read(saved(one={"A1": "name", "XFD1048576": "stray"})).rows
    assert (rows[1], rows[1048576][-1], len(rows[1048576])) == (["name"], "stray", 101)


@pytest.mark.parametrize(
    ("limit", "most", "says"),
    [
        ("_MOST_ROWS", 3, "rows"),
        ("_MOST_COLUMNS", 2, "columns"),
        ("_MOST_CHARACTERS", 20, "as text"),
    ],
)
def test_only_what_holds_anything_counts_towards_a_limit(read, monkeypatch, limit, most, says):
    data = saved(one={"A1": "name", "B1": "id", "A7": "A", "F8": ""}, two=[HEADER, ["B", 2]])
    monkeypatch.setattr(f"batch_grader.classes.table.{limit}", most)
    assert len(read(data).rows) == 3
    monkeypatch.setattr(f"batch_grader.classes.table.{limit}", most // 2)
    with pytest.raises(Malformed, match=says):
        read(data)


def test_a_workbook_that_unpacks_to_too_much_is_refused_unread(read, monkeypatch):
    monkeypatch.setattr(workbook, "_MOST_UNPACKED_BYTES", 1000)
    with pytest.raises(Malformed, match="unpacked"):
        read(saved(one=[HEADER]))


@pytest.mark.parametrize(
    ("limit", "says"), [("_MOST_ROWS", "rows"), ("_MOST_COLUMNS", "columns"), ("_MOST_CHARACTERS", "as text")]
)
def test_a_table_that_is_plainly_too_large_is_refused_before_its_cells_are_read(read, monkeypatch, limit, says):
    data = saved(one=[*[["Студент"]] * 20, ["=1+1"], [1] * 20])  # reading the formula would give another error
    monkeypatch.setattr(f"batch_grader.classes.table.{limit}", 10)
    with pytest.raises(Malformed, match=says):
        read(data)


def test_the_quick_count_of_characters_takes_a_text_each_time_that_it_is_used():
    book = workbook.Workbook(saved(one=[["ёж", "   "], ["ёж", "чай"]]))
    assert book.least_characters("one") == 7
