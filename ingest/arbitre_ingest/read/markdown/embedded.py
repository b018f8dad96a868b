"""HTML that stands in Markdown: comments, blocks, and the tables that only lay text out."""

import html
import re
from dataclasses import replace

from arbitre_ingest.blocks import Block, joined
from arbitre_ingest.provenance import Source
from arbitre_ingest.read.markdown.formulas import readable_formula

_COMMENT_OR_CODE = re.compile(r"<!--|`[^`\n]{1,200}`")
_FORMULA = re.compile(r"<math\b[^<>]*>([^<]*)</math>")
_SYNTAX = re.compile(r"[<>&*_`$\[\]]")
_ITEM_OPENING = re.compile(r"(<li\b[^<>]*>)(?=\s*(?:[^\w\s<&]|o ))")
_LIST = re.compile(r"<[uo]l\b")
# The HTML reader drops typed bullets, but the outline needs them: they show where a list is misnested.
_SHIELD = "\ue000"
_MAX_ROW_TITLE_CHARACTERS = 80


def without_comments(text: str) -> str:
    """Lines keep their numbers. A comment that never ends stays as text."""
    kept: list[str] = []
    position = 0
    while found := _COMMENT_OR_CODE.search(text, position):
        if found[0] != "<!--":
            kept.append(text[position : found.end()])
            position = found.end()
            continue
        end = text.find("-->", found.end())
        if end < 0:
            break
        kept += [text[position : found.start()], "\n" * text.count("\n", found.start(), end)]
        position = end + len("-->")
    return "".join(kept) + text[position:]


def with_readable_formulas(source: str) -> str:
    """Converters put LaTeX in `<math>`. It is read before Markdown takes its backslashes for escapes."""

    def escaped(found: re.Match[str]) -> str:
        return _SYNTAX.sub(lambda sign: f"&#{ord(sign[0])};", readable_formula(html.unescape(found[1])))

    return _FORMULA.sub(escaped, source)


def holds_list(source: str) -> bool:
    return bool(_LIST.search(source))


def embedded_blocks(fragment: str, line: int) -> list[Block]:
    from arbitre_ingest.read.web.html import html_blocks

    blocks = html_blocks(_ITEM_OPENING.sub(rf"\1{_SHIELD}", with_readable_formulas(fragment)))
    return [
        replace(
            block,
            text=block.text.replace(_SHIELD, "").strip(),
            cells=tuple(cell.replace(f"• {_SHIELD}", "").replace(_SHIELD, "") for cell in block.cells),
            source=Source(line=line),
        )
        for block in blocks
    ]


def layout_row(cells: list[list[Block]], level: int) -> list[Block]:
    """A short first cell is the heading of what stands beside it."""
    first, *others = [cell for cell in cells if cell] or [[]]
    rest = [block for cell in others for block in cell]
    if not rest or first[0].kind != "paragraph" or len(first[0].text) > _MAX_ROW_TITLE_CHARACTERS:
        return first + rest
    heading, *below = first
    if below and all(block.kind == "paragraph" for block in below):
        below = [joined(below, "\n".join(block.text for block in below))]
        below = [replace(below[0], markup=below[0].markup.without("bold"))]
    return [replace(heading, kind="heading", level=level), *below, *rest]
