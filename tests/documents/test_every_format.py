"""What holds for text, YAML and JSON alike."""

import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from batch.testing import check_format
from batch_crossword import formats
from batch_documents import batch_formats
from tests.helpers import ROOT, codes, crossword, crossword_text, places
from tests.mutations import mutations

FORMATS = {format.name: format for format in [*batch_formats(), *formats.batch_formats()]}
GOOD = [path for path in sorted((ROOT / "samples").glob("[cm]*/*.*")) if "dict" not in path.name]


@pytest.mark.parametrize("name", ["text", "yaml", "json"])
def test_the_format_conforms(name):
    check_format(FORMATS[name], [path for path in GOOD if path.suffix in FORMATS[name].extensions])


@pytest.mark.parametrize("path", GOOD, ids=lambda path: path.name)
def test_a_damaged_file_gives_a_clean_result(run, rounds, path):
    for data in mutations(path.read_bytes(), rounds(20 if "15" in path.name else 150), seed=1):
        result = run(path.name, data)
        assert result.status not in ("error", "timeout"), (data, result.text)


@given(
    rows=st.lists(st.text("___#a", min_size=3, max_size=3), min_size=0, max_size=2),
    words=st.lists(st.text("abя", min_size=1, max_size=3), min_size=1, max_size=12),
)
def test_a_puzzle_gives_one_result_in_every_format(run, rows, words):
    document = crossword(grid=[*rows, "_#_"], words=words)
    results = [
        run("a.txt", crossword_text(document["grid"], words)),
        run("a.yaml", yaml.safe_dump(document, allow_unicode=True)),
        run("a.json", document),
    ]
    assert len({json.dumps([result.status, result.details, sorted(codes(result))]) for result in results}) == 1


@pytest.mark.parametrize("name", ["a.txt", "a.in", "a"])
@pytest.mark.parametrize(
    ("format", "content"), [("text", crossword_text()), ("yaml", yaml.safe_dump(crossword())), ("json", crossword())]
)
def test_a_file_with_no_telling_extension_is_known_by_its_content(run, name, format, content):
    result = run(name, content)
    assert (result.format, result.status) == (format, "solved")


@pytest.mark.parametrize(("name", "status"), [("NOTES", "skipped"), ("notes.txt", "malformed")])
def test_prose_is_skipped_unless_it_is_named_as_a_puzzle(run, name, status):
    assert run(name, "Bring a pencil.\n").status == status


@pytest.mark.parametrize(
    ("change", "code", "says"),
    [
        ({"kind": "crosword"}, "unknown-kind", 'did you mean "crossword"'),
        ({"kind": ["crossword"]}, "unknown-kind", "use one of: crossword, minesweeper, test"),
        ({"uniqe": True}, "unknown-key", 'did you mean "unique"'),
        ({"unique": "maybe"}, "wrong-type", '"unique" must be true or false, not "maybe"'),
        ({"points": -1}, "bad-value", '"points" must be at least 0'),
        ({"grid": {"a": ["row"] * 9999}}, "wrong-type", "must be text or a list, not a set of keys and values"),
    ],
)
def test_a_schema_error_is_told_in_plain_words(run, change, code, says):
    result = run("a.json", crossword(**change))
    assert codes(result) == [code]
    assert says in result.text


@pytest.mark.parametrize("key", ["kind", "grid"])
def test_a_missing_key_is_named(run, key):
    document = crossword()
    del document[key]
    (diagnostic,) = run("a.json", document).diagnostics
    assert diagnostic.code == "missing-key"
    assert f'"{key}"' in diagnostic.message


def test_a_misspelt_key_hides_no_other_mistake_and_causes_none(run):
    result = run("a.yaml", "kind: crossword\ngrid: _*_\nwrods: [sun, b?d]\n")
    assert places(result) == [("bad-cell", 2, 8), ("unknown-key", 3, 1), ("bad-word", 3, 14)]


def test_every_document_may_have_the_common_keys(run):
    common = {"$schema": "crossword.json", "Title": "Frame", "notes": [{"any": "thing"}], "points": 2.5}
    result = run("a.json", crossword(**common))
    assert (result.status, result.title) == ("solved", "Frame")


def test_a_bad_value_that_the_puzzle_can_do_without_hides_no_other_mistake(run):
    assert codes(run("a.json", crossword(grid="_*", points="many", unique=2))) == [
        "bad-cell",
        "wrong-type",
        "wrong-type",
    ]
