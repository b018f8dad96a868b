"""A Word part as it is shown, with its tracked changes accepted and one of each set of alternatives."""

from lxml import etree
from lxml.etree import _Element

from arbitre_ingest.read.office.docx_styles import W, is_set

_ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
_REMOVALS = (f"{W}del", f"{W}moveFrom")
_TEXTS = (f"{W}t", "{*}oMath")
_PICTURES = ("{*}blip", "{*}imagedata")


def as_shown(root: _Element) -> _Element:
    for alternatives in list(root.iter(_ALTERNATIVES)):
        _choose(alternatives)
    cut_short = [paragraph for paragraph in root.iter(f"{W}p") if _has_no_mark(paragraph)]
    for removal in list(root.iter(*_REMOVALS, f"{W}cellDel")):
        holder = removal.getparent()
        is_table_part = holder is not None and holder.tag in (f"{W}trPr", f"{W}tcPr")
        _remove(holder.getparent() if holder is not None and is_table_part else removal)
    etree.strip_elements(root, f"{W}pPrChange", f"{W}rPrChange", f"{W}trPrChange", f"{W}tcPrChange")
    for paragraph in cut_short:
        _join_to_next(paragraph)
    return root


def _choose(alternatives: _Element) -> None:
    """The first choice that holds text, else the first that holds a picture, else the fallback."""
    options = list(alternatives)
    readable = (
        option
        for tags in (_TEXTS, _PICTURES)
        for option in options
        if next(option.iter(*tags), None) is not None
    )
    for child in list(next(readable, options[-1]) if options else ()):
        alternatives.addprevious(child)
    _remove(alternatives)


def _remove(element: _Element | None) -> None:
    if element is not None and (parent := element.getparent()) is not None:
        parent.remove(element)


def _has_no_mark(paragraph: _Element) -> bool:
    """Its end is deleted or hidden. A style separator is hidden too, but sets a heading apart."""
    mark = paragraph.find(f"{W}pPr/{W}rPr")
    if mark is None or is_set(mark, "specVanish"):
        return False
    return any(child.tag in _REMOVALS for child in mark) or is_set(mark, "vanish")


def _join_to_next(paragraph: _Element) -> None:
    """A paragraph's style and number belong to its mark, so the next one's apply."""
    following = next(paragraph.itersiblings(f"{W}p", f"{W}tbl", f"{W}sdt"), None)
    content = [child for child in paragraph if child.tag != f"{W}pPr"]
    if following is not None and following.tag == f"{W}p":
        start = int(following.find(f"{W}pPr") is not None)
        following[start:start] = content
        _remove(paragraph)
    elif not "".join(paragraph.itertext()).strip():
        _remove(paragraph.find(f"{W}pPr"))
