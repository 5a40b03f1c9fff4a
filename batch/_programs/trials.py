"""Finds out how a program reads its puzzle, by short trials on a few small ones."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from batch._programs.running import INPUT_FILE, OUTPUT_FILE, Io, Run, Way
from batch._programs.watching import Limits

_SECONDS, _WAITING, _OUTPUT = 1.0, 0.4, 1 << 20
_FULL_TRIES = 2
_MAX_WAYS = 4
_MAX_FILES = 4
_MENU = ("1", "2", "")  # the last is for "press Enter to begin"
_ONE_BYTE = "windows-1251"

Showing = Literal["nothing", "claim", "attempt", "right"]
"""What a run shows: no answer, a claim that there is none, a wrong answer, or a right one."""

_PROMISE: dict[Showing, int] = {"nothing": 0, "claim": 2, "attempt": 3, "right": 3}


class Tried(NamedTuple):
    showing: Showing
    run: Run


class Sample(NamedTuple):
    """A puzzle for trials. `attempt` runs the program on it and judges the answer."""

    attempt: Callable[[Way, Limits], Tried]
    is_ascii: bool
    has_dialog: bool
    is_live: bool


@dataclass(frozen=True, kw_only=True)
class Habits:
    """What the trials found.

    With several `ways`, they could not tell which is the program's. One that `lingers` does not end after it has
    answered. One that `only_waits` did nothing else in all the time that it was allowed.
    """

    ways: tuple[Way, ...]
    was_right: bool = False
    lingers: bool = False
    only_waits: bool = False

    def limits(self, full: Limits) -> Limits:
        return replace(full, waiting=_WAITING) if self.only_waits else full


def find_habits(
    samples: Sequence[Sample], data_names: Sequence[str], full: Limits, io: Io | None, typed: str | None
) -> Habits:
    """`io` and `typed` are the teacher's choices, if any. `data_names` are the files that the source speaks of."""
    ways = list(_ways(samples, data_names, io, typed))
    short = replace(full, seconds=min(full.seconds, _SECONDS), waiting=_WAITING, output=_OUTPUT)
    records = _Round(samples, short).of(ways)
    only_waits = False
    # A program that is slow to start, or chatty, looks like one that is stuck until it gets all that it may have.
    for record in [] if any(each.right for each in records) else _cut_short(records):
        ending = samples[0].attempt(record.way, full)
        if ending.showing != "nothing" or not ending.run.ending.cut:
            patient = replace(full, seconds=min(full.seconds, _SECONDS + 2 * ending.run.ending.seconds))
            records, only_waits = _Round(samples, patient).of([record.way, *ways]), False
            break
        only_waits = ending.run.ending.cut == "waiting"
    best = _best(records)
    lingers = any(each.showing == "right" and each.run.ending.cut for each in best[0].tried)
    only_waits = only_waits and all(each.run.ending.cut == "waiting" for record in best for each in record.tried)
    ways_left = tuple(record.way for record in best)
    return Habits(ways=ways_left, was_right=best[0].right > 0, lingers=lingers, only_waits=only_waits)


class _Record(NamedTuple):
    """How one way fared on the samples."""

    way: Way
    tried: list[Tried]

    @property
    def right(self) -> int:
        return sum(each.showing == "right" for each in self.tried)

    @property
    def is_cut(self) -> bool:
        return all(each.run.ending.cut and each.showing == "nothing" for each in self.tried)

    @property
    def merit(self) -> tuple[int, bool, int, int]:
        """Where no way gives a right answer, the one that got furthest gives the most useful feedback."""
        promise = max(_PROMISE[each.showing] or each.run.ending.is_clean for each in self.tried)
        prompts = sum(len(each.run.ending.output) for each in self.tried if each.run.ending.code and not promise)
        return self.right, any(each.run.read_file for each in self.tried), promise, prompts * (not self.is_cut)


class _Round:
    """One pass over the ways, under one set of limits."""

    def __init__(self, samples: Sequence[Sample], limits: Limits) -> None:
        self._samples, self._limits = samples, limits
        self._tried: dict[tuple[int, Way], Tried] = {}
        self._is_deaf = False

    def of(self, ways: Sequence[Way]) -> list[_Record]:
        records = []
        encodings = ["utf-8"] if all(each.is_ascii for each in self._samples) else ["utf-8", _ONE_BYTE]
        for way in (replace(way, encoding=each) for way in dict.fromkeys(ways) for each in encodings):
            if self._is_pointless(way):
                continue
            records.append(self._record(way))
            if records[-1].right == len(self._samples):
                return records[-1:]
        return records

    def _record(self, way: Way) -> _Record:
        tried = []
        for number, sample in enumerate(self._samples):
            key = (number, _as_felt(way, sample))
            if key not in self._tried:
                self._tried[key] = sample.attempt(way, self._limits)
            tried.append(self._tried[key])
            if tried[-1].run.ending.cut and tried[-1].showing == "nothing":
                break
        self._is_deaf |= way.io == "stdin" and not any(each.run.ending.read_input for each in tried)
        return _Record(way, tried)

    def _is_pointless(self, way: Way) -> bool:
        """A program that failed without a look at its standard input fails whatever is typed there."""
        return self._is_deaf and way.io in ("stdin", "dialog", "name")


def _as_felt(way: Way, sample: Sample) -> Way:
    """The way without what makes no difference on this puzzle."""
    if sample.is_live:
        return way.live()
    return replace(way, encoding="utf-8") if sample.is_ascii else way


def _ways(samples: Sequence[Sample], data_names: Sequence[str], io: Io | None, typed: str | None) -> Iterator[Way]:
    files = [name for name in data_names if name not in (INPUT_FILE, OUTPUT_FILE)][:_MAX_FILES]
    plain = [Way(), Way(io="dialog"), Way(io="name"), Way(io="argument"), Way(io="files"), Way(by_hand=True)]
    plain += [Way(io="files", file=name) for name in files]
    if io:
        plain = [way for way in plain if way.io == io]
    elif not any(sample.has_dialog for sample in samples):
        plain.remove(Way(io="dialog"))
    for choice in [None, *_MENU] if typed is None else [typed]:
        yield from (replace(way, typed=choice) for way in plain if choice is typed or way.io != "argument" or io)


def _cut_short(records: Sequence[_Record]) -> list[_Record]:
    """The most hopeful of the ways that met a limit. Those that read nothing all met it for the same reason."""
    cut = [each for each in records if each.is_cut]
    heard = [each for each in cut if each.tried[0].run.ending.read_input or each.tried[0].run.read_file]
    return sorted(heard, key=lambda each: not each.tried[0].run.read_file)[:_FULL_TRIES] or cut[:1]


def _best(records: Sequence[_Record]) -> list[_Record]:
    """The best way, and those that other puzzles may yet prove to be better."""
    first, *others = sorted(records, key=lambda each: each.merit, reverse=True)
    if first.right:
        twins = [each for each in others if replace(each.way, encoding=first.way.encoding) == first.way]
        rivals = [each for each in twins if each.right == first.right]
    else:
        is_deaf = not any(each.run.ending.read_input or each.run.read_file for r in records for each in r.tried)
        rivals = [] if is_deaf else [each for each in others if not each.is_cut]
    return [first, *rivals][:_MAX_WAYS]
