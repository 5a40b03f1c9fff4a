"""Puts a difference between an answer and the right one into words."""

from dataclasses import replace

from batch import Diagnostic, Message, Span, quote
from batch_plain.difference import Difference

_SHOWN_BEFORE_DIFFERENCE = 30
_LONGEST_WITH_PROMPT = 1 << 16


def wrong_output(answer: str, difference: Difference) -> Diagnostic:
    start, found, wanted = difference
    if not found:
        message = Message("the answer ends where {right} should follow", right=_shown(wanted))
        is_empty = not answer or answer.isspace()
        return Diagnostic(code="wrong-output", message=Message("the answer is empty") if is_empty else message)
    # A quotation is short, and two long words must not look the same in it.
    skipped = max(0, _common_length(found, wanted) - _SHOWN_BEFORE_DIFFERENCE) if found.strip() else 0
    message = Message("the answer should end before {found}", found=_shown(found))
    if wanted:
        message = Message(
            "the answer has {found} in place of {right}", found=_shown(found, skipped), right=_shown(wanted, skipped)
        )
    place = Span.at(answer, start + skipped, len(found) - skipped)
    return Diagnostic(code="wrong-output", message=message, **vars(place))


def nothing_matches(pattern: str) -> Diagnostic:
    message = Message("nothing in the answer matches the pattern {pattern}", pattern=quote(pattern))
    return Diagnostic(code="wrong-output", message=message, help=Message("word the answer as the examples do"))


def near_miss(error: Diagnostic) -> Diagnostic:
    message = Message("only the spacing or the letter case differs: {difference}", difference=error.message)
    hint = Message("the teacher accepts such answers with `compare: words`, or refuses them with `compare: lines`")
    return replace(error, code="near-miss", message=message, help=hint)


def prompt_hint(answer: str, right: str) -> str | None:
    """Advice for a short answer that has other words before the right ones."""
    if max(len(answer), len(right)) > _LONGEST_WITH_PROMPT:
        return None
    words, wanted = answer.casefold().split(), right.casefold().split()
    has_prompt = len(words) > len(wanted) and " ".join(words).endswith(" ".join(wanted))
    hint = Message("print the answer with no prompt or heading, unless the teacher allows them with `pattern`")
    return hint if has_prompt else None


def _common_length(word: str, other: str) -> int:
    shorter = min(len(word), len(other))
    return next((index for index in range(shorter) if word[index] != other[index]), shorter)


def _shown(piece: str, skipped: int = 0) -> str:
    """Spaces are counted, since nobody can count them between quotes."""
    if piece == "\n":
        return Message("a line end")
    if not piece.strip(" "):
        return Message.counted("{count:,} space", "{count:,} spaces", len(piece))
    return quote("…" + piece[skipped:] if skipped else piece)
