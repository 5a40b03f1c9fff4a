"""Loading plugins, and what a plugin from outside can do."""

import runpy

import pytest

import batch
from batch import Format, Malformed
from batch.testing import check_format
from tests.helpers import ROOT, crossword, crossword_text, write

TOML = """
import tomllib
from batch import Format, Malformed, hookimpl

def read(source):
    try:
        return tomllib.loads(source.text)
    except tomllib.TOMLDecodeError as error:
        raise Malformed(str(error)) from error

@hookimpl
def batch_formats():
    return [Format(name="toml", extensions=(".toml",), read=read)]
"""
GOOD_TOML = "kind = 'crossword'\ngrid = '___'\nwords = ['sun']\n"

SQUARE_ROOT = """
import math
from batch import Diagnostic, Kind, Option, Outcome, Verdict, hookimpl

SCHEMA = {
    "type": "object", "required": ["square"], "additionalProperties": False,
    "properties": {"square": {"$ref": "#/$defs/natural"}}, "$defs": {"natural": {"type": "integer", "minimum": 0}},
}

@hookimpl
def batch_kinds():
    return [Kind(name="root", schema=SCHEMA, parse=lambda document, context: document["square"].data)]

@hookimpl
def batch_options():
    return [Option(name="negative", type=bool, help="give the negative root")]

@hookimpl
def batch_process(job):
    if job.kind == "root":
        root = math.isqrt(job.puzzle) * (-1 if job.context.options["negative"] else 1)
        if root**2 == job.puzzle:
            return Outcome(status="solved", text=f"{root}\\n")
        return Outcome(status="unsolvable", diagnostics=[job.document["square"].error("no-root", "not a square")])

@hookimpl
def batch_judge(job, answer):
    if job.kind == "root":
        if answer.says_impossible:
            return Verdict(status="correct-if-unsolvable")
        return Verdict(status="correct" if int(answer.text) ** 2 == job.puzzle else "wrong")
"""


