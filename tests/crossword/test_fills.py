"""A fill among all else that a program prints."""

from itertools import permutations
from random import Random

import pytest

from tests.helpers import FRAME, FRAME_FILL, FRAME_WORDS, codes, crossword, crossword_text, places
from tests.hooks import verdict_on

RING = crossword(words=[*FRAME_WORDS, "no", "arm"])
COMB = crossword(grid=["#____", "#_#_#", "#####", "__#__"], words=["moon", "ma", "ox", "be", "no"])
SQUARE = crossword(grid=["___"] * 3, words=["cat", "ore", "wed", "cow", "are", "ted", "sun"])
STRIP = crossword(grid=["___"], words=["sun", "moon"])
FILLS = [
    (RING, ["SUN", "E#U", "ART"]),
    (COMB, ["#MOON", "#A#X#", "#####", "BE#NO"]),
    (SQUARE, ["CAT", "ORE", "WED"]),
    (crossword(grid=["___", "_#_"], words=["кот", "ка", "то"]), ["КОТ", "А#О"]),
]
WRONG = "SUN\nE#U\nARM\n"
TRACEBACK = 'Traceback (most recent call last):\n  File "a.py", line 9\n    input("impossible")\nEOFError: EOF\n'


def boxed(rows):
    rule = "+---" * len(rows[0]) + "+\n"
    return rule + "".join("| " + " | ".join(row) + " |\n" + rule for row in rows)


def each_row(draw):
    return lambda rows: "".join(f"{draw(number, row)}\n" for number, row in enumerate(rows))


STYLES = {
    "packed": each_row(lambda n, row: row),
    "small": each_row(lambda n, row: row.lower()),
    "spaced": each_row(lambda n, row: " ".join(row) + " "),
    "double-spaced": each_row(lambda n, row: row + "\n"),
    "tabs": each_row(lambda n, row: "\t".join(row)),
    "bars": each_row(lambda n, row: "|".join(row)),
    "commas": each_row(lambda n, row: ";".join(row)),
    "brackets": each_row(lambda n, row: "".join(f"[{cell}]" for cell in row)),
    "lists": each_row(lambda n, row: list(row)),
    "lists with line ends": each_row(lambda n, row: list(row + "\n")),
    "numbered": lambda rows: "  1 2 3\n" + each_row(lambda n, row: f"{n + 1} {' '.join(row)} | {n + 1}")(rows),
    "lettered": each_row(lambda n, row: f"{'ABCD'[n]} {' '.join(row)}" if row.strip("#") else ""),
    "boxed": boxed,
    "framed": lambda rows: "╔═══╗\n" + each_row(lambda n, row: f"║{row}║")(rows) + "╚═══╝\n",
    "one list": lambda rows: f"{[list(row) for row in rows]}\n",
    "list of rows": lambda rows: f"Result: {rows}\n",
}
BLOCKS = ["#", " ", ".", "*", "■", "█", "0", "-"]


def status(puzzle, text, **more):
    return verdict_on(puzzle, text, **more).status


def spoilt(rows):
    return [*rows[:-1], rows[-1][:-1] + "Z"]


@pytest.mark.parametrize("style", STYLES)
def test_a_fill_is_correct_in_any_layout_with_any_sign_for_blocks(style):
    texts = [(puzzle, STYLES[style](rows).replace("#", block)) for puzzle, rows in FILLS for block in BLOCKS]
    assert [text for puzzle, text in texts if status(puzzle, text) != "correct"] == []


@pytest.mark.parametrize("style", STYLES)
def test_a_wrong_word_is_pointed_at_in_any_layout(style):
    text = "Enter the size: " * (style not in ("boxed", "framed")) + STYLES[style](["SUN", "E#U", "BRT"]) + "Done\n"
    error = verdict_on(RING, text).diagnostics[0]
    marked = text.split("\n")[error.line - 1][error.column - 1 :][: error.length].upper()
    assert marked[0] + marked[-1] == "BT"


@pytest.mark.parametrize("style", STYLES)
def test_the_last_of_several_fills_is_the_answer(style):
    for puzzle, rows in FILLS:
        right, wrong = STYLES[style](rows), STYLES[style](spoilt(rows))
        assert status(puzzle, f"Try 1\n{wrong}Try 2\n{right}") == "correct"
        assert status(puzzle, f"Try 1\n{right}Try 2\n{wrong}") == "wrong"


