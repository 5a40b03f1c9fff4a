"""`batch.yaml`."""

import pytest

from batch._pipeline.settings import matches
from tests.helpers import crossword_text

GOOD = crossword_text()


def run_with(cli, config, *flags):
    cli.write({"in/batch.yaml": config, "in/a.txt": GOOD})
    return cli("run", "in", *flags)


def test_the_first_matching_expectation_decides(cli):
    cli.write({"in/broken/deep/b.txt": "junk", "in/broken/fine.txt": GOOD})
    assert run_with(cli, "expect:\n  '*fine*': Solved\n  'broken/*': malformed\n").returncode == 0


def test_a_file_that_should_fail_and_passes_fails_the_run(cli):
    done = run_with(cli, "expect: {a.txt: unsolvable}")
    assert (done.returncode, cli.statuses()) == (1, {"a.txt": "solved"})
    assert "unexpected-status" in done.stdout


def test_excluded_files_and_folders_have_no_result(cli):
    cli.write({"in/drafts/b.txt": "junk", "in/x/c.old.txt": "junk"})
    run_with(cli, "exclude: [drafts/, '*.old.txt']")
    assert list(cli.results()) == ["a.txt"]


@pytest.mark.parametrize(
    ("flags", "status"), [([], "rejected"), (["--no-unique"], "solved"), (["--no-config"], "solved")]
)
def test_it_sets_options_and_the_command_line_wins(cli, flags, status):
    run_with(cli, "unique: yes\ntimeout: 9,5\nfold: {Ё: Е}\nuse-all-words: true\n", *flags)
    assert cli.statuses() == {"a.txt": status}


def test_it_may_name_a_dictionary_inside_its_folder(cli):
    cli.write({"in/lists/words.txt": "sun\n", "in/deep/b.txt": "1 3\n___\n"})
    run_with(cli, "dictionary: lists/words.txt")
    assert cli.statuses() == {"a.txt": "solved", "deep/b.txt": "solved", "lists/words.txt": "skipped"}


def test_one_with_only_comments_is_fine(cli):
    assert run_with(cli, "# nothing yet\n").returncode == 0


@pytest.mark.parametrize(
    ("config", "code"),
    [
        *((f"{key}: x", "forbidden-key") for key in ("plugin", "Command", "scheduler", "out")),
        ("expct: {}", "unknown-key"),
        ("expect: {a: fine}", "bad-value"),
        ("timeout: 0", "bad-value"),
        ("dictionary: ../outside.dict", "bad-value"),
        ("[a list]", "wrong-type"),
    ],
)
def test_a_bad_one_stops_the_run_before_anything_is_written(cli, config, code):
    cli.write({"outside.dict": "sun"})
    done = run_with(cli, config)
    assert (done.returncode, f"error[{code}]" in done.stderr, "in/batch.yaml:1" in done.stderr) == (2, True, True)
    assert not (cli.folder / "batch-out").exists()


@pytest.mark.parametrize(
    ("glob", "matched"),
    [
        ("./a.txt", ["a.txt"]),
        ("**/a.txt", ["a.txt", "x/a.txt", "x/y/a.txt"]),
        ("x/**/a.txt", ["x/a.txt", "x/y/a.txt"]),
        ("x\\*", ["x/a.txt", "x/y/a.txt", "x/ba.txt"]),
    ],
)
def test_globs_are_read_as_other_tools_read_them(glob, matched):
    assert [path for path in ["a.txt", "x/a.txt", "x/y/a.txt", "x/ba.txt"] if matches(path, glob)] == matched
