"""Has the workers make a set. A puzzle depends on the seed and on its own path, so not on which worker made it."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from batch import Diagnostic, Maker, Malformed, Message, UsageError
from batch.engine import Attempt, Input, PluginFault, Record, Session, Task, encode
from batch_grader.making.steps import Made, Puzzle, Request

_MOST_REPEATS = 100  # in a row


class Workshop:
    """Makes puzzles with one maker and one seed. Raises `Malformed` or `UsageError` if it cannot."""

    def __init__(self, session: Session, maker: Maker, seed: int) -> None:
        self._session, self._maker, self._seed = session, maker, seed
        given = session.flag_values
        self._run_options = session.options | {"timeout": given["timeout"]}
        own_keys = [*(each.key for each in maker.options), "encoding"]
        self._options = self._run_options | {key: given[key] for key in own_keys}
        self._warned: set[Diagnostic] = set()

    def puzzles(self, paths: Sequence[str]) -> list[Puzzle]:
        """A puzzle for each path. No two have the same answer: a repeat is made again in the next turn."""
        different: dict[bytes, Puzzle] = {}
        wanted, repeats, turns = list(paths), 0, count()
        while wanted:
            made, wanted = self._make(Request.puzzle, wanted, next(turns)), []
            for puzzle in made:
                if different.setdefault(_solution_digest(puzzle), puzzle) is puzzle:
                    repeats = 0
                    continue
                wanted.append(puzzle.record.path)
                if (repeats := repeats + 1) > _MOST_REPEATS:
                    raise _too_few(len(different), len(paths))
        return list(different.values())

    def suites(self, folders: Sequence[str]) -> list[Puzzle]:
        """A suite for each folder, whose name is empty or ends with `/`."""
        return self._make(Request.suite, folders, 0)

    def _make(self, step: Callable[[Request, Attempt], Made], paths: Sequence[str], turn: int) -> list[Puzzle]:
        """The puzzles, in the order of the paths."""
        requests = {path: Request(self._maker.name, f"{self._seed}:{turn}:{path}", self._run_options) for path in paths}
        tasks = (Task(Input(path, path, ".", self._options), partial(step, requests[path]), path) for path in paths)
        made = {}
        for reply in self._session.do(tasks, len(paths), Message("Making")):
            if reply.failure:
                raise _error_of(reply.failure, self._options["timeout"])
            assert reply.value
            made[reply.key] = reply.value.puzzles
            self._warn(reply.value.warnings)
        return [puzzle for path in paths for puzzle in made[path]]

    def _warn(self, warnings: Sequence[Diagnostic]) -> None:
        """Show each warning only once, since every puzzle is made from the same files."""
        for warning in warnings:
            if (plain := replace(warning, line=None, column=None)) not in self._warned:
                self._warned.add(plain)
                self._session.observer.warn(warning.message, warning.help)


def _solution_digest(puzzle: Puzzle) -> bytes:
    """Two puzzles with the same solution count as one, since a student could copy the answer."""
    solution = puzzle.record.text if puzzle.record.status == "solved" else ""
    return hashlib.sha256(encode(solution) or puzzle.data).digest()


def _too_few(found: int, wanted: int) -> UsageError:
    message = Message("too few different puzzles were found: {found:,} of {wanted:,}", found=found, wanted=wanted)
    return UsageError(message, help=Message("ask for fewer puzzles, or for larger ones"))


def _error_of(failure: Record, seconds: float) -> Exception:
    if failure.status == "error":
        return PluginFault(failure.reasons)
    if failure.status == "timeout":
        message = Message("a puzzle was not made in {seconds:g} s", seconds=seconds)
        return UsageError(message, help=Message("ask for a smaller one, or allow more time with --timeout"))
    return Malformed.of(*failure.result().diagnostics)
