"""Finds, among a student's files, the answer to each puzzle."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from batch.engine import common_start, extension
from batch_grader.classes.uploads import Upload

ANSWER_EXTENSIONS = ("", ".txt", ".out", ".ans", ".log")

# A course system numbers a file that is sent again, before all the dotted parts that start with a letter.
_NUMBER = r"-(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d+)"
_RESUBMISSION = re.compile(_NUMBER + r"(?=(?:\.[^\W\d]\w*)*(?:\.\w*)?$)")
_COPY_NUMBER = re.compile(rf"(?: ?\(\d+\)|{_NUMBER})$")
_WORD = re.compile(r"[^\W_]+")


class _Fit(NamedTuple):
    """How well a file's name suits a puzzle. Fits are compared field by field, and more is better."""

    matched: int = 0  # characters of the name: `1.2.txt` answers 1.2 sooner than 1
    as_sent: bool = False  # it fits without taking off the -1 of a file that was sent again
    shared_folders: int = 0  # how many of the folders just above the file are those of the puzzle
    whole_path: bool = False
    same_name: bool = False


class Match(NamedTuple):
    """The files that were found for one puzzle."""

    uploads: list[Upload]  # those that suit it best, all equally well
    rivals: list[str]  # the other puzzles that they could answer just as well
    beaten: Sequence[Upload] = ()  # the files that were meant for it too, but suit it less


