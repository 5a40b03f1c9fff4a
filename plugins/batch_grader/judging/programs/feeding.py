"""Asks a puzzle's kind how to write it for a program."""

import time
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from batch import Feed, Malformed, Message, UsageError
from batch.engine import Attempt, Input, Session
from batch_grader.assignment.assignment import Assignment
from batch_grader.judging.programs.rules import Rules
from batch_grader.programs.ways import Given, Way, parts_of


class Sort(NamedTuple):
    """Puzzles of one sort can be given in the same ways."""

    kind: str
    parts: frozenset[str]


class Outline(NamedTuple):
    """What the grader needs to know of a puzzle in order to choose samples, and to check a declared way."""

    sort: Sort
    size: int
    is_ascii: bool
    style_keys: Collection[str]


def outlines_of(session: Session, assignment: Assignment, rules: Rules) -> dict[str, Outline]:
    """Raises `UsageError` if a puzzle cannot be given to a program."""
    tasks = [assignment.task(path, partial(outline, rules), path) for path in assignment.puzzles]
    replies = sorted(session.do(tasks, len(tasks), Message("Reading puzzles")), key=lambda each: str(each.key))
    if reports := [each.failure.reasons for each in replies if each.failure]:
        message = Message("not every puzzle can be given to a program, so nobody was graded")
        raise UsageError(message, report="" if assignment.student_may_look else "\n".join(reports))
    return {str(each.key): each.value for each in replies if each.value}


def outline(rules: Rules, puzzle: Attempt) -> Outline:
    feed = feed_of(puzzle, rules)
    sort = Sort(puzzle.load().kind, frozenset(parts_of(feed, b"")))
    return Outline(sort, len(feed.text), feed.text.isascii(), feed.style_keys)


def given_by(way: Way, puzzle: Attempt, rules: Rules) -> Given:
    feed = feed_of(puzzle, rules, way.style)
    return way.given(parts_of(feed, puzzle.source.data if puzzle.source else b""), feed.conversation)


def feed_of(puzzle: Attempt, rules: Rules, style: Mapping[str, str] | None = None) -> Feed:
    """A new one each time, since a conversation has a state."""
    job = puzzle.load()
    job = replace(job, context=replace(job.context, deadline=time.monotonic() + puzzle.input.options["timeout"]))
    try:
        text, unreadable = puzzle.source.text if puzzle.source else "", None
    except Malformed as error:  # a binary format
        text, unreadable = "", error
    if rules.feeds_file and puzzle.source:
        return Feed(text=parts_of(Feed(text=""), puzzle.source.data)["file"] if unreadable else text)
    feed = puzzle.registry.hook.batch_feed(job=job, format=puzzle.format, text=text, style=style or {})
    if feed is None and unreadable:
        raise unreadable
    return feed or Feed(text=text)


def sibling(puzzle: Attempt, input: Input) -> Attempt:
    """Another puzzle within the same task."""
    if input == puzzle.input:
        return puzzle
    other = Attempt(puzzle.setup, input)
    if input.data is None:
        other.fetch = puzzle.fetch
    return other
