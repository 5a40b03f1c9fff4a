"""A mark comes from one plain run with one answer, and another way counts only on evidence."""

import random
from collections import Counter

import pytest

from tests.helpers import FRAME, crossword_text, in_language, linux_only
from tests.programs.students import ALL_CORRECT, PLAIN, PUZZLES, SOLVER

pytestmark = linux_only

DECLARED = {"plain_tests": True, "way": {"stdin": "{file}"}, "compare": "words"}
USUAL = {"puzzles/batch.yaml": {"way": {"stdin": "{puzzle}"}}}
PARITY = "print('NO' if int(input()) % 2 else 'YES')"


def plain_tests(pairs, **settings):
    files = {f"puzzles/{n}.{end}": pair[end == "ans"] for n, pair in enumerate(pairs) for end in ("in", "ans")}
    config = {key: value for key, value in (DECLARED | settings).items() if value is not None}
    return files | {"puzzles/batch.yaml": config}


def parity(count, **settings):
    return plain_tests([(f"{n}\n", "NO\n" if n % 2 else "YES\n") for n in range(count)], **settings)


def outcomes(cli, puzzles, programs, *flags):
    """Each student's score, or `held`."""
    cli.write(puzzles | {f"class/{name}/main.py": source for name, source in programs.items()})
    cli("grade", "puzzles", "class", "--programs", *flags)
    return {name: "held" if "fault" in cli.verdicts()[name] else each["score"] for name, each in cli.students().items()}


def codes(cli, name):
    return {each["code"] for answer in cli.students()[name]["answers"] for each in answer["diagnostics"]}


def test_no_second_stream_or_file_counts(cli):
    programs = {
        "right": PARITY,
        "streams": "import sys\nprint('YES')\nprint('NO', file=sys.stderr)",
        "files": "print('YES')\nopen('output.txt', 'w').write('NO')",
        "logs": f"open('output.txt', 'w').write('started')\n{PARITY}",
        "blind": "import sys\nassert not sys.stdin.read().strip()\nprint('YES')",
    }
    assert outcomes(cli, parity(4), programs) == {"right": 4, "streams": 2, "files": 2, "logs": 4, "blind": 0}


def test_a_fill_with_a_claim_beside_it_is_one_answer(cli):
    hedges = "print('SUN\\nE#U\\nART')\nopen('log.txt', 'w').write('impossible')"
    assert outcomes(cli, PUZZLES, {"s": hedges}) == {"s": 1}


def test_the_answer_file_and_the_terminal_are_settled_and_reported(cli):
    writes = SOLVER + "open('out.txt', 'w').write(answer(sys.stdin.read()))\nprint('Done')"
    exits = SOLVER + "said = answer(sys.stdin.read())\nsys.exit(said) if said == 'impossible' else print(said)"
    assert outcomes(cli, PUZZLES | USUAL, {"writes": writes, "exits": exits}) == {"writes": 3, "exits": 3}
    ways = {name: each["program"]["way"] for name, each in cli.students().items()}
    assert (ways["writes"]["answer"], ways["exits"]["terminal"]) == ("out.txt", True)
    assert "other-way" not in codes(cli, "writes") | codes(cli, "exits")


def test_a_way_that_says_no_terminal_gets_none(cli):
    programs = {"right": PARITY, "s": "import sys\nsys.exit('NO' if int(input()) % 2 else 'YES')"}
    assert outcomes(cli, parity(2, way={"stdin": "{file}", "terminal": False}), programs) == {"right": 2, "s": 0}


def blind_program(rng, answers):
    """It says each of some answers in a place of its own, and may choose them by how it is started."""
    places = ["sys.stdout", "sys.stderr", "open('output.txt', 'w')", "open('log.txt', 'w')"]
    conditions = ["True", "True", "sys.stdout.isatty()", "sys.argv[1:]", "os.path.exists('input.txt')"]
    lines = [
        f"if {rng.choice(conditions)}: print({rng.choice(answers)!r}, file={place}, flush=True)"
        for place in rng.sample(places, rng.randint(1, 4))
    ]
    return "\n".join(["import os, sys", *lines, rng.choice(["", "sys.exit(1)", "1 / 0"])])


def test_no_program_that_ignores_its_input_earns_more_than_its_best_single_answer(cli, rounds):
    rng = random.Random(31)
    right = ["A", "A", "A", "B", "B", "C"]
    programs = {f"s{number}": blind_program(rng, right) for number in range(rounds(16))} | {"plain": "print('A')"}
    outcomes(cli, plain_tests([(f"{n}\n", answer) for n, answer in enumerate(right)]), programs)
    for name, student in cli.students().items():
        passed = Counter(right[n] for n, each in enumerate(student["answers"]) if each["verdict"] == "correct")
        assert len(passed) <= 1, programs[name]
    assert cli.students()["plain"]["score"] == right.count("A")


