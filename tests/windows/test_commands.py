"""The commands as a teacher on a Russian Windows meets them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from batch._system import relative_path, replace_file
from batch_grader.classes.uploads import SizeBudget, list_archive
from batch_grader.sandbox.names import find_program
from tests.grading.packing import SEVEN_ZIP, SOLID_7Z, SOLID_RAR5, tarred
from tests.helpers import BATCH, FRAME_FILL, crossword_text, is_alive, windows_only, write, zipped

pytestmark = windows_only

PUZZLE = crossword_text(words=["кот", "кит", "ток", "тик"]).replace("\n", "\r\n")
FILL = "КОТ\nИ#О\nТИК\n"
SOLVER = f"import sys\nassert 'кит' in sys.stdin.read().lower()\nprint({FILL!r})\n"
LEAVES_A_CHILD = """
import pathlib, subprocess, sys
child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(600)"])
pathlib.Path("child.pid").write_text(str(child.pid))
"""
HANGS = f"""
from batch import hookimpl

@hookimpl
def batch_process(job):
    if job.document.data.get("title") == "hang":
        exec({LEAVES_A_CHILD!r})
        sum(range(10**13))
"""


def child_pid(cli):
    cli.wait_for(lambda: (cli.folder / "child.pid").exists() and cli.read("child.pid"))
    return cli.read("child.pid")


def test_a_class_and_its_works_open_from_any_archive(cli):
    works = {"Первый.7z": SEVEN_ZIP, "Второй.7z": SOLID_7Z, "Третий.rar": SOLID_RAR5}
    cli.write({"задачи/a.txt": crossword_text(), "класс.tgz": tarred(works, "gz")})
    cli("grade", "задачи", "класс.tgz")
    assert cli.verdicts()["Первый"] == "correct"
    for name in ("Второй.7z", "Третий.rar"):
        cli.write({name: works[name]})
        members = list_archive(str(cli.folder / name), lambda name: False)
        assert [SizeBudget().read(each).decode() for each in members] == [FRAME_FILL * 20] * 2


def test_workers_solve_russian_files_in_every_encoding_that_a_wildcard_names(cli):
    encodings = ("cp1251", "cp866", "utf-16", "utf-8-sig")
    cli.write({f"мои задачи/ёж {each}.txt": PUZZLE.encode(each) for each in encodings})
    cli("run", r".\мои задачи\*.txt", "--out", "итоги 😀", "--jobs", 2, "--report", "html")
    assert cli.statuses("итоги 😀") == {f"ёж {each}.txt": "solved" for each in encodings}


@pytest.mark.parametrize(("chosen", "encoding"), [({}, "utf-8"), ({"PYTHONIOENCODING": "cp866"}, "cp866")])
def test_a_pipe_carries_russian_both_ways(cli, chosen, encoding):
    given = PUZZLE.replace("кит", "к?т").encode("cp866")
    command = [*BATCH, "check", "-", "--lang", "ru"]
    done = subprocess.run(command, cwd=cli.folder, env=os.environ | chosen, input=given, capture_output=True)
    assert 'в слове "к?т"' in done.stdout.decode(encoding)


def test_a_pipe_that_nobody_reads_changes_no_exit_code(cli):
    cli.write({"a.txt": PUZZLE})
    with cli.start("run", "a.txt", "--json") as run:
        run.stdout.close()
    assert run.returncode == 0


def test_a_worker_that_overruns_costs_one_file(cli):
    cli.write({"hangs.py": HANGS, "in/a.txt": f"hang\n{PUZZLE}", "slow/b.txt": PUZZLE, "in/batch.yaml": "timeout: 1"})
    cli("run", "in", "slow", "--plugin", "hangs.py", "--jobs", 1)
    assert cli.statuses() == {"in/a.txt": "timeout", "slow/b.txt": "solved"}


def test_a_run_holds_its_folder_until_it_is_killed_and_leaves_no_process(cli):
    cli.write({"hangs.py": HANGS, "a.txt": f"hang\n{PUZZLE}"})
    with cli.start("run", "a.txt", "--plugin", "hangs.py", "--timeout", 600) as run:
        try:
            child = child_pid(cli)
            assert "another run" in cli("run", "a.txt").stderr
        finally:
            run.kill()
    cli.wait_for(lambda: not is_alive(child))
    assert cli("run", "a.txt", "--resume").returncode == 0


def test_a_gradebook_that_is_open_elsewhere_is_to_be_closed(cli):
    cli.write({"puzzles/a.txt": PUZZLE, "class/Анна/a.txt": FILL, "batch-out/grades.csv": ""})
    with open(cli.folder / "batch-out/grades.csv", "rb"):
        assert "open in Excel" in cli("grade", "puzzles", "class").stderr


def test_a_file_that_is_open_for_a_moment_is_replaced(tmp_path, monkeypatch):
    write(tmp_path, {"draft": "new", "file": "old"})
    with open(tmp_path / "file", "rb") as scanned:
        monkeypatch.setattr("time.sleep", lambda seconds: scanned.close())
        replace_file(tmp_path / "draft", tmp_path / "file")
    assert (tmp_path / "file").read_bytes() == b"new"


def test_the_way_to_another_drive_is_the_whole_path():
    assert relative_path(r"D:\words\a.dict", r"C:\puzzles") == r"D:\words\a.dict"


def test_puzzles_are_made_for_names_that_no_file_can_have(cli):
    names = ["Иванова Анна", "Con", 'Пётр "?" Ильин']
    cli.write({"группа.txt": "\r\n".join(names).encode("cp1251")})
    cli("make", "minesweeper", "--roster", "группа.txt", "--out", "варианты")
    assert len(list(cli.folder.glob("варианты/*/*.yaml"))) == len(names)


def test_a_command_reads_utf_8_and_leaves_no_process(cli):
    leaves_a_child = LEAVES_A_CHILD.replace('"child.pid"', repr(str(cli.folder / "child.pid")))
    cli.write({"puzzles/a.txt": PUZZLE, "класс/Анна/main.py": leaves_a_child + SOLVER})
    cli.write({"класс/Борис.zip": zipped({"дз/main.py": SOLVER, "дз/что?.txt": "", "дз/con.txt": ""})})
    cli("grade", "puzzles", "класс", "--command", f'"{sys.executable}" main.py', "--isolate", "off")
    assert cli.verdicts() == {"Анна": "correct", "Борис": "correct"}
    assert not is_alive(child_pid(cli))


def test_a_command_runs_the_students_program_and_never_the_teachers(cli):
    right = "@echo impossible\r\n"
    cli.write({"puzzles/a.txt": "1 3\n___\nsolo\n", "main.bat": right})
    cli.write({"class/has/hw/main.bat": right, "class/has/notes.txt": "", "class/lacks/notes.txt": ""})
    cli("grade", "puzzles", "class", "--command", "./main", "--isolate", "off")
    assert cli.verdicts() == {"has": "correct", "lacks": "fault"}


@pytest.mark.parametrize("name", ["main", "./main", r".\main", "main.exe"])
def test_main_is_main_exe_in_the_students_folder(tmp_path, monkeypatch, name):
    write(tmp_path, {"main.exe": "", "student/main.exe": "", "student/main": ""})
    monkeypatch.chdir(tmp_path)
    assert Path(find_program(name, "student")) == tmp_path / "student/main.exe"


def test_python_programs_are_graded_without_isolation(cli):
    from_a_file = f"assert 'КИТ' in open('input.txt').read().upper()\nopen('output.txt', 'w').write({FILL!r})"
    cli.write({"puzzles/a.txt": PUZZLE, "класс/Анна/решение.py": SOLVER.encode("cp1251"), "врем/.keep": ""})
    cli.write({"класс/Борис.zip": zipped({"дз/main.py": from_a_file, "дз/что?.txt": "", "дз/aux.txt": ""})})
    temporary = dict.fromkeys(("TEMP", "TMPDIR"), str(cli.folder / "врем"))
    cli("grade", "puzzles", "класс", "--programs", "--isolate", "off", "--timeout", 60, env=temporary)
    assert cli.verdicts() == {"Анна": "correct", "Борис": "correct"}
    assert os.listdir(cli.folder / "врем") == [".keep"]
