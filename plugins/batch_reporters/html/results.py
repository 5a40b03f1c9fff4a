"""The data of a run's page."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Literal, NamedTuple

from batch import Message, Ranking, Result, Run, localise, printable
from batch_reporters.html.document import Block, Parts, reason, to_json
from batch_reporters.html.ranking import tables

Tone = Literal["good", "bad", "expected", "quiet"]

_FACTS_IN_NOTE = 3


class _Row(NamedTuple):
    """A line of the list. The search finds it by its `keywords` too."""

    path: str
    status: str
    tone: Tone
    note: str
    keywords: str


def blocks(run: Run) -> Iterator[Block]:
    parts, ranking = Parts(), Ranking()
    rows: list[_Row] = []
    numbers: dict[str, int] = {}
    for number, result in enumerate(run.results):
        rows.append(_row(result))
        numbers[result.path] = number
        ranking.add(result, result.picture.rank if result.picture else None)
        yield f"detail{number}", to_json(_detail(result, parts))
        yield from parts.new_blocks()
    title = localise(Message.counted("Results of {count:,} file", "Results of {count:,} files", len(rows)))
    summary = [(tone, localise(text)) for tone, text in _summary(Counter(row.tone for row in rows))]
    rankings = list(tables(ranking.settle(run.warn), numbers))
    yield "run", to_json({"title": title, "summary": summary, "results": rows, "rankings": rankings})


def _row(result: Result) -> _Row:
    facts = " · ".join(islice(result.picture.facts.values(), _FACTS_IN_NOTE)) if result.picture else ""
    about = [text for text in (reason(result), result.title, facts) if text] or [""]
    told = dict.fromkeys(text for each in result.diagnostics for text in (each.code, localise(each.message)))
    keywords = [*about[1:], *(text for text in told if text != about[0]), result.kind or ""]
    return _Row(printable(result.path), result.status, _tone(result), printable(about[0]), " ".join(keywords))


def _tone(result: Result) -> Tone:
    if not result.passed:
        return "bad"
    if result.status == "skipped":
        return "quiet"
    return "good" if result.status in ("solved", "verified") else "expected"


def _detail(result: Result, parts: Parts) -> Mapping[str, object]:
    picture = result.picture
    # A picture shows the solution better than its text does.
    texts = [result.report] if picture and picture.tiles else dict.fromkeys([result.report, result.text])
    detail = {
        "title": printable(result.title or ""),
        "expected": result.expected,
        "reason": reason(result),
        "text": "\n".join(texts).strip("\n"),
        "picture": parts.picture(picture and replace(picture, puzzle=None, rank=None)),
    }
    return {key: value for key, value in detail.items() if value}


def _summary(tones: Counter[Tone]) -> Iterator[tuple[Tone, Message]]:
    if tones["bad"]:
        yield "bad", Message.counted("{count:,} file failed", "{count:,} files failed", tones["bad"])
    if tones["good"] and not (tones["bad"] or tones["expected"]):
        yield "good", Message("All passed")
    elif tones["good"]:
        yield "good", Message.counted("{count:,} file passed", "{count:,} files passed", tones["good"])
    if count := tones["expected"]:
        yield "expected", Message.counted("{count:,} expected failure", "{count:,} expected failures", count)
