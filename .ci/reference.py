"""Writes the manual's lists of flags and keys from the commands' parsers and the schemas.

Run it as `python .ci/reference.py`. To change a line of those pages, change the flag's help or the key's description.
"""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from unittest.mock import patch

from batch._cli.main import PLUGIN_FLAGS, commands_of, main
from batch._cli.parser import Parser
from batch._pipeline.options import all_options
from batch._plugins.loading import select

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "docs/reference"
NOTE = "<!-- Written by .ci/reference.py. -->"
# Each schema's heading, and the page with its rules. A key that a puzzle of any kind may have is listed only once.
SCHEMAS = {
    "document": ("Any puzzle", "files.md"),
    "crossword": ("A crossword", "crosswords.md"),
    "minesweeper": ("Minesweeper", "minesweeper.md"),
    "batch": ("batch.yaml", "files.md#batchyaml"),
}


def parser_of(command: str) -> Parser:
    """A command makes its parser as it starts, so it is started with `--help`, and the parser is taken from there."""
    with patch.object(Parser, "print_help", autospec=True) as print_help, suppress(SystemExit):
        main(["--lang", "en", *command.split(), "--help"])
    parser: Parser = print_help.call_args.args[0]
    return parser


def as_markdown(text: str) -> str:
    """Flags and examples become code, and Markdown's own signs stay text."""
    pieces = re.split(r"(--[a-z][a-z-]+|[\[{].*[]}]|(?<!\S)[#_*.](?= is))", text)
    return "".join(f"`{piece}`" if number % 2 else piece for number, piece in enumerate(pieces))


def flag_lines(parser: Parser) -> Iterator[str]:
    for action in parser.actions:
        names = action.option_strings
        if not names or action.help == argparse.SUPPRESS:
            continue
        if isinstance(action, argparse.BooleanOptionalAction):
            names = names[:1]
        value = f" {action.metavar}" if action.metavar else ""
        yield f"- `{', '.join(names)}{value}`: {as_markdown(str(action.help) % {})}"


def flags_page() -> str:
    registry = select().registry
    about = {name: command.help for name, command in commands_of(registry).items()}
    parsers = {name: parser_of(name) for name in about}
    takers = defaultdict(list)
    for name, parser in parsers.items():
        for line in flag_lines(parser):
            takers[line].append(name)
    for name in (f"make {maker.name}" for maker in registry.makers):
        for line in flag_lines(parser_of(name)):
            if "make" not in takers[line]:
                takers[line].append(name)
    sections = defaultdict(list)
    for line, names in takers.items():
        sections[", ".join(names)].append(line)
    lines = [
        "# Commands and flags",
        NOTE,
        "`puzzle-batch`, `batch` and `python -m batch` are one program. Each command has `--help`, and `--version` "
        "gives the version.\nFlags stand under the commands that they bear on.",
        "\n".join(f"- `{' '.join([name, *parsers[name].words])}`: {text}" for name, text in about.items()),
        "## Any command",
        "\n".join(f"- `{flag}`: {text}" for flag, text in PLUGIN_FLAGS.items()),
    ]
    for heading in sorted(sections, key=lambda heading: ("," not in heading, -heading.count(","))):
        lines += [f"## {heading}", "\n".join(sections[heading])]
    return "\n\n".join(lines) + "\n"


def key_lines(keys: dict[str, Any], indent: str = "") -> Iterator[str]:
    """Keys within a key get lines of their own, unless its description shows them."""
    for name, schema in keys.items():
        choices = ", ".join(f"`{choice}`" for choice in schema.get("enum", ()))
        about = schema.get("description", "")
        yield f"{indent}- `{name}`: {': '.join(filter(None, [as_markdown(about), choices])) or schema['type']}"
        inner = schema.get("properties") or (schema.get("type") == "array" and schema["items"].get("properties")) or {}
        if not all(key in about for key in inner):
            yield from key_lines(inner, indent + "  ")


def keys_page() -> str:
    schemas = {name: json.loads((ROOT / f"schemas/{name}.json").read_bytes())["properties"] for name in SCHEMAS}
    lines = ["# Keys", NOTE]
    common = schemas["document"]
    for name, (heading, page) in SCHEMAS.items():
        own = {key: value for key, value in schemas[name].items() if name == "document" or key not in common}
        lines += [f"## {heading}", f"See also [the rules]({page}).", "\n".join(key_lines(own))]
    options = ", ".join(f"`{each.name}`" for each in all_options(select().registry) if each.for_files)
    lines.append(f"These keys of `batch.yaml` are [flags](flags.md) too: {options}.")
    return "\n\n".join(lines) + "\n"


def pages() -> dict[Path, str]:
    return {FOLDER / "flags.md": flags_page(), FOLDER / "keys.md": keys_page()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
