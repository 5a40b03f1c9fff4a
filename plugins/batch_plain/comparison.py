"""How the teacher wants answers compared, and the verdict that follows from it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Self
from unicodedata import normalize

from batch import Diagnostic, Message, Verdict
from batch_plain.difference import PIECES, first_difference
from batch_plain.feedback import near_miss, nothing_matches, prompt_hint, wrong_output
from batch_plain.pattern import matched_text, original_index


def check_compare(compare: str) -> None:
    if compare not in PIECES:
        raise ValueError(Message("use one of: {choices}", choices=", ".join(PIECES)))


@dataclass(frozen=True)
class Comparison:
    """`compare` is None until the teacher has chosen."""

    compare: str | None
    pattern: str | None
    tolerance: Decimal | None

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        compare, pattern, tolerance = options["compare"], options["pattern"], options["tolerance"]
        if pattern and not compare:
            compare = "words"
        has_tolerance = tolerance is not None and compare != "exact"
        return cls(compare, pattern, Decimal(str(tolerance)) if has_tolerance else None)

    def verdict(self, answer: str, right: str) -> Verdict:
        answer, right = normalize("NFC", answer), normalize("NFC", right)
        error = self._error(answer, right, self.compare or "lines")
        if error is None:
            return Verdict(status="correct")
        reason = error if self.compare else self._error(answer, right, "words")
        if reason is None:
            return Verdict(status="correct", diagnostics=[near_miss(error)], provisional=True)
        if self._differ_only_beyond_ascii(answer, right):
            reason = replace(reason, code="other-letters")
        return Verdict(status="wrong", diagnostics=[reason], provisional=not self.compare)

    def _differ_only_beyond_ascii(self, answer: str, right: str) -> bool:
        """A wrongly guessed encoding has this effect, so the grader may hold such an answer."""
        if answer.isascii() or right.isascii():
            return False
        if self.pattern:
            answer, right = matched_text(self.pattern, answer) or answer, matched_text(self.pattern, right)
        answer, right = (text.encode("ascii", "replace").decode() for text in (answer, right))
        return first_difference(answer, right, self.compare or "words", self.tolerance) is None

    def _error(self, answer: str, right: str, compare: str) -> Diagnostic | None:
        if self.pattern:
            return self._error_in_matches(answer, right, compare, self.pattern)
        difference = first_difference(answer, right, compare, self.tolerance)
        return difference and replace(wrong_output(answer, difference), help=prompt_hint(answer, right))

    def _error_in_matches(self, answer: str, right: str, compare: str, pattern: str) -> Diagnostic | None:
        if answer == right:
            return None
        matched = matched_text(pattern, answer)
        if not matched:
            return nothing_matches(pattern)
        difference = first_difference(matched, matched_text(pattern, right), compare, self.tolerance)
        if difference is None:
            return None
        return wrong_output(answer, difference._replace(start=original_index(pattern, answer, difference.start)))
