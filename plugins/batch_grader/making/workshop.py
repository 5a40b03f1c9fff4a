"""Has the workers make a set. A puzzle depends on the seed and on its own path, so not on which worker made it."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from batch import Diagnostic, Maker, Malformed, Message, UsageError
from batch.engine import Attempt, Input, PluginFault, Record, Session, Task, encode
from batch_grader.making.steps import Made, Order, Puzzle

_MOST_REPEATS = 100  # in a row


class Workshop:
    """Each method raises `Malformed` or `UsageError` if the request cannot be met."""

    def __init__(self, session: Session, maker: Maker, seed: int) -> None:
        self._session, self._maker, self._seed = session, maker, seed
        given = session.flag_values
        self._checking = session.options | {"timeout": given["timeout"]}
        self._options = self._checking | {
            name: given[name] for name in (*(each.key for each in maker.options), "encoding")
        }
        self._warned: set[Diagnostic] = set()

    def puzzles(self, paths: Sequence[str]) -> list[Puzzle]:
        """A puzzle for each path, such that the answer to one is the answer to no other."""
        different: dict[bytes, Puzzle] = {}
        wanted, repeats, draws = list(paths), 0, count()
        while wanted:
            made, wanted = self._make(Order.puzzle, wanted, next(draws)), []
            for puzzle in made:
                if different.setdefault(_identity(puzzle), puzzle) is puzzle:
                    repeats = 0
                    continue
                wanted.append(puzzle.record.path)
                if (repeats := repeats + 1) > _MOST_REPEATS:
                    raise _too_few(len(different), len(paths))
        return list(different.values())

    def suites(self, folders: Sequence[str]) -> list[Puzzle]:
        """A suite for each folder, whose name is empty or ends with `/`."""
        return self._make(Order.suite, folders, 0)

    def _make(self, step: Callable[[Order, Attempt], Made], paths: Sequence[str], draw: int) -> list[Puzzle]:
        """In the order of the paths."""
        orders = {path: Order(self._maker.name, f"{self._seed}:{draw}:{path}", self._checking) for path in paths}
        tasks = (Task(Input(path, path, ".", self._options), partial(step, orders[path]), path) for path in paths)
        made = {}
        for reply in self._session.do(tasks, len(paths), Message("Making")):
            if reply.failure:
                raise _refusal(reply.failure, self._options["timeout"])
            assert reply.value
            made[reply.key] = reply.value.puzzles
            self._warn(reply.value.warnings)
        return [puzzle for path in paths for puzzle in made[path]]

    def _warn(self, warnings: Sequence[Diagnostic]) -> None:
        """Once each, since every puzzle is made from the same files."""
        for warning in warnings:
            if (plain := replace(warning, line=None, column=None)) not in self._warned:
                self._warned.add(plain)
                self._session.observer.warn(warning.message, warning.help)


def _identity(puzzle: Puzzle) -> bytes:
    """Two files with one solution, as when only the order of a list differs, are one puzzle to those who copy."""
    solution = puzzle.record.text if puzzle.record.status == "solved" else ""
    return hashlib.sha256(encode(solution) or puzzle.data).digest()


def _too_few(found: int, wanted: int) -> UsageError:
    message = Message("too few different puzzles were found: {found:,} of {wanted:,}", found=found, wanted=wanted)
    return UsageError(message, help=Message("ask for fewer puzzles, or for larger ones"))


def _refusal(failure: Record, seconds: float) -> Exception:
    if failure.status == "error":
        return PluginFault(failure.reasons)
    if failure.status == "timeout":
        message = Message("a puzzle was not made in {seconds:g} s", seconds=seconds)
        return UsageError(message, help=Message("ask for a smaller one, or allow more time with --timeout"))
    return Malformed.of(*failure.result().diagnostics)
