import pytest

from tests.helpers import FRAME, FRAME_WORDS, codes, crossword_text, places
from tests.mutations import mutations

ROWS = "___\n_#_\n___\n"
WORDS = "sun\nsea\nnut\nart\n"


@pytest.mark.parametrize(
    "text",
    [
        "3\n" + ROWS + WORDS,
        ROWS + WORDS,
        ROWS + "\n4\n" + WORDS,
        "s__\n_#_\n__t\n4\n" + WORDS,
        "___\ne#u\n___\n" + WORDS,
        "...\n.#.\n...\n" + WORDS,
        "3\n3\n" + ROWS + WORDS,
        ROWS + "sun;sea;nut;art\n",
        ROWS + "4\nsun;sea;nut;art\n",
        ROWS + "sun,sea,nut,art\n",
        "3\n" + ROWS + "Words:\n4\nsun, sea; nut, art,\n",
        "3x3\n" + ROWS + WORDS,
        "3,3\n" + ROWS + WORDS,
        "_,_,_\n_,#,_\n_,_,_\n" + WORDS,
        "3\n_; _; _;\n_; #; _;\n_; _; _;\n" + WORDS,
        ROWS + "\nСлова:\n" + WORDS,
        "3\n" + ROWS + "-----\nWords:\n4\n" + WORDS,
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
        (WORDS, [("bad-size", 1, 1)]),
        (ROWS + "sun, s?a, nut\n", [("bad-word", 4, 6)]),
        (ROWS + "sun,50\n", [("bad-word", 4, 1)]),
        (ROWS + "5\nsun, sea, nut, art\n", [("word-count", 4, 1)]),
        ("SUN\nE#U\nART\n", [("bad-size", 1, 1)]),
        ("__\n_#_\n___\n" + WORDS, [("row-length", 1, 1)]),
        ("___\n_*_\n___\n" + WORDS, [("bad-cell", 2, 2)]),
        ("___\n" * 300, [("too-large", 1, 1)]),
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


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        ("---\n-+-\n---\n", "--block"),
        ("3\n---\n-+-\n---\n", "--block"),
        ("000\n010\n000\n", "--block"),
        ("11111\n10001\n11111\n", "--block"),
        ("3\n0 0 0\n0 1 0\n0 0 0\n", "--block"),
        ("0 0 0\n0 # 0\n0 0 0\n", '--free "0"'),
        ("0,0,0\n0,1,0\n0,0,0\n", "--block"),
        ("5\n#####\n#   #\n# # #\n#   #\n#####\n", '--free " "'),
        ("#####\n#   #\n# # #\n#   #\n#####\n", '--free " "'),
        ("___\n_*_\n___\n", '--block "*"'),
        ("___\n_._\n___\n", '--block "."'),
        ("3\n1 _ 2\n_ # _\n13 _ _\n", "--free numbers"),
    ],
)
def test_without_the_flag_the_report_names_it(run, text, flag):
    assert flag in run("a.txt", text + WORDS).report


@pytest.mark.parametrize("top", ["Week 1\n", "# week 1\n"])
def test_a_title_may_stand_above_the_rows(run, top):
    assert run("a.txt", top + ROWS + WORDS).title == top.strip()


def test_a_first_line_as_wide_as_the_grid_is_a_row_with_a_warning(run):
    result = run("a.txt", "sun\n_#_\n___\n" + WORDS)
    assert (result.status, codes(result)) == ("solved", ["title"])


def test_rows_in_a_file_with_no_extension_are_recognised(run):
    assert run("grid", ROWS + WORDS).status == "solved"


@pytest.mark.parametrize("options", [{}, {"block": "1", "free": "0"}, {"free": " "}, {"free": "numbers"}])
def test_damage_gives_only_clean_results(run, rounds, options):
    for data in mutations(f"Week 1\n{ROWS}4\n{WORDS}".encode(), count=rounds(150), seed=1):
        assert run("a.txt", data, **options).status != "error", data


@pytest.mark.parametrize("size", ["", "3\n", "3 3\n"])
@pytest.mark.parametrize(
    ("rows", "options"),
    [
        ("---\n-+-\n---\n", {"block": "+", "free": "-"}),
        ("---\n-#-\n---\n", {"free": "-"}),
        ("000\n010\n000\n", {"block": "1", "free": "0"}),
        ("0,0,0\n0,1,0\n0,0,0\n", {"block": "1", "free": "0"}),
        ("_,_\n,#,\n_,_\n", {"free": ","}),
        ("1 1 1\n1 0 1\n1 1 1\n", {"block": "0", "free": "1"}),
        ("0\t0\t0\n0\t#\t0\n0\t0\t0\n", {"free": "0"}),
        ("###\n#*#\n###\n", {"block": "*", "free": "#"}),
        ("___\n_._\n___\n", {"block": "."}),
        ("...\n._.\n...\n", {"block": "_"}),
        ("OOO\nOXO\nOOO\n", {"block": "x", "free": "o"}),
        ("1 _ 2\n_ X _\n13 _ _\n", {"block": "X", "free": "numbers"}),
        ("***\n* *\n***\n", {"block": " ", "free": "*"}),
        ("   \n #\n   \n", {"free": " "}),
    ],
)
def test_a_course_may_have_its_own_signs(run, size, rows, options):
    result = run("a.txt", size + rows + WORDS, **options)
    assert (result.status, codes(result)) == ("solved", [])


def test_a_word_with_a_hyphen_is_no_row_of_hyphens(run):
    assert run("a.txt", "-----\nyo-yos\nx-ray\n", free="-").details["grid"] == ["YOYOS"]
