"""Renders a statement's Markdown. HTML in it stays text, and so does a formula between dollar signs."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

_FORMULA = re.compile(r"(\$\$?)(?:[^$`\\]|\\.)+\1", re.DOTALL)
_FORMULA_ON_ITS_OWN_LINES = re.compile(r"\$\$[^$]+\$\$[ \t]*$", re.MULTILINE)
_ADDRESS_KEYS = {"link_open": "href", "image": "src"}


def to_html(text: str, new_address: Callable[[str], str] = str) -> str:
    """The address of each link and picture is replaced by what `new_address` gives for it."""
    parser = _parser()
    blocks = parser.parse(text)
    for token in (child for block in blocks for child in block.children or ()):
        if key := _ADDRESS_KEYS.get(token.type):
            token.attrs[key] = new_address(str(token.attrs[key]))
    html: str = parser.renderer.render(blocks, parser.options, {})
    return html


def to_inline_html(text: str) -> str:
    html: str = _parser().renderInline(text)
    return html


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.inline.ruler.before("escape", "formula", _formula)
    parser.block.ruler.before("fence", "formula", _formula_on_its_own_lines, {"alt": ["paragraph"]})
    return parser


def _formula(state: StateInline, only_checks: bool) -> bool:
    found = _FORMULA.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not only_checks:
        state.pending += found[0]
    state.pos = found.end()
    return True


def _formula_on_its_own_lines(state: StateBlock, line: int, end_line: int, only_checks: bool) -> bool:
    """Such a formula is a block, so that a line of it that begins with a minus starts no list."""
    start = state.bMarks[line] + state.tShift[line]
    found = _FORMULA_ON_ITS_OWN_LINES.match(state.src, start, state.eMarks[end_line - 1])
    if not found:
        return False
    if not only_checks:
        state.line = line + found[0].count("\n") + 1
        token = state.push("code_block", "code", 0)
        token.content = state.getLines(line, state.line, state.blkIndent, keepLastLF=True)
    return True
