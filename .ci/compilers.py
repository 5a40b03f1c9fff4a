"""Runs the tests of the languages with each compiler that is too heavy for CI.

python .ci/compilers.py FOLDER [NAME...]

It needs Linux, micromamba and Clang, and installs the other compilers from conda-forge under FOLDER: about 3 GB.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The packages, the folder of their commands, and the tests that they bear on.
COMPILERS = {
    "clang": ([], "bin", "c: or cpp:"),
    "gcc": (["gcc=15", "gxx=15"], "bin", "c: or cpp:"),
    "java": (["openjdk=25"], "bin", "java:"),
    "dotnet": (["dotnet-sdk"], "lib/dotnet", "cs:"),
    "go": (["go-nocgo"], "bin", "go:"),
    "node": (["nodejs"], "bin", "js:"),
}


def install(packages: list[str], folder: Path) -> None:
    if packages:
        subprocess.run(["micromamba", "create", "-y", "-q", "-p", folder, "-c", "conda-forge", *packages], check=True)
        return
    (folder / "bin").mkdir(parents=True)
    for name, clang in (("gcc", "clang"), ("g++", "clang++")):  # as on macOS
        (folder / "bin" / name).symlink_to(shutil.which(clang) or sys.exit(f"{clang} is not installed"))


def passes(name: str, folder: Path) -> bool:
    packages, commands, tests = COMPILERS[name]
    if not folder.exists():
        install(packages, folder)
    print(name, flush=True)
    environment = os.environ | {"PATH": f"{folder / commands}{os.pathsep}{os.environ['PATH']}"}
    command = [sys.executable, "-m", "pytest", "-q", "--slow", "tests/programs/test_languages.py", "-k", tests]
    return subprocess.run(command, cwd=ROOT, env=environment, check=False).returncode == 0


if __name__ == "__main__":
    failed = [name for name in sys.argv[2:] or COMPILERS if not passes(name, Path(sys.argv[1]).resolve() / name)]
    sys.exit(f"failed with {', '.join(failed)}" if failed else 0)
