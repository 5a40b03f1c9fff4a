"""The validator passes over texts that plainly fit, and must find just what jsonschema finds by itself."""

from itertools import product

from jsonschema import Draft202012Validator

from batch._pipeline.explain import plainly_fits, validator_of

TEXT = {"type": "string"}
RULES = [
    *(True, False, {}, TEXT, {"type": "integer"}, {"type": "array"}, {"type": ["string", "array"]}),
    *({"const": "a"}, {"const": 1}, {"const": ["a"]}, {"const": "a", "minLength": 2}, {"enum": ["b"]}),
    *(TEXT | {"minLength": 2}, TEXT | {"pattern": "b"}, TEXT | {"not": {"const": "a"}}, TEXT | {"$ref": "#"}),
    *({"type": "array", "minItems": 3}, {"type": "array", "uniqueItems": True}, {"type": "object", "required": ["a"]}),
    {"type": "array", "prefixItems": [{"type": "integer"}]},
]
OF_OBJECTS = [
    *({"required": ["key"]}, {"required": ["other"]}, {"additionalProperties": False}, {"maxProperties": 0}),
    *({"patternProperties": {"k": False}}, {"dependentRequired": {"key": ["other"]}}, {"type": "array"}),
]
VALUES = ["", "a", "bb", 1, True, None, [], ["a"], ["a", "a"], ["a", 1], [1, "a"], [["a"]], {}, {"a": "a"}]


def errors(validator, document):
    return [(list(error.absolute_path), error.validator) for error in validator.iter_errors(document)]


def schemas():
    for rule, item in product(RULES, [None, *RULES]):
        whole = rule | {"items": item} if isinstance(rule, dict) and item is not None else rule
        yield {"type": "object", "properties": {"key": whole}}
    for keyword in OF_OBJECTS:
        yield {"type": "object", "properties": {"key": TEXT}} | keyword


def test_it_finds_the_same_errors_as_jsonschema():
    plain = 0
    for schema in schemas():
        ours, theirs = validator_of(schema), Draft202012Validator(schema)
        for document in [*VALUES, *({"key": value} for value in VALUES)]:
            expected = errors(theirs, document)
            assert errors(ours, document) == expected, (schema, document)
            assert not (expected and plainly_fits(document, schema)), (schema, document)
            plain += plainly_fits(document, schema)
    assert plain > 100
