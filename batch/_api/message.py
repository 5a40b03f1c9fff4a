"""Sentences as data. One is made where the fault is found, and put into the reader's language where it is shown."""

import gettext
import io
import string
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from numbers import Number
from pathlib import Path
from typing import Self

LANGUAGES = ("en", "ru")
LOCALES = Path(__file__).parents[1] / "locales"

_language = ContextVar("language", default="en")


class Message(str):
    """An English sentence that remembers its template and values: `Message("row {row} is empty", row=2)`.

    Joining it to other text gives a plain `str`, which stays English. Make it a value of another message.
    """

    template: str
    plural: str | None = None
    values: Mapping[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        return cls._make(template.format_map(values) if values else template, template, None, values)

    @classmethod
    def counted(cls, one: str, many: str, count: int, /, **values: object) -> Self:
        """A sentence whose grammar follows a number, which its templates know as `{count}`."""
        values["count"] = count
        return cls._make((one if count == 1 else many).format_map(values), one, many, values)

    @classmethod
    def joined(cls, separator: str, parts: Iterable[str]) -> Self:
        """`separator.join(parts)`, with each part still open to translation."""
        values = {f"part{number}": part for number, part in enumerate(parts)}
        return cls(separator.join(f"{{{name}}}" for name in values), **values)

    def shown_as(self, text: str) -> Self:
        """The same message with another English text, such as a shortened one."""
        return self._make(text, self.template, self.plural, self.values)

    def __str__(self) -> Self:
        return self  # so that it survives `str(error)`

    def __reduce__(self) -> tuple[object, ...]:
        return self._make, (str.__str__(self), self.template, self.plural, self.values)

    @classmethod
    def _make(cls, text: str, template: str, plural: str | None, values: Mapping[str, object]) -> Self:
        message = super().__new__(cls, text)
        message.template, message.plural, message.values = template, plural, values
        return message


def localise(text: str) -> str:
    """A `Message` in the reader's language. Any other text, and a message that no catalogue has, stays as it is."""
    if not isinstance(text, Message) or _language.get() == "en":
        return str.__str__(text)
    translations, count = catalogue(_language.get()), text.values.get("count")
    if text.plural and isinstance(count, int):
        template = translations.ngettext(text.template, text.plural, count)
    else:
        template = text.template and translations.gettext(text.template)
    values = {name: localise(value) if isinstance(value, Message) else value for name, value in text.values.items()}
    return _SpacedThousands().vformat(template, (), values) if values else template


def reader_language() -> str:
    """The reader's language: `en` or `ru`."""
    return _language.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Set the reader's language for this thread."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


@cache
def catalogue(language: str) -> gettext.GNUTranslations:
    """The `.po` file is compiled in memory, so that no way of installing can leave it out or let it age."""
    import polib

    text = (LOCALES / f"{language}.po").read_text(encoding="utf-8")
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(text).to_binary()))


class _SpacedThousands(string.Formatter):
    """To a Russian reader, 1,000 is one, and 1.5 is 1,5."""

    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        text = text.replace(",", " ") if "," in format_spec else text
        return text.replace(".", ",") if isinstance(value, Number) else text
