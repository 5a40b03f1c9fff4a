import pytest

from batch_crossword import dictionary
from tests.helpers import FRAME, codes, crossword, posix_only, write


def one_slot(word, length=None, **keys):
    return crossword(grid="_" * (length or len(word)), words=[word], **keys)


@pytest.mark.parametrize(
    ("typed", "filled"),
    [
        ("x-ray", "XRAY"),
        ("o’clock", "OCLOCK"),
        ("New York", "NEWYORK"),
        ("Maße", "MAßE"),
        ("MAẞE", "MAßE"),
        ("οδός", "ΟΔΌΣ"),
    ],
)
def test_a_word_is_its_letters_in_upper_case(run, typed, filled):
    assert run("a.json", one_slot(typed, len(filled))).details["grid"] == [filled]


@pytest.mark.parametrize("typed", ["c++", "a_b", "a, b", "a\nb", "-", ""])
def test_any_other_character_is_an_error(run, typed):
    assert codes(run("a.json", one_slot(typed, 3))) == ["bad-word"]


def test_a_word_in_two_scripts_gets_a_warning(run):
    result = run("a.json", one_slot("кoт"))
    assert (result.status, codes(result)) == ("solved", ["mixed-scripts"])


def test_words_on_one_line_get_a_warning_when_they_fit_no_slot(run):
    assert "spaced-word" in codes(run("a.json", crossword(words=["sun sea nut art"])))


@pytest.mark.parametrize(
    ("keys", "options", "status"),
    [({}, {}, "unsolvable"), ({"fold": {"ё": "е"}}, {}, "solved"), ({}, {"fold": "Ё=Е"}, "solved")],
)
def test_yo_is_ye_only_when_asked(run, keys, options, status):
    assert run("a.json", crossword(grid="е_", words=["ёж"], **keys), **options).status == status


@pytest.mark.parametrize("fold", [{"ab": "c"}, {"a": "#"}, {"a": "b", "b": "c"}])
def test_a_fold_is_from_one_letter_to_its_last(run, fold):
    assert codes(run("a.json", crossword(fold=fold))) == ["bad-value"]


@pytest.mark.parametrize(
    ("grid", "code", "line"),
    [
        (["__", "___", "___"], "row-length", 4),
        (["___", ""], "empty-row", 5),
        (["___", "_._"], "ambiguous-grid", 5),
        (["__ _"], "bad-cell", 4),
        (["##"], "no-slots", 3),
        ([], "no-slots", 3),
        (["_" * 257], "too-large", 4),
        (["_"] * 257, "too-large", 260),
    ],
)
def test_a_bad_grid_is_reported_at_the_odd_row(run, grid, code, line):
    assert [(each.code, each.line) for each in run("a.json", crossword(grid=grid)).diagnostics] == [(code, line)]


def with_dictionary(name):
    return {"kind": "crossword", "grid": FRAME, "dictionary": name}


def test_unusable_lines_of_a_dictionary_get_one_warning_every_time(run, tmp_path):
    write(tmp_path, {"lists/w.dict": "sun;5\r\nSEA\n\nc++\nnut;x\nnut;-1\nart;2,5;note\n"})
    for name in ("lists/w.dict", "lists\\w.dict"):
        result = run("a.json", with_dictionary(name))
        assert (result.status, codes(result)) == ("solved", ["dictionary-lines"])
        assert "2 unusable lines" in result.report


def test_a_shared_dictionary_is_parsed_once(run, tmp_path):
    write(tmp_path, {"w.dict": "sun\nsea\nnut\nart\nonce\n"})
    before = dictionary._parse.cache_info().misses
    assert {run(f"{n}.json", with_dictionary("w.dict")).status for n in range(3)} == {"solved"}
    assert dictionary._parse.cache_info().misses == before + 1


def test_a_word_counts_once_however_often_a_dictionary_has_it(run, tmp_path):
    write(tmp_path, {"w.dict": "ab\nAB\n"})
    assert run("a.json", crossword(grid="__#__", words=["ab"], dictionary="w.dict")).status == "unsolvable"


def test_the_dictionary_flag_serves_only_puzzles_with_no_words(run, tmp_path):
    write(tmp_path, {"far/w.dict": "sun\n"})
    options = {"dictionary": tmp_path / "far/w.dict"}
    assert run("in/a.txt", "1 3\n___\n", **options).details["grid"] == ["SUN"]
    assert run("in/b.txt", "1 3\n___\nmoon\n", **options).status == "unsolvable"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("gone.dict", "unreadable"),
        ("a\0b", "unreadable"),
        ("../w.dict", "outside-folder"),
        pytest.param("link.dict", "outside-folder", marks=posix_only),
        ("empty.dict", "no-words"),
        ("binary.dict", "not-text"),
    ],
)
def test_a_dictionary_that_cannot_serve_is_reported_at_its_key(run, tmp_path, name, code):
    write(tmp_path, {"w.dict": "sun\n", "in/empty.dict": "", "in/binary.dict": b"\0"})
    if name == "link.dict":
        (tmp_path / "in/link.dict").symlink_to("../w.dict")
    (diagnostic,) = run("in/a.json", with_dictionary(name)).diagnostics
    assert (diagnostic.code, diagnostic.line) == (code, 8)


def test_a_letter_may_fold_to_several(run):
    assert run("a.json", one_slot("Tür", 4, fold={"ü": "ue"})).details["grid"] == ["TUER"]


def test_a_given_letter_may_not_fold_to_several(run):
    assert codes(run("a.json", crossword(grid="_ü_", fold={"ü": "ue"}))) == ["bad-cell"]


@pytest.mark.parametrize(("given", "status"), [("कु_", "solved"), ("कु _", "solved"), ("क_", "unsolvable")])
def test_a_letter_with_its_marks_is_one_cell(run, given, status):
    assert run("a.json", crossword(grid=given, words=["कुल"])).status == status


def test_a_private_character_cannot_pass_for_a_letter_with_marks(run):
    assert codes(run("a.json", crossword(grid="__", words=["कुल", "\U000f0000ल"]))) == ["bad-word"]


@pytest.mark.parametrize(("fold", "expected"), [({}, ["stress-mark"]), ({"о́": "о"}, [])])
def test_a_stress_mark_gets_a_warning_unless_it_is_folded(run, fold, expected):
    assert codes(run("a.json", one_slot("мо́ре", 4, fold=fold))) == expected


def test_a_clue_for_no_slot_gets_a_warning(run):
    document = crossword(solution="SUN\nE#U\nART", clues={"across": {"1": "Star", "2": "Seed"}})
    assert codes(run("a.json", document)) == ["stray-clue"]


def test_a_document_may_name_its_own_signs(run):
    assert run("a.json", crossword(grid=["---", "-+-", "---"], block="+", free="-")).status == "solved"


@pytest.mark.parametrize("signs", [{"block": "**"}, {"block": "x", "free": "X"}])
def test_a_sign_is_one_character_for_one_sort_of_cell(run, signs):
    assert codes(run("a.json", crossword(**signs))) == ["bad-value"]


def test_a_letter_with_marks_is_the_same_in_a_dictionary(run, tmp_path):
    write(tmp_path, {"w.dict": "दिल\nकुल\n"})
    document = {"kind": "crossword", "grid": "कु_", "dictionary": "w.dict"}
    assert run("a.json", document).details["grid"] == ["कुल"]
