"""The figures that stand beside the picture of a game, and its bid for a place in a ranking."""

from collections.abc import Mapping
from typing import Any

from batch import Message, Outcome, Rank, localise
from batch_minesweeper.ranking import objection

_OUTCOMES = {"won": Message("won"), "lost": Message("lost"), "unfinished": Message("unfinished")}
_LEVELS = {
    "beginner": Message("Beginner"),
    "intermediate": Message("Intermediate"),
    "expert": Message("Expert"),
    "custom": Message("Custom"),
}
_TIME, _PACE = Message("Time"), Message("3BV/s")


def facts_of(details: Mapping[str, Any]) -> dict[str, str]:
    """The figures that are known, in the reader's language."""
    get = details.get
    facts = {
        Message("Player"): get("player"),
        Message("Outcome"): _OUTCOMES.get(get("outcome", "")),
        _TIME: _seconds(get("time")),
        Message("Level"): _LEVELS.get(get("level", "")),
        Message("Board"): get("rows") and f"{get('rows')} × {get('cols')}",
        Message("Mines"): get("mines"),
        "3BV": get("bbbv") if get("solved_bbbv") == get("bbbv") else f"{get('solved_bbbv')} / {get('bbbv')}",
        _PACE: get("bbbv_per_second"),
        "ZiNi": get("zini"),
        "IOE": get("ioe"),
        "STNB": get("stnb"),
        Message("Openings"): get("openings"),
        Message("Islands"): get("islands"),
        Message("Guesses"): len(details["guesses"]) if "guesses" in details else None,
        Message("Left clicks"): get("left_clicks"),
        Message("Right clicks"): get("right_clicks"),
        Message("Double clicks"): get("double_clicks"),
        Message("Mouse path"): get("mouse_path"),
        Message("Style"): Message("no flags") if get("no_flags") and get("outcome") == "won" else None,
        Message("Mode"): None if get("mode") == "standard" else get("mode"),
        Message("Program"): get("program"),
    }
    return _shown(facts)


def rank_of(outcome: Outcome) -> Rank | None:
    """A game that failed bids too: it has no place, but no later game on its board has one either."""
    details = outcome.details
    if details.get("level") not in _LEVELS:
        return None
    against = objection(details)
    reason = Message("the game did not pass the check") if outcome.status != "verified" else against and against.reason
    return Rank(
        table=localise(_LEVELS[details["level"]]),
        name=details.get("player") or "",
        key=[] if reason else [list(_LEVELS).index(details["level"]), details["time"]],
        figures=_shown({_TIME: _seconds(details["time"]), "3BV": details["bbbv"], _PACE: details["bbbv_per_second"]}),
        token=details["board_id"] or "",
        reason=localise(reason or ""),
    )


def _seconds(time: float | None) -> Message | None:
    """With every digit that `results.json` has."""
    return None if time is None else Message("{seconds} s", seconds=f"{time:.6f}".rstrip("0").rstrip("."))


def _shown(facts: Mapping[str, object]) -> dict[str, str]:
    known = {name: f"{value:.2f}" if isinstance(value, float) else value for name, value in facts.items()}
    return {localise(name): localise(str(value)) for name, value in known.items() if value not in (None, "")}
