"""Asks a puzzle's kind how to write it for a program."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import NamedTuple

from batch import Feed, Malformed, Message, UsageError, quote
from batch.engine import Attempt, Session
from batch_grader.answers.judgement import afresh
from batch_grader.assignment.assignment import Assignment
from batch_grader.programs.endings import cannot_run_here
from batch_grader.programs.errors import NotRunnable
from batch_grader.programs.rules import Rules
from batch_grader.programs.ways import RunInput, Way


class Outline(NamedTuple):
    """The facts about a puzzle's text that are needed to choose a way, so that the text need not be kept."""

    kind: str
    parts: frozenset[str]
    """The names that a way may put in braces."""
    style_keys: Collection[str]
    size: int
    has_several_lines: bool
    is_ascii: bool
    has_other_forms: bool
    is_live: bool


def outlines_of(session: Session, assignment: Assignment, rules: Rules) -> dict[str, Outline]:
    """Raises `UsageError` if a puzzle cannot be given to a program."""
    tasks = [assignment.task(path, partial(outline_of, rules), path) for path in assignment.puzzles]
    replies = sorted(session.do(tasks, len(tasks), Message("Reading puzzles")), key=lambda each: str(each.key))
    if reports := [each.failure.reasons for each in replies if each.failure]:
        message = Message("not every puzzle can be given to a program, so nobody was graded")
        raise UsageError(message, report="" if assignment.student_may_look else "\n".join(reports))
    return {str(each.key): each.value for each in replies if each.value}


def input_for(way: Way, rules: Rules, puzzle: Attempt) -> RunInput:
    """What a program gets for the puzzle in this way. Raises `NotRunnable` if the way's encoding lacks a letter."""
    if rules.command:
        puzzle.load()
        return rules.command.input_for(way, puzzle)
    feed = feed_of(puzzle, rules, way.style)
    parts = {**feed.parts, "puzzle": feed.text}
    if "file" in way.parts and not feed.file_has_answer:
        parts["file"] = _unchanged_file(puzzle)
    try:
        return way.filled(parts, feed.conversation)
    except UnicodeEncodeError as error:
        letter = quote(error.object[error.start])
        reason = Message("the way's encoding, {encoding}, has no {letter}", encoding=way.encoding, letter=letter)
        raise NotRunnable("fault", cannot_run_here(reason)) from error


def feed_of(puzzle: Attempt, rules: Rules, style: Mapping[str, str] | None = None) -> Feed:
    """The puzzle as its kind writes it for a program. It is made anew for each run, since a game has a state."""
    job = afresh(puzzle)
    try:
        text, unreadable = puzzle.source.text if puzzle.source else "", None
    except Malformed as error:  # a binary format
        text, unreadable = "", error
    if rules.feeds_file:
        return Feed(text=_unchanged_file(puzzle) if unreadable else text)
    feed: Feed | None = puzzle.registry.hook.batch_feed(job=job, format=puzzle.format, text=text, style=style or {})
    if feed is None and unreadable:
        raise unreadable
    return feed or Feed(text=text)


def outline_of(rules: Rules, puzzle: Attempt) -> Outline:
    feed = feed_of(puzzle, rules)
    return Outline(
        kind=puzzle.load().kind,
        parts=frozenset([*feed.parts, "puzzle", *([] if feed.file_has_answer else ["file"])]),
        style_keys=feed.style_keys,
        size=len(feed.text),
        has_several_lines="\n" in feed.text.strip(),
        is_ascii=feed.text.isascii(),
        has_other_forms=bool(feed.dialog or feed.other_dialogs or feed.splits or feed.styles),
        is_live=feed.conversation is not None,
    )


def _unchanged_file(puzzle: Attempt) -> str:
    """The puzzle's file, as a text whose bytes come through any encoding unchanged."""
    return puzzle.source.data.decode("ascii", "surrogateescape") if puzzle.source else ""
