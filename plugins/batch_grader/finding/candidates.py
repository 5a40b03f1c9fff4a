"""The table of the ways that trials try, which are called candidates.

A candidate combines four choices: where the puzzle goes (a channel), what is typed before it, the form in which it is
written, and what is typed after it. Each choice has a cost, which is higher for what fewer programs do.
A candidate costs the sum of its choices.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations, product, takewhile
from typing import NamedTuple

from batch import Feed
from batch_grader.programs.mentions import Mentions, base_name
from batch_grader.programs.ways import INPUT_FILE, OUTPUT_FILE, PUZZLE, Way, literal

ENCODINGS = ("utf-8", "windows-1251", "windows-1252")
_SECOND_FILE = "input2.txt"
_ANSWER_FILE = re.compile(r"(?i)out|res|rez|ans|sol|otvet|вы[вх]од|рез|реш|ответ")
_MOST_FILES = 4
_PAUSES = "\n" * 200  # for "press Enter" at each step of the search
_HIGHEST_COST = 8


class Candidate(NamedTuple):
    cost: int
    way: Way
    extra_lines: str = ""
    """A template of what may be typed after the puzzle. It is no part of `way`."""

    @property
    def way_with_extra_lines(self) -> Way:
        return replace(self.way, stdin=self.way.stdin + self.extra_lines)


class _Form(NamedTuple):
    """The puzzle as one text, or as two."""

    cost: int
    texts: Sequence[str]
    style: Mapping[str, str] = {}


class _Channel(NamedTuple):
    """The form's texts go into `files`. If there are none, they are typed, with `between` between them."""

    cost: int
    files: Sequence[str] = ()
    arguments: Sequence[str] = ()
    types_names: bool = False
    between: str | None = None
    line_by_line: bool = True


def candidates(feed: Feed, mentions: Mentions, io: str | None = None, typed: str | None = None) -> Iterator[Candidate]:
    """The cheapest first. `io` and `typed` are the teacher's `--io` and `--type`."""
    environment = output_variables(mentions)
    wanted_io = {io, "stdin"} if io == "dialog" and not feed.dialog else {io}
    combinations = sorted(_combinations(feed, mentions, typed), key=lambda each: each[0])
    for cost, channel, before, form, after in takewhile(lambda each: each[0] <= _HIGHEST_COST, combinations):
        way = replace(_way(channel, literal(before), form), environment=environment)
        if io is None or feed.conversation or way.io in wanted_io:
            yield from (Candidate(cost, replace(way, encoding=each), literal(after)) for each in ENCODINGS)


def output_variables(mentions: Mentions) -> dict[str, str]:
    """The environment for a program that looks there for the name of its answer file."""
    return dict.fromkeys(mentions.output_variables, OUTPUT_FILE)


def _combinations(feed: Feed, mentions: Mentions, typed: str | None) -> Iterator[tuple[int, _Channel, str, _Form, str]]:
    channels = [_Channel(0, line_by_line=False), _Channel(1)] if feed.conversation else _channels(mentions)
    forms = list(_forms(feed))
    before_choices = _typed_before(mentions) if typed is None else [(0, f"{typed}\n")]
    for channel, (before_cost, before) in product(channels, before_choices):
        # A program with arguments, or one that takes its input in one piece, seldom has a menu or a form of its own.
        before_cost *= 1 if channel.line_by_line and not channel.arguments else 3
        texts = max(len(channel.files), 2 if channel.between else 1)
        after_choices = [(0, "")] if feed.conversation else _typed_after(channel, before, mentions)
        for form, (after_cost, after) in product((each for each in forms if len(each.texts) == texts), after_choices):
            form_cost = form.cost + 3 * bool(form.cost and not channel.line_by_line)
            yield channel.cost + before_cost + form_cost + after_cost, channel, before, form, after


