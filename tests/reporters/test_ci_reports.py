import csv
import io
import json
from xml.etree import ElementTree

import pytest

from tests.helpers import FRAME_FILL, crossword_text, game

HOSTILE = "1 3\n___\n\x1b<b>&\ufffe\n::warning::x\n"


@pytest.fixture
def ran(cli):
    cli.write({"in/good.txt": crossword_text(), "in/=a,b;@c.txt": HOSTILE, "in/README": "", "summary.md": ""})
    cli.write({"in/game.json": game(".*", "open 1 1 0", player="=cmd()")})
    reports = [flag for name in ("junit", "github", "csv") for flag in ("--report", name)]
    return cli("run", "in", *reports, env={"GITHUB_STEP_SUMMARY": "summary.md"})


@pytest.fixture
def graded(cli):
    cli.write(
        {"p/a.json": {"kind": "crossword", "grid": "___", "words": ["sun"], "points": 1.5}, "p/b.txt": crossword_text()}
    )
    cli.write(
        {
            "class/=1+1/a.txt": "sun",
            "class/=1+1/b.txt": "<i>\x1b\nE#U\nART",
            "class/s2/b.txt": FRAME_FILL,
            "summary.md": "",
        }
    )
    flags = ["--report", "junit", "--report", "github", "--csv-delimiter", ";"]
    return cli("grade", "p", "class", *flags, env={"GITHUB_STEP_SUMMARY": "summary.md"})


def table(cli, name, delimiter=","):
    text = cli.read(f"batch-out/{name}")
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:]), delimiter=delimiter))


def test_junit_has_a_case_for_each_file(cli, ran):
    suite = ElementTree.parse(cli.folder / "batch-out/junit.xml").find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "errors", "skipped")] == ["4", "1", "0", "1"]
    assert "3 | \\x1b<b>&\\ufffe" in suite.find("testcase/failure").text


def test_junit_has_a_suite_for_each_student(cli, graded):
    suites = ElementTree.parse(cli.folder / "batch-out/junit.xml").findall("testsuite")
    assert [(suite.get("name"), suite.get("failures"), len(suite)) for suite in suites] == [
        ("=1+1", "1", 2),
        ("s2", "1", 2),
    ]


@pytest.mark.parametrize("report", ["ran", "graded"])
def test_junit_is_valid_against_the_schema(cli, corpus, request, report):
    request.getfixturevalue(report)
    schema = pytest.importorskip("xmlschema").XMLSchema(corpus / "junit-10.xsd")
    assert list(schema.iter_errors(cli.folder / "batch-out/junit.xml")) == []


def test_github_gets_one_annotation_for_each_failed_file(cli, ran):
    (command,) = (line for line in ran.stdout.splitlines() if line.strip().startswith("::"))
    assert command.startswith("::error file=in/=a%2Cb;@c.txt,line=3,col=1,")
    assert "<b>" not in cli.read("summary.md")
    assert "| malformed |" in cli.read("summary.md")


def test_github_points_at_the_students_own_file(cli, graded):
    assert "::error file=class/=1+1/b.txt,line=1," in graded.stdout
    assert "| s2 | 1 | 2.5 |" in cli.read("summary.md")


def test_github_keeps_within_its_limits(cli):
    cli.write({f"in/{n}.txt": "junk" for n in range(15)} | {"summary.md": "x" * 999_500})
    done = cli("run", "in", "--report", "github", env={"GITHUB_STEP_SUMMARY": "summary.md"})
    assert done.stdout.count("::error") == 10
    assert "The rest does not fit" in cli.read("summary.md")


def test_results_csv_has_the_details_and_no_formula(cli, ran):
    rows = table(cli, "results.csv")
    assert (rows[0]["path"], rows[0]["code"]) == ("'=a,b;'@c.txt", "bad-word")
    assert (rows[2]["player"], rows[2]["outcome"], rows[2]["time"], "board" in rows[2]) == (
        "'=cmd()",
        "won",
        "0",
        False,
    )


def test_the_gradebook_suits_a_russian_excel(cli, graded):
    first = table(cli, "grades.csv", ";")[0]
    assert [first[key] for key in ("student", "score", "max_score", "a.json", "b.txt")] == [
        "'=1+1",
        "1,5",
        "2,5",
        "1,5",
        "0",
    ]


def test_gradescope_gets_plain_text_and_every_score(cli, graded):
    cli("grade", "p", "class/=1+1", "--single", "--report", "gradescope")
    results = json.loads(cli.read("batch-out/results.json"))
    assert (results["score"], results["output_format"]) == (1.5, "text")
    assert [(test["status"], test["score"], test["max_score"]) for test in results["tests"]] == [
        ("passed", 1.5, 1.5),
        ("failed", 0, 1),
    ]
