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
        (["%time word = input()\nsize = %timeit -n 1 -r1 len(word)\nif size:\n    %prun print(word)"], "sun\n"),
        (['text = """\n%time\n!ls"""\nfiles = !ls\nlen?\npip install x\nprint(text.split())'], "['%time', '!ls']\n"),
        (["%%bash\nls", "%%html\n<b>it's", "!echo it's \\\n  long (\ndisplay(1)\n2;"], "1\n"),
        (
            ["%%writefile own.py\ndef ask():\n  return input()", "%%file -a own.py\nw = ask()", "import own\nown.w"],
            "'sun'\n",
        ),
        (["%%writefile own.py\nword = input()", "%run own.py", "print(word)"], "sun\n"),
        (["%%writefile own.py\nprint(input())", "!python3 own.py"], "sun\n"),
    ],
    ids=[
        "in order",
        "with the value of a last expression",
        "without the notebook's own commands",
        "measured",
        "magics only where Python has none",
        "other languages",
        "a module that it writes",
        "%run",
        "!python",
    ],
)
def test_the_cells_are_run(ran, cells, printed):
    assert ran({"lab.ipynb": notebook(*cells)}, "sun\n").text == printed


def test_its_own_example_does_not_replace_the_puzzle(ran):
    cells = notebook("%%writefile data.txt\nexample", "print(open('data.txt').read())")
    assert ran({"lab.ipynb": cells, "data.txt": "puzzle"}).text == "puzzle\n"


def test_it_imports_the_students_own_module(ran):
    files = {"lab.ipynb": notebook("%load_ext autoreload\nfrom own import ask\nask()"), "own.py": "ask = input"}
    assert ran(files, "sun\n").text == "'sun'\n"


def test_a_program_goes_before_a_notebook(find):
    assert find({"main.ipynb": notebook("print(1)"), "lab.py": "print(2)"}).entry == "lab.py"


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"cells": [3]}', '{"cells": [{"cell_type": "code", "source": 3}]}'])
def test_a_broken_notebook_has_no_code(text):
    assert code_of(text) == ""
