"""Runs the product in a fork of a Python that has done the imports, which are most of a short run's cost.

A fork, unlike pytest's own process, has one thread and real streams, and remembers no puzzle of another test.
A plugin that patches it harms no other test. As a script, this file is the process that forks.
"""

import atexit
import gc
import importlib
import json
import os
import pkgutil
import runpy
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache
from itertools import cycle
from pathlib import Path

SECONDS = 300
TEXT = {"encoding": "utf-8", "errors": "surrogateescape"}
STREAMS = {1: "stdout", 2: "stderr"}
PIPE_BYTES = 4096  # any pipe holds so much with nobody to read it

# The tests start the product many times, and it should not be compiled anew for each.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
ENVIRONMENT = dict(os.environ)

PACKAGES = ["batch", *(path.name for path in Path(__file__).parent.parent.glob("plugins/batch_*"))]
LIBRARIES = [
    *("chardet", "charset_normalizer", "filelock", "json_source_map", "jsonschema", "platformdirs", "polib"),
    *("multiprocessing.popen_fork", "multiprocessing.sharedctypes", "pygments.lexers.python"),
]
# Scripts, and the modules that would bring in Dask or Tk.
LEFT_OUT = ("batch.__main__", "batch_dask.", "batch_languages.support", "batch_minesweeper.play.")


def read_at_start(env):
    """The variables that take effect before the fork."""
    return {name: value for name, value in env.items() if name.startswith(("PYTHON", "LC_", "LANG"))}


def can_run(env, stdin=""):
    starts_alike = read_at_start(env) == read_at_start(ENVIRONMENT)
    return sys.platform == "linux" and starts_alike and len(stdin.encode(**TEXT)) <= PIPE_BYTES


def run(arguments, folder, env, stdin="", script=None):
    """As `python -m batch`, or as the installed script of this name."""
    server = next(servers())
    with tempfile.TemporaryDirectory() as streams:
        print(json.dumps([script, arguments, str(folder), env, stdin, streams]), file=server.stdin, flush=True)
        code = int(server.stdout.readline())
        if code == -signal.SIGALRM:
            raise subprocess.TimeoutExpired(arguments, SECONDS)
        printed = [Path(streams, name).read_text(**TEXT) for name in STREAMS.values()]
    return subprocess.CompletedProcess(arguments, code, *printed)


@cache
def servers():
    """Two take turns, so that a run and the next order their sets differently, as they do for a user."""
    return cycle(start_server() for _ in range(2))


def start_server():
    command = [sys.executable, "-P", __file__]
    server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=ENVIRONMENT, text=True)
    atexit.register(server.communicate)
    return server


def import_all(name):
    """What cannot be imported, such as the code for Windows, is left to the run that asks for it."""
    with suppress(Exception):
        for found in pkgutil.iter_modules(getattr(importlib.import_module(name), "__path__", []), f"{name}."):
            if not found.name.startswith(LEFT_OUT):
                import_all(found.name)


def compile_claims():
    """Each worker that judges a claim would compile these patterns for itself."""
    from batch._api.claim import claims_about
    from batch._plugins.loading import select

    for kind in select().registry.kinds:
        claims = claims_about((kind.name, *kind.nouns), kind.solution_nouns)
        claims.is_among(["Result: no", "There is no solution"])


def compile_texts():
    """What the product makes of its own files on first use, whatever the command and its input are."""
    from batch._api.message import catalogue
    from batch_grader.marks.tokens import syntax_of
    from batch_grader.publishing import statement

    catalogue("ru")
    statement._template()
    syntax_of("main.py")
    compile_claims()


def ask_compilers():
    """Each `publish` would ask every compiler on the machine for its version."""
    from batch_grader.programs.tools import version_of
    from batch_languages import batch_languages

    for language in batch_languages():
        version_of(language)


def serve():
    gc.disable()
    for name in PACKAGES:
        import_all(name)
    for name in LIBRARIES:
        importlib.import_module(name)
    compile_texts()
    ask_compilers()
    gc.freeze()
    gc.enable()
    for request in sys.stdin:
        if not (child := os.fork()):
            become_the_program(*json.loads(request))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


def become_the_program(script, arguments, folder, env, stdin, streams):
    pipe_in(stdin)
    for number, name in STREAMS.items():
        with open(Path(streams, name), "a+b") as file:
            os.dup2(file.fileno(), number)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments
    signal.alarm(SECONDS)
    try:
        if script:
            runpy.run_path(str(Path(sys.executable).with_name(script)), run_name="__main__")
        else:
            put_on_the_path(folder)
            runpy.run_module("batch", run_name="__main__", alter_sys=True)
    except SystemExit as ending:
        leave(ending.code or 0)


def put_on_the_path(folder):
    """As `python -m` does. A plugin that a test has installed there is not yet among those that were found."""
    from batch._plugins import loading

    sys.path.insert(0, folder)
    if any(Path(folder).glob("*.dist-info")):
        loading._loaded.cache_clear()


def pipe_in(text):
    reading, writing = os.pipe()
    os.write(writing, text.encode(**TEXT))
    os.dup2(reading, 0)
    os.close(reading)
    os.close(writing)


def leave(code):
    """As Python does, but with no freeing of the modules, for which the fork would have to copy them all."""
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(code)


if __name__ == "__main__":
    serve()
