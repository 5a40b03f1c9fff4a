"""Disguised copies stand out from a class that shares a skeleton, and honest work does not."""

from itertools import combinations
from pathlib import Path

import pytest
import yaml

from batch import Student
from batch_grader.marks.similarity import similar_notices, similar_pairs
from tests.grading.similar.disguises import disguised, padded, renamed, reordered, respaced
from tests.programs.classes import CLASS

SOLVERS = yaml.safe_load(Path(__file__).with_name("solvers.yaml").read_text("utf-8"))
SOLVERS |= {path.stem: path.read_text("utf-8") for path in sorted(CLASS.glob("parts/solve.*"))}
SKELETON = (CLASS / "parts/engine.py.txt").read_text("utf-8")
WORKS = {file: {file: SKELETON * file.endswith(".py") + text} for file, text in SOLVERS.items()}
PYTHON = [file for file in WORKS if file.endswith(".py")]


def pairs(works, teams=None):
    students = [Student(name=name, answers=[], sources=sources) for name, sources in works.items()]
    return similar_pairs(students, [(teams or {}).get(name) for name in works])


def found(works, teams=None):
    return [pair.students for pair in pairs(works, teams)]


def copy_of(file, disguise=disguised, seed=0):
    return {f"mine{Path(file).suffix}": disguise(file, WORKS[file][file], seed)}


@pytest.mark.parametrize("size", [2, 3, len(PYTHON)])
def test_honest_work_on_one_skeleton_is_no_pair(size):
    assert [names for names in combinations(PYTHON, size) if found({name: WORKS[name] for name in names})] == []


@pytest.mark.parametrize("file", WORKS)
@pytest.mark.parametrize("disguise", [renamed, reordered, padded, respaced, disguised])
def test_a_disguised_copy_is_the_only_pair_in_any_language(file, disguise):
    assert found(WORKS | {"copy": copy_of(file, disguise)}) == [(file, "copy")]


def test_a_statement_after_every_statement_hides_nothing():
    (pair,) = pairs(WORKS | {"copy": {"a.py": padded("a.py", SOLVERS["a-flag.py"], share=1)}})
    assert pair.similarity > 0.9


@pytest.mark.parametrize("others", [[], ["a-class.py"]])
def test_a_copy_is_found_in_a_class_of_two_or_three(others):
    works = {name: WORKS[name] for name in ["a-flag.py", *others]}
    assert found(works | {"copy": copy_of("a-flag.py")}) == [("a-flag.py", "copy")]


def test_a_ring_of_copies_has_one_notice():
    ring = {f"copy{seed}": copy_of("slots-by-while.py", seed=seed) for seed in range(4)}
    (notice,) = similar_notices(pairs(WORKS | ring))
    assert notice.students == (*ring, "slots-by-while.py")


def test_a_copy_may_be_split_into_files_or_saved_as_cpp():
    head, name, tail = SOLVERS["a-struct.c"].partition("int fill")
    assert found(WORKS | {"copy": {"slots.h": head, "main.cpp": name + tail}}) == [("a-struct.c", "copy")]


def test_the_most_alike_come_first():
    works = WORKS | {"far": copy_of("directions.py"), "near": WORKS["a-flag.py"]}
    assert found(works) == [("a-flag.py", "near"), ("directions.py", "far")]


def test_a_team_is_no_pair_but_each_member_pairs_with_a_copier():
    works = WORKS | {"mate": WORKS["a-flag.py"], "copy": copy_of("a-flag.py")}
    assert found(works, {"a-flag.py": "team", "mate": "team"}) == [("a-flag.py", "copy"), ("mate", "copy")]


def test_those_who_sent_only_the_skeleton_or_next_to_nothing_are_no_pairs():
    idle = {f"idle{n}": {"main.py": SKELETON + "print('impossible')"} for n in range(2)}
    odd = {"empty": {"main.py": ""}, "none": {}, "data": {"words.txt": "sun sea"}, "cut": {"a.c": '/* "'}}
    assert found(WORKS | idle | odd) == []


def test_passages_give_the_lines_on_both_sides():
    function = SOLVERS["a-flag.py"].split("\n\ndef solve")[0]
    (pair,) = pairs(WORKS | {"copy": {"b.py": '"""a\r\nb"""\r\n' + "# c\r" * 98 + function}})
    start = SKELETON.count("\n")
    assert {(mine.first - start, mine.last - start) for mine, _ in pair.passages} == {
        (theirs.first - 100, theirs.last - 100) for _, theirs in pair.passages
    }
    assert (pair.passages[0][1].file, pair.passages[-1][1].last) == ("b.py", 119)
