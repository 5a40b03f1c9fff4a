import pytest

from batch_grader.classes.matching import Matcher
from batch_grader.classes.uploads import Upload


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
        ("task1.txt", "task1_(1).txt task10.txt mytask1.txt task1a.txt", {"task1.txt": "task1_(1).txt"}),
        (
            "task1.txt task10.txt",
            "me_task1.txt task10_fixed.txt",
            {"task1.txt": "me_task1.txt", "task10.txt": "task10_fixed.txt"},
        ),
        ("task1.txt", "Task_1.txt", {"task1.txt": "Task_1.txt"}),
        ("task1.txt", "task1_old.txt task1.txt", {"task1.txt": "task1.txt"}),
        ("1.txt 2.txt", "2(1).txt", {"2.txt": "2(1).txt"}),
        ("1.txt 2.txt", "me_2-1.txt", {"2.txt": "me_2-1.txt"}),
        ("1.txt 2.txt", "me-2.txt", {"2.txt": "me-2.txt"}),
        ("1.txt 2.txt 1.2.txt", "me_1.2.txt", {"1.2.txt": "me_1.2.txt"}),
        ("a.txt bb.txt", "a_bb.txt", {"a.txt": "a_bb.txt bb.txt", "bb.txt": "a_bb.txt a.txt"}),
        ("a.txt b.txt", "a.txt a_b.txt", {"a.txt": "a.txt", "b.txt": "a_b.txt"}),
        ("w1/a.txt w2/a.txt", "w2/me_a.txt", {"w2/a.txt": "w2/me_a.txt"}),
        ("w1/a.txt w2/a.txt", "w1/a.txt a.txt w2/a_old.txt", {"w1/a.txt": "w1/a.txt", "w2/a.txt": "a.txt"}),
        ("out.txt", "me.out", {}),
        ("task1.2.txt task1.txt", "task1.2-3.txt", {"task1.2.txt": "task1.2-3.txt"}),
        (
            "a.yaml 1111.txt",
            "a-0b1c2d3e-1111-4222-8333-444455556666.txt",
            {"a.yaml": "a-0b1c2d3e-1111-4222-8333-444455556666.txt"},
        ),
        ("й.txt", "и\u0306.txt", {"й.txt": "и\u0306.txt"}),
    ],
)
def test_each_file_answers_the_puzzle_that_it_suits_best(puzzles, names, expected):
    assert matches(puzzles, names) == expected
