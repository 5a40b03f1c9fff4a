"""Standard input, `--json` and `--quiet`."""

import json

import pytest

from tests.helpers import FRAME_FILL, crossword, crossword_text

NOISY = "from batch import hookimpl\n@hookimpl\ndef batch_process(job):\n    print('noise', flush=True)\n"


@pytest.mark.parametrize(
    ("format", "text"),
    [("text", crossword_text()), ("json", json.dumps(crossword())), ("yaml", "kind: crossword\ngrid: ___\nwords: sun")],
)
def test_standard_input_is_known_by_its_content(cli, format, text):
    (result,) = json.loads(cli("run", "-", "--json", stdin=text).stdout)["results"]
    assert {"path": "-", "format": format, "status": "solved"}.items() <= result.items()


def test_json_is_all_that_is_printed_even_if_a_plugin_prints(cli):
    cli.write({"a.txt": crossword_text(), "noisy.py": NOISY})
    assert cli("run", "a.txt", "--json", "--plugin", "noisy.py", "-o", "out").stdout == cli.read("out/results.json")


def test_check_prints_json_and_keeps_its_exit_code(cli):
    done = cli("check", "-", "--json", stdin="junk")
    assert json.loads(done.stdout)["summary"] == {"malformed": 1}
    assert done.returncode == 1


def test_grade_prints_the_gradebook(cli):
    cli.write({"a.txt": crossword_text(), "class/s1/a.txt": FRAME_FILL, "class/s2/a.txt": "no"})
    assert json.loads(cli("grade", "a.txt", "class", "--json").stdout) == json.loads(cli.read("batch-out/grades.json"))


def test_quiet_says_nothing_of_what_passes(cli):
    assert cli("run", "-", "-q", "-j", 1, stdin=crossword_text()).stdout == ""


def test_quiet_still_shows_what_fails(cli):
    assert cli("run", "-", "-q", stdin="junk").stdout.startswith("malformed -")
