"""Lets a program import what it could at home: Windows' console modules, and its package. Python loads this itself."""

import os
import sys
from importlib.machinery import ModuleSpec


class _Nothing(str):
    """An empty text, which also serves as any colour, function or group of them."""

    def __getattr__(self, name):
        return self

    def __call__(self, *arguments, **keywords):
        return self


def _key():
    key = sys.stdin.readline()[:1]
    return key if key.strip() else "\r"


_STAND_INS = {
    "msvcrt": {"getch": lambda: _key().encode(), "getche": lambda: _key().encode(), "getwch": _key, "kbhit": lambda: 1},
    "colorama": dict.fromkeys(("Fore", "Back", "Style", "init", "deinit", "just_fix_windows_console"), _Nothing()),
}


class _LastResort:
    """Finds a module only after all other finders have failed."""

    def find_spec(self, name, path=None, target=None):
        asker = sys._getframe(1)
        while asker.f_back and asker.f_code.co_filename.startswith("<frozen"):
            asker = asker.f_back
        # The standard library takes the mere presence of msvcrt to mean Windows.
        is_library = asker.f_globals.get("__name__", "").partition(".")[0] in sys.stdlib_module_names
        return ModuleSpec(name, self) if name in _STAND_INS and not is_library else None

    def create_module(self, spec):
        import getpass  # noqa: F401  (these two must look for msvcrt before it is there)
        import subprocess  # noqa: F401

    def exec_module(self, module):
        vars(module).update(_STAND_INS[module.__name__])


def _system(command, run=os.system):
    return 0 if str(command).lower().startswith(("pause", "cls", "chcp")) else run(command)


def _start_inside_its_package():
    """`from .solver import solve` works only in a module, which the student started with `python -m`."""
    home = os.environ["HOME"]
    sys.path.append(home)
    sys.modules["__main__"].__package__ = os.path.relpath(os.getcwd(), home).replace(os.sep, ".")


def _has_relative_import(path):
    with open(path, "rb") as file:
        return any(line.lstrip().startswith(b"from .") for line in file)


if os.path.isfile(sys.argv[0]) and _has_relative_import(sys.argv[0]):
    _start_inside_its_package()
sys.meta_path.append(_LastResort())
if sys.platform == "win32":  # the real functions would wait for a keyboard, or take a letter of the puzzle for a key
    import msvcrt

    vars(msvcrt).update(_STAND_INS["msvcrt"])
    os.system = _system
