"""Settles the places that the results of a run bid for."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from batch import Message, Rank, localise


class _Bid(NamedTuple):
    number: int  # of the result in its run
    rank: Rank


class _Row(NamedTuple):
    number: int
    place: int | None
    name: str
    figures: Sequence[str]


class Ranking:
    def __init__(self) -> None:
        self._bids: list[_Bid] = []
        self._unranked: list[_Row] = []
        self._owners: dict[str, str] = {}

    def add(self, number: int, rank: Rank, path: str) -> None:
        """Results come in the order of their paths."""
        owner = self._owners.setdefault(rank.token, path) if rank.token else path
        if rank.reason or owner != path:
            reason = rank.reason or localise(Message("the same puzzle as in {path}", path=owner))
            self._unranked.append(_Row(number, None, rank.name, [reason]))
        else:
            self._bids.append(_Bid(number, rank))

    def tables(self) -> Sequence[Mapping[str, object]]:
        """Each ranking, and then the results that have no place. There are none unless some result has a place."""
        best: dict[str, dict[str | int, _Bid]] = {}
        unranked, beaten = list(self._unranked), localise(Message("there is a better result under this name"))
        for bid in sorted(self._bids, key=_key):
            if best.setdefault(bid.rank.table, {}).setdefault(_holder(bid), bid) is not bid:
                unranked.append(_Row(bid.number, None, bid.rank.name, [beaten]))
        tables = [_table(title, list(bids.values())) for title, bids in best.items()]
        if tables and unranked:
            title, why = localise(Message("Not ranked")), localise(Message("Why"))
            tables.append({"title": title, "figures": [why], "rows": sorted(unranked, key=lambda row: row.number)})
        return tables


def _key(bid: _Bid) -> list[float]:
    return list(bid.rank.key)


def _holder(bid: _Bid) -> str | int:
    """The name without case, spacing and Unicode form. A bid with no name stands by itself."""
    return " ".join(unicodedata.normalize("NFKC", bid.rank.name).casefold().split()) or bid.number


def _table(title: str, bids: Sequence[_Bid]) -> Mapping[str, object]:
    figures = list(dict.fromkeys(name for bid in bids for name in bid.rank.figures))
    rows = [
        _Row(number, place, rank.name, [rank.figures.get(name, "") for name in figures])
        for place, (number, rank) in _placed(bids)
    ]
    return {"title": localise(Message("Ranking: {table}", table=title)), "figures": figures, "rows": rows}


def _placed(bids: Sequence[_Bid]) -> Iterator[tuple[int, _Bid]]:
    """Equal keys share a place: 1, 1, 3."""
    for _, equals in groupby(enumerate(bids, 1), key=lambda pair: _key(pair[1])):
        tied = list(equals)
        yield from ((tied[0][0], bid) for _, bid in tied)
