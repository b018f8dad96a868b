"""A paragraph's inline tokens to plain text and its markup."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it.token import Token

from arbitre_ingest.french.hyphens import ends_with_hyphen
from arbitre_ingest.french.labels import in_capitals, is_title_like, label_of, opens_with_picture
from arbitre_ingest.french.markers import is_marked, typed_answer, typed_question
from arbitre_ingest.french.sentences import dangles, ends_sentence, starts_small
from arbitre_ingest.markup import Inline, Markup
from arbitre_ingest.read.decoding import superscript
from arbitre_ingest.read.markdown.formulas import readable_formula

_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z\d]*)(?=\s*/?>|\s[^<>=]*=)")
_ATTRIBUTE = re.compile(r"""\b(id|name|href|alt)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_BREAKING_TAGS = frozenset({"br", "p", "div", "li", "ul", "ol", "hr"})
_SILENT_TAGS = frozenset(
    "a abbr b big center cite code dfn em font i img ins kbd mark math q small span strong sub "  # noqa: SIM905
    "sup tt u wbr".split()
)
_PICTURE_FILE = re.compile(r"\.\w{3,4}$|^(?:image|img|picture)\W*\d*$", re.IGNORECASE)


class Piece(NamedTuple):
    """A paragraph, or the part of one that a line break sets apart."""

    text: str
    markup: Markup
    offset: int
    """Source lines since the paragraph's start."""


@dataclass(slots=True)
class _Line:
    offset: int
    after_hard_break: bool = False
    runs: list[Inline] = field(default_factory=list)
    anchors: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs).strip()


def pieces(tokens: Sequence[Token]) -> list[Piece]:
    """A line that opens with a bullet, a number or a bold term starts a piece of its own."""
    groups: list[list[_Line]] = []
    for line in _lines(tokens):
        if not groups or _stands_apart(groups[-1], line):
            groups.append([])
        groups[-1].append(line)
    return [_piece(group) for group in groups]


def whole(tokens: Sequence[Token]) -> Piece:
    """For a heading or a cell, which stays on one line."""
    piece = _piece(_lines(tokens))
    return piece._replace(text=" ".join(piece.text.split()))


def _lines(tokens: Sequence[Token]) -> list[_Line]:
    lines = [_Line(0)]
    bold, href, raised = 0, "", False
    for token in tokens:
        text = ""
        tag = _TAG.match(token.content) if token.type == "html_inline" else None
        name = tag[2].lower() if tag else ""
        if token.type in ("softbreak", "hardbreak") or name in _BREAKING_TAGS:
            lines.append(_Line(lines[-1].offset + (not name), token.type != "softbreak"))
        elif token.type in ("strong_open", "strong_close"):
            bold += token.nesting
        elif token.type in ("link_open", "link_close"):
            href = _target(str(token.attrs.get("href", "")))
        elif token.type in ("s_open", "s_close") or name in ("s", "del", "strike"):
            text = "]" if token.nesting < 0 or token.content.startswith("</") else "[barré : "
        elif tag and name in _SILENT_TAGS:
            attributes = {
                key: html.unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(token.content)
            }
            lines[-1].anchors += [attributes[key] for key in ("id", "name") if attributes.get(key)]
            text = _picture(attributes.get("alt", ""))
            if name in ("b", "strong"):
                bold = max(bold + (-1 if tag[1] else 1), 0)
            elif name == "sup":
                raised = not tag[1]
            elif name == "a":
                href = _target(attributes.get("href", ""))
        elif token.type == "footnote_ref":
            label = token.meta["label"]
            lines[-1].runs.append(Inline(f"[{label}]", href=f"#^{label}"))
        elif token.type == "image":
            text = _picture(token.content)
        elif token.type.startswith("math_"):
            text = readable_formula(token.content)
        else:
            text = superscript(token.content) if raised and not href else token.content
        if text:
            lines[-1].runs.append(Inline(text, bold > 0, href))
    return [line for line in lines if line.text or line.anchors]


def _target(href: str) -> str:
    return unquote(href) if href.startswith("#") else href


def _picture(description: str) -> str:
    """Rules print costs and symbols as pictures."""
    name = description.strip(" []")
    return f"[{name}]" if name and not _PICTURE_FILE.search(name) else ""


def _stands_apart(group: list[_Line], line: _Line) -> bool:
    above, text = group[-1].text, line.text
    if not above or not text or (dangles(above) and not above.endswith(",")):
        return False
    if typed_answer(text) is not None and typed_question(group[0].text):
        return True
    is_closed = line.after_hard_break or ends_sentence(above) or above.endswith((":", ";"))
    if is_marked(text) and (is_closed or is_marked(above)):
        return True
    if opens_with_picture(text) and (is_closed or opens_with_picture(group[0].text)):
        return True
    if len(group) == 1 and in_capitals(above) and is_title_like(above) and text[:2].istitle():
        return True
    if _is_labelled(group[0]) and _is_labelled(line):
        return True
    if not group[0].runs or not group[0].runs[0].bold or starts_small(text):
        return False
    is_bold_line = len(group) == 1 and all(run.bold or run.text.isspace() for run in group[0].runs)
    return is_closed if line.runs[0].bold else is_bold_line


def _is_labelled(line: _Line) -> bool:
    return bool(line.runs) and line.runs[0].bold and label_of(line.text) is not None


def _piece(lines: list[_Line]) -> Piece:
    runs = list(_joined(lines))
    text = "".join(run.text for run in runs).strip()
    markup = Markup.of(runs, (anchor for line in lines for anchor in line.anchors))
    return Piece(text, markup, lines[0].offset if lines else 0)


def _joined(lines: list[_Line]) -> Iterator[Inline]:
    """A hard break stays a line break, unless the sentence runs over it. Mending settles a final hyphen."""
    above = None
    for line in lines:
        if not line.runs:
            continue
        if above:
            runs_on = not line.after_hard_break or starts_small(line.text) or dangles(above.text)
            gap = " " if runs_on and not ends_with_hyphen(above.text) else "\n"
            last, first = above.runs[-1], line.runs[0]
            yield Inline(gap, last.bold and first.bold, last.href * (last.href == first.href))
        yield from line.runs
        above = line
