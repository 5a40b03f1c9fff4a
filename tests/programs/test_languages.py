"""Each language, with its real compiler and the habits that beginners bring from their own."""

import re
import subprocess
import textwrap
from dataclasses import replace

import pytest

from batch import Language
from batch_grader.programs.building import build
from batch_grader.programs.errors import NotRunnable
from batch_grader.programs.tools import Isolation
from batch_grader.programs.ways import RunInput
from tests.helpers import WINDOWS, in_language, linux_only

# Each reads a number and a word, and prints the word.
HABITS = {
    "c: from Visual Studio": {
        "Lab/Lab.c": r"""#include "stdafx.h"
#include <Windows.h>
#include <conio.h>
void main() { int n; char w[20], c[20]; bool b = true; SetConsoleCP(1251); setlocale(LC_ALL, "Russian");
  scanf_s("%d %s", &n, w, (unsigned)_countof(w)); strcpy_s(c, 20, w); printf_s("%s\n", c);
  system("pause"); _getch(); }"""
    },
    "c: that flushes its input": {
        "a.c": '#include <stdio.h>\nmain() { int n; char w[20]; scanf("%d", &n); fflush(stdin); gets(w); puts(w); }'
    },
    "c: with its own getline": {
        "a.c": '#include <stdio.h>\nint getline(char *s) { return scanf("%s", s); }\n'
        "int main() { char w[20]; getline(w); getline(w); puts(w); }"
    },
    "c: in several files, one of them stray": {
        "src/MAIN.C": '#include "Read.H"\nint main() { echo(); }',
        "include/read.h": "#include <stdio.h>\nvoid echo();",
        "src/read.c": '#include "read.h"\nvoid echo() { char w[20]; scanf("%*d %s", w); puts(w); }',
        "src/notes.c": "to do",
    },
    "c: that includes a source": {
        "main.c": '#include "read.c"\nint main() { echo(); }',
        "read.c": '#include <stdio.h>\nvoid echo() { char w[20]; scanf("%*d %s", w); puts(w); }',
    },
    "cpp: that forgets to return": {
        "Source.cpp": """#include <iostream>
using namespace std;
int show(string w) { cout << w << endl; }
void main() { locale::global(locale("Russian")); int n; string w; cin >> n >> w; char c[9]; strcpy_s(c, w.c_str());
  const wchar_t *title = L"Кроссворд"; reverse(c, c); show(c); }""".encode("cp1251")
    },
    "c: from before prototypes": {
        "a.c": "#include <stdio.h>\ntypedef enum { no, yes, true } bool;\nint show();\n"
        "void main() { char w[2][20]; bool b = take(w); if (!b) return; show(w); }\n"
        'take(char **w) { return scanf("%*d %s", w); }\nint show(w) char *w; { puts(w); }'
    },
    "c: with a global named index, and Microsoft's max": {
        "a.c": "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint index;\n"
        'int main() { char w[20]; scanf("%d %s", &index, w); puts(w + max(index - 9, 0)); }'
    },
    "cpp: with globals that GNU's headers name too": {
        "a.cpp": "#include <bits/stdc++.h>\nusing namespace std;\nint index, y1;\noptional<string> w{in_place};\n"
        "int main() { cin >> index >> *w; cout << w->substr(y1); }"
    },
    "cpp: with Microsoft's max, and a global named size": {
        "a.cpp": "#include <iostream>\n#include <windows.h>\n#include <vector>\nusing namespace std;\nint size;\n"
        "int main() { string w; cin >> size >> w; cout << w.substr(0, max(w.size(), size)); }"
    },
    "cpp: of 2023, that forgets to return": {
        "a.cpp": "#include <iostream>\n#include <string>\nstd::string w;\nbool take() { std::cin >> w >> w; }\n"
        'int main() { take(); if (w.contains("u")) std::cout << w; }'
    },
    "js: as a module with a prompt": {
        "app.mjs": "import sync from 'prompt-sync';\nimport { question } from 'readline-sync';\n"
        "sync()('');\nconsole.log(question(''));"
    },
    "cs: that swaps by a tuple": {
        "a.cs": "class A { static string n, w; static void Swap(string[] a) => (a[0], a[1]) = (a[1], a[0]);\n"
        "static void Main() { var (a, b) = (Console.ReadLine(), Console.ReadLine()); (n, w) = (b, a);\n"
        "if (n != w) (n, w) = (w, n); var both = new[] { n, w }; Swap(both); Console.Write(both[0]); } }"
    },
    "java: in a package, under another name": {
        "src/edu/Main-1.java": """package edu; // Слово
class Helper { }
public class Main { static class Inner { } public static void main(String[] a) {
  java.util.Scanner in = new java.util.Scanner(System.in); in.nextInt();
  System.out.println(in.next()); } }""".encode("cp1251")
    },
    "turbo pascal": {
        "LAB.PAS": "uses Crt;\nvar n: integer; w: string; result: char;\n"
        "begin clrscr; textcolor(red); readln(n); readln(w); w[0] := chr(n); writeln(w); readkey end."
    },
    "delphi with a unit": {
        "P.dpr": "program P;\n{$APPTYPE CONSOLE}\n{$R *.res}\nuses System.SysUtils, Winapi.Windows, words;\n"
        "begin SetConsoleCP(1251); readln; writeln(Next) end.",
        "Words.pas": "unit Words; interface function Next: string; implementation\n"
        "function Next: string; begin readln(Result) end; end.",
    },
    "js: with a prompt": {
        "app.js": "const ask = require('prompt-sync')();\n"
        "const { show } = require('./show');\nask('');\nshow(ask(''));",
        "show.js": "exports.show = console.log;",
    },
    "cs: of today's template": {
        "App/Program.cs": """// See the template
int n = int.Parse(Console.ReadLine()!);
List<string> words = new();
string? word = Console.ReadLine();
words.Add(word);
Console.Clear();
Show(words.First());
Console.ReadKey();

void Show(string text)
{
    Screen.Printer.Print(text);
}
""",
        "App/Printer.cs": "namespace Screen;\n"
        "class Printer { public static void Print(string s) => Console.WriteLine(s); }",
        "App/obj/Debug/net8.0/App.AssemblyInfo.cs": "[assembly: Unknown]",
    },
    "go: in a module": {
        "go.mod": "module lab\n\ngo 1.18.3\n",
        "main.go": 'package main\nimport "lab/echo"\nfunc main() { echo.Word() }',
        "echo/echo.go": 'package echo\nimport "fmt"\nfunc Word() { var n, w string; fmt.Scan(&n, &w); fmt.Println(w) }',
    },
    "rs: with a module": {
        "src/main.rs": "mod echo;\nfn main() { echo::word() }",
        "src/echo.rs": 'pub fn word() { println!("{}", std::io::stdin().lines().nth(1).unwrap().unwrap()) }',
    },
    "py: from Windows": {
        "lab/src/run.py": "# coding: cp1251\nimport os, msvcrt, subprocess\nfrom colorama import Fore\n"
        "from src.util import слово\nos.system('cls')\n"
        "red = Fore.RED + input()\nprint(слово())\nmsvcrt.getch()".encode("cp1251"),
        "lab/src/util.py": "def слово():\n    return input()",
    },
}

