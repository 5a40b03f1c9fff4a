import pytest
import yaml

from batch_documents import yaml_reader, yaml_writer
from batch_documents.yaml_data import Builder
from tests.helpers import codes, places

HEAD = "kind: crossword\n"
WORDS = "words: [sun, sea, nut, art]\n"


def test_a_word_is_what_was_typed(run):
    result = run("a.yaml", HEAD + "grid: '__#___#____#_____'\nwords: [no, 007, null, 10e03]\n")
    assert result.details["grid"] == ["NO#007#NULL#10E03"]


def test_the_schema_decides_what_is_a_number(run):
    result = run(
        "a.yaml", "Kind: MineSweeper\nrows: 09\ncols: 8\nmines: 1\nseed: -4\nno_guess: No\nmoves:\ntitle: 2024-13-45\n"
    )
    assert (result.status, result.details["rows"], result.title) == ("verified", 9, "2024-13-45")


@pytest.mark.parametrize(
    ("grid", "expected"),
    [
        ("grid:\n  - ___\n  - #__\n", ("row-as-comment", 4, 5)),
        ("grid:\n  - _ _ #\n  - _ _ _\n", ("row-as-comment", 3, 9)),
        ("grid:\n  - _ # _\n", ("row-as-comment", 3, 7)),
        ("grid: |\n  ___\n#__\n", ("row-as-comment", 4, 1)),
        ("grid: |\n  ___\n\n#__\n", ("row-as-comment", 5, 1)),
        ("grid: |\n    ___\n  #a_\n", ("row-as-comment", 4, 3)),
        ("grid:\n  #__\n  ___\n", ("row-as-comment", 3, 3)),
        ("grid: _ _ #\n", ("row-as-comment", 2, 11)),
        ("grid: [\n  ___,\n  #__,\n  ___]\n", ("row-as-comment", 4, 3)),
        ("grid:\n  ___\n  ___\n", ("folded-lines", 3, 3)),
        ("grid: >\n  ___\n  ___\n", ("folded-lines", 2, 7)),
        ('grid: "___\n  ___"\n', ("folded-lines", 2, 7)),
        ("grid:\n  - ___\n    ___\n", ("folded-lines", 3, 5)),
        ("grid: |\n  ___\n  _?_\n", ("bad-cell", 4, 4)),
        ("grid: |\n  ___ # top\n", ("bad-cell", 3, 6)),
        ("grid: ['___', '_?_']\n", ("bad-cell", 2, 17)),
    ],
)
def test_no_cell_is_lost_in_silence(run, grid, expected):
    assert places(run("a.yaml", HEAD + grid + WORDS)) == [expected]


def test_a_row_lost_at_the_end_of_the_file_is_noticed(run):
    assert codes(run("a.yaml", HEAD + WORDS + "grid: |\n  ___\n#__")) == ["row-as-comment"]


@pytest.mark.parametrize(
    "grid",
    [
        "grid:\n  - ___  # the top row\n  - _#_\n  - ___\n# and now the words\n",
        "grid:\n  - '___' #top\n  - '_#_'\n  - '___'\n",
        "grid: | # rows follow\n  ___\n  _#_\n  ___\n\n#words\n",
        "grid: |\n  # _ _ _\n  # _ # _\n  # _ _ _\n",
        'grid: "___\\n_#_\\n___"\n',
        "notes: &rows [___, _#_, ___]\ngrid: *rows\n",
    ],
)
def test_real_comments_and_every_safe_spelling_pass(run, grid):
    assert run("a.yaml", HEAD + grid + WORDS).status == "solved"


@pytest.mark.parametrize("words", ["words:\n  sun\n  sea\n", "words: [sun\n  sea]\n", "words:\n  - sun\n    sea\n"])
def test_a_folded_word_list_is_an_error(run, words):
    assert codes(run("a.yaml", HEAD + "grid: ______\n" + words)) == ["folded-lines"]


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        (HEAD + "grid: ___\ngrid: __\n", "duplicate-key", 3),
        (HEAD + "grid: ___\nGrid: __\n" + WORDS, "duplicate-key", 3),
        (HEAD + "grid: !!str ___\n", "yaml-tag", 2),
        (HEAD + "---\n" + HEAD, "syntax", 2),
        (HEAD + "grid: [___\n", "syntax", 2),
        (HEAD + "grid: \x07\n", "syntax", 2),
        ("kind: minesweeper\nboard:\n  - *..\n", "syntax", 3),
        ("kind: minesweeper\nboard:\n  - *a\n", "syntax", 3),
        ("# nothing\n", "empty-file", None),
        ("just a sentence\n", "wrong-type", 1),
        ("notes: " + "[" * 65 + "]" * 65, "too-large", 1),
        ("[" * 50_000, "too-large", 1),
        ("kind: minesweeper\nseed: " + "7" * 101, "too-large", 2),
    ],
)
def test_bad_yaml_is_reported_at_its_line(run, text, code, line):
    assert places(run("a.yaml", text))[0][:2] == (code, line)


