"""However right work is packed, named, padded or saved, it gets full marks or is held. It never gets less."""

import unicodedata
from random import Random

import pytest

import batch
from tests.grading.packing import rarred, tarred
from tests.helpers import crossword_text, linux_only, write, zipped
from tests.mutations import mutations

PUZZLES = {"p/first.txt": crossword_text(["___"], ["sun"]), "p/second.txt": crossword_text(["_____"], ["чайка"])}
ANSWERS = {"first.txt": "SUN\n", "second.txt": "ЧАЙКА\n"}
PROGRAM = {"main.py": "# Печатает единственное слово\nimport sys\n\nprint(sys.stdin.read().split()[-1])\n"}
DRAFTS = {".txt": "NUS\n", ".py": "print('SUN')\n"}

NAMES = ["{}{}", "{} (1){}", "{}-1{}", "{}_final{}", "Иванов {}{}", "{}{}.txt", "{}.docx", "{}", "ответ{1}", "hw/{}{}"]
EXTRAS = {
    "README.md": "# lab",
    "notes.txt": "ask about it",
    "report.docx": b"PK\3\4",
    "Thumbs.db": b"\0\1",
    "__MACOSX/._main.py": b"\0\5",
    "old.zip": b"PK\3\4",
    "generator.py": "print(3)",
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "windows-1251", "cp866", "koi8-r"]
# Each with whether it has sums that are checked. Without them, a changed byte cannot be told from a typo.
PACKERS = {
    ".zip": (zipped, True),
    ".tar.gz": (lambda files: tarred(files, "gz"), True),
    ".tar.xz": (lambda files: tarred(files, "xz"), True),
    ".rar": (rarred, False),
    ".tar": (tarred, False),
}


def renamed(random, files):
    name = random.choice(sorted(files))
    stem, dot, extension = name.rpartition(".")
    new = random.choice([str, str.upper])(random.choice(NAMES).format(stem, dot + extension))
    draft = {name: DRAFTS[dot + extension]} if new.lower().endswith(extension) and random.random() < 0.4 else {}
    return draft | {new if each == name else each: content for each, content in files.items()}


def saved(random, files):
    def save(text):
        text = unicodedata.normalize(random.choice(["NFC", "NFC", "NFD"]), text)
        text = text.replace("\n", random.choice(["\n", "\r\n", "\r", " \n\n"]))
        encoding = random.choice(ENCODINGS)
        return (text if encoding.startswith("utf") else unicodedata.normalize("NFC", text)).encode(encoding)

    return {name: save(text) for name, text in files.items()}


def padded(random, files):
    return dict(random.sample(sorted(EXTRAS.items()), 2)) | files


def packed(random, files):
    extension = random.choice(sorted(PACKERS))
    pack, has_sums = PACKERS[extension]
    data = pack(files)
    if random.random() < 0.4:
        (data,) = mutations(data, 1, random.random()) if has_sums else [data[: random.randrange(len(data))]]
    return {"work" + random.choice([extension] * 4 + [".zip", ".7z", ""]): data}


def damaged(seed, files):
    random = Random(seed)
    for damage in (renamed, saved, padded, packed, packed):
        files = damage(random, files) if random.random() < 0.45 else files
    return files


@pytest.mark.parametrize(
    ("work", "count", "flags"),
    [(ANSWERS, 150, {}), pytest.param(PROGRAM, 20, {"programs": True, "isolate": "auto"}, marks=linux_only)],
    ids=["answers", "program"],
)
def test_damaged_packaging_gives_full_marks_or_a_hold(tmp_path, rounds, work, count, flags):
    count = rounds(count)
    works = {f"s{seed}": damaged(seed, work) for seed in range(count)}
    write(tmp_path, PUZZLES | {f"c/{name}/{file}": data for name in works for file, data in works[name].items()})
    students = batch.grade(tmp_path / "p", tmp_path / "c", student_depth=1, jobs=1, **flags).students
    decided = [student for student in students if student.is_decided]
    assert {each.name: works[each.name] for each in decided if each.score < each.max_score} == {}
    assert len(students) == count
    assert len(decided) > count / 3, "holding everybody would be no answer"


@pytest.mark.parametrize(
    ("others", "verdict"),
    [
        ({"notes.txt": "ask about it", "first (1).txt": "NSU"}, "wrong"),
        ({"fixed.txt": "SUN"}, "fault"),
        ({"first (1).txt": "SUN"}, "fault"),
        ({"final.zip": "PK"}, "fault"),
    ],
)
def test_a_wrong_answer_is_held_only_if_a_right_one_may_lie_beside_it(tmp_path, others, verdict):
    write(tmp_path, PUZZLES | {f"s/{name}": text for name, text in ({"first.txt": "NUS"} | others).items()})
    (student,) = batch.grade(tmp_path / "p", tmp_path / "s", single=True, jobs=1).students
    assert student.answers[0].verdict == verdict
