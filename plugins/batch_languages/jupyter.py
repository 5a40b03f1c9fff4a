"""The code of a Jupyter or Colab notebook, as one script that does what "Run all" would."""

import ast
import json
import re

_HELPER = "__import__('_notebook')"  # in the support folder
_MEASURES = r"(?:time|timeit|prun|memit|capture)\b"  # these magics run the Python that they are given
_CELL_MAGIC = re.compile(r"(?:\s*#.*\n)*\s*%%(?P<line>.*)\n?")
_WRITE = re.compile(r"""(?:write)?file\s+(?P<append>(?:-a|--append)\s+)?["']?(?P<name>.+?)["']?\s*""")
_LINE_MAGIC = re.compile(
    r"(?P<indent>\s*)(?P<target>[\w, .\[\]]+=\s*)?"
    rf"(?:%{_MEASURES}(?:\s+-(?:[nrpls]\s*\w+|[a-z]\b))*\s*(?P<statement>.*)"
    r"|%run\s+(?:-\w\s+)*(?P<script>.*)|!\s*python[\d.]*\s+(?P<arguments>(?!-m\s+pip|-V|--v).*)"
    r"|[%!?].*|[\w.]+\?+\s*|(?:pip3?|conda|cd|ls|cat|mkdir)\s+[^\s=(].*)"
)
_MAX_MAGICS = 200  # in one cell, which is parsed again after each


def code_of(notebook: str) -> str:
    """The script, or an empty text if the file is no notebook."""
    try:
        cells = ["".join(cell["source"]) for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""
    code = "".join(_as_python(cell) + "\n" for cell in cells)
    return f"display = print\n{code}" if "display(" in code else code


def _as_python(cell: str) -> str:
    while magic := _CELL_MAGIC.match(cell):
        cell = cell[magic.end() :]
        if write := _WRITE.fullmatch(magic["line"]):
            return f"{_HELPER}.write({write['name']!r}, {cell + chr(10)!r}, {'a' if write['append'] else 'w'!r})"
        if not re.match(rf"{_MEASURES}|python", magic["line"]):
            return ""  # the cell is in another language
    lines = cell.split("\n")
    # A magic stands only where Python cannot read the line, and so never in a string or in brackets.
    for _ in range(_MAX_MAGICS):
        try:
            return _showing_its_value(lines, ast.parse("\n".join(lines)))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            if not _replace_magic(lines, min(getattr(error, "lineno", None) or 1, len(lines)) - 1):
                break
    return "\n".join(lines)


def _replace_magic(lines: list[str], at: int) -> bool:
    if not (magic := _LINE_MAGIC.fullmatch(lines[at])):
        return False
    statement = magic["statement"] or ("[]" if magic["target"] else "pass")
    if magic["script"]:
        statement = f"{_HELPER}.run({magic['script']!r}, globals())"
    elif magic["arguments"]:
        statement = f"{_HELPER}.python({magic['arguments']!r})"
    while not magic["statement"] and lines[at].endswith("\\") and lines[at + 1 :]:
        del lines[at]
    lines[at] = magic["indent"] + (magic["target"] or "") + statement
    return True


def _showing_its_value(lines: list[str], tree: ast.Module) -> str:
    """A notebook shows the value of the expression that ends a cell, unless a semicolon follows."""
    cell, last = "\n".join(lines), tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr) or last.col_offset or cell.rstrip().endswith(";"):
        return cell
    shown = f"__import__('sys').displayhook(({ast.get_source_segment(cell, last)}))"
    return "\n".join([*lines[: last.lineno - 1], shown])
