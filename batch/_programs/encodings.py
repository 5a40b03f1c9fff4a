"""Reads text that a program wrote, whose parts may be in different encodings."""

import re

# Russian and box drawing in UTF-8. A capital before Ё or ё in Windows-1251 would pass for one letter of it.
_UTF_8_RUN = re.compile(
    rb"((?:[\xd0\xd1][\x80-\xbf]){2,}|[\xd0\xd1][\x80-\xa7\xa9-\xb7\xb9-\xbf]|\xe2[\x80-\x9c][\x80-\xbf])"
)
# Such a line has a letter that would be a rare sign in Windows-1251, and no byte that is a letter only there.
_CP866_LINE = re.compile(rb"(?m)^(?=.*[\x80-\xaf\xe0-\xef][\xa1-\xa7\xa9\xaa\xac-\xaf])([^\n\xb0-\xdf\xf2-\xff]+)$")


def readable(data: bytes) -> str:
    """A program's output as text. Its prompts may be in UTF-8 and its data in Windows-1251, or the other way round."""
    data = data.replace(b"\r\n", b"\n")
    try:
        return data.decode()
    except UnicodeDecodeError:
        parts = _UTF_8_RUN.split(data)
        return "".join(part.decode(errors="replace") if odd % 2 else _one_byte(part) for odd, part in enumerate(parts))


def _one_byte(data: bytes) -> str:
    """Windows-1251, but for the lines that a program wrote in the console's own CP866."""
    parts = _CP866_LINE.split(data)
    return "".join(part.decode("cp866" if odd % 2 else "windows-1251", "replace") for odd, part in enumerate(parts))