# These too, with the question whose answer shows a compiler that is new enough.
NEWER = {
    "c: of 2023": (
        "gcc -dumpversion", r"1[5-9]",
        {"a.c": '#include <stdio.h>\nint main() { constexpr int n = 20; char w[n]; scanf("%*d %s", w); puts(w); }'},
    ),
    "cpp: with print": (
        "g++ -dumpversion", r"1[5-9]",
        {"a.cpp": '#include <iostream>\n#include <print>\n'
         'int main() { std::string w; std::cin >> w >> w; std::print("{}", w); }'},
    ),
    "java: with no class": (
        "javac -version", r"javac 2[5-9]",
        {"Lab 3 (1).java": "import java.util.List;\nrecord Word(String text) { }\n"
         "void main() { IO.readln(); IO.print(new ArrayList<>(List.of(new Word(IO.readln()))).getLast().text()); }"},
    ),
    "cs: with today's syntax and library": (
        "dotnet --list-sdks", r"[89]\.|1\d\.",
        {"a.cs": "var queue = new PriorityQueue<Word, int>();\nint n = int.Parse(await Console.In.ReadLineAsync());\n"
         "queue.Enqueue(new() { Text = Console.ReadLine() }, n); System.Text.Encoding.GetEncoding(1251);\n"
         "Console.Write(queue.Dequeue().Text[..n]);\nrecord Word { public required string Text { get; init; } }"},
    ),
}  # fmt: skip

