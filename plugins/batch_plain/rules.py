"""What the statement says of plain tests. The task itself is in the teacher's own words."""

from collections.abc import Iterator, Mapping
from textwrap import indent
from typing import Any

from batch import Exercise, Message
from batch_plain.comparison import Comparison

_RULES = {
    "words": Message(
        "The answer is compared with the right one word by word. Spaces, line ends and letter case do not matter."
    ),
    "lines": Message(
        "The answer is compared with the right one line by line. Letter case and spaces matter, apart from spaces "
        "at the end of a line and empty lines at the end of the answer."
    ),
    "exact": Message(
        "The answer must be exactly the right one, with every space and line end, the last one too. "
        "Line ends may be those of any system."
    ),
}


def exercise(options: Mapping[str, Any]) -> Exercise:
    """Where the teacher has not chosen, it states `lines`: an answer that is right by them is never held."""
    comparison = Comparison.of(options)
    compare = comparison.compare or "lines"
    return Exercise(
        parts=dict.fromkeys(("puzzle", "file"), (Message("the test's data"), "")),
        output=[*_output(comparison, compare)],
        settings={} if comparison.compare else {"compare": compare},
    )


def _output(comparison: Comparison, compare: str) -> Iterator[str]:
    if comparison.pattern:
        yield Message(
            "Your answer is all that this regular expression matches in your output, or all that its groups match if "
            "it has any. Other text, such as a prompt, does not matter."
        )
        yield indent(comparison.pattern, "    ")  # a block of code, in which no sign is Markdown
    else:
        yield Message("Print the answer and nothing else: a prompt such as `Enter n:` makes it wrong.")
    yield _RULES[compare]
    if comparison.tolerance is not None:
        yield Message(
            "A number may be off by {near:f}, absolutely or relatively, unless both it and the right one are written "
            "as whole numbers. Write a fraction with a point.",
            near=comparison.tolerance,
        )