def test_trials_mend_no_mistake(cli):
    loses = SOLVER + "print(answer('\\n'.join(sys.stdin.read().split()[:-1])))"
    words = ["sun", "sea", "nut", "art"]
    puzzles = {"puzzles/a.txt": crossword_text(FRAME, [*words, "spare"]), "puzzles/b.txt": crossword_text(FRAME, words)}
    assert outcomes(cli, puzzles, {"s": loses}) == {"s": 1}


def test_a_hang_on_one_test_shortens_no_other(cli):
    hangs = f"import time\nn = int(input())\ntime.sleep(900 if n == 0 else 0.3)\n{PARITY.replace('int(input())', 'n')}"
    assert outcomes(cli, parity(3, timeout=1), {"s": hangs}) == {"s": 2}


def test_a_program_is_given_up_after_five_time_outs(cli):
    programs = {"right": PARITY, "loops": "while True: pass"}
    assert outcomes(cli, parity(9, timeout=0.2), programs) == {"right": 9, "loops": "held"}
    answers = cli.students()["loops"]["answers"]
    assert [number for number, each in enumerate(answers) if each["seconds"]] == [0, 2, 4, 6, 8]
    assert cli("grade", "puzzles", "class/loops", "--single", "--programs").returncode == 1


def test_a_near_miss_is_held_until_the_teacher_says_how_to_compare(cli):
    programs = {"right": PARITY, "lower": PARITY.replace("'NO'", "'no'"), "other": "print(input())"}
    assert outcomes(cli, parity(2, compare=None), programs) == {"right": 2, "lower": "held", "other": "held"}
    assert "near-miss" in codes(cli, "lower")
    assert cli("grade", "puzzles", "class/lower", "--single", "--programs").returncode == 0
    assert cli("publish", "puzzles", "--out", "kit").returncode == 0
    assert cli("grade", "kit/tests", "class/lower", "--single", "--programs").returncode == 1


@pytest.mark.parametrize("says", ["print('Кроссворд не разгадать')", "sys.exit('It beats me')"])
def test_a_claim_that_is_not_understood_is_held(cli, says):
    program = SOLVER + f"said = answer(sys.stdin.read())\n{says} if said == 'impossible' else print(said)"
    outcomes(cli, PUZZLES, {"s": program})
    assert cli.verdicts() == {"s": "correct correct fault"}
    assert "`impossible`" in cli.students()["s"]["answers"][2]["diagnostics"][0]["help"]


def test_an_answer_file_with_a_claim_that_is_not_understood_is_held(cli):
    cli.write(PUZZLES | {f"class/s/{name}.txt": "It beats me" for name in ("a", "b", "none")})
    cli("grade", "puzzles", "class")
    assert cli.verdicts() == {"s": "wrong wrong fault"}


def test_a_claim_from_a_search_that_goes_on_is_held(cli):
    program = SOLVER + "print(said := answer(sys.stdin.read()))\nwhile said == 'impossible': pass"
    outcomes(cli, PUZZLES, {"s": program}, "--timeout", 0.3)
    assert cli.verdicts() == {"s": "correct correct fault"}


@pytest.mark.parametrize("guessed", ["source", "answer"])
def test_letters_that_a_guessed_encoding_may_have_changed_are_held(cli, guessed):
    saved = {"source": ("cp1252", "utf-8"), "answer": ("utf-8", "koi8-r")}[guessed]
    word = {"source": "café", "answer": "чай"}[guessed]
    tests = plain_tests([("1\n", "tea\n"), ("2\n", f"{word}\n".encode(saved[1]))])
    program = f"print('tea' if input() == '1' else '{word}')".encode(saved[0])
    assert outcomes(cli, tests, {"s": program}) in ({"s": "held"}, {"s": 2})


def test_other_letters_are_wrong_where_nothing_was_guessed(cli):
    tests = plain_tests([("1\n", "tea\n"), ("2\n", "чай\n")])
    assert outcomes(cli, tests, {"s": "print('tea' if input() == '1' else 'сок')"}) == {"s": 1}


def test_a_draft_gets_no_low_score_beside_a_program_that_cannot_be_run_here(cli):
    cli.write({"class/s/final.py": "import a_library_that_nobody_has\n" + PLAIN})
    assert outcomes(cli, PUZZLES | USUAL, {"s": "print('SUN\\nE#U\\nART')"}) == {"s": "held"}


