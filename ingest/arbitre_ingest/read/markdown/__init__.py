"""Markdown to blocks."""

import re
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from markdown_it.token import Token

from arbitre_ingest.blocks import Block, Reading, with_figures_anchored
from arbitre_ingest.markup import NO_MARKUP, Markup, merged
from arbitre_ingest.provenance import Source
from arbitre_ingest.read.markdown import inline
from arbitre_ingest.read.markdown.aligned import Table, find_table
from arbitre_ingest.read.markdown.anchors import with_anchors
from arbitre_ingest.read.markdown.data_addresses import put_back, set_aside
from arbitre_ingest.read.markdown.dialects import standard
from arbitre_ingest.read.markdown.embedded import (
    embedded_blocks,
    holds_list,
    layout_row,
    without_comments,
)
from arbitre_ingest.read.markdown.formulas import readable_formula
from arbitre_ingest.read.markdown.front_matter import split_front_matter
from arbitre_ingest.read.markdown.parser import Parser
from arbitre_ingest.read.shown import markdown_lines

_LINE_END = re.compile(r"\r\n?")
_BLOCK_TAG = re.compile(
    r"\s*</?(?:p|div|ul|ol|li|dl|table|t[rdh]|tbody|thead|h[1-6]|details|summary|center|blockquote|section"
    r"|figure|aside|article|pre|script|style|iframe|hr)\b(?=\s*/?>|\s[^<>=]*=|\s+open)",
    re.IGNORECASE,
)
_TABLE_RULE = re.compile(r"[-: ]*")
# A table without the line under its header, or with a border around each cell.
_PIPED_LINES = re.compile(r"(?:(?:\|[^|\n]*+\|[^\n]*\||\+[-=+:]{3,}+) *+(?:\n|\Z)){2,}+")
_CELL_GAP = re.compile(r"(?<!\\)\|")
_INLINE_MARKDOWN = re.compile(r"\*\*\w|\]\(")
_ALERT = re.compile(r"\[!([A-Za-z]{3,12})\][+-]?\s*")


def read_markdown(text: str) -> Reading:
    metadata, text = split_front_matter(_LINE_END.sub("\n", text))
    text, addresses = set_aside(text)
    text = standard(without_comments(text) if "<!--" in text else text)
    blocks = with_anchors(with_figures_anchored(put_back(_Walk(text).blocks(), addresses)))
    return Reading(blocks, metadata, shown=markdown_lines(text))


@dataclass(slots=True)
class _List:
    count: int | None
    """The last item's number; None for bullets."""
    typed: str = ""