@pytest.mark.parametrize("seed", ["[a, a, a, a]", "x" * 100_000])
def test_aliases_may_not_multiply_without_bound(run, seed):
    text = f"a0: &a0 {seed}\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 30))
    assert codes(run("a.yaml", text)) == ["too-large"]


@pytest.mark.parametrize(
    "text",
    [
        "a: &a {x: p, y: q}\nb: {<<: *a, y: r}\n",
        "a: &a {x: p, y: q}\nb: {y: r, <<: *a}\n",
        "a: &a {x: p}\nb: &b {x: q, y: q}\nc: {<<: [*a, *b]}\n",
        "a: &a {x: p}\nb: &b {<<: *a, y: q}\nc: {<<: *b}\n",
        "a: {<<: {x: p}}\n",
        "a: {'<<': p}\n",
    ],
)
def test_the_merge_key_works_as_in_pyyaml(text):
    assert Builder(text).document() == yaml.safe_load(text)


def test_a_key_in_another_case_overrides_a_merged_one():
    assert Builder("{<<: {row: a}, Row: b}").document() == {"Row": "b"}


def test_only_keys_and_values_can_be_merged(run):
    assert places(run("a.yaml", HEAD + "<<: [a]\n")) == [("syntax", 2, 1)]


def test_an_error_in_a_merged_value_points_at_where_it_was_typed(run):
    text = HEAD + "notes: &base\n  grid: _?_\n<<: *base\n" + WORDS
    assert places(run("a.yaml", text)) == [("bad-cell", 3, 10)]


@pytest.mark.parametrize("word", ["089", "1e3", "1E3", "0o7", "0x1F", "1_0", "+1.", ".5e1", "y", "N", "no", "null"])
def test_text_that_some_yaml_reads_as_another_type_is_quoted(word):
    assert yaml_writer.write({"words": [word]}) == f"words:\n  - '{word}'\n"


def test_a_line_break_of_yaml_1_1_alone_is_written_as_an_escape():
    assert yaml_writer.write({"title": "a\u2028b"}) == 'title: "a\\Lb"\n'


@pytest.mark.parametrize("words", ["[a, b, c, d, e]", "\n" + "  - a\n" * 4])
def test_a_long_list_is_refused_before_it_is_parsed(run, monkeypatch, words):
    monkeypatch.setattr(yaml_reader, "MAX_VALUES", 3)
    assert codes(run("a.yaml", f"{HEAD}words: {words}\n]")) == ["too-large"]


def test_an_error_in_a_huge_document_has_no_line_but_no_row_is_lost(run, monkeypatch):
    monkeypatch.setattr(yaml_reader, "MAX_PLACED", 3)
    assert places(run("a.yaml", HEAD + "grid: _?_\n" + WORDS)) == [("bad-cell", None, None)]
    assert places(run("a.yaml", HEAD + "grid:\n  - ___\n  - #__\n" + WORDS)) == [("row-as-comment", 4, 5)]


@pytest.mark.parametrize(
    ("clue", "found"),
    [
        ("Store #1 in town", ["text-as-comment"]),
        ("#1 hit", ["text-as-comment"]),
        ("'Store #1'", []),
        ("Star # mine", []),
    ],
)
def test_a_text_that_a_comment_cuts_short_is_pointed_out(run, clue, found):
    result = run("a.yaml", f"{HEAD}grid: ___\nwords: [sun]\nclues:\n  across:\n    1: {clue}\n")
    assert (result.status, codes(result)) == ("solved", found)


def test_a_text_with_quotes_of_its_own_is_told_how_to_be_quoted(run):
    (error,) = run("a.yaml", f'{HEAD}title: "Jaws" (1975)\n').diagnostics
    assert "quotes of the other sort" in error.help
