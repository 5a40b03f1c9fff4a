"""Cuts source code into tokens, without what a copier would change: comments, spacing, and the wording of strings.

Pygments knows each language, but would take half a minute over a large class. So it is asked only which comments a
language has and which words are its own, and one regular expression does the cutting.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import PurePosixPath

from pygments.token import Comment, Keyword, Name, Operator

# A copy may be saved as the other of C and C++, and Pygments knows only some of Pascal's extensions.
_READ_AS = {".c": ".cpp", ".h": ".cpp", ".pp": ".pas", ".lpr": ".pas"}
_COMMENTS = {"// a": r"//.*", "# a": r"#.*", "-- a": r"--.*", "/* a */": r"/\*[\s\S]*?(?:\*/|\Z)"}
_COMMENTS |= {"{ a }": r"\{[^}]*\}?", "(* a *)": r"\(\*[\s\S]*?(?:\*\)|\Z)"}
_STRING = r'''[fr@$]?(?:"""[\s\S]*?(?:"""|\Z)|\'\'\'[\s\S]*?(?:\'\'\'|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)'''
_WORDS_REMEMBERED = 100_000

Token = tuple[str, str, int]
"""Its sort, its text and its line."""

NAME, BREAK = "name", ";"
_NESTING = {"(": 1, "[": 1, ")": -1, "]": -1, BREAK: 0}


class Syntax:
    """How one language is cut into tokens."""

    def __init__(self, lexer: type) -> None:
        self._lexer = lexer()
        comments = "".join(f"{pattern}|" for sample, pattern in _COMMENTS.items() if self._is_comment(sample))
        self._token = re.compile(rf"(?=[\S\n])(?:({comments}\n)|({_STRING}|\w+|\S))")
        self._sort = lru_cache(_WORDS_REMEMBERED)(self._sort_of)
        self.may_be_a_name = lru_cache(_WORDS_REMEMBERED)(self._may_be_a_name)

    def tokens(self, text: str) -> Iterator[Token]:
        """The tokens of a file, with a `BREAK` between statements."""
        line, depth = 1, 0
        for between, word in self._token.findall(re.sub(r"\r\n?", "\n", text)):
            if word:
                sort = self._sort(word)
                if sort in _NESTING:
                    depth = 0 if sort == BREAK else max(0, depth + _NESTING[sort])
                yield sort, word, line
            elif between == "\n" and not depth:
                yield BREAK, between, line
            if "\n" in (word or between):
                line += (word or between).count("\n")

    def _is_comment(self, sample: str) -> bool:
        return all(sort in Comment for sort, text in self._lexer.get_tokens(sample) if text.strip())

    def _may_be_a_name(self, word: str) -> bool:
        """Students also call their variables `sum` and `max`, which the language has built in."""
        return word.isidentifier() and (self._sort(word) == NAME or next(self._lexer.get_tokens(word))[0] in Name)

    def _sort_of(self, word: str) -> str:
        if word in ";{}":
            return BREAK
        if "'" in word or '"' in word:
            return f"'{word[1:-1]}'" if len(word) <= 3 else "text"  # one character is data, and more may be a prompt
        if not word.isidentifier():
            return word
        sort, _ = next(self._lexer.get_tokens(word))
        return word.lower() if sort in Keyword or sort in Name.Builtin or sort in Operator else NAME


def syntax_of(file: str) -> Syntax:
    """The same object for all files of one language."""
    extension = PurePosixPath(file).suffix.lower()
    return _syntax(_lexer(_READ_AS.get(extension, extension)))


_syntax = cache(Syntax)


@cache
def _lexer(extension: str) -> type:
    from pygments.lexers import TextLexer, find_lexer_class_for_filename  # only a grading of programs waits for it

    return find_lexer_class_for_filename(f"a{extension}") or TextLexer