# Each has its mistake in line 2.
TYPOS = {
    "a.py": "x = 1\nprint(x\n",
    "a.c": "int main(void) {\n  return mian;\n  later;\n}",
    "A.java": "class A { public static void main(String[] a) {\n int x = mian;\n } }",
    "a.pas": "begin\n  mian\nend.",
    "a.js": "f();\nlet let = ;",
    "a.cs": "class A { static void Main() {\n mian(); } }",
    "a.go": "package main\nfunc main() { mian() }",
    "a.rs": "fn main() {\n mian() }",
}
CRASHES = {
    "a.py": ("import json\njson.loads('')", "JSONDecodeError"),
    "A.java": ("class A { public static void main(String[] a) {\n Integer.parseInt(a[0]); } }", "ArrayIndexOutOf"),
    "a.pas": ("var n: integer; begin n := 0;\n n := 1 div n;\n writeln(n) end.", "Runtime error 200"),
    "a.js": ("let a;\nconsole.log(a.b);", "TypeError"),
    "a.cs": ("class A { static void Main(string[] a) {\n System.Console.Write(a[0]); } }", "IndexOutOfRange"),
    "a.go": ("package main\nfunc main() { var a []int; println(a[0]) }", "index out of range"),
    "a.rs": ('fn main() { let a: Vec<i32> = vec![];\n println!("{}", a[0]) }', "index out of bounds"),
}
FOREIGN = {
    "PascalABC.NET": {"a.pas": "begin\n  var n := ReadInteger;\n  Println(n)\nend."},
    "newer version": {"a.cpp": "#include <flat_forest>\nint main() { }"},
    "needs Windows": {"a.c": "#include <windows.h>\nint main() { CONSOLE_SCREEN_BUFFER_INFO info; }"},
    "Python 2": {"a.py": "print 'impossible'"},
}


def by_habit(habits):
    return [in_language(habit.partition(":")[0], habit) for habit in habits]


def by_file(names):
    """`.ci/compilers.py` picks a compiler's tests by these ids."""
    return [in_language(extension(name), name, id=f"{extension(name)}:") for name in names]


def extension(name):
    return name.partition(".")[2]


def is_new_enough(habit):
    question, new_enough, _ = NEWER[habit]
    return re.search(f"(?m)^(?:{new_enough})", subprocess.getoutput(question))


@pytest.mark.parametrize("habit", by_habit(HABITS))
def test_a_program_runs_as_it_did_at_home(ran, habit):
    run = ran(HABITS[habit], "3\nsun\n")
    assert run.text.strip() == "sun", run.ending.errors


@pytest.mark.parametrize("habit", by_habit(NEWER))
def test_a_newer_program_runs_wherever_the_compiler_is_new_enough(ran, habit):
    if not is_new_enough(habit):
        pytest.skip("it needs a newer compiler, which .ci/compilers.py installs")
    assert ran(NEWER[habit][2], "3\nsun\n").text.strip() == "sun"


@pytest.mark.parametrize("habit", by_habit(NEWER))
def test_a_newer_program_is_run_or_held_whatever_the_compiler(ran, habit):
    try:
        outcome = ran(NEWER[habit][2], "3\nsun\n").text.strip()
    except NotRunnable as refusal:
        outcome = refusal.verdict
    assert outcome in ("sun", "fault")


@pytest.mark.parametrize("name", by_file(TYPOS))
def test_a_failed_build_names_the_place_of_the_first_error(built, name):
    with pytest.raises(NotRunnable) as raised:
        built({f"lab/{name}": TYPOS[name]})
    assert raised.value.diagnostic.message.startswith(f"the program could not be built: lab/{name}, line 2: ")


@linux_only
@pytest.mark.parametrize("name", by_file(["a.js"]))
def test_node_recurses_as_deep_as_the_other_languages(ran, name):
    source = "const depth = (n) => (n ? depth(n - 1) + 1 : 0);\nconsole.log(depth(%s));"
    assert ran({name: source % 500_000}).text == "500000\n"
    assert "calls itself" in ran({name: source % "Infinity"}).complaint.diagnostic.help


