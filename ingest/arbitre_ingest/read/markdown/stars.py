"""A star that multiplies, as in « 2*3 dés », sets nothing in italics."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_TIMES = re.compile(r"(?<=[^\W_]|[)%\]])\*(?=[\d(])|(?<=\d)\*\*(?=\d)")
_TIMES_A_LETTER = re.compile(
    r"(?<=[\d)])\*(?!(?:er|re|ère|e|ème|nde?)s?\*)(?=[^\W\d_])|(?<=\b[A-Zxn])\*(?=[A-Zxyn]\b)"
)


def multiplication_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("emphasis", "multiplication", _multiplication)


def _multiplication(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "*":
        return False
    found = _TIMES.match(state.src, state.pos)
    if not found and (found := _TIMES_A_LETTER.match(state.src, state.pos)):
        # In « *2*d6 », it closes the italics.
        last = state.delimiters[-1] if state.delimiters else None
        found = None if last and last.length == 1 and last.open and not last.close else found
    if not found:
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True
