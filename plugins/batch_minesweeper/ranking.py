"""`--report ranking`: each player's best win at each level, and why every other game is not there."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from batch import Message, Output, Result, Run, csv_table, localise
from batch_minesweeper.claims import is_implausible
from batch_minesweeper.puzzle import Details

# The ranking sites' least 3BV: an easier board is won by luck.
_LEAST_BBBV = {"beginner": 2, "intermediate": 30, "expert": 100}


class Objection(NamedTuple):
    """Why a game is not ranked, for a script and for a person."""

    code: str
    reason: Message


class Win(NamedTuple):
    """A game that may be ranked. Wins sort by time, and then by path."""

    time: float
    path: str
    level: str
    player: str
    bbbv: int


class Ranking(NamedTuple):
    """`ranked` has each win after its rank, level by level. `unranked` has the other games by their paths."""

    ranked: list[tuple[int, Win]]
    unranked: dict[str, Objection]


def report(run: Run, output: Output) -> None:
    ranking, delimiter = rank(run.results), run.options.get("csv_delimiter", ",")
    ranked = ((win.level, place, win.player, win.time, win.bbbv, win.path) for place, win in ranking.ranked)
    unranked = ((path, localise(why.reason), why.code) for path, why in sorted(ranking.unranked.items()))
    tables: dict[str, Iterable[Sequence[object]]] = {
        "ranking.csv": chain([("level", "rank", "player", "time", "bbbv", "path")], ranked),
        "unranked.csv": chain([("path", "reason", "code")], unranked),
    }
    for name, rows in tables.items():
        output.write(name, csv_table(rows, delimiter))


def rank(results: Iterable[Result]) -> Ranking:
    """Rank the games among results that are sorted by path."""
    wins, unranked = _sift(filter(_is_game, results))
    best: dict[tuple[str, ...], Win] = {}
    for win in sorted(wins):
        better = best.setdefault((win.level, *_identity(win)), win)
        if better is not win:
            unranked[win.path] = Objection("not-best", Message("not the player's best: see {path}", path=better.path))
    levels = ([win for win in best.values() if win.level == level] for level in _LEAST_BBBV)
    return Ranking([ranked for level in levels for ranked in _with_ranks(level)], unranked)


def objection(details: Details) -> Objection | None:
    """What keeps a verified game out of any ranking, whatever the other games are."""
    level, mode, bbbv = details["level"], details["mode"], details["bbbv"]
    if details["outcome"] != "won":
        return Objection("not-won", Message("not won"))
    if level not in _LEAST_BBBV:
        return Objection("not-standard", Message("not standard: the board is of no level"))
    if mode != "standard":
        return Objection("not-standard", Message("not standard: the mode is {mode}", mode=mode))
    if bbbv < _LEAST_BBBV[level]:
        reason = Message("too low a 3BV: {bbbv}, where the level needs {least}", bbbv=bbbv, least=_LEAST_BBBV[level])
        return Objection("low-bbbv", reason)
    if details["time"] is None:
        return Objection("no-time", Message("no time: the log does not say when its moves were made"))
    if is_implausible(details):
        return Objection("implausible", Message("implausible: faster than a person can play"))
    return None


def _is_game(result: Result) -> bool:
    """A file that was too broken to name its kind may be a game, and must not vanish from the report."""
    return result.kind in ("minesweeper", None) and result.status not in ("skipped", "solved", "unsolvable")


def _sift(games: Iterable[Result]) -> tuple[list[Win], dict[str, Objection]]:
    wins, unranked = [], {}
    # Even a lost game takes its board: whoever has seen that knows the mines.
    owners: dict[str | None, str] = {}
    for game in games:
        details = game.details
        owner = owners.setdefault(details.get("board_id"), game.path)
        if why := _failure(game) or objection(details) or _copy(game, owner):
            unranked[game.path] = why
        else:
            wins.append(Win(details["time"], game.path, details["level"], details.get("player", ""), details["bbbv"]))
    return wins, unranked


def _failure(game: Result) -> Objection | None:
    if game.status == "verified":
        return None
    error = next((each.message for each in game.diagnostics if each.severity == "error"), game.status)
    return Objection("failed", Message("failed: {error}", error=error))


def _copy(game: Result, owner: str) -> Objection | None:
    if owner == game.path:
        return None
    return Objection("same-board", Message("the same board as an earlier file: {path}", path=owner))


def _identity(win: Win) -> tuple[str, str]:
    """A name is one player in any case and spacing. Games with no name may each be anyone's."""
    name = " ".join(unicodedata.normalize("NFKC", win.player).casefold().split())
    return name, "" if name else win.path


def _with_ranks(wins: Iterable[Win]) -> Iterator[tuple[int, Win]]:
    """Equal times share a rank."""
    ranks: dict[float, int] = {}
    for place, win in enumerate(wins, 1):
        yield ranks.setdefault(win.time, place), win
