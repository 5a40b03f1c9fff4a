"""All the ways to lay mines on one connected part of the frontier.

Listing the layouts would take exponential time. Instead the cells are gone through in an order that keeps
few numbers half satisfied, and layouts that leave the same needs are merged. What remains is a layered
graph in which each path is a way to lay the mines.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from math import comb
from typing import NamedTuple

from batch import Message, OutOfTime

_MAX_EDGES = 3_000_000  # about 400 MB
_BITS = 4  # for the mines placed around one number so far


class Clue(NamedTuple):
    """So many `mines` lie among these `cells`."""

    cells: frozenset[int]
    mines: int


class _Box(NamedTuple):
    """Cells that touch the same clues, so that it matters only how many of them are mines."""

    cells: list[int]
    clues: tuple[int, ...]


# From one state to the next, by laying so many mines in the layer's box.
_Edge = tuple[int, int, int]


class Region:
    def __init__(self, clues: Sequence[Clue], check_time: Callable[[], None]) -> None:
        self._check_time = check_time
        self._boxes = list(_in_order(_boxes(clues)))
        self._layers = self._build(clues)
        self._settled: dict[int, tuple[list[int], list[int]]] = {}
        self.cells = {cell for box in self._boxes for cell in box.cells}

    @property
    def totals(self) -> int:
        """The numbers of mines that the region can hold, as a set of bits."""
        return self._totals_before[-1][0]

    def certainties(self, totals: int) -> tuple[list[int], list[int]]:
        """The cells that are safe, and those that are mines, in every layout with one of these totals."""
        if totals not in self._settled:
            self._settled[totals] = self._find_certainties(totals)
        return self._settled[totals]

    @cached_property
    def ways(self) -> Mapping[int, int]:
        """The number of layouts for each total of mines."""
        return self.ways_with(None)

    def ways_with(self, mine: int | None) -> Mapping[int, int]:
        """The same, for the layouts that have a mine on that cell."""
        ways: dict[int, dict[int, int]] = {0: {0: 1}}
        for box, edges in zip(self._boxes, self._layers, strict=True):
            self._check_time()
            size, following = len(box.cells), defaultdict[int, dict[int, int]](lambda: defaultdict(int))
            fixed = mine in box.cells
            for state, laid, target in edges:
                if laid >= fixed:
                    choices, reached = comb(size - fixed, laid - fixed), following[target]
                    for total, count in ways.get(state, {}).items():
                        reached[total + laid] += count * choices
            ways = following
        return ways.get(0, {})

    def _build(self, clues: Sequence[Clue]) -> list[list[_Edge]]:
        room = [len(clue.cells) for clue in clues]
        layers: list[list[_Edge]] = []
        states, budget = {0}, _MAX_EDGES
        for box in self._boxes:
            self._check_time()
            for clue in box.clues:
                room[clue] -= len(box.cells)
            needs = [(_BITS * clue, clues[clue].mines, room[clue]) for clue in box.clues]
            layers.append(list(_edges(states, len(box.cells), needs)))
            states = {target for _, _, target in layers[-1]}
            budget -= len(layers[-1])
            if len(states) * len(box.cells) > budget:
                raise OutOfTime(Message("the position has too many possible layouts to count"))
        return layers

    @cached_property
    def _totals_before(self) -> list[dict[int, int]]:
        """Before each layer, and after the last: for each state, the totals so far, as bits."""
        totals = [{0: 1}]
        for edges in self._layers:
            before, after = totals[-1], defaultdict[int, int](int)
            for state, laid, target in edges:
                after[target] |= before[state] << laid
            totals.append(after)
        return totals

    def _find_certainties(self, totals: int) -> tuple[list[int], list[int]]:
        safe, mines = [], []
        wanted = {0: totals}  # for each state, the totals so far from which a wanted one can be reached
        for index in reversed(range(len(self._boxes))):
            cells, before = self._boxes[index].cells, self._totals_before[index]
            earlier, possible = defaultdict[int, int](int), set()
            for state, laid, target in self._layers[index]:
                if useful := before[state] & (wanted.get(target, 0) >> laid):
                    earlier[state] |= useful
                    possible.add(laid)
            safe += cells if possible == {0} else []
            mines += cells if possible == {len(cells)} else []
            wanted = earlier
        return safe, mines


def _edges(states: set[int], size: int, needs: list[tuple[int, int, int]]) -> Iterator[_Edge]:
    """`needs` has, for each clue that the box touches: its place in a state, its mines, its cells to come."""
    step = sum(1 << shift for shift, _, _ in needs)
    # A clue with no cells to come is satisfied. Forgetting it is what lets states merge.
    done = sum(mines << shift for shift, mines, room in needs if not room)
    for state in states:
        least, most = 0, size
        for shift, mines, room in needs:
            lacking = mines - (state >> shift & (1 << _BITS) - 1)
            least, most = max(least, lacking - room), min(most, lacking)
        for laid in range(least, most + 1):
            yield state, laid, state + laid * step - done


def _boxes(clues: Sequence[Clue]) -> list[_Box]:
    touched = defaultdict(list)
    for index, clue in enumerate(clues):
        for cell in clue.cells:
            touched[cell].append(index)
    boxes = defaultdict(list)
    for cell in sorted(touched):
        boxes[tuple(touched[cell])].append(cell)
    return [_Box(cells, indexes) for indexes, cells in boxes.items()]


def _in_order(boxes: Sequence[_Box]) -> Iterator[_Box]:
    """Always finish the begun clue that has the fewest boxes left."""
    left: dict[int, list[_Box]] = defaultdict(list)
    for box in boxes:
        for clue in box.clues:
            left[clue].append(box)
    begun = dict.fromkeys(boxes[0].clues)
    while begun:
        box = left[min(begun, key=lambda clue: len(left[clue]))][0]
        yield box
        for clue in box.clues:
            left[clue].remove(box)
            begun[clue] = None
            if not left[clue]:
                del begun[clue]
