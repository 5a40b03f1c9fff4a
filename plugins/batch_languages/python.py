"""Python, run by the interpreter that the grader's own environment was made from."""

import os
import re
import sys
from collections.abc import Sequence

from batch import Language, Message, lazy
from batch_languages import common


def _interpreter(name: str) -> str:
    return os.path.realpath(getattr(sys, "_base_executable", None) or sys.executable)


def _adapt(name: str, text: str, names: Sequence[str]) -> str:
    """The source is saved in UTF-8, so a `coding` comment must say so."""
    return re.sub(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+", r"\1utf-8", text)


PYTHON = Language(
    name="python",
    extensions=(".py", ".pyw"),
    build=["python -I -S -X utf8 {support}/_check_syntax.py {entry}"],
    run="python -B -s -u -X utf8 {entry}",
    sample="print('ok')",
    # A line at the margin that does more than define, import or set something without a call.
    main=r"^(?!(?:def|class|import|from|async|try|except|sys\.set)\w*\b|[\s@)\]}\"]|[\w, :\[\]]+=(?!=)[^(\n]*$)."
    r"|^try:\s+(?!import|from)\w",
    imports=r"^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+([\w., ]*)|'_notebook'\)\.(?:run|python)\('([^']*)",
    looks_like=r"^(?:def \w+\(.*\).*:|import [\w, ]+|from \w+ import .*|(?:\w+ = .*\binput|print)\(.*\))[ \t]*$",
    notebooks={".ipynb": lazy("batch_languages.jupyter:code_of")},
    comments=r"#.*",
    strings=r"""\"{3}(?s:\\.|.)*?\"{3}|'{3}(?s:\\.|.)*?'{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""",
    adapt=_adapt,
    support=common.SUPPORT / "python",
    # Sets of strings are then in the same order each time, and so a mark is the same.
    environment={"PYTHONPATH": "{folders}{pathsep}{support}", "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
    find=_interpreter,
    reads=["/etc/python3*"],
    exception=r"^(?:  .*\n)(?P<text>[A-Za-z_][\w.]*(?:: .*)?)$",
    place=r'File "(?P<file>[^"]+)", line (?P<line>\d+)',
    out_of_memory=r"^MemoryError\b",
    misread=r"^(?:EOFError|FileNotFoundError|ValueError: invalid literal for int)",
    hints={
        "^IndexError": common.BAD_INDEX,
        "^EOFError": common.END_OF_INPUT,
        "^RecursionError": common.DEEP_RECURSION,
        "^FileNotFoundError": common.NO_FILE,
        "^ZeroDivisionError": common.DIVISION,
        "invalid literal for int": common.NOT_A_NUMBER,
        "NoneType": common.NO_VALUE,
    },
    doubts={
        r"^_tkinter\.TclError|No module named '_?tkinter'": common.NEEDS_SCREEN,
        r"has no attribute '(?:windll|WinDLL|startfile)'|No module named 'win(?:reg|sound)'": common.NEEDS_WINDOWS,
        r"^ModuleNotFoundError: No module named '(?!batch)": common.NO_LIBRARY,
        r"SyntaxError: f-string(?:: unmatched|: expecting '\}'| expression part cannot)": common.TOO_NEW,
        r"cannot import name '\w+' from '(?:typing|itertools)'|^type \w+ = ": common.TOO_NEW,
        r"Missing parentheses in call to 'print'|name '(?:raw_input|xrange)' is not": Message("it is in Python 2"),
        r"^locale\.Error: unsupported": Message("it needs a locale that is not installed"),
        r"SemLock\(": Message("isolation does not let processes share memory"),
    },
)
