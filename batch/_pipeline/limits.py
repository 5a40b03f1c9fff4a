"""The limits that hold for a document in any format, checked before anything walks it."""

import math
from typing import Any

from batch._api.diagnostic import Malformed
from batch._api.document import MAX_DEPTH, MAX_DIGITS, Value

TOO_LARGE = 10**MAX_DIGITS


def check_limits(value: Value, depth: int = 1) -> None:
    data = value.data
    if not isinstance(data, dict | list):
        _check_number(value)
    elif depth > MAX_DEPTH:
        raise Malformed.of(value.error("too-large", f"values are nested more than {MAX_DEPTH} deep"))
    else:
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            if not isinstance(item, str):
                check_limits(value[key], depth + 1)


def too_many_digits(value: Value) -> Malformed:
    return Malformed.of(value.error("too-large", f"this number has more than {MAX_DIGITS} digits"))


def _check_number(value: Value) -> None:
    number: Any = value.data
    if isinstance(number, float) and math.isnan(number):
        raise Malformed.of(value.error("bad-value", "NaN is not a number that a puzzle can use"))
    if isinstance(number, int | float) and abs(number) >= TOO_LARGE:
        raise too_many_digits(value)
