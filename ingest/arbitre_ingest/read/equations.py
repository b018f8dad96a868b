"""Equations as a person would write them in a line of text: Word's, and MathML."""

import re

from lxml.etree import _Element

from arbitre_ingest.read import limits
from arbitre_ingest.read.elements import local_name

_RAISED = str.maketrans("0123456789+-−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_EXPONENT = re.compile(r"\s*(?:[-+−]?[0-9]+|n)\s*")
_ATOM = re.compile(r"[\w.,]*|\([^()]*\)")
_SILENT_MATHML = ("annotation", "annotation-xml", "mphantom", "none", "mprescripts")
_INVISIBLE_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))
_OFF = ("0", "false", "off")


def superscript(raised: str) -> str:
    """Raised figures stay raised, or 2³ would read 23. The end of « 1er » need not."""
    return raised.translate(_RAISED) if _EXPONENT.fullmatch(raised) else raised


def subscript(lowered: str) -> str:
    return lowered.translate(_LOWERED) if lowered.strip().isdecimal() else lowered


def bracketed(part: str) -> str:
    part = part.strip()
    return part if _ATOM.fullmatch(part) else f"({part})"


def fraction(numerator: str, denominator: str) -> str:
    return f"{bracketed(numerator)}/{bracketed(denominator)}"


def joined(parts: list[str], fractions: set[int]) -> str:
    """`fractions` are the indexes of those parts. 2½ must not read 21/2, nor ½n read 1/2n."""
    text = ""
    for index, part in enumerate(parts):
        is_seam = index in fractions or index - 1 in fractions
        touches = (text[-1:].isalnum() or text.endswith(")")) and (part[:1].isalnum() or part.startswith("("))
        text += " " * (is_seam and touches) + part
    return text


def _scripted(base: str, below: str, above: str) -> str:
    if below:
        base += subscript(below) if below.isdecimal() else f"_{bracketed(below)}"
    if above:
        base += superscript(above) if _EXPONENT.fullmatch(above) else f"^{bracketed(above)}"
    return base


def _root(radicand: str, degree: str) -> str:
    return f"{superscript(degree)}√{bracketed(radicand)}"


def _name(element: _Element) -> str:
    return local_name(element).rpartition(":")[2]


def from_word(element: _Element, depth: int = 0) -> str:
    """Office Math, as ECMA-376 part 1, 22.1 defines it."""
    limits.check_depth(depth)
    name = _name(element)

    def part(child: str) -> str:
        found = element.find(f"{{*}}{child}")
        return "" if found is None else from_word(found, depth + 1)

    def parts(child: str) -> list[str]:
        return [from_word(found, depth + 1) for found in element.iterchildren(f"{{*}}{child}")]

    def setting(key: str, default: str) -> str:
        found = element.find(f"{{*}}{name}Pr/{{*}}{key}")
        return default if found is None else next(map(str, found.attrib.values()), "on")

    match name:
        case "t":
            return element.text or ""
        case "f" if setting("type", "") == "noBar":
            return f"{part('num')} ; {part('den')}"
        case "f":
            return fraction(part("num"), part("den"))
        case "sSup" | "sSub" | "sSubSup":
            return _scripted(bracketed(part("e")), part("sub"), part("sup"))
        case "sPre":
            return _scripted("", part("sub"), part("sup")) + part("e")
        case "limLow":
            return _scripted(part("e"), part("lim"), "")
        case "limUpp":
            return _scripted(part("e"), "", part("lim"))
        case "rad":
            return _root(part("e"), part("deg"))
        case "d":
            return setting("begChr", "(") + setting("sepChr", "|").join(parts("e")) + setting("endChr", ")")
        case "nary":
            return f"{_scripted(setting('chr', '∫'), part('sub'), part('sup'))} {part('e')}"
        case "func":
            argument = part("e")
            return part("fName") + (argument if argument.startswith("(") else f"({argument})")
        case "eqArr" | "m" | "oMathPara":
            return " ; ".join(parts({"eqArr": "e", "m": "mr", "oMathPara": "oMath"}[name])).replace("&", "")
        case "mr":
            return ", ".join(parts("e"))
        case "phant" if setting("show", "on") in _OFF:
            return ""
    children = [child for child in element if not _name(child).endswith("Pr")]
    fractions = {index for index, child in enumerate(children) if _name(child) == "f"}
    return joined([from_word(child, depth + 1) for child in children], fractions)


def from_mathml(element: _Element, depth: int = 0) -> str:
    limits.check_depth(depth)
    name = _name(element)
    if name in _SILENT_MATHML:
        return ""
    if not len(element):
        return " " if name == "mspace" else (element.text or "").translate(_INVISIBLE_OPERATORS).strip("\n\t")
    parts = [from_mathml(child, depth + 1) for child in element]
    first, second, third, *_ = *parts, "", ""
    match name:
        case "mfrac":
            return fraction(first, second)
        case "msup" | "mover":
            return _scripted(bracketed(first), "", second)
        case "msub" | "munder" | "msubsup" | "munderover":
            return _scripted(first, second, third)
        case "msqrt":
            return _root("".join(parts), "")
        case "mroot":
            return _root(first, second)
        case "mfenced":
            separator = element.get("separators", ",")[:1]
            return element.get("open", "(") + separator.join(parts) + element.get("close", ")")
        case "mtable" | "mtr":
            return (" ; " if name == "mtable" else " ").join(parts)
    return joined(parts, {index for index, child in enumerate(element) if _name(child) == "mfrac"})
