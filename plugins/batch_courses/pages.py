"""Work that a student typed into a course system's editor, which hands it over as a web page."""

import re
from html.parser import HTMLParser

_BLOCKS = {"blockquote", "div", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "li", "p", "pre", "table", "tr"}
_UNSEEN = {"script", "style", "title"}


def text_of(html: str) -> str:
    """The lines that a browser would show, without the heading that Canvas adds."""
    page = _Page()
    page.feed(html.replace("<![", "<!-["))  # the parser raises on a marked section that it does not know
    page.close()
    lines = "".join(page.shown).replace("\xa0", " ").strip("\n").split("\n")
    return "\n".join(lines[1:] if page.title and lines[0].split() == page.title.split() else lines)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.shown = ["\n"]
        self.title = ""
        self._unseen: str | None = None
        self._is_preformatted = False
        self._is_in_row = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _UNSEEN:
            self._unseen = tag
        elif tag == "br":
            self.shown.append(" " if self._is_in_row else "\n")
        else:
            self._at_boundary(tag, is_start=True)

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unseen:
            self._unseen = None
        self._at_boundary(tag, is_start=False)

    def handle_data(self, data: str) -> None:
        if self._unseen:
            self.title += data if self._unseen == "title" else ""
            return
        if not self._is_preformatted:
            data = re.sub(r"[ \t\n]+", " ", data)
            data = data.lstrip(" ") if self.shown[-1].endswith((" ", "\n")) else data
        if data:
            self.shown.append(data)

    def _at_boundary(self, tag: str, *, is_start: bool) -> None:
        """Start or end a block. A table's row stays one line, though editors put a paragraph into each cell."""
        if tag == "pre":
            self._is_preformatted = is_start
        if tag in ("tr", "table"):
            self._is_in_row = is_start and tag == "tr"
        if tag in ("td", "th"):
            self.handle_data(" ")
        elif tag in _BLOCKS and (tag == "tr" or not self._is_in_row) and not self.shown[-1].endswith("\n"):
            self.shown.append("\n")