BEFORE = ["Введите размер: Введите строки: ", "Enter the words ", "Enter the words", "> > ", "Solution #1: ", "Fin\n"]
BEFORE += ["Step 1\nS__\nE#_\nA__\nStep 2\n", "No solution with this word\n", "impossible\n", "=" * 5000 + "\n"]
AFTER = ["End\n", "End\nBye\n", "Time: 0.002 s\n", "Для продолжения нажмите любую клавишу . . .", TRACEBACK]
AFTER += ["Других решений нет\n", "Unused words:\nno\n", "___\n_#_\n___\n", "1. Solve\n2. Exit\n> " * 15_000]


@pytest.mark.parametrize("before", BEFORE, ids=lambda text: text[:30])
def test_what_comes_before_a_fill_is_passed_over(before):
    assert {status(puzzle, before + STYLES["packed"](rows)) for puzzle, rows in FILLS} == {"correct"}


@pytest.mark.parametrize("after", AFTER, ids=lambda text: text[:30])
def test_what_comes_after_a_fill_is_passed_over(after):
    assert {status(puzzle, STYLES["packed"](rows) + after) for puzzle, rows in FILLS[:2]} == {"correct"}


@pytest.mark.parametrize(
    "text",
    [
        "SUN\nE#U\nARTPress Enter",
        "Size: SUN\nE#U\nART done in 3 ms",
        "Row 1: SUN\nRow 2: E#U\nRow 3: ART",
        "SUN  <- top\nE#U  <- middle\nART  <- bottom",
        "___   SUN\n_#_   E#U\n___   ART",
        "#####\n#SUN#\n#E#U#\n#ART#\n#####",
        " S  U  N\n E ### U\n A  R  T",
        "S UN\nE#U\nAR T\nEnd",
        "SUNE#UART",
    ],
)
def test_a_fill_is_found_beside_other_text_on_its_lines(text):
    assert status(RING, text) == "correct"


@pytest.mark.parametrize(
    "text",
    [
        "Fin\nCAT\nORE\nWED\nEnd\nBye\n",
        "CAT\nORE\nWED\ncat\nore\nwed\ncow\nare\nted\nsun\n",
        "cat\nore\nwed\ncow\nare\nted\nsun\nCAT\nORE\nWED\n",
        "C A T\nO R E\nW E D\nWords used:\ncat\ncow\nore\nare\nwed\nted\n",
        "CAT\nORE\nWED\ncat at 0 0 across\ncow at 0 0 down\nore at 1 0 across\n",
        "cat\nore\nwed\n\ncow\nare\nted\n",
    ],
)
def test_words_are_not_taken_for_the_rows_of_a_grid_with_no_blocks(text):
    assert status(SQUARE, text) == "correct"


@pytest.mark.parametrize("text", ["Word: sun\n", "sun\nEnd\n", "1 3\n___\nsun\nmoon\nsun\n", "___\nsun\nTime 0\n"])
def test_a_grid_of_one_row_is_found_too(text):
    assert status(STRIP, text) == "correct"


ECHOES = [
    lambda rows, words: crossword_text(rows, words),
    lambda rows, words: "Read:\n" + crossword_text(rows, words).replace("\n", "\n\n"),
    lambda rows, words: crossword_text(rows, sorted(words, reverse=True)),
    lambda rows, words: f"Grid: {rows}\nWords: {words}\n",
    lambda rows, words: "".join(f"Word {number}: {word}\n" for number, word in enumerate(words)),
]


@pytest.mark.parametrize("echo", ECHOES)
@pytest.mark.parametrize("puzzle", [RING, COMB, SQUARE, STRIP, crossword(grid="___", words=["moon", "sun"])])
def test_an_echo_of_the_puzzle_is_neither_a_fill_nor_a_claim(puzzle, echo):
    assert (
        status(puzzle, echo(list(puzzle["grid"]) if puzzle["grid"] != "___" else ["___"], puzzle["words"])) == "wrong"
    )


@pytest.mark.parametrize("count", ["", "1\n"])
def test_an_echo_earns_nothing_even_where_the_words_are_the_rows(count):
    assert status(crossword(grid="___", words=["sun"]), f"Read:\n1 3\n___\n{count}sun\n") == "wrong"


@pytest.mark.parametrize("text", ["Fill:\n___\nsun\n", "1 3\nsun\n", "1 3\nFill\nsun\n"])
def test_words_that_are_the_rows_are_a_fill_outside_an_echo(text):
    assert status(crossword(grid="___", words=["sun"]), text) == "correct"


@pytest.mark.parametrize("between", ["", "\n"])
def test_printing_every_arrangement_earns_nothing(between):
    rings = ("\n".join([a, f"{b[1]}#{c[1]}", d, between]) for a, b, c, d in permutations(FRAME_WORDS))
    squares = ("\n".join([*rows, between]) for rows in permutations(SQUARE["words"], 3))
    assert status(RING, "".join(rings)) == status(SQUARE, "".join(squares)) == "wrong"