class _Walk:
    """One pass over the block tokens."""

    def __init__(self, text: str) -> None:
        self._parser = Parser()
        self._tokens = iter(self._parser.blocks(text))
        self._blocks: list[Block] = []
        self._lists: list[_List] = []
        self._opening: Block | None = None
        """The item or the note that the next text begins."""
        self._in_note = False
        self._anchors: tuple[str, ...] = ()
        self._heading_level = 0
        self._row_level = 0

    def blocks(self) -> list[Block]:
        for token in self._tokens:
            line = token.map[0] + 1 if token.map else 1
            match token.type:
                case "bullet_list_open":
                    self._lists.append(_List(None))
                case "ordered_list_open":
                    self._lists.append(_List(int(token.attrs.get("start", 1)) - 1))
                case "bullet_list_close" | "ordered_list_close":
                    self._lists.pop()
                case "list_item_open":
                    item = Block("item", level=len(self._lists), number=self._number(token))
                    # In « 2. - Texte », the dash opens a list inside item 2, which has no other text.
                    is_dash = self._opening and self._opening.number and not item.number
                    self._opening = self._opening if is_dash else item
                case "footnote_reference_open":
                    label = token.meta["label"]
                    self._opening = Block("note", number=f"[{label}]")
                    self._anchors, self._in_note = (*self._anchors, f"^{label}"), True
                case "list_item_close" | "footnote_reference_close":
                    self._opening, self._in_note = None, False
                case "heading_open":
                    self._heading(int(token.tag[1]), next(self._tokens).content, line)
                case "table_open":
                    self._table(self._rows())
                case "aligned_table":
                    self._aligned(token.meta["table"], line)
                case "inline" if "|" in token.content and _PIPED_LINES.fullmatch(token.content):
                    self._table(_piped_rows(token.content, line))
                case "html_block" if _BLOCK_TAG.match(token.content):
                    is_mixed = _INLINE_MARKDOWN.search(token.content)
                    fragment = self._parser.html(token.content) if is_mixed else token.content
                    self._blocks += embedded_blocks(fragment, line)
                case "inline" | "html_block":
                    for piece in inline.pieces(
                        self._parser.inline(_ALERT.sub(_alert_label, token.content.strip(), 1))
                    ):
                        self._add(piece.text, piece.markup, line + piece.offset)
                case "fence":
                    self._fenced(token.content, line + 1)
                case "math_block":
                    self._add(readable_formula(token.content), NO_MARKUP, line)
        return self._blocks

    def _number(self, item: Token) -> str | None:
        """As typed, except that a list typed 1. 1. 1. counts up."""
        current = self._lists[-1]
        if current.count is None:
            return None
        current.count = current.count + 1 if item.info == current.typed == "1" else int(item.info)
        current.typed = item.info
        return f"{current.count}{item.markup}"

    def _add(self, text: str, markup: Markup, line: int) -> None:
        anchors = (*self._anchors, *markup.anchors)
        self._anchors = () if text else anchors
        if not text:
            self._blocks += [Block("figure", markup=Markup(figures=markup.figures))] if markup.figures else []
            return
        shape = self._opening or Block("note" if self._in_note else "paragraph", level=len(self._lists))
        markup = replace(markup, anchors=anchors) if anchors else markup
        self._blocks.append(
            Block(shape.kind, text, shape.level, shape.number, source=Source(line=line), markup=markup)
        )
        self._opening = None

    def _fenced(self, content: str, line: int) -> None:
        """Authors fence a table to keep its columns."""
        lines = [text.rstrip() for text in content.rstrip().split("\n")]
        table = find_table(dict(enumerate(lines)).get)
        if table:
            self._aligned(table, line)
        length = table.length if table else 0
        self._add("\n".join(lines[length:]).strip(), NO_MARKUP, line + length)

    def _aligned(self, table: Table, line: int) -> None:
        self._table([(line + offset, cells) for offset, cells in table.rows])

    def _heading(self, level: int, source: str, line: int) -> None:
        piece = inline.whole(self._parser.inline(source))
        self._opening = Block("heading", level=level, number=self._opening.number if self._opening else None)
        self._add(piece.text, piece.markup, line)
        self._opening, self._heading_level, self._row_level = None, level, 0

    def _rows(self) -> list[tuple[int, list[str]]]:
        rows: list[tuple[int, list[str]]] = []
        for token in takewhile(lambda token: token.type != "table_close", self._tokens):
            if token.type == "tr_open":
                rows.append((token.map[0] + 1 if token.map else 1, []))
            elif token.type == "inline":
                rows[-1][1].append(token.content)
        return rows

    def _table(self, rows: list[tuple[int, list[str]]]) -> None:
        has_header = any(map(str.strip, rows[0][1]))
        rows = [(line, cells) for line, cells in rows if not all(map(_TABLE_RULE.fullmatch, cells))]
        is_layout = not has_header and any(holds_list(cell) for _, cells in rows for cell in cells)
        for index, (line, cells) in enumerate(rows):
            if is_layout or sum(map(_nests_lists, cells)):
                self._layout_row(cells, line)
                continue
            parts = [inline.whole(self._parser.inline(cell)) for cell in cells]
            markup = merged(replace(part.markup.over(part.text), text=part.text) for part in parts)
            texts = tuple(part.text for part in parts)
            self._blocks.append(
                Block(
                    "header" if has_header and not index else "row",
                    cells=texts,
                    source=Source(line=line),
                    markup=markup,
                )
            )

    def _layout_row(self, cells: list[str], line: int) -> None:
        """Rows are subsections of a heading that introduces them, and follow one that has its own list."""
        if not self._row_level:
            is_introduced = not self._blocks or self._blocks[-1].kind in ("heading", "paragraph")
            self._row_level = max(self._heading_level + is_introduced, 2)
        contents = [embedded_blocks(self._parser.html(cell), line) for cell in cells]
        self._blocks += layout_row(contents, self._row_level)


def _piped_rows(source: str, line: int) -> list[tuple[int, list[str]]]:
    """Where a border stands between each two rows, the lines between two borders are one row."""
    runs = groupby(enumerate(source.split("\n"), line), lambda pair: pair[1].startswith("|"))
    groups = [
        [(place, _CELL_GAP.split(row.strip()[1:-1])) for place, row in run] for is_row, run in runs if is_row
    ]
    rows = []
    for group in groups:
        if len(groups) > 2 and len({len(cells) for _, cells in group}) == 1:
            columns = zip(*(cells for _, cells in group), strict=True)
            rows.append((group[0][0], [" ".join(column) for column in columns]))
        else:
            rows += group
    return rows


def _nests_lists(cell: str) -> bool:
    return cell.count("<ul") + cell.count("<ol") > 1


def _alert_label(alert: re.Match[str]) -> str:
    """GitHub's `[!NOTE]`."""
    return f"{alert[1].capitalize()} : " if alert.start() == 0 else alert[0]
