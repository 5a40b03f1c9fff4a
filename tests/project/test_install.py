"""The product as a user gets it: built, and installed in a clean environment outside the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.helpers import ROOT

pytestmark = pytest.mark.slow

LITTER = shutil.ignore_patterns("__pycache__", "*.egg-info", "build")


def call(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A copy of the source in `source`, its wheel, the samples, and an environment with the wheel installed."""
    home = tmp_path_factory.mktemp("install")
    for folder in ("batch", "plugins", "schemas"):
        shutil.copytree(ROOT / folder, home / "source" / folder, ignore=LITTER)
    for file in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / file, home / "source")
    shutil.copytree(ROOT / "samples", home / "samples")
    call(sys.executable, "-m", "venv", home / "env")
    call(program(home, "pip"), "wheel", "--no-deps", "-w", home, home / "source")
    call(program(home, "pip"), "install", *home.glob("*.whl"))
    return home


def program(home, name):
    return home / "env" / ("Scripts" if os.name == "nt" else "bin") / name


def test_the_wheel_holds_every_source_file_and_no_stray_package(home):
    packages = {"batch": ROOT / "batch", "batch_schemas": ROOT / "schemas"}
    packages |= {path.name: path for path in ROOT.glob("plugins/batch_*")}
    wanted = {
        f"{name}/{path.relative_to(folder).as_posix()}"
        for name, folder in packages.items()
        for path in folder.rglob("*.*")
        if path.suffix != ".pyc"
    }
    with zipfile.ZipFile(*home.glob("*.whl")) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == wanted


def test_the_samples_run_from_the_wheel(home):
    assert "Passed" in call(program(home, "batch"), "run", "samples", "--report", "html", cwd=home)


def speaks_russian(home):
    return "Успешно" in call(program(home, "puzzle-batch"), "run", "samples", "--lang", "ru", cwd=home)


def test_the_wheel_speaks_russian(home):
    assert speaks_russian(home)


def test_without_the_extra_dask_says_how_to_get_it(home):
    command = [program(home, "batch"), "check", "samples", "--executor", "dask"]
    done = subprocess.run(command, cwd=home, capture_output=True, text=True)
    assert (done.returncode, ".[dask]" in done.stderr) == (2, True)


def test_the_example_plugin_installs_and_passes_its_own_tests(home):
    example = home / "source/plugins/example"
    call(program(home, "pip"), "install", example, "pytest")
    assert "1 solved" in call(program(home, "puzzle-batch"), "run", example / "tests/frame.csv", cwd=home)
    assert "2 passed" in call(program(home, "pytest"), cwd=example)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_the_samples_run_from_a_git_url(home):
    git = ["git", "-C", home / "source", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Import"]):
        call(*git, *command)
    call(program(home, "pip"), "install", "--force-reinstall", "--no-deps", f"git+{(home / 'source').as_uri()}")
    assert speaks_russian(home)
