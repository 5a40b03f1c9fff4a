"""Gathers what `statement.html` says, and fills its template in."""

import math
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from batch import Exercise, Grade, Message, localise, reader_language
from batch.engine import Registry
from batch_grader.answers.judgement import shortened
from batch_grader.assignment.assignment import Assignment
from batch_grader.marks.titles import titles_of
from batch_grader.programs.rules import Rules
from batch_grader.programs.tools import version_of
from batch_grader.publishing.markdown import to_html, to_inline_html
from batch_grader.publishing.steps import Description

_MOST_EXAMPLES = 3
_SHOWN_CHARACTERS = 1200
_LEAST_LIMIT = 10


def statement(
    registry: Registry,
    assignment: Assignment,
    rules: Rules,
    preface: str,
    described: Mapping[str, Description],
    points: Mapping[str, float],
) -> str:
    """The HTML of the page. `preface` is HTML too, and `described` and `points` go by the puzzles' names."""
    scheme = assignment.scheme
    grades = scheme.weigh(
        [Grade(puzzle=name, verdict="correct", score=most, max_score=most) for name, most in points.items()]
    )
    return _template().render(
        language=reader_language(),
        config=assignment.config,
        preface=Markup(preface),
        rules=rules,
        exercises=list(_exercises(described.values())),
        languages=[(each, version) for each in registry.languages if (version := version_of(each))],
        scheme=scheme,
        grades=grades,
        titles=titles_of(registry, scheme, described),
        check=_check_command(assignment),
    )


def _check_command(assignment: Assignment) -> str:
    """The command by which students check their work. It repeats the flags that `batch.yaml` has no key for."""
    flags = {"--memory": assignment.flags.memory, "--feed": assignment.flags.feed}
    given = [f"{flag} {value}" for flag, value in flags.items() if value]
    return " ".join(["grade tests my-program --single --programs --isolate off", *given])


def _exercises(described: Iterable[Description]) -> Iterator[dict[str, object]]:
    """What the template needs for the section on each kind of puzzle."""
    for name, alike in groupby(sorted(described, key=lambda each: each.exercise.name), lambda each: each.exercise.name):
        puzzles = list(alike)
        layout, exercises = puzzles[0].layout, [each.exercise for each in puzzles]
        texts = " ".join([layout.shown(), *layout.arguments, *layout.environment.values()])
        parts = dict.fromkeys(part for each in exercises for part in each.parts.values())
        yield {
            "name": name,
            "layout": layout,
            "encoding": puzzles[0].encoding,
            "parts": [(label, meaning) for label, meaning in parts if meaning and f"<{localise(label)}>" in texts],
            "limits": _limits(exercises),
            "examples": _examples([each for each in puzzles if each.answer is not None]),
            **{
                key: dict.fromkeys(text for each in exercises for text in getattr(each, key))
                for key in ("rules", "input", "output")
            },
        }


def _limits(exercises: Iterable[Exercise]) -> dict[str, int]:
    limits: dict[str, int] = {}
    for exercise in exercises:
        for label, size in exercise.limits.items():
            limits[label] = max(limits.get(label, _LEAST_LIMIT), _rounded_up(size))
    return limits


def _rounded_up(size: int) -> int:
    """Round up to the first digit, so that a limit does not give away the size of a hidden test."""
    step: int = 10 ** (len(str(size)) - 1)
    return math.ceil(size / step) * step


def _examples(puzzles: Sequence[Description]) -> list[Description]:
    """The smallest puzzles, including one that has no solution if there is any."""
    ordered = sorted(puzzles, key=lambda each: len(each.given.shown() if each.given else ""))
    unsolvable = [each for each in ordered if not each.is_solvable][:1]
    return [each for each in ordered if each.is_solvable][: _MOST_EXAMPLES - len(unsolvable)] + unsolvable


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("batch_grader.publishing", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: localise(value) if isinstance(value, Message) else value,
    )
    environment.globals["Message"] = Message
    environment.filters |= {
        "markdown": lambda text: Markup(to_html(localise(text))),
        "inline": lambda text: Markup(to_inline_html(localise(text))),
        "excerpt": lambda text: shortened(text.replace("\r\n", "\n").rstrip("\n"), _SHOWN_CHARACTERS),
        "command": shlex.join,
    }
    return environment.get_template("statement.html")
