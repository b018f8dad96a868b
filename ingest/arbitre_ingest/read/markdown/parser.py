"""markdown-it, set up for rulebooks and kept within the limits."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from arbitre_ingest.read import limits
from arbitre_ingest.read.markdown.embedded import with_readable_formulas

_INLINE_SYNTAX = re.compile(r"[\n\\`*_\[<&$]")
_CONTAINERS = ("bullet_list", "ordered_list", "blockquote", "footnote_reference")
# Past its own limit the parser drops blocks silently, so that limit stands beyond ours. A list counts twice.
_BLOCK_NESTING = 2 * limits.DEEPEST + 8
_INLINE_NESTING = 6
# The inline parser copies the rest of its input at many tokens, so a long paragraph goes in by parts.
_LONGEST_PART = 10_000


class Parser:
    """For one document, whose links and footnotes are defined anywhere in it."""

    def __init__(self) -> None:
        self._definitions: dict[str, Any] = {}

    def blocks(self, text: str) -> list[Token]:
        parser = _configured(_BLOCK_NESTING)
        tokens: list[Token] = []
        parser.block.parse(text.replace("\0", "\ufffd"), parser, self._definitions, tokens)
        depth = 0
        for token in tokens:
            if token.type.startswith(_CONTAINERS):
                depth += token.nesting
                limits.check_depth(depth)
        return tokens

    def inline(self, source: str) -> list[Token]:
        parser = _configured(_INLINE_NESTING)
        tokens: list[Token] = []
        for part in _parts(with_readable_formulas(source)):
            if _INLINE_SYNTAX.search(part):
                tokens += parser.inline.parse(part, parser, self._definitions, [])
            else:
                tokens.append(Token("text", "", 0, content=part))
        return tokens

    def html(self, source: str) -> str:
        parser = _configured(_INLINE_NESTING)
        parts = _parts(with_readable_formulas(source))
        return "".join(parser.renderInline(part, self._definitions) for part in parts)


@cache
def _configured(nesting: int) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": nesting})
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    parser.use(
        dollarmath_plugin, allow_space=False, allow_digits=False, allow_labels=False, double_inline=True
    )
    # In a rulebook, an indented paragraph is not code.
    return parser.enable("table").disable("code")


def _parts(source: str) -> Iterator[str]:
    start = 0
    while len(source) - start > _LONGEST_PART:
        limit = start + _LONGEST_PART
        ends = (source.rfind(gap, start + _LONGEST_PART // 2, limit) for gap in ("\n", "</li>", ". ", " "))
        end = next((end for end in ends if end > 0), limit)
        yield source[start:end]
        start = end
    yield source[start:]
