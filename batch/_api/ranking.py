"""Rankings. A kind gives each result a `Rank`, its bid for a place. Every report works out the places here."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from batch._api.diagnostic import printable
from batch._api.message import Message
from batch._api.picture import Rank
from batch._api.results import Result


class Standing(NamedTuple):
    """Where a result ended up. With no `place`, its `rank` has the reason."""

    path: str
    rank: Rank
    place: int | None = None

    @property
    def holder(self) -> tuple[str, str]:
        """Who the result belongs to. Case and spacing do not count, and each result with no name is a new person's."""
        name = " ".join(unicodedata.normalize("NFKC", self.rank.name).casefold().split())
        return name, "" if name else self.path


class Ranking:
    """Collects results with `add`, and gives their places with `settle`.

    A failed result with no bid is listed as unranked if its kind is unknown, is among `kinds`, or has made other bids.
    """

    def __init__(self, kinds: Iterable[str] = ()) -> None:
        self._kinds = {None, *kinds}
        self._entries: list[tuple[str | None, Standing]] = []

    def add(self, result: Result, bid: Rank | None) -> None:
        """Results come in the order of their paths."""
        if bid:
            self._kinds.add(result.kind)
        if result.status in ("rejected", "malformed", "timeout", "error"):
            error = next((each.message for each in result.diagnostics if each.severity == "error"), result.status)
            bid = replace(bid or Rank(table="", name=""), code="failed", reason=Message("failed: {error}", error=error))
        if bid:
            self._entries.append((result.kind, Standing(result.path, bid)))

    def settle(self, warn: Callable[[str], None]) -> list[Standing]:
        """Those with a place, best first, and then the others by path. It warns of each puzzle that people share."""
        bids = [bid for kind, bid in self._entries if kind in self._kinds]
        refused = {bid.path: bid.rank for bid in bids if bid.rank.reason}
        by_token = defaultdict(list)
        for bid in bids:
            by_token[bid.rank.token].append(bid)
        for token, twins in by_token.items():
            if token and not all(twin.rank.reason for twin in twins):
                refused |= _refused_twins(twins, warn)
        best: dict[tuple[str, ...], Standing] = {}
        for bid in sorted((bid for bid in bids if bid.path not in refused), key=lambda bid: list(bid.rank.key)):
            if (better := best.setdefault((bid.rank.table, *bid.holder), bid)) is not bid:
                reason = Message("not the player's best: see {path}", path=better.path)
                refused[bid.path] = replace(bid.rank, code="not-best", reason=reason)
        return [*_placed(best.values()), *(Standing(*each) for each in sorted(refused.items()))]


def _refused_twins(twins: Sequence[Standing], warn: Callable[[str], None]) -> dict[str, Rank]:
    """One person's first try counts. Among several people nothing tells the original from a copy, so none does."""
    first, code = twins[0], twins[0].rank.token_code
    if rival := next((twin for twin in twins if twin.holder != first.holder), None):
        paths = printable(", ".join(twin.path for twin in twins))
        warn(Message("different players sent one puzzle, so none is ranked ({code}): {paths}", code=code, paths=paths))
        others = [(twin, rival if twin.holder == first.holder else first) for twin in twins]
        reasons = [(twin, Message("another player sent the same puzzle: {path}", path=to.path)) for twin, to in others]
    else:
        reason = Message("the same puzzle as in {path}", path=first.path)
        reasons = [(twin, reason) for twin in twins[1:] if not twin.rank.reason]
    return {twin.path: replace(twin.rank, code=code, reason=reason) for twin, reason in reasons}


def _placed(best_first: Iterable[Standing]) -> Iterable[Standing]:
    """Equal keys share a place: 1, 1, 3."""
    counts, places = Counter[str](), dict[tuple[object, ...], int]()
    for path, rank, _ in best_first:
        counts[rank.table] += 1
        yield Standing(path, rank, places.setdefault((rank.table, *rank.key), counts[rank.table]))
