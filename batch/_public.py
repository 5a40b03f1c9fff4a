"""The names that `batch` exports."""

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

__all__ = [
    "MAX_DEPTH",
    "MAX_DIGITS",
    "MAX_ERRORS",
    "Answer",
    "Command",
    "Context",
    "Conversation",
    "CourseSystem",
    "Diagnostic",
    "Document",
    "Example",
    "Executor",
    "Exercise",
    "Feed",
    "Format",
    "Frame",
    "Grade",
    "Gradebook",
    "Host",
    "Item",
    "Job",
    "Keys",
    "Kind",
    "Language",
    "Maker",
    "Malformed",
    "Message",
    "Option",
    "OutOfTime",
    "Outcome",
    "Output",
    "Override",
    "Passage",
    "Person",
    "Picture",
    "Rank",
    "Ranking",
    "Reporter",
    "Result",
    "Roster",
    "Run",
    "Sender",
    "SimilarPair",
    "Source",
    "Span",
    "Standing",
    "Status",
    "Student",
    "Tile",
    "UsageError",
    "Value",
    "Verdict",
    "__version__",
    "builtin_schema",
    "csv_table",
    "did_you_mean",
    "feedback",
    "grade",
    "hookimpl",
    "lazy",
    "localise",
    "plural",
    "printable",
    "quote",
    "reader_language",
    "run",
    "solve",
]
