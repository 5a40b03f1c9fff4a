"""Compares an answer with the right one, word by word."""

import re
from decimal import Decimal
from itertools import islice

from batch import Diagnostic, Message, Span, quote

_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]{1,4})?")


def difference(answer: str, right: str, tolerance: float | None) -> Diagnostic | None:
    """The first one, if there is any."""
    words, wanted = answer.casefold().split(), right.casefold().split()
    if words == wanted:
        return None
    pairs = enumerate(zip(words, wanted, strict=False))
    common = min(len(words), len(wanted))
    place = next((n for n, (one, other) in pairs if one != other and not _is_near(one, other, tolerance)), common)
    if place == len(words) == len(wanted):
        return None
    found, expected = _word(answer, place), _word(right, place)
    if not found:
        message = Message("the answer ends where {right} should follow", right=quote(expected and expected[0]))
        return Diagnostic(code="wrong-output", message=message if words else Message("the answer is empty"))
    message = Message("the answer should end before {found}", found=quote(found[0]))
    if expected:
        message = Message("the answer has {found} in place of {right}", found=quote(found[0]), right=quote(expected[0]))
    has_prompt = len(words) > len(wanted) and " ".join(words).endswith(" ".join(wanted))
    hint = Message("print the answer alone, with no prompt or heading") if has_prompt else None
    return Diagnostic(
        code="wrong-output", message=message, help=hint, **vars(Span.at(answer, found.start(), len(found[0])))
    )


def _word(text: str, place: int) -> re.Match[str] | None:
    return next(islice(re.finditer(r"\S+", text), place, None), None)


def _is_near(word: str, right: str, tolerance: float | None) -> bool:
    """In decimals, since to floats 1.1 and 1 differ by more than 0.1."""
    if tolerance is None or not (_NUMBER.fullmatch(word) and _NUMBER.fullmatch(right)) or len(word) > 1000:
        return False
    return abs(Decimal(word) - Decimal(right)) <= Decimal(str(tolerance)) * max(Decimal(1), abs(Decimal(right)))
