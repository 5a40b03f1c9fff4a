"""A beginner's solver, the orders in which a correct one may work, and the mistakes that a faulty one makes."""

from collections import Counter
from random import Random


class Solver:
    """Plain backtracking. `steps` counts the words that were held against a slot."""

    def __init__(self, rows, words, slot_order="across first", word_order="as listed"):
        self.rows, self.size = rows, len(rows)
        self.grid = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
        self.words = WORD_ORDERS[word_order](list(words))
        self.choose = SLOT_ORDERS[slot_order]
        self.used, self.steps = [], 0

    def answer(self):
        """The filled rows, or None."""
        if not self.fill(self.slots()):
            return None
        return ["".join(self.grid[r, c] for c in range(self.size)) for r in range(self.size)]

    def lines(self):
        across = [[(r, c) for c in range(self.size)] for r in range(self.size)]
        return across + [list(line) for line in zip(*across, strict=True)]

    def runs(self, line):
        runs = [[]]
        for r, c in line:
            if self.rows[r][c] == "#":
                runs.append([])
            else:
                runs[-1].append((r, c))
        return [run for run in runs if len(run) > 1]

    def slots(self):
        return [run for line in self.lines() for run in self.runs(line)]

    def candidates(self, slot):
        return (word for word in self.words if self.is_free(word, slot) and self.fits(word, slot))

    def is_free(self, word, slot):
        return word not in self.used

    def fits(self, word, slot):
        self.steps += 1
        return len(word) == len(slot) and self.agrees(word, slot)

    def agrees(self, word, slot):
        return all(self.grid[cell] in ("_", letter) for cell, letter in zip(slot, word, strict=False))

    def fill(self, slots):
        if not slots:
            return True
        slot = self.choose(self, slots)
        return self.fill_slot(slot, [other for other in slots if other is not slot])

    def fill_slot(self, slot, rest):
        return any(self.attempt(word, slot, rest) for word in self.candidates(slot))

    def attempt(self, word, slot, rest):
        before = {cell: self.grid[cell] for cell in slot}
        self.grid.update(zip(slot, word, strict=False))
        self.used.append(word)
        if self.fill(rest):
            return True
        self.undo(before)
        return False

    def undo(self, before):
        self.grid.update(before)
        self.used.pop()

    def known(self, slot):
        return sum(self.grid[cell] != "_" for cell in slot)


SLOT_ORDERS = {
    "across first": lambda solver, slots: slots[0],
    "backwards": lambda solver, slots: slots[-1],
    "by first cell": lambda solver, slots: min(slots),
    "longest": lambda solver, slots: max(slots, key=len),
    "shortest": lambda solver, slots: min(slots, key=len),
    "most letters": lambda solver, slots: max(slots, key=solver.known),
    "fewest letters": lambda solver, slots: min(slots, key=solver.known),
    "fewest words": lambda solver, slots: min(slots, key=lambda slot: sum(1 for _ in solver.candidates(slot))),
}
WORD_ORDERS = {
    "as listed": list,
    "backwards": lambda words: words[::-1],
    "alphabetical": sorted,
    "longest": lambda words: sorted(words, key=lambda word: (len(word), word), reverse=True),
    "shuffled": lambda words: Random(1).sample(words, len(words)),
}


def is_right(rows, words, has_fill, answer):
    if answer is None or not has_fill:
        return answer is None and not has_fill
    entries = Counter("".join(answer[r][c] for r, c in slot) for slot in Solver(rows, words).slots())
    blocks = [[[sign == "#" for sign in row] for row in grid] for grid in (rows, answer)]
    return entries <= Counter(words) and blocks[0] == blocks[1]


MISTAKES = {}


def mistake(solver):
    MISTAKES[solver.__name__] = solver
    return solver


def variant(name, **methods):
    mistake(type(name, (Solver,), methods))


def finds_only(name, keep):
    variant(name, slots=lambda self: [slot for slot in Solver.slots(self) if keep(self, slot)])


def is_across(slot):
    return slot[0][0] == slot[1][0]


