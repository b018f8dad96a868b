"""The text that a cell of an Excel workbook displays."""

import datetime
import math
import re
from typing import NamedTuple

from lxml.etree import _Element

from arbitre_ingest.read.data.number_formats import BUILT_IN, EPOCH, displayed
from arbitre_ingest.read.elements import is_true, local_name
from arbitre_ingest.read.office.docx_styles import SHIFTS
from arbitre_ingest.read.styled.numerals import whole_number
from arbitre_ingest.read.styled.runs import PLAIN, Run, RunStyle, shifted, with_struck_marked
from arbitre_ingest.read.symbols import in_font
from arbitre_kb.errors import ArbitreError

DAMAGED = "it is damaged: open it and save it again"

_ESCAPE = re.compile(r"_x(?![dD][89a-fA-F])([\da-fA-F]{4})_")
_MAC_EPOCH = datetime.datetime(1904, 1, 1)

_RichText = list[tuple[str, RunStyle | None]]
"""None for the look of its cell."""


class _Style(NamedTuple):
    code: str = ""
    look: RunStyle = PLAIN


class Cells:
    def __init__(self, workbook: _Element, styles: _Element, strings: _Element) -> None:
        is_from_mac = any(is_true(each.get("date1904")) for each in workbook.iter("{*}workbookPr"))
        self._epoch = _MAC_EPOCH if is_from_mac else EPOCH
        codes = BUILT_IN | {
            whole_number(each.get("numFmtId"), 0): each.get("formatCode", "")
            for each in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        looks = dict(enumerate(map(_look, styles.iterfind("{*}fonts//{*}font"))))
        self._styles = {
            str(index): _Style(
                codes.get(whole_number(each.get("numFmtId"), 0), ""),
                looks.get(whole_number(each.get("fontId"), 0), PLAIN),
            )
            for index, each in enumerate(styles.iterfind("{*}cellXfs//{*}xf"))
        }
        self._strings = [_rich_text(item) for item in strings.iterchildren("{*}si")]

    def text(self, cell: _Element) -> str:
        kind, value = cell.get("t", "n"), (cell.findtext("{*}v") or "").strip()
        code, look = self._styles.get(cell.get("s", "0"), _Style())
        if kind == "inlineStr":
            parts = [part for inline in cell.iterchildren("{*}is") for part in _rich_text(inline)]
        elif not value:
            return ""
        elif kind == "b":
            return str(is_true(value)).lower()
        elif kind == "s":
            if (index := whole_number(value, len(self._strings))) >= len(self._strings):
                raise ArbitreError(DAMAGED)
            parts = self._strings[index]
        elif (number := self._number(kind, value)) is not None:
            parts, code = [(displayed(number, code or BUILT_IN[14] * (kind == "d"), self._epoch), None)], ""
        else:
            parts = [(_unescaped(value), None)]
        runs: list[Run] = [shifted(in_font(text, (own or look).font), own or look) for text, own in parts]
        text = "".join(run.text for run in with_struck_marked(runs)).strip()
        return displayed(text, code).strip() if code and text else text

    def _number(self, kind: str, value: str) -> float | None:
        try:
            if kind == "d":
                day = "" if "-" in value else f"{self._epoch.date()}T"
                moment = datetime.datetime.fromisoformat(day + value.removeprefix("T")).replace(tzinfo=None)
                return (moment - self._epoch) / datetime.timedelta(days=1)
            return float(value) if kind == "n" and math.isfinite(float(value)) else None
        except ValueError:
            return None


def _look(font: _Element) -> RunStyle:
    said = {local_name(child): child.get("val", "1") for child in font}
    return RunStyle(
        struck=is_true(said.get("strike")),
        shift=SHIFTS.get(said.get("vertAlign", ""), 0),
        font=said.get("name") or said.get("rFont", ""),
    )


def _rich_text(item: _Element) -> _RichText:
    """Without its phonetic guides."""
    return [
        (_unescaped(holder.findtext("{*}t") or ""), next(map(_look, holder.iterchildren("{*}rPr")), None))
        for holder in (item, *item.iterchildren("{*}r"))
    ]


def _unescaped(text: str) -> str:
    return (
        _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text).replace("\r\n", "\n") if "_x" in text else text
    )
