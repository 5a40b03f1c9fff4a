import pytest

from batch.testing import run_file
from tests.helpers import ROOT, crossword, crossword_text, game


@pytest.mark.parametrize("suffix", [".txt", ".yaml", ".json"])
@pytest.mark.parametrize(
    "document",
    [
        crossword(grid=["#___", "#e#_", "#___"], title="no"),
        crossword(grid=["__#__", "ab#cd"], words=[10, "07", "ab", "cd", "1a", "0b", "0c", "7d"]),
    ],
)
def test_a_converted_crossword_has_the_same_solution(cli, document, suffix):
    cli.write({"a.json": document})
    assert cli("convert", "a.json", f"new/b{suffix}").returncode == 0
    before, after = run_file(cli.folder / "a.json"), run_file(cli.folder / f"new/b{suffix}")
    assert (after.status, after.details["grid"], after.title) == ("solved", before.details["grid"], before.title)


@pytest.mark.parametrize("name", ["won.yaml", "lost.json", "other-program.yaml"])
def test_a_converted_game_is_the_same_game(cli, name):
    sample = ROOT / "samples/minesweeper" / name
    cli("convert", sample, "a.json")
    cli("convert", "a.json", "b.yaml")
    result = run_file(cli.folder / "b.yaml")
    assert (result.status, result.details) == ("verified", run_file(sample).details)


def test_a_dictionary_is_still_found_from_the_new_place(cli):
    cli.write({"in/a.json": {"kind": "crossword", "grid": "___", "dictionary": "w.dict"}, "in/w.dict": "sun"})
    cli("convert", "in/a.json", "b.yaml")
    assert run_file(cli.folder / "b.yaml").status == "solved"


@pytest.mark.parametrize(
    ("document", "target", "says"),
    [
        (game(["."]), "b.txt", "cannot hold a minesweeper"),
        (crossword(unique=True), "b.txt", "cannot hold the keys unique"),
        (crossword(), "b.xd", "no format writes"),
        (crossword(grid="_*"), "b.yaml", "bad-cell"),
    ],
)
def test_nothing_is_written_where_something_would_be_lost(cli, document, target, says):
    cli.write({"a.json": document})
    done = cli("convert", "a.json", target)
    assert (done.returncode, says in done.stderr, (cli.folder / target).exists()) == (2, True, False)


def test_only_force_overwrites(cli):
    cli.write({"a.json": crossword(), "b.txt": "mine"})
    assert (cli("convert", "a.json", "b.txt").returncode, cli.read("b.txt")) == (2, "mine")
    cli("convert", "a.json", "b.txt", "--force")
    assert cli.read("b.txt") == crossword_text().replace("3 3", "3")