finds_only("OnlyAcross", lambda self, slot: is_across(slot))
finds_only("OnlyDown", lambda self, slot: not is_across(slot))
finds_only("NoTwoLettersAcross", lambda self, slot: len(slot) > 2 or not is_across(slot))
finds_only("NoTwoLettersDown", lambda self, slot: len(slot) > 2 or is_across(slot))
finds_only("NoneFromTheLeft", lambda self, slot: slot[0][1] > 0 or not is_across(slot))
finds_only("NoneFromTheTop", lambda self, slot: slot[0][0] > 0 or is_across(slot))
finds_only("NoneToTheRight", lambda self, slot: slot[-1][1] < self.size - 1 or not is_across(slot))
finds_only("NoneToTheBottom", lambda self, slot: slot[-1][0] < self.size - 1 or is_across(slot))
finds_only("NoneInTheLastRow", lambda self, slot: slot[0][0] < self.size - 1)
finds_only("NoneInTheLastColumn", lambda self, slot: slot[0][1] < self.size - 1)
finds_only("LooksBehindTheLeftEdge", lambda self, slot: slot[0][1] or self.rows[slot[0][0]][-1] == "#")
finds_only("ThirtyCells", lambda self, slot: max(slot[-1]) < 30)
finds_only("ThirtyLetters", lambda self, slot: len(slot) <= 30)
variant("SixtyFourSlots", slots=lambda self: Solver.slots(self)[:64])
variant("OneSlotInARow", runs=lambda self, line: Solver.runs(self, line)[: 1 if is_across(line) else None])
variant("OneSlotInAColumn", runs=lambda self, line: Solver.runs(self, line)[: None if is_across(line) else 1])
variant("OneSlotFromACell", slots=lambda self: list({slot[0]: slot for slot in Solver.slots(self)}.values()))
variant("RowsRunOn", lines=lambda self: [list(self.grid), *Solver.lines(self)[self.size :]])
variant("ColumnsRunOn", lines=lambda self: [*Solver.lines(self)[: self.size], [(c, r) for r, c in self.grid]])

variant("ReusesWords", is_free=lambda self, word, slot: True)
variant("RemembersOneWord", is_free=lambda self, word, slot: word not in self.used[-1:])
variant("ShortWords", fits=lambda self, word, slot: len(word) <= len(slot) and self.agrees(word, slot))
variant("LongWords", fits=lambda self, word, slot: len(word) >= len(slot) and self.agrees(word, slot))
variant("NoSpareWords", fill=lambda self, slots: Solver.fill(self, slots) and len(self.used) == len(self.words))
variant("ByteOfWords", __init__=lambda self, rows, words, *orders: Solver.__init__(self, rows, words[:256], *orders))
variant("NoCrossings", agrees=lambda self, word, slot: True)
variant("SkipsTheFirstLetter", agrees=lambda self, word, slot: Solver.agrees(self, word[1:], slot[1:]))
variant("SkipsTheLastLetter", agrees=lambda self, word, slot: Solver.agrees(self, word[:-1], slot))
variant(
    "OneCrossing",
    agrees=lambda self, word, slot: not self.known(slot) or any(map(str.__eq__, word, map(self.grid.get, slot))),
)
variant("TrustsFilledSlots", fill=lambda self, slots: Solver.fill(self, [s for s in slots if self.known(s) < len(s)]))
variant("NeverGivesUp", answer=lambda self: Solver.answer(self) or self.rows)
variant("Transposes", answer=lambda self: (rows := Solver.answer(self)) and list(map("".join, zip(*rows, strict=True))))

variant(
    "NeverGoesBack",
    fill_slot=lambda self, slot, rest: bool(word := next(self.candidates(slot), "")) and self.attempt(word, slot, rest),
)
variant("WipesCrossings", undo=lambda self, before: Solver.undo(self, dict.fromkeys(before, "_")))
variant("LeavesItsLetters", undo=lambda self, before: self.used.pop())
variant("KeepsTheWordUsed", undo=lambda self, before: self.grid.update(before))


@mistake
class OneStepBack(Solver):
    reach, deepest = 1, 0

    def attempt(self, word, slot, rest):
        if len(self.used) < self.deepest - self.reach:
            return False
        self.deepest = max(self.deepest, len(self.used) + 1)
        return super().attempt(word, slot, rest)


@mistake
class TwoStepsBack(OneStepBack):
    reach = 2


@mistake
class KeepsTheFirstWord(Solver):
    def undo(self, before):
        super().undo(before)
        if not self.used:
            self.words.clear()


@mistake
class UndoesByNeighbours(Solver):
    """Keeps a letter if there is one beside it, taking that for a crossing word."""

    def undo(self, before):
        aside = (1, 0) if is_across(list(before)) else (0, 1)
        for r, c in before:
            if all(self.grid.get((r + way * aside[0], c + way * aside[1]), "#") in "#_" for way in (1, -1)):
                self.grid[r, c] = "_"
        self.used.pop()


@mistake
class TakesAFilledSlotForFree(Solver):
    """Looks a filled slot up in the list, but not among the words that are left."""

    def is_free(self, word, slot):
        return self.known(slot) == len(slot) or word not in self.used


@mistake
class ChangesTheListInItsLoop(Solver):
    def attempt(self, word, slot, rest):
        self.words.remove(word)
        if super().attempt(word, slot, rest):
            return True
        self.words.append(word)
        return False


class WipesUnderDownWords(Solver):
    """Right in an order that lays all down words first, so it is not among the `MISTAKES`."""

    def undo(self, before):
        super().undo(before if is_across(list(before)) else dict.fromkeys(before, "_"))


class LooksForWordsInAString(Solver):
    """Right in an order that lays short words first."""

    def is_free(self, word, slot):
        return word not in " ".join(self.used)
