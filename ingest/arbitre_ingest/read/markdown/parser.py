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
from arbitre_ingest.read.markdown.aligned import aligned_tables_plugin
from arbitre_ingest.read.markdown.dialects import has_loose_emphasis, with_emphasis_tags
from arbitre_ingest.read.markdown.embedded import with_readable_formulas
from arbitre_ingest.read.markdown.stars import multiplication_plugin

_INLINE_SYNTAX = re.compile(r"[\n\\`*_\[<&$~]")
_ADDRESS = re.compile(r"^(?:#|\.{0,2}/|[a-z]{2,10}:\S)|[^\W_]\.[a-z]{2}|^$|#\w", re.IGNORECASE)
_CELL_GAP = re.compile(r"(?<!\\)\|")
_ROW_OPENING = re.compile(r"^(?:[> \t]|(?:[-*+]|\d+[.)]) +(?=\|))*+\|?")
_CONTAINERS = ("bullet_list", "ordered_list", "blockquote", "footnote_reference")
# Past its own limit the parser drops blocks silently, so that limit stands beyond ours. A list counts twice.
_BLOCK_NESTING = 2 * limits.MAX_DEPTH + 8
_INLINE_NESTING = 6
# The inline parser copies the rest of its input at many tokens, so a long paragraph goes in by parts.
_MAX_PART_CHARACTERS = 10_000


class Parser:
    """For one document, whose links and footnotes are defined anywhere in it."""

    def __init__(self) -> None:
        self._definitions: dict[str, Any] = {}

    def blocks(self, text: str) -> list[Token]:
        parser = _block_parser()
        tokens: list[Token] = []
        parser.block.parse(text.replace("\0", "\ufffd"), parser, self._definitions, tokens)
        _restore_extra_cells(tokens, text)
        depth = 0
        for token in tokens:
            if token.type.startswith(_CONTAINERS):
                depth += token.nesting
                limits.check_depth(depth)
        return tokens

    def inline(self, source: str) -> list[Token]:
        parser = _inline_parser()
        tokens: list[Token] = []
        for part in _parts(with_readable_formulas(source)):
            if _INLINE_SYNTAX.search(part):
                parsed = parser.inline.parse(part, parser, self._definitions, [])
                if any(token.type == "text" and has_loose_emphasis(token.content) for token in parsed):
                    parsed = parser.inline.parse(with_emphasis_tags(part), parser, self._definitions, [])
                tokens += parsed
            else:
                tokens.append(Token("text", "", 0, content=part))
        return tokens

    def html(self, source: str) -> str:
        parser = _inline_parser()
        parts = _parts(with_readable_formulas(source))
        return "".join(parser.renderInline(part, self._definitions) for part in parts)


class _BlockParser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """« [action]: Piochez. » is a rule with an icon, not a link's definition."""
        return bool(_ADDRESS.search(url))


@cache
def _block_parser() -> MarkdownIt:
    return _configured(_BlockParser("commonmark", {"maxNesting": _BLOCK_NESTING}))


@cache
def _inline_parser() -> MarkdownIt:
    return _configured(MarkdownIt("commonmark", {"maxNesting": _INLINE_NESTING}))


def _configured(parser: MarkdownIt) -> MarkdownIt:
    parser.use(multiplication_plugin).use(aligned_tables_plugin)
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    parser.use(
        dollarmath_plugin, allow_space=False, allow_digits=False, allow_labels=False, double_inline=True
    )
    # In a rulebook, an indented paragraph is not code.
    return parser.enable(["table", "strikethrough"]).disable("code")


def _restore_extra_cells(tokens: list[Token], text: str) -> None:
    """Markdown drops the cells that a row has beyond its header's. They join its last cell."""
    rows = [token for token in tokens if token.type in ("tr_open", "inline", "tr_close")]
    lines = text.split("\n") if any(token.type == "tr_open" for token in rows) else []
    typed: list[str] = []
    cells: list[Token] = []
    for token in rows:
        if token.type == "tr_open" and token.map:
            typed, cells = _CELL_GAP.split(_ROW_OPENING.sub("", lines[token.map[0]], 1)), []
        elif token.type == "inline":
            cells.append(token)
        elif extra := [cell.strip() for cell in typed[len(cells) :] if cell.strip()]:
            cells[-1].content = " ".join([cells[-1].content, *extra])


def _parts(source: str) -> Iterator[str]:
    start = 0
    while len(source) - start > _MAX_PART_CHARACTERS:
        limit = start + _MAX_PART_CHARACTERS
        ends = (
            source.rfind(gap, start + _MAX_PART_CHARACTERS // 2, limit) for gap in ("\n", "</li>", ". ", " ")
        )
        end = next((end for end in ends if end > 0), limit)
        yield source[start:end]
        start = end
    yield source[start:]
