"""Brings the Russian catalogue up to date with the source, and lists the sentences that lack a translation.

Run it as `python .ci/catalogue.py`.
"""

import ast
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polib
from jinja2 import Environment, nodes

ROOT = Path(__file__).resolve().parent.parent
FILE = ROOT / "batch/locales/ru.po"
HEADER = {
    "Content-Type": "text/plain; charset=UTF-8",
    "Language": "ru",
    "Plural-Forms": "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : "
    "n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);",
}
# The descriptions in a schema of input are shown as help lines.
SCHEMAS = ("batch", "document", "crossword", "minesweeper")


class Sentence(NamedTuple):
    """`values` are the names that the call gives, or None where they cannot be told."""

    template: str
    plural: str = ""
    values: frozenset[str] | None = None


def sources() -> list[Path]:
    return sorted([*ROOT.glob("batch/**/*.py"), *ROOT.glob("plugins/batch_*/**/*.py")])


def sentences() -> Iterator[Sentence]:
    for path in sources():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and (sentence := _sentence(node)):
                yield sentence
    for path in sorted(ROOT.glob("plugins/batch_grader/**/*.html")):
        for call in Environment().parse(path.read_text(encoding="utf-8")).find_all(nodes.Call):
            if isinstance(call.node, nodes.Name) and call.node.name == "Message":
                yield Sentence(call.args[0].as_const(), values=frozenset(each.key for each in call.kwargs))
    for name in SCHEMAS:
        schema = json.loads((ROOT / f"schemas/{name}.json").read_bytes())
        yield from (Sentence(text, values=frozenset()) for text in _descriptions(schema))


def translations() -> list[polib.POEntry]:
    return polib.pofile(str(FILE)).translated_entries()


def update() -> list[polib.POEntry]:
    """Rewrite the catalogue, and return the entries that are empty."""
    known = {(entry.msgid, entry.msgid_plural): entry for entry in translations()}
    file = polib.POFile(wrapwidth=0)
    file.metadata = HEADER
    for template, plural in sorted({(each.template, each.plural) for each in sentences()}):
        forms = dict.fromkeys(range(3), "") if plural else {}
        empty = polib.POEntry(msgid=template, msgid_plural=plural, msgstr_plural=forms)
        file.append(known.get((template, plural), empty))
    file.save(str(FILE), newline="\n")
    return file.untranslated_entries()


def _sentence(call: ast.Call) -> Sentence | None:
    count = {"Message": 1, "Message.counted": 2}.get(ast.unparse(call.func), 0)
    texts = [text.value for text in call.args[:count] if isinstance(text, ast.Constant) and isinstance(text.value, str)]
    if not count or len(texts) < count:
        return None
    names = [keyword.arg for keyword in call.keywords] + ["count"] * (count == 2)
    return Sentence(texts[0], "".join(texts[1:]), None if None in names else frozenset(map(str, names)))


def _descriptions(schema: object) -> Iterator[str]:
    if isinstance(schema, dict) and isinstance(schema.get("description"), str):
        yield schema["description"]
    for part in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from _descriptions(part)


if __name__ == "__main__":
    for entry in update():
        print(f"not translated: {entry.msgid}")
