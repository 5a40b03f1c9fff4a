import pytest

from batch._grading.matching import Matcher
from batch._grading.uploads import Upload


def matches(puzzles, names):
    matcher = Matcher(puzzles.split(), [".yaml", ".json"])
    uploads = [Upload(tuple(name.split("/"))) for name in names.split()]
    found = matcher.match(filter(matcher.may_answer, uploads))
    return {
        puzzle: " ".join([*(each.name for each in match.uploads), *match.rivals]) for puzzle, match in found.items()
    }


@pytest.mark.parametrize(
    ("puzzles", "names", "expected"),
    [
        ("a.yaml", "a.txt a.yaml.solution.txt", {"a.yaml": "a.yaml.solution.txt"}),
        ("a.yaml", "A.OUT a-1.txt a.py ab.txt", {"a.yaml": "A.OUT"}),
        ("a.yaml", "a-1.yaml.txt", {"a.yaml": "a-1.yaml.txt"}),
        ("a.yaml", "a", {"a.yaml": "a"}),
        ("a.txt", "a.txt a.out", {"a.txt": "a.txt a.out"}),
        ("a.txt a-1.txt", "a-1.txt", {"a-1.txt": "a-1.txt"}),
        ("1.txt 1.2.txt", "1.2.out", {"1.2.txt": "1.2.out"}),
        ("1.2.txt", "1.2", {"1.2.txt": "1.2"}),
        ("a.txt a.yaml", "a.txt a.yaml", {"a.txt": "a.txt", "a.yaml": "a.yaml"}),
        ("w1/a.txt", "old/a.txt hw/w1/a.txt", {"w1/a.txt": "hw/w1/a.txt"}),
        ("w1/a.txt w2/a.yaml", "w2/a.txt", {"w2/a.yaml": "w2/a.txt"}),
        ("a.txt w1/a.txt", "a.txt", {"a.txt": "a.txt"}),
        ("w1/a.txt w2/a.txt", "w1/a.txt a.txt", {"w1/a.txt": "w1/a.txt", "w2/a.txt": "a.txt"}),
        ("w1/a.txt w2/a.txt", "a.txt", {"w1/a.txt": "a.txt w2/a.txt", "w2/a.txt": "a.txt w1/a.txt"}),
        ("й.txt", "и\u0306.txt", {"й.txt": "и\u0306.txt"}),
    ],
)
def test_each_file_answers_the_puzzle_that_it_suits_best(puzzles, names, expected):
    assert matches(puzzles, names) == expected
