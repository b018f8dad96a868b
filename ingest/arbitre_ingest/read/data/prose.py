"""The strings of data files, which mix plain lines, HTML and Markdown."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.sentences import runs_over
from arbitre_ingest.provenance import NO_SOURCE
from arbitre_ingest.read.bbcode import without_bbcode
from arbitre_ingest.read.decoding import tidy
from arbitre_kb.model import CELL_GAP

_HTML_BLOCK = re.compile(r"<(?:p|ul|ol|li|table|div|h[1-6])[\s>]", re.I)
_MARKDOWN_BLOCK = re.compile(r"^(?:#{1,6} \S|\|? ?:?-{3,}:? ?\|)", re.M)
_MARKDOWN_INLINE = re.compile(r"\]\(|\*\*\S|~~\S|(?<!\S)[*_][^\W\d_][^*_]{0,200}+[*_](?!\w)")
_HTML_INLINE = re.compile(r"<[a-zA-Z/!]|&#?\w+;")
_BULLET = re.compile(r"( {0,20})([-•–]|(?:- ){1,4}-|-{2,4}) +")
# « [bouclier](3) » is an icon and a value, not a link.
_NO_ADDRESS = re.compile(r"\]\((?![^\s()]{0,200}[/#.])")
_TABLE_OR_LIST_LINE = re.compile(r"\s*(?:\||[-*+] |\d+\. )")
# Game engines have their own tags for the look of words.
_STYLE_TAG = re.compile(r"<(?:color|size)=[^<>]{1,30}>|</(?:color|size)>")
# Card makers have theirs for a new line, an alignment and a symbol.
_LINE_TAG = re.compile(r"<(?:n|nl|newline|line|/?(?:left|right|center|justify))>", re.I)
_SYMBOL_TAG = re.compile(r"<\*(\w{1,20})\*>|<([A-Z]{2,20})>")
_UNCLOSED_HTML = ("BR", "HR", "LI", "TR", "TD", "TH", "DT", "DD")
_DOUBLE_BRACKETS = re.compile(r"\[\[([^\[\]]{1,80})\]\]")


def prose_blocks(text: str, level: int = 1) -> list[Block]:
    """The headings that a string may hold rank from `level` down."""
    text = without_bbcode(text).replace("\r\n", "\n").replace("\\r\\n", "\n").replace("\\n", "\n")
    text = _LINE_TAG.sub("<br>", _STYLE_TAG.sub("", text))
    text = _SYMBOL_TAG.sub(_token, text)
    text = _DOUBLE_BRACKETS.sub(r"\1", text)
    if _HTML_BLOCK.search(text):
        return _below(level, _html(text))
    if _MARKDOWN_BLOCK.search(text):
        from arbitre_ingest.read.markdown import read_markdown

        return _below(level, read_markdown(_as_markdown(text)).blocks)
    blocks: list[Block] = []
    for depth, paragraph in _paragraphs(text):
        inline = _inline(paragraph)
        if depth and inline:
            inline[0] = replace(inline[0], kind="item", level=depth)
        blocks += inline
    return blocks


def _token(tag: re.Match[str]) -> str:
    """`<*COIN*>` is the token `[COIN]`. `<BR>`, and a tag that the text closes, are HTML."""
    is_html = tag[2] and (tag[2] in _UNCLOSED_HTML or f"</{tag[2].lower()}>" in tag.string.lower())
    return tag[0] if is_html else f"[{tag[1] or tag[2]}]"


def as_text(blocks: list[Block], separator: str = " ") -> str:
    def printed(block: Block) -> str:
        marker = block.number or ("•" if block.kind == "item" else None)
        return " ".join(filter(None, (marker, block.title, block.text, CELL_GAP.join(block.cells))))

    return separator.join(printed(block) for block in blocks if block.kind != "figure")


def one_line(text: str) -> str:
    """A name or a field's value, without its markup."""
    if "<" in text or "&" in text or "[" in text or "*" in text or "~~" in text or "\\n" in text:
        return as_text(prose_blocks(text))
    return tidy(text)


def _as_markdown(text: str) -> str:
    """In a string, a line break ends a paragraph."""
    lines = text.encode(errors="replace").decode().split("\n")
    parts = []
    for before, line in pairwise(["", *lines]):
        is_tight = _TABLE_OR_LIST_LINE.match(before) and _TABLE_OR_LIST_LINE.match(line)
        parts += ["\n" if is_tight or runs_over(before.strip(), line.strip()) else "\n\n", line]
    return "".join(parts)


def _below(level: int, blocks: list[Block]) -> list[Block]:
    return [
        replace(block, source=NO_SOURCE, level=block.level + (level - 1 if block.kind == "heading" else 0))
        for block in blocks
    ]


def _paragraphs(text: str) -> Iterator[tuple[int, str]]:
    """Each paragraph with its depth in a list, or 0. Lines cut in mid-sentence are joined."""
    depth, lines = 0, [""]
    for line in text.split("\n"):
        bullet = _BULLET.match(line)
        if not bullet and runs_over(lines[-1], line.strip()):
            lines.append(line.strip())
            continue
        yield depth, " ".join(lines)
        depth = len(bullet[1]) // 2 + len(bullet[2].replace(" ", "")) if bullet else 0
        lines = [line[bullet.end() if bullet else 0 :].strip()]
    yield depth, " ".join(lines)


def _inline(text: str) -> list[Block]:
    if _MARKDOWN_INLINE.search(text):
        from arbitre_ingest.read.markdown.dialects import (
            has_loose_emphasis,
            with_emphasis_tags,
            with_escaped_anchors,
        )

        source = _NO_ADDRESS.sub(r"]\\(", with_escaped_anchors(tidy(text)))
        rendered = _markdown_renderer()(source)
        return _html(
            _markdown_renderer()(with_emphasis_tags(source)) if has_loose_emphasis(rendered) else rendered
        )
    if _HTML_INLINE.search(text):
        return _html(text)
    return [Block("paragraph", tidied)] if (tidied := tidy(text)) else []


def _html(fragment: str) -> list[Block]:
    from arbitre_ingest.read.web.html import html_blocks

    return [block for block in html_blocks(fragment) if block.kind != "figure"]


@cache
def _markdown_renderer() -> Callable[[str], str]:
    from markdown_it import MarkdownIt

    from arbitre_ingest.read.markdown.stars import multiplication_plugin

    return MarkdownIt("commonmark").enable("strikethrough").use(multiplication_plugin).renderInline
