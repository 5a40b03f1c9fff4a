"""What programs and stored files rely on. These values may be added to, and never changed."""

import batch
from batch._core.discover import in_shard
from tests.helpers import game

PUBLIC = """
Answer Command Context Conversation Diagnostic Document Example Executor Feed Format Frame Grade Gradebook Host Item Job
Keys Kind Language MAX_DEPTH MAX_DIGITS MAX_ERRORS Maker Malformed Message Option OutOfTime Outcome Output Picture Rank
Reporter Result Run Source Span Status Student Tile UsageError Value Verdict __version__ builtin_schema csv_table
did_you_mean hookimpl lazy localise plural printable quote reader_language grade run solve
CourseSystem Override Person Roster Sender feedback
Exercise Passage Ranking SimilarPair Standing
"""

JOURNAL_1 = (
    '{"version": 1, "shared": false}\n'
    '{"path": "old.txt", "status": "solved", "output": "old.txt.solution.txt"}\t{}\n'
    '{"output": "junit.xml"}\n'
)


def test_the_public_names_are_deliberate():
    assert sorted(batch.__all__) == sorted(PUBLIC.split())


def test_a_path_keeps_its_shard():
    assert [next(i for i in range(1, 6) if in_shard(path, i, 5)) for path in ("a.txt", "w1/б.yaml")] == [5, 4]


def test_a_game_keeps_its_fingerprint(run):
    assert run("a.json", game(["..*", "..."], "open 1 1")).details["fingerprint"] == "ga31d7b44aa014f80"


def test_an_output_folder_of_version_1_is_taken_over(cli):
    cli.write({"out/.run.batch-journal": JOURNAL_1, "out/old.txt.solution.txt": "", "out/junit.xml": ""})
    cli.write({"a": "1\n_\na"})
    assert cli("run", "a", "--out", "out", "--resume").returncode == 0
    assert {path.name for path in cli.folder.glob("out/[!.]*")} == {"a.solution.txt", "results.json"}
