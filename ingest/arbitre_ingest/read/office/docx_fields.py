"""Word's fields: an instruction, which is never shown, then a result, which some fields lack."""

import re
from dataclasses import dataclass

from lxml.etree import _Element

from arbitre_ingest.read import limits
from arbitre_ingest.read.equations import fraction
from arbitre_ingest.read.office.docx_styles import VALUE, W, is_set, value_of
from arbitre_ingest.read.styled.numerals import whole_number
from arbitre_ingest.read.symbols import symbol

_LINK = re.compile(
    r'\s*(?:HYPERLINK\s+"(?P<address>[^"]+)"(?:\s+\\l\s+"(?P<fragment>[^"]+)")?'
    r'|(?:HYPERLINK\s+\\l|REF|PAGEREF)\s+"?(?P<bookmark>[^\s"]+))'
)
_CONTENTS = re.compile(r"\s*(?:TOC|INDEX)\b")
_SYMBOL = re.compile(r'\s*SYMBOL\s+(?P<code>0x[\da-f]{1,5}|\d{1,6})(?:.*?\\f\s*"(?P<font>[^"]*)")?', re.I)
_EQUATION = re.compile(r"\s*EQ\s(.*)", re.I)
_FRACTION = re.compile(r"\\f\s*\(([^();]*?)[;,]([^();]*)\)", re.I)
_SWITCH = re.compile(r"\\[a-z]+\d*", re.I)
_BUTTON = re.compile(r"\s*(?:MACRO|GOTO)BUTTON\s+\S+\s(.*)", re.I)
_AUTOMATIC_NUMBER = re.compile(r"\s*AUTONUM(?:LGL|OUT)?\b", re.I)
_MAX_INSTRUCTION_CHARACTERS = 2000


@dataclass(slots=True)
class _Field:
    instruction: str = ""
    form: str = ""
    """What a check box or a list shows."""
    has_result: bool = False


class Fields:
    """The fields that are open. A table of contents is one, over many paragraphs."""

    def __init__(self) -> None:
        self._open: list[_Field] = []
        self._automatic_number = 0

    @property
    def are_shown(self) -> bool:
        return not any(_CONTENTS.match(field.instruction) for field in self._open)

    @property
    def link(self) -> str:
        return next(filter(None, (link_of(field.instruction) for field in reversed(self._open))), "")

    def instruct(self, text: str) -> None:
        if self._open:
            field = self._open[-1]
            field.instruction = (field.instruction + text)[:_MAX_INSTRUCTION_CHARACTERS]

    def mark(self, element: _Element) -> str:
        """Follow a `fldChar`. The end of a field that has no result gives what Word draws for it."""
        kind = element.get(f"{W}fldCharType")
        if kind == "begin":
            self._open.append(_Field(form=_form(element)))
            limits.check_depth(len(self._open))
        elif kind == "separate" and self._open:
            self._open[-1].has_result = True
        elif kind == "end" and self._open:
            field = self._open.pop()
            return field.form or ("" if field.has_result else self.drawn(field.instruction))
        return ""

    def drawn(self, instruction: str) -> str:
        if found := _SYMBOL.match(instruction):
            code = found["code"].lower()
            return symbol(int(code, 16 if code.startswith("0x") else 10), found["font"] or "text")
        if found := _EQUATION.match(instruction):
            return _SWITCH.sub("", _FRACTION.sub(lambda parts: fraction(*parts.groups()), found[1])).strip()
        if found := _BUTTON.match(instruction):
            return found[1].strip()
        if _AUTOMATIC_NUMBER.match(instruction):
            self._automatic_number += 1
            return f"{self._automatic_number}. "
        return ""


def link_of(instruction: str) -> str:
    if not (found := _LINK.match(instruction)):
        return ""
    anchor = found["fragment"] or found["bookmark"]
    return (found["address"] or "") + (f"#{anchor}" if anchor else "")


def _form(start: _Element) -> str:
    if (box := start.find(f"{W}ffData/{W}checkBox")) is not None:
        return "☒" if is_set(box, "default" if box.find(f"{W}checked") is None else "checked") else "☐"
    choices = start.find(f"{W}ffData/{W}ddList")
    entries = [] if choices is None else [each.get(VALUE, "") for each in choices.iter(f"{W}listEntry")]
    chosen = whole_number(value_of(choices, "result") or value_of(choices, "default"), 0)
    return entries[chosen] if chosen < len(entries) else ""
