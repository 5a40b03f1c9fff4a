"""What is compared of a program.

A trait is two uses of one name, one after the other, each with the tokens around it. It holds no name, and says nothing
of what stands between the uses, so it outlives renaming, moving and padding. Yet two people who wrote the same loop
seldom go on to use its variables in the same way.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from batch import Passage
from batch_grader.marks.tokens import BREAK, NAME, Syntax, Token

_CONTEXT = 3  # tokens on each side of a name

Place = tuple[str, int]
"""A file, and a line of it."""


class Program(NamedTuple):
    """The files in one language of a student or a team."""

    students: Sequence[str]
    traits: Mapping[int, Place]
    files: Sequence[Passage]
    """Each one whole, in an order that copies share."""
    length: int
    """In tokens."""
    shape: int
    """The same for programs that differ only in names, comments, layout and the wording of strings."""
    wording: int
    """The same for programs that differ only in comments and layout."""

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
    """Each with its line."""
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
    """The tokens, with each name as the number of its first use. `a.size` is not the variable `size`."""
    numbers: dict[tuple[bool, str], int] = {}
    shape: list[str] = []
    for sort, word, _ in code:
        if syntax.may_be_a_name(word):
            is_member = shape[-1:] == ["."]
            shape.append(f"{NAME}{numbers.setdefault((is_member, word), len(numbers))}")
        else:
            shape.append(sort)
    return tuple(shape)
