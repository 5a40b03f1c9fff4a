"""Which files are plain tests."""

import pytest

import batch
from batch import UsageError


@pytest.fixture
def run(tmp_path):
    """Each result's first code, or else the right answer. A file holds its own name."""

    def run(*names, settings=""):
        for name in names:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(name)
        (tmp_path / "batch.yaml").write_text(f"plain_tests: true\n{settings}")
        results = batch.run(tmp_path, jobs=1).results
        return {each.path: each.diagnostics[0].code if each.diagnostics else each.text for each in results}

    return run


def test_a_file_without_its_partner_is_an_error(run):
    found = run("1.in", "1.ans", "2.IN", "2.OUT", "7.in.txt", "7.ans", "8.in", "9.out", "notes.txt")
    assert found == {"1.in": "1.ans", "2.IN": "2.OUT"} | dict.fromkeys(["7.ans", "8.in", "9.out"], "unpaired-test")


def test_what_is_excluded_is_not_missed(run):
    found = run("1.in", "1.ans", "2.in", "2.ans", "3.in", "a.out", settings="exclude: [2.in, 3.in, a.out]")
    assert found == {"1.in": "1.ans"}


@pytest.mark.parametrize(
    ("input", "answer"),
    [("in.*.txt", "out.*.txt"), ("*", "*.a"), ("t[*].dat", "*.ans"), ("in/*.txt", "out/*.txt"), ("*/in", "*/out")],
)
def test_other_names_are_paired_beside_the_usual_ones(run, input, answer):
    names = [name.replace("*", number) for name, number in ((input, "1"), (answer, "1"), (input, "2"), (answer, "3"))]
    found = run(*names, "4.in", "4.out", settings=f"test_names: {{input: '{input}', answer: '{answer}'}}")
    assert {path: text.removeprefix("../") for path, text in found.items()} == {
        names[0]: names[1],
        names[2]: "unpaired-test",
        names[3]: "unpaired-test",
        "4.in": "4.out",
    }


@pytest.mark.parametrize("size", [(16 << 20) + 1, 65 << 20])
def test_an_answer_that_no_program_may_print_is_an_error(run, tmp_path, size):
    with (tmp_path / "1.ans").open("wb") as file:
        file.truncate(size)
    assert run("1.in") == {"1.in": "too-large"}


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ("compare: tokens", "words, lines, exact"),
        ("pattern: '(a'", "no regular expression"),
        ("pattern: 'a{99999999999}'", "no regular expression"),
        ("test_names: {input: 'in*'}", "with one *"),
        ("test_names: {input: in, answer: out}", "with one *"),
        ("test_names: {input: '*.txt', answer: '*.TXT'}", "must differ"),
    ],
)
def test_a_bad_setting_is_explained(run, settings, says):
    with pytest.raises(UsageError) as raised:
        run("1.in", "1.ans", settings=settings)
    assert says in raised.value.report
