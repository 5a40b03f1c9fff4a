"""Reads lists of words as setters and spell checkers keep them: a word a line, perhaps with a score and a clue."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, compress, filterfalse

from batch import Diagnostic, Malformed, Message, Source, quote
from batch_crossword.columns import BEFORE_CLUE, DASH, NO_SCORE, Columns
from batch_crossword.doubts import doubts
from batch_crossword.header import MOST_HEADING_LINES, WORD_COLUMN, find_header
from batch_crossword.puzzle import LONG_LIST, Selection, WordList
from batch_crossword.words import Alphabet, foreign_character, is_word, stretches

_COMMENT_LINE = re.compile(r"(?m)^[^\S\n]*+(?:[#;]|//).*")
_COMMENT = re.compile(rf"{_COMMENT_LINE.pattern}|[^\S\n]#.*")
_NO_COMMENT = re.compile(r"(?m)^[^\S\n]*+(?![#;]|//).+")
_EXCEL_HINT = re.compile(r'"?sep=."?\n')
_BRACKETED = re.compile(r"(?s)\s*+[\[{](\s*\".*)[\]}]\s*")
_HUNSPELL_ENTRY = re.compile(r"\s*+[^\s/;,|:–—]++/[^\s;]*+(?:\t[^;]*| +[a-z]{2}:.*|\s*)")
_HUNSPELL_EXTRAS = re.compile(r"(?m)^\t.*|/.*|[ \t][a-z]{2}:.*")
_HEADER = re.compile(r"(?i)[^;,\t]+[;,\t]+[^\d;,\t]+(?:[;,\t]\D*)?|(?:words?|entry|слов[оа]) +\D+")
_LINES_IN_QUOTES = r'"[^"\n]*+(?:\n[^"\n]*+){1,9}"'
_CELL_OF_LINES = re.compile(rf"(?m)(?:(?<=[;,|\t]){_LINES_IN_QUOTES}(?![^;,|\t\n])|^{_LINES_IN_QUOTES}[;,|\t]).*")
_ON_ONE_LINE = re.compile(r"\s*+(?!.*[;,]{2})[^\d\n;,#]++[;,][^\d\n]++\s*")
# A run of lines that hold only a word and its score, as nearly all do in a setter's list.
_SCORED_LINES = r"(?m)^(?:[^\W_]+(?: [^\W_]+)*{separator}[0-9]{{1,18}}(?:\.[0-9]+)?\n){{8,2000}}"
_SAMPLE = 100_000
_SAMPLE_LINES = 300

_Pairs = tuple[tuple[str, str], ...]


def read_lists(
    sources: Sequence[Source], alphabet: Alphabet, selection: Selection
) -> tuple[WordList, list[Diagnostic]]:
    """The words of all the files, and warnings of what was passed over or guessed."""
    files = tuple((quote(source.path.name), _text(source)) for source in sources)
    if sum(_line_count(text) for _, text in files) <= LONG_LIST:
        selection = selection._replace(lengths=None)
    words, diagnostics, marked = _parse(files, alphabet.folds, alphabet.marked, selection)
    if errors := [each for each in diagnostics if each.severity == "error"]:
        raise Malformed.of(errors[0])
    alphabet.learn(marked)
    return words, diagnostics


def _text(source: Source) -> str:
    try:
        return source.text
    except Malformed as error:
        fault = error.diagnostics[0]
        message = Message("{file}: {problem}", file=quote(source.path.name), problem=fault.message)
        raise Malformed(message, code=fault.code, help=fault.help) from error


@lru_cache(maxsize=4)
def _line_count(text: str) -> int:
    return text.count("\n")


@lru_cache(maxsize=4)  # puzzles that share their dictionaries get one WordList, and so one index
def _parse(
    files: _Pairs, folds: _Pairs, marked: tuple[str, ...], selection: Selection
) -> tuple[WordList, list[Diagnostic], tuple[str, ...]]:
    """Each file is its name and its text. A word's score is its highest in the last file that gives it one."""
    alphabet = Alphabet(folds, marked)
    lists = [_List(name, text, alphabet, selection) for name, text in files]
    scores, clues = lists[0].scores, lists[0].clues
    for later in lists[1:]:
        for word in _words(later.low):
            scores.pop(word, None)
        scores |= later.scores
        clues |= later.clues
    words = WordList(_counts(lists, scores, selection.repeats), scores, clues)
    return words, [diagnostic for each in lists for diagnostic in each.diagnostics()], alphabet.marked


