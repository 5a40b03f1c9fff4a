"""Finding the program among untidy files."""

import pytest

from batch_grader.programs.entries import find_programs, in_other_languages
from batch_grader.programs.errors import NotRunnable
from batch_grader.programs.sources import without_comments
from batch_languages import batch_languages
from batch_languages.python import PYTHON

SCRIPT = "print(input())\n"
OTHER = "print(input(), 2)\n"
C_MAIN = "int main(void) { return 0; }\n"

ENTRIES = {
    "a lone file, however deep": ({"Лаб 3/new/task.py": SCRIPT, "report.docx": b"PK\0"}, "Лаб 3/new/task.py"),
    "main among several": ({"Main.py": SCRIPT, "generate.py": OTHER}, "Main.py"),
    "the one that imports": ({"lib.py": "def f(): pass\nif __name__: f()", "run.py": "import lib\nlib.f()"}, "run.py"),
    "a script under a guard": ({"a.py": 'if __name__ == "__main__":\n    f()', "a_old.py": SCRIPT}, "a.py"),
    "not a module that nobody uses": ({"a.py": SCRIPT, "words.py": "import os\nWORDS = [\n  1,\n]\n"}, "a.py"),
    "not an editor's greeting": ({"main.py": "print('Hello, World!')", "a.py": SCRIPT}, "a.py"),
    "a main that greets and goes on": ({"main.py": "import a\nprint('Hello world')", "a.py": SCRIPT}, "main.py"),
    "not its tests": ({"a.py": SCRIPT, "test_a.py": "import a\nprint(a)", "tests/b.py": OTHER}, "a.py"),
    "a test that is all that starts": ({"a.py": "def f(): pass", "test.py": "import a\na.f()"}, "test.py"),
    "not an old version": ({"a.py": SCRIPT, "old/main.py": OTHER, "a - копия.py": OTHER}, "a.py"),
    "one of two that are the same": ({"a.py": SCRIPT, "a/a.py": SCRIPT + "\n"}, "a.py"),
    "not an environment": ({"a.py": SCRIPT, "env/pyvenv.cfg": "", "env/Scripts/activate_this.py": OTHER}, "a.py"),
    "not what CMake leaves": ({"a.c": C_MAIN, "build/CMakeFiles/3.2/Id.c": C_MAIN + " int a;"}, "a.c"),
    "not a main in a comment": ({"a.c": C_MAIN, "b.c": f"/* {C_MAIN} */ int b;"}, "a.c"),
    "a source with .txt after its name": ({"a.py.txt": SCRIPT, "input.txt": "3"}, "a.py"),
    "a source known by its text": ({"lab.txt": "#include <iostream>\n" + C_MAIN, "in.txt": "3\n___"}, "lab.cpp"),
    "a source in UTF-16": ({"a.c": C_MAIN.encode("utf-16"), "b.c": "int b;"}, "a.c"),
    "a main that was uploaded twice": ({"main-1.py": SCRIPT, "generate.py": OTHER}, "main-1.py"),
}


@pytest.mark.parametrize("case", ENTRIES)
def test_the_entry_is(find, case):
    files, entry = ENTRIES[case]
    assert find(files).entry == entry


def test_every_program_is_found_and_the_likeliest_is_first():
    files = {"old/main.py": OTHER, "test_a.py": "import a\nprint(1)", "a.py": SCRIPT, "main.c": C_MAIN}
    found = find_programs({name: text.encode() for name, text in files.items()}, batch_languages())
    assert [(each.entry, each.is_helper) for each in found] == [
        ("main.c", False), ("a.py", False), ("test_a.py", True), ("old/main.py", False),
    ]  # fmt: skip


def test_the_teacher_settles_it_with_a_glob(find):
    assert find({"lab/main.py": SCRIPT, "lab/V2.py": OTHER}, "v2.*").entry == "lab/V2.py"


def test_a_glob_that_fits_nothing_leaves_the_choice_open(find):
    assert find({"a.py": SCRIPT}, "v2.*").entry == "a.py"


def test_work_with_no_source_is_missing(find):
    with pytest.raises(NotRunnable) as raised:
        find({"report.txt": "The program reads a grid.", "empty.py": "\n"})
    assert raised.value.verdict == "missing"


def test_a_module_that_was_uploaded_twice_gets_its_name_back(find):
    assert "lib.py" in find({"main.py": "import lib\nlib.f()", "lib-2.py": "def f(): pass"}).files


def test_the_files_that_a_source_speaks_of_are_known(find):
    source = 'open("C:\\\\lab\\\\grid.txt") # "old.txt"\nprint("Enter the name")'
    assert find({"a.py": source}).mentions().files == ["C:\\lab\\grid.txt"]


def test_a_part_that_is_named_like_a_tool_is_still_built(find):
    assert find({"main.c": C_MAIN, "plot.c": "void plot(void) {}"}).parts == ("plot.c",)


def test_a_comment_sign_in_a_string_starts_no_comment():
    assert without_comments(PYTHON, "f('#a') # mine").strip() == "f('#a')"


@pytest.mark.parametrize("name", ["main.docx", "main.txt", "main.py.bak", "final.text", "final"])
def test_a_program_under_any_other_extension_is_found_beside_a_draft(name):
    files = {"main.py": OTHER.encode(), name: SCRIPT.encode()}
    assert [each.files[each.entry].decode() for each in find_programs(files, batch_languages())] == [OTHER, SCRIPT]


@pytest.mark.parametrize("name", ["final.rb", "final.pl", "Final.kt", "final.r", "final.nim"])
def test_a_source_in_any_other_language_is_a_doubt(name):
    assert name in in_other_languages(["main.py", name], [".py"])[0].message


def test_what_lies_beside_any_program_is_no_doubt():
    names = "run.sh Makefile CMakeLists.txt a.json b.xml c.md d.html e.css 1.in 1.out 1.ans x.docx y.pdf"
    names += " z.png go.mod a.sln"
    names += " a.csproj a.log a.exe a.o a.class Cargo.toml Cargo.lock a.bat a.csv a.dat a.yml a.ini a.jar a.iml a.tex"
    assert in_other_languages(names.split(), [".py"]) == []