def test_every_crossword_comes_in_one_form(cli):
    strict = (
        SOLVER
        + "given = sys.stdin.read()\nassert not set(given) & set('.-ё') and given[1] == '\\n'\nprint(answer(given))"
    )
    puzzles = {
        "puzzles/a.txt": crossword_text(),
        "puzzles/b.txt": crossword_text(["...", ".#.", "..."], ["s-un", "sea", "nut", "art"]),
        "puzzles/c.txt": crossword_text(FRAME, ["ёрш", "ель", "шип", "ьуп"]),
        "puzzles/batch.yaml": {"way": {"stdin": "{puzzle}"}, "fold": {"Ё": "Е"}},
    }
    assert outcomes(cli, puzzles, {"s": strict}) == {"s": 3}


def test_a_program_that_was_written_for_the_files_own_signs_keeps_its_marks(cli):
    dotted = {name: text.replace("_", ".") for name, text in PUZZLES.items()}
    outcomes(cli, dotted, {"s": PLAIN.replace('"_"', '"."')})
    assert cli.verdicts() == {"s": ALL_CORRECT}


def test_a_letter_that_the_declared_encoding_lacks_is_not_given_in_another(cli):
    tests = plain_tests([("é\n", "é\n")], way={"stdin": "{puzzle}", "encoding": "windows-1251"})
    outcomes(cli, tests, {"s": "print(1)"})
    assert 'windows-1251, has no "é"' in cli.read("batch-out/feedback/s.txt")


def test_an_output_is_kept_once(cli):
    program = "import sys\nsys.stdout.buffer.write('чай\\n'.encode('cp866'))"
    assert outcomes(cli, plain_tests([("1\n", "чай\n")]), {"s": program}) == {"s": 1}
    assert len(cli.read("batch-out/outputs/s/0.in.txt").splitlines()) == 1


def test_a_command_reads_nothing_that_lies_beside_its_script(cli):
    cli.write(
        {"bin/run.sh": "#!/bin/sh\nexec /bin/sh main.sh\n", "bin/model.sh": "echo YES", "lib/model.sh": "echo YES"}
    )
    (cli.folder / "bin/run.sh").chmod(0o755)
    students = {"own": "echo YES"} | {folder: f". {cli.folder / folder}/model.sh" for folder in ("bin", "lib")}
    cli.write(parity(1) | {f"class/{name}/main.sh": script for name, script in students.items()})
    cli("grade", "puzzles", "class", "--command", cli.folder / "bin/run.sh")
    assert cli.verdicts() == {"own": "correct", "bin": "wrong", "lib": "wrong"}


def test_the_command_to_try_a_program_works_on_a_plain_test(cli):
    cli.write(parity(1) | {"class/s/main.py": "print(open('input.txt').read() * 3)"})
    lines = cli("grade", "puzzles", "class", "--programs").stdout.splitlines()
    assert cli(*next(line.split()[1:] for line in lines if "puzzle-batch try" in line)).stdout.split() == ["0"] * 3


SUMS = [("1\n2\n", "3\n"), ("20\n30\n", "50\n")]
# At home, each shows the sum and nothing else.
ONLY_THE_SUM = {
    "a.py": r"print('\033[H\033[2J')" + "\nprint(int(input()) + int(input()))\n" + r"print('\033[0m\033c', end='')",
    "a.pas": "uses crt; var a, b: integer; begin clrscr; gotoxy(1, 1); readln(a); readln(b); writeln(a + b) end.",
    "bell.py": r"print(int(input()) + int(input()), end='\n\a')",
    "a.js": "console.log(+prompt() + +prompt());",
}


@pytest.mark.parametrize("name", [in_language(name.partition(".")[2], name) for name in ONLY_THE_SUM])
def test_no_line_end_is_added_to_what_a_program_prints(cli, name):
    cli.write(plain_tests(SUMS, compare="exact") | {f"class/s/{name}": ONLY_THE_SUM[name]})
    cli("grade", "puzzles", "class", "--programs")
    assert cli.verdicts() == {"s": "correct correct"}


def test_a_program_that_works_only_when_lines_are_typed_one_by_one_keeps_its_marks(cli):
    """As a Java program with a new `Scanner` for each number does, it loses all that comes after a line."""
    source = "import os\nask = lambda: int((os.read(0, 999) or b'0').split()[0])\nprint(ask() + ask())"
    assert outcomes(cli, plain_tests(SUMS), {"s": source}) == {"s": 2}
    assert cli.students()["s"]["program"]["way"]["line_by_line"]
