"""Combines the regions, which only the total of mines ties together, with the cells that no number touches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import accumulate
from operator import mul, or_

from batch_minesweeper.logic.region import Region

Ways = Mapping[int, int]
_NO_REGION: Ways = {0: 1}


@dataclass(frozen=True)
class Position:
    """`mines` are still to be found, in the regions and among `interior` other cells."""

    regions: Sequence[Region]
    interior: int
    mines: int

    def possible_totals(self) -> Iterator[tuple[Region, int]]:
        """Each region with those of its totals, as bits, that the rest of the board can make up for."""
        totals = [region.totals for region in self.regions]
        before = list(accumulate(totals, _sums, initial=1))
        wanted = self._frontier_totals()
        for index in reversed(range(len(totals))):
            fitting = (1 << laid for laid in _members(totals[index]) if before[index] << laid & wanted)
            yield self.regions[index], sum(fitting)
            wanted = reduce(or_, (wanted >> laid for laid in _members(totals[index])))

    def interior_is_safe(self) -> bool:
        totals = reduce(_sums, (region.totals for region in self.regions), 1)
        return totals & self._frontier_totals() == 1 << self.mines

    def risk(self, cell: int) -> Fraction:
        """The exact share of the layouts that have a mine on this undecided cell."""
        home = next((region for region in self.regions if cell in region.cells), None)
        others = reduce(_product, (region.ways for region in self.regions if region is not home), _NO_REGION)
        everything = _product(others, home.ways) if home else others
        weights = self._weights(everything)
        layouts = _weighed(everything, weights)
        if home:
            return Fraction(_weighed(_product(others, home.ways_with(cell)), weights), layouts)
        left_over = {total: count * (self.mines - total) for total, count in everything.items()}
        return Fraction(_weighed(left_over, weights), layouts * self.interior)

    def _frontier_totals(self) -> int:
        """The totals on the frontier that leave a number of mines which the interior can hold, as bits."""
        return (2 << self.mines) - (1 << max(0, self.mines - self.interior))

    def _weights(self, totals: Iterable[int]) -> Ways:
        """For each total on the frontier, the ways to lay the rest in the interior, up to a common factor.

        The binomials themselves can have 100,000 digits; their ratios are short products.
        """
        rests = [self.mines - total for total in totals if 0 <= self.mines - total <= self.interior]
        least, most = min(rests), max(rests)
        rising = accumulate((self.interior - rest for rest in range(least, most)), mul, initial=1)
        falling = list(accumulate(range(most, least, -1), mul, initial=1))[::-1]
        return {self.mines - least - n: up * down for n, (up, down) in enumerate(zip(rising, falling, strict=True))}


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def _sums(first: int, second: int) -> int:
    return reduce(or_, (first << member for member in _members(second)))


def _product(first: Ways, second: Ways) -> Ways:
    ways: dict[int, int] = defaultdict(int)
    for one, count in first.items():
        for other, times in second.items():
            ways[one + other] += count * times
    return ways


def _weighed(ways: Ways, weights: Ways) -> int:
    return sum(count * weights.get(total, 0) for total, count in ways.items())
