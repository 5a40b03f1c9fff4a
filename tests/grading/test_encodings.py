"""No mark rests on the guessed encoding of a puzzle."""

import pytest

from tests.driver.test_text import FILL, JSON, TEXT, YAML
from tests.helpers import FRAME, crossword_text

DOCUMENTS = {"a.txt": TEXT, "a.yaml": YAML, "a.json": JSON}
FILLS = {"a": "КОТ\nИ#И\nТУР\n", "b": "ЧАШКА\n#####\nРУЧКА\n"}
PUZZLES = {
    "a": crossword_text(FRAME, ["кот", "кит", "тир", "тур"]),
    "b": crossword_text(["_____", "#####", "_____"], ["чашка", "ручка"]),
}


def graded(cli, encoding, answers, *flags):
    cli.write({f"puzzles/{name}.txt": text.encode(encoding) for name, text in PUZZLES.items()})
    cli.write({f"class/{student}/{name}.txt": own[name] for student, own in answers.items() for name in own})
    return cli("grade", "puzzles", "class", *flags)


@pytest.mark.parametrize("encoding", ["windows-1251", "cp866", "koi8-r"])
def test_a_right_fill_gets_no_zero_and_a_false_claim_no_mark(cli, encoding):
    answers = {"right": FILLS, "claims": dict.fromkeys(FILLS, "impossible")}
    graded(cli, encoding, answers)
    assert set(cli.verdicts()["right"].split()) <= {"correct", "fault"}
    assert set(cli.verdicts()["claims"].split()) <= {"wrong", "fault"}
    graded(cli, encoding, answers, "--encoding", encoding)
    assert cli.verdicts() == {"right": "correct correct", "claims": "wrong wrong"}


def test_answers_are_held_until_one_solution_confirms_the_guess(cli):
    done = graded(cli, "windows-1251", {"claims": dict.fromkeys(FILLS, "impossible")})
    assert cli.verdicts() == {"claims": "fault fault"}
    assert "`encoding`" in cli.students()["claims"]["answers"][0]["diagnostics"][0]["help"]
    assert 'windows-1251: "кот"' in done.stderr
    graded(cli, "windows-1251", {"other": {"a": FILLS["a"]}})
    assert cli.verdicts()["claims"] == "wrong wrong"


def check_that_no_mark_rests_on_the_guess(cli, name, data, fill, encoding):
    cli.write({f"puzzles/{name}": data, "class/right/a.txt": fill, "class/claims/a.txt": "impossible"})
    done = cli("grade", "puzzles", "class")
    if done.returncode == 2:  # as it was read, a word holds something other than letters
        assert "--encoding" in done.stderr
    elif cli.verdicts() != {"right": "correct", "claims": "wrong"}:
        assert (done.returncode, cli.verdicts()) == (3, {"right": "fault", "claims": "fault"})
        assert "`encoding`" in cli.students()["right"]["answers"][0]["diagnostics"][0]["help"]
    if done.returncode:
        cli("grade", "puzzles", "class", "--encoding", encoding)
        assert cli.verdicts() == {"right": "correct", "claims": "wrong"}


@pytest.mark.parametrize("name", DOCUMENTS)
@pytest.mark.parametrize("encoding", ["cp1251", "cp866", "koi8-r"])
@pytest.mark.parametrize("case", [str.lower, pytest.param(str.upper, marks=pytest.mark.slow)])
def test_a_small_russian_puzzle_gives_the_right_marks_or_none(cli, name, encoding, case):
    data = case(DOCUMENTS[name]).encode(encoding)
    check_that_no_mark_rests_on_the_guess(cli, name, data, "\n".join(FILL), encoding)


@pytest.mark.parametrize("word", ["été", "größe", "año", "déjà", "smörgås", "ÉCOLE", "ação"])
def test_one_west_european_word_gives_the_right_marks_or_none(cli, word):
    data = crossword_text(["_" * len(word)], [word]).encode("cp1252")
    check_that_no_mark_rests_on_the_guess(cli, "a.txt", data, word, "cp1252")
