"""Writing a crossword as `.puz`, `.ipuz` or text."""

import ipuz
import puz
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from batch import Malformed
from batch_crossword.grid import Grid
from tests.crossword.formats.files import FORMATS, as_puz, read
from tests.helpers import FRAME_FILL, crossword

TEXTS = st.text('aZ é’Я<&>"\n;', min_size=1, max_size=12).map(str.strip).filter(bool)
SOLVED = crossword(solution=FRAME_FILL)


@st.composite
def documents(draw, letters, barred):
    """A document as a reader gives it, built here from its solution."""
    height, width = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    cells = {(r, c): draw(st.sampled_from([*letters, "#"])) for r in range(height) for c in range(width)}
    lit = {place for place, cell in cells.items() if cell != "#"}
    assume(lit)
    steps = {"across": (0, 1), "down": (1, 0)}
    joined = {(r, c, way) for r, c in lit for way, (dr, dc) in steps.items() if (r + dr, c + dc) in lit}
    bars = {join for join in sorted(joined) if barred and draw(st.integers(0, 3)) == 0}
    joined -= bars
    shown = {place for place in sorted(lit) if draw(st.integers(0, 4)) == 0}

    def run(r, c, way):
        return [(r, c), *(run(r + steps[way][0], c + steps[way][1], way) if (r, c, way) in joined else [])]

    runs = [(way, run(r, c, way)) for r, c, way in joined if (r - steps[way][0], c - steps[way][1], way) not in joined]
    lone = lit - {place for _, places in runs for place in places}
    runs = sorted(runs + [("across", [place]) for place in lone])
    starts = sorted({places[0] for _, places in runs})
    clues = {}
    for way, places in runs:
        if len(places) > 1 and draw(st.booleans()):
            clues.setdefault(way, {})[str(starts.index(places[0]) + 1)] = draw(TEXTS)
    pattern = {place: "_" if place in lit - shown else cell for place, cell in cells.items()}
    sides = {"right": "across", "below": "down"}
    bars = {side: [[r + 1, c + 1] for r, c, own in sorted(bars) if own == way] for side, way in sides.items()}
    document = {
        "kind": "crossword",
        "grid": ["".join(pattern[r, c] for c in range(width)) for r in range(height)],
        "givens": "show" if len(shown) * 3 > len(lit) else None,
        "bars": {side: places for side, places in bars.items() if places},
        "words": "\n".join("".join(map(cells.get, places)) for _, places in runs),
        "clues": clues,
        "solution": ["".join(cells[r, c] for c in range(width)) for r in range(height)],
        **draw(st.dictionaries(st.sampled_from(["title", "author", "copyright", "notes"]), TEXTS)),
    }
    return {key: value for key, value in document.items() if value}


def clued_slots(document):
    slots = enumerate(Grid.from_rows(document["grid"]).slots)
    return [index for index, slot in slots if str(slot.number) in document.get("clues", {}).get(slot.direction, {})]


FOR_PUZ = documents("AB0", barred=False)
FOR_IPUZ = documents(["A", "0", "Я", "कु"], barred=True)


@given(FOR_PUZ)
def test_a_puz_gives_back_the_same_document(document):
    assert read("a.puz", FORMATS["puz"].write(document)) == document


@given(FOR_IPUZ)
def test_an_ipuz_gives_back_the_same_document(document):
    assert read("a.ipuz", FORMATS["ipuz"].write(document)) == document


@given(FOR_PUZ)
def test_puzpy_finds_each_clue_at_its_word(document):
    numbering = puz.load(FORMATS["puz"].write(document)).clue_numbering()
    words = document["words"].split("\n")
    clued = [entry.solution for entry in numbering.across + numbering.down if entry.text]
    assert clued == [words[index] for index in clued_slots(document)]


@given(FOR_IPUZ)
def test_the_ipuz_package_opens_what_is_written(document):
    assert ipuz.read(FORMATS["ipuz"].write(document))["dimensions"]["height"] == len(document["grid"])


@pytest.mark.parametrize(
    ("format", "document", "says"),
    [
        ("puz", SOLVED | {"bars": {"right": [[1, 1]]}}, "bars"),
        ("puz", crossword(grid=["__"], solution=["ДА"]), "letters"),
        ("puz", crossword(grid=["_" * 256], solution=["A" * 256]), "255"),
        ("ipuz", crossword(solution=["SUN"]), "does not fit"),
        ("ipuz", crossword(solution=["SUN", "EAU", "ART"]), "does not fit"),
        ("ipuz", {"kind": "minesweeper"}, "minesweeper"),
        ("text", crossword(bars={"right": [[1, 1]]}), "bars"),
    ],
)
def test_what_would_be_another_puzzle_is_refused(format, document, says):
    with pytest.raises(Malformed, match=says):
        FORMATS[format].write(document)


@pytest.mark.parametrize(
    ("format", "document", "omitted"),
    [
        ("ipuz", SOLVED, []),
        ("ipuz", SOLVED | {"points": 2, "words": ["sun", "sea", "nut", "art", "spare"]}, ["points", "words"]),
        ("puz", crossword(grid="_", words="a", solution="A", clues={"across": {"1": "First"}}), ["clues"]),
        ("text", read("a.puz", as_puz(author="A. Setter")), ["author", "solution"]),
    ],
)
def test_what_is_left_out_is_named(format, document, omitted):
    assert FORMATS[format].omits(document) == omitted


def test_text_is_written_in_the_usual_signs():
    document = crossword(grid=["010"], words=["a", "b"], block="1", free="0")
    assert FORMATS["text"].write(document) == "1 3\n_#_\na\nb\n"


def test_the_words_of_a_key_may_share_a_line(run):
    document = crossword(words="sun, sea, nut, art")
    assert run("a.json", document).status == "solved"
    assert FORMATS["text"].write(document).endswith("\nsun\nsea\nnut\nart\n")