@pytest.mark.parametrize("name", by_file(["a.c"]))
def test_microsofts_formats_take_numbers_of_64_bits(ran, name):
    source = '#include <stdio.h>\nint main() { __int64 n; scanf("%I64d", &n); printf("%I64d %3I32d", n + 1, 7); }'
    assert ran({name: source}, "5000000000").text == "5000000001   7"


@pytest.mark.parametrize("name", by_file(["A.java"]))
def test_a_program_that_asks_for_the_keyboard_is_run_or_held(ran, name):
    source = "class A { public static void main(String[] a) { System.out.print(System.console().readLine()); } }"
    run = ran({name: source}, "sun\n")
    assert "sun" in run.text or run.complaint.diagnostic.code == "cannot-run-here"


def test_a_main_with_no_value_ends_cleanly(ran):
    assert ran({"a.c": '#include <stdio.h>\nvoid main() { printf("sun"); return; }'}).ending.is_clean


@pytest.mark.slow
def test_a_brace_too_many_is_not_taken_for_a_newer_java(built):
    with pytest.raises(NotRunnable, match="could not be built"):
        built({"A.java": "class A { }\n public static void main(String[] a) { } }"})


def test_a_function_that_is_nowhere_is_named(built):
    with pytest.raises(NotRunnable) as raised:
        built({"a.c": "int main(void) { return solve(); }"})
    assert "solve" in raised.value.diagnostic.message


@pytest.mark.parametrize("name", by_file(CRASHES))
def test_a_crash_names_the_exception_and_the_students_own_line(ran, name):
    source, exception = CRASHES[name]
    message = ran({f"lab/{name}": source}).complaint.diagnostic.message
    assert f"lab/{name}, line 2: " in message
    assert exception in message


@pytest.mark.parametrize(
    "reason",
    [in_language(extension(*FOREIGN[each]), each) for each in FOREIGN if not (WINDOWS and each == "needs Windows")],
)
def test_what_another_compiler_may_build_is_a_fault_with_its_reason(built, reason):
    with pytest.raises(NotRunnable) as raised:
        built(FOREIGN[reason])
    assert raised.value.verdict == "fault"
    assert reason in raised.value.diagnostic.message


def test_a_library_that_is_not_installed_is_no_fault_of_the_student(ran):
    assert ran({"a.py": "import some_library"}).complaint.diagnostic.code == "cannot-run-here"


def test_a_locale_that_is_not_installed_is_no_fault_of_the_student(ran):
    source = "import locale\nlocale.setlocale(locale.LC_ALL, 'No_Such.1251')"
    assert ran({"a.py": source}).complaint.diagnostic.code == "cannot-run-here"


def test_a_letter_in_a_source_stays_one_byte(ran):
    source = '#include <stdio.h>\n// буква кроссворда\nint main() { puts((char)getchar() == \'я\' ? "да" : "нет"); }'
    assert ran({"a.c": source.encode("cp1251")}, given=RunInput(stdin="я".encode("cp1251"))).text == "да\n"


@linux_only
def test_a_cache_is_filled_once_and_no_build_changes_it_for_the_next(find, tmp_path, monkeypatch):
    """The stand-in for a compiler adds its source to the cache, and its program is all that the cache then holds."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    compiler = textwrap.dedent("""
        import pathlib, sys
        cache, program = map(pathlib.Path, sys.argv[1:])
        cache.mkdir(exist_ok=True)
        print(NAME, end=" ", file=open(cache / "seen", "a"), flush=True)
        program.parent.mkdir(exist_ok=True)
        program.write_text((cache / "seen").read_text())
    """)

    def cache_of(name):
        sources = find({"main.py": f"NAME = {name!r}\n{compiler}"})
        row = {"build": ["python {entry} {cache} {program}"], "warm_up": f"NAME = 'library'\n{compiler}"}
        return build(replace(sources, language=replace(sources.language, **row)), Isolation()).files["built/program"]

    assert [cache_of("first"), cache_of("second")] == [b"library first ", b"library second "]


def test_a_row_with_a_bare_extension_is_refused():
    with pytest.raises(TypeError, match="must be a tuple"):
        Language(name="ruby", extensions=".rb", run="ruby {entry}", sample="puts 'ok'")
