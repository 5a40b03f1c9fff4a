"""Lets a program import the console modules that its author had on Windows. Python loads this file by itself."""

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


sys.meta_path.append(_LastResort())
if sys.platform == "win32":  # the real functions would wait for a keyboard, or take a letter of the puzzle for a key
    import msvcrt

    vars(msvcrt).update(_STAND_INS["msvcrt"])
    os.system = _system
