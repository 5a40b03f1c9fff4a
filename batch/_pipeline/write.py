"""Writes a document down in the format of a file's name."""

from collections.abc import Mapping, Sequence
from typing import Any

from batch._api.diagnostic import Malformed, UsageError
from batch._api.message import Message
from batch._pipeline.files import encode
from batch._pipeline.inputs import extension
from batch._pipeline.read import clash
from batch._plugins.registry import HOW_TO_CHOOSE, Registry


class Writer:
    """The one `format` that writes files of this name. Raises `UsageError` if there is none."""

    def __init__(self, registry: Registry, name: str) -> None:
        formats = [format for format in registry.claimants(extension(name)) if format.write]
        if len(formats) > 1:
            raise UsageError(str(clash(registry, [format.name for format in formats])), help=HOW_TO_CHOOSE)
        if not formats:
            extensions = " ".join(each for format in registry.formats if format.write for each in format.extensions)
            hint = Message("use one of: {choices}", choices=extensions)
            raise UsageError(Message("no format writes {file}", file=name), help=hint)
        self._registry, self.format = registry, formats[0]

    def write(self, document: Mapping[str, Any]) -> bytes:
        """Raises `UsageError` if the format cannot hold the document."""
        assert self.format.write
        owner = self._registry.formats.owners[self.format.name]
        try:
            content = self._registry.guarded(owner, self.format.write, document)
        except Malformed as error:
            raise UsageError(str(error), help=error.diagnostics[0].help) from error
        return encode(content) if isinstance(content, str) else content

    def omits(self, document: Mapping[str, Any]) -> Sequence[str]:
        """The keys that `write` leaves out."""
        return self.format.omits(document) if self.format.omits else ()
