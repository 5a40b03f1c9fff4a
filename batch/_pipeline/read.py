"""Chooses a file's format, and has it read the file."""

from collections.abc import Iterable

from batch._api.declarations import Format
from batch._api.diagnostic import Malformed
from batch._api.document import Document
from batch._api.source import Source
from batch._pipeline.inputs import extension, is_readme
from batch._plugins.registry import HOW_TO_CHOOSE, Registry

# Extensions that say nothing of the format.
GENERIC_EXTENSIONS = ("", ".txt", ".in")


class FormatClash(Malformed):
    """Several formats claim a file. The plugins are at fault, not the file."""


def may_be_claimed(registry: Registry, path: str) -> bool:
    """False where the name alone shows that a file is no puzzle."""
    if is_readme(path):
        return False
    return extension(path) in GENERIC_EXTENSIONS or bool(registry.claimants(extension(path)))


def choose_format(registry: Registry, source: Source, suffix: str) -> Format | None:
    """The one format that recognises the content, or else the one that owns the extension."""
    claimants = registry.claimants(suffix)
    opinions = _opinions(registry, claimants, source)
    if True not in opinions.values() and suffix in GENERIC_EXTENSIONS:
        others = _opinions(registry, [each for each in registry.formats if each not in claimants], source)
        opinions |= {name: True for name, opinion in others.items() if opinion}
    names = [name for name, opinion in opinions.items() if opinion]
    names = names or [name for name, opinion in opinions.items() if opinion is None]
    if len(names) > 1:
        raise clash(registry, names)
    return registry.formats.items[names[0]] if names else None


def clash(registry: Registry, formats: Iterable[str]) -> FormatClash:
    rivals = " and ".join(f"{name} (plugin {registry.formats.owners[name]})" for name in formats)
    return FormatClash(f"the formats {rivals} both claim this file", code="format-clash", help=HOW_TO_CHOOSE)


def read_document(registry: Registry, format: Format, source: Source) -> Document:
    if not source.data:
        raise Malformed("the file is empty", code="empty-file", help="save or download it again")
    document = registry.call(registry.formats.owners[format.name], format.read, source)
    return document if isinstance(document, Document) else Document(data=document)


def _opinions(registry: Registry, formats: Iterable[Format], source: Source) -> dict[str, bool | None]:
    return {
        format.name: registry.call(registry.formats.owners[format.name], _sniff, format, source) for format in formats
    }


def _sniff(format: Format, source: Source) -> bool | None:
    try:
        opinion = format.sniff(source) if format.sniff else None
    except Malformed:  # it asked for the text of a binary file
        return None
    return None if opinion is None else bool(opinion)
