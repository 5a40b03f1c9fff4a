"""Finds, among a student's files, the answer to each puzzle."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from batch._grading.uploads import Upload
from batch._pipeline.inputs import common_start, extension

ANSWER_EXTENSIONS = ("", ".txt", ".out", ".ans", ".log")

_RESUBMISSION = re.compile(r"^([^.]*)-\d+(?=\.|$)")


class _Fit(NamedTuple):
    """How well a file's name suits a puzzle. Compared field by field, and more is better."""

    as_sent: bool  # without taking off Canvas's -1
    matched: int  # characters of the name: `1.2.txt` answers 1.2 sooner than 1
    tail: int  # folders above it that are the puzzle's
    whole_path: bool
    same_name: bool


class Match(NamedTuple):
    """The equally good files for a puzzle. `rivals` are other puzzles that they could answer just as well.

    `beaten` are the files that were meant for it too, but suit it less.
    """

    uploads: list[Upload]
    rivals: list[str]
    beaten: Sequence[Upload] = ()


class Matcher:
    def __init__(self, puzzles: Sequence[str], format_extensions: Iterable[str]) -> None:
        self._extensions = {*ANSWER_EXTENSIONS, *format_extensions}
        self._parts = {puzzle: _folded(puzzle).split("/") for puzzle in puzzles}
        self._folders = {folder for parts in self._parts.values() for folder in parts[:-1]}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for puzzle, parts in self._parts.items():
            for name in {parts[-1], os.path.splitext(parts[-1])[0]}:
                self._by_name[name].append(puzzle)

    def is_puzzle_folder(self, name: str) -> bool:
        return _folded(name) in self._folders

    def knows(self, name: str) -> bool:
        """Whether a file's name, perhaps with Canvas's numbers before it, is that of some puzzle."""
        return any(self._fits(Upload((re.sub(r"^.*?_\d+_\d+_", "", name),))))

    def may_answer(self, upload: Upload) -> bool:
        return self._has_answer_extension(upload) and any(self._fits(upload))

    def near_misses(self, uploads: Iterable[Upload]) -> dict[str, Upload]:
        """By puzzle, a file that has its name but an extension that is not read, such as .docx."""
        others = (upload for upload in uploads if not self._has_answer_extension(upload))
        return {puzzle: upload for upload in others for puzzle, _ in self._fits(upload)}

    def match(self, uploads: Iterable[Upload]) -> dict[str, Match]:
        """Each file goes to the puzzle that it suits best; each puzzle takes the best of those files."""
        offers: dict[str, list[tuple[tuple[bool, bool, int], Upload]]] = defaultdict(list)
        torn = []
        for upload in uploads:
            fits = list(self._fits(upload))
            best = max(fit for _, fit in fits)
            puzzles = list(dict.fromkeys(puzzle for puzzle, fit in fits if fit == best))
            if len(puzzles) == 1:
                offers[puzzles[0]].append((self._rank(puzzles[0], best), upload))
            else:
                torn.append((upload, puzzles))
        matches = {}
        for puzzle, offered in offers.items():
            top = max(rank for rank, _ in offered)
            matches[puzzle] = Match(
                [upload for rank, upload in offered if rank == top],
                [],
                [upload for rank, upload in offered if rank < top],
            )
        for upload, puzzles in torn:
            unanswered = [puzzle for puzzle in puzzles if puzzle not in offers]
            for puzzle in unanswered:
                rivals = [other for other in unanswered if other != puzzle]
                matches.setdefault(puzzle, Match([], rivals)).uploads.append(upload)
        return matches

    def _rank(self, puzzle: str, fit: _Fit) -> tuple[bool, bool, int]:
        """`a.yaml.*` comes before `a.*`, and then the longest tail of the path."""
        name = self._parts[puzzle][-1]
        return fit.as_sent, fit.matched == len(name) and "." in name, fit.tail

    def _has_answer_extension(self, upload: Upload) -> bool:
        name = upload.parts[-1]
        # The answer to `1.2.txt` may be called `1.2`, whose `.2` is no extension.
        return not upload.is_folder and (extension(name) in self._extensions or _folded(name) in self._by_name)

    def _fits(self, upload: Upload) -> Iterator[tuple[str, _Fit]]:
        *folders, sent = map(_folded, upload.parts)
        for name in {sent, as_first_sent(sent)}:
            for end in [*(dot.start() for dot in re.finditer(r"\.", name)), len(name)]:
                for puzzle in self._by_name.get(name[:end], ()):
                    *own_folders, own_name = self._parts[puzzle]
                    if end == len(name) and name == own_name and "." in name:
                        continue  # `a.yaml` is one of `a.*`, not of `a.yaml.*`
                    tail = common_start(folders[::-1], own_folders[::-1])
                    yield puzzle, _Fit(name == sent, end, tail, tail == len(own_folders), name == own_name)


def as_first_sent(name: str) -> str:
    """Without the `-1` that Canvas puts into the name of a file that is sent again."""
    return _RESUBMISSION.sub(r"\1", name)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
