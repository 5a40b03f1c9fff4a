"""The names that `batch` exports: all that are imported here."""
# mypy: implicit-reexport
# ruff: noqa: F401

from batch._api.answer import Answer
from batch._api.course import Person, Roster, Sender
from batch._api.declarations import (
    Command,
    CourseSystem,
    Executor,
    Format,
    Host,
    Kind,
    Maker,
    Option,
    Reporter,
    builtin_schema,
)
from batch._api.diagnostic import MAX_ERRORS, Diagnostic, Malformed, UsageError, did_you_mean, plural, printable, quote
from batch._api.document import MAX_DEPTH, MAX_DIGITS, Document, Keys, Span, Value
from batch._api.exercise import Exercise
from batch._api.feed import Conversation, Feed
from batch._api.hookspecs import hookimpl, lazy
from batch._api.job import Context, Job, Outcome, OutOfTime, Verdict
from batch._api.language import Language
from batch._api.message import Message, localise, reader_language
from batch._api.picture import Picture, Rank
from batch._api.ranking import Ranking, Standing
from batch._api.results import (
    Example,
    Grade,
    Gradebook,
    Output,
    Override,
    Passage,
    Result,
    Run,
    SimilarPair,
    Status,
    Student,
)
from batch._api.source import Source
from batch._api.table import csv_table
from batch._api.tiles import Frame, Item, Tile
from batch._core.library import feedback, grade, run, solve
from batch._version import VERSION as __version__  # noqa: N811
