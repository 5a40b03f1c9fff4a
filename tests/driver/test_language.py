"""Which language the reader gets, and what stays as it is."""

import re

import pytest

from batch._cli.main import commands_of
from batch._plugins.loading import select
from tests.helpers import crossword_text

BAD = crossword_text(rows=["___", "_*_", "___"])


def is_russian(text):
    return bool(re.search("[а-я]", text))


@pytest.mark.parametrize(
    ("flag", "config", "env", "russian"),
    [
        (None, None, {}, False),
        ("ru", None, {}, True),
        (None, "ru", {}, True),
        (None, None, {"BATCH_LANG": "ru"}, True),
        ("en", "ru", {"BATCH_LANG": "ru"}, False),
        (None, "en", {"BATCH_LANG": "ru"}, False),
        (None, None, {"LANG": "ru_RU.UTF-8", "LANGUAGE": "ru"}, False),  # a pipe is no terminal
    ],
)
def test_the_flag_wins_then_the_folder_then_the_environment(cli, flag, config, env, russian):
    cli.write({"in/a.txt": BAD, "in/batch.yaml": f"lang: {config}" if config else "# none"})
    done = cli("run", "in", *["--lang", flag] * bool(flag), env=env)
    assert is_russian(done.stdout.splitlines()[-1]) == russian
    assert is_russian(cli.results()["a.txt"]["diagnostics"][0]["message"]) == russian


def test_what_scripts_read_stays_english(cli):
    cli("run", "-", "--lang", "ru", stdin=BAD)
    assert cli.results()["-"]["diagnostics"][0]["code"] == "bad-cell"
    assert cli.read("batch-out/-.error.txt").split()[0] == "malformed"


def test_resume_does_not_keep_the_other_language(cli):
    cli.write({"a.txt": BAD})
    cli("run", "a.txt")
    cli("run", "a.txt", "--resume", "--lang", "ru")
    assert is_russian(cli.read("batch-out/a.txt.error.txt"))


@pytest.mark.parametrize("command", ["", "make crossword", "make minesweeper", *commands_of(select().registry)])
def test_help_is_russian(cli, command):
    shown = cli(*command.split(), "--help", env={"BATCH_LANG": "ru"}).stdout
    assert is_russian(shown)
    assert re.findall(r"\b(?:the|of|for|and|with|default)\b(?!-)", shown) == []


@pytest.mark.parametrize(
    "command", ["run", "run a --out", "run a --quiet=1", "judge a b --protocol x", "play --rows x", "refill a b"]
)
def test_a_wrong_command_line_is_explained_in_russian(cli, command):
    said = cli(*command.split(), "--lang", "ru").stderr
    assert is_russian(said)
    assert re.findall(r"\b(?:arguments?|required|invalid|choose|error)\b", said) == []
