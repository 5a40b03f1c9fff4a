"""Work is measured in steps, not seconds, so that a search that gives up always does so at the same place."""

from collections.abc import Callable
from math import inf


class OutOfSteps(Exception):
    """A budget is spent."""


class Budget:
    """A number of steps, each about the work of looking over one slot. `check_time` may raise too."""

    def __init__(self, check_time: Callable[[], None], steps: float = inf) -> None:
        self.spent = 0
        self._check_time = check_time
        self._steps = steps

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self._steps:
            raise OutOfSteps
        self._check_time()

    def share(self, steps: float) -> "Budget":
        """A budget for one attempt. What it spends is not yet counted here."""
        return Budget(self._check_time, min(steps, self._steps - self.spent))
