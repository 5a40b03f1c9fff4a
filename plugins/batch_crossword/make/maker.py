"""`batch make crossword`: from its flags to documents."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from batch import Context, Diagnostic, Document, Malformed, Message, Status, Value, quote, reader_language
from batch_crossword.grid import numbered
from batch_crossword.make.american import USUAL_SIDE, american
from batch_crossword.make.draft import Draft
from batch_crossword.make.from_dictionary import from_dictionary
from batch_crossword.make.from_words import from_words
from batch_crossword.make.suite import LARGEST, tests
from batch_crossword.make.vocabulary import Vocabulary, nouns
from batch_crossword.parse import read_files
from batch_crossword.puzzle import Selection
from batch_crossword.words import Alphabet

DEFAULT_SIDE = 9


def make(random: Random, context: Context) -> dict[str, object]:
    side = context.options["size"]
    _check_american(context.options)
    if context.options["american"]:
        return american(_dictionary(context), side or USUAL_SIDE, random, context)
    if context.options["words"]:
        vocabulary = _own_words(context)
        layout = from_words(vocabulary, side, random, context.check_time)
    else:
        vocabulary = _dictionary(context)
        layout = from_dictionary(vocabulary, side or DEFAULT_SIDE, random, context.check_time)
    fill, known = layout.fill(), vocabulary.words.clues
    draft = Draft.from_fill(fill).shuffled(random)
    clues = numbered({slot: known[word] for slot in draft.grid.slots if (word := slot.read(fill.cells)) in known})
    return draft.document(vocabulary.write) | ({"clues": clues} if clues else {})


def suite(random: Random, context: Context) -> Iterator[tuple[str, dict[str, object], Status]]:
    if context.options["american"]:
        raise Malformed(Message("a suite has its own grids, so it takes no --american"), code="bad-value")
    _check_american(context.options)
    if context.options["words"]:
        message = Message("a suite chooses its own words, so it takes no --words")
        raise Malformed(message, code="bad-value", help=Message("give the list as --dictionary, or give none"))
    vocabulary = _dictionary(context)
    for name, draft, status in tests(vocabulary, context.options["size"] or LARGEST, random, context.check_time):
        yield name, draft.document(vocabulary.write), status


def _check_american(options: Mapping[str, object]) -> None:
    if options["american"] and (options["words"] or not options["dictionaries"]):
        hint = Message("give your own words as --theme")
        raise Malformed(Message("--american needs a --dictionary, and takes no --words"), code="bad-value", help=hint)
    for name in ("theme", "best", "no_near_repeats"):
        if options[name] and not options["american"]:
            raise Malformed(Message("{flag} needs --american", flag=f"--{name.replace('_', '-')}"), code="bad-value")


def _dictionary(context: Context) -> Vocabulary:
    if not context.options["dictionaries"]:
        return nouns(reader_language())
    return _read(context, context.options["dictionaries"])


def _own_words(context: Context) -> Vocabulary:
    if context.options["dictionaries"]:
        raise Malformed(Message("give --dictionary or --words, not both"), code="bad-value")

    def report(diagnostic: Diagnostic) -> None:
        if diagnostic.code == "dictionary-lines":  # a dictionary can spare a line, but here each word is wanted
            message = Message("not every word can be laid: {problem}", problem=diagnostic.message)
            raise Malformed(message, code="words-not-laid", help=Message("a word is letters and digits"))
        context.report(diagnostic)

    vocabulary = _read(replace(context, report=report), [context.options["words"]])
    for word, count in vocabulary.words.counts.items():
        if count > 1:
            message = Message("{word} is listed more than once, and is laid once", word=quote(vocabulary.write(word)))
            context.report(Diagnostic(severity="warning", code="repeated-word", message=message))
    return vocabulary


def _read(context: Context, names: list[str]) -> Vocabulary:
    alphabet = Alphabet((context.options["fold"] or {}).items())
    selection = Selection(bool(context.options["words"]), context.options["min_score"])
    words = read_files(Value(Document(data=None)), names, alphabet, selection, context)
    if not words.counts:
        raise Malformed(Message("no word has a score as high as --min-score"), code="no-words")
    return Vocabulary(words, alphabet)
