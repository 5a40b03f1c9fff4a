"""A class with holds, a hidden group, lateness and overrides, from the first view to the next grading."""

import csv
import json
import re

from tests.helpers import crossword_text
from tests.programs.classes import CLASS

SOLVER = (CLASS / "parts/solve.py.txt").read_text("utf-8") + (
    "import sys\nsize, *rest = sys.stdin.read().split()\ngrid = [list(row) for row in rest[: int(size)]]\n"
    "solve(grid, rest[int(size) :])\nprint('\\n'.join(map(''.join, grid)))\n"
)
BY_HEART = "print('SUN\\nE#U\\nART')\n"
RULES = """
groups: [{name: secret, match: "secret/*", points: 4, hidden: true}]
by_hand: [{name: essay, points: 5}]
scale: {"5": 85, "3": 50, "2": 0}
late_penalty: 20
"""
COURSE = {
    "puzzles/batch.yaml": RULES,
    "puzzles/open.txt": crossword_text(),
    "puzzles/secret/a.txt": crossword_text(["___", "###", "###"], ["zip"]),
    "class/author_LATE_101_9001_main.py": SOLVER,
    "class/broken_102_9002_main.py": "def main(:\n",
    "class/copier_103_9003_main.py": SOLVER.replace("slot", "place").replace("grid", "field"),
    "class/resent_104_9004_main.py": BY_HEART,
    "overrides.csv": "student,puzzle,score,comment,who\nresent,secret/a.txt,2,shown in class,me\n",
}


def test_a_class_is_settled_on_its_page(cli, visit):
    def graded():
        flags = ["--programs", "--io", "stdin", "--overrides", "overrides.csv", "--report", "html"]
        return cli("grade", "puzzles", "class", *flags).returncode

    cli.write(COURSE)
    graded()
    cli.write({"class/resent_104_9004_main.py": f"{BY_HEART}print()\n"})
    assert graded() == 3

    page = visit(cli.folder / "batch-out/report.html")
    assert page.texts("tbody .badge") == ["held", "work changed", *["by hand"] * 4, "similar"]
    assert (page.text("h2"), page.text(".code")) == ("broken", "def main(:\n")
    assert "SyntaxError" in page.text("pre.report")
    assert " try " in page.text(".command")
    page.fill(score="0", comment="не запускается")
    page.press("Enter")
    assert "zip" in page.texts("pre.written")[0].lower()  # what the program was given of the hidden puzzle
    assert 'stdin: "{puzzle}"' in page.texts("pre.written")[-1]
    page.click("[data-action=confirm]")
    page.click("#filters button", "by hand")
    page.fill(score="4")
    page.click("[data-action=forAll]")
    page.driver.refresh()
    page.click("#filters button", "similar")
    assert page.text("h2") == "author · copier"
    page.click("[data-action=look]")
    page.click(".pair a", "author")
    page.wait_for(lambda: page.texts("h2") == ["author"])
    page.click("[name=excused]")
    assert page.text(".follows") == "Total: 9 of 10"
    page.click("tbody th", "copier")
    page.fill(mark="2")
    assert page.texts("#views b") == ["0"]
    (cli.folder / "overrides.csv").write_bytes(page.save("puzzles-overrides.csv"))

    assert graded() == 0
    with (cli.folder / "batch-out/grades.csv").open(encoding="utf-8-sig") as file:
        marks = {row["student"]: (row["score"], row["mark"]) for row in csv.DictReader(file)}
    assert marks == {"author": ("9", "5"), "broken": ("4", "2"), "copier": ("9", "2"), "resent": ("7", "3")}
    assert "не запускается" in cli.read("batch-out/feedback/broken.txt")
    assert re.search(r"shown in class,,,w\w+,me", cli.read("overrides.csv"))
    assert json.loads(cli.read("batch-out/grades.json"))["similar"] == [
        {"students": ["author", "copier"], "similarity": 1, "copy": True, "settled": True}
    ]
    page = visit(cli.folder / "batch-out/report.html")
    assert page.texts("tbody .badge") == ["decided"]
    assert page.text("#save [role=status]") == ""
    assert "73% of the points" in page.text("#summary")