def _counts(lists: Sequence["_List"], scores: dict[str, float], repeats: bool) -> dict[str, int]:
    """The words that no low score rules out, each where it first came."""
    low = [text for each in lists for text in each.low]
    all_scored = not any(each.has_unscored for each in lists)
    if all_scored and not repeats and scores.keys().isdisjoint(_words(low)):  # a setter's list, as a rule
        return dict.fromkeys(scores, 1)
    ruled_out = set(filterfalse(scores.__contains__, _words(low)))
    counts: dict[str, int] = {}
    for each in lists:
        words = filterfalse(ruled_out.__contains__, _words(each.words))
        counts |= Counter(words) if repeats else dict.fromkeys(words, 1)
    return counts


def _words(texts: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(map(str.split, texts))


class _List:
    """The words of one file. `words` has them all in order, as texts of a word a line, which take the least memory.

    A score below the least that is wanted is not kept in `scores`: its word goes into the texts of `low`.
    """

    def __init__(self, name: str, text: str, alphabet: Alphabet, selection: Selection) -> None:
        self.words: list[str] = []
        self.scores: dict[str, float] = {}
        self.low: list[str] = []
        self.clues: dict[str, str] = {}
        self.has_unscored = self._has_words = False
        self._unusable = self._first_unusable = 0  # lines
        self._name, self._alphabet, self._selection = name, alphabet, selection
        text = _as_lines(text)
        self._find_layout(text)
        self._read(text)

    def diagnostics(self) -> Iterator[Diagnostic]:
        name = self._name
        if not self._has_words:
            message = Message("{file} has no usable word", file=name)
            yield Diagnostic(code="no-words", message=message, help=Message("write one word a line"))
        hint = Message("a line holds a word, word;score or word;clue")
        passed_over = partial(Diagnostic, severity="warning", code="dictionary-lines", help=hint)
        if self._columns.leave_text_out:
            yield passed_over(message=Message("only the first column of {file} is read", file=name))
        if self._unusable:
            message = Message.counted(
                "passed over {count:,} unusable line of {file}; the first is line {line}",
                "passed over {count:,} unusable lines of {file}; the first is line {line}",
                self._unusable,
                file=name,
                line=self._first_unusable,
            )
            yield passed_over(message=message)
        if self._columns.have_sentences:
            message = Message("each line of {file} is read as one word, and then its clue", file=name)
            hint = Message("put ; after each word or phrase, to show where it ends")
            yield Diagnostic(severity="warning", code="spaced-clues", message=message, help=hint)
        yield from doubts(name, self._first_lines, self._columns)

    def _find_layout(self, text: str) -> None:
        """The first lines decide the columns, and what a `/` means: Hunspell's flags, or AC/DC."""
        lines = [line for line in _COMMENT.sub("", text[:_SAMPLE]).split("\n") if line.strip()]
        self._header = find_header(lines)
        flagged = sum(_HUNSPELL_ENTRY.fullmatch(line) is not None for line in lines if "/" in line)
        counted = len(lines) > 1 and _begins_with_count(text, lines[0].strip(), lines[1].strip(), flagged > 0)
        self._hunspell = flagged > 0 and (counted or (flagged * 10 > len(lines) and not _have_columns(lines)))
        if self._hunspell:
            lines = [_HUNSPELL_EXTRAS.sub("", line) for line in lines]
        self._columns = Columns(_evenly_sampled(lines), self._header)
        self._heading_lines = 1 if counted else self._heading(lines)
        self._first_lines = lines[self._heading_lines : _SAMPLE_LINES]

    def _read(self, text: str) -> None:
        number = 1
        for _, stretch in stretches(text):
            for piece, is_scored_run in self._pieces(stretch + "\n"):
                if is_scored_run and not self._heading_lines:
                    self._read_scored_run(piece, number)
                else:
                    self._read_lines(piece, number)
                number += piece.count("\n")

    def _pieces(self, text: str) -> Iterator[tuple[str, bool]]:
        """The text in pieces of whole lines, and whether each is a run of `_SCORED_LINES`."""
        done = 0
        if separator := self._columns.score_separator:
            for run in re.finditer(_SCORED_LINES.format(separator=separator), text):
                yield text[done : run.start()], False
                yield run[0], True
                done = run.end()
        yield text[done:], False

    def _read_scored_run(self, text: str, number: int) -> None:
        """All at once, which is several times quicker than line by line."""
        fields = text.replace(self._columns.score_separator, "\n").split("\n")
        normal = self._alphabet.word("\n".join(fields[:-1:2]))
        if foreign_character(normal):
            self._read_lines(text, number)
        else:
            self._add(normal.split("\n"), list(map(float, fields[1::2])))

    def _read_lines(self, text: str, number: int) -> None:
        text = self._without_extras(text)
        plain = self._columns.are_plain and not (";" in text or "\t" in text or _has_dash(text))
        if plain and not foreign_character(words := self._alphabet.word(text)):
            self._add(words.split(), ())
            return
        scored = list(self._scored_words(text.split("\n"), number))
        self._add([word for word, _ in scored], [score for _, score in scored])

    def _heading(self, lines: Sequence[str]) -> int:
        """The number of lines down to the header, if there is one under the titles. Its names may be unknown."""
        if self._header:
            return self._header.line
        scored = any(math.isfinite(self._columns.split(line)[1]) for line in lines[1:20])
        if scored and _HEADER.fullmatch(lines[0].strip()):
            return 1
        for number, (word, _, clue) in enumerate(map(self._columns.split, lines[:MOST_HEADING_LINES]), 1):
            if WORD_COLUMN.fullmatch(word) and clue.isalpha():
                return number
            if clue:
                break
        return 0

    def _without_extras(self, text: str) -> str:
        """The text without its heading, comments and Hunspell's flags. Every line keeps its number."""
        if self._heading_lines:
            text, found = _NO_COMMENT.subn("", text, count=self._heading_lines)
            self._heading_lines -= found
        if "#" in text or ";" in text or "//" in text:
            comments = _COMMENT_LINE if self._columns.have_clues else _COMMENT  # a clue may say "the #1"
            text = comments.sub(self._erase_comment, text)
        return _HUNSPELL_EXTRAS.sub("", text) if self._hunspell else text

    def _erase_comment(self, comment: re.Match[str]) -> str:
        return comment[0] if self._header and self._header.is_row(comment[0]) else ""

    def _scored_words(self, lines: list[str], first: int) -> Iterator[tuple[str, float]]:
        parts = list(map(self._columns.split, lines))
        words = self._alphabet.word("\n".join([typed for typed, _, _ in parts])).split("\n")
        for number, (line, word, (_, score, clue)) in enumerate(zip(lines, words, parts, strict=True), first):
            if is_word(word) and not math.isnan(score):
                if clue:
                    self.clues.setdefault(word, clue)
                yield word, score
            elif line.strip().strip(" \t,;"):  # a spreadsheet writes an empty row as its separators
                self._unusable += 1
                self._first_unusable = self._first_unusable or number

    def _add(self, words: Sequence[str], scores: Sequence[float]) -> None:
        """`scores` has one for each word, or is empty."""
        self._has_words |= bool(words)
        self.has_unscored |= len(scores) < len(words) or NO_SCORE in scores
        if (lengths := self._selection.lengths) is not None:
            fits = [len(word) in lengths for word in words]
            words, scores = list(compress(words, fits)), list(compress(scores, fits))
        self.words.append("\n".join(words))
        self._add_scores(zip(words, scores, strict=False))

    def _add_scores(self, scored: Iterable[tuple[str, float]]) -> None:
        kept, low = self.scores, []
        least = NO_SCORE if self._selection.min_score is None else self._selection.min_score
        for word, score in scored:
            if score == NO_SCORE:
                continue
            if score < least:
                low.append(word)
            elif kept.setdefault(word, score) < score:
                kept[word] = score
        self.low.append("\n".join(low))


def _begins_with_count(text: str, first: str, second: str, has_flags: bool) -> bool:
    """Whether the first line is Hunspell's count of the words, which need only be about right."""
    if not first.isdecimal() or len(first) > 9 or second.isdecimal():
        return False
    return has_flags or abs(len(re.findall(r"\n(?=.)", text)) - int(first)) * 10 <= int(first)


def _evenly_sampled(lines: Sequence[str]) -> Sequence[str]:
    return lines[:: len(lines) // _SAMPLE_LINES + 1]


def _have_columns(lines: Sequence[str]) -> bool:
    """Whether the lines hold more than words, even without what may be Hunspell's flags."""
    return Columns([_HUNSPELL_EXTRAS.sub("", line) for line in _evenly_sampled(lines)]).have_several


def _has_dash(text: str) -> bool:
    return any(dash in text for dash in "-–—") and DASH.search(text) is not None


def _is_one_clue(line: str) -> bool:
    """Whether a list of one line is a word and its clue, and not several words."""
    word, *clue = BEFORE_CLUE.split(line.strip(), maxsplit=1)
    return bool(clue) and ";" not in clue[0] and Columns([f"{word} {clue[0]}"]).have_sentences


def _is_only_header(line: str) -> bool:
    header = find_header([line.strip()])
    return header is not None and len(header.columns) == header.width


def _as_lines(text: str) -> str:
    """A list that a spreadsheet or a program wrote, with its words on lines and nothing around them."""
    text = text.replace("\xa0", " ")
    if '"' in text:  # the line breaks are moved behind the row, so that later lines keep their numbers
        text = _CELL_OF_LINES.sub(lambda row: row[0].replace("\n", " ") + "\n" * row[0].count("\n"), text)
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() - 1 :]
    if bracketed := _BRACKETED.fullmatch(text):
        text = bracketed[1]
    if _ON_ONE_LINE.fullmatch(text) and not (_is_one_clue(text) or _is_only_header(text)):
        return re.sub("[;,]", "\n", text)
    return text
