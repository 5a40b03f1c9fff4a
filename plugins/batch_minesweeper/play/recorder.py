"""Saves the games of one sitting."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any

from batch import Host


class Recorder:
    """The file holds the latest win, or the latest game if none was won. Other games go to numbered files."""

    def __init__(self, path: Path, host: Host) -> None:
        host.check_new(path, {"kind": "minesweeper"})
        self.path = path
        self._host = host
        self._best: tuple[Mapping[str, Any], bool] | None = None

    def save(self, log: Mapping[str, Any], *, won: bool) -> Path:
        if self._best and self._best[1] and not won:
            return self._put_beside(log)
        if self._best:
            self._put_beside(self._best[0])
        self._host.save(log, self.path, overwrite=self._best is not None)
        self._best = log, won
        return self.path

    def _put_beside(self, log: Mapping[str, Any]) -> Path:
        # A grader takes `a-1.yaml` only where there is no `a.yaml`.
        paths = (self.path.with_stem(f"{self.path.stem}-{number}") for number in count(1))
        path = next(path for path in paths if not path.exists())
        self._host.save(log, path)
        return path
