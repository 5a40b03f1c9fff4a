"""A notebook is run as "Run all" would run it."""

import pytest

from batch_languages.jupyter import code_of


def notebook(*cells):
    return {"cells": [{"cell_type": "code", "source": cell} for cell in cells]}


@pytest.mark.parametrize(
    ("cells", "printed"),
    [
        (["word = input()", ["print(word,\n", "      word)"]], "sun sun\n"),
        (["rows = [input()]\nrows  # shown"], "['sun']\n"),
        (["%%time\n!pip install numpy\nprint(7\n% 4)"], "3\n"),
    ],
    ids=["in order", "with the value of a last expression", "without the notebook's own commands"],
)
def test_the_cells_are_run(ran, cells, printed):
    assert ran({"lab.ipynb": notebook(*cells)}, "sun\n").answers[0] == printed


def test_a_program_goes_before_a_notebook(find):
    assert find({"main.ipynb": notebook("print(1)"), "lab.py": "print(2)"}).entry == "lab.py"


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"cells": [3]}', '{"cells": [{"cell_type": "code", "source": 3}]}'])
def test_a_broken_notebook_has_no_code(text):
    assert code_of(text) == ""