@pytest.mark.parametrize(
    "text",
    [
        "SUN\n_#_\n___\nНевозможно\n",
        "No solution. The best attempt:\nSUN\nE#_\nA__\n",
        WRONG + "impossible\n",
        FRAME_FILL + "Решения нет\n",
        crossword_text(FRAME, RING["words"]) + "NO\n",
        "Введите имя файла: NO\n" + TRACEBACK,
        "NO\n",
    ],
)
def test_a_claim_counts_unless_a_complete_fill_follows(text):
    assert status(RING, text) == "correct-if-unsolvable"


@pytest.mark.parametrize("text", ["impossible\n" + WRONG, "impossible\nZZZ\nZ#Z\nZZZ\n", "sea\nno\n", "no\nsea\n"])
def test_a_claim_before_a_fill_or_among_the_words_does_not_count(text):
    assert status(RING, text) == "wrong"


def test_rows_with_blank_blocks_and_no_right_word_are_told_of_their_words():
    assert set(codes(verdict_on(RING, "Result:\nZZZ\nZ Z\nZZZ\n"))) == {"not-a-word"}


def test_the_teachers_line_is_a_claim():
    assert status(RING, "___\n_#_\n___\n-1\n", impossible=["-1"]) == "correct-if-unsolvable"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Size: SUN\nE#_\nART\nDone in 2 ms\n", [("wrong-cell", 2, 3)]),
        ("SUN\n_#_\n___\n\nSUN\nE#U\nAR_\n\n___\n_#_\n___\n", [("wrong-cell", 7, 3)]),
        (boxed(["SUN", "EXU", "ART"]), [("wrong-cell", 4, 7)]),
        ("1 S U N\n2 E # U\n3 A . T\n", [("wrong-cell", 3, 5)]),
        ("The result:\nSUN\nE U #\nART\n", [("wrong-cell", 3, 3), ("wrong-cell", 3, 5)]),
        ("The result:\nSUN\n EU\nART\n", [("wrong-shape", 3, 2)]),
        ("The result:\nSUNS\nE#U\nART\n", [("wrong-shape", 2, 1)]),
        ("The result:\nS U N\nE # U\nA R T S\n", [("wrong-shape", 4, 1)]),
        ("The result:\nS U N\nX E # U\nA R T\n", [("wrong-shape", 3, 1)]),
        ("The result:\nSUN\nE#U#\nART\n", [("wrong-shape", 3, 1)]),
        ("The result:\nS*UN\nE#U\nART\n", [("wrong-shape", 2, 1)]),
        ("The result:\nSUN\nE#U\n", [("wrong-shape", None, None)]),
    ],
)
def test_an_incomplete_fill_is_pointed_at_among_other_lines(text, expected):
    assert places(verdict_on(RING, text)) == expected


@pytest.mark.parametrize("text", ["Ошибка: невозможно открыть файл\n", "Could not place sun\n"])
def test_an_answer_with_no_rows_is_told_so(text):
    assert verdict_on(STRIP, text).diagnostics[0].message == "the answer holds no filled grid"


@pytest.mark.parametrize("text", ["SUN\nEXU\nART\n", "Size: s u n\ne x u\na r t\nEnd", FRAME_FILL + "End"])
def test_the_courses_own_sign_for_blocks_may_be_a_letter(text):
    assert status(crossword(grid=["___", "_X_", "___"]), text, block="X") == "correct"


def test_digits_are_letters_where_the_words_have_them():
    puzzle = crossword(words=["123", "145", "367", "587"])
    assert status(puzzle, "Size: 3\n1 123\n2 4#6\n3 587\n") == "correct"


def test_a_letter_with_marks_is_one_cell_among_prompts():
    puzzle = crossword(grid=["___"], words=["ко\u0301т"])
    assert verdict_on(puzzle, "Ответ: к о\u0301 т\nКонец").details["grid"] == ["КО\u0301Т"]


def test_a_wrong_fill_with_marks_is_pointed_at_by_its_line():
    assert places(verdict_on(RING, "Size: SUN\nE#U\n  A\u0331RT\nEnd"))[0] == ("not-a-word", 3, 1)


def test_no_junk_is_correct_or_breaks_the_judge(rounds):
    random = Random(1)
    pieces = [*"SUNEART#_ |:1\n\n\n", "sun", "E#U", "\u0301", "ß", "[", "'"]
    for _ in range(rounds(500)):
        text = "".join(random.choices(pieces, k=random.randint(1, 30)))
        assert all(codes(verdict_on(puzzle, text)) for puzzle in (RING, COMB, SQUARE))
