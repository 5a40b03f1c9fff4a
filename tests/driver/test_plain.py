"""The quick check may be unsure of a valid document, but it must never pass one that jsonschema refuses."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from batch import builtin_schema
from batch._pipeline.plain import is_plainly_valid
from tests.helpers import crossword, game

KEYS = st.sampled_from("ab")
SCALARS = st.sampled_from([None, True, False, 0, 1, 2, 1.0, 0.5, "", "a", "ab"])
DATA = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner), max_leaves=4)
TYPES = st.sampled_from(["object", "array", "string", "integer", "number", "boolean", "null"])


def schemas(inner):
    rules = {
        "type": TYPES | st.lists(TYPES, min_size=1, unique=True),
        "const": DATA,
        "enum": st.lists(DATA, min_size=1, max_size=3),
        "required": st.lists(KEYS, unique=True),
        "properties": st.dictionaries(KEYS, inner),
        **dict.fromkeys(["items", "additionalProperties", "not"], inner),
        **dict.fromkeys(["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"], st.integers(0, 2)),
    }
    return st.lists(st.one_of(st.tuples(st.just(key), rule) for key, rule in rules.items()), max_size=3).map(dict)


@settings(max_examples=300)
@given(st.recursive(st.booleans(), schemas, max_leaves=4), st.lists(DATA, min_size=5, max_size=5))
def test_what_is_plainly_valid_is_valid(schema, documents):
    passed = [each for each in documents if is_plainly_valid(each, schema)]
    assert [each for each in passed if not Draft202012Validator(schema).is_valid(each)] == []


@pytest.mark.parametrize(
    ("data", "schema"),
    [
        (True, {"enum": [0, 1]}),
        ([True], {"const": [1]}),
        (True, {"type": "integer"}),
        ((1, 2), {"type": "array"}),
        (["a", ""], {"items": {"minLength": 1}}),
        (["a", "b"], {"items": {"const": "a"}}),
        (["a", "b"], {"items": {"pattern": "a"}}),
        ({"b": 1}, {"properties": {"a": True}, "additionalProperties": False}),
    ],
)
def test_what_only_python_takes_for_valid_is_not_passed(data, schema):
    assert not is_plainly_valid(data, schema)


@pytest.mark.parametrize("document", [crossword(unique=True), game("*.", {"action": "open", "row": 1, "col": 2})])
def test_a_usual_puzzle_is_plainly_valid(document):
    assert is_plainly_valid(document, builtin_schema(document["kind"]))


def test_a_valid_puzzle_needs_no_import_of_jsonschema(cli):
    cli.write({"a.json": crossword()})
    script = "import sys, batch.testing; batch.testing.run_file('a.json'); print('jsonschema' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=cli.folder, text=True) == "False\n"
