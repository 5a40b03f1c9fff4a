"""The files that an isolated program may use, as a ruleset of Linux's Landlock."""

import ctypes
import os
import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from glob import glob
from pathlib import Path

import batch
from batch_grader.sandbox.interface import Access

TRUNCATION_VERSION, SIGNALS_VERSION = 3, 6  # from which on it guards these

_CREATE_RULESET, _ADD_RULE = 444, 445
_EXECUTE, _WRITE, _READ, _LIST, _REMOVE_FOLDER, _REMOVE_FILE = (1 << bit for bit in range(6))
_MAKE_FOLDER, _MAKE_FILE, _MOVE, _TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
_RIGHTS_KNOWN = {1: 13, 2: 14, 3: 15, 4: 15}  # how many, by version; 16 after these
_USE = _READ | _EXECUTE
# No links and no pipes: what a program leaves behind is read by the grader.
_OWN = _USE | _LIST | _WRITE | _TRUNCATE | _MAKE_FOLDER | _MAKE_FILE | _REMOVE_FOLDER | _REMOVE_FILE | _MOVE
_O_PATH = 0o10000000  # conda's Python does not name it
_SOCKETS_AND_SIGNALS = 0b11

# Of /etc only what is needed, since a grader that runs as root could read all of it.
_SYSTEM = (
    "/usr", "/bin", "/lib*", "/nix/store", "/etc/ld.so.*", "/etc/ld-musl-*", "/etc/localtime", "/etc/timezone",
    "/etc/passwd", "/etc/group", "/etc/nsswitch.conf", "/etc/locale.alias", "/etc/terminfo", "/etc/ssl/openssl.cnf",
    "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu", "/dev/zero", "/dev/*random",
)  # fmt: skip
_PACKAGE_FOLDERS = ("lib*/python3*/*-packages", "local/lib*/python3*/*-packages")
_PRODUCT = Path(batch.__path__[0])
_PLUGINS = Path(__file__).parents[2]

_syscall = ctypes.CDLL(None, use_errno=True).syscall


@cache
def version() -> int:
    """The version of the kernel's Landlock, or 0 if it has none."""
    return max(0, int(_syscall(_CREATE_RULESET, None, ctypes.c_size_t(0), 1)))


def ruleset(access: Access, streams: Sequence[int]) -> int:
    """An open ruleset. `streams` are open files that may be opened again, as /dev/stdout is."""
    known = (1 << _RIGHTS_KNOWN.get(version(), 16)) - 1
    handled = struct.pack("QQQ", known, 0, _SOCKETS_AND_SIGNALS if version() >= SIGNALS_VERSION else 0)
    rules = int(_syscall(_CREATE_RULESET, handled, ctypes.c_size_t(len(handled)), 0))
    if rules < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    writable = [(access.scratch, _OWN), (os.devnull, _READ | _WRITE | _TRUNCATE)]
    writable += [(f"/proc/self/fd/{stream}", _WRITE | _TRUNCATE) for stream in streams]
    for path, rights in (*_readable(access.tools, access.hidden), *writable):
        with suppress(OSError):  # a rule that is left out only allows less
            file = os.open(path, _O_PATH)
            _syscall(_ADD_RULE, rules, 1, struct.pack("=Qi", rights & known, file), 0)
            os.close(file)
    return rules


@lru_cache(maxsize=32)
def _readable(tools: tuple[str, ...], hidden: tuple[str, ...]) -> list[tuple[str, int]]:
    roots = {Path(path).resolve() for pattern in (*_SYSTEM, *tools) for path in glob(pattern)}
    roots = {root for root in roots if not roots.intersection(root.parents)}
    secrets = [Path(path).resolve() for path in hidden]
    unreadable = [*secrets, *(copy.resolve() for copy in _copies_of_product([*roots, *map(Path, tools)]))]
    rules = [(path, _USE) for root in roots for path in _around(root, unreadable)]
    # Python must list the folders around the product in order to import from them, and its names are no secret.
    rules += [(path, _LIST) for root in roots for path in _around(root, secrets) if path.is_dir()]
    merged: dict[str, int] = {}
    for path, rights in rules:
        merged[str(path)] = merged.get(str(path), 0) | rights
    return list(merged.items())


def _copies_of_product(prefixes: Sequence[Path]) -> Iterator[Path]:
    """This one, and any other that is installed into a Python which programs can read."""
    yield _PRODUCT
    folders = [folder for prefix in prefixes for pattern in _PACKAGE_FOLDERS for folder in prefix.glob(pattern)]
    for folder in (_PRODUCT.parent, _PLUGINS, *folders):
        yield from folder.glob("batch")
        yield from folder.glob("batch_*")


def _around(path: Path, holes: Sequence[Path]) -> Iterator[Path]:
    """The fewest paths that cover all of `path` but the holes. A rule cannot have an exception."""
    within = [hole for hole in holes if hole.is_relative_to(path)]
    if not within:
        yield path
    elif path not in within:
        with suppress(OSError):
            for child in path.iterdir():
                if not child.is_symlink():  # a rule for a link would be one for its target
                    yield from _around(child, within)
