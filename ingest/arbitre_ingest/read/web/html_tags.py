"""Parsing HTML, and what its tags mean."""

import re
from urllib.parse import parse_qs, unquote

from lxml import etree
from lxml.etree import _Element

from arbitre_ingest.illustration import Illustration
from arbitre_ingest.look import Role
from arbitre_ingest.read import limits
from arbitre_ingest.read.styled.runs import RunStyle
from arbitre_ingest.read.symbols import is_symbol_font
from arbitre_ingest.read.web.css import DEFAULT_SIZE, font_size


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


HEADINGS = {f"h{level}": level for level in range(1, 7)}
LISTS = _tags("ul ol menu")
SILENT = _tags("script style head title template iframe object select textarea audio video annotation")
BLOCKS = frozenset(HEADINGS) | LISTS | _tags(
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure "
    "footer form header hr legend li main nav p pre section summary table tbody td tfoot th thead tr"
)  # fmt: skip
_INLINE = _tags(
    "a abbr b big br cite code col colgroup del dfn em font html i img ins kbd mark math mi mn mo mrow q s "
    "small span strike strong sub sup tt u var wbr mfrac msqrt msub msup mtext picture source"
)
_KNOWN = BLOCKS | _INLINE | {"script", "style", "iframe", "svg"}
_BOLD = _tags("b strong dt summary")
_ASIDES = _tags("blockquote caption figcaption")

_TAG_OPENING = re.compile(r"<(?!!--)(?:/?([a-zA-Z][a-zA-Z\d]*+)(?=\s*+/?>|\s[^<>=]*+=[^<>]*+>))?")
_HEADING_CLASS = re.compile(r"(?:[\w-]{1,30}[-_]|sous|inter)?(?:titre|title|heading|question)[-_]?\d?", re.I)
_ICON_CLASS = re.compile(r"(?<!\S)icone?[-_]([\w-]+)")
_GOOGLE_REDIRECT = "https://www.google.com/url?"
_SCRIPTED_LINK = re.compile(r"\s*(?:javascript|data|vbscript):", re.I)


def parse_html(text: str) -> _Element:
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    root: _Element | None = etree.fromstring(text.encode(errors="replace") or b" ", parser)
    # The parser drops, without raising, all that follows its own depth limit.
    if parser.error_log.filter_types([etree.ErrorTypes.ERR_NO_MEMORY]):
        raise MemoryError  # the parser would go on with the part that it has
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):
        raise limits.too_deep()
    return etree.Element("html") if root is None else root


def parse_fragment(fragment: str) -> _Element:
    def escaped_if_unknown(opening: re.Match[str]) -> str:
        return opening[0] if (opening[1] or "").lower() in _KNOWN else f"&lt;{opening[0][1:]}"

    return parse_html(f"<body>{_TAG_OPENING.sub(escaped_if_unknown, fragment)}")


def look_of(element: _Element, tag: str, look: RunStyle) -> RunStyle:
    if tag in _BOLD:
        return look._replace(bold=True)
    if tag == "a" and (href := element.get("href", "").strip()):
        return look._replace(href=_target(href))
    if tag == "u":
        return look._replace(underlined=True)
    if tag in ("s", "strike", "del"):
        return look._replace(struck=True)
    if tag in ("sup", "sub"):
        return look._replace(shift=1 if tag == "sup" else -1)
    if tag == "font" and is_symbol_font(face := element.get("face", "")):
        return look._replace(font=face)
    if tag == "big":
        return look._replace(size=(look.size or DEFAULT_SIZE) * 1.2)
    if tag == "font" and (size := element.get("size")):
        return look._replace(size=font_size(size))
    return look


def icon_name(element: _Element) -> str:
    """The name of the symbol that a style sheet draws in an empty element."""
    if element.text or len(element) or element.get("aria-hidden") == "true":
        return ""
    named = _ICON_CLASS.search(element.get("class", ""))
    return str(element.get("title") or element.get("aria-label") or (named[1] if named else ""))


def drawn_svg(element: _Element) -> Illustration | None:
    """An `<svg>` as a file. One that points at a sprite, or has no text and no name, is a button's."""
    if element.find(".//use") is not None or all(
        element.find(f".//{tag}") is None for tag in ("text", "title")
    ):
        return None
    source = etree.tostring(element, encoding="unicode", with_tail=False).replace(" viewbox=", " viewBox=")
    namespace = "" if element.get("xmlns") else ' xmlns="http://www.w3.org/2000/svg"'
    words = " ".join(" ".join(text.itertext()) for text in element.iter("text"))
    return Illustration(f"<svg{namespace}{source.removeprefix('<svg')}".encode(), words=words)


def role_of(element: _Element, tag: str) -> Role | None:
    classes = element.get("class", "").split()
    if tag == "p" and ("title" in classes or "MsoTitle" in classes):
        return "title"
    is_leaf = tag in ("p", "div") and not any(child.tag in BLOCKS for child in element)
    if tag in ("dt", "summary") or (is_leaf and any(map(_HEADING_CLASS.fullmatch, classes))):
        return "label"
    return "aside" if tag in _ASIDES or "subtitle" in classes else None


def _target(href: str) -> str:
    if href.startswith(_GOOGLE_REDIRECT):
        href = parse_qs(href.removeprefix(_GOOGLE_REDIRECT)).get("q", [href])[0]
    if _SCRIPTED_LINK.match(href):
        return ""
    return unquote(href) if href.startswith("#") else href
