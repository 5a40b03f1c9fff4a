"""The code of a Jupyter or Colab notebook, as one script that does what "Run all" would."""

import ast
import json
import re

_COMMAND = re.compile(r"(?m)^([ \t]*)(?:!|%%?)[a-z].*")  # for the shell or for the notebook itself


def code_of(notebook: str) -> str:
    """Nothing, if it is no notebook."""
    try:
        cells = ["".join(cell["source"]) for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""
    return "".join(_showing_its_value(_COMMAND.sub(r"\1pass", cell)) + "\n" for cell in cells)


def _showing_its_value(cell: str) -> str:
    """A notebook shows the value of the expression that ends a cell."""
    try:
        *_, last = ast.parse(cell).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return cell
    if not isinstance(last, ast.Expr) or last.col_offset:
        return cell
    before = cell.split("\n")[: last.lineno - 1]
    return "\n".join([*before, f"__import__('sys').displayhook(({ast.get_source_segment(cell, last)}))"])
