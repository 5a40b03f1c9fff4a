import pytest

from tests.helpers import FRAME, FRAME_WORDS, codes, crossword_text, places

ROWS = "___\n_#_\n___\n"
WORDS = "sun\nsea\nnut\nart\n"


@pytest.mark.parametrize(
    "text",
    [
        "3\n" + ROWS + WORDS,
        "3x3\n" + ROWS + WORDS,
        "3\n_ _ _\n_ # _\n_ _ _\n" + WORDS,
        "3\n...\n.#.\n...\n" + WORDS,
        "3\n" + ROWS + "4\n" + WORDS,
        "3\n___\n_#_\na r t\n" + WORDS,
    ],
)
def test_each_way_to_write_a_puzzle_is_read_without_a_word(run, text):
    result = run("a.txt", text)
    assert (result.status, codes(result)) == ("solved", [])


def test_a_title_is_kept_with_a_warning(run):
    result = run("a.txt", "Week 1\n3\n" + ROWS + WORDS)
    assert (result.status, result.title, codes(result)) == ("solved", "Week 1", ["title"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ROWS + "4\n" + WORDS, [("bad-size", 1, 1)]),
        ("0\n" + WORDS, [("bad-size", 1, 1)]),
        ("257\n___\n", [("too-large", 1, 1)]),
        ("9" * 5000 + "\n___\n", [("too-large", 1, 1)]),
        ("3\n___\n_#\n___\nsun\nb?d\n", [("row-length", 3, 1), ("bad-word", 6, 1)]),
        ("3\n____\n_##_\n____\n" + WORDS, [("row-length", 2, 1)]),
        ("3\n___\n_#_\n" + WORDS, [("row-missing", 4, 1)]),
        ("3\n___\nmoon\nstar\n" + WORDS, [("row-missing", 3, 1)]),
        ("3\n" + ROWS + "#__\n" + WORDS, [("row-too-many", 5, 1)]),
        ("3\n" + ROWS + "5\n" + WORDS, [("word-count", 5, 1)]),
        ("3\n" + ROWS, [("no-words", None, None)]),
    ],
)
def test_each_mistake_gets_one_error_at_its_line(run, text, expected):
    assert places(run("a.txt", text)) == expected


def test_a_number_among_numbers_is_a_word(run):
    assert run("a.txt", crossword_text(["_#__"], ["1", "22"])).details["grid"] == ["1#22"]


def test_a_count_is_no_word(run):
    assert codes(run("a.txt", crossword_text(["_#___"], ["1", "sun"])))[0] == "too-few-words"


def test_the_size_gives_rows_before_columns(run):
    assert run("a.txt", crossword_text([row + "#" for row in FRAME], FRAME_WORDS)).status == "solved"