def install(cli, name, code, entry=None):
    """A distribution in the current folder, where `python -m batch` finds it."""
    info = f"{name}-1.0.dist-info"
    cli.write({f"{name}.py": code, f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n"})
    cli.write({f"{info}/entry_points.txt": f"[batch]\n{entry or name} = {name}\n"})


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_format_from_a_file_is_validated_like_any_other(cli, method):
    cli.write({"t.py": TOML, "in/a.toml": GOOD_TOML, "in/b.toml": "=", "in/c.toml": GOOD_TOML + "points = 2020-01-01"})
    cli("run", "in", "--plugin", "t.py", env={"BATCH_START_METHOD": method})
    assert list(cli.statuses().values()) == ["solved", "malformed", "malformed"]


def test_a_third_kind_runs_and_is_graded(cli):
    cli.write(
        {"root.py": SQUARE_ROOT, "in/a.yaml": "kind: root\nsquare: 49\npoints: 3", "in/b.yaml": "kind: root\nsquare: 2"}
    )
    cli("run", "in", "--plugin", "root.py", "--negative", "--out", "class/solver", "--report", "html")
    assert cli.read("class/solver/a.yaml.solution.txt") == "-7\n"
    assert "2 | square: 2" in cli.read("class/solver/b.yaml.error.txt")
    cli.write({"class/other/a.txt": "7", "class/other/b.txt": "1"})
    cli("grade", "in", "class", "--plugin", "root.py")
    assert {name: student["score"] for name, student in cli.students().items()} == {"other": 3, "solver": 4}


def test_a_plugin_can_wrap_the_solver(cli):
    wrapper = """
from dataclasses import replace
from batch import hookimpl

@hookimpl(wrapper=True)
def batch_process(job):
    outcome = yield
    return replace(outcome, text=outcome.text.lower())
"""
    cli.write({"w.py": wrapper, "a.json": crossword(grid="___", words=["sun"])})
    assert cli("run", "a.json", "--plugin", "w.py").stdout.startswith("sun\n")


def test_an_installed_plugin_is_listed_and_used(cli):
    install(cli, "extra", TOML)
    cli.write({"a.toml": GOOD_TOML})
    assert "extra, from extra 1.0\n  format toml (.toml)" in cli("plugins").stdout
    assert cli("run", "a.toml").returncode == 0


BROKEN = [
    "import nowhere",
    "raise SystemExit",
    TOML.replace("batch_formats", "batch_format"),
    TOML.replace("[Format(", "[dict("),
    TOML.replace('(".toml",)', '(".toml")'),
    "def (",
]


@pytest.mark.parametrize("code", BROKEN)
def test_a_plugin_that_cannot_load_is_named_and_stops_only_who_asked_for_it(cli, code):
    install(cli, "broken", code)
    cli.write({"a.txt": crossword_text()})
    done = cli("run", "a.txt")
    assert (done.returncode, done.stderr.count("warning"), "--disable-plugin broken" in done.stderr) == (0, 1, True)
    done = cli("run", "a.txt", "--plugin", "broken.py", "--disable-plugin", "broken")
    assert (done.returncode, "broken.py" in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_the_listing_shows_what_failed_and_what_is_disabled(cli):
    install(cli, "broken", "import nowhere")
    listing = cli("plugins", env={"BATCH_DISABLE_PLUGINS": "dask"}).stdout
    assert "failed to load: ModuleNotFoundError" in listing
    assert f"dask, from puzzle-batch {batch.__version__}\n  disabled" in listing


@pytest.mark.parametrize(("rival", "code"), [(TOML, 2), (TOML.replace('name="toml"', 'name="other"'), 3)])
def test_rivals_for_a_name_or_an_extension_are_both_named_and_the_user_chooses(cli, rival, code):
    install(cli, "first", TOML)
    install(cli, "second", rival)
    cli.write({"a.toml": GOOD_TOML})
    done = cli("run", "a.toml")
    assert done.returncode == code
    assert all(word in done.stdout + done.stderr for word in ("first", "second", "--disable-plugin"))
    assert cli("run", "a.toml", "--disable-plugin", "first").returncode == 0


def test_a_format_can_decline_a_file_and_recognise_another(cli):
    picky = TOML.replace("read=read", "read=read, sniff=lambda source: source.text.startswith('kind =')")
    cli.write({"t.py": picky, "in/pyproject.toml": "[project]", "in/a.txt": GOOD_TOML})
    cli("run", "in", "--plugin", "t.py")
    assert cli.statuses() == {"a.txt": "solved", "pyproject.toml": "skipped"}


def test_a_reporter_that_raises_is_named_and_the_results_stand(cli):
    code = "from batch import *\n@hookimpl\ndef batch_reporters(): return [Reporter(name='r', run=lambda *a: 1 / 0)]"
    cli.write({"r.py": code, "a.txt": crossword_text()})
    done = cli("run", "a.txt", "--plugin", "r.py", "--report", "r")
    assert (done.returncode, "r.py" in done.stderr, cli.statuses()) == (3, True, {"a.txt": "solved"})


def refuse(source):
    raise Malformed("no")


@pytest.mark.parametrize(
    ("read", "says"),
    [
        (refuse, "the sample first.txt is malformed"),
        (lambda source: crossword(), "a blank file is valid"),
        (lambda source: crossword() if int(source.text.split()[0]) else None, "a blank file is error"),
    ],
)
def test_the_conformance_check_catches_a_careless_format(read, says):
    with pytest.raises(AssertionError, match=says):
        check_format(Format(name="careless", extensions=(".txt",), read=read), [ROOT / "samples/crosswords/first.txt"])


NUMBERS = """
from batch import Format, Kind, Malformed, hookimpl

def read(source):
    if not source.text.strip().isdecimal():
        raise Malformed("no number")
    return {"kind": "number", "value": int(source.text)}

FORMAT = Format(name="number", extensions=(".number",), read=read)

@hookimpl
def batch_formats():
    return [FORMAT]

@hookimpl
def batch_kinds():
    return [Kind(name="number", schema={"type": "object"}, parse=lambda document, context: 1 / document["value"].data)]
"""


def test_the_conformance_check_takes_a_kind_from_a_plugin_that_is_not_installed(tmp_path):
    write(tmp_path, {"own.py": NUMBERS, "good.number": "12", "careless.number": "05"})
    plugin = tmp_path / "own.py"
    format = runpy.run_path(plugin)["FORMAT"]
    check_format(format, [tmp_path / "good.number"], plugins=[plugin])
    with pytest.raises(AssertionError, match=r"the first 1 bytes of careless\.number is error"):
        check_format(format, [tmp_path / "careless.number"], plugins=[plugin])
    with pytest.raises(AssertionError, match="unknown-kind"):
        check_format(format, [tmp_path / "good.number"])


def test_an_option_cannot_take_a_flag_from_a_command(cli):
    code = "from batch import *\n@hookimpl\ndef batch_options(): return [Option(name='resume', type=int, help='')]"
    cli.write({"o.py": code, "a.txt": crossword_text()})
    done = cli("run", "a.txt", "--plugin", "o.py", "--resume")
    assert (done.returncode, "o.py cannot have its flag" in done.stderr) == (0, True)


def test_a_judge_gets_its_files_through_any_executor_and_their_lack_is_no_zero(cli):
    code = """
from contextlib import nullcontext
from batch import Executor, Verdict, hookimpl

@hookimpl
def batch_executors():
    return [Executor(name="here", open=lambda options: nullcontext(map))]

@hookimpl
def batch_judge(job, answer):
    return Verdict(status="correct" if job.context.file(answer.text).text == "yes" else "wrong")
"""
    cli.write({"j.py": code, "p/a.txt": crossword_text(), "p/key.dat": "yes"})
    cli.write({"class/s1/a.txt": "key.dat", "class/s2/a.txt": "gone.dat"})
    cli("grade", "p", "class", "--plugin", "j.py", "--executor", "here")
    assert cli.verdicts() == {"s1": "correct", "s2": "fault"}


NAMESAKES = """
from batch import Command, Option, Reporter, hookimpl

def report(run, out):
    out.write("mine.txt", ["mine"])

@hookimpl
def batch_reporters():
    return [Reporter(name="ranking", run=report)]
"""


def test_a_plugin_takes_the_place_of_a_built_in_reporter_of_its_name(cli):
    cli.write({"a.txt": crossword_text(), "mine.py": NAMESAKES})
    cli("run", "a.txt", "--plugin", "mine.py", "--report", "ranking")
    assert cli.read("batch-out/mine.txt") == "mine"


REFERRING = """
from batch import Kind, Outcome, Verdict, hookimpl

NUMBER = {"type": "integer", "minimum": 0}
SCHEMA = {
    "type": "object",
    "properties": {"square": {"$ref": REFERENCE}, "other": NUMBER},
    "$defs": {"a": {"properties": {"b": NUMBER}}, "a/b c": NUMBER, "named": {"$anchor": "number", **NUMBER}},
    "definitions": {"n": {"anyOf": [NUMBER]}},
}

@hookimpl
def batch_kinds():
    return [Kind(name="root", schema=SCHEMA, parse=lambda document, context: document["square"].data)]

@hookimpl
def batch_process(job):
    return Outcome(status="solved", text=repr(job.puzzle))

@hookimpl
def batch_judge(job, answer):
    return Verdict(status="correct" if answer.value("square").data == job.puzzle else "wrong")
"""


@pytest.mark.parametrize(
    "reference",
    ["#/$defs/a/properties/b", "#/$defs/a~1b%20c", "#/definitions/n/anyOf/0", "#/properties/other", "#number"],
)
def test_a_schema_may_refer_to_any_of_its_parts(cli, reference):
    cli.write({"root.py": f"REFERENCE = {reference!r}{REFERRING}", "s/a.yaml": "square: 49"})
    cli.write({"in/a.yaml": "kind: root\nsquare: 49", "bad.yaml": "kind: root\nsquare: -1"})
    cli("run", "in/a.yaml", "bad.yaml", "--plugin", "root.py")
    assert cli.statuses() == {"bad.yaml": "malformed", "in/a.yaml": "solved"}
    assert cli.read("batch-out/in/a.yaml.solution.txt") == "49"
    assert cli("grade", "in", "s", "--single", "--plugin", "root.py").returncode == 0


def test_a_plugin_file_that_forgets_its_decorator_is_pointed_out(cli):
    cli.write({"toml.py": TOML.replace("@hookimpl", ""), "a.toml": GOOD_TOML})
    assert "toml.py declares nothing" in cli("run", "a.toml", "--plugin", "toml.py").stderr
