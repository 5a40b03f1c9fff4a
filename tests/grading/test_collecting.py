"""From one student's files to one answer for each puzzle, within the student's size budget."""

import pytest

from batch import Malformed
from batch._plugins.loading import select
from batch_grader.answers.judgement import Judgement
from batch_grader.classes.matching import Matcher
from batch_grader.classes.senders import Downloads, Work
from batch_grader.classes.uploads import MAX_ANSWER_BYTES, SizeBudget, list_archive, list_folder
from batch_grader.judging.collecting import Collector
from tests.helpers import write, zipped


def anything(name):
    return True


@pytest.fixture
def collect(tmp_path):
    """For each puzzle, the name of the file that answers it, or the verdict and the code."""

    def collect(files, *puzzles):
        write(tmp_path, files)
        work = Work("s", uploads=list_folder(str(tmp_path), (), anything))
        found = Collector(puzzles, Matcher(puzzles, []), Downloads(select().registry), (), None).collect(work)
        return [
            f"{each.status} {each.diagnostics[0].code}" if isinstance(each, Judgement) else each.name for each in found
        ]

    return collect


@pytest.mark.parametrize("packed", [False, True])
def test_each_file_that_is_read_is_charged_to_the_budget(tmp_path, packed):
    files = dict.fromkeys(["a", "b", "c"], "12345")
    write(tmp_path, {"work": zipped(files)} if packed else {f"work/{name}": text for name, text in files.items()})
    path = str(tmp_path / "work")
    first, second, third = list_archive(path, anything) if packed else list_folder(path, (), anything)
    budget = SizeBudget(bytes_left=10)
    assert budget.read(first) + budget.read(second) == b"1234512345"
    with pytest.raises(Malformed, match="over 256 MiB"):
        budget.read(third)


def test_two_answers_that_differ_are_not_chosen_between(collect):
    assert collect({"a.txt": "one", "a.out": "two"}, "a.txt") == ["unreadable ambiguous-answer"]


def test_an_empty_file_does_not_displace_an_answer(collect):
    assert collect({"a.txt": "", "a.out": "one"}, "a.txt") == ["a.out"]


def test_an_empty_file_counts_where_there_is_nothing_else(collect):
    assert collect({"a.txt": "", "b.txt": "one"}, "a.txt", "b.txt") == ["a.txt", "b.txt"]


def test_an_answer_that_cannot_be_read_does_not_give_way_to_a_worse_one(collect):
    work = zipped({"a.txt": b" " * (MAX_ANSWER_BYTES + 1), "a_old.txt": "one"})
    assert collect({"work.zip": work}, "a.txt") == ["unreadable too-large"]


def test_a_zip_in_a_folder_is_opened_under_its_own_name(collect):
    work = zipped({"a.txt": "one"})
    files = {"hw/week1.zip": work, "hw/week2.zip": work}
    assert collect(files, "week1/a.txt", "week2/a.txt") == ["hw/week1/a.txt", "hw/week2/a.txt"]


def test_a_file_in_a_folder_is_judged_by_its_own_extension(collect):
    assert collect({"hw/a.docx": "one", "hw.old/b.txt": "one"}, "a.txt", "b.txt") == [
        "unreadable no-answer",
        "hw.old/b.txt",
    ]


def test_a_mention_goes_by_every_folder_above_it(collect):
    files = {"x/1/my_a.txt": "one", "y/1/my_a.txt": "two"}
    assert collect(files, "x/1/a.txt", "y/1/a.txt") == ["x/1/my_a.txt", "y/1/my_a.txt"]


def test_an_answer_named_after_the_whole_puzzle_comes_first(collect):
    assert collect({"a.yaml.txt": "one", "a.yaml": "two"}, "a.yaml") == ["a.yaml.txt"]


def test_a_folder_that_is_left_out_or_hidden_is_not_looked_into(tmp_path):
    write(tmp_path, {"a.txt": "", "out/a.txt": "", ".git/a.txt": ""})
    assert [each.name for each in list_folder(str(tmp_path), {str(tmp_path / "out")}, anything)] == ["a.txt"]


@pytest.mark.parametrize(("length", "listed"), [(600, 1), (601, 0)])
def test_a_path_in_a_zip_may_be_as_long_as_the_limit(tmp_path, length, listed):
    write(tmp_path, {"work.zip": zipped({"a" * length: "1"})})
    assert len(list_archive(str(tmp_path / "work.zip"), anything)) == listed
