"""What Word shows, whatever elements hold it."""

from lxml.etree import _Element

from arbitre_ingest.provenance import ShownLine
from arbitre_ingest.read.office.docx_styles import Styles, W, is_on, is_set, properties_of, value_of
from arbitre_ingest.read.office.office_text import role_of_style
from arbitre_ingest.read.shown import element_lines
from arbitre_ingest.read.symbols import in_font

_LINE_ENDS = frozenset({"p", "br", "cr"})
_NO_WORDS = frozenset(
    "instrText fldData binData posOffset align pctWidth pctHeight pctPosHOffset pctPosVOffset "  # noqa: SIM905
    "tab ptab sym noBreakHyphen footnoteReference endnoteReference oMath rt OLEObject".split()
)


def is_placeholder(element: _Element) -> bool:
    """A form's prompt, such as « Cliquez ici pour entrer du texte »."""
    return is_set(element.find(f"{W}sdtPr"), "showingPlcHdr")


def is_contents(element: _Element) -> bool:
    return value_of(element.find(f"{W}sdtPr/{W}docPartObj"), "docPartGallery").startswith("Table of")


def shown_lines(part: _Element, styles: Styles) -> list[ShownLine]:
    def own_text(element: _Element, name: str) -> str | None:
        if name == "p":
            style = styles[value_of(element.find(f"{W}pPr"), "pStyle")]
            return (
                ""
                if is_on(style.properties, "vanish") or role_of_style(style.names[:2]) == "contents"
                else None
            )
        if name == "r" and (holder := element.find(f"{W}rPr")) is not None:
            properties = styles[value_of(holder, "rStyle")].properties | properties_of(holder)
            if is_on(properties, "vanish"):
                return ""
            text = element.findtext(f"{W}t") or ""
            return signs if (signs := in_font(text, properties.get("font", ""))) != text else None
        is_unseen = name == "sdt" and (is_placeholder(element) or is_contents(element))
        return " " if is_unseen or name in _NO_WORDS else None

    return element_lines(part, _LINE_ENDS, own_text)
