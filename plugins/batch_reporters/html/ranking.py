"""A run's rankings, as the page's tables."""

from collections.abc import Iterator, Mapping, Sequence

from batch import Message, Standing, localise, printable


def tables(standings: Sequence[Standing], numbers: Mapping[str, int]) -> Iterator[Mapping[str, object]]:
    """Each ranking, and then the results that have no place. A row has its result's number, place, name and figures."""
    ranked = [each for each in standings if each.place]
    for table in dict.fromkeys(each.rank.table for each in ranked):
        places = [each for each in ranked if each.rank.table == table]
        figures = list(dict.fromkeys(name for each in places for name in each.rank.figures))
        rows = [
            (numbers[path], place, rank.name, [rank.figures.get(name, "") for name in figures])
            for path, rank, place in places
        ]
        yield {"title": localise(Message("Ranking: {table}", table=table)), "figures": figures, "rows": rows}
    others = standings[len(ranked) :]
    # Where nothing is ranked, the table is shown only if results lost their places by sharing a puzzle.
    if others and (ranked or any(each.rank.code == each.rank.token_code for each in others)):
        rows = [(numbers[path], None, rank.name, [printable(localise(rank.reason))]) for path, rank, _ in others]
        yield {"title": localise(Message("Not ranked")), "figures": [localise(Message("Why"))], "rows": rows}
