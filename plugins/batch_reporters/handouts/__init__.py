"""`print.html`: each puzzle on a sheet of its own, and then the keys. It has no script, and knows no puzzle."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from importlib.resources import files
from itertools import groupby
from pathlib import PurePosixPath
from string import Template

from batch import Item, Message, Output, Picture, Result, Run, localise, printable, reader_language
from batch_reporters.handouts.layout import key_width, lay_out
from batch_reporters.handouts.svg import drawing

_MOST_NAMED = 20
# The soft hyphen and the joiners cannot be seen, but belong to the spelling of a clue.
_SHAPING = "\u00ad\u200c\u200d"


def run(run: Run, output: Output) -> None:
    output.write("print.html", _page(run))


def _page(run: Run) -> Iterator[str]:
    students: Mapping[str, str] = run.options.get("students") or {}
    head, tail = _asset("print.html").split("$sheets")
    yield Template(head).substitute(
        language=reader_language(), title=_text(Message("Handouts")), style=_asset("print.css")
    )
    left_out, sheets = [], 0
    for result in run.results:
        if puzzle := _handout(result):
            sheets += 1
            yield _sheet(sheets, result, puzzle, _student(result, students))
        elif result.status != "skipped":
            left_out.append(result.path)
    if sheets:
        yield f'<section class="keys"><h2>{_text(Message("Keys"))}</h2>\n'
        for number, result in enumerate(filter(_handout, run.results), 1):
            yield _key(number, result, _student(result, students))
        yield "</section>\n"
    yield _advice(sheets, left_out)
    yield tail


def _handout(result: Result) -> Picture | None:
    """A puzzle that failed is not handed out, unless it is expected to have no solution."""
    puzzle = result.picture.puzzle if result.picture and result.passed else None
    return puzzle if puzzle and puzzle.tiles and result.status in ("solved", "unsolvable") else None


def _student(result: Result, students: Mapping[str, str]) -> str | None:
    return students.get(result.path.partition("/")[0])


def _sheet(number: int, result: Result, puzzle: Picture, student: str | None) -> str:
    title = result.title or PurePosixPath(result.path).stem
    source = " · ".join([localise(_source(number, result, student)), *puzzle.facts.values()])
    layout = lay_out(puzzle, title, source)
    blank = f'<p class="name">{_text(Message("Name"))}<span></span></p>'
    name = f'<p class="student">{_text(student)}</p>' if student else blank
    lists = "".join(_lists(puzzle.items))
    style = f"--grid:{layout.grid_width:.1f}mm;--columns:{layout.columns};--type:{layout.type_size}pt"
    return (
        f'<section class="sheet" style="{style}">'
        f"<header><h2>{_text(title)}</h2>{name}"
        f'<p class="source">{_text(source)}</p></header>'
        f'{drawing(puzzle)}<div class="lists{" short" * layout.is_short}">{lists}</div></section>\n'
    )


def _lists(items: Iterable[Item]) -> Iterator[str]:
    for heading, members in groupby(items, key=lambda item: item.heading):
        yield f"<div><h3>{_text(heading)}</h3><ul>"
        for item in members:
            label = item.label and f"<b>{_text(item.label)}</b>"
            yield f"<li>{label}<span>{_text(item.text)}</span></li>"
        yield "</ul></div>"


def _key(number: int, result: Result, student: str | None) -> str:
    assert result.picture
    caption = (f"<b>{_text(student)}</b>" if student else "") + _text(_source(number, result, student))
    is_solved = result.status == "solved"
    answer = drawing(result.picture) if is_solved else f"<p>{_text(Message('There is no solution.'))}</p>"
    width = key_width(result.picture)
    return f'<figure style="width:{width:.1f}mm"><figcaption>{caption}</figcaption>{answer}</figure>\n'


def _source(number: int, result: Result, student: str | None) -> Message:
    """What ties a sheet to its key. A student's folder would only repeat their name."""
    path = result.path.partition("/")[2] if student else result.path
    return Message("Sheet {number}: {path}", number=number, path=path)


def _advice(sheets: int, left_out: Sequence[str]) -> str:
    """What is shown on the screen, and not on paper."""
    ready = Message.counted(
        "{count:,} sheet, and then the keys. Print it from the browser, on A4 or Letter.",
        "{count:,} sheets, and then the keys. Print them from the browser, on A4 or Letter.",
        sheets,
    )
    lines = [ready if sheets else Message("There is nothing to print.")]
    if left_out:
        paths = ", ".join([*left_out[:_MOST_NAMED], *["…"] * (len(left_out) > _MOST_NAMED)])
        lines.append(Message("Left out, since they failed or are not solved on paper: {paths}", paths=paths))
    paragraphs = "".join(f"<p>{_text(line)}</p>" for line in lines)
    return f'<div class="advice"><h1>{_text(Message("Handouts"))}</h1>{paragraphs}</div>\n'


def _text(text: str) -> str:
    line = " ".join(localise(text).split())
    return escape("".join(char if char in _SHAPING else printable(char) for char in line))


def _asset(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
