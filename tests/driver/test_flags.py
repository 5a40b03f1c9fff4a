"""A record of flags and the options that declare them must not drift apart."""

from dataclasses import fields

import pytest

from batch._core.flags import Flags
from batch_grader import trying
from batch_grader.assignment.flags import FLAGS, GradeFlags
from batch_grader.making.command import SET_FLAGS, MakeFlags


def own_fields(record):
    return {field.name for field in fields(record)} - {field.name for field in fields(Flags)}


@pytest.mark.parametrize(
    ("record", "options"),
    [
        (GradeFlags, FLAGS),
        (MakeFlags, SET_FLAGS),
        (trying.TryFlags, (trying.ARGUMENTS, trying.ENCODING)),
    ],
)
def test_each_field_is_a_flag_and_each_flag_a_field(record, options):
    assert {option.key for option in options} - {field.name for field in fields(Flags)} == own_fields(record)
