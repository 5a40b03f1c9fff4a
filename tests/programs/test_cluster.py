"""`grade --programs` on a Dask cluster of two workers."""

import pytest

from tests.driver.test_dask import cluster, needs_dask
from tests.helpers import linux_only
from tests.programs.students import ALL_CORRECT, NO_WAY_BACK, PUZZLES, SOLVER

pytestmark = [pytest.mark.slow, linux_only, needs_dask]


def test_a_cluster_builds_runs_and_explains(cli):
    named = {"kind": "crossword", "grid": ["___", "_#_", "___"], "dictionary": "w.dict"}
    cli.write(PUZZLES | {"puzzles/a.txt": "3 3\n___\n_#_\n___\nsaw\nart\nsun\nnut\nsea\n"})
    cli.write({"puzzles/c.json": named, "puzzles/w.dict": "sun\nsea\nnut\nart\n"})
    dialog = SOLVER + "print(solve(ask_rows(), [input() for _ in range(int(input()))]))"
    cli.write({"class/dialog/main.py": dialog, "class/greedy/main.py": NO_WAY_BACK})
    with cluster(cli, ["-m", "dask"], ["-m", "dask"]) as address:
        cli("grade", "puzzles", "class", "--programs", "--explain", "--executor", "dask", "--scheduler", address)
    assert cli.verdicts()["dialog"] == f"{ALL_CORRECT} correct"
    assert cli.students()["greedy"]["example"]["output"] == "impossible\n"
