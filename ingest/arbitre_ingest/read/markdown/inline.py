"""A paragraph's inline tokens to plain text and its markup."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it.token import Token

from arbitre_ingest.french.hyphens import ends_with_hyphen
from arbitre_ingest.french.labels import in_capitals, is_title_like, label_of, opens_with_picture
from arbitre_ingest.french.markers import is_marked, typed_answer, typed_question
from arbitre_ingest.french.sentences import dangles, ends_sentence, starts_small
from arbitre_ingest.illustration import Illustration
from arbitre_ingest.markup import STRUCK_CLOSING, STRUCK_OPENING, Inline, Markup
from arbitre_ingest.read.equations import subscript, superscript
from arbitre_ingest.read.markdown.formulas import readable_formula
from arbitre_ingest.read.styled.pictures import MAX_ICON_POINTS, image_at, picture_name, stands_in_sentence
from arbitre_ingest.read.web.css import points
from arbitre_kb.model import ICON

_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z\d]*)(?=\s*/?>|\s[^<>=]*=)")
_ATTRIBUTE = re.compile(r"""\b(id|name|href|alt|src|style|height)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_BREAKING_TAGS = frozenset({"br", "p", "div", "li", "ul", "ol", "hr"})
_SILENT_TAGS = frozenset(
    "a abbr b big center cite code dfn em font i img ins kbd mark math q small span strong sub "  # noqa: SIM905
    "sup tt u wbr".split()
)
_HIDING_STYLE = re.compile(r"display: ?none|visibility: ?hidden")
_MAX_OPEN_SPANS = 8
_SHIFTS = {"sup": superscript, "sub": subscript}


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
    figures: list[Illustration] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs).strip()


def pieces(tokens: Sequence[Token]) -> list[Piece]:
    """A line that opens with a bullet, a number or a bold term starts a piece of its own."""
    groups: list[list[_Line]] = []
    for line in _lines(tokens, names_stay=False):
        if not groups or _stands_apart(groups[-1], line):
            groups.append([])
        groups[-1].append(line)
    return [_piece(group) for group in groups]


def whole(tokens: Sequence[Token]) -> Piece:
    """For a heading or a cell, which stays on one line."""
    piece = _piece(_lines(tokens, names_stay=True))
    return piece._replace(text=" ".join(piece.text.split()))


def _lines(tokens: Sequence[Token], names_stay: bool) -> list[_Line]:
    lines = [_Line(0)]
    bold, href, shift = 0, "", ""
    spans: list[str] = []
    """The styles of the `<span>`s that are open."""
    for token in tokens:
        text = ""
        tag = _TAG.match(token.content) if token.type == "html_inline" else None
        name = tag[2].lower() if tag else ""
        if tag and name == "span":
            attributes = _attributes(token)
            style = (spans.pop() if spans else "") if tag[1] else attributes.get("style", "")
            spans += [] if tag[1] or token.content.endswith("/>") else [style]
            lines[-1].anchors += filter(None, [attributes.get("id")])
            text = (STRUCK_CLOSING if tag[1] else STRUCK_OPENING) * ("line-through" in style)
        elif any(map(_HIDING_STYLE.search, spans[-_MAX_OPEN_SPANS:])):
            continue
        elif token.type in ("softbreak", "hardbreak") or name in _BREAKING_TAGS:
            lines.append(_Line(lines[-1].offset + (not name), token.type != "softbreak"))
        elif token.type in ("strong_open", "strong_close"):
            bold += token.nesting
        elif token.type in ("link_open", "link_close"):
            href = _target(str(token.attrs.get("href", "")))
        elif token.type in ("s_open", "s_close") or name in ("s", "del", "strike"):
            is_closing = token.nesting < 0 or token.content.startswith("</")
            text = STRUCK_CLOSING if is_closing else STRUCK_OPENING
        elif tag and name in _SILENT_TAGS:
            attributes = _attributes(token)
            lines[-1].anchors += [attributes[key] for key in ("id", "name") if attributes.get(key)]
            if name == "img":
                height = points(attributes.get("height", ""))
                _add_picture(lines[-1], attributes.get("src", ""), attributes.get("alt", ""), href, height)
            elif name in ("b", "strong"):
                bold = max(bold + (-1 if tag[1] else 1), 0)
            elif name in _SHIFTS:
                shift = "" if tag[1] else name
            elif name == "q":
                text = " »" if tag[1] else "« "
            elif name == "a":
                href = _target(attributes.get("href", ""))
        elif token.type == "footnote_ref":
            label = token.meta["label"]
            lines[-1].runs.append(Inline(f"[{label}]", href=f"#^{label}"))
        elif token.type == "image":
            description = token.content or str(token.attrs.get("title", ""))
            _add_picture(lines[-1], str(token.attrs.get("src", "")), description, href)
        elif token.type.startswith("math_"):
            text = readable_formula(token.content)
        else:
            text = _SHIFTS[shift](token.content) if shift and not href else token.content
        if text:
            lines[-1].runs.append(Inline(text, bold > 0, href))
    for line in lines:
        _set_figures_apart(line, names_stay)
    return [line for line in lines if line.text or line.anchors or line.figures]


def _attributes(tag: Token) -> dict[str, str]:
    return {key: html.unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(tag.content)}


def _target(href: str) -> str:
    return unquote(href) if href.startswith("#") else href


def _add_picture(line: _Line, address: str, description: str, href: str, height: float | None = None) -> None:
    """Rules print costs and symbols as pictures."""
    name = picture_name(description)
    image = image_at(address)
    image = image and replace(image, name=name, is_sized=height is not None)
    if image and (height or 0) > MAX_ICON_POINTS:
        line.figures.append(image)
    elif name or image:
        line.runs.append(Inline(f"[{name}]" if name else ICON, False, href, image))


def _set_figures_apart(line: _Line, names_stay: bool) -> None:
    """In a heading or a cell, a picture's name may be all the text there is."""
    if not any(run.icon for run in line.runs):
        return
    texts = ["" if run.icon else run.text for run in line.runs]
    whole, offset, kept = "".join(texts), 0, []
    for run, text in zip(line.runs, texts, strict=True):
        offset += len(text)
        is_named = run.text != ICON and (names_stay or bool(whole.strip()))
        if (
            not run.icon
            or is_named
            or (run.icon.is_sized and (names_stay or whole.strip()))
            or stands_in_sentence(whole, offset)
        ):
            kept.append(run)
        else:
            line.figures.append(run.icon)
    line.runs = kept


def _stands_apart(group: list[_Line], line: _Line) -> bool:
    above, text = group[-1].text, line.text
    if group[-1].figures and not above and text:
        return not starts_small(text)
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
    if figures := tuple(figure for line in lines for figure in line.figures):
        markup = replace(markup, figures=figures)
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
