"""A whole HTML page: its content, without the site around it."""

import re

from lxml.etree import _Element

from arbitre_ingest.blocks import Block, Reading
from arbitre_ingest.french.sentences import ends_sentence
from arbitre_ingest.read import limits
from arbitre_ingest.read.decoding import decode, tidy
from arbitre_ingest.read.metadata import stated
from arbitre_ingest.read.shown import element_lines
from arbitre_ingest.read.styled.layout import laid_out
from arbitre_ingest.read.styled.runs import Styled
from arbitre_ingest.read.web.css import StyleSheet, parse_sheet
from arbitre_ingest.read.web.html import element_blocks
from arbitre_ingest.read.web.html_tags import BLOCKS, HEADINGS, SILENT, parse_html
from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import Finding

_DECLARED_ENCODING = re.compile(rb"""(?:charset|encoding)\s?=\s?["']?([\w-]{3,20})""", re.I)
_ANY_TAG = re.compile(r"<[a-zA-Z!]")
_SITE_NAME_SEPARATOR = re.compile(r" [|–—·•] ")
_FURNITURE_NAME = re.compile(
    r"(?:site-|main-|top-|page-)?(?:nav|navbar|navigation|menu|breadcrumbs?|pagination|pager)"
    r"|toc|dw__toc|table-of-contents|ez-toc-container|msotoc\w*|fil-?d?-?ariane|cookies?(?:[-_].*)?"
    r"|navbox|catlinks|printfooter|noprint|mw-editsection|mw-jump-link|mw-cite-backlink|sitesub|contentsub"
    r"|headerlink|hash-link|skip-link|sr-only|screen-reader-text|share|sharedaddy|social|secedit"
    r"|comments|comments-area|material-icons|katex-html|mwe-math-fallback-image-\w+"
)
_SURROUNDING_NAME = re.compile(r"(?:site-|page-)?(?:header|footer|sidebar|banner)")
_FURNITURE_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog", "doc-toc"}
_CONTENT_PLACES = (
    "//*[@id='mw-content-text']",
    "//main | //*[@role='main']",
    "//article[not(ancestor::article)]",
    "//*[@id='content' or @id='contenu' or @id='main']",
)
_FOLDED_NAME = re.compile(
    r"accord|collaps|tab|panel?|answer|r[ée]ponse|faq|spoiler|toggle|content|slide", re.I
)
_LINE_ENDS = BLOCKS | {"br"}
_WORDS_QUOTED = 8
_FOLD_SIGNS = {"+", "▼", "▾", "▸", "▶", "›", "⌄"}
_MIN_SCRIPTED_PAGE_CHARACTERS = 200
_PERMALINK_SIGNS = {"#", "¶", "§", "🔗", "↑", "↩", "↩︎", "^"}


def read_page(data: bytes) -> Reading:
    declared = _DECLARED_ENCODING.search(data[:2048])
    text = decode(data, declared[1].decode() if declared else None, marked_up=True)
    if not _ANY_TAG.search(text) and text.strip():
        raise ArbitreError("it is misnamed: it holds no HTML tag; rename it to end in .txt")
    root = parse_html(text)
    sheet = parse_sheet("".join(style.text or "" for style in root.iter("style")))
    properties = _properties(root)
    has_controls = bool(root.xpath("//*[@aria-expanded or @aria-controls or @onclick]"))
    is_scripted = root.find(".//script") is not None
    for element in list(root.iter(*SILENT, "noscript")):
        if next(element.iterancestors("svg"), None) is None:
            element.clear(keep_tail=True)
    limits.check_text(_length(root))
    content = _content(root)
    _clear_furniture(content, is_whole_page=content is root)
    doubts = _clear_hidden(content, sheet, is_scripted or has_controls)
    has_lines = text.count("\n") * 2000 > len(text)
    found = element_blocks(content, sheet, has_lines)
    if not found and is_scripted:
        raise ArbitreError("its text is loaded by scripts: print the page to PDF from a browser")
    reading = laid_out(_without_menus(found), properties)
    reading.findings.extend(doubts)
    reading.shown.extend(element_lines(content, _LINE_ENDS, _own_text, has_lines))
    if is_scripted and _length(content) < _MIN_SCRIPTED_PAGE_CHARACTERS:
        advice = "the page has little text: if scripts load the rest, print it to PDF from a browser"
        reading.findings.append(Finding("reading", advice, topic="scripted_page"))
    lowered = text.lower()
    if "</head>" in lowered and "</body>" not in lowered and not lowered.rstrip().endswith(">"):
        message = "the page stops short: the file may be truncated"
        reading.findings.append(Finding("reading", message, topic="truncated"))
    return reading


def _own_text(element: _Element, tag: str) -> str | None:
    """A link that stands alone may be a menu's."""
    is_lone_link = tag == "a" and not (element.tail or "").strip() and not _text_before(element).strip()
    return " " if is_lone_link or tag in ("svg", "math") else None


