"""Disguised copies stand out from a class that shares a skeleton, and honest work does not."""

from itertools import combinations
from pathlib import Path

import pytest
import yaml

from batch import Student
from batch_grader.marks.similarity import compare
from tests.grading.similar.disguises import disguised, padded, renamed, reordered, respaced
from tests.programs.classes import CLASS

SOLVERS = yaml.safe_load(Path(__file__).with_name("solvers.yaml").read_text("utf-8"))
SOLVERS |= {path.stem: path.read_text("utf-8") for path in sorted(CLASS.glob("parts/solve.*"))}
SKELETON = (CLASS / "parts/engine.py.txt").read_text("utf-8")
WORKS = {file: {file: SKELETON * file.endswith(".py") + text} for file, text in SOLVERS.items()}
PYTHON = [file for file in WORKS if file.endswith(".py")]


MAIN = "import java.util.*;\npublic class Main {\npublic static void main(String[] args) {\n%s}\n}\n"
BODIES = yaml.safe_load(Path(__file__).with_name("short.yaml").read_text("utf-8"))
SHORT = {name: {"Main.java": MAIN % body} for name, body in BODIES.items()}


def compared(works, teams=None):
    students = [Student(name=name, answers=[], sources=sources) for name, sources in works.items()]
    return compare(students, [(teams or {}).get(name) for name in works])


def pairs(works, teams=None):
    return compared(works, teams).pairs


def told(works):
    return {notice.code: notice.students for notice in compared(works).notices}


def found(works, teams=None):
    return [pair.students for pair in pairs(works, teams)]


def copy_of(file, disguise=disguised, seed=0):
    return {f"mine{Path(file).suffix}": disguise(file, WORKS[file][file], seed)}


@pytest.mark.parametrize("size", [2, 3, len(PYTHON)])
def test_honest_work_on_one_skeleton_is_no_pair(size):
    assert [names for names in combinations(PYTHON, size) if found({name: WORKS[name] for name in names})] == []


@pytest.mark.parametrize("file", WORKS)
def test_a_disguised_copy_is_the_only_pair_in_any_language(rounds, file):
    disguises = [disguised, renamed, reordered, padded, respaced]
    for disguise in disguises[: rounds(len(disguises))]:
        assert found(WORKS | {"copy": copy_of(file, disguise)}) == [(file, "copy")], disguise.__name__


def test_a_statement_after_every_statement_hides_nothing():
    (pair,) = pairs(WORKS | {"copy": {"a.py": padded("a.py", SOLVERS["a-flag.py"], share=1)}})
    assert pair.similarity > 0.9


@pytest.mark.parametrize("others", [[], ["a-class.py"]])
def test_a_copy_is_found_in_a_class_of_two_or_three(others):
    works = {name: WORKS[name] for name in ["a-flag.py", *others]}
    assert found(works | {"copy": copy_of("a-flag.py")}) == [("a-flag.py", "copy")]


def test_a_ring_of_copies_has_one_notice():
    ring = {f"copy{seed}": copy_of("slots-by-while.py", seed=seed) for seed in range(4)}
    (notice,) = compared(WORKS | ring).notices
    assert notice.students == (*ring, "slots-by-while.py")


@pytest.mark.parametrize("others", [[], ["a-class.py"], list(WORKS)])
def test_any_number_of_renamed_copies_is_one_group(others):
    ring = {f"copy{seed}": copy_of("a-flag.py", renamed, seed) for seed in range(25)}
    listed = pairs(ring | {name: WORKS[name] for name in others if name != "a-flag.py"})
    assert {pair.students for pair in listed if pair.is_copy} == {("copy0", name) for name in list(ring)[1:]}
    assert len(listed) == 24


def test_copies_with_a_line_more_make_no_skeleton_of_a_groups_program():
    solver = SOLVERS["a-flag.py"]
    near = {f"near{n}": {"a.py": f"{solver}\nextra = {n}\n"} for n in range(6)}
    assert ("one", "two") in found({"one": {"a.py": solver}, "two": {"a.py": solver}} | near)


def test_only_copies_with_the_same_names_are_called_the_same_work():
    copies = {"spaced": copy_of("a-flag.py", respaced), "renamed": copy_of("a-flag.py", renamed)}
    assert told(WORKS | copies) == {
        "same-work": ("a-flag.py", "spaced"),
        "similar-work": ("a-flag.py", "renamed", "spaced"),
    }


def test_short_honest_programs_are_compared_and_are_no_pairs():
    assert compared(SHORT) == ([], [])


@pytest.mark.parametrize("name", SHORT)
@pytest.mark.parametrize("copies", [1, 9])
def test_a_short_copy_stands_out_from_programs_that_differ(name, copies):
    ring = {f"copy{n}": {"A.java": renamed("A.java", SHORT[name]["Main.java"], n)} for n in range(copies)}
    assert found(SHORT | ring) == [(name, copy) for copy in ring]


def test_a_variable_may_have_had_the_name_of_something_built_in():
    source = "n = int(input())\nsum = 0\nfor i in range(n):\n    x = int(input())\n    sum += x\nprint(sum / n)\n"
    others = {name: {"a.py": SOLVERS[name]} for name in PYTHON[:3]}
    assert found(others | {"one": {"a.py": source}, "two": {"a.py": source.replace("sum", "total")}}) == [
        ("one", "two")
    ]


@pytest.mark.parametrize(("shapes", "each"), [(3, 4), (1, 2)])
def test_where_short_programs_may_agree_by_chance_the_teacher_is_told_so(shapes, each):
    sources = [SHORT[name]["Main.java"] for name in ("for-loop", "shares", "count-down")[:shapes]] * each
    works = {f"s{n}": {"A.java": renamed("A.java", source, n)} for n, source in enumerate(sources)}
    assert (found(works), told(works)) == ([], {"not-compared": tuple(works)})


def test_a_short_copy_with_the_same_names_needs_no_class_to_stand_out_from():
    assert found({"one": SHORT["for-loop"], "two": SHORT["for-loop"]}) == [("one", "two")]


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
