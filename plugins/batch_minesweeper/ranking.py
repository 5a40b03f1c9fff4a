"""`--report ranking`: each player's best win at each level, and the reason why each other game is not ranked."""

from batch import Message, Output, Rank, Ranking, Run, csv_table, localise
from batch_minesweeper import phrases
from batch_minesweeper.claims import is_implausible
from batch_minesweeper.figures import ranked_figures
from batch_minesweeper.puzzle import Details

# The ranking sites' least 3BV: an easier board is won by luck.
_LEAST_BBBV = {"beginner": 2, "intermediate": 30, "expert": 100}


def report(run: Run, output: Output) -> None:
    ranking, columns = Ranking(["minesweeper"]), {}
    for result in run.results:
        entry = rank_of(result.details) if result.kind == "minesweeper" and result.status != "solved" else None
        ranking.add(result, entry)
        if entry:
            columns[result.path] = [result.details[key] for key in ("level", "time", "bbbv")]
    ranked: list[list[object]] = [["level", "rank", "player", "time", "bbbv", "path"]]
    unranked = [["path", "reason", "code"]]
    for path, rank, place in ranking.settle(run.warn):
        if place:
            level, time, bbbv = columns[path]
            ranked.append([level, place, rank.name, time, bbbv, path])
        else:
            unranked.append([path, localise(rank.reason), rank.code])
    delimiter = run.options.get("csv_delimiter", ",")
    output.write("ranking.csv", csv_table(ranked, delimiter))
    output.write("unranked.csv", csv_table(unranked, delimiter))


def rank_of(details: Details) -> Rank | None:
    """A lost game gets a `Rank` too, since a player who has seen its board knows the mines in any other game on it."""
    if (level := details.get("level")) not in phrases.LEVELS:
        return None
    code, reason = _objection(details) or ("", "")
    return Rank(
        table=localise(phrases.LEVELS[level]),
        name=details.get("player") or "",
        key=[] if reason else [list(_LEAST_BBBV).index(level), details["time"]],
        figures={} if reason else ranked_figures(details),
        token=details["board_id"] or "",
        token_code="same-board",
        reason=localise(reason),
        code=code,
    )


def _objection(details: Details) -> tuple[str, Message] | None:
    """The code and the reason that keep a game out of any ranking, whatever the other games are."""
    level, mode, bbbv = details["level"], details["mode"], details["bbbv"]
    if details["outcome"] != "won":
        return "not-won", Message("not won")
    if level not in _LEAST_BBBV:
        return "not-standard", Message("not standard: the board is of no level")
    if mode != "standard":
        return "not-standard", Message("not standard: the mode is {mode}", mode=phrases.MODES[mode])
    if bbbv < (least := _LEAST_BBBV[level]):
        return "low-bbbv", Message("too low a 3BV: {bbbv}, where the level needs {least}", bbbv=bbbv, least=least)
    if details["time"] is None:
        return "no-time", Message("no time: the log does not say when its moves were made")
    if is_implausible(details):
        return "implausible", Message("implausible: faster than a person can play")
    return None