class Matcher:
    """A file answers a puzzle by its name (`a.txt`), or else by a mention (`surname_a.txt`), or else as typed text."""

    def __init__(self, puzzles: Sequence[str], format_extensions: Iterable[str]) -> None:
        self.puzzles = puzzles
        self._extensions = {*ANSWER_EXTENSIONS, *format_extensions}
        self._parts = {puzzle: _folded(puzzle).split("/") for puzzle in puzzles}
        self._folders = {folder for parts in self._parts.values() for folder in parts[:-1]}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._by_words: dict[str, list[str]] = defaultdict(list)
        for puzzle, parts in self._parts.items():
            for name in {parts[-1], os.path.splitext(parts[-1])[0]}:
                self._by_name[name].append(puzzle)
                self._by_words[_words_of(name)].append(puzzle)
        self._most_words = max((len(words.split()) for words in self._by_words), default=0)
        self._cached_fits = lru_cache(maxsize=4096)(self._find_fits)  # a class sends the same few names
        self._rules = (self._fits_by_name, self._fits_by_mention, self._fits_as_typed)

    def is_puzzle_folder(self, name: str) -> bool:
        return _folded(name) in self._folders

    def is_puzzle_name(self, name: str) -> bool:
        """Whether it is a puzzle's name and no more, give or take separators, the extension and the folders."""
        *folders, last = _folded(name).split("/")
        words = _words_of(last)
        return bool(words) and words in self._by_words and all(map(self.is_puzzle_folder, folders))

    def mentions_puzzle(self, name: str) -> bool:
        """Whether a file's name has the name of some puzzle in it."""
        return self._fits_any(Upload((name,)))

    def may_answer(self, upload: Upload) -> bool:
        return self._has_answer_extension(upload) and self._fits_any(upload)

    def near_misses(self, uploads: Iterable[Upload]) -> dict[str, Upload]:
        """By puzzle, a file that has its name but an extension that is not read, such as .docx."""
        others = [upload for upload in uploads if not self._has_answer_extension(upload)]
        rules = (self._fits_by_mention, self._fits_by_name)
        return {puzzle: each for rule in rules for each in others for puzzle, _ in rule(each)}

    def match(self, uploads: Iterable[Upload]) -> dict[str, Match]:
        """Each file goes to the puzzle that it suits best; each puzzle takes the best of those files."""
        matches: dict[str, Match] = {}
        left = list(uploads)
        for rule in self._rules:
            fits = {upload: list(rule(upload)) for upload in left}
            left = [upload for upload in left if not fits[upload]]
            for puzzle, match in self._share_out(fits, matches).items():
                better = matches.setdefault(puzzle, match)
                if better is not match:
                    matches[puzzle] = better._replace(beaten=[*better.beaten, *match.uploads, *match.beaten])
        return matches

    def _share_out(self, fits: Mapping[Upload, Sequence[tuple[str, _Fit]]], taken: Container[str]) -> dict[str, Match]:
        """A file that suits several puzzles equally is offered only to those that have no other answer."""
        offers: dict[str, list[tuple[tuple[bool, bool, int], Upload]]] = defaultdict(list)
        undecided = []
        for upload in filter(fits.get, fits):
            best = max(fit for _, fit in fits[upload])
            puzzles = list(dict.fromkeys(puzzle for puzzle, fit in fits[upload] if fit == best))
            if len(puzzles) == 1:
                offers[puzzles[0]].append((self._rank(puzzles[0], best), upload))
            else:
                undecided.append((upload, puzzles))
        matches = {}
        for puzzle, offered in offers.items():
            top = max(rank for rank, _ in offered)
            beaten = [upload for rank, upload in offered if rank < top]
            matches[puzzle] = Match([upload for rank, upload in offered if rank == top], [], beaten)
        for upload, puzzles in undecided:
            unanswered = [puzzle for puzzle in puzzles if puzzle not in offers and puzzle not in taken]
            for puzzle in unanswered:
                rivals = [other for other in unanswered if other != puzzle]
                matches.setdefault(puzzle, Match([], rivals)).uploads.append(upload)
        return matches

    def _rank(self, puzzle: str, fit: _Fit) -> tuple[bool, bool, int]:
        """Orders the files for one puzzle: `a.yaml.*` comes before `a.*`, and then more shared folders win."""
        name = self._parts[puzzle][-1]
        return fit.as_sent, fit.matched == len(name) and "." in name, fit.shared_folders

    def _has_answer_extension(self, upload: Upload) -> bool:
        name = upload.parts[-1]
        # The answer to `1.2.txt` may be called `1.2`, whose `.2` is no extension.
        is_answer = extension(name) in self._extensions or _folded(name) in self._by_name or upload.typed is not None
        return is_answer and not upload.is_folder

    def _fits_any(self, upload: Upload) -> bool:
        return any(any(rule(upload)) for rule in self._rules)

    def _fits_by_name(self, upload: Upload) -> Iterable[tuple[str, _Fit]]:
        return self._cached_fits(upload.parts) if upload.typed is None and not upload.is_untitled else ()

    def _find_fits(self, parts: tuple[str, ...]) -> Sequence[tuple[str, _Fit]]:
        *folders, sent = map(_folded, parts)
        fits = []
        for name in {sent, as_first_sent(sent)}:
            for end in [*(dot.start() for dot in re.finditer(r"\.", name)), len(name)]:
                for puzzle in self._by_name.get(name[:end], ()):
                    own_name = self._parts[puzzle][-1]
                    if end == len(name) and name == own_name and "." in name:
                        continue  # `a.yaml` is one of `a.*`, not of `a.yaml.*`
                    fit = self._folder_fit(puzzle, folders)
                    fits.append((puzzle, fit._replace(matched=end, as_sent=name == sent, same_name=name == own_name)))
        return fits

    def _folder_fit(self, puzzle: str, folders: Sequence[str]) -> _Fit:
        own_folders = self._parts[puzzle][:-1]
        shared = common_start(folders[::-1], own_folders[::-1])
        return _Fit(shared_folders=shared, whole_path=shared == len(own_folders))

    def _fits_by_mention(self, upload: Upload) -> Iterator[tuple[str, _Fit]]:
        """The puzzles whose names are words in the file's name."""
        if upload.typed is None and not upload.is_untitled:
            *folders, name = map(_folded, upload.parts)
            yield from self._named_in(os.path.splitext(name)[0], folders)

    def _fits_as_typed(self, upload: Upload) -> Iterator[tuple[str, _Fit]]:
        """Typed text answers the puzzle in its heading. What has no title could answer any puzzle."""
        if upload.heading:
            *folders, name = _folded(upload.heading).split("/")
            yield from self._named_in(name, folders)
        elif upload.is_untitled:
            yield from ((puzzle, _Fit()) for puzzle in self.puzzles)

    def _named_in(self, name: str, folders: Sequence[str]) -> Iterator[tuple[str, _Fit]]:
        words = list(_WORD.finditer(name))
        spans = [(a.start(), b.end()) for n, a in enumerate(words) for b in words[n : n + self._most_words]]
        spans = [(start, end) for start, end in spans if _words_of(name[start:end]) in self._by_words]
        # In `task 1` the `1` is no puzzle of its own, and neither is it in `2 (1)`.
        spans = [a for a in spans if not any(b != a and b[0] <= a[0] and a[1] <= b[1] for b in spans)]
        before_number = len(_COPY_NUMBER.sub("", name))
        for start, end in [span for span in spans if span[0] < before_number] or spans:
            for puzzle in self._by_words[_words_of(name[start:end])]:
                yield puzzle, self._folder_fit(puzzle, folders)


def as_first_sent(name: str) -> str:
    """A file's name without the `-1` that a course system adds when the file is sent again."""
    return _RESUBMISSION.sub("", name, count=1)


def _words_of(name: str) -> str:
    """The name's words and numbers with one space between them, so that `task_1` equals `task1`."""
    return " ".join(re.findall(r"\d+|[^\W\d_]+", name))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
