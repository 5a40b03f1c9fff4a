"""Pages made by the command line, or from records that are put together here."""

import subprocess

from batch import Diagnostic, Grade, Gradebook, Result, Run, Student
from batch._api.message import speaking
from batch_reporters import handouts, html
from tests.helpers import BATCH, write


class Folder:
    def __init__(self, path):
        self.path = path

    def write(self, name, chunks):
        self.file = self.path / name
        self.file.write_bytes("".join(chunks).encode())


def reported(reporter, record, folder, language="en"):
    output = Folder(folder)
    with speaking(language):
        reporter(record, output)
    return output.file


def run_page(folder, results, language="en"):
    return reported(html.run, Run(results=results, summary={}, options={}), folder, language)


def print_page(folder, results, language="en", **options):
    return reported(handouts.run, Run(results=results, summary={}, options=options), folder, language)


def class_page(folder, students, language="en", **fields):
    puzzles = [grade.puzzle for grade in students[0].answers]
    book = Gradebook(puzzles=puzzles, students=students, **{"options": {}} | fields)
    return reported(html.grade, book, folder, language)


def made_by(folder, files, *command):
    """The page that a command writes about these files."""
    write(folder, files)
    subprocess.run([*BATCH, *map(str, command), "--report", "html"], cwd=folder, capture_output=True, timeout=120)
    return folder / "batch-out/report.html"


def result(path, status="solved", **fields):
    errors = [] if status in ("solved", "verified", "skipped") else [Diagnostic(code="some-code", message="a reason")]
    return Result(path=path, status=status, **{"diagnostics": errors} | fields)


def grade(puzzle, verdict, **fields):
    score = {"correct": 1, "fault": None}.get(verdict, 0)
    return Grade(puzzle=puzzle, verdict=verdict, **{"score": score, "max_score": 1} | fields)


def student(name, verdicts, **fields):
    answers = [grade(f"p{number}.txt", verdict) for number, verdict in enumerate(verdicts.split(), 1)]
    return Student(name=name, answers=answers, **fields)