def _way(channel: _Channel, before: str, form: _Form) -> Way:
    if not channel.files:
        typed = (channel.between or "").join(form.texts)
    else:  # a program that asks for its file may also ask where to write
        typed = "".join(f"{name}\n" for name in (*channel.files, OUTPUT_FILE)) if channel.types_names else ""
    return Way(
        arguments=list(channel.arguments),
        files=dict(zip(channel.files, form.texts, strict=False)),
        stdin=before + typed,
        line_by_line=channel.line_by_line,
        style=form.style,
    )


def _forms(feed: Feed) -> Iterator[_Form]:
    usual = [_Form(0, [PUZZLE]), *([_Form(1, [feed.dialog])] if feed.dialog else [])]
    rare = [_Form(3, [text]) for text in feed.other_dialogs]
    yield from (*usual, *rare, *(_Form(min(1, place), split) for place, split in enumerate(feed.splits)))
    yield from (_Form(form.cost + 3, form.texts, style) for form in (*usual, *rare) for style in feed.styles)
    if not (feed.file_has_answer or feed.conversation):
        yield _Form(1, ["{file}"])


def _channels(mentions: Mentions) -> Iterator[_Channel]:
    names = list(dict.fromkeys(filter(None, (base_name(path).strip(".") for path in mentions.files))))
    names = sorted(names, key=lambda name: bool(_ANSWER_FILE.match(name)))[:_MOST_FILES]
    pair = (INPUT_FILE, _SECOND_FILE)
    yield _Channel(0, line_by_line=False)
    yield _Channel(0)
    yield _Channel(1, [INPUT_FILE])
    yield _Channel(1, [INPUT_FILE], types_names=True)
    yield _Channel(1, [INPUT_FILE], [INPUT_FILE])
    yield from (_Channel(1, [name]) for name in names if name not in (INPUT_FILE, OUTPUT_FILE))
    yield from (_Channel(2, two) for two in permutations([n for n in names if not _ANSWER_FILE.match(n)][:3], 2))
    before = [[], *([flag] for flag in mentions.input_flags)]
    after = [[], [OUTPUT_FILE], *([flag, OUTPUT_FILE] for flag in mentions.output_flags)]
    yield from (
        _Channel(2, [INPUT_FILE], [*flag, INPUT_FILE, *rest]) for flag in before for rest in after if flag or rest
    )
    for order in (pair, pair[::-1]):
        yield _Channel(2, pair, order)
        yield _Channel(3, pair, [*order, OUTPUT_FILE])
        yield _Channel(3, order, types_names=True)
    yield _Channel(1, between="2\n")  # a menu with an item for each half


def _typed_before(mentions: Mentions) -> list[tuple[int, str]]:
    """What is typed before the puzzle, with its cost. An empty line is for "press Enter to begin"."""
    first = [(2, "1"), (2, "2"), (2, ""), *((3, choice) for choice in mentions.choices)]
    two_menus = [(4, f"{one}\n{two}") for one, two in product("12", repeat=2)]
    return [(0, ""), *((cost, f"{keys}\n") for cost, keys in (*first, *two_menus))]


def _typed_after(channel: _Channel, before: str, mentions: Mentions) -> list[tuple[int, str]]:
    """What is typed after the puzzle: Enter, a word that ends the list, a menu's next items, or replies."""
    if not channel.line_by_line:
        return [(0, "")]
    lines = [(0, "\n"), *((1, f"{word}\n") for word in mentions.end_words if not channel.files)]
    lines += [(2, f"{choice}\n") for choice in mentions.choices]  # such as "Again? (y/n)"
    if before.strip() in ("1", "2"):  # such as "1 load, 2 solve, 3 show, 4 quit"
        later = int(before) + 1 + bool(channel.between)
        lines.append((1, "\n" * bool(channel.between) + "".join(f"{item}\n" for item in range(later, later + 3))))
    return lines + [(3, "\n".join([first, *mentions.choices, "n", _PAUSES])) for first in ("1", "2", "")]