def _properties(root: _Element) -> dict[str, str]:
    """`<html lang>` is left out: templates and exports say `en` whatever the text."""
    title = _SITE_NAME_SEPARATOR.split(tidy(root.findtext(".//title") or ""))[0]
    names = ((meta.get("name") or meta.get("property", ""), meta) for meta in root.iter("meta"))
    return stated([("title", title), *((name, meta.get("content", "")) for name, meta in names)])


def _length(element: _Element) -> int:
    return int(element.xpath("string-length(normalize-space())"))


def _content(root: _Element) -> _Element:
    least = _length(root) * 0.3
    for place in _CONTENT_PLACES:
        candidates: list[_Element] = root.xpath(place)
        if len(candidates) == 1 and _length(candidates[0]) > least:
            return candidates[0]
    return root


def _clear_hidden(content: _Element, sheet: StyleSheet, is_scripted: bool) -> list[Finding]:
    """A script may show a hidden block. Unless it is named as a tab or an answer, it is reported."""
    doubts = []
    for element in list(filter(sheet.hides, content.iterdescendants())):
        if next(element.iter("math"), None) is not None or element.tag == "body":
            continue
        names = " ".join(element.get(key, "") for key in ("class", "id", "role"))
        if not is_scripted or element.tag not in BLOCKS:
            element.clear(keep_tail=True)
        elif not _FOLDED_NAME.search(names) and (words := " ".join(element.itertext()).split()):
            subject = " ".join(words[:_WORDS_QUOTED])
            message = (
                f"« {subject} » is hidden until a script shows it: drop it in game.toml if it is no rule"
            )
            doubts.append(
                Finding("reading", message, element.sourceline, topic="hidden_text", subject=subject)
            )
    return doubts


def _clear_furniture(content: _Element, is_whole_page: bool) -> None:
    most = _length(content) / 2
    waiting = [(child, is_whole_page) for child in content]
    while waiting:
        element, is_outside = waiting.pop()
        if element.tag == "nav" or (_is_furniture(element, is_outside) and _length(element) < most):
            anchor = element.get("id") if element.tag == "a" else None
            element.clear(keep_tail=True)
            if anchor:
                element.set("id", anchor)
        else:
            is_outside = is_outside and element.tag not in ("article", "section", "main")
            waiting += [(child, is_outside) for child in element]


def _is_furniture(element: _Element, is_outside: bool) -> bool:
    tag = element.tag
    if tag == "a" and (element.text or "").strip() in _PERMALINK_SIGNS:
        return True
    if tag in ("span", "i") and (element.text or "").strip() in _FOLD_SIGNS and not len(element):
        return _text_before(element).rstrip().endswith("?")
    if tag == "button":
        # An accordion's title is a button too.
        opens = element.get("aria-expanded") or "".join(element.itertext()).rstrip().endswith("?")
        return not opens and next(element.iterancestors(*HEADINGS), None) is None
    if tag == "aside" and is_outside:
        return 2 * sum(map(_length, element.iter("a"))) > _length(element)
    if tag == "dialog" or element.get("role") in _FURNITURE_ROLES:
        return True
    # The id of a section comes from its title, which may well be « Navigation ».
    names = element.get("class", "").lower().split()
    identifier = element.get("id", "").lower()
    is_section = len(element) and element[0].tag in HEADINGS and "toc" not in identifier
    if tag in ("div", "ul", "table") and not is_section:
        names.append(identifier)
    if any(map(_FURNITURE_NAME.fullmatch, names)):
        return True
    if not is_outside or not (tag in ("header", "footer") or any(map(_SURROUNDING_NAME.fullmatch, names))):
        return False
    return tag == "footer" or element.find(".//h1") is None


def _text_before(element: _Element) -> str:
    above, parent = element.getprevious(), element.getparent()
    if above is not None:
        return (above.tail or "").strip() or above.text or ""
    return "" if parent is None else parent.text or ""


def _without_menus(found: list[Styled]) -> list[Styled]:
    """Lines that are nothing but links, before the text begins or after it ends.

    The site's name and its copyright line may stand further out still.
    """
    links = {index for index, styled in enumerate(found) if _is_only_links(styled.block)}
    places = [
        index
        for index, styled in enumerate(found)
        if index not in links and styled.block.kind != "heading" and "©" not in styled.block.text
        if index or ends_sentence(styled.block.text)
    ]
    if not places:
        return found
    return [s for index, s in enumerate(found) if index not in links or places[0] < index < places[-1]]


def _is_only_links(block: Block) -> bool:
    if block.kind == "heading" or block.number or block.text.endswith("."):
        return False
    linked = sum(len(link.label) for link in block.markup.links if not link.href.startswith("#"))
    return linked > 0.7 * len(block.text or "".join(block.cells))
