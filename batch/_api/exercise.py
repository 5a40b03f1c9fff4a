"""What a kind tells students of its puzzles."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """`rules`, `input` and `output` are paragraphs of Markdown. Those of all puzzles with one `name` are put together.

    Hidden puzzles are among them, so the texts say what is asked, and quote nothing. `parts` has a short label and a
    meaning for each part of a way, and `layout` is `{puzzle}` as a template of those. `answer` gives a right answer as
    a program prints it, or None if it knows none; without it, that is the text of the solution.

    `limits` has this puzzle's sizes, by their labels. The statement gives the largest of each, rounded up.
    `settings` are keys of `batch.yaml` that these texts have fixed. The students' copy of that file gets them.
    """

    name: str = ""
    rules: Sequence[str] = ()
    input: Sequence[str] = ()
    output: Sequence[str] = ()
    parts: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    layout: str = "{puzzle}"
    answer: Callable[[], str | None] | None = None
    limits: Mapping[str, int] = field(default_factory=dict)
    settings: Mapping[str, object] = field(default_factory=dict)
