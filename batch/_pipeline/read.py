"""Chooses a file's format, and has it read the file, and holds the document to the limits."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path

from batch._api.declarations import Format
from batch._api.diagnostic import Diagnostic, Malformed, quote
from batch._api.document import MAX_DEPTH, MAX_DIGITS, Document, Value
from batch._api.message import Message
from batch._api.source import Source
from batch._pipeline.inputs import Input, extension, is_readme
from batch._plugins.registry import HOW_TO_CHOOSE, Registry

# Extensions that say nothing of the format.
GENERIC_EXTENSIONS = ("", ".txt", ".in")
TOO_LARGE = 10**MAX_DIGITS


class FormatClash(Malformed):
    """Several formats claim a file. The plugins are at fault, not the file."""


def is_passed_over(registry: Registry, input: Input) -> bool:
    """Whether an option has chosen formats, and none wants this file. A folder that could not be listed stays."""

    def wants(format: Format) -> bool:
        if format.picks:
            return registry.guarded(registry.formats.owners[format.name], format.picks, Path(input.file), input.options)
        return format.has_extension(input.suffix or extension(input.file))

    chosen = [] if input.path.endswith("/") else registry.chosen_formats(input.options)
    return bool(chosen) and not any(map(wants, chosen))


def may_be_claimed(registry: Registry, input: Input) -> bool:
    """False where the name alone shows that a file is no puzzle."""
    if input.suffix or registry.chosen_formats(input.options):
        return True
    suffix = extension(input.file)
    return not is_readme(input.file) and (suffix in GENERIC_EXTENSIONS or suffix in registry.extensions())


def choose_format(registry: Registry, source: Source, suffix: str) -> Format | None:
    """The one format that recognises the content, or else the one that owns the extension."""
    chosen = registry.chosen_formats(source.options)
    claimants = [each for each in chosen if _may_read(each, suffix)] if chosen else registry.claimants(suffix)
    opinions = _opinions(registry, claimants, source)
    if True not in opinions.values() and suffix in GENERIC_EXTENSIONS and not chosen:
        others = [each for each in registry.formats if each not in claimants and not each.option]
        opinions |= {name: True for name, opinion in _opinions(registry, others, source).items() if opinion}
    names = [name for name, opinion in opinions.items() if opinion]
    names = names or [name for name, opinion in opinions.items() if opinion is None]
    if len(names) > 1:
        raise clash(registry, names)
    return registry.formats.items[names[0]] if names else None


def offers(registry: Registry, source: Source, suffix: str) -> Iterator[Diagnostic]:
    """For a file that could not be read: each option under which a format would recognise it."""
    for format in registry.formats:
        is_off = format.option and not source.options.get(format.option)
        if is_off and _may_read(format, suffix) and sniff(registry, format, source):
            message = Message("the file seems to be in the format {name}, which is off", name=quote(format.name))
            names = {"key": format.option, "flag": str(format.option).replace("_", "-")}
            hint = Message("add `{key}: true` to batch.yaml, or give --{flag}", **names)
            yield Diagnostic(severity="warning", code="format-off", message=message, help=hint)


def sniff(registry: Registry, format: Format, source: Source) -> bool | None:
    def ask() -> bool | None:
        try:
            opinion = format.sniff(source) if format.sniff else None
        except Malformed:  # it asked for the text of a binary file
            return None
        return None if opinion is None else bool(opinion)

    return registry.call(registry.formats.owners[format.name], ask)


def clash(registry: Registry, formats: Iterable[str]) -> FormatClash:
    owners = registry.formats.owners
    rivals = [Message("{format} (plugin {plugin})", format=name, plugin=owners[name]) for name in formats]
    message = Message(
        "the formats {first} and {second} both claim this file",
        first=Message.joined(", ", rivals[:-1]),
        second=rivals[-1],
    )
    return FormatClash(message, code="format-clash", help=HOW_TO_CHOOSE)


def read_document(registry: Registry, format: Format, source: Source) -> Document:
    if not (source.data or format.option):
        raise Malformed(Message("the file is empty"), code="empty-file", help=Message("save or download it again"))
    document = registry.call(registry.formats.owners[format.name], format.read, source)
    document = document if isinstance(document, Document) else Document(data=document)
    _check_limits(Value(document))
    return document


def too_many_digits(value: Value) -> Malformed:
    return Malformed.of(value.error("too-large", Message("this number has more than {limit} digits", limit=MAX_DIGITS)))


def _may_read(format: Format, suffix: str) -> bool:
    """`picks` was asked where the disk is. A worker may be far from it."""
    return format.picks is not None or format.has_extension(suffix)


def _check_limits(value: Value, depth: int = 1) -> None:
    """These hold in any format, and are checked before anything else walks the document."""
    data = value.data
    if isinstance(data, float) and math.isnan(data):
        raise Malformed.of(value.error("bad-value", Message("NaN is not a number that a puzzle can use")))
    if isinstance(data, int | float) and abs(data) >= TOO_LARGE:
        raise too_many_digits(value)
    if isinstance(data, dict | list):
        if depth > MAX_DEPTH:
            message = Message("values are nested more than {limit} deep", limit=MAX_DEPTH)
            raise Malformed.of(value.error("too-large", message))
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            if not (isinstance(item, str) or item is None or (isinstance(item, int) and abs(item) < TOO_LARGE)):
                _check_limits(value[key], depth + 1)


def _opinions(registry: Registry, formats: Iterable[Format], source: Source) -> dict[str, bool | None]:
    return {format.name: sniff(registry, format, source) for format in formats}
