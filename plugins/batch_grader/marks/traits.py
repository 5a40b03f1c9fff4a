"""Turns a program into traits, by which it is compared with others.

A trait is two successive uses of one name, each with the tokens around it. It contains neither the name nor what
stands between the uses, so it survives when a copier renames, moves or pads the code. Yet two people who wrote the same
loop by themselves seldom go on to use its variables in the same way.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from batch import Passage
from batch_grader.marks.tokens import BREAK, NAME, Syntax, Token

_CONTEXT = 3  # tokens on each side of a name

Place = tuple[str, int]
"""A file, and a line of it."""


class Program(NamedTuple):
    """All the files in one language that a student or a team sent."""

    students: Sequence[str]
    traits: Mapping[int, Place]
    files: Sequence[Passage]
    """Each file as one passage, in an order that does not depend on the files' names."""
    length: int
    """The number of tokens."""
    shape: int
    """A hash that is the same for programs that differ only in names, comments, layout and the wording of strings."""
    wording: int
    """A hash that is the same for programs that differ only in comments and layout."""

    @classmethod
    def of(cls, students: Sequence[str], sources: Mapping[str, str], syntax: Syntax) -> Self:
        tokens = {file: list(syntax.tokens(f"{text}\n;")) for file, text in sources.items()}
        code = {file: [token for token in own if token[0] != BREAK] for file, own in tokens.items()}
        shapes = {file: _shape(own, syntax) for file, own in code.items() if own}
        files = sorted(shapes, key=shapes.__getitem__)
        return cls(
            students=students,
            traits={trait: (file, line) for file, own in tokens.items() for trait, line in _traits(own)},
            files=[Passage(file=file, first=code[file][0][2], last=tokens[file][-1][2] - 1) for file in files],
            length=sum(map(len, code.values())),
            shape=hash(tuple(shapes[file] for file in files)),
            wording=hash(tuple(word for file in files for _, word, _ in code[file])),
        )


def _traits(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """The hash of each trait, with its line."""
    last_use: dict[str, tuple[str, ...]] = {}
    sorts: list[str] = []
    names: list[tuple[str, int, int]] = []
    for sort, word, line in tokens:
        if sort == NAME:
            names.append((word, len(sorts), line))
        if sort != BREAK:
            sorts.append(sort)
            continue
        for name, place, line in names:
            use = (*sorts[max(0, place - _CONTEXT) : place], "", *sorts[place + 1 : place + 1 + _CONTEXT])
            yield hash((last_use.get(name), use)), line
            last_use[name] = use
        sorts, names = [], []


def _shape(code: Sequence[Token], syntax: Syntax) -> tuple[str, ...]:
    """The tokens, with each name replaced by a number. The `size` in `a.size` is not the variable `size`."""
    numbers: dict[tuple[bool, str], int] = {}
    shape: list[str] = []
    for sort, word, _ in code:
        if syntax.may_be_a_name(word):
            is_member = shape[-1:] == ["."]
            shape.append(f"{NAME}{numbers.setdefault((is_member, word), len(numbers))}")
        else:
            shape.append(sort)
    return tuple(shape)
